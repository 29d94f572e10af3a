"""The assignment: its questions, their answers for a board, and a student's notebook."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

import snl_helpers as snl

from .files import LESSONS, notebook_bytes, read_notebook

RULES = """\
The board below is yours alone. These are the rules.

- A piece starts on square 0, off the board. Each turn is one roll of a fair six-sided die. A six
  earns no extra roll.
- A piece that lands on the foot of a ladder or the head of a snake goes to its other end in the
  same turn.
- The finish is exact: a roll that would pass square {size} spends the turn, and the piece stays.

Give each answer to four decimal places. Show your code, and explain your method in a sentence."""

SETUP = """\
import matplotlib.pyplot as plt
import numpy as np

import snl_helpers as snl

plt.style.use("snl_helpers.book")

ladders = {ladders}
snakes = {snakes}
board = snl.Board({size}, ladders | snakes)
snl.plot_board(board)
plt.show()"""


class Task(NamedTuple):
    title: str
    lessons: str
    question: str
    answer: Callable[[snl.Game], float]


def slides(game: snl.Game) -> float:
    heads = game.board.snakes
    return float(sum(game.visits[max(head - 6, 0) : head].sum() for head in heads) / 6)


TASKS = [
    Task(
        "Mean square after 3 turns",
        "lessons 1 and 2",
        "What is the expected number of the square that the piece is on after three turns?",
        lambda game: float(sum(square * p for square, p in enumerate(game.position(3)))),
    ),
    Task(
        "Over within 20 turns",
        "lesson 2",
        "What is the chance that the game takes 20 turns or fewer?",
        lambda game: float(game.length.cdf(20)),
    ),
    Task(
        "Mean length",
        "lesson 3",
        "Find the mean number of turns in a game, by solving a linear system.",
        lambda game: game.length.mean,
    ),
    Task(
        "Mean number of slides",
        "lesson 3",
        "How many times, on average, does the piece slide down a snake in one game?",
        slides,
    ),
    Task(
        "Ten sides against six",
        "lesson 7",
        "You use a fair die numbered 1 to 10, and a friend uses the six-sided one. You roll at the "
        "same time, and the pieces do not affect each other. What is the chance that you finish "
        "first? A tie does not count.",
        lambda game: snl.duel(snl.Game(game.board, 10), game).first,
    ),
]


def answers(board: snl.Board) -> list[float]:
    game = snl.Game(board)
    return [task.answer(game) for task in TASKS]


@functools.cache
def install_cells() -> list[NotebookNode]:
    cells = read_notebook(LESSONS[1]).cells
    return [cell for cell in cells if "install" in cell.metadata.get("tags", [])]


def verbatim(text: str) -> str:
    """Markdown that shows this line as it is, whatever Markdown, HTML or TeX it holds."""
    return "<pre>" + re.sub(r"[&<>$\\`~]", lambda mark: f"&#{ord(mark[0])};", text) + "</pre>"


def assignment(name: str, board: snl.Board) -> bytes:
    rules = RULES.format(size=board.size)
    setup = SETUP.format(size=board.size, ladders=dict(board.ladders), snakes=dict(board.snakes))
    cells = [
        *install_cells(),
        new_markdown_cell(f"# Assignment: your own board\n\n{verbatim(name)}\n\n{rules}"),
        new_code_cell(setup),
    ]
    for number, task in enumerate(TASKS, 1):
        cells += [
            new_markdown_cell(f"## {number}. {task.title} ({task.lessons})\n\n{task.question}"),
            new_code_cell(f"# Your code for question {number}\n"),
            new_markdown_cell(f"*Your answer to question {number}:*"),
        ]
    return notebook_bytes(cells)
