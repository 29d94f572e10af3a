"""Games that might never finish."""

import math
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..support import close

WALL = dict.fromkeys(range(11, 17), 5)  # six snakes in a row: no roll of one die clears them


def test_a_wall_of_snakes_sticks_the_piece_though_it_still_moves():
    game = snl.Game(snl.Board(30, WALL))
    assert (game.finish_probability, game.stuck) == (0, {0: 1})
    assert (game.exact.finish_probability, game.exact.mean) == (0, math.inf)
    length = game.length
    assert length.mean == length.std == length.shortest == length.quantile(0.01) == math.inf
    assert (length.cdf(500), length.sf(500), game.visits.sum()) == (0, 1, 0)
    assert game.position(1)[1:7] == close([1 / 6] * 6)


@pytest.mark.parametrize("name", ["mode", "mean_if_finished"])
def test_a_hopeless_game_says_why_it_has_no_answer(name):
    with pytest.raises(ValueError, match="cannot be reached.*stuck"):
        getattr(snl.Game(snl.Board(30, WALL)).length, name)


def test_one_ladder_over_the_wall():
    # Only an opening 1 escapes. From 29, the piece then waits for another 1.
    game = snl.Game(snl.Board(30, WALL | {1: 29}))
    assert game.exact.finish_probability == Fraction(1, 6)
    assert game.finish_probability == close(1 / 6)
    assert game.stuck == close(dict.fromkeys(range(2, 7), 1 / 6))
    assert game.length.mean == game.exact.mean == game.remaining[0] == math.inf
    assert (game.length.mean_if_finished, game.remaining[29]) == (close(7), close(6))
    assert game.length.sf(10_000) == close(5 / 6)
    assert game.length.quantile([1 / 36, 1 / 6, 0.17, 1]).tolist() == [2] + [math.inf] * 3
    assert "mean if finished" in repr(game.length)


def test_a_trap_that_cannot_be_reached_changes_nothing():
    trapped, plain = snl.Game(snl.Board(30, WALL), start=17), snl.Game(snl.Board(13))
    assert (trapped.finish_probability, trapped.stuck) == (1, {})
    assert trapped.exact.mean == plain.exact.mean
    assert trapped.length.mean == close(plain.exact.mean)
    assert trapped.visits[17:] == close(plain.visits)
    assert trapped.remaining[17:] == close(plain.remaining)
    assert np.isinf(trapped.remaining[:11]).all()


def test_the_faintest_risk_makes_the_mean_infinite():
    # A 4 finishes at once. A 2 climbs to square 3, where every roll is too large.
    dice = snl.Dice.from_weights({2: 1, 4: 10**40})
    game = snl.Game(snl.Board(4, {2: 3}), dice)
    assert game.length.mean == game.length.quantile(1) == math.inf
    assert game.stuck == close({3: 1e-40})
