import itertools
import math
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

TWO, ONE, ODD = oracle.pair(6), oracle.fair(6), dict.fromkeys([1, 3, 5], 1)
JAIL = {30: 10}
power = np.linalg.matrix_power


def ring(weights, jumps=JAIL, size=40):
    P = np.zeros((size, size))
    for square, roll in itertools.product(range(size), weights):
        lands = (square + roll) % size
        P[square, jumps.get(lands, lands)] += weights[roll] / sum(weights.values())
    return P


def long_run(P):
    """The average of two late turns from square 0, which serves for a period of 2 as well."""
    return (power(P, 4096)[0] + power(P, 4097)[0]) / 2


def distances(P, turns=101):
    pi = long_run(P)
    return np.array([abs(power(P, t)[0] - pi).sum() / 2 for t in range(turns)])


def best_epsilon(P, k):
    return power(P, k).min(axis=0).max()


@pytest.mark.claim(
    "It is square 17, one likeliest roll beyond the jail",
    "climbs steadily from square 11 to a peak at 17, stays high as far as 31",
    "is lowest around the start. Squares 10 and 30 are off the scale",
)
def test_the_shape_of_monopoly():
    pi = long_run(ring(TWO))
    assert list(np.argsort(-pi)[:2]) == [10, 10 + max(TWO, key=TWO.get)]
    assert (np.diff(pi[11:18]) > 0).all()
    assert min(pi[[*range(17, 30), 31]]) > 0.026
    assert max(pi[[*range(36, 40), *range(10)]]) < 0.024
    assert [j for j in range(40) if not 0.021 < pi[j] < 0.029] == [10, 30]


@pytest.mark.claim("One of the choices never settles", "levels off at one half")
def test_the_odd_faces_never_settle():
    P = ring(ODD)
    assert all((i + j) % 2 for i, j in np.argwhere(P))
    assert distances(P)[20:] == pytest.approx(0.5, abs=0.01)
    assert min(abs(np.linalg.eigvals(P) + 1)) < 1e-12


@pytest.mark.claim("It falls along a straight line for ordinary dice")
@pytest.mark.parametrize("weights", [TWO, ONE])
def test_the_second_eigenvalue(weights):
    P = ring(weights)
    _, second, *_ = sorted(np.linalg.eigvals(P), key=abs, reverse=True)
    off_the_line = np.log(distances(P)) - np.arange(101) * np.log(abs(second))
    assert np.ptp(off_the_line[2:]) < 0.3  # of a fall of more than 9


@pytest.mark.claim(
    "In Monopoly two turns are enough",
    "The theorem's bound is safe but slow",
)
def test_the_bound():
    P = ring(TWO)
    epsilons, true = [best_epsilon(P, k) for k in range(1, 41)], distances(P)
    assert epsilons[0] == 0 < epsilons[1]
    for k, epsilon in enumerate(epsilons, start=1):
        bound = (1 - epsilon) ** (np.arange(101) // k)
        assert (true <= bound).all()
        assert bound[100] > 1000 * true[100]


@pytest.mark.claim(
    "exactly when it has one closed class and that class is aperiodic",
    "two different states of one class have the same period",
    "No eigenvalue is larger than 1 in size",
    "laziness cures any period",
)
def test_every_pattern_of_arrows_on_three_states():
    rows = [row for row in itertools.product([0, 1], repeat=3) if any(row)]
    for arrows in map(np.array, itertools.product(rows, repeat=3)):
        P = arrows / arrows.sum(axis=1, keepdims=True)
        lazy = (np.eye(3) + P) / 2
        reach = power(lazy, 3) > 0
        classes = {tuple(np.flatnonzero(row)) for row in reach & reach.T}
        closed = [c for c in classes if reach[c[0]].sum() == len(c)]
        period = [math.gcd(*(t for t in range(1, 10) if power(P, t)[i, i])) for i in range(3)]
        assert all(len({period[i] for i in c}) == 1 for c in classes)
        assert (best_epsilon(P, 20) > 0) == (len(closed) == 1 and period[closed[0][0]] == 1)
        assert (best_epsilon(lazy, 20) > 0) == (len(closed) == 1)
        assert max(abs(np.linalg.eigvals(P))) < 1 + 1e-9


@pytest.mark.claim("Monopoly would have two closed classes, one of odd squares and one of even")
def test_the_even_faces():
    late = power(ring(dict.fromkeys([2, 4, 6], 1)), 200)
    assert (late > 0).tolist() == [
        [(i - j) % 2 == 0 and j != 30 for j in range(40)] for i in range(40)
    ]


@pytest.mark.claim(
    "the largest size of an eigenvalue is itself an eigenvalue", "nothing leads back to square 0"
)
def test_perron_frobenius_in_the_classic_game():
    P = oracle.matrix(oracle.Rules(100, dict(snl.boards.CLASSIC.jumps), ONE))
    Q = np.array(P, dtype=float)[:100, :100]
    values, vectors = np.linalg.eig(Q.T)
    top = abs(values).argmax()
    assert not Q[:, 0].any()
    assert values[top] == pytest.approx(abs(values[top]))
    assert (vectors[:, top] / vectors[:, top].sum()).real.min() > -1e-12


@pytest.mark.claim("Any dice that can reach every square give the same answer")
@pytest.mark.parametrize("faces", [[1], [1, 3, 5], [2, 3], [7, 20, 39], range(1, 21)])
def test_return_time_with_no_jail(faces):
    P = ring(dict.fromkeys(faces, 1), {})
    assert 1 + P[0] @ snl.Chain(P, goal=0).remaining == pytest.approx(40)


@pytest.mark.claim("there are two closed classes", "so the period is 3")
def test_twos_and_eights():
    P = ring({2: 1, 8: 1}, {}, size=12)
    assert list(np.flatnonzero(sum(power(P, t)[0] for t in range(12)))) == [0, 2, 4, 6, 8, 10]
    assert [t for t in range(1, 13) if power(P, t)[0, 0]] == [3, 6, 9, 12]


@pytest.mark.claim("nearly twice the share without the wait")
def test_doing_time():
    pi = long_run(ring(TWO))
    missed = 2 * pi @ ring(TWO, {})[:, 30]
    share = (pi[10] + missed) / (1 + missed)
    assert share == pytest.approx(0.0984, abs=5e-5)
    assert 1.9 < share / pi[10] < 2


@pytest.mark.claim("Square 99. From there a piece finishes or stays put")
def test_only_square_99_is_an_eigenvector():
    P = oracle.matrix(oracle.Rules(100, dict(snl.boards.CLASSIC.jumps), ONE))
    assert [i for i in range(100) if P[i][i] == sum(P[i][:100])] == [99]
    assert P[99][99] == Fraction(5, 6)


@pytest.mark.claim("a very long game is one that is waiting for its last roll")
def test_a_long_chuteless_game():
    late = snl.Game(snl.Board(100)).position(200)
    assert late[94:100].sum() / late[:100].sum() == pytest.approx(1)


@pytest.mark.claim("Doubling the ring makes the time about four times as long", "makes many laps")
def test_bigger_rings():
    def turns(n):
        """By Fourier transform, under which a turn is one multiplication."""
        roll = np.fft.fft(ring(ONE, {}, n)[0])
        return next(t for t in range(n * n) if abs(np.fft.ifft(roll**t) - 1 / n).sum() < 1 / 2)

    times = [turns(n) for n in (20, 40, 80, 160, 320)]
    assert [b / a for a, b in itertools.pairwise(times)] == pytest.approx([4] * 4, abs=0.3)
    assert times[3] * 3.5 / 160 > 9
