"""Hitting problems in which the student builds the chain: boards, mazes, coins and solids."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix, Problem
from .parts import Walk, number_part, tidy_problem

SNAKE = -1  # where a turn ends, when a snake stops the game


def _board(last: int, sides: int, jumps: Mapping[int, int], exact: bool) -> Walk:
    squares = [i for i in range(last + 1) if i not in jumps] + [SNAKE] * (SNAKE in jumps.values())
    P = [[Fraction(0)] * len(squares) for _ in squares]
    for row, i in zip(P, squares, strict=True):
        for roll in range(1, sides + 1):
            stays = i in (last, SNAKE) or (exact and i + roll > last)
            end = i if stays else jumps.get(i + roll, min(i + roll, last))
            row[squares.index(end)] += Fraction(1, sides)
    return Walk(P, ["S" if i == SNAKE else str(i) for i in squares], 0)


def small_board(draw: Draw) -> Problem | None:
    """The mean length of a game, and the probability of missing its snake."""
    last, sides, exact = draw.integer(5, 7), draw.integer(2, 3), draw.integer(0, 1) == 1
    head, foot, top = draw.sample(range(1, last), 3)
    tail = draw.integer(0, head - 1)
    ladder = {foot: top} if foot < top else {}
    jumps = {head: tail, **ladder}
    if tail in ladder or last - len(jumps) > 5:
        return None
    game = _board(last, sides, jumps, exact)
    goal = len(game.P) - 1
    if len(working.reached(game.P, 0)) <= goal:
        return None
    if any(goal not in working.reached(game.P, i) for i in range(goal)):
        return None
    stopped = _board(last, sides, {head: SNAKE, **ladder}, exact)
    model = (
        "The state is the square on which a turn ends, after any jump. On "
        f"${tex.states(game.names)}$ the transition matrix is{game.printed()}"
    )
    marked = (
        f"Send every move that lands on {head} to a new absorbing state $S$, in place of {tail}. "
        f"On ${tex.states(stopped.names)}$ the matrix becomes{stopped.printed()}"
    )
    other_rule = _board(last, sides, jumps, not exact).mean_time(goal)
    slip = (other_rule, "Read the rule for a move that would pass the last square again.")
    parts = [
        game.mean("Find the expected number of turns in the game.", goal, [model], [slip]),
        stopped.chance(
            "Find the probability of finishing without ever going down the snake.",
            goal,
            [goal + 1],
            [marked],
        ),
    ]
    moves = (
        "1 or 2 squares, on the toss of a fair coin"
        if sides == 2
        else "1, 2 or 3 squares, each with equal probability"
    )
    statement = (
        f"A piece starts on square 0, and the game ends when it reaches square {last}. On each "
        f"turn it moves forward {moves}. If it lands on {head}, it slides at once down a "
        f"snake to {tail}. "
        + (f"If it lands on {foot}, it climbs at once up a ladder to {top}. " if ladder else "")
        + f"A move that would pass {last} "
        + ("is not made, but counts as a turn." if exact else "also ends the game.")
    )
    facts = {"last": last, "sides": sides, "jumps": sorted(jumps.items()), "exact": exact}
    return tidy_problem(statement, parts, facts, game.chain(goal))


def maze(draw: Draw) -> Problem | None:
    """A walk through doors: the mean time to one room, and that room before another."""
    rooms = draw.integer(4, 5)
    doors = sorted(draw.sample(combinations(range(rooms), 2), rooms + draw.integer(0, 1)))
    beside = [[a + b - i for a, b in doors if i in (a, b)] for i in range(rooms)]
    P = [[Fraction(j in each, len(each) or 1) for j in range(rooms)] for each in beside]
    if not working.is_irreducible(P):
        return None
    start, goal, other = draw.sample(range(rooms), 3)
    walk = Walk(P, range(1, rooms + 1), start)
    who, prize, landmark = draw.choice(
        [("mouse", "cheese", "water"), ("robot", "charger", "stairs"), ("cat", "basket", "piano")]
    )
    statement = (
        f"A maze has rooms 1 to {rooms}. One door joins each of these pairs of rooms: "
        f"{tex.listed([f'{a + 1}–{b + 1}' for a, b in doors])}. "
        f"A {who} starts in room {start + 1}. "
        "At each step it goes through one of its room's doors, each with equal probability, "
        "including the door by which it came in."
    )
    model = f"From a room with $k$ doors, each has probability $1/k$. So{walk.printed()}"
    parts = [
        walk.mean(
            f"Room {goal + 1} has the {prize}. Find the expected number of steps to get there.",
            goal,
            [model],
        ),
        walk.chance(
            f"Room {other + 1} has the {landmark}. Find the probability that the {who} "
            f"reaches the {prize} before the {landmark}.",
            goal,
            [other],
        ),
    ]
    facts = {"rooms": rooms, "doors": doors, "start": start, "goal": goal, "avoid": other}
    return tidy_problem(statement, parts, facts, walk.chain(goal))


def _progress(tosses: str, states: Sequence[str]) -> int:
    """The place of the longest state with which these tosses end."""
    return states.index(max(filter(tosses.endswith, states), key=len))


def _spelling(patterns: Sequence[str], heads: Fraction, so_far: str = "") -> Walk:
    """The chain of progress towards any of the patterns, which are its last states."""
    begun = dict.fromkeys(each[:k] for each in patterns for k in range(len(each)))
    states = [*sorted(begun, key=len), *patterns]
    P = [[Fraction(0)] * len(states) for _ in states]
    for i, state in enumerate(states):
        for face, chance in (("H", heads), ("T", 1 - heads)):
            P[i][i if state in patterns else _progress(state + face, states)] += chance
    return Walk(P, [state or "S" for state in states], _progress(so_far, states))


def coin_patterns(draw: Draw) -> Problem | None:
    """The wait for a pattern, the wait after some tosses, and a race between two patterns."""
    heads = draw.choice([Fraction(1, 2), Fraction(1, 2), Fraction(1, 3), Fraction(2, 3)])
    lengths = (draw.integer(3, 4 if heads.denominator == 2 else 3), draw.integer(2, 3), 3)
    pattern, rival, so_far = ("".join(draw.choice("HT") for _ in range(k)) for k in lengths)
    if rival in pattern or so_far == pattern:
        return None
    wait, later = _spelling([pattern], heads), _spelling([pattern], heads, so_far)
    race = _spelling([pattern, rival], heads)
    if later.start == 0 or len(race.P) > 7:
        return None
    goal, winner = len(pattern), len(race.P) - 2
    model = (
        f"Let the state be the longest run of latest tosses that is a beginning of {pattern}, "
        f"or $S$ if there is none. On ${tex.states(wait.names)}$ the matrix is{wait.printed()}"
    )
    both = (
        "Now keep the longest run of latest tosses that is a beginning of either pattern. The "
        f"states are {tex.listed([f'${name}$' for name in race.names])}, and a toss leads to the "
        f"longest of them with which the tosses then end. In that order,{race.printed()}"
    )
    ours, theirs = (heads ** w.count("H") * (1 - heads) ** w.count("T") for w in (pattern, rival))
    state, further = later.names[later.start], later.mean_time(goal)
    parts = [
        wait.mean(
            f"Find the expected number of tosses until {pattern} first appears.",
            goal,
            [model],
            [
                (
                    1 / ours,
                    "The tries overlap, so they are not independent and the wait is not geometric.",
                )
            ],
        ),
        number_part(
            f"Given that the first three tosses are {so_far}, find the expected number of "
            f"further tosses until {pattern} appears.",
            "mean number of further tosses",
            further,
            [
                f"The longest ending of {so_far} that is a beginning of {pattern} is {state}.",
                f"By the Markov property nothing else matters, so we need $m_{{{state}}}$ "
                "from the first part.",
            ],
            [
                (wait.mean_time(goal), "Those tosses have already made some progress."),
                (
                    wait.mean_time(goal) - 3,
                    "Do not subtract the tosses. Which state have they led to?",
                ),
            ],
        ),
        race.chance(
            f"Starting afresh, find the probability that {pattern} appears before {rival}.",
            winner,
            [winner + 1],
            [both],
            [
                (
                    ours / (ours + theirs),
                    "The patterns can share tosses, so their own probabilities do not settle "
                    "the race.",
                )
            ],
        ),
    ]
    statement = (
        f"A coin shows heads (H) with probability ${tex.number(heads)}$, and otherwise tails (T). "
        "It is tossed again and again, independently. A pattern appears when consecutive tosses "
        "spell it, in order."
    )
    facts = {"heads": heads, "pattern": pattern, "rival": rival, "so_far": so_far}
    return tidy_problem(statement, parts, facts, wait.chain(goal))


#: For each distance from a vertex, how many neighbours are nearer, as far, and further.
SHAPES = {
    "cube": [(d, 0, 3 - d) for d in range(4)],
    "icosahedron": [(0, 0, 5), (1, 2, 2), (2, 2, 1), (5, 0, 0)],
    "hexagon": [(0, 0, 2), *[(1, 0, 1)] * 2, (2, 0, 0)],
    "octagon": [(0, 0, 2), *[(1, 0, 1)] * 3, (2, 0, 0)],
    "four switches": [(d, 0, 4 - d) for d in range(5)],
    "five switches": [(d, 0, 5 - d) for d in range(6)],
}
RINGS = (
    " Here $A$ is joined to a ring of five vertices, and $Z$ to a second ring of five. Each vertex "
    "of a ring is also joined to two in its own ring and two in the other."
)


def _lumped(shape: str, rest: Fraction) -> Matrix:
    size = len(SHAPES[shape])
    P = [[rest * (i == j) for j in range(size)] for i in range(size)]
    for d, counts in enumerate(SHAPES[shape]):
        for j, count in enumerate(counts, d - 1):
            if count:
                P[d][j] += (1 - rest) * Fraction(count, sum(counts))
    return P


def symmetric_walk(draw: Draw) -> Problem | None:
    """A walk on a symmetric graph, to be lumped by distance."""
    shape = draw.choice(list(SHAPES))
    far = len(SHAPES[shape]) - 1
    rest = Fraction(*draw.choice([(0, 1), (0, 1), (1, 2), (1, 3), (2, 3), (1, 4), (1, 5)]))
    start, second = draw.integer(1, far), draw.integer(1, far - 1)
    if 2 * second == far:
        return None
    P = _lumped(shape, rest)
    walk, again = Walk(P, range(far + 1), start), Walk(P, range(far + 1), second)
    otherwise = f"with probability ${tex.number(rest)}$, and otherwise " if rest else ""
    if shape.endswith("switches"):
        statement = (
            f"A panel has {shape}. Each second, {'nothing happens ' * bool(rest)}{otherwise}one "
            "switch, chosen uniformly at random, is flipped. In state $A$ all are off, and in "
            "state $Z$ all are on."
        )
        measure = "the number of switches that are on"
        origin = [f"with exactly {d} of the switches on" for d in (start, second)]
        counts = f"With $d$ on, a flip turns one off with probability $d/{far}$."
    else:
        statement = (
            f"An ant walks on the vertices of {'an' if shape[0] in 'io' else 'a'} {shape}, of "
            f"which $A$ and $Z$ are opposite.{RINGS * (shape == 'icosahedron')} Each second, it "
            f"{'stays where it is ' * bool(rest)}{otherwise}moves along an edge to a neighbouring "
            "vertex, chosen uniformly at random."
        )
        measure = "the distance from $A$"
        origin = [
            f"at a vertex whose shortest route to $A$ has {d} edge{'s' * (d > 1)}"
            for d in (start, second)
        ]
        nearer, level, further = (tex.listed(each) for each in zip(*SHAPES[shape], strict=True))
        counts = (
            f"At distances {tex.listed(range(far + 1))}, the numbers of nearer neighbours are "
            f"{nearer}, and of further ones {further}."
        )
        if shape == "icosahedron":
            counts += f" The numbers at the same distance are {level}."
    model = (
        f"Lump the states by {measure}, so that $A$ is 0 and $Z$ is {far}. {counts} So all the "
        "states of one lump have the same probability of moving to each lump, and the lumps form "
        f"a Markov chain, with{walk.printed()}"
    )
    hurried = (walk.mean_time(0) * (1 - rest), "A second in which nothing moves still counts.")
    parts = [
        walk.mean(
            f"Starting {'at $Z$' if start == far else origin[0]}, find the expected number of "
            "seconds to reach $A$.",
            0,
            [model],
            [hurried],
        ),
        walk.visits(
            "From the same start, find the expected number of times $t = 0, 1, 2, \\dots$ at "
            "which the state is $Z$, before $A$ is first reached.",
            far,
            0,
        ),
        again.chance(
            f"Starting {origin[1]}, find the probability of reaching $A$ before $Z$.",
            0,
            [far],
            slips=[
                (
                    1 - Fraction(second, far),
                    "The lumps do not make a fair walk: compare the chances of moving in and out.",
                )
            ],
        ),
    ]
    facts = {"shape": shape, "rest": rest, "start": start, "second": second}
    return tidy_problem(statement, parts, facts, walk.chain(0), most=60)
