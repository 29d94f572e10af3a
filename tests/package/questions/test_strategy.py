"""The best choice of dice, against trying every policy in fractions."""

import copy
import itertools
import math
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Rules, Solution, fair, pair, seeded

import snl_helpers as snl

from ..support import close, options_of, rounds_to

CLASSIC, CHUTELESS = snl.boards.CLASSIC, snl.Board(100)


def played_by(rules, weights_on):
    """From each square, the mean turns left and the chance of finishing, with dice fixed for it.

    The chain steps roll by roll, and a turn is counted on the roll that ends it.
    """
    squares = range(rules.size + 1)
    P = [[Fraction(0)] * len(squares) for _ in squares]
    last_roll = [Fraction(0)] * len(squares)
    for square, weights in enumerate(weights_on):
        for roll, weight in weights.items():
            chance = Fraction(weight, sum(weights.values()))
            end = oracle.move(rules, square, roll)
            P[square][end] += chance
            if roll != rules.again or end == rules.size:
                last_roll[square] += chance
    solution = Solution(P, rules.start, [rules.size])
    chances = solution.chances_of_finishing
    turns = solution.total(last_roll.__getitem__)
    return [t if p == 1 else math.inf for t, p in zip(turns, chances, strict=True)], chances


def check_against_every_policy(rules, options):
    policies = itertools.product(options, repeat=rules.size)
    means, chances = zip(*(played_by(rules, policy) for policy in policies), strict=True)
    least = [min(column) for column in zip(*means, strict=True)]
    surest = [max(column) for column in zip(*chances, strict=True)]

    dice = [snl.Dice.from_weights(weights) for weights in options]
    best = snl.best_strategy(snl.Board(rules.size, rules.jumps), dice, **options_of(rules))
    assert best.remaining == close(least)
    assert played_by(rules, [options[k] for k in best.picks[:-1]]) == (least, surest)
    assert best.choice == (*(dice[k] for k in best.picks[:-1]), None)
    assert best.chain.remaining == close(least)
    assert best.mean == close(least[rules.start])
    assert best.chain.exact.mean == least[rules.start]
    assert best.chain.exact.finish_probability == surest[rules.start]


@pytest.mark.slow
@seeded(60)
@given(oracle.house_games(largest=5), st.data())
def test_no_policy_does_better_under_any_rules(rules, data):
    other = data.draw(oracle.dice().filter(lambda weights: list(weights) != [rules.again]))
    check_against_every_policy(rules, data.draw(st.permutations([rules.weights, other])))


@pytest.mark.slow
@seeded(40)
@given(oracle.boards(largest=7), st.lists(st.sets(st.integers(0, 4), min_size=1), min_size=2))
def test_no_policy_does_better_with_dice_that_are_often_stuck(board, faces):
    size, jumps = board
    options = [dict.fromkeys(each, 1) for each in faces[: 3 if size < 5 else 2]]
    check_against_every_policy(Rules(size, jumps, options[0]), options)


@pytest.mark.parametrize(
    ("size", "jumps", "options"),
    [
        (7, {}, [pair(2), {3: 1}]),  # neither can roll a 1
        (6, {2: 0, 3: 0}, [fair(2), fair(3)]),  # the smaller die cannot pass the snakes
        (6, {2: 0, 5: 3}, [{1: 1}, {2: 1, 3: 1}]),  # a die that goes round for ever, at no risk
        (4, {}, [{0: 1}, {2: 1, 3: 1}]),  # and one that stands still
        (5, {1: 0, 2: 0}, [fair(1), fair(2)]),  # nothing finishes from the start
    ],
)
def test_choices_that_can_be_stuck(size, jumps, options):
    check_against_every_policy(Rules(size, jumps, options[0]), options)


@pytest.mark.parametrize(
    ("dice", "classic", "chuteless"),
    [
        (["1d6", "2d6"], "18.85165864", "19.44474351"),
        (["1d6", "2d6", "3d6"], "14.32613730", "14.92980565"),
        ([4, 6, 8, 12, 20], "13.17324864", "13.59171385"),
    ],
)
def test_values_found_by_another_program(dice, classic, chuteless):
    assert snl.best_strategy(CLASSIC, dice).mean == rounds_to(classic)
    assert snl.best_strategy(CHUTELESS, dice).mean == rounds_to(chuteless)


@pytest.mark.parametrize(
    ("board", "squares"),
    [(CLASSIC, [0, *range(22, 28), 55, *range(74, 80), 96, 97, 99]), (CHUTELESS, range(94, 100))],
)
def test_where_one_die_is_best(board, squares):
    choice = snl.best_strategy(board, ["1d6", "2d6"]).choice
    one = [i for i in range(100) if choice[i] == "1d6" and i not in board.jumps]
    assert one == list(squares)


def test_with_no_choice_it_is_the_game():
    rules = {"finish": "bounce", "start": 3, "again": 6, "enter": 2}
    best, game = snl.best_strategy(CLASSIC, [6], **rules), snl.Game(CLASSIC, 6, **rules)
    assert best.remaining == close(game.remaining)
    assert best.chain.matrix == close(game.matrix)


def test_of_dice_that_tie_the_first_is_chosen():
    """One square from the end, under overshoot, any roll finishes."""
    for dice in itertools.permutations([4, 6]):
        assert snl.best_strategy(snl.Board(9), dice, finish="overshoot").choice[8] == dice[0]
    assert set(snl.best_strategy(CLASSIC, [6, "d6"]).choice) == {6, None}


def test_a_long_board_costs_a_turn_for_each_seven_squares():
    """Two dice are rolled until the end is near, so the renewal theorem gives the slope."""
    best = snl.best_strategy(snl.Board(5000), ["1d6", "2d6"])
    assert best.remaining[0] - best.remaining[3500] == pytest.approx(500, rel=1e-9)


def test_a_risk_at_the_far_end_of_a_long_board_reaches_the_start():
    best = snl.best_strategy(snl.Board(3000), ["2d6", "3d6"])
    alone = snl.Game(snl.Board(3000), "2d6").finish_probability
    assert best.mean == math.inf
    assert alone < best.chain.finish_probability < 1
    assert "best chance of finishing" in repr(best)


def test_a_wall_that_other_dice_can_jump_is_no_obstacle():
    """With a d6 alone, each of 30 walls is passed at best one time in six."""
    jumps = {6 * wall + k: 0 for wall in range(30) for k in range(1, 6)}
    best = snl.best_strategy(snl.Board(180, jumps), [6, snl.Dice.from_faces([6])])
    assert best.mean == pytest.approx(30)


def test_a_wait_too_long_to_compare_choices_is_refused():
    jumps = {6 * wall + k: 0 for wall in range(30) for k in range(1, 6)}
    with pytest.raises(ValueError, match="too long.*limit of 10,000,000 turns.*exact"):
        snl.best_strategy(snl.Board(180, jumps), [6, 7])


@pytest.mark.parametrize(
    ("dice", "rules", "error", "words"),
    [
        ("2d6", {}, TypeError, 'list such as \\["1d6", "2d6"\\]'),
        ([], {}, ValueError, "empty list"),
        (["1d6", "two"], {}, ValueError, "Cannot read 'two'"),
        ([4, 6], {"again": 7}, ValueError, "again=7 is not a total that any"),
        ([4, 6], {"enter": 6.0}, TypeError, "whole number"),
        ([1, 6], {"again": 1}, ValueError, "never end"),
        ([4, 6], {"finish": "exactly"}, ValueError, "Did you mean 'exact'"),
        ([4, 6], {"start": 101}, ValueError, "The start"),
        ([20_000] * 13, {}, ValueError, "past the limit"),
    ],
)
def test_bad_input_is_refused_with_the_cause(dice, rules, error, words):
    with pytest.raises(error, match=words):
        snl.best_strategy(CLASSIC, dice, **rules)


def test_the_result_cannot_be_changed_but_can_be_copied():
    best = snl.best_strategy(CLASSIC, ["1d6", "2d6"])
    assert best.chain.length.mean == close(best.mean)
    for array in (best.picks, best.remaining):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        best.dice = ()
    assert np.array_equal(copy.deepcopy(best).remaining, best.remaining)


@pytest.mark.parametrize("ask", [snl.simulate, lambda player: snl.duel(player, player)])
def test_a_strategy_given_as_a_player_points_to_its_chain(ask):
    with pytest.raises(TypeError, match=r"a strategy's \.chain"):
        ask(snl.best_strategy(snl.Board(9), [2, 3]))
