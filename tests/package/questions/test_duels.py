"""Duels, races and tables of duels, against known values and the product chain in fractions."""

import math
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Rules, fair, pair, seeded

import snl_helpers as snl
from snl_helpers import Board, Dice, Game, duel, duel_table, race
from snl_helpers._base import limits

from ..support import Page, close, game_of, options_of, outcomes, rounds_to

CLASSIC = snl.boards.CLASSIC
ORDERS = ["together", "alternate"]
PLAYERS = {
    "sure": Rules(3, {2: 0}, fair(2)),
    "marching": Rules(3, {}, fair(1)),
    "may stick": Rules(5, {}, pair(2)),
    "may be trapped": Rules(7, {1: 7, 4: 2, 5: 3}, fair(2)),
    "never moves": Rules(3, {}, {0: 1}),
    "always loops": Rules(4, {3: 1}, fair(1)),
    "already home": Rules(2, {}, fair(2), start=2),
}


def waiting(odds):
    """A game that ends on each turn with chance 1 / odds."""
    return Game(Board(1), Dice.from_weights({0: odds - 1, 1: 1}))


def check(result, expected):
    assert outcomes(result) == close(expected, margin=1e-14)
    assert abs(math.fsum(outcomes(result)) - 1) < 1e-12
    assert min(outcomes(result)) >= 0


@pytest.mark.parametrize(
    ("board", "a", "b", "chances"),
    [
        (CLASSIC, 22, 17, "0.48962639 0.48897268 0.02140093"),
        (CLASSIC, "1d6", "2d6", "0.50739759 0.48108203 0.01152038"),
        (Board(100), "1d6", "2d6", "0.5118635868 0.4806134866 0.0075229266"),
    ],
)
def test_known_duels(board, a, b, chances):
    result = duel(Game(board, a), Game(board, b))
    assert [result.first, result.second, result.tie] == list(map(rounds_to, chances.split()))
    assert result.neither == 0


def test_the_first_players_edge_on_the_classic_board():
    result = duel(Game(CLASSIC), Game(CLASSIC), order="alternate")
    assert (result.first, result.tie) == (rounds_to("0.5079115938699"), 0)


def test_two_players_who_can_both_be_stuck():
    assert duel(Game(CLASSIC, "2d9"), Game(CLASSIC, "2d9")).neither == rounds_to("0.14710225")


def test_one_two_and_three_dice_race_on_890_squares():
    one, two, three = (Game(Board(890), Dice(6, count)) for count in (1, 2, 3))
    assert list(race([one, two, three]).wins) == [
        rounds_to(text) for text in ("0.178183", "0.397536", "0.423083")
    ]
    result = duel(three, two)
    assert [result.first, result.second, result.neither] == [
        rounds_to(text) for text in ("0.445991", "0.400780", "0.152246")
    ]


@pytest.mark.parametrize("finish", oracle.FINISHES)
@pytest.mark.parametrize("squares", [(69, 79), (79, 73), (73, 69)])
def test_sorkins_squares_beat_each_other_in_a_cycle(squares, finish):
    result = duel(*(Game(CLASSIC, finish=finish, start=square) for square in squares))
    assert result.first > result.second


@pytest.mark.parametrize("odds", [(2, 3), (6, 6), (5_000, 7_000), (2, 10**12), (10**12, 2)])
def test_geometric_lengths(odds):
    """The first turn on which anybody finishes decides, so one quick player is enough."""
    (p, q), games = (Fraction(1, n) for n in odds), [waiting(n) for n in odds]
    decided = p + q - p * q
    check(duel(*games), [x / decided for x in (p * (1 - q), q * (1 - p), p * q, 0)])
    check(duel(*games, "alternate"), [x / decided for x in (p, q * (1 - p), 0, 0)])


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", PLAYERS)
def test_every_kind_of_player_against_every_other(name, order):
    for other in PLAYERS.values():
        players = [PLAYERS[name], other]
        check(duel(*map(game_of, players), order), oracle.race(players, order))


@pytest.mark.slow
@seeded(50)
@given(oracle.house_games(5), oracle.house_games(5), st.sampled_from(ORDERS))
def test_random_duels(a, b, order):
    check(duel(game_of(a), game_of(b), order), oracle.race([a, b], order))


@pytest.mark.slow
@seeded(30)
@given(st.lists(oracle.house_games(3), min_size=3, max_size=3), st.sampled_from(ORDERS))
def test_random_races_of_three(players, order):
    check(race(map(game_of, players), order), oracle.race(players, order))


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "names",
    [
        ["may stick"],
        ["may stick", "may be trapped", "always loops"],
        ["sure", "already home", "already home"],
        ["marching", "may stick", "marching", "sure"],
    ],
    ids=", ".join,
)
def test_races_of_awkward_players(names, order):
    players = [PLAYERS[name] for name in names]
    check(race(map(game_of, players), order), oracle.race(players, order))


@pytest.mark.slow
@seeded(25)
@given(oracle.house_games(4), st.integers(1, 6))
def test_a_table_holds_every_duel_under_the_rules_given(rules, face):
    players = [rules, rules._replace(weights=rules.weights | {face: 7})]
    dice = [Dice.from_weights(player.weights) for player in players]
    table = duel_table(Board(rules.size, rules.jumps), dice, **options_of(rules))
    expected = [[oracle.race([a, b])[0] for b in players] for a in players]
    assert table == close(expected, margin=1e-14)


def test_a_table_of_dice_that_are_quick_slow_stuck_and_still():
    weights = [fair(1), fair(300), pair(2), {0: 1}]
    table = duel_table(Board(4), [1, 300, "2d2", Dice.from_faces([0])])
    expected = [
        [oracle.race([Rules(4, {}, a), Rules(4, {}, b)])[0] for b in weights] for a in weights
    ]
    assert table == close(expected, margin=1e-14)


def test_two_dice_beat_one_on_the_classic_board_only_with_3_4_or_5_sides():
    tables = {s: duel_table(CLASSIC, [f"2d{s}", s]) for s in range(2, 13)}
    assert [s for s, table in tables.items() if table[0, 1] > table[1, 0]] == [3, 4, 5]


def test_a_table_takes_an_array_of_sides():
    table = duel_table(Board(13), np.array([5, 6, 7]))
    assert [table[2, 1], table[1, 0], table[0, 2]] == [
        rounds_to(text) for text in ("0.463767", "0.457984", "0.463375")
    ]


@pytest.mark.slow
def test_a_race_too_slow_to_sum_is_refused():
    slow = waiting(10**12)
    with pytest.raises(ValueError, match=r"too slow to sum.*length\.mean"):
        duel(slow, slow)


def test_a_table_names_the_dice_that_are_too_slow(monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 1_000)
    with pytest.raises(ValueError, match="dice 900 is too slow"):
        duel_table(Board(3), [2, 900])


def test_a_printed_duel_gives_each_outcome():
    result = duel(waiting(2), waiting(3))  # 1/2, 1/4, 1/4 and 0
    for text in (str(result), Page(result._repr_html_()).text):
        for part in ("player 1", "player 2", "tie", "0.5", "0.25"):
            assert part in text


GAME = Game(Board(5))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: duel(GAME, Board(5)), TypeError, "Expected a Game"),
        (lambda: duel(6, GAME), TypeError, "Expected a Game or a Chain, not 6"),
        (lambda: duel(GAME, GAME, "alternating"), ValueError, "Did you mean 'alternate'"),
        (lambda: duel(GAME, GAME, GAME), TypeError, "order must be one of"),
        (lambda: race([]), ValueError, "empty"),
        (lambda: race(GAME), TypeError, "must be a list"),
        (lambda: duel_table(GAME, [6]), TypeError, "Expected a Board"),
        (lambda: duel_table(Board(5), []), ValueError, "empty"),
        (lambda: duel_table(Board(5), "2d6"), TypeError, "must be a list.*'2d6'"),
        (lambda: duel_table(Board(5), [6, 0]), ValueError, "sides cannot be 0"),
        (lambda: duel_table(Board(5), [6], finish="over"), ValueError, "cannot be 'over'"),
        (lambda: duel_table(Board(5), [6, 4], again=6), ValueError, "again=6 is not a total"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_chance_whose_digits_are_out_of_reach_is_refused(monkeypatch):
    """One always takes 400 turns, so it wins only if the other fails 400 times running."""
    slow = snl.Chain(np.eye(401, k=1) + np.diag(np.arange(401) == 400))
    quick = snl.Chain([[0.75, 0.25], [0, 1]])
    assert duel(slow, quick).first == close(0.75**400)
    monkeypatch.setattr(limits, "TURNS", 200)
    with pytest.raises(ValueError, match="so unlikely"):
        duel(snl.Chain(slow), snl.Chain(quick))
