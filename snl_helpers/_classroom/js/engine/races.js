// Who finishes first, of several independent pieces. No DOM.

import { sum } from "./rules.js";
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
