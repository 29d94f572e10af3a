// The picture of the board. Its rows zigzag as in board_plots.py, and square 0 lies in a strip below.

import { filled, html, redraw, shape, svg } from "../elements.js";
import { ladderShape, snakeShape } from "./artwork.js";
/** @import { Point } from "./artwork.js" */
/** @import { Chain } from "../engine/chain.js" */

/** @typedef {{shares: number[], label: string, ends: string[], words: (square: number) => string}} Shading */

/** Heights are measured from the foot of the first row, so that adding a row moves no other. */
class Layout {
  /** @param {number} size */
  constructor(size) {
    const side = Math.ceil(Math.sqrt(size));
    this.size = size;
    this.columns = size >= 50 && size <= 120 && side ** 2 !== size ? 10 : side;
    this.rows = Math.ceil(size / this.columns);
    /** How much to enlarge what should stay the same size on the screen. */
    this.zoom = this.columns / 10;
    this.strip = 110 * Math.max(1, this.zoom);
    this.viewBox = `-5 ${-100 * this.rows - 5} ${100 * this.columns + 10} ${100 * this.rows + this.strip + 10}`;
  }

  /** @param {number} square @returns {Point} */
  centre(square) {
    if (square === 0) return [(this.strip - 10) / 2, this.strip / 2 + 5];
    const level = Math.floor((square - 1) / this.columns);
    const along = (square - 1) % this.columns;
    return [100 * (level % 2 ? this.columns - 1 - along : along) + 50, -100 * level - 50];
  }

  /** Where jumps end and pieces stand, clear of the number. @param {number} square @returns {Point} */
  spot(square) {
    const [x, y] = this.centre(square);
    return [x + 8, y + 13];
  }

  /** The square at a point, or null off the board. @param {Point} point */
  squareAt([x, y]) {
    const level = -1 - Math.floor(y / 100);
    const column = Math.floor(x / 100);
    if (column < 0 || column >= this.columns) return null;
    if (level < 0) return x < this.strip && y < this.strip ? 0 : null;
    const square = level * this.columns + 1 + (level % 2 ? this.columns - 1 - column : column);
    return square <= this.size ? square : null;
  }
}

/** From pale to blue, and never too dark for the numbers. @param {number} exactly a share from 0 to 1 */
function shadeOf(exactly) {
  const share = Math.round(24 * exactly) / 24; // so that a small edit repaints few squares
  return `rgb(${Math.round(240 - 215 * share)} ${Math.round(247 - 132 * share)} ${Math.round(255 - 50 * share)})`;
}

export class BoardPicture {
  constructor() {
    this.layout = new Layout(1);
    this.squares = svg("g", { stroke: "#b9ad94", "stroke-width": 1.5 });
    this.ladders = svg("g");
    this.snakes = svg("g");
    this.numbers = svg("g", { class: "snl-numerals" });
    this.key = svg("g", { class: "snl-key" });
    this.traps = svg("g", { class: "snl-traps" });
    // The numbers are slow to paint and seldom change, so they have a sheet of their own.
    this.sheets = [
      svg("svg", {}, this.squares, this.traps, this.ladders, this.snakes, this.key),
      svg("svg", { class: "snl-overlay" }, this.numbers),
    ];
    this.element = html("div", { class: "snl-picture", "aria-hidden": true }, ...this.sheets);
    /** @type {Map<number, number>} the skin of the snake on each square */
    this.skins = new Map();
  }

  /** Only what has changed is drawn anew. @param {Chain} chain @param {Shading | null} shading */
  draw({ game, traps }, shading) {
    if (game.size !== this.layout.size) this.#layOut(new Layout(game.size));
    [...this.squares.children].forEach((rect, square) => {
      let fill = square % 2 ? "#fffaed" : "#f4e7c8";
      if (square === game.size) fill = "#ffd75e";
      if (shading)
        fill = Number.isFinite(shading.shares[square]) ? shadeOf(shading.shares[square]) : "#ddd";
      else if (traps.includes(square)) fill = "#f7b4ad";
      filled(rect, { fill });
    });
    const cross = (/** @type {number} */ square) => {
      const d = `M${this.layout.spot(square)}m-20-20 40 40m0-40-40 40`;
      return shape("path", { d, "data-trap": square });
    };
    redraw(this.traps, traps.map(cross));
    this.#drawJumps(game.jumps);
    this.#drawKey(shading);
  }

  /** @param {Layout} layout */
  #layOut(layout) {
    const moved = layout.columns !== this.layout.columns;
    this.layout = layout;
    for (const sheet of this.sheets) filled(sheet, { viewBox: layout.viewBox });
    for (const group of [this.squares, this.numbers]) {
      while (group.children.length > (moved ? 0 : layout.size + 1)) group.lastChild?.remove();
    }
    for (let square = this.squares.children.length; square <= layout.size; square++) {
      const [x, y] = layout.centre(square);
      const width = square ? 100 : layout.strip - 10;
      const [left, top] = [x - width / 2, y - width / 2];
      const box = {
        x: left,
        y: top,
        width,
        height: width,
        rx: square ? 0 : 18,
        "data-square": square,
      };
      this.squares.append(svg("rect", box));
      this.numbers.append(svg("text", { x: left + 7, y: top + 33 }, String(square)));
    }
    filled(this.numbers, { "font-size": Math.min(40, 18 + 1.5 * layout.columns) });
    if (!moved) return;
    this.ladders.replaceChildren();
    this.snakes.replaceChildren();
  }

  /** @param {Map<number, number>} jumps */
  #drawJumps(jumps) {
    const snakes = [...jumps].filter(([from, to]) => to < from);
    const gone = [...this.skins.keys()].filter((head) => (jumps.get(head) ?? head) >= head);
    for (const [head] of snakes) {
      if (this.skins.has(head)) continue;
      // A snake whose head has been moved keeps its skin.
      this.skins.set(head, gone.length === 1 ? (this.skins.get(gone[0]) ?? 0) : this.skins.size);
    }
    for (const head of gone) this.skins.delete(head);
    const { layout, skins } = this;
    fillSlots(this.snakes, snakes, (from, to) =>
      snakeShape(layout.spot(from), layout.spot(to), skins.get(from) ?? 0),
    );
    fillSlots(
      this.ladders,
      [...jumps].filter(([from, to]) => to > from),
      (from, to) => ladderShape(layout.spot(from), layout.spot(to)),
    );
  }

  /** @param {Shading | null} shading */
  #drawKey(shading) {
    if (!shading) return redraw(this.key, []);
    const { columns, zoom } = this.layout;
    filled(this.key, { transform: `translate(${100 * columns} 0) scale(${zoom})` });
    const step = (/** @type {number} */ k) =>
      shape("rect", { x: -520 + 36 * k, y: 20, width: 37, height: 32, fill: shadeOf(k / 9) });
    redraw(this.key, [
      ...[...Array(10).keys()].map(step),
      shape("text", { x: -532, y: 48, "text-anchor": "end" }, shading.ends[0]),
      shape("text", { x: -148, y: 48 }, shading.ends[1]),
      shape("text", { x: -340, y: 95, "text-anchor": "middle" }, shading.label),
    ]);
  }

  /** The square under a pointer. @param {PointerEvent} event */
  squareUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.sheets[0].getScreenCTM()?.inverse(),
    );
    return this.layout.squareAt([x, y]);
  }
}

/**
 * Give each jump a child of the layer. One that has moved takes the slot that it left, so that the
 * page's style sheets need not look at the others again.
 * @param {Element} layer @param {[number, number][]} jumps
 * @param {(from: number, to: number) => Element} drawing
 */
function fillSlots(layer, jumps, drawing) {
  const wanted = new Map(jumps.map((jump) => [jump.join("-"), jump]));
  const spare = [];
  for (const slot of layer.children) {
    if (!wanted.delete(slot.getAttribute("data-jump") ?? "")) spare.push(slot);
  }
  for (const [name, jump] of wanted) {
    const slot = spare.pop() ?? layer.appendChild(svg("g"));
    filled(slot, { "data-jump": name }).replaceChildren(drawing(...jump));
  }
  for (const slot of spare) slot.remove();
}

/**
 * Rings round some squares, and a label above the last, where a finger will not hide it.
 * @param {Element} layer @param {Layout} layout @param {number[]} squares @param {string} label
 */
export function drawMarks(layer, layout, squares, label) {
  const centres = squares.map((square) => layout.centre(square));
  const shapes = centres.map(([x, y]) =>
    shape("rect", { x: x - 50, y: y - 50, width: 100, height: 100, rx: 10, class: "snl-ring" }),
  );
  if (label && centres.length) {
    const [x, y] = centres[centres.length - 1];
    const half = 12 * label.length + 22;
    const room = half * layout.zoom;
    const place = [
      Math.max(room, Math.min(x, 100 * layout.columns - room)),
      y + 100 * layout.rows < 100 * layout.zoom
        ? y + 50 + 45 * layout.zoom
        : y - 50 - 60 * layout.zoom,
    ];
    const tag = { transform: `translate(${place}) scale(${layout.zoom})`, class: "snl-tag" };
    shapes.push(
      shape("rect", { x: -half, y: -32, width: 2 * half, height: 64, rx: 14, ...tag }),
      shape("text", { y: 14, ...tag }, label),
    );
  }
  redraw(layer, shapes);
}
