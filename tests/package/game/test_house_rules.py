"""The rules chained, again and enter, alone and together, under every finish."""

import itertools
import math
import pickle
import random
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from oracle import Rules, Solution, fair, pair, seeded

import snl_helpers as snl
from snl_helpers import Board, Dice, Game

from ..support import close, game_of, outcomes, rounds_to

HOUSES = [c for n in (1, 2, 3) for c in itertools.combinations(("chained", "again", "enter"), n)]
every_house = pytest.mark.parametrize("house", HOUSES, ids="+".join)
every_finish = pytest.mark.parametrize("finish", oracle.FINISHES)


def family_game(house, finish):
    """Jumps lead on to jumps and back to the start, and a 3 near the end cannot be moved."""
    jumps = {2: 4, 4: 7, 6: 3, 3: 1} if "enter" not in house else {2: 4, 4: 7, 6: 5, 5: 1}
    chosen = {"chained": True, "again": 3, "enter": 3}
    return Rules(9, jumps, fair(3), finish, 1, **{rule: chosen[rule] for rule in house})


def play(rules, generator, most_turns):
    """One game, straight from the wording of the rules: its turns, or inf, and its last square."""
    faces = [roll for roll, weight in rules.weights.items() for _ in range(weight)]
    square, last = rules.start, rules.size
    for turn in range(1, most_turns + 1):
        while True:
            roll = generator.choice(faces)
            waits = rules.enter is not None and square == rules.start and roll != rules.enter
            spent = rules.finish == "exact" and square + roll > last
            if not waits and not spent:
                square += roll
                if square > last:
                    square = last if rules.finish == "overshoot" else last - (square - last)
                square = rules.jumps.get(square, square)
                while rules.chained and square in rules.jumps:
                    square = rules.jumps[square]
            if square == last:
                return turn, square
            if roll != rules.again:  # that total earns another roll, even if it was not moved
                break
    return math.inf, square


def margin(games):
    """By the Dvoretzky-Kiefer-Wolfowitz inequality, a true cdf strays further once in 10⁵ runs."""
    return math.sqrt(math.log(2e5) / (2 * games))


def cdf_of(lengths, turns):
    return np.array([np.mean(np.asarray(lengths) <= t) for t in range(turns + 1)])


@every_finish
@every_house
def test_against_games_played_from_the_wording(house, finish):
    rules, generator, games = family_game(house, finish), random.Random(1), 4_000
    game = game_of(rules)
    played = np.array([play(rules, generator, 12)[0] for _ in range(games)])
    assert cdf_of(played, 12) == pytest.approx(game.length.cdf(range(13)), abs=margin(games))
    simulated = cdf_of(snl.simulate(game, 10_000, rng=1), 12)
    assert simulated == pytest.approx(cdf_of(played, 12), abs=margin(games) + margin(10_000))
    ends = np.array([play(rules, generator, 2)[1] for _ in range(games)])
    assert cdf_of(ends, 9) == pytest.approx(game.position(2).cumsum(), abs=margin(games))

    rival = Game(Board(5), 1)  # home on turn 5
    shares = [np.mean(played < 5), np.mean(played > 5), np.mean(played == 5), 0]
    assert outcomes(snl.duel(game, rival)) == pytest.approx(shares, abs=2 * margin(games))


@every_finish
@pytest.mark.parametrize("rule", ["chained", "again", "enter"])
def test_each_rule_changes_that_game_by_more_than_chance_could_hide(rule, finish):
    rules = family_game([rule], finish)
    with_it, without = (
        game_of(each).position(2).cumsum()
        for each in (rules, rules._replace(chained=False, again=None, enter=None))
    )
    assert abs(with_it - without).max() > 2 * margin(4_000)


def check_exactly(rules):
    game, exact = game_of(rules), Solution.of(rules)
    assert game.matrix == close(exact.P)
    assert game.exact.mean == exact.mean
    assert game.exact.finish_probability == exact.finish_probability
    assert game.exact.stuck == exact.stuck
    assert game.length.mean == close(exact.mean)
    assert game.finish_probability == close(exact.finish_probability)
    assert game.stuck == close(exact.stuck)
    assert game.visits == close(exact.visits, margin=1e-13)
    assert game.remaining == close(exact.remaining)
    assert game.length.pmf(range(7)) == close(exact.pmf(6))
    return game, exact


@every_finish
@every_house
def test_every_analysis_against_the_oracle(house, finish):
    rules = family_game(house, finish)
    game, _ = check_exactly(rules)
    check_exactly(rules._replace(weights=pair(2)))  # these dice can be stuck
    rival = Rules(2, {}, fair(2))
    assert outcomes(snl.duel(game, game_of(rival))) == close(
        oracle.race([rules, rival]), margin=1e-14
    )
    for pieces in (1, 2):
        best = snl.fewest_throws(game, pieces)
        assert (best.throws, best.count) == oracle.fewest_throws(rules, pieces)
    assert snl.fewest_squares(game).squares == oracle.fewest_squares(rules)[0]


@pytest.mark.slow
@seeded(120)
@given(oracle.house_games(8))
def test_random_games_against_the_oracle(rules):
    game, exact = check_exactly(rules)
    assert game.by_rolls.matrix == close(oracle.matrix(rules._replace(again=None)))
    if game.by_rolls.visits.sum() < 100:
        lengths = snl.simulate(game, 4_000, rng=1)
        seen = [*cdf_of(lengths, 6), np.isfinite(lengths).mean()]
        expected = [*exact.cdf(6), exact.finish_probability]
        assert seen == pytest.approx(list(map(float, expected)), abs=margin(4_000))


@pytest.mark.parametrize(
    ("rules", "square", "ends"),
    [
        pytest.param(
            Rules(9, {1: 4, 4: 7, 7: 3}, fair(2), chained=True),
            0,
            {3: "1/2", 2: "1/2"},
            id="jump after jump",
        ),
        pytest.param(
            Rules(9, {3: 5, 5: 7}, {0: 1, 1: 1}, chained=True),
            3,
            {3: "1/2", 4: "1/2"},
            id="staying starts no chain",
        ),
        pytest.param(
            Rules(4, {}, fair(2), again=2),
            0,
            {1: "1/2", 3: "1/4", 4: "1/4"},
            id="finishing ends the turn",
        ),
        pytest.param(
            Rules(4, {}, fair(2), again=2), 3, {4: "1"}, id="a spent total still rolls again"
        ),
        pytest.param(
            Rules(9, {1: 5}, fair(3), enter=1), 0, {0: "2/3", 5: "1/3"}, id="entering takes a jump"
        ),
        pytest.param(
            Rules(9, {}, fair(2), start=4, enter=2),
            4,
            {4: "1/2", 6: "1/2"},
            id="the wait is on the start",
        ),
        pytest.param(
            Rules(9, {}, fair(2), start=4, enter=2), 0, {1: "1/2", 2: "1/2"}, id="and not on 0"
        ),
        pytest.param(
            Rules(9, {}, fair(2), again=2, enter=1),
            0,
            {1: "1"},
            id="a total that cannot enter still rolls again",
        ),
    ],
)
def test_one_turn_worked_out_from_the_rules(rules, square, ends):
    row = [Fraction(ends.get(end, 0)) for end in range(rules.size + 1)]
    assert oracle.turn(rules, square) == row
    assert game_of(rules).matrix[square] == close(row)


def test_known_means():
    again = Game(snl.boards.CLASSIC, again=6)
    assert again.length.mean == rounds_to("32.7993617860")
    assert float(again.exact.mean) == rounds_to("32.7993617860")
    assert again.by_rolls.length.mean == rounds_to("39.2251223082")
    starts, ends = (
        [80, 79, 78, 68, 69, 82, 84, 72, 73, 83],
        [31, 41, 59, 26, 53, 58, 97, 93, 23, 84],
    )
    board = Board(100, dict(zip(starts, ends, strict=True)))
    assert Game(board).length.mean == rounds_to("67.78035057")
    assert Game(board, chained=True).length.mean == rounds_to("67.49458139")


def test_entering_costs_six_turns_and_gains_six_squares():
    board = snl.boards.CLASSIC  # no snake leads back to 0
    assert Game(board, enter=6).exact.mean == 6 + Game(board, start=6).exact.mean


def test_a_piece_that_is_trapped_part_way_through_a_turn_is_stuck_where_the_turn_ends():
    # A 1 wins. A 2 enters the trap and rolls again: 2s change nothing, and a 1 then leads to 3.
    game = Game(Board(7, {1: 7, 4: 2, 5: 3}), 2, again=2)
    assert game.exact.stuck == {3: Fraction(1, 2)}
    assert game.stuck == close({3: 0.5})
    assert set(snl.simulate(game, 100, rng=1)) == {1, math.inf}


@pytest.mark.parametrize("links", [1, 2, 3, 4, 7, 8, 9, 33])
def test_a_long_chain_is_followed_to_its_end(links):
    board = Board(50, {square: square + 1 for square in range(1, links + 1)})
    assert Game(board, chained=True).move(0, 1) == links + 1
    assert Game(board).move(0, 1) == 2


@pytest.mark.parametrize(
    ("jumps", "loop"),
    [
        ({3: 7, 7: 3}, "3→7→3"),
        ({8: 2, 5: 8, 2: 5}, "2→5→8→2"),
        ({1: 2, 2: 6, 6: 4, 4: 6}, "4→6→4"),
        ({1: 9, 2: 3, 3: 4, 4: 5, 5: 2}, "2→3→4→5→2"),
    ],
)
def test_a_loop_of_jumps_is_named(jumps, loop):
    with pytest.raises(ValueError, match=f"jumps {loop} form a loop"):
        Game(Board(9, jumps), chained=True)
    assert Game(Board(9, jumps)).matrix == close(oracle.matrix(Rules(9, jumps, fair(6))))


@pytest.mark.slow
@seeded(100)
@given(oracle.boards())
def test_only_boards_with_a_loop_are_refused(case):
    size, jumps = case
    if oracle.loops(jumps):
        with pytest.raises(ValueError, match="form a loop"):
            Game(Board(size, jumps), chained=True)
    else:
        rules = Rules(size, jumps, fair(6), chained=True)
        assert game_of(rules).matrix == close(oracle.matrix(rules))


def test_the_rules_are_part_of_a_games_identity_and_its_printed_form():
    words = {"chained": "chain", "again": "3 rolls again", "enter": "3 to enter"}
    games = {h: game_of(family_game(h, "exact")._replace(jumps={})) for h in [(), *HOUSES]}
    for house, game in games.items():
        assert tuple(rule for rule in words if words[rule] in repr(game)) == house
        assert list(games.values()).count(pickle.loads(pickle.dumps(game))) == 1
        assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"again": 7}, ValueError, "again=7 is not a total"),
        ({"enter": 0}, ValueError, "enter=0 is not a total"),
        ({"dice": "2d6", "enter": 1}, ValueError, "enter=1 is not a total"),
        ({"dice": 1, "again": 1}, ValueError, "never end"),
        ({"dice": Dice.from_weights({1: 1, 6: 10**12}), "again": 6}, ValueError, "never end"),
        ({"again": True}, TypeError, "again must be a whole number"),
        ({"enter": "6"}, TypeError, "enter must be a whole number"),
        ({"chained": "no"}, TypeError, "chained must be True or False"),
    ],
)
def test_bad_input(options, error, message):
    with pytest.raises(error, match=message):
        Game(Board(9), **options)
