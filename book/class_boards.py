"""Give each student a board and an assignment, and write an answer key beside their folder."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from course.assignment import assignment
from course.class_list import ClassList, read_class_list
from course.command import ending
from course.files import write_unless_changed
from course.headings import HEADINGS
from course.key import Entry, Key, key_bytes
from course.names import code_of, file_name
from course.questions import STANDARD, chosen
from course.questions.task import Reading, Task
from course.seeded_board import seeded_board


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
    overwrite: bool,
    tasks: list[Task] = STANDARD,
) -> None:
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


def column(text: str) -> tuple[str, str]:
    kind, _, heading = text.partition("=")
    if kind not in HEADINGS or not re.search(r"[^\W_]", heading):
        raise argparse.ArgumentTypeError(
            f"write {text!r} as KIND=HEADING, where KIND is one of {', '.join(HEADINGS)}"
        )
    return kind, heading


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "class_list", type=Path, help="a CSV, text or .xlsx file, one student a row"
    )
    parser.add_argument("folder", type=Path, help="where the students' notebooks go")
    parser.add_argument("--seed", required=True, help="any text; the same gives the same boards")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
    parser.add_argument(
        "--lessons",
        type=int,
        nargs="+",
        action="extend",
        default=[],
        metavar="N",
        help="set every question on these lessons (default: five, on lessons 2, 3 and 7)",
    )
    parser.add_argument(
        "--columns",
        type=column,
        nargs="+",
        action="extend",
        default=[],
        metavar="KIND=HEADING",
        help=f"the list's own heading for any of: {', '.join(HEADINGS)}",
    )
    options = parser.parse_args(arguments)
    named = dict(options.columns)
    with ending():
        tasks = chosen(options.lessons)
        write_class(
            options.class_list, options.folder, options.seed, named, options.overwrite, tasks
        )


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main(sys.argv[1:])
