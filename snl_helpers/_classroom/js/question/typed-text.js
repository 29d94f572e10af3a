// Reading an answer as a person types it: the twin of question/typed_text.py, which explains it.

/** @typedef {{value: number, places: number | null}} Reading */

export class TypedText {
  static LONGEST = 400;
  static SEPARATORS = [/ ?; ?/, / ?, /, / ?, ?/, /,? /];

  /** @param {Record<string, string>} patterns The package's regular expressions. */
  constructor(patterns) {
    this.patterns = Object.fromEntries(
      Object.entries(patterns).map(([name, pattern]) => [name, new RegExp(pattern)]),
    );
  }

  /** @param {string} text */
  sides(text) {
    if (text.length > TypedText.LONGEST) return [];
    const tidied = text
      .replace(/([¼-¾⅐-⅞])/g, " $1")
      .replace(/([⁻⁰¹²³⁴-⁹]+)/g, "^$1")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−–]/g, "-")
      .replaceAll("⁄", "/")
      .replaceAll("’", "'")
      .replace(/\s+/g, " ");
    return tidied.split(/[=≈]/).map((side) => side.trim());
  }

  /** @param {string} text */
  word(text) {
    const bare = text.replace(/^["'“‘ ]+|["'”.! ]+$/g, "");
    return bare.replace(/^(?:it is |it's )?(?:the |an? )?(?=.)/, "");
  }

  /** @param {string} text @param {number} length */
  rows(text, length) {
    const bare = text.replace(/[()[\]{}]/g, "").replace(/^ +|[ .]+$/g, "");
    const listed = bare.replace(/[,;]? and /g, bare.includes(";") ? "; " : ", ");
    const cuts = TypedText.SEPARATORS.map((separator) => listed.split(separator));
    return cuts.filter((cut) => cut.length === length);
  }

  /** @param {string} text @param {boolean} inPercent @returns {Reading[]} */
  readings(text, inPercent) {
    const { before, percent, after, no_unit: noUnit } = this.patterns;
    const opened = text.replace(before, "");
    const withUnit = opened.replace(percent, "");
    const signed = withUnit.replace(after, "");
    if (noUnit.test(withUnit.slice(signed.length))) return [];
    const sign = signed.startsWith("-") ? -1 : 1;
    const number = signed.replace(/^[-+] ?/, "");

    let found = [...this.decimals(number), ...this.mixed(number)];
    const hundredths = found.map(({ value, places }) => ({
      value: value / 100,
      places: places === null ? null : places + 2,
    }));
    if (withUnit === opened) found.push(...this.fractions(number));
    else if (inPercent) found.push(...hundredths);
    else found = hundredths;
    return found.map(({ value, places }) => ({ value: sign * value, places }));
  }

  /** @param {string} text @returns {Reading[]} */
  decimals(text) {
    const power = text.match(this.patterns.power);
    const digits = power ? power[1] : text;
    const exponent = power ? Number(power[2]) : 0;
    return [this.patterns.point, this.patterns.comma].flatMap((style) => {
      const match = digits.match(style);
      if (!match || !(match[1] || match[2])) return [];
      const decimals = match[2] ?? "";
      const value = Number(`0${match[1].replace(/\D/g, "")}.${decimals}0e${exponent}`);
      return [{ value, places: decimals.length - exponent }];
    });
  }

  /** @param {string} text @returns {Reading[]} */
  fractions(text) {
    const parts = text.split(this.patterns.over);
    if (parts.length !== 2) return [];
    const bottoms = this.decimals(parts[1]).filter((bottom) => bottom.value);
    return this.decimals(parts[0]).flatMap((top) =>
      bottoms.map((bottom) => ({ value: top.value / bottom.value, places: null })),
    );
  }

  /** @param {string} text @returns {Reading[]} */
  mixed(text) {
    const match = text.replace(/ ?\/ ?/g, "/").match(this.patterns.mixed);
    if (!match || !Number(match[3])) return [];
    const whole = Number(match[1].replace(/\D/g, ""));
    return [{ value: whole + Number(match[2]) / Number(match[3]), places: null }];
  }
}
