"""Duels on chuteless boards of every length at once."""

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Rules, seeded

from snl_helpers import Board, Dice, Game, duel, duel_by_length
from snl_helpers._base import limits

from ..support import close, outcomes, rounds_to


def table(result):
    """A row for each length."""
    return np.column_stack([result.first, result.second, result.tie, result.neither])


def ahead(a, b, up_to):
    """The lengths on which a beats b."""
    result = duel_by_length(a, b, up_to)
    return set(np.flatnonzero(result.first > result.second + 1e-12).tolist())


@pytest.mark.parametrize(
    ("more", "fewer", "crossover"), [("2d6", "1d6", 116), ("3d6", "2d6", 508), ("3d6", "1d6", 1279)]
)
def test_more_six_sided_dice_win_from_a_known_length(more, fewer, crossover):
    winning = ahead(more, fewer, crossover + 20)
    assert winning - set(range(30)) == set(range(crossover, crossover + 21))


@pytest.mark.parametrize(
    ("sides", "lengths"),
    [(2, [13, 14, 17, 18, *range(22, 49)]), (3, range(53, 116)), (4, range(124, 294))],
)
def test_lengths_on_which_one_two_and_three_dice_form_a_cycle(sides, lengths):
    one, two, three = (Dice(sides, count) for count in (1, 2, 3))
    cycle = ahead(two, one, 320) & ahead(three, two, 320) & ahead(one, three, 320)
    assert cycle == set(lengths)


def test_known_values_and_the_sum_of_the_outcomes():
    rows = table(duel_by_length("3d6", "2d6", 900))
    assert rows.shape == (901, 4)
    assert list(rows[890, [0, 1, 3]]) == list(map(rounds_to, ["0.445991", "0.400780", "0.152246"]))
    assert abs(rows.sum(axis=1) - 1).max() < 1e-12
    assert rows[0].tolist() == [0, 0, 1, 0]  # on no squares, both are home already
    assert rows[1].tolist() == [0, 0, 0, 1]  # on one, neither can move


@seeded(30)
@given(oracle.dice(), oracle.dice(), st.sampled_from(["exact", "overshoot"]))
def test_random_dice_against_the_product_chain(a, b, finish):
    dice = [Dice.from_weights(a), Dice.from_weights(b)]
    rows = table(duel_by_length(*dice, 30, finish))
    for n in (1, 2, 4):
        expected = oracle.race([Rules(n, {}, a, finish), Rules(n, {}, b, finish)])
        assert rows[n] == close(expected, margin=1e-13)
    single = duel(*(Game(Board(30), each, finish) for each in dice))
    assert rows[30] == close(outcomes(single), margin=1e-13)
    assert abs(rows.sum(axis=1) - 1).max() < 1e-12
    assert rows.min() >= 0


def test_the_printed_form_gives_the_stretches_that_each_player_wins():
    lines = str(duel_by_length("1d6", "2d6", 150)).splitlines()
    assert lines[-1].split() == ["116", "150", "second"]
    assert lines[-2].split()[1:] == ["115", "first"]


def test_a_sweep_too_slow_to_sum_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 200)
    with pytest.raises(ValueError, match="too slow to sum.*up_to"):
        duel_by_length(500, 600, up_to=5)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: duel_by_length(6, 8, 0), ValueError, "up_to cannot be 0"),
        (lambda: duel_by_length(6, 8, 10**9), ValueError, "up_to cannot be 1000000000"),
        (lambda: duel_by_length(6, 8, 9.5), TypeError, "up_to must be a whole number"),
        (lambda: duel_by_length(6, "two", 9), ValueError, "'two' as dice"),
        (lambda: duel_by_length(6, 8, 9, "bounce"), ValueError, "cannot be 'bounce'"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
