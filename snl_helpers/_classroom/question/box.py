"""Exercises: a box that checks an answer without showing it, and output that starts folded."""

import json
import math
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import Any, cast

import ipywidgets
import numpy as np
import traitlets
from IPython.display import display

from ..._base import site_build
from ..._base.checks import counted, reals, shown, whole
from ..._base.frozen import Frozen
from ..._base.tables import Table, Tabular
from .. import frontend
from . import judging, typed_text
from .judging import Rules, Target
from .kept import KeptBox

Answer = float | Fraction | str | Iterable[float | Fraction]


class _Widget(KeptBox):
    _esm = frontend.bundle("kernel-question.js")
    _css = frontend.bundle("kernel-question.css")
    prompt = traitlets.Unicode().tag(sync=True)
    rules = traitlets.Unicode().tag(sync=True)


class Question(Frozen):
    """A box in which the reader checks an answer. Leave it as the last line of a cell.

    The box reads numbers as people type them, such as 2 1/3, 33,33 turns, 2.5e-1, 25% or ½.
    A text with two readings is right if either is. What is typed is saved with the notebook, and
    comes back when the cell is run again.

    Parameters
    ----------
    prompt
        The words above the box.
    answer
        A number, a row of numbers or a word. A set of numbers may be typed in any order, and the
        box does not say how many there are.
    places
        The decimals to which each number must be right. With none, it must be exact.
    mistakes
        Each likely wrong answer, matched in the same way, with a reply that teaches.
    also
        Other answers that are just as right.

    Examples
    --------
    >>> box = Question("Mean of a die", 3.5, mistakes={3: "The faces start at 1, not at 0."})
    >>> box.check("3½"), box.check("3")
    ('Right.', 'Not yet. The faces start at 1, not at 0.')
    """

    prompt: str
    _rules: Rules

    def __init__(
        self,
        prompt: str,
        answer: Answer,
        places: int | None = None,
        mistakes: Mapping[Any, str] | None = None,
        also: Iterable[Answer] = (),
    ) -> None:
        target = _target(answer, "The answer")
        if places is not None:
            if isinstance(target, str):
                raise ValueError(f"The word {shown(answer)} has no decimals. Leave places out.")
            places = whole(places, "places", 1, 8)
            prompt += f", to {counted(places, 'decimal place')}"
        rules = Rules(
            answer=target,
            also=tuple(_target(other, "Another answer") for other in also),
            places=places,
            mistakes=_mistakes({} if mistakes is None else mistakes),
            prompt=prompt.lower(),
            any_order=isinstance(answer, Set),
        )
        for mistake, _ in rules.mistakes:
            if type(mistake) is not type(target):
                raise TypeError(
                    f"The mistake {shown(mistake)} is not of the same kind as the answer. "
                    "Make both numbers, both rows or both words."
                )
            if judging.judged(_typed(mistake), rules) == "right":
                raise ValueError(
                    f"The mistake {shown(mistake)} would be judged right. "
                    "Remove it, or ask for more places."
                )
        self._set(prompt=prompt, _rules=rules)

    def check(self, guess: Answer) -> str:
        """The verdict on a guess.

        Parameters
        ----------
        guess
            Text as the reader would type it, a number, or a row of them.
        """
        return judging.reply(_typed(guess), self._rules)

    def _for_script(self) -> dict[str, Any]:
        return self._rules._asdict() | {
            "replies": judging.replies(self._rules),
            "patterns": typed_text.PATTERNS,
            "rewrites": typed_text.REWRITES,
        }

    def widget(self) -> ipywidgets.Widget:
        """The live form: a text box, a button and the verdict."""
        # Boxes may share a prompt, and even an answer. Its last digits may differ between machines.
        answer = self._rules.answer
        rounded = answer if isinstance(answer, str) else [f"{x:.5g}" for x in np.ravel(answer)]
        replies = [reply for _, reply in self._rules.mistakes]
        name = frontend.digest(f"{self.prompt} {rounded} {replies}")
        return _Widget(name=name, prompt=self.prompt, rules=json.dumps(self._for_script()))

    def _still(self, text: str, checked: bool) -> frontend.Still:
        html, plain = f"<p><b>Answer box:</b> {escape(self.prompt)}</p>", repr(self)
        if text:
            verdict = self.check(text) if checked else "Not yet checked."
            html += f"<p>Your answer: <code>{escape(text)}</code> <b>{escape(verdict)}</b></p>"
            plain += f"\nYour answer: {text}\n{verdict}"
        return {"text/html": html, "text/plain": plain}

    def _ipython_display_(self) -> None:
        if site_build.building():
            shown = frontend.for_site("question", prompt=self.prompt, rules=self._for_script())
            display(shown, raw=True)
            return
        self.widget().show(self._still)

    def __repr__(self) -> str:
        return f"Run the notebook to check your answer here: {self.prompt}"


def _target(answer: Any, what: str) -> Target:
    if isinstance(answer, str):
        if not any(map(str.isalpha, answer)):
            raise TypeError(
                f"{what} must be a number, a row of numbers or a word, not {shown(answer)}. "
                "Write a number without quotes, as in 3.5 or Fraction(7, 2)."
            )
        return typed_text.word(typed_text.tidied(answer))
    is_set = isinstance(answer, Set)
    numbers = reals(sorted(answer) if is_set else answer, what)
    if numbers.ndim > 1 or not numbers.size:
        raise ValueError(f"{what} has shape {numbers.shape}. Ask for one number, or one row.")
    for number in numbers.flat:
        if not math.isfinite(number):
            raise ValueError(f"{what} cannot be {number}. Ask for a finite number, or a word.")
    return float(numbers.flat[0]) if numbers.size == 1 and not is_set else tuple(numbers.tolist())


def _mistakes(given: Mapping[Any, str]) -> tuple[tuple[Target, str], ...]:
    if not isinstance(given, Mapping) or not all(isinstance(r, str) for r in given.values()):
        raise TypeError(
            f"mistakes must be a dict such as {{3: 'Count from 1.'}}, not {shown(given)}."
        )
    return tuple((_target(wrong, "A mistake"), reply) for wrong, reply in given.items())


def _typed(guess: Any) -> str:
    """A guess as text that has no second reading."""
    if isinstance(guess, str):
        return guess
    if isinstance(guess, Set) or np.ndim(guess):
        return "; ".join(map(_typed, guess))
    text = str(guess).removesuffix(".0")
    return "0" + text if text[0].isdigit() else text.replace("-", "-0", 1)  # 01.250 is not 1250


def reveal(*results: object) -> None:
    """Show each result on a line of its own, behind a fold, so that Run All spoils nothing.

    Parameters
    ----------
    *results
        Anything that can be printed. A `Table`, or a result that prints as one, is laid out as a
        table.
    """
    text = "\n".join(map(str, results))
    parts: list[str] = []
    for is_table, run in groupby(results, lambda result: isinstance(result, Table | Tabular)):
        if is_table:
            parts += [table._repr_html_() for table in cast(Iterable[Table], run)]
        else:
            lines = "\n".join(map(str, run))
            parts.append(f"<pre>{escape(lines)}</pre>")
    html = "".join(parts)
    if not site_build.building():
        html = (
            '<details class="tex2jax_ignore mathjax_ignore">'
            f"<summary>Output of the solution</summary>{html}</details>"
        )
    elif "<table" not in html:  # the site folds the whole cell
        print(text)
        return
    display({"text/html": html, "text/plain": text}, raw=True)
