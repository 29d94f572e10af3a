"""Boards and dice as values."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

import snl_helpers as snl

from ..support import close

BOARD = snl.Board(20, {9: 4, 2: 7, 15: 0})


def test_jumps_divide_into_ladders_and_snakes():
    assert (BOARD.ladders, BOARD.snakes) == ({2: 7}, {9: 4, 15: 0})
    assert "1 ladder, 2 snakes" in str(BOARD)


def test_changes_make_new_boards():
    assert BOARD.with_jumps({9: 12, 3: 1}).jumps == {2: 7, 3: 1, 9: 12, 15: 0}
    assert BOARD.without(2, 15).jumps == {9: 4}
    assert BOARD.jumps == {2: 7, 9: 4, 15: 0}


def test_a_changed_board_does_not_pass_for_the_original():
    assert "classic" not in str(snl.boards.CLASSIC.without(1))
    assert "classic" not in str(snl.boards.CLASSIC.with_jumps({2: 3}))


def test_equal_things_hash_alike():
    same = snl.Board(20, [(15, 0), (2, 7), (9, 4)], name="mine")
    assert len({BOARD, same, BOARD.without(2), snl.Board(21, BOARD.jumps)}) == 3
    assert len({snl.Dice(2), snl.Dice.from_faces([2, 1, 2, 1]), snl.Dice(3)}) == 2
    assert len({snl.Game(BOARD, 6), snl.Game(same, "d6")}) == 1
    for change in ({"dice": 5}, {"finish": "bounce"}, {"start": 1}):
        assert snl.Game(BOARD, **change) != snl.Game(BOARD)


@pytest.mark.parametrize(
    "thing",
    [
        BOARD,
        snl.boards.CLASSIC,
        snl.Dice(4, count=3),
        snl.Dice.from_faces([0, 4, 4]),
        snl.Dice.from_weights({1: 0.25, 6: 3}),
    ],
    ids=str,
)
def test_repr_rebuilds_the_thing(thing):
    assert eval(repr(thing), {"Board": snl.Board, "Dice": snl.Dice}) == thing


@pytest.mark.parametrize(("sides", "count"), [(1, 1), (1, 4), (6, 1), (6, 2), (2, 7), (5, 4)])
def test_dice_against_a_list_of_every_roll(sides, count):
    ways = Counter(map(sum, itertools.product(range(1, sides + 1), repeat=count)))
    dice = snl.Dice(sides, count=count)
    assert dice.totals == tuple(sorted(ways))
    assert dice.chances == close([ways[total] / sides**count for total in dice.totals])
    assert dice.mean == close(count * (sides + 1) / 2)


def test_many_dice_do_not_overflow():
    dice = snl.Dice(6, count=100)
    assert sum(dice.weights) == 6**100
    assert dice.chances[:2] == close([6.0**-100, 100 * 6.0**-100])


@pytest.mark.parametrize(
    ("text", "sides", "count"), [("2d6", 6, 2), ("d20", 20, 1), (" 3D4 ", 4, 3), ("8", 8, 1)]
)
def test_dice_from_text(text, sides, count):
    assert snl.Dice.parse(text) == snl.Game(BOARD, text).dice == snl.Dice(sides, count)


def test_faces_may_repeat():
    dice = snl.Dice.from_faces([9, 2, 3, 4, 4, 9])
    assert dice.totals == (2, 3, 4, 9)
    assert dice.chances == close([1 / 6, 1 / 6, 1 / 3, 1 / 3])


@pytest.mark.parametrize(
    "weights",
    [{1: 2, 6: 6}, {1: 0.1, 6: 0.3}, {6: Fraction(1, 7), 1: Fraction(1, 21)}, {1: 1, 3: 0, 6: 3}],
)
def test_only_the_proportions_of_weights_matter(weights):
    assert snl.Dice.from_weights(weights) == snl.Dice.from_faces([1, 6, 6, 6])
