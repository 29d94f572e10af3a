"""A practice problem, with its answers, its usual slips and its solution."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import snl_helpers as snl

from .draws import Draw

Matrix = Sequence[Sequence[Fraction]]
LEVELS = {1: "Routine", 2: "Standard", 3: "Exam"}


@dataclass(frozen=True)
class Part:
    """One thing that a problem asks. The question and the steps are Markdown, with TeX in $.

    `prompt`, `answer` and `places` are as for `snl.Question`, with a tuple for a row and a
    frozenset for a set. Each slip is a wrong answer, found by making that slip, and the reply to
    it. Prompts and replies are plain text.
    """

    question: str
    prompt: str
    answer: Any
    steps: Sequence[str]
    slips: Sequence[tuple[Any, str]] = ()
    places: int | None = None

    def real_slips(self) -> dict[Any, str]:
        """The slips, less any that happens to give the right answer here, or an earlier slip's."""
        plain = snl.Question(self.prompt, self.answer, self.places)
        found: dict[Any, str] = {}
        for wrong, reply in self.slips:
            if plain.check(wrong) != plain.check(self.answer):
                found.setdefault(wrong, reply)
        return found

    def box(self) -> snl.Question:
        return snl.Question(self.prompt, self.answer, self.places, self.real_slips())

    def as_text(self, answer: Any) -> str:
        """An answer, right or wrong, as it would be typed."""
        if isinstance(answer, tuple | frozenset):
            return ", ".join(
                map(self.as_text, answer if isinstance(answer, tuple) else sorted(answer))
            )
        return f"{float(answer):.{self.places}f}" if self.places else str(answer)


@dataclass(frozen=True)
class Problem:
    """`facts` holds the mathematics that the statement gives, and none of its wording.

    `chain` is the problem's chain, if that is small. It is `drawn` if a part asks for its diagram.
    If the problem has a parameter, `case` says in plain text what that is in `chain`.
    """

    statement: str
    parts: Sequence[Part]
    facts: Mapping[str, Any]
    chain: Callable[[], snl.Chain] | None = None
    drawn: bool = False
    case: str = ""
    variant: str = field(default="", kw_only=True)

    @property
    def digest(self) -> str:
        """The same for any two problems that differ only in their wording."""
        text = json.dumps([self.variant, self.facts], sort_keys=True, default=str)
        return hashlib.sha256(text.encode()).hexdigest()[:12]


#: Makes a problem of one structure, or gives None if this draw's arithmetic is untidy.
Variant = Callable[[Draw], Problem | None]


@dataclass(frozen=True)
class Kind:
    """A method to practise: its title, the lesson that teaches it, and each level's variants.

    `page` is where the site offers it. A seed's problems depend on the variants, their names, their
    order and their draws. So once a kind is released, only its wording and its errors are mended.
    `later` gives the lesson of any variant that needs more than the kind's own lesson.
    """

    title: str
    lesson: int
    page: str
    levels: Sequence[Sequence[Variant]]
    later: Mapping[Variant, int] = field(default_factory=dict)

    def lesson_of(self, problem: Problem) -> int:
        """The last lesson that this problem needs."""
        later = {variant.__name__: lesson for variant, lesson in self.later.items()}
        return later.get(problem.variant, self.lesson)
