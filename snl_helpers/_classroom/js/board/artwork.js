// Snakes, ladders, pieces and dice, in SVG. A square is 100 units wide.

import { polyline } from "../bench/charts.js";
import { svg } from "../elements.js";

/** @typedef {[x: number, y: number]} Point */

const SKINS = [
  ["#4caf6a", "#1c5e32", "#e3f59b"],
  ["#e5735c", "#8a2a18", "#ffe08a"],
  ["#a97ccb", "#522a70", "#f6ddff"],
  ["#2fb0b0", "#0d5a5e", "#dcfff4"],
];
export const PLAYERS = [
  ["Red", "#d11f33"],
  ["Blue", "#1665d8"],
  ["Green", "#17803d"],
  ["Purple", "#7a35c2"],
];

/**
 * The point `ahead` of `from` in the direction of `to`, and `aside` from that line.
 * @param {Point} from @param {Point} to @param {number} ahead @param {number} aside @returns {Point}
 */
function offset([x, y], to, ahead, aside) {
  const angle = Math.atan2(to[1] - y, to[0] - x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + ahead * cos - aside * sin, y + ahead * sin + aside * cos];
}

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/** @param {Point} foot @param {Point} top */
export function ladderShape(foot, top) {
  const span = apart(foot, top);
  const bar = (/** @type {Point[]} */ ...ends) =>
    polyline(ends.map((end) => offset(foot, top, ...end)));
  const count = Math.max(3, Math.round(span / 30));
  const rungs = Array.from({ length: count }, (_, k) => (span * (k + 0.5)) / count);
  const layers = [
    rungs.map((along) => bar([along, -15], [along, 15])).join(""),
    bar([-6, -15], [span + 6, -15]) + bar([-6, 15], [span + 6, 15]),
  ];
  return svg(
    "g",
    { fill: "none", "stroke-linecap": "round" },
    ...layers.flatMap((d, k) => [
      svg("path", { d, stroke: "#6e4512", "stroke-width": 7 + 2 * k }),
      svg("path", { d, stroke: "#e2ac5c", "stroke-width": 3.5 + 2 * k }),
    ]),
  );
}

/** The line that a snake's body winds along, and a piece slides down. @param {Point} head @param {Point} tail */
export function spine(head, tail) {
  const span = apart(head, tail);
  const bends = Math.max(2, Math.round(span / 105));
  return Array.from({ length: 10 * bends + 1 }, (_, k) => {
    const along = k / (10 * bends);
    const sway = Math.sin(Math.PI * bends * along) * Math.abs(Math.sin(Math.PI * along)) ** 0.4;
    return offset(head, tail, span * along, Math.min(24, 0.13 * span) * sway);
  });
}

/** @param {Point} head @param {Point} tail @param {number} skin */
export function snakeShape(head, tail, skin) {
  const [fill, dark, spots] = SKINS[skin % SKINS.length];
  const points = spine(head, tail);
  const last = points.length - 1;
  const flank = (/** @type {number} */ side) =>
    points.slice(0, last).map((point, k) => {
      const girth = 12 * Math.min(1, 0.8 + k / 20, 0.12 + 2.4 * (1 - k / last));
      return offset(point, points[k + 1], 0, side * girth);
    });
  const outline = { fill, stroke: dark, "stroke-width": 2.2, "stroke-linejoin": "round" };
  const facing = (180 / Math.PI) * Math.atan2(head[1] - points[2][1], head[0] - points[2][0]);
  return svg(
    "g",
    {},
    svg("path", { d: `${polyline([...flank(1), tail, ...flank(-1).reverse()])}Z`, ...outline }),
    svg("path", {
      d: polyline(points.slice(0, Math.round(0.82 * last))),
      fill: "none",
      stroke: spots,
      "stroke-width": 8,
      "stroke-linecap": "round",
      "stroke-dasharray": "3 17",
    }),
    svg(
      "g",
      { transform: `translate(${head}) rotate(${facing})`, "stroke-linecap": "round" },
      svg("path", {
        d: "M20 0H34l8 -6M34 0l8 6",
        fill: "none",
        stroke: "#c4161c",
        "stroke-width": 3,
      }),
      svg("path", { d: "M-16 0C-16 -24 8 -19 21 -7Q27 0 21 7C8 19 -16 24 -16 0Z", ...outline }),
      svg("path", { d: "M3 -8.5h0M3 8.5h0", stroke: "white", "stroke-width": 12 }),
      svg("path", { d: "M4.5 -8.5h0M4.5 8.5h0", stroke: "black", "stroke-width": 6.4 }),
    ),
  );
}

/** @param {number} player */
export function pieceShape(player) {
  return svg(
    "g",
    { class: "snl-piece" },
    svg("circle", { cy: 5, r: 29, fill: "#0005" }),
    svg("circle", { r: 27, fill: PLAYERS[player][1], stroke: "white", "stroke-width": 6 }),
    svg("text", { y: 11 }, String(player + 1)),
  );
}

/** Spots on a die of up to six sides, and a numeral on a larger one. @param {number} face @param {number} sides */
export function dieShape(face, sides) {
  const pairs = [
    [
      [-9, 9],
      [9, -9],
    ],
    [
      [-9, -9],
      [9, 9],
    ],
    [
      [-9, 0],
      [9, 0],
    ],
  ];
  const spots = [...pairs.slice(0, Math.floor(face / 2)).flat(), ...(face % 2 ? [[0, 0]] : [])];
  const marks =
    sides > 6
      ? [svg("text", { y: 7 }, String(face))]
      : spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.6 }));
  const body = svg("rect", {
    x: -18,
    y: -18,
    width: 36,
    height: 36,
    rx: 7,
    fill: "white",
    stroke: "#555",
  });
  return svg("svg", { viewBox: "-20 -20 40 40", class: "snl-die" }, body, ...marks);
}
