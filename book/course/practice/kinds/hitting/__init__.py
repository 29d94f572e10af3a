"""Hitting probabilities and mean times. Here are the problems that print their matrix."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Matrix, Part, Problem
from .parts import Walk, number_part, tidy_problem
from .stories import coin_patterns, maze, small_board, symmetric_walk


def _matrix(draw: Draw, size: int, absorbing: Sequence[int] = ()) -> Matrix | None:
    """A sparse matrix in which each state that is not absorbing leads to every state."""
    supports = [
        [i] if i in absorbing else draw.sample(range(size), draw.integer(2, 3)) for i in range(size)
    ]
    P = [draw.row(size, support, (2, 3, 4, 4, 5, 6)) for support in supports]
    linked = all(len(working.reached(P, i)) == size for i in range(size) if i not in absorbing)
    return P if linked else None


def _walk(draw: Draw, P: Matrix, start: int) -> Walk:
    return Walk(P, list(draw.choice(["12345", "01234", "ABCDE"])[: len(P)]), start)


def absorption_probability(draw: Draw) -> Problem | None:
    """Which of two absorbing states the chain ends in."""
    size = draw.choice([4, 4, 5])
    start, goal, other = draw.sample(range(size), 3)
    if not (P := _matrix(draw, size, [goal, other])):
        return None
    walk = _walk(draw, P, start)
    part = walk.chance(f"Find the probability that it is absorbed in ${walk.names[goal]}$.", goal)
    facts = {"P": P, "start": start, "goal": goal}
    return tidy_problem(walk.statement(), [part], facts, walk.chain(goal), most=20)


def mean_hitting_time(draw: Draw) -> Problem | None:
    """The mean time to a state of an irreducible chain."""
    size = draw.choice([3, 3, 4])
    start, goal = draw.sample(range(size), 2)
    if not (P := _matrix(draw, size)) or len(working.reached(P, start, [goal])) < size:
        return None
    walk = _walk(draw, P, start)
    question = f"Find the expected number of steps until it first reaches ${walk.names[goal]}$."
    facts = {"P": P, "start": start, "goal": goal}
    return tidy_problem(
        walk.statement(), [walk.mean(question, goal)], facts, walk.chain(goal), most=12
    )


def one_before_another(draw: Draw) -> Problem | None:
    """A race between two states, neither of which is absorbing."""
    size = draw.choice([4, 4, 5])
    start, goal, other = draw.sample(range(size), 3)
    if not (P := _matrix(draw, size)) or len(working.reached(P, start, [goal, other])) < size:
        return None
    walk = _walk(draw, P, start)
    part = walk.chance(
        f"Find the probability that it reaches ${walk.names[goal]}$ before ${walk.names[other]}$.",
        goal,
        [other],
        slips=[
            (
                Fraction(1),
                "That is the probability of ever getting there. Put h = 0 on the rival state.",
            )
        ],
    )
    facts = {"P": P, "start": start, "goal": goal, "avoid": other}
    return tidy_problem(walk.statement(), [part], facts, walk.chain(goal), most=20)


def visits_and_cost(draw: Draw) -> Problem | None:
    """Totals gathered before absorption, and a mean that may be infinite."""
    start, target, third, goal = draw.sample(range(4), 4)
    if not (P := _matrix(draw, 4, [goal])):
        return None
    counted = draw.choice([start, target, third])
    costs = dict(zip(sorted([start, target, third]), draw.sample(range(1, 7), 3), strict=True))
    walk = _walk(draw, P, start)
    prices = tex.listed([f"£{cost} from ${walk.names[i]}$" for i, cost in costs.items()])
    parts = [
        walk.visits(
            f"Find the expected number of visits to ${walk.names[counted]}$. Each time "
            r"$n = 0, 1, 2, \dots$ at which the chain is there counts as one visit.",
            counted,
            goal,
        ),
        walk.cost(
            f"A step costs {prices}, even if it leaves the state unchanged. Find the expected "
            "total cost until absorption.",
            costs,
            goal,
        ),
        walk.finiteness(target, goal),
    ]
    facts = {
        "P": P,
        "start": start,
        "goal": goal,
        "counted": counted,
        "costs": costs,
        "target": target,
    }
    return tidy_problem(walk.statement(), parts, facts, walk.chain(goal), most=15)


def _stage_times(P: Matrix, falls: Sequence[int]) -> working.Worked:
    """The mean time from each state to the next. From i the chain may fall to `falls[i]`."""
    d: list[Fraction] = []
    steps = []
    for i, fall in enumerate(falls):
        down, stay = P[i][fall] * (fall < i), P[i][i]
        d.append((1 + down * sum(d[fall:])) / P[i][i + 1])
        climb = f"({' + '.join(f'd_{k}' for k in range(fall, i + 1))})"
        right = tex.combination([(1, ""), (stay, f"d_{i}"), (down, climb)])
        steps.append(
            f"Condition on the first step from {i}"
            + (f". After a fall to {fall}, each stage from there must be climbed:" if down else ":")
            + f"{tex.display(f'd_{i} = {right}')}This gives $d_{i} = {tex.number(d[i])}$."
        )
    return working.Worked(d, steps)


def _clear_run(P: Matrix, falls: Sequence[int]) -> Part:
    """The probability of climbing from 1 to the top before 0, as a product over the stages."""
    top = len(falls)
    u = [Fraction(0)]
    steps = [
        "Let $u_i$ be the probability of reaching $i + 1$ before 0, from $i$. By the strong Markov "
        "property, the probability of climbing several stages is the product of theirs."
    ]
    for i, fall in enumerate(falls[1:], 1):
        up, stay, down = P[i][i + 1], P[i][i], P[i][fall] * (fall > 0)
        u.append(up / (1 - stay - down * prod(u[fall:])))
        climb = " ".join(f"u_{k}" for k in range(fall, i + 1))
        right = tex.combination([(up, ""), (stay, f"u_{i}"), (down, climb)])
        setback = (
            f". After a fall to {fall}, each stage from there must succeed"
            if fall
            else ", where a fall to 0 fails"
        )
        steps.append(
            f"Condition on the first step from {i}{setback}:"
            + tex.display(f"u_{i} = {right}")
            + (f"This gives $u_{i} = {tex.number(u[i])}$." if stay or down else "")
        )
    factors = r" \times ".join(map(tex.number, u[1:]))
    straight = Fraction(prod(P[i][i + 1] for i in range(1, top)))
    return number_part(
        f"Starting from 1, find the probability of reaching {top} before 0.",
        "probability",
        Fraction(prod(u[1:])),
        [*steps, f"Every stage must succeed, so multiply: ${factors}$."],
        [(straight, "That is the path straight up. Some setbacks can be recovered from.")],
    )


def climb_in_stages(draw: Draw) -> Problem | None:
    """A chain that cannot skip a state on its way up, so that times add and chances multiply."""
    top = 4
    falls = [0, *(draw.integer(0, i - 1) for i in range(1, top))]
    pause = draw.integer(0, top - 1)
    P = [
        draw.row(top + 1, {fall, i + 1, i if i == pause else fall}, (2, 3, 4))
        for i, fall in enumerate(falls)
    ] + [[Fraction(j == top) for j in range(top + 1)]]
    d, stages = _stage_times(P, falls)
    if not any(falls) or not working.is_tidy([*d, sum(d)], 8):
        return None
    start = draw.integer(0, 1)
    opening = (
        "Let $d_i$ be the mean time to reach $i + 1$ from $i$. The chain cannot skip a state "
        "on its "
        "way up, and starts afresh on reaching each, by the strong Markov property. So the mean "
        "time for a climb is the sum of the $d_i$ of its stages."
    )
    total = Fraction(sum(d[start:]))
    terms = " + ".join(map(tex.number, d[start:]))
    no_falls = Fraction(sum(1 / P[i][i + 1] for i in range(start, top)))
    lost = "A fall loses ground, which takes time to win back."
    parts = [
        number_part(
            "Starting from 1, find the expected number of steps to reach 2.",
            "mean time",
            d[1],
            [opening, *stages[:2]],
            [(1 / P[1][2], lost)],
        ),
        number_part(
            f"Starting from {start}, find the expected number of steps to reach {top}.",
            "mean time",
            total,
            [*stages[2:], f"Add the stages from {start} to {top}: ${terms}$."],
            [(no_falls, lost), (d[-1], "That is the last stage alone.")],
        ),
        _clear_run(P, falls),
    ]
    walk = Walk(P, range(top + 1), start)
    what = draw.choice(
        ["The number of a climber's ledge", "A player's level in a game", "A learner's grade"]
    )
    statement = (
        f"{what} is a Markov chain on ${tex.states(walk.names)}$, with the transition matrix"
        f"{walk.printed()}Notice that it never goes up by more than 1 in a step."
    )
    return tidy_problem(statement, parts, {"P": P, "start": start}, walk.chain(top))


KIND = Kind(
    "Hitting probabilities and mean times",
    3,
    "book/by-hand-hitting",
    [
        [absorption_probability, mean_hitting_time, one_before_another],
        [small_board, maze, visits_and_cost],
        [coin_patterns, symmetric_walk, climb_in_stages],
    ],
)
