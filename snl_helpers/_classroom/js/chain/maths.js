// Mathematics as plain elements, so that it needs no typesetter and a name is never markup.

import { ONE } from "../engine/fraction.js";
import { html } from "../elements.js";
/** @import { Mean } from "../engine/exact.js" */
/** @import { Fraction } from "../engine/fraction.js" */

/** @typedef {Node | string} Piece */

const SHORT = 16; // characters of a fraction that can be taken in at a glance

/** Four significant figures, or four places if that is more. @param {number} value */
export function rounded(value) {
  if (value && (value < 1e-3 || value >= 1e9)) return value.toExponential(3);
  return value.toFixed(4);
}

export class Maths {
  /** @param {string[]} names @param {string} style "short", "full" or "decimal" */
  constructor(names, style) {
    this.names = names;
    this.style = style;
  }

  /** @param {Mean} value @returns {Piece} */
  number(value) {
    if (value === "inf") return "∞";
    const text = String(value);
    if (this.style === "decimal" || (this.style === "short" && text.length > SHORT)) {
      const { decimal } = value;
      return decimal && decimal.length <= 8 ? decimal : `≈${rounded(value.value)}`;
    }
    if (value.bottom === 1n) return text;
    const [top, slash, bottom] = [`${value.top}`, "/", `${value.bottom}`].map((part) =>
      html("span", {}, part),
    );
    return html("span", { class: "snl-fraction" }, top, slash, bottom);
  }

  /** As the whole of a table's cell. @param {Mean} value */
  alone(value) {
    return [this.number(value)];
  }

  /** A fraction, and its decimal beside it. @param {Mean} value @returns {Piece[]} */
  both(value) {
    const shown = this.number(value);
    return typeof shown === "string" || value === "inf"
      ? [shown]
      : [
          shown,
          html(
            "small",
            {},
            value.decimal && value.decimal.length < 7
              ? ` = ${value.decimal}`
              : ` ≈ ${rounded(value.value)}`,
          ),
        ];
  }

  /** @param {string} letter @param {number[]} states its subscript */
  symbol(letter, ...states) {
    return html(
      "span",
      {},
      html("i", {}, letter),
      html("sub", {}, states.map((k) => this.names[k]).join(", ")),
    );
  }

  /** @param {number[]} states */
  set(states) {
    return `{${states.map((k) => this.names[k]).join(", ")}}`;
  }

  /**
   * A constant and some multiples of unknowns, without those that are 0.
   * @param {string} letter @param {Fraction} constant @param {Fraction[]} coefficients one for each state
   */
  sum(letter, constant, coefficients) {
    const terms = coefficients.flatMap((each, k) => {
      const factor = each.equals(ONE) ? "" : this.number(each);
      return each.isZero
        ? []
        : [html("span", { class: "snl-term" }, factor, this.symbol(letter, k))];
    });
    return joined(
      constant.isZero && terms.length ? terms : [this.number(constant), ...terms],
      " + ",
    );
  }
}

/** @param {Piece[]} pieces @param {string} between */
export function joined(pieces, between) {
  return pieces.flatMap((piece, k) => (k ? [between, piece] : [piece]));
}

/** @param {(Piece | Piece[])[]} pieces */
export function sentence(...pieces) {
  return html("p", {}, ...pieces.flat());
}

/** @param {(Piece | Piece[])[]} pieces */
export function equation(...pieces) {
  return html("p", { class: "snl-equation" }, ...pieces.flat());
}

/** The first cell of each row is its heading. @param {string} label @param {Piece[][]} head @param {Piece[][][]} body */
export function table(label, head, body) {
  const top = html("tr", {}, ...head.map((cell) => html("th", { scope: "col" }, ...cell)));
  const rows = body.map(([first, ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, ...first),
      ...rest.map((cell) => html("td", {}, ...cell)),
    ),
  );
  const made = html("table", {}, html("thead", {}, top), html("tbody", {}, ...rows));
  return html(
    "div",
    { class: "snl-scroll", tabindex: 0, role: "group", "aria-label": label },
    made,
  );
}
