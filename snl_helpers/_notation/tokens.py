"""Free text as runs of numbers. A run ends at a word, a bracket or the end of a line.

without_asides      drops comments and whatever else only describes
runs_in             cuts the rest into runs
with_kinds          says of each run whether it was called a snake or a ladder
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from .._base.checks import shown
from .found import Unreadable, number
from .words import ARROW, CELL_ERROR, KINDS, QUOTED, kind_of, parts, uncommented

SOFT = "\v"  # stands for the end of a line inside brackets, which does not end a run
NUMBER = r"(?<!#DIV/)\d+(?:\.\d+)*(?:[eE][-+]\d+)?"
TO = r"(?i:(?:(?:goes|leads|up|down|back) ?){0,2}to(?: ?square)?)"
RUN = re.compile(rf"(?<!\w){NUMBER}(?:(?:[ \t]*+{TO}[ \t]*|[^\w\n()\[\]{{}}]{{1,200}}){NUMBER})*+")
LINK = re.compile(rf"[-–—=]*[>→⇒⟶➔➜➝➞➡↦⇨]\ufe0f?|[-–—−:=]|{TO}")
STRAY = re.compile(rf"{CELL_ERROR}|(?<!\w)[^\W\d]*+\d\w*+(?![\"']? ?[:=])")
INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
#: Text that only describes: a quoted note, "snakes (head to tail)" and the 1 of "1. 4 -> 14".
ASIDE = re.compile(
    rf"\b(?:name|title|note|comment|description|label|colou?r|url)s?[\"']? ?[:=] ?(?:{QUOTED})"
    r"|^ *+(ladders|snakes|chutes) ?\([a-z ,]++\)(?=:)"
    r"|(?:^ *+\d+[.)]|(ladder|snake|chute) #?\d+:)(?= [a-z ]*+\d+ ?(?:[-=]*>|→|-|to) ?\d)",
    re.IGNORECASE | re.MULTILINE,
)


class Run(NamedTuple):
    """Numbers with only punctuation between them, and the text on either side."""

    line: int
    numbers: list[int]
    gaps: list[str]
    before: str
    after: str
    lead: str  # what comes before it on its own line
    label: str  # what comes before it, less any note that ends the line of the run before
    linked: bool  # whether it holds an arrow or the like
    kind: str | None = None


def without_asides(text: str) -> str:
    def kept(aside: re.Match[str]) -> str:
        return aside[0] if ARROW.search(aside[0]) else f"{aside[1] or aside[2] or ''} "

    return ASIDE.sub(kept, uncommented(text))


def runs_in(text: str) -> Iterator[Run]:
    text = INNERMOST_BRACKETS.sub(lambda match: match[0].replace("\n", SOFT), text)
    between = RUN.split(text)
    line = 1
    for k, written in enumerate(RUN.findall(text)):
        before = between[k]
        line = _line_after(before, line)
        gaps = re.split(NUMBER, written)[1:-1]
        if before.endswith(("-", "−", ".")) or any(re.search(r"[\s,;][-−]$", g) for g in gaps):
            cause = f"{shown(before[-1:] + written)} has a negative number or a fraction"
            raise Unreadable(line, cause, "List the jumps, and not a grid of squares.")
        gaps = [re.sub(r"[\s\"'“”]", "", gap) for gap in gaps]
        yield Run(
            line,
            numbers=[number(digits, line) for digits in re.findall(NUMBER, written)],
            gaps=gaps,
            before=before,
            after=between[k + 1],
            lead=before.rpartition("\n")[2],
            label=before.partition("\n")[2] if k and "\n" in before else before,
            linked=any(map(LINK.fullmatch, gaps)),
        )
        line += written.count(SOFT)
    _line_after(between[-1], line)


def _line_after(words: str, line: int) -> int:
    """The line on which the words between two runs end. They must hide no digit."""
    stray = STRAY.search(words)
    passed = words[: stray.start()] if stray else words
    line += passed.count("\n") + passed.count(SOFT)
    if stray:
        raise Unreadable(line, f"{shown(stray[0])} is not a square")
    return line


def with_kinds(runs: list[Run]) -> Iterator[Run]:
    """A kind holds until the next is named, unless a line names each kind after its jump."""
    section = None
    for k, row in enumerate(_by_line(runs)):
        above = row[0].before.split("\n")[1 if k else 0 :]
        section = reduce(_kind_after, above, section)
        ending = row[-1].after.partition("\n")[0]
        opens_a_section = re.search(r"s\W*[:=]", ending)
        if kind_of(parts(row[0].lead)) is None and not opens_a_section and kind_of(parts(ending)):
            yield from _named_afterwards(row)
            continue
        for run in row:
            section = _kind_after(section, run.lead)
            yield run._replace(kind=section)
        if re.search(r"[:=]\W*$", ending[-40:]):
            section = _kind_after(section, ending)


def _by_line(runs: list[Run]) -> Iterator[list[Run]]:
    row = []
    for run in runs:
        row.append(run)
        if "\n" in run.after:
            yield row
            row = []
    if row:
        yield row


def _named_afterwards(row: list[Run]) -> list[Run]:
    kind = None
    named = []
    for run in reversed(row):
        kind = kind_of(parts(run.after.partition("\n")[0])) or kind
        named.append(run._replace(kind=kind))
    return named[::-1]


def _kind_after(kind: str | None, text: str) -> str | None:
    words = parts(text)
    return kind_of(words) if {*words} & {*KINDS, "jump", "portal"} else kind
