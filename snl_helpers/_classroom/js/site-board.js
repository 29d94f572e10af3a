// The workbench on a page of the static site.

import "./bench/bench.css";
import "./board/board.css";
import { addressed, carryToOwnPage, keepInAddress, ownAddress } from "./bench/hosting.js";
import { slipIn } from "./bench/slips.js";
import { Bench } from "./board/bench.js";
import { Memory } from "./board/memory.js";
import { readLink, writeLink } from "./board/text.js";
/** @import { Setup } from "./board/bench.js" */

/** @param {Element} place */
function start(place) {
  /** @type {Setup} */
  const setup = JSON.parse(place.getAttribute("data-setup") ?? "");
  setup.page = ownAddress(setup.page);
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

if (!document.querySelector(".snl-print")) document.querySelectorAll("[data-subject=board]").forEach(start);
