import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

import snl_helpers as snl

from .. import sources
from ..sources import taught

CLASSIC = snl.Game(snl.boards.CLASSIC)
power = np.linalg.matrix_power


def five_squares(joined):
    P = np.zeros((5, 5))
    for i, roll in itertools.product(range(5), range(1, 7)):
        j = i + (1 if roll > 2 else -1)
        P[i, j % 5 if joined else np.clip(j, 0, 4)] += 1 / 6
    return P


RING, CORRIDOR = five_squares(joined=True), five_squares(joined=False)


def long_run(P):
    return snl.Chain(P).stationary


def endless():
    P = CLASSIC.matrix[:100, :100]
    P[:, 0] = CLASSIC.matrix[:100, 100]
    return P


def along(film, P):
    return P[film[:-1], film[1:]].prod()


def slider(title):
    cells = sources.cells(sources.read(sources.LESSONS[16]), "code")
    (source,) = [cell.source for cell in cells if title in cell.source]
    names = {"np": np, "snl": snl}
    exec(source.removesuffix("_slider()"), names)
    return names["_slider"]()


@pytest.mark.claim("classic-game-gives-itself")
def test_the_classic_game_gives_itself_away():
    P = endless()
    two_way = P * (P.T > 0)
    unsure = [(long_run(P) @ power(two_way, t)).sum() for t in (2, 25)]
    assert unsure[0] < 0.2
    assert unsure[1] < 1e-3


@pytest.mark.claim("marks-are-true")
def test_the_marks_are_true():
    films, axes, P = slider("which way does it run?"), Figure().subplots(4), endless()
    for take in films.controls["take"].values:
        films.draw(axes, reel="classic, marked", take=take)
        for ax in axes:
            film = np.rint(100 * ax.lines[-1].get_ydata()).astype(int)
            real = film[::-1] if ax.get_title("left").endswith("backwards") else film
            assert along(real, P) > 0 == along(real[::-1], P)


@pytest.mark.claim("where-winner-came-from")
def test_where_the_winner_came_from():
    wins = CLASSIC.visits[:100] * CLASSIC.matrix[:100, 100]
    last = np.flatnonzero(wins > 1e-12)
    assert list(last) == [74, 75, 76, 77, 78, 79, 94, 96, 97, 99]
    assert CLASSIC.matrix[last, 100] == pytest.approx(1 / 6)
    assert wins[:80].sum() == pytest.approx(0.4827930765)


@pytest.mark.claim("each-step-up-ring")
def test_each_step_up_the_ring_doubles_the_odds():
    chance = taught(17)["chance"]
    assert long_run(RING) == pytest.approx(1 / 5)
    for steps in itertools.product([1, -1], repeat=7):
        film = np.cumsum([0, *steps]) % 5
        assert chance(film, RING) / chance(film[::-1], RING) == pytest.approx(2.0 ** sum(steps))
    assert sum(math.comb(25, k) * 2**k for k in range(13, 26)) / 3**25 > 19 / 20


@pytest.mark.claim("flows-balance-in-corridor")
def test_flows_balance_in_the_corridor_and_not_on_the_ring():
    pi = long_run(CORRIDOR)
    for film in map(np.array, itertools.product(range(5), repeat=5)):
        back = pi[film[-1]] * along(film[::-1], CORRIDOR)
        assert math.isclose(pi[film[0]] * along(film, CORRIDOR), back, rel_tol=1e-9)
    flows = 93 * pi[:, None] * CORRIDOR
    assert flows.diagonal(1) == pytest.approx([2, 4, 8, 16])
    assert flows.trace() == pytest.approx(33)
    assert 15 * long_run(RING)[0] * RING[0] == pytest.approx([0, 2, 0, 0, 1])


@pytest.mark.claim("birth-and-death-chains")
def test_birth_and_death_chains_are_reversible():
    rng = np.random.default_rng(0)
    for n in range(2, 12):
        P = np.triu(np.tril(rng.uniform(0.2, 1, (n, n)), 1), -1)
        P /= P.sum(axis=1, keepdims=True)
        flows = long_run(P)[:, None] * P
        assert flows == pytest.approx(flows.T)
        assert snl.Chain(P).is_reversible


@pytest.mark.claim("chess-pieces-return-to-corner")
@pytest.mark.parametrize(
    ("legal", "mean"),
    [
        (lambda x, y: {x, y} == {1, 2}, 168),
        (lambda x, y: max(x, y) == 1, 140),
        (lambda x, y: x == y > 0, 40),
    ],
)
def test_chess_pieces_return_to_the_corner(legal, mean):
    places = list(itertools.product(range(8), repeat=2))
    joined = np.array([[legal(abs(x - a), abs(y - b)) for a, b in places] for x, y in places])
    piece = snl.Chain(joined / joined.sum(axis=1, keepdims=True))
    corner = piece.classes[0]  # a bishop keeps to one colour
    assert 1 / corner.stationary[0] == pytest.approx(mean)


@pytest.mark.claim("urn-looks-same-before")
def test_the_urn_looks_the_same_before_and_after():
    clips, ax = slider("before and after"), Figure().subplots()
    for held in clips.controls["held"].values:
        clips.draw(ax, held=held)
        turns, mean = ax.lines[-1].get_data()
        assert mean == pytest.approx(10 + (held - 10) * 0.9 ** abs(turns), abs=0.6)


@pytest.mark.claim("urn-evens-out")
def test_the_urn_evens_out():
    P = np.diag(np.arange(20, 0, -1) / 20, 1) + np.diag(np.arange(1, 21) / 20, -1)
    means = snl.Chain(P, start=20).position(range(99)) @ np.arange(21)
    assert np.argmax(means < 11) == 22


@pytest.mark.claim("three-new-pages-lift")
def test_three_new_pages_lift_the_last_to_first():
    def ranks(links):
        P = np.array([[(j in row) / len(row) for j in range(len(links))] for row in links])
        return long_run(0.85 * P + 0.15 / len(P))

    before = ranks([[1, 2], [2], [0], [2]])
    after = ranks([[1, 2], [2], [0], [4, 5, 6], [3], [3], [3]])
    assert 1.85 < before[0] / before[1] < 2
    assert (before.argmax(), before.argmin(), after.argmax()) == (2, 3, 3)
    assert after[3] == pytest.approx((4 - 3 * 0.15) / (14 - 7 * 0.15))


@pytest.mark.claim("one-chance-balances-cycle")
def test_one_chance_balances_the_cycle():
    for x in (Fraction(k, 12) for k in range(13)):
        P = np.array([[0, 1 / 2, 1 / 2], [1 / 4, 1 / 4, 1 / 2], [x, 1 - x, 0]], dtype=float)
        own_reverse = np.allclose(taught(17)["reverse"](P), P)
        assert snl.Chain(P).is_reversible == own_reverse == (x == Fraction(1, 3))


@pytest.mark.claim("last-visit-without-reversing")
def test_the_last_visit_without_reversing():
    P = CLASSIC.matrix
    clear = np.linalg.solve(np.eye(49) - P[51:100, 51:100], P[51:100, 100])  # never falls back
    assert 1 + CLASSIC.visits[51:100] @ clear == pytest.approx(12.82, abs=0.005)


def shares(rows):
    rows = np.array(rows, dtype=float)
    return rows / rows.sum(axis=-1, keepdims=True)


def flows_of(P):
    return long_run(P)[:, None] * P


@pytest.mark.claim("worked-reversals")
def test_the_worked_reversals():
    reverse = taught(17)["reverse"]
    tiny = shares([[0, 1, 1], [0, 1, 1], [1, 1, 0]])
    example = shares([[1, 1, 0], [1, 1, 2], [1, 0, 0]])
    exercise = shares([[1, 2, 0], [0, 1, 1], [2, 1, 1]])
    for P, table, back in [
        (tiny, [[0, 1, 1], [0, 3, 3], [2, 2, 0]], [[0, 0, 1], [1, 3, 2], [1, 3, 0]]),
        (example, [[3, 3, 0], [1, 1, 2], [2, 0, 0]], [[3, 1, 2], [3, 1, 0], [0, 1, 0]]),
        (exercise, [[1, 2, 0], [0, 3, 3], [2, 1, 1]], [[1, 0, 2], [2, 3, 1], [0, 3, 1]]),
    ]:
        assert flows_of(P) == pytest.approx(np.array(table) / np.sum(table))
        assert reverse(P) == pytest.approx(shares(back))
    chance = taught(17)["chance"]
    assert [chance([0, 1, 2], tiny), chance([2, 1, 0], reverse(tiny))] == pytest.approx(
        [1 / 24] * 2
    )
    assert chance([2, 0, 1], example) / long_run(example)[1] == pytest.approx(1 / 4)
    assert power(reverse(example), 2)[0, 1] == pytest.approx(11 / 24)


@pytest.mark.claim("worked-balances")
def test_the_worked_balances():
    good = shares([[0, 1, 2], [1, 0, 3], [2, 3, 1]])
    bad = shares([[0, 1, 2], [1, 0, 3], [3, 2, 1]])
    for P, weights in [
        (CORRIDOR, [1, 2, 4, 8, 16]),
        (good, [3, 4, 6]),
        (shares([[1, 1, 0, 0], [1, 1, 2, 0], [0, 1, 1, 1], [0, 0, 1, 0]]), [1, 2, 3, 1]),
        (shares([[3, 1, 0], [3, 0, 1], [0, 3, 1]]), [9, 3, 1]),
        (shares([[1, 3, 0, 0], [1, 0, 1, 0], [0, 1, 2, 1], [0, 0, 1, 1]]), [2, 3, 6, 3]),
    ]:
        assert snl.Chain(P).is_reversible
        assert long_run(P) == pytest.approx(shares(weights))
    assert not snl.Chain(bad).is_reversible
    assert flows_of(CORRIDOR)[[1, 2], [2, 1]] == pytest.approx(4 / 93)
    assert flows_of(RING)[[1, 2], [2, 1]] == pytest.approx([2 / 15, 1 / 15])
    for P, route, both_ways in [
        (good, [0, 1, 2, 0], [1 / 12, 1 / 12]),
        (bad, [0, 1, 2, 0], [1 / 8, 1 / 18]),
        (RING, [0, 1, 2, 3, 4, 0], [(2 / 3) ** 5, (1 / 3) ** 5]),
        (CORRIDOR, [0, 0, 1, 0], [2 / 27, 2 / 27]),
        (CORRIDOR, [0, 1, 2], [4 / 9, 1 / 9]),
    ]:
        assert [along(route, P), along(route[::-1], P)] == pytest.approx(both_ways)
    for up in range(1, 20):
        P = shares([[0, 2, 0, 1], [1, 0, 2, 0], [0, 1, 0, 1], [up, 0, 20 - up, 0]])
        assert snl.Chain(P).is_reversible == (up == 4)


@pytest.mark.claim("worked-applications")
def test_the_worked_graphs_urns_and_webs():
    def walk(edges):
        joined = np.zeros((np.max(edges) + 1,) * 2)
        for i, j in edges:
            joined[i, j] = joined[j, i] = 1
        return snl.Chain(shares(joined))

    def urn(n):
        return snl.Chain(shares(np.diag(range(n, 0, -1), 1) + np.diag(range(1, n + 1), -1)))

    tail = walk([(0, 1), (0, 2), (1, 2), (2, 3)])
    grid = walk([(i, i + 3) for i in range(6)] + [(i, i + 1) for i in range(9) if i % 3 < 2])
    house = walk([(0, 1), (1, 2), (2, 3), (3, 0), (2, 4), (3, 4)])
    for chain, weights in [(tail, [2, 2, 3, 1]), (house, [2, 2, 3, 3, 2]), (urn(3), [1, 3, 3, 1])]:
        assert chain.stationary == pytest.approx(shares(weights))
    for chain, i, mean in [(tail, 3, 8), (grid, 4, 6), (house, 4, 6), (urn(6), 3, 16 / 5)]:
        assert chain.passage_times[i, i] == pytest.approx(mean)

    G = shares([[0, 1, 1, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0]]) / 2 + 1 / 8
    assert 104 * long_run(G) == pytest.approx([32, 21, 38, 13])
    assert 104 * 8 * flows_of(G)[[0, 1], [1, 0]] == pytest.approx([32 * 3, 21])
    links = np.random.default_rng(0).random((10, 10)) * (np.arange(10) > 0)
    assert long_run(4 / 5 * shares(links) + 1 / 50)[0] == pytest.approx(1 / 50)


@pytest.mark.claim("live-chain")
def test_a_loop_keeps_the_balance_and_another_arrow_does_not():
    def is_reversible(j, chance):
        P = np.array([[0, 1 / 3, 2 / 3], [1 / 4, 0, 3 / 4], [1 / 3, 1 / 2, 1 / 6]])
        P[2] *= (1 - chance) / (1 - P[2, j])
        P[2, j] = chance
        return snl.Chain(P).is_reversible

    notches = np.arange(21) / 20
    assert [is_reversible(2, chance) for chance in notches] == [True] * 20 + [False]
    assert not any(is_reversible(0, chance) for chance in notches)
    assert is_reversible(0, 1 / 3)
