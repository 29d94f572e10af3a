// The answer box, on the site and in a notebook. What is typed in it is kept in the browser.

import { button, html } from "../elements.js";
import { withStorage } from "../storage.js";
import { Judge } from "./judging.js";
/** @import { Marking } from "./judging.js" */

/** @typedef {{text: string, checked: boolean}} Typed */

/** A heading without an exercise's number and kind, which may change. @param {string} heading */
export function titleOf(heading) {
  return heading.replace(/^\d+\. (.*) \(.*\)$/, "$1");
}

/**
 * The text is kept and judged afresh, so a corrected exercise never shows an old verdict.
 * @param {string} key @returns {Typed}
 */
export function recall(key) {
  const unchecked = withStorage((storage) => storage.getItem(`${key} unchecked`));
  const text = unchecked ?? withStorage((storage) => storage.getItem(key)) ?? "";
  return { text, checked: text !== "" && text !== unchecked };
}

/** @param {string} key @param {Typed} typed */
export function store(key, { text, checked }) {
  withStorage((storage) => {
    for (const old of [key, `${key} unchecked`]) storage.removeItem(old);
    if (text) storage.setItem(checked ? key : `${key} unchecked`, text);
  });
}

/**
 * Put an answer box in this place.
 * @param {Element} place @param {string} prompt @param {Marking} rules @param {Typed} typed
 * @param {(typed: Typed) => void} changed
 */
export function startQuestion(place, prompt, rules, typed, changed) {
  const judge = new Judge(rules);
  const asTyped = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const box = html("input", { type: "text", ...asTyped });
  box.value = typed.text;
  const verdict = html("output");
  if (typed.checked) verdict.value = judge.reply(typed.text);

  const tell = (/** @type {boolean} */ checked) => {
    verdict.value = checked ? judge.reply(box.value) : "";
    changed({ text: box.value, checked });
  };
  // There is no form, since a notebook's sandbox may forbid sending one.
  const check = button("Check", () => tell(true));
  box.addEventListener("keydown", ({ key }) => key === "Enter" && tell(true));
  box.addEventListener("input", () => tell(false));
  place.classList.add("snl-question", "mathjax_ignore");
  place.append(html("label", {}, html("span", {}, prompt), box), check, verdict);
}
