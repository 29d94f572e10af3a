// Living inside JupyterLab.

/**
 * JupyterLab takes a key on a button as a command, so that D twice would delete the cell. It heeds
 * this attribute only on the very element that has the focus.
 * @param {HTMLElement} widget
 */
export function keepKeysFromJupyter(widget) {
  widget.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) target.dataset.lmSuppressShortcuts = "true";
  });
}
