"""Following a chain turn by turn, as far as anyone has asked."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from .._base import limits
from .._base.progress import progress
from .._base.types import Floats, Sparse
from .graphs import reached, steps

OVERHEAD = 8_000  # a turn costs its number of moves, plus this
MAX_BLOCKED = 320  # states; up to here, BLOCK turns are taken in one product
BLOCK = 64
NEGLIGIBLE = 1e-305  # about the least chance that a float holds to full precision

#: The rows of a walk's table: the chances of finishing on turn t, of having finished by then,
#: of being still in play, and of being stuck.
PMF, CDF, PLAYING, STUCK = range(4)


def most_turns(P: Sparse) -> int:
    """For how many turns this matrix can be followed, one at a time, in several seconds."""
    return min(limits.TURNS, limits.STEPPING_WORK // (P.nnz + OVERHEAD))


class TooSlow(ValueError):
    """An answer would need a chain followed for more turns than the limit."""


class Walk:
    """A growing table with a column for each turn. The arguments are those of `Length`."""

    def __init__(
        self,
        Q: Sparse,
        finish: Floats,
        stick: Floats,
        begin: Floats,
        shortest: float,
        out_of_play: tuple[float, float],
    ) -> None:
        done, stuck = out_of_play
        self.shortest = shortest
        stepper = _Stepper(Q, np.column_stack([finish, Q.sum(axis=1), stick]))
        self.can_stick = bool(stuck or stick.any())
        self._state = (stepper, begin, np.array([[done], [done], [begin.sum()], [stuck]]), 0)

    def until(self, far_enough: Callable[[Floats], object]) -> Floats:
        """The table, to a turn that is far enough or after which nothing changes."""
        stepper, mass, table, work = self._state
        with progress("Following the game, up to its limit") as report:
            while table[[PMF, PLAYING], -1].any() and not far_enough(table):
                if table.shape[1] > limits.TURNS or work > limits.STEPPING_WORK:
                    raise _past_limit(f"its limit of {table.shape[1]:,} turns")
                stepper, mass = stepper.narrowed(mass)
                readings = []
                for _ in range(1 + table.shape[1] // (4 * BLOCK)):
                    mass, reading = stepper.block(mass)
                    readings.append(reading)
                    work += stepper.cost
                    report(min(1, max(work / limits.STEPPING_WORK, table.shape[1] / limits.TURNS)))
                    if reading[-1, 1] < NEGLIGIBLE:
                        mass = np.zeros_like(mass)
                        reading[-1, 1] = 0
                pmf, playing, sticking = np.concatenate(readings).T
                cdf = table[CDF, -1] + pmf.cumsum()
                stuck = table[STUCK, -1] + sticking.cumsum()
                table = np.hstack([table, np.minimum([pmf, cdf, playing, stuck], 1.0)])
                self._state = (stepper, mass, table, work)  # all at once, in case of an interrupt
        return table

    def at(self, turn: int) -> Floats:
        """The table's column for this turn."""
        table = self.until(lambda table: table.shape[1] > turn)
        return table[:, min(turn, table.shape[1] - 1)]

    def foresee(self, turn: float = math.inf) -> None:
        """Refuse now, if following the piece to this turn is sure to pass the limit.

        A piece that cannot be stuck is in play until turn `shortest`, and each state's moves are
        paid for on every turn until the piece can first be there.
        """
        stepper, mass, table, work = self._state
        turn = min(turn, self.shortest)
        ahead = turn - table.shape[1]
        if self.can_stick or ahead * stepper.cost / BLOCK <= limits.STEPPING_WORK:
            return
        first = steps(stepper.Q, np.flatnonzero(mass))
        paid = np.where(np.isfinite(first), np.minimum(first, ahead), 0)
        # The limit is looked at only each time the table has grown by a quarter.
        if work + paid @ np.diff(stepper.Q.indptr) + ahead * OVERHEAD > 1.3 * limits.STEPPING_WORK:
            raise _past_limit(f"its limit, to turn {turn:,} at the least")


def _past_limit(limit: str) -> TooSlow:
    return TooSlow(
        f"This needs the game followed past {limit}. "
        "Ask about an earlier turn, or use .mean and .std, which have no such limit."
    )


class _Stepper:
    """Takes BLOCK turns at a time. A distribution times `gauges` gives its chances of
    finishing, playing on and becoming stuck on the next turn."""

    def __init__(self, Q: Sparse, gauges: Floats) -> None:
        self.Q = Q
        self.gauges = gauges
        self.small = len(gauges) <= MAX_BLOCKED
        self.cost = 0 if self.small else BLOCK * (Q.nnz + OVERHEAD)

    def narrowed(self, mass: Floats) -> tuple["_Stepper", Floats]:
        """The same problem without the states left behind for good, if that is much smaller."""
        if not self.small and 0 < np.count_nonzero(mass) < len(mass) / 2:
            ahead = np.flatnonzero(reached(self.Q, np.flatnonzero(mass)))
            if len(ahead) < len(mass) / 2:
                return _Stepper(self.Q[ahead][:, ahead], self.gauges[ahead]), mass[ahead]
        return self, mass

    def block(self, mass: Floats) -> tuple[Floats, Floats]:
        """The distribution BLOCK turns later, and the gauges' readings on each of those turns."""
        if self.small:
            power, gauges = self._powers
            return mass @ power, (mass @ gauges).reshape(BLOCK, 3)
        readings = np.empty((BLOCK, 3))
        step = self.Q.T
        for k in range(BLOCK):
            readings[k] = mass @ self.gauges
            mass = step @ mass
            mass[mass < 1e-307] = 0  # arithmetic on smaller floats is very slow
        return mass, readings

    @cached_property
    def _powers(self) -> tuple[Floats, Floats]:
        """Q to the power BLOCK, and the gauges multiplied by each lower power, side by side."""
        power = self.Q.toarray()
        gauges = self.gauges
        while gauges.shape[1] < 3 * BLOCK:
            gauges = np.hstack([gauges, power @ gauges])
            power = power @ power
        return power, gauges
