// Solving equations x = constant + coefficients · x as a student does, one unknown at a time.

import { ONE, ZERO } from "./fraction.js";
/** @import { Fraction } from "./fraction.js" */

/** @typedef {{state: number, constant: Fraction, coefficients: Fraction[]}} Equation the state's unknown is on the left */

/** @param {Equation} into @param {Equation} known @returns {Equation} */
function substituted({ state, constant, coefficients }, known) {
  const weight = coefficients[known.state];
  return {
    state,
    constant: constant.plus(weight.times(known.constant)),
    coefficients: coefficients.map((own, k) =>
      k === known.state ? ZERO : own.plus(weight.times(known.coefficients[k])),
    ),
  };
}

/**
 * From the last equation to the first: put in what is known, and gather the unknown on the left.
 * Then go back, so that each solution holds only unknowns that have no equation.
 * @param {Equation[]} equations
 */
export function substitute(equations) {
  /** @type {{given: Equation, putIn: Equation, gathered: Equation}[]} */
  const steps = [];
  for (const given of equations.toReversed()) {
    const putIn = steps.map(({ gathered }) => gathered).reduce(substituted, given);
    const left = ONE.minus(putIn.coefficients[given.state]);
    const coefficients = putIn.coefficients.with(given.state, ZERO).map((each) => each.over(left));
    steps.push({
      given,
      putIn,
      gathered: { state: given.state, constant: putIn.constant.over(left), coefficients },
    });
  }
  /** @type {Equation[]} */
  const solutions = [];
  for (const { gathered } of steps.toReversed())
    solutions.push(solutions.reduce(substituted, gathered));
  return { steps, solutions };
}
