// The workbench: it puts the parts together, and tells them all when the game changes.

import { Folding } from "../bench/panels.js";
import { slipIn } from "../bench/slips.js";
import { button, filled, html, reveal, row, svg } from "../elements.js";
import { fullScreenButton } from "../slider/toolbar.js";
import { rulesPanel, sizePanel } from "./building.js";
import { duelPanel } from "./duel.js";
import { Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { BoardPicture } from "./picture.js";
import { Pieces } from "./pieces.js";
import { Results, lengthPanel, positionPanel, shadingOf } from "./results.js";
import { sharePanel } from "./sharing.js";
import { readLink } from "./text.js";
import { chartTurns } from "./turns.js";
import { typingPanel } from "./typing.js";
import { meanWords } from "./words.js";
/** @import { Panel } from "./building.js" */
/** @import { Crowd } from "./crowd.js" */
/** @import { Remembered } from "./memory.js" */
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
 * @property {string} page the address that links lead to, if there is one
 */
/**
 * @typedef {object} Sitting how the host finds things
 * @property {Game} opening the game that Reset gives
 * @property {Game} game the game to show
 * @property {Remembered | null} remembered
 * @property {(link: string) => string} [asPage] a whole web page that holds a game
 */
/** @typedef {{shade: string, turn: number}} View */

const PANELS = {
  size: sizePanel,
  jumps: typingPanel,
  rules: rulesPanel,
  length: lengthPanel,
  position: positionPanel,
  duel: duelPanel,
  share: sharePanel,
};
const INVITATION = {
  mouse: "Drag from one square to another, to add a snake or a ladder.",
  finger: "Tap one square and then another, to add a snake or a ladder.",
  shaded: "Tap a square to read its value, or to start a snake or a ladder there.",
};
const KEYS =
  "The board. Arrow keys choose a square. Enter picks up the end of a jump or begins a new one, " +
  "and Enter again puts it down. Delete removes a jump, and Escape lets go.";

export class Bench {
  /** @param {Setup} setup @param {Sitting} sitting */
  constructor(setup, { opening, game, remembered, asPage }) {
    this.setup = setup;
    this.asPage = asPage;
    /** @type {(() => void)[]} */ this.listeners = [];
    this.editor = new Editor(opening, game, remembered ? [...remembered.past, remembered.game] : []);
    /** Told whenever the pieces have moved. */
    this.played = () => {};
    this.typing = remembered?.typing ?? null;
    this.rival = { ...setup.rival };
    /** @type {View} */ this.view = { shade: setup.shade, turn: 3 };
    /** @type {Shading | null} */ this.shading = null;
    /** @type {Crowd | null} */ this.crowd = null;

    // What moves is on a sheet of its own, so that the board beneath is not painted again.
    this.picture = new BoardPicture();
    this.overlay = svg("svg", { class: "snl-overlay", "aria-hidden": true });
    const surface = { class: "snl-surface", tabindex: 0, role: "application", "aria-label": KEYS };
    this.surface = html("div", surface, this.picture.element, this.overlay);
    const byTouch = setup.shade ? INVITATION.shaded : INVITATION.finger;
    const invitation = matchMedia("(pointer: coarse)").matches ? byTouch : INVITATION.mouse;
    this.status = html("p", { role: "status" }, invitation);
    this.problem = html("p", { role: "alert", class: "snl-problem" });
    this.note = html("p", { role: "status" });
    /** Who leads the duel, while that is open. */
    this.lead = "";
    this.results = new Results(this);
    this.pieces = new Pieces(this, setup.players);
    this.gestures = new Gestures(this);
    this.overlay.append(this.pieces.layer, this.gestures.marks);
    this.chips = html("div", { class: "snl-row snl-chips" });
    this.sections = html("div", { class: "snl-panels" }, this.pieces.chart);
    this.panels = Object.entries(PANELS).map(([name, make]) => this.#panel(name, make(this)));
    // Sliders that are wanted from the start stay next to the board.
    const pinned = setup.show.includes("size") ? this.panels[0] : null;
    pinned?.chip.remove();
    /** What stands above the board: an offer, or a puzzle. */
    this.notices = html("div");
    this.undo = button("Undo", () => this.#travel(true));
    this.redo = button("Redo", () => this.#travel(false));
    this.reset = button("Reset", () =>
      this.edit(() => this.editor.opening.draft, "The opening game."),
    );

    this.stage = html(
      "div",
      { class: "snl-stage" },
      this.surface,
      this.gestures.choices,
      this.pieces.banner,
      html("div", { class: "snl-message" }, this.status, this.results.glance),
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
          this.results.sketch,
          this.pieces.rollButton,
        ),
        html(
          "div",
          { class: "snl-table-top" },
          this.notices,
          this.stage,
          row(this.undo, this.redo, this.reset, fullScreenButton(this.element)),
        ),
        html(
          "div",
          { class: pinned ? "snl-side snl-pinned" : "snl-side" },
          this.pieces.standings,
          pinned?.section ?? "",
          this.pieces.controls,
          this.chips,
          this.sections,
        ),
      ),
    );
    this.element.addEventListener("keydown", (event) => this.#shortcut(event));
    this.update();
    if (remembered?.play && remembered.link === this.study.link) this.pieces.takeUp(remembered.play);
    if (this.study.chain.traps.length) this.say(this.outcome());
  }

  /** @param {() => void} listener told whenever the reader has made something that should be kept */
  listen(listener) {
    this.listeners.push(listener);
  }

  announce() {
    for (const listener of this.listeners) listener();
  }

  get link() {
    return this.editor.kept.link;
  }

  get edited() {
    return this.editor.kept.link !== this.editor.opening.link;
  }

  /** On a phone, what a button has done to the board may be off the screen. */
  showBoard() {
    reveal(this.stage);
  }

  /** @param {Game} game one that the reader made here before */
  offer(game) {
    const restore = button("Restore my board", () => {
      notice.remove();
      this.edit(() => game, "Your board is back. Run again any cell that uses it.");
      this.surface.focus({ preventScroll: true });
    });
    const words = "You changed this board before. ";
    const notice = html("p", { class: "snl-notice" }, words, restore);
    this.notices.append(notice);
  }

  /** @param {string} name @param {Panel} panel */
  addPanel(name, panel) {
    const added = this.#panel(name, panel);
    this.panels.push(added);
    this.update();
    return added.section;
  }

  get study() {
    return this.editor.shown;
  }

  /** The turn whose position is shown. */
  get turn() {
    return Math.min(this.view.turn, chartTurns(this.study));
  }

  /** @param {string} name @param {Panel} panel */
  #panel(name, panel) {
    const folding = new Folding(name, panel, this.setup.show.includes(name), () => {
      this.lead = "";
      this.update();
    });
    this.chips.append(folding.chip);
    this.pieces.chart.before(folding.section);
    return folding;
  }

  update() {
    const { study, editor } = this;
    if (this.crowd?.study !== study) this.crowd?.clear();
    this.shading = shadingOf(study, this.view.shade, this.turn);
    this.picture.draw(study.chain, this.shading);
    filled(this.overlay, { viewBox: this.picture.layout.viewBox });
    this.results.update();
    this.pieces.update();
    for (const panel of this.panels) {
      const { section } = panel;
      panel.update(study !== editor.kept);
      if (section.dataset.panel === "length") this.results.sketch.hidden = section.hidden;
    }
    const open = this.panels.filter(({ section }) => !section.hidden).length;
    filled(this.element, { "data-open": open + Number(this.pieces.squares.length > 1) });
    filled(this.undo, { "aria-disabled": !editor.past.length });
    filled(this.redo, { "aria-disabled": !editor.future.length });
    filled(this.reset, { "aria-disabled": !this.edited });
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
    else this.editor.keep(this.pieces.play);
    this.#changed(slip ? "" : deed);
    if (!slip) return true;
    this.problem.textContent = `${slip.message} The board is as it was.`;
    (control.closest("label") ?? control).after(this.problem);
    reveal(this.problem);
    return false;
  }

  /** @param {string} link */
  open(link) {
    return this.edit(() => readLink(link), "The game from the link.");
  }

  /** @param {boolean} back */
  #travel(back) {
    const { past, future } = this.editor;
    if (!(back ? past : future).length) return;
    this.pieces.hurry?.();
    const play = this.editor.travel(back ? past : future, back ? future : past, this.pieces.play);
    this.update();
    if (play) this.pieces.takeUp(play);
    this.#changed(back ? "Undone." : "Redone.");
  }

  /** @param {string} deed what the reader has done, or nothing after a slip */
  #changed(deed) {
    this.update();
    this.gestures.reset();
    const aside = this.study.setAside() ? " What no longer fits is listed under the sliders for size and dice." : "";
    this.say(deed && `${deed} ${this.outcome()}${aside}`);
    if (deed) this.announce();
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
    reveal(this.note);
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
