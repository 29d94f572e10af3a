// The matrix as a table to type in, with each row's sum and the offer to mend it.

import { quoted, slipIn } from "../bench/slips.js";
import { button, filled, html, row, setText } from "../elements.js";
import { fillOf } from "./diagram.js";
import { readPasted } from "./pasted.js";
import { CHARACTERS, checkedNames, tidyEntry, withEntry } from "./sketch.js";
/** @import { ChainBench } from "./bench.js" */

const AS_TYPED = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false };

/**
 * A box for one entry. Each key takes effect at once. `follow` shows the sketch's own text, unless
 * the box already says the same in the reader's way.
 * @param {ChainBench} bench @param {() => number[]} ends
 */
export function entryBox(bench, ends) {
  const box = html("input", { ...AS_TYPED, maxlength: CHARACTERS });
  const text = () => bench.sketch.rows[ends()[0]][ends()[1]];
  box.addEventListener("focus", () => box.select());
  box.addEventListener(
    "blur",
    () => box.isConnected && ends()[0] < bench.sketch.rows.length && (box.value = text() ?? ""),
  );
  box.addEventListener("input", () => {
    const [i, j] = ends();
    bench.matrix.typed = [i, j];
    bench.edit((sketch) => withEntry(sketch, i, j, box.value), "", { burst: `entry ${i} ${j}` });
  });
  box.addEventListener("paste", (event) => {
    const whole = event.clipboardData?.getData("text") ?? "";
    const pasted = whole.trim();
    if (!/[\n\t;[\\]|[\d.],? +[\d.]/.test(pasted) && pasted.length <= CHARACTERS) return;
    event.preventDefault();
    const [i, j] = ends();
    const entries = pasted.split(/[\s,]+/);
    if (!/[\n;[\\]/.test(pasted) && j === 0 && entries.length === bench.sketch.rows.length) {
      bench.edit(
        (sketch) => ({ ...sketch, rows: sketch.rows.with(i, entries.map(tidyEntry)) }),
        "The row is pasted.",
      );
    } else
      bench.edit(() => readPasted(whole), "The matrix is pasted.", {
        control: bench.matrix.element,
      });
  });
  const follow = () => {
    if (!box.value && box !== document.activeElement) box.value = text();
    if (tidyEntry(box.value) !== text()) box.value = text();
  };
  return Object.assign(box, { follow });
}

/**
 * A box for a state's name. On the way to a new name it may be empty, or another state's, so that
 * is a slip only when the box is left.
 * @param {ChainBench} bench @param {() => number} state
 */
export function nameBox(bench, state) {
  const box = html("input", { ...AS_TYPED, maxlength: CHARACTERS, class: "snl-name" });
  const names = (/** @type {string} */ name) =>
    checkedNames(bench.sketch.names.with(state(), name), bench.sketch.names.length);
  const rename = (/** @type {string} */ name) =>
    bench.edit((sketch) => ({ ...sketch, names: names(name) }), "", {
      burst: `name ${state()}`,
      control: box.closest(".snl-matrix, .snl-chosen") ?? box,
    });
  let typing = false;
  const follow = () => {
    if (!typing && box.value !== bench.sketch.names[state()])
      box.value = bench.sketch.names[state()];
  };
  let before = "";
  box.addEventListener("focus", () => {
    before = box.value;
    box.select();
  });
  box.addEventListener("input", () => {
    typing = true;
    if (!slipIn(() => names(box.value))) rename(box.value);
    typing = false;
  });
  box.addEventListener("change", () => {
    const typed = box.value;
    if (slipIn(() => names(typed))) rename(before); // and not the half of a name that came last
    rename(typed);
    follow();
    before = box.value;
  });
  return Object.assign(box, { follow });
}

export class Matrix {
  /** @param {ChainBench} bench */
  constructor(bench) {
    this.bench = bench;
    /** The entry that was last typed in, which a mending can keep. */
    this.typed = [-1, -1];
    this.table = html("table", {
      "aria-label": "The transition matrix. Each row is the state that a move is from.",
    });
    this.table.addEventListener("keydown", (event) => this.#step(event));
    this.words = html("p", { role: "status" });
    this.offers = row();
    this.fault = html("div", { class: "snl-fault" }, this.words, this.offers);
    this.element = html(
      "div",
      { class: "snl-matrix" },
      html("div", { class: "snl-scroll" }, this.table),
      this.fault,
    );
    this.parts = this.#build(0);
  }

  /** @param {number} n */
  #build(n) {
    const states = Array.from({ length: n }, (_, k) => k);
    const heads = states.map(() => html("th", { scope: "col" }));
    const names = states.map((k) => nameBox(this.bench, () => k));
    const boxes = states.map((i) => states.map((j) => entryBox(this.bench, () => [i, j])));
    const sums = states.map(() => html("td", { class: "snl-sum" }));
    const corner = html("th", { scope: "col", class: "snl-sum" }, "from ╲ to");
    const cells = (/** @type {number} */ i) => boxes[i].map((box) => html("td", {}, box));
    this.table.replaceChildren(
      html(
        "thead",
        {},
        html("tr", {}, corner, ...heads, html("th", { scope: "col", class: "snl-sum" }, "sum")),
      ),
      html(
        "tbody",
        {},
        ...states.map((i) => html("tr", {}, html("td", {}, names[i]), ...cells(i), sums[i])),
      ),
    );
    return { heads, names, boxes, sums };
  }

  /** Up and down move between rows, and Enter moves on as one reads. @param {KeyboardEvent} event */
  #step(event) {
    const { boxes } = this.parts;
    const all = boxes.flat();
    const k = all.findIndex((box) => box === event.target);
    const by = { ArrowUp: -boxes.length, ArrowDown: boxes.length, Enter: 1 }[event.key];
    if (k < 0 || !by) return;
    event.preventDefault();
    all[k + by]?.focus();
  }

  update() {
    const { sketch, reading } = this.bench;
    const { names, rows } = sketch;
    if (this.parts.heads.length !== names.length) {
      const hadFocus = this.table.contains(document.activeElement);
      this.parts = this.#build(names.length);
      if (hadFocus) queueMicrotask(() => this.parts.boxes[0][0].focus({ preventScroll: true }));
    }
    const widest = (/** @type {string[]} */ texts, /** @type {number} */ most) =>
      Math.min(most, Math.max(3, ...texts.map((text) => text.length)));
    filled(this.table, { style: `--name:${widest(names, 12)}ch` });
    const widths = names.map((_, j) =>
      widest(
        rows.map((entries) => entries[j]),
        14,
      ),
    );
    names.forEach((name, i) => {
      const [sum, isFaulty] = [reading.sums[i], reading.faulty.includes(i)];
      setText(this.parts.heads[i], name);
      filled(this.parts.names[i], {
        "aria-label": `Name of state ${i + 1}`,
        style: `--fill:${fillOf(reading, i)}`,
      }).follow();
      setText(
        filled(this.parts.sums[i], { "data-faulty": isFaulty }),
        sum ? sumWords(reading, i, 9) : "?",
      );
      this.parts.boxes[i].forEach((box, j) => {
        const entry = reading.entries[i][j];
        const invalid = !entry || (isFaulty && sum !== null);
        filled(box, {
          "aria-label": `From ${name} to ${names[j]}`,
          "aria-invalid": invalid,
          style: `--entry:${widths[j]}ch`,
          "data-zero": entry?.isZero ?? false,
        });
        box.follow();
      });
    });
    this.#pointOut();
  }

  #pointOut() {
    const { sketch, reading } = this.bench;
    const { faulty, entries } = reading;
    const [typedRow, typedColumn] = this.typed;
    const i = faulty.includes(typedRow) ? typedRow : faulty[0];
    filled(this.fault, { "data-faulty": faulty.length > 0 });
    if (!faulty.length) {
      setText(this.words, "");
      return this.offers.replaceChildren();
    }
    const unread = entries[i].indexOf(null);
    const cause =
      unread < 0
        ? `sums to ${sumWords(reading, i, 30)}, not 1.`
        : `has ${quoted(sketch.rows[i][unread])}, which is not a chance. Write a number from 0 to 1, such as 1/4 or 0.25.`;
    const more = faulty.length > 1 ? ` In all, ${faulty.length} rows need mending.` : "";
    setText(this.words, `Row ${sketch.names[i]} ${cause}${more}`);
    const offers = reading
      .mendings(i, sketch.names, i === typedRow ? typedColumn : -1)
      .map(({ label, rows }) =>
        button(label, () => {
          this.bench.edit((present) => ({ ...present, rows }), "Mended.");
          const next = this.offers.querySelector("button") ?? this.bench.watching.play;
          next.focus({ preventScroll: true });
        }),
      );
    this.offers.replaceChildren(...offers);
  }
}

/** A row's sum, as a decimal among decimals. @param {ChainBench["reading"]} reading @param {number} i @param {number} room */
function sumWords({ sums, rows }, i, room) {
  const text =
    (rows[i].some((entry) => entry.includes(".")) && sums[i]?.decimal) || String(sums[i]);
  return text.length <= room ? text : `≈${+(sums[i]?.value ?? 0).toPrecision(6)}`;
}
