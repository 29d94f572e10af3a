"""Questions on generating functions, branching, martingales and continuous time."""

import math

import numpy as np
import scipy

import snl_helpers as snl
from snl_helpers.rules import STAYS

from .task import Reading, Solution, Task
from .twists import MATRIX, MOVE, game_of, pick, plain_square

WAITS = "m = np.linalg.solve(np.eye(last) - P[:last, :last], np.ones(last))\n"


def bedtime(board: snl.Board) -> int:
    return pick(board, "bedtime", range(2, 7))


def before_bedtime(board: snl.Board, reading: Reading) -> float:
    """Bed is one more absorbing state."""
    last, call = board.size, bedtime(board) / 100
    P = np.pad(game_of(board, reading).matrix, (0, 1))
    P[:last] *= 1 - call
    P[:last, -1], P[-1, -1] = call, 1
    return snl.Chain(P, reading.start, last).finish_probability


BEDTIME = Task(
    "Before bedtime",
    "Before bedtime",
    22,
    lambda board: (
        f"Before each turn, the first included, bedtime is called with chance {bedtime(board)}%, "
        "independently of all else, and the game stops. What is the chance that it is finished?"
    ),
    before_bedtime,
    lambda board: Solution(
        f"A game of $T$ turns must escape $T$ calls, so this is $G(s) = E[s^T]$ at "
        f"$s = {1 - bedtime(board) / 100:.2f}$. By the first step, the values from each square "
        "solve $g = s(r + Qg)$, where $r$ holds the chances of finishing in one turn.",
        f"""{MATRIX}s = 1 - {bedtime(board)} / 100
result = np.linalg.solve(np.eye(last) - s * P[:last, :last], s * P[:last, last])[start]""",
    ),
    section="Finishing before bedtime",
)


def no_grandchildren(board: snl.Board, reading: Reading) -> float:
    """G(s) is the chance of a whole life if each ladder is fatal with chance 1 − s."""
    rules = game_of(board, reading).rules

    def generating(s: float) -> float:
        def step(square: object) -> list[tuple[object, float]]:
            moves: list[tuple[object, float]] = []
            for roll in range(1, 7) if isinstance(square, int) else ():
                lands = int(rules.landing(np.array(square), np.array(roll)))
                if lands == STAYS:
                    moves.append((square, 1 / 6))
                elif lands in board.ladders:
                    moves += [(board.jumps[lands], s / 6), ("struck", (1 - s) / 6)]
                else:
                    ends = lands == board.size or lands in board.snakes
                    moves.append(("ended" if ends else lands, 1 / 6))
            return moves

        return snl.Chain.from_rule(step, reading.start, goal="ended").finish_probability

    return generating(generating(0))


FAMILY = Task(
    "No grandchildren",
    "No grandchildren",
    23,
    lambda _: (
        "Each time that a piece climbs a ladder, a child of it is put on square 0, and plays in "
        "the same way, independently. A piece leaves the game when it lands on a snake's head or "
        "reaches the last square. What is the chance that the first piece has no grandchildren?"
    ),
    no_grandchildren,
    lambda _: Solution(
        "Let $G$ be the generating function of a piece's number of children. The second generation "
        "is empty with chance $G(G(0))$. Find $G(s)$ by the first step, in which a climb "
        "multiplies the value by $s$.",
        f"""{MOVE}\
def G(s):
    A, b = np.eye(last), np.zeros(last)
    for square in range(last):
        for roll in range(1, 7):
            if square + roll in board.snakes or move(square, roll) == last:
                b[square] += 1 / 6
            else:
                A[square, move(square, roll)] -= (s if square + roll in board.ladders else 1) / 6
    return np.linalg.solve(A, b)[start]


result = G(G(0))""",
    ),
    section="Generation after generation",
)


def sold(board: snl.Board) -> int:
    return pick(board, "sold", range(12, 21))


TICKET = Task(
    "A ticket sold early",
    "A ticket sold early",
    24,
    lambda board: (
        f"A ticket pays £1 for each turn that the game lasts after turn {sold(board)}. At the end "
        "of that turn it is sold for its fair price, given where the piece is. Before the game "
        "begins, what is the expected price, in pounds?"
    ),
    lambda board, reading: float(
        game_of(board, reading).position(sold(board)) @ game_of(board, reading).remaining
    ),
    lambda board: Solution(
        r"The price is $m_{X_t}$, the mean number of turns left. Turns used plus turns left is a "
        r"martingale, so $E[m_{X_t}] = m_0 - E[\min(T, t)]$, and that last mean is the sum of "
        r"$\Pr(T > u)$ for $u < t$.",
        f"""{MATRIX}{WAITS}\
playing = [np.linalg.matrix_power(P, u)[start, :last].sum() for u in range({sold(board)})]
result = m[start] - sum(playing)""",
    ),
    section="Two martingales on every board",
)


def minutes(board: snl.Board) -> int:
    return pick(board, "minutes", range(9, 16))


def over_in_time(board: snl.Board, reading: Reading, rates: float | list[int] = 2) -> float:
    P = game_of(board, reading).matrix
    generator = np.reshape(rates, (-1, 1)) * (P - np.eye(len(P)))
    return float(scipy.linalg.expm(minutes(board) * generator)[reading.start, board.size])


CLOCK = Task(
    "Rolling by the clock",
    "Rolling by the clock",
    25,
    lambda board: (
        "You roll at the events of a Poisson process, of rate 2 a minute. What is the chance that "
        f"the game is over within {minutes(board)} minutes?"
    ),
    over_in_time,
    lambda board: Solution(
        f"The number of rolls by then is Poisson with mean {2 * minutes(board)}, and is "
        r"independent of what they show. So weight each $\Pr(T \le k)$ by the chance of $k$ rolls.",
        f"""{MATRIX}mean = {2 * minutes(board)}
p, weight, result = np.eye(last + 1)[start], np.exp(-mean), 0
for k in range(200):
    result += weight * p[last]
    p, weight = p @ P, weight * mean / (k + 1)""",
    ),
    mistakes=lambda board: {
        float(game_of(board, Reading()).length.cdf(2 * minutes(board))): (
            "This is right for exactly two rolls a minute. Here the number of rolls is random."
        )
    },
    section="Counting the rolls",
)


def hurry(board: snl.Board) -> int:
    return plain_square(board, "hurry", 15, 40)


HURRY = Task(
    "In a hurry to finish",
    "In a hurry to finish",
    26,
    lambda board: (
        "The wait before each roll is exponential. Its rate is 1 a minute while the piece is below "
        f"square {hurry(board)}, and 3 a minute from that square on. What is the chance that the "
        f"game is over within {minutes(board)} minutes?"
    ),
    lambda board, reading: over_in_time(
        board, reading, [1 if k < hurry(board) else 3 for k in range(board.size + 1)]
    ),
    lambda board: Solution(
        r"Row $i$ of the generator is that square's rate times row $i$ of $P - I$. The answer is "
        "an entry of its matrix exponential.",
        f"""{MATRIX}rates = np.where(np.arange(last + 1) < {hurry(board)}, 1, 3)
generator = rates[:, None] * (P - np.eye(last + 1))
A = {minutes(board)} * generator / 2**20  # a step so short that four terms of the series will do
step = np.eye(last + 1) + A + A @ A / 2 + A @ A @ A / 6
result = np.linalg.matrix_power(step, 2**20)[start, last]""",
    ),
    untwisted=lambda board: over_in_time(board, Reading(), 1),
    section="The matrix exponential",
)


def pieces(board: snl.Board) -> int:
    return pick(board, "pieces", range(2, 5))


def turned_away(board: snl.Board, reading: Reading) -> float:
    load = game_of(board, reading).length.mean / 10
    weights = [load**k / math.factorial(k) for k in range(pieces(board) + 1)]
    return weights[-1] / sum(weights)


BOX = Task(
    "An empty box",
    "An empty box",
    27,
    lambda board: (
        "Children arrive at the events of a Poisson process, of rate 1 in ten minutes. Each takes "
        f"one of the box's {pieces(board)} pieces, plays alone at one turn a minute, and puts it "
        "back. A child who finds none goes away. In the long run, what share of them do?"
    ),
    turned_away,
    lambda board: Solution(
        "Erlang's formula needs only the mean playing time, whatever its distribution. The load is "
        "the arrival rate times that mean.",
        f"""{MATRIX}{WAITS}load, result = m[start] / 10, 1
for k in range(1, {pieces(board)} + 1):
    result = load * result / (k + load * result)  # the share lost with k pieces""",
    ),
    section="A box of pieces",
)

TASKS = [BEDTIME, FAMILY, TICKET, CLOCK, HURRY, BOX]
