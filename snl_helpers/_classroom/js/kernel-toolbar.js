// The toolbar of a figure whose sliders have a kernel behind them.

import "./slider/toolbar.css";
import { keepKeysFromJupyter, measureRoom } from "./jupyter.js";
import { toolbarFor } from "./slider/toolbar.js";

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function startToolbar({ model, el }) {
  /** @type {(more: boolean) => void} Only the latest step is waited for, as an answer may be lost. */
  let waiting = () => {};
  model.on("msg:custom", ({ more }) => waiting(more));
  const advance = (/** @type {number} */ k, /** @type {boolean} */ first) => {
    model.send({ k, first });
    return new Promise((answer) => (waiting = answer));
  };
  // The widget is drawn before it is put in its box, and has no size until then.
  const watcher = new ResizeObserver(() => {
    const figure = el.closest(".snl-live");
    if (!(figure instanceof HTMLElement)) return;
    watcher.disconnect();
    measureRoom(figure);
    el.append(toolbarFor(figure, model.get("sliders"), advance));
  });
  keepKeysFromJupyter(el);
  watcher.observe(el);
}

export default { render: startToolbar };
