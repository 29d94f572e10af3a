// The sliders and answer boxes on a page of the static site.

import "./slider/toolbar.css";
import "./question/box.css";
import { recall, startQuestion, store } from "./question/box.js";
import { startSliders } from "./slider/frames.js";

/** The box is in the page empty, so that without JavaScript there is no dead control. @param {HTMLElement} place */
function startOnSite(place) {
  const { prompt = "", rules = "" } = place.dataset;
  const exercise = place.closest("section")?.querySelector("h1, h2, h3")?.firstChild?.textContent;
  // Readers have answers stored under this key, so its form must not change.
  const key = `snl-answer ${JSON.stringify([location.pathname, exercise, prompt])}`;
  startQuestion(place, prompt, JSON.parse(rules), recall(key), (typed) => store(key, typed));
  place.hidden = false;
}

for (const place of document.querySelectorAll("div")) {
  if (place.matches(".snl-slider")) startSliders(place);
  if (place.matches(".snl-question")) startOnSite(place);
}
