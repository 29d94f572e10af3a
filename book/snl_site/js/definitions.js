// Finding where a term is defined, from part of it or from another name for it.
/* global Search */

import SYNONYMS from "./synonyms.json";

const MOST = 3;

/** Without accents, possessives or plurals. @param {string} text */
function wordsOf(text) {
  const plain = text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]|['’]s\b/g, "");
  return plain.split(/[^a-z]+/).filter(Boolean).map((word) => word.replace(/ies$/, "y").replace(/(..[^s])s$/, "$1"));
}

/** 0 if the term has all these words, 1 if some are only begun, or else Infinity. @param {string[]} words @param {string[]} term */
function misfit(words, term) {
  if (words.every((word) => term.includes(word))) return 0;
  const begun = (/** @type {string} */ word) => word.length > 3 && term.some((own) => own.startsWith(word));
  return words.every((word) => term.includes(word) || begun(word)) ? 1 : Infinity;
}

/** The best first: a whole match before a part, and then the earlier lesson. @param {string} query @returns {SearchResult[]} */
export function definitionsOf(query) {
  const asked = wordsOf(query);
  const meant = Object.entries(SYNONYMS).find(([, others]) =>
    others.some((other) => `${wordsOf(other)}` === `${asked}`),
  );
  const words = meant ? wordsOf(meant[0]) : asked;
  if (!words.length) return [];
  const { indexentries, docnames, titles } = Search._index;
  const found = Object.entries(indexentries)
    .flatMap(([term, places]) =>
      places.map(([page, anchor]) => ({ term, page, anchor, fit: misfit(words, wordsOf(term)) })),
    )
    .filter(({ page, fit }) => fit < Infinity && docnames[page].startsWith("notebooks/"));
  const result = (/** @type {string} */ anchor) => Number(!anchor.startsWith("term-"));
  found.sort(
    (a, b) =>
      a.fit - b.fit ||
      a.page - b.page ||
      result(a.anchor) - result(b.anchor) ||
      a.term.length - b.term.length,
  );
  const exact = found.find(({ term, anchor }) => `${wordsOf(term)}` === `${words}` && !result(anchor));
  const first = exact && words.length > 1 ? [exact] : [];
  return [...first, ...found]
    .filter(({ term }, k, all) => all.findIndex((other) => other.term === term) === k)
    .slice(0, MOST)
    .map(({ term, page, anchor }) => [docnames[page], `${term} — ${titles[page]}`, `#${anchor}`, "", 100]);
}
