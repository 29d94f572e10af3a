"""Classes, periods, stationary laws, passage times and reversal, against their definitions."""

import itertools
import math
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from oracle import matrices, seeded

import snl_helpers as snl
from snl_helpers import Chain

from ..support import close


@pytest.mark.slow
@seeded(300)
@given(P=matrices())
def test_classes_and_periods_follow_from_the_powers(P):
    n, chain = len(P), Chain(P, names="abcdef"[: len(P)])
    arrows = np.array(P) > 0
    powers = [np.linalg.matrix_power(arrows, t) for t in range(3 * n + 1)]
    reaches = np.any(powers, axis=0)
    expected = sorted({tuple(np.flatnonzero(reaches[i] & reaches[:, i])) for i in range(n)})
    assert [each.states for each in chain.classes] == [
        tuple(chain.names[i] for i in members) for members in expected
    ]
    assert chain.is_irreducible == reaches.all()
    for each, members in zip(chain.classes, expected, strict=True):
        i = members[0]
        assert each.closed == (reaches[i].sum() == len(members))
        assert each.period == math.gcd(*(t for t, power in enumerate(powers) if power[i, i]))
        if not each.closed:
            assert each.stationary is None
            continue
        law = oracle.stationary([[P[a][b] for b in members] for a in members])
        whole = [dict(zip(members, law, strict=True)).get(k, 0) for k in range(n)]
        assert each.stationary == close(whole)
        if oracle.stationary(P):
            assert (list(chain.exact.stationary), chain.period) == (whole, each.period)


@pytest.mark.slow
@seeded(200)
@given(P=matrices(5))
def test_passage_times_by_first_step_analysis(P):
    expected = np.empty((len(P), len(P)))
    for j in range(len(P)):
        left = oracle.Solution(P, 0, [j]).remaining
        expected[:, j] = [1 + sum(p * m for p, m in zip(row, left, strict=True) if p) for row in P]
    assert Chain(P).passage_times == close(expected)


@pytest.mark.slow
@seeded(400)
@given(P=matrices(4))
def test_reversibility_by_kolmogorovs_loops_and_reversal_by_its_formula(P):
    states, chain = range(len(P)), Chain(P)

    def round_trip(loop):
        return math.prod(P[a][b] for a, b in zip(loop, [*loop[1:], loop[0]], strict=True))

    loops = [loop for k in (3, 4) for loop in itertools.permutations(states, k)]
    both_ways = all(bool(P[a][b]) == bool(P[b][a]) for a in states for b in states)
    balanced = both_ways and all(round_trip(loop) == round_trip(loop[::-1]) for loop in loops)
    assert chain.is_reversible == balanced
    pi = oracle.stationary(P)
    if pi and all(pi):
        expected = [[pi[j] * P[j][i] / pi[i] for j in states] for i in states]
        assert chain.reversed().matrix == close(expected)
        assert chain.reversed().exact.stationary == tuple(pi)


def test_a_reversed_chain_keeps_its_names_start_and_goal():
    P = [[0, 0.9, 0.1], [0.1, 0, 0.9], [0.9, 0.1, 0]]
    back = Chain(P, "b", "c", names="abc").reversed()
    assert (back.names, back.start, back.goal) == (("a", "b", "c"), "b", ("c",))
    assert back.matrix == close(np.transpose(P))
    assert not back.is_reversible


def test_a_chain_with_a_state_that_is_left_for_good_cannot_be_reversed():
    with pytest.raises(ValueError, match="state 0 is left for good"):
        snl.Game(snl.Board(4)).chain.reversed()


def test_several_closed_classes_share_the_least_common_period():
    assert Chain(np.eye(5)[[1, 0, 3, 4, 2]]).period == 6


def test_a_knight_returns_to_a_corner_in_168_moves():
    def step(square):
        leaps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]
        ends = [(square[0] + a, square[1] + b) for a, b in leaps]
        ends = [end for end in ends if min(end) >= 0 and max(end) < 8]
        return [(end, 1 / len(ends)) for end in ends]

    knight = Chain.from_rule(step, (0, 0))
    assert (knight.states, knight.period, knight.is_reversible) == (64, 2, True)
    assert knight.passage_times[0, 0] == close(2 * 168 / 2)  # twice the edges, over the degree


@pytest.mark.parametrize("n", [100, 400])
def test_a_dense_chain_whose_law_is_known(n):
    """A walk on a weighted graph spends time on each state in proportion to its weights."""
    scales = 10.0 ** np.linspace(0, -40, n)
    weights = np.random.default_rng(n).random((n, n)) * np.outer(scales, scales)
    weights += weights.T
    chain = Chain(weights / weights.sum(axis=1, keepdims=True))
    pi = weights.sum(axis=1) / weights.sum()
    assert chain.stationary == close(pi)
    assert chain.passage_times.diagonal() == close(1 / pi)
    assert chain.is_reversible


def test_a_games_chain_is_exact_too():
    game = snl.Game(snl.boards.FIVE_BY_FIVE, again=6)
    assert game.chain.exact.mean == game.exact.mean
    assert game.chain.exact.stationary == (0,) * 25 + (1,)


def test_a_reversed_chain_stays_exact_with_two_classes_and_an_opening_distribution():
    third = Fraction(1, 3)
    ring = np.array([np.roll([0, 2 * third, third], k) for k in range(3)])
    P = np.kron(np.eye(2, dtype=int), ring)
    back = Chain(P, goal=2, initial=[third] * 3 + [0] * 3).reversed()
    assert back.exact.mean == sum(oracle.Solution(ring.T.tolist(), 0, [2]).remaining) / 3


@pytest.mark.slow
@seeded(200)
@given(P=matrices())
def test_the_mixing_time_by_its_definition(P):
    chain = Chain(P)
    closed = [each for each in chain.classes if each.closed]
    if len(closed) > 1 or closed[0].period > 1:
        with pytest.raises(ValueError, match="not unique|never settles"):
            _ = chain.mixing_time
        return
    pi, power = np.array(chain.exact.stationary), np.eye(len(P), dtype=int).astype(object)
    for _ in range(chain.mixing_time):
        assert abs(power - pi).sum(axis=1).max() > Fraction(1, 2)
        power = power @ np.array(P)
    assert abs(power - pi).sum(axis=1).max() <= Fraction(1, 2)


def test_a_slow_chains_mixing_time():
    """From either state the distance is (1 - 2p)ᵗ / 2."""
    p = 1e-7
    chain = Chain([[1 - p, p], [p, 1 - p]])
    assert chain.mixing_time == math.ceil(math.log(1 / 2) / math.log1p(-2 * p))
    with pytest.raises(ValueError, match="past the limit"):
        _ = Chain([[1, 1e-20], [1e-20, 1]]).mixing_time
