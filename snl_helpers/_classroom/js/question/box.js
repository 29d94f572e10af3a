// The site's answer boxes. They are in the page hidden, so that a page without
// JavaScript shows no dead control. What a reader has checked is kept in their browser alone.

import { Judge } from "./judging.js";

/** A browser may forbid storage, or be full. The box then works, and forgets.
 * @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {HTMLFormElement} form */
export function startQuestion(form) {
  const judge = new Judge(JSON.parse(form.dataset.rules ?? ""));
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const verdict = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const exercise = form.closest("section")?.querySelector("h1, h2, h3")?.firstChild?.textContent;
  const prompt = form.querySelector("label")?.textContent;
  const key = `snl-answer ${JSON.stringify([location.pathname, exercise, prompt])}`;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    verdict.value = judge.reply(box.value);
    withStorage((storage) => storage.setItem(key, box.value));
  });
  box.addEventListener("input", () => {
    verdict.value = "";
    if (!box.value) withStorage((storage) => storage.removeItem(key));
  });

  // The text is kept and judged afresh, so a corrected exercise never shows an old verdict.
  box.value = withStorage((storage) => storage.getItem(key)) ?? "";
  if (box.value) verdict.value = judge.reply(box.value);
  form.hidden = false;
}
