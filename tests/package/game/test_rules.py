"""Single moves and tiny games, worked by hand. The moves hold the oracle to the rules too."""

import math
from fractions import Fraction

import oracle
import pytest

import snl_helpers as snl

from ..support import close, game_of


@pytest.mark.parametrize(
    ("finish", "jumps", "square", "roll", "end"),
    [
        pytest.param("exact", {}, 7, 3, 10, id="an exact roll finishes"),
        pytest.param("exact", {}, 8, 3, 8, id="a roll too large is spent"),
        pytest.param("overshoot", {}, 8, 3, 10, id="overshoot wins"),
        pytest.param("bounce", {}, 8, 5, 7, id="bounce walks back by the excess"),
        pytest.param("bounce", {}, 8, 15, 3, id="bounce turns again at 0"),
        pytest.param("bounce", {}, 8, 22, 10, id="two bounces can finish"),
        pytest.param("bounce", {7: 2}, 8, 5, 2, id="a bounce lands on a snake"),
        pytest.param("bounce", {8: 2}, 8, 4, 2, id="a bounce to the same square is a landing"),
        pytest.param("bounce", {}, 10, 3, 10, id="a finished piece stays"),
        pytest.param("exact", {8: 2}, 8, 3, 8, id="a spent turn takes no jump"),
        pytest.param("exact", {8: 2}, 8, 0, 8, id="a roll of 0 takes no jump"),
        pytest.param("exact", {3: 9}, 3, 1, 4, id="starting takes no jump"),
        pytest.param("exact", {3: 9}, 2, 2, 4, id="passing takes no jump"),
        pytest.param("exact", {3: 6, 6: 9}, 0, 3, 6, id="one jump a move"),
        pytest.param("exact", {3: 0}, 1, 2, 0, id="a snake may end on 0"),
        pytest.param("exact", {3: 10}, 1, 2, 10, id="a ladder may finish"),
    ],
)
def test_move(finish, jumps, square, roll, end):
    rules = oracle.Rules(10, jumps, oracle.fair(6), finish)
    assert game_of(rules).move(square, roll) == end
    assert oracle.move(rules, square, roll) == end


@pytest.mark.parametrize(
    ("game", "mean"),
    [
        pytest.param(snl.Game(snl.Board(1)), 6, id="one square waits for a 1"),
        pytest.param(snl.Game(snl.Board(1), finish="overshoot"), 1, id="one square, any roll"),
        pytest.param(snl.Game(snl.Board(1), finish="bounce"), 2, id="one square, an odd roll"),
        pytest.param(snl.Game(snl.Board(2), finish="overshoot"), Fraction(7, 6), id="two squares"),
        pytest.param(snl.Game(snl.Board(5), 50), 50, id="one face of a large die finishes"),
        pytest.param(snl.Game(snl.Board(9), 1), 9, id="one side"),
        pytest.param(snl.Game(snl.Board(9), snl.Dice.from_faces([0, 1])), 18, id="a face of 0"),
        pytest.param(snl.Game(snl.Board(9, {3: 8}), 1, start=3), 6, id="a start on a ladder"),
        pytest.param(snl.Game(snl.Board(9), start=9), 0, id="a start on the last square"),
    ],
)
def test_mean_of_an_edge_case(game, mean):
    assert game.exact.mean == mean
    assert game.length.mean == close(mean)


def test_a_game_that_is_over_before_it_begins():
    game = snl.Game(snl.Board(9), start=9)
    length = game.length
    assert (length.shortest, length.mode, length.longest, length.std) == (0, 0, 0, 0)
    assert length.pmf([0, 1]).tolist() == [1, 0]
    assert length.quantile([0, 0.5, 0.9, 1]).tolist() == [0, 0, 0, 0]
    assert (game.finish_probability, game.stuck, game.visits.sum()) == (1, {}, 0)


def test_a_geometric_length():
    length, t = snl.Game(snl.Board(1)).length, [1, 2, 3, 3000]
    assert length.pmf(t) == close([(5 / 6) ** (n - 1) / 6 for n in t])
    assert length.sf(t) == close([(5 / 6) ** n for n in t])
    assert length.std == close(math.sqrt(30))
    assert length.quantile(1 - 2**-40) == math.ceil(math.log(2**-40, 5 / 6))
    assert length.quantile([0, 1]).tolist() == [1, math.inf]
    assert (length.pmf(-1), length.cdf(-1), length.sf(-1)) == (0, 0, 1)
    assert (length.pmf(10**12), length.cdf(10**12), length.sf(10**12)) == (0, close(1), 0)


def test_a_quantile_that_falls_exactly_on_a_step():
    # Nine turns in ten finish, so the cdf runs 0.9, 0.99, 0.999 and so on.
    geometric = snl.Chain([[0.1, 0.9], [0, 1]]).length
    levels = [float("0." + "9" * t) for t in range(1, 10)]
    assert geometric.quantile(levels).tolist() == list(range(1, 10))


def test_answers_take_the_shape_of_the_question():
    game = snl.Game(snl.Board(9))
    for function in (game.length.pmf, game.length.cdf, game.length.sf, game.entropy):
        assert type(function(3)) is float
        assert function([[4, 3], [3, 0]])[0, 1] == close(function(3))
        assert function([]).shape == (0,)
    assert game.position([[4, 3], [3, 0]])[1, 0] == close(game.position(3))
    assert game.length.quantile([[0.1], [0.9]]).shape == (2, 1)


def test_printed_game_names_its_rules():
    game = snl.Game(snl.boards.CLASSIC, "2d6", "bounce", start=17)
    for form in (repr(game), str(game), game._repr_html_()):
        for part in ("classic board", "2d6", "bounce", "17"):
            assert part in form
