"""A platform's gradebook export. Its cells are kept as they came, to be imported again."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from snl_helpers._base.files import read_text, refuse_documents

from ..roster.rows import squeezed
from ..roster.workbooks import workbook_text

#: What each platform adds to an item's title, to head the column that takes its marks: Canvas,
#: Brightspace, Blackboard and Moodle.
DECORATED = [
    re.compile(r"(?P<title>.+) \(\d+\)"),
    re.compile(r"(?P<title>.+) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.,]+).*>| <.*>)?"),
    re.compile(r"(?P<title>.+) \[(?P<form>[^\[\]\d]*(?P<most>[\d.,]+)[^\[\]]*)\] ?\|\d+"),
    re.compile(r"(?:[^:]+: )?(?P<title>.+) \((?P<form>[^()\d]+)\)"),
]
#: In the brackets of Moodle's and Blackboard's headings. "Up to" marks a calculated column.
NO_POINTS = re.compile(r"percentage|letter|feedback|\b(text|complete|up to)\b", re.IGNORECASE)
#: Columns that say who a student is, or that the platform works out.
NO_MARKS = re.compile(
    r"(first|last|full|sur|user)?name|student|(sis(user|login)|student|orgdefined|integration)?id"
    r"|idnumber|identifier|email(address)?|section|status|group|endoflineindicator|maximumgrade"
    r"|feedbackcomments|gradecanbechanged|lastmodified.*|(unposted)?(current|final)(score|points|grade)"
    r"|institution|department|coursetotal(real)?|lastdownloadedfromthiscourse"
)
BRIGHTSPACE_REFUSES = {"lastname", "firstname", "email"}


def number_in(cell: str) -> float | None:
    """The number in a cell, with either decimal sign. In 1,000.00 the other marks the thousands."""
    if found := re.fullmatch(r"(\d{1,3}([.,])\d{3})(?!\2)[.,](\d+)", cell.strip()):
        return float(f"{found[1].replace(found[2], '')}.{found[3]}")
    return float(cell.replace(",", ".")) if re.fullmatch(r" *\d+([.,]\d*)? *", cell) else None


@dataclass
class Export:
    path: Path
    header: list[str]
    rows: list[list[str]]
    delimiter: str
    line_end: str
    has_mark: bool  # a byte order mark, which tells a spreadsheet that it is UTF-8

    def place_of(self, *headings: str) -> int | None:
        """The first column with one of these headings, as `squeezed` gives them."""
        return next((k for k, each in enumerate(self.header) if squeezed(each) in headings), None)

    @property
    def is_blackboard(self) -> bool:
        return any(re.search(r"\|\d+$", heading) for heading in self.header)

    @property
    def is_worksheet(self) -> bool:
        """Moodle's grading worksheet opens each row with one word and a number, in any language."""
        labels = {re.sub(r"\d+$", "0", row[0]) for row in self.rows}
        is_a_word = re.fullmatch(r"[^\W\d_a-z]\D{2,}0", min(labels))  # and not a username's letters
        return len(labels) == 1 and bool(is_a_word) and not min(labels).isupper()

    def column(self, wanted: str | None) -> int:
        """The column for the marks, from its whole heading or the bare title of its item."""
        if wanted is None and self.is_worksheet and self.place_of("grade") is not None:
            wanted = "Grade"
        text = " ".join((wanted or "").split()).casefold()
        places = [
            k for k, each in enumerate(self.header) if " ".join(each.split()).casefold() == text
        ]
        places = places or [k for k in range(len(self.header)) if text in self._titles(k)]
        takes_marks = [k for k in places if text and self._takes_marks(k)]
        if len(takes_marks) == 1:
            return takes_marks[0]
        if wanted is None:
            cause = "Say which column takes the marks, with --column"
        elif takes_marks:
            cause = f"Several columns are called {wanted!r}. Give the whole heading"
        elif places:
            cause = (
                f"The column {self.header[places[0]]!r} does not take points. Choose another, or "
                "set the item to show points on the platform, and export again"
            )
        elif self.is_worksheet:
            cause = f"A grading worksheet has no column {wanted!r}. Give the heading of its grades"
        else:
            cause = f"It has no column {wanted!r}. Make the item on the platform, and export again"
        choices = takes_marks or filter(self._takes_marks, range(len(self.header)))
        listed = ", ".join(repr(self.header[k]) for k in choices) or "none"
        raise ValueError(f"{self.path}: {cause}. The columns to choose from: {listed}.")

    def _decorated(self, k: int) -> re.Match[str] | None:
        return next(
            filter(None, (form.fullmatch(self.header[k].strip()) for form in DECORATED)), None
        )

    def _titles(self, k: int) -> list[str]:
        """Moodle puts the kind of item before a colon, but a title may have a colon too."""
        found = self._decorated(k)
        titles = [found["title"], found.string[: found.end("title")]] if found else []
        return [" ".join(title.split()).casefold() for title in titles]

    def _takes_marks(self, k: int) -> bool:
        heading, found = self.header[k], self._decorated(k)
        if NO_POINTS.search((found and found.groupdict().get("form")) or ""):
            return False
        if self.is_blackboard or self.place_of("endoflineindicator") is not None:
            return bool(found) and ("|" in heading or " Points Grade" in heading)
        is_calculated = any(cell.startswith("(") for cell in self._points_possible(k))
        is_on_a_scale = self.is_worksheet and self.place_of("scale") is not None
        return k > 0 and not (
            NO_MARKS.fullmatch(squeezed(heading)) or is_calculated or is_on_a_scale
        )

    def _points_possible(self, k: int) -> list[str]:
        """Canvas's cell that gives a column's full marks, or else says "(read only)"."""
        return [row[k] for row in self.rows if squeezed(row[0]) == "pointspossible"]

    def _stated_maxima(self, k: int) -> list[str]:
        """Each piece of text that may say what the column is out of."""
        found = self._decorated(k)
        stated = [found["most"]] if found and found.groupdict().get("most") else []
        stated += self._points_possible(k)
        if self.is_worksheet and k + 1 < len(self.header):  # it follows the grade, in any language
            most = self.place_of("maximumgrade")
            stated += [row[k + 1 if most is None else most] for row in self.rows]
        return stated

    def maximum(self, k: int) -> float | None:
        """What the column is out of, if the export says."""
        return next((n for n in map(number_in, self._stated_maxima(k)) if n is not None), None)

    def decimal_sign(self, k: int) -> str:
        """That of this column's numbers, or else of other items' marks, or else a point.

        Other cells say nothing of it: a section may be called 1.2, and groups listed as 1,2.
        """
        items = [j for j in range(len(self.header)) if self._decorated(j)]
        for cells in (
            [row[k] for row in self.rows] + self._stated_maxima(k),
            [row[j] for row in self.rows for j in items],
        ):
            found = (re.fullmatch(r" *\d[\d.,]*?([.,])\d+ *%? *", cell) for cell in cells)
            if signs := {each[1] for each in found if each}:
                return "," if signs == {","} else "."
        return "."

    def as_bytes(self) -> bytes:
        """As CSV in UTF-8. Brightspace's guide says to import no names or addresses."""
        is_brightspace = self.place_of("endoflineindicator") is not None
        dropped = BRIGHTSPACE_REFUSES if is_brightspace else set()
        kept = [k for k, heading in enumerate(self.header) if squeezed(heading) not in dropped]
        text = io.StringIO()
        table = csv.writer(
            text,
            delimiter=";"
            if self.delimiter == ";" and not (is_brightspace or self.is_blackboard)
            else ",",
            quoting=csv.QUOTE_ALL if self.is_blackboard else csv.QUOTE_MINIMAL,
            lineterminator=self.line_end,
        )
        table.writerows([row[k] for k in kept] for row in [self.header, *self.rows])
        return text.getvalue().encode("utf-8-sig" if self.has_mark else "utf-8")


def read_export(path: Path) -> Export:
    remedy = "Export the gradebook again, as CSV, and give that file as it comes."
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Give --gradebook the platform's export.")
    text = None if zipfile.is_zipfile(path) else read_text(path)
    try:
        text = workbook_text(path) if text is None else text
        refuse_documents(text)
        tables = {
            sign: [
                row for row in csv.reader(io.StringIO(text, newline=""), delimiter=sign) if any(row)
            ]
            for sign in ",;\t"
        }
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error} {remedy}") from None
    delimiter = max(tables, key=lambda sign: len(tables[sign][0]) if tables[sign] else 0)
    header, *rows = tables[delimiter] or [[]]
    if sum(map(bool, header)) < 2 or not rows:
        raise ValueError(f"{path} does not open with headings, and then students. {remedy}")
    for row in rows:
        if any(row[len(header) :]):
            raise ValueError(
                f"In {path}, the row of {row[0]!r} is longer than the headings. {remedy}"
            )
        if any(re.fullmatch(r"\d[.,]\d+E\+\d+", cell) for cell in row):
            raise ValueError(f"In {path}, a spreadsheet has rounded an ID of {row[0]!r}. {remedy}")
    rows = [[*row, *[""] * len(header)][: len(header)] for row in rows]
    has_mark = path.read_bytes().startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    return Export(path, header, rows, delimiter, "\r\n" if "\r" in text else "\n", has_mark)
