"""Dice: the totals that a roll can give, and how likely each is."""

import math
import numbers
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate

import numpy as np

from ._base import limits
from ._base.checks import instance, shown, whole
from ._base.frozen import Frozen
from ._base.types import Floats


class Dice(Frozen):
    """The total of `count` fair dice, each numbered from 1 to `sides`.

    `totals` lists what can be rolled, in order, and `weights` holds whole numbers in proportion
    to their chances.

    Parameters
    ----------
    sides
        The sides of each die.
    count
        How many are rolled together.

    Examples
    --------
    >>> Dice(2, count=2).totals, Dice(2, count=2).weights
    ((2, 3, 4), (1, 2, 1))
    """

    totals: tuple[int, ...]
    weights: tuple[int, ...]
    _name: str
    _code: str

    def __init__(self, sides: int = 6, count: int = 1) -> None:
        instead = "Or scale the game down, with smaller dice on a shorter board."
        count = whole(count, "The number of dice", 1, limits.DICE, instead)
        what = f"The number of sides of {count} dice" if count > 1 else "The number of sides"
        sides = whole(sides, what, 1, limits.TOTAL // count, instead)
        ways = [1]
        for _ in range(count):  # one more die: each entry becomes a sum of `sides` neighbours
            sums = list(accumulate(ways + [0] * (sides - 1)))
            ways = [a - b for a, b in zip(sums, [0] * sides + sums, strict=False)]
        name = f"d{sides}"
        code = f"Dice({sides})"
        if count > 1:
            name = f"{count}d{sides}"
            code = f"Dice({sides}, count={count})"
        self._fill(dict(enumerate(ways, start=count)), name, code)

    def _fill(self, ways: Mapping[int, int], name: str, code: str) -> "Dice":
        totals = tuple(sorted(total for total in ways if ways[total]))
        common = math.gcd(*ways.values())
        weights = tuple(ways[total] // common for total in totals)
        self._set(totals=totals, weights=weights, _name=name, _code=code)
        return self

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Dice written as gamers write them.

        Parameters
        ----------
        text
            "d6", or "2d6" for two six-sided dice.
        """
        instance(text, str, 'Dice.parse("2d6")')
        match = re.fullmatch(r"\s*(?:(\d{0,9})\s*[dD]\s*)?(\d{1,9})\s*", text)
        if not match:
            raise ValueError(
                f"Cannot read {shown(text)} as dice. Write 'd6' for one die, or '2d6' for two."
            )
        return cls(int(match[2]), count=int(match[1] or 1))

    @classmethod
    def from_faces(cls, faces: Iterable[int]) -> "Dice":
        """One fair die with faces of your own.

        Parameters
        ----------
        faces
            The number on each face. They may repeat, and may be 0.
        """
        if isinstance(faces, str | Mapping) or not isinstance(faces, Iterable):
            raise TypeError(f"Faces must be a list such as [1, 1, 4], not {shown(faces)}.")
        listed = sorted(whole(face, "A face", 0, limits.TOTAL) for face in faces)
        if not listed:
            raise ValueError("A die cannot have no faces. Give a list such as [1, 1, 4].")
        name = "faces " + " ".join(map(str, listed))
        return cls.__new__(cls)._fill(Counter(listed), name, f"Dice.from_faces({listed})")

    @classmethod
    def from_weights(cls, weights: Mapping[int, float | Fraction]) -> "Dice":
        """A loaded die.

        Parameters
        ----------
        weights
            As {face: weight}. They need not sum to 1. A float counts as the decimal that it prints
            as, so 0.1 is exactly 1/10.
        """
        if not isinstance(weights, Mapping):
            raise TypeError(f"Weights must be a dict such as {{1: 1, 6: 3}}, not {shown(weights)}.")
        exact = {whole(f, "A face", 0, limits.TOTAL): _weight(f, w) for f, w in weights.items()}
        if not any(exact.values()):
            raise ValueError(f"{shown(weights)} has no positive weight. Give some face one.")
        scale = math.lcm(*(weight.denominator for weight in exact.values()))
        ways = {face: int(exact[face] * scale) for face in sorted(exact)}
        if min(filter(None, ways.values())) * 10**300 < sum(ways.values()):
            raise ValueError("A face has a chance below 1e-300. Raise its weight, or make it 0.")
        return cls.__new__(cls)._fill(ways, f"weights {ways}", f"Dice.from_weights({ways})")

    @property
    def chances(self) -> Floats:
        """The chance of each of `totals`."""
        everything = sum(self.weights)
        return np.array([weight / everything for weight in self.weights])

    @property
    def mean(self) -> float:
        """The mean total of a roll."""
        return float(self.chances @ self.totals)

    def __eq__(self, other: object) -> bool:
        mine = (self.totals, self.weights)
        return isinstance(other, Dice) and mine == (other.totals, other.weights)

    def __hash__(self) -> int:
        return hash((self.totals, self.weights))

    def __repr__(self) -> str:
        return self._code

    def __str__(self) -> str:
        return self._name


DiceLike = Dice | int | str


def as_dice(dice: DiceLike) -> Dice:
    """Dice from whatever stands for them: a `Dice`, a number of sides, or text such as "2d6"."""
    if isinstance(dice, Dice):
        return dice
    if isinstance(dice, str):
        return Dice.parse(dice)
    if isinstance(dice, numbers.Number):
        return Dice(dice)
    raise TypeError(
        f"Cannot use {shown(dice)} as dice. Give a number of sides, text such as '2d6', "
        "or Dice.from_faces([...])."
    )


def _weight(face: object, weight: object) -> Fraction:
    if isinstance(weight, bool) or not isinstance(weight, numbers.Real):
        raise TypeError(f"The weight of face {face} must be a number, not {shown(weight)}.")
    if weight < 0 or not weight < math.inf:
        raise ValueError(
            f"The weight of face {face} cannot be {weight}. Give a finite number, 0 or more."
        )
    return Fraction(str(weight))
