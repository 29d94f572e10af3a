"""Chuteless boards of every length at once, as in lessons 8 to 10.

Only the distance to go matters, so square size - n of one long board is the start of a board of n
squares. One product with the matrix then takes a turn on every length.
"""

import math
from fractions import Fraction
from itertools import accumulate, groupby

import numpy as np

from ._base import limits
from ._base.checks import one_of, whole
from ._base.frozen import locked
from ._base.progress import progress
from ._base.tables import Table, Tabular
from ._base.types import Floats
from ._numerics.graphs import banded
from ._numerics.races import SHARE, UNDECIDED, too_small
from ._numerics.tournaments import tables_by_length
from ._numerics.walk import NEGLIGIBLE, TooSlow, most_turns
from .board import Board
from .dice import DiceLike, as_dice
from .duels import _champion
from .game import Game


class DuelByLength(Tabular):
    """The arrays `first`, `second`, `tie` and `neither`: entry n is for a board of n squares."""

    first: Floats
    second: Floats
    tie: Floats
    neither: Floats

    def __init__(self, chances: Floats) -> None:
        first, second, tie, neither = locked(np.clip(chances, 0, 1))
        self._set(first=first, second=second, tie=tie, neither=neither)

    def _table(self) -> Table:
        ahead = np.sign(np.round(self.first - self.second, 12))
        runs = [list(run) for _, run in groupby(range(1, len(ahead)), key=ahead.__getitem__)]
        names = {1: "first", -1: "second", 0: "level"}
        rows = [(run[0], run[-1], names[ahead[run[0]]]) for run in runs]
        return Table(["from length", "to length", "wins more often"], rows)


def duel_by_length(
    a: DiceLike, b: DiceLike, up_to: int = 1_500, finish: str = "exact"
) -> DuelByLength:
    """The duel of two sets of dice, moving together, on each chuteless board up to this length.

    Parameters
    ----------
    a, b
        The two players' dice.
    up_to
        The longest board.
    finish
        "exact" or "overshoot".

    Examples
    --------
    >>> round(float(duel_by_length("1d6", "2d6", up_to=100).first[100]), 4)
    0.5119
    """
    board = Board(whole(up_to, "up_to", 1, limits.DUEL_LENGTHS, "For one longer board, use duel."))
    one_of(finish, "For every length at once, finish", ["exact", "overshoot"])
    chains = [Game(board, dice, finish).chain for dice in (a, b)]
    Qa, Qb = (banded(chain.sparse[:-1, :-1]) for chain in chains)
    # From each square: the chances of finishing on the present turn, later, and never.
    now_a, now_b = (chain.sparse[:-1, [-1]].toarray().ravel() for chain in chains)
    later_a, later_b = (chain.chance_of_ending()[:-1] for chain in chains)
    never_a, never_b = (chain.chance_of_ending(stuck=True)[:-1] for chain in chains)
    first, second, tie = np.zeros((3, up_to))  # among the duels in which both would finish
    walkover_a = later_a * never_b
    walkover_b = later_b * never_a
    limit = 2 * min(most_turns(Qa), most_turns(Qb))
    with progress(f"{as_dice(a)} against {as_dice(b)}, on every length") as report:
        for turn in range(limit):
            later_a = Qa @ later_a
            later_b = Qb @ later_b
            first += now_a * later_b
            second += now_b * later_a
            tie += now_a * now_b
            now_a = Qa @ now_a
            now_b = Qb @ now_b
            if turn % 8:
                continue
            for chances in (now_a, now_b, later_a, later_b):
                chances[chances < NEGLIGIBLE] = 0  # arithmetic on smaller floats is very slow
            left = later_a * later_b
            least = np.minimum(np.minimum(first + walkover_a, second + walkover_b), tie)
            decided = left <= np.minimum(UNDECIDED, SHARE * least)
            if decided.all():
                break
            report(np.mean(np.log(np.clip(left, UNDECIDED, 1))) / math.log(UNDECIDED))
    if left.max() >= UNDECIDED:
        raise TooSlow(
            f"These duels are too slow to sum: some may still be undecided after {limit:,} turns. "
            "Use fewer or smaller dice, or a lower up_to."
        )
    if not decided.all():
        raise too_small()
    by_square = np.array([first + walkover_a, second + walkover_b, tie, never_a * never_b])
    return DuelByLength(np.column_stack([[0, 0, 1, 0], by_square[:, ::-1]]))


def best_die_by_length(up_to: int = 500) -> dict[int, int | None]:
    """For each length from 1 up, what `best_die` gives on the chuteless board with exact finish.

    The dice compared have up to 4√up_to + 4 sides, which is over twice as many as the best has.

    Parameters
    ----------
    up_to
        The longest board.

    Examples
    --------
    >>> best_die_by_length(20)[13] is None
    True
    """
    whole(up_to, "up_to", 1, limits.BEST_DIE_LENGTHS, "For one longer board, use best_die.")
    wins = tables_by_length(up_to, most_sides=math.isqrt(16 * up_to) + 4)
    best = [_champion(table) for table in wins]
    return {n: None if row is None else row + 1 for n, row in enumerate(best) if n}


def stuck_limit(dice: DiceLike) -> list[Fraction]:
    """On an endless chuteless board with exact finish, the chance of ending j squares short.

    Entry 0 is the chance of finishing, and the last entry is for the least total minus 1.

    Parameters
    ----------
    dice
        A `Dice`, a number of sides, or text such as "2d6".

    Examples
    --------
    >>> stuck_limit("2d2")
    [Fraction(23, 36), Fraction(13, 36)]
    """
    rolled = as_dice(dice)
    moves = {d: w for d, w in zip(rolled.totals, rolled.weights, strict=True) if d}
    if not moves:
        raise ValueError(f"With {rolled} the piece never moves. Give the die a positive face.")
    if (factor := math.gcd(*moves)) > 1:
        raise ValueError(
            f"Every total of {rolled} is a multiple of {factor}, so the ending depends on the "
            f"board's length modulo {factor}, and has no limit. Use Game(Board(n), dice).stuck."
        )
    least = min(moves)
    instead = "For larger dice, use Game(Board(n), dice).stuck on a long board."
    most = whole(max(moves), "The largest total", 1, limits.STUCK_LIMIT_TOTAL, instead)
    legal = list(accumulate(moves.get(d, 0) for d in range(most + 1)))  # weight of totals ≤ d
    # By the renewal theorem, the first distance below `most` is r with a chance in proportion
    # to that of a total of at least most - r. The scale makes every division below exact.
    scale = math.prod(legal[least:most])
    mass = [scale * (legal[most] - legal[most - r - 1]) for r in range(most)]
    with progress(f"Following {rolled} to the end, in fractions") as report:
        for r in reversed(range(least, most)):
            share = mass[r] // legal[r]
            for d, weight in moves.items():
                if d <= r:
                    mass[r - d] += share * weight
            report(1 - ((r - least) / (most - least)) ** 2)
    total = sum(mass[:least])
    return [Fraction(part, total) for part in mass[:least]]
