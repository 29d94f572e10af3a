"""A problem's Markdown as HTML, with its mathematics left for MathJax."""

from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _for_mathjax(tex: str, options: dict[str, Any]) -> str:
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


@cache
def _markdown() -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    return reader.use(dollarmath_plugin, allow_labels=False, renderer=_for_mathjax)


def as_html(text: str) -> str:
    return str(_markdown().render(text))
