// Games as the reader sees and hears them. No DOM.

import { counted, numeral, percent } from "../bench/numerals.js";
/** @import { Chain } from "../engine/chain.js" */
/** @import { Game } from "../engine/rules.js" */

/** @param {{sides: number, count: number}} dice */
export function diceName({ sides, count }) {
  return `${count > 1 ? count : ""}d${sides}`;
}

/** @param {number} from @param {number} to */
export function jumpName(from, to) {
  return `${to > from ? "ladder" : "snake"} from ${from} to ${to}`;
}

/** The chance of finishing, which may be 1 in floating point without being certain. @param {Chain} chain */
export function finishWords({ mean, finish }) {
  return percent(mean < Infinity ? 1 : Math.min(finish, 1 - 1e-9));
}

/** @param {Chain} chain */
export function meanWords(chain) {
  if (chain.mean < Infinity) return `It takes ${numeral(chain.mean, 2)} turns on average.`;
  if (chain.shortest === Infinity)
    return `This game can never finish. ${trapWords(chain)}`;
  return `This game may never finish: ${finishWords(chain)} of games end. ${trapWords(chain)}`;
}

/** @param {Chain} chain */
function trapWords({ traps, game }) {
  const firsts = traps.filter((square) => !traps.includes(square - 1));
  const lasts = traps.filter((square) => !traps.includes(square + 1));
  const runs = firsts.map((first, k) =>
    first === lasts[k] ? first : `${first}${lasts[k] > first + 1 ? " to" : ","} ${lasts[k]}`,
  );
  const where = runs.length > 4 ? counted(traps.length, "square") : runs.join(", ");
  return `The trap is ${where}, marked ✕: from there, no rolls lead to ${game.size}.`;
}

/** How a mean has changed, as in "1.18 shorter". @param {number} before @param {number} after */
export function changeWords(before, after) {
  if (before === after || Math.abs(after - before) < 1e-12 * Math.min(before, after))
    return "no change";
  if (before === Infinity) return "now always ends";
  if (after === Infinity) return "made a trap";
  const change = Math.abs(after - before);
  return `${change < 0.005 ? "under 0.01" : numeral(change, 2)} ${after > before ? "longer" : "shorter"}`;
}

/** The rules, for someone about to play. @param {Game} game */
export function rulesWords(game) {
  const dice = `${["One die", "Two dice", "Three dice"][game.count - 1]} of ${game.sides} sides.`;
  const finishes = /** @type {Record<string, string>} */ ({
    exact: `A roll that would pass ${game.size} is lost.`,
    overshoot: `A roll that passes ${game.size} wins too.`,
    bounce: `A roll that would pass ${game.size} bounces back.`,
  });
  return [
    dice,
    game.start ? `Start on ${game.start}.` : "Start off the board.",
    "Climb the ladders, and slide down the snakes.",
    finishes[game.finish],
    game.enter && `Only a roll of ${game.enter} leaves the start.`,
    game.again && `A roll of ${game.again} earns another.`,
    game.chained && "If a jump ends where another starts, take that too.",
  ]
    .filter(Boolean)
    .join(" ");
}
