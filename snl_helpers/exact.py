"""A chain's results as fractions, with no rounding anywhere.

Solving a linear system needs only the four operations of arithmetic. So if every chance is a
fraction, so are the mean length, the chance of finishing and the stationary distribution.
"""

import math
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._base import limits
from ._base.checks import turn_numbers, whole
from ._base.progress import progress
from ._base.tables import Table, Tabular
from ._base.types import Flags
from ._numerics import exact_rows, graphs, long_run
from ._numerics.elimination import CLOCK, Row, TooLong, balance, endings, hits, waits
from ._numerics.exact_rows import OPENING
from .classes import CommunicatingClass
from .structure import Structure

#: A mean, which is a Fraction or inf.
Mean = Fraction | float


class ExactChain(Tabular):
    """Exact results for a chain, each worked out when it is asked for. Get them as `chain.exact`.

    The chances must have been given exactly: as Fractions, or as short decimals such as 0.25.
    A tuple takes the place of an array, in the order of `chain.names`.

    >>> from snl_helpers import Chain
    >>> weather = Chain([[0.8, 0.2], [0.5, 0.5]])
    >>> weather.exact.stationary
    (Fraction(5, 7), Fraction(2, 7))
    >>> weather.exact.position(2)
    (Fraction(37, 50), Fraction(13, 50))
    """

    _chain: Structure

    def __init__(self, chain: Structure) -> None:
        self._set(_chain=chain)

    @cached_property
    def _opening(self) -> dict[int, Fraction]:
        return exact_rows.as_fractions(list(self._chain._opening.items()), "at the start")

    @property
    def classes(self) -> tuple[CommunicatingClass, ...]:
        """The chain's classes, with their periods. The arrows decide them, with no rounding."""
        return self._chain.classes

    @property
    def period(self) -> int:
        """The chain's period."""
        return self._chain.period

    def position(self, t: ArrayLike) -> Any:
        """The distribution over the states after t turns; one each for a list of turns.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        turns = turn_numbers(t)
        self._chain._need_turns(int(turns.max(initial=0)))
        found = _after(self._chain, self._opening, set(turns.ravel().tolist()), limits.EXACT_WORK)
        rows = tuple(found[turn] for turn in turns.ravel().tolist())
        return rows if turns.ndim else rows[0]

    def power(self, n: int) -> tuple[tuple[Fraction, ...], ...]:
        """The matrix Pⁿ. Entry [i][j] is the chance of being on j, n turns after being on i.

        Parameters
        ----------
        n
            The power: 1 for P itself.
        """
        chain, n = self._chain, whole(n, "The power", 0)
        chain._need_long_run()
        work = limits.EXACT_WORK // chain.states
        return tuple(_after(chain, {i: Fraction(1)}, {n}, work)[n] for i in range(chain.states))

    @cached_property
    def _ending(self) -> tuple[Fraction, dict[Hashable, Fraction]]:
        """The mean turns until play ends, on the goal or stuck, and the chance of each ending."""
        chain = self._chain
        rows = _rows(chain, chain.in_play.tolist())
        ends = endings(rows | {OPENING: exact_rows.whole_numbers(self._opening)}, OPENING)
        turns = ends.pop(CLOCK)
        total = sum(ends.values())
        chances = {chain._states.names[k]: Fraction(ends[k], total) for k in sorted(ends)}
        return Fraction(turns, total), chances

    @property
    def mean(self) -> Mean:
        """The mean turns until the goal, or inf if the piece can become stuck."""
        return math.inf if self.stuck else self._ending[0]

    @property
    def finish_probability(self) -> Fraction:
        """The chance of ever reaching the goal."""
        return Fraction(sum(self.absorption.values()))

    @property
    def absorption(self) -> dict[Hashable, Fraction]:
        """For each goal state, the chance that it is the first one reached."""
        _, chances = self._ending
        return {state: chances.get(state, Fraction(0)) for state in self._chain.goal}

    @property
    def stuck(self) -> dict[Hashable, Fraction]:
        """For each state where a piece can first become stuck, the chance that it does."""
        goal = set(self._chain.goal)
        return {state: chance for state, chance in self._ending[1].items() if state not in goal}

    @cached_property
    def remaining(self) -> tuple[Mean, ...]:
        """The mean turns left from each state, or inf where the piece might never finish."""
        self._chain._need_journeys()
        return _turns_left(self._chain, self._chain._is_goal, limits.EXACT_WORK)

    def chance_of_ending(self, stuck: bool = False) -> tuple[Fraction, ...]:
        """The hitting probabilities: from each state, the chance of ever reaching the goal.

        Parameters
        ----------
        stuck
            Whether to give the chance of becoming stuck instead.
        """
        chain = self._chain
        is_stuck = np.isinf(chain.distance)
        undecided = np.flatnonzero(~is_stuck & ~chain._is_goal).tolist()
        wanted = np.flatnonzero(is_stuck if stuck else chain._is_goal).tolist()
        found = hits(_rows(chain, undecided), wanted)
        return tuple(found.get(k, Fraction(0)) for k in range(chain.states))

    @cached_property
    def stationary(self) -> tuple[Fraction, ...]:
        """The stationary distribution. It is an error if there are several."""
        return self._law(self._chain.closed_class)

    @property
    def _closed(self) -> list[CommunicatingClass]:
        return [each for each in self.classes if each.closed]

    @cached_property
    def stationary_distributions(self) -> tuple[tuple[Fraction, ...], ...]:
        """One for each closed class. Every stationary distribution is a mixture of these."""
        return tuple(map(self._law, self._closed))

    def _law(self, closed: CommunicatingClass) -> tuple[Fraction, ...]:
        pi = _class_law(self._chain, closed)
        return tuple(pi.get(i, Fraction(0)) for i in range(self._chain.states))

    @cached_property
    def _share_of_class(self) -> list[Fraction]:
        """Each state's stationary chance within its own class, or 0 if it is transient."""
        return [max(shares) for shares in zip(*self.stationary_distributions, strict=True)]

    @property
    def return_times(self) -> tuple[Mean, ...]:
        """The mean return time of each state. It is 1/π in a closed class, and inf elsewhere."""
        return tuple(1 / share if share else math.inf for share in self._share_of_class)

    @cached_property
    def is_reversible(self) -> bool:
        """Whether some distribution π with no zero has π[i] P[i, j] = π[j] P[j, i] throughout."""
        pi = self._share_of_class
        P = _chances(self._chain, list(range(self._chain.states)))
        return all(pi) and all(pi[i] * P[i][j] == pi[j] * P[j].get(i, 0) for i in P for j in P[i])

    @cached_property
    def passage_times(self) -> tuple[tuple[Mean, ...], ...]:
        """Entry [i][j] is the mean number of turns from i until a turn next ends on j, or inf."""
        chain = self._chain
        chain._need_long_run()
        rows = _chances(chain, list(range(chain.states))).values()
        columns = []
        with progress("Timing the passage to each state") as report:
            for j in range(chain.states):
                left = _turns_left(
                    chain, np.arange(chain.states) == j, limits.EXACT_WORK // chain.states
                )
                columns.append([1 + sum(p * left[k] for k, p in row.items()) for row in rows])
                report(j / chain.states)
        return tuple(zip(*columns, strict=True))

    def _table(self) -> Table:
        try:
            if self._chain.goal:
                rows = [("chance of finishing", self.finish_probability), ("mean", self.mean)]
            else:
                of = "share, within its class," if len(self._closed) > 1 else "share"
                shares = zip(self._chain.names, self._share_of_class, strict=True)
                rows = [(f"long-run {of} of {name}", share) for name, share in shares]
        except ValueError as error:
            return Table(["no exact result"], [[error]])
        return Table(["exact result", "value"], [(name, _text(value)) for name, value in rows])


class Exact(ExactChain):
    """Exact results for a game. Get them as `game.exact`. They are those of the game's chain.

    >>> from snl_helpers import Board, Game
    >>> Game(Board(4), dice=2).exact.mean, Game(Board(3), "2d2").exact.finish_probability
    (Fraction(7, 2), Fraction(2, 3))
    """


def _after(
    chain: Structure, opening: dict[int, Fraction], wanted: set[int], most_work: int
) -> dict[int, tuple[Fraction, ...]]:
    """Return {turn: distribution} for the turns wanted, from this opening distribution."""
    last = max(wanted, default=0)
    left_by_then = graphs.steps(chain._P, np.array(list(opening))) < last
    rows = _chances(chain, np.flatnonzero(left_by_then).tolist())
    # Over one denominator, a turn needs only whole numbers.
    scale = math.lcm(*(chance.denominator for row in rows.values() for chance in row.values()))
    moves = [(i, j, int(p * scale)) for i, row in rows.items() for j, p in row.items()]
    digits = last * scale.bit_length() // 64
    if last * len(moves) * (50 + digits) + len(wanted) * chain.states * digits**2 > most_work:
        raise TooLong(chain.states)

    first = exact_rows.whole_numbers(opening)
    weights = [first.get(k, 0) for k in range(chain.states)]
    found = {}
    for turn in range(last + 1):
        if turn in wanted:
            total = sum(weights)
            found[turn] = tuple(Fraction(weight, total) for weight in weights)
        before, weights = weights, [0] * chain.states
        for i, j, weight in moves:
            weights[j] += before[i] * weight
    return found


def _reversed_rows(forwards: Structure, states: list[int]) -> dict[int, Row]:
    """The rows of the chain played backwards, which moves from i to j with π[j] P[j, i] / π[i]."""
    pi = {i: p for each in forwards.classes for i, p in _class_law(forwards, each).items()}
    back: dict[int, dict[int, Fraction]] = {i: {} for i in pi}
    for j, row in _chances(forwards, list(pi)).items():
        for i, chance in row.items():
            back[i][j] = pi[j] * chance / pi[i]
    return {i: exact_rows.one_turn(back[i]) for i in states}


def _turns_left(chain: Structure, is_goal: Flags, most_work: int) -> tuple[Mean, ...]:
    at_risk = graphs.may_miss(chain._P, is_goal)
    found = waits(_rows(chain, np.flatnonzero(~at_risk & ~is_goal).tolist()), most_work)
    return tuple(math.inf if risk else found.get(k, Fraction(0)) for k, risk in enumerate(at_risk))


def _class_law(chain: Structure, closed: CommunicatingClass) -> dict[int, Fraction]:
    """The stationary chance of each state of this closed class, by its place in the chain."""
    members = list(map(chain.index, closed.states))
    rows = _chances(chain, members)
    order, _ = long_run.narrow_order(chain._P[members][:, members])
    return balance(rows, [members[k] for k in order])


def _rows(chain: Structure, states: list[int]) -> dict[int, Row]:
    _check_size(len(states))
    return chain._moves.exact_rows(states)


def _chances(chain: Structure, states: list[int]) -> dict[int, dict[int, Fraction]]:
    _check_size(len(states))
    return exact_rows.chances(chain._moves.exact_rows, states)


def _check_size(states: int) -> None:
    if states > limits.EXACT_STATES:
        raise ValueError(
            f"Exact fractions are for from 0 to {limits.EXACT_STATES:,} states in play, and here "
            f"there are {states}. Leave out .exact, and so work in floating point, as in "
            ".length.mean."
        )


def _text(value: Mean) -> str:
    bits = max(map(int.bit_length, value.as_integer_ratio())) if value < math.inf else 0
    return f"a fraction with about {bits * math.log10(2):.0f} digits" if bits > 400 else str(value)
