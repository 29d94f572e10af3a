// A game as a link, and as the CSV file and the Python that are made of it. No DOM.

import { Slip, quoted, readWhole } from "../bench/slips.js";
import { diceName } from "./words.js";
/** @import { Game } from "../engine/rules.js" */

/** @type {Record<"size" | "sides" | "count", [number, number]>} */
export const RANGES = { size: [10, 400], sides: [2, 30], count: [1, 3] };
const FINISHES = ["exact", "overshoot", "bounce"];
const LINK_KEYS = ["size", "jumps", "dice", "finish", "start", "again", "enter", "chained"];
export const ARROW = String.raw`\s*(?:-+>|=>|[-–—→>:]|to)\s*`;

/**
 * Jumps from pairs such as "4-14, 17->7", or from lines that each hold just two numbers.
 * @param {string} text @param {number} size
 */
function readPairs(text, size) {
  /** @type {Map<number, number>} */
  const jumps = new Map();
  for (const line of text.split(/[\r\n]/)) {
    const plain = line
      .replace(/\s+/g, " ")
      .replace(/^ |[ .]+$/g, "")
      .replace(/^(\d+) ?[,;] ?(\d+)$/, "$1-$2")
      .replace(/((?:^|[,;]) ?\d+) (\d+)(?= ?[,;]|$)/g, "$1-$2");
    const joined = plain.replace(RegExp(String.raw`(\d)${ARROW}(?=\d)`, "gi"), "$1-");
    for (const word of joined.split(/[ ,;]+/).filter(Boolean)) {
      const pair = /^(\d{1,9})-(\d{1,9})$/.exec(word);
      if (!pair) {
        throw new Slip(
          `Cannot read ${quoted(word)} as a jump. Write each as a pair, as in 4-14, 17-7.`,
        );
      }
      addJump(jumps, +pair[1], +pair[2], size);
    }
  }
  return jumps;
}

/** @param {Map<number, number>} jumps @param {number} from @param {number} to @param {number} size */
export function addJump(jumps, from, to, size) {
  const jump = `The jump ${from}→${to}`;
  if (Math.max(from, to) > size) {
    throw new Slip(
      `${jump} is off a board of ${size} squares. Correct it, or make the board longer.`,
    );
  }
  if (from === 0 || from === size) {
    throw new Slip(`${jump} cannot start on ${from}. Start it on a square from 1 to ${size - 1}.`);
  }
  if (from === to) throw new Slip(`${jump} leads to itself. Remove it, or change its end.`);
  if ((jumps.get(from) ?? to) !== to) {
    throw new Slip(
      `Square ${from} cannot jump both to ${jumps.get(from)} and to ${to}. Keep only one.`,
    );
  }
  jumps.set(from, to);
}

/** @param {Game} game */
export function refuseLoops({ jumps, chained }) {
  if (!chained) return;
  for (const first of jumps.keys()) {
    const loop = [first];
    let next = jumps.get(first);
    while (next !== undefined && next !== first && loop.length <= jumps.size) {
      loop.push(next);
      next = jumps.get(next);
    }
    if (next === first) {
      const named = [...loop, first].slice(0, 20).join("→");
      throw new Slip(
        `The jumps ${named} form a loop. Remove one of them, or do not let jumps chain.`,
      );
    }
  }
}

/**
 * The game in a link, of which only the part after # matters. A message may have put punctuation
 * after it, or percent-encoded the whole.
 * @param {string} link @returns {Game}
 */
export function readLink(link) {
  const whole = link.includes("=") ? link : (new URLSearchParams(`=${link}`).get("") ?? "");
  const given = new URLSearchParams(
    whole.slice(whole.indexOf("#") + 1).trim().replace(/(?:[.,;!?)>\]"']|%22|%3E)+$/, ""),
  );
  for (const key of given.keys()) {
    if (!LINK_KEYS.includes(key)) {
      throw new Slip(
        `A link has no part called ${quoted(key)}. Its parts are ${LINK_KEYS.join(", ")}.`,
      );
    }
    if (given.getAll(key).length > 1) throw new Slip(`The link gives ${key} twice. Keep only one.`);
  }
  if (!given.has("size")) throw new Slip("The link has no size. Add one, as in #size=100.");
  const size = readWhole(given.get("size") ?? "", "The size", RANGES.size);

  const written = given.get("dice") ?? "1d6";
  const dice = /^(?:(\d*)d)?(\d+)$/i.exec(written);
  if (!dice) throw new Slip(`Cannot read ${quoted(written)} as dice. Write 1d6, or 2d6 for two.`);
  const count = readWhole(dice[1] || "1", "The number of dice", RANGES.count);
  const sides = readWhole(dice[2], "The number of sides", RANGES.sides);

  const finish = given.get("finish") ?? "exact";
  if (!FINISHES.includes(finish)) {
    throw new Slip(`The finish cannot be ${quoted(finish)}. Choose one of ${FINISHES.join(", ")}.`);
  }
  const total = (/** @type {string} */ rule) => {
    const text = given.get(rule);
    return text === null ? null : readWhole(text, `The total for ${rule}`, [count, count * sides]);
  };
  const game = {
    size,
    jumps: readPairs(given.get("jumps") ?? "", size),
    sides,
    count,
    finish,
    start: readWhole(given.get("start") ?? "0", "The start", [0, size]),
    chained: readWhole(given.get("chained") ?? "0", "The value of chained", [0, 1]) === 1,
    again: total("again"),
    enter: total("enter"),
  };
  refuseLoops(game);
  return game;
}

/** @param {Map<number, number>} jumps @param {string} arrow @param {string} comma */
export function writePairs(jumps, arrow, comma) {
  return [...jumps]
    .sort(([a], [b]) => a - b)
    .map((pair) => pair.join(arrow))
    .join(comma);
}

/** The part of a link after #. @param {Game} game */
export function writeLink(game) {
  const parts = [`size=${game.size}`];
  if (game.jumps.size) parts.push(`jumps=${writePairs(game.jumps, "-", ",")}`);
  parts.push(`dice=${game.count}d${game.sides}`, `finish=${game.finish}`);
  if (game.start) parts.push(`start=${game.start}`);
  if (game.again) parts.push(`again=${game.again}`);
  if (game.enter) parts.push(`enter=${game.enter}`);
  if (game.chained) parts.push("chained=1");
  return parts.join("&");
}

/** @param {Game} game */
export function writeCsv({ size, jumps }) {
  return `size,${size}\nstart,end\n${writePairs(jumps, ",", "\n")}`.trim() + "\n";
}

/** @param {Game} game */
export function writePython(game) {
  const rules = [`dice="${diceName(game)}"`, `finish="${game.finish}"`];
  if (game.start) rules.push(`start=${game.start}`);
  if (game.again) rules.push(`again=${game.again}`);
  if (game.enter) rules.push(`enter=${game.enter}`);
  if (game.chained) rules.push("chained=True");
  return [
    "import snl_helpers as snl\n",
    `board = snl.Board(${game.size}, {${writePairs(game.jumps, ": ", ", ")}})`,
    `game = snl.Game(board, ${rules.join(", ")})\n`,
  ].join("\n");
}
