"""The manual's table of limits, written from the package's own."""

import re
from pathlib import Path

from snl_helpers._base import limits

from .templating import render

PAGE = Path(__file__).resolve().parents[1] / "limits.md"
TABLE = re.compile(r"(?m)^\| What \| Limit \|\n(?:\|.*\n)+")


def current_page() -> str:
    """The page, with its table of limits made afresh."""
    table = render("tools/templates/limits.md", limits=limits, n="{:,}".format)
    return TABLE.sub(lambda _: table, PAGE.read_text(encoding="utf-8"))
