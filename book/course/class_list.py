"""Reading a class list as spreadsheets save it. What cannot be read for certain is refused."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from snl_helpers.notation.files import read_text, refuse_documents

#: The headings of each kind of column, in lower case and without spaces or punctuation.
HEADINGS = {
    "name": r"(students?|pupil)?(full|display)?names?|students?|pupils?|nameofstudent",
    "first": r"(student)?(first|firstnames?|givennames?|forenames?)",
    "last": r"(student)?(last|lastnames?|familynames?|surnames?)",
    "id": r"(student|user|candidate|registration)(id|no|number|idnumber)|id|idnumber",
    "email": r"(student)?email(address)?",
}
#: Words and marks that belong to a title or a footer, not to a name.
TITLE = re.compile(
    r"\d|:|^sep=|\b(class|course|group|list|module|(sur)?names?|register|roster|students|term)\b",
    re.I,
)
FOOTER = re.compile(
    r"#|[-=_.\d ]+$|(grand )?totals?\b|(exported|generated|printed|source|notes?|end of)\b"
    r"|.*\b\d+ (students|rows|records)\b",
    re.I,
)
ADD_HEADINGS = (
    "Put a row of headings above the first student (Name, or First name and Last name; then ID "
    "or Email if there is one), or name your own, as in --columns name=Nom id=Matricule."
)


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


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    wrapped: frozenset[int] = frozenset()  # the columns whose cell runs over several lines

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    def refused(self, why: str) -> ValueError:
        return ValueError(f"Line {self.line}, {self.text[:80]!r}, {why}")


class ClassList(NamedTuple):
    students: list[Student]
    titles: list[str]  # the rows above the headings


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


def headed(row: Row, named: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns of each kind, if this is a row of headings. A kind in `named` has that one."""
    patterns = {kind: re.escape(squeezed(heading)) for kind, heading in named.items()}
    for kind, pattern in HEADINGS.items():
        family = {"id", "email"} if kind in ("id", "email") else {"name", "first", "last"}
        if not family & named.keys():
            patterns[kind] = pattern
    found = {
        kind: columns
        for kind, pattern in patterns.items()
        if (columns := [i for i, x in enumerate(row.cells) if re.fullmatch(pattern, squeezed(x))])
    }
    return found if found.keys() - {"id", "email"} and found.keys() >= named.keys() else {}


def table(text: str, named: Mapping[str, str]) -> list[Row]:
    """The rows, split by whichever delimiter finds the most headings, or splits the most rows."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = split(text, delimiter, strict=False)
        headings = max((len(headed(row, named)) for row in rows), default=0)
        return headings, sum(len(row.cells) > 1 for row in rows)

    return split(text, max("\t;|,", key=merit), strict=True)


def rejoined(row: Row) -> Row:
    """In a list of names alone, the comma of "Smith, Ann" does not begin a second column."""
    if len(row.cells) == 2 and re.fullmatch(r"[^,;|\t\d@]+, [^,;|\t\d@]+", row.text):
        return row._replace(cells=[", ".join(row.cells)])
    return row


def by_headings(header: Row, body: list[Row], named: Mapping[str, str]) -> dict[str, int]:
    columns = {}
    for kind, found in headed(header, named).items():
        used = [i for i in found if any(row.cell(i) for row in body)]
        if len(used) > 1 and not (kind == "email" and "id" in columns):
            raise header.refused(
                f"has more than one {kind} column. Delete all but one, "
                f'or choose, as in --columns {kind}="{header.cells[used[0]]}".'
            )
        if used or kind not in ("id", "email"):
            columns[kind] = (used or found)[0]
    if columns.keys() & {"name", "first", "last"} in ({"first"}, {"last"}):
        raise header.refused(
            "has a heading for only part of a name. Say which columns hold the name, "
            "with --columns first=HEADING last=HEADING or --columns name=HEADING."
        )
    for row in body:
        extra = row.cells[len(header.cells) :]
        if any(extra) or (extra and ", " in row.text):
            raise row.refused(
                "has more columns than there are headings. "
                "Put quotation marks round a name with a comma in it, or add the missing heading."
            )
    return columns


def by_contents(rows: list[Row]) -> dict[str, int]:
    """With no headings, there must be one column of names, and at most an ID and an address."""
    columns: dict[str, int] = {}
    for i in range(max(len(row.cells) for row in rows)):
        if values := [row.cell(i) for row in rows if row.cell(i)]:
            kind = "name"
            if all(re.fullmatch(r"\S+@\S+", value) for value in values):
                kind = "email"
            elif all(re.fullmatch(r"[A-Za-z]*\d{5,}[A-Za-z]?", value) for value in values):
                kind = "id"
            if columns.setdefault(kind, i) != i:
                row = next(row for row in rows if row.cell(i))
                raise row.refused(f"has several columns, and no known headings. {ADD_HEADINGS}")
    if "name" not in columns:
        raise ValueError(f"No column of names was found. {ADD_HEADINGS}")
    odd = [row for row in rows if TITLE.search(row.cell(columns["name"]))]
    if len(odd) == len(rows) > 1:  # so they are not titles
        odd = []
    if len(columns) == 1 and len(rows) > 2:
        set_apart = rows[1].line - rows[0].line > rows[2].line - rows[1].line
        one_word = [row for row in rows if " " not in row.cell(columns["name"])]
        if set_apart or one_word == rows[:1]:
            odd.insert(0, rows[0])
    if odd:
        raise odd[0].refused(f"may be a title, not a student. Delete it if so. {ADD_HEADINGS}")
    return columns


def student(row: Row, columns: Mapping[str, int]) -> Student:
    name, first, last = (row.cell(columns.get(kind)) for kind in ("name", "first", "last"))
    # Beside Surname, a column headed Name may hold the whole name or the rest of it.
    if first and last or not name or f" {first or last} " not in f" {name.replace(',', '')} ":
        name = f"{first} {last}" if first and last else f"{first} {name} {last}".strip()
    if not name:
        raise row.refused("has no name. Fill it in, or delete the row.")
    if row.wrapped.intersection(columns.values()):
        raise row.refused("has a line break or a stray quotation mark in a cell. Remove it.")
    if FOOTER.match(name):
        raise row.refused("looks like a note or a total, not a name. Correct it, or delete it.")
    column = columns.get("id", columns.get("email"))
    if column is not None and not row.cell(column):
        what = "ID" if "id" in columns else "e-mail address"
        raise row.refused(f"has no {what}, as others do. Fill it in, or delete the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", row.cell(column), re.I):
        raise row.refused("has an ID that was rounded. Format the column as text, and save again.")
    return Student(name, re.sub(r"^(\d+)\.0$", r"\1", row.cell(column)))


def parse(text: str, named: Mapping[str, str]) -> ClassList:
    refuse_documents(text)
    rows = table(text, named)
    titles = []
    if not rows:
        raise ValueError("The list is empty. Give one student a row.")
    header = max(rows, key=lambda row: len(headed(row, named)))
    if headed(header, named):
        titles = rows[: rows.index(header)]
        body = [row for row in rows[len(titles) :] if row.cells != header.cells]
        body = list(map(rejoined, body)) if len(header.cells) == 1 else body
        columns = by_headings(header, body, named)
        if titles:
            row = rejoined(titles[-1]) if len(header.cells) == 1 else titles[-1]
            name = row.cell(columns.get("name", columns.get("last")))
            filled = all(map(row.cell, columns.values()))
            if row.line + 1 == header.line and filled and not TITLE.search(name):
                raise row.refused(
                    "is above the headings, but may be a student. "
                    "Move the headings to the top, or delete the row if it is a title."
                )
    elif named:
        raise ValueError(f"No row has the headings {list(named.values())}. Correct --columns.")
    else:
        body = list(map(rejoined, rows))
        columns = by_contents(body)
    if not body:
        raise ValueError("There are no students below the headings. Give one student a row.")
    students = [student(row, columns) for row in body]
    lines = dict[str, int]()
    for row, one in zip(body, students, strict=True):
        if lines.setdefault(one.identity, row.line) != row.line:
            raise row.refused(
                f"is the same student as line {lines[one.identity]}. Delete one, "
                "or tell them apart in a column headed ID."
            )
    return ClassList(students, [row.text for row in titles])


def read_class_list(path: Path, named: Mapping[str, str]) -> ClassList:
    """The students in a file. `named` gives the heading for any kind of column in HEADINGS."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Give the path of the class list.")
    text = read_text(path)
    try:
        return parse(text, named)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
