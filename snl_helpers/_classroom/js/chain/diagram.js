// The picture of a chain. Its colours are attributes, so that it can be saved as it is.

import { filled, redraw, shape, svg } from "../elements.js";
/** @import { Arrow, Layout } from "./layout.js" */
/** @import { Reading, Sketch } from "./sketch.js" */

/** @typedef {{from: number, to: number | null}} Selection a state, or else an arrow */

/** One for each class. _figures/chain_diagrams.py has the same. */
const FILLS =
  "fdf3da cfe6fa d5efcf f9d5e0 e2d9f7 ffd9b3 c6eeea e4e4e4 eeee9f e6cdbd b9c9f5 f3bdf0".split(" ");
/** With more arrows than this, only those from the chosen state are labelled. */
const LABELLED = 30;
const FAULT = "#d4351c";
const OUTLINE = "#787878"; // which shows against a pale state, on a light page or a dark one

/** @param {Reading} reading @param {number} state */
export function fillOf({ chain }, state) {
  return `#${FILLS[chain ? chain.classes.indexOf(chain.classOf[state]) : 7]}`;
}

export class Diagram {
  constructor() {
    const lettered = {
      "font-family": "system-ui, sans-serif",
      "text-anchor": "middle",
      "font-size": 14,
    };
    this.arrows = svg("g", { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" });
    this.nodes = svg("g", { class: "snl-nodes" });
    this.names = svg("g", { ...lettered, fill: "#1a1a1a", "font-weight": 600 });
    this.backing = svg("g", { class: "snl-backing", fill: "white" });
    this.labels = svg("g", { ...lettered, fill: "currentColor" });
    this.element = svg(
      "svg",
      { "aria-hidden": true },
      this.arrows,
      this.nodes,
      this.names,
      this.backing,
      this.labels,
    );
    /** Whether some arrows have no label. */
    this.crowded = false;
  }

  /**
   * @param {Sketch} sketch @param {Reading} reading @param {Layout} layout @param {Selection | null} chosen
   * @param {number} most how many arrows may be labelled
   */
  draw(sketch, reading, layout, chosen, most = LABELLED) {
    const { chain, entries, faulty } = reading;
    const arrows = [...layout.arrows];
    if (chosen && chosen.to !== null && !layout.joined[chosen.from][chosen.to]) {
      arrows.push(layout.arrow(chosen.from, chosen.to));
    }
    this.crowded = layout.arrows.length > most;
    const isFaint = (/** @type {Arrow} */ { from }) =>
      this.crowded && from !== (chosen?.from ?? sketch.start);
    const isChosen = (/** @type {Arrow} */ { from, to }) =>
      from === chosen?.from && to === chosen.to;
    filled(this.element, { viewBox: `0 0 ${layout.width} ${layout.height}` });
    redraw(
      this.arrows,
      arrows.map((arrow) =>
        shape("path", {
          d: arrow.path,
          stroke: isChosen(arrow) ? "#e8710a" : faulty.includes(arrow.from) ? FAULT : "#2b80d4",
          "stroke-width": (
            1.1 +
            1.9 * Math.min(1, entries[arrow.from][arrow.to]?.value ?? 0)
          ).toFixed(1),
          "stroke-dasharray": layout.joined[arrow.from][arrow.to] ? "none" : "3 4",
          "stroke-opacity": isFaint(arrow) ? 0.3 : 1,
          "data-arrow": `${arrow.from}-${arrow.to}`,
        }),
      ),
    );

    const several = chain && chain.classes.length > 1;
    redraw(
      this.nodes,
      layout.nodes.map(({ centre: [cx, cy], rx, ry }, k) =>
        shape("ellipse", {
          ...{ cx, cy, rx, ry },
          fill: fillOf(reading, k),
          stroke: faulty.includes(k) ? FAULT : OUTLINE,
          "stroke-width": faulty.includes(k) || several ? 3.2 : 1.2,
          "stroke-dasharray": several && !chain.classOf[k].closed ? "6 5" : "none",
        }),
      ),
    );
    redraw(
      this.names,
      layout.nodes.flatMap(({ centre: [x, y], lines, rx, ry }, k) => [
        ...lines.map((line, row) =>
          shape("text", { x, y: y + 5 + 15 * row - 7.5 * (lines.length - 1) }, line),
        ),
        ...(sketch.goal.includes(k)
          ? [
              shape("ellipse", {
                cx: x,
                cy: y,
                rx: rx - 4.5,
                ry: ry - 4.5,
                fill: "none",
                stroke: "#1a1a1a",
              }),
            ]
          : []),
      ]),
    );

    const labelled = arrows.filter((arrow) => !isFaint(arrow));
    const texts = labelled.map(({ from, to }) => {
      const text = sketch.rows[from][to];
      return text.length <= 9
        ? text
        : entries[from][to]
          ? `≈${+entries[from][to].value.toPrecision(3)}`
          : "?";
    });
    const widths = texts.map((text) => 4 + 7.4 * text.length);
    const spots = layout.labelPlaces(labelled, widths);
    redraw(
      this.backing,
      spots.map(([x, y], k) =>
        shape("rect", { x: x - widths[k] / 2, y: y - 8, width: widths[k], height: 16, rx: 5 }),
      ),
    );
    redraw(
      this.labels,
      spots.map(([x, y], k) => shape("text", { x, y: y + 5 }, texts[k])),
    );
  }
}
