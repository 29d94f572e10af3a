// A panel that folds away behind a chip.

import { button, filled, html, reveal } from "../elements.js";

const PAUSE = 150; // milliseconds

export class Folding {
  /**
   * @param {string} name @param {{title: string, parts: Node[], update: () => void}} panel
   * @param {boolean} open @param {() => void} toggled
   */
  constructor(name, { title, parts, update }, open, toggled) {
    const section = html(
      "div",
      { class: "snl-panel", role: "group", "aria-label": title, "data-panel": name },
      ...parts,
    );
    section.hidden = !open;
    const toggle = () => {
      section.hidden = !section.hidden;
      toggled();
      if (!section.hidden) reveal(section);
    };
    this.section = section;
    this.chip = button(title, toggle, { class: "snl-chip" });
    this.draw = update;
    this.inView = true;
    this.timer = 0;
    // What is about to be used must not be stale.
    for (const type of ["pointerdown", "focusin"]) {
      section.addEventListener(type, () => this.timer && this.update(false));
    }
    new IntersectionObserver(
      (seen) => (this.inView = seen[seen.length - 1].isIntersecting),
    ).observe(section);
  }

  /** @param {boolean} midEdit whether more is on its way, so that a panel off the screen can wait for a pause */
  update(midEdit) {
    filled(this.chip, { "aria-expanded": !this.section.hidden });
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.section.hidden) return;
    if (this.inView || !midEdit) this.draw();
    else this.timer = setTimeout(() => this.update(false), PAUSE);
  }
}
