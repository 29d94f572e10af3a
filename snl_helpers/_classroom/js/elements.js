// Making elements. Strings among their children become text, and are never read as markup.

import { ignoreSwipes } from "./slider/swipes.js";

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} Kind
 * @param {Kind} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function filled(element, attributes, children = []) {
  for (const name in attributes) {
    const value = String(attributes[name]);
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  if (children.length) element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @typedef {{tag: keyof SVGElementTagNameMap, attributes: Attributes, text: string}} Shape */

/** @param {Shape["tag"]} tag @param {Attributes} attributes @returns {Shape} */
export function shape(tag, attributes, text = "") {
  return { tag, attributes, text };
}

/** @type {WeakMap<Element, string>} the tag and the names of the attributes */
const KIND_OF = new WeakMap();

/**
 * Make these shapes the children of a parent. Those that are there are altered where they can be,
 * since adding or removing an element makes the page's style sheets look at all its neighbours.
 * @param {Element} parent @param {Shape[]} shapes
 */
export function redraw(parent, shapes) {
  const children = [...parent.children];
  shapes.forEach(({ tag, attributes, text }, k) => {
    const kind = `${tag} ${Object.keys(attributes)}`;
    if (KIND_OF.get(children[k]) === kind) return setText(filled(children[k], attributes), text);
    const element = svg(tag, attributes, text);
    KIND_OF.set(element, kind);
    if (children[k]) children[k].replaceWith(element);
    else parent.append(element);
  });
  for (const spare of children.slice(shapes.length)) spare.remove();
}

/** Change an element's text where it stands, and only if it differs. @param {Element} element @param {string} text */
export function setText(element, text) {
  const node = element.firstChild;
  if (element.textContent === text) return;
  if (text && node instanceof Text && !node.nextSibling) node.data = text;
  else element.textContent = text;
}

/** @param {string} label @param {() => void} pressed @param {Attributes} attributes */
export function button(label, pressed, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", pressed);
  return made;
}

/** @param {Node[]} children */
export function row(...children) {
  return html("div", { class: "snl-row" }, ...children);
}

/** @param {string} label @param {Node[]} control */
export function field(label, ...control) {
  return html("label", { class: "snl-field" }, html("span", {}, label), ...control);
}

/** @param {[value: string, label: string][]} options @param {(value: string) => void} chosen */
export function menu(options, chosen) {
  const made = html("select", {}, ...options.map(([value, label]) => new Option(label, value)));
  made.addEventListener("change", () => chosen(made.value));
  return made;
}

/**
 * A labelled range, and a box in which its value can be typed. `moved` is called all through a
 * drag. `chosen` is called at its end, or with whatever was typed.
 * @param {string} label @param {[number, number]} range
 * @param {(value: number) => void} moved @param {(text: string, control: Element) => void} chosen
 */
export function slider(label, [min, max], moved, chosen) {
  const input = html("input", { type: "range", min, max, autocomplete: "off" });
  const box = html("input", { type: "text", inputmode: "numeric", autocomplete: "off" });
  const element = html("div", { class: "snl-range" }, field(label, input), box);
  filled(box, { "aria-label": `${label}, as a number` });
  ignoreSwipes(input);
  input.addEventListener("input", () => moved(+input.value));
  input.addEventListener("change", () => chosen(input.value, element));
  box.addEventListener("change", () => {
    chosen(box.value.trim(), element);
    box.value = input.value;
  });
  const set = (/** @type {number} */ value) => {
    if (+input.value !== value) input.value = String(value);
    if (box.dataset.value !== String(value)) box.value = box.dataset.value = String(value);
  };
  return { element, input, set };
}

/** Scroll no further than it takes to have this on the screen. @param {Element} element */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest", behavior: wantsStillness() ? "instant" : "smooth" });
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
