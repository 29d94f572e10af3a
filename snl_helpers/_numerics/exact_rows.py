"""A chain's chances with no rounding, as rows of whole numbers.

A state's row holds a weight for each next state, in proportion to its chance, and under CLOCK the
sum of those weights. A turn with several rolls passes through extra states, numbered above the
chain's own. No turn begins on those, so their rows have 0 under CLOCK.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from .._base.checks import shown
from .._base.types import Sparse
from .elimination import CLOCK, Row, endings

#: Gives {state: row} for the states asked for, and for any extra states that their turns need.
ExactRows = Callable[[list[int]], dict[int, Row]]
#: For each state, pairs (number of the next state, chance). Repeats add up.
Moves = list[list[tuple[int, Any]]]
OPENING = -2  # a state before the start, whose one move takes no turn


def from_moves(moves: Moves | Sparse, names: Sequence[Any], states: list[int]) -> dict[int, Row]:
    """The rows for chances that were given as Fractions, or as short decimals."""
    rows = {}
    for i in states:
        if isinstance(moves, list):
            pairs = moves[i]
        else:
            row = slice(moves.indptr[i], moves.indptr[i + 1])
            pairs = list(zip(moves.indices[row].tolist(), moves.data[row].tolist(), strict=True))
        rows[i] = one_turn(as_fractions(pairs, f"from {shown(names[i])}"))
    return rows


def renumbered(rows_of: ExactRows, order: list[int], states: list[int]) -> dict[int, Row]:
    """The rows, once the state that was numbered `order[k]` is numbered k."""
    new = {old: k for k, old in enumerate(order)}
    rows = rows_of([order[k] for k in states])
    return {new.get(i, i): {new.get(j, j): w for j, w in row.items()} for i, row in rows.items()}


def chances(rows_of: ExactRows, states: list[int]) -> dict[int, dict[int, Fraction]]:
    """Return {state: {next state: chance}} for a whole turn, with no extra states."""
    rows = rows_of(states)
    extra = rows.keys() - set(states)
    found = {}
    for i in states:
        turn = {OPENING: rows[i]}
        waiting = list(extra.intersection(rows[i]))
        for k in waiting:  # the list grows as the loop runs
            if k not in turn:
                turn[k] = rows[k]
                waiting += extra.intersection(rows[k])
        weights = endings(turn, OPENING) if waiting else dict(rows[i])
        del weights[CLOCK]
        total = sum(weights.values())
        found[i] = {j: Fraction(weight, total) for j, weight in weights.items()}
    return found


def one_turn(chances: Mapping[int, Fraction]) -> Row:
    """The row of a state whose turn has these chances."""
    row = whole_numbers(chances)
    return row | {CLOCK: sum(row.values())}


def whole_numbers(chances: Mapping[int, Fraction]) -> Row:
    """Whole numbers in proportion to these chances."""
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    return {state: int(chance * scale) for state, chance in chances.items()}


def as_fractions(moves: list[tuple[int, Any]], what: str) -> dict[int, Fraction]:
    """The chance of each state, from pairs whose chances sum to exactly 1."""
    exact = [(state, _fraction(chance)) for state, chance in moves if chance > 0]
    totals: dict[int, Fraction] = {}
    for state, chance in exact:
        totals[state] = totals.get(state, Fraction(0)) + (chance or 0)
    if sum(totals.values()) != 1 or not all(chance for _, chance in exact):
        quoted = ", ".join(f"{float(chance):.6g}" for _, chance in moves[:6])
        raise ValueError(
            f"The chances {what} ({quoted}) were not given exactly. "
            "Write them as in Fraction(1, 3), or leave out .exact."
        )
    return totals


def _fraction(chance: Any) -> Fraction | None:
    """A float counts as the decimal that it stands for, if that has at most twelve digits."""
    if not isinstance(chance, float | np.floating):
        return Fraction(int(chance.numerator), int(chance.denominator))  # numpy's would overflow
    decimal = f"{chance:.12g}"
    return Fraction(decimal) if math.isclose(float(decimal), chance, rel_tol=1e-15) else None
