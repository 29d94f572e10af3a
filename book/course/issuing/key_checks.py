"""A key's columns must agree with one another. Sorting some without the rest would swap marks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..questions.own import MARK
from ..questions.task import Reading, Task
from ..roster.class_list import Student
from .key import Entry, Key, read_key
from .names import code_of, letters, words

CLOSE = 1e-4  # so that four places may be rounded or cut short
#: A spreadsheet that saves in a Western encoding writes this for each letter of other alphabets.
LOST = "?"
REMEDY = (
    "Some columns may have been sorted without the rest. Use the key as it was written, or make "
    "it again, with the same list, seed and options."
)


def checked_key(path: Path, own: Sequence[Task] = ()) -> Key:
    key = read_key(path, own)
    if problem := next(_contradictions(key), None):
        raise ValueError(f"{path} contradicts itself: {problem}. {REMEDY}")
    return key


def _contradictions(key: Key) -> Iterator[str]:
    by_code = {entry.code: entry for entry in key.entries}
    by_board = {entry.board: entry for entry in key.entries}
    for entry in key.entries:
        yield from _about_the_student(entry, key.entries)
        for other in (by_code[code] for code in entry.other_ids if code in by_code):
            if other is not entry:
                yield f"the Other IDs of {entry.name!r} are those of {other.name!r}"
        if entry.number and entry.other_ids and entry.number not in entry.other_ids:
            for other in key.entries:
                if entry.number in other.other_ids:
                    yield f"the Student number of {entry.name!r} is that of {other.name!r}"
        if by_board[entry.board] is not entry:
            yield f"{entry.name!r} and {by_board[entry.board].name!r} have the same Board"
        for number, (task, stated) in enumerate(zip(key.tasks, entry.answers, strict=True), 1):
            right = task.answer(entry.board, Reading())
            if not abs(stated - right) < CLOSE:
                yield (
                    f"it gives {stated} for question {number} of {entry.name!r}, but the board in "
                    f"that row gives {right:.4f}"
                ) + (" (has that question changed in your bank?)" * task.heading.endswith(MARK))


def _about_the_student(entry: Entry, entries: list[Entry]) -> Iterator[str]:
    """The file's name was made from the student's name and ID. A name may have been corrected."""
    student = Student(entry.name, entry.id)
    stem = entry.file[: entry.file.rfind("-")]
    if LOST not in student.identity and code_of(student) != entry.code:
        yield f"the File {entry.file!r} was not made for the Name and ID {entry.label!r}"
    elif _can_tell(entry.name, stem) and not _spells(stem, entry.name):
        is_anothers = any(_spells(stem, other.name) for other in entries)
        if is_anothers or not {*words(entry.name)} & {*words(stem)}:
            yield f"the File {entry.file!r} was not made for the Name {entry.name!r}"


def _can_tell(name: str, stem: str) -> bool:
    return bool(words(name)) and LOST not in name + stem


def _spells(stem: str, name: str) -> bool:
    """Whether this stem, which may have been cut short, is that of this name."""
    return letters(name) == letters(stem) or (len(stem) >= 39 and letters(stem) in letters(name))
