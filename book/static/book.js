// The site's script. book/snl_site/controls.py writes the markup of sliders with the controls
// hidden, so that a page without JavaScript shows a still and no dead control.
(() => {
  "use strict";

  function startSlider(figure) {
    const picture = figure.querySelector("img");
    const status = figure.querySelector("[role=status]");
    const inputs = [...figure.querySelectorAll("input")];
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
      loading = false;
    }

    // Room for the longest value, so that no track changes length under the reader's thumb.
    // A long one takes two lines, or a phone would have no room for the track.
    const all = inputs.flatMap((i) => JSON.parse(i.dataset.values));
    const needs = (v) => Math.max(Math.min(v.length, 10), ...v.split(" ").map((word) => word.length));
    const room = Math.max(...all.map(needs));
    for (const input of inputs) {
      const values = JSON.parse(input.dataset.values);
      input.nextElementSibling.style.width = `${room + 0.5}ch`;
      const update = () => {
        input.setAttribute("aria-valuetext", values[input.value]);
        input.nextElementSibling.textContent = values[input.value];
        catchUp();
      };
      input.addEventListener("input", update);
      update();
    }
    figure.querySelector(".snl-controls").hidden = false;
  }

  // Keep a comma or a full stop on the same line as the formula before it.
  function holdPunctuation(formula) {
    const after = formula.nextSibling;
    if (after?.nodeType !== Node.TEXT_NODE || !/^[.,:;?)]/.test(after.data)) return;
    after.splitText(1);
    const both = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
    formula.before(both);
    both.append(formula, after);
  }

  document.querySelectorAll("span.math").forEach(holdPunctuation);
  document.querySelectorAll(".snl-slider").forEach(startSlider);

  // JupyterLite needs a web server and WebAssembly.
  for (const link of document.querySelectorAll(".snl-lite")) {
    link.hidden = !(location.protocol.startsWith("http") && window.WebAssembly);
  }

  // Search fetches pages for its previews, which a browser forbids on file://.
  if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
})();
