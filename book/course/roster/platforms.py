"""What learning platforms add to a class list: rows that are not students, and more columns."""

import re
from collections.abc import Mapping

from .headings import headed
from .rows import Row, squeezed

#: Headings, squeezed. These columns never decide a board, unless nothing else can.
EXTRAS = {
    "number": r"sisuserid|orgdefinedid|sid",
    "username": r"username|sisloginid|loginid",
    "role": r"(course)?roles?",
}
ID_HEADING = re.compile(r"id$|^id|mail|login|username|(student|user|candidate|registration)n[ou]")
NO_IDENTIFIER = re.compile(r"section|group|course|phone|mobile|password|score|grade|total|access")
IDENTIFIER = re.compile(r"#?(\S+@\S+|\d{5,}(\.0)?|[a-z][\w.-]{2,}|[A-Z]+\d{3,}[A-Za-z]?)")
STAFF = re.compile(
    r"instructor|teacher|teaching|lecturer|tutor|grader|reader|observer|designer|builder"
    r"|manager|admin|staff|^ta$",
    re.IGNORECASE,
)
#: The pretend students through whose eyes staff can see a course.
PRETEND = re.compile(
    r"(test|demo|zzdemo) (zz)?student|student, (test|demo)|.*_previewuser\b.*", re.I
)
SUMMARY = re.compile(
    r"(points( possible)?|due date|(class |overall |group )?average|class mean|median|maximum"
    r"|minimum|(grand )?totals?|std\.? dev\.?|standard deviation):?",
    re.IGNORECASE,
)
#: These are people's names too, so they count only on a row that lacks the ID that others have.
MAYBE_SUMMARY = re.compile(r"(date|mean|max|min):?", re.IGNORECASE)


def extra_columns(header: Row) -> dict[str, int]:
    return {
        kind: i
        for kind, pattern in EXTRAS.items()
        for i, heading in reversed(list(enumerate(header.cells)))
        if re.fullmatch(pattern, squeezed(heading))
    }


def is_staff(name: str, role: str) -> bool:
    learns = "student" in role.casefold()
    return bool(PRETEND.fullmatch(name) or (STAFF.search(role) and not learns))


def own_headings(rows: list[Row]) -> Mapping[str, str]:
    """The columns of an export in which an identifier must serve as the name."""
    header, *body = rows
    headings = [squeezed(heading) for heading in header.cells]
    if "githubusername" in headings:
        return _github(headings, body)
    if is_nameless_brightspace(header):
        ids = [heading for heading in ("orgdefinedid", "username") if heading in headings]
        return {"name": ids[0], "id": ids[0]} if ids else {}
    return {}


def is_nameless_brightspace(header: Row) -> bool:
    return squeezed(header.cells[-1]) == "endoflineindicator" and not headed(header, {})


def _github(headings: list[str], body: list[Row]) -> Mapping[str, str]:
    """The roster has an identifier for everybody, and a name for those who have linked to it."""
    identifier = next((h for h in headings if h in ("identifier", "rosteridentifier")), None)
    if identifier is None:
        return {}
    if body and "name" in headings and all(row.cell(headings.index("name")) for row in body):
        raise ValueError(
            "Every student on this GitHub roster has both a name and an identifier, and the boards "
            "could depend on either. For a new class, add "
            f"--columns name={identifier} id={identifier}, which latecomers will not upset. If you "
            "have already issued boards that went by name, add --columns name=name."
        )
    return {"name": identifier, "id": identifier}


def identifiers(header: Row | None, body: list[Row]) -> list[list[str]]:
    """For each student, every cell by which a platform might name them as a sender.

    A column counts if it differs for each student, and its heading says that it is an identifier.
    Under any other heading, as in another language, it must hold addresses, usernames or long
    numbers.
    """
    columns = []
    for i in range(max(len(row.cells) for row in body)):
        heading = squeezed(header.cell(i)) if header else ""
        cells = [row.cell(i) for row in body if row.cell(i)]
        all_differ = len(set(cells)) == len(cells)
        seems_so = ID_HEADING.search(heading) or all(map(IDENTIFIER.fullmatch, cells))
        if all_differ and seems_so and not NO_IDENTIFIER.search(heading):
            columns.append(i)
    return [[bare(row.cell(i)) for i in columns if row.cell(i)] for row in body]


def bare(cell: str) -> str:
    """An identifier, less Brightspace's # or the .0 that a spreadsheet adds."""
    return re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#"))
