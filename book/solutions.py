"""Write a worked solution for each student's board, beside the answer key. Keep them private."""

import argparse
import sys
from pathlib import Path

from course.assignment import INSTALL, setup_cell, verbatim
from course.command import ending
from course.files import notebook_bytes, write_unless_changed
from course.key import Entry
from course.key_checks import checked_key
from course.questions.task import Reading, Task
from nbformat.v4 import new_code_cell, new_markdown_cell


def worked(entry: Entry, tasks: list[Task]) -> bytes:
    board = entry.board
    title = new_markdown_cell(f"# Solutions\n\n{verbatim(entry.name)}")
    cells = [new_markdown_cell(INSTALL), title, setup_cell(board)]
    for number, task in enumerate(tasks, 1):
        method, code = task.solution(board)
        parts = [
            f"## {number}. {task.title}",
            f"> {task.question(board)}",
            f"{method} The answer is **{task.answer(board, Reading()):.4f}**.",
        ]
        cells += [
            new_markdown_cell("\n\n".join(parts)),
            new_code_cell(f'{code}\nprint(f"{{result:.4f}}")'),
        ]
    return notebook_bytes(cells)


def write_solutions(key_path: Path, students: list[str], overwrite: bool) -> None:
    key = checked_key(key_path)
    entries = [] if students else key.entries
    for student in students:
        wanted = student.casefold()
        found = [e for e in key.entries if wanted in map(str.casefold, e.known_as)]
        if not (found and wanted):
            raise ValueError(f"{student!r} is not in {key_path}. Give a name or an ID from it.")
        entries += found
    folder = key_path.with_name(f"{key_path.stem.removesuffix('-answer-key')}-solutions")
    write_unless_changed({folder / e.file: worked(e, key.tasks) for e in entries}, overwrite)
    print(f"Keep private: {folder}")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path, help="the answer key that class_boards.py wrote")
    parser.add_argument("students", nargs="*", help="names or IDs (default: everybody)")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
    options = parser.parse_intermixed_args(arguments)
    with ending():
        write_solutions(options.key, options.students, options.overwrite)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main(sys.argv[1:])
