"""The ways to give a chain's moves: as a matrix, a dict, a rule, or recorded paths.

Each way ends in the same record: a checked sparse matrix, and the names of its states.
"""

import numbers
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, cast

import numpy as np
from scipy import sparse

from .checks import Floats, Sparse, listed, reals, shown
from .numerics.graphs import arrows

#: What `from_rule` will explore: states, moves, and bytes in the states' names.
MAX_STATES = 100_000
MAX_MOVES = 1_000_000
MAX_BYTES = 100_000_000

Name = Hashable
Step = Callable[[Any], Iterable[tuple[Name, Any]] | Mapping[Name, Any] | None]
#: A row for each state, of pairs (number of the next state, chance). Repeats add up.
Rows = list[list[tuple[int, Any]]]


@dataclass(frozen=True)
class Transitions:
    """`P` has rows that sum to 1. `given` has the same rows, if any chance came as a Fraction."""

    P: Sparse
    names: tuple[Name, ...] | None = None
    given: Rows | None = None


def read(P: Any, names: Iterable[Name] | None, rescale: bool) -> Transitions:
    """The moves from whatever `Chain` was given."""
    if isinstance(P, Transitions):
        return P
    named = None if names is None else _distinct(names)
    if isinstance(P, Mapping) and not sparse.issparse(P):
        return from_dict(P, named, rescale)
    return from_matrix(_aligned(P, named) if hasattr(P, "columns") else P, named, rescale)


def from_matrix(P: Any, names: tuple[Name, ...] | None, rescale: bool) -> Transitions:
    entries: Any = P if sparse.issparse(P) else reals(P, "The matrix")
    if entries.ndim != 2 or entries.shape[0] != entries.shape[1] or not entries.shape[0]:
        raise ValueError(
            f"The matrix has shape {entries.shape}. Give a square one, with a row and a column "
            "for each state."
        )
    if names is not None and len(names) != entries.shape[0]:
        raise ValueError(
            f"There are {len(names)} names for {entries.shape[0]} states. Give one for each."
        )
    original: Any = P if sparse.issparse(P) else np.asarray(P)
    kinds = list(P.dtypes) if hasattr(P, "columns") else [original.dtype]
    slack = 1e-6 if any(kind == np.float32 for kind in kinds) else 1e-9
    given = None
    if original.dtype == object:
        given = [[(j, chance) for j, chance in enumerate(row) if chance] for row in original]
    matrix = sparse.csr_array(entries, copy=True)
    matrix.sum_duplicates()
    return Transitions(_checked(matrix, names, rescale, slack), names, given)


def from_dict(P: Mapping[Any, Any], names: tuple[Name, ...] | None, rescale: bool) -> Transitions:
    if names is not None and set(names) != set(P):
        raise ValueError(
            f"The names {shown(names)} are not the dict's keys, {shown(list(P))}. Leave names out."
        )
    names = names or tuple(listed(P, "The dict of moves", '{"dry": {"dry": 1}}'))
    number = {name: k for k, name in enumerate(names)}
    rows: Rows = []
    for name in names:
        if not isinstance(P[name], Mapping):
            raise TypeError(
                f"The moves from {shown(name)} must be a dict of next states and their chances, "
                f"not {shown(P[name])}. Write them as in {{'dry': 0.8, 'wet': 0.2}}."
            )
        unknown = [end for end in P[name] if end not in number]
        if unknown:
            raise ValueError(
                f"{shown(name)} leads to {shown(unknown[0])}, which has no moves of its own. "
                f"Correct its name, or make it absorbing by adding {shown(unknown[0])}: {{}}."
            )
        rows.append([(number[end], chance) for end, chance in P[name].items()])
    return _from_rows(rows, names, rescale)


def from_rule(step: Step, start: Name, is_goal: Callable[[Any], object]) -> Transitions:
    """Every state that can be reached from the start, in the order in which they are found."""
    names = [hashable(start)]
    number = {start: 0}
    rows: Rows = []
    moves = size = 0
    for name in names:  # the list grows as the loop runs
        row = []
        for end, chance in [] if is_goal(name) else _moves(step, name):
            j = number.setdefault(end if chance else name, len(names))  # no chance, no new state
            if j == len(names):
                names.append(end)
                size += sys.getsizeof(end)
            row.append((j, chance))
        rows.append(row)
        moves += len(row)
        if len(names) > MAX_STATES or moves > MAX_MOVES or size > MAX_BYTES:
            raise ValueError(
                f"The rule is past the limit of {MAX_STATES:,} states, {MAX_MOVES:,} moves or "
                f"{MAX_BYTES:,} bytes of names, and may have no end. Give a goal at which it "
                "stops, cap whatever it counts, or keep less in the state."
            )
    return _from_rows(rows, tuple(names), rescale=False)


def _moves(step: Step, name: Name) -> list[tuple[Name, Any]]:
    """What the rule gives for one state, checked for its shape."""
    result = step(name)
    pairs: Any = result.items() if isinstance(result, Mapping) else [] if result is None else result
    moves = list(islice(pairs, MAX_MOVES + 1)) if isinstance(pairs, Iterable) else [pairs]
    checked = []
    for move in moves:
        try:
            end, chance = move
        except (TypeError, ValueError):
            raise TypeError(
                f"From {shown(name)} the rule gives {shown(move)}. Make it give a list of "
                "(next state, chance) pairs."
            ) from None
        if type(chance) not in (float, Fraction) and not isinstance(chance, numbers.Real):
            raise TypeError(
                f"From {shown(name)} the rule gives the chance {shown(chance)}, which is not a "
                "number. Put the next state first in each pair, and its chance second."
            )
        checked.append((hashable(end), chance))
    return checked


def counted(paths: Iterable[Iterable[Name]]) -> tuple[tuple[Name, ...], Name, Rows]:
    """The states that were seen, the first of them, and how often each move was made."""
    seen: dict[Name, Counter[Name]] = {}
    for path in listed(paths, "The paths", '["ddwd", "wwd"] or [[0, 1, 1], [1, 0]]'):
        if not isinstance(path, Iterable) or isinstance(path, set | Mapping):
            raise TypeError(
                f"Each path must be a list of states or a string, not {shown(path)}. "
                "If there is only one path, put it in a list, as in fit([path])."
            )
        states = [hashable(state) for state in path]
        for state in dict.fromkeys(states):
            seen.setdefault(state, Counter())
        for (state, end), count in Counter(pairwise(states)).items():
            seen[state][end] += count
    if not any(seen.values()):
        raise ValueError(
            "No path has two states, so there is no move to count. "
            "If there is only one path, put it in a list, as in fit([path])."
        )
    first = next(iter(seen))
    names = tuple(seen)
    if all(isinstance(name, int) for name in seen):
        names = tuple(sorted(cast(Iterable[int], seen)))
    number = {name: k for k, name in enumerate(names)}
    return names, first, [[(number[end], n) for end, n in seen[name].items()] for name in names]


def hashable(name: Any) -> Name:
    """A state's name. One of numpy's scalars becomes Python's."""
    try:
        hash(name)
    except TypeError:
        raise TypeError(
            f"{shown(name)} cannot name a state, since it can be changed. "
            "Use a number, a string or a tuple."
        ) from None
    plain: Name = name.item() if isinstance(name, np.generic) else name
    return plain


def _distinct(names: Iterable[Name]) -> tuple[Name, ...]:
    if isinstance(names, set | frozenset):
        raise TypeError("A set of names has no order. Give a list, in the order of the rows.")
    spelt = list(names) if isinstance(names, str) else names
    found = tuple(map(hashable, listed(spelt, "The names", '["dry", "wet"]')))
    name, count = Counter(found).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} states are named {shown(name)}. Give each a name of its own.")
    return found


def _aligned(frame: Any, names: tuple[Name, ...] | None) -> Any:
    """A DataFrame with its columns in its rows' order, and both in that of any matching names."""
    rows = list(frame.index)
    columns = list(frame.columns)
    if set(rows) != set(columns):  # a file's headings are read as text, and its index as numbers
        rows = list(map(str, rows))
        columns = list(map(str, columns))
        names = names and tuple(map(str, names))
    if set(rows) == set(columns) and len(set(rows)) == len(rows) == len(columns):
        order = names if names is not None and set(names) == set(rows) else rows
        return frame.iloc[[rows.index(x) for x in order], [columns.index(x) for x in order]]
    if any(row != column and row in columns for row, column in zip(rows, columns, strict=False)):
        warnings.warn(
            f"The rows {shown(rows)} and the columns {shown(columns)} do not have the same labels, "
            "so both are taken in the order given. Give them the same labels to match them up.",
            stacklevel=4,
        )
    return frame


def _from_rows(rows: Rows, names: tuple[Name, ...], rescale: bool) -> Transitions:
    rows = [row or [(k, 1)] for k, row in enumerate(rows)]  # a state with no moves is absorbing
    chances = [chance for row in rows for _, chance in row]
    ends = [j for row in rows for j, _ in row]
    row_starts = np.cumsum([0, *map(len, rows)])
    matrix = sparse.csr_array(
        (reals(chances, "The chances"), ends, row_starts), shape=(len(rows), len(rows))
    )
    plain = all(isinstance(chance, float | int) for chance in chances)
    return Transitions(_checked(matrix, names, rescale, 1e-9), names, None if plain else rows)


def _checked(P: Sparse, names: tuple[Name, ...] | None, rescale: bool, slack: float) -> Sparse:
    """The matrix with its rows scaled to sum to 1, if they do so but for rounding."""
    labels = names or range(P.shape[0])
    P.data = reals(P.data, "The matrix")
    wrong = np.flatnonzero(~(P.data > -1e-14) | np.isinf(P.data))
    if wrong.size:
        i, j = (shown(labels[ends[wrong[0]]]) for ends in arrows(P))
        raise ValueError(
            f"Entry [{i}, {j}] of the matrix is {P.data[wrong[0]]:g}. "
            "Every entry must be a chance, from 0 to 1."
        )
    P.data = np.maximum(P.data, 0)
    P.sum_duplicates()
    P.eliminate_zeros()

    sums = P @ np.ones(P.shape[0])
    off = abs(sums - 1) > slack
    if off.any():
        rounded = abs(sums - 1) < _printed_rounding(P)
        in_columns = np.all(abs(P.sum(axis=0) - 1) <= slack)
        if in_columns or not rescale or (off & ~rounded).any():
            row = np.argmax(off & ~rounded) if (off & ~rounded).any() else np.argmax(off)
            if in_columns:
                remedy = (
                    "Its columns do sum to 1, so it is in column form: pass its transpose, P.T."
                )
            elif rounded[row]:
                remedy = (
                    "If its chances were rounded, give them as fractions, or pass rescale=True."
                )
            else:
                remedy = "Row i must hold the chances of every move from state i, staying included."
            raise ValueError(
                f"Row {shown(labels[row])} of the matrix sums to {sums[row]:.10g}, not 1. {remedy}"
            )
    P.data /= np.repeat(sums, np.diff(P.indptr))
    P.indices = P.indices.astype(np.int32)  # as scipy's graph routines and LU want
    P.indptr = P.indptr.astype(np.int32)
    return P


def _printed_rounding(P: Sparse) -> Floats:
    """By how much each row could miss 1, if the chances were rounded to the places they have."""
    places = next((d for d in range(1, 7) if np.allclose(P.data, P.data.round(d), 1e-7, 0)), 6)
    return np.asarray(np.minimum(np.diff(P.indptr) * 0.5 * 10.0**-places - 1e-12, 0.11))
