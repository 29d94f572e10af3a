// Taking something away from a workbench: by the clipboard, as a file, or as a link.

import { button, html, row } from "../elements.js";
/** @import { AnyBench } from "./hosting.js" */

/** @param {string} name @param {Blob} content */
export function save(name, content) {
  html("a", { href: URL.createObjectURL(content), download: name }).click();
}

/**
 * A box of text, and the button that copies it.
 * @param {AnyBench} bench @param {string} title @param {string} verb
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function copyable(
  bench,
  title,
  verb,
  box = html("textarea", { rows: 4, spellcheck: false }),
) {
  box.readOnly = true;
  const copy = button(verb, async () => {
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    const refusal =
      "This browser will not copy for you. The text is selected, so copy it yourself.";
    bench.sayBeside(copy.parentElement ?? copy, copied ? "Copied." : refusal);
  });
  return { box, copy, label: html("label", { class: "snl-stack" }, title, box) };
}

/**
 * A link to the workbench's own page; or, where there is no site, one file that holds it all.
 * @param {AnyBench} bench @param {string} noun @param {() => string} fileName
 */
export function linkParts(bench, noun, fileName) {
  const { asPage, setup } = bench;
  const { box, copy, label } = copyable(
    bench,
    `A link to this ${noun}`,
    "Copy the link",
    html("input", { type: "text" }),
  );
  box.addEventListener("focus", () => box.select());
  const update = () => (box.value = `${setup.page}#${bench.link}`);
  if (setup.page || !asPage) return { parts: setup.page ? [label, row(copy)] : [], update };
  const asFile = () => save(fileName(), new Blob([asPage(bench.link)], { type: "text/html" }));
  const words = `Send a friend this ${noun} as one file, which opens in any browser.`;
  return { parts: [html("p", {}, words), row(button("Save as a web page", asFile))], update };
}
