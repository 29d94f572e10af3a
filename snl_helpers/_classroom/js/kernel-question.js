// The answer box in a notebook.

import "./slider/toolbar.css";
import "./question/box.css";
import { keepKeysFromJupyter } from "./jupyter.js";
import { startQuestion } from "./question/box.js";
import { initialize, keep } from "./question/kept.js";

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function render({ model, el }) {
  const place = el.appendChild(document.createElement("div"));
  const rules = JSON.parse(model.get("rules"));
  startQuestion(place, model.get("prompt"), rules, model.get("typed"), (typed) => keep(model, typed));
  keepKeysFromJupyter(el);
}

export default { initialize, render };
