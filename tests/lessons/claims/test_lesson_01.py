import functools
import itertools
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

LENGTHS, SIDES = range(10, 121), range(2, 13)  # the slider's ranges


@functools.cache
def turns_left(s):
    """Entry n is the mean length from n squares out, by the lesson's matrix."""
    return snl.Chain(taught(1)["transition_matrix"](max(LENGTHS), s)).remaining[::-1]


def gap(n, s):
    return turns_left(s)[n] - 2 * n / (s + 1)


def walk(n=100, dice=6):
    return snl.Game(snl.Board(n), dice, finish="overshoot")


@pytest.mark.claim("gap-lies-between-0")
def test_the_gap_lies_between_0_and_1():
    assert all(0 < gap(n, s) < 0.8 for n in LENGTHS for s in SIDES)  # the top of its axis


@pytest.mark.claim("on-long-boards-gap")
def test_on_long_boards_the_gap_follows_the_die():
    gaps = np.array([[gap(n, s) for s in SIDES] for n in LENGTHS if n >= 25])
    assert (np.diff(gaps, axis=1) > 0).all()
    assert np.ptp(gaps, axis=0).max() < 0.01


@pytest.mark.claim("gap-falls-on-shortest")
def test_the_gap_falls_on_the_shortest_board():
    assert gap(10, 10) > gap(10, 11) > gap(10, 12)


@pytest.mark.claim("doubling-board")
def test_doubling_the_board():
    for s in SIDES:
        short, long = walk(50, s).length, walk(100, s).length
        assert 1.9 < long.mean / short.mean < 2
        assert long.std / short.std < 1.5


@pytest.mark.claim("hump-arrives")
def test_the_hump_arrives():
    finished = walk().position(range(41))[:, 100]
    assert np.flatnonzero(finished)[0] == 17
    assert finished[21] < 0.001
    assert finished[34] - finished[24] > 0.9


@pytest.mark.claim("length-is-close-to-its-mean")
def test_the_length_is_close_to_its_mean():
    length = walk().length
    assert sum(length.pmf(t) for t in range(101) if abs(t - length.mean) > 5) < 0.06


@pytest.mark.claim("one-sequence-of-rolls")
def test_one_sequence_of_rolls_outlasts_three_turns():
    after_three = np.linalg.matrix_power(taught(1)["transition_matrix"](4, 3), 3)[0]
    assert after_three[:4].sum() == pytest.approx(1 / 3**3)


@pytest.mark.claim("turns-on-last-six")
def test_turns_on_the_last_six_squares():
    assert 1 < walk().visits[94:100].sum() < 2
    assert snl.Game(snl.Board(100)).visits[94:100].sum() == pytest.approx(6)


@pytest.mark.claim("last-roll-of-lumpy")
def test_the_last_roll_of_the_lumpy_die():
    by_a_one = walk(dice=snl.Dice.from_faces([1, 6])).visits[99] / 2
    assert 1 - by_a_one == pytest.approx(6 / 7, abs=0.005)


@pytest.mark.claim("three-sided-die-takes")
def test_a_three_sided_die_takes_29_turns_on_57_or_58_squares():
    assert [n for n in LENGTHS if round(turns_left(3)[n]) == 29] == [57, 58]


@pytest.mark.claim("chance-of-path-by-listing")
def test_the_chance_of_a_path_by_listing_the_tosses():
    P = taught(1)["transition_matrix"](4, 2)
    tosses = itertools.product([1, 2], repeat=5)
    paths = [tuple(np.minimum(np.cumsum([0, *moves]), 4)) for moves in tosses]
    for path in set(paths):
        assert paths.count(path) / 32 == pytest.approx(P[path[:-1], path[1:]].prod())
    futures = [[path[t:][:4] for path in paths if path[t] == 2] for t in (1, 2)]
    early, late = ({f: each.count(f) / len(each) for f in each} for each in futures)
    assert early == late
    assert (paths.count((0, 1, 3, 4, 4, 4)), paths.count((0, 1, 2, 3, 4, 4))) == (32 / 4, 32 / 8)


def all_paths(start, P, turns):
    """Each path that can happen, with its probability."""
    paths = itertools.product(range(len(P)), repeat=turns + 1)
    found = {x: start[x[0]] * P[x[:-1], x[1:]].prod() for x in paths}
    return {x: chance for x, chance in found.items() if chance}


def probability(paths, event, given=lambda x: True):
    allowed = {x: chance for x, chance in paths.items() if given(x)}
    return sum(chance for x, chance in allowed.items() if event(x)) / sum(allowed.values())


@pytest.mark.claim("chain-and-colours")
def test_the_squares_are_markov_and_their_colours_are_not():
    paths = all_paths(np.eye(5)[0], taught(1)["transition_matrix"](4, 2), 3)
    assert probability(paths, lambda x: x[2] == 3, lambda x: x[1] == 2) == 1 / 2
    assert probability(paths, lambda x: x[3] == 3, lambda x: x[2] == 2) == 1 / 2
    assert probability(paths, lambda x: x[3] % 2, lambda x: (x[1] % 2, x[2] % 2) == (1, 0)) == 1 / 2
    assert probability(paths, lambda x: x[3] % 2, lambda x: (x[1] % 2, x[2] % 2) == (0, 0)) == 0


@pytest.mark.claim("weather-sums")
def test_the_weather_by_listing_its_paths():
    P = np.array([[2, 2, 0], [1, 1, 2], [1, 2, 1]]) / 4
    chance = functools.partial(probability, all_paths([1 / 2, 1 / 2, 0], P, 5))
    assert snl.Chain(P).position(2)[2] == 1 / 4
    assert chance(lambda x: x[2] == 0, lambda x: x[0] == 1) == 5 / 16
    assert [8 * chance(lambda x, j=j: x[1] == j) for j in range(3)] == [3, 3, 2]
    assert [32 * chance(lambda x, j=j: x[2] == j) for j in range(3)] == [11, 13, 8]
    assert chance(lambda x: (x[0], x[1], x[3]) == (1, 0, 2)) == 1 / 32
    assert chance(lambda x: x[5] == 2, lambda x: (x[1], x[3]) == (2, 0)) == 1 / 4
    assert chance(lambda x: x[0] == 0, lambda x: x[1] == 0) == 2 / 3
    assert chance(lambda x: x[2:4] == (2, 0), lambda x: x[:2] == (1, 2)) == 1 / 16
    assert chance(lambda x: x[:3] == (0, 2, 1)) == 0


@pytest.mark.claim("lengths-by-hand")
def test_the_lengths_worked_by_hand():
    assert taught(1)["transition_matrix"](100, 6)[97, 100] == pytest.approx(2 / 3)
    coin = walk(4, 2).length
    assert 8 * coin.pmf(range(1, 5)) == pytest.approx([0, 2, 5, 1])
    assert 8 * coin.sf(range(5)) == pytest.approx([8, 8, 6, 1, 0])
    assert (coin.mean, coin.std**2) == pytest.approx((23 / 8, 23 / 64))
    six, five_or_six = (snl.Chain([[1 - a, a], [0, 1]]).length for a in (1 / 6, 1 / 3))
    assert (six.mean, six.pmf(3), five_or_six.sf(3)) == pytest.approx((6, 25 / 216, 8 / 27))
    assert six.sf(6) == pytest.approx(1 / 3, abs=0.005)


@pytest.mark.claim("routine-sums")
def test_the_routine_exercises():
    two = snl.Chain(np.array([[2, 4], [3, 3]]) / 6)
    assert two.position([1, 2, 3])[:, 0] == pytest.approx([1 / 3, 4 / 9, 23 / 54])
    P = np.array([[0, 6, 6], [4, 0, 8], [3, 3, 6]]) * Fraction(1, 12)
    paths = all_paths(np.array([2, 1, 1]) * Fraction(1, 4), P, 3)
    assert probability(paths, lambda x: x[3] == 2, lambda x: x[:2] == (0, 1)) == 1 / 2
    assert probability(paths, lambda x: (x[0], x[1], x[3]) == (0, 1, 2)) == 1 / 8
    game = snl.Chain(np.array([[0, 6, 3, 3], [0, 0, 4, 8], [0, 0, 0, 12], [0, 0, 0, 12]]) / 12)
    assert 12 * game.length.pmf([1, 2, 3]) == pytest.approx([3, 7, 2])
    assert game.length.mean == pytest.approx(23 / 12)
