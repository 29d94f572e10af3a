// The workbench in a notebook, with a kernel behind it.
//
// A remembered board is offered, and never restored unasked: it would reach Python only after
// Run All had described the lesson's own.

import "./slider/toolbar.css";
import "./bench/bench.css";
import "./board/board.css";
import { earlierLink, pageOf, siteAround } from "./bench/hosting.js";
import { Bench } from "./board/bench.js";
import { Memory } from "./board/memory.js";
import { readLink, writeLink } from "./board/text.js";
import { keepKeysFromJupyter, measureRoom, nameInNotebook, tellPython } from "./jupyter.js";
/** @import { Remembered } from "./board/memory.js" */
/** @import { Setup } from "./board/bench.js" */

/** @param {Remembered | null} remembered */
function linksIn(remembered) {
  return remembered ? [...remembered.past.map(writeLink), remembered.link] : [];
}

/** Python keeps the offered board in the notebook too. @param {{model: WidgetModel}} widget */
function initialize({ model }) {
  const earlier = earlierLink(model, linksIn(new Memory(nameInNotebook(model)).recall()));
  if (earlier) tellPython(model, "earlier", earlier);
}

/** @param {{model: WidgetModel, el: HTMLElement}} widget as anywidget gives it */
function render({ model, el }) {
  const memory = new Memory(nameInNotebook(model));
  const remembered = memory.recall();
  const site = siteAround();
  const setup = { ...model.get("setup"), page: site ? `${site}/book/play.html` : "" };
  const bench = new Bench(setup, {
    opening: readLink(model.get("given")),
    game: readLink(model.get("link")),
    remembered,
    asPage: (link) => pageOf("Snakes and Ladders", { ...setup, link }, model),
  });
  let following = false;
  bench.listen(() => {
    if (following) return;
    memory.store(bench);
    tellPython(model, "link", bench.editor.kept.link);
  });
  model.on("change:link", () => {
    following = true;
    if (model.get("link") !== bench.editor.kept.link) bench.open(model.get("link"));
    following = false;
  });
  model.on("change:given", () => bench.editor.openOn(readLink(model.get("given"))));
  const earlier = earlierLink(model, linksIn(remembered));
  if (earlier && earlier !== model.get("link")) {
    bench.offer(readLink(earlier));
    // Drawing afresh replaces it in the file, so this browser's history must hold it.
    if (earlier !== remembered?.link) bench.editor.past.push({ draft: readLink(earlier), play: null });
  }
  keepKeysFromJupyter(el);
  measureRoom(el);
  el.append(bench.element);
}

/** What a saved web page runs. @param {Setup} setup */
export function startAlone(setup) {
  const memory = new Memory(`${location.pathname} ${setup.link}`);
  const remembered = memory.recall();
  const opening = readLink(setup.link);
  const bench = new Bench(setup, { opening, game: remembered?.game ?? opening, remembered });
  memory.follow(bench);
  document.body.append(bench.element);
}

export default { initialize, render };
