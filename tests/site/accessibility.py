"""axe's WCAG 2.1 AA rules."""

from axe_playwright_python.sync_playwright import Axe

RULES = {
    "runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]},
    "resultTypes": ["violations"],
    "preload": False,  # it would fetch the style sheets, which none of these rules needs
}
# A colour caught half-way through a fade would be reported as poor contrast.
NO_FADES = "*, *::before, *::after { transition: none !important; animation: none !important }"
#: Contrast is four fifths of axe's work. Texts with the same colours and font, inside the same
#: kinds of element, have the same contrast, so it is measured on the first two of each kind.
RUN = """async (rules) => {
  const kinds = new Map([[document.documentElement, ""]]);
  const seen = new Map();
  for (const element of document.querySelectorAll("body, body *:not(mjx-container *)")) {
    const { color, background, font, opacity } = getComputedStyle(element);
    const own = [element.tagName, element.getAttribute("class"), color, background, font, opacity];
    const kind = `${kinds.get(element.parentElement)} ${own}`;
    if (!seen.has(kind)) seen.set(kind, { number: seen.size, texts: 0 });
    kinds.set(element, seen.get(kind).number);
    const words = [...element.childNodes].some((n) => n instanceof Text && n.data.trim());
    const shown = (words || "value" in element) && element.checkVisibility();
    element.toggleAttribute("data-contrast", Boolean(shown && seen.get(kind).texts++ < 2));
  }
  for (const token of document.querySelectorAll(".highlight pre > span:not([data-contrast])")) {
    if (!token.children.length) token.replaceWith(token.textContent);  // axe need not place it
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-contrast]" }] });
  return (await axe.run(document, rules)).violations;
}"""
#: Most of a lesson's elements are inside formulas, where MathJax repeats the same few kinds.
EMPTY_FORMULAS = """() => {
  const formulas = [...document.querySelectorAll("mjx-container:not(:has(a))")].slice(5);
  const parts = formulas.flatMap((formula) => [...formula.children]);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  parts.forEach((part, k) => {
    Object.assign(part.style, { width: `${boxes[k].width}px`, height: `${boxes[k].height}px` });
    part.replaceChildren();
  });
}"""


def violations(tab):
    """The serious faults. All formulas but the first five are left as empty boxes of their size."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(EMPTY_FORMULAS)
        tab.page.add_style_tag(content=NO_FADES)  # second, since it restyles every element
        tab.page.evaluate(Axe().axe_script)
    return [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in tab.page.evaluate(RUN, RULES)
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]
