"""Finding and reading the book's notebooks."""

import ast
import functools
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
NOTEBOOKS = [*sorted(ROOT.glob("book/*.ipynb")), *LESSONS]


def name(path):
    """The id of a notebook's tests, so that `pytest -k 01-` picks out one lesson."""
    return path.stem


def read(path):
    return nbformat.v4.reads(path.read_text("utf-8"))  # nbformat.read is slowed by validating


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def tags(cell):
    return set(cell.metadata.get("tags", []))


def claims(notebook):
    """The IDs of the claims that its cells are tagged with."""
    tagged = (tag for cell in notebook.cells for tag in tags(cell))
    return {tag.removeprefix("claim-") for tag in tagged if tag.startswith("claim-")}


def is_hidden(cell):
    """Whether this is a figure, a solution or an answer box, whose code starts out of sight."""
    hiding = tags(cell) & {"hide-input", "hide-cell", "remove-input"}
    return bool(hiding) and "shown-in-notebook" not in tags(cell)


def outputs(notebook):
    return [output for cell in cells(notebook, "code") for output in cell.outputs]


def markdown(notebook):
    return "\n\n".join(cell.source for cell in cells(notebook, "markdown"))


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def alt_text(cell):
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def mentioning(*words):
    """The notebooks whose code contains any of these words."""
    return [
        path
        for path in NOTEBOOKS
        if any(word in cell.source for cell in cells(read(path), "code") for word in words)
    ]


@functools.cache
def taught(number):
    """What a lesson imports, and the functions that it defines in view, by name."""
    names = {}
    for cell in cells(read(LESSONS[number - 1]), "code"):
        for node in [] if is_hidden(cell) else ast.parse(cell.source).body:
            if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
                exec(ast.unparse(node), names)
    return names


def opening(path):
    """A lesson as far as its first slider, for a test that need not wait for the whole."""
    lesson = read(path)
    end = next(k for k, cell in enumerate(lesson.cells) if "snl.Slider(" in cell.source)
    del lesson.cells[end + 1 :]
    return lesson
