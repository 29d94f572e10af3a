"""Finding which column of a class list holds what: by its heading, or else by its contents."""

import re
from collections.abc import Mapping

from .rows import Row, split, squeezed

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
ADD_HEADINGS = (
    "Put a row of headings above the first student (Name, or First name and Last name; then ID "
    "or Email if there is one), or name your own, as in --columns name=Nom id=Matricule."
)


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
