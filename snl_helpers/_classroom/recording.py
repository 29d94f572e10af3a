"""Recording an answer in an assignment, as a line of output that the marker can find."""

import math
import re
from typing import Any

import numpy as np

from .._base.checks import reals, shown, whole

RECORDED = re.compile(
    r"Answer to question ([0-9]{1,3}) recorded: (-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?)$",
    re.MULTILINE,
)


def answer(number: int, value: Any) -> None:
    """Record `value` as your answer to question `number`, in this cell's output.

    Record each answer once, under its own question, and save the notebook with its outputs. If
    answers to one question differ, your lecturer may have to ask which you meant.

    Parameters
    ----------
    number
        The question's number.
    value
        Your answer, which is one number.

    Examples
    --------
    >>> answer(3, 110 / 4)
    Answer to question 3 recorded: 27.5
    """
    number = whole(number, "The question's number", 1, 999)
    if value is ... or value is None:
        raise TypeError(f"Give your answer as a number, as in snl.answer({number}, 27.5).")
    values = reals(value, f"The answer to question {number}")
    if values.size != 1 or not math.isfinite(values.item()):
        given = shown(np.asarray(value).tolist())
        raise ValueError(f"The answer to question {number} is {given}. Give one finite number.")
    print(f"Answer to question {number} recorded: {values.item()!r}")
