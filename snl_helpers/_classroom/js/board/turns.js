// The turns that a game's charts cover.

import { roundTicks } from "../bench/charts.js";
/** @import { Study } from "./editor.js" */
/** @import { Walk } from "../engine/walk.js" */

/** A curve of chances, for as many turns as a chart needs. @param {Walk} walk @param {number} turns */
export function pmfOf(walk, turns) {
  walk.reach(turns);
  return walk.pmf.slice(0, turns + 1);
}

/** The turns that a chart shows: a round number, so that its axis seldom moves. @param {Study} study */
export function chartTurns({ horizon, walk }) {
  return Math.min(walk.limit, Math.max(...roundTicks(horizon, 5)));
}
