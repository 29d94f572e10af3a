// Living inside a notebook.

/**
 * JupyterLab takes a key on a button as a command, so that D twice would delete the cell. So every
 * key is kept from it, but for saving. It heeds this attribute only on the element with the focus.
 * @param {HTMLElement} widget
 */
export function keepKeysFromJupyter(widget) {
  const keep = (/** @type {EventTarget | null} */ target, /** @type {boolean} */ kept) => {
    if (target instanceof Element) target.toggleAttribute("data-lm-suppress-shortcuts", kept);
  };
  widget.addEventListener("focusin", ({ target }) => keep(target, true));
  widget.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) =>
    keep(target, !((ctrlKey || metaKey) && key.toLowerCase() === "s")),
  );
}

/**
 * Colab and VS Code show outputs in a frame that fits its content, so its height is no measure of
 * the room there is.
 * @param {HTMLElement} widget
 */
export function measureRoom(widget) {
  if (window !== window.top) widget.style.setProperty("--snl-window", `${0.85 * screen.height}px`);
}

/**
 * What a widget's work is stored under. The users of a JupyterHub differ in how its address begins.
 * @param {WidgetModel} model
 */
export function nameInNotebook(model) {
  const server = /^.*\/user\/[^/]+/.exec(location.pathname)?.[0] ?? "";
  return `${server}:${model.get("name")}`;
}

/** @param {WidgetModel} model @param {string} name @param {unknown} value */
export function tellPython(model, name, value) {
  model.set(name, value);
  model.save_changes();
}
