"""Recorded paths, in the forms that people hold them, as lists of states.

A form that could be one path or several, or paths or counts, is refused.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .._base.checks import listed, shown

EXAMPLE = '["d", "w", "d"] or [[0, 1, 1], [1, 0]]'


def read(data: Any) -> list[list[Any]]:
    """Each path as a list, with its gaps still in it."""
    if hasattr(data, "ngroups"):  # as df.groupby("patient").state gives
        return [_path(path) for _, path in data]
    if isinstance(data, str) or hasattr(data, "columns"):
        return [_path(data)]
    if isinstance(data, Mapping):
        return _several(list(data.values()), "list(paths.values())")
    if isinstance(data, np.ndarray):
        _refuse_other_arrays(data)
        data = data.tolist()
    items = _in_order(data)
    if not any(map(_is_collection, items)):
        if hasattr(data, "isna") or not any(isinstance(x, str) and len(x) > 1 for x in items):
            return [_path(data if hasattr(data, "isna") else items)]
    elif hasattr(data, "isna") and any(isinstance(item, tuple) for item in items):
        raise ValueError(
            "Each tuple in this Series may be a state or a path. For one path whose states are "
            "tuples, give [list(series)]. For several paths, give list(series)."
        )
    return _several(items, "words")


def is_gap(value: Any) -> bool:
    """None, nan, and pandas' NA and NaT."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | frozenset)


def _several(paths: list[Any], as_one: str) -> list[list[Any]]:
    if any(map(_is_collection, paths)):  # among paths, a gap is one that was never recorded
        paths = [path for path in paths if _is_collection(path) or not is_gap(path)]
    for path in paths:
        if isinstance(path, str):
            raise ValueError(
                f"{shown(path)} may be one state, or a path of letters. For one path whose states "
                f"are words, give fit([{as_one}]). For several paths of letters, give "
                "fit([list(s) for s in strings]), or use s.split() if spaces part the states."
            )
        if not _is_collection(path):
            raise TypeError(
                f"Each path must be a list of states, not {shown(path)}. "
                f"If all these are the states of one path, give fit([{as_one}])."
            )
    return list(map(_path, paths))


def _path(path: Any) -> list[Any]:
    if hasattr(path, "columns"):
        raise TypeError(
            "A table's paths may be its rows or its columns, or it may hold counts. Give one "
            'column, as in df["state"]; or df.groupby("id")["state"]; or df.to_numpy().tolist() '
            "if each row is a path. For a table of counts, use Chain.from_counts."
        )
    if isinstance(path, Mapping):
        raise TypeError(
            f"A path must be a list of states, not the dict {shown(path)}. "
            "For counts of moves, use Chain.from_counts."
        )
    if isinstance(path, str):
        if mark := next((letter for letter in path if not letter.isalnum()), None):
            raise ValueError(
                f"In {shown(path)}, {mark!r} may be a state, or may part the states. If every "
                "character is a state, give list(text). If not, give [text.split()], with the mark "
                "that parts them. For a path on each line, give a list of lists of states, as in "
                "[list(line) for line in text.splitlines()]."
            )
        return list(path)
    if hasattr(path, "iloc"):
        _refuse_other_orders(path.index)
    return _in_order(path.tolist() if isinstance(path, np.ndarray) else path, may_be_empty=True)


def _in_order(values: Any, may_be_empty: bool = False) -> list[Any]:
    if isinstance(values, set | frozenset):
        raise TypeError(f"A set has no order and no repeats. Give a list such as {EXAMPLE}.")
    if may_be_empty and hasattr(values, "__len__") and not len(values):
        return []
    return listed(values, "The paths", EXAMPLE)


def _refuse_other_arrays(array: Any) -> None:
    if array.ndim == 2 and array.shape[0] == array.shape[1] and array.dtype.kind in "iuf":
        raise ValueError(
            "A square array of numbers may be a table of counts, or a path in each row. For "
            "counts, use Chain.from_counts(array), and for chances, Chain(array). For paths, "
            "give fit(array.tolist())."
        )
    if array.ndim == 2 and len(array) > array.shape[1] == 1:
        raise ValueError("Each row is a path, and has no move. For one path, give array.ravel().")


def _refuse_other_orders(index: Any) -> None:
    """A Series' index may show that its entries are not one path, or not in the order of time."""
    if index.nlevels > 1 and index.get_level_values(0).nunique() > 1:
        raise ValueError(
            "This Series has an index of several levels, so it may hold several paths. If so, give "
            "series.groupby(level=0). If it is one path, give [series.tolist()]."
        )
    if 1 < index.nunique() < len(index):
        raise ValueError(
            "Labels repeat in this Series' index, so it may hold several paths. If so, give a list "
            "of them, or series.groupby(level=0). If it is one path, give [series.tolist()]."
        )
    has_dates = len(index) and re.match(r"\d{4}-\d\d", str(index[0]))
    runs_back = index.name is not None and index.is_monotonic_decreasing
    if (has_dates or runs_back) and not index.is_monotonic_increasing:
        raise ValueError(
            "This Series is not in the order of its index. To go by the index, give "
            "series.sort_index(). To keep this order, give [series.tolist()]."
        )
