// The panels that show what follows from the game.

import { Chain } from "../engine/chain.js";
import { raceChances } from "../engine/races.js";
import { Walk, entropies, positionAfter } from "../engine/walk.js";
import { gameSliders } from "./building.js";
import { chartTurns, drawChart, newChart, percentTick, pmfOf } from "./charts.js";
import { CROWD, Crowd } from "./crowd.js";
import { fitted } from "./editor.js";
import { button, field, filled, html, menu, row, setText, slider } from "./elements.js";
import { RANGES } from "./text.js";
import { changeWords, diceName, finishWords, meanWords, numeral, percent } from "./words.js";
/** @import { Bench, View } from "./bench.js" */
/** @import { Panel } from "./building.js" */
/** @import { Study } from "./editor.js" */
/** @import { Shading } from "./picture.js" */

/** The numbers. They are kept up to date even while their panel is shut. */
export class Results {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    const cell = (/** @type {string} */ name) => html("b", { "data-result": name });
    this.cells = {
      mean: cell("mean"),
      median: cell("median"),
      q99: cell("q99"),
      shortest: cell("shortest"),
      finish: cell("finish"),
    };
    this.unit = html("span");
    this.change = html("span", { class: "snl-change" });
    this.headline = html(
      "div",
      { class: "snl-mean" },
      html("span", {}, this.cells.mean, " ", this.unit),
      this.change,
    );
    const entry = (/** @type {string} */ term, /** @type {Node} */ value) =>
      html("div", {}, html("dt", {}, term), html("dd", {}, value));
    this.overall = html("b");
    this.list = html(
      "dl",
      {},
      entry("Fewest turns", this.cells.shortest),
      entry("Half are over by turn", this.cells.median),
      entry("99% are over by turn", this.cells.q99),
      entry("Chance of finishing", this.cells.finish),
      entry("All edits so far", this.overall),
    );
    this.glance = html("p", { class: "snl-glance", "aria-hidden": true });
    this.timer = 0;
  }

  update() {
    const { study, editor } = this.bench;
    const { chain } = study;
    this.#set("mean", chain.mean, numeral(chain.mean, 2));
    this.#set(
      "shortest",
      chain.shortest,
      chain.shortest < Infinity ? numeral(chain.shortest) : "none",
    );
    this.#set("finish", chain.finish, finishWords(chain));
    const endless = `${chain.finish ? "may" : "can"} never finish`;
    setText(this.unit, chain.mean < Infinity ? "turns on average" : endless);
    setText(
      this.change,
      editor.before ? `Last edit: ${changeWords(editor.before.chain.mean, chain.mean)}` : "",
    );
    setText(this.overall, changeWords(editor.opening.chain.mean, chain.mean));
    this.list.lastElementChild?.toggleAttribute("hidden", !editor.before);
    this.#quantiles(study === editor.kept ? 60 : 2);
  }

  /** Far quantiles are found a little at a time, until the game changes. @param {number} milliseconds */
  #quantiles(milliseconds) {
    const { study } = this.bench;
    clearTimeout(this.timer);
    if (!study.work(milliseconds)) this.timer = setTimeout(() => this.#quantiles(12));
    study.quantiles.forEach((turn, k) => {
      const words = turn === null ? "working…" : turn < Infinity ? numeral(turn) : "never";
      this.#set(k ? "q99" : "median", turn ?? NaN, words);
    });
    this.drawGlance();
  }

  /** In mid-drag the panels may be off a small screen, so a line under the board sums them up. */
  drawGlance() {
    const { study, editor, gestures, lead } = this.bench;
    const { median, q99 } = this.cells;
    const words =
      lead || `Half are over by turn ${median.textContent}, and 99% by ${q99.textContent}.`;
    setText(this.glance, gestures.grip && study !== editor.kept ? words : "");
  }

  /** @param {keyof Results["cells"]} name @param {number} value @param {string} words */
  #set(name, value, words) {
    setText(filled(this.cells[name], { "data-value": value }), words);
  }
}

/** @param {Bench} bench @returns {Panel} */
export function lengthPanel(bench) {
  const chart = newChart();
  const note = html("p");
  /** @type {Crowd | null} */
  let crowd = null;
  const update = () => {
    const { study, editor } = bench;
    if (crowd?.study !== study) crowd = null;
    const turns = chartTurns(study);
    const pmf = pmfOf(study.walk, turns);
    const peak = Math.max(1e-12, ...pmf);
    const lines = [{ values: pmf, kind: "own", label: "computed" }];
    if (editor.before && !crowd) {
      lines.push({
        values: pmfOf(editor.before.walk, turns),
        kind: "before",
        label: "before the last edit",
      });
    }
    drawChart(chart, {
      title: "Chance of finishing on each turn",
      alt: `The chance of finishing on each turn to ${turns}. It is greatest on turn ${pmf.indexOf(Math.max(...pmf))}.`,
      turns,
      lines,
      bars: crowd?.finished.map((count) => count / CROWD),
      mark: { turn: study.chain.mean, label: "mean" },
      top: Math.min(1, 1.3 * peak),
      tick: percentTick,
    });
    const later = study.walk.playing[turns];
    let words =
      later > 0.01 ? `After turn ${numeral(turns)}, ${percent(later)} are still playing.` : "";
    if (study.chain.mean === Infinity) words = meanWords(study.chain);
    setText(note, crowd ? crowd.words() : words);
  };
  const release = button("Release 1,000 pieces", () => {
    bench.crowd?.clear();
    bench.crowd = crowd = new Crowd(bench, update);
    crowd.release();
  });
  return { title: "Length", parts: [chart, row(release), note, bench.results.list], update };
}

/** What the squares are shaded by. @param {Study} study @param {string} kind @param {number} t @returns {Shading | null} */
export function shadingOf({ chain }, kind, t) {
  if (kind === "position") {
    const p = positionAfter(chain, t);
    return {
      shares: p.map((chance) => (chance ? Math.max(0.1, 1 + Math.log10(chance) / 3) : 0)),
      label: `chance of being there after turn ${t}`,
      ends: ["0.1%", "100%"],
      words: (square) => `chance ${percent(p[square])}`,
    };
  }
  if (kind === "") return null;
  const left = kind === "remaining";
  const values = left ? chain.remaining : chain.visits();
  const most = Math.max(1e-9, ...values.filter(Number.isFinite));
  const endless = values.includes(Infinity) ? "; grey may never finish" : "";
  return {
    shares: values.map((value) => value / most),
    label: left ? `mean turns left${endless}` : "mean turns begun there",
    ends: ["0", numeral(most, 1)],
    words: (square) =>
      values[square] === Infinity
        ? "may never finish"
        : `${numeral(values[square], 2)} ${left ? "turns left" : "visits"}`,
  };
}

/** @param {Bench} bench @returns {Panel} */
export function positionPanel(bench) {
  const { view } = bench;
  const look = (/** @type {Partial<View>} */ changes) => {
    Object.assign(view, changes);
    bench.update();
  };
  const shade = menu(
    [
      ["", "nothing"],
      ["position", "position"],
      ["remaining", "turns left"],
      ["visits", "visits"],
    ],
    (kind) => look({ shade: kind }),
  );
  const turn = slider(
    "Turn",
    [0, 1],
    (t) => look({ shade: "position", turn: t }),
    () => {
      const { walk, chain } = bench.study;
      walk.reach(bench.turn);
      const home = percent(walk.cdf[bench.turn]);
      const entropy = numeral(entropies(chain, bench.turn)[bench.turn], 2);
      bench.say(`After turn ${bench.turn}, ${home} are home, and the entropy is ${entropy} nats.`);
    },
  );
  const chart = newChart();
  const update = () => {
    const { chain, game } = bench.study;
    const turns = chartTurns(bench.study);
    const values = entropies(chain, turns);
    if (shade.value !== view.shade) shade.value = view.shade;
    filled(turn.input, { max: turns });
    turn.set(bench.turn);
    drawChart(chart, {
      title: "Entropy of the position, in nats",
      alt: `The entropy of the position. It is greatest after turn ${values.indexOf(Math.max(...values))}.`,
      turns,
      lines: [{ values, kind: "own" }],
      mark: { turn: bench.turn, label: numeral(values[bench.turn], 2) },
      top: Math.log(game.size + 1),
      tick: String,
    });
  };
  return {
    title: "Position",
    parts: [field("Shade the board by", shade), turn.element, chart],
    update,
  };
}

/** @param {Bench} bench @returns {Panel} */
export function duelPanel(bench) {
  const rival = { ...bench.setup.rival };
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
    return {
      key,
      ...slider(label, RANGES[key], moved, () => bench.say(`${bench.lead} ${verdict.textContent}`)),
    };
  });
  const parts = ["own", "tie", "nobody", "undecided", "rival"].map((kind) =>
    html("i", { class: `snl-${kind}` }),
  );
  const bar = html("div", { class: "snl-duel", "aria-hidden": true }, ...parts);
  const lead = html("p", { class: "snl-title" });
  const verdict = html("p");
  const chart = newChart();
  const update = () => {
    const { study } = bench;
    own.update();
    for (const { key, set } of theirs) set(rival[key]);
    const game = fitted({ ...study.game, ...rival });
    const other = new Walk(new Chain(game), game.start);
    const { wins, tie, nobody, undecided } = raceChances([study.walk, other], true, 1e-6);
    [wins[0], tie, nobody, undecided, wins[1]].forEach((chance, k) =>
      filled(parts[k], { style: `width: ${100 * chance}%`, "data-chance": chance }),
    );
    const [yours, its] = [diceName(study.game), diceName(game)];
    const [more, less] = [Math.max(...wins), Math.min(...wins)].map((win) => percent(win, 2));
    const leader = wins[0] > wins[1] ? `Your ${yours}` : `The rival’s ${its}`;
    bench.lead =
      wins[0] === wins[1]
        ? `The duel is level, at ${more} each.`
        : `${leader} leads, ${more} to ${less}.`;
    setText(lead, bench.lead);
    bench.results.drawGlance();
    const remarks = [
      "Both move at once.",
      tie > 1e-5 && `Ties: ${percent(tie, 2)}.`,
      nobody > 0 && `Neither finishes: ${percent(nobody, 2)}.`,
      undecided > 5e-5 && `Too long to sum: ${percent(undecided, 2)}.`,
      other.chain.mean < Infinity
        ? `The rival’s mean is ${numeral(other.chain.mean, 2)}.`
        : "The rival can get stuck.",
      game.again !== study.game.again &&
        `The rival cannot roll ${study.game.again}, so never rolls again.`,
      game.enter !== study.game.enter &&
        `The rival cannot roll ${study.game.enter}, so starts with any roll.`,
    ];
    setText(verdict, remarks.filter(Boolean).join(" "));
    const turns = Math.min(chartTurns(study), other.limit);
    const line = (/** @type {Walk} */ walk, /** @type {string} */ kind) => ({
      values: pmfOf(walk, turns),
      kind,
      label: diceName(walk.chain.game),
    });
    const lines = [line(study.walk, "own"), line(other, "rival")];
    const alt = `The chance of finishing on each turn, for ${yours} and for ${its}.`;
    drawChart(chart, {
      title: "Chance of finishing on each turn",
      alt,
      turns,
      lines,
      tick: percentTick,
    });
  };
  return {
    title: "Duel",
    parts: [lead, bar, ...own.parts, ...theirs.map(({ element }) => element), verdict, chart],
    update,
  };
}
