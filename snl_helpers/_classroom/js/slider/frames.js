// Sliders on the static site, over pictures that were drawn when it was built. The controls are in
// the page hidden, so that a page without JavaScript shows a still and no dead control.

import { ignoreSwipes } from "./swipes.js";
import { toolbarFor } from "./toolbar.js";

/** @param {HTMLElement} figure */
export function startSliders(figure) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (figure.querySelector(selector));
  const picture = part("img");
  const status = part("[role=status]");
  const inputs = [...figure.querySelectorAll("input")];
  /** @type {string[][]} */
  const values = inputs.map((input) => JSON.parse(input.dataset.values ?? ""));
  let loading = false;

  const wanted = () => {
    const frame = inputs.reduce((k, input) => k * (+input.max + 1) + +input.value, 0);
    return `${figure.dataset.frames}/${frame}.webp`;
  };

  // One frame loads at a time, and the old one stays until it is ready. On a slow line a
  // drag therefore skips frames, and always ends on the right one.
  async function catchUp() {
    if (loading) return;
    loading = true;
    const sign = setTimeout(() => figure.classList.add("snl-loading"), 250);
    try {
      while (picture.getAttribute("src") !== wanted()) {
        const address = wanted();
        await Object.assign(new Image(), { src: address }).decode();
        picture.setAttribute("src", address);
      }
      status.textContent = "";
    } catch {
      status.textContent = "That picture did not load. Move the slider to try again.";
    }
    clearTimeout(sign);
    figure.classList.remove("snl-loading");
    loading = false;
  }

  // Room for the longest value, so that no track changes length under the reader's thumb.
  const room = Math.max(...values.flat().map(widthOf));
  inputs.forEach((input, k) => {
    const readout = /** @type {HTMLElement} */ (input.nextElementSibling);
    readout.style.width = `${room + 0.5}ch`;
    const update = () => {
      readout.textContent = values[k][+input.value];
      input.setAttribute("aria-valuetext", readout.textContent);
      catchUp();
    };
    ignoreSwipes(input);
    input.addEventListener("input", update);
    update();
  });
  part(".snl-controls").hidden = false;
  figure.append(playButtons(figure, inputs));
}

/**
 * In characters. A long value takes two lines, or a phone would have no room for the track.
 * @param {string} value
 */
function widthOf(value) {
  return Math.max(Math.min(value.length, 10), ...value.split(" ").map((word) => word.length));
}

/** @param {HTMLElement} figure @param {HTMLInputElement[]} inputs */
function playButtons(figure, inputs) {
  const sliders = inputs.map((input) => ({
    label: input.previousElementSibling?.textContent ?? "",
    count: +input.max + 1,
  }));
  return toolbarFor(figure, sliders, async (k, first) => {
    const input = inputs[k];
    if (input.value !== input.max) input.stepUp();
    else if (first) input.value = "0";
    input.dispatchEvent(new Event("input"));
    return input.value !== input.max;
  });
}
