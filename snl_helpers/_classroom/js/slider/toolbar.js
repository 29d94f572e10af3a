// The buttons that play a slider, and that give a figure the whole screen.

/** @param {string} label */
function toolButton(label) {
  return Object.assign(document.createElement("button"), {
    type: "button",
    className: "snl-tool",
    textContent: label,
  });
}

/**
 * The class does the layout, so a browser that has no full screen (an iPhone's) fills its window.
 * @param {HTMLElement} figure
 */
export function fullScreenButton(figure) {
  const made = toolButton("Full screen");
  const fill = (/** @type {boolean} */ full) => {
    figure.classList.toggle("snl-full", full);
    made.textContent = full ? "Leave full screen" : "Full screen";
  };
  made.classList.add("snl-last");
  made.addEventListener("click", () => {
    const full = !figure.classList.contains("snl-full");
    fill(full);
    if (full && document.fullscreenEnabled) figure.requestFullscreen();
    if (!full && document.fullscreenElement) document.exitFullscreen();
  });
  figure.addEventListener("fullscreenchange", () => {
    if (document.fullscreenElement !== figure) fill(false);
    // The reader may have tapped again while the browser was still opening the full screen.
    else if (!figure.classList.contains("snl-full")) document.exitFullscreen();
  });
  return made;
}

/**
 * A row of buttons: one to play each slider, and one for the full screen. `advance(k, first)` moves
 * slider k on by one, or back to its beginning if `first` finds it at its end. When its picture is
 * ready, it says whether there is further to go. Touching anything else in the figure stops the play.
 * @param {HTMLElement} figure
 * @param {{label: string, count: number}[]} sliders
 * @param {(k: number, first: boolean) => Promise<boolean>} advance
 */
export function toolbarFor(figure, sliders, advance) {
  /** @type {{k: number} | null} */
  let playing = null;
  const buttons = sliders.map(() => toolButton(""));
  const show = (/** @type {{k: number} | null} */ run) => {
    playing = run;
    buttons.forEach((made, k) => {
      const verb = run?.k === k ? "Pause" : "Play";
      made.textContent = sliders.length > 1 ? sliders[k].label : verb;
      made.ariaLabel = `${verb} ${sliders[k].label}`;
      made.dataset.sign = run?.k === k ? "pause" : "play";
    });
  };
  buttons.forEach((made, k) =>
    made.addEventListener("click", async () => {
      if (playing?.k === k) return show(null);
      const run = { k };
      const pace = Math.max(120, Math.min(800, 9000 / sliders[k].count));
      show(run);
      for (let first = true; playing === run; first = false) {
        const [more] = await Promise.all([
          advance(k, first),
          new Promise((done) => setTimeout(done, pace)),
        ]);
        if (playing === run && !(more && figure.isConnected)) show(null);
      }
    }),
  );
  show(null);

  const bar = Object.assign(document.createElement("div"), { className: "snl-toolbar" });
  bar.append(...buttons, fullScreenButton(figure));
  for (const type of ["pointerdown", "keydown"]) {
    figure.addEventListener(
      type,
      ({ target }) => target instanceof Node && !bar.contains(target) && show(null),
      true,
    );
  }
  return bar;
}
