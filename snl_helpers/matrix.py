"""The transition matrix of a game.

    P[i, j] = the sum of chance(roll), over the rolls with end(i, roll) = j

Lesson 1 builds it with two loops, and this is the same thing:

    for square in range(size + 1):
        for roll, chance in zip(dice.totals, dice.chances):
            P[square, rules.end(square, roll)] += chance

If some rolls earn another, let A hold those rolls and B the rest. A turn is any number of the
first kind and then one of the second, so P = (I + A + A² + …) B.
"""

from collections import Counter

import numpy as np
from scipy import sparse

from ._base.types import Flags, Floats, Ints, Sparse
from ._numerics.elimination import CLOCK, Row
from .dice import Dice
from .rules import Rules


def transition_matrix(rules: Rules, dice: Dice) -> Sparse:
    """P, with a row and a column for each square from 0 to the last."""
    if rules.again is None:
        return _added_up(table_of_ends(rules, dice), dice.chances)
    return whole_turn(*one_roll(rules, dice))


def one_roll(rules: Rules, dice: Dice) -> tuple[Sparse, Sparse]:
    """A and B: the rolls that earn another, and those that end the turn."""
    ends = table_of_ends(rules, dice)
    again = table_of_repeats(rules, dice, ends)
    A = _added_up(ends, np.where(again, dice.chances, 0))
    B = _added_up(ends, np.where(again, 0, dice.chances))
    return A, B


def whole_turn(A: Sparse, B: Sparse) -> Sparse:
    """(I + A + A² + …) B."""
    P = B.copy()
    while A.nnz:  # each pass doubles the number of terms, until they are too small for a float
        P = P + A @ P
        A = A @ A
    P.sort_indices()
    P.data /= np.repeat(P.sum(axis=1), np.diff(P.indptr))  # undo the drift from rounding
    return P


def chosen_rows(matrices: list[Sparse], picks: Ints) -> Sparse:
    """The matrix whose row i is row i of `matrices[picks[i]]`."""
    n = len(picks)
    return sparse.csr_array(sparse.vstack(matrices))[n * picks + np.arange(n)]


def table_of_ends(rules: Rules, dice: Dice) -> Ints:
    """Entry [i, k] is where a piece on square i ends when it rolls the k-th total."""
    squares = np.arange(rules.board.size + 1)
    return rules.end(squares.reshape(-1, 1), np.array(dice.totals))


def table_of_repeats(rules: Rules, dice: Dice, ends: Ints) -> Flags:
    """Entry [i, k] says whether the turn then goes on."""
    return rules.rolls_again(ends, np.array(dice.totals))


def _added_up(ends: Ints, chances: Floats) -> Sparse:
    """The matrix made by P[i, ends[i, k]] += chances[k], for every i and k.

    Every row has the same number of terms, so scipy can be given its own layout of a sparse
    matrix. On a large board that is over ten times as quick as a list of entries.
    """
    squares, totals = ends.shape
    terms = np.broadcast_to(chances, ends.shape).flatten()
    row_starts = totals * np.arange(squares + 1, dtype=np.int32)
    P = sparse.csr_array((terms, ends.astype(np.int32).ravel(), row_starts), (squares, squares))
    P.sum_duplicates()
    P.eliminate_zeros()
    P.data = np.minimum(P.data, 1)  # six sixths may be rounded to a little more
    return P


def _whole_rows(
    rules: Rules, options: list[Dice], picks: Ints | None, squares: list[int]
) -> dict[int, Row]:
    """Return {square: {next square: whole-number weight}}, for exact fractions.

    On square i the dice are `options[picks[i]]`, or with no picks, the only option.
    A piece that must roll again is given a state of its own, on which no new turn begins.
    """
    midway = rules.board.size + 1  # added to a square, this gives that state
    onward = {}
    for dice in options:
        ends = table_of_ends(rules, dice)
        onward[dice] = np.where(table_of_repeats(rules, dice, ends), ends + midway, ends)
    rows: dict[int, Row] = {}
    waiting = list(squares)
    while waiting:
        state = waiting.pop()
        if state in rows:
            continue
        square = state % midway
        dice = options[0 if picks is None else picks[square]]
        row = Counter({CLOCK: sum(dice.weights) if state < midway else 0})
        for end, weight in zip(onward[dice][square].tolist(), dice.weights, strict=True):
            row[end] += weight
        rows[state] = dict(row)
        waiting += [end for end in row if end >= midway]
    return rows
