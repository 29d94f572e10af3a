// The workbench: it puts the parts together, and tells them all when the game changes.

import { fullScreenButton } from "../slider/toolbar.js";
import { jumpsPanel, rulesPanel, sizePanel } from "./building.js";
import { chartTurns } from "./charts.js";
import { Editor } from "./editor.js";
import { button, filled, html, row, svg } from "./elements.js";
import { Gestures } from "./gestures.js";
import { BoardPicture } from "./picture.js";
import { Pieces } from "./pieces.js";
import { Results, duelPanel, lengthPanel, positionPanel, shadingOf } from "./results.js";
import { sharePanel } from "./sharing.js";
import { readLink, slipIn } from "./text.js";
import { meanWords } from "./words.js";
/** @import { Panel } from "./building.js" */
/** @import { Crowd } from "./crowd.js" */
/** @import { Shading } from "./picture.js" */
/** @import { Game } from "../engine/rules.js" */

/**
 * @typedef {object} Setup what Workbench, in Python, asks for
 * @property {string} link the opening game
 * @property {string[]} show the panels that start open
 * @property {string} shade
 * @property {number} players
 * @property {{sides: number, count: number}} rival
 * @property {Record<string, string>} boards the link of each of the book's boards
 * @property {string} page the address that links lead to
 */
/** @typedef {{shade: string, turn: number}} View */

const PANELS = {
  size: sizePanel,
  jumps: jumpsPanel,
  rules: rulesPanel,
  length: lengthPanel,
  position: positionPanel,
  duel: duelPanel,
  share: sharePanel,
};
const INVITATION = "Drag from one square to another, or tap both, to add a snake or a ladder.";
const KEYS =
  "The board. Arrow keys choose a square. Enter picks up the end of a jump or begins a new one, " +
  "and Enter again puts it down. Delete removes a jump, and Escape lets go.";

export class Bench {
  /** @param {Setup} setup @param {(link: string) => void} kept told of each edit that is kept */
  constructor(setup, kept) {
    this.setup = setup;
    this.kept = kept;
    this.editor = new Editor(readLink(setup.link));
    /** @type {View} */ this.view = { shade: setup.shade, turn: 3 };
    /** @type {Shading | null} */ this.shading = null;
    /** @type {Crowd | null} */ this.crowd = null;

    // What moves is on a sheet of its own, so that the board beneath is not painted again.
    this.picture = new BoardPicture();
    this.overlay = svg("svg", { class: "snl-overlay", "aria-hidden": true });
    const surface = { class: "snl-surface", tabindex: 0, role: "application", "aria-label": KEYS };
    this.surface = html("div", surface, this.picture.element, this.overlay);
    this.status = html("p", { role: "status" }, INVITATION);
    this.problem = html("p", { role: "alert", class: "snl-problem" });
    this.note = html("p", { role: "status" });
    /** Who leads the duel, while that is open. */
    this.lead = "";
    this.results = new Results(this);
    this.pieces = new Pieces(this, setup.players);
    this.gestures = new Gestures(this);
    this.surface.append(this.pieces.banner);
    this.overlay.append(this.pieces.layer, this.gestures.marks);
    this.panels = Object.entries(PANELS).map(([name, make]) => this.#panel(name, make(this)));
    this.undo = button("Undo", () => this.#travel(true));
    this.redo = button("Redo", () => this.#travel(false));
    this.reset = button("Reset", () =>
      this.edit(() => this.editor.opening.draft, "The opening game."),
    );

    this.element = html("div", {
      class: "snl-bench tex2jax_ignore mathjax_ignore",
      role: "group",
      "aria-label": "A board to play on",
    });
    this.element.append(
      html(
        "div",
        { class: "snl-layout" },
        html(
          "div",
          { class: "snl-head" },
          this.results.headline,
          this.pieces.dice,
          this.pieces.rollButton,
        ),
        html(
          "div",
          { class: "snl-table-top" },
          this.surface,
          this.gestures.choices,
          row(this.undo, this.redo, this.reset, fullScreenButton(this.element)),
          html("div", { class: "snl-message" }, this.status, this.results.glance),
        ),
        html(
          "div",
          { class: "snl-side" },
          this.pieces.standings,
          row(...this.panels.map(({ chip }) => chip), this.pieces.count, this.pieces.again),
          html(
            "div",
            { class: "snl-panels" },
            ...this.panels.map(({ section }) => section),
            this.pieces.chart,
          ),
        ),
      ),
    );
    this.element.addEventListener("keydown", (event) => this.#shortcut(event));
    this.update();
  }

  get study() {
    return this.editor.shown;
  }

  /** The turn whose position is shown. */
  get turn() {
    return Math.min(this.view.turn, chartTurns(this.study));
  }

  /** @param {string} name @param {Panel} panel */
  #panel(name, { title, parts, update }) {
    const section = html(
      "div",
      { class: "snl-panel", role: "group", "aria-label": title, "data-panel": name },
      ...parts,
    );
    section.hidden = !this.setup.show.includes(name);
    const chip = button(
      title,
      () => {
        section.hidden = !section.hidden;
        this.lead = "";
        this.update();
      },
      { class: "snl-chip" },
    );
    const panel = { section, chip, update, inView: true, timer: 0 };
    new IntersectionObserver(
      (seen) => (panel.inView = seen[seen.length - 1].isIntersecting),
    ).observe(section);
    return panel;
  }

  update() {
    const { study, editor } = this;
    if (this.crowd?.study !== study) this.crowd?.clear();
    this.shading = shadingOf(study, this.view.shade, this.turn);
    this.picture.draw(study.game, this.shading);
    filled(this.overlay, { viewBox: this.picture.layout.viewBox });
    this.results.update();
    this.pieces.update();
    for (const panel of this.panels) {
      const { section, chip, update } = panel;
      filled(chip, { "aria-expanded": !section.hidden });
      // In mid-drag, a panel that is off the screen waits for a pause.
      clearTimeout(panel.timer);
      if (!section.hidden && (panel.inView || study === editor.kept)) update();
      else if (!section.hidden) panel.timer = setTimeout(update, 150);
      if (section.dataset.panel === "jumps")
        this.element.classList.toggle("snl-building", !section.hidden);
    }
    const open = this.panels.filter(({ section }) => !section.hidden).length;
    filled(this.element, { "data-open": open + Number(this.pieces.squares.length > 1) });
    filled(this.undo, { "aria-disabled": !editor.past.length });
    filled(this.redo, { "aria-disabled": !editor.future.length });
    this.element.classList.toggle("snl-edited", editor.previous !== null);
  }

  /** Show an edit that is still being made. @param {Partial<Game>} changes */
  show(changes) {
    this.pieces.hurry?.();
    this.editor.show(changes);
    this.update();
  }

  /**
   * Make an edit, and say if it was kept. A slip is named beside the control, and changes nothing.
   * @param {() => Partial<Game>} changes @param {string} deed @param {Element} control
   */
  edit(changes, deed, control = this.status) {
    this.pieces.hurry?.();
    const slip = slipIn(() => this.editor.show(changes()));
    if (slip) this.editor.show({});
    else this.editor.keep();
    this.#changed(slip ? "" : deed);
    if (!slip) return true;
    this.problem.textContent = `${slip.message} The board is as it was.`;
    (control.closest("label") ?? control).after(this.problem);
    return false;
  }

  /** @param {string} link @param {Element} [control] */
  open(link, control) {
    return this.edit(() => readLink(link), "The game from the link.", control);
  }

  /** @param {boolean} back */
  #travel(back) {
    const { past, future } = this.editor;
    if (!(back ? past : future).length) return;
    this.pieces.hurry?.();
    this.editor.travel(back ? past : future, back ? future : past);
    this.#changed(back ? "Undone." : "Redone.");
  }

  /** @param {string} deed what the reader has done, or nothing after a slip */
  #changed(deed) {
    this.update();
    this.gestures.reset();
    const aside = this.study.setAside() ? " Something is set aside: see Size and dice." : "";
    this.say(deed && `${deed} ${this.outcome()}${aside}`);
    if (deed) this.kept(this.study.link);
  }

  outcome() {
    return `${meanWords(this.study.chain)} ${this.lead}`.trim();
  }

  /** @param {string} words @param {string} unseen more, for a screen reader, that others can see elsewhere */
  say(words, unseen = "") {
    this.problem.remove();
    this.note.remove();
    this.status.replaceChildren(
      words,
      html("span", { class: "snl-unseen" }, unseen && ` ${unseen}`),
    );
  }

  /** Say something where the reader is looking. @param {Element} control @param {string} words */
  sayBeside(control, words) {
    control.after(this.note);
    this.note.textContent = words;
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const typing =
      event.target instanceof Element &&
      event.target.matches("textarea, [type=text], [type=number]");
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.#travel(key === "z" && !event.shiftKey);
  }
}
