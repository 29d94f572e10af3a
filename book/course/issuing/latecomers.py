"""Adding students to an assignment that is out. Its key gives the questions, and keeps its rows."""

from collections.abc import Sequence
from pathlib import Path

from ..files import write_all, write_unless_changed
from ..package import wheel_for
from ..questions.task import Task
from ..roster.class_list import ClassList, Student
from .class_files import issued, key_beside
from .key import Entry, extended
from .key_checks import LOST, checked_key
from .names import code_of, plain_ids, same_name, words
from .seeded_board import seeded_board


def _row_of(student: Student, ids: Sequence[str], entries: list[Entry]) -> Entry | None:
    """This student's row of the key, which may go by another of their IDs."""
    own = plain_ids([student.id, *ids])
    for entry in entries:
        is_nameless = entry.name == entry.id or student.name == student.id or LOST in entry.name
        shares_a_name = bool({*words(entry.name)} & {*words(student.name)})
        if entry.code == code_of(student):
            if student.id and not (shares_a_name or is_nameless or entry.name == student.name):
                raise ValueError(
                    f"{student.name!r} has the ID that the key gives to {entry.label!r}. Correct "
                    "the ID, or if they are one student, take them off the list."
                )
            return entry
        if own & plain_ids(entry.known_as[1:]) and (shares_a_name or entry.name == entry.id):
            return entry
    return None


def _late(listed: ClassList, entries: list[Entry]) -> list[int]:
    """The places on the list of those whom the key lacks.

    One with a name from the key and a new ID may be the same student, under another kind of ID. So
    they count as a namesake only if the list also has the key's student of that name.
    """
    rows = [
        _row_of(student, [listed.numbers[k], *listed.identifiers[k]], entries)
        for k, student in enumerate(listed.students)
    ]
    late = [k for k, row in enumerate(rows) if row is None]
    for student in (listed.students[k] for k in late):
        for entry in entries:
            if not same_name(entry.name, student.name):
                continue
            if not (entry.id and student.id):
                raise ValueError(
                    f"{student.name!r} is in both the key and the list, but has an ID in only one, "
                    "and so may be a namesake. If not, take them off the list. "
                    "If so, add a word to the name."
                )
            if entry not in rows:
                raise ValueError(
                    f"The list has {student.name!r} with the ID {student.id!r}, and the key with "
                    f"{entry.id!r}. If they are one student, list only the latecomers. If they are "
                    "namesakes, list both, each with their own ID."
                )
    return late


def add_latecomers(
    listed: ClassList, folder: Path, seed: str, key_path: Path, own: list[Task], overwrite: bool
) -> None:
    key = checked_key(key_path, own)
    if not any(seeded_board(seed, Student(e.name, e.id).identity) == e.board for e in key.entries):
        raise ValueError(f"That seed did not make the boards in {key_path}. Give the one that did.")
    for note in listed.notes:
        print(note)
    late = _late(listed, key.entries)
    if not late:
        print(f"Everybody on the list is in {key_path} already, so nothing was written.")
        return
    students, numbers, ids, _ = listed
    newcomers = ClassList(
        [students[k] for k in late], [numbers[k] for k in late], [ids[k] for k in late], []
    )
    entries, notebooks = issued(newcomers, seed, key.tasks, [entry.name for entry in key.entries])
    files = {folder / name: data for name, data in notebooks.items()} | wheel_for(folder)

    # The issued key only gains rows, so it needs no leave to be replaced.
    longer, path = extended(key_path, entries), key_beside(folder)
    if path.exists() and path.samefile(key_path):
        write_unless_changed(files, overwrite)
        write_all({path: longer})
    else:
        write_unless_changed({path: longer} | files, overwrite)
    for entry in entries:
        namesake = any(entry.name.casefold() == old.name.casefold() for old in key.entries)
        print(f"Added{', as a namesake' * namesake}: {entry.label}, in {folder / entry.file}")
    print(f"Questions: {'; '.join(task.title for task in key.tasks)}")
    print(f"Keep private, and mark with: {path}")
