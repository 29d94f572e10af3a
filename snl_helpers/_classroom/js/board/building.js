// The panels that change the game.

import { totalChances } from "../engine/rules.js";
import { button, field, html, menu, row, setText, slider } from "./elements.js";
import { RANGES, Slip, readLink, readPairs, readWhole, writePairs } from "./text.js";
import { diceName, jumpName } from "./words.js";
/** @import { Bench } from "./bench.js" */
/** @import { Game } from "../engine/rules.js" */

/** @typedef {{title: string, parts: Element[], update: () => void}} Panel */

/** Sliders for parts of the game. @param {Bench} bench @param {[keyof typeof RANGES, string][]} wanted */
export function gameSliders(bench, wanted) {
  const sliders = wanted.map(([key, label]) => {
    const made = slider(
      label,
      RANGES[key],
      (value) => bench.show({ [key]: value }),
      () => {
        bench.edit(() => ({ [key]: +made.input.value }), `${label}: ${made.input.value}.`);
      },
    );
    return { key, ...made };
  });
  return {
    parts: sliders.map(({ element }) => element),
    update: () => sliders.forEach(({ key, set }) => set(bench.study.game[key])),
  };
}

/** @param {Bench} bench @returns {Panel} */
export function sizePanel(bench) {
  const sliders = gameSliders(bench, [
    ["size", "Squares"],
    ["sides", "Sides"],
    ["count", "Dice"],
  ]);
  const nudge = (
    /** @type {string} */ sign,
    /** @type {number} */ step,
    /** @type {string} */ label,
  ) =>
    button(
      sign,
      () => {
        const size = Math.max(
          RANGES.size[0],
          Math.min(RANGES.size[1], bench.study.game.size + step),
        );
        bench.edit(() => ({ size }), `Squares: ${size}.`);
      },
      { "aria-label": label },
    );
  const [squares, ...dice] = sliders.parts;
  const length = html(
    "div",
    { class: "snl-nudged" },
    squares,
    nudge("−", -1, "Shorter"),
    nudge("+", 1, "Longer"),
  );
  const note = html("span");
  const forget = button("Forget them", () => bench.edit(() => bench.study.game, "Forgotten."));
  const aside = html("p", { class: "snl-aside" }, note, " ", forget);
  const update = () => {
    sliders.update();
    setText(note, bench.study.setAside());
    aside.toggleAttribute("hidden", !note.textContent);
  };
  return { title: "Size and dice", parts: [length, ...dice, aside], update };
}

/** @param {Bench} bench @returns {Panel} */
export function jumpsPanel(bench) {
  const boards = Object.entries(bench.setup.boards);
  const books = menu(
    [
      ["", "Choose…"],
      ...boards.map(([name, link]) => /** @type {[string, string]} */ ([link, name])),
    ],
    (link) => {
      if (!link) return;
      const { size, jumps } = readLink(link);
      bench.edit(() => ({ size, jumps }), `The ${books.selectedOptions[0].text}.`, books);
    },
  );
  const typed = html("textarea", {
    rows: 4,
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "4-14, 17-7",
  });
  const use = (/** @type {string} */ text) => {
    const { draft, game } = bench.study;
    const jumps = readPairs(text, game.size);
    for (const [from, to] of draft.jumps) {
      if (game.jumps.has(from)) continue;
      if (jumps.has(from)) {
        throw new Slip(
          `The ${jumpName(from, to)} is set aside. Forget it first, under Size and dice.`,
        );
      }
      jumps.set(from, to);
    }
    return { jumps };
  };
  const buttons = row(
    button("Use these jumps", () => {
      if (bench.edit(() => use(typed.value), "Your jumps are on the board.", buttons))
        typed.value = written;
    }),
    button("Remove all", () => bench.edit(() => ({ jumps: new Map() }), "No jumps are left.")),
  );
  let written = "";
  const update = () => {
    const { size, jumps } = bench.study.game;
    const pairs = writePairs(jumps, "-", ", ");
    if (typed.value === written) typed.value = pairs; // half-typed text is left alone
    written = pairs;
    const same = (/** @type {Game} */ board) =>
      board.size === size && writePairs(board.jumps, "-", ", ") === pairs;
    books.value = boards.find(([, link]) => same(readLink(link)))?.[1] ?? "";
  };
  const typing = html("label", { class: "snl-stack" }, "Or type the jumps, each as from-to", typed);
  return {
    title: "Jumps",
    parts: [field("A board from the book", books), typing, buttons],
    update,
  };
}

/** @param {Bench} bench @returns {Panel} */
export function rulesPanel(bench) {
  const change = (/** @type {() => Partial<Game>} */ changes) =>
    bench.edit(changes, "The rules have changed.", last);
  const finish = menu(
    [
      ["exact", "is lost (exact)"],
      ["overshoot", "wins (overshoot)"],
      ["bounce", "walks back (bounce)"],
    ],
    (value) => change(() => ({ finish: value })),
  );
  const again = menu([], (total) => change(() => ({ again: +total || null })));
  const enter = menu([], (total) => change(() => ({ enter: +total || null })));
  const start = html("input", { type: "number", min: 0 });
  start.addEventListener("change", () => {
    change(() => ({ start: readWhole(start.value, "The start", [0, bench.study.game.size]) }));
  });
  const chained = html("input", { type: "checkbox" });
  chained.addEventListener("change", () => change(() => ({ chained: chained.checked })));
  const last = field("One jump may lead to another", chained);

  let dice = "";
  const update = () => {
    const { game } = bench.study;
    if (dice !== diceName(game)) {
      dice = diceName(game);
      const totals = [...totalChances(game).keys()].slice(game.count).map(String);
      again.replaceChildren(new Option("never", ""), ...totals.map((total) => new Option(total)));
      enter.replaceChildren(
        new Option("any roll", ""),
        ...totals.map((total) => new Option(total)),
      );
    }
    finish.value = game.finish;
    again.value = String(game.again ?? "");
    enter.value = String(game.enter ?? "");
    start.max = String(game.size);
    start.value = String(game.start);
    chained.checked = game.chained;
  };
  const parts = [
    field("A roll past the end", finish),
    field("Roll again after", again),
    field("Leave the start with", enter),
    field("Start on square", start),
    last,
  ];
  return { title: "Rules", parts, update };
}
