"""The table of a game's main facts."""

from fractions import Fraction

import oracle
import pytest
from oracle import FINISHES, Rules, Solution

from snl_helpers import Board, Dice, Game


def summary_of(game):
    table = game.summary()
    assert table.header == (repr(game), "value")
    return dict(table.rows)


def test_the_summary_of_a_geometric_game():
    # Only a 1 finishes. (5/6)**t first falls below 1/2 at t = 4, and below 1/100 at t = 26.
    assert summary_of(Game(Board(1))) == {
        "chance of finishing": "1",
        "fewest turns": "1",
        "mean turns": "6.00",
        "half are over by turn": "4",
        "99% are over by turn": "26",
    }


@pytest.mark.parametrize("finish", FINISHES)
def test_the_summary_against_the_oracle(finish):
    rules = Rules(9, {2: 5, 7: 1}, oracle.fair(3), finish)
    solution = Solution.of(rules)
    cdf = solution.cdf(100)
    assert list(summary_of(Game(Board(9, rules.jumps), 3, finish)).values()) == [
        "1",
        str(oracle.fewest_throws(rules)[0]),
        f"{float(solution.mean):.2f}",
        *(str(sum(p < Fraction(percent, 100) for p in cdf)) for percent in (50, 99)),
    ]


def test_the_summary_of_a_game_that_may_stick():
    # Two coins on three squares: a total of 3 finishes, 2 sticks and 4 is spent. So the game is
    # over by turn t with chance (2/3)(1 - 4**-t), which is exactly 1/2 at t = 1.
    values = list(summary_of(Game(Board(3), "2d2")).values())
    assert values == ["0.6667", "1", "inf", "1", "inf"]


def test_the_summary_of_a_game_that_never_finishes():
    values = list(summary_of(Game(Board(3), Dice.from_faces([2]))).values())
    assert values == ["0", "inf", "inf", "inf", "inf"]
