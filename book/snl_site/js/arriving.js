// What is in view when a page opens.
/* global MathJax */

/** On a phone the menu has no size until it is opened. */
export function keepLessonInView() {
  const present = document.querySelector(".bd-docs-nav a.current");
  if (!present) return;
  const centre = () => {
    const menu = present.closest(".bd-sidebar-primary, dialog");
    if (!menu) return;
    const [link, room] = [present.getBoundingClientRect(), menu.getBoundingClientRect()];
    const hidden = link.top < room.top + 80 || link.bottom > Math.min(room.bottom, innerHeight);
    if (hidden) menu.scrollTop += link.top - room.top - room.height / 2;
  };
  addEventListener("load", centre);
  document.querySelector(".primary-toggle")?.addEventListener("click", () => setTimeout(centre));
}

/** Typesetting the maths moves the place that a link leads to. A term is shown with its whole definition. */
export function keepTargetInView() {
  const target = document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!target || visit?.type !== "navigate") return; // on a return, the browser knows the place
  let moved = false;
  for (const type of ["wheel", "touchstart", "keydown", "pointerdown"]) {
    addEventListener(type, () => (moved = true), { once: true, passive: true });
  }
  addEventListener("load", async () => {
    if (typeof MathJax !== "undefined") await MathJax.startup?.promise;
    await document.fonts.ready;
    const whole = target.closest(".snl-definition") ?? target.closest("p") ?? target;
    if (!moved) whole.scrollIntoView({ behavior: "instant" });
  });
}
