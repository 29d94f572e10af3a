import functools
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from .. import sources
from ..running import run

CLASSIC = snl.boards.CLASSIC
GAME = snl.Game(CLASSIC)
FREE = [a for a in range(1, 100) if a not in CLASSIC.jumps]
Q, m = GAME.matrix[:100, :100], GAME.remaining


@functools.cache
def added(a, b):
    """The change in the mean from a new jump, by solving afresh, and how often it is taken."""
    before, new = slice(max(a - 6, 0), a), np.column_stack([Q, np.zeros(100)])
    new[before, a] -= 1 / 6
    new[before, b] += 1 / 6
    visits = np.linalg.solve((np.eye(100) - new[:, :100]).T, np.eye(100)[0])
    return visits.sum() - m[0], visits[before].sum() / 6


def changes(step):
    """The slider's lower panel."""
    return {a: added(a, a + step)[0] for a in FREE if 6 <= a <= 94}


def tiny(jumps, start=0):
    return snl.Game(snl.Board(4, jumps), 2, "overshoot", start)


@pytest.mark.claim("mean-of-geometric-wait")
def test_the_mean_of_a_geometric_wait():
    for p in (Fraction(1, 6), Fraction(18, 37), Fraction(1)):
        assert snl.Chain([[1 - p, p], [0, 1]]).exact.mean == 1 / p


@pytest.mark.claim("bound-on-tiny-board")
def test_the_bound_on_the_tiny_board():
    for start in range(4):  # two tosses can finish from anywhere
        game = tiny({3: 1}, start).exact
        positions = game.position(range(30))
        assert all(1 - p[4] <= Fraction(3, 4) ** (t // 2) for t, p in enumerate(positions))
        assert game.mean <= 8
    assert tiny({3: 1}).exact.position(4)[4] == Fraction(1, 2)


def hitting(P, goal):
    """The hitting probability of these states from each state. All are numbered from 0."""
    return [snl.Chain(P, start=i, goal=goal).exact.finish_probability for i in range(len(P))]


@pytest.mark.claim("worked-chain")
def test_the_chain_of_the_worked_examples():
    P = np.array([[12, 0, 0, 0], [3, 3, 6, 0], [0, 4, 0, 8], [0, 0, 0, 12]]) * Fraction(1, 12)
    assert hitting(P, [3]) == [0, Fraction(4, 7), Fraction(6, 7), 1]
    assert hitting(P, [2]) == [0, Fraction(2, 3), 1, 0]
    assert snl.Chain(P, goal=[0, 3]).exact.remaining == (0, Fraction(18, 7), Fraction(13, 7), 0)
    assert snl.Chain(P, start=1, goal=[3]).exact.mean == np.inf
    top = P[1:3][:, [1, 2, 0, 3]].astype(float)
    assert 12 * top == pytest.approx(np.array([[3, 6, 3, 0], [4, 0, 0, 8]]))
    assert np.linalg.det(np.eye(2) - top[:, :2]) == pytest.approx(7 / 12)
    N = np.linalg.inv(np.eye(2) - top[:, :2])
    assert np.allclose(7 * N, [[12, 6], [4, 9]])
    assert 7 * N @ top[:, 2:] == pytest.approx(np.array([[3, 4], [1, 6]]))


@pytest.mark.claim("quick-checks")
def test_the_quick_checks():
    assert snl.Chain(
        [[0, 1, 0], [2 / 3, 0, 1 / 3], [1 / 2, 1 / 2, 0]], goal=[2]
    ).length.mean == pytest.approx(6)
    assert tiny({3: 1}, 1).visits[1] == pytest.approx(4)
    assert snl.Chain([[5 / 6, 1 / 6], [0, 1]]).length.std ** 2 == pytest.approx(30)


@pytest.mark.claim("routine-exercises")
def test_the_routine_exercises():
    P = np.array([[0, 6, 3, 3], [4, 4, 0, 4], [0, 0, 12, 0], [0, 0, 0, 12]]) * Fraction(1, 12)
    assert hitting(P, [2]) == [Fraction(1, 3), Fraction(1, 6), 1, 0]
    assert snl.Chain(P).exact.mean == Fraction(7, 3)
    P = P.astype(float)
    N = np.linalg.inv(np.eye(2) - P[:2, :2])
    assert np.allclose(3 * N, [[4, 3], [2, 6]])
    assert 6 * N @ P[:2, 2:] == pytest.approx(np.array([[2, 4], [1, 5]]))
    weather = np.array([[2, 2, 0], [1, 2, 1], [0, 2, 2]]) / 4
    assert snl.Chain(weather, goal=[2]).exact.remaining == (8, 6, 0)


@pytest.mark.claim("busiest-squares")
def test_the_busiest_squares():
    assert np.argsort(-GAME.visits)[:3].tolist() == [99, 44, 26]
    assert {44, 26} <= set(CLASSIC.jumps.values())
    assert snl.Chain(GAME.chain, goal=[99, 100]).absorption[99] < 0.5
    assert GAME.visits[list(CLASSIC.jumps)] == pytest.approx(0)


@pytest.mark.claim("cost-of-snake-on-tiny")
def test_the_cost_of_the_snake_on_the_tiny_board():
    left, new = tiny({}).exact.remaining, tiny({3: 1})
    assert left == (23 / 8, 9 / 4, 3 / 2, 1, 0)
    visits = oracle.Solution.of(oracle.Rules(4, {3: 1}, oracle.fair(2), "overshoot")).visits
    assert visits[1:3] == [3, 2]
    assert new.visits == pytest.approx(visits)
    assert new.exact.mean == left[0] + Fraction(5, 2) * (left[1] - left[3]) == 6


@pytest.mark.claim("formula-for-every-new")
def test_the_formula_for_every_new_jump():
    pairs = [(a, b) for a in FREE for b in range(101) if b != a]
    change, L = np.array([added(a, b) for a, b in pairs]).T
    assert (L > 0.01).all()
    assert change == pytest.approx(L * [m[b] - m[a] for a, b in pairs], abs=1e-8)


@pytest.mark.claim("where-snakes-help")
def test_where_snakes_help():
    short, long = changes(-2), changes(-6)
    assert sorted(short, key=short.get)[:2] == [81, 29]
    assert sorted(long, key=long.get)[:3] == [81, 82, 29]
    assert all(short[foot - k] < 0 for foot in (28, 80) for k in range(1, 5))


@pytest.mark.claim("slider-shows-true-changes")
def test_the_slider_shows_the_true_changes():
    (slider,) = run(sources.LESSONS[2]).sliders
    assert list(slider.controls["a"].values) == list(changes(2))
    for step in slider.controls["step"].values:
        assert all(1e-4 < abs(change) < 5 for change in changes(step).values())  # 5 ends the axis
    slider.frame(a=29, step=-6)
    title = slider.figure.axes[0].get_title() or slider.figure.axes[0].get_title("left")
    assert title.endswith("-2.04")
    assert added(29, 23)[0] == pytest.approx(-2.04, abs=0.005)


@pytest.mark.claim("turns-left-step-up")
def test_turns_left_step_up_past_the_best_ladders():
    assert {28, 80} == set(np.argsort(-np.diff(m))[:2] + 1)
    assert sorted(CLASSIC.jumps, key=lambda a: m[CLASSIC.jumps[a]] - m[a])[:2] == [80, 28]


@pytest.mark.claim("snakes-that-end-on-foot")
def test_snakes_that_end_on_a_foot():
    helpful = [(a, b) for a in FREE for b in CLASSIC.ladders if b < a and added(a, b)[0] < 0]
    assert len(helpful) == 17
    assert (82, 80) in helpful
    assert m[0] + added(81, 71)[0] == pytest.approx(36.67, abs=0.005)
    assert m[0] + added(81, 80)[0] == pytest.approx(38.45, abs=0.005)


@pytest.mark.claim("worse-than-not-starting")
def test_worse_than_not_starting():
    assert [i for i in range(1, 100) if GAME.visits[i] > 1e-12 and m[i] > m[0]] == [2, 5]


@pytest.mark.claim("wall-of-six-snakes")
def test_a_wall_of_six_snakes_traps_the_piece():
    game = snl.Game(snl.Board(30, {2: 20} | dict.fromkeys(range(11, 17), 5)))
    hopeless = np.flatnonzero(np.isinf(game.chain.distance))
    assert set(hopeless) == set(range(2, 11))  # no piece rests on 2
    assert game.exact.finish_probability == Fraction(7, 36)


@pytest.mark.claim("kindest-snakes-tie")
def test_the_kindest_snakes_tie():
    snakes = sorted(((a, b) for a in FREE for b in range(a)), key=lambda pair: added(*pair))
    assert set(snakes[:2]) == {(81, 74), (81, 75)}
    assert added(*snakes[2])[0] > added(81, 75)[0] + 0.1
    game = snl.Game(CLASSIC.with_jumps({81: 75}))
    assert [game.move(74, roll) for roll in range(1, 7)] == [75, 76, 77, 78, 79, 100]
    assert [game.move(75, roll) for roll in range(1, 7)] == [76, 77, 78, 79, 100, 75]
    assert added(81, 74)[0] == pytest.approx(added(81, 75)[0], abs=1e-10)


@pytest.mark.claim("one-snake-can-bring")
def test_one_snake_can_bring_the_mean_below_36():
    assert snl.Game(CLASSIC.with_jumps({81: 75})).exact.mean < 36


@pytest.mark.claim("live-chain")
def test_what_the_live_chain_shows():
    rows = "1/4,1/4,1/2,0;0,1/3,0,2/3;0,0,0,1&names=1,2,3,4&goal=4"
    caught, free = (snl.Workbench.from_link(f"P={r};{rows}").chain for r in ("1,0,0,0", "0,1,0,0"))
    assert caught.exact.remaining == (np.inf, np.inf, np.inf, 0)
    assert free.exact.chance_of_ending() == (1, 1, 1, 1)
    assert free.exact.remaining[1] == (7 / 4) * 3
