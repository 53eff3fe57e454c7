// Uses a timeline page as a reader would, then replaces it with a record of what it showed.
/* exported visit */
"use strict";

/** @param {Element} column */
function look(column) {
    /** @type {(parent: Element, selector: string) => string} */
    const texts = (parent, selector) =>
        [...parent.querySelectorAll(selector)].map((found) => found.textContent).join("|");
    const panels = [...column.querySelectorAll(".panels .panel")];
    return {
        ...Object.fromEntries(panels.map((panel) => [texts(panel, "h2"), texts(panel, "li")])),
        sentence: texts(column, ".sentence"),
        output: texts(column, ".output div:not(.to-come)"),
        line: texts(column, ".source .new"),
        cursor: [...column.querySelectorAll(".cursor")].map((line) => line.getAttribute("x")).join(),
    };
}

/** @param {(string | number)[]} moves keys to press, or positions to drag the slider to */
function visit(moves) {
    const view = () => [...document.querySelectorAll("section")].map(look);
    const views = [view()];
    const slider = /** @type {HTMLInputElement} */ (document.querySelector("#slider"));
    for (const move of moves) {
        if (typeof move === "string") {
            document.dispatchEvent(new KeyboardEvent("keydown", { key: move }));
        } else {
            slider.valueAsNumber = move;
            slider.dispatchEvent(new Event("input"));
        }
        views.push(view());
    }
    const record = document.createElement("xmp");
    record.textContent = JSON.stringify(views);
    document.body.replaceChildren(record);
}
