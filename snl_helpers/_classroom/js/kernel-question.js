// The answer box in a notebook. Python is told what is typed, so that the notebook saves it.

import "./slider/toolbar.css";
import "./question/box.css";
import { keepKeysFromJupyter, nameInNotebook, tellPython } from "./jupyter.js";
import { recall, startQuestion, store } from "./question/box.js";

/** @param {WidgetModel} model */
function keyOf(model) {
  return `snl-answer ${nameInNotebook(model)}`;
}

/** This runs even for a box that is never scrolled into view. @param {{model: WidgetModel}} widget */
function initialize({ model }) {
  const typed = recall(keyOf(model));
  if (typed.text && !model.get("typed").text) tellPython(model, "typed", typed);
}

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function render({ model, el }) {
  const place = el.appendChild(document.createElement("div"));
  const rules = JSON.parse(model.get("rules"));
  startQuestion(place, model.get("prompt"), rules, model.get("typed"), (typed) => {
    store(keyOf(model), typed);
    tellPython(model, "typed", typed);
  });
  keepKeysFromJupyter(el);
}

export default { initialize, render };
