"""A class's notebooks and their key, from a list and a seed."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..files import write_unless_changed
from ..package import wheel_for
from ..questions.task import Reading, Task
from ..roster.class_list import ClassList, read_class_list
from .assignment import assignment
from .key import Entry, Key, key_bytes
from .key_checks import CLOSE
from .names import code_of, file_name
from .seeded_board import seeded_board


def issued(
    listed: ClassList, seed: str, tasks: list[Task], classmates: Sequence[str] = ()
) -> tuple[list[Entry], dict[str, bytes]]:
    """These students' rows of the key, and their notebooks by name."""
    names = Counter(map(str.casefold, [*classmates, *(each.name for each in listed.students)]))
    notebooks = {}
    entries = []
    for student, number, ids in zip(
        listed.students, listed.numbers, listed.identifiers, strict=True
    ):
        board = seeded_board(seed, student.identity)
        file = file_name(student)
        # Classmates may see the notebook, so it shows an ID only where a name is not enough.
        shared = names[student.name.casefold()] > 1
        heading = f"{student.name} ({student.id})" if shared else student.name
        notebooks[file] = assignment(heading, board, tasks)
        answers = tuple(round(task.answer(board, Reading()), 4) for task in tasks)
        others = tuple(filter(None, dict.fromkeys([code_of(student), number, *ids])))
        entries.append(Entry(student.name, student.id, file, answers, board, number, others))
    return entries, notebooks


def key_beside(folder: Path) -> Path:
    return folder.resolve().with_name(f"{folder.resolve().name}-answer-key.csv")


def read_list(class_list: Path, folder: Path, seed: str, named: dict[str, str]) -> ClassList:
    if not seed.strip():
        raise ValueError("The seed is empty. Give any text, and keep it to make the boards again.")
    listed = read_class_list(class_list, named)
    key = key_beside(folder)
    if key.exists() and key.samefile(class_list):
        raise ValueError(f"The key would replace the class list, {key}. Choose another folder.")
    for outer in key.parents[:-1]:
        if key_beside(outer).exists():
            raise ValueError(
                f"The key would go into {outer}, which is for handing out. Give that folder "
                "itself, or one outside it."
            )
    return listed


def write_class(
    listed: ClassList, folder: Path, seed: str, tasks: list[Task], overwrite: bool
) -> None:
    key = key_beside(folder)
    entries, notebooks = issued(listed, seed, tasks)
    # The key goes first: it is the likeliest to be locked by a program that has it open.
    files = {key: key_bytes(Key(tasks, entries))}
    files |= {folder / name: data for name, data in notebooks.items()}
    advice = f"To add latecomers to an assignment that is out, add --key {key.name}."
    write_unless_changed(files | wheel_for(folder), overwrite, advice)
    for note in listed.notes:
        print(note)
    students = listed.students
    print(f"Students: {len(students)}, from {students[0].name!r} to {students[-1].name!r}")
    by = "ID or address" if all(student.id for student in students) else "name"
    print(f"Boards depend on the seed and each {by}.")
    print(f"Questions: {'; '.join(task.title for task in tasks)}")
    for number, task in enumerate(tasks):
        if zeros := sum(abs(entry.answers[number]) <= CLOSE for entry in entries):
            print(
                f"A guess of 0 would earn the mark for {task.title!r} on {zeros} of "
                f"{len(entries)} boards, since answers are marked to four decimal places."
            )
    print(f"Hand out: {folder}\nKeep private: {key}")
    for path in sorted(set(folder.iterdir()) - files.keys()):
        if not path.name.startswith(".") and path.suffix != ".whl":
            print(f"Also in the folder, but not in the key: {path.name}")
