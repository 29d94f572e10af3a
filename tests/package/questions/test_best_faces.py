"""The best faces, against a search of every die, and a game's summary."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import oracle
import pytest
from oracle import FINISHES, Rules, Solution

import snl_helpers as snl
from snl_helpers import Board, best_faces, faces
from snl_helpers._base import limits

from ..support import Page, close

CLASSIC = snl.boards.CLASSIC
WALLED = Board(6, {3: 0, 4: 0, 5: 0})


def every_die(size, sides):
    """The dice with a face 1 and all faces below `size`, each in increasing order."""
    free = itertools.combinations_with_replacement(range(1, size), sides - 1)
    return [(1, *rest) for rest in free]


def exact_mean(rules, die):
    return Solution.of(rules._replace(weights={face: die.count(face) for face in die})).mean


def ranked(rules, dice):
    """(faces, mean) for those of `dice` that are sure to finish, by mean and then by faces."""
    means = sorted((exact_mean(rules, die), die) for die in dice)
    return tuple((die, mean) for mean, die in means if mean < math.inf)


def search(rules, sides, top):
    board = Board(rules.size, rules.jumps)
    house = {"finish": rules.finish, "start": rules.start, "chained": rules.chained}
    return best_faces(board, sides, top, **house)


def random_rules(seed, finish, chained):
    """Jumps may end on 0, on the last square or on another jump. Half the games start on 0."""
    rng = random.Random(seed)
    size, jumps = rng.randint(4, 8), {}
    for a in rng.sample(range(1, size), rng.randint(0, size - 1)):
        b = rng.randint(0, size)
        if a != b and not (chained and oracle.loops(jumps | {a: b})):
            jumps[a] = b
    return Rules(size, jumps, {}, finish, rng.choice([0, rng.randrange(size)]), chained)


@pytest.mark.slow
@pytest.mark.parametrize("chained", [False, True])
@pytest.mark.parametrize("finish", FINISHES)
def test_random_boards_against_every_die(finish, chained):
    ties = traps = 0
    for seed in range(12):
        rules, sides = random_rules(seed, finish, chained), 2 + seed % 3
        dice = every_die(rules.size, sides)
        expected = ranked(rules, dice)
        ties += len({mean for _, mean in expected[:4]}) < len(expected[:4])
        traps += len(expected) < len(dice)
        if not expected:
            with pytest.raises(ValueError, match="sure to finish"):
                search(rules, sides, 1)
            continue
        for top in (1, 4):
            assert search(rules, sides, top).ranking == expected[:top], (rules, sides, top)
    assert ties, "the boards should include dice that tie"
    assert traps, "the boards should include dice that may never finish"


@pytest.mark.slow
@pytest.mark.parametrize("finish", FINISHES)
def test_every_start(finish):
    for start in range(8):
        rules = Rules(7, {2: 5, 5: 1, 6: 3}, {}, finish, start)
        assert search(rules, 3, 2).ranking == ranked(rules, every_die(7, 3))[:2], start


@pytest.mark.slow
@pytest.mark.parametrize("finish", FINISHES)
def test_six_faces_in_batches_too_small_to_hold_the_boxes(finish, monkeypatch):
    monkeypatch.setattr(faces, "BATCH", 8)
    rules = Rules(6, {2: 4, 5: 1}, {}, finish)
    assert search(rules, 6, 3).ranking == ranked(rules, every_die(6, 6))[:3]


@pytest.mark.slow
@pytest.mark.parametrize(("sides", "finish"), [*((2, f) for f in FINISHES), (3, "exact")])
def test_the_classic_board_against_every_die(sides, finish):
    """Floats rank every die, and the oracle's fractions check the winner under exact finish."""
    rules = Rules(100, dict(CLASSIC.jumps), {}, finish)
    ends = np.array([[oracle.move(rules, i, roll) for i in range(100)] for roll in range(100)])
    moves = np.eye(101)[ends][:, :, :100]
    # Stopping each turn with a tiny chance makes a trapped die's mean huge instead of infinite,
    # and it can only lower a mean, so no good die is missed.
    means = {}
    for die in every_die(100, sides):
        Q = (1 - 1e-12) * moves[list(die)].mean(axis=0)
        means[die] = np.linalg.solve(np.eye(100) - Q, np.ones(100))[0]
    found = best_faces(CLASSIC, sides, top=5, finish=finish)
    least = sorted(means.values())[:5]
    assert len({die for die, _ in found.ranking}) == 5
    assert [means[die] for die, _ in found.ranking] == close(least, rel=1e-8)
    assert [float(mean) for _, mean in found.ranking] == close(least, rel=1e-8)
    if finish == "exact":
        assert found.ranking[0][1] == exact_mean(rules, found.faces)


def test_a_coin_worked_by_hand():
    # A forced step takes 2 turns, so squares 9, 8 and 4 have means 2, 4 and 6. First-step
    # analysis then gives 4, 4, 5 and 7/2 for squares 3, 2, 1 and 0.
    best = best_faces(Board(10, {7: 10}), sides=2)
    assert (best.faces, best.mean, best.ranking) == ((1, 7), 3.5, (((1, 7), Fraction(7, 2)),))
    assert isinstance(best.ranking[0][1], Fraction)
    assert best.boxes >= 1


def test_ties_are_in_the_order_of_their_faces():
    # On four squares the means from 3, 2, 1, 0 are 2, 2, 3, 7/2 with faces 1 and 2, and
    # 2, 4, 3, 7/2 with faces 1 and 3. Two ones take 4 turns, and there is no fourth die.
    expected = (((1, 2), Fraction(7, 2)), ((1, 3), Fraction(7, 2)), ((1, 1), 4))
    for top in (1, 2, 3, 100):
        assert best_faces(Board(4), 2, top).ranking == expected[:top]


def test_the_result_is_shown_as_a_table():
    best = best_faces(Board(4), 2, top=3)
    rows = ["faces mean", "1 2 3.5000", "1 3 3.5000", "1 1 4.0000"]
    assert [" ".join(line.split()) for line in repr(best).splitlines()] == rows
    assert Page(best._repr_html_()).tags.count("tr") == len(rows)


def test_dice_that_may_never_finish_are_not_ranked():
    # Only 1 and 2 can be stood on, and they need a 5 or a 4.
    assert {die for die, _ in best_faces(WALLED, 2, top=100).ranking} == {(1, 4), (1, 5)}
    with pytest.raises(ValueError, match="No such die is sure to finish"):
        best_faces(WALLED, 1)


def test_a_trap_that_is_never_reached_does_no_harm():
    # A piece on 3 falls back to 3 for ever, but the ladder from 1 has already won.
    assert best_faces(Board(5, {1: 5, 4: 3}), 1).ranking == (((1,), 1),)


def test_the_smallest_and_largest_inputs():
    assert best_faces(Board(2), 8).ranking == (((1,) * 8, 2),)
    assert best_faces(Board(2)).faces == (1,) * 6
    assert best_faces(Board(120), 1).ranking == (((1,), 120),)


@pytest.mark.parametrize(
    ("board", "options", "error", "message"),
    [
        (100, {}, TypeError, "Board"),
        (Board(1), {}, ValueError, "size cannot be 1"),
        (Board(121), {}, ValueError, "size cannot be 121"),
        (Board(6), {"sides": 0}, ValueError, "sides cannot be 0"),
        (Board(6), {"sides": 9}, ValueError, "sides cannot be 9"),
        (Board(6), {"sides": 2.0}, TypeError, "sides must be a whole number"),
        (Board(6), {"sides": True}, TypeError, "sides must be a whole number"),
        (Board(6), {"top": 0}, ValueError, "top cannot be 0"),
        (Board(6), {"top": 101}, ValueError, "top cannot be 101"),
        (Board(6), {"top": "3"}, TypeError, "top must be a whole number"),
        (Board(6), {"finish": "bounced"}, ValueError, "bounce"),
        (Board(6), {"start": 7}, ValueError, "start cannot be 7"),
        (Board(6), {"chained": 1}, TypeError, "True or False"),
        (Board(6), {"again": 1}, ValueError, "rule again"),
        (Board(6), {"enter": 1}, ValueError, "rule enter"),
        (Board(6), {"colour": "red"}, TypeError, "colour"),
        (Board(6, {2: 4, 4: 2}), {"chained": True}, ValueError, "loop"),
    ],
)
def test_bad_input(board, options, error, message):
    with pytest.raises(error, match=message):
        best_faces(board, **options)


def test_rules_set_to_none_are_allowed():
    assert best_faces(Board(4), 2, again=None, enter=None).faces == (1, 2)


@pytest.mark.parametrize("limit", ["FACES_BOXES", "FACES_SOLVED"])
def test_a_search_past_its_limit_gives_no_answer(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match="passed its limit without a proof"):
        best_faces(Board(9), 3, top=5)
