// A chain as the part of a link after #: the twin of chain_links.py. No DOM.

import { Slip, quoted } from "../bench/slips.js";
import { checkSize, sketchOf } from "./sketch.js";
/** @import { Sketch } from "./sketch.js" */

const KEYS = ["P", "names", "start", "goal", "at"];

/** @param {string} text */
function decoded(text) {
  return (new URLSearchParams(`=${text}`).get("") ?? "").trim();
}

/** Bare commas are the separators, if there are any. Then an encoded one is just text. @param {string} text */
function items(text) {
  return text.includes(",") ? text.split(",").map(decoded) : split(decoded(text));
}

/** @param {string} text */
function split(text) {
  return text.split(",").map((item) => item.trim());
}

/** @param {string} text */
function table(text) {
  return text.includes(";") ? text.split(";").map(items) : decoded(text).split(";").map(split);
}

/**
 * A message may have put punctuation after the link, or percent-encoded the whole.
 * @param {string} link @returns {Sketch}
 */
export function readLink(link) {
  const whole = link.includes("=") ? link : decoded(link);
  const fragment = whole.slice(whole.indexOf("#") + 1).trim();
  const bare = fragment.replace(fragment.includes("(") ? /[.,;!?]+$/ : /[.,;!?)]+$/, "");
  /** @type {Map<string, string>} */
  const given = new Map();
  for (const part of bare.split("&").filter(Boolean)) {
    const [key, ...value] = part.split("=");
    if (!KEYS.includes(key)) {
      throw new Slip(`A link has no part called ${quoted(key)}. Its parts are ${KEYS.join(", ")}.`);
    }
    if (given.has(key)) throw new Slip(`The link gives ${key} twice. Keep only one.`);
    given.set(key, value.join("="));
  }
  const part = (/** @type {string} */ key) => given.get(key) ?? "";
  if (!part("P")) throw new Slip("The link has no matrix. Add one, as in #P=4/5,1/5;1/2,1/2.");

  const rows = table(part("P")).map((row) => row.map((entry) => entry || "0"));
  const n = rows.length;
  checkSize(n);
  if (rows.some((row) => row.length !== n)) {
    throw new Slip(
      `The link's P has ${n} rows, so each needs ${n} entries. Write it as in P=4/5,1/5;1/2,1/2.`,
    );
  }
  const sketch = sketchOf(rows, given.has("names") ? items(part("names")) : undefined);
  const [start, one] = [decoded(part("start")), decoded(part("goal"))];
  const goal = sketch.names.includes(one) ? [one] : one ? items(part("goal")) : [];
  const at = given.has("at") ? table(part("at")) : null;
  if (
    at &&
    (at.length !== n || !at.every((place) => /^(100|\d\d?),(100|\d\d?)$/.test(`${place}`)))
  ) {
    throw new Slip(
      `The link's at must place ${n} states, each by two whole numbers from 0 to 100. ` +
        "Write it as in at=20,50;80,50, or leave it out.",
    );
  }
  return { ...withEnds(sketch, start, goal), places: at && at.map((place) => place.map(Number)) };
}

/** @param {Sketch} sketch @param {string} start @param {string[]} goal @returns {Sketch} */
export function withEnds(sketch, start, goal) {
  const { names } = sketch;
  const unknown = [start || names[0], ...goal].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Slip(`There is no state ${quoted(unknown)}. Choose from ${names.join(", ")}.`);
  }
  const places = names.flatMap((name, k) => (goal.includes(name) ? [k] : []));
  return { ...sketch, start: start ? names.indexOf(start) : 0, goal: places };
}

/** @param {string} text */
function escaped(text) {
  const code = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd"); // half a character cannot be encoded
  return encodeURIComponent(whole)
    .replaceAll("%2F", "/")
    .replace(/[!'()*]|\.$/g, code);
}

/** @param {Sketch} sketch */
export function writeLink({ rows, names, start, goal, places }) {
  const numbered = names.every((name, k) => name === String(k));
  const parts = {
    P: rows.map((row) => row.map(escaped).join()).join(";"),
    names: numbered ? "" : names.map(escaped).join(),
    start: numbered && !start ? "" : escaped(names[start]),
    goal: goal.map((k) => escaped(names[k])).join(),
    at: places?.join(";"),
  };
  return Object.entries(parts)
    .flatMap(([key, value]) => (value ? [`${key}=${value}`] : []))
    .join("&");
}
