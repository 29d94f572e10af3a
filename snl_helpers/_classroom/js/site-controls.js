// The sliders and answer boxes on a page of the static site.

import "./slider/toolbar.css";
import "./question/box.css";
import { startQuestion } from "./question/box.js";
import { startSliders } from "./slider/frames.js";

for (const figure of document.querySelectorAll("div")) {
  if (figure.matches(".snl-slider")) startSliders(figure);
}
for (const form of document.forms) {
  if (form.matches(".snl-question")) startQuestion(form);
}
