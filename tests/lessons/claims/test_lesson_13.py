import functools
import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught


def law(k):
    weights = 1 / np.arange(1, k + 1)
    return weights / weights.sum()


def ways(s, k):
    """The number of throws with each total."""
    return np.array([0] * k + list(snl.Dice(s, count=k).weights))


@functools.cache
def end_game(k, furthest=200):
    """Row r holds the endings from r. The last of k marks is on square t in C(t-1, k-1) sets."""
    sets = np.array([float(math.comb(t, k - 1)) for t in range(furthest)])
    rows = np.eye(furthest + 1, k)
    for r in range(k, furthest + 1):
        rows[r] = sets[:r] @ rows[:r][::-1] / math.comb(r, k)
    return rows


@functools.cache
def one_step(k, m):
    """The lesson's step from a distance m > k, as a matrix."""
    starts = [dict(enumerate(row, start=1)) for row in np.eye(k).tolist()]
    return np.array([list(taught(13)["step"](p, m)[0].values()) for p in starts])


def walk(k, far, near):
    """The walk's transition matrix between two distances, neither less than k."""
    return functools.reduce(np.matmul, [one_step(k, m) for m in range(far, near, -1)], np.eye(k))


def stops(k, r):
    """Row i - 1 holds the lesson's endings from state i at distance r."""
    endings, certain = taught(13)["endings"], taught(13)["certain"]
    return np.array([endings(certain(i, k), r) for i in range(1, k + 1)], dtype=float)


def spread(matrix):
    """The greatest total variation distance between two rows."""
    return max(abs(p - q).sum() / 2 for p in matrix for q in matrix)


@pytest.mark.claim("how-good-law-is")
def test_how_good_the_law_is():
    def difference(s, k):
        return abs(np.array(snl.stuck_limit(f"{k}d{s}"), dtype=float) - law(k)).max()

    table = {(s, k): difference(s, k) for s in range(2, 31) for k in range(2, 9)}
    assert [k for k in range(2, 9) if table[6, k] < 0.01] == [2, 3, 4, 5]
    assert max(s for (s, _), found in table.items() if found >= 0.01) == 9
    assert max(table.values()) < 0.05  # its axis


@pytest.mark.claim("throws-and-marks")
def test_throws_and_marks():
    for s, k in itertools.product(range(2, 8), range(1, 6)):
        at_most = np.append(ways(s, k), 0).cumsum()
        assert all(at_most[r] == math.comb(r, k) for r in range(s + k))
        assert math.comb(s + k, k) - at_most[s + k] == k


@pytest.mark.claim("harmonic-distribution-does-not")
def test_the_harmonic_distribution_does_not_move():
    for k in range(1, 6):
        assert law(k) @ walk(k, 40, k) == pytest.approx(law(k))
        for r in range(k, 12):
            assert law(k) @ stops(k, r) == pytest.approx(law(k))


@pytest.mark.claim("four-dice-settle")
def test_four_dice_settle():
    assert abs(walk(4, 1000, 300)[3] - law(4)).max() > 0.02
    assert all(abs(walk(4, 1000, m)[3] - law(4)).max() < 0.005 for m in range(4, 101, 8))


@pytest.mark.claim("placings-that-lead-to-state")
def test_the_placings_that_lead_to_state_one():
    for i, m in itertools.product(range(1, 5), [8, 9]):
        placings = itertools.combinations(range(1, 2 * m + 1), i)
        beyond = Counter(sum(mark > m for mark in marks) for marks in placings)
        assert beyond[1] == m * math.comb(m, i - 1)
        # With 2m dice there is no room for a new throw, so only these placings lead to state 1.
        assert taught(13)["to_state_one"](i, 2 * m, m) == beyond[1] / beyond.total()


@pytest.mark.claim("each-line-of-binomial")
def test_each_line_of_the_binomial_bound():
    for i in range(1, 13):
        for m in range(2 * i, 100):  # every k from i to m/2
            first, second = [m, *range(m, m - i + 1, -1)], range(2 * m, 2 * m - i, -1)
            assert len(first) == len(second) == i
            assert m * math.comb(m, i - 1) == Fraction(math.prod(first), math.factorial(i - 1))
            assert math.comb(2 * m, i) == Fraction(math.prod(second), math.factorial(i))
            assert min(first) > m / 2
            share = Fraction(m * math.comb(m, i - 1), math.comb(2 * m, i))
            assert walk(i, 2 * m, m)[i - 1, 0] >= share >= Fraction(i, 4**i)


@pytest.mark.claim("one-halving")
def test_one_halving():
    for k in range(1, 7):
        for m in range(2 * k, 40):
            M = walk(k, 2 * m, m)
            counted = [m * math.comb(m, i - 1) / math.comb(2 * m, i) for i in range(1, k + 1)]
            assert (M[:, 0] >= counted).all()
            assert spread(M) <= 1 - min(counted) <= 1 - 4.0**-k


@pytest.mark.claim("product-of-changing-matrices")
def test_the_product_of_changing_matrices():
    for k in range(1, 6):
        B = stops(k, 2 * k)
        assert B.sum(axis=1) == pytest.approx(1)
        for r in [*range(2 * k, 8 * k + 2), 200]:
            a = math.floor(math.log2(r / (2 * k)))
            assert 2**a * 2 * k <= r < 2 ** (a + 1) * 2 * k
            product = walk(k, r, 2**a * 2 * k)
            for m in [2**power * k for power in range(a, 0, -1)]:
                before, product = product, product @ walk(k, 2 * m, m)
                assert spread(product) <= (1 - 4.0**-k) * spread(before) + 1e-14
            assert spread(product @ B) <= spread(product) + 1e-14
            assert (product @ B)[k - 1] == pytest.approx(end_game(k)[r])
            assert abs(end_game(k)[r] - law(k)).max() <= (1 - 4.0**-k) ** a


@pytest.mark.claim("entering-close-to-end")
def test_entering_close_to_the_end():
    entry = {s: np.array(taught(13)["entry"](5 * s, s, 3)[:11]) for s in [10, 40, 160]}
    assert entry[10][:6].sum() == pytest.approx(0.5, abs=0.01)
    assert entry[160][:6].sum() < 1 / 20
    assert entry[160].sum() < 1 / 10
    assert all(s * chances == pytest.approx(1, abs=0.35) for s, chances in entry.items())


@pytest.mark.claim("each-step-of-bound")
def test_each_step_of_the_bound_on_entering_close():
    for s, k in itertools.product([2, 3, 7, 20], range(1, 5)):
        good = ways(s, k)[s // 2 + 1 : s + k].sum()
        assert good == math.comb(s + k - 1, k) - math.comb(s // 2, k)
        assert good >= (s**k - (s / 2) ** k) / math.factorial(k) >= s**k / (2 * math.factorial(k))
        assert ways(s, k).max() <= s ** (k - 1)
        for n in [s + k, (k + 1) * s, 10 * s]:
            entry = np.array(taught(13)["entry"](n, s, k))
            turns = snl.Game(snl.Board(n), snl.Dice(s, count=k)).visits[::-1]  # by distance
            outer = turns[s + k : (k + 1) * s + 1].sum()
            assert outer <= 4 * k * math.factorial(k)
            assert all(entry[: L + 1].sum() <= outer * (L + 1) / s + 1e-12 for L in range(s + 1))


@pytest.mark.claim("it-is-chance-at-one")
def test_it_is_a_chance_at_one_distance_and_not_a_share_of_time():
    p, steps = {1: 0.0, 2: 0.0, 3: 0.0, 4: 1.0}, np.zeros(4)
    for m in range(1000, 0, -1):
        steps += list(p.values())
        if m == 10:
            assert list(p.values()) == pytest.approx(law(4), abs=1e-4)
        p, _ = taught(13)["step"](p, m)
    assert steps == pytest.approx(249.77, abs=0.005)  # the gaps of a throw have equal means


@pytest.mark.claim("short-end-game")
def test_the_short_end_game():
    endings = stops(3, 5)[-1]
    assert endings == pytest.approx([0.6, 0.3, 0.1])
    assert abs(endings - law(3)).max() < 0.1


@pytest.mark.claim("two-dice-forget-in-one")
def test_two_dice_forget_in_one_step():
    assert walk(2, 3, 2) == pytest.approx(np.array([law(2), law(2)]))


@pytest.mark.claim("error-swings-and-falls")
def test_the_error_swings_and_falls_like_a_cube():
    endings, scaled = stops(3, 9), []
    for r in range(10, 4001):
        endings = one_step(3, r) @ endings
        scaled.append((endings[-1, 0] - 6 / 11) * r**3)
    assert np.count_nonzero(np.diff(np.sign(scaled))) == 3
    assert (min(scaled), max(scaled)) == pytest.approx((-10, 10), abs=1.5)
    G = 4 * (one_step(3, 4) - np.eye(3))
    assert np.poly(G) == pytest.approx([1, 6, 11, 0])
