"""The rows and cells of a class list."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    wrapped: frozenset[int] = frozenset()  # the columns whose cell runs over several lines

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    def refused(self, why: str) -> ValueError:
        return ValueError(f"Line {self.line}, {self.text[:80]!r}, {why}")


def tidy(text: str) -> str:
    text = re.sub("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", tidy(heading).casefold())


def split(text: str, delimiter: str, strict: bool) -> list[Row]:
    """The rows that are not empty."""
    lines = [line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline="")]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows = []
    done = 0
    try:
        for cells in reader:
            wrapped = frozenset(i for i, cell in enumerate(cells) if "\n" in cell.strip())
            row = Row(done + 1, [tidy(cell) for cell in cells], lines[done].strip(), wrapped)
            if any(cell.strip(",;| ") for cell in row.cells):
                rows.append(row)
            done = reader.line_num
    except csv.Error:
        row = Row(done + 1, [], lines[done].strip())
        raise row.refused("has a stray quotation mark. Remove it, or close it.") from None
    return rows


def rejoined(row: Row) -> Row:
    """In a list of names alone, the comma of "Smith, Ann" does not begin a second column."""
    if len(row.cells) == 2 and re.fullmatch(r"[^,;|\t\d@]+, [^,;|\t\d@]+", row.text):
        return row._replace(cells=[", ".join(row.cells)])
    return row
