import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

MIT, CLASSIC, CHUTELESS = snl.boards.MIT, snl.boards.CLASSIC, snl.Board(100)
MIT_GAME = snl.Game(MIT, finish="overshoot")


def mean(P):
    return snl.Chain(P).length.mean


def jump_matrix(board):
    return taught(2)["jump_matrix"](board)


@pytest.mark.claim("which-squares-are-shaded")
def test_which_squares_are_shaded():
    p = MIT_GAME.position(range(101))
    assert set(np.flatnonzero(~p.any(axis=0))) == set(MIT.jumps)
    for t in range(6, 101):
        assert set(np.flatnonzero(p[t] == 0)) == {*MIT.jumps, 0, 2, 3, 5}
    assert p[10, :100].max() < 0.05


@pytest.mark.claim("snakes-are-met-more")
def test_snakes_are_met_more_often_than_ladders():
    taken = {a: MIT_GAME.visits[max(a - 6, 0) : a].sum() / 6 for a in MIT.jumps}
    assert sum(taken[head] for head in MIT.snakes) > sum(taken[foot] for foot in MIT.ladders)


@pytest.mark.claim("catching-up-on-chuteless")
def test_catching_up_on_the_chuteless_board():
    games = [snl.Game(CHUTELESS, finish="overshoot", start=square) for square in range(100)]
    assert 0 < max(snl.duel(games[i], games[i + 20]).first for i in range(80)) < 0.05


@pytest.mark.claim("tails-are-geometric")
def test_the_tails_are_geometric():
    S = MIT_GAME.length.sf(range(2001))
    assert S[68] == pytest.approx(0.01, rel=0.15)
    assert round(np.log10(S[400])) == -18
    assert S[201:] / S[200:-1] == pytest.approx(0.8965, abs=5e-4)
    assert snl.Game(CLASSIC).length.sf(184) == pytest.approx(0.001, rel=0.1)


@pytest.mark.claim("careless-product")
def test_the_careless_product():
    M = taught(2)["exact_move_matrix"](100, 6)
    for board in (MIT, CLASSIC):
        assert not set(board.jumps) & set(board.jumps.values())
        assert mean(M @ jump_matrix(board)) == pytest.approx(snl.Game(board).length.mean)
    awkward = snl.Board(100, {50: 97, 97: 60})
    assert round(mean(M @ jump_matrix(awkward)) - snl.Game(awkward).length.mean) == 2


@pytest.mark.claim("bigger-dice-help-up")
def test_bigger_dice_help_up_to_15_sides():
    means = {s: snl.Game(CLASSIC, s).length.mean for s in range(2, 31)}
    assert [s for s in range(3, 31) if means[s] < means[s - 1]] == list(range(4, 16))
    assert 20 < min(means.values()) < max(means.values()) < 70  # the lower panel's axis


@pytest.mark.claim("likeliest-row-and-column")
def test_the_likeliest_row_and_column():
    grid = snl.Game(CLASSIC, finish="bounce").position(30)[1:].reshape(10, 10)
    grid[1::2] = grid[1::2, ::-1].copy()
    assert (grid.sum(axis=1).argmax(), grid.sum(axis=0).argmax()) == (9, 0)
    grid[9, 0] = 0
    assert grid.sum(axis=1).argmax() == 8
    assert grid.sum(axis=0).argmax() != 0


@pytest.mark.claim("jumps-shift-mean-and-widen")
def test_jumps_shift_the_mean_and_widen_the_spread():
    for board, finish, change, least in [(MIT, "overshoot", -2, 4.8), (CLASSIC, "exact", 6, 4)]:
        jumpy, plain = (snl.Game(each, finish=finish).length for each in (board, CHUTELESS))
        assert round(jumpy.mean - plain.mean) == change
        assert least < jumpy.std / plain.std < 5
        assert snl.Game(board, finish="overshoot").length.longest == np.inf


@pytest.mark.claim("jumping-before-moving-adds")
def test_jumping_before_moving_adds_a_turn():
    M, J = taught(2)["move_matrix"](100, 6), jump_matrix(CLASSIC)
    by_ladder = snl.Chain(M @ J).visits[74:80].sum() / 6
    assert mean(J @ M) - mean(M @ J) == pytest.approx(by_ladder)


@pytest.mark.claim("fibonaccis-snake")
def test_fibonaccis_snake():
    numerators = [1, 2]
    while len(numerators) < 41:
        numerators.append(sum(numerators[-2:]))
    S = snl.Game(snl.Board(4, {3: 1}), 2, "overshoot").length.sf(range(41))
    assert (S * 2.0 ** np.arange(41)).tolist() == numerators


@pytest.mark.claim("race-of-three-takes")
def test_a_race_of_three_takes_half_the_mean():
    game = snl.Game(CLASSIC)
    assert 0.5 < snl.race([game] * 3).rounds.mean / game.length.mean < 0.6


@pytest.mark.claim("removing-snake")
def test_removing_a_snake():
    snakes, before = CLASSIC.snakes, snl.Game(CLASSIC).length.mean
    saved = {head: before - snl.Game(CLASSIC.without(head)).length.mean for head in snakes}
    assert max(snakes, key=saved.get) == max(snakes, key=lambda head: head - snakes[head]) == 87
    assert {head - snakes[head] for head in (93, 95, 98)} == {20}
    assert saved[93] + 0.1 < saved[95] < saved[98] - 0.1
    assert -0.05 < saved[56] < 0


@pytest.mark.claim("ladder-from-80-is-missed")
def test_the_ladder_from_80_is_missed_most():
    without = {foot: snl.Game(CLASSIC.without(foot)).length for foot in CLASSIC.ladders}
    assert max(without, key=lambda foot: without[foot].mean) == 80
    assert max(without, key=lambda foot: without[foot].quantile(0.99)) == 80
    assert max(CLASSIC.ladders, key=lambda foot: CLASSIC.ladders[foot] - foot) != 80


@pytest.mark.claim("small-boards")
def test_the_small_boards_and_quick_checks():
    move_matrix, board = taught(2)["move_matrix"], snl.Board(4, {3: 1})
    P = move_matrix(4, 2) @ jump_matrix(board)
    assert jump_matrix(board).argmax(axis=1).tolist() == [0, 1, 2, 1, 4]
    assert (2 * P[:3]).tolist() == [[0, 1, 1, 0, 0], [0, 1, 1, 0, 0], [0, 1, 0, 0, 1]]
    assert P[3:, 4].tolist() == [1, 1]
    length = snl.Chain(P).length
    assert (length.quantile(0.3), length.quantile(0.5)) == (3, 4)
    assert (move_matrix(100, 6) @ jump_matrix(snl.Board(100, {6: 2})))[0, 2] == pytest.approx(1 / 3)
    six = snl.Game(CHUTELESS, start=99).length
    assert six.cdf([3, 4]) == pytest.approx([91 / 216, 671 / 1296])
    assert (six.quantile(0.5), six.mean) == pytest.approx((4, 6))
    given = snl.Chain([[0, 2 / 5, 3 / 5], [0, 3 / 4, 1 / 4], [0, 0, 1]]).length
    assert given.sf([1, 2]) == pytest.approx([2 / 5, 3 / 10])


@pytest.mark.claim("three-state-length")
def test_a_whole_distribution_by_hand():
    chain, t = snl.Chain(np.array([[2, 2, 0], [1, 1, 2], [0, 0, 4]]) / 4), np.arange(1, 50)
    assert (32 * chain.position([1, 2, 3])).tolist() == [[16, 16, 0], [12, 12, 8], [9, 9, 14]]
    length = chain.length
    assert length.sf(t) == pytest.approx(0.75 ** (t - 1))
    assert length.pmf(t + 1) == pytest.approx(0.75 ** (t - 1) / 4)
    assert (length.mode, length.quantile(0.5), length.mean) == pytest.approx((2, 4, 5))


@pytest.mark.claim("finishing-rows")
def test_the_rows_under_each_finishing_rule():
    rows = {"overshoot": [0, 1, 1, 4], "exact": [3, 1, 1, 1], "bounce": [1, 2, 2, 1]}
    for finish, sixths in rows.items():
        assert 6 * snl.Game(CHUTELESS, finish=finish).matrix[97, 97:] == pytest.approx(sixths)
    board = snl.Board(4, {1: 3, 3: 2})
    M, J = taught(2)["exact_move_matrix"](4, 2), jump_matrix(board)
    stay, P = np.diag(M.diagonal()), snl.Game(board, 2).matrix
    assert np.allclose((M - stay) @ J + stay, P)
    assert (2 * P[3]).tolist() == (2 * M[3]).tolist() == [0, 0, 0, 1, 1]
    assert (2 * (M @ J)[3]).tolist() == [0, 0, 1, 0, 1]
    awkward = snl.Board(100, {50: 97, 97: 60})
    assert snl.Game(awkward).matrix[97, 97] == pytest.approx(1 / 2)
    assert snl.Game(CLASSIC, finish="bounce").matrix[96, 78] == pytest.approx(1 / 3)
    M = snl.Game(CHUTELESS, finish="bounce").matrix
    for board in (CLASSIC, awkward):
        assert np.allclose(M @ jump_matrix(board), snl.Game(board, finish="bounce").matrix)


@pytest.mark.claim("routine-sums")
def test_the_routine_exercises():
    A, B = np.array([[2, 2], [1, 3]]) / 4, np.array([[1, 2], [3, 0]]) / 3
    assert np.allclose(6 * A @ B, [[4, 2], [5, 1]])
    assert (B @ A)[0, 0] == pytest.approx(1 / 3)
    chain = snl.Chain(np.array([[3, 3, 0], [0, 4, 2], [0, 0, 6]]) / 6)
    assert np.allclose(72 * chain.position([2, 3]), [[18, 42, 12], [9, 37, 26]])
    assert 36 * chain.length.sf([1, 2, 3]) == pytest.approx([36, 30, 23])
    assert (chain.length.pmf(3), chain.length.quantile(0.25)) == pytest.approx((7 / 36, 3))
    wait = snl.Game(snl.Board(10), 3, start=9).length
    assert wait.sf([5, 6]) == pytest.approx([32 / 243, 64 / 729])
    assert (wait.mean, wait.quantile(0.9)) == pytest.approx((3, 6))


@pytest.mark.claim("terms-left-out")
def test_the_terms_left_out_of_the_mean():
    later = np.arange(1001, 2001)
    left_out = later @ MIT_GAME.length.pmf(later)
    assert round(left_out / MIT_GAME.length.sf(1000)) == 1010
