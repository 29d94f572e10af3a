// The panel in which a board is typed, pasted, chosen from the book or opened from a file.

import { Slip } from "../bench/slips.js";
import { button, field, html, menu, row } from "../elements.js";
import { readLink, writePairs } from "./text.js";
import { merged, readBoard, writeBoard } from "./typed-board.js";
/** @import { Bench } from "./bench.js" */
/** @import { Panel } from "./building.js" */
/** @import { Game } from "../engine/rules.js" */

const FILE_BYTES = 100_000; // far more than 400 squares need

/** @param {Bench} bench @returns {Panel} */
export function typingPanel(bench) {
  /** @param {() => Partial<Game>} changes @param {string} deed @param {Element} control */
  const use = (changes, deed, control) => {
    const kept = bench.edit(changes, deed, control);
    if (kept) bench.showBoard();
    return kept;
  };
  const read = (/** @type {string} */ text, /** @type {Game} */ present) =>
    readBoard(text, present, bench.setup.boards);
  const boards = Object.entries(bench.setup.boards).map(([name, link]) => ({
    name,
    ...readLink(link),
  }));
  const books = menu([["", "Choose…"]], (name) => {
    const { size, jumps } = boards.find((board) => board.name === name) ?? {};
    if (jumps) use(() => ({ size, jumps }), `The ${name}.`, books);
  });
  books.append(...boards.map(({ name }) => new Option(name)));

  const typed = html("textarea", { rows: 5, spellcheck: false, autocapitalize: "off" });
  typed.value = bench.typing?.text ?? "";
  typed.addEventListener("input", () => {
    const base = bench.typing?.base ?? bench.editor.kept.link;
    const untouched = typed.value === writeBoard(bench.editor.kept.game);
    bench.typing = untouched ? null : { text: typed.value, base };
    bench.announce();
  });
  const useText = () => {
    const { game, link } = bench.editor.kept;
    const base = readLink(bench.typing?.base ?? link);
    const both = () => merged(base, read(typed.value, { ...game, size: base.size }), game);
    if (!use(both, "Your board is ready.", buttons)) return;
    bench.typing = null;
    update();
    bench.announce();
  };

  const file = html("input", { type: "file", hidden: "" });
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const reader = new FileReader(); // unlike chosen.text(), it reads UTF-16 too
    const opened = () => {
      const text = String(reader.result ?? "");
      if (chosen.size > FILE_BYTES || text.includes("\0") || !/\d/.test(text)) {
        throw new Slip(`${chosen.name} holds no board that can be read. Save it as CSV, in UTF-8.`);
      }
      return read(text, bench.study.game);
    };
    reader.onloadend = () => use(opened, `The board from ${chosen.name}.`, buttons);
    reader.readAsText(chosen.slice(0, FILE_BYTES));
    file.value = "";
  });

  const buttons = row(
    button("Use this board", useText),
    button("Open a file", () => file.click()),
    button("Remove all jumps", () => use(() => ({ jumps: new Map() }), "No jumps are left.", buttons)),
    file,
  );
  const update = () => {
    const { game } = bench.study;
    if (!bench.typing) typed.value = writeBoard(game);
    const pairs = writePairs(game.jumps, "-", ",");
    const same = (/** @type {Game} */ board) =>
      board.size === game.size && writePairs(board.jumps, "-", ",") === pairs;
    books.value = boards.find(same)?.name ?? "";
  };
  const words = "Or type its snakes and ladders, as in 4->14, or paste a link or Python";
  return {
    title: "Type a board",
    parts: [field("A board from the book", books), html("label", { class: "snl-stack" }, words, typed), buttons],
    update,
  };
}
