import numpy as np
import pytest
from scipy import stats
from scipy.linalg import expm

import snl_helpers as snl

from .. import sources

approx = pytest.approx

LENGTH = snl.Game(snl.boards.CLASSIC).length
TAUGHT = sources.taught(27)
STATES = np.arange(200)


def generator(births, deaths):
    Q = np.diag(births, 1) + np.diag(deaths, -1)
    return Q - np.diag(Q.sum(axis=1))


def stationary(births, deaths):
    """From the full balance equations, with no use of detailed balance."""
    equations = generator(births, deaths).T
    equations[-1] = 1
    return np.linalg.solve(equations, np.eye(len(equations))[-1])


def queue(lam, mu, servers=1, room=199):
    return stationary(np.full(room, lam), mu * np.minimum(np.arange(1, room + 1), servers))


def lost(rho, pieces):
    return queue(rho, 1, pieces, pieces)[-1]


def real_games(rng, size):
    rolls = np.arange(1, 601)
    return rng.choice(rolls, size=size, p=LENGTH.pmf(rolls) / LENGTH.cdf(600))


def agrees(sample, value):
    return abs(np.mean(sample) - value) < 4 * stats.sem(sample)


@pytest.mark.claim("worked-births")
def test_worked_births():
    assert generator([2, 2], [3, 6]).tolist() == [[-2, 2, 0], [3, -5, 2], [0, 6, -6]]
    Q = generator([2] * 5, 3 * np.arange(1, 6))
    assert [-Q[1, 2] / Q[1, 1], -Q[4, 5] / Q[4, 4]] == approx([2 / 5, 1 / 7])
    rungs = np.arange(1.0, 100_000)
    stays = 1 / (rungs * (rungs + 1))
    assert [stays.sum(), stays[3:].sum()] == approx([1, 1 / 4], abs=1e-4)
    yule = generator(STATES[1:], 0 * STATES[1:])
    assert np.linalg.solve(yule[:3, :3], -np.ones(3))[0] == approx(11 / 6)
    assert expm(np.log(3) * yule)[0, 2:].sum() == approx(4 / 9)
    sizes = expm(3 * yule)[0]
    assert sizes.argmax() == 0
    assert sizes[[0, 19]] == approx([0.050, 0.019], abs=5e-4)
    assert sizes @ (STATES + 1) == approx(20.1, abs=0.05)


@pytest.mark.claim("worked-balance")
def test_worked_balance():
    assert 17 * stationary([2, 2], [3, 6]) == approx([9, 6, 2])
    assert 19 * stationary([3, 2, 1], [2, 2, 2]) == approx([4, 6, 6, 3])


@pytest.mark.claim("one-board")
def test_one_board():
    pi = queue(1 / 60, 1 / LENGTH.mean)
    assert 1 - pi[0] == approx(0.6537520385)
    assert pi @ STATES == approx(1.8881036457)
    assert 60 * pi @ STATES == approx(113.2862187)
    assert pi @ STATES * LENGTH.mean == approx(74.0611, abs=5e-5)
    assert stats.geom.mean(1 - LENGTH.mean / 40) - 1 == approx(50.62, abs=5e-3)


@pytest.mark.claim("worked-queues")
def test_worked_queues():
    assert queue(3, 4)[2:].sum() == approx(9 / 16)
    present = sum((a <= STATES[:60]) & (STATES[:60] < b) for a, b in [(0, 20), (10, 40), (30, 55)])
    assert np.bincount(present).tolist() == [5, 35, 20]
    pi = stationary([3, 2, 1], [2, 2, 2])
    assert [pi @ STATES[:4], pi @ [3, 2, 1, 0]] == approx([27 / 19, 30 / 19])
    # An arriving sister sees the queue that the other two would make.
    assert stationary([2, 1], [2, 2]) @ STATES[:3] / 2 == approx(2 / 5)


@pytest.mark.claim("worked-boxes")
def test_worked_boxes():
    assert [lost(2 / 3, c) for c in [1, 2, 3]] == approx([2 / 5, 2 / 17, 4 / 157])
    assert lost(1, 3) == approx(1 / 16)
    assert queue(4, 2, 199)[0] == approx(np.exp(-2))


@pytest.mark.claim("the-box")
def test_the_box():
    rho = LENGTH.mean / 10
    pi = queue(rho, 1, 199)
    assert [pi @ STATES, pi[0]] == approx([3.9225122308, 0.0197913119])
    assert [lost(rho, c) for c in [4, 6, 9]] == approx([0.30315, 0.11159, 0.01208], abs=5e-6)
    assert all(TAUGHT["erlang"](rho, c) == approx(lost(rho, c)) for c in range(1, 13))
    assert lost(rho, 10) < 0.01 < lost(rho, 9)
    assert lost(10 * rho, 52) < 0.01 < lost(10 * rho, 51)


@pytest.mark.claim("real-games")
def test_real_games():
    rng = np.random.default_rng(1)
    gaps = rng.exponential(60, size=(2000, 200))
    plays = rng.gamma(real_games(rng, gaps.shape))
    wait = (25.9908365324**2 + LENGTH.mean**2) / (2 * (60 - LENGTH.mean))
    assert [wait, wait + LENGTH.mean] == approx([53.2887326, 92.5138549])
    assert LENGTH.shortest == 7
    assert agrees(TAUGHT["mean_waits"](gaps, plays), wait)
    for pieces in [4, 10]:
        assert agrees(
            TAUGHT["shares_lost"](gaps / 6, plays, pieces), lost(LENGTH.mean / 10, pieces)
        )
    arrivals = gaps.T.cumsum(axis=0) / 6
    playing = ((arrivals <= 600) & (arrivals + plays.T > 600)).sum(axis=0)
    assert agrees(playing, 3.9225122308)
    assert agrees(playing == 0, 0.0197913119)


@pytest.mark.claim("shared-die")
def test_shared_die():
    """Processor sharing, by a clock that counts the play that each child present has had."""
    rng = np.random.default_rng(2)
    plays = rng.gamma(real_games(rng, 60_000))
    served, ends, seen = 0, [], []
    for gap, play in zip(rng.exponential(60, len(plays)).tolist(), plays.tolist(), strict=True):
        while ends and (ends[0] - served) * len(ends) <= gap:
            gap -= (ends[0] - served) * len(ends)
            served = ends.pop(0)
        served += gap / len(ends) if ends else 0
        seen.append(len(ends))
        ends = sorted([*ends, served + play])
    assert agrees(np.reshape(seen, (30, -1)).mean(axis=1), 1.8881036457)


@pytest.mark.claim("worked-exercises")
def test_worked_exercises():
    pi = stationary([4, 2, 1], [2, 2, 4])
    assert [*11 * pi, pi @ STATES[:4]] == approx([2, 4, 4, 1, 15 / 11])
    assert queue(4, 5) @ STATES * 12 == approx(48)
    assert [lost(2, c) for c in range(1, 5)] == approx([2 / 3, 2 / 5, 4 / 19, 2 / 21])
    assert (3.0 ** -STATES[1:]).sum() == approx(1 / 2)
    pi = stationary(2 / STATES[1:], np.ones(199))
    assert pi @ STATES / (pi @ (2 / (STATES + 1))) == approx(2.313, abs=5e-4)
    assert [queue(3, 2, 2) @ STATES / 3, queue(1.5, 2) @ STATES / 1.5] == approx([8 / 7, 2])
    assert expm(3 * generator(STATES[:-1], STATES[1:]))[1, 0] == approx(3 / 4)
    assert queue(4, 5) @ stats.poisson.cdf(STATES, 5 / 2) == approx(np.exp(-1 / 2))
