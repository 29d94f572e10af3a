"""axe's WCAG 2.1 AA rules."""

from axe_playwright_python.sync_playwright import Axe

RULES = {
    "runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]},
    "resultTypes": ["violations"],
    "preload": False,  # it would fetch the style sheets, which none of these rules needs
}
# A colour caught half-way through a fade would be reported as poor contrast.
NO_FADES = "*, *::before, *::after { transition: none !important; animation: none !important }"
RUN = "async (rules) => (await axe.run(document, rules)).violations"


def violations(tab):
    """The serious faults, anywhere in the page."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.add_style_tag(content=NO_FADES)
        tab.page.evaluate(Axe().axe_script)
    return [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in tab.page.evaluate(RUN, RULES)
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]
