"""A table with labels, such as a DataFrame, as a square array and the names of its states.

Labels always name states. Entry [i, j] is the one whose row is labelled i and whose column j,
wherever those are. A column with no row is a state that has no moves.
"""

import difflib
import re
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csgraph

from .._base.checks import shown
from .._base.states import Name, distinct
from .lookalikes import as_number, refuse_lookalikes

BY_PLACE = "To go by place and not by label, give df.to_numpy(), with names=[...]."
SPELLING = (
    "If they are one, spell them alike: read_csv drops spaces with skipinitialspace=True. "
    "If they are two, give df.to_numpy(), with names=[...]."
)


class Labelled(NamedTuple):
    """`names` is None if the table has no labels. `rowless` holds the states with no row."""

    entries: Any
    names: tuple[Name, ...] | None
    rowless: list[int]


def has_labels(table: Any) -> bool:
    return hasattr(table, "columns")


def read(frame: Any) -> Labelled:
    entries = _numbers(frame)
    index = getattr(frame, "index", range(len(entries)))
    if any(label != label for label in index):
        raise ValueError(
            'A row has no label. If its label is "NA" or "None", read the file with '
            "keep_default_na=False. If it is no state, leave the row out."
        )
    rows, columns = _matched(distinct(index), distinct(frame.columns))
    if {str(label).casefold() for label in columns} >= {"from", "to"}:
        raise ValueError(
            "This table seems to have a row for each move. Give it a row and a column for each "
            'state, as in df.pivot(index="from", columns="to", values=...).fillna(0).'
        )
    if _is_default(index) and _is_default(frame.columns):
        return Labelled(entries, None, [])
    if _is_default(index) or _is_default(frame.columns):
        _refuse_doubtful_numbers(frame, entries, rows, columns)
        if set(rows) != set(columns):
            rows = columns = columns if _is_default(index) else rows

    names = tuple(dict.fromkeys([*rows, *columns]))
    _refuse_doubtful_labels(names, set(rows), set(columns))
    place = {name: k for k, name in enumerate(names)}
    square = np.zeros((len(names), len(names)), dtype=entries.dtype)
    square[: len(rows), [place[name] for name in columns]] = entries
    return Labelled(square, names, list(range(len(rows), len(names))))


def is_total(label: Name) -> bool:
    return str(label).strip().casefold() in ("all", "sum", "total", "totals", "grand total")


def _numbers(frame: Any) -> Any:
    entries = np.asarray(frame)
    if entries.dtype == object and any(isinstance(entry, str) for entry in entries.flat):
        text = next(entry for entry in entries.flat if isinstance(entry, str))
        if re.fullmatch(r"[\d.,/% ]+", text):
            remedy = 'Convert it: read_csv takes decimal=",", and df.map(Fraction) reads "1/3".'
        else:
            remedy = "If that is a row's label, read the file with index_col=0, or use set_index."
        raise TypeError(f"The table must hold numbers, not the text {shown(text)}. {remedy}")
    if hasattr(frame, "isna") and frame.isna().any(axis=None):
        raise ValueError(
            "The table has empty cells. If they are moves that never happen, give df.fillna(0)."
        )
    return entries


def _is_default(axis: Any) -> bool:
    """Whether pandas numbered this axis 0, 1, 2… for want of labels."""
    is_range = (getattr(axis, "start", None), getattr(axis, "step", None)) == (0, 1)
    return is_range and getattr(axis, "name", None) is None


def _matched(*axes: tuple[Name, ...]) -> list[tuple[Name, ...]]:
    """Both axes with "1" as 1, if either has numbers. A file's headings are always read as text."""
    others = {str(x): x for axis in axes for x in axis if not isinstance(x, str)}
    if not others:
        return list(axes)
    return [distinct(as_number(others.get(str(x), x)) for x in axis) for axis in axes]


def _refuse_doubtful_numbers(
    frame: Any, entries: Any, rows: tuple[Name, ...], columns: tuple[Name, ...]
) -> None:
    """pandas does not record whether it made up the numbers 0, 1, 2… or read them from a file.

    Rows 0, 1, 2 over columns 1, 2, 3 may be a game whose last square has no row. Taken by place,
    that game would have states that cannot be returned to, so those tables are in doubt.
    """
    if len(rows) != len(columns):
        in_doubt = True
    elif set(rows) == set(columns):
        in_doubt = rows != columns and isinstance(frame.columns[0], str)  # a file's headings
    else:
        classes, _ = csgraph.connected_components(entries != 0, connection="strong")
        in_doubt = classes > 1 and bool({*rows} & {*columns})
    if in_doubt:
        raise ValueError(
            f"The rows are {shown(list(rows))} and the columns {shown(list(columns))}. The numbers "
            "from 0 may be states, or may be pandas' own. If they are states, give "
            'df.rename_axis(index="from", columns="to"). If a file has its labels in its first '
            "column, read it with index_col=0, and if it has none, with header=None. " + BY_PLACE
        )


def _refuse_doubtful_labels(names: tuple[Name, ...], rows: set[Name], columns: set[Name]) -> None:
    """A label on one axis alone is a state that is never entered or never left, or else a slip."""
    alone = [name for name in names if (name in rows) != (name in columns)]
    refuse_lookalikes(names, SPELLING)
    refuse_lookalikes(alone, SPELLING, any_case=True)
    if not rows & columns:
        raise ValueError(
            "The rows and the columns do not name the same states: together they have "
            f"{shown(list(names))}. Give them the same labels. {BY_PLACE}"
        )
    for name in filter(is_total, alone):
        raise ValueError(f"{shown(name)} may be totals. If so, leave it out. If not, rename it.")
    # Labels such as "day 1" and "day 9" are alike on purpose.
    words = [name for name in alone if isinstance(name, str) and not re.search(r"\d", name)]
    rowless = [word for word in words if word in columns]
    for name in (word for word in words if word in rows):
        for near in difflib.get_close_matches(name, rowless, cutoff=0.75):
            raise ValueError(
                f"The row {name!r} and the column {near!r} may be one state. If so, spell them "
                "alike. If they are two, add a column of zeros for the first."
            )
