// The live chain on a page of the static site.

import "./bench/bench.css";
import "./chain/chain.css";
import { addressed, carryToOwnPage, keepInAddress, ownAddress } from "./bench/hosting.js";
import { slipIn } from "./bench/slips.js";
import { ChainBench } from "./chain/bench.js";
import { History, Memory } from "./chain/history.js";
import { readLink, writeLink } from "./chain/links.js";
/** @import { Setup } from "./chain/bench.js" */

/** @param {Element} place */
function start(place) {
  /** @type {Setup} */
  const setup = JSON.parse(place.getAttribute("data-setup") ?? "");
  setup.page = ownAddress(setup.page);
  const ownPage = place.hasAttribute("data-own-page");
  const memory = new Memory(`${location.pathname} ${setup.link}`);
  const remembered = memory.recall();

  let opening = writeLink(readLink(setup.link));
  let link = remembered?.link ?? opening;
  const slip = ownPage && addressed() && slipIn(() => (link = writeLink(readLink(location.hash))));
  if (ownPage && addressed() && !slip)
    opening = remembered?.link === link ? remembered.opening : link;

  const history = new History(opening, link, remembered);
  const bench = new ChainBench(setup, history);
  bench.listen(() => memory.store(history));
  place.replaceChildren(bench.element);
  place.closest(".cell")?.classList.add("snl-host");
  if (bench.edited)
    bench.say("This is your chain, as you left it. Reset gives the one that the page opened with.");
  if (!ownPage) return carryToOwnPage(bench);
  if (slip) bench.open(location.hash);
  keepInAddress(bench);
}

if (!document.querySelector(".snl-print"))
  document.querySelectorAll("[data-subject=chain]").forEach(start);
