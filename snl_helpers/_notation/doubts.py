"""Numbers can pair up by chance. Each other thing that they might be has one test here.

A text that passes any of them is refused. LOOKALIKES test the whole text, and SECOND_READINGS one
run of numbers.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from .._base.checks import shown
from .found import Unreadable
from .tokens import Run
from .words import KINDS, PLAIN, kind_of, parts, uncommented

MEASURES = {"offset", "delta", "change", "shift", "gain", "length", "distance"}


def _bare(runs: list[Run]) -> list[int]:
    """The numbers that no arrow joins."""
    return [number for run in runs if not run.linked for number in run.numbers]


def _is_row(run: Run) -> bool:
    """Several pairs' worth of numbers, with nothing to show where one pair ends."""
    return not run.linked and len(run.numbers) > 2 and len(set(run.gaps)) == 1


def _has_long_run(runs: list[Run]) -> bool:
    return any(len(run.numbers) > 2 for run in runs if not run.linked)


def distances(runs: list[Run]) -> bool:
    label = parts(runs[0].before)[-2:]
    return bool(MEASURES & set(label)) or label == ("square", "move")


def title_above(runs: list[Run]) -> bool:
    first = runs[0]
    alone = "\n" in first.after and not first.kind and first.gaps in ([""], ["-"], [":"], [","])
    links = [gap for run in runs[1:] for gap in run.gaps[::2]]
    return alone and len(links) > 1 and len(set(links)) == 1 and first.gaps[0] not in links


def counts_among_pairs(runs: list[Run]) -> bool:
    numbers = _bare(runs)
    at = 0
    while at < len(numbers) and numbers[at]:  # hop over each count and the pairs that it counts
        at += 1 + 2 * numbers[at]
    return _has_long_run(runs) and at == len(numbers)


def counts_above(runs: list[Run]) -> bool:
    numbers = _bare(runs)
    return len(numbers) > 2 and sum(numbers[:2]) == len(numbers) // 2 - 1


def size_and_count_above(runs: list[Run]) -> bool:
    numbers = _bare(runs)
    return len(numbers) > 2 and numbers[:2] == [max(numbers), len(numbers) // 2 - 1]


def two_equal_rows(runs: list[Run]) -> bool:
    rows = list(filter(_is_row, runs))
    for kind in {row.kind for row in rows}:
        widths = [len(row.numbers) for row in rows if row.kind == kind]
        if len(widths) == 2 and widths[0] == widths[1]:
            return True
    return False


def numbered_rows(runs: list[Run]) -> bool:
    rows = list(filter(_is_row, runs))
    return len(rows) > 2 and len({row.numbers[0] - k for k, row in enumerate(rows)}) == 1


def every_square(runs: list[Run]) -> bool:
    numbers = _bare(runs)
    return (
        len(numbers) > 8 and sum(abs(a - b) == 1 for a, b in pairwise(numbers)) > len(numbers) / 2
    )


def decimal_commas(runs: list[Run]) -> bool:
    return _has_long_run(runs) and not any(_bare(runs)[1::2])


LOOKALIKES: dict[str, Callable[[list[Run]], bool]] = {
    "squares and distances": distances,
    "a title": title_above,
    "counts, each followed by its pairs": counts_among_pairs,
    "a line of counts above the pairs": counts_above,
    "a size and a count above the pairs": size_and_count_above,
    "a list of starts and a list of ends": two_equal_rows,
    "numbered rows": numbered_rows,
    "a list of every square": every_square,
    "numbers with decimal commas": decimal_commas,
}


def two_by_two(run: Run) -> bool:
    """[3 7; 12 19], as MATLAB writes a matrix."""
    return run.lead.rstrip().endswith("[") and not run.linked and run.gaps[1::2] == [";"]


def unknown_headings(run: Run) -> bool:
    """Words on the line above, parted as the numbers are. An arrow shows its own direction."""
    above = run.label.rpartition("\n")[0].strip().rpartition("\n")[2]
    mark = run.gaps[0]
    if (run.linked and mark not in "-–—:=") or run.lead.strip("\"' |\t") or len(above) > 200:
        return False
    spaced = "\t" if "\t" in above else r"\s+"
    cells = [cell for cell in re.split(re.escape(mark) or spaced, above) if parts(cell)]
    if mark or "\t" in above:
        return len(cells) > 1
    return len(cells) == 2 and not {*parts(above)} & {*PLAIN, *KINDS}


def ends_a_title(run: Run) -> bool:
    """Board 1-2, or Snakes and Ladders 1-2, alone on its line."""
    words = parts(run.lead)
    is_title = words[-1:] in [("board",), ("game",)] or kind_of(words) == ""
    bare = re.search(r"\w +$", run.lead[-40:]) and run.gaps in ([""], ["-"], ["–"], [":"], [","])
    return is_title and bool(bare)


def numbered_label(run: Run) -> bool:
    """Ladder 1: 4."""
    return run.gaps == [":"] and bool(re.search(r"(?i)(ladder|snake|chute) ?#?$", run.lead[-20:]))


#: For each test, what else the numbers may be, and how to write that.
SECOND_READINGS: dict[Callable[[Run], bool], tuple[str, str]] = {
    _is_row: (
        "starts alone, or all the starts and then all the ends",
        "give two lists, as in starts=[4, 9] ends=[14, 31]",
    ),
    two_by_two: (
        "a row of starts and a row of ends",
        "give two lists, as in starts=[4, 9] ends=[14, 31]",
    ),
    unknown_headings: (
        "an end and then a start, since the headings above are unknown",
        "head the columns end and start",
    ),
    ends_a_title: ("part of a title", "begin the line with #"),
    numbered_label: ("a label's number and one square", "add the other end, as in Ladder 1: 4->14"),
}


def refuse_lookalikes(runs: list[Run]) -> None:
    for other, looks_like in LOOKALIKES.items():
        if runs and looks_like(runs):
            cause = f"these numbers could be pairs, but they also look like {other}"
            raise Unreadable(runs[0].line, cause)
    for holds, (other, remedy) in SECOND_READINGS.items():
        if run := next(filter(holds, runs), None):
            pairs = zip(run.numbers[:6:2], run.numbers[1::2], strict=False)
            jumps = ", ".join(f"{a}->{b}" for a, b in pairs) + "…" * (len(run.numbers) > 6)
            first = "head the columns start and end" if holds is unknown_headings else "use arrows"
            raise Unreadable(
                run.line,
                f"{shown(run.numbers)} may mean {jumps}, or may be {other}",
                f"For the first, {first}. For the second, {remedy}.",
            )


UNITS = "one|two|three|four|five|six|seven|eight|nine"
TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
SPELT = (
    rf"\b(?>{TENS}(?:[- ]?(?:{UNITS}))?|(?:thir|four|fif|six|seven|eigh|nine)teen|{UNITS}"
    r"|zero|ten|eleven|twelve|hundred)\b"
)
JOINED = r" ?(?:(?:\w+ )?to|[-=]*>|→) ?"
IN_WORDS = re.compile(
    rf"""{SPELT}(?:{JOINED}|"? ?[-–:,;|\t] ?"?){SPELT}|{SPELT}{JOINED}\d|\d{JOINED}{SPELT}"""
    rf"|^ *{SPELT} +{SPELT} *$",
    re.IGNORECASE | re.MULTILINE,
)
NUMBERED_JUMP = re.compile(r"^#\d+[.:)]? +\d+ ?(?:[-=]*>|→|-|to) ?\d+", re.MULTILINE)
MISTYPED_SIZE = re.compile(r"size\W{0,9}(\d{1,12}[OoIl][\dOoIl]{0,9})\b", re.IGNORECASE)


def refuse_slips_of_the_pen(text: str) -> None:
    """What may be meant as a number, but is not all digits."""
    plain = uncommented(text)
    for pattern, among, cause, remedy in [
        (
            NUMBERED_JUMP,
            text,
            "{} may be a numbered jump, or a comment",
            "For a jump, leave out its number. For a comment, put a space after the #.",
        ),
        (
            IN_WORDS,
            plain,
            "{} may be a jump in words, or only a remark",
            "Write a jump in digits, and put a remark after a #.",
        ),
        (MISTYPED_SIZE, plain, "the size {} has a letter in it", "Write it in digits alone."),
    ]:
        if found := pattern.search(among):
            line = among.count("\n", 0, found.start()) + 1
            raise Unreadable(line, cause.format(shown(found[found.lastindex or 0])), remedy)
