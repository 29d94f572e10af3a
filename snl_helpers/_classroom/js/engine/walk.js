// The position of a piece turn by turn: each turn is one multiplication by P. No DOM.

/** @import { Chain } from "./chain.js" */

/** The chances of each turn, worked out as far as anyone has asked. */
export class Walk {
  /** @param {Chain} chain @param {number} from @param {number} [limit] the last turn to work out */
  constructor(chain, from, limit) {
    const { rows, game } = chain;
    this.chain = chain;
    this.finish = chain.finishes[from];
    /** @type {number[]} */ this.pmf = [];
    /** @type {number[]} */ this.cdf = [];
    /** @type {number[]} */ this.playing = [];
    /** @type {number[]} */ this.stuck = [];
    this.columns = columnsOf(chain);
    // By default, a few milliseconds' work on 100 squares, and more on a longer board.
    const affordable = Math.round((120 * game.size ** 2) / this.columns.from.length);
    this.limit = limit ?? Math.max(250, Math.min(3000, affordable));
    /** The distribution after the latest turn. */
    this.position = new Float64Array(rows.length).fill(1, from, from + 1);
    this.spare = new Float64Array(rows.length);
    this.#record();
  }

  /** Work out turn t, and say whether that was within the limit. @param {number} t */
  reach(t) {
    const { ends, from, chance } = this.columns;
    while (this.pmf.length <= Math.min(t, this.limit)) {
      const p = this.position;
      const next = this.spare;
      for (let j = 0, k = 0; j < p.length; j++) {
        let total = 0;
        for (const end = ends[j]; k < end; k++) total += p[from[k]] * chance[k];
        next[j] = total < NEGLIGIBLE ? 0 : total;
      }
      this.position = next;
      this.spare = p;
      this.#record();
    }
    return t <= this.limit;
  }

  /** The last square holds only the new arrivals, until those already home are added here. */
  #record() {
    const { inPlay, game } = this.chain;
    const p = this.position;
    let playing = 0;
    let stuck = 0;
    for (let i = 0; i < game.size; i++) {
      if (inPlay[i]) playing += p[i];
      else stuck += p[i];
    }
    this.pmf.push(p[game.size]);
    p[game.size] += this.cdf.at(-1) ?? 0;
    this.cdf.push(p[game.size]);
    this.playing.push(playing);
    this.stuck.push(stuck);
  }

  /** The chance of not having finished by turn t. @param {number} t */
  unfinished(t) {
    return this.playing[t] + this.stuck[t];
  }

  /**
   * The first turn that passes a test, or null if it is past the limit.
   * @param {(t: number) => boolean} test
   */
  firstTurn(test) {
    for (let t = 0; this.reach(t); t++) if (test(t)) return t;
    return null;
  }
}

/**
 * P's columns laid end to end, without its last row. Stepping is most of the page's work, and this
 * way is the quickest.
 * @param {Chain} chain
 */
function columnsOf({ rows, game }) {
  const ends = new Int32Array(rows.length);
  for (let i = 0; i < game.size; i++) for (const j of rows[i].to) ends[j]++;
  for (let j = 1; j < rows.length; j++) ends[j] += ends[j - 1];
  const from = new Int32Array(ends[game.size]);
  const chance = new Float64Array(from.length);
  const free = ends.slice();
  for (let i = 0; i < game.size; i++) {
    rows[i].to.forEach((j, k) => {
      from[--free[j]] = i;
      chance[free[j]] = rows[i].chance[k];
    });
  }
  return { ends, from, chance };
}

const NEGLIGIBLE = 1e-300; // arithmetic on anything smaller is slow

/** The distribution over the squares after turn t. @param {Chain} chain @param {number} t */
export function positionAfter(chain, t) {
  const walk = new Walk(chain, chain.game.start);
  walk.reach(t);
  return [...walk.position];
}

/** The entropy in nats after each turn from 0 to the last. @param {Chain} chain @param {number} last */
export function entropies(chain, last) {
  const walk = new Walk(chain, chain.game.start);
  const values = [];
  for (let t = 0; t <= last && walk.reach(t); t++) {
    let entropy = 0;
    const p = walk.position;
    for (let i = 0; i < p.length; i++) if (p[i] > 0) entropy -= p[i] * Math.log(p[i]);
    values.push(entropy);
  }
  return values;
}
