// Steps through the runs that page.cpp wrote into this page. It works nothing out: each member of
// a queue comes with the steps at which it came and went.
"use strict";

/**
 * @typedef {[at: number, time: string, x: number, task: number, excerpt: number, sentence: string]} Step
 * @typedef {[from: number, to: number, state: string, label: string]} Member
 * @typedef {{file: string, line: number, first: number, text: string[]}} Excerpt
 * @typedef {object} Run
 * @property {string} title
 * @property {Step[]} steps
 * @property {{title: string, members: Member[]}[]} panels
 * @property {Member[]} output
 * @property {Excerpt[]} excerpts
 * @property {string} wide the lanes, as SVG
 * @property {string} narrow
 */

const MOST_MEMBERS = 8;
const OUTPUT_LINES = 7;
const WIDE_FROM = 600;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function pick(parent, selector, type) {
    const found = parent.querySelector(selector);
    if (found instanceof type) return found;
    throw new Error(`the page has no ${selector}`);
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {SVGSVGElement} svg
 * @param {string} className
 * @param {number} width
 */
function addOverlay(svg, className, width) {
    const rect = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    rect.setAttribute("class", className);
    rect.setAttribute("width", String(width));
    rect.setAttribute("y", String(svg.dataset.top));
    rect.setAttribute("height", String(Number(svg.dataset.bottom) - Number(svg.dataset.top)));
    svg.append(rect);
}

/** @type {Run[]} */
const runs = JSON.parse(pick(document, "#data", HTMLScriptElement).text);

/** One run, shown at one of its steps. */
class Column {
    /** @param {number} index of the run that it starts with */
    constructor(index) {
        const template = pick(document, "#column", HTMLTemplateElement);
        this.root = pick(document.importNode(template.content, true), "section", HTMLElement);
        this.choice = pick(this.root, ".title", HTMLSelectElement);
        this.choice.append(...runs.map((run) => new Option(run.title)));
        this.choice.selectedIndex = index;
        this.choice.disabled = runs.length < 3;
        this.picture = "";
    }

    get run() {
        return runs[this.choice.selectedIndex];
    }

    /** @param {string} name */
    part(name) {
        return pick(this.root, `.${name}`, HTMLElement);
    }

    /**
     * @param {number} index
     * @param {boolean} moved whether the last move was this column's
     */
    show(index, moved) {
        const [, time, x, task, excerpt, sentence] = this.run.steps[index];
        this.root.classList.toggle("moved", moved);
        this.root.classList.toggle("roomy", this.root.clientWidth >= WIDE_FROM);
        this.part("owner").textContent = this.run.title;
        this.part("time").textContent = time;
        this.part("sentence").textContent = sentence;
        this.showLanes(x, task);
        this.showPanels(index);
        this.showSource(this.run.excerpts[excerpt]);
        this.showOutput(index);
    }

    /**
     * @param {number} x
     * @param {number} task
     */
    showLanes(x, task) {
        const picture = this.root.classList.contains("roomy") ? this.run.wide : this.run.narrow;
        if (picture !== this.picture) {
            this.picture = picture;
            const parsed = new DOMParser().parseFromString(picture, "image/svg+xml");
            this.part("lanes").replaceChildren(parsed.documentElement);
            addOverlay(this.svg, "future", this.svg.viewBox.baseVal.width);
            addOverlay(this.svg, "cursor", 1.5);
        }
        const at = Number(this.svg.dataset.left) + x * Number(this.svg.dataset.cells);
        for (const overlay of this.svg.querySelectorAll(".future, .cursor")) {
            overlay.setAttribute("x", String(at));
        }
        for (const row of this.svg.querySelectorAll("[data-task]")) {
            row.classList.toggle("current", row.getAttribute("data-task") === String(task));
        }
        const current = this.svg.querySelector(".current");
        if (!current) return;
        const row = current.getBoundingClientRect();
        const view = this.part("lanes").getBoundingClientRect();
        const hidden = Math.min(row.top - view.top, 0) + Math.max(row.bottom - view.bottom, 0);
        this.part("lanes").scrollTop += hidden;
    }

    get svg() {
        return pick(this.root, "svg", SVGSVGElement);
    }

    /** @param {number} index */
    showPanels(index) {
        const panels = this.run.panels.map(({ title, members }) => {
            const present = members.filter(([from, to]) => from <= index && index < to);
            const list = element("ol", "");
            for (const [from, , state, label] of present.slice(0, MOST_MEMBERS)) {
                list.append(element("li", label, from === index ? `${state} new` : state));
            }
            if (present.length > MOST_MEMBERS) {
                list.append(element("li", `and ${present.length - MOST_MEMBERS} more`, "more"));
            }
            const panel = element("div", "", "panel");
            panel.append(element("h2", title), list);
            return panel;
        });
        this.part("panels").replaceChildren(...panels);
    }

    /** @param {Excerpt | undefined} excerpt */
    showSource(excerpt) {
        this.part("code").hidden = this.run.excerpts.length === 0;
        this.part("file").textContent = excerpt ? `${excerpt.file}:${excerpt.line}` : "source";
        this.part("source").replaceChildren();
        if (!excerpt) return;
        excerpt.text.forEach((text, offset) => {
            const line = excerpt.first + offset;
            const numbered = `${String(line).padStart(3)}  ${text}`;
            this.part("source").append(element("div", numbered, line === excerpt.line ? "new" : ""));
        });
    }

    /** @param {number} index */
    showOutput(index) {
        const printed = this.run.output.filter(([from]) => from <= index);
        const lines = printed
            .slice(-OUTPUT_LINES)
            .map(([from, , , text]) => element("div", text, from === index ? "new" : ""));
        if (printed.length > OUTPUT_LINES) {
            lines[0] = element("div", `(${printed.length - OUTPUT_LINES + 1} earlier lines)`, "more");
        }
        // Room is kept for the lines to come, so that nothing jumps.
        const room = Math.min(this.run.output.length, OUTPUT_LINES);
        while (lines.length < room) lines.push(element("div", "", "to-come"));
        this.part("output").replaceChildren(...lines);
    }

    /**
     * The last step at or before a point on the lanes.
     * @param {MouseEvent} click
     */
    stepAt(click) {
        const { left, width } = this.svg.getBoundingClientRect();
        const at = ((click.clientX - left) / width) * this.svg.viewBox.baseVal.width;
        const x = (at - Number(this.svg.dataset.left)) / Number(this.svg.dataset.cells);
        return Math.max(this.run.steps.filter((step) => step[2] <= x).length - 1, 0);
    }
}

/**
 * Each column's step, at each position of the slider. With level clocks, a column stands still
 * while the other has an earlier step to take.
 * @param {Run[]} shown
 * @param {boolean} levelClocks
 */
function interleave(shown, levelClocks) {
    const positions = [shown.map(() => 0)];
    for (;;) {
        const last = positions[positions.length - 1];
        const due = shown
            .map((run, i) => run.steps[last[i] + 1])
            .map((next) => (next ? next[0] : Infinity));
        const earliest = Math.min(...due);
        if (earliest === Infinity) return positions;
        const moves = due.map((at) => (levelClocks ? at === earliest : at !== Infinity));
        positions.push(last.map((index, i) => (moves[i] ? index + 1 : index)));
    }
}

/** The controls, and the one or two columns that they move. */
class Player {
    constructor() {
        this.slider = pick(document, "#slider", HTMLInputElement);
        this.levelClocks = pick(document, "#by-time", HTMLInputElement);
        this.columns = runs.slice(0, 2).map((_, index) => new Column(index));
        /** @type {number[][]} */
        this.positions = [];
        this.position = 0;

        document.body.classList.toggle("pair", runs.length > 1);
        pick(document, "nav", HTMLElement).hidden = false;
        pick(document, "#pace", HTMLElement).hidden = runs.length < 2;
        pick(document, "main", HTMLElement).append(...this.columns.map(({ root }) => root));
        this.listen();
        this.restart();
    }

    listen() {
        /** @type {Record<string, () => void>} */
        const keys = {
            Home: () => this.go(0),
            End: () => this.go(Infinity),
            ArrowLeft: () => this.go(this.position - 1),
            ArrowRight: () => this.go(this.position + 1),
            p: () => this.go(this.nextPrint()),
        };
        const buttons = { first: "Home", back: "ArrowLeft", next: "ArrowRight", print: "p" };
        for (const [id, key] of Object.entries(buttons)) {
            pick(document, `#${id}`, HTMLElement).addEventListener("click", keys[key]);
        }
        document.addEventListener("keydown", (event) => {
            const action = keys[event.key] || keys[event.key.toLowerCase()];
            if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            action();
        });
        this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
        this.levelClocks.addEventListener("change", () => this.restart());
        window.addEventListener("resize", () => this.go(this.position));
        this.columns.forEach((column, i) => {
            column.choice.addEventListener("change", () => this.restart());
            column.part("lanes").addEventListener("click", (click) => {
                const step = column.stepAt(click);
                this.go(this.positions.findIndex((steps) => steps[i] === step));
            });
        });
    }

    restart() {
        const shown = this.columns.map(({ run }) => run);
        this.positions = interleave(shown, this.levelClocks.checked);
        this.slider.max = String(this.positions.length - 1);
        this.go(0);
    }

    nextPrint() {
        const here = this.positions[this.position];
        const next = this.columns.map(({ run }, i) =>
            run.output.map(([from]) => from).find((from) => from > here[i]),
        );
        const found = this.positions.findIndex((steps) => steps.some((at, i) => at === next[i]));
        return found < 0 ? Infinity : found;
    }

    /** @param {number} position */
    go(position) {
        this.position = Math.max(0, Math.min(position, this.positions.length - 1));
        this.slider.valueAsNumber = this.position;
        const count = `${this.position + 1} / ${this.positions.length}`;
        pick(document, "#count", HTMLElement).textContent = count;
        const [before, here] = [this.positions[this.position - 1], this.positions[this.position]];
        this.columns.forEach((column, i) => column.show(here[i], !before || here[i] !== before[i]));
    }
}

if (runs.length > 0) {
    new Player();
} else {
    document.body.append(element("p", "This run reported no events to draw."));
}

// A page that holds this one in a frame can make the frame fit.
new ResizeObserver(() => {
    window.parent.postMessage({ timelineHeight: document.body.offsetHeight }, "*");
}).observe(document.body);
