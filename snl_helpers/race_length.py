"""How long a race lasts. It goes on just as long as nobody has finished, so

Pr(the race lasts beyond t) = the product over the players of Pr(their game outlasts its turns).
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._base.checks import plain, wholes
from ._base.tables import Table, Tabular
from ._base.types import Ints
from ._numerics.races import horizons
from .length import ROUNDING, Length, _beyond, _levels


@dataclass(frozen=True, eq=False, repr=False)
class RaceLength(Tabular):
    """The length of a race, as `race(...).rounds` or `.turns`. It is inf if nobody finishes."""

    _lengths: tuple[Length, ...]
    _unit: str  # "rounds" or "turns"

    @property
    def _per_round(self) -> int:
        return len(self._lengths) if self._unit == "turns" else 1

    def _players(self, t: Ints) -> Iterator[tuple[Length, Ints]]:
        """Each player's length, and how many turns of their own they have had by time t."""
        for k, length in enumerate(self._lengths):
            # Counting turns, player k has the (k + 1)-th of each round. The division rounds up.
            behind = k if self._unit == "turns" else 0
            own = (t - behind + self._per_round - 1) // self._per_round
            yield length, np.where(t < 0, -1, own)

    def sf(self, t: ArrayLike) -> Any:
        """The chance that the race lasts beyond t.

        Parameters
        ----------
        t
            A length, or an array of them.
        """
        return math.prod(length.sf(own) for length, own in self._players(wholes(t, "The time t")))

    def cdf(self, t: ArrayLike) -> Any:
        """The chance that it is over by t.

        Parameters
        ----------
        t
            A length, or an array of them.
        """
        # A sum, since 1 - sf would lose the digits of a small chance.
        over = 0.0
        nobody = 1.0
        for length, own in self._players(wholes(t, "The time t")):
            over = over + nobody * length.cdf(own)
            nobody = nobody * length.sf(own)
        return plain(np.asarray(np.minimum(over, 1.0)))

    def pmf(self, t: ArrayLike) -> Any:
        """The chance that it ends at t.

        Parameters
        ----------
        t
            A length, or an array of them.
        """
        times = wholes(t, "The time t")
        # Among the players so far.
        ends = 0.0
        nobody = 1.0
        for (length, own), (_, before) in zip(
            self._players(times), self._players(times - 1), strict=True
        ):
            now = np.where(own > before, length.pmf(own), 0)
            # An earlier player ends it and this one was still playing, or this one is the first.
            ends = ends * length.sf(before) + nobody * now
            nobody = nobody * length.sf(own)
        return plain(np.asarray(ends))

    @property
    def finish_probability(self) -> float:
        """The chance that somebody finishes."""
        somebody = 0.0
        for length in self._lengths:
            somebody += (1 - somebody) * length.finish_probability
        return somebody

    @cached_property
    def _times(self) -> Ints | None:
        """All the times that matter to a mean, or None if every player can become stuck."""
        sure = [length for length in self._lengths if length.certain]
        if not sure:
            return None
        wait = min(length._longest_wait for length in sure)  # a bound on the rounds still to come
        walks = [length._walk for length in self._lengths]
        rounds = next(turn for turn, left in horizons(walks) if left * wait**2 < ROUNDING)
        return np.arange((rounds + 1) * self._per_round)

    @cached_property
    def mean(self) -> float:
        """The expected length, by the tail-sum formula, or inf if every player can become stuck."""
        return math.inf if self._times is None else float(self.sf(self._times).sum())

    @cached_property
    def std(self) -> float:
        """The standard deviation, or inf if the mean is."""
        if self._times is None:
            return math.inf
        return math.sqrt((self._times - self.mean) ** 2 @ self.pmf(self._times))

    def quantile(self, q: ArrayLike) -> Any:
        """The least possible length t with cdf(t) ≥ q, or inf if there is none.

        Parameters
        ----------
        q
            A chance from 0 to 1, or an array of them.
        """
        given = _levels(q)
        return plain(np.reshape([self._quantile(level) for level in given.flat], given.shape))

    def _quantile(self, q: float) -> float:
        if q == 0:
            return self._first_of([length.shortest for length in self._lengths])
        if q == 1:
            return self._first_of([length.quantile(1) for length in self._lengths])
        if q >= self.finish_probability * (1 - ROUNDING) and self._times is None:
            longest = [length.longest for length in self._lengths if length.shortest < math.inf]
            if q * (1 - ROUNDING) > self.finish_probability or math.inf in longest:
                return math.inf

        def far_enough(t: int) -> bool:
            if q > 0.5:  # near 1, sf has digits that cdf lacks
                return bool(self.sf(t) <= _beyond(q))
            return bool(self.cdf(t) >= q * (1 - ROUNDING))

        late = 1
        while not far_enough(late):
            late += 1 + late // 4
        return bisect_left(range(late), True, key=far_enough)

    def _first_of(self, own_turns: list[float]) -> float:
        """The time at which the first of the players has had that many turns of their own."""
        if self._unit == "rounds":
            return min(own_turns)
        times = [(turns - 1) * self._per_round + k + 1 for k, turns in enumerate(own_turns)]
        return max(min(times), 0)

    def _table(self) -> Table:
        rows = [
            ("shortest", self.quantile(0)),
            ("mean", self.mean),
            ("half are over by", self.quantile(0.5)),
            ("99% are over by", self.quantile(0.99)),
        ]
        return Table([f"race in {self._unit}", "value"], rows)
