"""Filling in one column of the lecturer's own export. A mark that is not sure is never sent."""

import math
from pathlib import Path
from typing import NamedTuple

from ..marking.scripts import Script
from ..roster.rows import squeezed
from .exports import Export, number_in, read_export
from .matching import match

EXCUSED = {"ex", "excused", "exempt"}


class Gradebook(NamedTuple):
    """An export, the place of the column to fill, and what one mark is worth there."""

    export: Export
    column: int
    scale: float


class Upload(NamedTuple):
    """The file to import, what the lecturer should know, and the students who are surely known."""

    data: bytes
    notes: list[str]
    known: list[Script]


def open_gradebook(path: Path, heading: str | None, out_of: float | None, most: float) -> Gradebook:
    """`most` is the assignment's full marks, and `out_of` is what those should become."""
    export = read_export(path)
    column = export.column(heading)
    maximum = export.maximum(column)
    if out_of is not None and not 0 < out_of <= (maximum or 10**6):
        limit = f", up to the column's {maximum:g}" if maximum else ""
        raise ValueError(f"--out-of cannot be {out_of:g}. Give a number above 0{limit}.")
    if out_of is None and maximum and not math.isclose(maximum, most):
        unscaled = f" To send them as they are, add --out-of {most:g}." if most < maximum else ""
        raise ValueError(
            f"In {path}, {export.header[column]!r} is out of {maximum:g}, but the assignment is "
            "out "
            f"of {most:g}. To scale the marks, add --out-of {maximum:g}.{unscaled}"
        )
    return Gradebook(export, column, (out_of or most) / most)


def filled(gradebook: Gradebook, scripts: list[Script]) -> Upload:
    export, column, scale = gradebook
    matches = match(export, column, scripts)
    if not (matches.rows or matches.doubts):
        raise ValueError(
            f"No row of {export.path} is surely a student in the key, so nothing was written. "
            "Check "
            "that it is this class's, and export it with IDs, usernames or e-mail addresses."
        )
    can_change = export.place_of("gradecanbechanged")
    marks = {}
    notes = []
    for k, script in enumerate(scripts):
        row = export.rows[matches.rows[k]] if k in matches.rows else None
        before = row[column].strip() if row else ""
        if row is None:
            reason = matches.doubts.get(k, "they have no row in the export")
        elif before.casefold() in EXCUSED:
            reason = "they are excused"
        elif can_change is not None and squeezed(row[can_change]) == "no":
            reason = "their grade is locked"
        else:
            reason = script.why_no_mark
        if reason:
            notes.append(f"Left as it was: {script.entry.label}, since {reason}")
            continue
        mark = (script.total or 0) * scale
        marks[matches.rows[k]] = export.written(mark)
        if (old := number_in(before)) is not None and abs(old - mark) > 0.005:
            notes.append(f"Changed: {script.entry.label}, from {before} to {export.written(mark)}")
    for r, text in marks.items():
        export.rows[r][column] = text
    notes += [f"Left as it was: {name}, who is not in the key" for name in matches.strangers]
    notes.append(f"Filled in: {len(marks)} of {len(scripts)}, under {export.header[column]!r}")
    return Upload(export.as_bytes(), notes, [scripts[k] for k in sorted(matches.rows)])
