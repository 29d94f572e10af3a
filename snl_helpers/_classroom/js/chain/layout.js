// Where a diagram's states, arrows and labels go.

import { polyline } from "../bench/charts.js";
/** @import { Reading, Sketch } from "./sketch.js" */

/** @typedef {number[]} Point */
/** @typedef {{centre: Point, rx: number, ry: number, lines: string[]}} Node */
/** @typedef {{from: number, to: number, points: Point[], path: string}} Arrow */

const RADIUS = 20;
const MARGIN = 68; // room for a loop and its label
const STEPS = 24;
const LINE = 11; // characters of a name

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** A zigzag for a short chain that steps only to its neighbours, and otherwise a ring. @param {Reading} reading */
function usualPlaces({ P }) {
  const n = P.length;
  const byNeighbours = P.every((row, i) => row.every((p, j) => p.isZero || Math.abs(i - j) < 2));
  if (n === 2)
    return [
      [12, 50],
      [88, 50],
    ];
  if (n === 3)
    return [
      [50, 0],
      [88, 100],
      [12, 100],
    ];
  if (byNeighbours && n <= 5)
    return P.map((_, k) => [Math.round((100 * k) / (n - 1)), k % 2 ? 8 : 92]);
  if (n === 4)
    return [
      [10, 0],
      [90, 0],
      [90, 100],
      [10, 100],
    ];
  return P.map((_, k) => {
    const angle = (2 * Math.PI * k) / n;
    return [50 + 50 * Math.sin(angle), 50 - 50 * Math.cos(angle)].map(Math.round);
  });
}

/** A name on up to three lines. The matrix has it in full. @param {string} name */
function linesOf(name) {
  const lines = (name.match(RegExp(`\\S.{0,${LINE - 1}}(?= |$)|\\S{1,${LINE}}`, "gu")) ?? []).map(
    String,
  );
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]}…`] : lines;
}

export class Layout {
  /** @param {Sketch} sketch @param {Reading} reading @param {Layout} [before] whose arrows may serve again */
  constructor({ names, places, rows }, reading, before) {
    const n = names.length;
    const shapes = names.map(linesOf).map((lines) => ({
      lines,
      rx: Math.max(RADIUS, 9 + 4 * Math.max(...lines.map((line) => line.length))),
      ry: Math.max(RADIUS, 6 + 9 * lines.length),
    }));
    const [wider, taller] = [shapes.map(({ rx }) => rx), shapes.map(({ ry }) => ry)].map(
      (radii) => Math.max(...radii) - RADIUS,
    );
    this.margin = [MARGIN + wider, MARGIN + taller];
    const room = n === 2 ? [230, 10] : n <= 4 ? [260, 150] : [170 + 26 * n, 60 + 26 * n];
    this.room = [room[0] + wider * Math.min(n - 1, 6), room[1] + taller * n];
    this.width = this.room[0] + 2 * this.margin[0];
    this.height = this.room[1] + 2 * this.margin[1];
    this.places = places ?? usualPlaces(reading);
    /** @type {Node[]} */
    this.nodes = shapes.map((shape, k) => ({
      ...shape,
      centre: this.places[k].map((at, axis) => this.margin[axis] + (this.room[axis] * at) / 100),
    }));
    /** Whether there is an arrow. An entry that cannot be read has one, to show where it is. */
    this.joined = rows.map((row, i) => row.map((_, j) => !reading.entries[i][j]?.isZero));
    /** All that the arrows depend on. */
    this.key = JSON.stringify([this.nodes, this.joined]);
    this.arrows = this.#arrows(before);
  }

  /** @param {Layout} [before] @returns {Arrow[]} */
  #arrows(before) {
    if (before?.key === this.key) return before.arrows;
    return this.joined.flatMap((row, i) => row.flatMap((is, j) => (is ? [this.arrow(i, j)] : [])));
  }

  /** @param {number} from @param {number} to @returns {Arrow} */
  arrow(from, to) {
    const curve = from === to ? this.#loop(from) : this.#arc(from, to);
    const [a, b] = [this.nodes[from], this.nodes[to]];
    const edge = (/** @type {Node} */ node, /** @type {number} */ inside) => {
      let outside = 0.5;
      for (let k = 0; k < 9; k++) {
        const middle = (inside + outside) / 2;
        if (depthIn(node, curve(middle)) < 1.08) inside = middle;
        else outside = middle;
      }
      return outside;
    };
    const [first, last] = [edge(a, 0), edge(b, 1)];
    const points = Array.from({ length: STEPS + 1 }, (_, k) =>
      curve(first + ((last - first) * k) / STEPS),
    );
    return { from, to, points, path: pathOf(points) };
  }

  /** It bulges to its left, and further if it must clear a state. @param {number} from @param {number} to */
  #arc(from, to) {
    const [a, b] = [this.nodes[from].centre, this.nodes[to].centre];
    const length = apart(a, b) || 1;
    const [along, left] = [
      [b[0] - a[0], b[1] - a[1]],
      [(b[1] - a[1]) / length, (a[0] - b[0]) / length],
    ];
    const bent = (/** @type {number} */ bulge) => (/** @type {number} */ t) =>
      [0, 1].map((axis) => a[axis] + along[axis] * t + left[axis] * bulge * 4 * t * (1 - t));
    const near = this.nodes.flatMap((node, k) => {
      const t =
        ((node.centre[0] - a[0]) * along[0] + (node.centre[1] - a[1]) * along[1]) / length ** 2;
      return k !== from && k !== to && t > 0 && t < 1 ? [{ node, t }] : [];
    });
    const usual = this.joined[to][from] ? 16 : 0;
    const bulges = [usual, usual + 14, 46, 64, 84, -14, -46];
    const clear = bulges.find((bulge) =>
      near.every(({ node, t }) => depthIn(node, bent(bulge)(t)) > 1.5),
    );
    return bent(clear ?? usual);
  }

  /** It points away from the other states and from the arrows to them. @param {number} k */
  #loop(k) {
    const { centre, rx, ry } = this.nodes[k];
    const taken = this.nodes.flatMap(({ centre: other }, j) => {
      if (j === k) return [];
      const share = Math.min(1, 50 / apart(centre, other));
      const onTheWay = centre.map((at, axis) => at + share * (other[axis] - at));
      return this.joined[k][j] || this.joined[j][k] ? [other, onTheWay] : [other];
    });
    const tip = (/** @type {number} */ angle, /** @type {number} */ out) => [
      centre[0] + (rx + out) * Math.sin(angle),
      centre[1] - (ry + out) * Math.cos(angle),
    ];
    const angles = Array.from({ length: 16 }, (_, step) => (Math.PI * step) / 8);
    const room = angles.map((angle) =>
      Math.round(Math.min(...taken.map((point) => apart(point, tip(angle, 25))))),
    );
    const angle = angles[room.indexOf(Math.max(...room))];
    const middle = tip(angle, 13);
    return (/** @type {number} */ t) => {
      const turned = angle + Math.PI + 2 * Math.PI * t;
      return [middle[0] + 20 * Math.sin(turned), middle[1] - 20 * Math.cos(turned)];
    };
  }

  /**
   * A point on each of these arrows for its label, as clear as may be of the rest.
   * @param {Arrow[]} arrows @param {number[]} widths
   */
  labelPlaces(arrows, widths) {
    /** @type {number[][]} each is x, y, half the width and half the height */
    const boxes = this.nodes.map(({ centre, rx, ry }) => [...centre, 0.85 * rx, 0.85 * ry]);
    return arrows.map((arrow, k) => {
      const half = widths[k] / 2;
      const others = arrows.filter((other) => other !== arrow);
      const covers = (/** @type {Point} */ spot, /** @type {Arrow} */ { points }) =>
        points.some(
          (point) => Math.abs(point[0] - spot[0]) < half && Math.abs(point[1] - spot[1]) < 8,
        );
      const cost = (/** @type {Point} */ [x, y]) =>
        100 *
          boxes.filter(
            (box) => Math.abs(box[0] - x) < box[2] + half && Math.abs(box[1] - y) < box[3] + 8,
          ).length +
        others.filter((other) => covers([x, y], other)).length;
      const spots = [12, 10, 14, 8, 16, 6, 18, 4].map((step) => arrow.points[step]);
      const costs = spots.map(cost);
      const best = spots[costs.indexOf(Math.min(...costs))];
      boxes.push([...best, half, 8]);
      return best;
    });
  }
}

/** Under 1 inside a state's oval, and over 1 outside it. @param {Node} node @param {Point} point */
function depthIn({ centre, rx, ry }, [x, y]) {
  return Math.hypot((x - centre[0]) / rx, (y - centre[1]) / ry);
}

/** The curve and its head, as one line. @param {Point[]} points */
function pathOf(points) {
  const tip = points[points.length - 1];
  const behind = points.findLast((point) => apart(point, tip) > 7) ?? points[0];
  const angle = Math.atan2(behind[1] - tip[1], behind[0] - tip[0]);
  const barb = (/** @type {number} */ turn) => [
    tip[0] + 9 * Math.cos(angle + turn),
    tip[1] + 9 * Math.sin(angle + turn),
  ];
  return polyline(points) + polyline([barb(0.42), tip, barb(-0.42)]);
}
