// A slider jumps to a finger as soon as it is touched, even by one that only means to scroll.

const SIDEWAYS = 12; // pixels

/**
 * Hold back a touch until it is known to be no scroll. Call this before adding other listeners.
 * @param {HTMLInputElement} input
 */
export function ignoreSwipes(input) {
  /** @type {{value: string, x: number, scrolled: boolean} | null} */
  let touch = null;
  const letThrough = () => {
    const moved = touch && !touch.scrolled && touch.value !== input.value;
    touch = null;
    if (moved) input.dispatchEvent(new Event("input"));
  };
  input.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    touch = pointerType === "mouse" ? null : { value: input.value, x: clientX, scrolled: false };
  });
  input.addEventListener("pointermove", ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.x) > SIDEWAYS) letThrough();
  });
  input.addEventListener("pointerup", letThrough);
  input.addEventListener("pointercancel", () => {
    if (!touch) return;
    touch.scrolled = true;
    input.value = touch.value;
  });
  for (const type of ["touchend", "touchcancel"]) {
    input.addEventListener(type, () => setTimeout(() => (touch = null))); // after its last change
  }
  for (const type of ["input", "change"]) {
    input.addEventListener(type, (event) => {
      if (touch) event.stopImmediatePropagation();
      if (touch?.scrolled) input.value = touch.value;
    });
  }
}
