"""The best die: known values, exact duels on small boards, and the default range of sides."""

import math

import oracle
import pytest
from hypothesis import given
from oracle import Solution, fair, seeded

import snl_helpers as snl
from snl_helpers import Board, best_die, best_die_by_length

CLASSIC = snl.boards.CLASSIC
SMALL = dict(enumerate([5, 3, 4, 4, 5, 5, 6, 6, None, 6, 6, 6], start=5))
LARGE = {25: 9, 50: 12, 100: 18, 200: 26}


def walled(size, wall):
    """Squares 1 to `wall` all lead back to 0, so only a larger die can leave the start."""
    return Board(size, dict.fromkeys(range(1, wall + 1), 0))


@pytest.mark.slow
def test_known_best_dice():
    assert (best_die(CLASSIC), best_die(CLASSIC, by="mean")) == (22, 15)
    assert (best_die(Board(100)), best_die(Board(100), by="mean")) == (18, 13)
    assert best_die(Board(300)) == 32


def test_short_chuteless_boards():
    assert {n: best_die(Board(n)) for n in SMALL} == SMALL


def test_the_answer_is_one_of_the_entries_given():
    pairs = [f"2d{s}" for s in range(2, 16)]
    assert best_die(CLASSIC, pairs) == "2d9"
    assert best_die(CLASSIC, [*pairs, 22]) == 22
    assert best_die(Board(13), [7, 6]) == 7
    assert best_die(Board(13), [5, 6, 7]) is None


def test_a_die_must_win_more_often_than_it_loses():
    assert best_die(Board(9), [4, "1d4"]) is None


@pytest.mark.parametrize("by", ["duel", "mean"])
def test_there_is_no_best_when_no_die_finishes(by):
    assert best_die(walled(9, 4), [2, 3, 4], by) is None


@pytest.mark.slow
@seeded(25)
@given(oracle.house_games(4, house=["chained"]))
def test_small_boards_against_exact_duels_and_means(rules):
    players = {s: rules._replace(weights=fair(s)) for s in (1, 2, 3)}
    board = Board(rules.size, rules.jumps)
    options = {"finish": rules.finish, "start": rules.start, "chained": True}

    def beats(a, b):
        first, second, *_ = oracle.race([players[a], players[b]])
        return first > second

    champions = [a for a in players if all(beats(a, b) for b in players if b != a)]
    assert best_die(board, list(players), **options) == (champions[0] if champions else None)
    means = {s: Solution.of(player).mean for s, player in players.items()}
    quickest = [s for s in means if means[s] == min(means.values()) < math.inf]
    assert best_die(board, list(players), "mean", **options) in (quickest or [None])


def chuteless_mean(size, sides):
    """The mean with r to go is (sides + the sum of the means that can be moved to) / moves."""
    means = [0]
    for to_go in range(1, size + 1):
        moves = min(to_go, sides)
        means.append((sides + sum(means[-moves:])) / moves)
    return means[-1]


def test_the_default_range_grows_with_the_board():
    expected = min(range(15, 50), key=lambda sides: chuteless_mean(400, sides))
    assert abs(expected - (math.sqrt(800) - 1)) < 1
    assert best_die(Board(400), by="mean") == expected


@pytest.mark.slow
@pytest.mark.parametrize("wall", [56, 70], ids=["few dice finish", "no small die finishes"])
def test_the_default_range_widens_when_only_large_dice_do_well(wall):
    """The range first ends at 60. Leaving 0 takes s / (s - wall) turns; the rest is chuteless."""
    size = 201

    def mean(sides):
        rest = [chuteless_mean(size - square, sides) for square in range(wall + 1, sides + 1)]
        return (sides + sum(rest)) / len(rest)

    expected = min(range(wall + 1, wall + 25), key=mean)
    assert best_die(walled(size, wall), by="mean") == expected


@seeded(15)
@given(oracle.house_games(4, house=[], finish="bounce"))
def test_under_bounce_the_default_range_misses_no_larger_die(rules):
    means = {s: Solution.of(rules._replace(weights=fair(s))).mean for s in range(1, 17)}
    best = best_die(Board(rules.size, rules.jumps), by="mean", finish="bounce", start=rules.start)
    assert means[best] == min(means.values())


def test_under_overshoot_the_dice_must_be_named():
    with pytest.raises(ValueError, match="overshoot.*sides="):
        best_die(Board(20), finish="overshoot")
    assert best_die(Board(20), range(2, 9), finish="overshoot") == 8


def test_every_length_to_200_at_once():
    best = best_die_by_length(200)
    assert list(best) == list(range(1, 201))
    assert {n: best[n] for n in SMALL | LARGE} == SMALL | LARGE
    assert [n for n in range(5, 201) if best[n] is None] == [13]


@pytest.mark.parametrize("up_to", [1, 2, 4, 20])
def test_a_sweep_agrees_with_one_board_at_a_time(up_to):
    expected = {n: best_die(Board(n), range(1, n + 3)) for n in range(1, up_to + 1)}
    assert best_die_by_length(up_to) == expected


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: best_die(100), TypeError, "Expected a Board, not 100"),
        (lambda: best_die(Board(9), by="means"), ValueError, "Did you mean 'mean'"),
        (lambda: best_die(Board(9), []), ValueError, "empty"),
        (lambda: best_die(Board(9), 6), TypeError, "must be a list.*not 6"),
        (lambda: best_die(Board(9), range(4)), ValueError, "sides cannot be 0"),
        (lambda: best_die_by_length(0), ValueError, "up_to cannot be 0"),
        (lambda: best_die_by_length(10**6), ValueError, "up_to cannot be 1000000"),
        (lambda: best_die_by_length(50.0), TypeError, "up_to must be a whole number"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.slow
def test_a_large_die_is_found_beyond_a_small_one_that_seems_best():
    """One side takes six turns, and no small die clears the snakes. The largest take about 3."""
    ladders = dict.fromkeys(range(71, 205), 210) | {1: 205}
    board = Board(210, dict.fromkeys(range(2, 71), 0) | ladders)
    means = {sides: snl.Game(board, sides).length.mean for sides in range(1, 260)}
    assert best_die(board, by="mean") == min(means, key=means.get) > 70
