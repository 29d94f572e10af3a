"""Filling in one column of the lecturer's own export. A mark that is not sure is never sent."""

import math
from pathlib import Path
from typing import NamedTuple

from ..marking.scripts import Script
from ..roster.rows import squeezed
from .exports import Export, number_in, read_export
from .matching import FROM_ANOTHER, match

EXCUSED = {"ex", "excused", "exempt"}
#: What platforms put in a cell that has no mark yet.
UNMARKED = {"", "-", "needs grading", "needs marking", "in progress"}


class Gradebook(NamedTuple):
    """An export, the place of the column to fill, and what one mark is worth there."""

    export: Export
    column: int
    scale: float
    caution: str  # if neither the export nor the lecturer has said what the column is out of


class Upload(NamedTuple):
    """The file to import, and what the lecturer should know of it."""

    data: bytes
    notes: list[str]
    sent: list[Script]  # those whose marks are in the file
    scripts: list[Script]  # everybody's, now in doubt if the export shows another sender


def open_gradebook(path: Path, heading: str | None, out_of: float | None, most: float) -> Gradebook:
    """`most` is the assignment's full marks, and `out_of` is what those should become."""
    export = read_export(path)
    column = export.column(heading)
    maximum = export.maximum(column)
    if out_of is not None and not 0 < out_of <= (maximum or 10**6):
        limit = f", up to the column's {maximum:g}" if maximum else ""
        raise ValueError(f"--out-of cannot be {out_of:g}. Give a number above 0{limit}.")
    if out_of is None and maximum == 0:
        raise ValueError(
            f"In {path}, {export.header[column]!r} is out of 0. Give the item its points on the "
            f"platform, and export again. To send the marks all the same, add --out-of {most:g}."
        )
    if out_of is None and maximum and not math.isclose(maximum, most):
        unscaled = f" To send them as they are, add --out-of {most:g}." if most < maximum else ""
        raise ValueError(
            f"In {path}, {export.header[column]!r} is out of {maximum:g}, but the assignment is "
            f"out of {most:g}. To scale the marks, add --out-of {maximum:g}.{unscaled}"
        )
    caution = (
        f"The marks are out of {most:g}, and the export does not say what its column is out of. "
        "If that differs, mark again with --out-of."
    )
    is_unknown = out_of is None and maximum is None
    return Gradebook(export, column, (out_of or most) / most, caution if is_unknown else "")


def _differs(before: str, mark: float) -> bool:
    """Whether this cell holds some other mark, be it a number, a letter or a word."""
    old = number_in(before)
    return before.casefold() not in UNMARKED if old is None else abs(old - mark) > 0.005


def filled(gradebook: Gradebook, scripts: list[Script]) -> Upload:
    """The export with each settled mark in its student's row, and a note on every other."""
    export, column, scale, caution = gradebook
    matches = match(export, column, scripts)
    if not (matches.rows or matches.doubts):
        raise ValueError(
            f"No row of {export.path} is surely a student in the key, so nothing was written. "
            "Check that it is this class's, and export it with IDs, usernames or e-mail addresses."
        )
    can_change = export.place_of("gradecanbechanged")
    sign = export.decimal_sign(column)
    sent = []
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
        text = f"{mark:.4f}".rstrip("0").rstrip(".").replace(".", sign)
        export.rows[matches.rows[k]][column] = text
        sent.append(script)
        if _differs(before, mark):
            notes.append(f"Changed: {script.entry.label}, from {before} to {text}")
    notes += [f"Left as it was: {name}, who is not in the key" for name in matches.strangers]
    notes.append(f"Filled in: {len(sent)} of {len(scripts)}, under {export.header[column]!r}")
    notes += [caution] if caution else []
    checked = [
        script.in_doubt("came from another student's account")
        if matches.doubts.get(k) == FROM_ANOTHER
        else script
        for k, script in enumerate(scripts)
    ]
    return Upload(export.as_bytes(), notes, sent, checked)
