import itertools
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

CLASSIC = snl.Game(snl.boards.CLASSIC)
TINY = snl.Game(snl.Board(4, {3: 1}), 2, finish="overshoot")
Q = CLASSIC.matrix[:100, :100]


def by_first_steps(game):
    P = game.matrix
    w = np.zeros(P.shape)
    for _ in range(600):
        w = P @ (1 - w.T)
        w[-1], w[:, -1] = 1, 0
    return w


def walk(low, high, up, down):
    """From 0, the chance of reaching `high` before `low`, and the mean time to either."""
    size = high - low - 1
    visits = np.linalg.inv(
        (up + down) * np.eye(size) - up * np.eye(size, k=1) - down * np.eye(size, k=-1)
    )
    return visits[-low - 1, -1] * up, visits[-low - 1].sum()


def pattern_race(words, faces):
    """The chance that the first word comes first, and the mean wait, from a chain of prefixes."""
    states = sorted({word[:k] for word in words for k in range(len(word))})
    inside, wins = np.zeros((len(states), len(states))), np.zeros(len(states))
    for (i, state), face in itertools.product(enumerate(states), faces):
        seen = state + face
        if seen.endswith(tuple(words)):
            wins[i] += seen.endswith(words[0]) / len(faces)
        else:
            longest = max(filter(seen.endswith, states), key=len)
            inside[i, states.index(longest)] += 1 / len(faces)
    visits = np.linalg.inv(np.eye(len(states)) - inside)[0]
    return visits @ wins, visits.sum()


@pytest.fixture(scope="module")
def races():
    rng = np.random.default_rng(1)
    return taught(24)["scoreboards"](CLASSIC, by_first_steps(CLASSIC), 10_000, rng)


@pytest.mark.claim("worked-forecasts")
def test_the_worked_forecasts():
    assert TINY.remaining[[0, 1, 2, 4]] == pytest.approx([6, 6, 4, 0])
    assert TINY.position(2) == pytest.approx([0, 1 / 2, 1 / 4, 0, 1 / 4])
    assert TINY.matrix[1] @ np.arange(5) == 3 / 2
    assert np.mean([a + a * b for a in range(1, 7) for b in range(1, 7)]) == 63 / 4
    w = by_first_steps(TINY)
    assert 25 * w[1:3, 1:3] == pytest.approx(np.array([[14, 8], [18, 16]]))
    assert w[0, 0] == pytest.approx(14 / 25)


@pytest.mark.claim("worked-walks")
def test_the_worked_walks():
    for n in range(2, 9):
        for i in range(1, n):
            assert walk(-i, n - i, 1 / 2, 1 / 2) == pytest.approx((i / n, i * (n - i)))
            for p, q in [(1 / 3, 2 / 3), (3 / 5, 2 / 5)]:
                h = (1 - (q / p) ** i) / (1 - (q / p) ** n)
                assert walk(-i, n - i, p, q) == pytest.approx((h, (h * n - i) / (p - q)))
    assert walk(-2, 2, 1 / 3, 2 / 3) == pytest.approx((1 / 5, 18 / 5))
    assert walk(-2, 6, 1 / 2, 1 / 2) == pytest.approx((1 / 4, 12))
    paths = np.cumsum(list(itertools.product([1, -1], repeat=3)), axis=1)
    assert sorted(1 if 1 in path else path[-1] for path in paths) == [-3, -1, -1, 1, 1, 1, 1, 1]


@pytest.mark.claim("selling-when-ahead")
def test_selling_when_ahead_is_often_right_and_gains_nothing(races):
    start = races[0, 0]
    profit = np.array([next((m for m in race if m > start), 0) for race in races.T]) - start
    assert np.mean(profit > 0) == pytest.approx(0.95, abs=0.02)
    assert abs(profit.mean()) < 3 * profit.std() / 100
    excitement = (np.diff(races, axis=0) ** 2).sum(axis=0)
    assert excitement.mean() == pytest.approx(start * (1 - start), abs=3 * excitement.std() / 100)


@pytest.mark.claim("doubling")
def test_doubling_on_the_tiny_race():
    assert np.flatnonzero(TINY.matrix[:3, 4]).tolist() == [2]
    w = by_first_steps(TINY)
    for rival in range(3):
        assert 1 - w[2, rival] == pytest.approx(w[2, rival] - (1 - w[rival, 1]))
    assert 1 - w[2, 1] == pytest.approx(7 / 25)
    for k in range(1, 12):
        stakes = [2**u for u in range(k)]
        assert stakes[-1] - sum(stakes[:-1]) == 1
        assert 1 - Fraction(1, 2**k) == Fraction(sum(stakes), 2**k)


@pytest.mark.claim("patterns")
def test_overlaps_give_the_mean_wait():
    mean_wait, die = taught(24)["mean_wait"], "123456"
    for word, wait in [("666", 258), ("123", 216), ("4545", 1332), ("4554", 1302)]:
        assert pattern_race([word], die)[1] == pytest.approx(wait)
        assert mean_wait(word, 6) == wait
    for word in map("".join, itertools.product("HT", repeat=5)):
        assert pattern_race([word], "HT")[1] == pytest.approx(mean_wait(word, 2))
    assert mean_wait("HHTHH", 2) == 38
    assert pattern_race(["666", "166"], die) == pytest.approx((29 / 72, 129))


@pytest.mark.claim("beaten-favourite")
def test_the_beaten_favourite(races):
    lesson = taught(24)
    w = lesson["winning_chances"](Q)
    assert np.allclose(w[:100, :100], by_first_steps(CLASSIC)[:100, :100])
    for x, share in [(0.75, 0.2195924117), (0.9, 0.0108644652), (0.95, 0.0047817782)]:
        assert lesson["beaten_favourite"](x, Q, w) == pytest.approx(share, abs=1e-6)
    scores = np.hstack([races, 1 - races]).T
    arrivals = [score[score >= 0.9][0] for score in scores if score.max() >= 0.9]
    assert np.mean(np.equal(arrivals, 1)) > 0.6


@pytest.mark.claim("worked-exercises")
def test_the_worked_exercises():
    cases = [
        (d, sum(coins), Fraction(1, 6 * 2**d))
        for d in range(1, 7)
        for coins in itertools.product([0, 1], repeat=d)
    ]
    assert sum(y * p for _, y, p in cases) == Fraction(7, 4)
    assert sum(d * y * p for d, y, p in cases) == Fraction(91, 12)
    assert [(z**2 + 6 / z) / 7 for z in (1, 2, -3)] == [1, 1, 1]
    assert walk(-3, 7, 1 / 3, 1 / 3) == pytest.approx((3 / 10, 63 / 2))
    assert walk(-49, 1, 1 / 2, 1 / 2)[0] == pytest.approx(49 / 50)
    assert 200 / 7 < snl.Game(snl.Board(100), finish="overshoot").length.mean < 30

    red, reached = np.array([0.0, 1.0]), 0
    for size in range(3, 200):
        drawn = red * np.arange(len(red)) / size
        red = np.append(red - drawn, 0) + np.append(0, drawn)
        high = 4 * np.arange(len(red)) >= 3 * (size + 1)
        reached += red[high].sum()
        red[high] = 0
    assert 0 < reached < 4 / 9

    discounted = 3 / 10 * (np.eye(60, k=1) + np.eye(60, k=-1))
    assert np.linalg.inv(np.eye(60) - discounted)[-1, -1] * 3 / 10 == pytest.approx(1 / 3)
