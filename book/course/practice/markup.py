"""Markdown as HTML, with its mathematics left for MathJax, or set as MathML where there is none."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

Typesetter = Callable[[str, dict[str, Any]], str]


def _for_mathjax(tex: str, options: dict[str, Any]) -> str:
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


def _mathml(tex: str, options: dict[str, Any]) -> str:
    """The converter knows no `aligned`, and does not escape what is in `\\text`."""
    plain = re.sub(r"(?<=\\\\)\[\d+pt\]", "", tex).replace("<", r"\lt ").replace(">", r"\gt ")
    plain = plain.replace(r"\begin{aligned}", r"\begin{array}{rl}").replace("{aligned}", "{array}")
    try:
        mathml = convert(plain, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has no one error for TeX that it cannot read, as a lecturer's may be
        return f"<code>{escape(tex)}</code>"
    # Without a font for mathematics, brackets do not stretch. So the page draws a matrix's own.
    mathml = mathml.replace("<mo>&#x00028;</mo><mtable>", '<mtable class="bracketed">')
    return mathml.replace("</mtable><mo>&#x00029;</mo>", "</mtable>")


@cache
def _markdown(typesetter: Typesetter) -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    return reader.use(dollarmath_plugin, allow_labels=False, renderer=typesetter)


def as_html(text: str) -> str:
    return str(_markdown(_for_mathjax).render(text))


@cache  # a class shares most of its methods
def as_mathml(text: str) -> str:
    return str(_markdown(_mathml).render(text))
