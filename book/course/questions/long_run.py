"""Questions on games that never end."""

import numpy as np
from numpy.typing import NDArray

import snl_helpers as snl

from .task import Reading, Solution, Task
from .twists import MATRIX, game_of, pick, plain_square

STATIONARY = """\
A = P - np.eye(len(P))
A[:, -1] = 1
pi = np.linalg.solve(A.T, np.eye(len(P))[-1])
"""


def lift(board: snl.Board) -> tuple[int, int]:
    return plain_square(board, "lift", 7, 29), plain_square(board, "lift top")


def ring(board: snl.Board, with_lift: bool = True) -> NDArray[np.float64]:
    n = board.size
    ends = snl.Game(board.with_jumps([lift(board)]) if with_lift else board).rules.after_jump
    P = np.zeros((n, n))
    for roll in range(1, 7):
        P[np.arange(n), ends[(np.arange(n) + roll) % n]] += 1 / 6
    return P


def ring_rule(board: snl.Board) -> str:
    foot, top = lift(board)
    return (
        f"Bend the board into a ring, so that square {board.size} is square 0 and no roll is ever "
        f"spent: from {board.size - 1}, a three lands on 2. The jumps stay, and there is one more "
        f"ladder, from {foot} to {top}."
    )


def ring_code(board: snl.Board) -> str:
    foot, top = lift(board)
    return f"""\
start = 0
n = board.size
jumps = dict(board.jumps) | {{{foot}: {top}}}
P = np.zeros((n, n))
for square in range(n):
    for roll in range(1, 7):
        lands = (square + roll) % n
        P[square, jumps.get(lands, lands)] += 1 / 6
"""


RING = Task(
    "A ring",
    "A ring",
    4,
    lambda board: (
        f"{ring_rule(board)} In the long run, what percentage of turns end on square "
        f"{lift(board)[1]}?"
    ),
    lambda board, _: float(100 * snl.Chain(ring(board)).stationary[lift(board)[1]]),
    lambda board: Solution(
        r"Every square can reach 0, so there is one closed class and one $\pi$. Solve "
        r"$\pi P = \pi$, with one equation swapped for a sum of 1.",
        f"{ring_code(board)}{STATIONARY}result = 100 * pi[{lift(board)[1]}]",
    ),
    section="Joining the ends",
    untwisted=lambda board: float(100 * snl.Chain(ring(board, False)).stationary[lift(board)[1]]),
)


def other_start(board: snl.Board) -> int:
    return plain_square(board, "sister", 10, 50)


def still_apart(board: snl.Board, reading: Reading, with_lift: bool = True) -> float:
    P = ring(board, with_lift)
    apart = np.zeros(P.shape)
    apart[reading.start, other_start(board)] = 1
    for _ in range(30):
        apart = P.T @ apart @ P
        np.fill_diagonal(apart, 0)
    return float(apart.sum())


MEETING = Task(
    "Two pieces on a ring",
    "Two pieces on a ring",
    15,
    lambda board: (
        f"{ring_rule(board)} Your piece starts on 0, and a friend's on {other_start(board)}. On "
        "each turn you both roll, each your own die. The pieces meet if they end a turn on the "
        "same square. What is the chance that they have not met after 30 turns?"
    ),
    still_apart,
    lambda board: Solution(
        f"The pair of squares is a chain, in which $(i, k)$ is state ${board.size}i + k$. Step it "
        "30 times, removing whatever has met.",
        f"""{ring_code(board)}
pairs = np.kron(P, P)
p = np.zeros(n * n)
p[n * start + {other_start(board)}] = 1
for t in range(30):
    p = p @ pairs
    p[:: n + 1] = 0  # the pairs (j, j)
result = p.sum()""",
    ),
    section="Two pieces",
    untwisted=lambda board: still_apart(board, Reading(), False),
)


def watched(board: snl.Board) -> int:
    """The top of a ladder, from among those that a piece can reach."""
    reached = snl.Game(board).chain.in_play
    return pick(board, "return", [top for top in board.ladders.values() if top in reached])


def return_time(board: snl.Board, reading: Reading) -> float:
    """A game and the turn after it make one trip, so the share of a square is its visits in one."""
    game = game_of(board, reading)
    return float((game.length.mean + 1) / game.visits[watched(board)])


def no_turn_between(board: snl.Board) -> dict[float, str]:
    game = game_of(board, Reading())
    return {
        game.length.mean / game.visits[watched(board)]: (
            "This is right if a new game begins at once, as in lesson 15's exercise. Here a turn "
            "is spent in carrying the piece back, so a trip is one turn longer than a game."
        )
    }


RETURN = Task(
    "Game after game",
    "Game after game",
    15,
    lambda board: (
        "A child plays game after game. When the piece is on the last square, the next turn is "
        f"spent in carrying it back to square 0. The piece is now on square {watched(board)}. On "
        "average, how many turns pass until it next ends a turn there?"
    ),
    return_time,
    lambda board: Solution(
        r"Let the last square lead to 0. There is one closed class, and the mean return time to "
        r"a square $j$ of it is $1/\pi_j$.",
        f"{MATRIX}P[last] = np.eye(last + 1)[start]\n{STATIONARY}result = 1 / pi[{watched(board)}]",
    ),
    section="One trip",
    mistakes=no_turn_between,
)


def walker(board: snl.Board) -> int:
    return pick(board, "walker", range(5, 21))


def ever_home(board: snl.Board, _: Reading) -> float:
    """From the last square on, the walk is uniform, and ever steps one lower with chance 2/3."""
    last = board.size
    up = dict.fromkeys(board.ladders, 2 / 3) | dict.fromkeys(board.snakes, 1 / 3)
    P = np.eye(last + 2)
    for i in range(1, last):
        P[i, [i - 1, i, i + 1]] = 1 - up.get(i, 1 / 2), 0, up.get(i, 1 / 2)
    P[last, [last - 1, last, last + 1]] = 2 / 3, 0, 1 / 3
    return snl.Chain(P, walker(board), 0).finish_probability


ENDLESS = Task(
    "An endless walk",
    "An endless walk",
    16,
    lambda board: (
        "Let the squares go on for ever. There is no die, and no jump is taken: each turn, the "
        "piece steps one square up or one down. The chance of a step up is 2/3 on the foot of a "
        f"ladder, 1/3 on the head of a snake, 1/2 on the other squares below {board.size}, and 3/5 "
        f"on every square from {board.size} on. From square {walker(board)}, what is the chance of "
        "ever reaching 0?"
    ),
    ever_home,
    lambda board: Solution(
        r"This is a birth-and-death chain, so $h_i$ is the sum of the $\gamma_k$ from $i$ on, over "
        r"the sum of them all. Past the board each is 2/3 of the one before, so the tail is twice "
        "the last that we list.",
        f"""\
gamma = [1]
for i in range(1, board.size):
    up = 2 / 3 if i in board.ladders else 1 / 3 if i in board.snakes else 1 / 2
    gamma.append(gamma[-1] * (1 - up) / up)
tail = 2 * gamma[-1]
result = (sum(gamma[{walker(board)}:]) + tail) / (sum(gamma) + tail)""",
    ),
    section="Birth and death",
)


def turns_back(board: snl.Board) -> int:
    return pick(board, "film", [2, 3])


def before_the_end(board: snl.Board, reading: Reading) -> float:
    game = game_of(board, reading)
    P = game.matrix
    P[board.size] = 0
    finishes_then = np.linalg.matrix_power(P, turns_back(board))[:, board.size]
    return float(game.visits * finishes_then @ np.arange(board.size + 1))


BACKWARDS = Task(
    "Where the winner was",
    "Where the winner was",
    17,
    lambda board: (
        f"A game has just ended, on turn $T$. What is the expected number of the square that the "
        f"piece was on at the end of turn $T - {turns_back(board)}$?"
    ),
    before_the_end,
    lambda board: Solution(
        "Let the last square lead to 0, so that the chain goes on for ever, and keep its closed "
        rf"class. Reverse it, and take {turns_back(board)} steps of $\hat P$ from the last square.",
        f"""{MATRIX}P[last] = np.eye(last + 1)[start]
{STATIONARY}
kept = np.flatnonzero(pi > 1e-12)
flow = (np.diag(pi) @ P)[np.ix_(kept, kept)]
back = np.diag(1 / pi[kept]) @ flow.T
result = np.linalg.matrix_power(back, {turns_back(board)})[-1] @ kept""",
    ),
    section="Where the winner came from",
)


def accepted(board: snl.Board, _: Reading) -> float:
    """Each pair of neighbours carries the lighter one's weight, half of it each way."""
    spans = [sorted(jump) for jump in board.jumps.items()]
    w = [2 ** sum(a < i < b for a, b in spans) for i in range(1, board.size + 1)]
    return float(sum(map(min, w, w[1:])) / sum(w))


METROPOLIS = Task(
    "A Metropolis walk",
    "A Metropolis walk",
    18,
    lambda board: (
        f"Give each square from 1 to {board.size} the weight $2^k$, where $k$ is the number of "
        "your jumps that have one end below it and the other above. A fair coin proposes the next "
        "square up or the next down, and the Metropolis rule accepts or refuses. A proposal of 0 "
        f"or {board.size + 1} is refused, and no jump is taken. In the long run, what share of the "
        "proposals are accepted?"
    ),
    accepted,
    lambda _: Solution(
        r"The chain is irreducible, and $\pi$ is in proportion to the weights. By the ergodic "
        "theorem, the share is the mean under it of the chance of accepting.",
        """\
w = {}
for i in range(1, board.size + 1):
    w[i] = 2 ** sum(min(a, b) < i < max(a, b) for a, b in board.jumps.items())
result = 0
for i in w:
    accepts = sum(min(1, w.get(j, 0) / w[i]) for j in [i - 1, i + 1]) / 2
    result += w[i] / sum(w.values()) * accepts""",
    ),
    section="The Metropolis–Hastings chain",
)

TASKS = [RING, MEETING, RETURN, ENDLESS, BACKWARDS, METROPOLIS]
