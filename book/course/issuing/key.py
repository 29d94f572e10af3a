"""The answer key: a CSV with a row for each student. Any key that was ever issued can be read."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import snl_helpers as snl
from snl_helpers._base.files import read_text

from ..questions import BANK
from ..questions.own import MARK
from ..questions.task import Task
from ..spreadsheet_text import as_text, from_text

NUMBER = "Student number"
OTHERS = "Other IDs"
BETWEEN = " | "
OPENING = re.compile(r'\A"?Name"?([,;\t])')
REMEDY = "Give the key that class_boards.py wrote, or make it again with the same list and seed."


class Entry(NamedTuple):
    name: str
    id: str
    file: str
    answers: tuple[float, ...]
    board: snl.Board
    number: str
    other_ids: tuple[str, ...] = ()  # the file's code, then all that the class list held

    @property
    def code(self) -> str:
        """The end of the file's name, which no other student has."""
        return self.file.removesuffix(".ipynb")[-10:]

    @property
    def known_as(self) -> tuple[str, ...]:
        """The name, and then every identifier."""
        return tuple(
            filter(None, dict.fromkeys([self.name, self.id, self.number, *self.other_ids]))
        )

    @property
    def label(self) -> str:
        """The name, with the ID that tells namesakes apart."""
        return f"{self.name} ({self.id})" if self.id else self.name


class Key(NamedTuple):
    tasks: list[Task]
    entries: list[Entry]


def _cells(entry: Entry) -> dict[str, str | float]:
    """A student's row, with each answer under its question's number, as in Q1."""
    jumps = ", ".join(f"{a}->{b}" for a, b in entry.board.jumps.items())
    return {
        "Name": as_text(entry.name),
        "ID": as_text(entry.id),
        "File": entry.file,
        **{f"Q{number}": answer for number, answer in enumerate(entry.answers, 1)},
        "Board": f"size: {entry.board.size}, {jumps}",
        NUMBER: as_text(entry.number),
        OTHERS: as_text(BETWEEN.join(entry.other_ids)),
    }


def _written(rows: Iterable[Iterable[str | float]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def key_bytes(key: Key) -> bytes:
    questions = [f"Q{number} {task.heading}" for number, task in enumerate(key.tasks, 1)]
    headings = ["Name", "ID", "File", *questions, "Board", NUMBER, OTHERS]
    text = _written([headings, *(_cells(entry).values() for entry in key.entries)])
    return text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def extended(path: Path, entries: list[Entry]) -> bytes:
    """A key that has been read, with more rows. Its own columns and rows stay as they are."""
    text = read_text(path)
    delimiter = OPENING.findall(text)[0]
    headings = next(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    columns = [re.sub(r"(?s)^(Q\d+) .*", r"\1", heading) for heading in headings]
    rows = ([cells.get(column, "") for column in columns] for cells in map(_cells, entries))
    return (text.rstrip("\r\n") + "\r\n" + _written(rows, delimiter)).encode("utf-8-sig")


def read_key(path: Path, own: Sequence[Task] = ()) -> Key:
    """A key as it was written, or as a spreadsheet has saved it again."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder, where the key should be. {REMEDY}")
    if not path.is_file():
        raise ValueError(f"There is no file {path}. {REMEDY}")
    text = read_text(path)
    opening = OPENING.match(text)
    if not opening:
        raise ValueError(f"{path} does not begin with the heading Name. {REMEDY}")
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=opening[1], restval="")
    for heading in next(csv.reader(text.splitlines()[:1], delimiter=opening[1])):
        name = heading.partition(" ")[2]
        if name.endswith(MARK) and name not in [task.heading for task in own]:
            raise ValueError(
                f"{path} has a question of your own, {name.removesuffix(MARK)!r}. Add --bank, and "
                "the file that holds a question with that title."
            )
    try:
        headings = list(reader.fieldnames or [])
        questions = [heading for heading in headings if re.match(r"Q\d+ ", heading)]
        if not questions or not {"ID", "File", "Board"} <= set(headings):
            raise ValueError("it lacks one of the columns ID, File, Q1 and Board")
        tasks = [_task(heading, number, own) for number, heading in enumerate(questions, 1)]
        entries = [_entry(row, questions) for row in reader if row["Name"] or row["Board"]]
    except (ValueError, csv.Error) as error:
        cause = str(error).rstrip(".")
        raise ValueError(f"{path}, line {reader.line_num}: {cause}. {REMEDY}") from None
    files = [entry.file for entry in entries]
    for file in files:
        if not re.fullmatch(r"[^./\\:][^/\\:]*\.ipynb", file) or files.count(file) > 1:
            raise ValueError(f"{path} has {file!r} under File, twice or not as written. {REMEDY}")
    if not entries:
        raise ValueError(f"{path} lists no students. {REMEDY}")
    return Key(tasks, entries)


def _task(heading: str, number: int, own: Sequence[Task]) -> Task:
    for task in [*BANK, *own]:
        if heading == f"Q{number} {task.heading}":
            return task
    raise ValueError(f"{heading!r} is not question {number} of any assignment")


def _entry(row: dict[str, str], questions: list[str]) -> Entry:
    def text(heading: str) -> str:
        return from_text(row.get(heading, ""))

    answers = tuple(float(row[question].replace(",", ".")) for question in questions)
    board = snl.Board.parse(row["Board"])
    others = tuple(filter(None, map(str.strip, text(OTHERS).split(BETWEEN.strip()))))
    return Entry(text("Name"), text("ID"), row["File"], answers, board, text(NUMBER), others)
