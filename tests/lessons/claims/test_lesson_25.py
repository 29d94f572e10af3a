import numpy as np
import pytest
from scipy import stats
from scipy.integrate import quad

import snl_helpers as snl

from ..sources import taught

approx = pytest.approx
poisson = stats.poisson.pmf

CLASSIC = snl.Game(snl.boards.CLASSIC)
COUNTS = np.arange(400)


def integral(function, start=0, end=np.inf):
    return quad(function, start, end)[0]


def first_home(a, b, speed):
    """The chance that a waits at this rate are over before b waits at rate 1."""
    return integral(lambda t: stats.gamma.pdf(t, a, scale=1 / speed) * stats.gamma.sf(t, b))


def by_the_clock(one, other, speed):
    """A race, from the density of one finishing time and the tail of the other."""
    times = np.arange(0, 400, 0.5)[:, None]
    density = speed * poisson(COUNTS, speed * times) @ one.length.pmf(COUNTS + 1)
    return 0.5 * density @ (poisson(COUNTS, times) @ other.length.sf(COUNTS))


@pytest.mark.claim("worked-clocks")
def test_worked_clocks():
    assert stats.expon(scale=1 / 3).stats() == approx((1 / 3, 1 / 9))
    assert integral(lambda t: t * np.exp(-t / 4) / 4, 3) / np.exp(-3 / 4) == approx(7)
    assert integral(lambda t: np.exp(-t / 2 - t / 3 - t / 6)) == approx(1)
    in_order = integral(lambda t: (1 - np.exp(-t / 2)) * np.exp(-t / 3) / 3 * np.exp(-t / 6))
    assert in_order == approx(1 / 3)
    assert first_home(3, 2, 2) == approx(16 / 27)
    assert first_home(2, 1, 3) == approx(9 / 16)


@pytest.mark.claim("quick-rolling")
def test_quick_rolling():
    race, fifteen = taught(25)["race"], snl.Game(snl.boards.CLASSIC, dice=15)
    for other, speed, chance in [
        (CLASSIC, 2, 0.7789085244),
        (CLASSIC, 1.1, 0.5420046332),
        (fifteen, 1.5283339, 0.5),
    ]:
        assert race(CLASSIC, other, speed) == approx(chance, abs=1e-6)
        assert by_the_clock(CLASSIC, other, speed) == approx(chance, abs=1e-6)


@pytest.mark.claim("worked-counts")
def test_worked_counts():
    assert poisson(3, 6) * stats.binom.pmf(2, 3, 1 / 3) == approx(8 * np.exp(-6))
    assert stats.gamma.sf(1, 2, scale=1 / 2) == approx(3 * np.exp(-2))
    assert (7 + COUNTS) @ poisson(COUNTS, 6) == approx(13)
    assert 2 * poisson(3, 2 * 1.7) == approx(stats.gamma.pdf(1.7, 4, scale=1 / 2))
    for r in [0.3, 1, 2]:
        assert poisson(2, r) * poisson(1, 2 * r) / poisson(3, 3 * r) == approx(2 / 9)
        assert poisson(0, 2 * r) * poisson(4, 4 * r) / poisson(4, 6 * r) == approx(16 / 81)


@pytest.mark.claim("worked-streams")
def test_worked_streams():
    weights = poisson(COUNTS, 60) * stats.binom.pmf(20, COUNTS, 1 / 6)
    assert (COUNTS - 20) @ weights / weights.sum() == approx(50)
    assert poisson(COUNTS, 12) @ (5 / 6) ** COUNTS == approx(np.exp(-2))
    assert first_home(1, 1, 1 / 6) == approx(1 / 7)
    assert stats.nbinom.mean(5, 1 / 6, loc=5) / 12 == approx(5 / 2)
    faces = np.arange(1, 7)  # each comes a Poisson number of times
    assert (10 / 6 * faces.sum(), 10 / 6 * faces @ faces) == approx((35, 455 / 3))
    assert integral(lambda t: t**2 * np.exp(-t / 3) / 3) / 3 == approx(6)
    assert poisson(1, integral(lambda t: 2 * t, 1, 2)) == approx(3 * np.exp(-3))


@pytest.mark.claim("bites-are-not-poisson")
def test_bites_are_not_poisson():
    P, bites = np.zeros((100, 100)), np.zeros((100, 100))
    for i in range(100):
        for roll in range(1, 7):
            j = CLASSIC.move(i, roll) % 100
            P[i, j] += 1 / 6
            bites[i, j] += (i + roll in CLASSIC.board.snakes) / 6
    risk, visits = bites.sum(axis=1), CLASSIC.visits[:100]
    assert risk[0] == 0
    assert visits @ risk == approx(4.2203409020)
    pi = visits / visits.sum()
    share, after = pi @ risk, pi @ bites
    assert after @ risk / share**2 == approx(0.5, abs=0.03)
    excess = 0  # of the variance over the mean, in 20 minutes
    for lag in range(1, 100):
        pairs = poisson(COUNTS, 20) @ np.maximum(COUNTS - lag, 0)
        excess += 2 * pairs * (after @ risk - share**2)
        after = after @ P
    assert excess == approx(-0.3236, abs=1e-4)


@pytest.mark.claim("worked-exercises")
def test_worked_exercises():
    assert integral(lambda t: np.exp(-t / 2 - t / 4 - t / 8)) == approx(8 / 7)
    assert first_home(1, 1, (1 / 8) / (3 / 4)) == approx(1 / 7)
    assert poisson(4, 3) * stats.binom.pmf(1, 4, 1 / 3) == approx(4 / 3 * np.exp(-3))
    weights = poisson(COUNTS, 18) * stats.binom.pmf(7, COUNTS, 1 / 6)
    assert COUNTS @ weights / weights.sum() == approx(22)
    assert poisson(COUNTS, 18) @ (COUNTS * 5 / 36 + (COUNTS / 6 - 3) ** 2) == approx(3)
    assert poisson(2, 4) * poisson(3, 6) / poisson(5, 10) == approx(216 / 625)
    assert 10 * stats.beta.mean(1, 5) == approx(5 / 3)
    assert poisson(COUNTS, 15) @ (COUNTS**2 * 2 / 5) == approx(96)
    assert poisson(0, integral(lambda t: 2 / (1 + t), 1, 3)) == approx(1 / 4)
    assert integral(lambda x: np.exp(-x / 2) - np.exp(-x)) == approx(1)  # by the uneven clock
    assert integral(lambda t: 1 - (1 - np.exp(-t / 6)) ** 6) == approx(147 / 10)
    tiny = snl.Game(snl.Board(4, {3: 1}), dice=2, finish="overshoot").length.cdf(COUNTS)
    assert integral(lambda t: np.exp(-t / 2) / 2 * (poisson(COUNTS, t) @ tiny)) == approx(1 / 5)
