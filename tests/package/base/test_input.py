"""Bad input is refused at once with its cause. Good input is accepted in any usual form."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

from snl_helpers import Board, Chain, Dice, Game, Table, simulate

from ..support import close

BOARD = Board(10, {2: 7})
GAME = Game(BOARD)
COIN = [[0.5, 0.5], [0, 1]]

WRONG_VALUES = [
    (lambda: Board(0), "size cannot be 0.*from 1"),
    (lambda: Board(10**12), "size cannot be 1000000000000"),
    (lambda: Board(10, {4: 11}), "end of the jump 4→11.*0 to 10"),
    (lambda: Board(10, {4: -1}), "end of the jump 4→-1"),
    (lambda: Board(10, {12: 4}), "start of the jump 12→4"),
    (lambda: Board(10, {0: 4}), "start of the jump 0→4"),
    (lambda: Board(10, {10: 4}), "10→4 starts on the last square"),
    (lambda: Board(10, {4: 4}), "4→4 leads to itself"),
    (lambda: Board(10, [(4, 7), (4, 2)]), "4 jumps both to 7 and to 2"),
    (lambda: BOARD.with_jumps({3: 30}), "jump 3→30"),
    (lambda: BOARD.without(7), r"No jump starts on square 7.*\[2\]"),
    (lambda: Dice(0), "sides cannot be 0.*from 1"),
    (lambda: Dice(6, count=0), "number of dice cannot be 0"),
    (lambda: Dice(10**9), "sides cannot be 1000000000"),
    (lambda: Dice.parse("2d6+1"), r"'2d6\+1' as dice.*'2d6'"),
    (lambda: Dice.parse(""), "'' as dice"),
    (lambda: Dice.parse("0d6"), "number of dice cannot be 0"),
    (lambda: Dice.from_faces([]), "no faces"),
    (lambda: Dice.from_faces([1, -2]), "face cannot be -2"),
    (lambda: Dice.from_weights({1: 2, 3: -1}), "weight of face 3 cannot be -1"),
    (lambda: Dice.from_weights({1: math.nan}), "weight of face 1 cannot be nan"),
    (lambda: Dice.from_weights({1: math.inf}), "weight of face 1 cannot be inf"),
    (lambda: Dice.from_weights({1: 0}), "no positive weight"),
    (lambda: Dice.from_weights({1: 1, 2: 10**400}), "chance below"),
    (lambda: Game(BOARD, dice=-1), "sides cannot be -1"),
    (lambda: Game(BOARD, finish="bonuce"), "'bonuce'.*'overshoot'.*Did you mean 'bounce'"),
    (lambda: Game(BOARD, finish="EXACT"), "Did you mean 'exact'"),
    (lambda: Game(BOARD, start=11), "start cannot be 11.*0 to 10"),
    (lambda: Game(BOARD, start=-1), "start cannot be -1"),
    (lambda: Game(Board(10**6), 100), "1,000,000 squares with 100 totals"),
    (lambda: GAME.move(11, 1), "square cannot be 11"),
    (lambda: GAME.move(-1, 1), "square cannot be -1"),
    (lambda: GAME.move(1, -1), "roll cannot be -1"),
    (lambda: GAME.position(-1), "t cannot be -1"),
    (lambda: GAME.position(2.5), r"t cannot be 2\.5"),
    (lambda: GAME.entropy(3, base=1), "base cannot be 1"),
    (lambda: GAME.length.pmf([1, 2.5]), r"t cannot be 2\.5"),
    (lambda: GAME.length.cdf(math.nan), "t cannot be nan"),
    (lambda: GAME.length.quantile(99), r"cannot be 99.*0\.99"),
    (lambda: GAME.length.quantile(math.nan), "cannot be nan"),
    (lambda: Chain([[1, 0], [0.5, 0.4]]), r"Row 1 .* sums to 0\.9, not 1\. Row i must"),
    (lambda: Chain([[1, 0], [0, 0]]), "Row 1 .* sums to 0,"),
    (lambda: Chain([[0.5, 0], [0.5, 1]]), r"Row 0 .* sums to 0\.5.*columns.*transpose"),
    (lambda: Chain(sparse.csr_array(np.transpose(COIN))), "columns.*transpose"),
    (lambda: Chain([[0.333] * 3] * 3), r"Row 0 .* sums to 0\.999"),
    (lambda: Chain([[1, 0], [-0.5, 1.5]]), r"\[1, 0\] .* is -0\.5"),
    (lambda: Chain([[1, math.nan], [0, 1]]), r"\[0, 1\] .* is nan"),
    (lambda: Chain([[0.5, 0.5]]), r"shape \(1, 2\).*square"),
    (lambda: Chain([]), "shape.*square"),
    (lambda: Chain([[0.5, 0.5], [1]]), "rows of different lengths"),
    (lambda: Chain(COIN, start=2), "start cannot be 2.*0 to 1"),
    (lambda: Chain(COIN, goal=[1, 2]), "goal state cannot be 2"),
    (lambda: Chain(COIN, goal=[]), "goal is empty"),
    (lambda: simulate(GAME, games=0), "games cannot be 0"),
    (lambda: simulate(GAME, rng=-1), "seed rng cannot be -1"),
    (lambda: Table(["a", "b"], [[1]]), "1 cells and the header has 2"),
]

WRONG_TYPES = [
    (lambda: Board(10.5), r"size must be a whole number, not the float 10\.5"),
    (lambda: Board(True), "size .* bool True"),
    (lambda: Board(np.True_), "size .* bool True"),
    (lambda: Board("10"), "size .* str '10'"),
    (lambda: Board(10, {2.5: 7}), r"start of the jump .* 2\.5"),
    (lambda: Board(10, {2: True}), "end of the jump .* bool"),
    (lambda: Board(10, [2, 7]), r"dict .* not \[2, 7\]"),
    (lambda: Board(10, name=3), "name must be text, not 3"),
    (lambda: Dice(Fraction(7, 2)), r"sides .* Fraction\(7, 2\)"),
    (lambda: Dice(6, count=True), "number of dice .* bool"),
    (lambda: Dice.parse(6), "not 6.*2d6"),
    (lambda: Dice.from_faces("123"), "list .* not '123'"),
    (lambda: Dice.from_faces([1, 2.5]), r"face .* 2\.5"),
    (lambda: Dice.from_weights([1, 3]), r"dict .* not \[1, 3\]"),
    (lambda: Dice.from_weights({1: "3"}), "weight of face 1 .* '3'"),
    (lambda: Dice.from_weights({1: True}), "weight of face 1 .* True"),
    (lambda: Game(100), "Expected a Board, not 100"),
    (lambda: Game(BOARD, dice=True), "sides .* bool"),
    (lambda: Game(BOARD, dice=2.5), r"sides .* 2\.5"),
    (lambda: Game(BOARD, dice=[1, 2]), r"\[1, 2\] as dice.*from_faces"),
    (lambda: Game(BOARD, finish=None), "finish .* 'exact'.* not None"),
    (lambda: Game(BOARD, start=1.5), r"start .* 1\.5"),
    (lambda: GAME.position(True), "t must hold numbers, not .*True"),
    (lambda: GAME.length.sf("3"), "t must hold numbers, not '3'"),
    (lambda: Chain([["1"]]), "matrix must hold numbers, not '1'"),
    (lambda: Chain([[1j]]), "matrix must hold numbers, not 1j"),
    (lambda: Chain(COIN, goal=0.5), r"goal state .* 0\.5"),
    (lambda: simulate(BOARD), "Expected a Game"),
    (lambda: simulate(GAME, games=2.5), r"games .* 2\.5"),
]


@pytest.mark.parametrize(("call", "message"), WRONG_VALUES, ids=[m for _, m in WRONG_VALUES])
def test_wrong_value(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("call", "message"), WRONG_TYPES, ids=[m for _, m in WRONG_TYPES])
def test_wrong_type(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_serve_and_do_not_overflow(kind):
    game = Game(Board(kind(127), {kind(3): kind(120)}), kind(100), "bounce", kind(1))
    assert repr(game.board) == "Board(127, {3: 120})"
    assert game == Game(Board(127, {3: 120}), 100, "bounce", 1)
    assert game.move(kind(120), kind(100)) == 127 - 93
    assert Chain(COIN, kind(0), kind(1)).length.pmf(kind(127)) == close(2.0**-127)


def test_numpy_arrays_serve_as_jumps_faces_and_goals():
    assert Board(10, np.array([[2, 7]])) == BOARD
    assert Dice.from_faces(np.arange(1, 7)) == Dice(6)
    assert Dice.from_weights(dict(enumerate(np.array([0, 0.5, 0.5])))) == Dice(2)
    assert Chain(COIN, goal=np.array([1, 0])).goal == (0, 1)


def test_fractions_serve_as_chances():
    length = Chain([[Fraction(2, 3), Fraction(1, 3)], [0, 1]]).length
    assert length.mean == close(3)
    assert length.quantile(Fraction(5, 9)) == 2


@pytest.mark.parametrize(
    "P",
    [
        np.full((10, 10), 0.1),
        np.full((3, 3), 1 / 3, dtype=np.float32),
        [[0.3333333333] * 3] * 3,
        [[0.9, 0.1, 1 - 0.9 - 0.1]] * 3,
        [[1 + 1e-15, 0], [0, 1]],
    ],
    ids=["tenths", "single precision", "ten digits", "just below 0", "just above 1"],
)
def test_rounding_is_accepted_and_removed(P):
    matrix = Chain(P).matrix
    assert matrix == close(P, margin=1e-7)
    assert 0 <= matrix.min() <= matrix.max() <= 1
    assert matrix.sum(axis=1) == close(np.ones(len(P)), rel=1e-15)
