"""What the stages of the reader return, and the checks on each number and jump."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from .._base.checks import shown


class Unreadable(ValueError):
    """Text that cannot be read with certainty. A remedy is given only if obeying it is safe."""

    def __init__(self, line: int, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause}. {remedy}".strip())
        self.line = line


class Jump(NamedTuple):
    line: int
    start: int
    end: int


class Size(NamedTuple):
    line: int
    size: int


class Found(NamedTuple):
    jumps: Sequence[Jump] = ()
    sizes: Sequence[Size] = ()
    name: str = ""


def number(text: str, line: int) -> int:
    """A square's number. A spreadsheet's 4.0 serves, but 1.000 might be a thousand."""
    if re.fullmatch(r"\+?\d{1,12}(?:[.,](?!000$)0+|(?:\.\d{1,20})?[eE]\+0?\d)?", text):
        value = Decimal(text.replace(",", "."))
        if value == int(value):
            return int(value)
    what = shown(text) if text else "an empty cell"
    raise Unreadable(line, f"{what} is not a square")


def jump(line: int, a: int, b: int, kind: str | None, role: str = "start") -> Jump:
    """The jump whose first number, `a`, has this role. It must suit its kind."""
    if role in ("top", "bottom"):
        if not kind:
            cause = f"{a} and {b} are the top and bottom of either a snake or a ladder"
            raise Unreadable(line, cause, "Say which.")
        role = "start" if (role == "top") == (kind == "snake") else "end"
    found = Jump(line, b, a) if role == "end" else Jump(line, a, b)
    goes_up = found.end > found.start
    if kind and a != b and goes_up != (kind == "ladder"):
        way = "up" if goes_up else "down"
        raise Unreadable(
            line, f"{found.start}→{found.end} is listed as a {kind}, but it goes {way}"
        )
    return found
