"""Judging a number. A wrong one is compared with what each usual slip gives on that board."""

import functools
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
WRONG = Verdict(0, "wrong", "None of the usual slips gives this number.")
BLANK = Verdict(0, "no answer", "No answer was recorded with snl.answer.")
ROUNDED = Verdict(PART, "too few digits", "It is right as far as it goes. Give four places.")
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
    """`right` is the key's answer, which has four places."""
    if given is None:
        return BLANK
    if abs(given - right) < 1.0001 * CLOSE:
        return RIGHT
    if _is_rounded(given, right):
        return ROUNDED
    for reading, verdict in SLIPS.items():
        if abs(given - _slipped(task, entry.board, reading)) < CLOSE:
            return verdict
    return WRONG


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
