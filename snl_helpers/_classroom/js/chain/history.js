// A chain's edits, as links: what Undo goes back through, and what the browser keeps. No DOM.

import { store, stored, withStorage } from "../storage.js";
import { readLink } from "./links.js";

/**
 * @typedef {object} Remembered
 * @property {string} link
 * @property {string} opening the link that Reset gave
 * @property {string[]} past
 * @property {string} typing text in the box for pasting that was not yet used
 */

const STEPS = 200;

export class History {
  /** @param {string} opening the link that Reset gives @param {string} link @param {Remembered | null} remembered */
  constructor(opening, link, remembered) {
    this.opening = opening;
    this.link = link;
    this.past = remembered ? [...remembered.past, remembered.link] : [];
    if (this.past.at(-1) === link) this.past.pop();
    /** @type {string[]} */ this.future = [];
    this.typing = remembered?.typing ?? "";
    /** Edits that share a burst, such as the keys typed in one box, are undone together. */
    this.burst = "";
  }

  /** @param {string} link @param {string} burst */
  add(link, burst) {
    if (link === this.link) return;
    if (!burst || burst !== this.burst) this.past.push(this.link);
    const cameToNothing = this.past.at(-1) === link;
    if (cameToNothing) this.past.pop();
    Object.assign(this, { link, burst: cameToNothing ? "" : burst, future: [] });
  }

  /** Undo or redo, and say whether there was a step to take. @param {boolean} back */
  travel(back) {
    const [from, to] = back ? [this.past, this.future] : [this.future, this.past];
    const link = from.pop();
    if (!link) return false;
    to.push(this.link);
    Object.assign(this, { link, burst: "" });
    return true;
  }
}

export class Memory {
  /** @param {string} name It must differ between workbenches that open on different chains. */
  constructor(name) {
    this.key = `snl-chain ${name}`;
    /** The link that this tab last read or wrote. */
    this.seen = "";
  }

  /** @returns {Remembered | null} */
  recall() {
    return withStorage(() => {
      const { link, opening, past, typing } = stored(this.key);
      [link, opening, ...past].forEach(readLink); // a damaged record is no record
      this.seen = link;
      return { link, opening, past, typing: String(typing ?? "") };
    });
  }

  /** @param {History} history */
  store({ link, opening, past, typing }) {
    const other = stored(this.key)?.link;
    // Another tab has drawn since. Its chain becomes a step that Undo can reach.
    if (other && other !== this.seen && other !== link) {
      withStorage(() => readLink(other) && past.splice(-1, 0, other));
    }
    this.seen = link;
    store(this.key, { link, opening, past: past.slice(-STEPS), typing });
  }
}
