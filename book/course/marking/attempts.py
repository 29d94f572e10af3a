"""One notebook, judged as one student's. It may hold answers that differ.

Of those, one is taken only if it is both under its own question and the last that was run.
Otherwise all remain as choices.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..issuing.key import Key
from .owners import Claim
from .sections import BEFORE, Written, appendix, sections, sets_other_questions, written
from .verdicts import BLANK, RIGHT, Verdict, judge


class Recorded(NamedTuple):
    """One call of `snl.answer`, by the number that it gave and the question that it is under."""

    number: int
    value: float
    under: int
    cell: int
    run: int | None

    @property
    def where(self) -> str:
        place = "under no question" if self.under == BEFORE else f"under question {self.under}"
        return f"{place}, in cell [{' ' if self.run is None else self.run}]"


class Choice(NamedTuple):
    """What may be taken as the answer to a question."""

    given: float | None
    verdict: Verdict
    where: str = ""


class Attempt(NamedTuple):
    """`choices` has a list for each question. `misfit` says why the key may not apply to it."""

    claim: Claim
    choices: list[list[Choice]]
    written: dict[int, Written]
    misfit: str
    notes: list[str]

    @property
    def path(self) -> str:
        return self.claim.work.path

    @property
    def marks(self) -> list[set[float]]:
        """The marks that each question may earn."""
        return [{choice.verdict.mark for choice in each} for each in self.choices]

    @property
    def totals(self) -> tuple[float, float]:
        """The least and the most that it may earn."""
        return float(sum(map(min, self.marks))), float(sum(map(max, self.marks)))

    @property
    def verdicts(self) -> set[Verdict]:
        return {choice.verdict for each in self.choices for choice in each}

    @property
    def fits(self) -> bool:
        """Whether the key applies. It must, if every recorded answer is right."""
        return not self.misfit or self.verdicts - {BLANK} == {RIGHT}


def attempt(claim: Claim, key: Key, place: int) -> Attempt:
    entry = key.entries[place]
    cells = claim.work.cells
    places = sections(cells, key.tasks, entry.board)
    end = appendix(cells)
    recorded = [
        Recorded(number, value, places[k] if k < end else BEFORE, k, cell.run)
        for k, cell in enumerate(cells)
        for number, value in cell.answers
    ]
    runs = [cell.run for cell in cells if cell.run is not None]
    was_restarted = len(set(runs)) < len(runs)  # so that run numbers may be from two sittings

    choices = []
    notes = []
    for number in range(1, len(key.tasks) + 1):
        answers = [answer for answer in recorded if answer.number == number]
        taken = _taken(answers)
        rivals = [answer for answer in answers if taken and answer.value != taken.value]
        found = _judged([taken] if taken else answers, number, key, place) or [Choice(None, BLANK)]
        # An answer here with another question's number may have been meant for this one.
        extra = [answer for answer in recorded if answer.under == number != answer.number]
        extra += rivals if was_restarted else []
        most = max(choice.verdict.mark for choice in found)
        better = [each for each in _judged(extra, number, key, place) if each.verdict.mark > most]
        choices.append(found + better)
        if taken and rivals and not better:
            others = ", ".join(dict.fromkeys(f"{answer.value:g}" for answer in rivals))
            notes.append(f"for question {number}, took {taken.value:g} and not {others}")

    if unset := sorted({a.number for a in recorded if not 1 <= a.number <= len(key.tasks)}):
        notes.append(f"answers to questions that were not set: {', '.join(map(str, unset))}")
    misfit = next(_misfits(claim, key, place), "")
    return Attempt(claim, choices, written(cells, places, key.tasks, entry.board), misfit, notes)


def _judged(answers: list[Recorded], number: int, key: Key, place: int) -> list[Choice]:
    """Each different value, as an answer to this question."""
    entry = key.entries[place]
    right, task = entry.answers[number - 1], key.tasks[number - 1]
    choices = []
    for answer in {answer.value: answer for answer in answers}.values():
        label = "" if answer.number == number else f"recorded as question {answer.number}, "
        verdict = judge(answer.value, right, task, entry)
        choices.append(Choice(answer.value, verdict, label + answer.where))
    return choices


def _taken(answers: list[Recorded]) -> Recorded | None:
    """The answer that was run last, if that is known and it stands under its own question."""
    last_in_cell = list({answer.cell: answer for answer in answers}.values())
    for answer in last_in_cell:
        differing = [other for other in last_in_cell if other.value != answer.value]
        is_last = all(answer.run and other.run and other.run < answer.run for other in differing)
        is_in_place = any(a.value == answer.value and a.under == a.number for a in answers)
        if is_last and is_in_place:
            return answer
    return None


def _misfits(claim: Claim, key: Key, place: int) -> Iterator[str]:
    if claim.holders and place not in claim.holders:
        yield f"holds someone else's board: {key.entries[min(claim.holders)].label}"
    if not claim.holders and claim.work.shows_a_board:
        yield "holds a board that is not in this key"
    if sets_other_questions(claim.work.cells, key.tasks):
        yield "was set other questions than this key's"
