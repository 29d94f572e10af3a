// The workbench on a page of the static site.

import "./board/board.css";
import { Bench } from "./board/bench.js";
import { readLink, slipIn } from "./board/text.js";
/** @import { Setup } from "./board/bench.js" */

/** On its own page, the workbench keeps its game in the address. Elsewhere it leaves that alone. */
function startOnSite() {
  if (document.querySelector(".snl-print")) return;
  for (const place of document.querySelectorAll(".snl-workbench")) {
    /** @type {Setup} */
    const setup = JSON.parse(place.getAttribute("data-setup") ?? "");
    const own = place.hasAttribute("data-own-page");
    const addressed = () => own && location.hash.includes("="); // other fragments are headings
    setup.page = new URL(setup.page, location.href).href;
    const slip = addressed() ? slipIn(() => readLink(location.hash)) : null;
    if (addressed() && !slip) setup.link = location.hash;
    const bench = new Bench(setup, (link) => own && history.replaceState(null, "", `#${link}`));
    place.replaceChildren(bench.element);
    place.closest(".cell")?.classList.add("snl-host");
    if (slip) bench.open(location.hash);
    addEventListener("hashchange", () => addressed() && bench.open(location.hash));
  }
}

startOnSite();
