"""Give each student a board and an assignment, and write an answer key beside their folder."""

import argparse
import csv
import hashlib
import io
import os
import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from course.assignment import TASKS, answers, assignment
from course.class_list import HEADINGS, Student, read_class_list
from course.files import check_place, write_all
from course.seeded_board import seeded_board


def file_name(student: Student) -> str:
    """The letters of the name, then a code that keeps namesakes apart whoever else is listed."""
    letters = unicodedata.normalize("NFKD", student.name).casefold()
    letters = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    stem = re.sub(r"[\W_]+", "-", letters).strip("-")[:40] or "student"
    return f"{stem}-{hashlib.sha256(student.identity.encode()).hexdigest()[:10]}.ipynb"


def as_text(value: str) -> str:
    """An apostrophe stops a spreadsheet from taking this for a formula, or altering a number."""
    altered = re.fullmatch(r"[\d.,/:eE+-]+", value) and not re.fullmatch(r"[1-9]\d{0,10}", value)
    return f"'{value}" if value.startswith(("=", "+", "-", "@")) or altered else value


def class_files(students: list[Student], seed: str, folder: Path, key: Path) -> dict[Path, bytes]:
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    questions = [f"Q{number} {task.title}" for number, task in enumerate(TASKS, 1)]
    table.writerow(["Name", "ID", "File", *questions, "Board"])
    notebooks, names = {}, Counter(student.name.casefold() for student in students)
    for student in students:
        board, file = seeded_board(seed, student.identity), file_name(student)
        # Classmates may see the notebook, so it shows an ID only where a name is not enough.
        shared = names[student.name.casefold()] > 1
        heading = f"{student.name} ({student.id})" if shared else student.name
        notebooks[folder / file] = assignment(heading, board)
        jumps = ", ".join(f"{a}->{b}" for a, b in board.jumps.items())
        values = [round(value, 4) for value in answers(board)]
        table.writerow([*map(as_text, student), file, *values, f"size: {board.size}, {jumps}"])
    # The key goes first: it is the likeliest to be locked by a program that has it open.
    return {key: text.getvalue().encode("utf-8-sig")} | notebooks


def write_class(
    class_list: Path, folder: Path, seed: str, named: dict[str, str], overwrite: bool
) -> None:
    if not seed.strip():
        raise ValueError("The seed is empty. Give any text, and keep it to make the boards again.")
    students, titles = read_class_list(class_list, named)
    key = folder.resolve().with_name(f"{folder.resolve().name}-answer-key.csv")
    if key.exists() and key.samefile(class_list):
        raise ValueError(f"The key would replace the class list, {key}. Choose another folder.")
    files = class_files(students, seed, folder, key)
    for path in files:
        check_place(path)
    new = {p: data for p, data in files.items() if not (p.exists() and p.read_bytes() == data)}
    # All or nothing, because a key is no use beside notebooks from another run.
    if not overwrite and (taken := [str(path) for path in new if os.path.lexists(path)]):
        raise ValueError(
            "\n".join(["Nothing was written, because these files would change:", *taken])
            + "\nChoose another folder, or add --overwrite to replace them."
        )
    write_all(new)
    for title in titles:
        print(f"Skipped above the headings: {title!r}")
    print(f"Students: {len(students)}, from {students[0].name!r} to {students[-1].name!r}")
    print(f"Boards depend on the seed and each {'ID or address' if students[0].id else 'name'}.")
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
    parser.add_argument("class_list", type=Path, help="a CSV or text file, one student a row")
    parser.add_argument("folder", type=Path, help="where the students' notebooks go")
    parser.add_argument("--seed", required=True, help="any text; the same gives the same boards")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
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
    try:
        write_class(options.class_list, options.folder, options.seed, named, options.overwrite)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main(sys.argv[1:])
