"""Random games and chains, solved by the package and by the oracle."""

import math
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from oracle import Solution, seeded

import snl_helpers as snl

from ..support import close, game_of

TURNS = 20
LEVELS = [Fraction(n, 100) for n in (1, 25, 50, 75, 90, 99)]
ROUNDING = 1e-13


def check_totals(found, exact):
    assert found.finish_probability == close(exact.finish_probability)
    assert found.stuck == close(exact.stuck)
    assert found.visits == close(exact.visits, margin=ROUNDING)
    assert found.remaining == close(exact.remaining)
    assert found.length.mean == close(exact.mean)
    assert found.length.std**2 == close(exact.variance, rel=1e-9, margin=1e-11)
    if exact.finish_probability:
        assert found.length.mean_if_finished == close(exact.mean_if_finished)
    assert all(0 <= p <= 1 for p in [found.finish_probability, *found.stuck.values()])


def check_distribution(length, exact):
    t, pmf, cdf = np.arange(TURNS + 1), exact.pmf(TURNS), exact.cdf(TURNS)
    assert length.pmf(t) == close(pmf)
    assert length.cdf(t) == close(cdf)
    assert length.sf(t) == close([1 - p for p in cdf])
    assert length.shortest == next((turn for turn in t if pmf[turn]), math.inf)
    if max(pmf) > exact.finish_probability - cdf[-1]:  # no later length can be likelier
        assert length.mode == pmf.index(max(pmf))
    all_finished = cdf[-1] == exact.finish_probability  # TURNS is more than there are states
    possible = [turn for turn in t if pmf[turn]]
    assert length.longest == (possible[-1] if possible and all_finished else math.inf)

    steps = [p for p in cdf[:6] if p]  # a level that the cdf meets exactly is the delicate case
    for q in LEVELS + steps:
        if q <= cdf[-1]:
            assert length.quantile(q) == next(turn for turn in t if cdf[turn] >= q)
        elif q >= exact.finish_probability:
            assert length.quantile(q) == math.inf
        else:
            assert TURNS < length.quantile(q) < math.inf


@pytest.mark.slow
@seeded(200)
@given(oracle.games())
def test_matrix_and_moves_follow_the_rules(rules):
    game, squares, rolls = game_of(rules), range(rules.size + 1), range(4 * rules.size)
    assert game.matrix == close(oracle.matrix(rules))
    ends = [[oracle.move(rules, square, roll) for roll in rolls] for square in squares]
    assert game.move(np.array(squares)[:, None], rolls).tolist() == ends


@pytest.mark.slow
@seeded(150)
@given(oracle.games())
def test_totals_of_a_game(rules):
    check_totals(game_of(rules), Solution.of(rules))


@pytest.mark.slow
@seeded(100)
@given(oracle.games())
def test_distribution_of_a_game(rules):
    check_distribution(game_of(rules).length, Solution.of(rules))


@pytest.mark.slow
@seeded(50)
@given(oracle.games())
def test_position_and_entropy(rules):
    game, rows = game_of(rules), Solution.of(rules).positions(8)
    assert game.position(range(9)) == close(rows)
    entropies = [-sum(p * math.log(p) for p in row if p) for row in rows]
    assert game.entropy(range(9)) == close(entropies, margin=ROUNDING)


@pytest.mark.slow
@seeded(150)
@given(oracle.games())
def test_fractions_are_exact_and_floats_agree_with_them(rules):
    game, exact = game_of(rules), Solution.of(rules)
    assert game.exact.mean == exact.mean
    assert game.exact.finish_probability == exact.finish_probability
    assert game.exact.stuck == exact.stuck
    assert game.length.mean == close(game.exact.mean)
    assert game.finish_probability == close(game.exact.finish_probability)


@pytest.mark.slow
@seeded(60)
@given(oracle.games())
def test_no_chance_is_below_0_or_above_1(rules):
    game, t = game_of(rules), np.arange(300)
    length, positions = game.length, game.position([1, 2, 3, 50, 10**9])
    for chances in (game.matrix, positions, length.pmf(t), length.cdf(t), length.sf(t)):
        assert 0 <= chances.min() <= chances.max() <= 1
    assert positions.sum(axis=1) == close(np.ones(5))
    assert game.finish_probability + sum(game.stuck.values()) == close(1)


@pytest.mark.slow
@seeded(120)
@given(oracle.chains())
def test_totals_of_a_chain(case):
    chain, exact = snl.Chain(*case), Solution(*case)
    check_totals(chain, exact)
    assert chain.absorption == close(exact.absorption)
    assert all(0 <= p <= 1 for p in chain.absorption.values())


@pytest.mark.slow
@seeded(80)
@given(oracle.chains())
def test_distribution_of_a_chain(case):
    chain, exact = snl.Chain(*case), Solution(*case)
    check_distribution(chain.length, exact)
    assert chain.position(range(6)) == close(exact.positions(5))


@pytest.mark.slow
@seeded(150)
@given(oracle.matrices())
def test_default_goal_and_stationary_distribution(P):
    chain, unique = snl.Chain(P), oracle.stationary(P)
    assert chain.goal == tuple(i for i in range(len(P)) if P[i][i] == 1)
    if unique:
        assert chain.stationary == close(unique)
    else:
        with pytest.raises(ValueError, match="not unique"):
            _ = chain.stationary
