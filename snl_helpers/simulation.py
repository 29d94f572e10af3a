"""Playing many games with random rolls, or many runs of a chain."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from . import matrix
from ._base import limits
from ._base.checks import generator, whole
from ._base.progress import progress
from ._base.types import Flags, Floats, Ints, Seed
from ._numerics import sampling
from .chain import Chain
from .game import Game, _as_player

BATCH = 100_000  # games played side by side; more would not fit in the processor's cache
FEW = 500  # a turn of fewer games than this costs about as much as a turn of this many

#: One roll for each of many pieces: their next states, and which of them will roll again.
Roll = Callable[[Ints], tuple[Ints, Flags | None]]


def simulate(game: Any, games: int = 10_000, rng: Seed = None) -> Floats:
    """The lengths in turns of `games` random games: inf for one that can no longer finish.

    Parameters
    ----------
    game
        A `Game`, a `Chain`, or whatever `Chain` takes.
    games
        How many to play.
    rng
        A seed or a numpy Generator. The same seed gives the same result.

    Examples
    --------
    >>> from snl_helpers import Board
    >>> simulate(Game(Board(12), dice=1), games=3)
    array([12., 12., 12.])
    """
    is_table = isinstance(game, Iterable) and not isinstance(game, str)
    game = Chain(game) if is_table else _as_player(game)
    instead = "For more, call simulate again with another seed."
    games = whole(games, "The number of games", 1, limits.SIMULATED_GAMES, instead)
    random = generator(rng)
    chain = game.by_rolls.chain if isinstance(game, Game) else game
    rolls_each = chain.visits.sum()
    if rolls_each * max(games, FEW) > limits.SIMULATED_ROLLS:
        raise ValueError(
            f"Playing {games:,} games of about {rolls_each:.3g} rolls each would take too long. "
            "Play fewer or shorter games, or use game.length, which needs no simulation."
        )
    roll = _by_the_dice(game, random) if isinstance(game, Game) else _by_the_matrix(game, random)
    starts = np.flatnonzero(chain.initial)
    batches = []
    with progress("Playing the games") as report:
        for done in range(0, games, BATCH):
            count = min(BATCH, games - done)
            if len(starts) == 1:
                states = np.full(count, starts[0])
            else:
                states = random.choice(chain.states, count, p=chain.initial)
            later = games - done - count
            lengths = np.full(count, np.inf)
            for playing in _play(states, roll, chain._distance, lengths):
                report(1 - (playing + later) / games)
            batches.append(lengths)
    return np.concatenate(batches)


def _play(states: Ints, roll: Roll, distance: Floats, lengths: Floats) -> Iterator[int]:
    """Play games from these states, and fill in their lengths. It yields how many are left."""
    goes_on = np.isfinite(distance) & (distance > 0)
    extra = np.zeros(len(states))  # rolls that did not end a turn
    playing = np.arange(len(states))
    rolls = 0
    while playing.size:
        still = goes_on.take(states)
        if not still.all():
            over = np.flatnonzero(~still)
            lengths[playing[over]] = rolls + distance[states[over]]  # that adds 0 or inf
            playing = playing[still]
            states = states[still]
        states, again = roll(states)
        rolls += 1
        if again is not None:
            extra[playing] += again
        yield playing.size
    lengths -= extra


def _by_the_dice(game: Game, random: np.random.Generator) -> Roll:
    ends = matrix.table_of_ends(game.rules, game.dice)
    repeats = matrix.table_of_repeats(game.rules, game.dice, ends)
    totals = len(game.dice.totals)
    fair = len(set(game.dice.weights)) == 1
    thresholds = np.cumsum(game.dice.chances)[:-1]

    def roll(squares: Ints) -> tuple[Ints, Flags | None]:
        rolled: Ints
        if fair:
            rolled = random.integers(totals, size=squares.size, dtype=np.int16)
        else:
            rolled = np.searchsorted(thresholds, random.random(squares.size), side="right")
        moves = squares * totals + rolled  # places in the tables, read row by row
        return ends.take(moves), None if game.again is None else repeats.take(moves)

    return roll


def _by_the_matrix(chain: Chain, random: np.random.Generator) -> Roll:
    move = sampling.mover(chain.sparse, random)
    return lambda states: (move(states), None)
