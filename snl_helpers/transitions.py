"""The ways to give a chain's moves: as a matrix, a dict, a rule, or recorded paths.

Each way ends in the same record: a checked sparse matrix, and the names of its states.
"""

import numbers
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
from .progress import progress
from .states import hashable

MAX_STATES = 100_000  # that `from_rule` will explore
MAX_MOVES = 1_000_000
MAX_NAME = 2_000  # characters; a state that keeps growing would fill the memory long before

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
    is_dataframe = hasattr(P, "iloc") and P.ndim == 2
    return from_matrix(_aligned(P, named) if is_dataframe else P, named, rescale)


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
    kinds = list(P.dtypes) if hasattr(P, "iloc") else [original.dtype]
    slack = 1e-6 if any(kind == np.float32 for kind in kinds) else 1e-9
    given = None
    if original.dtype == object:
        given = [[(j, chance) for j, chance in enumerate(row) if chance] for row in original]
        _check_range(given)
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
    moves = 0
    with progress("Following the rule, up to its limit") as report:
        for name in names:  # the list grows as the loop runs
            row = []
            for end, chance in [] if is_goal(name) else _moves(step, name):
                if end not in number:
                    number[end] = len(names)
                    names.append(end)
                row.append((number[end], chance))
            rows.append(row)
            moves += len(row)
            if len(names) > MAX_STATES or moves > MAX_MOVES or len(repr(name)) > MAX_NAME:
                raise ValueError(
                    f"The rule is past the limit of {MAX_STATES:,} states, {MAX_MOVES:,} moves or "
                    f"{MAX_NAME:,} characters in a state, and may have no end. Give a goal at "
                    "which it stops, cap whatever it counts, or keep less in the state."
                )
            report(max(len(names) / MAX_STATES, moves / MAX_MOVES))
    return _from_rows(rows, tuple(names), rescale=False)


def _moves(step: Step, name: Name) -> list[tuple[Name, Any]]:
    """What the rule gives for one state, checked for its shape."""
    result = step(name)
    if result is None:
        return []
    pairs = result.items() if isinstance(result, Mapping) else result
    moves: Any = islice(pairs, MAX_MOVES + 1) if isinstance(pairs, Iterable) else [pairs]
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
        checked.append((hashable(end) if chance else name, chance))  # no chance, no new state
    return checked


def counted(paths: Iterable[Iterable[Name]]) -> tuple[tuple[Name, ...], Name, Rows]:
    """The states that were seen, the first of them, and how often each move was made."""
    if hasattr(paths, "columns"):
        raise TypeError("A table is not a list of paths. If each row is one, use .to_numpy().")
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
    numbered = rows == list(range(len(rows)))  # as pandas does when it is given no labels
    if numbered:
        names = None
    if set(rows) != set(columns):  # a file's headings are read as text, and its index as numbers
        rows = [str(label).strip() for label in rows]
        columns = [str(label).strip() for label in columns]
        names = None if names is None else tuple(map(str, names))
    if set(rows) == set(columns) and len(set(rows)) == len(rows) == len(columns):
        order = names if names is not None and set(names) == set(rows) else rows
        return frame.iloc[[rows.index(x) for x in order], [columns.index(x) for x in order]]
    misplaced = any(a != b and a in columns for a, b in zip(rows, columns, strict=False))
    if misplaced and not numbered:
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
    kinds = set(map(type, chances))
    if any(issubclass(kind, Iterable) for kind in kinds):
        raise TypeError("Each chance must be one number, as in {'dry': 0.8, 'wet': 0.2}.")
    matrix = sparse.csr_array(
        (reals(chances, "The chances"), ends, row_starts), shape=(len(rows), len(rows))
    )
    if Fraction in kinds:
        _check_range(rows)
    P = _checked(matrix, names, rescale, 1e-6 if np.float32 in kinds else 1e-9)
    return Transitions(P, names, rows if Fraction in kinds else None)


def _check_range(rows: Rows) -> None:
    """A Fraction too small for a float would lose its arrow, and so change every answer."""
    if any(chance and not float(chance) for row in rows for _, chance in row):
        raise ValueError("A chance is below 1e-323, too small for a float. Raise it, or make it 0.")


def _checked(P: Sparse, names: tuple[Name, ...] | None, rescale: bool, slack: float) -> Sparse:
    """The matrix with its rows scaled to sum to 1, if they do so but for rounding."""
    labels = names or range(P.shape[0])
    P.data = reals(P.data, "The matrix")
    wrong = np.flatnonzero(~(P.data > -1e-14) | np.isinf(P.data))
    if wrong.size:
        row, column = (shown(labels[ends[wrong[0]]]) for ends in arrows(P))
        raise ValueError(
            f"Entry [{row}, {column}] of the matrix is {P.data[wrong[0]]:g}. "
            "Every entry must be a chance, from 0 to 1."
        )
    P.data = np.maximum(P.data, 0)
    P.sum_duplicates()
    P.eliminate_zeros()

    sums = P @ np.ones(P.shape[0])
    off = np.flatnonzero(abs(sums - 1) > slack)
    in_columns = off.size and np.all(abs(P.sum(axis=0) - 1) <= slack)
    for i in off:
        if in_columns:
            remedy = "Its columns do sum to 1, so it is in column form: pass its transpose."
        elif not _could_be_rounded(P.data[P.indptr[i] : P.indptr[i + 1]]):
            remedy = "Row i must hold the chances of every move from state i, staying put included."
        elif not rescale:
            remedy = "If its chances were rounded, give them as fractions, or pass rescale=True."
        else:
            continue
        raise ValueError(
            f"Row {shown(labels[i])} of the matrix sums to {sums[i]:.10g}, not 1. {remedy}"
        )
    P.data /= np.repeat(sums, np.diff(P.indptr))
    P.indices = P.indices.astype(np.int32)  # as scipy's graph routines and LU want
    P.indptr = P.indptr.astype(np.int32)
    return P


def _could_be_rounded(row: Floats) -> bool:
    """Whether these chances could have summed to 1, before they were rounded to their places."""
    places = next((d for d in range(1, 7) if np.allclose(row, row.round(d), rtol=1e-7, atol=0)), 6)
    miss = round(abs(row.sum() - 1), 12)
    return bool(miss < len(row) * 0.5 / 10**places and miss <= 0.1)
