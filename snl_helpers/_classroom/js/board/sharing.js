// Taking a game away: as a link, a file, Python or a sheet of paper.

import { button, html, row } from "./elements.js";
import { BoardPicture } from "./picture.js";
import { writeCsv, writePython } from "./text.js";
import { meanWords, rulesWords } from "./words.js";
/** @import { Bench } from "./bench.js" */
/** @import { Panel } from "./building.js" */
/** @import { Study } from "./editor.js" */

/** @param {Bench} bench @returns {Panel} */
export function sharePanel(bench) {
  const link = html("input", { type: "text", readonly: "" });
  const python = html("textarea", { rows: 4, readonly: "", spellcheck: false });
  /** @param {HTMLInputElement | HTMLTextAreaElement} box */
  const copy = async (box) => {
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    const refusal =
      "This browser will not copy for you. The text is selected, so copy it yourself.";
    bench.sayBeside(box.parentElement?.nextElementSibling ?? box, copied ? "Copied." : refusal);
  };
  link.addEventListener("focus", () => link.select());
  const update = () => {
    link.value = `${bench.setup.page}#${bench.study.link}`;
    python.value = writePython(bench.study.game);
  };

  const { asPage } = bench;
  const parts = [];
  if (bench.setup.page) {
    parts.push(html("label", { class: "snl-stack" }, "A link to this game", link));
    parts.push(row(button("Copy the link", () => copy(link))));
  } else if (asPage) {
    parts.push(html("p", {}, "Send a friend this game as one file, which opens in any browser."));
    parts.push(row(button("Save as a web page", () => save(bench.study, "html", asPage(bench.study.link)))));
  }
  parts.push(
    html("label", { class: "snl-stack" }, "The Python that makes it", python),
    row(
      button("Copy the Python", () => copy(python)),
      button("Save the board as CSV", () => save(bench.study, "csv", writeCsv(bench.study.game))),
      button("Print the board", () => printBoard(bench.study)),
    ),
    html("p", {}, "“Type a board” reads the link, the Python and the CSV back. A CSV holds no dice or rules."),
  );
  return { title: "Share", parts, update };
}

/** @param {Study} study @param {string} ending @param {string} text */
function save({ game }, ending, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `text/${ending}` }));
  html("a", { href, download: `board-${game.size}.${ending}` }).click();
}

/** While the sheet is in the page, the style sheet prints nothing else. @param {Study} study */
function printBoard({ game, chain }) {
  const picture = new BoardPicture();
  picture.draw(chain, null);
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
