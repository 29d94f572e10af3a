// A chain as Python and as LaTeX. No DOM.

import { Fraction, ZERO } from "../engine/fraction.js";
/** @import { Sketch } from "./sketch.js" */

/** A short decimal stays a decimal. @param {(chance: Fraction) => string} asFraction */
function entryWriter(asFraction) {
  return (/** @type {string} */ text) => {
    const chance = Fraction.read(text) ?? ZERO;
    return ((chance.bottom === 1n || !text.includes("/")) && chance.decimal) || asFraction(chance);
  };
}

/** @param {Sketch} sketch whose entries are all numbers */
export function writePython({ rows, names, start, goal }) {
  const entry = entryWriter(({ top, bottom }) => `Fraction(${top}, ${bottom})`);
  const areNumbers = names.every((name) => /^(0|-?[1-9]\d*)$/.test(name));
  const state = (/** @type {number} */ k) => (areNumbers ? names[k] : JSON.stringify(names[k]));
  const matrix = rows.map((row) => `        [${row.map(entry).join(", ")}],`).join("\n");
  const options = [`start=${state(start)}`];
  if (names.some((name, k) => name !== String(k))) {
    options.unshift(`names=[${names.map((_, k) => state(k)).join(", ")}]`);
  }
  if (goal.length) options.push(`goal=[${goal.map(state).join(", ")}]`);
  return [
    ...(matrix.includes("Fraction") ? ["from fractions import Fraction", ""] : []),
    "import snl_helpers as snl",
    "",
    `chain = snl.Chain(\n    [\n${matrix}\n    ],`,
    ...options.map((option) => `    ${option},`),
    ")",
  ].join("\n");
}

/** The names are in a comment, where no character can do harm. @param {Sketch} sketch whose entries are all numbers */
export function writeLatex({ rows, names }) {
  const entry = entryWriter(({ top, bottom }) => `\\frac{${top}}{${bottom}}`);
  // amsmath's pmatrix takes only ten columns.
  const [begin, end] =
    rows.length > 10
      ? [`\\left(\\begin{array}{${"c".repeat(rows.length)}}`, "\\end{array}\\right)"]
      : ["\\begin{pmatrix}", "\\end{pmatrix}"];
  const body = rows.map((row) => `  ${row.map(entry).join(" & ")}`).join(" \\\\\n");
  return `% The states, in order: ${names.join(", ").replaceAll("^^", "^ ^")}\nP = ${begin}\n${body}\n${end}`;
}
