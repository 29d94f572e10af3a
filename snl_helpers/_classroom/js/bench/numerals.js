// Numbers as the reader sees and hears them. No DOM.

/** @param {number} value @param {number} places */
export function numeral(value, places = 0) {
  if (value === Infinity) return "∞";
  if (value >= 1e9) return value.toExponential(2).replace("e+", "e");
  return value.toFixed(value < 1e4 ? places : 0).replace(/\d(?=(\d{3})+(\.|$))/g, "$&,");
}

/** @param {number} number @param {string} word */
export function counted(number, word) {
  return `${numeral(number)} ${word}${number === 1 ? "" : "s"}`;
}

/** A chance that is not certain is never rounded to 0% or 100%. @param {number} chance @param {number} places */
export function percent(chance, places = 1) {
  const least = 10 ** -places;
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (100 * chance < least) return `<${least.toFixed(places)}%`;
  if (100 * chance > 100 - least) return `>${(100 - least).toFixed(places)}%`;
  return `${(100 * chance).toFixed(places)}%`;
}
