"""Chance that depends only on a key, on any machine and with any release of Python or numpy.

Any change here changes the sheets that lecturers already have.
"""

import hashlib
import itertools
import json
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")


class Draw:
    def __init__(self, *key: str | int) -> None:
        self._key = json.dumps(key)
        self._count = itertools.count()

    def integer(self, least: int, most: int) -> int:
        """Both ends are included."""
        digest = hashlib.sha256(f"{self._key}{next(self._count)}".encode()).digest()
        return least + int.from_bytes(digest, "big") % (most - least + 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """Some different ones, in a random order."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def chance(self, denominators: Sequence[int] = (2, 3, 4, 5, 6)) -> Fraction:
        """A simple fraction strictly between 0 and 1."""
        bottom = self.choice(denominators)
        return Fraction(self.integer(1, bottom - 1), bottom)

    def row(
        self, size: int, support: Iterable[int], denominators: Sequence[int] = (2, 3, 4, 5, 6)
    ) -> list[Fraction]:
        """A distribution over `size` states that is positive just on `support`."""
        states = sorted(support)
        bottom = self.choice([each for each in denominators if each >= len(states)])
        cuts = [0, *sorted(self.sample(range(1, bottom), len(states) - 1)), bottom]
        weights = {state: b - a for state, a, b in zip(states, cuts, cuts[1:], strict=False)}
        return [Fraction(weights.get(k, 0), bottom) for k in range(size)]
