// Which exercises the reader has solved. A right answer ticks one, and so can the reader.

import { html } from "../../../snl_helpers/_classroom/js/elements.js";
import { titleOf } from "../../../snl_helpers/_classroom/js/question/box.js";
import { store, stored } from "../../../snl_helpers/_classroom/js/storage.js";

/** @param {string} path @returns {{solved: string[], total: number}} the exercises go by their titles */
function progressOn(path) {
  return stored(`snl-solved ${path}`) ?? { solved: [], total: 0 };
}

/** @param {HTMLAnchorElement} link a lesson's, in the menu */
function showCount(link) {
  const { solved, total } = progressOn(link.pathname);
  link.querySelector(".snl-count")?.remove();
  if (!solved.length) return;
  link.append(html("span", { class: "snl-count" }, ` ✓ ${solved.length} of ${total}`));
}

export function showProgress() {
  const menu = [...document.querySelectorAll("a")].filter((link) => link.closest(".bd-docs-nav"));
  const exercises = document.querySelectorAll("#exercises > section");
  for (const section of exercises) {
    const heading = section.querySelector("h3");
    const title = titleOf(heading?.firstChild?.textContent ?? "");
    const tick = html("input", { type: "checkbox", "aria-label": `Solved: ${title}` });
    const entry = document.querySelector(`.bd-toc-nav a[href="#${section.id}"]`);
    const set = (/** @type {boolean} */ done) => {
      tick.checked = done;
      entry?.classList.toggle("snl-done", done);
      const others = progressOn(location.pathname).solved.filter((other) => other !== title);
      const record = { solved: done ? [...others, title] : others, total: exercises.length };
      store(`snl-solved ${location.pathname}`, record);
      menu.filter((link) => link.pathname === location.pathname).forEach(showCount);
    };
    const followBoxes = () => {
      const verdicts = [...section.querySelectorAll(".snl-question output")];
      if (verdicts.length && verdicts.every((each) => each.textContent === "Right.")) set(true);
    };
    heading?.after(html("label", { class: "snl-solved" }, tick, " Solved"));
    tick.addEventListener("change", () => set(tick.checked));
    for (const box of section.querySelectorAll(".snl-question")) {
      for (const type of ["click", "keydown"]) box.addEventListener(type, followBoxes);
    }
    if (progressOn(location.pathname).solved.includes(title)) set(true);
    followBoxes();
  }
  menu.forEach(showCount);
}
