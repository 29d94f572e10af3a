// What is typed in a box in a notebook. Python is told of it, so that the notebook saves it.

import { nameInNotebook, tellPython } from "../jupyter.js";
import { recall, store } from "./box.js";
/** @import { Typed } from "./box.js" */

/** @param {WidgetModel} model */
function keyOf(model) {
  return `snl-answer ${nameInNotebook(model)}`;
}

/** This runs even for a box that is never scrolled into view. @param {{model: WidgetModel}} widget */
export function initialize({ model }) {
  const typed = recall(keyOf(model));
  if (typed.text && !model.get("typed").text) tellPython(model, "typed", typed);
}

/** @param {WidgetModel} model @param {Typed} typed */
export function keep(model, typed) {
  store(keyOf(model), typed);
  tellPython(model, "typed", typed);
}
