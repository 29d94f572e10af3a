// Making and moving jumps on the board. A drag, two taps and two presses of Enter all do the same:
// pick up one end of a jump, carry it, and put it down.

import { button, row, svg } from "./elements.js";
import { drawMarks } from "./picture.js";
import { Slip, addJump, slipIn } from "./text.js";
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

export class Gestures {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    /** @type {Grip | null} */ this.grip = null;
    /** @type {number | null} */ this.over = null;
    /** @type {{from: number, moved: boolean} | null} */ this.press = null;
    this.cursor = 1;
    this.marks = svg("g", { class: "snl-marks" });
    this.choices = row(
      button("Remove it", () => this.#putDown(null)),
      button("New jump from here", () => this.#pickUp(this.grip?.square ?? this.cursor, true)),
    );
    this.choices.classList.add("snl-choices");
    this.choices.hidden = true;
    const refocus = () => bench.surface.focus({ preventScroll: true });
    this.choices.addEventListener("click", refocus, true); // before the button can vanish

    const { surface } = bench;
    surface.addEventListener("pointerdown", (event) => this.#pressed(event));
    surface.addEventListener("pointermove", (event) => this.#moved(event));
    surface.addEventListener("pointerup", (event) => this.#released(event));
    surface.addEventListener("pointercancel", () => {
      this.cancel("The page scrolled. To draw up or down, tap one square and then the other.");
    });
    surface.addEventListener("pointerleave", () => this.grip || this.#hover(null));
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

  cancel(words = "The board is as it was.") {
    const held = this.grip;
    this.reset();
    if (!held) return;
    this.bench.show({});
    this.bench.say(words);
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const square = this.bench.picture.squareUnder(event);
    if (square === null) return this.cancel();
    this.bench.surface.setPointerCapture(event.pointerId);
    this.press = { from: square, moved: false };
    this.cursor = square;
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    if (!event.isPrimary) return;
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
    if (!press.moved) this.#tapped(press.from);
    else if (this.grip) this.#putDown(this.bench.picture.squareUnder(event));
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROW_KEYS) {
      const { layout } = this.bench.picture;
      const [[x, y], [right, down]] = [layout.centre(this.cursor), ARROW_KEYS[event.key]];
      const fromStart = this.cursor === 0 && down <= 0 && right >= 0;
      this.cursor = fromStart ? 1 : (layout.squareAt([x + right, y + down]) ?? this.cursor);
      this.#carry(this.cursor);
      this.bench.say(`${this.#describe(this.cursor)} ${this.grip ? this.bench.outcome() : ""}`);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#tapped(this.cursor);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      if (!this.grip && this.#jumpAt(this.cursor)) this.#pickUp(this.cursor);
      this.#putDown(null);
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
    const canStart = square > 0 && square < game.size && !game.jumps.has(square);
    this.grip = jump || canStart ? { square, jump } : null;
    this.choices.hidden = !jump || this.press !== null;
    this.choices.children[1].toggleAttribute("hidden", !canStart);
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

  /** @param {Grip} grip @param {number | null} square @returns {Partial<Game>} */
  #changes(grip, square) {
    const { draft, game } = this.bench.editor.kept;
    const result = Gestures.#result(grip, square);
    const others = new Map([...draft.jumps].filter(([from]) => from !== grip.jump?.[0]));
    if (!result) return { jumps: others };
    const taken = others.get(result[0]);
    if (taken !== undefined) {
      const where = game.jumps.has(result[0]) ? "" : ", which is set aside";
      throw new Slip(
        `Square ${result[0]} already has the ${jumpName(result[0], taken)}${where}. Choose another.`,
      );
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
    const { grip, bench } = this;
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
    else if (grip && square !== grip.square) label = Gestures.#result(grip, square)?.join(" to ");
    if (!allowed) label = "not here";
    const marked = [grip?.square ?? null, square].filter((k) => k !== null);
    drawMarks(this.marks, bench.picture.layout, [...new Set(marked)], label ?? "");
  }
}
