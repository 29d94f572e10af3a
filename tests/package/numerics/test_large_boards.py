"""Each way of solving a large board agrees with scipy's general solver on a matrix built here."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import splu

import snl_helpers as snl
from snl_helpers._numerics import fundamental

from ..support import close


def random_board(size, longest):
    """A jump on about one square in four, but never six in a row."""
    rng = np.random.default_rng(longest)
    starts = np.flatnonzero((np.arange(size) % 6 > 0) & (rng.random(size) < 0.3))
    ends = rng.integers(np.maximum(starts - longest, 0), np.minimum(starts + longest, size) + 1)
    return snl.Board(size, {a: b for a, b in zip(starts, ends, strict=True) if a != b})


def factors(board):
    n, matrix = board.size, sparse.dok_array((board.size, board.size))
    for square in range(n):
        matrix[square, square] += 1
        for target in range(square + 1, square + 7):
            end = square if target > n else board.jumps.get(target, target)
            if end < n:
                matrix[square, end] -= 1 / 6
    return splu(matrix.tocsc())


@pytest.mark.slow
@pytest.mark.parametrize(("longest", "iterative"), [(20, False), (220, False), (5000, True)])
def test_waits_and_visits(longest, iterative, monkeypatch):
    used, original = [], fundamental._iterative
    monkeypatch.setattr(fundamental, "_iterative", lambda A: used.append(A) or original(A))
    monkeypatch.setattr(fundamental, "MAX_FAR_BACK", 200)
    board = random_board(5000, longest)
    game, lu = snl.Game(board), factors(board)

    waits, visits = lu.solve(np.ones(5000)), lu.solve(np.eye(1, 5000)[0], "T")
    assert game.length.mean == pytest.approx(waits[0], rel=1e-8)
    assert game.remaining[:-1] == pytest.approx(waits, rel=1e-8)
    assert game.visits[:-1] == pytest.approx(visits, rel=1e-7, abs=1e-8)
    assert bool(used) == iterative


def test_a_large_board_that_is_too_hard_for_floats_points_to_fractions():
    walls = {a: 0 for wall in range(20) for a in range(7 * wall + 2, 7 * wall + 7)}
    with pytest.raises(ValueError, match=r"game\.exact"):
        _ = snl.Game(snl.Board(2000, walls)).length.mean


def test_large_dice_with_snakes():
    board = snl.Board(600, {50: 400, 300: 20, 590: 310, 599: 2})
    game = snl.Game(board, 300)
    expected = np.linalg.inv(np.eye(600) - game.matrix[:600, :600])
    assert game.remaining[:600] == pytest.approx(expected.sum(axis=1), rel=1e-9)
    assert game.visits[:600] == pytest.approx(expected[0], rel=1e-9, abs=1e-12)


def test_a_summary_gives_the_mean_where_the_quantiles_are_out_of_reach():
    rows = dict(snl.Game(snl.Board(100_000)).summary().rows)
    assert rows["mean turns"] == f"{(100_000 - 6 + 5 / 3) / 3.5 + 6:.2f}"  # lesson 8's formula
    assert rows["half are over by turn"] == "too far to follow"


def test_many_late_positions_share_their_squares():
    ring = snl.Chain(np.roll(np.eye(7), 1, axis=1))
    turns = np.array([3, 10**6, 10**6 + 1, 5 * 10**6, 10**15])
    assert ring.position(turns).argmax(axis=1).tolist() == (turns % 7).tolist()


def lattice(*sides, forwards=0.5):
    """A walk on a grid, which stays put at a wall. With a drift, the grid is a torus."""
    P = sparse.csr_array((1, 1))
    for n in sides:
        line = forwards * np.eye(n, k=1) + (1 - forwards) * np.eye(n, k=-1)
        line[[0, -1], [0, -1] if forwards == 0.5 else [-1, 0]] = 1 - forwards, forwards
        P = sparse.kronsum(P, sparse.csr_array(line), format="csr")
    return P / len(sides)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sides", "forwards"), [((35, 35, 35), 0.5), ((25, 25, 25), 0.6), ((150, 150), 0.5)]
)
def test_a_walk_on_a_large_grid_in_any_order(sides, forwards):
    """Its columns sum to 1, so π is uniform, and the mean return time is the number of states."""
    P = lattice(*sides, forwards=forwards)
    order = np.random.default_rng(0).permutation(P.shape[0])
    chain = snl.Chain(P[order][:, order], goal=0)
    assert chain.stationary == close(np.full(chain.states, 1 / chain.states), rel=1e-7)
    assert 1 + (chain.sparse @ chain.remaining)[0] == close(chain.states, rel=1e-7)
