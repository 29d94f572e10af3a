"""Where a piece ends on an endless chuteless board."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import seeded

from snl_helpers import Dice, stuck_limit

from ..support import close, rounds_to


@pytest.mark.parametrize(
    ("dice", "stuck"),
    [
        ("2d2", "13/36"),
        ("2d3", "149/432"),
        ("2d4", "353/1040"),
        ("2d5", "34573/102600"),
        ("2d6", "317543/945945"),
        ("2d10", "60127315005151/180026836011000"),
    ],
)
def test_known_fractions(dice, stuck):
    assert stuck_limit(dice) == [1 - Fraction(stuck), Fraction(stuck)]


@pytest.mark.parametrize(
    ("dice", "last_entries"),
    [
        ("2d20", "0.333436370180409"),
        ("2d50", "0.333341021092873"),
        ("2d100", "0.333334348292349"),
        ("3d6", "0.546466144 0.270662100 0.182871755"),
    ],
)
def test_known_decimals(dice, last_entries):
    expected = list(map(rounds_to, last_entries.split()))
    assert list(map(float, stuck_limit(dice)[-len(expected) :])) == expected


@pytest.mark.parametrize("dice", [1, 6, Dice.from_faces([0, 1, 9])], ids=str)
def test_a_die_with_a_1_always_finishes(dice):
    assert stuck_limit(dice) == [1]


def on_a_long_board(weights, size=3_000):
    """Pass the piece's chance down the board a square at a time, ignoring spent turns."""
    moves = {roll: weight for roll, weight in weights.items() if roll}
    hit = [0.0] * size + [1.0]
    for to_go in range(size, min(moves) - 1, -1):
        legal = [roll for roll in moves if roll <= to_go]
        share = hit[to_go] / sum(moves[roll] for roll in legal)
        for roll in legal:
            hit[to_go - roll] += share * moves[roll]
    return np.array(hit[: min(moves)])


@seeded(40)
@given(
    st.dictionaries(
        st.sampled_from([0, 2, 3, 4, 5, 6, 7]), st.integers(1, 5), min_size=2, max_size=4
    ).filter(lambda weights: math.gcd(*weights) == 1)
)
def test_loaded_dice_against_a_long_board(weights):
    limit = stuck_limit(Dice.from_weights(weights))
    assert {type(chance) for chance in limit} == {Fraction}
    assert sum(limit) == 1
    assert on_a_long_board(weights) == close(limit)


@pytest.mark.parametrize(
    ("dice", "error", "message"),
    [
        (Dice.from_faces([2, 4, 6]), ValueError, "multiple of 2.*no limit"),
        (Dice.from_faces([0, 3, 9]), ValueError, "multiple of 3.*no limit"),
        ("2d1", ValueError, "multiple of 2.*no limit"),
        (Dice.from_faces([0]), ValueError, "never moves"),
        (Dice.from_faces([2, 5001]), ValueError, "largest total cannot be 5001"),
        ("two", ValueError, "'two' as dice"),
        (2.5, TypeError, "2.5"),
    ],
)
def test_dice_that_are_refused(dice, error, message):
    with pytest.raises(error, match=message):
        stuck_limit(dice)
