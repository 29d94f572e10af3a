"""Leaving out the scripts and styles that Jupyter Book adds to pages which have no use for them.

They come to nearly two megabytes a page, which a phone would have to fetch and compile.
"""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config


def add_template(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def unused(page: str, context: dict[str, Any]) -> list[str]:
    """Words that mark the scripts and styles which this page can do without."""
    classes = set(" ".join(re.findall(r'class="([^"]*)"', context.get("body", ""))).split())
    # Thebe, for remote kernels, throws on every page. The theme has its icons in a font as well.
    words = ["thebe", "fontawesome.js"]
    if not any(name.startswith("sd-") for name in classes):
        words += ["sphinx-design", "design-tabs"]
    if not classes & {"toggle", "dropdown"}:
        words += ["togglebutton"]
    if page != "search" and str(context["theme_search_as_you_type"]).lower() != "true":
        words += ["searchtools.js", "language_data.js", "searchindex.js"]
    if page != "search" and "math" not in classes:
        words += ["mathjax"]
    return words


def drop_unused(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    words = unused(page, context)

    def wanted(text: str) -> bool:
        return not any(word in text.lower() for word in words)

    def without_unused(html: str) -> str:
        return re.sub(r"<script[^>]*></script>", lambda tag: tag[0] if wanted(tag[0]) else "", html)

    for key in ("script_files", "css_files"):
        context[key] = [
            asset
            for asset in context[key]
            if wanted(f"{asset.filename} {asset.attributes.get('body')}")
        ]
    context["without_unused"] = without_unused
