// What any workbench needs from its host: a page of the site, or a notebook.

import { html } from "../elements.js";

/**
 * @typedef {object} AnyBench the board's workbench, or the chain's
 * @property {string} link what the reader has made
 * @property {boolean} edited whether that differs from what Reset gives
 * @property {{page: string}} setup
 * @property {HTMLElement} reset
 * @property {(listener: () => void) => void} listen
 * @property {(link: string) => boolean} open
 * @property {(control: Element, words: string) => void} sayBeside
 * @property {(link: string) => string} [asPage] a whole web page that holds a link's game or chain
 */

/** Whether the address holds a game or a chain. Other fragments are headings. */
export function addressed() {
  return /=|%3D/i.test(location.hash);
}

/** The whole address of a workbench's own page, which an edition may lack. @param {string | null} page */
export function ownAddress(page) {
  return page === null ? "" : new URL(page, location.href).href;
}

/** Safari throws if the address changes 100 times in 30 seconds, as under a held key. @param {AnyBench} bench */
export function keepInAddress(bench) {
  /** @type {number[]} */
  let times = [];
  let timer = 0;
  const write = () => {
    timer = 0;
    if (location.hash === `#${bench.link}`) return;
    times.push(Date.now());
    history.replaceState(null, "", `#${bench.link}`);
  };
  bench.listen(() => {
    times = times.filter((time) => time > Date.now() - 30000);
    if (times.length < 20) write();
    else timer ||= setTimeout(write, 500);
  });
  if (!location.hash && bench.edited) write();
  addEventListener("hashchange", () => addressed() && bench.open(location.hash));
}

/** The link under a workbench, and the text's own links to its page. @param {AnyBench} bench */
export function carryToOwnPage(bench) {
  const { page } = bench.setup;
  if (!page) return;
  const inText = [...document.querySelectorAll("a")].filter(
    (link) => link.href === page && link.closest("article"),
  );
  const under = html("a", {}, "Full page");
  bench.reset.after(under);
  const point = () => {
    under.href = `${page}#${bench.link}`;
    for (const link of inText) link.href = bench.edited ? under.href : page;
  };
  bench.listen(point);
  point();
}

/**
 * What the reader drew before in a notebook. This browser's is the newer, unless the notebook was
 * saved with one that this browser has never seen.
 * @param {WidgetModel} model @param {string[]} seen the links that this browser has kept, newest last
 */
export function earlierLink(model, seen) {
  const saved = model.get("saved");
  return (seen.includes(saved) ? "" : saved) || (seen.at(-1) ?? "");
}

/** The site's address, if this notebook is in the site's own JupyterLite. */
export function siteAround() {
  return /^(.*)\/lite\/lab\//.exec(location.origin + location.pathname)?.[1];
}

/**
 * One file that holds a game or a chain, and this whole script, for a friend who has no site to go to.
 * @param {string} title @param {object} setup @param {WidgetModel} model
 */
export function pageOf(title, setup, model) {
  const [script, style] = [model.get("_esm"), model.get("_css")];
  const quoted = (/** @type {unknown} */ value) => JSON.stringify(value).replaceAll("<", "\\u003c");
  const address = `data:text/javascript,${encodeURIComponent(script)}`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body { font-family: system-ui, sans-serif } ${style}</style><body>
<script type="module">(await import(${quoted(address)})).startAlone(${quoted(setup)})</script>`;
}
