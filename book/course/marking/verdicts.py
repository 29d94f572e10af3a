"""Judging a number. A wrong one is compared with what each usual slip gives on that board.

Only a slip in reading the rules or in rounding earns part of a mark. The others earn a reply.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

import snl_helpers as snl

from ..issuing.key import Entry
from ..issuing.key_checks import CLOSE
from ..questions.task import Reading, Task

FULL = 1.0
PART = 0.5


class Verdict(NamedTuple):
    mark: float
    name: str
    advice: str = ""


RIGHT = Verdict(FULL, "right")
WRONG = Verdict(0, "wrong")
BLANK = Verdict(0, "no answer", "No answer was recorded with snl.answer.")
ROUNDED = Verdict(PART, "too few digits", "It is right as far as it goes. Give four places.")
PERCENT = Verdict(0, "a factor of 100", "This is 100 times the answer, as if it were a percentage.")
HUNDREDTH = Verdict(
    0, "a factor of 100", "This is a hundredth of the answer. Check what is asked for."
)
COMPLEMENT = Verdict(0, "the complement", "This is the chance that the event does not happen.")
UNTWISTED = Verdict(
    0, "the twist left out", "This is the answer without the special rule that the question adds."
)
SLIPS = {
    Reading(start=1): Verdict(
        PART, "start on square 1", "This is right for a piece that starts on 1. Yours starts on 0."
    ),
    Reading(finish="overshoot"): Verdict(
        PART,
        "overshoot",
        "This is right if a roll past the last square wins. Here it spends the turn.",
    ),
    Reading(finish="bounce"): Verdict(
        PART,
        "bounce",
        "This is right if a roll past the last square walks back. Here the piece stays.",
    ),
    Reading(ties_win=True): Verdict(
        PART, "ties counted as wins", "This includes the ties, which do not count as wins."
    ),
}


def judge(given: float | None, right: float, task: Task, entry: Entry) -> Verdict:
    """`right` is the key's answer, which has four places. To be near the exact one will do too."""
    if given is None:
        return BLANK
    if abs(given - right) < 1.0001 * CLOSE:
        return RIGHT
    if abs(given - _slipped(task, entry.board, Reading())) < 1.0001 * CLOSE:
        return RIGHT
    if _is_rounded(given, right):
        return ROUNDED
    for reading, verdict in SLIPS.items():
        if abs(given - _slipped(task, entry.board, reading)) < CLOSE:
            return verdict
    for wrong, verdict in _mistakes(task, entry.board):
        if abs(given - wrong) < min(CLOSE, abs(wrong) / 20):
            return verdict
    if abs(given / 100 - right) < CLOSE < abs(right):
        return PERCENT
    return WRONG


def _mistakes(task: Task, board: snl.Board) -> Iterator[tuple[float, Verdict]]:
    right = _slipped(task, board, Reading())
    if task.untwisted:
        yield task.untwisted(board), UNTWISTED
    for wrong, reply in task.mistakes(board).items() if task.mistakes else ():
        yield wrong, Verdict(0, "a usual mistake", reply)
    yield right / 100, HUNDREDTH
    asked = task.question(board)
    if 0 < right < 1 and re.search("chance|probability|share|proportion|\\\\Pr", asked):
        yield 1 - right, COMPLEMENT
    elif 0 < right < 100 and "percentage" in asked:
        yield 100 - right, COMPLEMENT


@functools.lru_cache(maxsize=32)  # a question may have several recorded answers
def _slipped(task: Task, board: snl.Board, reading: Reading) -> float:
    return task.answer(board, reading)


def _is_rounded(given: float, right: float) -> bool:
    """Whether it is the answer to fewer places, with at least two significant digits."""
    for places in range(4):
        unit = 10.0**-places
        near = abs(given - right) <= (unit + CLOSE) / 2
        if given == round(given, places) and near and abs(given) > 9.5 * unit:
            return True
    return False
