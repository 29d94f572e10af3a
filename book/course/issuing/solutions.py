"""A worked notebook for each student's board."""

import textwrap
from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell

from ..files import notebook_bytes, write_unless_changed
from ..package import instructions, wheel_for
from ..questions.task import Reading, Task
from .assignment import setup_cell, verbatim
from .key import Entry
from .key_checks import checked_key
from .names import plain_id, plain_ids, same_name, words


def worked(entry: Entry, tasks: list[Task]) -> bytes:
    board = entry.board
    title = new_markdown_cell(f"# Solutions\n\n{verbatim(entry.name)}")
    cells = [new_markdown_cell(instructions()), title, setup_cell(board)]
    for number, task in enumerate(tasks, 1):
        method, code = task.solution(board)
        parts = [
            f"## {number}. {task.title}",
            textwrap.indent(task.question(board), "> ", lambda _: True),
            f"{method.strip()}\n\nThe answer is **{task.answer(board, Reading()):.4f}**.",
        ]
        cells.append(new_markdown_cell("\n\n".join(parts)))
        if code:
            cells.append(new_code_cell(f'{code}\nprint(f"{{result:.4f}}")'))
    return notebook_bytes(cells)


def _called(student: str, entries: list[Entry]) -> list[Entry]:
    """Those with this name or ID, or else with it in any order, without accents or zeros."""
    exactly = [e for e in entries if student.casefold() in map(str.casefold, e.known_as)]
    return exactly or [
        entry
        for entry in entries
        if words(student)
        and (same_name(student, entry.name) or plain_id(student) in plain_ids(entry.known_as[1:]))
    ]


def write_solutions(key_path: Path, students: list[str], own: list[Task], overwrite: bool) -> None:
    key = checked_key(key_path, own)
    entries = [] if students else key.entries
    for student in students:
        if not (found := _called(student, key.entries)):
            raise ValueError(
                f"{student!r} is not in {key_path}. Give an ID from it, or a whole name in quotes."
            )
        entries += found
    folder = key_path.with_name(f"{key_path.stem.removesuffix('-answer-key')}-solutions")
    notebooks = {folder / entry.file: worked(entry, key.tasks) for entry in entries}
    write_unless_changed(notebooks | wheel_for(folder), overwrite)
    print(f"Keep private: {folder}")
