"""Reading a class list as spreadsheets and platforms save it. What is in doubt is refused.

A student's identity seeds their board. So a list that could once be read must go on giving the
same identities, and a column that is newly understood may decide one only where nothing else can.
"""

import re
import zipfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from snl_helpers._base.files import read_text, refuse_documents

from . import platforms
from .headings import TITLE, by_contents, by_headings, headed, table
from .rows import Row, rejoined
from .workbooks import workbook_text

FOOTER = re.compile(
    r"(grand )?totals?\b|(exported|generated|printed|source|notes?|end of)\b", re.IGNORECASE
)
#: No student is called this, even with an ID beside it.
NO_NAME = re.compile(r"#|[-=_.\d ]+$|(grand )?totals?:?$|.*\b\d+ (students|rows|records)\b", re.I)
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
Columns = Mapping[str, int]


class Student(NamedTuple):
    name: str
    id: str  # or an e-mail address; empty if the list has neither

    @property
    def identity(self) -> str:
        """What the board depends on. It survives a spreadsheet's dropping of leading zeros."""
        if self.id:
            return self.id.casefold().lstrip("0") or "0"
        parts = self.name.casefold().replace("’", "'").split(",")
        return " ".join(part.strip() for part in reversed(parts))


class ClassList(NamedTuple):
    students: list[Student]
    numbers: list[str]  # each one's student number, if the list has it
    identifiers: list[list[str]]  # all that the list holds for each
    notes: list[str]  # what was skipped, and anything else that the lecturer should know


def name_in(row: Row, columns: Columns) -> str:
    name, first, last = (row.cell(columns.get(kind)) for kind in ("name", "first", "last"))
    # Beside Surname, a column headed Name may hold the whole name or the rest of it.
    if first and last or not name or f" {first or last} " not in f" {name.replace(',', '')} ":
        name = f"{first} {last}" if first and last else f"{first} {name} {last}".strip()
    return name


def first_of(row: Row, columns: Columns, *kinds: str) -> str:
    """The first of these cells that is filled, less the .0 of a spreadsheet or Brightspace's #."""
    for kind in kinds:
        cell = row.cell(columns.get(kind))
        if cell := cell.removeprefix("#") if kind in platforms.EXTRAS else cell:
            return re.sub(r"^(\d+)\.0$", r"\1", cell)
    return ""


def is_no_student(row: Row, columns: Columns) -> bool:
    name = name_in(row, columns)
    if platforms.is_staff(name, row.cell(columns.get("role"))):
        return True
    if first_of(row, columns, "id", "email", "number", "username"):
        return False
    others_have_ids = bool(columns.keys() & {"id", "email"})
    is_note = not name or FOOTER.match(name) or NO_NAME.match(name)
    is_note = is_note or platforms.MAYBE_SUMMARY.fullmatch(name)
    return bool(platforms.SUMMARY.fullmatch(name) or (others_have_ids and is_note))


def student(row: Row, columns: Columns) -> Student:
    name = name_in(row, columns)
    if not name:
        raise row.refused("has no name. Fill it in, or delete the row.")
    if row.wrapped.intersection(i for kind, i in columns.items() if kind not in platforms.EXTRAS):
        raise row.refused("has a line break or a stray quotation mark in a cell. Remove it.")
    id = first_of(row, columns, "id", "email", "number", "username")
    if (NO_NAME.match(name) and name != id) or (FOOTER.match(name) and not id):
        raise row.refused(
            "looks like a note or a total, not a name. Delete it, or give each student an ID."
        )
    if not columns.keys() & {"id", "email"}:
        return Student(name, "")
    if not id:
        what = "ID" if "id" in columns else "e-mail address"
        raise row.refused(f"has no {what}, as others do. Fill it in, or delete the row.")
    if ROUNDED.fullmatch(id):
        raise row.refused("has an ID that was rounded. Format the column as text, and save again.")
    return Student(name, id)


def layout(text: str, named: Mapping[str, str]) -> tuple[list[Row], Row | None, list[Row], Columns]:
    """The rows above the headings, the headings, the rows below, and the column of each kind."""
    rows = table(text, named)
    if not rows:
        raise ValueError("The list is empty. Give one student a row.")
    named = named or platforms.own_headings(rows)
    header = max(rows, key=lambda row: len(headed(row, named)))
    if not headed(header, named):
        if named:
            raise ValueError(f"No row has the headings {list(named.values())}. Correct --columns.")
        body = list(map(rejoined, rows))
        return [], None, body, by_contents(body)

    titles = rows[: rows.index(header)]
    body = [row for row in rows[len(titles) :] if row.cells != header.cells]
    body = list(map(rejoined, body)) if len(header.cells) == 1 else body
    columns = by_headings(header, body, named)
    if platforms.is_nameless_brightspace(header):
        body = [row._replace(cells=list(map(platforms.bare, row.cells))) for row in body]
    if titles:
        row = rejoined(titles[-1]) if len(header.cells) == 1 else titles[-1]
        name = row.cell(columns.get("name", columns.get("last")))
        filled = all(map(row.cell, columns.values()))
        if row.line + 1 == header.line and filled and not TITLE.search(name):
            raise row.refused(
                "is above the headings, but may be a student. "
                "Move the headings to the top, or delete the row if it is a title."
            )
    return titles, header, body, columns | platforms.extra_columns(header)


def parse(text: str, named: Mapping[str, str]) -> ClassList:
    refuse_documents(text)
    titles, header, below, columns = layout(text, named)
    notes = [f"Skipped above the headings: {row.text!r}" for row in titles]
    body = []
    for row in below:
        if is_no_student(row, columns):
            notes.append(f"Skipped line {row.line}, which is not a student: {row.text[:80]!r}")
        else:
            body.append(row)
    if not body:
        raise ValueError("There are no students below the headings. Give one student a row.")

    students = [student(row, columns) for row in body]
    counts = Counter(one.identity for one in students)
    lines = dict[str, int]()
    for k, row in enumerate(body):
        one = students[k]
        spare = first_of(row, columns, "number", "username")
        if counts[one.identity] > 1 and not one.id and spare:
            one = Student(one.name, spare)
            notes.append(f"{one.name!r} has a namesake, so that board depends on {spare!r}.")
        if lines.setdefault(one.identity, row.line) != row.line:
            raise row.refused(
                f"is the same student as line {lines[one.identity]}. Delete one, "
                "or tell them apart in a column headed ID."
            )
        students[k] = one
    numbers = [first_of(row, columns, "number" if "number" in columns else "id") for row in body]
    if any(map(ROUNDED.fullmatch, numbers)):
        notes.append("A spreadsheet has rounded some student numbers, so those are left out.")
    usable = [
        n if re.fullmatch(r"[^!]*\d[^!]*", n) and not ROUNDED.fullmatch(n) else "" for n in numbers
    ]
    return ClassList(students, usable, platforms.identifiers(header, body), notes)


def read_class_list(path: Path, named: Mapping[str, str]) -> ClassList:
    """The students in a file. `named` gives the heading for any kind of column in HEADINGS."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Give the path of the class list.")
    text = None if zipfile.is_zipfile(path) else read_text(path)
    try:
        return parse(workbook_text(path) if text is None else text, named)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
