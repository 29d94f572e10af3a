"""Questions in which one square of the student's own has a rule of its own."""

import numpy as np

import snl_helpers as snl

from .task import Reading, Solution, Task
from .twists import MATRIX, MOVE, game_of, pick, plain_square, wins


def puddle(board: snl.Board) -> int:
    return plain_square(board, "puddle")


def slide(board: snl.Board) -> int:
    return pick(board, "slide", range(4, 21))


def deadline(board: snl.Board) -> int:
    return pick(board, "deadline", range(19, 27))


def glue(board: snl.Board) -> int:
    return plain_square(board, "glue")


def pit(board: snl.Board) -> int:
    return plain_square(board, "pit")


def bed(board: snl.Board) -> int:
    return plain_square(board, "bed")


def watched_turn(board: snl.Board) -> int:
    return pick(board, "entropy", range(8, 16))


def with_puddle(board: snl.Board, reading: Reading) -> float:
    P = game_of(snl.Board(board.size), reading).matrix
    P[puddle(board)] = np.eye(board.size + 1)[puddle(board) - slide(board)]
    return float(snl.Chain(P, reading.start, board.size).length.cdf(deadline(board)))


PUDDLE = Task(
    "A puddle",
    "A puddle",
    1,
    lambda board: (
        f"For this question, ignore the snakes and ladders. Square {puddle(board)} is a puddle: a "
        "piece that begins a turn there does not roll, and spends the turn sliding back "
        f"{slide(board)} squares. What is the chance that the game takes {deadline(board)} turns "
        "or fewer?"
    ),
    with_puddle,
    lambda board: Solution(
        f"Build the chuteless matrix, and replace row {puddle(board)} by a single 1, in column "
        f"{puddle(board) - slide(board)}. Then read the last entry of row 0 of "
        f"$P^{{{deadline(board)}}}$.",
        f"""\
start = 0
last = board.size
P = np.zeros((last + 1, last + 1))
for square in range(last + 1):
    for roll in range(1, 7):
        P[square, square + roll if square + roll <= last else square] += 1 / 6
P[{puddle(board)}] = 0
P[{puddle(board)}, {puddle(board) - slide(board)}] = 1
result = np.linalg.matrix_power(P, {deadline(board)})[start, last]""",
    ),
    section="How long is the game?",
    untwisted=lambda board: float(snl.Game(snl.Board(board.size)).length.cdf(deadline(board))),
)


def with_glue(board: snl.Board, reading: Reading) -> snl.Chain:
    game = game_of(board, reading)
    square = glue(board)
    P = game.matrix
    P[square] = 0
    P[square, square] = 5 / 6
    P[square, game.move(square, 6)] += 1 / 6
    return snl.Chain(P, reading.start, board.size)


def glue_rule(board: snl.Board) -> str:
    return (
        f"Square {glue(board)} is sticky. A piece that begins a turn there moves only if it rolls "
        "a six, and then moves by six. Any other roll spends the turn."
    )


def glue_code(board: snl.Board) -> str:
    return f"""{MATRIX}\
sticky = {glue(board)}
P[sticky] = 0
P[sticky, sticky] = 5 / 6
P[sticky, move(sticky, 6)] += 1 / 6
"""


GLUE = Task(
    "A sticky square",
    "A sticky square",
    2,
    lambda board: f"{glue_rule(board)} What is the chance that the game takes more than 25 turns?",
    lambda board, reading: float(with_glue(board, reading).length.sf(25)),
    lambda board: Solution(
        f"Only row {glue(board)} of $P$ changes. Then $S(25)$ is the chance of not being home "
        "after turn 25.",
        glue_code(board) + "result = np.linalg.matrix_power(P, 25)[start, :last].sum()",
    ),
    section="The long tail",
    untwisted=lambda board: float(game_of(board, Reading()).length.sf(25)),
)

ENTROPY = Task(
    "Hard to find",
    "Hard to find",
    6,
    lambda board: (
        f"{glue_rule(board)} What is the entropy, in nats, of the piece's position after "
        f"{watched_turn(board)} turns? The last square counts as a position like any other."
    ),
    lambda board, reading: float(with_glue(board, reading).entropy(watched_turn(board))),
    lambda board: Solution(
        f"Only row {glue(board)} of $P$ changes. Find the distribution $p$, and add "
        r"$-p(j) \ln p(j)$ over the squares that have some chance.",
        f"""{glue_code(board)}\
p = np.linalg.matrix_power(P, {watched_turn(board)})[start]
result = -sum(chance * np.log(chance) for chance in p if chance > 0)""",
    ),
    section="Measuring uncertainty",
    untwisted=lambda board: float(game_of(board, Reading()).entropy(watched_turn(board))),
)


def with_bed(board: snl.Board, reading: Reading) -> snl.Chain:
    """The extra state is the bed, once the piece has slept."""
    square = bed(board)
    awake = board.size + 1
    P = np.pad(game_of(board, reading).matrix, (0, 1))
    P[awake] = P[square]
    P[square] = np.eye(awake + 1)[awake]
    return snl.Chain(P, reading.start, board.size)


def bed_rule(board: snl.Board) -> str:
    return (
        f"Each time that your piece lands on square {bed(board)}, it misses its next turn, and "
        "then plays on as usual. A missed turn counts as a turn."
    )


def bed_code(board: snl.Board) -> str:
    return f"""{MATRIX}\
bed, awake = {bed(board)}, last + 1
slow = np.zeros((last + 2, last + 2))
slow[:awake, :awake] = P
slow[awake] = slow[bed]
slow[bed] = 0
slow[bed, awake] = 1
"""


def bed_method(board: snl.Board) -> str:
    return (
        f"Add a state for a piece on {bed(board)} that has already missed its turn. Square "
        f"{bed(board)} leads only there, and the new state has that square's old row."
    )


BED = Task(
    "A square that costs a turn",
    "A square that costs a turn",
    3,
    lambda board: f"{bed_rule(board)} Find the mean number of turns in a game.",
    lambda board, reading: with_bed(board, reading).length.mean,
    lambda board: Solution(
        bed_method(board) + r" Then solve $(I - Q)m = \mathbf{1}$.",
        f"""{bed_code(board)}\
Q = np.delete(np.delete(slow, last, axis=0), last, axis=1)
result = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))[start]""",
    ),
    section="How long will it take?",
    untwisted=lambda board: game_of(board, Reading()).length.mean,
)

SLEEPY_DUEL = Task(
    "A sleepy duellist",
    "A sleepy duellist",
    7,
    lambda board: (
        f"{bed_rule(board)} A friend plays by the usual rules, and misses no turns. You play your "
        "turns at the same time, and the pieces do not affect each other. What is the chance that "
        "you finish first? A tie does not count."
    ),
    lambda board, reading: wins(
        snl.duel(with_bed(board, reading), game_of(board, reading)), reading
    ),
    lambda board: Solution(
        bed_method(board) + r" The lengths are independent, so add up $f_A(t)\,S_B(t)$.",
        f"""{bed_code(board)}
you, friend = np.eye(last + 2)[start], np.eye(last + 1)[start]
result = 0
for t in range(1000):
    home = you[last]
    you, friend = you @ slow, friend @ P
    result += (you[last] - home) * (1 - friend[last])""",
    ),
    section="Any two players",
    untwisted=lambda board: snl.duel(game_of(board, Reading()), game_of(board, Reading())).first,
)


def past_the_pit(board: snl.Board, reading: Reading, dice: str) -> float:
    P = game_of(board, reading, dice).matrix
    P[pit(board)] = np.eye(board.size + 1)[pit(board)]
    return snl.Chain(P, reading.start, board.size).finish_probability


def pit_rule(board: snl.Board) -> str:
    return f"Square {pit(board)} is a pit, which a piece that lands on it never leaves."


PIT = Task(
    "A pit",
    "A pit",
    3,
    lambda board: f"{pit_rule(board)} What is the chance that the piece finishes?",
    lambda board, reading: past_the_pit(board, reading, "d6"),
    lambda board: Solution(
        f"Squares {pit(board)} and {board.size} are both absorbing. With $Q$ for the moves among "
        "the rest, and $r$ for their chances of finishing in one turn, $h = r + Qh$.",
        f"""{MATRIX}\
rest = [square for square in range(last) if square != {pit(board)}]
Q = P[np.ix_(rest, rest)]
result = np.linalg.solve(np.eye(len(rest)) - Q, P[rest, last])[start]""",
    ),
    section="Will it get there?",
    untwisted=lambda board: game_of(board, Reading()).finish_probability,
)

TWO_DICE = Task(
    "Two dice and a pit",
    "Two dice and a pit",
    10,
    lambda board: (
        f"Each turn, move by the total of two six-sided dice. {pit_rule(board)} What is the "
        "chance that the piece finishes? The pit may not be the only place to be stuck."
    ),
    lambda board, reading: past_the_pit(board, reading, "2d6"),
    lambda board: Solution(
        f"Two dice never leave square {board.size - 1}, so $I - Q$ has no inverse if that square "
        "is kept. Follow the distribution until nothing is left in play.",
        f"""{MOVE}\
P = np.zeros((last + 1, last + 1))
for square in range(last + 1):
    for first in range(1, 7):
        for second in range(1, 7):
            end = square if square == {pit(board)} else move(square, first + second)
            P[square, end] += 1 / 36
result = np.linalg.matrix_power(P, 4096)[start, last]""",
    ),
    section="More than one way to end",
    untwisted=lambda board: game_of(board, Reading(), "2d6").finish_probability,
)

TASKS = [PUDDLE, GLUE, BED, PIT, ENTROPY, SLEEPY_DUEL, TWO_DICE]
