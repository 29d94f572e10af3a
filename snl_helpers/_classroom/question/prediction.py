"""A box that takes a guess, and then shows it beside the truth."""

import math
from collections.abc import Iterable
from fractions import Fraction
from html import escape
from numbers import Real
from typing import Any

import traitlets
from IPython.display import display

from ..._base import site_build
from ..._base.checks import shown, whole
from ..._base.frozen import Frozen
from .. import frontend
from .kept import KeptBox


class _Widget(KeptBox):
    _esm = frontend.bundle("kernel-prediction.js")
    _css = frontend.bundle("kernel-prediction.css")
    asked = traitlets.Dict().tag(sync=True)


class Prediction(Frozen):
    """A box that takes a guess, and then shows it beside the truth. No guess is called wrong.

    Leave it as the last line of a cell. The truth can also be had without guessing.

    Parameters
    ----------
    prompt
        The words above the box.
    answer
        The truth: a number, or words.
    choices
        Guesses to choose from, of which the answer is one. With none, the guess is typed.
    places
        The decimals to which a number is shown. By default, a Fraction or a whole number is shown
        as it is, and any other to four significant digits.

    Examples
    --------
    >>> Prediction("Mean roll of a die", 3.5).answer
    '3.5'
    """

    prompt: str
    answer: str
    choices: tuple[str, ...]

    def __init__(
        self,
        prompt: str,
        answer: float | Fraction | str,
        choices: Iterable[float | Fraction | str] = (),
        places: int | None = None,
    ) -> None:
        if places is not None:
            places = whole(places, "places", 0, 8)
        if isinstance(choices, str):
            raise TypeError(f'choices must be a list, such as ["yes", "no"], not {shown(choices)}.')
        truth = _in_words(answer, places)
        options = tuple(_in_words(choice, places) for choice in choices)
        if options and truth not in options:
            raise ValueError(f"The answer {truth!r} is not among the choices. Add it to them.")
        self._set(prompt=str(prompt), answer=truth, choices=options)

    def _asked(self) -> dict[str, Any]:
        return {"prompt": self.prompt, "answer": self.answer, "choices": list(self.choices)}

    def _still(self, text: str, checked: bool) -> frontend.Still:
        html, plain = f"<p><b>Predict:</b> {escape(self.prompt)}</p>", repr(self)
        if text:
            html += f"<p>Your guess: <code>{escape(text)}</code></p>"
            plain += f"\nYour guess: {text}"
        if checked:
            html += f"<p>The answer: <b>{escape(self.answer)}</b></p>"
        return {"text/html": html, "text/plain": plain}

    def _ipython_display_(self) -> None:
        if site_build.building():
            display(frontend.for_site("prediction", **self._asked()), raw=True)
            return
        box = _Widget(name=frontend.digest(f"{self.prompt} {self.choices}"), asked=self._asked())
        box.show(self._still)

    def __repr__(self) -> str:
        return f"Run the notebook to make your prediction here: {self.prompt}"


def _in_words(value: Any, places: int | None) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"A prediction is a number or words, not {shown(value)}. Give it as text.")
    if float(value) == math.inf:
        return "infinite"
    if places is not None:
        return f"{float(value):,.{places}f}"
    if isinstance(value, Fraction):
        return str(value)
    number = float(value)
    return f"{number:,.0f}" if number.is_integer() or abs(number) >= 1000 else f"{number:.4g}"
