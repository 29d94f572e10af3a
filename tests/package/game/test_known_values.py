"""Published figures, and figures from a solver that was written apart from the package."""

import math
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl
from snl_helpers.boards import CLASSIC, FIVE_BY_FIVE, FREAKONOMETRICS, MIT

from ..support import close, rounds_to

CHUTELESS = snl.Board(100)
REPRINT = CLASSIC.without(47).with_jumps({48: 26})


@pytest.mark.parametrize(
    ("board", "means"),
    [
        (CHUTELESS, ["33.3333333", "29.04761904762", "33.3333333"]),
        (CLASSIC, ["39.22512230823", "35.83493841370", "43.32459744173"]),
        (REPRINT, ["39.59836564021", "36.19307021897", "43.73964331968"]),
        (MIT, ["30.07255235053", "27.13020201699", "32.16075033141"]),
        (FREAKONOMETRICS, ["43.30343644589", "31.92723172915", "51.90393082243"]),
    ],
    ids=["chuteless", "classic", "reprint", "MIT", "Freakonometrics"],
)
def test_mean_under_each_finish(board, means):
    for finish, mean in zip(["exact", "overshoot", "bounce"], means, strict=True):
        game = snl.Game(board, finish=finish)
        assert game.length.mean == rounds_to(mean)
        assert float(game.exact.mean) == rounds_to(mean)


@pytest.mark.parametrize(("board", "std"), [(CHUTELESS, "2.6298478612"), (MIT, "12.7777553105")])
def test_spread_with_overshoot(board, std):
    assert snl.Game(board, finish="overshoot").length.std == rounds_to(std)


def test_shape_of_the_classic_length():
    length = snl.Game(CLASSIC).length
    assert length.std == rounds_to("25.2249571")
    assert (length.shortest, length.mode, length.longest) == (7, 22, math.inf)
    assert length.quantile([0.5, 0.75, 0.99, 0.999]).tolist() == [32, 50, 128, 184]
    assert length.sf(1001) / length.sf(1000) == rounds_to("0.959747020259")


@pytest.mark.slow
def test_classic_tail_keeps_its_digits():
    exact = oracle.survival(oracle.Rules(100, dict(CLASSIC.jumps), oracle.fair(6)), 2000)
    assert 0 < exact < 1e-30  # far below anything that 1 - cdf could show
    assert snl.Game(CLASSIC).length.sf(2000) == close(exact, rel=1e-11)


def test_first_of_two_alternating_players():
    length, t = snl.Game(CLASSIC).length, np.arange(1500)
    assert length.pmf(t) @ length.sf(t - 1) == rounds_to("0.5079115938699")


def test_fraction_of_althoen_king_and_schilling_1993():
    assert snl.Game(CLASSIC).exact.mean == Fraction(
        225837582538403273407117496273279920181931269186581786048583,
        5757472998140039232950575874628786131130999406013041613400,
    )


@pytest.mark.parametrize(
    ("jump", "mean"),
    [({29: 27}, "38.04506273"), ({81: 75}, "35.54203064"), ({79: 81}, "41.94874221")],
)
def test_snakes_that_help_and_a_ladder_that_hurts(jump, mean):
    assert snl.Game(CLASSIC.with_jumps(jump)).length.mean == rounds_to(mean)


def test_other_dice():
    assert snl.Game(CLASSIC, 15).length.mean == rounds_to("25.805895077")
    assert snl.Game(CLASSIC, 13).length.quantile(0.99) == 79
    assert snl.Game(CHUTELESS, 13).length.mean == rounds_to("25.9999998")
    assert snl.Game(CLASSIC, "2d6").finish_probability == rounds_to("0.6390667261823")


@pytest.mark.parametrize(
    ("dice", "chance"), [("2d2", 13 / 36), ("2d4", 353 / 1040), ("2d6", 317543 / 945945)]
)
def test_two_dice_stick_one_square_short_on_a_long_board(dice, chance):
    assert snl.Game(snl.Board(600), dice).stuck == close({599: chance})


def test_three_dice_stick_one_or_two_short():
    game = snl.Game(snl.Board(600), "3d6")
    assert game.finish_probability == rounds_to("0.546466144")
    assert game.stuck == {599: rounds_to("0.270662100"), 598: rounds_to("0.182871755")}


def test_rows_after_thirty_throws_with_bounce():
    rows = snl.Game(CLASSIC, finish="bounce").position(30)[1:].reshape(10, 10).sum(axis=1)
    known = ".005725 .035249 .065530 .063200 .067580 .041091 .034761 .088974 .107831 .490059"
    assert rows.tolist() == [rounds_to(chance) for chance in known.split()]


@pytest.mark.parametrize(
    ("removed", "mean"),
    [
        ((3, 22), "7.619081611770"),
        ((22,), "6.575474568858"),
        ((3,), "9.324917448486"),
        ((), "8.203006266839"),
    ],
)
def test_five_by_five_puzzle(removed, mean):
    game = snl.Game(FIVE_BY_FIVE.without(*removed), finish="overshoot")
    assert game.length.mean == rounds_to(mean)


def test_entropy_of_the_freakonometrics_game():
    game = snl.Game(FREAKONOMETRICS, finish="overshoot")
    entropy = game.entropy(range(100))
    assert entropy[:2] == close([0, math.log(6)])
    assert (entropy.argmax(), entropy.max()) == (10, rounds_to("4.21974542536"))
    assert entropy[34] > entropy[1] > entropy[35]
    assert game.entropy(1, base=2) == close(math.log2(6))


@pytest.mark.parametrize(
    ("board", "throws", "sequences"),
    [(CLASSIC, 7, 423), (MIT, 6, 21), (FREAKONOMETRICS, 7, 35), (CHUTELESS, 17, 153)],
)
def test_shortest_games(board, throws, sequences):
    length = snl.Game(board).length
    assert length.shortest == throws
    assert length.pmf([throws - 1, throws]) == close([0, sequences / 6**throws])


def test_numberphile_board():
    assert snl.Game(snl.Board(9, {4: 7, 8: 2})).exact.mean == Fraction(43, 5)


def test_norris_exercise_1_3_3():
    game = snl.Game(snl.Board(9, {2: 7, 3: 5, 6: 1, 8: 4}), dice=2, start=1)
    assert game.exact.mean == 7
    assert snl.Chain(game.matrix, start=5, goal=[1, 9]).absorption == close({1: 5 / 7, 9: 2 / 7})


@pytest.mark.parametrize(("start", "steps"), [(1, 3), (2, 4), (3, 3)])
def test_drunkard_of_grinstead_and_snell(start, steps):
    P = (np.eye(5, k=1) + np.eye(5, k=-1)) / 2
    P[[0, 4]] = np.eye(5)[[0, 4]]
    walk = snl.Chain(P, start)
    assert walk.length.mean == close(steps)
    assert walk.absorption == close({0: 1 - start / 4, 4: start / 4})


def test_a_spent_turn_does_not_fire_a_jump():
    # Multiplying the move matrix by the jump matrix would give 35.199.
    assert snl.Game(snl.Board(100, {50: 97, 97: 60})).length.mean == rounds_to("33.053")


def test_jumps_that_meet_leak_no_probability():
    jumps = {80: 31, 79: 41, 78: 59, 68: 26, 69: 53, 82: 58, 84: 97, 72: 93, 73: 23, 83: 84}
    assert snl.Game(snl.Board(100, jumps)).length.mean == rounds_to("67.78035057")


def test_chuteless_overshoot_game_has_a_longest_length():
    length = snl.Game(CHUTELESS, finish="overshoot").length
    assert length.longest == length.quantile(1) == 100
    assert length.sf([99, 100]) == close([6.0**-99, 0])  # only 99 ones in a row last so long


def test_chance_of_visiting_a_far_square():
    assert snl.Game(snl.Board(300)).visits[200] == close(1 / 3.5)
    lazy = snl.Game(snl.Board(300), snl.Dice.from_faces([0, 1, 2]))
    assert snl.Chain(lazy.matrix, goal=200).finish_probability == close(2 / 3)
