import functools
import itertools
import math
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from ..sources import taught

LENGTHS, SIDES = range(1, 41), range(2, 21)  # the slider's ranges
DICE = [faces for k in (1, 2, 3) for faces in itertools.combinations(range(1, 9), k)]


@functools.cache
def turns_left(s):
    """Entry n is the mean length from n squares out, under overshoot."""
    return snl.Game(snl.Board(200), s, "overshoot").remaining[::-1]


def error(n, s, waste):
    return (n + waste) / ((s + 1) / 2) - turns_left(s)[n]


def hits(faces, last):
    """The chance of landing on each square from 0 to `last`, with no face of 0."""
    return snl.Game(snl.Board(last + 1), snl.Dice.from_faces(faces), "overshoot").visits[:-1]


@functools.cache
def countdown(faces, start=0):
    P = np.eye(max(faces), k=-1)
    for face in faces:
        P[0, face - 1] += 1 / len(faces)
    return snl.Chain(P, start)


def puzzle(jumps):
    return snl.Game(snl.Board(25, jumps), finish="overshoot")


@pytest.mark.claim("three-estimates")
def test_the_three_estimates():
    for s in SIDES:
        assert all(-1 < error(n, s, 0) < 0 for n in LENGTHS)
        assert all(abs(error(n, s, (s - 1) / 3)) < 1 / 50 for n in range(2 * s, 200))
        assert abs(error(1, s, (s - 1) / 3)) > 1 / 10
        half = [error(n, s, (s + 1) / 4) for n in range(150, 200)]
        assert np.ptp(half) < 1e-6
        assert (abs(half[-1]) < 1e-6) == (s == 7)


@pytest.mark.claim("error-of-best-estimate")
def test_the_error_of_the_best_estimate_dies_away():
    for s in SIDES:
        errors = [error(n, s, (s - 1) / 3) for n in range(1, 8 * s + 1)]
        worst = abs(np.reshape(errors, (8, s))).max(axis=1)
        assert (worst[1:] < worst[:-1] / 3).all()
        assert min(errors) < 0 < max(errors)


@pytest.mark.claim("estimates-with-jumps")
def test_the_estimates_with_jumps():
    ladder = puzzle({3: 19}).length.mean
    crude, careful = ((25 + 5 / 3 - 16 * chance) / 3.5 for chance in (1 / 3.5, 49 / 216))
    assert abs(careful - ladder) < abs(crude - ladder) / 10
    assert abs(careful + 6 / 3.5 - puzzle({3: 19, 22: 7}).length.mean) < 1 / 10


@pytest.mark.claim("passes-of-spreadsheet")
def test_the_passes_of_the_spreadsheet():
    cells = np.zeros(31)
    passes = [taught(5)["sweep"](cells, {3: 19, 22: 7}) for _ in range(6)]
    rules = oracle.Rules(25, {3: 19, 22: 25}, oracle.fair(6), "overshoot")  # a bite ends the game
    stopping = oracle.Solution.of(rules)
    bitten = stopping.total(lambda i: Fraction(16 <= i < 22, 6))
    for j, value in enumerate(passes):
        later = bitten[0] * stopping.remaining[7] * sum(bitten[7] ** k for k in range(j))
        assert value == pytest.approx(float(stopping.mean + later))
    assert float(bitten[7]) == pytest.approx(1 / 3.5, abs=0.005)


@pytest.mark.claim("square-6-is-likeliest")
def test_square_6_is_the_likeliest_landing():
    u = hits(range(1, 7), 500)
    assert u[1:7] == pytest.approx([7 ** (k - 1) / 6**k for k in range(1, 7)])
    assert u[7:].max() < u[6]


@pytest.mark.claim("countdown-for-many-dice")
def test_the_countdown_for_many_dice():
    for faces in DICE:
        chain, u = countdown(faces), hits(faces, 2000)
        assert u[:20] == pytest.approx(chain.position(range(20))[:, 0])
        pi = np.array([np.mean(np.array(faces) > r) for r in range(max(faces))]) / np.mean(faces)
        assert chain.stationary == pytest.approx(pi)
        assert np.allclose(u[-10:], pi[0]) == (math.gcd(*faces) == 1)


@pytest.mark.claim("countdown-has-positive-column")
def test_the_countdown_has_a_positive_column():
    def serves(faces, k):
        return all(countdown(faces, start).position(k)[0] > 0 for start in range(max(faces)))

    assert all(serves(faces, max(faces)) for faces in DICE if 1 in faces)
    assert [k for k in range(13) if serves((3, 5), k)] == [12]
    assert all(serves(faces, 100) == (math.gcd(*faces) == 1) for faces in DICE)


@pytest.mark.claim("length-bias")
def test_length_bias():
    def last_roll(faces):
        u = hits(faces, 299)
        return {d: u[-d:].sum() * faces.count(d) / len(faces) for d in faces}

    assert last_roll(range(1, 7)) == pytest.approx({d: d / 21 for d in range(1, 7)})
    two = last_roll([a + b for a in range(1, 7) for b in range(1, 7)])
    assert sorted(two.values())[-2:] == pytest.approx([40 / 252, 42 / 252])
    assert max(two, key=two.get) == 7


@pytest.mark.claim("where-estimate-errs")
def test_where_the_estimate_errs():
    both, snake = puzzle({3: 19, 22: 7}), puzzle({22: 7})
    bites, alone = (sum(game.visits[16:22]) / 6 for game in (both, snake))
    waste = both.length.mean * 3.5 - 25 + 16 * 49 / 216 - 15 * bites
    assert 15 * abs(bites - 2 / 5) > 4 * abs(waste - 5 / 3)
    assert abs(alone - 2 / 5) < abs(bites - 2 / 5) / 10  # so the ladder is to blame


@pytest.mark.claim("exact-mean-on-short")
def test_the_exact_mean_on_short_boards():
    for s in SIDES:
        for n in range(1, s + 1):
            assert turns_left(s)[n] == pytest.approx((1 + 1 / s) ** (n - 1))


@pytest.mark.claim("face-of-0")
def test_a_face_of_0():
    turns_begun = snl.Game(snl.Board(100), snl.Dice.from_faces([0, 1, 2])).visits[60]
    assert turns_begun == pytest.approx(1)
    assert hits((1, 2), 60)[60] == pytest.approx(2 / 3)


@pytest.mark.claim("guesses-on-classic-board")
def test_the_guesses_on_the_classic_board():
    visits = snl.Game(snl.boards.CLASSIC, finish="overshoot").visits
    poor, errors = 0, []
    for a, b in snl.boards.CLASSIC.jumps.items():
        guess, true = 1 / 3.5 if b > a else 2 / 5, visits[max(a - 6, 0) : a].sum() / 6
        poor += abs(guess / true - 1) > 1 / 4
        errors.append((guess - true) * (a - b))
    assert poor >= 10
    assert abs(sum(errors)) < sum(map(abs, errors)) / 3
