// Making and moving jumps on the board. A drag, two taps and two presses of Enter all do the same:
// pick up one end of a jump, carry it, and put it down. A finger never drags, so that it can scroll.
// While the squares are shaded, a tap only reads one, and offers the rest.

import { Slip, slipIn } from "../bench/slips.js";
import { button, reveal, row, svg } from "../elements.js";
import { apart } from "./artwork.js";
import { drawMarks } from "./picture.js";
import { addJump } from "./text.js";
import { jumpName } from "./words.js";
/** @import { Point } from "./artwork.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Game } from "../engine/rules.js" */

/** @typedef {{square: number, jump: [number, number] | null}} Grip the end held, and its jump if it has one yet */

/** @type {Record<string, Point>} */
const ARROW_KEYS = {
  ArrowLeft: [-100, 0],
  ArrowRight: [100, 0],
  ArrowUp: [0, -100],
  ArrowDown: [0, 100],
};

const TAP_PIXELS = 12; // a finger that moves further is swiping

export class Gestures {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    /** @type {Grip | null} */ this.grip = null;
    /** @type {number | null} */ this.over = null;
    /** @type {{from: number, moved: boolean, at: Point} | null} */ this.press = null;
    this.cursor = 1;
    this.marks = svg("g", { class: "snl-marks" });
    this.move = button("Move this end", () => this.#pickUp(this.cursor));
    this.remove = button("Remove it", () => this.#remove());
    this.begin = button("New jump from here", () =>
      this.#pickUp(this.grip?.square ?? this.cursor, true),
    );
    this.choices = row(this.move, this.remove, this.begin);
    this.choices.classList.add("snl-choices");
    this.choices.hidden = true;
    const refocus = () => bench.surface.focus({ preventScroll: true });
    this.choices.addEventListener("click", refocus, true); // before the button can vanish

    const { surface } = bench;
    surface.addEventListener("pointerdown", (event) => this.#pressed(event));
    surface.addEventListener("pointermove", (event) => this.#moved(event));
    surface.addEventListener("pointerup", (event) => this.#released(event));
    surface.addEventListener("pointercancel", () => {
      if (this.press?.moved) this.cancel();
      this.press = null;
    });
    surface.addEventListener("pointerleave", () => {
      if (!this.grip && this.choices.hidden) this.#hover(null);
    });
    surface.addEventListener("keydown", (event) => this.#typed(event));
    surface.addEventListener(
      "focus",
      () => surface.matches(":focus-visible") && this.#hover(this.cursor),
    );
    this.choices.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
    for (const part of [surface, this.choices]) {
      part.addEventListener("focusout", ({ relatedTarget: next }) => {
        if (next !== surface && !(next instanceof Node && this.choices.contains(next)))
          this.cancel();
      });
    }
  }

  /** Let go, and forget any press. */
  reset() {
    this.grip = null;
    this.press = null;
    this.choices.hidden = true;
    this.cursor = Math.min(this.cursor, this.bench.study.game.size);
    this.#hover(this.bench.surface.matches(":focus-visible") ? this.cursor : null);
  }

  cancel() {
    const held = this.grip;
    this.reset();
    if (!held) return;
    this.bench.show({});
    this.bench.say("The board is as it was.");
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const square = this.bench.picture.squareUnder(event);
    if (square === null) return event.pointerType === "mouse" ? this.cancel() : undefined;
    this.bench.surface.setPointerCapture(event.pointerId);
    this.press = { from: square, moved: false, at: [event.clientX, event.clientY] };
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    if (!event.isPrimary) return;
    if (event.pointerType !== "mouse") {
      const slid = this.press && apart(this.press.at, [event.clientX, event.clientY]) > TAP_PIXELS;
      if (slid) this.press = null;
      return;
    }
    const square = this.bench.picture.squareUnder(event);
    if (this.press && !this.press.moved) {
      if (square === this.press.from) return;
      this.press.moved = true;
      if (this.grip?.square !== this.press.from) this.#pickUp(this.press.from);
    }
    if (square === this.over) return;
    if (this.press) this.#carry(square);
    else this.#hover(square);
  }

  /** @param {PointerEvent} event */
  #released(event) {
    const { press } = this;
    if (!press || !event.isPrimary) return;
    this.press = null;
    if (!press.moved) {
      this.cursor = press.from;
      if (this.bench.shading && !this.grip) this.#read(press.from);
      else this.#tapped(press.from);
      if (!this.choices.hidden) reveal(this.choices);
    } else if (this.grip) {
      this.#putDown(this.bench.picture.squareUnder(event));
    }
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROW_KEYS) {
      const { layout } = this.bench.picture;
      const [[x, y], [right, down]] = [layout.centre(this.cursor), ARROW_KEYS[event.key]];
      const fromStart = this.cursor === 0 && down <= 0 && right >= 0;
      this.cursor = fromStart ? 1 : (layout.squareAt([x + right, y + down]) ?? this.cursor);
      if (!this.grip) this.choices.hidden = true;
      this.#carry(this.cursor);
      this.bench.say(`${this.#describe(this.cursor)} ${this.grip ? this.bench.outcome() : ""}`);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#tapped(this.cursor);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#remove();
    } else if (event.key === "Escape" && this.grip) {
      this.cancel();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {number} square */
  #tapped(square) {
    if (this.grip) return this.#putDown(square);
    this.#pickUp(square);
  }

  #remove() {
    if (!this.grip && this.#jumpAt(this.cursor)) this.#pickUp(this.cursor);
    this.#putDown(null);
  }

  /** @param {number} square */
  #read(square) {
    const jump = this.#jumpAt(square);
    this.move.hidden = this.remove.hidden = !jump;
    this.begin.hidden = !this.#canStart(square);
    this.choices.hidden = this.move.hidden && this.begin.hidden;
    this.bench.say(this.#describe(square));
    this.#hover(square);
  }

  /** @param {number} square */
  #canStart(square) {
    const { game } = this.bench.editor.kept;
    return square > 0 && square < game.size && !game.jumps.has(square);
  }

  /** The jump that starts on a square, or else the newest that ends there. @param {number} square */
  #jumpAt(square) {
    const jumps = [...this.bench.editor.kept.game.jumps];
    return (
      jumps.find(([from]) => from === square) ?? jumps.findLast(([, to]) => to === square) ?? null
    );
  }

  /** @param {number} square @param {boolean} fresh whether to begin a new jump, though one ends here */
  #pickUp(square, fresh = false) {
    const { game } = this.bench.editor.kept;
    const jump = fresh ? null : this.#jumpAt(square);
    const canStart = this.#canStart(square);
    this.grip = jump || canStart ? { square, jump } : null;
    this.choices.hidden = !jump || this.press !== null;
    [this.move.hidden, this.remove.hidden, this.begin.hidden] = [true, false, !canStart];
    if (jump) this.bench.say(`The ${jumpName(...jump)}. Choose a new square for this end.`);
    else if (canStart) this.bench.say(`From ${square}: choose the square that it leads to.`);
    else
      this.bench.say(
        `No jump can start on ${square}. Begin on a square from 1 to ${game.size - 1}.`,
      );
    this.#hover(square);
  }

  /**
   * The jump that results if the held end goes to a square. Off the board, there is none.
   * @param {Grip} grip @param {number | null} square @returns {[number, number] | null}
   */
  static #result({ square: held, jump }, square) {
    if (square === null || (!jump && square === held)) return null;
    if (!jump) return [held, square];
    return jump[0] === held ? [square, jump[1]] : [jump[0], square];
  }

  /**
   * A ladder stays a ladder, and a snake a snake. So to carry the top of a ladder below its foot is
   * to ask for a new snake from there.
   * @param {Grip} grip @param {number | null} square @returns {Grip}
   */
  #meant(grip, square) {
    return Gestures.#overturns(grip, square) && this.#canStart(grip.square)
      ? { square: grip.square, jump: null }
      : grip;
  }

  /** @param {Grip} grip @param {number | null} square */
  static #overturns(grip, square) {
    const result = Gestures.#result(grip, square);
    return grip.jump && result && (result[1] - result[0]) * (grip.jump[1] - grip.jump[0]) < 0;
  }

  /** @param {Grip} held @param {number | null} square @returns {Partial<Game>} */
  #changes(held, square) {
    const { draft, game } = this.bench.editor.kept;
    const grip = this.#meant(held, square);
    const result = Gestures.#result(grip, square);
    const others = new Map([...draft.jumps].filter(([from]) => from !== grip.jump?.[0]));
    if (!result) return { jumps: others };
    if (grip.jump && Gestures.#overturns(grip, square)) {
      const why = `That would turn the ${jumpName(...grip.jump)} upside down`;
      throw new Slip(`${why}, and no new jump can start on ${grip.square}.`);
    }
    if (!game.jumps.has(result[0])) others.delete(result[0]); // one that is left out gives way
    const taken = others.get(result[0]);
    if (taken !== undefined) {
      const jump = jumpName(result[0], taken);
      throw new Slip(`Square ${result[0]} already has the ${jump}. Choose another.`);
    }
    addJump(others, ...result, game.size);
    return { jumps: others };
  }

  /** @param {number | null} square */
  #carry(square) {
    const { grip, bench } = this;
    const allowed = !grip || !slipIn(() => bench.show(this.#changes(grip, square)));
    if (!allowed) bench.show({});
    this.#hover(square, allowed);
  }

  /** @param {number | null} square */
  #putDown(square) {
    const { bench } = this;
    const grip = this.grip && this.#meant(this.grip, square);
    if (!grip || square === grip.square || (square === null && !grip.jump)) return this.cancel();
    const result = Gestures.#result(grip, square);
    let deed = grip.jump ? `Removed the ${jumpName(...grip.jump)}.` : "";
    if (result) deed = `${grip.jump ? "Now a" : "A new"} ${jumpName(...result)}.`;
    this.cursor = square ?? grip.square;
    bench.edit(() => this.#changes(grip, square), deed);
  }

  /** @param {number} square */
  #describe(square) {
    const jump = this.#jumpAt(square);
    const value = this.bench.shading?.words(square);
    return `Square ${square}${jump ? `, ${jumpName(...jump)}` : ""}${value ? `: ${value}` : ""}.`;
  }

  /** Outline a square, and say what is there or would be. @param {number | null} square */
  #hover(square, allowed = true) {
    const { grip, bench } = this;
    this.over = square;
    bench.surface.classList.toggle("snl-holding", grip !== null);
    let label = square === null ? "" : bench.shading?.words(square);
    if (grip?.jump && square === null && this.press) label = "let go to remove";
    else if (grip && square !== grip.square) label = Gestures.#result(this.#meant(grip, square), square)?.join(" to ");
    if (!allowed) label = "not here";
    const marked = [grip?.square ?? null, square].filter((k) => k !== null);
    drawMarks(this.marks, bench.picture.layout, [...new Set(marked)], label ?? "");
  }
}
