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
