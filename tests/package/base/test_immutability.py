"""Nothing that a reader does with an argument or a result can spoil a later answer."""

import contextlib
import copy
import pickle

import numpy as np
import pytest
from scipy import sparse

import snl_helpers as snl

BOARD = snl.Board(10, {2: 7, 8: 3})
GAME = snl.Game(BOARD)


@pytest.mark.parametrize(
    ("thing", "name"),
    [
        (BOARD, "size"),
        (GAME.dice, "totals"),
        (GAME, "finish"),
        (GAME.chain, "start"),
        (GAME.length, "mean"),
        (GAME.exact, "mean"),
    ],
    ids=["Board", "Dice", "Game", "Chain", "Length", "Exact"],
)
def test_attributes_cannot_be_set_or_deleted(thing, name):
    with pytest.raises(AttributeError, match=f"cannot be changed.*{name}"):
        setattr(thing, name, 1)
    with pytest.raises(AttributeError, match="cannot be changed"):
        delattr(thing, name)


@pytest.mark.parametrize("name", ["jumps", "ladders", "snakes"])
def test_mappings_are_read_only(name):
    with pytest.raises(TypeError):
        getattr(BOARD, name)[5] = 6


def test_a_board_keeps_its_own_jumps():
    jumps = {2: 7}
    board = snl.Board(10, jumps)
    jumps[2] = 99
    assert board.jumps == {2: 7}


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_a_chain_keeps_its_own_matrix(form):
    P = form([[0.5, 0.5 + 1e-12], [0, 1]])
    chain = snl.Chain(P)
    assert P[0, 1] == 0.5 + 1e-12
    P[0, 0] = 0.25
    assert chain.matrix[0, 0] == pytest.approx(0.5)


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.matrix,
        lambda game: game.visits,
        lambda game: game.remaining,
        lambda game: game.position(2),
        lambda game: game.length.cdf(range(5)),
        lambda game: game.dice.chances,
        lambda game: game.chain.stationary,
    ],
    ids=["matrix", "visits", "remaining", "position", "cdf", "chances", "stationary"],
)
def test_an_array_is_a_copy_or_read_only(ask):
    game = snl.Game(BOARD)
    before = ask(game).copy()
    with contextlib.suppress(ValueError):
        ask(game)[...] = -1
    assert np.array_equal(ask(game), before)


def test_stuck_is_a_copy():
    game = snl.Game(snl.Board(1), "2d6")
    game.stuck.clear()
    game.exact.stuck.clear()
    assert game.stuck == game.exact.stuck == {0: 1}


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))], ids=["copy", "pickle"]
)
def test_a_game_can_be_duplicated_after_use(duplicate):
    game = snl.Game(BOARD)
    mean = game.length.mean
    twin = duplicate(game)
    assert (twin, twin.length.mean) == (game, mean)


@pytest.mark.parametrize("size", [10, 300])
def test_chains_lengths_and_races_can_be_pickled_after_use(size):
    game = snl.Game(snl.Board(size))
    named = snl.Chain({"a": {"a": 0.5, "b": 0.5}, "b": {}})
    things = game.chain, game.length, named, snl.duel(game, named)

    def results(chain, length, named, duel):
        return chain.length.mean, length.mean, length.pmf(5), named.exact.mean, duel.rounds.mean

    expected = results(*things)
    assert results(*pickle.loads(pickle.dumps(things))) == expected
