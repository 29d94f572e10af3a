from functools import cache

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import stats

import snl_helpers as snl

from ..sources import taught

approx = pytest.approx

CLASSIC = snl.boards.CLASSIC
NURSERY = snl.Board(7, {1: 4, 3: 0, 5: 7, 6: 7})
NURSERY_CHILDREN = np.array([1, 1, 2]) / 4
SIZES = np.arange(300)


def lives(board, sides=6, start=0):
    """The pmf of a piece's children, and its chance of retiring, by playing turn after turn."""
    alive = np.zeros((board.size + 1, 10))
    alive[start, 0] = 1
    children, retired = np.zeros(10), 0
    plain, climb = np.zeros((2, board.size + 1, board.size + 1))
    for i in range(board.size):
        for j in range(i + 1, i + sides + 1):
            if j in board.ladders:
                climb[i, board.ladders[j]] += 1 / sides
            else:
                plain[i, j if j <= board.size else i] += 1 / sides
    ends = [*board.snakes, board.size]
    for _ in range(250):
        alive = plain.T @ alive + np.roll(climb.T @ alive, 1, axis=1)
        children += alive[ends].sum(axis=0)
        retired += alive[-1].sum()
        alive[ends] = 0
    return np.trim_zeros(children, "b"), retired


@cache
def classic_without(*squares):
    return lives(CLASSIC.without(*squares))[0]


def matrix(children):
    """The transition matrix of the sizes, cut off at the end of SIZES."""
    rows = [(SIZES == 0).astype(float)]
    for _ in SIZES[1:]:
        rows.append(np.convolve(rows[-1], children)[: len(SIZES)])
    return np.array(rows)


def generation(children, n):
    return np.linalg.matrix_power(matrix(children), n)[1]


def dies_out(children):
    """The chance of hitting 0 from each size. A very large family is counted as safe."""
    P = matrix(children)
    return np.r_[1, np.linalg.solve(np.eye(len(P) - 1) - P[1:, 1:], P[1:, 0])]


def moments(chances):
    k = np.arange(len(chances))
    return k @ chances, k**2 @ chances - (k @ chances) ** 2


@pytest.mark.claim("worked-generations")
def test_the_generations_worked_by_hand():
    assert lives(NURSERY, 2)[0] == approx(NURSERY_CHILDREN)
    assert moments(NURSERY_CHILDREN) == approx((5 / 4, 11 / 16))
    assert matrix(NURSERY_CHILDREN)[2, :5] * 16 == approx([1, 2, 5, 4, 4])
    second = generation(NURSERY_CHILDREN, 2)
    assert second[:5] * 32 == approx([11, 4, 9, 4, 4])
    assert moments(second) == approx((25 / 16, 495 / 256))
    assert generation([1 / 3, 0, 2 / 3], 2)[0] == approx(11 / 27)
    assert moments(generation([2 / 3, 0, 0, 1 / 3], 10)) == approx((1, 20))


@pytest.mark.claim("classic-family")
def test_the_classic_family():
    lesson, children = taught(23), classic_without()
    G = lesson["children_to_come"](CLASSIC)[0]
    assert children == approx([0.21861733, 0.5036759, 0.21540334, 0.05364047, 0.00866296], abs=1e-8)
    assert G.coef == approx(children)
    assert moments(children)[0] == approx(1.1300558385)
    eta = dies_out(children)
    assert [eta[1], lesson["extinction"](G)] == approx([0.6753050366] * 2)
    assert eta[12] < 0.01 < eta[11]


@pytest.mark.claim("worked-extinction")
def test_the_extinction_probabilities_worked_by_hand():
    assert generation(NURSERY_CHILDREN, 2)[0] - NURSERY_CHILDREN[0] == approx(3 / 32)
    assert dies_out(NURSERY_CHILDREN)[1] == approx(1 / 2)
    assert dies_out([0.3, 0.3, 0.4])[1] == approx(3 / 4)
    assert dies_out([0.2, 0.3, 0.2, 0.3])[1:3] == approx([1 / 3, 1 / 9])


@pytest.mark.claim("worked-sizes")
def test_the_sizes_worked_by_hand():
    Q = matrix([0.6, 0, 0.4])[1:, 1:]
    assert np.linalg.solve(np.eye(len(Q)) - Q, SIZES[1:])[2] == approx(15)
    for n in [1, 2, 9]:
        sizes = generation(0.5 ** (SIZES + 1), n)
        assert 1 - sizes[0] == approx(1 / (n + 1))
        assert moments(sizes)[0] / (1 - sizes[0]) == approx(n + 1)
    assert lives(NURSERY, 2, start=2)[0] == approx([1 / 2, 1 / 2])
    assert moments(lives(NURSERY, 2, start=1)[0])[0] == approx(1 / 4)
    assert moments(lives(NURSERY.without(1), 2)[0])[0] == approx(3 / 8)
    assert approx(21 / 20) == 6 / 5 - (1 + 3 / 5 - 1) / 4


@pytest.mark.claim("three-ladders-are-vital")
def test_three_ladders_are_vital():
    means = {foot: moments(classic_without(foot))[0] for foot in CLASSIC.ladders}
    vital = {foot: mean for foot, mean in means.items() if mean <= 1}
    assert vital == approx({4: 0.95468, 9: 0.97334, 51: 0.98250}, abs=1e-5)
    assert round(1 / (1 - means[4])) == 22
    lesson = taught(23)
    v = lesson["landings"](CLASSIC)
    c = {i: H.deriv()(1) for i, H in lesson["children_to_come"](CLASSIC).items()}
    for a, b in CLASSIC.ladders.items():
        assert c[0] - v[a] * (1 + c[b] - c[a]) == approx(means[a])
    assert c[67] > c[51]
    assert sum(51 < head < 67 for head in CLASSIC.snakes) == 3
    assert c[84] == 0
    assert c[28] > 1 / 2


@pytest.mark.claim("snakes-and-retirement")
def test_the_snakes_that_matter_and_the_chance_of_retiring():
    eta = {head: dies_out(classic_without(head))[1] for head in CLASSIC.snakes}
    assert min(eta, key=eta.get) == 16
    assert {head for head in eta if eta[head] == approx(0.6753050366)} == {87, 93, 95, 98}
    v = taught(23)["landings"](CLASSIC)
    assert lives(CLASSIC)[1] == approx(0.1065103849)
    assert [1 - v[list(CLASSIC.snakes)].sum(), v[100] + v[80]] == approx([0.1065103849] * 2)


@pytest.mark.claim("worked-exercises")
def test_the_exercises_worked_by_hand():
    assert generation([1 / 2, 1 / 4, 1 / 4], 2)[:2] == approx([11 / 16, 1 / 8])
    assert moments(generation(stats.poisson(2).pmf(SIZES), 3)) == approx((8, 56))
    assert dies_out(np.array([4, 4, 1, 3]) / 12)[[1, 3]] == approx([2 / 3, 8 / 27])
    assert dies_out((5 / 6) ** SIZES / 6)[1] == approx(1 / 5)
    kept = sum(p * stats.binom(k, 0.9).pmf(range(3)) for k, p in enumerate(NURSERY_CHILDREN))
    assert kept * 200 == approx([56, 63, 81])
    assert dies_out(kept)[1] == approx(56 / 81)
    eta = dies_out(NURSERY_CHILDREN)
    assert NURSERY_CHILDREN * eta[:3] / eta[1] == approx([1 / 2, 1 / 4, 1 / 4])
    P = matrix(NURSERY_CHILDREN)
    assert (P[1] * SIZES) @ P @ P @ SIZES - (5 / 4) ** 4 == approx(275 / 256)
    # By the hitting time theorem, a total of n needs n - 1 children from n lives.
    totals = [(Polynomial([2 / 3, 0, 1 / 3]) ** n).coef[n - 1] / n for n in range(1, 100)]
    assert totals[:5] == approx([2 / 3, 0, 4 / 27, 0, 16 / 243])
    assert Polynomial([0, *totals])(1 / 2) == approx(3 - 7**0.5)
