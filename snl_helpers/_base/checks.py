"""Checks on arguments, so that every refusal names the value, what is allowed and the remedy."""

import difflib
import numbers
import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import limits
from .types import Floats, Ints, Seed

Kind = TypeVar("Kind")


def shown(value: object) -> str:
    """A value as an error message quotes it: short, and without numpy's wrapping."""
    return reprlib.repr(value.item() if isinstance(value, np.generic) else value)


def counted(number: int, word: str) -> str:
    """As in "1 snake" and "2 snakes"."""
    return f"{number} {word}" if number == 1 else f"{number} {word}s"


def whole(
    value: object, what: str, least: int = 0, most: int | None = None, instead: str = ""
) -> int:
    """`value` as an int from `least` to `most`. Floats and bools are refused.

    Where `most` is one of the package's limits, `instead` says how to get round it.
    """
    allowed = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        kind = type(value.item() if isinstance(value, np.generic) else value).__name__
        raise TypeError(
            f"{what} must be a whole number, not the {kind} {shown(value)}. Give an int {allowed}."
        )
    number = int(value)
    too_large = most is not None and number > most
    if number < least or too_large:
        refusal = f"{what} cannot be {shown(number)}. Give a whole number {allowed}."
        raise ValueError(f"{refusal} {instead}" if too_large and instead else refusal)
    return number


def generator(rng: Seed) -> np.random.Generator:
    """The random numbers for a seed, a numpy Generator, or None."""
    if rng is not None and not isinstance(rng, np.random.Generator):
        rng = whole(rng, "The seed rng")
    return np.random.default_rng(rng)


def reals(values: ArrayLike, what: str) -> Floats:
    """A number or an array of numbers, Fractions included, as floats. Text is refused."""
    if isinstance(values, range) and values[limits.LISTED :]:
        raise ValueError(f"{what} is past the limit of {limits.LISTED:,} numbers. Ask for fewer.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{what} has rows of different lengths. Make them equal.") from None
    if array.dtype.kind not in "iuf":
        for item in array.flat:
            if isinstance(item, bool) or not isinstance(item, numbers.Real):
                raise TypeError(f"{what} must hold numbers, not {shown(item)}. Give ints, floats "
                                "or Fractions.")  # fmt: skip
    return array.astype(float)


def wholes(values: ArrayLike, what: str) -> Ints:
    """A whole number or an array of them, as ints. Floats such as 3.0 serve."""
    array = reals(values, what)
    wrong = ~(np.abs(array) <= 2**53) | (array != np.round(array))
    if wrong.any():
        raise ValueError(
            f"{what} cannot be {array[wrong][0]:g}. Give whole numbers, no larger than 2**53."
        )
    return array.astype(np.int64)


def turn_numbers(t: ArrayLike) -> Ints:
    """A turn or an array of them, of which none may be negative."""
    turns = wholes(t, "The turn t")
    whole(turns.min(initial=0), "The turn t")
    return turns


def listed(values: Iterable[Kind], what: str, example: str) -> list[Kind]:
    """The values as a list, which must not be empty. The `example` shows a good one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{what} must be a list such as {example}, not {shown(values)}.")
    items = [
        x.item() if isinstance(x, np.generic) else x for x in islice(values, limits.LISTED + 1)
    ]
    if len(items) > limits.LISTED:
        raise ValueError(f"{what} is past the limit of {limits.LISTED:,} entries. Give fewer.")
    if not items:
        raise ValueError(f"{what} cannot be an empty list. Give at least one, as in {example}.")
    return items


def one_of(value: object, what: str, options: Sequence[str]) -> str:
    """`value`, which must be one of the words in `options`."""
    listed = ", ".join(map(repr, options))
    if not isinstance(value, str):
        raise TypeError(f"{what} must be one of the words {listed}, not {shown(value)}.")
    if value not in options:
        near = difflib.get_close_matches(value.lower(), options, n=1)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(f"{what} cannot be {shown(value)}. Choose from {listed}.{hint}")
    return value


def instance(value: object, kind: type[Kind], example: str) -> Kind:
    """`value`, which must be a `kind`. The `example` shows how to make one."""
    if not isinstance(value, kind):
        raise TypeError(
            f"Expected a {kind.__name__}, not {shown(value)}. Make one as in {example}."
        )
    return value


def plain(array: NDArray[Any]) -> Any:
    """A Python number in place of an array with no axes; any other array as it is."""
    return array.item() if array.ndim == 0 else array
