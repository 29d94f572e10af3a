// The least turn by which a given share of games is over. No DOM.

import { stepsFrom } from "./chain.js";
/** @import { Chain } from "./chain.js" */
/** @import { Walk } from "./walk.js" */

const ROUNDING = 1e-12;

/**
 * The quantile, or null if it lies beyond the walk's limit.
 * @param {Walk} walk @param {number} level
 */
export function nearQuantile(walk, level) {
  const { finish, game } = walk.chain;
  const enough = level * (1 - ROUNDING);
  if (enough > finish) return Infinity;
  if (level >= finish * (1 - ROUNDING)) {
    // Every game that can finish must have done so. If any lasts longer than this, it can loop.
    const longest = walk.firstTurn((t) => t > game.size || walk.playing[t] === 0);
    return longest === null || longest > game.size ? Infinity : longest;
  }
  return walk.firstTurn((t) => walk.cdf[t] >= enough);
}

/**
 * Quantiles however far off, from P, P^2, P^4, ... It pauses often, so that the page stays alive.
 * @param {Chain} chain @param {number[]} levels each less than the chance of finishing
 * @returns {Generator<void, number[]>}
 */
export function* farQuantiles(chain, levels) {
  const { rows, game, inPlay } = chain;
  const reached = stepsFrom(
    [game.start],
    rows.map((row) => row.to),
  );
  const live = [...rows.keys()].filter((i) => inPlay[i] && reached[i] < Infinity);
  const place = new Map([...live, game.size].map((square, k) => [square, k]));
  const home = live.length;
  const stuck = home + 1;
  const unit = (/** @type {number} */ k) => new Float64Array(stuck + 1).fill(1, k, k + 1);
  const start = live.indexOf(game.start);

  let P = live.map((i) => {
    const row = new Float64Array(stuck + 1);
    rows[i].to.forEach((j, k) => (row[place.get(j) ?? stuck] += rows[i].chance[k]));
    return row;
  });
  P.push(unit(home), unit(stuck));
  const powers = [{ turns: 1, P }];
  while (P[start][home] < Math.max(...levels) * (1 - ROUNDING) && powers[0].turns < Infinity) {
    const squared = [];
    for (const row of P) {
      squared.push(rowTimes(row, P));
      yield;
    }
    P = squared;
    powers.unshift({ turns: 2 * powers[0].turns, P });
    powers.splice(48); // smaller powers would change only the last digits of the answer
  }
  return levels.map((level) => {
    let p = unit(start);
    let turns = 0;
    for (const power of powers) {
      const later = rowTimes(p, power.P);
      if (later[home] < level * (1 - ROUNDING)) [p, turns] = [later, turns + power.turns];
    }
    return turns + 1;
  });
}

/**
 * p P, scaled to sum to 1. Otherwise each squaring would double the drift from rounding.
 * @param {Float64Array} p @param {Float64Array[]} P
 */
function rowTimes(p, P) {
  const product = new Float64Array(p.length);
  // Four rows at a time is quicker than one. Past the end, a row has no weight.
  for (let i = 0; i < p.length; i += 4) {
    const [a, b = 0, c = 0, d = 0] = p.subarray(i, i + 4);
    const [A, B = A, C = A, D = A] = P.slice(i, i + 4);
    if (a + b + c + d === 0) continue;
    for (let j = 0; j < p.length; j++) product[j] += a * A[j] + b * B[j] + c * C[j] + d * D[j];
  }
  const total = product.reduce((a, b) => a + b);
  return product.map((chance) => chance / total);
}
