"""Write copies of the lessons for students, with no solutions and with room for answers."""

import argparse
import os
import re
import sys
from collections.abc import Collection, Iterator
from itertools import filterfalse
from pathlib import Path

from course.files import LESSONS, check_place, notebook_bytes, read_notebook, write_all
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

SOLUTION = re.compile(r"<details>\s*<summary>Solution</summary>.*?</details>", re.DOTALL)
EXERCISE = re.compile(r"### (\d+)\. .*\((.+)\)")
LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.(?:ipynb|md))(?:#[^)]*)?\)")
PROMISE = re.compile(r"^[^#\n].*\bsolutions?\b.*$", re.MULTILINE)


def gives_answer(cell: NotebookNode) -> bool:
    """Whether this is a solution's code, or an answer box, whose source computes the answer."""
    is_box = cell.cell_type == "code" and "snl.Question(" in cell.source
    return is_box or "solution" in cell.metadata.get("tags", [])


def relinked(text: str, present: Collection[str]) -> str:
    """The text, with words in place of each link to a page that is not beside the copy."""

    def mend(link: re.Match[str]) -> str:
        if link[2] in present:
            return link[0]
        return f"{link[1]} (on the book's site)" if "/" in link[2] else link[1]

    return LINK.sub(mend, text)


def with_room(text: str) -> Iterator[NotebookNode]:
    """A cell for each exercise in this text, each followed by cells to answer it in."""
    for part in re.split(r"^(?=#{2,3} (?:\d+\. |Exercises))", text, flags=re.MULTILINE):
        if part.startswith("## Exercises"):
            part = PROMISE.sub("Each exercise has a hint, folded away, and room to answer.", part)
        if part.strip():
            yield new_markdown_cell(part.strip())
        if exercise := EXERCISE.match(part):
            if exercise[2] != "paper":
                yield new_code_cell(f"# Your code for exercise {exercise[1]}\n")
            yield new_markdown_cell(f"*Your answer to exercise {exercise[1]}:*")


def without_answers(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that give nothing away. A hint rejoins the question that its box parted it from."""
    kept: list[NotebookNode] = []
    for cell in filterfalse(gives_answer, cells):
        if cell.source.startswith("<details><summary>Hint") and kept[-1].cell_type == "markdown":
            kept[-1].source += f"\n\n{cell.source}"
        else:
            kept.append(cell)
    return kept


def student_copy(lesson: Path, present: Collection[str]) -> bytes:
    cells: list[NotebookNode] = []
    for cell in without_answers(read_notebook(lesson).cells):
        if cell.cell_type == "markdown":
            cell.source = relinked(SOLUTION.sub("", cell.source), present)
            if re.search(r"<summary>\W*Solution", cell.source, re.IGNORECASE):
                raise ValueError(
                    f"{lesson} has a solution that cannot be removed. "
                    "Write it as <details><summary>Solution</summary> ... </details>, in one cell."
                )
            if re.search(r"^(## Exercises|### \d+\. )", cell.source, re.MULTILINE):
                cells += with_room(cell.source)
                continue
        cells.append(cell)
    return notebook_bytes(cells)


def write_copies(folder: Path, numbers: list[int], overwrite: bool) -> None:
    for number in numbers:
        if number not in LESSONS:
            raise ValueError(f"There is no lesson {number}. Choose from 1 to {max(LESSONS)}.")
    lessons = {folder / LESSONS[n].name: LESSONS[n] for n in numbers or LESSONS}
    for path in lessons:
        check_place(path)
    present = {path.name for path in [*lessons, *folder.glob("*.ipynb")]}
    left = [path for path in lessons if os.path.lexists(path) and not overwrite]
    files = {path: student_copy(lessons[path], present) for path in lessons if path not in left}
    write_all(files)
    for path in lessons:
        print(f"Left {path} as it is." if path in left else f"Wrote {path}")
    if left:
        print("To replace those that were left, and lose any work in them, add --overwrite.")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the copies go")
    parser.add_argument("lessons", type=int, nargs="*", help="lesson numbers (default: all)")
    parser.add_argument("--overwrite", action="store_true", help="replace existing copies")
    options = parser.parse_intermixed_args(arguments)
    try:
        write_copies(options.folder, options.lessons, options.overwrite)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main(sys.argv[1:])
