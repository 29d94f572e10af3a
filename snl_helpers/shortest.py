"""The quickest ways home for a player who may choose every roll, as in lesson 11.

The game becomes a graph, with an arrow for each roll. A* search finds its cheapest path, guided by
a bound on the cost still to come.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ._base import limits
from ._base.checks import instance, whole
from ._base.tables import Table, Tabular
from ._numerics.search import cheapest
from .game import Game
from .rules import STAYS

#: The pieces not yet home, the square of the one in play, and a bit for each jump used up.
State = tuple[int, int, int]
#: A roll, the squares that it touches (its landing, then the end of each jump), and the result.
Move = tuple[int, tuple[int, ...], State]


class Routes(Tabular):
    """A best way home. `paths` has, for each piece, its start and its square after each throw.

    `rolls` has each piece's totals, and `trails` is `paths` with the start of each jump put in.
    `throws` and `squares` are the number and the sum of all the rolls. `count` is how many
    sequences of totals do equally well.
    """

    throws: int
    squares: int
    count: int
    paths: tuple[tuple[int, ...], ...]
    rolls: tuple[tuple[int, ...], ...]
    trails: tuple[tuple[int, ...], ...]

    def __init__(self, game: Game, pieces: int, moves: list[Move], count: int) -> None:
        each: list[list[Move]] = [[]]
        for move in moves:
            each[-1].append(move)
            if move[1][-1] == game.board.size:
                each.append([])
        each = (each * pieces)[:pieces]  # a start on the last square leaves every list empty
        self._set(
            throws=len(moves),
            squares=sum(roll for roll, _, _ in moves),
            count=count,
            paths=tuple((game.start, *(trail[-1] for _, trail, _ in own)) for own in each),
            rolls=tuple(tuple(roll for roll, _, _ in own) for own in each),
            trails=tuple((game.start, *(x for _, trail, _ in own for x in trail)) for own in each),
        )

    def _table(self) -> Table:
        rows = [
            (k, len(rolls), " ".join(map(str, rolls)), " ".join(map(str, path)))
            for k, (rolls, path) in enumerate(zip(self.rolls, self.paths, strict=True), start=1)
        ]
        return Table(["piece", "throws", "rolls", "path"], rows)


def fewest_throws(game: Game, pieces: int = 1) -> Routes:
    """The fewest throws that bring the pieces home. Extra rolls under `again` count as throws.

    Parameters
    ----------
    game
        A `Game`.
    pieces
        How many pieces. They go one after another, and for several, a jump once used is an ordinary
        square.

    Examples
    --------
    >>> from snl_helpers.boards import CLASSIC
    >>> best = fewest_throws(Game(CLASSIC))
    >>> best.throws, best.count
    (7, 423)
    """
    instance(game, Game, "Game(Board(100))")
    instead = "One piece's fewest throws can be found on any board."
    if whole(pieces, "The number of pieces", 1, limits.ROUTE_PIECES, instead) > 1:
        what = "With several pieces, the board's size"
        whole(game.board.size, what, 1, limits.ROUTE_SQUARES, instead)
        return _search(game, pieces, lambda roll: 1, _bound_when_sharing(game, pieces))
    distance = game.by_rolls.chain.distance
    return _search(game, 1, lambda roll: 1, lambda state: distance[state[1]] if state[0] else 0)


def fewest_squares(game: Game) -> Routes:
    """The least sum of rolls that brings a piece home. Jumps are free.

    Parameters
    ----------
    game
        A `Game`.

    Examples
    --------
    >>> from snl_helpers import Board
    >>> fewest_squares(Game(Board(20, {3: 15}))).squares
    8
    """
    distance = instance(game, Game, "Game(Board(100))").by_rolls.chain.distance
    return _search(game, 1, int, lambda state: 0 if distance[state[1]] < math.inf else math.inf)


def _search(
    game: Game, pieces: int, cost: Callable[[int], int], bound: Callable[[State], float]
) -> Routes:
    first: State = (0 if game.start == game.board.size else pieces, game.start, 0)
    moves = _mover(game, cost, use_up=pieces > 1)
    taken, count = cheapest(
        first, moves, lambda state: state[0] == 0, bound, limits.ROUTE_POSITIONS
    )
    if not count:
        who = "a piece" if pieces == 1 else f"all {pieces} pieces"
        raise ValueError(
            f"No choice of rolls brings {who} to square {game.board.size}: the end cannot be "
            f"reached in this game ({game}). Change the dice, or remove a snake that bars the way."
        )
    return Routes(game, pieces, taken, count)


def _mover(
    game: Game, cost: Callable[[int], int], use_up: bool
) -> Callable[[State], Iterator[tuple[int, State, Move]]]:
    """A function that lists the moves from a state, each with its cost and its result."""
    bits = {a: 1 << k for k, a in enumerate(game.board.jumps)} if use_up else {}

    @cache
    def trails(square: int) -> list[tuple[int, tuple[int, ...]]]:
        landings = game.rules.landing(square, np.array(game.dice.totals)).tolist()
        rolls = zip(game.dice.totals, landings, strict=True)
        return [(roll, game.rules.trail(at)) for roll, at in rolls if at != STAYS]

    def moves(state: State) -> Iterator[tuple[int, State, Move]]:
        left, square, before = state
        for roll, trail in trails(square):
            used = before
            for k in range(len(trail) - 1):
                bit = bits.get(trail[k], 0)
                if used & bit:  # this jump has gone, so the piece stops on its start
                    trail = trail[: k + 1]
                    break
                used |= bit
            home = trail[-1] == game.board.size
            after = (left - 1, game.start, used) if home else (left, trail[-1], used)
            yield cost(roll), after, (roll, trail, after)

    return moves


def _bound_when_sharing(game: Game, pieces: int) -> Callable[[State], float]:
    """The throws needed in an easier game, in which a piece may take or ignore any jump, and
    only the longest few ladders are used up."""
    size = game.board.size
    jumps = list(game.board.jumps.items())
    landings = game.rules.landing(np.arange(size + 1)[:, None], np.array(game.dice.totals))
    landings = np.where(landings == STAYS, np.arange(size + 1)[:, None], landings)
    longest = sorted(range(len(jumps)), key=lambda k: jumps[k][0] - jumps[k][1])
    few = min(
        len(game.board.ladders), (limits.ROUTE_POSITIONS // landings.size + 1).bit_length() - 1, 9
    )
    bits = {k: 1 << place for place, k in enumerate(longest[:few])}
    gone = np.arange(1 << few)  # each set of those ladders that might be used up

    throws = [np.zeros((size + 1, len(gone)))]  # by pieces left, then square, then `gone`
    for _ in range(pieces):
        best = np.full_like(throws[0], np.inf)
        before = None
        best[size] = throws[-1][game.start]
        while before is None or (best < before).any():
            before = best.copy()
            best[:size] = np.minimum(best, 1 + best[landings].min(axis=1))[:size]
            for k, (a, b) in enumerate(jumps):
                bit = bits.get(k, 0)
                best[a] = np.minimum(best[a], np.where(gone & bit, np.inf, best[b, gone | bit]))
        throws.append(best)

    @cache
    def among_few(used: int) -> int:
        return sum(bit for k, bit in bits.items() if used >> k & 1)

    return lambda state: float(throws[state[0]][state[1], among_few(state[2])])
