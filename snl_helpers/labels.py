"""A table with labels, such as a DataFrame, as a square array and the names of its states.

Labels always name states. Entry [i, j] is the one whose row is labelled i and whose column j,
wherever those are. A column with no row is a state that has no moves.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csgraph

from .checks import shown
from .lookalikes import as_number, refuse_lookalikes
from .states import Name, distinct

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
    rows, columns = _matched(distinct(index), distinct(frame.columns))
    numbered = [_is_default(index), _is_default(frame.columns)]
    if all(numbered):
        return Labelled(entries, None, [])
    if any(numbered) and set(rows) != set(columns) and len(rows) == len(columns):
        _refuse_a_shift(entries, rows, columns)
        rows = columns = columns if numbered[0] else rows

    names = tuple(dict.fromkeys([*rows, *columns]))
    refuse_lookalikes(names, SPELLING)
    refuse_lookalikes([x for x in names if (x in rows) != (x in columns)], SPELLING, any_case=True)
    if any(numbered) and len(names) > max(len(rows), len(columns)) or not {*rows} & {*columns}:
        raise ValueError(
            f"The rows {shown(list(rows))} and the columns {shown(list(columns))} do not name the "
            "same states. Give them the same labels. If the first column holds the rows' labels, "
            f"read the file with index_col=0. {BY_PLACE}"
        )
    place = {name: k for k, name in enumerate(names)}
    square = np.zeros((len(names), len(names)), dtype=entries.dtype)
    square[: len(rows), [place[name] for name in columns]] = entries
    return Labelled(square, names, list(range(len(rows), len(names))))


def _numbers(frame: Any) -> Any:
    entries = np.asarray(frame)
    if entries.dtype == object and any(isinstance(entry, str) for entry in entries.flat):
        text = next(entry for entry in entries.flat if isinstance(entry, str))
        raise TypeError(
            f"The table must hold numbers, not the text {shown(text)}. If that is a row's label, "
            "read the file with index_col=0, or use df.set_index. Otherwise make it a number."
        )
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


def _refuse_a_shift(entries: Any, rows: tuple[Name, ...], columns: tuple[Name, ...]) -> None:
    """Rows 0, 1, 2 over columns 1, 2, 3 may be a game from 0 to 3, whose last square has no row.

    pandas does not record whether it made up such numbers or read them from a file. Taken by
    place, that game would be a chain with states that cannot be returned to.
    """
    classes, _ = csgraph.connected_components(entries != 0, connection="strong")
    if classes > 1 and {*rows} & {*columns}:
        raise ValueError(
            f"The rows are {shown(list(rows))} and the columns {shown(list(columns))}. The numbers "
            "from 0 may be states, or may be pandas' own. If they are states, give "
            f'df.rename_axis(index="from", columns="to"). {BY_PLACE}'
        )
