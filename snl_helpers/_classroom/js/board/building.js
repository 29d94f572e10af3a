// The panels that change the size, the dice and the rules.

import { readWhole } from "../bench/slips.js";
import { button, field, html, menu, setText, slider } from "../elements.js";
import { totalChances } from "../engine/rules.js";
import { RANGES } from "./text.js";
import { diceName } from "./words.js";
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
      (text, control) => {
        const read = () => ({ [key]: readWhole(text, label, RANGES[key]) });
        bench.edit(read, `${label}: ${text}.`, control);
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
  squares.append(nudge("−", -1, "Shorter"), nudge("+", 1, "Longer"));
  const note = html("span");
  const forget = button("Forget them", () => bench.edit(() => bench.study.game, "Forgotten."));
  const aside = html("p", { class: "snl-aside" }, note, " ", forget);
  const update = () => {
    sliders.update();
    setText(note, bench.study.setAside());
    aside.toggleAttribute("hidden", !note.textContent);
  };
  return { title: "Size and dice", parts: [squares, ...dice, aside], update };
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
