"""Who finishes first, when each player has a piece of their own and the pieces never meet.

The lengths A and B of two such games are independent. So, as in lesson 7,

    Pr(A < B) = the sum over t of Pr(A = t) Pr(B > t).
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._base import limits
from ._base.checks import listed, one_of, whole
from ._base.progress import progress
from ._base.tables import Table, Tabular
from ._base.types import Flags, Floats, Ints
from ._numerics.races import SHARE, UNDECIDED, summed, too_slow, too_small
from ._numerics.walk import PLAYING, PMF, STUCK, TooSlow
from .board import Board
from .chain import Chain
from .dice import DiceLike
from .game import Game, Player, _as_player
from .length import Length
from .race_length import RaceLength

ORDERS = ["together", "alternate"]


def duel(a: Player, b: Player, order: str = "together") -> "Duel":
    """The chances in a race of two games or chains: `.first`, `.second`, `.tie` and `.neither`.

    Parameters
    ----------
    a, b
        The two games or chains.
    order
        "together", or "alternate" in the order given, which rules out a tie.

    Examples
    --------
    >>> coin = Game(Board(1), dice=2)
    >>> round(duel(coin, coin, order="alternate").first, 6)
    0.666667
    """
    A, B = _length_of(a), _length_of(b)
    one_of(order, "order", ORDERS)

    def sums(t: Ints) -> list[float]:
        first = A.pmf(t) @ B.sf(t)
        second = B.pmf(t) @ A.sf(t)
        tie = A.pmf(t) @ B.pmf(t)
        return [first, second, tie]

    first, second, tie, neither = summed(sums, [A._walk, B._walk])
    if order == "alternate":  # the first player moves first in each round, and so takes the ties
        return Duel((first + tie, second), 0.0, neither, (A, B), order)
    return Duel((first, second), tie, neither, (A, B), order)


def race(games: Iterable[Player], order: str = "together") -> "Race":
    """A race of several games or chains: `.wins`, `.tie` and `.neither`, and how long it lasts.

    Parameters
    ----------
    games
        A list of games or chains.
    order
        "together", or "alternate" in the order given, which rules out a tie.

    Examples
    --------
    >>> coin = Game(Board(1), dice=2)
    >>> three = race([coin] * 3, order="alternate")
    >>> [round(7 * chance) for chance in three.wins], round(three.turns.mean, 6)
    ([4, 2, 1], 2.0)
    """
    lengths = tuple(map(_length_of, listed(games, "The games", "[game_a, game_b]")))
    alternate = one_of(order, "order", ORDERS) == "alternate"
    can_tie = not alternate and len(lengths) > 1

    def sums(t: Ints) -> list[float]:
        f = np.array([length.pmf(t) for length in lengths])
        S = np.array([length.sf(t) for length in lengths])
        # Player i finishes on turn t, and the earlier players have not. Nor have the later ones,
        # but if they alternate, those have had a turn fewer.
        later = f + S if alternate else S
        wins = [f[i] @ (S[:i].prod(axis=0) * later[i + 1 :].prod(axis=0)) for i in range(len(f))]
        return [*wins, _tie(f, S)] if can_tie else wins

    *chances, neither = summed(sums, [length._walk for length in lengths])
    tie = chances.pop() if can_tie else 0.0
    return Race(tuple(chances), tie, neither, lengths, order)


def _tie(f: Floats, S: Floats) -> float:
    """The chance that two or more players finish on one turn, and nobody earlier."""
    # Of the players so far, how many finish on the turn.
    none = 1.0
    one = 0.0
    several = 0.0
    for now, later in zip(f, S, strict=True):
        several = several * (now + later) + one * now
        one = one * later + none * now
        none = none * later
    return float(np.sum(several))


def _length_of(player: Player) -> Length:
    return _as_player(player).length


@dataclass(frozen=True, eq=False, repr=False)
class Race(Tabular):
    """`wins` holds each player's chance of finishing strictly first. `tie` is the chance that
    several share first place, and `neither` the chance that nobody ever finishes."""

    wins: tuple[float, ...]
    tie: float
    neither: float
    _lengths: tuple[Length, ...] = ()
    _order: str = "together"

    @property
    def rounds(self) -> RaceLength:
        """The number of rounds until somebody finishes, counting the one in which they do."""
        return RaceLength(self._lengths, "rounds")

    @property
    def turns(self) -> RaceLength:
        """The number of turns until somebody finishes, counting every player's."""
        if self._order != "alternate":
            raise ValueError(
                'These players move together, so use .rounds, or race with order="alternate".'
            )
        return RaceLength(self._lengths, "turns")

    def _table(self) -> Table:
        rows = [(f"player {k} wins", chance) for k, chance in enumerate(self.wins, start=1)]
        return Table(["outcome", "chance"], [*rows, ("tie", self.tie), ("no finish", self.neither)])


class Duel(Race):
    """A race of two players, whose chances of winning are `first` and `second`."""

    @property
    def first(self) -> float:
        """The chance that the first player wins."""
        return self.wins[0]

    @property
    def second(self) -> float:
        """The chance that the second player wins."""
        return self.wins[1]


def duel_table(board: Board, dice: Iterable[DiceLike], **rules: Any) -> Floats:
    """Entry [i, j] is the chance that `dice[i]` finishes strictly before `dice[j]`.

    The players move together.

    Parameters
    ----------
    board
        A `Board`.
    dice
        A list of the dice to compare.
    **rules
        Any of `Game`'s rules, such as `finish`.

    Examples
    --------
    >>> duel_table(Board(1), [2, 3]).round(3)
    array([[0.333, 0.5  ],
           [0.25 , 0.4  ]])
    """
    entries = listed(dice, "The dice", "[6, 8, '2d6']")
    wins, can_finish = _table(board, entries, rules, np.full(len(entries), UNDECIDED))
    # An entry that is not far above UNDECIDED may lack digits, so its dice are followed further.
    lacking = (wins < 1e8 * UNDECIDED) & can_finish.reshape(-1, 1)
    least = np.where(lacking, wins, 1)
    least = np.minimum(least.min(axis=0), least.min(axis=1))
    again = np.flatnonzero(least < 1)
    if again.size:
        try:
            finer, _ = _table(board, [entries[k] for k in again], rules, SHARE * least[again])
            wins[np.ix_(again, again)] = finer
        except ValueError:
            raise too_small() from None
    return wins


def _table(
    board: Board, entries: list[DiceLike], rules: dict[str, Any], left: Floats
) -> tuple[Floats, Flags]:
    """Every duel's sum in one product of matrices, and which dice can finish.

    Each die is followed until its chance of being in play is below its entry of `left`.
    """
    tables = []
    can_finish = []
    with progress(f"Playing each of {len(entries):,} dice") as report:
        for entry, enough in zip(entries, left, strict=True):
            walk = Game(board, entry, **rules).length._walk
            try:
                walk.foresee()
                tables.append(walk.until(lambda table: table[PLAYING, -1] < enough))  # noqa: B023
            except TooSlow:
                raise too_slow(f" with the dice {entry}") from None
            can_finish.append(walk.shortest < math.inf)
            turns = max(table.shape[1] for table in tables)
            what = "The number of dice times their turns"
            whole(turns * len(entries), what, 0, limits.DUEL_TABLE, "Compare fewer dice at a time.")
            report(len(tables) / len(entries))
    pmf, sf = np.zeros((2, len(tables), turns))
    for k, table in enumerate(tables):
        known = table.shape[1]
        pmf[k, :known] = table[PMF]
        sf[k, :known] = table[PLAYING] + table[STUCK]
        sf[k, known:] = table[STUCK, -1]
    return np.minimum(pmf @ sf.T, 1.0), np.array(can_finish)


def _champion(wins: Floats) -> int | None:
    """The row of a duel table that beats every other by more than rounding, if there is one."""
    beaten = (wins - wins.T > 1e-13).sum(axis=1)
    return int(beaten.argmax()) if beaten.max() == len(wins) - 1 else None


def best_die(
    board: Board, sides: Iterable[DiceLike] | None = None, by: str = "duel", **rules: Any
) -> Any:
    """The best die for a board, or None if there is no such die.

    Parameters
    ----------
    board
        A `Board`.
    sides
        The dice to compare. By default they are all those with 1, 2, 3… sides, which are tried
        until a bound shows that no larger one can be the best.
    by
        "duel" for the die that beats every other, or "mean" for the one with the least mean.
    **rules
        Any of `Game`'s rules, such as `finish`.

    Examples
    --------
    >>> best_die(Board(100)), best_die(Board(100), by="mean"), best_die(Board(13))
    (18, 13, None)
    """
    one_of(by, "by", ["duel", "mean"])
    if sides is not None:
        entries = listed(sides, "The sides", "range(2, 31)")
        best, _ = _ranked(board, entries, by, rules)
        return None if best is None else entries[best]
    if rules.get("again") is not None or rules.get("enter") is not None:
        raise ValueError(
            "The rules again and enter name a total, which small dice cannot roll. "
            "Name the dice to compare, as in sides=range(6, 31)."
        )
    game = Game(board, **rules)
    size = board.size
    if game.finish == "overshoot":
        raise ValueError(
            "Under overshoot a large enough die beats any given one, so there is no best of all. "
            "Name the dice to compare, as in sides=range(2, 31)."
        )
    most = size if size <= 200 else math.isqrt(16 * size) + 4
    while most <= 8 * size:
        best, strongest = _ranked(board, list(range(1, most + 1)), by, rules)
        # Under exact finish, a face larger than the board is only ever a spent turn.
        settled = most >= size and (game.finish == "exact" or strongest is None)
        if not settled and strongest is not None:
            length = Game(board, strongest + 1, **rules).length
            settled = _beats_larger_dice(length, _most_chance(game, most + 1), by)
        if settled:
            return None if best is None else best + 1
        most = min(2 * most, size) if most < size else 2 * most
    raise ValueError(
        f"Dice of over {most // 2} sides cannot be ruled out. Name the ones to compare in sides=."
    )


def _most_chance(game: Game, sides: int) -> float:
    """No die with this many sides, or more, finishes on one turn with a greater chance."""
    size = game.board.size
    landings = int(np.count_nonzero(game.rules.after_jump == size))  # that finish the game
    if game.finish == "exact":
        return landings / sides
    # Of any 2 × size rolls in a row, one bounces to the last square, and two to each other square.
    return (2 * landings - 1) * min(1 / min(sides, size), 1 / (2 * size) + 1 / sides)


def _beats_larger_dice(length: Length, chance: float, by: str) -> bool:
    """Whether this length beats a rival who finishes with that chance on every turn."""
    if by == "mean" or chance >= 1:
        return length.mean * chance <= 1
    rival = Chain([[1 - chance, chance], [0, 1]]).length
    t = np.arange(length.quantile(0.999 * length.finish_probability) + 1)
    wins = length.pmf(t) @ rival.sf(t)
    ties = length.pmf(t) @ rival.pmf(t)
    return bool(wins > 1 - wins - ties)  # the turns left out count as losses


def _ranked(
    board: Board, entries: list[DiceLike], by: str, rules: dict[str, Any]
) -> tuple[int | None, int | None]:
    """The index of the best entry, and of the one that comes nearest, where there is one."""
    if by == "duel":
        wins, _ = _table(board, entries, rules, np.full(len(entries), UNDECIDED))
        strongest = int((wins > wins.T).sum(axis=1).argmax())
        return _champion(wins), strongest if wins.any() else None
    means: list[float] = []
    with progress(f"Solving for each of {len(entries):,} dice") as report:
        for entry in entries:
            means.append(Game(board, entry, **rules).length.mean)
            report(len(means) / len(entries))
    least = int(np.argmax(np.array(means) <= min(means) * (1 + 1e-13)))
    return (least, least) if means[least] < math.inf else (None, None)
