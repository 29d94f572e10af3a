// Small charts against the number of the turn.

import { filled, redraw, shape, svg } from "../elements.js";
import { sum } from "../engine/rules.js";
import { numeral } from "./numerals.js";

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string} alt
 * @property {number} turns
 * @property {{values: number[], kind: string, label?: string}[]} lines each has a value a turn
 * @property {number[]} [bars] one value a turn, drawn as averages over a few turns
 * @property {{turn: number, label: string}} [mark]
 * @property {number} [top]
 * @property {string} [unit] what runs along the bottom, if not turns
 * @property {(value: number) => string} tick
 */

const PLOT = { left: 44, right: 302, top: 24, bottom: 136 };

/** Ticks at round numbers, from 0 to at least `most`. @param {number} most @param {number} count */
export function roundTicks(most, count) {
  const power = 10 ** Math.floor(Math.log10(most / count));
  const step = power * ([1, 2, 5].find((k) => k * power * count >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step - 1e-9) + 1 }, (_, k) => k * step);
}

/** A path through points, to an eighth of a unit. @param {number[][]} points */
export function polyline(points) {
  return `M${points.map(([x, y]) => `${Math.round(8 * x) / 8} ${Math.round(8 * y) / 8}`).join("L")}`;
}

export function newChart() {
  return svg("svg", { viewBox: "0 0 320 168", class: "snl-chart", role: "img" });
}

/** @param {SVGElement} chart @param {Plot} plot */
export function drawChart(
  chart,
  { title, alt, turns, lines, bars, mark, top, tick, unit = "turn" },
) {
  const { left, right, bottom } = PLOT;
  const across = roundTicks(turns, 5).filter((t) => t <= turns);
  const up = roundTicks(
    top ?? Math.max(1e-12, ...lines.map((line) => Math.max(...line.values))),
    4,
  );
  const x = (/** @type {number} */ t) => left + ((right - left) * t) / turns;
  const y = (/** @type {number} */ value) =>
    bottom - (bottom - PLOT.top) * Math.min(1.05, value / up[up.length - 1]);
  const parts = [
    shape("text", { x: 0, y: 12, class: "snl-title" }, title),
    shape("text", { x: right, y: 165, "text-anchor": "end" }, unit),
    shape("path", {
      class: "snl-grid",
      d: up.map((value) => `M${left} ${y(value)}H${right}`).join(""),
    }),
  ];
  if (bars) {
    const width = Math.ceil(turns / 70);
    let d = "";
    for (let t = 1; t + width - 1 <= turns; t += width) {
      const height = y(sum(bars.slice(t, t + width)) / width);
      d += `M${x(t - 0.5)} ${bottom}V${height}H${x(t + 0.9 * width - 0.5)}V${bottom}Z`;
    }
    parts.push(shape("path", { class: "snl-bars", d }));
  }
  let keyAt = left;
  for (const { values, kind, label } of lines) {
    let d = polyline(values.slice(0, turns + 1).map((value, t) => [x(t), y(value)]));
    if (label) {
      d += `M${keyAt} 161h18`;
      parts.push(shape("text", { x: keyAt + 22, y: 165 }, label));
      keyAt += 34 + 6.2 * label.length;
    }
    parts.push(shape("path", { class: `snl-line snl-${kind}`, d }));
  }
  if (mark && mark.turn <= turns) {
    const side =
      mark.turn > 0.7 * turns
        ? { dx: -4, "text-anchor": "end" }
        : { dx: 4, "text-anchor": "start" };
    parts.push(
      shape("path", { class: "snl-mark", d: `M${x(mark.turn)} ${PLOT.top}V${bottom}` }),
      shape("text", { x: x(mark.turn), y: PLOT.top + 11, ...side }, mark.label),
    );
  }
  // The ticks come last, since their number varies.
  parts.push(
    ...up.map((value) =>
      shape("text", { x: left - 4, y: y(value) + 4, "text-anchor": "end" }, tick(value)),
    ),
    ...across.map((t) =>
      shape("text", { x: x(t), y: bottom + 14, "text-anchor": "middle" }, numeral(t)),
    ),
  );
  filled(chart, { "aria-label": alt });
  redraw(chart, parts);
}

/** @param {number} chance */
export function percentTick(chance) {
  const value = +(100 * chance).toPrecision(3);
  return `${value && value < 0.01 ? value.toExponential(0) : value}%`;
}
