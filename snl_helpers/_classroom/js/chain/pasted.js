// A matrix as people copy it: from a problem sheet, numpy, R, LaTeX or this page. No DOM.
//
// Whatever is not understood is refused, since a factor or a transpose that was passed over in
// silence would give another chain.

import { Slip, quoted } from "../bench/slips.js";
import { Fraction, ONE, total } from "../engine/fraction.js";
import { readLink, withEnds } from "./links.js";
import { CHARACTERS, sketchOf, tidyEntry } from "./sketch.js";
/** @import { Sketch } from "./sketch.js" */

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const ITEM = String.raw`${STRING}|-?\d+`;
const LIST = String.raw`[[(](?:\s*(?:${ITEM})\s*,?)*\s*[\])]`;
const NUMBER = String.raw`[\d.]+(?:/[\d.]+)?`;
const PROMPT = /^(?:(?:>>>|\.\.\.|[>+]) |(?:In |Out)\[\d+\]:)/gm;
const FONTS = "text|textbf|textsf|mathrm|mathbf|mathsf|mathbb|boldsymbol|bm|bf";
const LONGEST = 20_000;

/** @param {string} given @returns {Sketch} */
export function readPasted(given) {
  if (given.length > LONGEST)
    throw new Slip("That is too long for a matrix of 12 states. Paste the matrix alone.");
  const link = /(?:^|[#"'])(P=[^\s"']*;[^\s"']*)/.exec(given.trim())?.[1];
  if (link && !/^P=[[({\\]/.test(link)) return readLink(link);

  let text = given.replace(/\r\n?/g, "\n").replace(PROMPT, "");
  /** Take an argument out of the code, and give its items. @param {string} pattern */
  const take = (pattern) => {
    const found = RegExp(String.raw`,\s*${pattern}`).exec(text);
    text = text.replace(found?.[0] ?? "", "");
    return found?.[1].match(RegExp(ITEM, "g"))?.map(unquoted);
  };
  const names =
    take(String.raw`names\s*=\s*(${LIST})`) ??
    take(String.raw`dimnames\s*=\s*list\(\s*c(${LIST})\s*,\s*c\1\s*\)`);
  const start = take(String.raw`start\s*=\s*(${ITEM})`)?.[0] ?? "";
  const goal = take(String.raw`goal\s*=\s*(${ITEM}|${LIST})`) ?? [];

  const isLatex = /\\(?:begin|\\|cr\b|[dt]?frac|bordermatrix)/.test(text);
  const plain = plainNumbers(isLatex ? fromLatex(text) : fromCode(text));
  const sketch = RegExp(String.raw`\{\s*(?:${ITEM})\s*:\s*\{`).test(plain)
    ? fromDict(plain)
    : fromTable(plain);
  const long = sketch.rows.flat().find((entry) => entry.length > CHARACTERS);
  if (long)
    throw new Slip(`${quoted(long)} is too long. Round it to under ${CHARACTERS} characters.`);
  if (
    names &&
    sketch.names.some((name, k) => name !== String(k)) &&
    `${names}` !== `${sketch.names}`
  ) {
    throw new Slip("The states have labels, and other names too. Leave out the names.");
  }
  return withEnds(names ? sketchOf(sketch.rows, names) : sketch, start, goal);
}

/** @param {string} item a number, or a string as Python or R writes it */
function unquoted(item) {
  return /^["']/.test(item) ? item.slice(1, -1).replace(/\\(.)/g, "$1") : item;
}

/** @param {string} text */
function fromLatex(text) {
  const part = String.raw`\s*(?:\{([^{}]*)\}|(\d))`;
  return text
    .replace(/(^|[^\\])%.*/gm, "$1")
    .replace(/[\n\t]/g, " ")
    .replace(/\\\\(?:\[[^\]]*\])?|\\cr\b/g, "\n")
    .replace(
      RegExp(String.raw`\\(?:[dts]|nice)?frac${part}${part}`, "g"),
      (_, a, b, c, d) => ` ${a ?? b}/${c ?? d} `,
    )
    .replace(/\s*\\over\b\s*|\\over(?=\d)/g, "/")
    .replace(RegExp(String.raw`\\(?:${FONTS})\b\s*(?:\{([^{}]*)\})?`, "g"), "$1")
    .replace(
      /\\begin\{(?:array|tabular)\}\s*\{[^{}]*\}|\\begin\{\w*matrix\*?\}(?:\[\w\])?|\\(?:border|p)matrix/g,
      "(",
    )
    .replace(/\\end\{(?:array|tabular|\w*matrix\*?)\}/g, ")")
    .replace(
      /\\(?:begin|end)\{\w+\*?\}|\\(?:left|right|hline|displaystyle|q?quad|cdot|times)\b|\\[[\]() ,;!]|[$~]/g,
      " ",
    )
    .replace(/\^\s*\{?\s*(?:T|\\top)\s*\}?/, ".T")
    .replace(/\{,\}/g, ".")
    .replace(/\\%/g, "%")
    .replaceAll("&", "\t")
    .replace(/[{}]/g, " ")
    .replace(/[.,]\s*$/, "");
}

/** @param {string} text */
function fromCode(text) {
  return text
    .replace(/^ *(?:import \w|from \S+ import |library\().*$/gm, "")
    .replace(/(^|\s)(?:#|%[% ]*[a-z]).*$/gim, "")
    .replace(/\b(?:\w+\.)?(?:Fraction|Rational|F)\(\s*(\d+)\s*,\s*(\d+)\s*\)/g, "$1/$2")
    .replace(/\b(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)/g, "$1")
    .replace(/,\s*dtype\s*=\s*[\w.]+/, "")
    .replace(/\b(?:\w+\.)?(?:array|Matrix|Chain)\(|\b(?:np|numpy)\.matrix\(/g, "(");
}

/** @param {string} text */
function plainNumbers(text) {
  return text
    .replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${tidyEntry(sign)} `)
    .replace(/([\])⎠⎦])\s*[.,]\s*$/, "$1") // the sentence's own stop
    .replace(/[⎛-⎦|│]/g, " ")
    .replace(/−/g, "-")
    .replace(/([\d.]) *[/⁄] *(?=[\d.])/g, "$1/")
    .replace(/^\s*[\w.]+\s*(?:=|<-)/, "")
    .replace(/^[ \n]+|[ \n]+$/g, ""); // a tab may stand for an empty cell
}

/** As in {"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 1}}. @param {string} text */
function fromDict(text) {
  const row = RegExp(String.raw`(${ITEM})\s*:\s*\{([^{}]*)\}`, "g");
  const move = RegExp(String.raw`(${ITEM})\s*:\s*([^,\s]+)`, "g");
  const found = [...text.matchAll(row)];
  const names = found.map(([, name]) => unquoted(name));
  refuseRest(text.replace(row, "") + found.map(([, , moves]) => moves.replace(move, "")));
  const rows = found.map(([, , moves], i) => {
    const entries = names.map((_, j) => String(Number(!moves.trim() && i === j)));
    for (const [, end, chance] of moves.matchAll(move)) {
      if (!names.includes(unquoted(end))) throw new Slip(`${end} has no row of its own. Add one.`);
      entries[names.indexOf(unquoted(end))] = checked(chance);
    }
    return entries;
  });
  return sketchOf(rows, names);
}

/** @param {string} rest what is left once all that was understood has been taken out */
function refuseRest(rest) {
  const word = /[^\s,;()[\]{}]+/.exec(rest)?.[0];
  if (word)
    throw new Slip(`Cannot tell what ${quoted(word)} does to the matrix. Paste the matrix alone.`);
}

/** @param {string} given */
function checked(given) {
  const entry = tidyEntry(given);
  if (Fraction.read(entry)) return entry.replace(/^(\d+)\.0*$/, "$1");
  throw new Slip(
    `Cannot read ${quoted(entry)} as a chance. Write each entry as a number from 0 to 1, such as 1/4 or 0.25.`,
  );
}

/** A matrix in brackets or without, perhaps with a factor before it or after. @param {string} given */
function fromTable(given) {
  let text = given.replace(/\[,\d+\]|^\s*\[\d+,\]/gm, ""); // as R prints it
  let factor = ONE;
  let transposed = false;
  /** @param {RegExp} pattern @param {(number: Fraction, sign: string) => void} use */
  const peel = (pattern, use) => {
    const { number = "1", sign = "", keep = "" } = pattern.exec(text)?.groups ?? {};
    if (!pattern.test(text)) return;
    const value = Fraction.read(number);
    if (!value || value.isZero)
      throw new Slip(`The matrix cannot be scaled by ${quoted(number)}. Correct that.`);
    use(value, sign);
    text = text.replace(pattern, keep).trim();
  };
  const opening = String.raw`(?=[[(]|(?:matrix|[rc]bind)\()`;
  peel(RegExp(String.raw`^(?:(?<number>${NUMBER})\s*[*×·]?\s*)${opening}`), (by) => (factor = by));
  peel(RegExp(String.raw`^\((?<number>${NUMBER})\)\s*[*×·]?\s*${opening}`), (by) => (factor = by));
  peel(RegExp(String.raw`(?<keep>[\])])\s*(?<sign>[*/])\s*(?<number>${NUMBER})$`), (by, sign) => {
    factor = sign === "/" ? factor.over(by) : factor.times(by);
  });
  peel(/(?<keep>[\])])\s*(?:\.T|')$/, () => (transposed = true));

  const { rows, names, byColumns } = fromR(text) ?? fromRows(text);
  const scaled = rows.map((row) =>
    row.map((entry) => (factor === ONE ? entry : String(Fraction.read(entry)?.times(factor)))),
  );
  const turned = scaled.map((_, j) => scaled.map((row) => row[j]));
  return sketchOf(transposed === Boolean(byColumns) ? scaled : turned, names);
}

/** @typedef {{rows: string[][], names?: string[], byColumns?: boolean}} Found */

/** R fills a matrix down its columns, unless it is told otherwise. @param {string} text @returns {Found | null} */
function fromR(text) {
  const call = /^(matrix|rbind|cbind)\(([^]*)\)$/.exec(text);
  if (!call) return null;
  const vector = /\bc\(([^()]*)\)/g;
  const vectors = [...call[2].matchAll(vector)].map(([, entries]) => words(entries).map(checked));
  const rest = call[2].replace(vector, "");
  if (call[1] !== "matrix") {
    const label = RegExp(String.raw`(${STRING}|[\w.]+)\s*=`, "g");
    const names = [...rest.matchAll(label)].map(([, name]) => unquoted(name));
    refuseRest(rest.replace(label, ""));
    const byColumns = call[1] === "cbind";
    return { rows: square(vectors), names: names.length ? names : undefined, byColumns };
  }
  const byRow = /\b(?:byrow\s*=\s*)?(?:(TRUE|T)|FALSE|F)\b/;
  const rows = folded(vectors.flat());
  const size = RegExp(String.raw`\b(?:data\s*=|(?:n(?:row|col)\s*=\s*)?${rows.length}\b)`, "g");
  refuseRest(rest.replace(byRow, "").replace(size, ""));
  return { rows, byColumns: !byRow.exec(rest)?.[1] };
}

/** @param {string} text */
function words(text) {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** @param {string[]} entries */
function folded(entries) {
  const n = Math.round(Math.sqrt(entries.length));
  if (n * n !== entries.length) {
    throw new Slip(
      `${entries.length} numbers do not make a square matrix. Put each row on a line of its own.`,
    );
  }
  return Array.from({ length: n }, (_, i) => entries.slice(i * n, i * n + n));
}

/** @param {string[][]} rows */
function square(rows) {
  const odd = rows.findIndex((row) => row.length !== rows.length);
  if (odd < 0) return rows;
  throw new Slip(
    `There are ${rows.length} rows, but row ${odd + 1} has ${rows[odd].length} ` +
      `${rows[odd].length === 1 ? "entry" : "entries"}. Put each row on a line of its own, with 0 for no move, ` +
      "and write a fraction on one line, as 1/2.",
  );
}

/** @param {string} text @returns {Found} */
function fromRows(text) {
  const inner = /[[({]([^[\](){}]*)[\])}]/g;
  const bracketed = [...text.matchAll(inner)].map(([, row]) => row);
  if (bracketed.length > 1) refuseRest(text.replace(inner, ""));
  const bare = text.replace(/[[\](){}]/g, " ");
  const lines = (/** @type {RegExp} */ between) =>
    (bracketed.length > 1 ? bracketed : bare.split(between)).filter((line) =>
      /[^\s,;:-]/.test(line),
    );
  // A spreadsheet's cells may be empty, or hold spaces.
  const cells = (/** @type {string} */ line) =>
    /\t/.test(line) && !/[\d.] +[\d.]/.test(line)
      ? line.split("\t").map((cell) => cell.trim())
      : null;
  // Of these readings at most one is square: the second has decimal commas.
  const readings = [
    lines(/[\n;]/).map((line) => cells(line) ?? words(line)),
    lines(/\n/).map((line) =>
      line
        .replace(/(\d),(?=\d)/g, "$1.")
        .split(/[\s;]+/)
        .filter(Boolean),
    ),
    lines(/[\n;]/).map(words),
  ];
  for (const rows of readings) {
    const found = withLabels(rows);
    if (found) return found;
    if (rows.length > 1 && rows.every((row) => row.length === rows.length)) {
      return { rows: rows.map((row) => row.map(checked)) };
    }
  }
  const [rows] = readings;
  if (!rows.length)
    throw new Slip("There is nothing to read. Paste or type a matrix, a row on each line.");
  rows.flat().forEach(checked);
  if (rows.length > 1) return { rows: square(rows) };
  // All on one line, as a PDF may give it. That is safe only if it comes out as a chain.
  const flat = folded(rows[0].map(checked));
  const sums = flat.map((row) => total(row.flatMap((entry) => Fraction.read(entry) ?? [])));
  return { rows: sums.every((sum) => sum.equals(ONE)) ? flat : square(rows) };
}

/**
 * A table with the states along its top and down its side. Numbers are labels only if the corner is
 * empty or a word, or they could be a matrix's own first row and column.
 * @param {string[][]} table @returns {Found | null}
 */
function withLabels([top = [], ...body]) {
  const n = body.length;
  if (n < 2 || ![n, n + 1].includes(top.length) || body.some((row) => row.length !== n + 1))
    return null;
  const [across, down] = [top.slice(-n), body.map(([name]) => name)].map((each) =>
    each.map(unquoted),
  );
  if ((top.length > n && Fraction.read(top[0])) || [...across, ...down].includes("")) return null;
  if (new Set(down).size < n || !down.every((name) => across.includes(name))) {
    if (
      [...across, ...down].every((name) => (Fraction.read(tidyEntry(name))?.value ?? 2) <= 1) ||
      body.flatMap((row) => row.slice(1)).some((entry) => !Fraction.read(tidyEntry(entry)))
    )
      return null;
    throw new Slip(
      `The columns are headed ${quoted(across.join(", "))}, but the rows ${quoted(down.join(", "))}. Give both the same names.`,
    );
  }
  return {
    names: down,
    rows: body.map((row) => down.map((name) => checked(row[1 + across.indexOf(name)]))),
  };
}
