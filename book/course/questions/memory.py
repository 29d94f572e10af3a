"""Questions in which the square is not enough, and the state must remember something."""

from collections.abc import Callable

import snl_helpers as snl
from snl_helpers.matrix import table_of_ends

from .task import Reading, Solution, Task
from .twists import MOVE, game_of, pick

State = tuple[int, bool]
TWO_LAYERS = """
states = [(square, flag) for flag in [False, True] for square in range(last)]
number = {state: k for k, state in enumerate(states)}
Q = np.zeros((len(states), len(states)))
for state in states:
    for roll in range(1, 7):
        if (end := step(*state, roll)) in number:
            Q[number[state], number[end]] += 1 / 6
result = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))[number[start, False]]"""


def mean_length(after: Callable[[State, int], State], start: int, last: int) -> float:
    chain = snl.Chain.from_rule(
        lambda state: [(after(state, roll), 1 / 6) for roll in range(1, 7)],
        (start, False),
        goal=lambda state: state[0] == last,
    )
    return chain.length.mean


def tame_snake(board: snl.Board) -> int:
    return pick(board, "tame", list(board.snakes))


def bites_once(board: snl.Board, reading: Reading) -> float:
    head = tame_snake(board)
    game = game_of(board.without(head), reading)
    ends = table_of_ends(game.rules, game.dice)

    def after(state: State, roll: int) -> State:
        square, bitten = state
        end = int(ends[square, roll - 1])
        return (board.jumps[head], True) if end == head and not bitten else (end, bitten)

    return mean_length(after, reading.start, board.size)


BITES_ONCE = Task(
    "A snake that bites once",
    "A snake that bites once",
    12,
    lambda board: (
        f"The snake on square {tame_snake(board)} bites only once. After the piece has slid down "
        "it, its head is an ordinary square for the rest of the game. Find the mean number of "
        "turns in a game."
    ),
    bites_once,
    lambda board: Solution(
        f"The state is the square, and whether the snake on {tame_snake(board)} has bitten. That "
        "makes two copies of the board, and the snake leads from the first to the second.",
        f"""{MOVE}\
def step(square, bitten, roll):
    if square + roll == {tame_snake(board)}:
        return (square + roll if bitten else move(square, roll)), True
    return move(square, roll), bitten

{TWO_LAYERS}""",
    ),
    section="A rule of your own",
    untwisted=lambda board: game_of(board, Reading()).length.mean,
)


def unlucky_face(board: snl.Board) -> int:
    return pick(board, "face", range(1, 7))


def twice_running(board: snl.Board, reading: Reading) -> float:
    face = unlucky_face(board)
    game = game_of(board, reading)
    ends = table_of_ends(game.rules, game.dice)

    def after(state: State, roll: int) -> State:
        square, warned = state
        if warned and roll == face:
            return 0, False
        return int(ends[square, roll - 1]), roll == face

    return mean_length(after, reading.start, board.size)


TWICE_RUNNING = Task(
    "Twice running",
    "Twice running",
    12,
    lambda board: (
        f"If you roll a {unlucky_face(board)} on two turns running, the second is not moved: the "
        "piece goes back to square 0, and both rolls are forgotten. A roll counts even if its turn "
        "was spent. Find the mean number of turns in a game."
    ),
    twice_running,
    lambda board: Solution(
        f"The state is the square, and whether the last roll was a {unlucky_face(board)} that "
        "still counts.",
        f"""{MOVE}\
def step(square, warned, roll):
    if roll != {unlucky_face(board)}:
        return move(square, roll), False
    return (0, False) if warned else (move(square, roll), True)

{TWO_LAYERS}""",
    ),
    section="A rule of your own",
    untwisted=lambda board: game_of(board, Reading()).length.mean,
)

TASKS = [BITES_ONCE, TWICE_RUNNING]
