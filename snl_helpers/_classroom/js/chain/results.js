// The panels that solve a chain. Each result's full value is in the page even while it is folded.

import { readWhole, slipIn } from "../bench/slips.js";
import { field, filled, html, setText } from "../elements.js";
import { fillOf } from "./diagram.js";
import { Maths, rounded, sentence, table } from "./maths.js";
import { withGoal } from "./sketch.js";
import { Working } from "./working.js";
/** @import { Class, ExactChain } from "../engine/exact.js" */
/** @import { ChainBench, Panel } from "./bench.js" */

const HIGHEST_POWER = 1_000_000;

/** @param {Class} each */
export function classWords({ closed, period, states }) {
  if (closed && states.length === 1) return "closed (absorbing), period 1";
  return `${closed ? "closed" : "not closed"}, ${period ? `period ${period}` : "no return"}`;
}

/** Whether it is irreducible, and periodic. @param {ExactChain} chain */
export function chainWords({ classes, closed }) {
  if (classes.length > 1) return `Reducible: ${classes.length} classes, ${closed.length} closed.`;
  return classes[0].period > 1
    ? `Irreducible, with period ${classes[0].period}.`
    : "Irreducible and aperiodic.";
}

/**
 * A panel of results, with its working in a fold.
 * @param {ChainBench} bench
 * @param {object} given
 * @param {string} given.title
 * @param {Node[]} [given.controls]
 * @param {Record<string, (chain: ExactChain) => unknown>} given.values each is undefined if it does not apply
 * @param {(chain: ExactChain, maths: Maths) => Node[]} given.show
 * @param {(working: Working) => Node[]} given.work
 * @returns {Panel}
 */
function resultPanel(bench, { title, controls = [], values, show, work }) {
  const body = html("div");
  // One inside another, so that each holds what is shown of it.
  const holders = Object.keys(values).map(() => html("div"));
  const outermost = holders.reduce((inner, holder) => filled(holder, {}, [inner]), body);
  const steps = html("div");
  const fold = html("details", {}, html("summary", {}, "Show the working"), steps);
  const update = () => {
    const { chain } = bench.reading;
    const maths = new Maths(bench.sketch.names, bench.numbers.value);
    body.replaceChildren(...(chain ? show(chain, maths) : [sentence("Mend the matrix first.")]));
    fold.hidden = !chain || !body.querySelector("table, ul");
    steps.replaceChildren(
      ...(chain && fold.open && !fold.hidden
        ? work(new Working(chain, maths, bench.setup.lessons))
        : []),
    );
  };
  const record = () => {
    const { chain } = bench.reading;
    Object.entries(values).forEach(([name, find], k) => {
      const value = chain ? JSON.stringify(find(chain)) : undefined;
      if (value) filled(holders[k], { "data-result": name, "data-value": value });
      else
        for (const attribute of ["data-result", "data-value"])
          holders[k].removeAttribute(attribute);
    });
  };
  fold.addEventListener("toggle", update);
  return {
    title,
    parts: [html("p", { class: "snl-title" }, title), ...controls, outermost, fold],
    update,
    record,
  };
}

/** @param {ChainBench} bench */
export function classesPanel(bench) {
  const names = (/** @type {Class} */ { states }) => states.map((k) => bench.sketch.names[k]);
  return resultPanel(bench, {
    title: "Classes",
    values: {
      classes: ({ classes }) => classes.map(names),
      periods: ({ classes }) => classes.map(({ period }) => period),
    },
    show: (chain, maths) => [
      sentence(chainWords(chain)),
      html(
        "ul",
        {},
        ...chain.classes.map((each) => {
          const swatch = html(
            "b",
            { class: "snl-class", style: `--fill:${fillOf(bench.reading, each.states[0])}` },
            maths.set(each.states),
          );
          return html(
            "li",
            {},
            swatch,
            ` ${classWords(each)}; ${each.closed ? "recurrent" : "transient"}`,
          );
        }),
      ),
    ],
    work: (working) => working.classes(),
  });
}

/** @param {ExactChain} chain @param {Maths} maths */
function reversibleWords(chain, maths) {
  const [i, j] = chain.unbalanced ?? [];
  if (i !== undefined)
    return `It is not reversible: the flows between ${maths.names[i]} and ${maths.names[j]} differ.`;
  if (chain.isReversible) return "It is reversible: detailed balance holds.";
  return "It is not reversible, since a transient state is left for good. Detailed balance holds within a closed class.";
}

/** @param {ChainBench} bench */
export function stationaryPanel(bench) {
  return resultPanel(bench, {
    title: "Long run",
    values: {
      stationary: (chain) => chain.stationary,
      returns: (chain) => chain.returnTimes,
      reversible: (chain) => chain.isReversible,
    },
    show(chain, maths) {
      const { closed, returnTimes } = chain;
      const heads = closed.map(({ states }) => [
        closed.length > 1 ? `π on ${maths.set(states)}` : "stationary π",
      ]);
      const rows = chain.states.map((k) => [
        [maths.names[k]],
        ...closed.map(({ stationary }) =>
          maths[closed.length > 1 ? "alone" : "both"](stationary?.[k] ?? "inf"),
        ),
        maths.both(returnTimes[k]),
      ]);
      let words = "The distribution tends to π from every start.";
      if (closed[0].period > 1)
        words = `With period ${closed[0].period} the distribution need not settle, but the shares of time tend to π.`;
      if (closed.length > 1)
        words =
          "Each closed class has a stationary distribution, and every mixture of them is one too.";
      return [
        table("The long run", [["state"], ...heads, ["mean return time"]], rows),
        sentence(words, " ", reversibleWords(chain, maths)),
      ];
    },
    work: (working) => working.stationary(),
  });
}

/** @param {ChainBench} bench @returns {Panel} */
export function hittingPanel(bench) {
  const goal = () => bench.sketch.goal;
  const choices = html("div", {
    class: "snl-row snl-goals",
    role: "group",
    "aria-label": "Goal states",
  });
  const panel = resultPanel(bench, {
    title: "Hitting",
    controls: [choices],
    values: {
      reach: (chain) => (goal().length ? chain.reach(goal()) : undefined),
      wait: (chain) => (goal().length ? chain.wait(goal()) : undefined),
    },
    show(chain, maths) {
      if (!goal().length)
        return [
          sentence(
            "Tick one or more goal states, for the chance of reaching them and the mean time.",
          ),
        ];
      const [reach, wait] = [chain.reach(goal()), chain.wait(goal())];
      const rows = chain.states.map((k) => [
        [maths.names[k]],
        maths.both(reach[k]),
        maths.both(wait[k]),
      ]);
      return [table("Hitting the goal", [["from"], ["hitting probability"], ["mean time"]], rows)];
    },
    work: (working) => working.hitting(goal()),
  });
  /** @type {HTMLInputElement[]} */
  let ticks = [];
  const update = () => {
    const { names } = bench.sketch;
    if (ticks.length !== names.length) {
      ticks = names.map((_, k) => {
        const tick = html("input", { type: "checkbox" });
        tick.addEventListener("change", () =>
          bench.edit((sketch) => withGoal(sketch, k, tick.checked), ""),
        );
        return tick;
      });
      choices.replaceChildren(
        "Goal:",
        ...ticks.map((tick) => html("label", { class: "snl-field" }, tick, html("span"))),
      );
    }
    ticks.forEach((tick, k) => {
      tick.checked = goal().includes(k);
      if (tick.nextElementSibling) setText(tick.nextElementSibling, names[k]);
    });
    panel.update();
  };
  return { ...panel, update };
}

/** @param {ChainBench} bench */
export function powersPanel(bench) {
  const box = html("input", { type: "number", min: 0, max: HIGHEST_POWER, value: 2 });
  const power = () => readWhole(box.value, "The power", [0, HIGHEST_POWER]);
  const panel = resultPanel(bench, {
    title: "Powers",
    controls: [field("Pⁿ, for n =", box)],
    values: {},
    show(chain, maths) {
      const slip = slipIn(power);
      if (slip) return [sentence(slip.message)];
      const exact = chain.power(power());
      const entries =
        exact?.map((row) => row.map((entry) => maths.alone(entry))) ??
        chain.roundedPower(power()).map((row) => row.map((entry) => [rounded(entry)]));
      const rows = entries.map((row, i) => [[maths.names[i]], ...row]);
      return [
        table("The power of P", [["from ╲ to"], ...maths.names.map((name) => [name])], rows),
        sentence(
          exact
            ? ""
            : "The fractions could run to hundreds of digits, so these are in floating point.",
        ),
      ];
    },
    work: (working) => working.power(bench.sketch.start, power()),
  });
  box.addEventListener("input", panel.update);
  return panel;
}
