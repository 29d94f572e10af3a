import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

TWO, ONE, ODD = snl.Dice(6, count=2), snl.Dice(6), snl.Dice.from_faces([1, 3, 5])
JAIL = {30: 10}
power = np.linalg.matrix_power


def ring(dice, jumps=JAIL, size=40):
    return taught(4)["ring"](size, dice, jumps)


def stationary(P):
    return taught(4)["stationary"](P)


def distances(P, turns=101):
    return abs(snl.Chain(P).position(range(turns)) - stationary(P)).sum(axis=1) / 2


def best_epsilon(P, k):
    return power(P, k).min(axis=0).max()


@pytest.mark.claim("shape-of-monopoly")
def test_the_shape_of_monopoly():
    pi = stationary(ring(TWO))
    assert list(np.argsort(-pi)[:2]) == [10, 10 + TWO.totals[TWO.chances.argmax()]]
    assert (np.diff(pi[11:18]) > 0).all()
    assert min(pi[[*range(17, 30), 31]]) > 0.026
    assert max(pi[[*range(36, 40), *range(10)]]) < 0.024
    assert [j for j in range(40) if not 0.021 < pi[j] < 0.029] == [10, 30]


@pytest.mark.claim("odd-faces-never-settle")
def test_the_odd_faces_never_settle():
    P = ring(ODD)
    assert all((i + j) % 2 for i, j in np.argwhere(P))
    assert distances(P)[20:] == pytest.approx(0.5, abs=0.01)
    assert min(abs(np.linalg.eigvals(P) + 1)) < 1e-12


@pytest.mark.claim("distance-falls-by-second")
@pytest.mark.parametrize("dice", [TWO, ONE])
def test_the_distance_falls_by_the_second_eigenvalue(dice):
    P = ring(dice)
    _, second, *_ = sorted(np.linalg.eigvals(P), key=abs, reverse=True)
    off_the_line = np.log(distances(P)) - np.arange(101) * np.log(abs(second))
    assert np.ptp(off_the_line[2:]) < 0.3  # of a fall of more than 9


@pytest.mark.claim("bound-on-settling-is-safe")
def test_the_bound_on_settling_is_safe_but_slow():
    P = ring(TWO)
    epsilons, true = [best_epsilon(P, k) for k in range(1, 41)], distances(P)
    assert epsilons[0] == 0 < epsilons[1]
    assert power(P, 2)[:, 10].min() == pytest.approx(1 / 648) == epsilons[1]
    assert (1 - epsilons[1]) ** 50 > 9 / 10
    assert true[100] < 1e-4
    for k, epsilon in enumerate(epsilons, start=1):
        bound = (1 - epsilon) ** (np.arange(101) // k)
        assert (true <= bound).all()
        assert bound[100] > 1000 * true[100]


@pytest.mark.claim("every-pattern-of-arrows")
def test_every_pattern_of_arrows_on_three_states():
    rows = [row for row in itertools.product([0, 1], repeat=3) if any(row)]
    for arrows in map(np.array, itertools.product(rows, repeat=3)):
        P = arrows / arrows.sum(axis=1, keepdims=True)
        lazy = (np.eye(3) + P) / 2
        classes = snl.Chain(P).classes
        closed = [c for c in classes if c.closed]
        period = [math.gcd(*(t for t in range(1, 10) if power(P, t)[i, i])) for i in range(3)]
        assert {i: c.period for c in classes for i in c.states} == dict(enumerate(period))
        assert (best_epsilon(P, 20) > 0) == (len(closed) == 1 and closed[0].period == 1)
        assert (best_epsilon(lazy, 20) > 0) == (len(closed) == 1)
        assert max(abs(np.linalg.eigvals(P))) < 1 + 1e-9


@pytest.mark.claim("even-faces-split-ring")
def test_even_faces_split_the_ring():
    late = power(ring(snl.Dice.from_faces([2, 4, 6])), 200)
    assert (late > 0).tolist() == [
        [(i - j) % 2 == 0 and j != 30 for j in range(40)] for i in range(40)
    ]


@pytest.mark.claim("perron-frobenius-in-classic")
def test_perron_frobenius_in_the_classic_game():
    Q = snl.Game(snl.boards.CLASSIC).matrix[:100, :100]
    values, vectors = np.linalg.eig(Q.T)
    top = abs(values).argmax()
    assert not Q[:, 0].any()
    assert values[top] == pytest.approx(abs(values[top]))
    assert (vectors[:, top] / vectors[:, top].sum()).real.min() > -1e-12


@pytest.mark.claim("return-time-with-no")
@pytest.mark.parametrize("faces", [[1], [1, 3, 5], [2, 3], [7, 20, 39], range(1, 21)])
def test_return_time_with_no_jail(faces):
    P = ring(snl.Dice.from_faces(faces), {})
    assert 1 + P[0] @ snl.Chain(P, goal=0).remaining == pytest.approx(40)


@pytest.mark.claim("twos-and-eights-have")
def test_twos_and_eights_have_period_3():
    chain = snl.Chain(ring(snl.Dice.from_faces([2, 8]), {}, size=12))
    assert [c.states for c in chain.classes if c.closed] == [
        (0, 2, 4, 6, 8, 10),
        (1, 3, 5, 7, 9, 11),
    ]
    assert [t for t in range(1, 13) if chain.position(t)[0]] == [3, 6, 9, 12]
    assert chain.period == 3


@pytest.mark.claim("missed-turns-nearly-double")
def test_missed_turns_nearly_double_the_share_of_jail():
    pi = stationary(ring(TWO))
    missed = 2 * pi @ ring(TWO, {})[:, 30]
    share = (pi[10] + missed) / (1 + missed)
    assert share == pytest.approx(0.0984, abs=5e-5)
    assert 1.9 < share / pi[10] < 2


@pytest.mark.claim("only-square-99-is-eigenvector")
def test_only_square_99_is_an_eigenvector():
    chain = snl.Game(snl.boards.CLASSIC).chain
    assert [i for i in range(100) if set(np.flatnonzero(chain.matrix[i])) <= {i, 100}] == [99]
    assert snl.Chain(chain, start=99).exact.position(1)[99] == Fraction(5, 6)


@pytest.mark.claim("long-chuteless-game")
def test_a_long_chuteless_game():
    late = snl.Game(snl.Board(100)).position(200)
    assert late[94:100].sum() / late[:100].sum() == pytest.approx(1)


@pytest.mark.claim("doubling-ring-quadruples-mixing")
def test_doubling_the_ring_quadruples_the_mixing_time():
    times = [snl.Chain(ring(ONE, {}, n)).mixing_time for n in (20, 40, 80, 160, 320)]
    assert [b / a for a, b in itertools.pairwise(times)] == pytest.approx([4] * 4, abs=0.3)
    assert times[3] * 3.5 / 160 > 9


def fractions(*rows):
    return np.array([[Fraction(entry) for entry in row.split()] for row in rows], dtype=float)


def two_state(a, b):
    return np.array([[1 - a, a], [b, 1 - b]])


def classes_of(P):
    return [(c.states, c.closed, c.period) for c in snl.Chain(P).classes]


TINY = fractions("0 1/2 1/2 0", "0 1/2 1/2 0", "1/2 1/2 0 0", "1/2 1/2 0 0")
THREE = fractions("1/2 1/4 1/4", "1/2 0 1/2", "1/4 1/4 1/2")


@pytest.mark.claim("worked-stationary")
def test_the_worked_stationary_distributions():
    assert ring(snl.Dice(2), {3: 1}, size=4) == pytest.approx(TINY)
    assert stationary(TINY) == pytest.approx([1 / 6, 1 / 2, 1 / 3, 0])
    assert stationary(THREE) == pytest.approx([2 / 5, 1 / 5, 2 / 5])
    assert stationary(two_state(3 / 4, 1 / 2)) == pytest.approx([2 / 5, 3 / 5])


@pytest.mark.claim("worked-distances")
def test_the_worked_distances_and_bounds():
    assert distances(TINY)[1] == pytest.approx(1 / 6)
    assert (np.eye(4)[[1, 1, 1, 1]] + np.eye(4)[[2, 2, 0, 0]]) / 2 == pytest.approx(TINY)
    assert best_epsilon(TINY, 1) == 1 / 2
    for t in range(21):
        assert abs(power(TINY, t) - stationary(TINY)).sum(axis=1).max() / 2 <= 2**-t + 1e-12
    assert (1 - best_epsilon(THREE, 1)) ** 2 == 9 / 16


@pytest.mark.claim("worked-classes")
def test_the_worked_classes_and_periods():
    assert classes_of(TINY) == [((0, 1, 2), True, 1), ((3,), False, 0)]
    assert snl.Chain(THREE).is_irreducible
    assert classes_of(ring(ODD)) == [((*range(30), *range(31, 40)), True, 2), ((30,), False, 0)]
    six = fractions(
        "0 0 1 0 0 0",
        "0 1/2 0 1/2 0 0",
        "1/3 0 0 0 2/3 0",
        "1/4 1/4 0 0 0 1/2",
        "0 0 1 0 0 0",
        "0 0 0 0 0 1",
    )
    assert classes_of(six) == [((0, 2, 4), True, 2), ((1, 3), False, 1), ((5,), True, 1)]
    both = fractions("1/6 0 1/2 0 1/3 0", "0 0 0 0 0 1")
    assert both @ six == pytest.approx(both)
    loops = np.eye(9)[[1, 2, 3, 0, 5, 6, 7, 8, 0]]
    loops[0, [1, 4]] = 1 / 2
    assert [t for t in range(1, 12) if power(loops, t)[0, 0]] == [4, 6, 8, 10]
    assert snl.Chain(loops).period == 2


@pytest.mark.claim("two-state-powers")
def test_the_powers_of_a_two_state_matrix():
    for a, b in itertools.product(np.arange(7) / 6, repeat=2):
        if a + b == 0:
            continue
        P, second = two_state(a, b), 1 - a - b
        pi = stationary(P)
        assert pi == pytest.approx([b / (a + b), a / (a + b)])
        assert np.array([1, -1]) @ P == pytest.approx([second, -second])
        gap = np.array([[pi[1], -pi[1]], [-pi[0], pi[0]]])
        for t in range(8):
            assert power(P, t) == pytest.approx(pi + second**t * gap)
    board = snl.Chain(two_state(2 / 3, 5 / 6))
    assert board.stationary == pytest.approx([5 / 9, 4 / 9])
    assert board.position(range(5))[:, 0] == pytest.approx([1, 1 / 3, 2 / 3, 1 / 2, 7 / 12])
    assert power(two_state(1 / 8, 3 / 8), 3)[0, 1] == pytest.approx(7 / 32)


@pytest.mark.claim("three-state-powers")
def test_the_powers_of_the_three_state_matrix():
    assert np.linalg.det(THREE) == pytest.approx(-1 / 16)
    assert sorted(np.linalg.eigvals(THREE)) == pytest.approx([-1 / 4, 1 / 4, 1])
    formula = [2 / 5 + (1 / 4) ** t / 2 + (-1 / 4) ** t / 10 for t in range(12)]
    assert snl.Chain(THREE).position(range(12))[:, 0] == pytest.approx(formula)
    assert formula[2] == pytest.approx(7 / 16)


@pytest.mark.claim("routine-exercises")
def test_the_routine_exercises():
    P = fractions("0 1 0", "1/3 0 2/3", "1/2 1/4 1/4")
    assert stationary(P) == pytest.approx([7 / 24, 3 / 8, 1 / 3])
    P = np.eye(6)[[1, 2, 4, 0, 1, 4]]
    P[0, [1, 3]], P[1, [2, 5]] = 1 / 2, [1 / 3, 2 / 3]
    assert classes_of(P) == [((0, 3), False, 2), ((1, 2, 4, 5), True, 3)]
    working = snl.Chain(two_state(1 / 6, 1 / 2), start=1).position(range(12))[:, 0]
    assert working == pytest.approx([3 / 4 * (1 - 3**-t) for t in range(12)])
    assert working[4] == pytest.approx(20 / 27)


@pytest.mark.claim("live-chain")
def test_two_arrows_and_no_fewer_make_the_six_states_irreducible():
    def joined(*more):
        arrows = np.zeros((6, 6))
        for i, j in ["02", "11", "13", "20", "24", "30", "31", "35", "42", "55", *more]:
            arrows[int(i), int(j)] = 1
        return snl.Chain(arrows / arrows.sum(axis=1, keepdims=True))

    assert [joined(*more).classes[0].period for more in ([], ["44"])] == [2, 1]
    assert not any(joined(pair).is_irreducible for pair in np.ndindex(6, 6))
    assert joined("50", "01").is_irreducible
