// Reading on a small screen: what is too wide says so, and the Contents drawer gets out of the way.

const SCROLLERS = "div.math, mjx-container[display], pre, .text_html, .pst-scrollable-table-container";
/** @type {WeakMap<Element, HTMLElement>} */
const signs = new WeakMap();

/** @param {Element} element */
function scrolls(element) {
  const hiddenWidth = element.scrollWidth - element.clientWidth;
  return hiddenWidth > 3 && /auto|scroll/.test(getComputedStyle(element).overflowX);
}

/** @param {Element} element */
function newSign(element) {
  const sign = document.createElement("div");
  Object.assign(sign, { className: "snl-more", textContent: "scroll sideways →" });
  sign.setAttribute("aria-hidden", "true");
  (element.closest("div.math") ?? element).after(sign);
  signs.set(element, sign);
  return sign;
}

/** @param {Element} article */
function markWideParts(article) {
  const parts = [...article.querySelectorAll(SCROLLERS)];
  const wide = new Set(parts.filter(scrolls)); // measured first, so that the page is laid out once
  for (const part of parts) {
    const sign = signs.get(part) ?? (wide.has(part) ? newSign(part) : null);
    if (sign) sign.hidden = !wide.has(part);
  }
}

export function suitSmallScreens() {
  for (const output of document.querySelectorAll(".cell_output pre")) {
    output.classList.toggle("snl-columns", / {2}|^ ?\[/m.test(output.textContent));
  }

  // The article changes size when maths is typeset, a fold opens or the phone is turned.
  const article = document.querySelector("article.bd-article");
  if (article) {
    new ResizeObserver(() => requestAnimationFrame(() => markWideParts(article))).observe(article);
  }

  const drawer = document.getElementById("pst-secondary-sidebar-modal");
  if (drawer instanceof HTMLDialogElement) {
    drawer.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a[href^='#']")) drawer.close();
    });
  }
}
