// The live chain: it puts the parts together, and tells them all when the chain changes.

import { Folding } from "../bench/panels.js";
import { Slip, slipIn } from "../bench/slips.js";
import { button, filled, html, menu, reveal, row, setText } from "../elements.js";
import { fullScreenButton } from "../slider/toolbar.js";
import { Diagram, fillOf } from "./diagram.js";
import { BLANKS, GALLERY } from "./gallery.js";
import { Handling } from "./handling.js";
import { Layout } from "./layout.js";
import { readLink, writeLink } from "./links.js";
import { Matrix } from "./matrix.js";
import {
  chainWords,
  classWords,
  classesPanel,
  hittingPanel,
  powersPanel,
  stationaryPanel,
} from "./results.js";
import { pastePanel, sharePanel } from "./sharing.js";
import { CHARACTERS, Reading, withNewState } from "./sketch.js";
import { Watching } from "./watching.js";
/** @import { History } from "./history.js" */
/** @import { Sketch } from "./sketch.js" */

/**
 * @typedef {object} Setup what Workbench, in Python, asks for
 * @property {string} link the opening chain
 * @property {string[]} show the panels that start open
 * @property {string} watch "token" or "distribution"
 * @property {string} page the address that links lead to, if there is one
 * @property {Record<number, string>} lessons the address of each lesson that the working may cite
 */
/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {Node[]} parts
 * @property {() => void} update called only while it is open
 * @property {() => void} [record] called even while it is folded
 */

const PANELS = {
  classes: classesPanel,
  stationary: stationaryPanel,
  hitting: hittingPanel,
  powers: powersPanel,
  paste: pastePanel,
  share: sharePanel,
};
const KEYS =
  "The diagram. Enter chooses a state, and Enter on a second chooses the arrow between them. " +
  "Arrow keys move a state, and Escape lets go.";

export class ChainBench {
  /** @param {Setup} setup @param {History} history @param {(link: string) => string} [asPage] */
  constructor(setup, history, asPage) {
    this.setup = setup;
    this.history = history;
    this.asPage = asPage;
    /** @type {(() => void)[]} */ this.listeners = [];
    this.sketch = readLink(history.link);
    this.reading = new Reading(this.sketch.rows);
    this.layout = new Layout(this.sketch, this.reading);

    this.diagram = new Diagram();
    this.handling = new Handling(this);
    this.matrix = new Matrix(this);
    this.watching = new Watching(this);
    this.legend = html("p", { class: "snl-legend" });
    this.status = html("p", { role: "status" });
    this.problem = html("p", { role: "alert", class: "snl-problem" });
    this.note = html("p", { role: "status" });
    this.notices = html("div", { class: "snl-notices" });
    this.surface = html("div", { class: "snl-diagram", role: "group", "aria-label": KEYS });
    this.surface.append(this.diagram.element, this.watching.layer, this.handling.handles);

    this.undo = button("Undo", () => this.#travel(true));
    this.redo = button("Redo", () => this.#travel(false));
    this.reset = button("Reset", () =>
      this.edit(() => readLink(history.opening), "The opening chain."),
    );
    const add = button("Add a state", () =>
      this.edit(withNewState, "A state is added, with no arrow into it yet.", { control: add }),
    );
    this.gallery = menu([["", "From the book, or blank…"]], (link) => {
      if (link) this.edit(() => readLink(link), `${this.gallery.selectedOptions[0].text}.`);
    });
    filled(
      this.gallery,
      { "aria-label": "A chain from the book" },
      Object.entries({ ...GALLERY, ...BLANKS }).map(([name, link]) => new Option(name, link)),
    );
    this.numbers = menu(
      [
        ["short", "Fractions, if short"],
        ["full", "Fractions in full"],
        ["decimal", "Decimals"],
      ],
      () => this.update(),
    );
    filled(this.numbers, { "aria-label": "How results are written" });
    this.contents = Object.values(PANELS).map((make) => make(this));
    this.panels = Object.keys(PANELS).map(
      (name, k) =>
        new Folding(name, this.contents[k], setup.show.includes(name), () => this.update()),
    );

    this.element = html("div", {
      class: "snl-bench snl-chain tex2jax_ignore mathjax_ignore",
      role: "group",
      "aria-label": "A chain to edit, watch and solve",
    });
    const part = (/** @type {string} */ name, /** @type {Node[]} */ ...children) =>
      html("div", { class: `snl-chain-${name}` }, ...children);
    this.element.append(
      this.notices,
      html(
        "div",
        { class: "snl-chain-layout" },
        part(
          "show",
          part("play", this.watching.controls),
          part("stage", this.surface, this.legend, this.handling.controls),
          part("watch", this.watching.element),
        ),
        part(
          "make",
          this.matrix.element,
          row(add, this.gallery),
          row(this.undo, this.redo, this.reset, fullScreenButton(this.element)),
          this.status,
        ),
        part(
          "solve",
          row(...this.panels.map(({ chip }) => chip), this.numbers),
          part("panels", ...this.panels.map(({ section }) => section)),
        ),
      ),
    );
    this.element.addEventListener("keydown", (event) => this.#shortcut(event));
    this.element.addEventListener("focusout", () => (history.burst = ""));
    this.update();
  }

  get link() {
    return this.history.link;
  }

  get edited() {
    return this.link !== this.history.opening;
  }

  /** @param {() => void} listener told whenever the reader has made something that should be kept */
  listen(listener) {
    this.listeners.push(listener);
  }

  announce() {
    for (const listener of this.listeners) listener();
  }

  /** On a phone, what a button has done to the matrix may be off the screen. */
  showMatrix() {
    reveal(this.matrix.element);
  }

  /** @param {string} link one that the reader made here before */
  offer(link) {
    const restore = button("Restore my chain", () => {
      notice.remove();
      this.edit(() => readLink(link), "Your chain is back. Run again any cell that uses it.");
      this.watching.play.focus({ preventScroll: true });
    });
    const notice = html("p", { class: "snl-notice" }, "You changed this chain before. ", restore);
    this.notices.append(notice);
  }

  /**
   * Make an edit, and say if it was kept. A slip is named beside the control, and changes nothing.
   * @param {(sketch: Sketch) => Sketch} change @param {string} deed
   * @param {{control?: Element, burst?: string}} how edits that share a burst are undone together
   */
  edit(change, deed, { control = this.notices, burst = "" } = {}) {
    let link = this.link;
    const slip = slipIn(() => {
      const sketch = change(this.sketch);
      if (
        burst.startsWith("slide") &&
        sketch.rows.flat().some((text) => text.length > CHARACTERS)
      ) {
        throw new Slip(
          "The other entries of the row would grow too long. Type shorter ones first.",
        );
      }
      link = writeLink(sketch);
    });
    if (slip) {
      this.problem.textContent = `${slip.message} The chain is as it was.`;
      (control.closest(".snl-row") ?? control).after(this.problem);
      reveal(this.problem);
      return false;
    }
    if (link === this.link && !deed) return true;
    if (!burst.startsWith("entry")) this.matrix.typed = [-1, -1];
    this.history.add(link, burst);
    this.#changed(deed);
    return true;
  }

  /** @param {string} link */
  open(link) {
    return this.edit(() => readLink(link), "The chain from the link.");
  }

  /** @param {boolean} back */
  #travel(back) {
    if (this.history.travel(back)) this.#changed(back ? "Undone." : "Redone.");
  }

  /** @param {string} deed */
  #changed(deed) {
    const before = this.sketch;
    this.sketch = readLink(this.link);
    if (JSON.stringify(before.rows) !== JSON.stringify(this.sketch.rows))
      this.reading = new Reading(this.sketch.rows);
    if (before.names.length !== this.sketch.names.length) this.handling.chosen = null;
    this.layout = new Layout(this.sketch, this.reading, this.layout);
    this.update(Boolean(this.history.burst));
    const { chain } = this.reading;
    this.say(deed, chain ? chainWords(chain) : "");
    this.announce();
  }

  /** The diagram alone, when only what is chosen has changed. */
  redraw() {
    this.diagram.draw(this.sketch, this.reading, this.layout, this.handling.chosen);
    this.handling.update();
  }

  /** @param {boolean} midEdit */
  update(midEdit = false) {
    const { sketch, reading, layout, history } = this;
    filled(this.surface, { style: `--shape:${(layout.width / layout.height).toFixed(4)}` });
    filled(this.element, { "data-large": sketch.names.length > 5 });
    this.redraw();
    this.matrix.update();
    this.watching.update();
    const classes = (reading.chain?.classes ?? []).map((each) => {
      const states = `{${each.states.map((k) => sketch.names[k]).join(", ")}}`;
      const swatch = html(
        "b",
        { class: "snl-class", style: `--fill:${fillOf(reading, each.states[0])}` },
        states,
      );
      return html("span", {}, swatch, ` ${classWords(each)}`);
    });
    this.legend.replaceChildren(...classes);
    for (const { record } of this.contents) record?.();
    for (const panel of this.panels) panel.update(midEdit);
    const listed = [...this.gallery.options].some(({ value }) => value === this.link);
    this.gallery.value = listed ? this.link : "";
    filled(this.undo, { "aria-disabled": !history.past.length });
    filled(this.redo, { "aria-disabled": !history.future.length });
    filled(this.reset, { "aria-disabled": !this.edited });
  }

  /** @param {string} words @param {string} unseen more, for a screen reader, that others can see elsewhere */
  say(words, unseen = "") {
    this.problem.remove();
    this.note.remove();
    if (this.status.textContent === `${words} ${unseen}`) return;
    this.status.replaceChildren(words, html("span", { class: "snl-unseen" }, ` ${unseen}`));
  }

  /** Say something where the reader is looking. @param {Element} control @param {string} words */
  sayBeside(control, words) {
    control.after(this.note);
    setText(this.note, words);
    reveal(this.note);
  }

  /** Each key in a box is an edit, so Undo serves there too, but for the box for pasting. @param {KeyboardEvent} event */
  #shortcut(event) {
    const key = event.key.toLowerCase();
    if (
      event.target instanceof HTMLTextAreaElement ||
      !(event.ctrlKey || event.metaKey) ||
      !["z", "y"].includes(key)
    )
      return;
    event.preventDefault();
    this.#travel(key === "z" && !event.shiftKey);
  }
}
