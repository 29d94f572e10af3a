"""A board as a table whose header names the columns of starts and ends."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from .._base.checks import shown
from .found import Found, Jump, Size, Unreadable, jump, number
from .words import ARROW, CELL_ERROR, KINDS, OPPOSITE, kind_of, parts, role_of, uncommented

SEPARATORS = [",", ";", "\t", "|", r"\s{0,9}(?:[-=]{1,3}>|→)\s*|\s{2,}", r"\s+"]
DIGIT = re.compile(rf"\d|{CELL_ERROR}")
SIZE = re.compile(r"(?<![a-z])size\W{0,9}(\d[\d.]*+)(?!\s*[x×])|(?<![\d,.])(\d+) squares", re.I)
PLACES = [("square",), ("position",)]
SIZE_NAMES = [("size",), ("board", "size")]
DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}(?: \d\d?:[\d:]+)?")
COMMENTED_HEADER = re.compile(r"(?m)^# ?([^\W\d]+)([,;\t ]) ?([^\W\d]+) *$(?=\n([\d.e+,;\t ]+)$)")

#: The column of one end, its role, the column of the other end, and the kind their names give.
Columns = list[tuple[int, str, int, str | None]]


def with_header_uncommented(text: str) -> str:
    """numpy writes a header as a comment. Left as one, it could not say which end comes first."""

    def mend(comment: re.Match[str]) -> str:
        first, mark, second = comment.group(1, 2, 3)
        are_ends = role_of(parts(first)) and role_of(parts(second))
        parts_the_rows = mark != " " and re.match(rf"[\d.e+]+{mark}", comment[4])
        return f"{first}{mark}{second}" if are_ends or parts_the_rows else comment[0]

    return COMMENTED_HEADER.sub(mend, text, count=1)


def read(text: str) -> Found | None:
    """The table's jumps and sizes, or None if the text has no such header."""
    for separator in SEPARATORS:
        for line, cells in islice(_rows(text[:20_000], separator, strict=False), 200):
            if _header(cells) and not cells[0].startswith("# "):
                return _table(text, separator, line)
    return None


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line."""
    if len(separator) > 1:
        rows = enumerate(map(str.strip, uncommented(text).split("\n")), start=1)
        yield from ((line, re.split(separator, row)) for line, row in rows if row)
        return
    file = io.StringIO(text)
    line = 1
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            if any(cells):
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Unreadable(line, f"this is not CSV ({error})", "Check its quotes.") from None


def _header(cells: list[str]) -> Columns:
    """The pairs of columns that these cells name, or nothing if they are not a header."""
    if any(cells[100:]) or any(re.search(r"(?:^|[^\w\s])\s?\d", cell) for cell in cells):
        return []
    words = [() if DIGIT.search(cell) else parts(cell) for cell in cells]
    for most in (4, 2):  # a long heading may hold such a word by chance, as "distance to go" does
        named = [(k, role) for k, w in enumerate(words) if len(w) <= most and (role := role_of(w))]
        if [role for _, role in named] == ["end"]:  # as in "square, goes to"
            named += [(k, "start") for k, w in enumerate(words) if w in PLACES]
        twos = list(zip(named[::2], named[1::2], strict=False))
        if len(named) % 2 == 0 and all(OPPOSITE[a] == b for (_, a), (_, b) in twos):
            return [(i, role, j, kind_of(words[i] + words[j])) for (i, role), (j, _) in twos]
    return []


def _table(text: str, separator: str, top: int) -> Found:
    jumps: list[Jump] = []
    sizes: list[Size] = []
    columns = Columns()
    names = list[tuple[str, ...]]()
    section = None
    for line, cells in _rows(text, separator):
        if line >= top and (header := _header(cells)):
            columns = header
            names = [parts(cell) for cell in cells]
            while not names[-1]:
                names.pop()
            continue
        cells = _before_comment(cells, {k for i, _, j, _ in columns for k in (i, j)}, len(names))
        row = " ".join(filter(None, cells))
        words = parts(row)
        extra = " ".join(cells[len(names) :])
        if not DIGIT.search(row):
            section = kind_of(words) if kind_of(words) is not None and len(words) < 4 else section
        elif line < top or words in [*SIZE_NAMES, ("square",)]:
            sizes += _title(line, row)
        elif DIGIT.search(extra) or (len(separator) > 1 and len(cells) != len(names)):
            cause = f"{shown(row)} does not fit the header's {len(names)} columns"
            raise Unreadable(line, cause)
        else:
            jumps += _row(line, cells + [""] * len(names), columns, section)
            stated = [c for c, name in zip(cells, names, strict=False) if c and name in SIZE_NAMES]
            sizes += [Size(line, number(size, line)) for size in stated]
    return Found(jumps, sizes)


def _before_comment(cells: list[str], squares: set[int], width: int) -> list[str]:
    """A comment may open a row or follow a square. In a note, a # is only part of the note."""
    for k, cell in enumerate(cells):
        kept = uncommented(cell).strip()
        opens = k == 0 and not kept and not re.fullmatch(r"#\d+", cell)  # not a row's number
        if kept != cell and (opens or k in squares or k >= width - 1):
            return [*cells[:k], kept]
    return cells


def _title(line: int, title: str) -> list[Size]:
    """A line that is not a row of the table. It may give the size, but it may not hide a jump."""
    sizes = [Size(line, number(a.rstrip(".") or b, line)) for a, b in SIZE.findall(title)]
    rest = DATE.sub("", SIZE.sub("", title))
    wordless = set(parts(rest)) <= {*KINDS, "to", "from"} and len(re.findall(r"\d+", rest)) > 1
    if wordless or ARROW.search(rest) or re.search(r"(?<!\S)[\d.]+ [\d.]+(?!\S)", rest):
        cause = f"{shown(title)} may be a jump, but it is outside the table"
        raise Unreadable(line, cause)
    return sizes


def _row(line: int, cells: list[str], columns: Columns, section: str | None) -> list[Jump]:
    labels = tuple(w[0] for cell in cells if len(w := parts(cell)) == 1)
    filled = [(i, role, j, kind) for i, role, j, kind in columns if cells[i] or cells[j]]
    if not filled or {"total", "subtotal", "sum", "average"} & {*labels}:
        raise Unreadable(line, "the row has a number, but no jump")
    jumps = []
    for i, role, j, kind in filled:
        a = number(cells[i], line)
        b = number(cells[j], line)
        jumps.append(jump(line, a, b, kind_of(labels) or kind or section, role))
    return jumps
