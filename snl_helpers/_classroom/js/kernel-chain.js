// The live chain in a notebook. As with the board, a remembered chain is offered and not restored.

import "./slider/toolbar.css";
import "./bench/bench.css";
import "./chain/chain.css";
import { earlierLink, pageOf, siteAround } from "./bench/hosting.js";
import { ChainBench } from "./chain/bench.js";
import { History, Memory } from "./chain/history.js";
import { keepKeysFromJupyter, measureRoom, nameInNotebook, tellPython } from "./jupyter.js";
/** @import { Setup } from "./chain/bench.js" */
/** @import { Remembered } from "./chain/history.js" */

const PAUSE = 250; // milliseconds; Python draws a picture each time that it is told

/** @param {WidgetModel} model @param {Remembered | null} remembered */
function earlier(model, remembered) {
  return earlierLink(model, remembered ? [...remembered.past, remembered.link] : []);
}

/** Python keeps the offered chain in the notebook too. @param {{model: WidgetModel}} widget */
function initialize({ model }) {
  const link = earlier(model, new Memory(nameInNotebook(model)).recall());
  if (link) tellPython(model, "earlier", link);
}

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function render({ model, el }) {
  const memory = new Memory(nameInNotebook(model));
  const remembered = memory.recall();
  const site = siteAround();
  const setup = { ...model.get("setup"), lessons: {}, page: site ? `${site}/book/chain.html` : "" };
  const history = new History(model.get("given"), model.get("link"), remembered);
  const offered = earlier(model, remembered);
  // Drawing afresh replaces it in the file, so this browser's history must hold it.
  if (offered && offered !== remembered?.link && offered !== history.link)
    history.past.push(offered);
  const bench = new ChainBench(setup, history, (link) =>
    pageOf("A Markov chain", { ...setup, link }, model),
  );
  if (offered && offered !== history.link) bench.offer(offered);

  let [timer, following] = [0, false];
  const tell = () => {
    if (timer) tellPython(model, "link", bench.link);
    clearTimeout(timer);
    timer = 0;
  };
  bench.listen(() => {
    if (following) return;
    memory.store(history);
    timer ||= setTimeout(tell, PAUSE);
    if (!history.burst) tell();
  });
  el.addEventListener("focusout", tell);
  model.on("change:link", () => {
    following = true;
    if (!timer && model.get("link") !== bench.link) bench.open(model.get("link"));
    following = false;
  });
  model.on("change:given", () => {
    history.opening = model.get("given");
    bench.update();
  });
  keepKeysFromJupyter(el);
  measureRoom(el);
  el.append(bench.element);
}

/** What a saved web page runs. @param {Setup} setup */
export function startAlone(setup) {
  const memory = new Memory(`${location.pathname} ${setup.link}`);
  const remembered = memory.recall();
  const history = new History(setup.link, remembered?.link ?? setup.link, remembered);
  const bench = new ChainBench(setup, history);
  bench.listen(() => memory.store(history));
  document.body.append(bench.element);
}

export default { initialize, render };
