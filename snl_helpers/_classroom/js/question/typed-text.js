// Reading an answer as a person types it: the twin of question/typed_text.py, which explains it.

/** @typedef {{value: number, places: number | null}} Reading */

/** @type {Record<string, string>} */
const GREEK = { α: "alpha", β: "beta", γ: "gamma", λ: "lambda", μ: "mu", π: "pi" };

/** @param {string} text */
function spelt(text) {
  return [...text].map((letter) => GREEK[letter] ?? letter).join("");
}

export class TypedText {
  static LONGEST = 400;
  static SEPARATORS = [/ ?; ?/, / ?, /, / ?, ?/, /,? /];

  /** @param {Record<string, string>} patterns @param {[string, string][]} rewrites the package's */
  constructor(patterns, rewrites) {
    this.patterns = Object.fromEntries(
      Object.entries(patterns).map(([name, pattern]) => [name, new RegExp(pattern)]),
    );
    this.rewrites = rewrites;
  }

  /** @param {string} text */
  tidied(text) {
    const spaced = text
      .replace(/([¼-¾⅐-⅞])/g, " $1")
      .replace(/([⁻⁰¹²³⁴-⁹]+)/g, "^$1")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−–]/g, "-")
      .replaceAll("⁄", "/")
      .replaceAll("’", "'")
      .replace(/\s+/g, " ")
      .trim();
    return this.rewrites.reduce(
      (done, [pattern, plain]) => done.replace(RegExp(pattern, "g"), plain.replaceAll("\\", "$")),
      spaced,
    );
  }

  /** @param {string} text @param {string} prompt */
  withoutLabels(text, prompt) {
    if (text.length > TypedText.LONGEST) return text;
    const parts = spelt(this.tidied(text)).split(/[,;]? and |; ?|, |,(?=[a-z])/);
    const found = parts.map((part) => part.match(this.patterns.labelled)).filter((m) => m !== null);
    if (parts.length < 2 || found.length < parts.length) return text;
    const wordsOf = (/** @type {string} */ words) => words.split(/[^a-z0-9]+/).filter(Boolean);
    const labels = found.map((match) => wordsOf(match[1] ?? match[3]));
    const telling = wordsOf(spelt(prompt)).filter(
      (word) => word !== "the" && labels.filter((label) => label.includes(word)).length === 1,
    );
    const entries = found.map((match, k) => ({
      place: telling.findIndex((word) => labels[k].includes(word)),
      number: match[2] ?? match[4],
    }));
    if (entries.every(({ place }) => place >= 0)) entries.sort((a, b) => a.place - b.place);
    else if (!found.every((match) => match[1])) return text;
    return entries.map(({ number }) => number).join("; ");
  }

  /** @param {string} text */
  sides(text) {
    if (text.length > TypedText.LONGEST) return [];
    return this.tidied(text)
      .split(/[=≈]/)
      .map((side) => side.trim());
  }

  /** @param {string} text */
  word(text) {
    const bare = text.replace(/^["'“‘ ]+|["'”.! ]+$/g, "");
    return bare.replace(/^(?:it is |it's )?(?:the |an? )?(?=.)/, "");
  }

  /** @param {string} text */
  words(text) {
    return [this.word(text), this.word(text.replace(this.patterns.reason, ""))];
  }

  /** @param {string} text */
  rows(text) {
    const common = text.match(this.patterns.common);
    const over = common ? `/${common[1] ?? common[4]}` : "";
    const row = common ? (common[2] ?? common[3]) : text;
    const bare = row.replace(/[()[\]{}]/g, "").replace(/^ +|[ .]+$/g, "");
    const listed = bare.replace(/[,;]? and /g, bare.includes(";") ? "; " : ", ");
    return TypedText.SEPARATORS.map((separator) => listed.split(separator).map((entry) => entry + over));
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
