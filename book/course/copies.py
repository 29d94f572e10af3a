"""Copies of the lessons for students, with no solutions and with room for answers."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .files import check_place, lesson_files, notebook_bytes, read_notebook, write_all
from .package import instructions, wheel_for

SOLUTION = re.compile(
    r"<details>\s*<summary>(?:Solution|What you should find)</summary>.*?</details>", re.DOTALL
)
SOLUTION_ALONE = re.compile(r"<details>\s*<summary>Solution</summary>.*?</details>", re.DOTALL)
EXERCISE = re.compile(r"### (\d+)\. .*\((.+)\)")
LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.(?:ipynb|md))(?:#[^)]*)?\)")
OWN_NAMES = (
    "The code in view shares your variables, so if you reuse one of its names, "
    "run the lesson again from the top."
)
PROMISE = re.compile(r"^Each exercise has a hint and a solution\b.*$", re.MULTILINE)
#: A fold that is called a solution in some other way, in HTML or in MyST, and is not a hint.
OTHER_FOLD = re.compile(
    r"<summary\b[^>]*>(?!\s*Hint)(?:(?!</summary>).)*?(?<![a-z])solution"
    r"|^[`:]{3,} *\{(?:solution|(?:dropdown|admonition|toggle)\}(?! *Hint)[^\n]*\bsolution)",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)


def gives_answer(cell: NotebookNode, keep_boxes: bool) -> bool:
    """Whether this is a solution's code, or an answer box, whose source computes the answer."""
    code = cell.source if cell.cell_type == "code" else ""
    tags = {tag.casefold() for tag in cell.metadata.get("tags", [])}
    is_solution = bool(tags & {"solution", "solutions"}) or "snl.reveal(" in code
    return is_solution or ("snl.Question(" in code and not keep_boxes)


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
            if exercise[2].removesuffix(", routine").removesuffix(", hard") != "paper":
                yield new_code_cell(f"# Your code for exercise {exercise[1]}\n")
            yield new_markdown_cell(f"*Your answer to exercise {exercise[1]}:*")


def without_answers(cells: list[NotebookNode], keep_boxes: bool) -> list[NotebookNode]:
    """The cells that give nothing away. A hint rejoins the question that its box parted it from."""
    kept: list[NotebookNode] = []
    for cell in cells:
        if gives_answer(cell, keep_boxes):
            continue
        is_hint = cell.source.startswith("<details><summary>Hint")
        if is_hint and kept and kept[-1].cell_type == "markdown":
            kept[-1].source += f"\n\n{cell.source}"
        else:
            kept.append(cell)
    return kept


def held_back(cells: list[NotebookNode], lesson: Path) -> list[NotebookNode]:
    """A lesson for the site, without its exercises' solutions, or the boxes that compute them."""
    start = next((k for k, cell in enumerate(cells) if "## Exercises" in cell.source), 0)
    before = [cell for cell in cells[:start] if not gives_answer(cell, keep_boxes=True)]
    kept = before + without_answers(cells[start:], keep_boxes=False)
    for k, cell in enumerate(kept):
        _forget_claims(cell)
        if cell.cell_type == "markdown":
            folds = SOLUTION if k >= len(before) else SOLUTION_ALONE
            cell.source = _without(folds, cell.source, lesson)
            _attached(cell, cell)
    return kept


def _forget_claims(cell: NotebookNode) -> None:
    if "tags" in cell.metadata:  # a claim's name may give an answer away
        cell.metadata.tags = [tag for tag in cell.metadata.tags if not tag.startswith("claim-")]


def _without(folds: re.Pattern[str], text: str, lesson: Path) -> str:
    """The text less these folds. A solution that would be left, even in part, is refused."""
    is_nested = any(fold.count("<details") > 1 for fold in folds.findall(text))
    text = folds.sub("", text)
    if is_nested or OTHER_FOLD.search(text):
        raise ValueError(
            f"{lesson} has a solution that cannot be removed. Write it as <details><summary>"
            "Solution</summary> ... </details>, in one cell and with no fold inside it. If a fold "
            "is to stay, take the word solution out of its title."
        )
    return text


def _attached(part: NotebookNode, whole: NotebookNode) -> NotebookNode:
    """A part of a cell, with just the pasted pictures that it shows. A solution's must go too."""
    pictures = whole.get("attachments", {})
    shown = {
        name: pictures[name]
        for name in pictures
        if f"attachment:{quote(name)}" in part.source or f"attachment:{name}" in part.source
    }
    part.pop("attachments", None)
    if shown:
        part["attachments"] = shown
    return part


def student_copy(lesson: Path, present: Collection[str], keep_boxes: bool = False) -> bytes:
    cells: list[NotebookNode] = []
    kept = without_answers(read_notebook(lesson).cells, keep_boxes)
    needs_sympy = any(re.search(r"(?m)^ *(import|from) sympy", cell.source) for cell in kept)
    for cell in kept:
        if "install" in cell.metadata.get("tags", []):
            cell.source = f"{instructions(*['sympy'] * needs_sympy)}\n\n{OWN_NAMES}"
        _forget_claims(cell)
        if cell.cell_type == "markdown":
            cell.source = relinked(_without(SOLUTION, cell.source, lesson), present)
            if re.search(r"^(## Exercises|### \d+\. )", cell.source, re.MULTILINE):
                cells += (_attached(part, cell) for part in with_room(cell.source))
                continue
        cells.append(_attached(cell, cell))
    return notebook_bytes(cells)


def _has_solutions(lesson: Path) -> bool:
    cells = read_notebook(lesson).cells
    return any(gives_answer(c, keep_boxes=True) or SOLUTION.search(c.source) for c in cells)


def original(choice: int | str) -> Path:
    """The lesson with this number, or the lecturer's own notebook at this path."""
    if not str(choice).isdecimal():
        if not Path(str(choice)).is_file():
            raise ValueError(f"There is no notebook {choice}. Give a path, or a lesson's number.")
        return Path(str(choice))
    if int(choice) not in lesson_files():
        raise ValueError(f"There is no lesson {choice}. Choose from 1 to {max(lesson_files())}.")
    return lesson_files()[int(choice)]


def write_copies(
    folder: Path, choices: Sequence[int | str], overwrite: bool, keep_boxes: bool = False
) -> None:
    is_a_lesson = str(folder).isdecimal() and int(str(folder)) in lesson_files()
    if (is_a_lesson or folder.suffix == ".ipynb") and not folder.exists():
        raise ValueError(
            f"Give the folder first, as in: handouts {folder}. If you do mean a folder called "
            f"{folder}, make it, and run this again."
        )
    lessons: dict[Path, Path] = {}
    for source in map(original, choices or list(lesson_files())):
        path = folder / source.name
        check_place(path)
        if path.resolve() == source.resolve():
            raise ValueError(f"The copy would replace {source} itself. Choose another folder.")
        if not lessons.setdefault(path, source).samefile(source):
            raise ValueError(f"Two of these notebooks are called {source.name}. Rename one.")
    present = {path.name for path in [*lessons, *folder.glob("*.ipynb")]}
    left = [path for path in lessons if os.path.lexists(path) and not overwrite]
    files = {
        path: student_copy(lessons[path], present, keep_boxes)
        for path in lessons
        if path not in left
    }
    write_all(files | wheel_for(folder))
    for path in lessons:
        print(f"Left {path} as it is." if path in left else f"Wrote {path}")
        if path in files and not _has_solutions(lessons[path]):
            print("  No fold called Solution or cell tagged solution was found. Check the copy.")
    if left:
        print("To replace those that were left, and lose any work in them, add --overwrite.")
