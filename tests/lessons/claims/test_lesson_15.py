import itertools
import math

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

TWO, ODD = snl.Dice(6, count=2), snl.Dice.from_faces([1, 3, 5])
TINY = np.array([[0, 1, 1], [0, 1, 1], [1, 1, 0]]) / 2
TINY_GAME = snl.Game(snl.Board(4, {3: 1}), 2, finish="overshoot")
KEPT = [square for square in range(40) if square != 30]
power = np.linalg.matrix_power


def monopoly_move(square, roll):
    lands = (square + roll) % 40
    return 10 if lands == 30 else lands


def monopoly(dice):
    P = np.zeros((40, 40))
    for square in range(40):
        for roll, chance in zip(dice.totals, dice.chances, strict=True):
            P[square, monopoly_move(square, roll)] += chance
    return P


def meeting(P, a, b):
    """The time until independent pieces from a and b meet."""
    n = len(P)
    return snl.Chain(np.kron(P, P), start=n * a + b, goal=[n * j + j for j in range(n)]).length


def not_met(P, turns):
    """For each turn and pair of starts, by first-step analysis. The lesson's text goes forwards."""
    tables = [1 - np.eye(len(P))]
    for _ in range(turns):
        tables.append(P @ tables[-1] @ P.T * tables[0])
    return np.array(tables)


def distances(P, turns, target=None):
    """For each turn and start, the distance from `target`, or from a piece that started on 0."""
    rows = [snl.Chain(P, start=i).position(range(turns + 1)) for i in range(len(P))]
    targets = rows[0] if target is None else [target] * (turns + 1)
    return np.transpose([list(map(taught(15)["distance"], row, targets)) for row in rows])


def returns(P, j):
    """The chances that the first return to j takes 1, 2, ... turns."""
    row, chances = P[j].copy(), []
    for _ in range(200):
        chances.append(row[j])
        row[j] = 0
        row = row @ P
    return np.array(chances)


@pytest.mark.claim("every-pattern-of-arrows")
def test_every_pattern_of_arrows_on_three_states():
    rows = [row for row in itertools.product([0, 1], repeat=3) if any(row)]
    for arrows in map(np.array, itertools.product(rows, repeat=3)):
        P = arrows / arrows.sum(axis=1, keepdims=True)
        reach = power(np.eye(3) + P, 3) > 0
        first = [returns(P, j) for j in range(3)]
        period = [math.gcd(*np.flatnonzero(chances) + 1) for chances in first]
        chain = snl.Chain(P)
        for j in range(3):
            (own,) = [each for each in chain.classes if j in each.states]
            assert list(own.states) == np.flatnonzero(reach[j] & reach[:, j]).tolist()
            assert own.closed == (first[j].sum() > 1 - 1e-9) == reach[reach[j], j].all()
            assert own.period == period[j]
            assert own.period or len(own.states) == 1
        if chain.is_irreducible:
            pi = 1 / (np.array(first) @ np.arange(1, 201))
            gamma = np.linalg.inv(np.eye(3) - P * [0, 1, 1])[0]
            assert chain.stationary == pytest.approx(pi)
            assert pi @ P == pytest.approx(pi)
            assert gamma / gamma.sum() == pytest.approx(pi)
            assert power(P, 5).all() == (period[0] == 1) == (not_met(P, 200)[-1].max() < 1e-6)


@pytest.mark.claim("three-classes")
def test_the_three_classes():
    P = np.zeros((7, 7))
    for i, ends in enumerate([[1], [2], [0], [2, 4], [3, 5], [6], [5, 6]]):
        P[i, ends] = 1 / len(ends)
    back = [P[j] @ snl.Chain(P, goal=j).chance_of_ending() for j in range(7)]
    assert back == pytest.approx([1, 1, 1, 1 / 4, 1 / 4, 1, 1])
    assert snl.Chain(P, start=3).position(range(60))[:, 3].sum() == pytest.approx(4 / 3)
    assert [power(P, t)[5, 5] > 0 for t in (1, 2, 3)] == [False, True, True]


@pytest.mark.claim("tiny-ring-is-tiny")
def test_the_tiny_ring_is_the_tiny_game():
    pi = snl.Chain(TINY).exact.stationary
    assert [TINY_GAME.exact.mean * share for share in pi] == [1, 3, 2]


@pytest.mark.claim("shares-with-period")
def test_shares_with_a_period():
    P = monopoly(ODD)
    path, late = snl.Chain(P).path(100_000, rng=15), (power(P, 4096) + power(P, 4097))[0] / 2
    assert np.bincount(path) / len(path) == pytest.approx(late, abs=0.003)


@pytest.mark.claim("pieces-from-0-and-20")
def test_pieces_from_0_and_20():
    P = monopoly(TWO)
    wait, true = meeting(P, 0, 20), distances(P, 50)[:, 20]
    assert wait.mean == pytest.approx(52.6686557671)
    assert wait.sf(range(51)) == pytest.approx(not_met(P, 50)[:, 0, 20])
    assert wait.sf([10, 25, 50]) == pytest.approx([0.877094, 0.647843, 0.386277], abs=1e-6)
    assert true[[10, 25, 50]] == pytest.approx([0.346414, 0.051868, 0.002170], abs=1e-6)


@pytest.mark.claim("coupling-bound-from-every")
@pytest.mark.parametrize("dice", [TWO, ODD], ids=str)
def test_the_coupling_bound_from_every_start(dice):
    bound, true = not_met(monopoly(dice), 1000)[:, 0], distances(monopoly(dice), 100)
    assert (true <= bound[:101] + 1e-12).all()
    for start in KEPT[1:]:
        if dice is TWO:
            assert bound[100, start] > 10_000 * true[100, start] > 10_000 * 1e-7
        elif start % 2:
            assert np.allclose([bound[:101, start], true[:, start]], 1)
        else:
            assert max(bound[1000, start], true[100, start]) < 1e-3


@pytest.mark.claim("mixing-time")
def test_the_mixing_time():
    P = monopoly(TWO)[np.ix_(KEPT, KEPT)]
    chain = snl.Chain(P)
    worst = distances(P, 99, chain.stationary).max(axis=1)
    assert chain.mixing_time == np.argmax(worst <= 1 / 4) == 9 < 2 * 40 / 7
    assert (worst[9:] <= worst[:-9] / 2).all()
    assert np.argmax(not_met(P, 100).max(axis=(1, 2)) <= 1 / 4) == 73


@pytest.mark.claim("meeting-on-tiny-ring")
def test_meeting_on_the_tiny_ring():
    wait = meeting(TINY, 0, 2)
    assert (wait.sf(1), wait.mean) == pytest.approx((3 / 4, 10 / 3))
    assert distances(TINY, 20)[:, 2] == pytest.approx(0.5 ** np.arange(21))
    assert (distances(TINY, 1)[1, 1], meeting(TINY, 0, 1).sf(1)) == pytest.approx((0, 1 / 2))


@pytest.mark.claim("who-can-meet-with-shared")
def test_who_can_meet_with_shared_dice():
    def step(pair):
        ends = [tuple(monopoly_move(square, roll) for square in pair) for roll in TWO.totals]
        return zip(ends, TWO.chances, strict=True)

    def can_meet(start):
        return any(x == y for x, y in snl.Chain.from_rule(step, (0, start)).names)

    assert list(filter(can_meet, range(1, 40))) == [20]


@pytest.mark.claim("endless-classic-game")
def test_the_endless_classic_game():
    game = snl.Game(snl.boards.CLASSIC)
    P = game.matrix
    P[:, 0] = P[:, 100]
    assert list(snl.Chain(P[:100, :100]).closed_class.states) == game.chain.in_play.tolist()
    assert P[99, 99] == pytest.approx(5 / 6)


@pytest.mark.claim("where-each-side-of-coin")
def test_where_each_side_of_the_coin_leads():
    heads, tails = (TINY_GAME.move([0, 1, 2], toss).tolist() for toss in (1, 2))
    assert (heads, tails) == ([1, 2, 1], [2, 1, 4])


def classes(P):
    return {tuple(each.states): (each.closed, each.period) for each in snl.Chain(P).classes}


@pytest.mark.claim("stopping-examples")
def test_the_examples_of_stopping_times():
    assert [[0, 1, 1, 2, 1, 2, 0].index(j, 1) for j in range(3)] == [6, 1, 3]
    past, both = np.zeros(11), np.zeros(11)
    for tosses in itertools.product([1, 2], repeat=12):
        path = [0]
        for toss in tosses:
            path.append({3: 1, 4: 0}.get(path[-1] + toss, path[-1] + toss))
        if 2 in path[:11] and 1 in path[: (t := path.index(2))]:
            past[t] += 2.0**-12
            both[t] += 2.0**-12 * (path[t + 1 : t + 3] == [0, 1])
    assert past[2:] == pytest.approx(0.5 ** np.arange(2, 11))
    assert both == pytest.approx(past / 4)
    assert (past.sum(), both.sum()) == pytest.approx((1 / 2, 1 / 8), abs=1e-3)
    assert power(TINY, 2)[1, 0] == 1 / 4
    assert 1 - returns(TINY, 1).cumsum()[:20] == pytest.approx(0.5 ** np.arange(1, 21))


@pytest.mark.claim("return-examples")
def test_the_examples_of_returns_and_classes():
    P = np.array([[0, 3, 3, 0], [2, 0, 2, 2], [3, 3, 0, 0], [0, 0, 0, 6]]) / 6
    rho = returns(P, 0).sum()
    assert snl.Chain(P, goal=0).chance_of_ending() == pytest.approx([1, 3 / 5, 4 / 5, 0])
    assert (rho, rho * (1 - rho)) == pytest.approx((7 / 10, 21 / 100))
    assert snl.Chain(P).visits[0] == pytest.approx(10 / 3)
    rows = [[6, 0, 0, 6, 0], [6, 3, 3, 0, 0], [0, 0, 0, 0, 12], [4, 0, 0, 8, 0], [0, 0, 12, 0, 0]]
    P = np.array(rows) / 12
    assert classes(P) == {(0, 3): (True, 1), (2, 4): (True, 2), (1,): (False, 1)}
    for pi in ([2 / 5, 0, 0, 3 / 5, 0], [0, 0, 1 / 2, 0, 1 / 2]):
        assert pi @ P == pytest.approx(pi)
    P = np.array([[1, 1, 0, 0], [0, 0, 0, 2], [1, 0, 1, 0], [0, 2, 0, 0]]) / 2
    assert classes(P) == {(0,): (False, 1), (2,): (False, 1), (1, 3): (True, 2)}


@pytest.mark.claim("trip-examples")
def test_the_examples_of_trips_and_rents():
    P = np.array([[3, 3, 0], [2, 2, 2], [6, 0, 0]]) / 6
    pi = snl.Chain(P).stationary
    assert pi == pytest.approx([1 / 2, 3 / 8, 1 / 8])
    assert [returns(P, j) @ np.arange(1, 201) for j in range(3)] == pytest.approx([2, 8 / 3, 8])
    assert snl.Chain(P, start=1, goal=0).length.mean == pytest.approx(2)
    assert np.linalg.inv(np.eye(3) - P * [1, 1, 0])[2] == pytest.approx([4, 3, 1])
    assert (pi @ [2, 8, 16], snl.Chain(TINY).stationary @ [12, 2, 6]) == pytest.approx((6, 5))
    visits = np.array([3, 5, 9, 10, 15])
    assert (np.diff(visits).tolist(), sum(visits <= 12)) == ([2, 4, 1, 5], 4)


@pytest.mark.claim("good-numbers")
def test_the_good_numbers():
    P = np.zeros((7, 7))  # loops of three turns and of five, through state 0
    for i, ends in enumerate([[1, 3], [2], [0], [4], [5], [6], [0]]):
        P[i, ends] = 1 / len(ends)
    assert [t for t in range(100) if power(P, t)[0, 0] == 0] == [1, 2, 4, 7]
    for t, a, counts in [(27, 5, (3, 2)), (52, 7, (4, 3))]:
        pairs = itertools.product(range(t), repeat=2)
        assert [(x, y) for x, y in pairs if x * a + y * (a + 1) == t] == [counts]


@pytest.mark.claim("limit-examples")
def test_the_examples_of_limits_and_mixing():
    P = np.array([[0, 2, 0], [0, 0, 2], [1, 1, 0]]) / 2
    assert power(P, 200)[0] == pytest.approx([1 / 5, 2 / 5, 2 / 5])
    assert (4 * power(TINY, 2)).tolist() == [[1, 2, 1], [1, 2, 1], [0, 2, 2]]
    twelfths = 12 * distances(TINY, 2, snl.Chain(TINY).stationary)
    assert twelfths == pytest.approx(np.array([[10, 6, 8], [2, 2, 4], [1, 1, 2]]))
    slow = np.array([[7, 1], [1, 7]]) / 8
    assert distances(slow, 20, np.ones(2) / 2)[:, 0] == pytest.approx(0.75 ** np.arange(21) / 2)
    assert (snl.Chain(TINY).mixing_time, snl.Chain(slow).mixing_time) == (2, 3)


@pytest.mark.claim("routine-exercises")
def test_the_routine_exercises():
    rows = [[6, 3, 0, 3, 0], [4, 4, 0, 0, 4], [0, 0, 0, 0, 12], [0, 0, 0, 12, 0], [0, 0, 6, 0, 6]]
    P = np.array(rows) / 12
    assert classes(P) == {(0, 1): (False, 1), (2, 4): (True, 1), (3,): (True, 1)}
    assert returns(P, 0).sum() == pytest.approx(5 / 8)
    assert snl.Chain(P).position(range(200))[:, 0].sum() == pytest.approx(8 / 3)
    P = np.array([[0, 4, 0], [1, 0, 3], [0, 4, 0]]) / 4
    assert returns(P, 2) @ np.arange(1, 201) == pytest.approx(8 / 3)
    assert snl.Chain(P).stationary @ [24, 2, 8] == pytest.approx(7)
    assert [power(P, t)[1, 1] for t in range(20)] == [1, 0] * 10
    P = np.array([[4, 2], [3, 3]]) / 6
    assert power(P, 50)[0, 1] == pytest.approx(2 / 5)
    assert (meeting(P, 0, 1).sf(3), distances(P, 3)[3, 1]) == pytest.approx((1 / 8, 1 / 216))


@pytest.mark.claim("live-chain")
def test_the_ring_of_four_settles_only_with_a_loop():
    P = (np.roll(np.eye(4), 1, axis=1) + np.roll(np.eye(4), -1, axis=1)) / 2
    ring = snl.Chain(P)
    assert ring.stationary == pytest.approx([1 / 4] * 4)
    assert abs(ring.position(range(1, 60)) - 1 / 4).sum(axis=1) / 2 == pytest.approx([1 / 2] * 59)
    P[0] = [1 / 2, 1 / 4, 0, 1 / 4]
    assert snl.Chain(P).position(500) == pytest.approx(snl.Chain(P).stationary)
