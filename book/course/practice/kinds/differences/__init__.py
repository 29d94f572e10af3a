"""Difference equations, and the walks that they solve. The walks here have two ends."""

from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Matrix, Part, Problem
from .endless import (
    CHANCE,
    MEAN,
    Row,
    endless_walk,
    exceptional_state,
    fading_push,
    moves,
    steps_of_two,
    walk,
)
from .sequences import first_order, formula, power, second_order

STAY = (Fraction(0), Fraction(1), Fraction(0))
GAMES = (
    "A gambler starts with £{i}, and stops on reaching £{n} or nothing. In each round her "
    "fortune, in pounds, {moves}.",
    "Two players share {n} counters, and play until one has them all. The first player starts "
    "with {i}. In each round the first player's number of counters {moves}.",
    "A piece starts on square {i} of a board numbered 0 to {n}, and the game stops when it "
    "reaches either end. In each round the number of its square {moves}.",
)
ENDINGS = ("she ends with £{}", "the first player ends with {}", "the piece ends on square {}")


def _matrix(rows: Sequence[Row]) -> Matrix:
    """From each state's probabilities of going down, staying and going up."""
    return [
        [row[j - i + 1] if abs(j - i) < 2 else Fraction(0) for j in range(len(rows))]
        for i, row in enumerate(rows)
    ]


def _printed(P: Matrix) -> str:
    return f"A Markov chain on ${tex.states(range(len(P)))}$ has the transition matrix" + (
        tex.display(f"P = {tex.matrix(P)}")
    )


def gamblers_ruin(draw: Draw) -> Problem | None:
    """Where a game ends and how long it lasts. It may be fair or biased, and may have draws."""
    row = q, rest, p = walk(draw)
    n = draw.integer(3, 8 if p == q else 6)
    i, goal, ratio = draw.integer(1, n - 1), draw.choice([0, n]), q / p
    win = Fraction(i, n) if p == q else (1 - ratio**i) / (1 - ratio**n)
    mean = i * (n - i) / (2 * p) if p == q else (i - n * win) / (q - p)
    if not working.is_tidy([win, mean], 65):
        return None

    def equation(x: str, right: int) -> str:
        terms = [(p, f"{x}_{{i+1}}"), (-p - q, f"{x}_i"), (q, f"{x}_{{i-1}}")]
        return tex.display(f"{tex.combination(terms)} = {right}")

    if p == q:
        roots, second, h = "a double root 1", "i", rf"\frac{{i}}{{{n}}}"
        c, trial, gain = -1 / (2 * p), "i^2", 2 * p
        m = formula([(-c, f"i({n} - i)")])
        fit = f"Add $c_1 + c_2 i$, and fit $m_0 = m_{n} = 0$:"
    else:
        roots, second = f"the roots 1 and ${tex.number(ratio)}$", power(ratio, "i")
        h = rf"\frac{{1 - {second}}}{{1 - {power(ratio, n)}}}"
        c, trial, gain = 1 / (q - p), "i", p - q
        m = formula([(c, "i"), (-n * c, "h_i")])
        fit = (
            f"We need $m_0 = m_{n} = 0$, but $ci$ is ${tex.number(n * c)}$ at {n}. The $h_i$ of "
            f"part (a) solves the homogeneous equation, and is 0 at 0 and 1 at {n}. So subtract "
            f"${n}c h_i$:"
        )
    answer = win if goal else 1 - win
    last = f"So $h_{i} = {tex.number(win)}$."
    if not goal:
        last += f" The game is sure to end, so the answer is $1 - h_{i} = {tex.number(answer)}$."
    story, end = draw.choice(list(zip(GAMES, ENDINGS, strict=True)))
    ending = Part(
        f"Find the probability that {end.format(goal)}.",
        CHANCE,
        answer,
        [
            f"Let $h_i$ be the probability of ending at {n}, from $i$. Condition on the first "
            f"round, and gather the terms:{equation('h', 0)}",
            f"The auxiliary equation has {roots}, so $h_i = c_1 + c_2 {second}$.",
            f"The boundary conditions $h_0 = 0$ and $h_{n} = 1$ give{tex.display(f'h_i = {h}')}",
            last,
        ],
        [
            (1 - answer, "That is the probability of ending at the other end."),
            (Fraction(i if goal else n - i, n), "That is for a fair game, and this one is biased."),
        ],
    )
    length = Part(
        "Find the mean number of rounds in the game.",
        MEAN,
        mean,
        [
            "Let $m_i$ be the mean from $i$, which is finite. Condition on the first round, which "
            f"counts 1, and gather the terms:{equation('m', -1)}",
            f"The auxiliary equation has {roots} again, so try $m_i = c{trial}$. The left side "
            f"becomes ${tex.combination([(gain, 'c')])}$, so $c = {tex.number(c)}$.",
            fit + tex.display(f"m_i = {m}"),
            f"So $m_{i} = {tex.number(mean)}$.",
        ],
        [
            (mean * (1 - rest), "That leaves out the rounds in which nothing changes."),
            (Fraction(i * (n - i)), "That is for a fair game in which every round is won or lost."),
            (c * i, "A particular solution is not enough. Fit the values at both ends."),
        ][: 2 if p == q else 3],
    )
    return Problem(
        story.format(i=i, n=n, moves=moves(row)),
        [ending, length],
        {"row": row, "top": n, "start": i, "goal": goal},
        working.chain(_matrix([STAY, *[row] * (n - 1), STAY]), range(n + 1), start=i),
    )


def varying_chances(draw: Draw) -> Problem | None:
    """Birth and death between two absorbing ends, solved by the drops."""
    n = draw.integer(4, 5)
    rows = [walk(draw, (3, 4, 5, 6)) for _ in range(n - 1)]
    ratios, betas = [q / p for q, _, p in rows], [Fraction(1)]
    for ratio in ratios:
        betas.append(betas[-1] * ratio)
    i, goal, total = draw.integer(1, n - 1), draw.choice([0, n]), sum(betas, Fraction(0))
    ruin = sum(betas[i:], Fraction(0)) / total
    if len(set(ratios)) == 1 or not working.is_tidy(betas, 8) or not working.is_tidy([ruin], 40):
        return None
    unmultiplied = sum(ratios[i - 1 :], Fraction(0)) / (1 + sum(ratios))
    answer, slip = (1 - ruin, 1 - unmultiplied) if goal else (ruin, unmultiplied)
    last = f"The drops from {i} onwards add up to $h_{i}$, so"
    drops = " + ".join(map(tex.number, betas[i:]))
    last += tex.display(rf"h_{i} = \left({drops}\right) c = {tex.number(ruin)}")
    if goal:
        last += f"Absorption is certain, so the answer is $1 - h_{i} = {tex.number(answer)}$."
    part = Part(
        f"Starting from {i}, find the probability that the chain is absorbed at {goal}.",
        CHANCE,
        answer,
        [
            "Let $h_i$ be the probability of absorption at 0, from $i$. If $p_i$ and $q_i$ are the "
            "probabilities of going up and down, the first-step equation rearranges to"
            + tex.display("p_i (h_i - h_{i+1}) = q_i (h_{i-1} - h_i)"),
            f"So each drop is $q_i/p_i$ times the one before. These ratios are ${tex.row(ratios)}$."
            " If the first drop is $c = h_0 - h_1$, the drops are $c$ times"
            + tex.display(tex.row(betas)),
            f"They add up to $h_0 - h_{n} = 1$, so $c = {tex.number(1 / total)}$.",
            last,
        ],
        [
            (1 - answer, "That is the probability of absorption at the other end."),
            (slip, "Each drop is a product of all the ratios so far, and not one ratio alone."),
        ],
    )
    P = _matrix([STAY, *rows, STAY])
    facts = {"P": P, "start": i, "goal": goal}
    return Problem(_printed(P), [part], facts, working.chain(P, range(n + 1), start=i))


def climbing(draw: Draw) -> Problem | None:
    """The mean time to go up by one, from a first-order recurrence, and then to the top."""
    n, leave, steady = draw.integer(3, 4), draw.chance((2, 3, 4)), draw.choice([True, False])
    rows = [walk(draw, (3, 4, 5, 6)) for _ in range(n - 1)]
    if steady:
        rows = [rows[0]] * (n - 1)
    u = [1 / leave]
    for q, _, p in rows:
        u.append((1 + q * u[-1]) / p)
    if not working.is_tidy(u, 8):
        return None
    start = draw.integer(0, n - 2)
    total = sum(u[start:], Fraction(0))
    lines = [
        f"u_{i} = {tex.combination([(1 / p, ''), (q / p, f'u_{i - 1}')])} = {tex.number(u[i])}"
        for i, (q, _, p) in enumerate(rows, 1)
    ]
    one = Part(
        f"Find the mean number of steps to reach {n} from {n - 1}.",
        MEAN,
        u[-1],
        [
            "Let $u_i$ be the mean time from $i$ to $i + 1$. The wait on 0 is geometric, so "
            f"$u_0 = {tex.number(u[0])}$.",
            "Let $p_i$ and $q_i$ be the probabilities of going up and down. A rest leaves $u_i$ to "
            "go, and a step down leaves $u_{i-1} + u_i$. So conditioning on the first step gives"
            + tex.display("p_i u_i = 1 + q_i u_{i-1}"),
            f"Work upwards:{tex.display(*lines)}The answer is ${tex.number(u[-1])}$.",
        ],
        [(1 / rows[-1][2], "That treats a step down as a rest. The lost ground must be regained.")],
    )
    stages = " + ".join(f"u_{i}" for i in range(start, n))
    whole = Part(
        f"Find the mean number of steps to reach {n} from {start}.",
        MEAN,
        total,
        [
            "The chain cannot skip a state, so the times of the stages add.",
            f"The mean is{tex.display(f'{stages} = {tex.number(total)}')}",
        ],
        [((n - start) * u[-1], "The stages do not all take the same time. Find each one.")],
    )
    P = _matrix([(Fraction(0), 1 - leave, leave), *rows, STAY])
    in_words = (
        f"A climber's height is a whole number from 0 to {n}, and she stops at {n}. At each step, "
        f"from 0 it goes to 1 with probability ${tex.number(leave)}$, and otherwise stays at 0. "
        f"At any height from 1 to {n - 1}, it {moves(rows[0])}."
    )
    return Problem(
        in_words if steady else _printed(P),
        [one, whole],
        {"P": P, "start": start},
        working.chain(P, range(n + 1), start=start),
    )


KIND = Kind(
    "Difference equations and random walks",
    16,
    "book/by-hand-differences",
    [
        [first_order, second_order, endless_walk],
        [gamblers_ruin, varying_chances, climbing],
        [steps_of_two, exceptional_state, fading_push],
    ],
)
