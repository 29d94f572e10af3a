"""The workbench on the site: its markup, and its script for the pages that have one."""

import json
from typing import Any

from sphinx.application import Sphinx
from tools.templating import render

OWN_PAGE = "book/play"


def markup(app: Sphinx, docname: str, control: dict[str, Any], address: str) -> str:
    setup = control["setup"] | {"page": app.builder.get_relative_uri(docname, OWN_PAGE) or ""}
    values = control | {"setup": json.dumps(setup), "is_own_page": docname == OWN_PAGE}
    return render("snl_site/markup/workbench.html", **values, address=address)


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if 'class="snl-workbench"' in context.get("body", ""):
        app.add_css_file("site-board.css", priority=900)
        app.add_js_file("site-board.js", loading_method="defer")
    if page == OWN_PAGE:
        app.add_css_file("play.css", priority=900)
        app.add_js_file("puzzles.js", loading_method="defer")
