"""Simulated games against the oracle's distribution."""

import math

import numpy as np
import oracle
import pytest
from hypothesis import given

import snl_helpers as snl

from ..support import game_of

CLASSIC = snl.Game(snl.boards.CLASSIC)


def cdf_margin(games):
    """By the Dvoretzky-Kiefer-Wolfowitz inequality, a true cdf strays further once in 10⁹ runs."""
    return math.sqrt(math.log(2e9) / (2 * games))


@oracle.seeded(40)
@given(oracle.games())
def test_lengths_have_the_right_distribution(rules):
    exact, games = oracle.Solution.of(rules), 10_000
    lengths = snl.simulate(game_of(rules), games, rng=1)
    seen = [np.mean(lengths <= t) for t in range(21)] + [np.isfinite(lengths).mean()]
    expected = [*exact.cdf(20), exact.finish_probability]
    assert seen == pytest.approx(list(map(float, expected)), abs=cdf_margin(games))


def test_classic_mean_within_four_standard_errors():
    lengths = snl.simulate(CLASSIC, 40_000, rng=1)
    assert lengths.shape == (40_000,)
    assert lengths.mean() == pytest.approx(39.2251, abs=4 * 25.225 / 200)
    assert lengths.min() == 7  # about 60 games should be this short


def test_the_seed_decides_the_games():
    first = snl.simulate(CLASSIC, 50, rng=7).tolist()
    assert snl.simulate(CLASSIC, 50, rng=7).tolist() == first
    assert snl.simulate(CLASSIC, 50, rng=8).tolist() != first
    generator = np.random.default_rng(7)
    assert snl.simulate(CLASSIC, 50, rng=generator).tolist() == first
    assert snl.simulate(CLASSIC, 50, rng=generator).tolist() != first


@pytest.mark.parametrize(
    ("game", "length"),
    [
        (snl.Game(snl.Board(9), 1), 9),
        (snl.Game(snl.Board(9), start=9), 0),
        (snl.Game(snl.Board(9, {5: 1}), 1), math.inf),
    ],
    ids=["a march", "already over", "an endless loop"],
)
def test_games_with_no_luck_in_them(game, length):
    assert snl.simulate(game, 3).tolist() == [length] * 3


def test_an_age_of_simulation_is_refused():
    game = snl.Game(snl.Board(1), snl.Dice.from_weights({0: 10**12, 1: 1}))
    with pytest.raises(ValueError, match=r"too long.*game\.length"):
        snl.simulate(game, 1)
