import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught


def walk(up, size):
    """A birth-and-death matrix whose two ends hold a step that would leave it."""
    P = np.zeros((size, size))
    for i in range(size):
        P[i, min(i + 1, size - 1)] += up(i)
        P[i, max(i - 1, 0)] += 1 - up(i)
    return P


def reaches_zero(P, start):
    """The chance of reaching the bottom before the top."""
    return snl.Chain(P, start, goal=[0, len(P) - 1]).absorption[0]


def splits(t):
    return [math.comb(t, i) * math.comb(t - i, j) for i in range(t + 1) for j in range(t - i + 1)]


def exactly_home(d, t):
    """The lesson's formulas, in fractions."""
    u = Fraction(math.comb(2 * t, t), 4**t)
    return u**d if d < 3 else u * Fraction(sum(way**2 for way in splits(t)), 9**t)


@pytest.mark.claim("three-fates-on-slider")
@pytest.mark.parametrize("b", [k / 4 for k in range(1, 9)])
def test_the_three_fates_on_the_slider(b):
    S = taught(16)["away"](b, 100_000)
    assert (S[-1] > 0.8 * S[10_000] > 1e-6) == (b > 1)
    assert (S[10_000:].sum() < 1e-6) == (b < 1)
    t = np.arange(len(S))
    if b < 1:
        assert (np.exp(-t / (t + 1) ** b) + 1e-300 >= S).all()
    if b > 1:
        assert S[-1] >= np.exp(-2 * ((t + 2.0) ** -b).sum())
    if b == 2:
        assert S[-1] == pytest.approx(1 / 2, abs=1e-5)


@pytest.mark.claim("what-cut-keeps")
@pytest.mark.parametrize("b", [1 / 2, 1, 2])
def test_what_a_cut_keeps(b):
    away, cut_ladder = taught(16)["away"], taught(16)["cut_ladder"]
    tall = cut_ladder(b, 39)
    for L in range(2, 12):
        cut = cut_ladder(b, L)
        assert cut.is_irreducible
        assert cut.stationary == pytest.approx(away(b, L) / away(b, L).sum())
        assert cut.position(L - 1) == pytest.approx(tall.position(L - 1)[:L])
        assert cut.position(L)[0] > tall.position(L)[0]


@pytest.mark.claim("chance-of-return-on-line")
@pytest.mark.parametrize("p", [0.1, 0.3, 0.45, 0.55, 2 / 3, 0.9])
def test_the_chance_of_return_on_the_line(p):
    t = np.arange(1, 5000)
    visits = 1 + np.cumprod(4 * p * (1 - p) * (1 - 1 / (2 * t))).sum()
    assert 1 - 1 / visits == pytest.approx(1 - abs(2 * p - 1))
    above, below = walk(lambda i: p, 150), walk(lambda i: 1 - p, 150)
    back = p * reaches_zero(above, 1) + (1 - p) * reaches_zero(below, 1)
    assert back == pytest.approx(1 - abs(2 * p - 1))
    assert reaches_zero(above, 3) == pytest.approx(min(1, (1 - p) / p) ** 3)


@pytest.mark.claim("formulas-count-paths")
@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_formulas_count_the_paths(d):
    paths = Counter({(0,) * d: 1})
    for turn in range(1, 13):
        before, paths = paths, Counter()
        for point, axis, step in itertools.product(before, range(d), [-1, 1]):
            paths[(*point[:axis], point[axis] + step, *point[axis + 1 :])] += before[point]
        chance = Fraction(paths[(0,) * d], (2 * d) ** turn)
        assert chance == (0 if turn % 2 else exactly_home(d, turn // 2))
        if turn % 2 == 0:
            assert taught(16)["home"](d, turn // 2) == pytest.approx(float(chance), abs=1e-15)


@pytest.mark.claim("bound-in-space")
def test_the_bound_in_space():
    home = taught(16)["home"]
    W = [Fraction(max(splits(t)), 3**t) for t in range(61)]
    assert sorted(W, reverse=True) == W
    for t in range(1, 61):
        even = math.prod(math.factorial((t + k) // 3) for k in range(3))
        assert W[t] == Fraction(math.factorial(t), even * 3**t)
        assert home(3, t) <= home(1, t) * W[t] <= t**-1.5
    assert float(W[60]) == pytest.approx(3**0.5 / (2 * math.pi * 20), rel=0.02)


@pytest.mark.claim("visits-home")
def test_the_visits_home():
    home, u = taught(16)["home"], [exactly_home(1, t) for t in range(61)]
    for n in range(61):
        miss = [Fraction(math.comb(n, k) * 2**k, 3**n) for k in range(n + 1)]
        assert exactly_home(3, n) == u[n] * sum(m**2 * u[k] for k, m in enumerate(miss))
    visits = sum(home(3, t) for t in range(61)) + 4 * (3 / (4 * math.pi)) ** 1.5 / 60.5**0.5
    assert 1 - 1 / visits == pytest.approx(0.340537, abs=1e-4)
    # Each term from the one before, since 5,000 binomials are slow.
    plane, ends = np.cumprod([1, *(1 - 1 / (2 * np.arange(1, 5001)))]) ** 2, [50, 500, 5000]
    assert [home(2, t) for t in ends] == pytest.approx(plane[ends])
    assert np.diff(plane.cumsum()[ends]) == pytest.approx(math.log(10) / math.pi, rel=0.01)


@pytest.mark.claim("slippery-ladder")
def test_the_slippery_ladder():
    slides = 2 / np.arange(3, 500)
    P = np.diag(1 - slides, 1)
    P[:, 0] = [*slides, 1]  # the top rung always slides
    pi = snl.Chain(P).stationary
    assert 1 / pi[[0, 3]] == pytest.approx([2, 20], rel=0.003)


@pytest.mark.claim("birth-and-death-exercises")
def test_the_birth_and_death_exercises():
    fading = walk(lambda i: (i + 2) / (2 * i + 2), 500)
    assert reaches_zero(fading, 4) == pytest.approx(1 / 5, abs=1 / 500)
    P = walk(lambda i: 2 / 5, 100)
    assert snl.Chain(P, start=3, goal=0).length.mean == pytest.approx(15)
    assert 1 / snl.Chain(P).stationary[2] == pytest.approx(27 / 4)


@pytest.mark.claim("visits-in-one-trip")
def test_the_visits_in_one_trip():
    P = walk(lambda i: 1 / 2, 200)  # half of all trips go up, to square 1
    assert snl.Chain(P, start=1, goal=0).visits[1:] / 2 == pytest.approx(1)
    assert snl.Chain(P, start=100, goal=0).visits[100] == pytest.approx(200)
    assert snl.Chain(P, start=1, goal=[0, 100]).absorption[100] / 2 == pytest.approx(1 / 200)


@pytest.mark.claim("first-returns-in-plane")
def test_first_returns_in_the_plane():
    # Split by the last visit, not the first: the chances of still being away solve this.
    u = np.array([taught(16)["home"](2, t) for t in range(501)])
    lags = np.subtract.outer(range(501), range(501))
    still_away = np.linalg.solve(np.tril(u[abs(lags)]), np.ones(501))
    assert 1 - still_away[500] == pytest.approx(0.678, abs=0.0005)


def ladder(slides):
    """A ladder with these sliding chances, and one more rung that always slides."""
    P = np.diag(1 - np.array(slides), 1)
    P[:, 0] = [*slides, 1]
    return P


def line(ups, downs):
    """A birth-and-death matrix from its two off-diagonals. Otherwise the piece stays."""
    P = np.diag(ups, 1) + np.diag(downs, -1)
    return P + np.diag(np.maximum(0, 1 - P.sum(axis=1)))


@pytest.mark.claim("first-examples")
def test_the_first_examples():
    cut = taught(16)["cut_ladder"](1, 10)
    assert cut.position(2)[0] == pytest.approx(5 / 12)
    assert -np.diff(taught(16)["away"](1, 4))[2] == pytest.approx(1 / 12)
    assert 1 / snl.Chain(ladder([1 / 2] * 60)).stationary[0] == pytest.approx(2)
    P, halves = walk(lambda i: 2 / 3, 30), 0.5 ** np.arange(30)
    for c in [-1, 0, 1, 3]:
        x = halves + c * (1 - halves)
        assert (P @ x)[1:-1] == pytest.approx(x[1:-1])
    trap = line([0, 1 / 2, 2 / 3], [1 / 2, 1 / 3, 0])
    assert [reaches_zero(trap, i) for i in [1, 2]] == pytest.approx([3 / 5, 1 / 5])
    assert [snl.Chain(trap, i).length.mean for i in [1, 2]] == pytest.approx([9 / 5, 8 / 5])
    x = np.array([1, 3 / 5 + 2 / 5 * 7, 1 / 5 + 4 / 5 * 7, 7])
    assert trap @ x == pytest.approx(x)


@pytest.mark.claim("difference-equations")
def test_the_difference_equations():
    assert sorted(np.roots([2, -3, 1])) == pytest.approx([1 / 2, 1])
    resting = line([1 / 4] * 80, [1 / 2] * 80)
    for i in range(1, 6):
        assert snl.Chain(resting, i, goal=0).length.mean == pytest.approx(4 * i)
    x = [3**i - 2**i for i in range(6)]
    assert [5 * x[i] - 6 * x[i - 1] for i in range(1, 5)] == x[2:]
    assert x[5] == 211
    for n, p in itertools.product([2, 3, 10], [0.2, 18 / 37, 1 / 2, 2 / 3]):
        P, ratio = line([p] * n, [1 - p] * n), (1 - p) / p
        for i in range(1, n):
            wins = i / n if p == 1 / 2 else (1 - ratio**i) / (1 - ratio**n)
            assert 1 - reaches_zero(P, i) == pytest.approx(wins)
            if p == 1 / 2:
                assert snl.Chain(P, i, goal=[0, n]).length.mean == pytest.approx(i * (n - i))
    assert 1 - reaches_zero(walk(lambda i: 2 / 3, 4), 1) == pytest.approx(4 / 7)
    growing = walk(lambda i: (i + 1) / (i + 2), 30)
    assert reaches_zero(growing, 1) == pytest.approx((math.e - 2) / (math.e - 1))
    assert 3 / 5 * (1 - reaches_zero(walk(lambda i: 3 / 5, 100), 1)) == pytest.approx(1 / 5)


@pytest.mark.claim("counting-examples")
def test_the_counting_examples():
    home = taught(16)["home"]
    assert [home(d, 1) for d in [1, 2, 3]] == pytest.approx([1 / 2, 1 / 4, 1 / 6])
    assert home(2, 2) == pytest.approx(9 / 64)
    assert sum(home(1, t) * (8 / 9) ** t for t in range(300)) == pytest.approx(3)
    assert snl.Chain([[3 / 5, 2 / 5], [0, 1]]).visits[0] == pytest.approx(5 / 2)

    def w(*split):
        if min(split) < 0:
            return 0
        t = sum(split)
        return Fraction(math.factorial(t), math.prod(map(math.factorial, split)) * 3**t)

    assert [w(1, 1, 0), w(2, 0, 0), w(2, 1, 0)] == [Fraction(k, 9) for k in [2, 1, 1]]
    for i, j, k in itertools.product(range(1, 8), range(8), range(8)):
        assert 3 * w(i, j, k) == w(i - 1, j, k) + w(i, j - 1, k) + w(i, j, k - 1)
        assert w(i - 1, j + 1, k) / w(i, j, k) == Fraction(i, j + 1)


@pytest.mark.claim("long-run-examples")
def test_the_long_run_examples():
    halves = snl.Chain(ladder([1 / 2] * 60)).stationary
    assert halves[:3] == pytest.approx([1 / 2, 1 / 4, 1 / 8])
    for P in [ladder([1 / 2] * 60), walk(lambda i: 2 / 5, 60)]:
        pi, Q = snl.Chain(P).stationary, P.copy()
        Q[:, 0] = 0
        away = [np.linalg.matrix_power(Q, t).sum(axis=1) for t in range(8)]
        a = [1] + [pi[1:] @ row[1:] for row in away]
        assert [pi[0] * row[0] for row in away] == pytest.approx(-np.diff(a))
    x = 1 / np.arange(1, 201)
    assert x @ ladder(1 / np.arange(2, 201)) == pytest.approx(x)
    wall = snl.Chain(line([1] + [1 / 4] * 50, [3 / 4] * 51)).stationary
    assert wall[:6] == pytest.approx([1 / 3] + [4 / 3 ** (j + 1) for j in range(1, 6)])
    assert snl.Chain(ladder([1 / 3] * 80), 5).position(60)[1] == pytest.approx(2 / 9)


@pytest.mark.claim("routine-exercises")
def test_the_routine_exercises():
    first = snl.Chain(ladder([1 / 2] + [1 / 4] * 100))
    assert [first.position(3)[3], 1 / first.stationary[0]] == pytest.approx([9 / 32, 3])
    assert reaches_zero(line([1 / 2] * 50, [1 / 6] * 50), 2) == pytest.approx(1 / 9)
    third = snl.Chain(line([1 / 2] + [1 / 6] * 50, [1 / 3] * 51))
    assert third.stationary[:5] == pytest.approx([1 / 4] + [3 / 4 / 2**j for j in range(1, 5)])
    assert third.position(1000)[2] == pytest.approx(3 / 16)
