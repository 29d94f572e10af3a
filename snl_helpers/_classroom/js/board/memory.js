// A board and its history, from one visit to the next. Each game is stored as its link.

import { store, stored, withStorage } from "../storage.js";
import { fitted } from "./editor.js";
import { readLink, writeLink } from "./text.js";
/** @import { Bench } from "./bench.js" */
/** @import { Play } from "./pieces.js" */
/** @import { Game } from "../engine/rules.js" */

/**
 * @typedef {object} Remembered
 * @property {string} link
 * @property {Game} game with any jumps that are left out for lack of room
 * @property {Play | null} play
 * @property {Game} opening the game that Reset gave
 * @property {Game[]} past
 * @property {{text: string, base: string} | null} typing text that was not yet used, and the link
 *   of the game that it began from
 */

const STEPS = 200;

export class Memory {
  /** @param {string} name It must differ between boards that open on different games. */
  constructor(name) {
    this.key = `snl-board ${name}`;
    /** The game that this tab last read or wrote. */
    this.seen = "";
  }

  /** @returns {Remembered | null} */
  recall() {
    return withStorage(() => {
      const { game: link, jumps, opening, past, typing, play } = stored(this.key);
      this.seen = link;
      const game = { ...readLink(link), jumps: new Map(jumps) };
      return { link, game, opening: readLink(opening), past: past.map(readLink), typing, play };
    });
  }

  /** Store every edit and every move from now on. @param {Bench} bench */
  follow(bench) {
    bench.played = () => this.store(bench);
    bench.listen(bench.played);
  }

  /** @param {Bench} bench */
  store({ editor, typing, pieces }) {
    const other = stored(this.key)?.game;
    // Another tab has drawn since. Its board becomes a step that Undo can reach.
    if (other && other !== this.seen && other !== editor.kept.link) {
      withStorage(() => editor.past.splice(-1, 0, { draft: readLink(other), play: null }));
    }
    this.seen = editor.kept.link;
    const past = editor.past.slice(-STEPS).map(({ draft }) => writeLink(fitted(draft)));
    const record = {
      game: this.seen,
      jumps: [...editor.kept.draft.jumps],
      play: pieces.play,
      opening: editor.opening.link,
      past: past.filter((link, k) => link !== (past[k + 1] ?? this.seen)),
      typing,
    };
    store(this.key, record);
  }
}
