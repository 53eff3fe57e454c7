"use strict";

// A page opened from file:// may neither fetch the search index nor start a worker from a file.
// So search/offline.js brings both as data, and the theme is handed them here.
{
    const { index, worker } = Reflect.get(window, "weftSearch");
    const address = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    Reflect.set(window, "__search", { index: Promise.resolve(index) });
    window.Worker = class extends Worker {
        constructor() {
            super(address);
        }
    };
}

// A step-through timeline says how tall it is, so that its frame needs no scroll bar.
window.addEventListener("message", (event) => {
    const height = event.data && event.data.timelineHeight;
    for (const frame of document.querySelectorAll("iframe")) {
        if (frame.contentWindow === event.source && typeof height === "number") {
            frame.style.height = `${height}px`;
        }
    }
});
