// Sphinx's search, adjusted: definitions come first, a preview is a paragraph of prose with its maths typeset, an
// exercise ranks below the lesson that teaches its subject, and no result is listed twice.
/* global Search, Scorer, MathJax, splitQuery:writable */

import { definitionsOf } from "./definitions.js";

const PREVIEW = 260; // characters

/** The paragraph that holds the most of the words sought, and the first of several such.
 * @param {Element} part @param {string[]} words */
function bestParagraph(part, words) {
  const prose = [...part.querySelectorAll("p:not(.snl-launch), tr")].filter(
    (element) => !element.closest(".cell, details") && !element.matches("tr p"),
  );
  const counts = prose.map((element) => {
    const text = element.textContent.toLowerCase();
    return words.filter((word) => text.includes(word)).length;
  });
  return prose[counts.indexOf(Math.max(...counts))];
}

/** A paragraph as sentences, each a list of its words and formulas. @param {Element} paragraph */
function sentences(paragraph) {
  const formulas = [...paragraph.querySelectorAll(".math")];
  formulas.forEach((formula, k) => formula.replaceWith(`\uE000${k}\uE000`));
  const text = paragraph.textContent.replace(/\s+/g, " ").trim();
  return text.replace(/([a-z)\uE000][.?]) (?=[A-Z])/g, "$1\n").split("\n").map((sentence) =>
    sentence.split("\uE000").map((piece, k) => (k % 2 ? formulas[Number(piece)] : piece)),
  );
}

/** @param {string} html @param {Iterable<string>} keywords @param {string} anchor */
function previewOf(html, keywords, anchor) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const target = page.getElementById(anchor.slice(1)) ?? page.querySelector("article");
  // These are stems, and the stem of "policy" is "polici".
  const words = [...keywords].map((word) => word.toLowerCase().replace(/(..)i$/, "$1"));
  const opening = target?.matches(".snl-block") ? target.querySelector("p") : target?.closest("p");
  const paragraph = target && (opening ?? bestParagraph(target, words));
  const preview = Object.assign(document.createElement("p"), { className: "context" });
  if (!paragraph) return preview;

  const canTypeset = typeof MathJax !== "undefined" && "typesetPromise" in MathJax;
  const all = sentences(paragraph);
  const first = all.findIndex((pieces) => words.some((w) => `${pieces}`.toLowerCase().includes(w)));
  for (const pieces of all.slice(Math.max(first, 0))) {
    if (preview.textContent.length > PREVIEW) break;
    preview.append(...pieces.map((p) => (typeof p === "string" || canTypeset ? p : "…")), " ");
  }
  if (canTypeset) setTimeout(() => MathJax.typesetPromise([preview])); // once it is in the page
  return preview;
}

export function adjustSearch() {
  Scorer.score = ([, title, , , score]) => (/> \d+\. .*\)$/.test(title) ? score / 10 : score);

  // Otherwise the end of "Bellman's" is a word, and every letter s is highlighted.
  const split = splitQuery;
  splitQuery = (query) => split(query.replace(/['’]s\b/gi, ""));

  // The best result is last.
  const performSearch = Search._performSearch;
  Search._performSearch = (query, ...rest) => [
    ...performSearch(query, ...rest).filter(
      ([, title], k, all) => !all.slice(k + 1).some(([, better]) => better === title),
    ),
    ...definitionsOf(query).reverse(),
  ];

  Search.makeSearchSummary = previewOf;
}
