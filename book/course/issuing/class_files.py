"""A class's notebooks and their key, from a list and a seed."""

from collections import Counter
from pathlib import Path

from ..files import write_unless_changed
from ..questions import chosen
from ..questions.task import Reading, Task
from ..roster.class_list import ClassList, read_class_list
from .assignment import assignment
from .key import Entry, Key, key_bytes
from .names import code_of, file_name
from .seeded_board import seeded_board


def class_files(
    listed: ClassList, seed: str, tasks: list[Task], folder: Path, key: Path
) -> dict[Path, bytes]:
    names = Counter(student.name.casefold() for student in listed.students)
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
        notebooks[folder / file] = assignment(heading, board, tasks)
        answers = tuple(round(task.answer(board, Reading()), 4) for task in tasks)
        others = tuple(filter(None, dict.fromkeys([code_of(student), number, *ids])))
        entries.append(Entry(student.name, student.id, file, answers, board, number, others))
    # The key goes first: it is the likeliest to be locked by a program that has it open.
    return {key: key_bytes(Key(tasks, entries))} | notebooks


def write_class(
    class_list: Path,
    folder: Path,
    seed: str,
    named: dict[str, str],
    lessons: list[int],
    overwrite: bool,
) -> None:
    tasks = chosen(lessons)
    if not seed.strip():
        raise ValueError("The seed is empty. Give any text, and keep it to make the boards again.")
    listed = read_class_list(class_list, named)
    key = folder.resolve().with_name(f"{folder.resolve().name}-answer-key.csv")
    if key.exists() and key.samefile(class_list):
        raise ValueError(f"The key would replace the class list, {key}. Choose another folder.")
    files = class_files(listed, seed, tasks, folder, key)
    write_unless_changed(files, overwrite)
    for note in listed.notes:
        print(note)
    students = listed.students
    print(f"Students: {len(students)}, from {students[0].name!r} to {students[-1].name!r}")
    by = "ID or address" if all(student.id for student in students) else "name"
    print(f"Boards depend on the seed and each {by}.")
    print(f"Questions: {'; '.join(task.title for task in tasks)}")
    print(f"Hand out: {folder}\nKeep private: {key}")
    for path in sorted(set(folder.iterdir()) - files.keys()):
        if not path.name.startswith("."):
            print(f"Also in the folder, but not in the key: {path.name}")
