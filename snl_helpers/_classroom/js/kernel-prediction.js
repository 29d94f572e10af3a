// The box for a prediction, in a notebook.

import "./slider/toolbar.css";
import "./question/box.css";
import { keepKeysFromJupyter } from "./jupyter.js";
import { initialize, keep } from "./question/kept.js";
import { startPrediction } from "./question/prediction.js";

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function render({ model, el }) {
  const place = el.appendChild(document.createElement("div"));
  startPrediction(place, model.get("asked"), model.get("typed"), (typed) => keep(model, typed));
  keepKeysFromJupyter(el);
}

export default { initialize, render };
