// Any small chain, solved in fractions: the twin of exact.py. States are known by their places.

import { Fraction, ONE, ZERO, denominatorOf, gcd, total } from "./fraction.js";

/**
 * @typedef {object} Class a communicating class
 * @property {number[]} states
 * @property {boolean} closed
 * @property {number} period 0 if its one state can never be returned to
 * @property {Fraction[] | null} stationary over all the chain's states, if the class is closed
 */
/** @typedef {Fraction | "inf"} Mean */

/** Past this many digits, Pⁿ would take too long, and nobody could read it. */
const POWER_DIGITS = 300;

export class ExactChain {
  /** @param {Fraction[][]} P whose rows sum to 1 */
  constructor(P) {
    this.P = P;
    this.states = P.map((_, i) => i);
    /** For each state, those that one turn can lead to. */
    this.next = P.map((row) => this.states.filter((j) => !row[j].isZero));
    /** The fewest turns from i to j, or Infinity. */
    this.turns = this.states.map((i) => this.#fewestTurns(i, []));
    /** @type {Class[]} in the order of their first states */ this.classes = [];
    /** @type {Class[]} for each state */ this.classOf = [];
    for (const i of this.states) if (!this.classOf[i]) this.#addClass(i);
    this.closed = this.classes.filter(({ closed }) => closed);
    /** Each state's stationary chance within its own class, or 0 if it is transient. */
    this.share = this.states.map((i) => this.classOf[i].stationary?.[i] ?? ZERO);
  }

  /** @param {number} from @param {number[]} stops states from which the search goes no further */
  #fewestTurns(from, stops) {
    const turns = this.states.map((j) => (j === from ? 0 : Infinity));
    const waiting = [from];
    for (const i of waiting) {
      for (const j of stops.includes(i) ? [] : this.next[i]) {
        if (turns[j] < Infinity) continue;
        turns[j] = turns[i] + 1;
        waiting.push(j);
      }
    }
    return turns;
  }

  /** @param {number} first */
  #addClass(first) {
    const depth = this.turns[first];
    const states = this.states.filter((j) => depth[j] + this.turns[j][first] < Infinity);
    const closed = states.every((i) => this.next[i].every((j) => states.includes(j)));
    // Round any cycle the depths cancel, so the period divides what each arrow adds to them.
    let period = 0n;
    for (const i of states) {
      for (const j of this.next[i]) {
        if (states.includes(j)) period = gcd(period, BigInt(depth[i] + 1 - depth[j]));
      }
    }
    const stationary = closed ? this.#stationary(states) : null;
    const found = { states, closed, period: Number(period), stationary };
    this.classes.push(found);
    for (const i of states) this.classOf[i] = found;
  }

  /** Solve πP = π on a closed class, with Σπ = 1 in place of one equation. @param {number[]} states */
  #stationary(states) {
    const balances = states.map((j) => [...states.map((i) => this.#lessOne(i, j)), ZERO]);
    balances[states.length - 1] = [...states, 0].map(() => ONE);
    const pi = solve(balances);
    return this.states.map((i) => pi[states.indexOf(i)] ?? ZERO);
  }

  /** An entry of P − I. @param {number} i @param {number} j */
  #lessOne(i, j) {
    return i === j ? this.P[i][j].minus(ONE) : this.P[i][j];
  }

  /** The stationary distribution, or null if there are several. */
  get stationary() {
    return this.closed.length === 1 ? this.closed[0].stationary : null;
  }

  /** @returns {Mean[]} */
  get returnTimes() {
    return this.share.map((share) => (share.isZero ? "inf" : ONE.over(share)));
  }

  /** The long-run share of turns that go from i to j, within their class. @param {number} i @param {number} j */
  flow(i, j) {
    return this.share[i].times(this.P[i][j]);
  }

  /** The first two states whose flows differ, if any do. */
  get unbalanced() {
    for (const i of this.states) {
      const j = this.states.find((j) => j > i && !this.flow(i, j).equals(this.flow(j, i)));
      if (j !== undefined) return [i, j];
    }
    return null;
  }

  /** Whether some distribution with no zero is in detailed balance. */
  get isReversible() {
    return this.closed.length === this.classes.length && !this.unbalanced;
  }

  /** The chance of ever reaching the goal, from each state. @param {number[]} goal */
  reach(goal) {
    const open = this.states.filter(
      (i) => !goal.includes(i) && goal.some((j) => this.turns[i][j] < Infinity),
    );
    const found = this.#firstStep(open, (i) => total(goal.map((j) => this.P[i][j])));
    return this.states.map((i) => (goal.includes(i) ? ONE : (found[open.indexOf(i)] ?? ZERO)));
  }

  /** The mean turns to the goal, from each state. @param {number[]} goal @returns {Mean[]} */
  wait(goal) {
    const stuck = this.states.filter((i) => goal.every((j) => this.turns[i][j] === Infinity));
    const sure = this.states.filter((i) => {
      const turns = this.#fewestTurns(i, goal);
      return !goal.includes(i) && stuck.every((j) => turns[j] === Infinity);
    });
    const found = this.#firstStep(sure, () => ONE);
    return this.states.map((i) => (goal.includes(i) ? ZERO : (found[sure.indexOf(i)] ?? "inf")));
  }

  /** Solve x = gain + Qx, where Q is P among these states. @param {number[]} states @param {(i: number) => Fraction} gain */
  #firstStep(states, gain) {
    return solve(
      states.map((i) => [...states.map((j) => this.#lessOne(i, j)), ZERO.minus(gain(i))]),
    );
  }

  /** The stationary distribution that a start leads to, on average over the turns. @param {number} start */
  longRun(start) {
    const weights = this.closed.map(({ states }) =>
      this.closed.length === 1 ? 1 : this.reach(states)[start].value,
    );
    return this.share.map(
      (share, j) => share.value * (weights[this.closed.indexOf(this.classOf[j])] ?? 0),
    );
  }

  /** Pⁿ, or null if its fractions may be too long. @param {number} n */
  power(n) {
    const scale = denominatorOf(this.P.flat());
    if (n > 1 && n * Math.log10(Number(scale)) > POWER_DIGITS) return null;
    const whole = this.P.map((row) => row.map(({ top, bottom }) => top * (scale / bottom)));
    const dot = (
      /** @type {bigint[]} */ row,
      /** @type {bigint[][]} */ B,
      /** @type {number} */ j,
    ) => row.reduce((sum, entry, k) => sum + entry * B[k][j], 0n);
    const bottom = scale ** BigInt(n);
    return raised(whole, n, [0n, 1n], dot).map((row) =>
      row.map((top) => new Fraction(top, bottom)),
    );
  }

  /** Pⁿ in floating point. @param {number} n */
  roundedPower(n) {
    const P = this.P.map((row) => row.map(({ value }) => value));
    return raised(P, n, [0, 1], (row, B, j) => row.reduce((sum, p, k) => sum + p * B[k][j], 0));
  }
}

/**
 * A matrix to the power n, by squaring.
 * @template T @param {T[][]} A @param {number} n @param {[T, T]} zeroAndOne
 * @param {(row: T[], B: T[][], j: number) => T} dot a row times column j of B
 * @returns {T[][]}
 */
function raised(A, n, zeroAndOne, dot) {
  if (n === 0) return A.map((row, i) => row.map((_, j) => zeroAndOne[Number(i === j)]));
  const times = (/** @type {T[][]} */ X, /** @type {T[][]} */ Y) =>
    X.map((row) => row.map((_, j) => dot(row, Y, j)));
  const half = raised(A, n >> 1, zeroAndOne, dot);
  return n % 2 ? times(times(half, half), A) : times(half, half);
}

/**
 * The one solution of some linear equations, each given as its coefficients and its right side.
 * Bareiss's elimination keeps to whole numbers, so that no fraction is reduced until the end.
 * @param {Fraction[][]} equations
 */
function solve(equations) {
  const n = equations.length;
  let rows = equations.map((row) => {
    const scale = denominatorOf(row);
    return row.map(({ top, bottom }) => top * (scale / bottom));
  });
  let previous = 1n;
  for (let k = 0; k < n; k++) {
    const found = rows.findIndex((row, i) => i >= k && row[k]);
    [rows[k], rows[found]] = [rows[found], rows[k]];
    const pivot = rows[k];
    rows = rows.map((row) =>
      row === pivot
        ? row
        : row.map((entry, j) => (entry * pivot[k] - row[k] * pivot[j]) / previous),
    );
    previous = pivot[k];
  }
  return rows.map((row, k) => new Fraction(row[n], row[k]));
}
