// The least turn by which a given share of games is over. No DOM.

import { compact, squared, stepped } from "./powers.js";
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
  const { P, start, home, unit } = compact(chain);
  const enough = Math.max(...levels) * (1 - ROUNDING);
  const powers = [{ turns: 1, P }];
  while (powers[0].P[start][home] < enough && powers[0].turns < Infinity) {
    powers.unshift({ turns: 2 * powers[0].turns, P: yield* squared(powers[0].P) });
    powers.splice(48); // smaller powers would change only the last digits of the answer
  }
  return levels.map((level) => {
    /** @type {Float64Array} */
    let p = unit(start);
    let turns = 0;
    for (const power of powers) {
      const later = stepped(p, power.P);
      if (later[home] < level * (1 - ROUNDING)) [p, turns] = [later, turns + power.turns];
    }
    return turns + 1;
  });
}
