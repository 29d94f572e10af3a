"""The distribution of T, the number of turns that a chain takes to reach its goal.

Let Q hold the moves among the states in play, and N = (I - Q)⁻¹, as in lesson 3. Then

    the mean turns left from each state are    m = N 1,
    the visits to each state are               v = begin N,
    the mean of T² is                          v (2m - 1),
    the chance of finishing on turn t is       begin Qᵗ⁻¹ finish.
"""

import math
from collections.abc import Callable
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csgraph

from ._base.checks import plain, reals, wholes
from ._base.frozen import locked
from ._base.tables import Table, Tabular
from ._base.types import Floats, Matrix, Sparse
from ._numerics.fundamental import Fundamental, Unreliable
from ._numerics.graphs import arrows
from ._numerics.long_run import TINY
from ._numerics.walk import CDF, PLAYING, PMF, STUCK, TooSlow, Walk

ROUNDING = 1e-12  # chances this close, in proportion, count as equal
ALREADY_THERE = ("the start is on the goal", "for a return, see passage_times")


class Length(Tabular):
    """The length T of a game or chain. Get one as `game.length`.

    T is infinite for a piece that becomes stuck. `shortest` is the least possible T, or inf.

    >>> from snl_helpers import Board, Game
    >>> length = Game(Board(4), dice=2, finish="overshoot").length
    >>> length.pmf([2, 3, 4]), length.quantile(0.5)
    (array([0.25 , 0.625, 0.125]), 3)
    """

    shortest: float
    _Q: Matrix
    _begin: Floats
    _finish: Floats
    _stick: Floats
    _done: float
    _stuck: float

    def __init__(
        self,
        Q: Matrix,
        finish: Floats,
        stick: Floats,
        begin: Floats,
        shortest: float,
        out_of_play: tuple[float, float] | None = None,
    ) -> None:
        """`Q` holds the moves among the states in play, `finish` and `stick` each one's chance of
        finishing or becoming stuck on the next turn, and `begin` its chance at the start.
        `out_of_play` holds the chances of starting on the goal, and of starting stuck."""
        done, stuck = out_of_play or (float(shortest == 0), float(shortest == math.inf))
        self._set(_Q=Q, _finish=finish, _stick=stick, _begin=begin, shortest=shortest)
        self._set(_done=done, _stuck=stuck)

    @cached_property
    def _N(self) -> Fundamental:
        return Fundamental(self._Q, self._finish + self._stick)

    @cached_property
    def _moves(self) -> Sparse:
        return sparse.csr_array(self._Q)

    @cached_property
    def _walk(self) -> Walk:
        """The chances turn by turn, worked out as far as anyone has asked."""
        return Walk(
            self._moves,
            self._finish,
            self._stick,
            self._begin,
            self.shortest,
            (self._done, self._stuck),
        )

    @cached_property
    def _visits(self) -> Floats:
        """v, for the states in play alone. A chain's `visits` has an entry for every state."""
        return locked(self._N.after(self._begin))

    @cached_property
    def _longest_wait(self) -> float:
        """The greatest mean number of turns for which play goes on, from any state in play."""
        return float(self._N.waits.max(initial=0))

    @property
    def certain(self) -> bool:
        """Whether the piece is sure to finish. This is read from the arrows, with no rounding."""
        return not (self._stuck or self._stick.any())

    @cached_property
    def finish_probability(self) -> float:
        """The chance that T is finite."""
        return 1.0 if self.certain else min(self._done + float(self._visits @ self._finish), 1.0)

    @cached_property
    def mean(self) -> float:
        """The expected length, or inf if the piece can become stuck."""
        return float(self._begin @ self._N.waits) if self.certain else math.inf

    @cached_property
    def std(self) -> float:
        """The standard deviation, or inf if the piece can become stuck."""
        if not self.certain:
            return math.inf
        m = self._N.waits
        variance = float(self._visits @ (2 * m - 1)) - self.mean**2
        if variance < 1e-4 * self.mean**2:
            # That subtraction lost its digits. The start and each turn change the forecast of T,
            # and the variance is also the sum of the mean squares of those changes.
            i, j = arrows(self._moves)
            variance = float(self._begin @ (m - self.mean) ** 2) + self._done * self.mean**2
            variance += float((self._visits[i] * self._moves.data) @ (1 + m[j] - m[i]) ** 2)
            variance += float((self._visits * self._finish) @ (1 - m) ** 2)
        return math.sqrt(variance)

    @cached_property
    def mean_if_finished(self) -> float:
        """The mean length of those games that finish."""
        self._need_a_finish("mean")
        if self.certain:
            return self.mean
        self._need_a_float("mean", self.finish_probability)
        return float(self._visits @ self._N.times(self._finish)) / self.finish_probability

    @cached_property
    def mode(self) -> int:
        """The likeliest finite length; the least of them if several tie."""
        self._need_a_finish("likeliest length")
        self._walk.foresee()
        pmf = self._walk.until(lambda table: table[PLAYING, -1] <= table[PMF].max())[PMF]
        self._need_a_float("likeliest length", pmf.max())
        return int(np.argmax(pmf >= pmf.max() * (1 - ROUNDING)))

    @cached_property
    def longest(self) -> float:
        """The greatest possible finite length, or inf if there is no greatest."""
        if not len(self._begin):
            return self.shortest
        classes, _ = csgraph.connected_components(self._moves, connection="strong")
        if classes < len(self._begin) or self._moves.diagonal().any():  # a loop
            return math.inf
        onward = dict(enumerate(self._moves.tolil().rows))
        turns: dict[int, int] = {}
        for state in TopologicalSorter(onward).static_order():
            turns[state] = 1 + max((turns[j] for j in onward[state]), default=0)
        return max(turns[state] for state in np.flatnonzero(self._begin).tolist())

    def pmf(self, t: ArrayLike) -> Any:
        """The chance that T = t.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        return self._look_up(t, [PMF], before=0.0)

    def cdf(self, t: ArrayLike) -> Any:
        """The chance that T ≤ t.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        return self._look_up(t, [CDF], before=0.0)

    def sf(self, t: ArrayLike) -> Any:
        """The chance that T > t. It is summed directly, so it keeps its digits down to 1e-300.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        return self._look_up(t, [PLAYING, STUCK], before=1.0)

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
            return self.shortest
        if self.certain and 0.5 < q < 1:  # near 1, sf has digits that cdf lacks
            left = _beyond(q)
            self._walk.foresee()
            sf = self._walk.until(lambda table: table[PLAYING, -1] <= left)[PLAYING]
            return int(np.argmax(sf <= left))
        enough = q * (1 - ROUNDING)
        if enough > self.finish_probability or (q == 1 and not self.certain):
            return math.inf
        if q >= self.finish_probability * (1 - ROUNDING):
            return self.longest
        self._walk.foresee()
        cdf = self._walk.until(lambda table: table[CDF, -1] >= enough)[CDF]
        return int(np.argmax(cdf >= min(enough, cdf[-1])))

    def _look_up(self, t: ArrayLike, rows: list[int], before: float) -> Any:
        turns = wholes(t, "The turn t")
        last = int(turns.max(initial=0))
        self._walk.foresee(last)
        table = self._walk.until(lambda table: table.shape[1] > last)
        values = table[:, np.clip(turns, 0, table.shape[1] - 1)][rows].sum(axis=0)
        return plain(np.where(turns < 0, before, np.minimum(values, 1.0)))

    def _need_a_finish(self, what: str) -> None:
        if self.shortest == math.inf:
            raise ValueError(
                f"The goal cannot be reached from the start, so finished games have no {what}. "
                "See .stuck for where the piece is caught."
            )

    def _need_a_float(self, what: str, chance: float) -> None:
        if chance < TINY:
            raise ValueError(
                f"The chance of finishing is too small for floating point, so the {what} of "
                "finished games cannot be found. Use .exact for that chance, or a nearer goal."
            )

    def _facts(self, goal: str = "finishing", done: str = "are over") -> list[tuple[str, object]]:
        """The rows of a summary, in these words."""
        if self._done == 1:
            return [("mean turns", self.mean), ALREADY_THERE]
        asks: dict[str, Callable[[], object]] = {
            f"chance of {goal}": lambda: f"{self.finish_probability:.4g}",
            "fewest turns": lambda: self.shortest,
            "mean turns": lambda: self.mean,
            f"half {done} by turn": lambda: self.quantile(0.5),
            f"99% {done} by turn": lambda: self.quantile(0.99),
        }
        rows: list[tuple[str, object]] = []
        for name, ask in asks.items():
            try:
                rows.append((name, ask()))
            except TooSlow:
                rows.append((name, "too far to follow"))
            except Unreliable:
                rows.append((name, "too long for floats"))
        return rows

    def _table(self) -> Table:
        rows: list[tuple[str, object]] = [
            ("chance of finishing", self.finish_probability),
            ("shortest", self.shortest),
            ("mean", self.mean),
        ]
        if self._done == 1:
            rows.append(ALREADY_THERE)
        elif self.certain:
            rows.append(("standard deviation", self.std))
        elif self.finish_probability >= TINY:
            rows.append(("mean if finished", self.mean_if_finished))
        return Table(["length in turns", "value"], rows)


def _levels(q: ArrayLike) -> Floats:
    """The levels of some quantiles, checked."""
    given = reals(q, "The quantile's level q")
    wrong = given[~((given >= 0) & (given <= 1))]
    if wrong.size:
        raise ValueError(
            f"The quantile's level q cannot be {wrong[0]:g}. "
            "Give a chance from 0 to 1, such as 0.99 for 99%."
        )
    return given


def _beyond(q: float) -> float:
    """1 - q, with room for the rounding of q itself and of the chance that it is compared with."""
    return (1 - q) * (1 + ROUNDING) + math.ulp(0.5) / 2  # the most by which q was rounded
