"""What every question in the bank has."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import snl_helpers as snl


class Reading(NamedTuple):
    """The rules as a student took them. The default is what the assignment says."""

    start: int = 0
    finish: str = "exact"
    ties_win: bool = False


class Solution(NamedTuple):
    """A method in Markdown, and code that needs only `np`, `snl` and `board`, and sets `result`.

    A question for paper has no code.
    """

    method: str
    code: str


class Task(NamedTuple):
    """A question for any board. Its twist depends on the board alone, so a key need hold no more.

    Issued keys name a question by its `heading`, so neither that nor its answer may ever change.
    """

    heading: str
    title: str
    lesson: int  # the lesson that it tests
    question: Callable[[snl.Board], str]
    answer: Callable[[snl.Board, Reading], float]
    solution: Callable[[snl.Board], Solution]
    section: str = ""  # of that lesson, in which to read about it
    untwisted: Callable[[snl.Board], float] | None = None  # the answer with the twist left out
    mistakes: Callable[[snl.Board], Mapping[float, str]] | None = None  # others, each with a reply
    page: str = ""  # for a question on paper, the By hand page that teaches it
