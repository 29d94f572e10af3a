// Taking a game away: as a link, a file, Python or a sheet of paper.

import { button, html, row } from "./elements.js";
import { BoardPicture } from "./picture.js";
import { writeCsv, writePython } from "./text.js";
import { meanWords, rulesWords } from "./words.js";
/** @import { Bench } from "./bench.js" */
/** @import { Panel } from "./building.js" */
/** @import { Study } from "./editor.js" */
/** @import { Game } from "../engine/rules.js" */

/** @param {Bench} bench @returns {Panel} */
export function sharePanel(bench) {
  const link = html("input", {
    type: "text",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  const python = html("textarea", { rows: 4, readonly: "", spellcheck: false });
  /** @param {HTMLInputElement | HTMLTextAreaElement} box */
  const copy = async (box) => {
    link.value = written;
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    const refusal =
      "This browser will not copy for you. The text is selected, so copy it yourself.";
    bench.sayBeside(box.parentElement?.nextElementSibling ?? box, copied ? "Copied." : refusal);
  };
  const open = () => {
    if (bench.open(link.value, linkButtons)) link.value = written;
  };
  link.addEventListener("keydown", ({ key }) => key === "Enter" && open());
  link.addEventListener("focus", () => link.select());
  const linkButtons = row(
    button("Copy the link", () => copy(link)),
    button("Open a pasted link", open),
  );
  let written = "";
  const update = () => {
    const address = `${bench.setup.page}#${bench.study.link}`;
    if (address !== written) link.value = written = address; // a slip is left, to be corrected
    python.value = writePython(bench.study.game);
  };
  const parts = [
    html("label", { class: "snl-stack" }, "A link to this game", link),
    linkButtons,
    html("label", { class: "snl-stack" }, "The Python that makes it", python),
    row(
      button("Copy the Python", () => copy(python)),
      button("Save the board as CSV", () => saveCsv(bench.study.game)),
      button("Print the board", () => printBoard(bench.study)),
    ),
  ];
  return { title: "Share", parts, update };
}

/** @param {Game} game */
function saveCsv(game) {
  const href = `data:text/csv,${encodeURIComponent(writeCsv(game))}`;
  html("a", { href, download: `board-${game.size}.csv` }).click();
}

/** While the sheet is in the page, the style sheet prints nothing else. @param {Study} study */
function printBoard({ game, chain }) {
  const picture = new BoardPicture();
  picture.draw(game, null);
  document.querySelector(".snl-sheet")?.remove();
  const sheet = html(
    "div",
    { class: "snl-sheet" },
    html("h1", {}, "Snakes and Ladders"),
    picture.element,
    html("p", {}, `${rulesWords(game)} ${meanWords(chain)}`),
  );
  document.body.append(sheet);
  document.documentElement.classList.add("snl-printing");
  const tidy = () => {
    sheet.remove();
    document.documentElement.classList.remove("snl-printing");
  };
  addEventListener("afterprint", tidy, { once: true });
  print();
}
