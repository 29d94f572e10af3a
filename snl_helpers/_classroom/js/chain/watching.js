// Playing a chain: one token with its shares of time, or the whole distribution.

import { drawChart, newChart } from "../bench/charts.js";
import { counted } from "../bench/numerals.js";
import { Token, distance, distributions } from "../engine/runs.js";
import {
  button,
  filled,
  html,
  menu,
  redraw,
  row,
  setText,
  shape,
  svg,
  wantsStillness,
} from "../elements.js";
import { fillOf } from "./diagram.js";
/** @import { ChainBench } from "./bench.js" */

const LAST_TURN = 1000; // of the distribution
/** Turns a second, by the number taken so far. @type {Record<string, (turn: number) => number>} */
const SPEEDS = {
  rising: (turn) => Math.min(3000, 1.3 + Math.max(0, turn - 4) / 2.5),
  slow: () => 1,
  fast: () => 1000,
};
const HOPPING = 8; // turns a second, up to which a hop is drawn

export class Watching {
  /** @param {ChainBench} bench */
  constructor(bench) {
    this.bench = bench;
    this.mode = bench.setup.watch;
    this.token = new Token([], 0);
    /** The distribution's turn, and the distributions as far as the chart goes. */
    this.turn = 0;
    /** @type {number[][]} */ this.laws = [];
    /** @type {number[]} the stationary distribution that the start leads to */ this.limit = [];
    /** @type {unknown[]} the chain and the start that all these are for */ this.basis = [];
    /** @type {{due: number, last: number} | null} turns owed, and the time of the last frame */ this.playing =
      null;

    this.play = button("Play", () => this.#toggle(!this.playing), { class: "snl-play" });
    const modes = menu(
      [
        ["token", "One token"],
        ["distribution", "The distribution"],
      ],
      (mode) => {
        this.mode = mode;
        this.update();
      },
    );
    filled(modes, { "aria-label": "What to watch" }).value = this.mode;
    this.speed = menu(
      [
        ["rising", "Speeding up"],
        ["slow", "Slow"],
        ["fast", "Fast"],
      ],
      () => {},
    );
    filled(this.speed, { "aria-label": "Speed" });
    this.buttons = [
      this.play,
      button("Step", () => this.#press(1)),
      button("Restart", () => this.#press(0)),
    ];
    this.controls = row(...this.buttons, modes);

    /** What moves, over the diagram. */
    this.layer = svg("svg", { class: "snl-overlay", "aria-hidden": true });
    this.title = html("p", { class: "snl-title" });
    this.bars = html("div", { class: "snl-shares" });
    this.key = html("p", { class: "snl-hint" });
    this.path = html("p", { class: "snl-path" });
    this.chart = newChart();
    this.element = html(
      "div",
      { class: "snl-watch" },
      row(this.title, this.speed),
      this.bars,
      this.key,
      this.path,
      this.chart,
    );
  }

  get #isToken() {
    return this.mode === "token";
  }

  /** @param {number} turns 0 to start again */
  #press(turns) {
    if (!this.bench.reading.chain) return;
    this.#toggle(false);
    if (turns) this.#advance(turns);
    else [this.turn, this.basis] = [0, []];
    this.update();
    this.#report();
  }

  #report() {
    const where = this.#isToken
      ? ` The token is on ${this.bench.sketch.names[this.token.state]}.`
      : "";
    this.bench.say("", `${this.title.textContent}.${where} ${this.key.textContent}`);
  }

  /** @param {number} turns */
  #advance(turns) {
    if (this.#isToken) this.token.hop(turns);
    else this.turn = Math.min(LAST_TURN, this.turn + turns);
  }

  /** @param {boolean} wanted */
  #toggle(wanted) {
    const was = this.playing;
    const run = wanted && this.bench.reading.chain ? { due: 1, last: performance.now() } : null;
    this.playing = run;
    setText(this.play, run ? "Pause" : "Play");
    if (was && !run) {
      this.update();
      this.#report();
    }
    if (run && this.turn === LAST_TURN) this.turn = 0;
    const frame = (/** @type {number} */ now) => {
      if (!run || this.playing !== run) return;
      if (!this.element.isConnected || (!this.#isToken && this.turn === LAST_TURN))
        return this.#toggle(false);
      requestAnimationFrame(frame);
      const pace = this.#isToken
        ? SPEEDS[this.speed.value](this.token.turn)
        : 1.5 + Math.max(0, this.turn - 20) / 4;
      run.due += (pace * Math.min(100, Math.max(0, now - run.last))) / 1000;
      run.last = now;
      if (!this.bench.reading.chain) return (run.due = 0);
      if (run.due >= 1) {
        this.#advance(Math.floor(run.due));
        run.due %= 1;
        this.update();
      }
      if (this.#isToken && pace <= HOPPING && !wantsStillness())
        this.#drawToken(Math.min(1, run.due / 0.7));
    };
    requestAnimationFrame(frame);
  }

  /** @param {number} along how much of its last hop it has made */
  #drawToken(along) {
    const { layout } = this.bench;
    const { path, state } = this.token;
    const perch = (/** @type {number} */ k) => {
      const { centre, rx, ry } = layout.nodes[k];
      return [centre[0] + 0.72 * rx, centre[1] - 0.72 * ry];
    };
    let [cx, cy] = perch(state);
    if (along < 1 && path.length > 1) {
      const from = path[path.length - 2];
      const way = [perch(from), ...layout.arrow(from, state).points, perch(state)];
      const place = along * (way.length - 1);
      const [a, b] = way.slice(Math.floor(place));
      [cx, cy] = [0, 1].map((axis) => a[axis] + (place % 1) * (b[axis] - a[axis]));
    }
    redraw(this.layer, [shape("circle", { cx, cy, r: 9, class: "snl-token" })]);
  }

  update() {
    const { sketch, reading, layout } = this.bench;
    const { chain } = reading;
    filled(this.layer, { viewBox: `0 0 ${layout.width} ${layout.height}` });
    for (const each of this.buttons) filled(each, { "aria-disabled": !chain });
    this.speed.hidden = !this.#isToken;
    this.path.hidden = !this.#isToken || !chain;
    this.chart.toggleAttribute("hidden", this.#isToken || !chain);
    if (!chain) {
      setText(this.title, "Nothing is computed until every row sums to 1.");
      setText(this.key, "");
      this.#drawBars(
        sketch.names.map(() => 0),
        null,
      );
      return redraw(this.layer, []);
    }
    if (this.basis[0] !== chain || this.basis[1] !== sketch.start) {
      this.basis = [chain, sketch.start];
      this.token = new Token(chain.roundedPower(1), sketch.start);
      this.limit = chain.longRun(sketch.start);
      this.laws = [];
    }
    if (this.#isToken) this.#showToken(chain);
    else this.#showDistribution(chain);
  }

  /** @param {NonNullable<ChainBench["reading"]["chain"]>} chain */
  #showToken(chain) {
    const { turn, shares, state, path } = this.token;
    const pi =
      (chain.stationary ?? chain.classOf[state].stationary)?.map(({ value }) => value) ?? null;
    setText(this.title, turn ? `Shares of ${counted(turn, "turn")}` : "Shares of time");
    this.#drawBars(shares, pi);
    let key = "The shares will depend on which closed class the token enters.";
    if (pi) {
      key = chain.stationary
        ? "The marks are π."
        : "The marks are π for the class that it has entered.";
      if (turn) key += ` Distance from π: ${distance(shares, pi).toFixed(3)}.`;
    }
    setText(this.key, key);
    setText(
      this.path,
      turn === 0 ? "" : path.map((k) => `\u2068${this.bench.sketch.names[k]}\u2069`).join(" → "),
    );
    this.#drawToken(1);
  }

  /** @param {NonNullable<ChainBench["reading"]["chain"]>} chain */
  #showDistribution(chain) {
    const { sketch, layout } = this.bench;
    const turns = [20, 50, 100, 200, 500].find((last) => last >= this.turn) ?? LAST_TURN;
    if (this.laws.length !== turns + 1)
      this.laws = distributions(this.token.P, sketch.start, turns);
    const law = this.laws[this.turn];
    const gaps = this.laws.map((each) => distance(each, this.limit));
    setText(this.title, `The distribution after ${counted(this.turn, "turn")}`);
    this.#drawBars(law, this.limit);
    const marks = chain.stationary ? "π" : "the π that this start leads to";
    setText(this.key, `The marks are ${marks}. Distance from π: ${gaps[this.turn].toFixed(3)}.`);
    drawChart(this.chart, {
      title: "Distance from π (total variation)",
      alt: `The distance from π is ${gaps[0].toFixed(3)} at the start, and ${gaps[turns].toFixed(3)} after ${turns} turns.`,
      turns,
      lines: [{ values: gaps, kind: "own" }],
      mark: { turn: this.turn, label: "now" },
      top: 1,
      tick: (value) => value.toFixed(1),
    });
    // A halo's area is in proportion to the chance.
    const halos = layout.nodes.map(({ centre: [cx, cy], rx, ry }, k) => {
      const width = Math.sqrt(ry ** 2 + 1000 * law[k]) - ry;
      return shape("ellipse", {
        cx,
        cy,
        rx: rx + width / 2,
        ry: ry + width / 2,
        "stroke-width": width,
        class: "snl-halo",
      });
    });
    redraw(this.layer, halos);
  }

  /** @param {number[]} values @param {number[] | null} marks */
  #drawBars(values, marks) {
    const { sketch, reading } = this.bench;
    while (this.bars.children.length > values.length) this.bars.lastChild?.remove();
    while (this.bars.children.length < values.length) {
      this.bars.append(
        html(
          "div",
          {},
          html("span"),
          html("i", {}, html("b"), html("u")),
          html("span", {}, html("span"), html("small")),
        ),
      );
    }
    // The scale is fixed by the marks, so that it holds still as the bars move.
    const full = marks && this.#isToken ? Math.min(1, 1.5 * Math.max(...marks)) : 1;
    const share = (/** @type {number} */ value) =>
      `${Math.min(100, (100 * value) / full).toFixed(1)}%`;
    values.forEach((value, k) => {
      const [name, track, number] = this.bars.children[k].children;
      setText(name, sketch.names[k]);
      filled(track.children[0], {
        style: `width:${share(value)};background:${fillOf(reading, k)}`,
      });
      filled(track.children[1], { style: marks ? `left:${share(marks[k])}` : "display:none" });
      setText(number.children[0], reading.chain ? value.toFixed(3) : "");
      setText(number.children[1], marks ? `π ${marks[k].toFixed(3)}` : "");
    });
  }
}
