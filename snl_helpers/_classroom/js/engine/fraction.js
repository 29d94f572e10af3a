// Fractions with no limit on their size.

/** @param {bigint} a @param {bigint} b */
export function gcd(a, b) {
  while (b) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?`;
const WRITTEN = RegExp(`^(${DECIMAL}) ?(?:/ ?(${DECIMAL})|(%))?$`);

export class Fraction {
  /** @param {bigint} top @param {bigint} bottom */
  constructor(top, bottom = 1n) {
    const common = gcd(top, bottom) * (bottom < 0n ? -1n : 1n);
    this.top = top / common;
    this.bottom = bottom / common;
  }

  /** A text such as 1/4, 0.25, 2.5e-1 or 25%, exactly. Anything else gives null. @param {string} text */
  static read(text) {
    const parts = WRITTEN.exec(text);
    if (!parts) return null;
    const [top, bottom] = [parts[1], parts[2] ?? (parts[3] ? "100" : "1")].map((decimal) => {
      const [digits, exponent = "0"] = decimal.split(/e/i);
      const [whole, places = ""] = digits.split(".");
      const power = +exponent - places.length;
      const [number, ten] = [BigInt(whole + places), 10n ** BigInt(Math.abs(power))];
      return power < 0 ? new Fraction(number, ten) : new Fraction(number * ten);
    });
    return bottom.isZero ? null : top.over(bottom);
  }

  /** @param {Fraction} other */
  plus({ top, bottom }) {
    return new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  /** @param {Fraction} other */
  minus({ top, bottom }) {
    return new Fraction(this.top * bottom - top * this.bottom, this.bottom * bottom);
  }

  /** @param {Fraction} other */
  times({ top, bottom }) {
    return new Fraction(this.top * top, this.bottom * bottom);
  }

  /** @param {Fraction} other */
  over({ top, bottom }) {
    return new Fraction(this.top * bottom, this.bottom * top);
  }

  /** @param {Fraction} other */
  equals({ top, bottom }) {
    return this.top === top && this.bottom === bottom;
  }

  get isZero() {
    return this.top === 0n;
  }

  /** The nearest float, even if the top and the bottom are too large for one. */
  get value() {
    const bits = (/** @type {bigint} */ number) => 4 * number.toString(16).length;
    const shift = 64 + bits(this.bottom) - bits(this.top);
    return Number((this.top << BigInt(shift)) / this.bottom) * 2 ** -shift;
  }

  /** As a decimal, if one of up to twelve places is exact. */
  get decimal() {
    const ten = 10n ** 12n;
    if (ten % this.bottom || this.top < 0n) return null;
    const digits = String((this.top * ten) / this.bottom).padStart(13, "0");
    return `${digits.slice(0, -12)}.${digits.slice(-12)}`.replace(/\.?0*$/, "");
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }

  toJSON() {
    return this.toString();
  }
}

export const ZERO = new Fraction(0n);
export const ONE = new Fraction(1n);

/** @param {Fraction[]} fractions */
export function total(fractions) {
  return fractions.reduce((sum, each) => sum.plus(each), ZERO);
}

/** The least common denominator. @param {Fraction[]} fractions */
export function denominatorOf(fractions) {
  return fractions.reduce((common, { bottom }) => (common / gcd(common, bottom)) * bottom, 1n);
}
