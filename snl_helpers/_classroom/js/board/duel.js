// The panel that races the reader's dice against a rival's, on the same board.

import { drawChart, newChart, percentTick } from "../bench/charts.js";
import { numeral, percent } from "../bench/numerals.js";
import { readWhole, slipIn } from "../bench/slips.js";
import { filled, html, setText, slider } from "../elements.js";
import { Chain } from "../engine/chain.js";
import { longDuel, raceChances } from "../engine/races.js";
import { Walk } from "../engine/walk.js";
import { gameSliders } from "./building.js";
import { fitted } from "./editor.js";
import { RANGES } from "./text.js";
import { chartTurns, pmfOf } from "./turns.js";
import { diceName } from "./words.js";
/** @import { Bench } from "./bench.js" */
/** @import { Panel } from "./building.js" */

const UNSEEN = 1e-6; // a chance too small to change the digits that are shown

/** @param {Bench} bench @returns {Panel} */
export function duelPanel(bench) {
  const { rival } = bench;
  const own = gameSliders(bench, [
    ["sides", "Your sides"],
    ["count", "Your dice"],
  ]);
  const theirs = /** @type {const} */ ([
    ["sides", "Rival’s sides"],
    ["count", "Rival’s dice"],
  ]).map(([key, label]) => {
    const moved = (/** @type {number} */ value) => {
      rival[key] = value;
      update();
    };
    const chosen = (/** @type {string} */ text, /** @type {Element} */ control) => {
      const slip = slipIn(() => moved(readWhole(text, label, RANGES[key])));
      if (slip) bench.sayBeside(control, slip.message);
      else bench.say(`${bench.lead} ${verdict.textContent}`);
    };
    return { key, ...slider(label, RANGES[key], moved, chosen) };
  });
  const parts = ["own", "tie", "nobody", "undecided", "rival"].map((kind) =>
    html("i", { class: `snl-${kind}` }),
  );
  const bar = html("div", { class: "snl-duel", "aria-hidden": true }, ...parts);
  const lead = html("p", { class: "snl-title" });
  const verdict = html("p");
  const chart = newChart();
  let timer = 0;

  /** @param {Chain} mine @param {Chain} other @param {ReturnType<typeof raceChances>} chances */
  const report = (mine, other, { wins, tie, nobody, undecided }) => {
    [wins[0], tie, nobody, undecided, wins[1]].forEach((chance, k) =>
      filled(parts[k], { style: `width: ${100 * chance}%`, "data-chance": chance }),
    );
    const summed = undecided <= UNSEEN;
    const [yours, its] = [diceName(mine.game), diceName(other.game)];
    const [more, less] = [Math.max(...wins), Math.min(...wins)].map((win) => percent(win, 2));
    const leader = wins[0] > wins[1] ? `Your ${yours}` : `The rival’s ${its}`;
    if (!summed) bench.lead = "The race is a long one. Its chances are still being summed…";
    else if (Math.abs(wins[0] - wins[1]) < 1e-12) bench.lead = `The race is level, at ${more} each.`;
    else bench.lead = `${leader} leads, ${more} to ${less}.`;
    setText(lead, bench.lead);
    bench.results.drawGlance();
    const remarks = [
      "Both move at once.",
      summed && tie > 1e-5 && `Ties: ${percent(tie, 2)}.`,
      summed && nobody > 0 && `Neither finishes: ${percent(nobody, 2)}.`,
      other.mean < Infinity
        ? `The rival’s mean is ${numeral(other.mean, 2)}.`
        : "The rival can get stuck.",
      other.game.again !== mine.game.again &&
        `The rival cannot roll ${mine.game.again}, so never rolls again.`,
      other.game.enter !== mine.game.enter &&
        `The rival cannot roll ${mine.game.enter}, so starts with any roll.`,
    ];
    setText(verdict, remarks.filter(Boolean).join(" "));
  };

  /** A little at a time, until the game changes. @param {Chain} mine @param {Chain} other */
  const sumTheRest = (mine, other) => {
    const work = longDuel(mine, other, UNSEEN / 1000);
    const slice = () => {
      if (bench.study.chain !== mine) return;
      for (const deadline = performance.now() + 12; performance.now() < deadline; ) {
        const { value: chances } = work.next();
        if (!chances) continue;
        const waiting = bench.lead;
        report(mine, other, chances);
        if (bench.status.textContent.includes(waiting)) bench.say(bench.outcome());
        return;
      }
      timer = setTimeout(slice);
    };
    timer = setTimeout(slice, 50);
  };

  const update = () => {
    const { study } = bench;
    clearTimeout(timer);
    own.update();
    for (const { key, set } of theirs) set(rival[key]);
    const game = fitted({ ...study.game, ...rival });
    const other = new Walk(new Chain(game), game.start);
    const chances = raceChances([study.walk, other], true, UNSEEN);
    report(study.chain, other.chain, chances);
    if (chances.undecided > UNSEEN) sumTheRest(study.chain, other.chain);
    const turns = Math.min(chartTurns(study), other.limit);
    const line = (/** @type {Walk} */ walk, /** @type {string} */ kind) => ({
      values: pmfOf(walk, turns),
      kind,
      label: `${kind === "own" ? "your" : "rival’s"} ${diceName(walk.chain.game)}`,
    });
    drawChart(chart, {
      title: "Chance of finishing on each turn",
      alt: `The chance of finishing on each turn, for ${diceName(study.game)} and for ${diceName(game)}.`,
      turns,
      lines: [line(study.walk, "own"), line(other, "rival")],
      tick: percentTick,
    });
  };
  return {
    title: "Which die wins?",
    parts: [lead, bar, ...own.parts, ...theirs.map(({ element }) => element), verdict, chart],
    update,
  };
}
