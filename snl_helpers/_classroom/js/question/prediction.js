// The box that takes a guess, and then shows it beside the truth.

import { button, filled, html } from "../elements.js";
/** @import { Typed } from "./box.js" */

/** @typedef {{prompt: string, answer: string, choices: string[]}} Asked */

/** What is kept for a reader who asked for the truth without guessing. */
const NO_GUESS = "(none)";

/**
 * Put the box in this place. `checked` says that the truth has been shown.
 * @param {Element} place @param {Asked} asked @param {Typed} typed @param {(typed: Typed) => void} changed
 */
export function startPrediction(place, { prompt, answer, choices }, typed, changed) {
  const outcome = html("output");
  const box = html("input", { type: "text", autocomplete: "off", "aria-label": prompt });
  const show = (/** @type {Typed} */ { text, checked }) => {
    place.classList.toggle("snl-waiting", !checked);
    box.value = text === NO_GUESS ? "" : text;
    box.readOnly = checked;
    for (const option of options) filled(option, { "aria-pressed": checked && option.textContent === text });
    for (const control of [commit, skip]) control.hidden = checked;
    again.hidden = !checked;
    const guess = text === NO_GUESS ? [] : ["You said ", html("b", {}, text), ". "];
    outcome.replaceChildren(...(checked ? [...guess, "The answer: ", html("b", {}, answer)] : []));
  };
  const tell = (/** @type {string} */ text, checked = true) => {
    show({ text, checked });
    changed({ text, checked });
  };
  const guess = () => {
    if (!box.value.trim()) return box.focus();
    tell(box.value);
    again.focus({ preventScroll: true });
  };
  const options = choices.map((choice) => button(choice, () => again.hidden && tell(choice)));
  const commit = button("Compare", guess);
  const skip = button("Just show me", () => {
    tell(NO_GUESS);
    again.focus({ preventScroll: true });
  });
  skip.classList.add("snl-skip");
  const again = button("Clear", () => {
    tell("", false);
    (options[0] ?? box).focus({ preventScroll: true });
  });
  box.addEventListener("input", () => changed({ text: box.value, checked: false }));
  box.addEventListener("keyup", ({ key }) => key === "Enter" && !box.readOnly && guess());

  filled(place, { role: "group", "aria-label": "A prediction" });
  place.classList.add("snl-prediction", "mathjax_ignore");
  const controls = choices.length ? options : [box, commit];
  place.append(html("span", {}, html("b", {}, "Predict. "), prompt), ...controls, skip, outcome, again);
  show(typed);
  // What follows is blurred while the question is on the screen. To scroll past it is to decline.
  const watcher = new IntersectionObserver(
    (seen) => place.classList.toggle("snl-in-view", seen[seen.length - 1].isIntersecting),
    { rootMargin: "-110px 0px 0px" },
  );
  watcher.observe(place);
}
