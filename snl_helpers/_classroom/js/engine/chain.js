// A game as a Markov chain: where a piece is stuck, and the means, from N = (I - Q)^-1. No DOM.

import { sum, turnMatrix, withoutZeros } from "./rules.js";
/** @import { Game, Row } from "./rules.js" */

export class Chain {
  /** @param {Game} game */
  constructor(game) {
    const rows = turnMatrix(game);
    const squares = [...rows.keys()];
    const into = rows.map(() => /** @type {number[]} */ ([]));
    rows.forEach((row, i) => row.to.forEach((j) => into[j].push(i)));
    this.game = game;
    this.rows = rows;
    /** The fewest turns from each square to the last. A piece is stuck where this is Infinity. */
    this.distance = stepsFrom([game.size], into);
    const toStuck = stepsFrom(
      squares.filter((i) => this.distance[i] === Infinity),
      into,
    );
    this.inPlay = this.distance.map((turns) => turns > 0 && turns < Infinity);
    this.N = new Fundamental(rows, this.inPlay);

    const waits = this.N.times(this.inPlay.map(Number));
    const exits = rows.map(({ to, chance }, i) =>
      this.inPlay[i] && to.at(-1) === game.size ? chance[chance.length - 1] : 0,
    );
    const finishes = this.N.times(exits);
    /** The mean turns left from each square: Infinity where the piece might never finish. */
    this.remaining = squares.map((i) => (toStuck[i] < Infinity ? Infinity : waits[i]));
    this.mean = this.remaining[game.start];
    this.shortest = this.distance[game.start];
    /** The chance of ever finishing, from each square. */
    this.finishes = squares.map((i) => (toStuck[i] < Infinity ? Math.min(finishes[i], 1) : 1));
    this.finish = this.finishes[game.start];
    /** The squares that a piece can get to, and can never finish from. */
    this.traps = this.mean < Infinity ? [] : this.#traps();
  }

  #traps() {
    const reached = stepsFrom(
      [this.game.start],
      this.rows.map((row) => row.to),
    );
    return [...reached.keys()].filter((i) => reached[i] < Infinity && this.distance[i] === Infinity);
  }

  /** The mean number of turns begun on each square, before finishing or becoming stuck. */
  visits() {
    return this.N.after(this.inPlay.map((live, i) => Number(live && i === this.game.start)));
  }
}

/**
 * Breadth-first search: the fewest steps from any of the sources to each square.
 * @param {number[]} sources @param {number[][]} neighbours
 */
export function stepsFrom(sources, neighbours) {
  const steps = neighbours.map(() => Infinity);
  const queue = [...sources];
  for (const i of sources) steps[i] = 0;
  for (const i of queue) {
    for (const j of neighbours[i]) {
      if (steps[j] < Infinity) continue;
      steps[j] = steps[i] + 1;
      queue.push(j);
    }
  }
  return steps;
}

/**
 * Multiplying by N. The squares are removed one by one from the last, and the moves through each
 * are handed to those that are left. Nothing is subtracted, so a wall of snakes costs no digits.
 */
class Fundamental {
  /** @param {Row[]} rows @param {boolean[]} inPlay */
  constructor(rows, inPlay) {
    const n = rows.length;
    const entries = new Float64Array(n * n);
    const W = rows.map((_, i) => entries.subarray(i * n, (i + 1) * n));
    const leak = new Float64Array(n); // the chance of leaving play
    rows.forEach(({ to, chance }, i) => {
      if (!inPlay[i]) leak[i] = 1;
      else to.forEach((j, k) => (inPlay[j] ? (W[i][j] = chance[k]) : (leak[i] += chance[k])));
    });
    this.W = W;
    this.leaving = new Float64Array(n);
    for (let k = n - 1; k >= 0; k--) {
      const { to, chance } = withoutZeros(W[k].subarray(0, k));
      this.leaving[k] = leak[k] + sum(chance);
      for (let i = 0; i < k; i++) {
        const row = W[i];
        if (row[k] === 0) continue;
        row[k] /= this.leaving[k];
        leak[i] += row[k] * leak[k];
        for (let m = 0; m < to.length; m++) row[to[m]] += row[k] * chance[m];
      }
    }
  }

  /** N times a column. @param {number[]} column */
  times(column) {
    const { W, leaving } = this;
    const x = Float64Array.from(column);
    for (let i = x.length - 1; i >= 0; i--) {
      for (let k = i + 1; k < x.length; k++) x[i] += W[i][k] * x[k];
    }
    for (let k = 0; k < x.length; k++) {
      for (let j = 0; j < k; j++) x[k] += W[k][j] * x[j];
      x[k] /= leaving[k];
    }
    return [...x];
  }

  /** A row times N. @param {number[]} row */
  after(row) {
    const { W, leaving } = this;
    const x = Float64Array.from(row);
    for (let k = x.length - 1; k >= 0; k--) {
      x[k] /= leaving[k];
      for (let j = 0; j < k; j++) x[j] += x[k] * W[k][j];
    }
    for (let i = 0; i < x.length; i++) {
      for (let k = i + 1; k < x.length; k++) x[k] += x[i] * W[i][k];
    }
    return [...x];
  }
}
