"""Shortest games, against known values and searches that try everything."""

import math

import oracle
import pytest
from hypothesis import given
from oracle import Rules, fair, seeded

import snl_helpers as snl
from snl_helpers import Board, Dice, Game, fewest_squares, fewest_throws
from snl_helpers._base import limits

from ..support import Page, close, game_of

#: Throws; sequences under exact or bounce, and under overshoot; squares; throws for 2 and 3 pieces.
KNOWN = {
    "classic": (snl.boards.CLASSIC, 7, 423, 534, 27, 14, 24),
    "MIT": (snl.boards.MIT, 6, 21, 26, 25, 13, 23),
    "Freakonometrics": (snl.boards.FREAKONOMETRICS, 7, 35, 56, 33, 15, 25),
    "chuteless": (Board(100), 17, 153, 171, 100, 34, 51),
}


def check_legal(best, rules, pieces=1):
    """Replay the rolls: they must give the paths and trails, and bring each piece home."""
    assert len(best.paths) == len(best.rolls) == len(best.trails) == pieces
    used = set()
    for rolls, path, trail in zip(best.rolls, best.paths, best.trails, strict=True):
        squares, touched = [rules.start], [rules.start]
        for roll in rolls:
            assert roll in rules.weights
            step = oracle.trail(rules, squares[-1], roll, used if pieces > 1 else ())
            assert step
            used.update(step[:-1])
            squares.append(step[-1])
            touched += step
        assert (list(path), list(trail), path[-1]) == (squares, touched, rules.size)
    assert best.throws == sum(map(len, best.rolls))
    assert best.squares == sum(map(sum, best.rolls))


@pytest.mark.parametrize("finish", oracle.FINISHES)
@pytest.mark.parametrize("name", KNOWN)
def test_known_values_for_one_piece(name, finish):
    board, throws, exact, overshoot, squares, *_ = KNOWN[name]
    game, rules = Game(board, finish=finish), Rules(100, board.jumps, fair(6), finish)
    best, least = fewest_throws(game), fewest_squares(game)
    assert (best.throws, best.count) == (throws, overshoot if finish == "overshoot" else exact)
    assert game.length.pmf(throws) == close(best.count / 6**throws)
    assert least.squares == squares
    check_legal(best, rules)
    check_legal(least, rules)


@pytest.mark.parametrize("pieces", [2, 3])
@pytest.mark.parametrize("name", KNOWN)
def test_known_values_for_several_pieces(name, pieces):
    board, *_, two, three = KNOWN[name]
    best = fewest_throws(Game(board, finish="bounce"), pieces)
    assert best.throws == {2: two, 3: three}[pieces]
    check_legal(best, Rules(100, board.jumps, fair(6), "bounce"), pieces)


def test_counts_too_large_for_a_float_are_exact():
    # 17 sixes overshoot 100 by 2, which can be taken off them in C(18, 2) ways, piece by piece.
    assert fewest_throws(Game(Board(100)), 10).count == math.comb(18, 2) ** 10
    fibonacci = [1, 1]  # the ways to write n as a sum of 1s and 2s
    for _ in range(99):
        fibonacci.append(sum(fibonacci[-2:]))
    assert fewest_squares(Game(Board(100), 2)).count == fibonacci[100]


def check_throws(rules, pieces):
    game, expected = game_of(rules), oracle.fewest_throws(rules, pieces)
    if expected is None:
        with pytest.raises(ValueError, match="cannot be reached"):
            fewest_throws(game, pieces)
    else:
        best = fewest_throws(game, pieces)
        assert (best.throws, best.count) == expected
        check_legal(best, rules, pieces)


@pytest.mark.slow
@seeded(100)
@given(oracle.house_games(11))
def test_random_games_against_trying_everything(rules):
    for pieces in (1, 2, 3):
        check_throws(rules, pieces)
    expected = oracle.fewest_squares(rules)
    if expected is None:
        with pytest.raises(ValueError, match="cannot be reached"):
            fewest_squares(game_of(rules))
    else:
        least = fewest_squares(game_of(rules))
        assert (least.squares, least.count) == expected
        check_legal(least, rules)


@pytest.mark.slow
@pytest.mark.parametrize("chained", [False, True])
def test_more_ladders_than_the_bound_keeps_track_of(chained):
    jumps = {square: square + 2 + square % 4 for square in range(1, 20, 2)} | {4: 9, 22: 2}
    check_throws(Rules(26, jumps, fair(3), chained=chained), 3)


def test_a_ladder_serves_only_one_piece():
    best = fewest_throws(Game(Board(6, {1: 6}), 2), 2)
    assert (best.throws, best.count) == (4, 2)  # either piece may take it
    assert sorted(best.paths) == [(0, 2, 4, 6), (0, 6)]


def test_a_snake_that_bars_one_piece_is_used_up_when_there_are_several():
    game = Game(Board(3, {2: 0}), 1)
    with pytest.raises(ValueError, match="a piece to square 3.*cannot be reached"):
        fewest_throws(game)
    assert fewest_throws(game, 2).paths == ((0, 1, 0, 1, 2, 3), (0, 1, 2, 3))


def test_a_second_piece_may_have_no_way_home():
    game = Game(Board(5, {2: 5}), Dice.from_faces([2]))
    assert fewest_throws(game).throws == 1
    with pytest.raises(ValueError, match="all 2 pieces to square 5"):
        fewest_throws(game, 2)


def test_a_snake_can_be_the_shortest_way():
    game = Game(Board(20, {1: 10, 11: 5, 6: 20}), 1)
    for best in (fewest_throws(game), fewest_squares(game)):
        assert (best.paths, best.trails) == (((0, 10, 5, 20),), ((0, 1, 10, 11, 5, 6, 20),))


def test_fewest_throws_and_fewest_squares_take_different_ways():
    game = Game(Board(20, {1: 10, 11: 20, 6: 20}))
    assert (fewest_throws(game).rolls, fewest_squares(game).rolls) == (((6,),), ((1, 1),))


def test_an_extra_roll_counts_as_a_throw():
    game = Game(Board(18), again=6)
    assert (fewest_throws(game).throws, game.length.shortest) == (3, 1)


@pytest.mark.parametrize("pieces", [1, 3])
def test_pieces_that_start_at_home(pieces):
    best = fewest_throws(Game(Board(5), start=5), pieces)
    assert (best.throws, best.count, best.paths) == (0, 1, ((5,),) * pieces)


def test_the_printed_form_gives_the_rolls_and_the_path():
    best = fewest_throws(Game(Board(12)))
    for text in (str(best), Page(best._repr_html_()).text):
        assert "6 6" in text
        assert "0 6 12" in text


def test_a_search_that_grows_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ROUTE_POSITIONS", 100)
    with pytest.raises(ValueError, match="limit of 100 positions.*fewer pieces"):
        fewest_throws(Game(snl.boards.CLASSIC), 3)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: fewest_throws(Board(9)), TypeError, "Expected a Game"),
        (lambda: fewest_squares(Board(9)), TypeError, "Expected a Game"),
        (lambda: fewest_throws(Game(Board(9)), 0), ValueError, "pieces cannot be 0"),
        (lambda: fewest_throws(Game(Board(9)), 1000), ValueError, "pieces cannot be 1000"),
        (lambda: fewest_throws(Game(Board(9)), 2.0), TypeError, "pieces must be a whole number"),
        (lambda: fewest_throws(Game(Board(9_000)), 2), ValueError, "size cannot be 9000"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
