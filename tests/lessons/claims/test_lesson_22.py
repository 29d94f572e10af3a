import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import stats

import snl_helpers as snl

from ..sources import taught

approx = pytest.approx

CLASSIC = snl.Game(snl.boards.CLASSIC)
TINY = snl.Game(snl.Board(4, {3: 1}), dice=2, finish="overshoot")
SICHERMAN = ((1, 2, 2, 3, 3, 4), (1, 3, 4, 5, 6, 8))
COUNTS, TURNS = np.arange(200), np.arange(1500)


def totals(*dice):
    return Counter(map(sum, itertools.product(*dice)))


def relabellings(sides):
    """Every pair with the ordinary totals. The least total not yet made forces the next face."""
    ordinary = range(1, sides + 1)
    target = totals(ordinary, ordinary)

    def grow(a, b):
        made = totals(a, b)
        if made - target or max(len(a), len(b)) > sides:
            return set()
        if made == target:
            return {tuple(sorted([a, b]))}
        face = min(target - made) - 1
        return grow((*a, face), b) | grow(a, (*b, face))

    return grow((1,), (1,)) - {(tuple(ordinary),) * 2}


def moments(chances):
    k = np.arange(len(chances))
    return k @ chances, k**2 @ chances - (k @ chances) ** 2


def random_sum(count, term):
    """The pmf on COUNTS, by adding one term at a time."""
    result, partial = np.zeros(len(COUNTS)), np.eye(len(COUNTS))[0]
    for chance in count:
        result += chance * partial
        partial = np.convolve(partial, term)[: len(COUNTS)]
    return result


def first_passage(p, goal, turns=600):
    away, first = np.zeros(2 * turns + 1), [0]
    away[turns] = 1
    for _ in range(turns):
        away = p * np.roll(away, 1) + (1 - p) * np.roll(away, -1)
        first.append(away[turns + goal])
        away[turns + goal] = 0
    return np.array(first)


@pytest.mark.claim("worked-sums")
def test_the_standard_generating_functions():
    pgf = taught(22)["pgf"]
    assert (pgf([1, 2]) ** 2).coef == approx([0, 0, 1 / 4, 1 / 2, 1 / 4])
    for s in [-1.0, 0.0, 0.3, 1.0]:
        assert stats.geom.pmf(COUNTS, 1 / 6) @ s**COUNTS == approx(s / (6 - 5 * s))
        assert stats.poisson.pmf(COUNTS, 2.5) @ s**COUNTS == approx(math.exp(2.5 * (s - 1)))
        assert stats.binom.pmf(COUNTS, 5, 0.3) @ s**COUNTS == approx((0.7 + 0.3 * s) ** 5)
        assert stats.geom.pmf(COUNTS + 1, 2 / 3) @ s**COUNTS == approx(2 / (3 - s))
    assert stats.geom.pmf(3, 2 / 3) == approx(2 / 27)
    both = np.convolve(stats.poisson.pmf(COUNTS, 2), stats.poisson.pmf(COUNTS, 3))
    assert both[:200] == approx(stats.poisson.pmf(COUNTS, 5))


@pytest.mark.claim("only-one-other-pair")
def test_sichermans_are_the_only_other_dice_and_give_the_same_game():
    assert relabellings(6) == {SICHERMAN}
    s = Polynomial([0, 1])
    small, spare = s * (1 + s) * (1 + s + s**2), 1 - s + s**2
    for power, faces in enumerate([SICHERMAN[0], range(1, 7), SICHERMAN[1]]):
        assert (small * spare**power).coef == approx(np.bincount(faces))
    dice = snl.Dice.from_faces(list(totals(*SICHERMAN).elements()))
    for finish in ["exact", "overshoot", "bounce"]:
        new, old = (snl.Game(snl.boards.CLASSIC, d, finish).matrix for d in [dice, "2d6"])
        assert np.allclose(new, old)
    assert sum(a == b for a, b in itertools.product(*SICHERMAN)) != 6
    assert 99 in snl.Game(snl.boards.CLASSIC, "2d6").stuck


@pytest.mark.claim("no-flat-total")
def test_seven_is_at_least_twice_as_likely_as_the_rarer_end():
    assert abs(np.roots(np.ones(11)).imag).min() > 0.2
    for a, b in np.random.default_rng(22).dirichlet(np.ones(6), size=(1000, 2)):
        total = np.convolve(a, b)
        assert total[5] >= 2 * min(total[0], total[-1])


@pytest.mark.claim("worked-moments")
def test_moments_and_random_sums():
    die, coin = np.array([0, 1, 1, 1, 1, 1, 1]) / 6, [0, 1 / 2, 1 / 2]
    assert moments(stats.poisson.pmf(COUNTS, 2.5)) == approx((2.5, 2.5))
    assert moments(stats.binom.pmf(COUNTS, 10, 0.3)) == approx((3, 2.1))
    assert moments(stats.geom.pmf(COUNTS, 1 / 6)) == approx((6, 30))
    assert moments([1 / 2, 1 / 4, 0, 1 / 4]) == approx((1, 3 / 2))
    assert moments(die) == approx((7 / 2, 35 / 12))
    assert sum(map(np.var, SICHERMAN)) == approx(35 / 6)
    assert random_sum(coin, coin)[:5] == approx([0, 1 / 4, 3 / 8, 1 / 4, 1 / 8])
    assert moments(random_sum(die, die)) == approx((49 / 4, 735 / 16))
    G = Polynomial(die)
    assert taught(22)["mean_and_variance"](G(G)) == approx((49 / 4, 735 / 16))
    thinned = random_sum(stats.poisson.pmf(COUNTS, 4), [3 / 4, 1 / 4])
    assert thinned == approx(stats.poisson.pmf(COUNTS, 1))
    assert random_sum(die, [1 / 2, 1 / 2])[0] == approx(21 / 128)


@pytest.mark.claim("worked-lengths")
def test_the_tiny_board():
    f, root = TINY.length.pmf(TURNS), math.sqrt(5)
    for s in [-1.0, 0.5, 1.0, 1.1]:
        assert f @ s**TURNS == approx(s**2 / (4 - 2 * s - s**2))
    powers = ((1 + root) / 4) ** TURNS - ((1 - root) / 4) ** TURNS
    assert f[1:] == approx(powers[:-1] / (2 * root))
    assert f[1:5] == approx([0, 1 / 4, 1 / 8, 1 / 8])
    assert (f @ TURNS, f @ 0.5**TURNS) == approx((6, 1 / 11))


@pytest.mark.claim("pole-is-the-tail")
def test_bedtime_and_the_pole_of_the_classic_game():
    G, f = taught(22)["length_pgf"], CLASSIC.length.pmf(TURNS)
    for s, chance in [(0.99, 0.6933044079), (0.95, 0.2178790134)]:
        assert (G(CLASSIC.matrix, s), f @ s**TURNS) == approx((chance, chance), abs=1e-9)
    for game, pole in [(CLASSIC, 1.0419412396), (TINY, math.sqrt(5) - 1)]:
        assert game.length.pmf(400) / game.length.pmf(401) == approx(pole, abs=1e-9)
        assert G(game.matrix, pole - 1e-7) > 1e4
        assert G(game.matrix, pole + 1e-7) < -1e4


@pytest.mark.claim("even-lengths")
def test_even_lengths():
    for game, even in [(TINY, 3 / 5), (CLASSIC, 0.4999504895)]:
        assert game.length.pmf(TURNS[::2]).sum() == approx(even, abs=1e-9)
        assert (1 + taught(22)["length_pgf"](game.matrix, -1)) / 2 == approx(even, abs=1e-9)


@pytest.mark.claim("worked-walks")
def test_first_passages():
    for p in [0.2, 0.5, 0.7]:
        root = math.sqrt(1 - 4 * p * (1 - p) * 0.9**2)
        assert Polynomial(first_passage(p, 1))(0.9) == approx((1 - root) / (2 * (1 - p) * 0.9))
        assert Polynomial(first_passage(p, 0))(0.9) == approx(1 - root)
    assert first_passage(1 / 2, 1)[:6] == approx([0, 1 / 2, 0, 1 / 8, 0, 1 / 16])
    assert first_passage(2 / 5, 2).sum() == approx(4 / 9, abs=1e-6)
    assert moments(first_passage(2 / 3, 1))[0] == approx(3)
    home = first_passage(2 / 3, 0)
    assert (home.sum(), home[4]) == approx((2 / 3, 8 / 81))


@pytest.mark.claim("worked-exercises")
def test_the_exercises():
    assert stats.binom.pmf(range(4), 3, 2 / 3) * 27 == approx([1, 6, 12, 8])
    chances = np.where(COUNTS == 0, 1 / 3, 2 / 3 * 0.5**COUNTS)
    assert Polynomial(chances)(0.4) == approx(2.4 / (3 * 1.6))
    assert moments(chances) == approx((4 / 3, 20 / 9))
    club = random_sum(stats.poisson.pmf(COUNTS, 3), [1 / 3] * 3)
    assert (*moments(club), Polynomial(club)(0.5)) == approx((3, 5, math.exp(-1.25)))
    assert relabellings(4) == {((1, 2, 2, 3), (1, 3, 3, 5))}
    assert len(relabellings(8)) == 3
    assert stats.nbinom.pmf(2, 3, 1 / 6) == approx(25 / 1296)
    f = snl.Chain(np.array([[4, 4, 0], [1, 4, 3], [0, 0, 8]]) / 8).length.pmf(COUNTS)
    assert f[1:] == approx(3 / 8 * (0.75**COUNTS - 0.25**COUNTS)[:-1])
    assert (f[4], Polynomial(f)(0.5)) == approx((39 / 256, 0.75 / (2.5 * 3.5)))
    move = np.zeros(1000)
    for total in range(6, len(move)):
        move[total] = ((total == 6) + move[total - 5 : total].sum()) / 6
    assert moments(move) == approx((21, 280))
    assert 6 * Fraction(35, 12) + 30 * Fraction(7, 2) ** 2 == 385
