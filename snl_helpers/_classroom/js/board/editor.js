// The reader's edits, and what follows from them. No DOM.
//
// A draft holds all that the reader has set. Its game is the part that fits the present board and
// dice, so a jump that is cut off by a shorter board returns with a longer one.

import { counted } from "../bench/numerals.js";
import { Chain } from "../engine/chain.js";
import { farQuantiles, nearQuantile } from "../engine/quantiles.js";
import { canRoll } from "../engine/rules.js";
import { Walk } from "../engine/walk.js";
import { refuseLoops, writeLink, writePairs } from "./text.js";
/** @import { Play } from "./pieces.js" */
/** @import { Game } from "../engine/rules.js" */

/** @param {Game} draft @returns {Game} */
export function fitted(draft) {
  const fits = (/** @type {number | null} */ total) =>
    total && canRoll(draft, total) ? total : null;
  return {
    ...draft,
    jumps: new Map([...draft.jumps].filter(([from, to]) => from < draft.size && to <= draft.size)),
    start: draft.start <= draft.size ? draft.start : 0,
    again: fits(draft.again),
    enter: fits(draft.enter),
  };
}

/** A draft, and the mathematics of its game. */
export class Study {
  /** @param {Game} draft */
  constructor(draft) {
    this.draft = draft;
    this.game = fitted(draft);
    refuseLoops(draft);
    this.link = writeLink(this.game);
    this.chain = new Chain(this.game);
    this.walk = new Walk(this.chain, this.game.start);
    /** How many turns the charts show. */
    this.horizon =
      this.walk.firstTurn((t) => t >= 5 && this.walk.playing[t] < 0.005) ?? this.walk.limit;
    /** The median and the 99% point. Each is null until `work` has found it. */
    this.quantiles = LEVELS.map((level) => nearQuantile(this.walk, level));
    this.far = farQuantiles(
      this.chain,
      LEVELS.filter((_, k) => this.quantiles[k] === null),
    );
  }

  /** Work on the quantiles for a while, and say whether they are known. @param {number} milliseconds */
  work(milliseconds) {
    const deadline = performance.now() + milliseconds;
    while (this.quantiles.includes(null) && performance.now() < deadline) {
      const { value: found } = this.far.next();
      if (found) this.quantiles = this.quantiles.map((known) => known ?? found.shift() ?? null);
    }
    return !this.quantiles.includes(null);
  }

  /** What the draft holds and the game does not, in words. */
  setAside() {
    const { draft, game } = this;
    const parts = [];
    const cut = new Map([...draft.jumps].filter(([from]) => !game.jumps.has(from)));
    if (cut.size) parts.push(`${counted(cut.size, "jump")} (${writePairs(cut, "→", ", ")})`);
    if (draft.start !== game.start) parts.push(`the start on ${draft.start}`);
    if (draft.again !== game.again) parts.push(`rolling again on ${draft.again}`);
    if (draft.enter !== game.enter) parts.push(`needing ${draft.enter} to start`);
    if (!parts.length) return "";
    return `Left out, for lack of room on this board or these dice: ${parts.join("; ")}. They come back when they fit.`;
  }
}

const LEVELS = [0.5, 0.99];

/** Whether pieces can stay where they are, from one game to the other. @param {Game} a @param {Game} b */
export function sameTrack(a, b) {
  return a.size === b.size && a.start === b.start;
}

/** @typedef {{draft: Game, play: Play | null}} Step a draft, and the play if the next step ended it */

/** An edit is shown while it is being made, and is then kept or dropped. A kept one can be undone. */
export class Editor {
  /** @param {Game} opening the game that Reset gives @param {Game} game @param {Game[]} past */
  constructor(opening, game, past) {
    this.opening = new Study(opening);
    this.kept = writeLink(game) === this.opening.link ? this.opening : new Study(game);
    this.shown = this.kept;
    /** @type {Study | null} */ this.previous = null;
    /** @type {Step[]} */ this.past = past.map((draft) => ({ draft, play: null }));
    /** @type {Step[]} */ this.future = [];
    if (past.length && writeLink(fitted(past[past.length - 1])) === this.kept.link) this.past.pop();
  }

  /** @param {Game} game */
  openOn(game) {
    this.opening = new Study(game);
    this.previous = null;
  }

  /** The game before the last edit, or before the one that is being made. */
  get before() {
    return this.shown === this.kept ? this.previous : this.kept;
  }

  /** @param {Partial<Game>} changes to the kept draft */
  show(changes) {
    const draft = { ...this.kept.draft, ...changes };
    const same = [this.kept, this.shown].find(
      (study) => writeLink(study.draft) === writeLink(draft),
    );
    this.shown = same ?? new Study(draft);
  }

  /** @param {Play} play as it stood before the edit */
  keep(play) {
    if (this.shown === this.kept) return;
    this.mark(sameTrack(this.kept.game, this.shown.game) ? null : play);
    this.#become(this.shown);
  }

  /** Make this a moment that Undo comes back to. @param {Play | null} play */
  mark(play) {
    this.past.push({ draft: this.kept.draft, play });
    this.future = [];
  }

  /**
   * Undo, or redo, and give the play that is to be taken up again.
   * @param {Step[]} from @param {Step[]} to @param {Play} play as it stands
   */
  travel(from, to, play) {
    const step = from.pop();
    if (!step) return null;
    const { draft, game } = this.kept;
    to.push({ draft, play: step.play || !sameTrack(game, fitted(step.draft)) ? play : null });
    if (step.draft !== draft) this.#become(new Study(step.draft));
    return step.play;
  }

  /** @param {Study} study */
  #become(study) {
    this.previous = this.kept;
    this.kept = study;
    this.shown = study;
  }
}
