import functools
import math

import numpy as np
import oracle
import pytest

import snl_helpers as snl

JUMPS = dict(snl.boards.CLASSIC.jumps)


def survival(weights, jumps=JUMPS, finish="exact", size=100, turns=600):
    rules, P = oracle.Rules(size, jumps, weights, finish), np.zeros((size + 1, size + 1))
    for square in range(size + 1):
        for roll, weight in weights.items():
            P[square, oracle.move(rules, square, roll)] += weight / sum(weights.values())
    rows = [np.arange(size + 1) < size]
    for _ in range(turns):
        rows.append(P @ rows[-1])
    return np.array(rows)[:, 0]


def wins(a, b):
    """The chance that the first of two survival functions finishes strictly first."""
    return -np.diff(a, prepend=1) @ b


def lead(a, b):
    return wins(a, b) - wins(b, a)


@functools.cache
def sweep(s, size=500, turns=700):
    """Entry [t, n] is the survival function on n chuteless squares."""
    spent, rows = np.maximum(s - np.arange(size + 1), 0), [np.arange(size + 1) > 0]
    for _ in range(turns):
        moved = np.convolve(rows[-1], [0.0] + [1.0] * s)[: size + 1]
        rows.append((moved + spent * rows[-1]) / s)
    return np.array(rows)


@functools.cache
def champion(n):
    sides = range(2, min(55, 3 * math.isqrt(n) + 5))
    S = np.array([sweep(s)[:, n] for s in sides])
    table = -np.diff(S, prepend=1) @ S.T
    beaten = (table > table.T).sum(axis=1)
    return sides[beaten.argmax()] if beaten.max() == len(sides) - 1 else None


def long_survival(n, s, turns):
    """An approach and then a geometric wait, on a long board.

    The approach is over once the rolls total n - s. That chance comes from the characteristic
    function of a roll, and is 0 or 1 except within ten deviations of the mean total.
    """
    over = np.zeros(turns)
    for t in range(1, turns):
        gap, deviation = n - s - 0.5 - t * (s + 1) / 2, math.sqrt(t * (s * s - 1) / 12)
        if abs(gap) > 10 * deviation:
            over[t] = gap < 0
            continue
        step = 0.2 / deviation
        angle = step * (np.arange(60) + 0.5)
        roll = np.sin(s * angle / 2) / (s * np.sin(angle / 2))
        over[t] = 0.5 - step / math.tau * np.sum(roll**t * np.sin(angle * gap) / np.sin(angle / 2))
    waiting, S = 0, []
    for done, arriving in zip(over, np.diff(over, prepend=0), strict=True):
        waiting = waiting * (1 - 1 / s) + arriving
        S.append(1 - done + waiting)
    return np.array(S)


def beats_all(n, s, rivals):
    mine = long_survival(n, s, 16 * s)
    return all(lead(mine, long_survival(n, r, 16 * s)) > 0 for r in rivals if r != s)


def argued(n):
    return 2 * n**0.5 - n**0.25 / math.sqrt(3 * math.pi)


def loses(a, b):
    return np.exp(-(2 / b - 2 / a) / a) * a / (a + b)


@pytest.mark.claim("two dice win only with 3, 4 or 5 sides", "Two coins lose")
def test_one_die_against_two_of_its_kind():
    leads = {s: lead(survival(oracle.pair(s)), survival(oracle.fair(s))) for s in range(2, 16)}
    assert [s for s in leads if leads[s] > 0] == [3, 4, 5]


@pytest.mark.claim("a single d22 beats each of these pairs easily")
def test_the_champion_against_pairs():
    d22 = survival(oracle.fair(22))
    assert min(lead(d22, survival(oracle.pair(s))) for s in range(2, 31)) > 0.2


@pytest.mark.claim("nearly twice as fast when they finish", "more than a third of the time")
def test_two_dice_on_the_classic_board():
    S = survival(oracle.pair(6), turns=1500)
    assert 1 / 3 < S[-1] < 0.4
    assert 1.8 < 39.225 / ((S - S[-1]).sum() / (1 - S[-1])) < 2


@pytest.mark.claim("when $n - s$ is a few times $s$ or more", "take about $\\sqrt{2n} - 1$ sides")
def test_the_formula_for_the_mean():
    means = {s: sweep(s).sum(axis=0) for s in range(2, 41)}
    for s, mean in means.items():
        n = np.arange(4 * s, 501)
        assert abs(mean[n] - ((2 * n + 2 / 3) / (s + 1) + s + 1 - 7 / 3)).max() < 0.005
    for n in range(15, 501):
        assert abs(min(means, key=lambda s: means[s][n]) - (math.sqrt(2 * n) - 1)) < 1


@pytest.mark.claim("Every die from 14 to 23 sides beats it, and d18 beats them all")
def test_a_hundred_squares():
    d13 = sweep(13)[:, 100]
    winners = [s for s in range(2, 55) if s != 13 and lead(sweep(s)[:, 100], d13) > 0]
    assert winners == list(range(14, 24))
    assert champion(100) == 18


@pytest.mark.claim("It goes from d12 to d26", "lies to the right of the valley's floor")
def test_the_slider():
    assert (champion(50), champion(200)) == (12, 26)
    for n in range(25, 201, 25):
        assert min(range(2, 41), key=lambda s: sweep(s)[:, n].sum()) < champion(n) <= 30


@pytest.mark.claim("All the rest, from 5 to 500, have one", "a little under $2\\sqrt{n}$")
def test_every_length_but_13_has_a_champion():
    assert [n for n in range(5, 501) if champion(n) is None] == [13]
    assert all(0 < 2 * n**0.5 - champion(n) < 3.3 for n in range(15, 501))


@pytest.mark.claim("Below 2 it pays to go up a size, and above 2 it pays to go down")
def test_the_limiting_duel():
    below, above = np.linspace(0.2, 1.99, 200), np.linspace(2.01, 20, 200)
    assert (loses(below + 1e-4, below) < 0.5).all()
    assert (loses(above, above - 1e-4) > 0.5).all()
    assert (loses(2, below) < 0.5).all()
    assert (loses(above, 2) > 0.5).all()
    large, small = (long_survival(10**6, s, 20_000) for s in (2500, 1500))
    assert wins(small, large) == pytest.approx(loses(2.5, 1.5), abs=0.002)


@pytest.mark.claim("we compare only the dice near the top")
def test_dice_far_from_the_top_lose_too():
    assert long_survival(500, 20, 701) == pytest.approx(sweep(20)[:, 500], abs=1e-9)
    assert beats_all(2000, 86, range(40, 180))
    assert beats_all(10_000, 196, [*range(100, 400, 20), *range(190, 203)])


@pytest.mark.claim(
    "The shortfall grows too, but much more slowly",
    "it predicts 1,989 sides, a shortfall of 11",
    "finds just that champion",
)
def test_the_shortfall_goes_on_growing():
    for n, s in [(10**5, 626), (10**6, 1989), (10**7, 6305)]:
        assert beats_all(n, s, [s - 1, s + 1])
        assert abs(argued(n) - 1 - s) < 1
    assert beats_all(10**6, 1989, [1000, 1870, 1980, 2000, 3000])


@pytest.mark.claim(
    "within one side of the champion on every length from 15 to 500, and on 2,000 and 10,000"
)
def test_the_refined_law():
    champions = {n: champion(n) for n in range(15, 501)} | {2000: 86, 10_000: 196}
    assert max(abs(argued(n) - 1 - s) for n, s in champions.items()) < 1
    assert round(np.mean([champions[n] - argued(n) for n in range(15, 201)])) == -1


@pytest.mark.claim("turns apart on average")
def test_the_gap_between_two_approaches():
    n, s = 10**6, 2000
    S = long_survival(n, s, 1500)
    waiting = -np.diff(S) * s  # of those who are waiting, one in s finishes next
    over = 1 - S[:-1] + waiting
    gap = 2 * np.sum(over * (1 - over))
    assert gap == pytest.approx(2 * n**0.25 / math.sqrt(3 * math.pi), rel=0.01)


@pytest.mark.claim("the whole distribution of the length is the same, for one die with $s \\le n$")
def test_bounce_changes_nothing():
    for n in range(1, 13):
        for s in range(1, n + 1):
            exact, bounce = (survival(oracle.fair(s), {}, f, n, 30) for f in ("exact", "bounce"))
            assert bounce == pytest.approx(exact)


@pytest.mark.claim("You have the approach of two dice and the wait of one", "never be stuck")
def test_the_best_of_both():
    one, two = (oracle.Rules(100, {}, w) for w in (oracle.fair(6), oracle.pair(6)))
    left = {100: 0}
    for square in reversed(range(100)):
        row = oracle.turn(two if 100 - square > 12 else one, square)
        onward = sum(row[j] * left[j] for j in range(square + 1, 101))
        left[square] = (1 + onward) / (1 - row[square])
    assert float(left[0]) == pytest.approx(20.27, abs=0.005)
    assert {left[square] for square in range(94, 100)} == {6}
