import functools
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

SIDES, DICE, LENGTHS = range(2, 21), range(2, 6), range(5, 81)  # the sliders' ranges
THIRD = Fraction(1, 3)


def ways(s):
    """The number of rolls of two dice with each total, from 0 up."""
    dice = snl.Dice(s, count=2)
    return np.bincount(dice.totals, dice.weights).astype(int)


@functools.cache
def endings(s, k=2):
    """Row r holds the chances of ending 0, 1, ... short, from r squares out."""
    by_square = taught(10)["endings"](max(LENGTHS), s, k)
    return np.vstack([np.eye(k), by_square[::-1]])  # within k of the end, a piece cannot move


@functools.cache
def level(s):
    return float(snl.stuck_limit(f"2d{s}")[1])


def visits(n, s):
    """Entry r is the expected number of turns begun r squares out, with two dice."""
    return snl.Game(snl.Board(n), f"2d{s}").visits[::-1]


@pytest.mark.claim("level-falls-towards-third")
def test_the_level_falls_towards_a_third():
    levels = np.array([level(s) for s in SIDES])
    assert levels[0] == pytest.approx(13 / 36)
    assert (np.diff(levels) < 0).all()
    assert 0 < levels[-1] - 1 / 3 < 0.0002


@pytest.mark.claim("curve-for-two-dice")
def test_the_curve_for_two_dice():
    for s in SIDES:
        stuck = endings(s)[:, 1]
        assert stuck[3 : s + 2] == pytest.approx(1 / 3)
        assert stuck[s + 2] > level(s) > stuck[s + 3 :].min()
        assert stuck[60] == pytest.approx(level(s), abs=1e-4)
        assert 0.28 < stuck[3:].min() < stuck[3:].max() < 0.51  # its axis


@pytest.mark.claim("published-limits")
def test_the_published_limits():
    talk = {
        4: 0.339423076923077,
        10: 0.333990844573179,
        20: 0.333436370180405,
        50: 0.333341021092870,
        100: 0.333334348292267,
    }
    for s, published in talk.items():
        assert level(s) == pytest.approx(published, abs=5e-13)
    assert level(100) - 1 / 3 == pytest.approx(1e-6, rel=0.05)


@pytest.mark.claim("counts-of-good-totals")
def test_the_counts_of_good_totals():
    for s in range(2, 60):
        at_most = ways(s).cumsum()
        assert all(at_most[x] == x * (x - 1) / 2 for x in range(s + 2))
        assert at_most[s + 1] > s**2 / 2
        assert at_most[s // 2] < s**2 / 8
        # Two of the least good total leave the outer stretch, even from its far end on square 0.
        game, good = snl.Game(snl.Board(2 * s + 2), f"2d{s}"), s // 2 + 1
        assert game.board.size - game.move(game.move(0, good), good) <= s + 1


@pytest.mark.claim("turns-in-outer-stretch")
def test_turns_in_the_outer_stretch():
    for s in [2, 3, 6, 11]:
        for n in range(s + 2, 5 * s):
            assert visits(n, s)[s + 2 : 2 * s + 3].sum() <= 16 / 3


@pytest.mark.claim("three-coins-end-one")
def test_three_coins_end_one_short_more_than_they_finish():
    finishes, one_short, _ = taught(10)["endings"](6, s=2, k=3)[0]
    assert one_short > finishes


@pytest.mark.claim("larger-dice-keep-endings")
def test_larger_dice_keep_the_endings_in_order():
    def ordered(s):
        return all((np.diff(endings(s, k)[LENGTHS]) < 1e-12).all() for k in DICE)

    assert [s for s in SIDES if ordered(s)] == list(range(7, 21))


@pytest.mark.claim("more-dice-are-stuck")
def test_more_dice_are_stuck_more_often():
    for s in SIDES:
        assert (np.diff([endings(s, k)[80, 0] for k in DICE]) < 0).all()
    assert 0.45 < 1 - endings(6, 3)[80, 0] < 0.5


@pytest.mark.claim("even-faces-finish-only")
def test_even_faces_finish_only_even_boards():
    for n in range(1, 16):
        game = snl.Game(snl.Board(n), snl.Dice.from_faces([2, 4, 6]))
        assert game.exact.finish_probability == (n % 2 == 0)


@pytest.mark.claim("merciful-snake")
def test_the_merciful_snake():
    game = snl.Game(snl.boards.CLASSIC.with_jumps({99: 98}), "2d6")
    assert game.length.certain
    assert list(snl.Chain(game.chain, start=98).exact.position(1)[98:]) == [
        Fraction(35, 36),
        0,
        Fraction(1, 36),
    ]


@pytest.mark.claim("where-gap-comes-from")
def test_where_the_gap_comes_from():
    for s in [10, 20, 40]:
        counts, turns = [*ways(s), 0, 0], visits(30 * s, s)
        excess = {
            r: counts[r - 1] - THIRD * int(sum(counts[r - 2 : r + 1]))
            for r in range(s + 2, 2 * s + 3)
        }
        exceptions = [r for r in excess if excess[r]]
        assert exceptions == [s + 2, 2 * s + 2]
        assert all(0.5 < s * turns[r] < 3 for r in exceptions)
        gap = sum(turns[r] * excess[r] / s**2 for r in exceptions)
        assert gap == pytest.approx(level(s) - 1 / 3)


@pytest.mark.claim("gap-falls-like-cube")
def test_the_gap_falls_like_a_cube():
    rises = np.diff([(level(s) - 1 / 3) * s**3 for s in [10, 20, 40, 80, 160]])
    assert (rises > 0).all()
    assert (rises[1:] < 0.7 * rises[:-1]).all()
