// Judging a typed answer: the twin of question/judging.py, which explains it.

import { TypedText } from "./typed-text.js";
/** @import { Reading } from "./typed-text.js" */

/** @typedef {number | number[] | string} Target */
/**
 * @typedef {object} Marking
 * @property {Target} answer
 * @property {number | null} places
 * @property {[Target, string][]} mistakes
 * @property {Target[]} also
 * @property {string} prompt
 * @property {boolean} any_order
 * @property {Record<string, string>} replies The words for each verdict, from best to worst.
 * @property {Record<string, string>} patterns
 * @property {[string, string][]} rewrites
 */

export class Judge {
  static NOISE = 1e-9;

  /** @param {Marking} rules */
  constructor(rules) {
    this.rules = rules;
    this.typed = new TypedText(rules.patterns, rules.rewrites);
    this.order = Object.keys(rules.replies);
  }

  /** What the box says to this text. @param {string} text */
  reply(text) {
    const { answer, also } = this.rules;
    const found = this.best([answer, ...also].map((target) => this.verdict(text, target)));
    if (found !== "right") {
      for (const [mistake, lesson] of this.rules.mistakes) {
        if (this.verdict(text, mistake) === "right") return `Not yet. ${lesson}`;
      }
    }
    return this.rules.replies[found];
  }

  /** @param {string} text @param {Target} target */
  verdict(text, target) {
    const bare = Array.isArray(target) ? this.typed.withoutLabels(text, this.rules.prompt) : text;
    const found = this.typed.sides(bare).flatMap((side) => {
      if (typeof target === "number") return [this.entry(side, target)];
      if (typeof target === "string") {
        const words = this.typed.words(side).filter(Boolean);
        return words.map((word) => (word === target ? "right" : "wrong"));
      }
      return this.typed.rows(side).map((row) => this.row(row, target));
    });
    return this.best(found);
  }

  /** @param {string[]} row @param {number[]} numbers */
  row(row, numbers) {
    if (row.length !== numbers.length) {
      const readable = row.every((text) => this.entry(text, 0) !== "unread");
      return this.rules.any_order && readable ? "wrong" : "unread";
    }
    const worst = this.worst(row.map((text, k) => this.entry(text, numbers[k])));
    if (!this.inSomeOrder(row, numbers)) return worst;
    return this.rules.any_order ? "right" : this.best([worst, "order"]);
  }

  /** @param {string[]} row @param {number[]} numbers */
  inSomeOrder(row, numbers) {
    const left = [...numbers];
    for (const text of row) {
      const match = left.findIndex((number) => this.entry(text, number) === "right");
      if (match < 0) return false;
      left.splice(match, 1);
    }
    return true;
  }

  /** @param {string} text @param {number} number */
  entry(text, number) {
    const readings = this.typed.readings(text, /%|per ?cent/.test(this.rules.prompt));
    return this.best(readings.map((reading) => this.compared(reading, number)));
  }

  /** @param {Reading} guess @param {number} number */
  compared(guess, number) {
    const { places } = this.rules;
    const miss = Math.abs(guess.value - number);
    let noise = Judge.NOISE * Math.abs(number);
    if (Number.isInteger(number)) noise = Math.min(noise, 0.25);
    if (miss <= noise + (places === null ? 0 : 0.5 * 10 ** -places)) return "right";
    if (guess.places === null || miss > Math.abs(number) / 3) return "wrong";

    const lastDigit = 10 ** -Math.max(guess.places, 0);
    const rounded = miss <= noise + lastDigit / 2;
    const eitherWay = miss < lastDigit - noise;
    if (places === null) return guess.places > 0 && eitherWay ? "fraction" : "wrong";
    if (guess.places < places) return rounded ? "close" : "wrong";
    return eitherWay ? "rounding" : "wrong";
  }

  /** @param {string[]} verdicts */
  best(verdicts) {
    return this.order.find((verdict) => verdicts.includes(verdict)) ?? "unread";
  }

  /** @param {string[]} verdicts */
  worst(verdicts) {
    return this.order.findLast((verdict) => verdicts.includes(verdict)) ?? "unread";
  }
}
