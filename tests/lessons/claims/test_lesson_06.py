import functools

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from ..sources import taught

BOARD, SIDES = snl.boards.FREAKONOMETRICS, range(2, 21)  # the slider's range
GAME, TURNS = snl.Game(BOARD, finish="overshoot"), range(201)


def entropies(rows):
    return np.array([taught(6)["entropy"](p) for p in rows])


@functools.cache
def curve(sides=6, finish="overshoot"):
    return snl.Game(BOARD, sides, finish).entropy(TURNS)


@pytest.mark.claim("peak-and-return")
def test_the_peak_and_the_return():
    H = entropies(GAME.position(TURNS))
    assert H.argmax() == 10 < GAME.length.mean / 3
    assert H.max() == pytest.approx(4.21974542536)
    assert [t for t in range(2, 201) if H[t] < np.log(6)] == list(range(35, 201))


@pytest.mark.claim("squares-in-use")
def test_the_squares_in_use():
    p = GAME.position(TURNS)
    assert np.count_nonzero(p[10]) == np.count_nonzero(p[30]) == 80
    assert np.count_nonzero(p[1:].sum(axis=0)) == 100 - len(BOARD.jumps) == 85
    assert p[30, 100] > 1 / 2


@pytest.mark.claim("peak-at-every-setting")
def test_the_peak_at_every_setting():
    curves = np.array([[curve(s, finish) for finish in oracle.FINISHES] for s in SIDES])
    turns, heights = curves.argmax(axis=2), curves.max(axis=2)
    later = [(SIDES[i], oracle.FINISHES[j]) for i, j in np.argwhere(np.diff(turns, axis=0) > 0)]
    assert later == [(7, "bounce")]  # the one place where a further side delays the peak
    assert (turns.min(), turns.max()) == (4, 21)
    assert 4 < heights.min() < heights.max() < np.log(85)
    assert np.ptp(turns, axis=1).max() == 1
    assert np.ptp(heights, axis=1).max() < 0.06


@pytest.mark.claim("few-pieces-feel-rule")
def test_few_pieces_feel_the_rule():
    for s in SIDES:
        too_large = np.clip(np.arange(100) + s - 100, 0, None) / s
        before = snl.Game(BOARD, s, "overshoot").position(range(curve(s).argmax()))
        assert (before[:, :100] @ too_large).sum() < 0.05


@pytest.mark.claim("finishing-rule-changes-decline")
def test_the_finishing_rule_changes_the_decline():
    for s in SIDES:
        gap = np.ptp([curve(s, finish) for finish in oracle.FINISHES], axis=0).max()
        assert gap == 0 if s == 2 else gap > 0.3


@pytest.mark.claim("chuteless-peak")
def test_the_chuteless_peak():
    heights = []
    for n in (25, 100, 400, 1600):
        walk = snl.Game(snl.Board(n), finish="overshoot")
        H = walk.entropy(range(n // 2))
        assert 0.001 < walk.length.cdf(H.argmax()) < 0.04
        heights.append(H.max())
    assert np.diff(heights) == pytest.approx(np.log(2), abs=0.1)
    assert heights[1] < curve()[5]


@pytest.mark.claim("why-entropy-falls")
def test_why_the_entropy_falls():
    p, H = GAME.position(TURNS)[:, :100], curve()
    S = GAME.length.sf(TURNS)
    where = entropies(p / S[:, None])
    assert where[3:].min() > 3
    assert where[100] / where[50] > 0.95
    by_where = S[1:] * np.diff(where)  # the part of each turn's change that is not due to S
    assert (by_where[20:] / np.diff(H)[20:]).max() < 1 / 2
    assert (by_where[50:] / np.diff(H)[50:]).max() < 1 / 10


@pytest.mark.claim("long-games-linger-in-top")
def test_long_games_linger_in_the_top_three_rows():
    P = GAME.matrix
    assert not P[71:, :71].any()
    lower, top = (max(abs(np.linalg.eigvals(Q))) for Q in (P[:71, :71], P[71:100, 71:100]))
    assert lower < top
    late = GAME.position(200)
    assert late[71:100].sum() / late[:100].sum() > 0.9999


@pytest.mark.claim("classic-peak")
def test_the_classic_peak():
    classic = snl.Game(snl.boards.CLASSIC)
    assert classic.entropy(TURNS).argmax() == 11
    assert classic.length.mean > GAME.length.mean
    assert max(classic.length.cdf(11), GAME.length.cdf(10)) < 0.04


@pytest.mark.claim("single-guess-is-hardest")
def test_a_single_guess_is_hardest_on_turn_8():
    assert GAME.position(TURNS).max(axis=1).argmin() == 8


@pytest.mark.claim("bell-curve-gives-entropy")
def test_the_bell_curve_gives_the_entropy_of_a_total():
    totals = [snl.Dice(6, count=t).chances for t in range(1, 101)]
    bell = np.log(2 * np.pi * np.e * 35 * np.arange(1, 101) / 12) / 2
    excess = bell - entropies(totals)
    assert excess[0] > 0.1
    assert abs(excess[4:]).max() < 0.005


@pytest.mark.claim("wall-of-ladders-makes")
def test_a_wall_of_ladders_makes_two_peaks():
    def dip(first):
        wall = dict.fromkeys(range(first, first + 6), 40)
        H = snl.Game(snl.Board(100, wall)).entropy(range(13))
        assert H.argmax() == 12
        return max(np.maximum.accumulate(H) - H)

    assert dip(7) > dip(21) > 0.1
