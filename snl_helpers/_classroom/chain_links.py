"""A chain as the part of a link after #. js/chain/links.js reads and writes the same form.

A link holds what the reader typed, so it may hold a row that does not yet sum to 1.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple
from urllib.parse import quote, unquote_plus

from .._base import limits
from .._base.checks import instance, one_of, shown
from ..chain import Chain

KEYS = ("P", "names", "start", "goal", "at")
DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
CHANCE = re.compile(rf"({DECIMAL}) ?(?:/ ?({DECIMAL})|(%))?")


class Sketch(NamedTuple):
    """A chain as it stands in the page. Every part is text, and `at` places the states."""

    rows: list[list[str]]
    names: list[str]
    start: str
    goal: list[str]
    at: list[list[str]]


def holds_a_chain(link: str) -> bool:
    return bool(re.search("(?:^|[#&]|%23|%26)P(?:=|%3D)", link))


def read(link: str) -> Sketch:
    """The sketch in a link, with or without what comes before its #."""
    instance(link, str, '"chain.html#P=4/5,1/5;1/2,1/2"')
    whole = link if "=" in link else unquote_plus(link)  # a message may have encoded it all
    fragment = whole.split("#", 1)[-1].strip()
    fragment = re.sub(r"[.,;!?]+$" if "(" in fragment else r"[.,;!?)]+$", "", fragment)
    given: dict[str, str] = {}
    for key, _, value in (part.partition("=") for part in fragment.split("&") if part):
        if one_of(key, "A part of a link", KEYS) in given:
            raise ValueError(f"The link gives {key} twice. Keep only one.")
        given[key] = value

    rows = _table(given.get("P", ""))
    n = _checked_size(len(rows))
    if any(len(row) != n for row in rows):
        raise ValueError(
            f"The link's P has {n} rows, so each needs {n} entries. Write it as in "
            "P=4/5,1/5;1/2,1/2."
        )
    names = _checked_names(_items(given["names"]) if "names" in given else range(n), n)
    start = one_of(unquote_plus(given.get("start", "")).strip() or names[0], "The start", names)
    one = unquote_plus(given.get("goal", "")).strip()
    goal = [one] if one in names else _items(given["goal"]) if one else []
    goal = sorted({one_of(name, "A goal state", names) for name in goal}, key=names.index)
    at = _table(given["at"]) if "at" in given else []
    places = [",".join(place) for place in at]
    if at and (
        len(at) != n or not all(re.fullmatch(r"(100|\d\d?),(100|\d\d?)", p) for p in places)
    ):
        raise ValueError(
            f"The link's at must place {n} states, each by two whole numbers from 0 to 100. "
            "Write it as in at=20,50;80,50, or leave it out."
        )
    return Sketch(rows, names, start, goal, at)


def _items(text: str, between: str = ",") -> list[str]:
    """Bare separators are the separators, if there are any. Then an encoded one is just text."""
    if between in text:
        return [unquote_plus(item).strip() for item in text.split(between)]
    return [item.strip() for item in unquote_plus(text).split(between)]


def _table(text: str) -> list[list[str]]:
    if ";" in text:
        return [_items(row) for row in text.split(";")]
    return [[cell.strip() for cell in row.split(",")] for row in unquote_plus(text).split(";")]


def _checked_size(n: int) -> int:
    sizes = limits.WORKBENCH_STATES
    if n not in sizes:
        raise ValueError(
            f"The workbench takes chains of {sizes[0]} to {sizes[-1]} states, not {n:,}. For this "
            "one, use .summary() and .exact, or give a Game to see it as a board."
        )
    return n


def _checked_names(given: Sequence[Any], n: int) -> list[str]:
    names = [" ".join(str(name).split()) for name in given]
    if len(names) != n:
        raise ValueError(f"There are {len(names)} names for {n} states. Give one for each.")
    for name in names:
        if not 0 < len(name) <= limits.WORKBENCH_CHARACTERS or names.count(name) > 1:
            raise ValueError(
                f"The workbench cannot call a state {shown(name)}. Give each a name of its own, of "
                f"1 to {limits.WORKBENCH_CHARACTERS} characters."
            )
    return names


def write(sketch: Sketch) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"\.$", "%2E", quote(text, safe="/"))

    numbered = sketch.names == list(map(str, range(len(sketch.names))))
    parts = {
        "P": ";".join(",".join(escaped(cell or "0") for cell in row) for row in sketch.rows),
        "names": "" if numbered else ",".join(map(escaped, sketch.names)),
        "start": "" if numbered and sketch.start == "0" else escaped(sketch.start),
        "goal": ",".join(map(escaped, sketch.goal)),
        "at": ";".join(map(",".join, sketch.at)),
    }
    return "&".join(f"{key}={value}" for key, value in parts.items() if value)


def chain_of(sketch: Sketch, known: Sequence[Any] = ()) -> Chain:
    """The chain that a sketch stands for. A state keeps its `known` name if that is its text."""
    rows = []
    for name, texts in zip(sketch.names, sketch.rows, strict=True):
        rows.append([_chance(text, name) for text in texts])
        if sum(rows[-1]) != 1:
            raise ValueError(
                f"Row {shown(name)} of the workbench's matrix sums to {sum(rows[-1])}, not 1. "
                "Mend it there, or in the link."
            )
    are_numbers = all(re.fullmatch("0|-?[1-9][0-9]*", text) for text in sketch.names)
    state: dict[str, Any] = {text: int(text) if are_numbers else text for text in sketch.names}
    state |= dict(zip(_checked_names(known, len(known)), known, strict=True))
    names = [state[text] for text in sketch.names]
    goal = [state[text] for text in sketch.goal] or None
    return Chain(rows, state[sketch.start], goal, None if names == [*range(len(rows))] else names)


def _chance(text: str, row: str) -> Fraction:
    parts = CHANCE.fullmatch(text or "0")
    if not parts or not Fraction(parts[2] or 1):
        raise ValueError(
            f"Row {shown(row)} of the workbench's matrix has {shown(text)}, which is not a chance. "
            "Write each as in 1/4 or 0.25."
        )
    return Fraction(parts[1]) / Fraction(parts[2] or (100 if parts[3] else 1))


def sketch_of(chain: Chain) -> Sketch:
    """A chain as the page shows it. One that is beyond the page is refused."""
    names = _checked_names(chain.names, _checked_size(chain.states))
    chain._need_long_run()
    if chain.start is None:
        raise ValueError(
            "The workbench starts on one state, and this chain opens with a distribution. Give "
            f"Chain(chain, start={shown(chain.names[0])})."
        )
    try:
        rows: Sequence[Sequence[Fraction]] = chain.exact.power(1)
    except ValueError:  # its chances are floats that were not given exactly
        rows = list(map(_nearest_fractions, chain.matrix.tolist()))
    forms = [[[form(chance) for chance in row] for row in rows] for form in (str, _as_decimal)]
    texts = min(forms, key=lambda form: len(str(form)))
    if max(len(text) for row in texts for text in row) > limits.WORKBENCH_CHARACTERS:
        raise ValueError(
            f"An entry of the matrix needs over {limits.WORKBENCH_CHARACTERS} characters, which is "
            "too long for the workbench. Round the chances, or use .exact."
        )
    goal = [names[k] for k in sorted(chain._given_goals)]
    return Sketch(texts, names, names[chain.index(chain.start)], goal, [])


def _nearest_fractions(row: list[float]) -> list[Fraction]:
    """The simple fractions that these floats stand for; or else twelve digits that sum to 1."""
    simple = [Fraction(chance).limit_denominator(100_000) for chance in row]
    if sum(simple) == 1 and all(abs(a - b) <= 1e-14 * b for a, b in zip(simple, row, strict=True)):
        return simple
    rounded = [Fraction(f"{chance:.12g}") for chance in row]
    rounded[row.index(max(row))] += 1 - sum(rounded)
    return rounded


def _as_decimal(chance: Fraction) -> str:
    """As a decimal if that is exact."""
    decimal = Decimal(chance.numerator) / chance.denominator
    return f"{decimal:f}" if Fraction(decimal) == chance else str(chance)
