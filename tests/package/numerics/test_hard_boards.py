"""Boards on which I - Q is all but singular, and boards too large for a dense matrix."""

import math
from fractions import Fraction

import oracle
import pytest

import snl_helpers as snl

from ..support import close, game_of


def sixes_in_a_row(n):
    """Any roll but a six leads back to 0, so the game is the wait for a run of n sixes."""
    return snl.Board(6 * n, {square: 0 for square in range(1, 6 * n) if square % 6})


@pytest.mark.parametrize("n", [5, 7, 11, 13, 16, 20, 26, 39])  # means from 1e4 to 1e30
def test_wait_for_a_run_of_sixes(n):
    game, p, q = snl.Game(sixes_in_a_row(n)), Fraction(1, 6), Fraction(5, 6)
    # The standard formulas for the wait for a run of n successes, each of chance p.
    mean = (1 - p**n) / (q * p**n)
    variance = 1 / (q * p**n) ** 2 - (2 * n + 1) / (q * p**n) - p / q**2
    assert game.exact.mean == mean
    assert game.length.mean == close(mean, rel=1e-9)
    assert game.length.std == close(math.sqrt(variance), rel=1e-9)
    assert game.remaining[0] == close(mean, rel=1e-9)
    assert game.visits[::6] == close([6 ** (n - k) for k in range(n)] + [0], rel=1e-9)


def walls(count):
    """Walls of five snakes, with open ground between them."""
    return {10 * k + j: j for k in range(1, count + 1) for j in range(5)}


@pytest.mark.parametrize("finish", oracle.FINISHES)
@pytest.mark.parametrize("count", [7, 10, 15, 24])
def test_many_walls_against_fractions(count, finish):
    game = snl.Game(snl.Board(10 * count + 12, walls(count)), finish=finish)
    assert game.exact.mean > 10**8
    assert game.length.mean == close(game.exact.mean, rel=1e-9)


@pytest.mark.slow
def test_a_hard_board_with_a_trap():
    rules = oracle.Rules(82, walls(7) | {20: 0}, {2: 10**3, 3: 10**3, 6: 1})
    game, exact = game_of(rules), oracle.Solution.of(rules)
    assert 0 < exact.finish_probability < 1
    assert exact.mean_if_finished > 10**12
    assert game.finish_probability == close(exact.finish_probability, rel=1e-9)
    assert game.stuck == close(exact.stuck, rel=1e-9)
    assert game.length.mean_if_finished == close(exact.mean_if_finished, rel=1e-9)


def test_a_mean_beyond_floats_points_to_fractions():
    game = snl.Game(sixes_in_a_row(420))
    with pytest.raises(ValueError, match=r"game\.exact"):
        _ = game.length.mean
    assert game.exact.mean == (6**421 - 6) // 5
    assert "digits" in repr(game.exact)


def test_a_board_both_long_and_hard_is_refused_rather_than_wrong():
    with pytest.raises(ValueError, match=r"game\.exact"):
        _ = snl.Game(snl.Board(2000, walls(15))).length.mean


def test_a_long_board_needs_no_dense_matrix():
    game = snl.Game(snl.Board(30_000), finish="overshoot")
    assert game.length.mean == close((30_000 + 5 / 3) / 3.5)  # Wald, with mean overshoot 5/3
    with pytest.raises(ValueError, match=r"dense.*30,001.*\.length"):
        _ = game.matrix
    with pytest.raises(ValueError, match="fractions.*30000"):
        _ = game.exact
