"""Adding students to an assignment that is out. Its key gives the questions, and keeps its rows."""

from collections.abc import Sequence
from pathlib import Path

from ..files import write_all, write_unless_changed
from ..package import wheel_for
from ..questions.task import Task
from ..roster.class_list import ClassList, Student
from .class_files import issued, key_beside
from .key import Entry, extended
from .key_checks import checked_key
from .names import code_of, plain_id, words
from .seeded_board import seeded_board


def _plain(ids: Sequence[str]) -> set[str]:
    return {plain_id(id) for id in ids if id}


def _is_listed(student: Student, ids: Sequence[str], entries: list[Entry]) -> bool:
    """Whether the key has this student, perhaps under another of their IDs."""
    own = _plain([student.id, *ids])
    for entry in entries:
        same_name = sorted(words(entry.name)) == sorted(words(student.name))
        shares_a_name = (
            bool({*words(entry.name)} & {*words(student.name)}) or entry.name == entry.id
        )
        if entry.code == code_of(student) or (own & _plain(entry.known_as[1:]) and shares_a_name):
            return True
        if same_name and not (entry.id and student.id):
            raise ValueError(
                f"{student.name!r} is in both the key and the list, but has an ID in only one, and "
                "so may be a namesake. If not, take them off the list. "
                "If so, add a word to the name."
            )
    return False


def add_latecomers(
    listed: ClassList, folder: Path, seed: str, key_path: Path, own: list[Task], overwrite: bool
) -> None:
    key = checked_key(key_path, own)
    if not any(seeded_board(seed, Student(e.name, e.id).identity) == e.board for e in key.entries):
        raise ValueError(f"That seed did not make the boards in {key_path}. Give the one that did.")
    for note in listed.notes:
        print(note)
    late = [
        k
        for k, student in enumerate(listed.students)
        if not _is_listed(student, [listed.numbers[k], *listed.identifiers[k]], key.entries)
    ]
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
