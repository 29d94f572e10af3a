// Playing: one to four pieces that take turns, rolled by people or by the computer, and each one's chance of winning.

import { drawChart, newChart, percentTick, roundTicks } from "../bench/charts.js";
import { counted, numeral, percent } from "../bench/numerals.js";
import { button, filled, html, menu, row, setText, svg, wantsStillness } from "../elements.js";
import { raceChances } from "../engine/races.js";
import { landing, rollsAgain, sum, throwDice, trail } from "../engine/rules.js";
import { Walk } from "../engine/walk.js";
import { PLAYERS, apart, dieShape, pieceShape, spine } from "./artwork.js";
import { sameTrack } from "./editor.js";
/** @import { Point } from "./artwork.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Study } from "./editor.js" */

/**
 * @typedef {object} Play a game in progress
 * @property {string} seats who is playing: "1" to "4", or "computer"
 * @property {number[]} squares
 * @property {number[][]} history
 * @property {number} next
 * @property {number} turns
 */

const PAUSE = 500; // milliseconds, before a roll that nobody asks for

export class Pieces {
  /** @param {Bench} bench @param {number} players */
  constructor(bench, players) {
    this.bench = bench;
    this.layer = svg("g");
    this.dice = html("span", { class: "snl-dice", "aria-hidden": true });
    this.rollButton = button("Roll", () => this.#pressRoll(), { class: "snl-roll" });
    this.standings = html("div", { class: "snl-standings" });
    this.chart = newChart();
    this.seats = String(players);
    this.count = menu(
      PLAYERS.map((_, k) => [`${k + 1}`, counted(k + 1, "player")]),
      () => this.#anew(),
    );
    this.count.add(new Option("You v. computer", "computer"), 1);
    filled(this.count, { "aria-label": "Players" });
    this.auto = button("Let it play", () => this.#playItself(!this.playingItself));
    this.again = button("New game", () => this.#anew());
    this.controls = row(this.count, this.auto, this.again);
    // Roll never turns into this button, or a hasty player would wipe away their own win.
    const playAgain = button("Play again", () => {
      this.#anew();
      this.rollButton.focus({ preventScroll: true });
    });
    this.result = html("b");
    this.banner = html("div", { class: "snl-banner" }, this.result, playAgain);
    this.game = bench.study.game;
    /** @type {number[]} */ this.squares = [];
    /** @type {number[][]} the chances of winning after each roll */ this.history = [];
    this.next = 0;
    this.turns = 0;
    this.playingItself = false;
    this.timer = 0;
    /** @type {(() => void) | null} ends the move that is being shown */ this.hurry = null;
    /** @type {Study | null} */ this.study = null;
  }

  /** Pieces stay where they are through an edit, unless the board's size or start has changed. */
  update() {
    const { study } = this.bench;
    const same = this.study && sameTrack(study.game, this.game);
    // A length that is only being tried ends no game, though its pieces cannot be shown on it.
    const waiting = !same && study !== this.bench.editor.kept;
    this.layer.style.display = waiting ? "none" : "";
    if (waiting || study === this.study) return;
    this.study = study;
    this.game = study.game;
    if (same) this.#settle(Math.max(0, this.history.length - 1));
    else this.#lineUp();
  }

  /** @returns {Play} */
  get play() {
    const { seats, squares, history, next, turns } = this;
    return structuredClone({ seats, squares, history, next, turns });
  }

  /** @param {Play} play */
  takeUp(play) {
    Object.assign(this, structuredClone(play));
    this.count.value = this.seats;
    this.playingItself = false;
    this.layer.replaceChildren(...this.squares.map((_, player) => pieceShape(player)));
    this.dice.replaceChildren();
    this.#settle(Math.max(0, this.history.length - 1));
  }

  #lineUp() {
    const { seats } = this;
    const squares = Array(seats === "computer" ? 2 : +seats).fill(this.game.start);
    this.takeUp({ seats, squares, history: [], next: 0, turns: 0 });
  }

  #anew() {
    const seats = this.count.value;
    this.hurry?.();
    if (this.history.length > 1) this.bench.editor.mark(this.play);
    this.seats = seats;
    this.#lineUp();
    this.bench.update();
    this.bench.played();
    this.bench.say(
      seats === "computer"
        ? "A new game. You are Red, and the computer is Blue."
        : `A new game for ${counted(this.squares.length, "player")}.`,
    );
  }

  /** @param {boolean} wanted */
  #playItself(wanted) {
    this.hurry?.();
    if (wanted && this.#over) this.#anew();
    this.playingItself = wanted;
    this.#wait();
    if (wanted) this.bench.showBoard();
  }

  get #computerIsNext() {
    return this.seats === "computer" && this.next === 1;
  }

  /** Wait for the next roll, and make it if it is no person's. */
  #wait() {
    clearTimeout(this.timer);
    if (this.#over) this.playingItself = false;
    setText(this.auto, this.playingItself ? "Pause" : "Let it play");
    if (this.#over || !(this.playingItself || this.#computerIsNext)) return;
    this.timer = setTimeout(() => {
      const { gestures, study, editor, element } = this.bench;
      if (gestures.grip || study !== editor.kept) this.#wait();
      else if (element.isConnected) this.#roll();
    }, PAUSE);
  }

  #pressRoll() {
    this.hurry?.();
    if (this.#over || this.#computerIsNext) return;
    this.#roll();
    this.bench.showBoard();
  }

  get #turn() {
    return Math.floor(this.turns / this.squares.length) + 1;
  }

  get #over() {
    const { chain } = this.bench.study;
    return (
      this.squares.includes(this.game.size) || !this.squares.some((square) => chain.inPlay[square])
    );
  }

  #roll() {
    clearTimeout(this.timer);
    this.bench.gestures.cancel();
    const { game, bench } = this;
    const player = this.next;
    const from = this.squares[player];
    const faces = throwDice(game);
    const total = sum(faces);
    const landed = landing(game, from, total);
    const jumps = landed === null ? [from] : trail(game, landed);
    const end = jumps[jumps.length - 1];
    const again = rollsAgain(game, end, total);
    this.squares[player] = end;
    const turn = this.#turn;
    if (!again) this.#passTurn();

    const words = [`Turn ${turn}: ${PLAYERS[player][0]} rolls ${faces.join(" + ")}`];
    words.push(landed === null ? `stays on ${from}` : `lands on ${landed}`);
    jumps
      .slice(1)
      .forEach((to, k) => words.push(`${to > jumps[k] ? "climbs" : "slides"} to ${to}`));
    if (end === game.size) words.push(this.squares.length > 1 ? "wins" : "is home");
    else if (!bench.study.chain.inPlay[end]) words.push("is stuck for ever");
    else if (again) words.push("rolls again");
    const story = `${words.slice(0, -1).join(", ")} and ${words.at(-1)}.`;

    this.dice.replaceChildren(...faces.map((face) => dieShape(face, game.sides)));
    this.#show(player, this.#route(from, landed === null ? 0 : total, jumps), () => {
      const chances = this.#settle(this.history.length);
      bench.played();
      if (this.#over) bench.say(story);
      else if (this.squares.length > 1) bench.say(story, chances);
      else bench.say(`${story} ${chances}`);
    });
  }

  /** The turn goes to the next piece that is not stuck. */
  #passTurn() {
    if (this.#over) return;
    do this.next = ++this.turns % this.squares.length;
    while (!this.bench.study.chain.inPlay[this.squares[this.next]]);
  }

  /**
   * The points of a move, each with the milliseconds that it takes to get there.
   * @param {number} from @param {number} steps @param {number[]} jumps
   */
  #route(from, steps, jumps) {
    const { layout } = this.bench.picture;
    const pace = Math.min(130, 1300 / steps);
    const route = [{ point: layout.spot(from), time: 0, scale: 1 }];
    for (let step = 1; step <= steps; step++) {
      const [x, y] = route[route.length - 1].point;
      const square = landing({ ...this.game, enter: null }, from, step) ?? from;
      const point = layout.spot(square);
      route.push({
        point: [(x + point[0]) / 2, (y + point[1]) / 2 - 22],
        time: pace / 2,
        scale: 1.15,
      });
      route.push({ point, time: pace / 2, scale: 1 });
      if (square === this.game.size && this.game.finish !== "bounce") break;
    }
    jumps.slice(1).forEach((to, k) => {
      const [a, b] = [layout.spot(jumps[k]), layout.spot(to)];
      const points = to < jumps[k] ? spine(a, b) : [a, b];
      const time = Math.min(1100, 350 + apart(a, b)) / (points.length - 1);
      route.push(...points.map((point, step) => ({ point, time: step ? time : 220, scale: 1.1 })));
    });
    return route;
  }

  /** @param {number} player @param {{point: Point, time: number, scale: number}[]} route @param {() => void} done */
  #show(player, route, done) {
    if (wantsStillness() || route.length < 2) return done();
    const duration = sum(route.map(({ time }) => time));
    let elapsed = 0;
    const frames = route.map(({ point, time, scale }) => {
      elapsed += time;
      return { transform: this.#placed(point, scale), offset: Math.min(1, elapsed / duration) };
    });
    const motion = this.layer.children[player].animate(frames, {
      duration,
      delay: 200,
      fill: "both",
    });
    motion.onfinish = this.hurry = () => {
      this.hurry = null;
      motion.cancel();
      done();
    };
  }

  /** @param {Point} point @param {number} scale */
  #placed([x, y], scale) {
    return `translate(${x}px, ${y}px) scale(${scale * Math.max(1, this.bench.picture.layout.zoom)})`;
  }

  /** Put everything where it belongs after so many rolls, and give the chances in words. @param {number} rolls */
  #settle(rolls) {
    const { squares, game } = this;
    const several = squares.length > 1;
    this.layer.querySelectorAll("g").forEach((piece, player) => {
      const [x, y] = this.bench.picture.layout.spot(squares[player]);
      const shared = squares.filter((square) => square === squares[player]).length > 1;
      const zoom = Math.max(1, this.bench.picture.layout.zoom);
      const corner = /** @type {Point} */ ([
        x + zoom * (40 * (player % 2) - 24),
        y + zoom * (36 * (player >> 1) - 22),
      ]);
      piece.style.transform = shared ? this.#placed(corner, 0.75) : this.#placed([x, y], 1);
    });
    const { wins, nobody, undecided } = this.#chances();
    this.history[rolls] = wins;
    const colour = PLAYERS[this.next][0];
    let call = several && this.seats !== "computer" ? `Roll for ${colour}` : "Roll";
    if (this.#computerIsNext) call = `${colour} is rolling`;
    setText(this.rollButton, this.#over ? "Game over" : call);
    filled(this.rollButton, { "aria-disabled": this.#over || this.#computerIsNext });
    this.rollButton.style.background = several && !this.#over ? PLAYERS[this.next][1] : "";
    this.again.hidden = rolls === 0;
    this.banner.hidden = !(rolls && this.#over);
    const winner = squares.indexOf(game.size);
    const feat = several ? `${PLAYERS[winner]?.[0]} wins` : "Home";
    setText(this.result, winner < 0 ? "Stuck for ever" : `${feat} in ${counted(this.#turn, "turn")}`);
    this.#wait();

    const known = undecided < 1e-4;
    const lines = several && known ? wins.map((win, k) => [PLAYERS[k][0], win]) : [];
    if (lines.length && nobody > 0) lines.push(["Nobody", nobody]);
    if (!lines.length || this.standings.querySelectorAll("i").length !== lines.length)
      this.standings.replaceChildren();
    lines.forEach(([name, chance], k) => this.#standing(k, String(name), +chance));
    const left = this.bench.study.chain.remaining[squares[0]];
    if (several && !known)
      this.standings.replaceChildren("This game is too long to sum the chances of winning.");
    this.#drawHistory(lines.length > 0 && rolls > 0);
    if (!several) return left < Infinity ? `${numeral(left, 1)} turns are left on average.` : "";
    if (!lines.length) return this.standings.textContent;
    return `Chances of winning: ${lines.map(([name, chance]) => `${name} ${percent(+chance, 0)}`).join(", ")}.`;
  }

  #chances() {
    const { squares, next } = this;
    const { chain, walk } = this.bench.study;
    if (squares.length === 1 || squares.includes(this.game.size)) {
      return {
        wins: squares.map((_, k) => Number(k === squares.indexOf(this.game.size))),
        nobody: 0,
        undecided: 0,
      };
    }
    const order = [...squares.slice(next), ...squares.slice(0, next)];
    const race = raceChances(
      order.map((from) => (from === this.game.start ? walk : new Walk(chain, from))),
      false,
      1e-5,
    );
    return {
      ...race,
      wins: squares.map((_, k) => race.wins[(k - next + squares.length) % squares.length]),
    };
  }

  /** A bar is kept from roll to roll, so that it can be seen to swing. @param {number} k @param {string} name @param {number} chance */
  #standing(k, name, chance) {
    const line =
      this.standings.children[k] ??
      this.standings.appendChild(
        html(
          "div",
          { class: "snl-standing" },
          html("span"),
          html("span", {}, html("i")),
          html("b"),
        ),
      );
    line.children[0].textContent = k < this.squares.length ? `${name} on ${this.squares[k]}` : name;
    const colour = k < this.squares.length ? `var(--player-${k})` : "grey";
    line
      .querySelector("i")
      ?.setAttribute("style", `width: ${100 * chance}%; background: ${colour}`);
    filled(line.children[2], { "data-chance": chance }).textContent = percent(+chance.toFixed(12));
  }

  /** @param {boolean} wanted */
  #drawHistory(wanted) {
    this.chart.style.display = wanted ? "" : "none";
    if (!wanted) return;
    drawChart(this.chart, {
      title: "Chance of winning",
      alt: "Each player's chance of winning, after each roll so far.",
      unit: "roll",
      turns: Math.max(...roundTicks(Math.max(20, this.history.length), 5)),
      lines: this.squares.map((_, k) => ({
        values: this.history.map((wins) => wins[k]),
        kind: `player-${k}`,
        label: PLAYERS[k][0],
      })),
      top: 1,
      tick: percentTick,
    });
  }
}
