import functools
import itertools
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from ..sources import taught

CLASSIC = snl.boards.CLASSIC
PLAIN = [i for i in range(100) if i not in CLASSIC.jumps]
ONE_DIE = [0, *range(22, 28), 55, *range(74, 80), 96, 97, 99]


def rolls(sides, count):
    return [sum(faces) for faces in itertools.product(range(1, sides + 1), repeat=count)]


def end(board, square, total):
    return (
        square if square + total > board.size else board.jumps.get(square + total, square + total)
    )


def matrix(board, totals):
    return snl.Game(board, snl.Dice.from_faces(totals)).matrix


def one_or_two(board, sides=6):
    return np.array([matrix(board, rolls(sides, count)) for count in (1, 2)])


def solve(P):
    return snl.Chain(P, goal=len(P) - 1).remaining


def iterated(choices, rounds=400):
    return taught(19)["value_iteration"](choices, rounds)


def picks(board):
    choices = one_or_two(board)
    return (choices @ iterated(choices)).argmin(axis=0)


@functools.cache
def chuteless(sides):
    """By the squares to go: the best choice, its mean, and one die's mean."""
    board = snl.Board(100)
    best = snl.best_strategy(board, [f"1d{sides}", f"2d{sides}"])
    return best.picks[::-1].tolist(), best.remaining[::-1], snl.Game(board, sides).remaining[::-1]


DICE = one_or_two(CLASSIC)
LEAST = iterated(DICE)


@pytest.mark.claim("looking-ahead-on-tiny")
def test_looking_ahead_on_the_tiny_board():
    coins = one_or_two(snl.Board(4, {3: 1}), 2)
    look_ahead = taught(19)["look_ahead"]
    assert look_ahead(coins, [6, 6, 4, 0, 0])[1, :3] == pytest.approx([5, 4, 4])
    ahead = look_ahead(coins, [5 / 2, 2, 2, 0, 0])[:, :3]
    assert ahead == pytest.approx(np.array([[3, 3, 2], [5 / 2, 2, 5 / 2]]))


@pytest.mark.claim("policy-solves-bellmans-equation")
def test_the_policy_solves_bellmans_equation_in_fractions():
    best = snl.best_strategy(CLASSIC, ["1d6", "2d6"])
    assert [i for i in PLAIN if best.choice[i] == "1d6"] == ONE_DIE

    def row(i):
        ends = [end(CLASSIC, i, total) for total in rolls(6, 1 if i in ONE_DIE else 2)]
        return [Fraction(ends.count(j), len(ends)) for j in range(101)]

    m = oracle.Solution([*map(row, range(101))], 0, [100]).remaining
    for i in PLAIN:
        one, two = (
            1 + Fraction(sum(m[end(CLASSIC, i, total)] for total in rolls(6, count)), 6**count)
            for count in (1, 2)
        )
        assert m[i] == min(one, two)
        assert one < two if i in ONE_DIE else two < one
    assert float(m[0]) == pytest.approx(18.85165864)
    assert 2 * m[0] < solve(DICE[0])[0]


@pytest.mark.claim("lessons-code-against-every")
def test_the_lessons_code_against_every_policy():
    for head, tail in itertools.permutations(range(1, 6), 2):
        coins = one_or_two(snl.Board(6, {head: tail}), 2)
        proper = []
        for policy in itertools.product([0, 1], repeat=6):
            P = coins[[*policy, 0], range(7)]
            if np.linalg.matrix_power(P, 6)[:, 6].all():
                proper.append([*np.linalg.solve(np.eye(6) - P[:6, :6], np.ones(6)), 0])
        for choices in (coins, coins[::-1]):
            if np.linalg.matrix_power(choices[0], 6)[:, 6].all():
                _, m = taught(19)["policy_iteration"](choices)
                assert m == pytest.approx(np.min(proper, axis=0))


@pytest.mark.claim("three-policies-are-evaluated")
def test_three_policies_are_evaluated(capsys):
    policy_iteration = taught(19)["policy_iteration"]
    capsys.readouterr()
    policy_iteration(DICE)
    assert len(capsys.readouterr().out.splitlines()) == 3


@pytest.mark.claim("players-who-remember-last")
def test_players_who_remember_the_last_square_and_toss_coins():
    board, rng = snl.Board(4, {3: 1}), np.random.default_rng(19)
    coins = one_or_two(board, 2)
    for _ in range(100):
        Q = np.zeros((4, 4, 4, 4))
        for before, now in itertools.product(range(4), repeat=2):
            p = np.clip(rng.uniform(-1, 2), 0.001, 1)
            Q[before, now, now] = (p * coins[0] + (1 - p) * coins[1])[now, :4]
        assert np.linalg.solve(np.eye(16) - Q.reshape(16, 16), np.ones(16))[0] >= 5 / 2


@pytest.mark.claim("reasons-given-for-policy")
def test_the_reasons_given_for_the_policy():
    assert max(rolls(6, 2).count(total) for total in range(1, 7)) < 6
    assert picks(CLASSIC.without(1))[0] == 1
    assert picks(CLASSIC.without(62))[55] == 1
    assert picks(CLASSIC.without(95))[94] == 0
    assert DICE[0, 94, 100] > DICE[1, 94, 100]
    assert DICE[1, 94, 94] == pytest.approx(21 / 36)


@pytest.mark.claim("value-iteration-rises-to-least")
def test_value_iteration_rises_to_the_least_means():
    values = np.array([taught(19)["value_iteration"](DICE, t) for t in [*range(40), 300]])
    assert (np.diff(values, axis=0) > -1e-12).all()
    assert values[-1] == pytest.approx(snl.best_strategy(CLASSIC, ["1d6", "2d6"]).remaining)


@pytest.mark.claim("choosing-value-after-roll")
@pytest.mark.parametrize(("low", "high"), [(2, 3), (2, 4), (63, 65)])
def test_choosing_a_value_after_the_roll_is_choosing_a_die_before_it(low, high):
    faces = range(low, high + 1)
    ends = np.array([[end(CLASSIC, i, face) for face in [1, *faces]] for i in range(101)])
    v = np.zeros(101)
    for _ in range(25):
        v[:100] = 1 + (v[ends[:100, 0]] + 5 * v[ends[:100, 1:]].min(axis=1)) / 6
    box = itertools.combinations_with_replacement(faces, 5)
    choices = [matrix(CLASSIC, [1, *die]) for die in box]
    assert taught(19)["value_iteration"](choices, 25) == pytest.approx(v)


@pytest.mark.claim("rule-for-chuteless-board")
def test_the_rule_for_a_chuteless_board():
    for sides in range(2, 21):
        chosen, least, _ = chuteless(sides)
        assert chosen[1:] == [0] * sides + [1] * (100 - sides)
        assert min(least[1:]) == pytest.approx(sides)
        one, two = taught(19)["look_ahead"](one_or_two(snl.Board(100), sides), least[::-1])
        assert abs(one - two)[:100].min() > 1e-6  # no choice is a tie


@pytest.mark.claim("choice-favours-smaller-dice")
def test_a_choice_favours_smaller_dice():
    for n in range(25, 101, 5):
        least, alone = (np.array([chuteless(s)[k][n] for s in range(2, 21)]) for k in (1, 2))
        assert (least < alone).all()
        assert least.argmin() < alone.argmin()
        assert abs(2 + least.argmin() - (n**0.5 - 1)) < 1
    assert (2 + least.argmin(), 2 + alone.argmin()) == (9, 13)


@pytest.mark.claim("best-coins-for-six")
def test_the_best_coins_for_six_squares():
    coins = one_or_two(snl.Board(6), 2)
    ahead = taught(19)["look_ahead"](coins, iterated(coins))
    assert ahead[:, :3] == pytest.approx(np.array([[15 / 4, 13 / 4, 3], [25 / 8, 3, 5 / 2]]))
    assert ahead.argmin(axis=0)[:6].tolist() == [1, 1, 1, 1, 0, 0]


@pytest.mark.claim("greedy-player-on-74")
def test_the_greedy_player_on_74():
    assert (DICE @ np.arange(101))[:, 74].argmax() == 1
    assert DICE[1, 74, 81:87].sum() > 1 / 2
    assert (LEAST[81:87] > LEAST[74]).all()


@pytest.mark.claim("jumps-help-player-who")
def test_jumps_help_a_player_who_can_aim():
    for dice in [[(6, 1), (6, 2), (6, 3)], [(sides, 1) for sides in (4, 6, 8, 12, 20)]]:
        with_jumps, without = (
            iterated(np.array([matrix(board, rolls(*each)) for each in dice]))[0]
            for board in (CLASSIC, snl.Board(100))
        )
        assert with_jumps < without
    assert chuteless(6)[2][100] < solve(DICE[0])[0]


@pytest.mark.claim("price-of-whim")
def test_the_price_of_a_whim():
    P = DICE.mean(axis=0)
    paid = np.linalg.solve(np.eye(100) - P[:100, :100], (1 + P @ LEAST - LEAST)[:100])
    assert solve(P)[:100] == pytest.approx(LEAST[:100] + paid)
    assert solve(P)[0] < solve(DICE[0])[0]


@pytest.mark.claim("peek-is-choice-among")
def test_a_peek_is_a_choice_among_plans():
    stop = [matrix(CLASSIC, [first]) for first in range(1, 7)]
    add = [matrix(CLASSIC, range(first + 1, first + 7)) for first in range(1, 7)]
    plans = np.array([sum(plan) / 6 for plan in itertools.product(*zip(stop, add, strict=True))])
    least = iterated(plans, 100)[0]
    assert least == pytest.approx(14.94, abs=0.005)
    assert 3.8 < LEAST[0] - least < 4
