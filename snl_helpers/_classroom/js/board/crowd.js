// A thousand pieces, released at once.

import { numeral } from "../bench/numerals.js";
import { svg, wantsStillness } from "../elements.js";
import { mover, rollsAgain, sum, throwDice } from "../engine/rules.js";
/** @import { Bench } from "./bench.js" */

export const CROWD = 1000;
const CROWD_TURNS = 5000;

export class Crowd {
  /** @param {Bench} bench @param {() => void} changed called after each frame */
  constructor(bench, changed) {
    this.bench = bench;
    this.changed = changed;
    this.study = bench.study;
    this.move = mover(this.study.game);
    this.turn = 0;
    /** How many finished on each turn. */
    this.finished = [0];
    this.playing = Array.from({ length: CROWD }, () => {
      const { start } = this.study.game;
      return { from: start, to: start, x: 76 * Math.random() - 38, y: 76 * Math.random() - 38 };
    });
    /** @type {typeof this.playing} */ this.resting = [];
    this.dots = svg("path", {
      class: "snl-crowd",
      "stroke-width": 11 * Math.sqrt(bench.picture.layout.zoom),
    });
    this.frame = 0;
    this.running = true;
    this.#retire();
  }

  release() {
    this.bench.overlay.prepend(this.dots);
    const began = performance.now();
    const show = () => {
      // The first turns go slowly enough to watch, and then ever faster.
      const clock = wantsStillness()
        ? Infinity
        : 6 * Math.expm1((performance.now() - began) / 2500);
      while (this.playing.length && this.turn < Math.min(clock, CROWD_TURNS)) this.#step();
      this.running = clock < this.turn || (this.playing.length > 0 && this.turn < CROWD_TURNS);
      this.#draw(Math.min(1, clock + 1 - this.turn));
      this.changed();
      if (this.running) this.frame = requestAnimationFrame(show);
      else this.bench.say(this.words());
    };
    show();
  }

  clear() {
    cancelAnimationFrame(this.frame);
    this.dots.remove();
  }

  #step() {
    const { game } = this.study;
    this.turn++;
    this.finished.push(0);
    for (const piece of this.resting) piece.from = piece.to;
    for (const piece of this.playing) {
      piece.from = piece.to;
      let roll;
      do {
        roll = sum(throwDice(game));
        piece.to = this.move(piece.to, roll);
      } while (rollsAgain(game, piece.to, roll));
    }
    this.#retire();
  }

  #retire() {
    const { chain, game } = this.study;
    const done = this.playing.filter((piece) => !chain.inPlay[piece.to]);
    this.finished[this.turn] = done.filter((piece) => piece.to === game.size).length;
    this.resting.push(...done);
    this.playing = this.playing.filter((piece) => chain.inPlay[piece.to]);
  }

  /** @param {number} share how far through its move each piece is */
  #draw(share) {
    const { layout } = this.bench.picture;
    const eased = Math.sin((Math.PI / 2) * Math.min(1, 1.4 * share)) ** 2;
    const seen = [...this.playing, ...this.resting].filter(
      ({ from, to }) => to !== layout.size || (from !== to && this.running),
    );
    this.dots.setAttribute(
      "d",
      seen
        .map(({ from, to, x, y }) => {
          const [a, b] = [layout.centre(from), layout.centre(to)];
          return `M${Math.round(x + a[0] + eased * (b[0] - a[0]))} ${Math.round(y + a[1] + eased * (b[1] - a[1]))}h0`;
        })
        .join(""),
    );
  }

  words() {
    const home = sum(this.finished);
    const stuck = this.resting.length - home;
    const parts = [`${numeral(home)} home`];
    if (stuck) parts.push(`${numeral(stuck)} stuck`);
    if (this.playing.length) parts.push(`${numeral(this.playing.length)} still playing`);
    const progress = `Turn ${numeral(this.turn)}: ${parts.join(", ")}.`;
    if (home < CROWD) return progress;
    const mean = sum(this.finished.map((count, t) => count * t)) / CROWD;
    const squares = sum(this.finished.map((count, t) => count * (t - mean) ** 2));
    const error = Math.sqrt(squares / (CROWD - 1) / CROWD);
    return `${progress} Their mean is ${numeral(mean, 2)}, with a standard error of ${numeral(error, 2)}.`;
  }
}
