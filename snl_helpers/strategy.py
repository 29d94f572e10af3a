"""Choosing the dice before each roll, so as to finish soonest (lesson 19).

With P_a the matrix of the dice a, the least mean turns left satisfy Bellman's equation:

    m[i] = the least, over a, of  1 + Σ_j P_a[i, j] m[j]

Policy iteration solves it. Fix a choice for each square, and find the m of that chain. Wherever
other dice would make the right-hand side less, change to them. Stop when nothing changes.

If a roll may earn another, P_a is the matrix of one roll, and the 1 becomes the chance that the
roll ends the turn.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from . import matrix
from ._base import limits
from ._base.checks import listed
from ._base.frozen import locked
from ._base.progress import progress
from ._base.tables import Table, Tabular
from ._base.types import Floats, Ints, Sparse
from ._numerics import graphs, safety
from ._numerics.fundamental import Fundamental, Unreliable
from .board import Board
from .chain import Chain
from .dice import Dice, DiceLike, as_dice
from .game import _chain_of
from .rules import Rules

ROUNDING = 1e-13  # a gain of less than this share is a tie
LOOK_AHEAD = (
    20  # rounds of value iteration after each solve, which save up to a third of the solves
)


@dataclass(frozen=True, repr=False, eq=False)
class Strategy(Tabular):
    """What `best_strategy` gives.

    `choice[square]` is the entry of `dice` to roll there, or None on the last square, and
    `picks[square]` is its place in `dice`. `remaining[square]` is the least mean turns left.
    """

    dice: tuple[DiceLike, ...]
    picks: Ints
    remaining: Floats
    rules: Rules

    @property
    def mean(self) -> float:
        """The least mean length, or inf if no way of choosing is sure to finish."""
        return float(self.remaining[self.rules.start])

    @cached_property
    def choice(self) -> tuple[DiceLike | None, ...]:
        """The dice to roll on each square, as they were given."""
        return (*(self.dice[k] for k in self.picks[:-1]), None)

    @cached_property
    def chain(self) -> Chain:
        """The game played this way, turn by turn."""
        options = list(map(as_dice, self.dice))
        each = [matrix.one_roll(self.rules, dice) for dice in options]
        A, B = (matrix.chosen_rows(list(part), self.picks) for part in zip(*each, strict=True))
        return _chain_of(self.rules, matrix.whole_turn(A, B), options, self.picks)

    def _table(self) -> Table:
        rows: list[tuple[str, object]] = [("least mean", self.mean)]
        if self.mean == math.inf:
            rows.append(("best chance of finishing", self.chain.finish_probability))
        for k, dice in enumerate(self.dice):
            rows.append((f"squares for {as_dice(dice)}", np.count_nonzero(self.picks[:-1] == k)))
        return Table([f"Best choice on the {self.rules.board}", "value"], rows)


def best_strategy(
    board: Board,
    dice: Iterable[DiceLike],
    finish: str = "exact",
    start: int = 0,
    chained: bool = False,
    again: int | None = None,
    enter: int | None = None,
) -> Strategy:
    """The choice of dice, before each roll, that gives the least mean length.

    Of dice that tie for a finite mean, the first is chosen. Where no choice is sure to finish, the
    mean is inf, and the choice is one with the best chance of finishing.

    Parameters
    ----------
    board
        A `Board`.
    dice
        The dice to choose among.
    finish, start, chained
        As for `Game`.
    again, enter
        As for `Game`, but only one of the dice need be able to roll each.

    Examples
    --------
    >>> best = best_strategy(Board(3), [1, "2d2"])
    >>> best.choice, best.chain.exact.mean
    (('2d2', 1, 1, None), Fraction(5, 3))
    """
    given = tuple(listed(dice, "The dice", '["1d6", "2d6"]'))
    options = [as_dice(each) for each in given]
    rules = Rules(board, finish, start, chained, again, enter)
    rules._check_dice(options)
    rolls = [matrix.transition_matrix(replace(rules, again=None), each) for each in options]
    costs = np.array([_chance_of_last_roll(rules, each) for each in options])
    squares = np.arange(board.size + 1)
    home = squares == board.size

    # A finite mean needs dice that never lead to a square from which a piece might be stuck.
    safe = safety.safe_choices(rolls, home)
    sure = safe.any(axis=0)
    picks = safety.choices_towards(rolls, safe, home)
    costs[~safe] = math.inf
    picks, left = _iterate(rolls, costs, picks, np.flatnonzero(sure), np.zeros(len(squares)))
    if left.max() > limits.STRATEGY_WAIT:
        raise Unreliable(
            f"From some square the least mean is past the limit of {limits.STRATEGY_WAIT:,.0f} "
            "turns. Compare fixed dice with Game(board, dice).exact, or remove some snakes."
        )
    ahead = _ahead(rolls, costs, left)
    picks = np.argmax(ahead <= ahead.min(axis=0) * (1 + ROUNDING), axis=0)

    # Elsewhere, make the chance of being stuck least. It is 1 where no dice could ever finish.
    hopeless = np.isinf(graphs.steps_to(sum(rolls[1:], rolls[0]), np.flatnonzero(home)))
    risky = np.flatnonzero(~(sure | home | hopeless))
    if len(risky):
        picks[risky] = safety.choices_towards(rolls, np.ones_like(safe), sure | home)[risky]
        picks, _ = _iterate(rolls, np.zeros_like(costs), picks, risky, hopeless.astype(float))
    return Strategy(given, locked(picks), locked(np.where(sure | home, left, math.inf)), rules)


def _iterate(
    rolls: list[Sparse], costs: Floats, picks: Ints, live: Ints, ending: Floats
) -> tuple[Ints, Floats]:
    """Policy iteration on the squares `live`, from picks that are sure to leave them.

    A roll of the dice a on square i costs `costs[a, i]`, and leaving for j costs `ending[j]`.
    """
    outside = np.ones(len(picks))
    outside[live] = 0
    best, least = picks, np.full(len(picks), math.inf)
    with progress("Improving the choice of dice") as report:
        while True:
            P = matrix.chosen_rows(rolls, picks)
            N = Fundamental(graphs.block(P, live), (P @ outside)[live])
            values = ending.copy()
            values[live] = N.times(costs[picks[live], live] + (P @ ending)[live])
            if values.sum() >= least.sum():  # the last change was mere rounding
                return best, least
            best, least = picks, values.copy()

            picks = picks.copy()
            for _ in range(LOOK_AHEAD):
                ahead = _ahead(rolls, costs, values)
                now = ahead[picks[live], live]
                better = live[ahead.min(axis=0)[live] < now * (1 - ROUNDING)]
                picks[better] = ahead[:, better].argmin(axis=0)
                values[live] = ahead[picks[live], live]
                if not len(better):
                    break
            changed = np.count_nonzero(picks != best)
            if not changed:
                return best, least
            report(1 - math.log1p(changed) / math.log1p(len(live)))


def _ahead(rolls: list[Sparse], costs: Floats, values: Floats) -> Floats:
    """Entry [a, i] is the right-hand side of Bellman's equation for the dice a on square i."""
    return np.asarray(costs + [P @ values for P in rolls])


def _chance_of_last_roll(rules: Rules, dice: Dice) -> Floats:
    if rules.again is None:
        return np.ones(rules.board.size + 1)
    repeats = matrix.table_of_repeats(rules, dice, matrix.table_of_ends(rules, dice))
    return np.asarray(~repeats @ dice.chances)
