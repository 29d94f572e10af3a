import functools

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught


@functools.cache
def leads(a, b, s=6, size=1500):
    """The lead of a dice over b dice, on each length."""
    sweep = snl.duel_by_length(snl.Dice(s, count=a), snl.Dice(s, count=b), size)
    return sweep.first - sweep.second


def where(holds):
    return np.flatnonzero(holds).tolist()


def span(first, last):
    return list(range(first, last + 1))


def cycle(s, size):
    return sorted(taught(9)["cycle_lengths"](s, size))


@functools.cache
def player(k):
    """The game with k six-sided dice on 890 squares."""
    return snl.Game(snl.Board(890), snl.Dice(6, count=k))


@pytest.mark.claim("narrow-cycle-on-13")
def test_the_narrow_cycle_on_13_squares():
    for a, b in [(7, 6), (6, 5), (5, 7)]:
        result = snl.duel(snl.Game(snl.Board(13), a), snl.Game(snl.Board(13), b))
        assert 0.0005 < result.first - result.second < 0.002


@pytest.mark.claim("four-ranges-of-length")
def test_the_four_ranges_of_length():
    x, y, z = leads(2, 1), leads(1, 3), leads(3, 2)
    assert where((x < 0) & (y > 0) & (z < 0)) == span(2, 115)
    assert where((x > 0) & (z < 0)) == span(116, 507)
    assert where((x > 0) & (y < 0) & (z > 0)) == span(1279, 1500)
    assert cycle(6, 1500) == span(508, 1278)


@pytest.mark.claim("margins-on-890-squares")
def test_the_margins_on_890_squares():
    assert min(leads(a, b)[890] for a, b in [(2, 1), (1, 3), (3, 2)]) > 0.04


@pytest.mark.claim("test-that-one-die")
def test_the_test_that_one_die_sets():
    one, two, three = (player(k).length for k in (1, 2, 3))
    assert one.mean == pytest.approx(260, abs=2)
    assert two.cdf(260) == pytest.approx(2 / 3, abs=0.01)
    assert 0.47 < three.cdf(260) < 0.5 < three.finish_probability < 0.56


@pytest.mark.claim("three-dice-are-early")
def test_three_dice_are_early():
    approach = snl.Game(snl.Board(890 - 12), "2d6", "overshoot")  # to within a roll of the end
    assert snl.duel(player(3), approach).first > 1 / 3


@pytest.mark.claim("dice-of-other-sizes")
def test_dice_of_other_sizes_have_cycles_too():
    assert cycle(2, 200) == [13, 14, 17, 18, *span(22, 48)]
    assert cycle(3, 300) == span(53, 115)
    assert cycle(4, 600) == span(124, 293)
    assert cycle(10, 9200) == span(3717, 9177)
    assert (leads(2, 1, 3, 300)[19:52] > 0).all()
    assert (leads(3, 2, 3, 300)[19:52] < 0).all()


@pytest.mark.claim("one-die-is-last")
def test_one_die_is_last_in_a_race_of_all_three():
    alone = snl.race([player(1), player(2), player(3)]).wins
    assert alone == pytest.approx([0.178, 0.398, 0.423], abs=0.0005)  # the talk's simulation
    assert alone[0] < 0.6 * min(snl.duel(player(1), player(k)).first for k in (2, 3))


@pytest.mark.claim("four-dice-lose-to-one")
def test_four_dice_lose_to_one():
    finishing = snl.Game(snl.Board(1500), "4d6").chain.chance_of_ending()[::-1]  # by length
    assert abs(finishing[200:] - 0.485).max() < 0.0005
    assert (leads(1, 4)[1:] > 0).all()


@pytest.mark.claim("three-squares-of-classic")
def test_three_squares_of_the_classic_board_form_a_cycle():
    games = {square: snl.Game(snl.boards.CLASSIC, start=square) for square in (69, 73, 79)}
    for a, b in [(69, 79), (79, 73), (73, 69)]:
        result = snl.duel(games[a], games[b])
        assert result.first > result.second
    assert min(games, key=lambda square: games[square].length.mean) == 69
    assert games[79].length.pmf(1) == pytest.approx(1 / 6)
