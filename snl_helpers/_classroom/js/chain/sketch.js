// A chain as the reader has typed it, and the edits that can be made to it. No DOM.

import { Slip, quoted } from "../bench/slips.js";
import { ExactChain } from "../engine/exact.js";
import { Fraction, ONE, ZERO, total } from "../engine/fraction.js";

/**
 * @typedef {object} Sketch
 * @property {string[][]} rows the entries as typed, which need not be numbers or sum to 1
 * @property {string[]} names
 * @property {number} start
 * @property {number[]} goal in order
 * @property {number[][] | null} places each state's x and y, from 0 to 100, once one has been moved
 */
/** @typedef {{label: string, rows: string[][]}} Mending */

export const STATES = { least: 2, most: 12 };
export const CHARACTERS = 40;

/** @param {number} n */
export function checkSize(n) {
  if (n >= STATES.least && n <= STATES.most) return;
  throw new Slip(
    `The page takes chains of ${STATES.least} to ${STATES.most} states, not ${n}.` +
      (n > STATES.most
        ? " For a larger one, use snl.Chain in Python."
        : " Give a row for each state."),
  );
}

/** @param {string[]} given @param {number} n */
export function checkedNames(given, n) {
  const names = given.map((name) => name.trim().replace(/\s+/g, " "));
  if (names.length !== n) {
    throw new Slip(`There are ${names.length} names for ${n} states. Give one for each.`);
  }
  names.forEach((name, k) => {
    if (!name || [...name].length > CHARACTERS) {
      throw new Slip(
        `A state cannot be called ${quoted(name)}. Use 1 to ${CHARACTERS} characters.`,
      );
    }
    if (names.indexOf(name) < k) {
      throw new Slip(`Two states are called ${quoted(name)}. Give each a name of its own.`);
    }
  });
  return names;
}

/** @param {string[][]} rows @param {string[]} [names] @returns {Sketch} */
export function sketchOf(rows, names = rows.map((_, k) => String(k))) {
  checkSize(rows.length);
  return { rows, names: checkedNames(names, rows.length), start: 0, goal: [], places: null };
}

/** An entry as it is stored: with ½ as 1/2, and a decimal comma as a point. @param {string} text */
export function tidyEntry(text) {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize("NFKC")}`)
    .replaceAll("⁄", "/");
  return plain.trim().replace(/^([01]),(?=\d+$)/, "$1.") || "0";
}

/** A sketch's numbers, what is wrong with them, and its chain if nothing is. */
export class Reading {
  /** @param {string[][]} rows */
  constructor(rows) {
    this.rows = rows;
    this.entries = rows.map((row) =>
      row.map((text) => (text.length > CHARACTERS ? null : Fraction.read(text))),
    );
    this.P = this.entries.map((row) => row.map((entry) => entry ?? ZERO));
    /** Each row's sum, or null if it has an entry that cannot be read. */
    this.sums = this.P.map((row, i) => (this.entries[i].includes(null) ? null : total(row)));
    this.faulty = rows.map((_, i) => i).filter((i) => !this.sums[i]?.equals(ONE));
    this.chain = this.faulty.length ? null : new ExactChain(this.P);
  }

  /**
   * Ways to make a row sum to 1.
   * @param {number} i @param {string[]} names @param {number} typed the entry last typed in it, or -1
   * @returns {Mending[]}
   */
  mendings(i, names, typed) {
    const { P, rows } = this;
    const sum = this.sums[i];
    if (!sum) return [];
    const found = [];
    if (!this.sums.includes(null) && P.every((_, j) => total(P.map((row) => row[j])).equals(ONE))) {
      const transposed = rows.map((_, j) => rows.map((row) => row[j]));
      found.push({ label: "The columns sum to 1: transpose it", rows: transposed });
    }
    const others = typed < 0 ? ZERO : sum.minus(P[i][typed]);
    if (!others.isZero && P[i][typed].top <= P[i][typed].bottom) {
      const label = `Keep ${rows[i][typed]}, and adjust the rest`;
      found.push({ label, rows: this.withChance(i, typed, P[i][typed]) });
    }
    const stay = P[i][i].plus(ONE).minus(sum);
    if (stay.top >= 0n && typed !== i) {
      const label = `Make the chance of staying on ${names[i]} ${written(stay, rows[i])}`;
      found.push({ label, rows: rewritten(rows, i, P[i].with(i, stay)) });
    }
    const scalable = this.faulty.filter((k) => this.sums[k]?.isZero === false);
    if (scalable.includes(i)) {
      const scale = (/** @type {string[][]} */ done, /** @type {number} */ k) =>
        rewritten(
          done,
          k,
          P[k].map((entry) => entry.over(total(P[k]))),
        );
      const label =
        scalable.length > 1 ? "Divide every row by its sum" : "Divide the row by its sum";
      found.push({ label, rows: scalable.reduce(scale, rows) });
    }
    const values = found.map((each) => String(each.rows.flat().map(Fraction.read)));
    return found.filter(
      (each, k) =>
        values.indexOf(values[k]) === k &&
        each.rows.flat().every((text) => text.length <= CHARACTERS),
    );
  }

  /**
   * The rows with one entry set, and the rest of its row scaled so that it sums to 1.
   * @param {number} i @param {number} j @param {Fraction} chance
   */
  withChance(i, j, chance) {
    let rest = this.P[i].with(j, ZERO);
    if (total(rest).isZero) rest = rest.with(i === j ? (i + 1) % rest.length : i, ONE);
    const scale = ONE.minus(chance).over(total(rest));
    return rewritten(this.rows, i, rest.map((entry) => entry.times(scale)).with(j, chance));
  }
}

/** A chance in the style of its row: a decimal among decimals. @param {Fraction} chance @param {string[]} row */
function written(chance, row) {
  return (row.some((text) => text.includes(".")) && chance.decimal) || String(chance);
}

/** @param {string[][]} rows @param {number} i @param {Fraction[]} chances */
function rewritten(rows, i, chances) {
  const row = rows[i].map((text, j) =>
    Fraction.read(text)?.equals(chances[j]) ? text : written(chances[j], rows[i]),
  );
  return rows.with(i, row);
}

/** @param {Sketch} sketch @param {number} i @param {number} j @param {string} text @returns {Sketch} */
export function withEntry(sketch, i, j, text) {
  return { ...sketch, rows: sketch.rows.with(i, sketch.rows[i].with(j, tidyEntry(text))) };
}

/** @param {Sketch} sketch @param {number} k @param {boolean} wanted @returns {Sketch} */
export function withGoal(sketch, k, wanted) {
  const states = sketch.names.map((_, j) => j);
  return { ...sketch, goal: states.filter((j) => (j === k ? wanted : sketch.goal.includes(j))) };
}

/** A new state is absorbing, so every row still sums to 1. @param {Sketch} sketch @returns {Sketch} */
export function withNewState(sketch) {
  const { rows, names, places } = sketch;
  checkSize(rows.length + 1);
  const areLetters = names.every((name) => /^[A-Z]$/.test(name));
  const choices = Array.from({ length: 14 }, (_, k) =>
    areLetters ? String.fromCharCode(65 + k) : String(names.length + k),
  );
  const spots = Array.from({ length: 25 }, (_, k) => [25 * (k % 5), 25 * Math.floor(k / 5)]);
  const room = (/** @type {number[]} */ [x, y]) =>
    Math.min(...(places ?? []).map((place) => Math.hypot(place[0] - x, place[1] - y)));
  return {
    ...sketch,
    rows: [...rows.map((row) => [...row, "0"]), [...rows.map(() => "0"), "1"]],
    names: [...names, ...choices.filter((name) => !names.includes(name)).slice(0, 1)],
    places: places && [...places, spots.reduce((a, b) => (room(b) > room(a) ? b : a))],
  };
}

/** The rows that led to it are left short, for the reader to mend. @param {Sketch} sketch @param {number} k @returns {Sketch} */
export function withoutState({ rows, names, start, goal, places }, k) {
  if (rows.length === STATES.least)
    throw new Slip("A chain here has at least two states. Add one first.");
  const after = (/** @type {number} */ j) => j - Number(j > k);
  return {
    rows: rows.toSpliced(k, 1).map((row) => row.toSpliced(k, 1)),
    names: names.toSpliced(k, 1),
    start: start === k ? 0 : after(start),
    goal: goal.filter((j) => j !== k).map(after),
    places: places && places.toSpliced(k, 1),
  };
}
