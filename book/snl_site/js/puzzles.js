// The puzzles on the live board's own page.

import { readLink } from "../../../snl_helpers/_classroom/js/board/text.js";
import { button, filled, html, reveal, row, setText } from "../../../snl_helpers/_classroom/js/elements.js";
import { store, stored } from "../../../snl_helpers/_classroom/js/storage.js";
import { judge } from "./puzzles/judge.js";
import PUZZLES from "./puzzles/puzzles.json";
/** @import { Bench } from "../../../snl_helpers/_classroom/js/board/bench.js" */
/** @import { Puzzle } from "./puzzles/judge.js" */

/**
 * @typedef {object} Progress what the browser keeps, with each game as its link
 * @property {Record<string, string>} solutions
 * @property {Record<string, string>} attempts
 * @property {string} own the reader's board from before the puzzles
 * @property {string} open the puzzle that is being tried
 * @property {string} latest the game that was last on its board
 */

const KEY = `snl-puzzles ${location.pathname}`;

/** It is read afresh for each use, since another tab may have solved one. @returns {Progress} */
function progressSoFar() {
  return stored(KEY) ?? unstored;
}

/** @type {Progress} */
const unstored = { solutions: {}, attempts: {}, own: "", open: "", latest: "" };

/** @param {(progress: Progress) => void} change */
function record(change) {
  const progress = progressSoFar();
  change(progress);
  store(KEY, progress);
}

class Puzzles {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    /** @type {Puzzle | null} */ this.puzzle = null;
    this.pagesOwn = readLink(bench.setup.link);
    this.task = html("p");
    this.verdict = html("p", { role: "status" });
    this.lesson = html("a");
    this.next = button("Next puzzle", () => this.#start(this.#following()));
    const leave = button("Leave", () => this.#leave(), { "aria-label": "Leave the puzzles" });
    this.card = html("div", { class: "snl-notice snl-puzzle", hidden: "" }, this.task, this.verdict);
    this.card.append(row(this.lesson, this.next, leave));
    bench.notices.append(this.card);

    this.tally = html("p", { class: "snl-title" });
    this.choices = PUZZLES.map((puzzle) => button("", () => this.#start(puzzle)));
    const list = html("ol", { class: "snl-puzzles" }, ...this.choices.map((c) => html("li", {}, c)));
    this.panel = bench.addPanel("puzzles", { title: "Puzzles", parts: [this.tally, list], update() {} });
    bench.listen(() => this.#judge());
    this.#list();
    const { open, latest } = progressSoFar();
    const left = PUZZLES.find(({ id }) => id === open);
    if (left && latest === bench.editor.kept.link) this.#open(left);
  }

  #list() {
    const { solutions } = progressSoFar();
    PUZZLES.forEach(({ id, title, level }, k) => {
      const state = id in solutions ? "✓ solved" : level;
      this.choices[k].replaceChildren(html("span", {}, title), " ", html("small", {}, state));
      filled(this.choices[k], { "aria-current": this.puzzle?.id === id });
    });
    const solved = PUZZLES.filter(({ id }) => id in solutions).length;
    setText(this.tally, `${solved} of ${PUZZLES.length} solved`);
  }

  /** The next that is not solved, or else just the next. */
  #following() {
    const k = 1 + PUZZLES.findIndex(({ id }) => id === this.puzzle?.id);
    const rest = [...PUZZLES.slice(k), ...PUZZLES.slice(0, k)];
    const { solutions } = progressSoFar();
    return rest.find(({ id }) => !(id in solutions)) ?? rest[0];
  }

  /** @param {Puzzle} puzzle */
  #start(puzzle) {
    const { bench } = this;
    const { link } = bench.editor.kept;
    if (!this.puzzle) record((progress) => (progress.own = link));
    this.puzzle = null;
    const { attempts, solutions } = progressSoFar();
    const attempt = solutions[puzzle.id] ?? attempts[puzzle.id] ?? puzzle.link;
    bench.edit(() => readLink(attempt), `${puzzle.title}.`);
    this.panel.hidden = true;
    this.#open(puzzle);
    bench.element.scrollIntoView();
    bench.surface.focus({ preventScroll: true });
  }

  /** @param {Puzzle} puzzle */
  #open(puzzle) {
    const { bench } = this;
    this.puzzle = puzzle;
    bench.editor.openOn(readLink(puzzle.link));
    if (puzzle.rival) Object.assign(bench.rival, { sides: puzzle.rival, count: 1 });
    this.task.replaceChildren(html("b", {}, `${puzzle.title}. `), puzzle.task);
    this.lesson.href = `../notebooks/${puzzle.lesson}.html`;
    this.lesson.textContent = `See lesson ${parseInt(puzzle.lesson)}`;
    this.card.hidden = false;
    bench.element.classList.add("snl-puzzling");
    bench.update();
    this.#judge();
  }

  #judge() {
    if (!this.puzzle) return;
    const { id } = this.puzzle;
    const { game, link } = this.bench.editor.kept;
    const { allowed, solved, words } = judge(this.puzzle, game);
    setText(this.verdict, words);
    // On a phone, the card is off the screen for someone at the sliders.
    if (this.puzzle.score === "lead" && !solved) this.bench.say(words);
    filled(this.card, { "data-solved": solved });
    record((progress) => {
      Object.assign(progress, { open: id, latest: link });
      if (allowed) progress.attempts[id] = link;
      if (solved) progress.solutions[id] = link;
    });
    this.#list();
    if (solved) reveal(this.card);
  }

  #leave() {
    const { bench } = this;
    this.puzzle = null;
    this.card.hidden = true;
    bench.element.classList.remove("snl-puzzling");
    record((progress) => (progress.open = ""));
    bench.editor.openOn(this.pagesOwn);
    bench.edit(() => readLink(progressSoFar().own), "Your own board is back.");
    bench.surface.focus({ preventScroll: true });
    this.#list();
  }
}

const place = /** @type {{bench?: Bench} | null} */ (document.querySelector("[data-own-page]"));
if (place?.bench) new Puzzles(place.bench);
