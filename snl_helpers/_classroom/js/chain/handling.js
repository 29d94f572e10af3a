// Editing a chain through its diagram: moving a state, and choosing a state or an arrow to change.

import { Fraction } from "../engine/fraction.js";
import { button, field, filled, html, row, setText } from "../elements.js";
import { ignoreSwipes } from "../slider/swipes.js";
import { apart } from "./layout.js";
import { entryBox, nameBox } from "./matrix.js";
import { withGoal, withoutState } from "./sketch.js";
/** @import { ChainBench } from "./bench.js" */
/** @import { Selection } from "./diagram.js" */

const SLOP = 6; // pixels that a press may wander, and still be no drag
const NOTCHES = 20;
/** @type {Record<string, number[]>} */
const KEYS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

export class Handling {
  /** @param {ChainBench} bench */
  constructor(bench) {
    this.bench = bench;
    /** @type {Selection | null} */ this.chosen = null;
    /** A button lies over each state, for the pointer, the keyboard and a screen reader. */
    this.handles = html("div", { class: "snl-handles" });
    this.handles.addEventListener(
      "click",
      (event) => event.target === this.handles && this.#clickArrow(event),
    );
    this.hint = html("p", { class: "snl-hint" });
    this.forState = this.#stateControls();
    this.forArrow = this.#arrowControls();
    this.controls = html(
      "div",
      { class: "snl-chosen" },
      this.forState.element,
      this.forArrow.element,
      this.hint,
    );
    for (const part of [this.handles, this.controls]) {
      part.addEventListener("keydown", ({ key }) => key === "Escape" && this.#letGo());
    }
  }

  /** @param {Selection | null} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.bench.redraw();
  }

  #letGo() {
    const handle = this.handles.children[this.chosen?.from ?? 0];
    this.choose(null);
    if (handle instanceof HTMLElement) handle.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #clickArrow({ clientX, clientY }) {
    const { layout } = this.bench;
    const box = this.handles.getBoundingClientRect();
    const point = [clientX - box.x, clientY - box.y].map(
      (pixels) => (pixels * layout.width) / box.width,
    );
    const gaps = layout.arrows.map(({ points }) =>
      Math.min(...points.map((each) => apart(each, point))),
    );
    const nearest = Math.min(...gaps);
    this.choose(nearest < 15 ? layout.arrows[gaps.indexOf(nearest)] : null);
  }

  /** @param {number} k @param {number[]} place @param {string} burst */
  #move(k, place, burst) {
    const inside = place.map((at) => Math.round(Math.max(0, Math.min(100, at))));
    this.bench.edit(
      (sketch) => ({ ...sketch, places: this.bench.layout.places.with(k, inside) }),
      "",
      { burst },
    );
  }

  /** @param {number} k */
  #handle(k) {
    const { bench } = this;
    /** @type {{x: number, y: number, place: number[], at: number, dragged: boolean} | null} */
    let press = null;
    const handle = html("button", { type: "button", "data-state": k });
    handle.addEventListener(
      "pointerdown",
      ({ clientX: x, clientY: y, pointerId, timeStamp: at }) => {
        press = { x, y, at, place: bench.layout.places[k], dragged: false };
        handle.setPointerCapture(pointerId);
      },
    );
    handle.addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
      if (!press || !handle.hasPointerCapture(pointerId)) return;
      const moved = [clientX - press.x, clientY - press.y];
      press.dragged ||= Math.hypot(...moved) > SLOP;
      const { width, room } = bench.layout;
      const scale = (100 * width) / this.handles.getBoundingClientRect().width;
      const place = press.place.map((at, axis) => at + (moved[axis] * scale) / room[axis]);
      if (press.dragged) this.#move(k, place, `drag ${press.at}`);
    });
    handle.addEventListener("click", ({ detail }) => {
      if (detail && press?.dragged) return;
      const from = this.chosen?.to === null ? this.chosen.from : null;
      this.choose(from === null ? { from: k, to: null } : { from, to: k });
      // On a phone, that would bring up the keyboard over the diagram.
      if (from !== null && (!detail || matchMedia("(pointer: fine)").matches))
        this.forArrow.box.focus();
    });
    handle.addEventListener("keydown", (event) => {
      const step = KEYS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#move(
        k,
        bench.layout.places[k].map((at, axis) => at + step[axis]),
        `keys ${k}`,
      );
    });
    return handle;
  }

  #stateControls() {
    const { bench } = this;
    const state = () => this.chosen?.from ?? 0;
    const name = nameBox(bench, state);
    const goal = html("input", { type: "checkbox" });
    goal.addEventListener("change", () =>
      bench.edit((sketch) => withGoal(sketch, state(), goal.checked), ""),
    );
    const start = button("Start here", () =>
      bench.edit(
        (sketch) => ({ ...sketch, start: state() }),
        `It starts on ${bench.sketch.names[state()]}.`,
      ),
    );
    const remove = button("Remove", () => {
      const deed = `${bench.sketch.names[state()]} is removed.`;
      if (bench.edit((sketch) => withoutState(sketch, state()), deed, { control: remove }))
        this.#letGo();
    });
    const element = row(
      field("Name", name),
      start,
      field("Goal", goal),
      remove,
      button("Done", () => this.#letGo()),
    );
    return { element, name, goal };
  }

  #arrowControls() {
    const { bench } = this;
    const ends = () => [this.chosen?.from ?? 0, this.chosen?.to ?? 0];
    const box = entryBox(bench, ends);
    const title = html("span");
    const range = html("input", { type: "range", min: 0, max: NOTCHES, autocomplete: "off" });
    // The rest of the row keeps the proportions that it had, even after passing through 0.
    let before = bench.reading;
    let burst = "";
    ignoreSwipes(range);
    range.addEventListener("input", () => {
      if (bench.history.burst !== (burst = `slide ${ends()}`)) before = bench.reading;
      const [i, j] = ends();
      const rows = before.withChance(i, j, new Fraction(BigInt(range.value), BigInt(NOTCHES)));
      bench.edit((sketch) => ({ ...sketch, rows }), "", { burst });
    });
    const element = row(
      html("label", { class: "snl-field" }, title, box),
      range,
      button("Done", () => this.#letGo()),
    );
    return { element, box, title, range };
  }

  update() {
    const { sketch, layout, reading, diagram } = this.bench;
    const { names, start, goal } = sketch;
    while (this.handles.children.length < names.length)
      this.handles.append(this.#handle(this.handles.children.length));
    while (this.handles.children.length > names.length) this.handles.lastChild?.remove();
    const { chosen, forState, forArrow } = this;
    layout.nodes.forEach(({ centre: [x, y], rx, ry }, k) => {
      const across = (/** @type {number} */ size) => `${((100 * size) / layout.width).toFixed(2)}%`;
      const down = (/** @type {number} */ size) => `${((100 * size) / layout.height).toFixed(2)}%`;
      const roles = `${k === start ? ", the start" : ""}${goal.includes(k) ? ", a goal" : ""}`;
      filled(this.handles.children[k], {
        style: `left:${across(x)};top:${down(y)};width:${across(2 * rx + 8)};height:${down(2 * ry + 8)}`,
        "aria-label": `State ${names[k]}${roles}`,
        "aria-pressed": chosen?.from === k && chosen.to === null,
      });
    });

    forState.element.hidden = chosen?.to !== null;
    forArrow.element.hidden = !chosen || chosen.to === null;
    const press = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    let hint = `${press} an arrow to change it, or two states to join them. Drag a state to move it.`;
    if (diagram.crowded) hint = `${press} a state to label its arrows, or two states to join them.`;
    if (chosen?.to === null) {
      forState.name.follow();
      forState.goal.checked = goal.includes(chosen.from);
      hint = `For an arrow from ${names[chosen.from]}, ${press.toLowerCase()} the state that it leads to.`;
    } else if (chosen) {
      const words = `From ${names[chosen.from]} to ${names[chosen.to]}`;
      setText(forArrow.title, words);
      forArrow.box.follow();
      forArrow.range.value = String(Math.round(NOTCHES * reading.P[chosen.from][chosen.to].value));
      filled(forArrow.range, {
        "aria-label": `${words}, keeping the sum at 1`,
        "aria-valuetext": forArrow.box.value,
      });
      hint = "The slider adjusts the state's other arrows, so that they still sum to 1.";
    }
    setText(this.hint, hint);
  }
}
