// What every page of the site runs.
/* global DOCUMENTATION_OPTIONS, Search */

import { keepLessonInView, keepTargetInView } from "./arriving.js";
import { showProgress } from "./progress.js";
import { suitSmallScreens } from "./reading.js";
import { adjustSearch } from "./search.js";

/** Keep a comma or a full stop on the same line as the formula before it. @param {Element} formula */
function holdPunctuation(formula) {
  const after = formula.nextSibling;
  if (!(after instanceof Text) || !/^[.,:;?)]/.test(after.data)) return;
  after.splitText(1);
  const both = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
  formula.before(both);
  both.append(formula, after);
}

document.querySelectorAll("span.math").forEach(holdPunctuation);
if (!document.querySelector(".snl-print")) {
  suitSmallScreens();
  showProgress();
  keepLessonInView();
  keepTargetInView();
}
if (typeof Search !== "undefined") adjustSearch();

// JupyterLite needs a web server and WebAssembly.
for (const link of document.querySelectorAll(".snl-lite")) {
  link.toggleAttribute("hidden", !(location.protocol.startsWith("http") && window.WebAssembly));
}

// Search fetches pages for its previews, which a browser forbids on file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
