// The working behind each result, as a student would write it.

import { ONE, ZERO, gcd, total } from "../engine/fraction.js";
import { substitute } from "../engine/substitution.js";
import { html } from "../elements.js";
import { equation, joined, sentence } from "./maths.js";
/** @import { Class, ExactChain } from "../engine/exact.js" */
/** @import { Equation } from "../engine/substitution.js" */
/** @import { Maths, Piece } from "./maths.js" */

const BY_HAND = 6; // unknowns, beyond which the steps would fill pages

export class Working {
  /** @param {ExactChain} chain @param {Maths} maths @param {Record<number, string>} lessons their addresses */
  constructor(chain, maths, lessons) {
    this.chain = chain;
    this.maths = maths;
    this.lessons = lessons;
  }

  /** @param {string} part such as "Method 1" @param {number} lesson @returns {Piece} */
  #cite(part, lesson) {
    const words = `${part} of lesson ${lesson}`;
    const address = this.lessons[lesson];
    return address !== undefined
      ? html("a", { href: `${address}#${part.toLowerCase().replace(" ", "-")}` }, words)
      : words;
  }

  /** @param {string} letter @param {Equation} given */
  #line(letter, { state, constant, coefficients }) {
    return [
      this.maths.symbol(letter, state),
      " = ",
      ...this.maths.sum(letter, constant, coefficients),
    ];
  }

  /** The steps that solve some equations, and their solutions. @param {string} letter @param {Equation[]} equations */
  #solved(letter, equations) {
    const { steps, solutions } = substitute(equations);
    const same = (/** @type {Equation} */ a, /** @type {Equation} */ b) =>
      JSON.stringify(a) === JSON.stringify(b);
    const lines = steps.flatMap(({ given, putIn, gathered }) => {
      if (same(given, gathered)) return [];
      const first =
        same(given, putIn) || same(putIn, gathered) ? [] : [...this.#line(letter, putIn), ", so "];
      return [equation(first, this.#line(letter, gathered))];
    });
    const back = solutions.filter((each, k) => !same(each, steps[steps.length - 1 - k].gathered));
    return [
      ...(lines.length
        ? [
            sentence(
              "From the last equation up, put in what is known, and gather the unknown on the left:",
            ),
            ...lines,
          ]
        : []),
      ...(back.length
        ? [
            sentence("Substituting back, the solution is"),
            ...solutions.map((each) => equation(this.#line(letter, each))),
          ]
        : []),
    ];
  }

  /** @param {string} letter @param {Equation[]} equations @param {(state: number) => Piece[]} answer */
  #steps(letter, equations, answer) {
    if (equations.length <= BY_HAND) return this.#solved(letter, equations);
    const answers = equations.map(({ state }) =>
      equation(this.maths.symbol(letter, state), " = ", answer(state)),
    );
    return [sentence("These are too many to solve by hand. Elimination gives"), ...answers];
  }

  /** A shortest path from one state to another, without its first state. @param {number} from @param {number} to */
  #way(from, to) {
    const { next, turns } = this.chain;
    const path = [];
    for (let at = from; at !== to;) {
      at = next[at].reduce((a, b) => (turns[b][to] < turns[a][to] ? b : a));
      path.push(at);
    }
    return path;
  }

  /** @param {number[]} states */
  #path(states) {
    return states.map((k) => this.maths.names[k]).join(" → ");
  }

  classes() {
    const { chain, maths } = this;
    const parts = [sentence("Follow the arrows, as in ", this.#cite("Method 2", 4), ".")];
    for (const each of chain.classes) {
      const { states, closed } = each;
      const tour = [states[0]];
      for (const state of states)
        if (!tour.includes(state)) tour.push(...this.#way(tour[tour.length - 1], state));
      tour.push(...this.#way(tour[tour.length - 1], states[0]));
      const from = states.find((i) => chain.next[i].some((j) => !states.includes(j))) ?? 0;
      const out = chain.next[from].find((j) => !states.includes(j)) ?? 0;
      parts.push(
        sentence(
          html("b", {}, `${maths.set(states)}. `),
          states.length > 1 ? `The round trip ${this.#path(tour)} joins these states. ` : "",
          closed
            ? "No arrow leaves the class, so it is closed. "
            : `The arrow ${this.#path([from, out])} leaves the class, with no way back, so it is not closed. `,
          this.#period(each),
        ),
      );
    }
    return [
      ...parts,
      sentence(
        "A closed class is recurrent, and any other is transient, by ",
        this.#cite("Theorem 3", 15),
        ".",
      ),
    ];
  }

  /** @param {Class} each */
  #period({ states, period }) {
    const { chain, maths } = this;
    const [first] = states;
    if (!period) return "No return is possible, so it has no period.";
    const loop = states.find((k) => chain.next[k].includes(k));
    if (loop !== undefined)
      return `The arrow ${this.#path([loop, loop])} is a return in one turn, so the period is 1.`;
    // Returns at these times, each of which lowers the common divisor.
    const times = [];
    const common = (/** @type {number} */ a, /** @type {number} */ b) =>
      Number(gcd(BigInt(a), BigInt(b)));
    let [reached, divisor] = [[first], 0];
    for (let t = 1; divisor !== period; t++) {
      reached = [...new Set(reached.flatMap((i) => chain.next[i]))];
      if (!reached.includes(first) || common(divisor, t) === divisor) continue;
      times.push(t);
      divisor = common(divisor, t);
    }
    const returns = `It can return to ${maths.names[first]} in ${times.join(" or in ")} turns`;
    if (period === 1) return `${returns}. These have no common factor, so the period is 1.`;
    const groups = [...Array(period).keys(), 0].map((phase) =>
      maths.set(states.filter((k) => chain.turns[first][k] % period === phase)),
    );
    return `${returns}. Within the class every move follows ${groups.join(" → ")}, so every return takes a multiple of ${period} turns. The period is ${period}.`;
  }

  stationary() {
    const { chain, maths } = this;
    const parts = [sentence("Solve πP = π, as in ", this.#cite("Method 1", 4), ".")];
    const transient = chain.states.filter((k) => !chain.classOf[k].closed);
    if (transient.length)
      parts.push(sentence(`Every state in ${maths.set(transient)} is transient, so π is 0 there.`));
    for (const { states } of chain.closed) {
      const [first] = states;
      const pi = (/** @type {number} */ k) => maths.symbol("π", k);
      const title = chain.classes.length > 1 ? html("b", {}, `${maths.set(states)}. `) : "";
      if (states.length === 1) {
        parts.push(
          sentence(title, "This state is absorbing, so ", pi(first), " = 1 is stationary."),
        );
        continue;
      }
      const balances = states.map((state) => ({
        state,
        constant: ZERO,
        coefficients: chain.states.map((i) => (states.includes(i) ? chain.P[i][state] : ZERO)),
      }));
      const ratios = states.map((k) => chain.share[k].over(chain.share[first]));
      parts.push(
        sentence(title, "Reading down each column,"),
        ...balances.map((each) => equation(this.#line("π", each))),
        sentence("Any one of these follows from the rest, so set the first aside."),
        ...this.#steps("π", balances.slice(1), (k) =>
          maths.sum("π", ZERO, chain.states.map(() => ZERO).with(first, ratios[states.indexOf(k)])),
        ),
        sentence("The chances sum to 1, so"),
        equation(
          "(",
          joined(
            ratios.map((ratio) => maths.number(ratio)),
            " + ",
          ),
          ") ",
          pi(first),
          " = ",
          maths.number(total(ratios)),
          pi(first),
          " = 1",
        ),
        equation(
          joined(
            states.map((k) =>
              html("span", { class: "snl-term" }, pi(k), " = ", maths.number(chain.share[k])),
            ),
            ", ",
          ),
        ),
      );
    }
    parts.push(
      sentence(
        "In a closed class, a mean return time is 1/π, by ",
        this.#cite("Theorem 4", 15),
        ".",
      ),
    );
    return [...parts, ...this.#balance()];
  }

  #balance() {
    const { chain, maths } = this;
    const side = (/** @type {number} */ i, /** @type {number} */ j) => [
      ...[maths.symbol("π", i), maths.symbol("P", i, j), " = ", maths.number(chain.share[i])],
      ...[" × ", maths.number(chain.P[i][j]), " = ", maths.number(chain.flow(i, j))],
    ];
    const opening = ["Reversibility is detailed balance (", this.#cite("Definition 3", 17), ")."];
    const [i, j] = chain.unbalanced ?? [];
    if (i !== undefined)
      return [
        sentence(opening, " One pair that fails is enough:"),
        equation(side(i, j)),
        equation(side(j, i)),
      ];
    const pairs = chain.states.flatMap((a) =>
      chain.next[a].filter((b) => a < b && !chain.share[a].isZero).map((b) => [a, b]),
    );
    if (!pairs.length) return [];
    return [
      sentence(
        opening,
        ` It holds for every pair${chain.isReversible ? "" : " in a closed class"}:`,
      ),
      ...pairs.map(([a, b]) =>
        equation(side(a, b), " = ", maths.symbol("π", b), maths.symbol("P", b, a)),
      ),
    ];
  }

  /** @param {number[]} goal */
  hitting(goal) {
    const { chain, maths } = this;
    const [reach, wait] = [chain.reach(goal), chain.wait(goal)];
    const rest = chain.states.filter((k) => !goal.includes(k));
    const fixed = (
      /** @type {string} */ letter,
      /** @type {number[]} */ states,
      /** @type {string} */ value,
    ) => [
      ...joined(
        states.map((k) => maths.symbol(letter, k)),
        " = ",
      ),
      ` = ${value}`,
    ];
    /** @param {number[]} states @param {(i: number) => Equation["constant"]} constant */
    const firstSteps = (states, constant) =>
      states.map((state) => ({
        state,
        constant: constant(state),
        coefficients: chain.P[state].map((chance, j) => (states.includes(j) ? chance : ZERO)),
      }));

    const [never, able] = [true, false].map((is) => rest.filter((k) => reach[k].isZero === is));
    const chances = firstSteps(able, (i) => total(goal.map((j) => chain.P[i][j])));
    const parts = [
      sentence(
        "Let ",
        html("i", {}, "h"),
        ` be the probability of ever reaching ${maths.set(goal)}, and follow `,
        this.#cite("Method 1", 3),
        ". On the goal, ",
        fixed("h", goal, "1"),
        ".",
      ),
      ...(never.length
        ? [sentence("Where no path leads to the goal, ", fixed("h", never, "0"), ".")]
        : []),
    ];
    if (able.length) {
      parts.push(
        sentence("Conditioning on the first step, with those values put in,"),
        ...chances.map((each) => equation(this.#line("h", each))),
      );
      if (never.length) parts.push(...this.#steps("h", chances, (k) => [maths.number(reach[k])]));
      else
        parts.push(
          sentence(
            "Every state can reach the goal, so these have just one solution. It is ",
            fixed("h", able, "1"),
            ".",
          ),
        );
    }

    const [endless, sure] = [true, false].map((is) =>
      rest.filter((k) => (wait[k] === "inf") === is),
    );
    const means = firstSteps(sure, () => ONE);
    parts.push(
      sentence(
        "Let ",
        html("i", {}, "m"),
        " be the mean number of turns to the goal, and follow ",
        this.#cite("Method 2", 3),
        ". On the goal, ",
        fixed("m", goal, "0"),
        ".",
      ),
    );
    if (endless.length)
      parts.push(sentence("Where the goal may never be reached, ", fixed("m", endless, "∞"), "."));
    if (!sure.length) return parts;
    return [
      ...parts,
      sentence("The first step takes a turn, so"),
      ...means.map((each) => equation(this.#line("m", each))),
      ...this.#steps("m", means, (k) => [maths.number(wait[k])]),
    ];
  }

  /** One row of Pⁿ from the same row of the power before. @param {number} start @param {number} n */
  power(start, n) {
    const { chain, maths } = this;
    const opening = sentence(
      "Row i of Pⁿ is the distribution n turns after i, by ",
      this.#cite("Proposition 1", 1),
      ".",
    );
    const [before, after] = n > 1 ? [chain.power(n - 1), chain.power(n)] : [];
    if (!before || !after) return [opening];
    const lines = chain.states.map((j) => {
      const products = chain.states
        .filter((k) => !before[start][k].isZero && !chain.P[k][j].isZero)
        .map((k) =>
          html(
            "span",
            { class: "snl-term" },
            maths.number(before[start][k]),
            " × ",
            maths.number(chain.P[k][j]),
          ),
        );
      return equation(
        `to ${maths.names[j]}: `,
        joined(products, " + "),
        products.length ? " = " : "",
        maths.number(after[start][j]),
      );
    });
    return [
      opening,
      sentence(
        `For row ${maths.names[start]}, multiply that row of P`,
        html("sup", {}, `${n - 1}`),
        " by each column of P:",
      ),
      ...lines,
      sentence("For a formula in n, see ", this.#cite("Method 3", 4), "."),
    ];
  }
}
