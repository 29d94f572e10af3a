// Practice that does not run out: one problem at a time, judged in its boxes and solved step by step.
/* global MathJax */

import {
  button,
  filled,
  html,
  reveal,
  row,
  setText,
} from "../../../snl_helpers/_classroom/js/elements.js";
import {
  recall,
  startQuestion,
  store as keep,
} from "../../../snl_helpers/_classroom/js/question/box.js";
import { store, stored } from "../../../snl_helpers/_classroom/js/storage.js";
/** @import { Marking } from "../../../snl_helpers/_classroom/js/question/judging.js" */

/** @typedef {{question: string, prompt: string, rules: Marking, steps: string[]}} Part its texts are the book's own HTML */
/** @typedef {{id: string, statement: string, parts: Part[], chain: string, case: string}} Problem */
/** @typedef {{kind: string, levels: Record<string, Problem[]>, shared: Partial<Marking>, page: string}} Data */
/**
 * @typedef {object} Progress what the browser keeps, with each problem as its id
 * @property {string} level
 * @property {Record<string, string>} open the problem that each level is on
 * @property {string[]} solved
 * @property {Record<string, number>} steps how many are shown, by problem and part
 */

/** Typeset one at a time, once MathJax has started. */
let typeset = new Promise((done) => addEventListener("load", done)).then(
  () => MathJax.startup?.promise,
);

/** @param {string} markup @param {string} kind */
function prose(markup, kind) {
  const made = Object.assign(html("div", { class: kind }), { innerHTML: markup });
  typeset = typeset.then(() => (made.isConnected ? MathJax.typesetPromise([made]) : undefined));
  return made;
}

class Practice {
  /** @param {Element} place @param {Data} data */
  constructor(place, data) {
    this.data = data;
    this.key = `snl-practice ${location.pathname} ${data.kind}`;
    const names = Object.keys(data.levels);
    this.level = names.find((name) => name === this.progress.level) ?? names[0];
    this.choices = names.map((name) =>
      button(name, () => {
        this.level = name;
        this.show(0);
      }),
    );
    this.count = html("p", { role: "status", class: "snl-tally" });
    this.sheet = html("div", { class: "mathjax_process" });
    const move = (/** @type {number} */ by) => () => {
      this.show(by);
      this.count.scrollIntoView({ block: "nearest" });
    };
    place.classList.add("snl-started", "mathjax_ignore", "tex2jax_ignore");
    place.replaceChildren(
      filled(row(...this.choices), { role: "group", "aria-label": "Level" }),
      this.count,
      this.sheet,
      row(
        button("Another problem", move(1), { class: "snl-another" }),
        button("The one before", move(-1)),
      ),
    );
    this.show(0);
  }

  /** Read afresh each time, so that another tab's work is not overwritten. @returns {Progress} */
  get progress() {
    return { level: "", open: {}, solved: [], steps: {}, ...this.unstored, ...stored(this.key) };
  }

  /** @param {Partial<Progress>} changes */
  note(changes) {
    /** @type {Partial<Progress>} for a browser that keeps nothing */
    this.unstored = { ...this.progress, ...changes };
    store(this.key, this.unstored);
  }

  /** @param {number} by how many problems to move on */
  show(by) {
    const problems = this.data.levels[this.level];
    const now = Math.max(
      0,
      problems.findIndex(({ id }) => id === this.progress.open[this.level]),
    );
    const k = (now + by + problems.length) % problems.length;
    const problem = problems[k];
    this.note({ level: this.level, open: { ...this.progress.open, [this.level]: problem.id } });
    for (const choice of this.choices)
      filled(choice, { "aria-pressed": choice.textContent === this.level });

    const tally = () => {
      const verdicts = [...this.sheet.querySelectorAll("output")];
      if (verdicts.every(({ value }) => value === "Right.")) {
        this.note({ solved: [...new Set([...this.progress.solved, problem.id])] });
      }
      const solved = problems.filter(({ id }) => this.progress.solved.includes(id));
      const tick = solved.includes(problem) ? " ✓" : "";
      setText(
        this.count,
        `Problem ${k + 1} of ${problems.length}${tick}. You have solved ${solved.length} at this level.`,
      );
    };
    const parts = problem.parts.map((part, n) => this.#part(part, `${problem.id} ${n}`, tally));
    const live = html(
      "a",
      { href: `${this.data.page}#${problem.chain}` },
      "Open this chain in the live chain",
    );
    this.sheet.replaceChildren(
      prose(problem.statement, "snl-statement"),
      html("ol", { type: "a", "data-parts": parts.length }, ...parts),
      problem.chain && this.data.page
        ? html("p", {}, live, `${problem.case}, to see its diagram and check your work.`)
        : "",
    );
    tally();
  }

  /** @param {Part} part @param {string} name @param {() => void} answered */
  #part({ question, prompt, rules, steps }, name, answered) {
    const [box, key] = [html("div"), `${this.key} ${name}`];
    startQuestion(box, prompt, { ...rules, ...this.data.shared }, recall(key), (typed) => {
      keep(key, typed);
      answered();
    });
    const shown = html("div", { class: "snl-steps", "aria-live": "polite" });
    const open = (/** @type {number} */ count) => {
      while (shown.children.length > count) shown.lastChild?.remove();
      shown.append(
        ...steps.slice(shown.children.length, count).map((step) => prose(step, "snl-step")),
      );
      const words = count
        ? `Show the next step (${count + 1} of ${steps.length})`
        : "Show the first step";
      setText(more, count < steps.length ? words : "Hide the solution");
    };
    const more = button("", () => {
      const count = (shown.children.length + 1) % (steps.length + 1);
      this.note({ steps: { ...this.progress.steps, [name]: count } });
      open(count);
      typeset.then(() => reveal(more));
    });
    open(Math.min(steps.length, this.progress.steps[name] ?? 0));
    return html("li", {}, prose(question, "snl-asked"), box, shown, row(more));
  }
}

for (const place of document.querySelector(".snl-print")
  ? []
  : document.querySelectorAll(".snl-practice")) {
  new Practice(place, JSON.parse(place.querySelector("script")?.textContent ?? ""));
}
