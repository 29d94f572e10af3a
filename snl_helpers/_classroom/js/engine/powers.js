// P, P^2, P^4, ...: for games too long to follow turn by turn. No DOM.
//
// The generators pause often, so that the page stays alive.

import { stepsFrom } from "./chain.js";
/** @import { Chain } from "./chain.js" */

/** @typedef {Float64Array[]} Matrix */

/**
 * P on the squares in play that a piece can reach, and then two more states: home and stuck.
 * @param {Chain} chain
 */
export function compact({ rows, game, inPlay }) {
  const reached = stepsFrom(
    [game.start],
    rows.map((row) => row.to),
  );
  const live = [...rows.keys()].filter((i) => inPlay[i] && reached[i] < Infinity);
  const place = new Map([...live, game.size].map((square, k) => [square, k]));
  const home = live.length;
  const stuck = home + 1;
  const unit = (/** @type {number} */ k) => new Float64Array(stuck + 1).fill(1, k, k + 1);
  /** @type {Matrix} */
  const P = live.map((i) => {
    const row = new Float64Array(stuck + 1);
    rows[i].to.forEach((j, k) => (row[place.get(j) ?? stuck] += rows[i].chance[k]));
    return row;
  });
  P.push(unit(home), unit(stuck));
  return { P, start: live.indexOf(game.start), home, stuck, unit };
}

/** @param {Float64Array} p @param {Matrix} M @returns {Float64Array} */
function rowTimes(p, M) {
  const product = new Float64Array(M[0].length);
  // Four rows at a time is quicker than one. Past the end, a row has no weight.
  for (let i = 0; i < p.length; i += 4) {
    const [a, b = 0, c = 0, d = 0] = p.subarray(i, i + 4);
    const [A, B = A, C = A, D = A] = M.slice(i, i + 4);
    if (a + b + c + d === 0) continue;
    for (let j = 0; j < A.length; j++) product[j] += a * A[j] + b * B[j] + c * C[j] + d * D[j];
  }
  return product;
}

/**
 * p P, scaled to sum to 1. Otherwise each squaring would double the drift from rounding.
 * @param {Float64Array} p @param {Matrix} P
 */
export function stepped(p, P) {
  const product = rowTimes(p, P);
  const total = product.reduce((a, b) => a + b);
  return product.map((chance) => chance / total);
}

/** @param {Matrix} A @param {Matrix} B @returns {Generator<void, Matrix>} */
export function* times(A, B, multiply = rowTimes) {
  const product = [];
  for (const row of A) {
    product.push(multiply(row, B));
    yield;
  }
  return product;
}

/** @param {Matrix} P */
export function squared(P) {
  return times(P, P, stepped);
}
