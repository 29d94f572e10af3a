"""The five questions that are set when no choice is made. They have no twist."""

import numpy as np

import snl_helpers as snl

from .task import Reading, Solution, Task
from .twists import MATRIX, game_of, wins


def slides(board: snl.Board, reading: Reading) -> float:
    game = game_of(board, reading)
    squares = np.arange(board.size + 1).reshape(-1, 1)
    bites = np.isin(game.rules.landing(squares, np.arange(1, 7)), list(board.snakes))
    return float(game.visits @ bites.mean(axis=1))


POSITION = Task(
    "Mean square after 3 turns",
    "Expected position after 3 turns",
    2,
    lambda _: "What is the expected number of the square that the piece is on after three turns?",
    lambda board, reading: float(game_of(board, reading).position(3) @ np.arange(board.size + 1)),
    lambda _: Solution(
        "Row 0 of $P^3$ is the distribution after three turns. Weight each square by its chance.",
        MATRIX + "result = np.linalg.matrix_power(P, 3)[start] @ np.arange(last + 1)",
    ),
    section="A turn in two halves",
)

WITHIN = Task(
    "Over within 20 turns",
    "Over within 20 turns",
    2,
    lambda _: "What is the chance that the game takes 20 turns or fewer?",
    lambda board, reading: float(game_of(board, reading).length.cdf(20)),
    lambda _: Solution(
        "A finished piece stays finished, so this is the chance of being home after turn 20.",
        MATRIX + "result = np.linalg.matrix_power(P, 20)[start, last]",
    ),
    section="The long tail",
)

MEAN = Task(
    "Mean length",
    "Mean length",
    3,
    lambda _: "Find the mean number of turns in a game, by solving a linear system.",
    lambda board, reading: game_of(board, reading).length.mean,
    lambda _: Solution(
        r"First-step analysis gives $(I - Q)m = \mathbf{1}$, where $Q$ leaves out the last square.",
        MATRIX + "result = np.linalg.solve(np.eye(last) - P[:last, :last], np.ones(last))[start]",
    ),
    section="How long will it take?",
)

SLIDES = Task(
    "Mean number of slides",
    "Mean number of slides",
    3,
    lambda _: "How many times, on average, does the piece slide down a snake in one game?",
    slides,
    lambda _: Solution(
        "Row 0 of $N$ counts the turns begun on each square. Weight each by the chance that such "
        "a turn lands on a snake's head.",
        MATRIX
        + """\
visits = np.linalg.inv(np.eye(last) - P[:last, :last])[start]
result = sum(visits[max(head - 6, 0) : head].sum() / 6 for head in board.snakes)""",
    ),
    section="The fundamental matrix",
)

DUEL = Task(
    "Ten sides against six",
    "Ten sides against six",
    7,
    lambda _: (
        "You use a fair die numbered 1 to 10, and a friend uses the six-sided one. You roll at the "
        "same time, and the pieces do not affect each other. What is the chance that you finish "
        "first? A tie does not count."
    ),
    lambda board, reading: wins(
        snl.duel(game_of(board, reading, 10), game_of(board, reading)), reading
    ),
    lambda _: Solution(
        r"The lengths are independent, so the chance is $\sum_t f_A(t)\,S_B(t)$.",
        MATRIX
        + """\
ten = np.zeros((last + 1, last + 1))
for square in range(last + 1):
    for roll in range(1, 11):
        ten[square, move(square, roll)] += 1 / 10

you = friend = np.eye(last + 1)[start]
result = 0
for t in range(1000):
    home = you[last]
    you, friend = you @ ten, friend @ P
    result += (you[last] - home) * (1 - friend[last])""",
    ),
    section="Any two players",
)

TASKS = [POSITION, WITHIN, MEAN, SLIDES, DUEL]
