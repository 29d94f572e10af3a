// The sliders, answer boxes and predictions on a page of the static site.
// A box is in the page empty, so that without JavaScript there is no dead control.

import "./slider/toolbar.css";
import "./question/box.css";
import { recall, startQuestion, store, titleOf } from "./question/box.js";
import { startPrediction } from "./question/prediction.js";
import { startSliders } from "./slider/frames.js";
import { withStorage } from "./storage.js";

/** @param {string[]} parts */
function keyOf([page, heading, prompt]) {
  return `snl-answer ${JSON.stringify([page, titleOf(heading), prompt])}`;
}

/** Answers were once stored under the whole heading. @param {Storage} storage */
function migrate(storage) {
  for (const old of Object.keys(storage)) {
    const parts = /^snl-answer (\[.*\])$/.exec(old)?.[1];
    const key = parts ? keyOf(JSON.parse(parts).map(String)) : old;
    if (key === old) continue;
    if (!recall(key).text) storage.setItem(key, storage.getItem(old) ?? "");
    storage.removeItem(old);
  }
}

/** @param {HTMLElement} place */
function startBox(place) {
  const { prompt = "", rules = "" } = place.dataset;
  const heading = place.closest("section")?.querySelector("h1, h2, h3")?.firstChild?.textContent;
  const key = keyOf([location.pathname, heading ?? "", prompt]);
  startQuestion(place, prompt, JSON.parse(rules), recall(key), (typed) => store(key, typed));
  place.hidden = false;
}

/** @param {HTMLElement} place */
function startGuess(place) {
  const asked = JSON.parse(place.dataset.asked ?? "");
  const key = keyOf([location.pathname, "", asked.prompt]);
  startPrediction(place, asked, recall(key), (typed) => store(key, typed));
  place.closest(".cell")?.classList.add("snl-host");
}

withStorage(migrate);
for (const place of document.querySelectorAll("div")) {
  if (place.matches(".snl-slider")) startSliders(place);
  if (place.matches(".snl-question")) startBox(place);
  if (place.matches("[data-asked]")) startGuess(place);
}
