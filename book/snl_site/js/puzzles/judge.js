// Whether a game solves a puzzle. No DOM.

import { counted, numeral, percent } from "../../../../snl_helpers/_classroom/js/bench/numerals.js";
import { readLink, writeLink } from "../../../../snl_helpers/_classroom/js/board/text.js";
import { Chain } from "../../../../snl_helpers/_classroom/js/engine/chain.js";
import { raceChances } from "../../../../snl_helpers/_classroom/js/engine/races.js";
import { Walk } from "../../../../snl_helpers/_classroom/js/engine/walk.js";
/** @import { Game } from "../../../../snl_helpers/_classroom/js/engine/rules.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id under which a reader's progress is stored
 * @property {string} title
 * @property {string} level
 * @property {string} task
 * @property {string} moral shown once it is solved
 * @property {string} lesson the one that explains it
 * @property {string} link the game that it starts from
 * @property {string} may what may change: size, sides, jumps, snake, ladder or removal
 * @property {number} [most] how many snakes, ladders or removals
 * @property {number} [longest] the longest new jump
 * @property {string} score mean, fewest, finish or lead
 * @property {number} [rival] the sides of the die that the lead is over
 * @property {string} aim near, above or below the target, or the least or most that can be
 * @property {number} [target] by default, the score that it starts with
 * @property {number} [within]
 * @property {number} [best] from a search of every allowed game, which the tests repeat
 */

const ROUNDING = 1e-9;
const BEST_TO = 1e-6; // the best scores are stored to six places

/** How a game breaks the puzzle's rules, if it does. @param {Puzzle} puzzle @param {Game} game */
function breach({ link, may, most = Infinity, longest = Infinity }, game) {
  const start = readLink(link);
  const free = may === "size" || may === "sides" ? may : "jumps";
  if (writeLink({ ...game, [free]: start[free] }) !== writeLink(start)) {
    const names = { size: "number of squares", sides: "sides", jumps: "snakes and ladders" };
    return `Only the ${names[free]} may change.`;
  }
  if (free === may) return "";
  const added = [...game.jumps].filter(([from, to]) => start.jumps.get(from) !== to);
  const removed = [...start.jumps].filter(([from, to]) => game.jumps.get(from) !== to);
  if (may === "removal") {
    if (added.length) return "No jump may be added or moved.";
    return removed.length > most ? `Remove only ${counted(most, "jump")}.` : "";
  }
  if (removed.length) return "The board's own snakes and ladders must stay as they are.";
  if (added.some(([from, to]) => to > from !== (may === "ladder"))) return `Add only ${may}s.`;
  if (added.length > most) return `Add at most ${counted(most, may)}.`;
  const tooLong = added.some(([from, to]) => Math.abs(to - from) > longest);
  return tooLong ? `The ${may} may span at most ${longest} squares.` : "";
}

/** @param {Puzzle} puzzle @param {Game} game */
function scoreOf({ score, rival = 6 }, game) {
  const chain = new Chain(game);
  if (score === "fewest") {
    return { value: chain.shortest, words: `The luckiest game takes ${numeral(chain.shortest)} turns.` };
  }
  if (score === "finish") {
    const ends = chain.mean < Infinity;
    return { value: Number(ends), words: ends ? "Every game ends." : "Some games never end." };
  }
  if (score === "lead") {
    const chains = [chain, new Chain({ ...game, sides: rival })];
    const { wins } = raceChances(chains.map((each) => new Walk(each, game.start, 1e5)), true, 1e-12);
    const [won, lost] = wins.map((chance) => percent(chance, 2));
    return { value: wins[0] - wins[1], words: `You win ${won} of races, and lose ${lost}.` };
  }
  const ends = chain.mean < Infinity;
  const words = ends ? `It takes ${numeral(chain.mean, 2)} turns.` : "Some games never end.";
  return { value: chain.mean, words };
}

/** @param {Puzzle} puzzle @param {Game} game */
export function judge(puzzle, game) {
  const broken = breach(puzzle, game);
  if (broken) return { allowed: false, solved: false, words: `${broken} Undo, or Reset.` };
  const { value, words } = scoreOf(puzzle, game);
  const { aim, best, within = 0 } = puzzle;
  const target = best ?? puzzle.target ?? scoreOf(puzzle, readLink(puzzle.link)).value;
  let solved = Math.abs(value - target) <= (aim === "near" ? within : BEST_TO);
  if (aim === "above") solved = value > target + ROUNDING;
  if (aim === "below") solved = value < target - ROUNDING;
  if (solved) return { allowed: true, solved, words: `Solved! ${words} ${puzzle.moral}` };
  const record = best === undefined ? "" : ` The best is ${numeral(best, puzzle.score === "mean" ? 2 : 0)}.`;
  const close = best !== undefined && Math.abs(value - best) < 0.01 ? " You are within a whisker." : "";
  return { allowed: true, solved, words: `${words}${record}${close}` };
}
