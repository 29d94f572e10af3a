"""Questions on a small chain of the student's own, from the practice generator.

The board serves only as its seed. Any change here changes issued questions.
"""

import functools
import json
from fractions import Fraction
from string import ascii_lowercase

import snl_helpers as snl

from ..practice.generator import KINDS, kind_named, problems
from ..practice.problem import Part
from .task import Solution, Task

LEVEL = 2


def _can_be_marked(part: Part) -> bool:
    """One number, which four places can tell apart from others, and which nobody would guess."""
    answer = part.answer
    return isinstance(answer, Fraction | float) and 0.01 < answer < 1000 and 6 * answer % 1 != 0


@functools.lru_cache(maxsize=32)
def _drawn(kind: str, board: snl.Board) -> tuple[str, list[Part]]:
    """A problem's statement, and its parts as far as the first that can be marked."""
    found = problems(kind, LEVEL, json.dumps(list(board.jumps.items())))
    while True:
        problem = next(found)
        for k, part in enumerate(problem.parts):
            if _can_be_marked(part):
                return problem.statement, list(problem.parts[: k + 1])


def _lettered(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return "\n\n".join(f"({ascii_lowercase[k]}) {text.strip()}" for k, text in enumerate(texts))


def _task(name: str) -> Task:
    kind = kind_named(name)
    # A student may draw any variant, so the question waits until all of them have been taught.
    lesson = max(kind.later.get(variant, kind.lesson) for variant in kind.levels[LEVEL - 1])

    def question(board: snl.Board) -> str:
        statement, parts = _drawn(name, board)
        which = "the answer" if len(parts) == 1 else "the last part's answer"
        ending = f"Work this on paper, and record {which} as a number. It does not use your board."
        return "\n\n".join([statement.strip(), _lettered([p.question for p in parts]), ending])

    def solution(board: snl.Board) -> Solution:
        return Solution(_lettered(["\n\n".join(p.steps) for p in _drawn(name, board)[1]]), "")

    def mistakes(board: snl.Board) -> dict[float, str]:
        return {float(x): reply for x, reply in _drawn(name, board)[1][-1].real_slips().items()}

    return Task(
        f"By hand: {name}",
        f"By hand: {name}",
        lesson,
        question,
        lambda board, _: float(_drawn(name, board)[1][-1].answer),
        solution,
        mistakes=mistakes,
        page=kind.page,
    )


TASKS = [_task(name) for name in KINDS]
