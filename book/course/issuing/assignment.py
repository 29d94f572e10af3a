"""A student's notebook: the rules, their board, and the questions with room to answer them."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

import snl_helpers as snl

from ..files import notebook_bytes
from ..package import instructions
from ..questions.task import Task

TITLE = "# Assignment: your own board"
RULES = """\
The board below is yours alone. These are the rules. A question may change them, for itself alone.

- A piece starts on square 0, off the board. Each turn is one roll of a fair six-sided die. A six
  earns no extra roll.
- A piece that lands on the foot of a ladder or the head of a snake goes to its other end in the
  same turn.
- The finish is exact: a roll that would pass square {size} spends the turn, and the piece stays."""
ON_PAPER = (
    "The questions below are yours alone. The board is there only to tell whose notebook this is."
)
RECORDING = """\
Show your code, and explain your method in a sentence. Record each answer with `snl.answer`, to at
least four decimal places, once, under its own question. Only recorded answers are marked, so
before you hand in, run every cell and save the notebook with its outputs. Leave the cell that
makes your board as it is."""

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

WORKING = """\
# Your code for question {number}

# To record your answer, remove the # below, and put your number in place of the dots.
# snl.answer({number}, ...)"""


def verbatim(text: str) -> str:
    """Markdown that shows this line as it is, whatever Markdown, HTML or TeX it holds."""
    return "<pre>" + re.sub(r"[&<>$\\`~]", lambda mark: f"&#{ord(mark[0])};", text) + "</pre>"


def setup_cell(board: snl.Board) -> NotebookNode:
    code = SETUP.format(size=board.size, ladders=dict(board.ladders), snakes=dict(board.snakes))
    cell: NotebookNode = new_code_cell(code)
    return cell


def opening(board: snl.Board, tasks: list[Task]) -> str:
    """The rules, if any question needs them, and how to record an answer."""
    if all(task.page for task in tasks):
        return f"{ON_PAPER}\n\n{RECORDING.replace('your code', 'your working')}"
    return f"{RULES.format(size=board.size)}\n\n{RECORDING}"


def assignment(name: str, board: snl.Board, tasks: list[Task]) -> bytes:
    cells = [
        new_markdown_cell(instructions()),
        new_markdown_cell(f"{TITLE}\n\n{verbatim(name)}\n\n{opening(board, tasks)}"),
        setup_cell(board),
    ]
    for number, task in enumerate(tasks, 1):
        heading = f"## {number}. {task.title} (lesson {task.lesson})"
        cells += [
            new_markdown_cell(f"{heading}\n\n{task.question(board)}"),
            new_code_cell(WORKING.format(number=number)),
            new_markdown_cell(f"*Your answer to question {number}:*"),
        ]
    return notebook_bytes(cells)
