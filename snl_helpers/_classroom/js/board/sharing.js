// Taking a game away: as a link, a file, Python or a sheet of paper.

import { copyable, linkParts, save } from "../bench/taking.js";
import { button, html, row } from "../elements.js";
import { BoardPicture } from "./picture.js";
import { writeCsv, writePython } from "./text.js";
import { meanWords, rulesWords } from "./words.js";
/** @import { Bench } from "./bench.js" */
/** @import { Panel } from "./building.js" */
/** @import { Study } from "./editor.js" */

/** @param {Bench} bench @returns {Panel} */
export function sharePanel(bench) {
  const fileName = (/** @type {string} */ ending) => `board-${bench.study.game.size}.${ending}`;
  const link = linkParts(bench, "game", () => fileName("html"));
  const python = copyable(bench, "The Python that makes it", "Copy the Python");
  const update = () => {
    link.update();
    python.box.value = writePython(bench.study.game);
  };
  const saveCsv = () =>
    save(fileName("csv"), new Blob([writeCsv(bench.study.game)], { type: "text/csv" }));
  const parts = [
    ...link.parts,
    python.label,
    row(
      python.copy,
      button("Save the board as CSV", saveCsv),
      button("Print the board", () => printBoard(bench.study)),
    ),
    html(
      "p",
      {},
      "“Type a board” reads the link, the Python and the CSV back. A CSV holds no dice or rules.",
    ),
  ];
  return { title: "Share", parts, update };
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
