import functools
import math

import numpy as np
import pytest

import snl_helpers as snl

from ..sources import taught

CLASSIC = snl.boards.CLASSIC
SIDES, TURNS = range(2, 101), np.arange(801)


@functools.cache
def game(s):
    return snl.Game(CLASSIC, s)


@functools.cache
def sf(s):
    return game(s).length.sf(TURNS)


@functools.cache
def pmf(s):
    return game(s).length.pmf(TURNS)


def mean(s):
    return game(s).length.mean


def lead_of(first, second):
    wins, losses, _ = taught(7)["outcomes"](first, second)
    return wins - losses


def lead(a, b):
    return lead_of(game(a), game(b))


@pytest.mark.claim("fastest-and-champion-among")
def test_the_fastest_and_the_champion_among_all_dice():
    assert min(SIDES, key=mean) == 15
    assert all(lead(22, s) > 0 for s in SIDES if s != 22)


@pytest.mark.claim("dice-larger-than-board")
def test_dice_larger_than_the_board_are_slower_on_every_turn():
    assert (sf(101) >= sf(100) - 1e-15).all()
    assert (sf(150) >= sf(101) - 1e-15).all()


@pytest.mark.claim("best-die-for-each")
def test_the_best_die_for_each_quantile():
    def best(q):
        turns = {s: game(s).length.quantile(q) for s in range(2, 31)}
        return [s for s in turns if turns[s] == min(turns.values())]

    assert min(best(0.5)) > 15 > max(best(0.9))
    middles = [np.mean(best(q)) for q in (0.5, 0.9, 0.99, 0.999)]
    assert (np.diff(middles) < 0).all()


@pytest.mark.claim("which-dice-beat-d15")
def test_which_dice_beat_d15_and_d17():
    def beaten_by(b):
        return [a for a in SIDES if a != b and lead(a, b) > 0]

    assert beaten_by(15) == list(range(16, 24))
    assert beaten_by(17) == [22]
    assert all({17, 22} <= set(beaten_by(s)) for s in range(18, 22))


@pytest.mark.claim("closest-duel")
def test_the_closest_duel():
    assert 0 < lead(22, 17) < 0.001
    assert 2e6 < (2 / lead(22, 17)) ** 2 < 1e8  # games until two standard errors match the lead


@pytest.mark.claim("mean-and-duel-add")
def test_the_mean_and_the_duel_add_up_one_gap():
    for a in range(10, 31):
        for b in range(10, 31):
            gap = sf(b) - sf(a)
            weighted = gap[:-1] * (pmf(b)[:-1] + pmf(b)[1:])
            assert gap.sum() == pytest.approx(mean(b) - mean(a), abs=1e-6)
            assert weighted.sum() == pytest.approx(lead(a, b), abs=1e-12)
            assert abs(gap).max() < 0.165  # the tops of the axes
            assert abs(weighted).max() < 0.01


@pytest.mark.claim("when-each-die-is-ahead")
def test_when_each_die_is_ahead():
    def gap(a, b):
        return np.round(sf(b) - sf(a), 12)[:101]

    assert (gap(22, 15)[:23] >= 0).all()
    assert (gap(22, 15)[23:] < 0).all()
    assert sf(22)[70] * sf(15)[70] < 0.002
    assert np.argmax(gap(30, 15) < 0) < 23
    assert gap(30, 15).min() < gap(22, 15).min()
    assert lead(30, 15) < 0 < mean(30) - mean(15)
    assert (gap(15, 10) >= 0).all()


@pytest.mark.claim("big-die-loses-its-time")
def test_the_big_die_loses_its_time_near_the_end():
    assert game(22).visits[:78].sum() < game(15).visits[:78].sum()
    assert game(22).visits[78:].sum() > game(15).visits[78:].sum()
    assert sf(22)[70] > 2 * sf(15)[70]


@pytest.mark.claim("going-first")
def test_going_first():
    assert snl.duel(game(6), game(6)).tie > lead(22, 15)
    assert snl.duel(game(22), game(15)).tie > abs(lead(22, 15))


@pytest.mark.claim("d144-is-largest-to-beat")
def test_d144_is_the_largest_to_beat_the_plodder():
    board = snl.Board(100)
    plodder = snl.Game(board, 1)
    winners = [s for s in range(100, 300) if lead_of(snl.Game(board, s), plodder) > 0]
    assert winners == list(range(100, 145))
    assert winners[-1] == math.floor(100 / math.log(2))


@pytest.mark.claim("head-start-that-offsets")
def test_the_head_start_that_offsets_going_first():
    rivals = {i: snl.Game(CLASSIC, start=i) for i in range(21) if i not in CLASSIC.jumps}
    first = {i: snl.duel(game(6), rival, "alternate").first for i, rival in rivals.items()}
    assert [i for i in first if first[i] > first[0]] == [2, 5]
    assert min(i for i in first if first[i] < 0.5) == 8
    assert min(first, key=lambda i: abs(first[i] - 0.5)) == 10
    assert first[8] < first[10]


@pytest.mark.claim("best-die-against-crowd")
def test_the_best_die_against_a_crowd():
    best = {k: max(range(2, 61), key=lambda s: pmf(s) @ sf(22) ** k) for k in range(1, 11)}
    assert [best[k] for k in (1, 3, 10)] == [22, 28, 43]
    steps = np.diff(list(best.values()))
    assert steps.min() == 0
    assert steps.max() > 10


@pytest.mark.claim("champion-belongs-to-its-board")
def test_the_champion_belongs_to_its_board():
    def lead_on(board):
        return lead_of(snl.Game(board, 22), snl.Game(board, 17))

    assert [head for head in CLASSIC.snakes if lead_on(CLASSIC.without(head)) > 0] == [62]
    assert all(lead_on(CLASSIC.without(foot)) > lead_on(CLASSIC) for foot in CLASSIC.ladders)
