"""A lecturer's own questions, from a file of Python."""

import ast
import inspect
import math
import numbers
import re
import reprlib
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
#: The rest of \neq, \nu and the like, where Python has taken the start for a new line.
AFTER_N = re.compile(r"\n(eq?|u|ot|otin|abla|mid|leq|geq)(?![a-z])")
UNFILLED = re.compile(r"(?<![a-z])\{[^{}\\]*\bboard[.)][^{}]*\}")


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
    if not (wording is None or callable(wording)):
        raise ValueError('give the wording as a function, as in wording=lambda board: f"..."')

    def make(function: Answer) -> Task:
        path = Path(function.__code__.co_filename)
        _check_text(title, function.__doc__ or "", path)
        text = re.sub(r"(?m)^[^\S\n]+$", "", inspect.getdoc(function) or "").strip()
        asked, _, method = ("", "", text) if wording else text.partition("\n\n")
        if not (asked or wording):
            raise ValueError(f"{title!r} has no wording, so write it as the function's docstring")

        def worded(board: snl.Board) -> str:
            words = _run(path, wording, board) if wording else asked
            if not (isinstance(words, str) and words.strip()):
                raise ValueError(f"{path}: the wording of {title!r} gives {words!r}. Return text.")
            _run(path, _check_text, title, words, path)
            return words

        def answer(board: snl.Board, _: Reading) -> float:
            value = _run(path, function, board)
            if not isinstance(value, numbers.Real) or not math.isfinite(value):
                raise ValueError(
                    f"{path}: {title!r} gives {reprlib.repr(value)} for {board!r}. It must return "
                    "one finite number for every board."
                )
            return float(value)

        code = f"{_without_questions(path, function.__name__)}\nresult = {function.__name__}(board)"
        name = " ".join(title.split())
        return Task(
            name + MARK,
            name,
            lesson,
            worded,
            answer,
            lambda _: Solution(method, code),
        )

    return make


def _check_text(title: str, text: str, path: Path) -> None:
    """Refuse text that would reach the students garbled, for want of an r or an f before it."""
    source = path.read_bytes()
    lost_n = any(rf"\n{rest}".encode() in source for rest in AFTER_N.findall(text))
    if lost_n or re.search(r"[\a\b\f\v]|\S *[\t\r]", text):
        raise ValueError(
            f'Python has read a backslash in {title!r}, so open its text with r""", or its '
            'wording with rf"'
        )
    if unfilled := UNFILLED.search(text):
        raise ValueError(
            f"students would see {unfilled[0]} in {title!r}. Only a question's wording can name "
            'the board, as in wording=lambda board: f"..."'
        )


def _run(path: Path, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the lecturer's code, and give any error as a sentence that names its line."""
    try:
        return function(*arguments)
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = frames[-1].lineno if frames else getattr(error, "lineno", None)
        cause = str(getattr(error, "msg", error)).rstrip(".")
        if cause == f"{Task.__name__!r} object is not callable":
            cause = "a question cannot be called, so put what you need in a plain function"
        raise ValueError(
            f"{path}{f', line {line}' if line else ''}: {cause} ({type(error).__name__}). "
            "Mend that, and run this again."
        ) from None


def _is_a_question(node: ast.AST) -> bool:
    """Whether this is a function under @question."""
    decorators = node.decorator_list if isinstance(node, ast.FunctionDef) else []
    return any("question(" in ast.unparse(each) for each in decorators)


def _without_questions(path: Path, kept: str) -> str:
    """The file's code as a worked solution needs it: with one question, as a plain function."""
    module = ast.parse(path.read_bytes())
    body = []
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "course":
            continue
        if isinstance(node, ast.FunctionDef) and _is_a_question(node):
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
    if path.suffix == ".ipynb":
        raise ValueError(f"{path} is a notebook. Copy its code into a file such as mine.py.")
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
        if len({task.question(board) for _ in range(10)}) > 1:
            raise ValueError(
                f"{path}: the wording of {task.title!r} varies for one board, so it may not fit "
                "the answer. Choose its numbers from the board, and not at random."
            )
    body = ast.parse(path.read_bytes()).body
    for loop in (node for node in body if isinstance(node, ast.For | ast.While)):
        if any(map(_is_a_question, ast.walk(loop))):
            raise ValueError(
                f"{path}, line {loop.lineno}: of the questions that this loop defines, only the "
                "last would be set. Write a function for each."
            )
    defined = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    for kind, found in (("function", defined), ("question", [t.title.casefold() for t in tasks])):
        if twice := next((name for name in found if found.count(name) > 1), None):
            raise ValueError(f"{path} has more than one {kind} called {twice!r}. Rename one.")
    return tasks
