// The workbench on a page of the static site.

import "./board/board.css";
import { Bench } from "./board/bench.js";
import { html } from "./board/elements.js";
import { Memory } from "./board/memory.js";
import { readLink, slipIn, writeLink } from "./board/text.js";
/** @import { Setup } from "./board/bench.js" */

/** Whether the address holds a game. Other fragments are headings. */
function addressed() {
  return /=|%3D/i.test(location.hash);
}

/** @param {Element} place */
function start(place) {
  /** @type {Setup} */
  const setup = JSON.parse(place.getAttribute("data-setup") ?? "");
  setup.page = new URL(setup.page, location.href).href;
  const ownPage = place.hasAttribute("data-own-page");
  const memory = new Memory(`${location.pathname} ${setup.link}`);
  const remembered = memory.recall();

  let opening = readLink(setup.link);
  let game = remembered?.game ?? opening;
  const slip = ownPage && addressed() && slipIn(() => (game = readLink(location.hash)));
  if (ownPage && addressed() && !slip) {
    if (remembered?.link === writeLink(game)) ({ game, opening } = remembered); // a reload
    else opening = game;
  }

  const bench = new Bench(setup, { opening, game, remembered });
  memory.follow(bench);
  Object.assign(place, { bench }).replaceChildren(bench.element); // the site adds its puzzles
  place.closest(".cell")?.classList.add("snl-host");
  if (bench.edited) {
    bench.say("This is your board, as you left it. Reset gives the one that the page opened with.");
  }
  if (!ownPage) return carryToOwnPage(bench);
  if (slip) bench.open(location.hash);
  keepInAddress(bench);
}

/** Safari throws if the address changes 100 times in 30 seconds, as under a held key. @param {Bench} bench */
function keepInAddress(bench) {
  /** @type {number[]} */
  let times = [];
  let timer = 0;
  const write = () => {
    timer = 0;
    if (location.hash === `#${bench.editor.kept.link}`) return;
    times.push(Date.now());
    history.replaceState(null, "", `#${bench.editor.kept.link}`);
  };
  bench.listen(() => {
    times = times.filter((time) => time > Date.now() - 30000);
    if (times.length < 20) write();
    else timer ||= setTimeout(write, 500);
  });
  if (!location.hash && bench.edited) write();
  addEventListener("hashchange", () => addressed() && bench.open(location.hash));
}

/** The link under the board, and the text's own links to the live board. @param {Bench} bench */
function carryToOwnPage(bench) {
  const { page } = bench.setup;
  const inText = [...document.querySelectorAll("a")].filter(
    (link) => link.href === page && link.closest("article"),
  );
  const under = html("a", {}, "Full page");
  bench.reset.after(under);
  const point = () => {
    under.href = `${page}#${bench.editor.kept.link}`;
    for (const link of inText) link.href = bench.edited ? under.href : page;
  };
  bench.listen(point);
  point();
}

if (!document.querySelector(".snl-print")) document.querySelectorAll(".snl-workbench").forEach(start);
