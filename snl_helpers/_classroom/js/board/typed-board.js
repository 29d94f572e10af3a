// A board as people type it, and as the package and the workbench save it. No DOM.
//
// Board.parse knows more forms. Whatever is read here, it reads in the same way.

import { Slip, quoted, readWhole } from "../bench/slips.js";
import { ARROW, RANGES, addJump, readLink, writePairs } from "./text.js";
/** @import { Game } from "../engine/rules.js" */

/** @typedef {{from: number, to: number, kind: string}} Pair `kind` is ladder, snake or nothing */

const NUMBER = String.raw`"?(\d{1,9})"?`;
const ENDS_THERE = String.raw`(?=$|[\s,;)}\]]|\.(?:\s|$))`;
const GAME =
  /^(?:\w+ = )?snl\.Game\((?:\w+|(snl\.boards\.\w+|snl\.Board\([^()]*\)))((?:,[^,()\n]+)*)\)$/m;
const WORDS = Object.entries({
  size: String.raw`(?:"?size"? ?[:=,;]? ?|(?:snl\.)?board\( ?)${NUMBER}${ENDS_THERE}|(\d+) squares\b`,
  label: String.raw`(?:ladder|snake|chute) \d+ ?:`,
  heading: String.raw`"?(ladder|snake|chute|jump)s?\b"? ?[:=]?`,
  pair: String.raw`${NUMBER}${ARROW}${NUMBER}${ENDS_THERE}|\( ?(\d+) ?, ?(\d+) ?\)|\[ ?(\d+) ?, ?(\d+) ?\](?= ?[,\]])`,
  spaced: String.raw`(\d+) (\d+)(?= ?[,;.]? ?$| ?[,;])`,
  filler: String.raw`(?:and|from)\b|\w+ ?= ?(?=$|snl\.|\{|\[ ?[[(])|snl\.board\.parse\(|"""|[ ,;.&|()[\]{}]`,
}).map(([name, pattern]) => ({ name, pattern: RegExp(pattern, "y") }));

/** @param {Game} game */
export function writeBoard({ size, jumps }) {
  return `size: ${size}\n${writePairs(jumps, "→", ", ")}`;
}

/**
 * The game that a text describes. What it leaves unsaid is as in the present game.
 * @param {string} text @param {Game} present
 * @param {Record<string, string>} boards the link of each of the book's boards, by its name
 * @returns {Game}
 */
export function readBoard(text, present, boards = {}) {
  const bare = text.trim().replace(/^(?:\w+ = )?snl\.Workbench\.from_link\(["'](.*)["']\)$/, "$1");
  if (!bare.includes("\n") && /(?:html#|^#(?! )|^\S*&|%23|^)size(?:=|%3D)\d+(?:&|%26|\W*$)|html#/i.test(bare)) {
    return readLink(bare);
  }
  const error = /#(?:N\/A|[A-Z/0]+[!?])/.exec(bare);
  if (error) throw new Slip(`${error[0]} is a spreadsheet's error, and not a square. Correct it.`);
  let rules = "";
  const lines = bare
    .replace(/"name": ?"(?:\\.|[^"\\])*"|\bname=(["'])(?:\\.|(?!\1).)*\1/g, "")
    .split(/\r\n?|\n/)
    .map((line) => (columnsOf(line.replace(/^# ?/, "")) ? line.replace(/^# ?/, "") : line))
    .filter((line) => !/^\s*("?#|import )/.test(line))
    .join("\n")
    .replace(GAME, (_, board = "", given) => {
      const named = given.replace(/^, ?(?!\w+=| )/, ",dice=").replace(/, ?/g, "&");
      rules = `&${named.replace(/["']/g, "").replace("=True", "=1")}`;
      return board;
    })
    .replace(/snl\.boards\.(\w+)/g, (code, constant) => {
      const opening = constant.toLowerCase().replaceAll("_", "-");
      const name = Object.keys(boards).find((name) => name.toLowerCase().startsWith(`${opening} `));
      return name ? `\n${writeBoard(readLink(boards[name]))}\n` : code;
    })
    .split("\n");

  const header = lines.findIndex((line) => columnsOf(line) !== null);
  const aboveTable = lines.slice(0, header).filter((line) => /\d/.test(line)); // not a title
  const { sizes, pairs } = readWords(header < 0 ? lines : aboveTable);
  if (header >= 0) pairs.push(...readTable(lines.slice(header)));
  else refuseOpening(lines.map((line) => line.trim()).filter(Boolean), pairs.length - 1);
  if (new Set(sizes).size > 1) {
    throw new Slip(`The text gives the sizes ${sizes.join(" and ")}. Keep only one.`);
  }
  const size = sizes.length ? readWhole(sizes[0], "The size", RANGES.size) : present.size;
  /** @type {Map<number, number>} */
  const jumps = new Map();
  for (const { from, to, kind } of pairs) {
    addJump(jumps, from, to, size);
    if (kind && (kind === "ladder") !== to > from) {
      const way = to > from ? "up" : "down";
      throw new Slip(`${from}→${to} is called a ${kind}, but it goes ${way}. Correct it.`);
    }
  }
  return { ...(rules ? readLink(`size=${size}${rules}`) : present), size, jumps };
}

/**
 * A first line of two bare numbers may count the other jumps, or be a time of day.
 * @param {string[]} lines @param {number} others
 */
function refuseOpening([first = "", second = ""], others) {
  const [, a, mark, b] = /^(\d+) ?([,;:\s]) ?(\d+)$/.exec(first) ?? [];
  const doubtful = mark === ":" ? second && !second.includes(":") : [+b, +a + +b].includes(others);
  if (doubtful) {
    throw new Slip(`${quoted(first)} may be a jump, or a heading. Write ${a}->${b}, or remove it.`);
  }
}

/** @param {string[]} lines */
function readWords(lines) {
  /** @type {string[]} */ const sizes = [];
  /** @type {Pair[]} */ const pairs = [];
  let kind = "";
  for (const whole of lines) {
    const line = whole
      .replace(/(#|\/\/).*/, "")
      .replace(/\s+/g, " ")
      .trim()
      .toLowerCase()
      .replace(/^\d+[.)] (?=\d)/, "")
      .replace(/^"?(\d+)"? ?[,;] ?"?(\d+)"?$/, "$1-$2")
      .replace(/(^|[(,] ?)ladders \| snakes/, "$1");
    for (let at = 0; at < line.length; ) {
      const { name, match } = wordAt(line, at);
      const [first, second] = match.slice(1).filter((group) => group !== undefined);
      if (name === "size") sizes.push(first);
      else if (name === "heading") kind = kindOf(first);
      else if (name !== "filler") pairs.push({ from: +first, to: +second, kind });
      at += match[0].length;
    }
  }
  return { sizes, pairs };
}

/** @param {string} line @param {number} at */
function wordAt(line, at) {
  for (const { name, pattern } of WORDS) {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match && name === "label") break; // in "ladder 1: 4", the 1 may only number the ladder
    if (match) return { name, match };
  }
  throw new Slip(
    `Cannot read ${quoted(line.slice(at))}. Write each jump with an arrow, as in 4->14, 17->7, ` +
      "and put any remark after a #.",
  );
}

/** @param {string} word */
function kindOf(word) {
  return /^ladders?$/.test(word) ? "ladder" : /^(snake|chute)s?$/.test(word) ? "snake" : "";
}

/** @param {string} line */
function cellsOf(line) {
  const parted = /^\w+ +\w+$/.test(line) ? line.replace(/ +/, ",") : line;
  const cells = parted.toLowerCase().split(/[,;\t](?=(?:[^"]*"[^"]*")*[^"]*$)/);
  return cells.map((cell) => cell.replaceAll('"', "").trim());
}

/** If this line heads a table, where the starts and the ends are. @param {string} line */
function columnsOf(line) {
  const cells = cellsOf(line);
  const [from, to] = [/^(start|from)$/, /^(end|to)$/].map((heading) =>
    [...cells.keys()].filter((k) => heading.test(cells[k])),
  );
  return from.length === 1 && to.length === 1 ? [from[0], to[0]] : null;
}

/** @param {string[]} lines the header, and then the rows @returns {Pair[]} */
function readTable([header, ...rows]) {
  const columns = columnsOf(header) ?? [];
  return rows
    .filter((row) => cellsOf(row).some(Boolean))
    .map((row) => {
      const cells = cellsOf(row.replace(/ #.*/, ""));
      const [from, to] = columns.map((k) => (cells[k] ?? "").replace(/\.0+$/, ""));
      const surplus = cells.slice(cellsOf(header).findLastIndex(Boolean) + 1).some(Boolean);
      if (surplus || !/^\d{1,9} \d{1,9}$/.test(`${from} ${to}`)) {
        throw new Slip(`Cannot read the row ${quoted(row)}. Give it one start and one end.`);
      }
      return { from: +from, to: +to, kind: cells.map(kindOf).find(Boolean) ?? "" };
    });
}

/**
 * What was typed, together with what was drawn meanwhile.
 * @param {Game} base the game when the typing began @param {Game} typed @param {Game} drawn
 * @returns {Game}
 */
export function merged(base, typed, drawn) {
  const size = typed.size === base.size ? drawn.size : typed.size;
  const jumps = new Map();
  for (const from of new Set([...typed.jumps.keys(), ...drawn.jumps.keys()])) {
    const [was, byText, byHand] = [base, typed, drawn].map((game) => game.jumps.get(from));
    if (byText !== was && byHand !== was && byText && byHand && byText !== byHand) {
      throw new Slip(`You typed ${from}→${byText}, and then drew ${from}→${byHand}. Remove one.`);
    }
    const to = byHand === was ? byText : (byHand ?? (byText === was ? undefined : byText));
    if (to !== undefined) addJump(jumps, from, to, size);
  }
  return { ...typed, size, jumps };
}
