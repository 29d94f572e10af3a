// The panels that show what follows from the game.

import { drawChart, newChart, percentTick, polyline } from "../bench/charts.js";
import { numeral, percent } from "../bench/numerals.js";
import { button, field, filled, html, menu, row, setText, slider, svg } from "../elements.js";
import { entropies, positionAfter } from "../engine/walk.js";
import { CROWD, Crowd } from "./crowd.js";
import { chartTurns, pmfOf } from "./turns.js";
import { changeWords, finishWords, meanWords } from "./words.js";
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
    /** On a phone the length's chart is below the board, so the head has a sketch of it. */
    this.curve = svg("path");
    const box = { viewBox: "0 0 100 40", preserveAspectRatio: "none", "aria-hidden": true };
    this.sketchLabel = html("span");
    this.sketch = html("div", { class: "snl-sketch" }, svg("svg", box, this.curve), this.sketchLabel);
    this.timer = 0;
  }

  #drawSketch() {
    const { study } = this.bench;
    const turns = chartTurns(study);
    const pmf = pmfOf(study.walk, turns);
    const peak = Math.max(1e-12, ...pmf);
    const top = polyline(pmf.map((chance, t) => [(100 * t) / turns, 40 - (38 * chance) / peak]));
    filled(this.curve, { d: `${top}V40H0Z` });
    setText(this.sketchLabel, `turns 0 to ${numeral(turns)}`);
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
    this.#drawSketch();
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
    bench.showBoard();
  });
  return { title: "How long?", parts: [chart, row(release), note, bench.results.list], update };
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
    (kind) => {
      look({ shade: kind });
      bench.showBoard();
    },
  );
  const turn = slider(
    "Turn",
    [0, 1],
    (t) => look({ shade: "position", turn: t }),
    (text) => {
      if (/^\d+$/.test(text)) look({ shade: "position", turn: +text });
      const { walk } = bench.study;
      walk.reach(bench.turn);
      const home = percent(walk.cdf[bench.turn]);
      bench.say(`After turn ${bench.turn}, ${home} are home.`, note.textContent);
    },
  );
  const chart = newChart();
  const note = html("p");
  const update = () => {
    const { chain, game } = bench.study;
    const turns = chartTurns(bench.study);
    const values = entropies(chain, turns);
    if (shade.value !== view.shade) shade.value = view.shade;
    filled(turn.input, { max: turns });
    turn.set(bench.turn);
    const entropy = values[bench.turn];
    setText(
      note,
      `An entropy of ${numeral(entropy, 2)} nats (from natural logarithms) means that the piece is ` +
        `as hard to find as on ${numeral(Math.exp(entropy), 1)} equally likely squares.`,
    );
    drawChart(chart, {
      title: "Entropy: how hard the piece is to find",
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
    parts: [field("Shade the board by", shade), turn.element, chart, note],
    update,
  };
}
