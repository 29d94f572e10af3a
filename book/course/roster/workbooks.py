"""An .xlsx workbook, as the CSV that a spreadsheet would save from it."""

import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

MAX_UNPACKED = 80_000_000  # bytes
MAX_ROWS = 20_000
MAX_COLUMNS = 500
REMEDY = "Open it in a spreadsheet, and save it as CSV."


def workbook_text(path: Path) -> str:
    """The one visible sheet that has anything in it."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise ValueError(f"it unpacks to over {MAX_UNPACKED:,} bytes")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise ValueError(f"This is not a workbook that can be read ({error}). {REMEDY}") from None
    used = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if len(used) > 1:
        raise ValueError(f"It has several sheets, {list(used)}. Save the class list alone, as CSV.")
    text = io.StringIO()
    for rows in used.values():
        width = max(i + 1 for row in rows for i, cell in enumerate(row) if cell)
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(row[:width] for row in rows)
    return text.getvalue()


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # exports often state their size wrongly
    rows = [
        list(map(_shown, row)) for row in islice(sheet.iter_rows(max_col=MAX_COLUMNS), MAX_ROWS + 1)
    ]
    if len(rows) > MAX_ROWS:
        raise ValueError(f"it has over {MAX_ROWS:,} rows")
    return rows


def _shown(cell: Any) -> str:
    """A whole number keeps all its digits, and any zeros that its format puts in front."""
    value = cell.value
    if type(value) in (int, float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
