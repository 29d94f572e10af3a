"""Races and their lengths, simulated chains, and recorded games."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import chains, house_games, seeded

import snl_helpers as snl
from snl_helpers import Chain

from ..support import close, game_of, outcomes

ROUNDS = 5


@pytest.mark.slow
@seeded(120)
@given(players=st.lists(chains(), min_size=1, max_size=3))
def test_a_races_length_against_every_combination_of_lengths(players):
    k, laws = len(players), []
    for player in players:  # a game that outlasts ROUNDS is given one length more
        pmf = oracle.Solution(*player).pmf(ROUNDS)
        laws.append(list(enumerate([*pmf, 1 - sum(pmf)])))
    rounds, turns = Counter(), Counter()
    for combination in itertools.product(*laws):
        lengths, chances = zip(*combination, strict=True)
        first = min(lengths)
        rounds[first] += math.prod(chances)
        turns[max(k * (first - 1) + lengths.index(first) + 1, 0)] += math.prod(chances)

    race = snl.race([Chain(*player) for player in players], "alternate")
    for length, law, last in [(race.rounds, rounds, ROUNDS), (race.turns, turns, k * ROUNDS)]:
        pmf = [law[t] for t in range(-1, last + 1)]
        cdf, times = list(itertools.accumulate(pmf)), np.arange(-1, last + 1)
        assert length.pmf(times) == close(pmf)
        assert length.cdf(times) == close(cdf)
        assert length.sf(times) == close([1 - chance for chance in cdf])
        for q in (Fraction(1, 4), Fraction(1, 2), Fraction(9, 10)):
            early = [t for t, chance in zip(times, cdf, strict=True) if chance >= q]
            assert length.quantile(q) == early[0] if early else length.quantile(q) > last


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_mean_length_of_a_race_of_coins(players):
    """Every turn ends the race with chance 1/2, and every round with chance 1 - 1/2**players."""
    race = snl.race([snl.Game(snl.Board(1), 2)] * players, "alternate")
    assert (race.turns.mean, race.rounds.mean) == (close(2), close(1 / (1 - 0.5**players)))
    assert race.turns.std == close(math.sqrt(2))
    assert race.turns.quantile([0, 0.75, 1]).tolist() == [1, 2, math.inf]


def test_three_classic_players_against_their_simulated_games():
    game = snl.Game(snl.boards.CLASSIC)
    lengths = snl.simulate(game, 150_000, rng=1).reshape(-1, 3)
    rounds = lengths.min(axis=1)
    turns = 3 * (rounds - 1) + lengths.argmin(axis=1) + 1
    race = snl.race([game] * 3, "alternate")
    for length, seen in [(race.rounds, rounds), (race.turns, turns)]:
        assert abs(length.mean - seen.mean()) < 4 * seen.std() / len(seen) ** 0.5


def test_a_race_that_nobody_may_finish():
    risky, sure = Chain([[0, 0.5, 0.5], [0, 1, 0], [0, 0, 1]], goal=1), snl.Game(snl.Board(3), 1)
    both = snl.duel(risky, risky).rounds
    assert (both.mean, both.finish_probability) == (math.inf, 0.75)
    assert both.quantile([0.75, 0.8]).tolist() == [1, math.inf]
    assert snl.duel(risky, sure).rounds.mean == close(2)
    assert snl.duel(risky, sure).rounds.quantile(1) == 3
    with pytest.raises(ValueError, match="move together.*alternate"):
        _ = snl.duel(risky, sure).turns


@pytest.mark.parametrize("order", ["together", "alternate"])
def test_a_chain_races_as_its_game_does(order):
    players = [oracle.Rules(7, {2: 5}, oracle.pair(2)), oracle.Rules(5, {}, oracle.fair(3))]
    chain = Chain(oracle.matrix(players[0]), goal=7)
    expected = close(oracle.race(players, order), margin=1e-15)
    assert outcomes(snl.duel(chain, game_of(players[1]), order)) == expected


@pytest.mark.slow
@seeded(40)
@given(chain=chains())
def test_simulated_chains_have_the_right_lengths(chain):
    exact, lengths = oracle.Solution(*chain), snl.simulate(Chain(*chain), 4000, rng=1)
    chances = np.array([*exact.pmf(4), 1 - exact.finish_probability], dtype=float)
    seen = np.array([np.mean(lengths == t) for t in [*range(5), math.inf]])
    assert (abs(seen - chances) <= 5 * np.sqrt(chances * (1 - chances) / 4000)).all()


def test_simulations_and_paths_begin_by_the_opening_distribution():
    chain = Chain({"a": {"b": 1}, "b": {"c": 1}, "c": {}}, initial={"a": 0.25, "c": 0.75})
    lengths = Counter(snl.simulate(chain, 4000, rng=1).tolist())
    assert set(lengths) == {0, 2}
    assert abs(lengths[2] - 1000) < 4 * math.sqrt(4000 * 3 / 16)
    assert {"".join(chain.path(2, rng=seed)) for seed in range(30)} == {"abc", "ccc"}


@pytest.mark.slow
@seeded(100)
@given(rules=house_games(), seed=st.integers(0, 99))
def test_a_recorded_game_follows_the_rules_to_its_end(rules, seed):
    played = game_of(rules).play(seed)
    squares = itertools.accumulate(
        played.rolls, lambda square, roll: oracle.move(rules, square, roll), initial=rules.start
    )
    assert played.squares == tuple(squares)
    assert set(played.rolls) <= set(rules.weights)
    live = oracle.Solution.of(rules._replace(again=None)).live
    assert [square in live for square in played.squares] == [True] * len(played.rolls) + [False]
    assert played == game_of(rules).play(np.random.default_rng(seed))


def test_a_recorded_game_uses_a_loaded_dies_chances():
    rolls = snl.Game(snl.Board(2500), snl.Dice.from_weights({1: 3, 2: 1})).play(rng=1).rolls
    assert abs(rolls.count(2) / len(rolls) - 1 / 4) < 4 * math.sqrt(3 / 16 / len(rolls))


@seeded(20)
@given(P=oracle.matrices())
def test_a_long_path_begins_as_a_short_one_and_takes_only_moves_that_exist(P):
    chain = Chain(P)
    path = chain.path(2000, rng=1)
    assert path[:10] == chain.path(9, rng=1)
    assert all(P[i][j] for i, j in set(itertools.pairwise(path)))


@pytest.mark.filterwarnings("error")
def test_an_outcome_that_cannot_happen_does_not_keep_a_sum_going():
    slow = snl.Game(snl.Board(1), snl.Dice.from_weights({0: 5000, 1: 1}))
    assert outcomes(snl.duel(slow, snl.Game(snl.Board(1), "2d2"))) == close([1, 0, 0, 0])
