// The reader's mistakes, as against the program's. No DOM.

/** A mistake in what the reader asked for. Its message names the cause and the remedy. */
export class Slip extends Error {}

/** Do something, and return the reader's slip if there was one. @param {() => void} action */
export function slipIn(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Slip) return error;
    throw error;
  }
  return null;
}

/** @param {string} text */
export function quoted(text) {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

/** @param {string} text @param {string} what @param {[number, number]} range */
export function readWhole(text, what, [least, most]) {
  if (/^\d+$/.test(text) && least <= +text && +text <= most) return +text;
  throw new Slip(
    `${what} cannot be ${quoted(text)}. Give a whole number from ${least} to ${most}.`,
  );
}
