"""Who finishes first, when each player has a piece of their own and the pieces never meet."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from .board import Board
from .checks import Floats, instance, listed, one_of, whole
from .dice import DiceLike
from .game import Game
from .progress import progress
from .tables import Table, Tabular
from .walk import PLAYING, PMF, STUCK, TooSlow

UNDECIDED = 1e-15  # a sum stops once the chance that is left to share out is below this
MAX_TABLE = 100_000_000  # dice times turns


class Race(Tabular):
    """`wins` holds each player's chance of finishing strictly first. `tie` is the chance that
    several share first place, and `neither` the chance that nobody ever finishes."""

    wins: tuple[float, ...]
    tie: float
    neither: float

    def __init__(self, wins: Iterable[float], tie: float, neither: float) -> None:
        self._set(wins=tuple(map(float, wins)), tie=float(tie), neither=float(neither))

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


def duel(a: Game, b: Game, order: str = "together") -> Duel:
    """The chances in a race of two games: `.first`, `.second`, `.tie` and `.neither`.

    >>> coin = Game(Board(1), dice=2)
    >>> round(duel(coin, coin, order="alternate").first, 6)
    0.666667
    """
    result = race([a, b], order)
    return Duel(result.wins, result.tie, result.neither)


def race(games: Iterable[Game], order: str = "together") -> Race:
    """The chances in a race of several games: `.wins`, `.tie` and `.neither`.

    The players move "together", or "alternate" in the order given, which rules out a tie.

    >>> coin = Game(Board(1), dice=2)
    >>> [round(7 * chance) for chance in race([coin] * 3, order="alternate").wins]
    [4, 2, 1]
    """
    players = listed(games, "The games", "[game_a, game_b]")
    walks = [instance(game, Game, "Game(Board(100))").length._walk for game in players]
    alternate = one_of(order, "order", ["together", "alternate"]) == "alternate"
    turn = 64
    while True:
        try:
            tables = np.array([walk.through(turn) for walk in walks])
        except TooSlow:
            raise _too_slow() from None
        pmf, sf = tables[:, PMF], tables[:, PLAYING] + tables[:, STUCK]
        # Undecided: somebody is still in play, and nobody else has finished.
        left = sum(tables[i, PLAYING, -1] * np.delete(sf[:, -1], i).prod() for i in range(len(sf)))
        if left < UNDECIDED:
            break
        turn += turn // 2

    before = pmf + sf if alternate else sf  # a later player need only be unfinished a turn earlier
    wins = [f @ (sf[:i].prod(axis=0) * before[i + 1 :].prod(axis=0)) for i, f in enumerate(pmf)]
    none, one, several = np.ones(turn + 1), np.zeros(turn + 1), np.zeros(turn + 1)
    for f, S in zip(pmf, sf, strict=True):  # how many so far finish on turn t, and none earlier
        none, one, several = none * S, one * S + none * f, several * (S + f) + one * f
    chances = np.array([*wins, 0 if alternate else several.sum(), tables[:, STUCK, -1].prod()])
    *wins, tie, neither = chances / chances.sum()  # rounding drifts over a very long game
    return Race(wins, tie, neither)


def duel_table(board: Board, dice: Iterable[DiceLike], **rules: Any) -> Floats:
    """Entry [i, j] is the chance that `dice[i]` finishes strictly before `dice[j]`.

    The players move together. `rules` are as for `Game`.

    >>> duel_table(Board(1), [2, 3]).round(3)
    array([[0.333, 0.5  ],
           [0.25 , 0.4  ]])
    """
    entries, tables = listed(dice, "The dice", "[6, 8, '2d6']"), []
    with progress(f"Playing each of {len(entries):,} dice") as report:
        for entry in entries:
            walk = Game(board, entry, **rules).length._walk
            try:
                tables.append(walk.until(lambda table: table[PLAYING, -1] < UNDECIDED))
            except TooSlow:
                raise _too_slow(f" with the dice {entry}") from None
            turns = max(table.shape[1] for table in tables)
            whole(turns * len(entries), "The number of dice times their turns", 0, MAX_TABLE)
            report(len(tables) / len(entries))
    pmf, sf = np.zeros((2, len(tables), turns))
    for k, table in enumerate(tables):
        known = table.shape[1]
        pmf[k, :known], sf[k, :known] = table[PMF], table[PLAYING] + table[STUCK]
        sf[k, known:] = table[STUCK, -1]
    return np.asarray(np.minimum(pmf @ sf.T, 1.0))


def champion(wins: Floats) -> int | None:
    """The row of a duel table that beats every other by more than rounding, if there is one."""
    beaten = (wins - wins.T > 1e-13).sum(axis=1)
    return int(beaten.argmax()) if beaten.max() == len(wins) - 1 else None


def best_die(
    board: Board, sides: Iterable[DiceLike] | None = None, by: str = "duel", **rules: Any
) -> Any:
    """The one of `sides` that beats every other in a "duel", or that has the least "mean".

    It is None if there is no such die. By default the dice are those with 1, 2, 3… sides: on up
    to 200 squares, every one up to the board's size, and on more, up to about 4√size. That range
    is doubled while the strongest lies in its upper half, unless larger dice are surely slower.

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
    finish, size = Game(board, **rules).finish, board.size
    if finish == "overshoot":
        raise ValueError(
            "Under overshoot a large enough die beats any given one, so there is no best of all. "
            "Name the dice to compare, as in sides=range(2, 31)."
        )
    most = size if size <= 200 else math.isqrt(16 * size) + 4
    while most <= 8 * size:
        best, strongest = _ranked(board, list(range(1, most + 1)), by, rules)
        # Under exact finish, a face larger than the board is only ever a spent turn.
        settled = most >= size and (finish == "exact" or strongest is None)
        if settled or (strongest is not None and strongest < most / 2):
            return None if best is None else best + 1
        most *= 2
    raise ValueError(
        f"Dice keep getting better up to {most // 2} sides. Name the ones to compare in sides=."
    )


def _ranked(
    board: Board, entries: list[DiceLike], by: str, rules: dict[str, Any]
) -> tuple[int | None, int | None]:
    """The index of the best entry, and of the one that comes nearest, where there is one."""
    if by == "duel":
        wins = duel_table(board, entries, **rules)
        strongest = int((wins > wins.T).sum(axis=1).argmax())
        return champion(wins), strongest if wins.any() else None
    means: list[float] = []
    with progress(f"Solving for each of {len(entries):,} dice") as report:
        for entry in entries:
            means.append(Game(board, entry, **rules).length.mean)
            report(len(means) / len(entries))
    least = int(np.argmax(np.array(means) <= min(means) * (1 + 1e-13)))
    return (least, least) if means[least] < math.inf else (None, None)


def _too_slow(which: str = "") -> TooSlow:
    return TooSlow(
        f"The race{which} is too slow to sum: it is still undecided at the limit on turns. "
        "Compare game.length.mean instead, or use duel_by_length for a chuteless board."
    )
