"""A chain's results as fractions, with no rounding anywhere.

Solving a linear system needs only the four operations of arithmetic. So if every chance is a
fraction, so are the mean length, the chance of finishing and the stationary distribution.
"""

import math
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .classes import CommunicatingClass
from .numerics import long_run
from .numerics.elimination import CLOCK, Row, balance, endings
from .tables import Table, Tabular

if TYPE_CHECKING:
    from .chain import Chain

MAX_EXACT = 3_000  # states
OPENING = -2  # a state before the start, whose one move takes no turn


class Exact(Tabular):
    """Exact results for a game. Get them as `game.exact`.

    `mean` is a Fraction, or inf if the piece can become stuck. `finish_probability` is a Fraction,
    and `stuck` holds one for each square where a piece can first become stuck.

    >>> from snl_helpers import Board, Game
    >>> Game(Board(4), dice=2).exact.mean, Game(Board(3), "2d2").exact.finish_probability
    (Fraction(7, 2), Fraction(2, 3))
    """

    mean: Fraction | float
    finish_probability: Fraction
    _stuck: dict[int, Fraction]

    def __init__(self, rows: Mapping[int, Row], start: int, goal: int | set[int]) -> None:
        """Each state in play has a row: whole numbers in proportion to the chances of its moves,
        and under CLOCK, their sum if a turn begins there. Play ends on any other state."""
        goals = goal if isinstance(goal, set) else {goal}
        ends = endings(rows, start) if start in rows else {start: 1}
        # That is the start's row with every state in play removed: a weight for each ending, and
        # the mean number of turns on the same scale.
        turns = ends.pop(CLOCK, 0)
        total = sum(ends.values())
        stuck = {state: Fraction(ends[state], total) for state in sorted(ends.keys() - goals)}
        self._set(
            mean=math.inf if stuck else Fraction(turns, total),
            finish_probability=Fraction(1 - sum(stuck.values())),
            _stuck=stuck,
        )

    @property
    def stuck(self) -> dict[int, Fraction]:
        """For each square where a piece can first become stuck, the chance that it does."""
        return dict(self._stuck)

    def _table(self) -> Table:
        return _table([("chance of finishing", self.finish_probability), ("mean", self.mean)])


class ExactChain(Tabular):
    """Exact results for a chain, each worked out when it is asked for. Get them as `chain.exact`.

    The chances must have been given exactly: as Fractions, or as short decimals such as 0.25.

    >>> from snl_helpers import Chain
    >>> Chain([[0.8, 0.2], [0.5, 0.5]]).exact.stationary
    (Fraction(5, 7), Fraction(2, 7))
    """

    _chain: "Chain"

    def __init__(self, chain: "Chain") -> None:
        self._set(_chain=chain)

    @cached_property
    def _ending(self) -> Exact:
        chain = self._chain
        check_size(len(chain.in_play))
        rows = chain.whole_rows(chain.in_play.tolist())
        rows[OPENING] = whole_numbers(chain.exact_initial())
        return Exact(rows, OPENING, set(map(chain.index, chain.goal)))

    @property
    def mean(self) -> Fraction | float:
        """The mean turns until the goal, or inf if the piece can become stuck."""
        return self._ending.mean

    @property
    def finish_probability(self) -> Fraction:
        """The chance of ever reaching the goal."""
        return self._ending.finish_probability

    @property
    def stuck(self) -> dict[Hashable, Fraction]:
        """For each state where a piece can first become stuck, the chance that it does."""
        return {self._chain.names[k]: chance for k, chance in self._ending.stuck.items()}

    @cached_property
    def stationary(self) -> tuple[Fraction, ...]:
        """The stationary distribution, in the order of `chain.names`."""
        pi = class_law(self._chain, self._chain.closed_class)
        return tuple(pi.get(i, Fraction(0)) for i in range(self._chain.states))

    def _table(self) -> Table:
        try:
            if self._chain.goal:
                rows = [("chance of finishing", self.finish_probability), ("mean", self.mean)]
            else:
                shares = zip(self._chain.names, self.stationary, strict=True)
                rows = [(f"long-run share of {name}", share) for name, share in shares]
        except ValueError as error:
            return Table(["no exact result"], [[error]])
        return _table(rows)


def class_law(chain: "Chain", closed: CommunicatingClass) -> dict[int, Fraction]:
    """The stationary chance of each state of this closed class, by its place in the chain."""
    members = list(map(chain.index, closed.states))
    check_size(len(members))
    rows = {
        i: {j: Fraction(weight, row[CLOCK]) for j, weight in row.items() if j != CLOCK}
        for i, row in chain.whole_rows(members).items()
    }
    order, _ = long_run.narrow_order(chain.sparse[members][:, members])
    return balance(rows, [members[k] for k in order])


def check_size(states: int) -> None:
    if states > MAX_EXACT:
        raise ValueError(
            f"Exact fractions are for from 0 to {MAX_EXACT:,} states in play, and here there are "
            f"{states}. Leave out .exact, and so work in floating point, as in .length.mean."
        )


def as_fractions(moves: list[tuple[int, Any]], what: str) -> dict[int, Fraction]:
    """The chance of each state, from pairs whose chances sum to exactly 1."""
    exact = [(state, _fraction(chance)) for state, chance in moves if chance > 0]
    totals: dict[int, Fraction] = {}
    for state, chance in exact:
        totals[state] = totals.get(state, Fraction(0)) + (chance or 0)
    if sum(totals.values()) != 1 or not all(chance for _, chance in exact):
        quoted = ", ".join(f"{float(chance):.6g}" for _, chance in moves[:6])
        raise ValueError(
            f"The chances {what} ({quoted}) were not given exactly. "
            "Write them as in Fraction(1, 3), or leave out .exact."
        )
    return totals


def _fraction(chance: Any) -> Fraction | None:
    """A float counts as the decimal that it stands for, if that has at most twelve digits."""
    if not isinstance(chance, float | np.floating):
        return Fraction(int(chance.numerator), int(chance.denominator))  # numpy's would overflow
    decimal = f"{chance:.12g}"
    return Fraction(decimal) if math.isclose(float(decimal), chance, rel_tol=1e-15) else None


def whole_numbers(chances: Mapping[int, Fraction]) -> Row:
    """Whole numbers in proportion to these chances."""
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    return {state: int(chance * scale) for state, chance in chances.items()}


def _table(rows: list[tuple[str, Fraction | float]]) -> Table:
    return Table(["exact result", "value"], [(name, _text(value)) for name, value in rows])


def _text(value: Fraction | float) -> str:
    bits = max(map(int.bit_length, value.as_integer_ratio())) if value < math.inf else 0
    return f"a fraction with about {bits * math.log10(2):.0f} digits" if bits > 400 else str(value)
