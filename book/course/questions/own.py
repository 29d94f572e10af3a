"""A lecturer's own questions, from a file of Python."""

import ast
import inspect
import math
import numbers
import re
import runpy
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import snl_helpers as snl

from .task import Reading, Solution, Task

#: In a key, this follows the title. So no question that the bank gains can take an issued name.
MARK = " (own question)"
Answer = Callable[[snl.Board], Any]


def question(
    title: str, lesson: int, wording: Callable[[snl.Board], str] | None = None
) -> Callable[[Answer], Task]:
    """Make a question of a function that gives its answer for any board.

    The docstring's first paragraph is the question, and the rest is the method. If the question
    must name something on the board, give `wording`, and the whole docstring is the method.
    """
    if not (isinstance(title, str) and title.isprintable() and title.strip()):
        raise ValueError(
            'give the question a title of one line, as in @question("Title", lesson=3)'
        )
    if type(lesson) is not int or lesson < 1:
        raise ValueError(f"the lesson cannot be {lesson!r}, so give its number")

    def make(function: Answer) -> Task:
        text = inspect.getdoc(function) or ""
        asked, _, method = ("", "", text) if wording else text.partition("\n\n")
        if not (asked or wording):
            raise ValueError(f"{title!r} has no wording, so write it as the function's docstring")
        if re.search(r"[\a\b\f\v]|\S *[\t\r]", function.__doc__ or ""):
            raise ValueError(
                f'Python has read a backslash in {title!r}, so open its text with r"""'
            )
        path = Path(function.__code__.co_filename)

        def answer(board: snl.Board, _: Reading) -> float:
            value = _run(path, function, board)
            if not isinstance(value, numbers.Real) or not math.isfinite(value):
                raise ValueError(
                    f"{path}: {title!r} gives {value!r} for {board!r}. It must return one finite "
                    "number for every board."
                )
            return float(value)

        code = f"{_without_questions(path, function.__name__)}\nresult = {function.__name__}(board)"
        name = " ".join(title.split())
        return Task(
            name + MARK,
            name,
            lesson,
            lambda board: str(_run(path, wording, board)) if wording else asked,
            answer,
            lambda _: Solution(method, code),
        )

    return make


def _run(path: Path, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the lecturer's code, and give any error as a sentence that names its line."""
    try:
        return function(*arguments)
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = frames[-1].lineno if frames else getattr(error, "lineno", None)
        cause = str(getattr(error, "msg", error)).rstrip(".")
        raise ValueError(
            f"{path}{f', line {line}' if line else ''}: {cause} ({type(error).__name__}). "
            "Mend that, and run this again."
        ) from None


def _without_questions(path: Path, kept: str) -> str:
    """The file's code as a worked solution needs it: with one question, as a plain function."""
    module = ast.parse(path.read_bytes())
    body = []
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "course":
            continue
        if isinstance(node, ast.FunctionDef) and "question(" in " ".join(
            map(ast.unparse, node.decorator_list)
        ):
            if node.name != kept:
                continue
            node.decorator_list = []
            node.body = node.body[bool(ast.get_docstring(node)) :]
        body.append(node)
    return ast.unparse(ast.Module(body, []))


def read_bank(path: Path) -> list[Task]:
    """The questions in a file, which is run."""
    if not path.is_file():
        raise ValueError(
            f"There is no file {path}. Give --bank the file that holds your questions."
        )
    names = _run(path, runpy.run_path, str(path))
    tasks = [each for each in names.values() if isinstance(each, Task) and MARK in each.heading]
    if not tasks:
        raise ValueError(f'{path} has no question. Put @question("Title", lesson=3) above each.')
    board = snl.Board(
        60, {3: 20, 9: 31, 25: 44, 33: 50, 40: 56, 17: 6, 28: 12, 47: 22, 54: 35, 58: 38}
    )
    for task in tasks:
        if not math.isclose(task.answer(board, Reading()), task.answer(board, Reading())):
            raise ValueError(
                f"{path}: {task.title!r} gives different answers for one board, so it could not be "
                "marked. Compute it exactly, or give its simulation a seed."
            )
    defined = [n.name for n in ast.parse(path.read_bytes()).body if isinstance(n, ast.FunctionDef)]
    for kind, found in (("function", defined), ("question", [t.title.casefold() for t in tasks])):
        if twice := next((name for name in found if found.count(name) > 1), None):
            raise ValueError(f"{path} has more than one {kind} called {twice!r}. Rename one.")
    return tasks
