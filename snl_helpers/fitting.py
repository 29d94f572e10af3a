"""Fitting a chain to data, as in lesson 21.

Let C[i, j] count the moves seen from i to j, and C[i] all the moves from i. Then

    the likeliest matrix has        P[i, j] = C[i, j] / C[i],
    whose standard error is about   the square root of P[i, j] (1 - P[i, j]) / C[i].
"""

import numbers
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from . import transitions
from ._base.checks import reals, shown
from ._base.states import Name, distinct, hashable
from ._base.types import Floats, Ints, Sparse
from ._base.unknown import Unknown
from ._data import labels, paths
from ._data.lookalikes import refuse_lookalikes
from ._numerics import graphs
from ._numerics.exact_rows import Moves
from .transitions import Transitions

#: What files and conversions to text make of a missing value.
BLANKS = {"", "nan", "NaN", "NaT", "<NA>", "NA", "N/A", "n/a", "#N/A", "None", "null", "NULL"}
BLANKS |= {"?", "-", ".", "#DIV/0!", "#VALUE!", "#REF!"}
ONE_OR_TWO = "If they are one, write them alike. If they are two, rename one."


def from_paths(data: Any) -> tuple[Transitions, dict[Name, Fraction]]:
    """The moves that fit these paths best, and the share of the paths that open on each state."""
    moves: Counter[tuple[Name, Name]] = Counter()
    openings: Counter[Name] = Counter()
    seen: dict[Name, None] = {}
    passed = set()
    for path in paths.read(data):
        states = _states_in(path)
        seen |= dict.fromkeys(states.values())
        for (here, there), count in Counter(pairwise(path)).items():
            if here in states and there in states:  # else the move crosses a gap
                moves[states[here], states[there]] += count
        if states:
            openings[next(iter(states.values()))] += 1
            last = next(states[value] for value in reversed(path) if value in states)
            passed |= set(states.values()) - {last}
    if not moves:
        raise ValueError(
            "No path has two states in a row, so there is no move to count. "
            "If these are the states of one path, put them in one list, as in fit([path])."
        )
    names = _checked(list(seen))
    number = {name: k for k, name in enumerate(names)}
    rows: Moves = [[] for _ in names]
    for (here, there), count in moves.items():
        rows[number[here]].append((number[there], count))
    fitted = _fitted(transitions.as_matrix(rows), names)
    unknown = replace(fitted.unknown, passed=frozenset(number[name] for name in passed))
    shares = {name: Fraction(count, openings.total()) for name, count in openings.items()}
    return replace(fitted, unknown=unknown), shares


def _states_in(path: list[Any]) -> dict[Any, Name]:
    """For each value of the path that is not a gap, its state. So 2.0 is the state 2."""
    try:
        values = dict.fromkeys(path)
    except TypeError:
        values = dict.fromkeys(hashable(value) for value in path if value is not None)
    states = {value: hashable(value) for value in values if not paths.is_gap(value)}
    return {v: int(s) if isinstance(s, float) and s.is_integer() else s for v, s in states.items()}


def _checked(states: list[Any]) -> tuple[Name, ...]:
    """The states, which are put in order if they are numbers."""
    words = [state for state in states if isinstance(state, str)]
    are_letters = len(words) == len(states) and all(len(word) == 1 for word in words)
    for word in [] if are_letters else words:
        if word.strip() in BLANKS:
            raise ValueError(
                f"{word!r} may be a state, or a missing value that has become text. If it is a "
                "gap, put None in its place. If it is a state, give it another name."
            )
    refuse_lookalikes(states, ONE_OR_TWO)
    in_order = all(isinstance(state, numbers.Real) for state in states)
    return tuple(sorted(states) if in_order else states)


def from_counts(table: Any, names: Iterable[Name] | None) -> Transitions:
    """The moves that fit this table of counts best."""
    given = None if names is None else distinct(names)
    found: tuple[Name, ...] | None
    if hasattr(table, "items") and not labels.has_labels(table) and _is_by_pairs(table):
        by_pairs: dict[Name, dict[Name, Any]] = {}
        for (here, there), count in table.items():
            by_pairs.setdefault(hashable(here), {})[hashable(there)] = count
        table = by_pairs
    if transitions.is_dict(table):
        rows = [row for row in table.values() if transitions.is_dict(row)]
        never_left: Any = {end: {} for row in rows for end in row if end not in table}
        found, moves = transitions.moves_in({**table, **never_left})
        refuse_lookalikes(found, ONE_OR_TWO)
        counts = transitions.as_matrix(moves)
    elif labels.has_labels(table):
        entries, found, _ = labels.read(table)
        counts = transitions.square(entries, found)
    else:
        found = given
        counts = transitions.square(table, given)

    counts.data = reals(counts.data, "The table")
    states = found or range(counts.shape[0])
    is_count = (counts.data >= 0) & (counts.data < 2**53) & (counts.data == counts.data.round())
    if not is_count.all():
        raise ValueError(
            f"{transitions.entry(counts, states, int(is_count.argmin()))} Each must be a whole "
            "number of moves, 0 or more. For chances or weights, divide each row by its sum, and "
            "give the result to Chain."
        )
    counts.eliminate_zeros()
    if not counts.nnz:
        raise ValueError("Every count is 0, so there is no move to fit. Check the table.")
    _refuse_totals(counts, states, confirmed=given is not None)
    return transitions.named(_fitted(counts, found), given)


def _is_by_pairs(table: Any) -> bool:
    """Whether this is {(from, to): count}, as a Counter or a groupby's size gives."""
    if sparse.issparse(table):
        return False
    return all(
        isinstance(pair, tuple) and len(pair) == 2 and isinstance(count, numbers.Real)
        for pair, count in table.items()
    )


def _refuse_totals(counts: Sparse, states: Any, confirmed: bool) -> None:
    """A published table often has a row or a column of totals, which would pass for a state."""
    if len(states) < 3:
        return
    across, down = counts.sum(axis=1), counts.sum(axis=0)
    labelled = [k for k, state in enumerate(states) if labels.is_total(state)]
    for k in {0, len(states) - 2, len(states) - 1, *labelled}:
        row = counts[[k]].toarray()[0]
        column = counts[:, [k]].toarray()[:, 0]
        row_adds_up = np.array_equal(2 * row, down)
        column_adds_up = np.array_equal(2 * column, across)
        if k in labelled:
            is_total = row_adds_up or column_adds_up or not confirmed
        else:
            alone = (row_adds_up and not column.any()) or (column_adds_up and not row.any())
            is_total = not confirmed and (alone or (row_adds_up and column_adds_up))
        if is_total:
            raise ValueError(
                f"The counts for {shown(states[k])} may be totals. If so, leave them out. If that "
                "is a state, say so by listing every state in names=[...], with none called 'All' "
                "or 'Total'."
            )


def _fitted(counts: Sparse, names: tuple[Name, ...] | None) -> Transitions:
    counts = counts.astype(np.int64)
    totals = counts.sum(axis=1).tolist()
    rows: Moves = [[] for _ in totals]
    ends = (part.tolist() for part in (*graphs.arrows(counts), counts.data))
    for i, j, count in zip(*ends, strict=True):
        rows[i].append((j, Fraction(count, totals[i])))
    moves = transitions.from_moves(rows, names, rescale=False)
    no_moves = frozenset(i for i, total in enumerate(totals) if not total)
    unknown = Unknown(frozenset(graphs.absorbing(moves.P)), no_moves)
    return replace(moves, unknown=unknown, counts=counts)


def standard_errors(counts: Ints) -> Floats:
    """One for each chance. A row with no moves has no estimate, so its errors are nan."""
    totals = counts.sum(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        P = counts / totals
        return np.asarray(np.sqrt(P * (1 - P) / totals))
