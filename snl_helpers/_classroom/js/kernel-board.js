// The workbench in a notebook, with a kernel behind it.

import "./slider/toolbar.css";
import "./board/board.css";
import { Bench } from "./board/bench.js";
import { keepKeysFromJupyter } from "./jupyter.js";

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function startInKernel({ model, el }) {
  const bench = new Bench({ ...model.get("setup"), link: model.get("link") }, (link) => {
    model.set("link", link);
    model.save_changes();
  });
  model.on("change:link", () => {
    if (model.get("link") !== bench.editor.kept.link) bench.open(model.get("link"));
  });
  keepKeysFromJupyter(el);
  el.append(bench.element);
}

export default { render: startInKernel };
