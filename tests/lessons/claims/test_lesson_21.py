import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import rel_entr

import snl_helpers as snl

from ..sources import taught

GAME = snl.Game(snl.boards.CLASSIC)
P = GAME.matrix


def loaded(weight):
    return snl.Dice.from_weights({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: weight})


def evidence(weight):
    return rel_entr(loaded(weight).chances, 1 / 6).sum()


def accused(weight, A, six, rolls=3000):
    """The chance of an accusation on each roll, by the count of faces that are not sixes."""
    down, up = np.log(6 * loaded(weight).chances[[0, 5]])
    others, chances = np.eye(1, rolls + 1)[0], np.zeros(rolls + 1)
    for t in range(1, rolls + 1):
        others[1 : t + 1] = six * others[1 : t + 1] + (1 - six) * others[:t]
        others[0] *= six
        most = math.floor((t * up - math.log(A)) / (up - down))
        chances[t] = others[: max(most + 1, 0)].sum()
        others[: max(most + 1, 0)] = 0
    return chances


def mean_rolls(weight, A, rolls=3000):
    return accused(weight, A, weight / (5 + weight), rolls) @ np.arange(rolls + 1)


def assert_the_lesson_agrees(monkeypatch, weight, A, six):
    """Compare its 2,000 rolls with `accused`. Its line is at 100, so the steps are scaled."""
    steps = np.log(6 * loaded(weight).chances) * math.log(100) / math.log(A)
    monkeypatch.setitem(taught(21), "steps", steps)
    expected = 1 - accused(weight, A, six, 2000).cumsum()
    np.testing.assert_allclose(taught(21)["not_yet_accused"](six), expected, rtol=0, atol=1e-12)


@pytest.mark.claim("three-moves-of-four")
def test_three_moves_of_four():
    fitted = snl.Chain.fit([[0, 1, 2, 4], [0, 2, 1, 1, 2, 4], [0, 1, 2, 4]], goal=4)
    row, ends = fitted.index(2), [fitted.index(4), fitted.index(1)]
    moves, best = fitted.counts[row, ends], fitted.matrix[row, ends]
    assert moves.tolist() == [3, 1]
    ratio = ((1 / 2 / best) ** moves).prod()
    assert ratio > 1 / 2
    assert ratio**100 < 1e-20


@pytest.mark.claim("no-matrix-on-grid")
def test_no_matrix_on_a_grid_beats_counting():
    paths = [[0, 0, 1, 0, 0, 0], [1, 1, 0, 1]]

    def likelihood(rows):
        return math.prod(rows[i][j] for path in paths for i, j in itertools.pairwise(path))

    C = taught(21)["count"](paths, 2)
    grid = itertools.product([(Fraction(k, 30), 1 - Fraction(k, 30)) for k in range(31)], repeat=2)
    assert np.array(max(grid, key=likelihood), float) == pytest.approx(C / C.sum(axis=1)[:, None])


@pytest.mark.claim("error-bars-cover-truth")
def test_the_error_bars_cover_the_truth():
    rng = np.random.default_rng(0)
    C = taught(21)["count"]([GAME.play(rng).squares for _ in range(600)], 101)
    i, j = np.nonzero(np.isclose(P, 1 / 6) & (C.sum(axis=1) > 0)[:, None])
    share, error = taught(21)["estimate"](C[i, j], C.sum(axis=1)[i])
    assert np.mean(abs(share - 1 / 6) < 2 * error) == pytest.approx(0.95, abs=0.03)


@pytest.mark.claim("kept-shares-by-carrying")
def test_the_kept_shares_by_carrying_the_counts_forward(monkeypatch):
    monkeypatch.setitem(taught(21), "game", GAME)
    monkeypatch.setitem(taught(21), "P", P)
    moves = [np.eye(101)[GAME.move(np.arange(100), face)] / 6 for face in range(1, 7)]
    where, counts, kept = np.eye(101)[0], np.zeros((6, 101)), np.zeros(6)
    for turn in range(1, 801):
        counts = counts[:, :100] @ P[:100] + [where[:100] @ move for move in moves]
        where, kept = where[:100] @ P[:100], kept + counts[:, 100]
        if turn in (10, 15):
            assert taught(21)["kept_shares"](turn) == pytest.approx(kept / kept.sum())
        if turn == 15:
            assert counts[:, :100].sum(axis=1) + kept == pytest.approx(
                [GAME.length.sf(range(15)).sum() / 6] * 6
            ), "Bedtime is harmless, if the unfinished games are kept too."
    assert kept == pytest.approx([GAME.length.mean / 6] * 6)


@pytest.mark.claim("walds-bounds")
@pytest.mark.parametrize(("weight", "A"), [(2, 10), (2, 100), (2, 1000), (3, 10), (3, 1000)])
def test_walds_bounds(monkeypatch, weight, A):
    for six in (1 / 6, weight / (5 + weight)):
        assert_the_lesson_agrees(monkeypatch, weight, A, six)
    step = math.log(6 * weight / (5 + weight))
    assert accused(weight, A, 1 / 6).sum() <= 1 / A
    assert accused(weight, A, weight / (5 + weight)).sum() == pytest.approx(1)
    assert math.log(A) <= evidence(weight) * mean_rolls(weight, A) <= math.log(A) + step


@pytest.mark.claim("how-many-games")
def test_how_many_games():
    assert evidence(2) == pytest.approx(0.0438913718, abs=1e-10)
    game = snl.Game(snl.boards.CLASSIC, loaded(2)).length.mean
    assert round(mean_rolls(2, 100) / game) == 3
    cheat, honest = (taught(21)["trial"](six, 80, 1 / 19)[1] for six in (2 / 7, 1 / 6))
    assert (round(cheat / game), round(honest / GAME.length.mean)) == (3, 2)
    assert (round(192 / game), round(192 / GAME.length.mean), round(192 / cheat)) == (5, 5, 2)
    assert honest < cheat


@pytest.mark.claim("walds-bounds-with-two")
@pytest.mark.parametrize(("A", "B"), [(2, 0.5), (10, 0.01), (100, 0.05), (1000, 0.9)])
def test_walds_bounds_with_two_boundaries(A, B):
    (alpha, _), (caught, _) = (taught(21)["trial"](six, A, B) for six in (1 / 6, 2 / 7))
    assert 0 < alpha <= caught / A
    assert 0 < 1 - caught <= B * (1 - alpha)


@pytest.mark.claim("two-boundaries-beat-bound")
def test_two_boundaries_beat_the_bound_for_one():
    """By playing. The lesson follows the distribution."""
    rng, games = np.random.default_rng(1), 200_000
    W, rolls = np.zeros(games), np.zeros(games)
    while len(going := np.flatnonzero((-math.log(19) < W) & (math.log(80) > W))):
        W[going] += np.log(np.where(rng.random(len(going)) < 2 / 7, 12 / 7, 6 / 7))
        rolls[going] += 1
    caught, mean = taught(21)["trial"](2 / 7, 80, 1 / 19)
    assert np.mean(W > 0) == pytest.approx(caught, abs=4 * (W > 0).std() / games**0.5)
    assert rolls.mean() == pytest.approx(mean, abs=4 * rolls.std() / games**0.5)
    assert caught > 19 / 20 > 1 / 100 > taught(21)["trial"](1 / 6, 80, 1 / 19)[0]
    assert mean < math.log(100) / evidence(2)


@pytest.mark.claim("caution-is-cheap-and-subtlety")
def test_caution_is_cheap_and_subtlety_dear(monkeypatch):
    for weight in (1.5, 1.25):
        assert_the_lesson_agrees(monkeypatch, weight, 100, weight / (5 + weight))
    waits = [mean_rolls(weight, 100, 12_000) for weight in (2, 1.5, 1.25)]
    assert mean_rolls(2, 1000) / waits[0] == pytest.approx(1.5, abs=0.05)
    assert round(waits[1] / waits[0]) == 3
    assert waits[2] / waits[1] > 3


@pytest.mark.claim("test-of-markov-property")
def test_the_test_of_the_markov_property_raises_few_false_alarms():
    assert P[26, 31:].sum() == pytest.approx(1 / 2)
    rng, weather = np.random.default_rng(1), np.array([0.2, 0.5])
    days = np.zeros((600, 2000), dtype=int)
    for t in range(1, 600):
        days[t] = rng.random(2000) < weather[days[t - 1]]
    groups = [(days[:-2] == before) & (days[1:-1] == 1) for before in (0, 1)]
    counts = [(group * x).sum(axis=0) for group in groups for x in (days[2:], 1)]
    gaps = [float(taught(21)["compare"](*record)[2]) for record in zip(*counts, strict=True)]
    assert np.mean(np.array(gaps) > 2) == pytest.approx(0.05, abs=0.02)


@pytest.mark.claim("fitted-chain-has-records")
def test_a_fitted_chain_has_the_records_mean():
    rng = np.random.default_rng(2)
    for games in range(1, 12):
        paths = [GAME.play(rng).squares for _ in range(games)]
        fitted = snl.Chain.fit(paths, goal=100)
        assert fitted.length.mean == pytest.approx(np.mean([len(path) - 1 for path in paths]))


@pytest.mark.claim("finished-games-when-some")
def test_finished_games_when_some_never_finish():
    game = snl.Game(snl.Board(4), snl.Dice.from_faces([2, 3]))
    assert game.finish_probability == pytest.approx(1 / 2)
    assert 2 / game.length.mean_if_finished == pytest.approx(2 / 3)


@pytest.mark.claim("where-hidden-die-loses")
def test_where_a_hidden_die_loses_evidence():
    game = snl.Game(snl.boards.CLASSIC, loaded(2))
    lost = (game.visits * (evidence(2) - rel_entr(game.matrix, P).sum(axis=1)))[:100]
    assert lost.min() > -1e-12
    assert lost[[96, 97, 99]].sum() > lost.sum() / 2


@pytest.mark.claim("five-games-reveal")
def test_what_five_games_reveal():
    rng, live = np.random.default_rng(21), GAME.chain.in_play
    C = taught(21)["count"]([GAME.play(rng).squares for _ in range(5)], 101)[live]
    assert ((C > 0).sum(), (P[live] > 0).sum()) == (178, 475)
    assert (C.sum(axis=1) == 0).sum() == 4
