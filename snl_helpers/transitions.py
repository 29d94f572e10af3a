"""The ways to give a chain's moves: as a matrix, a table with labels, or a dict.

Each way ends in the same record: a checked sparse matrix, and the names of its states.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from ._base.checks import listed, reals, shown
from ._base.states import Name, distinct
from ._base.types import Floats, Sparse
from ._base.unknown import Unknown
from ._data import labels
from ._data.lookalikes import as_number
from ._numerics import exact_rows, graphs
from ._numerics.exact_rows import ExactRows, Moves


@dataclass(frozen=True)
class Transitions:
    """A chain's moves. `P` has rows that sum to 1, and `exact_rows` gives them with no rounding.

    With no `names`, the states are their own numbers. A fitted chain has `counts`.
    """

    P: Sparse
    exact_rows: ExactRows
    names: tuple[Name, ...] | None = None
    unknown: Unknown = Unknown()
    counts: Sparse | None = None


def read(P: Any, names: Iterable[Name] | None, rescale: bool) -> Transitions:
    """The moves from whatever `Chain` was given."""
    given = None if names is None else distinct(names)
    if isinstance(P, Transitions):
        return named(P, given)
    if is_dict(P):
        keys, moves = moves_in(P)
        return named(from_moves(moves, keys, rescale), given)
    if labels.has_labels(P):
        entries, found, rowless = labels.read(P)
        if rowless:
            entries[rowless, rowless] = 1
        single = any(kind == np.float32 for kind in P.dtypes)
        return named(from_matrix(entries, found, rescale, single), given)
    return from_matrix(P, given, rescale)


def is_dict(P: Any) -> bool:
    return isinstance(P, Mapping) and not sparse.issparse(P)


def named(moves: Transitions, names: tuple[Name, ...] | None) -> Transitions:
    """The moves under these names. States that have names already are put in that order."""
    if names is None or names == moves.names:
        return moves
    old = moves.names or range(moves.P.shape[0])
    _check_count(names, len(old))
    order = _places(names, among=old)
    same_states = sorted(order) == list(range(len(old)))
    if moves.names is None:
        if same_states and order != sorted(order):
            raise ValueError(
                f"The states are numbered already, so names={shown(list(names))} may rename them "
                "or put them in another order. To rename them, give the bare matrix with these "
                "names. To reorder them, give matrix[names][:, names] with these names."
            )
        return replace(moves, names=names)
    if not same_states:
        raise ValueError(
            f"The names {shown(list(names))} are not the states' own labels, {shown(list(old))}. "
            "Leave names out. To rename the states, give the bare matrix with the new names."
        )
    return Transitions(
        P=moves.P[order][:, order].sorted_indices(),
        exact_rows=partial(exact_rows.renumbered, moves.exact_rows, order),
        names=names,
        unknown=moves.unknown.renumbered(order),
        counts=None if moves.counts is None else moves.counts[order][:, order],
    )


def places(moves: Transitions, names: Sequence[Name]) -> Sequence[int]:
    """Where each of these states stands, after `named` has given the moves these names."""
    return range(len(names)) if moves.names is None else _places(moves.names, among=names)


def _places(names: Sequence[Name], among: Sequence[Name]) -> list[int]:
    """The place of each name, or -1. Failing an exact match, "1" matches 1."""
    exactly = {name: k for k, name in enumerate(among)}
    if all(name in exactly for name in names):
        return [exactly[name] for name in names]
    as_numbers = {as_number(name): k for name, k in exactly.items()}
    return [as_numbers.get(as_number(name), -1) for name in names]


def square(P: Any, names: tuple[Name, ...] | None) -> Sparse:
    """The numbers of a matrix with no labels, which must have a row and a column for each state."""
    if hasattr(P, "chain"):
        raise TypeError(f"A {type(P).__name__} is not a matrix. Give its .chain.")
    if isinstance(P, list | tuple) and any(hasattr(row, "items") for row in P):
        raise TypeError(
            "These rows have labels, which a list would ignore. Give a dict of the rows, "
            "as in {'dry': {'dry': 0.8, 'wet': 0.2}, ...}, or a DataFrame."
        )
    entries: Any = P if sparse.issparse(P) else reals(P, "The matrix")
    if entries.ndim != 2 or entries.shape[0] != entries.shape[1] or not entries.shape[0]:
        raise ValueError(
            f"The matrix has shape {entries.shape}. Give a square one, with a row and a column "
            "for each state."
        )
    if names is not None:
        _check_count(names, entries.shape[0])
    matrix = sparse.csr_array(entries, copy=True)
    matrix.sum_duplicates()
    return matrix


def _check_count(names: tuple[Name, ...], states: int) -> None:
    if len(names) != states:
        raise ValueError(f"There are {len(names)} names for {states} states. Give one for each.")


def from_matrix(
    P: Any, names: tuple[Name, ...] | None, rescale: bool, single_precision: bool = False
) -> Transitions:
    matrix = square(P, names)
    original: Any = P if sparse.issparse(P) else np.asarray(P)
    moves = None
    if original.dtype == object:
        moves = [[(j, chance) for j, chance in enumerate(row) if chance] for row in original]
    return _checked(matrix, moves, names, rescale, single_precision or original.dtype == np.float32)


def moves_in(P: Mapping[Any, Any]) -> tuple[tuple[Name, ...], Moves]:
    """The states of a dict of dicts, and the moves from each."""
    names = tuple(listed(P, "The dict of moves", '{"dry": {"dry": 1}}'))
    number = {name: k for k, name in enumerate(names)}
    moves: Moves = []
    for name, row in P.items():
        if not isinstance(row, Mapping):
            raise TypeError(
                f"The moves from {shown(name)} must be a dict of next states and their chances, "
                f"not {shown(row)}. Write them as in {{'dry': 0.8, 'wet': 0.2}}."
            )
        unknown = [end for end in row if end not in number]
        if unknown:
            raise ValueError(
                f"{shown(name)} leads to {shown(unknown[0])}, which has no moves of its own. "
                f"Correct its name, or make it absorbing by adding {shown(unknown[0])}: {{}}."
            )
        moves.append([(number[end], chance) for end, chance in row.items()])
    return names, moves


def as_matrix(moves: Moves) -> Sparse:
    chances = [chance for row in moves for _, chance in row]
    if any(issubclass(kind, Iterable) for kind in set(map(type, chances))):
        raise TypeError("Each chance must be one number, as in {'dry': 0.8, 'wet': 0.2}.")
    ends = [j for row in moves for j, _ in row]
    row_starts = np.cumsum([0, *map(len, moves)])
    return sparse.csr_array(
        (reals(chances, "The chances"), ends, row_starts), shape=(len(moves), len(moves))
    )


def from_moves(moves: Moves, names: tuple[Name, ...] | None, rescale: bool) -> Transitions:
    moves = [row or [(k, 1)] for k, row in enumerate(moves)]  # a state with no moves is absorbing
    kinds = {type(chance) for row in moves for _, chance in row}
    exact = moves if Fraction in kinds else None
    return _checked(as_matrix(moves), exact, names, rescale, np.float32 in kinds)


def _checked(
    P: Sparse,
    exact: Moves | None,
    names: tuple[Name, ...] | None,
    rescale: bool,
    single_precision: bool,
) -> Transitions:
    """The record for this matrix. `exact` has the same moves, if any came as a Fraction."""
    states = names or range(P.shape[0])
    if any(chance and not float(chance) for row in exact or () for _, chance in row):
        # It would lose its arrow, and so change every answer.
        raise ValueError("A chance is below 1e-323, too small for a float. Raise it, or make it 0.")
    P.data = reals(P.data, "The matrix")
    wrong = np.flatnonzero(~(P.data > -1e-14) | np.isinf(P.data))
    if wrong.size:
        raise ValueError(f"{entry(P, states, wrong[0])} Every entry must be a chance, from 0 to 1.")
    P.data = np.maximum(P.data, 0)
    P.sum_duplicates()
    P.eliminate_zeros()
    P.indices = P.indices.astype(np.int32)  # as scipy's graph routines and LU want
    P.indptr = P.indptr.astype(np.int32)
    sums = _row_sums(P, states, rescale, slack=1e-6 if single_precision else 1e-9)
    if exact is None:
        _refuse_remainders(P, states)
    P.data /= np.repeat(sums, np.diff(P.indptr))
    return Transitions(P, partial(exact_rows.from_moves, exact or P, states), names)


def entry(P: Sparse, states: Any, k: int) -> str:
    """A sentence that gives the k-th stored entry, with its row and column."""
    row, column = (shown(states[ends[k]]) for ends in graphs.arrows(P))
    return f"Entry [{row}, {column}] of the matrix is {P.data[k]:g}."


def _row_sums(P: Sparse, states: Any, rescale: bool, slack: float) -> Floats:
    """The sum of each row, which must be 1 but for rounding."""
    sums: Floats = P @ np.ones(P.shape[0])
    off = np.flatnonzero(abs(sums - 1) > slack)
    if not off.size:
        return sums
    column_sums = P.sum(axis=0)
    for i in off:
        if np.all(abs(column_sums - 1) <= slack):
            remedy = "Its columns do sum to 1, so it is in column form: pass its transpose."
        elif np.all(abs(sums[off] - 100) <= 2):
            remedy = "If these are percentages, divide them by 100. For counts, use from_counts."
        elif sums[i] > 1 and np.all(P.data == P.data.round()):
            remedy = "If these are counts, Chain.from_counts divides each row by its total."
        elif not _could_be_rounded(P.data[P.indptr[i] : P.indptr[i + 1]]):
            remedy = "Row i must hold the chances of every move from state i, staying put included."
            remedy += " It is further from 1 than rounding could explain." * rescale
        elif not rescale:
            remedy = "If its chances were rounded, give them as fractions, or pass rescale=True."
        elif abs(column_sums - 1).max() < abs(sums - 1).max() / 5:
            remedy = "Its columns come much nearer to 1. If it is in column form, pass its "
            remedy += "transpose. If not, divide each row by its sum."
        else:
            continue
        raise ValueError(
            f"Row {shown(states[i])} of the matrix sums to {sums[i]:.10g}, not 1. {remedy}"
        )
    return sums


def _could_be_rounded(row: Floats) -> bool:
    """Whether these chances could have summed to 1, before they were rounded to their places."""
    places = next((d for d in range(1, 7) if np.allclose(row, row.round(d), rtol=1e-7, atol=0)), 6)
    miss = round(abs(row.sum() - 1), 12)
    return bool(miss < len(row) * 0.5 / 10**places and miss <= 0.1)


def _refuse_remainders(P: Sparse, states: Any) -> None:
    """In floats, 1 - 0.7 - 0.3 is 5.6e-17. As an arrow, that can join classes or end a period.

    What a subtraction leaves has only a few binary digits, unlike a chance such as 1e-20.
    """
    is_remainder = (P.data < 1e-15) & (P.data * 2.0**70 % 1 == 0)
    if not is_remainder.any():
        return
    without = P.copy()
    without.data[is_remainder] = 0
    without.eliminate_zeros()
    if graphs.outline(P) != graphs.outline(without):
        raise ValueError(
            f"{entry(P, states, int(is_remainder.argmax()))} That may be a 0 left inexact by a "
            "subtraction, and the answers depend on it. If it is 0, round the chances, as in "
            "P.round(14). If it is a real chance, give it as a Fraction."
        )
