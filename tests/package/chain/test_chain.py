"""Chains that are not games."""

import math

import numpy as np
import pytest
from scipy import sparse

import snl_helpers as snl

from ..support import close

WEATHER = [[0.9, 0.1], [0.5, 0.5]]
CYCLE = np.roll(np.eye(3), 1, axis=1)


def ruin(n, p):
    P = p * np.eye(n + 1, k=1) + (1 - p) * np.eye(n + 1, k=-1)
    P[[0, n]] = np.eye(n + 1)[[0, n]]
    return P


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, sparse.csr_array, sparse.coo_matrix])
def test_gamblers_ruin(form):
    chain, win = snl.Chain(form(ruin(10, 0.4)), start=3), (1.5**3 - 1) / (1.5**10 - 1)
    assert chain.absorption == close({0: 1 - win, 10: win})
    assert chain.length.mean == close((3 - 10 * win) / 0.2)


def test_an_absorbing_state_outside_the_goal_is_a_trap():
    chain = snl.Chain(ruin(10, 0.5), start=3, goal=10)
    assert (chain.absorption, chain.stuck) == (close({10: 0.3}), close({0: 0.7}))
    assert chain.length.mean == math.inf
    assert chain.length.mean_if_finished == close((10**2 - 3**2) / 3)


@pytest.mark.parametrize(
    "name", ["length", "visits", "remaining", "finish_probability", "stuck", "absorption"]
)
def test_a_chain_with_no_goal_says_so(name):
    with pytest.raises(ValueError, match="no absorbing state.*goal"):
        getattr(snl.Chain(WEATHER), name)


def test_a_goal_stops_the_clock_but_not_the_chain():
    chain = snl.Chain(WEATHER, goal=1)
    assert chain.length.mean == close(10)
    assert chain.stationary == close([5 / 6, 1 / 6])
    assert chain.position(10**15) == close([5 / 6, 1 / 6])


def test_a_periodic_chain_has_a_stationary_distribution_but_no_limit():
    chain = snl.Chain(CYCLE)
    assert chain.stationary == close([1 / 3] * 3)
    for t in (4, 1_001, 10**12, 10**12 + 1):
        assert chain.position(t).tolist() == np.eye(3)[t % 3].tolist()


def test_several_closed_classes_are_named():
    with pytest.raises(ValueError, match="not unique.*2 closed classes.*0 and 10"):
        _ = snl.Chain(ruin(10, 0.5)).stationary


def test_stationary_distribution_keeps_its_smallest_entries():
    P = ruin(30, 0.1)
    P[0, :2], P[30, 29:] = [0.9, 0.1], [0.9, 0.1]
    balance = 9.0 ** -np.arange(31)
    assert snl.Chain(P).stationary == close(balance / balance.sum())


def test_a_state_that_is_almost_absorbing_is_not():
    chain = snl.Chain([[1.0, 1e-20], [0, 1]])
    assert chain.goal == (1,)
    assert chain.length.mean == close(1e20)


def test_a_stored_zero_is_not_a_move():
    P = sparse.csr_array(([1.0, 0.0, 1.0], [0, 1, 1], [0, 2, 3]))
    assert snl.Chain(P).goal == (0, 1)
    assert snl.Chain(P, goal=1).stuck == {0: 1}
