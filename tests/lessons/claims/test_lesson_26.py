import numpy as np
import pytest
from scipy import stats
from scipy.integrate import quad
from scipy.linalg import expm

import snl_helpers as snl

approx = pytest.approx

CLASSIC = snl.Game(snl.boards.CLASSIC)
TINY = np.array([[-2, 1, 1, 0], [0, -1, 1, 0], [0, 1, -2, 1], [0, 0, 0, 0]])
AFTERNOON = np.array([[-3, 2, 1], [2, -5, 3], [1, 0, -1]])
COUNTS = np.arange(500)
TIMES = [0.1, 0.7, 2]


def jump_matrix(Q):
    leaving = -Q.diagonal()
    return np.eye(len(Q)) + Q / np.where(leaving > 0, leaving, 1)[:, None]


def stopped(Q, states):
    Q = Q.copy()
    Q[states] = 0
    return Q


def mean_time(Q, start, targets):
    """A mean hitting time, as the integral of its tail."""
    Q = stopped(Q, targets)
    return quad(lambda t: 1 - expm(t * Q)[start, targets].sum(), 0, 80)[0]


def return_time(Q, j):
    back = [mean_time(Q, i, [j]) for i in range(len(Q))]
    return -1 / Q[j, j] + jump_matrix(Q)[j] @ back


@pytest.mark.claim("worked-rates")
def test_worked_rates():
    states = np.ix_([0, 1, 2, 4], [0, 1, 2, 4])
    K = snl.Game(snl.Board(4, {3: 1}), dice=2, finish="overshoot").matrix[states]
    assert 2 * (K - np.eye(4)) == approx(TINY)
    K[1] = [0, 0, 1, 0]
    assert jump_matrix(TINY) == approx(K)
    assert np.cumsum([1 / 2, 1 / 4, 2, 1 / 4]) == approx([1 / 2, 3 / 4, 11 / 4, 3])
    assert -60 / AFTERNOON.diagonal() == approx([20, 12, 60])
    assert jump_matrix(AFTERNOON)[[0, 1, 2], [1, 0, 0]] == approx([2 / 3, 2 / 5, 1])
    assert expm(50 * stopped(TINY, [1]))[[0, 2], 1] == approx([3 / 4, 1 / 2])
    assert [mean_time(TINY, i, [3]) for i in range(3)] == approx([3, 3, 2])
    assert [mean_time(AFTERNOON, i, [1]) for i in (0, 2)] == approx([1, 2])


@pytest.mark.claim("worked-times")
def test_worked_times():
    two = np.array([[-1, 1], [2, -2]])
    for t in TIMES:
        assert expm(t * TINY)[0, 0] == approx(np.exp(-2 * t))
        assert expm(t * TINY)[1, 1] > np.exp(-t)
        assert expm(t * two) == approx(np.eye(2) + (1 - np.exp(-3 * t)) / 3 * two)
        playing = (5 + 8 * np.exp(-3 * t) + 5 * np.exp(-6 * t)) / 18
        assert expm(t * AFTERNOON)[0, 0] == approx(playing)
    assert expm(np.log(2) * two)[0, 1] == approx(7 / 24)
    assert np.poly(AFTERNOON) == approx([1, 9, 18, 0])
    assert (AFTERNOON @ AFTERNOON)[0, [0, 2]] == approx([14, 2])


@pytest.mark.claim("worked-long-run")
def test_worked_long_run():
    assert expm(50 * stopped(TINY, [1]))[2, 1] == approx(1 / 2)
    assert expm(50 * np.array([[-1, 1], [2, -2]]))[0] == approx([2 / 3, 1 / 3])
    assert 18 * expm(50 * AFTERNOON)[0] == approx([5, 2, 11])
    assert 36 * snl.Chain(jump_matrix(AFTERNOON)).stationary == approx([15, 10, 11])
    assert [return_time(AFTERNOON, j) for j in (0, 1)] == approx([6 / 5, 9 / 5])
    ring = (np.roll(np.eye(3), 1, axis=1) - np.eye(3)) / [[1], [2], [5]]
    assert expm(200 * ring)[0, 2] == approx(5 / 8)


@pytest.mark.claim("classic-in-minutes")
def test_classic_in_minutes():
    Q = CLASSIC.matrix - np.eye(101)
    spent = np.linalg.inv(-Q[:100, :100])
    mean, square = spent[0].sum(), 2 * (spent @ spent)[0].sum()
    assert [mean, (square - mean**2) ** 0.5] == approx([39.2251223082, 25.9908365324])
    assert CLASSIC.length.std**2 > 0.9 * (square - mean**2)

    def position(t):
        return stats.poisson.pmf(COUNTS, t) @ CLASSIC.position(COUNTS)

    over = [position(t)[100] for t in (10, 20, 30, 60)]
    assert over == approx([0.0344942456, 0.2258627409, 0.4504260320, 0.8317231996])
    assert over[0] > CLASSIC.length.cdf(10)
    assert over[2] < CLASSIC.length.cdf(30)
    assert position(30)[:100].argmax() == 99
    assert position(72.9 - 0.05)[100] < 0.9 < position(72.9 + 0.05)[100]
    assert mean + spent[0, 91:].sum() == approx(43.40, abs=0.005)


@pytest.mark.claim("champion-changes")
def test_champion_changes():
    lengths = {s: snl.Game(snl.boards.CLASSIC, dice=s).length for s in range(2, 51)}
    weights = stats.poisson.pmf(COUNTS, np.arange(0, 400, 0.25)[:, None])
    density = weights @ lengths[17].pmf(COUNTS + 1)
    wins = {s: 0.25 * density @ (weights @ other.sf(COUNTS)) for s, other in lengths.items()}
    assert wins[22] == approx(0.5012258787, abs=1e-6)
    assert all(chance > 0.5 for s, chance in wins.items() if s != 17)
    old = lengths[22].pmf(COUNTS)
    for s, other in lengths.items():
        assert s == 22 or old @ other.sf(COUNTS) > old[1:] @ other.cdf(COUNTS[:-1])


@pytest.mark.claim("worked-exercises")
def test_worked_exercises():
    first = np.array([[-4, 1, 3], [2, -2, 0], [1, 5, -6]])
    R = jump_matrix(first)
    assert [(R @ R)[0, 0], 1 / 4 - R[0] @ (1 / first.diagonal())] == approx([3 / 8, 1 / 2])
    assert 13 * expm(50 * first)[0] == approx([4, 7, 2])
    assert return_time(first, 2) == approx(13 / 12)
    ends = np.array([[0, 0, 0, 0], [1, -3, 2, 0], [0, 2, -5, 3], [0, 0, 0, 0]])
    assert [expm(50 * ends)[1, 3], mean_time(ends, 1, [0, 3])] == approx([6 / 11, 7 / 11])
    sofa = np.array([[-1, 1], [4, -4]])
    restless = np.array([[-1, 1, 0], [2, -4, 2], [0, 1, -1]])
    halfway = np.array([[-1, 1, 0], [0, -3, 3], [0, 0, 0]])
    for t in TIMES:
        assert expm(t * sofa)[0, 0] == approx((4 + np.exp(-5 * t)) / 5)
        assert expm(t * restless)[0, 0] == approx((4 + 5 * np.exp(-t) + np.exp(-5 * t)) / 10)
        assert expm(t * halfway)[0, 1] == approx((np.exp(-t) - np.exp(-3 * t)) / 2)
    photographs = expm(np.log(2) / 3 * np.array([[-1, 1], [2, -2]]))
    assert photographs[[0, 1], [1, 0]] == approx([1 / 6, 1 / 3])
    assert quad(lambda t: expm(t * TINY)[0, 1], 0, 80)[0] == approx(3 / 2)
