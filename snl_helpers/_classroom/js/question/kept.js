// What is typed in a box in a notebook. Python is told of it, so that the notebook saves it.

import { nameInNotebook, tellPython } from "../jupyter.js";
import { store, stored } from "../storage.js";
/** @import { Typed } from "./box.js" */

/** @param {WidgetModel} model */
function keyOf(model) {
  return `snl-box ${nameInNotebook(model)}`;
}

/**
 * Take this browser's text, if it is newer than the file's. This runs even for a box that is never
 * scrolled into view.
 * @param {{model: WidgetModel}} widget
 */
export function initialize({ model }) {
  const typed = stored(keyOf(model));
  if (typed?.at > model.get("typed").at) tellPython(model, "typed", typed);
}

/** @param {WidgetModel} model @param {Typed} typed */
export function keep(model, typed) {
  const dated = { ...typed, at: Date.now() };
  store(keyOf(model), dated);
  tellPython(model, "typed", dated);
}
