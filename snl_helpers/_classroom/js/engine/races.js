// Who finishes first, of several independent pieces. No DOM.

import { compact, squared, times } from "./powers.js";
import { sum } from "./rules.js";
/** @import { Chain } from "./chain.js" */
/** @import { Walk } from "./walk.js" */

/**
 * The chance that each piece wins outright. If they do not move together, they take turns in the
 * order given. `undecided` is left over: the tolerance at most, unless a walk reaches its limit.
 * @param {Walk[]} walks @param {boolean} together @param {number} tolerance
 */
export function raceChances(walks, together, tolerance) {
  const product = (/** @type {(walk: Walk, k: number) => number} */ factor) =>
    walks.reduce((total, walk, k) => total * factor(walk, k), 1);
  /** The chance that every piece but one is stuck by turn t. @param {number} i @param {number} t */
  const alone = (i, t) => product((walk, k) => (k === i ? 1 : walk.stuck[t]));
  const wins = walks.map(() => 0);
  let undecided = 1; // the chance that none is home and at least two are still playing
  let t = -1;
  while (undecided > tolerance && walks.every((walk) => walk.reach(t + 1))) {
    t++;
    undecided = product((walk) => walk.unfinished(t)) - product((walk) => walk.stuck[t]);
    for (let i = 0; i < walks.length; i++) {
      wins[i] += product((walk, k) => {
        if (k === i) return walk.pmf[t];
        if (together || k < i) return walk.unfinished(t);
        return t === 0 ? 1 : walk.unfinished(t - 1);
      });
      undecided -= walks[i].playing[t] * alone(i, t);
    }
  }
  // A piece whose rivals are all stuck wins if it ever finishes.
  let nobody = product((walk) => walk.stuck[t]);
  walks.forEach((walk, i) => {
    wins[i] += Math.max(0, walk.finish - walk.cdf[t]) * alone(i, t);
    nobody += Math.max(0, 1 - walk.finish - walk.stuck[t]) * alone(i, t);
  });
  const tie = together ? Math.max(0, 1 - sum(wins) - nobody - undecided) : 0;
  return { wins, tie, nobody, undecided };
}

/**
 * A duel of two pieces that move together, however long it lasts. Let W[i][j] be one side's chance
 * of winning within t turns, from squares i and j. Within 2t turns it is W + A W B', where A and B
 * are the two sides' matrices for t turns. Both pieces must start in play.
 * @param {Chain} first @param {Chain} second @param {number} tolerance
 * @returns {Generator<void, ReturnType<typeof raceChances>>}
 */
export function* longDuel(first, second, tolerance) {
  const [a, b] = [compact(first), compact(second)];
  let [A, B] = [a.P, b.P];
  const inOneTurn = (/** @type {(x: number, y: number) => number} */ chance) =>
    A.map((from, i) =>
      Float64Array.from(B, (other, j) =>
        i === a.home || j === b.home ? 0 : chance(from[a.home], other[b.home]),
      ),
    );
  const sides = [inOneTurn((x, y) => x * (1 - y)), inOneTurn((x, y) => (1 - x) * y)];
  let undecided = 1;
  for (let turns = 1; undecided > tolerance && turns < Infinity; turns *= 2) {
    const transposed = B.map((_, j) => Float64Array.from(B, (row) => row[j]));
    for (const W of sides) {
      const later = yield* times(yield* times(A, W), transposed);
      W.forEach((row, i) => row.set(row.map((chance, j) => chance + later[i][j])));
    }
    [A, B] = [yield* squared(A), yield* squared(B)];
    const [p, q] = [A[a.start], B[b.start]];
    undecided = Math.max(0, (1 - p[a.home]) * (1 - q[b.home]) - p[a.stuck] * q[b.stuck]);
  }
  const wins = sides.map((W) => W[a.start][b.start]);
  const nobody = A[a.start][a.stuck] * B[b.start][b.stuck];
  return { wins, nobody, undecided, tie: Math.max(0, 1 - sum(wins) - nobody - undecided) };
}
