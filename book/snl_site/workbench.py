"""A workbench on the site: its markup, and its script for the pages that have one."""

import json
import re
from html import escape
from typing import Any

from sphinx.application import Sphinx
from tools import edition
from tools.templating import render

OWN_PAGES = {"board": "book/play", "chain": "book/chain"}
CITED = (1, 3, 4, 15, 17)  # by the live chain's working
LINK = re.compile(r"\[([^\[\]]+)\]\(([./\w]*(?:chain|play))\.ipynb(#[^)]*=[^)]*)\)")


def with_raw_links(markdown: str) -> str:
    """A link that holds a chain or a game, as HTML. MyST would look for a heading of that name."""
    return LINK.sub(
        lambda link: f'<a href="{link[2]}.html{escape(link[3])}">{link[1]}</a>', markdown
    )


def markup(app: Sphinx, docname: str, control: dict[str, Any], address: str) -> str:
    def link(page: str) -> str:
        return app.builder.get_relative_uri(docname, page) or ""

    own = OWN_PAGES[control["subject"]]
    setup = control["setup"] | {"page": link(own) if own in app.env.found_docs else None}
    if control["subject"] == "chain":
        numbered = {edition.lesson_number(page): page for page in edition.pages()}
        setup["lessons"] = {k: link(numbered[k]) for k in CITED if k in numbered}
    values = control | {"setup": json.dumps(setup), "is_own_page": docname == own}
    return render("snl_site/markup/workbench.html", **values, address=address)


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    for subject in OWN_PAGES:
        if f'class="snl-workbench" data-subject="{subject}"' in context.get("body", ""):
            app.add_css_file(f"site-{subject}.css", priority=900)
            app.add_js_file(f"site-{subject}.js", loading_method="defer")
    if page in OWN_PAGES.values():
        app.add_css_file("play.css", priority=900)
    if page == OWN_PAGES["board"]:
        app.add_js_file("puzzles.js", loading_method="defer")
