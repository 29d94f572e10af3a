"""Exercises: a box that checks an answer without showing it, and output that starts folded."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import Any, cast

import ipywidgets
import numpy as np
from IPython.display import display

from ..._base import site_build
from ..._base.checks import counted, reals, shown, whole
from ..._base.frozen import Frozen
from ..._base.tables import Table, Tabular
from .. import frontend
from . import judging, typed_text
from .judging import Rules, Target

Answer = float | Fraction | str | Iterable[float | Fraction]


class Question(Frozen):
    """A box in which the reader checks an answer. Leave it as the last line of a cell.

    The box reads numbers as people type them, such as 2 1/3, 33,33 turns, 2.5e-1, 25% or ½.
    A text with two readings is right if either is.

    Parameters
    ----------
    prompt
        The words above the box.
    answer
        A number, a row of numbers or a word.
    places
        The decimals to which each number must be right. With none, it must be exact.
    mistakes
        Each likely wrong answer, matched in the same way, with a reply that teaches.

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
    ) -> None:
        target = _target(answer, "The answer")
        if places is not None:
            if isinstance(target, str):
                raise ValueError(f"The word {shown(answer)} has no decimals. Leave places out.")
            places = whole(places, "places", 1, 8)
            prompt += f", to {counted(places, 'decimal place')}"
        in_percent = bool(re.search("%|per ?cent", prompt.lower()))
        rules = Rules(target, places, _mistakes({} if mistakes is None else mistakes), in_percent)
        for mistake, _ in rules.mistakes:
            if type(mistake) is not type(target):
                raise TypeError(
                    f"The mistake {shown(mistake)} is not of the same kind as the answer. "
                    "Make both numbers, both rows or both words."
                )
            if judging.verdict(_typed(mistake), target, rules) == "right":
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

    def widget(self) -> ipywidgets.Widget:
        """The live form: a text box, a button and the verdict."""
        box = ipywidgets.Text(layout={"width": "12em"})
        button = ipywidgets.Button(description="Check")
        verdict = ipywidgets.HTML()
        verdict.add_class("mathjax_ignore")

        def judge(_: object) -> None:
            verdict.value = escape(self.check(box.value), quote=False)

        def clear(_: object) -> None:
            verdict.value = ""

        box.observe(clear, names="value")
        box.on_msg(lambda _, message, buffers: judge(message))  # its one message is for Enter
        button.on_click(judge)
        row = ipywidgets.HBox([box, button, verdict], layout={"flex_flow": "row wrap"})
        return ipywidgets.VBox([ipywidgets.HTML(escape(self.prompt)), row])

    def _ipython_display_(self) -> None:
        if site_build.building():
            rules = self._rules._asdict() | {
                "replies": judging.replies(self._rules.answer),
                "patterns": typed_text.PATTERNS,
            }
            display(frontend.for_site("question", prompt=self.prompt, rules=rules), raw=True)
            return
        still = f"<p><b>Answer box:</b> {escape(self.prompt)}</p>"
        for output in frontend.live_and_still(self.widget(), still, "this box", repr(self)):
            display(output, raw=True)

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
    numbers = reals(answer, what)
    if numbers.ndim > 1 or not numbers.size:
        raise ValueError(f"{what} has shape {numbers.shape}. Ask for one number, or one row.")
    for number in numbers.flat:
        if not math.isfinite(number):
            raise ValueError(f"{what} cannot be {number}. Ask for a finite number, or a word.")
    return float(numbers.flat[0]) if numbers.size == 1 else tuple(numbers.tolist())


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
    if np.ndim(guess):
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
