"""Continuous-time chains. Here are the problems that print a generator, or tell its story."""

from fractions import Fraction
from math import exp

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from .parts import Rates, number_part, product, tidy_problem
from .queues import loss_system, repair_shop, single_server

TRADERS = (
    ("A busker", "the square", "the station", "the market"),
    ("An ice-cream seller", "the beach", "the park", "the pier"),
    ("A flower seller", "the bridge", "the theatre", "the arcade"),
)
SWITCHES = (
    ("A lift", "working", "broken"),
    ("A holiday cottage", "empty", "occupied"),
    ("A mountain pass", "open", "closed"),
)
JUMPS_NOT_TIME = "That is for the jump chain, which ignores how long each state is held."


def _rates(draw: Draw, size: int, most: int = 4) -> Rates | None:
    """An irreducible chain with small whole rates."""
    between = [
        [Fraction(0 if i == j else draw.integer(0, most)) for j in range(size)] for i in range(size)
    ]
    return Rates(between) if working.is_irreducible(between) else None


def _trader(draw: Draw) -> tuple[Rates, str, dict[str, object]] | None:
    """Three states with rates per hour, their story in minutes, and the facts that it gives."""
    rates = _rates(draw, 3)
    if not rates or any(60 % rates.leaving(i) for i in rates.states):
        return None
    minutes = [60 // rates.leaving(i) for i in rates.states]
    R = [rates.jumps(i) for i in rates.states]
    moves = []
    for i, row in enumerate(R):
        j, *other = (k for k, chance in enumerate(row) if chance)
        moves.append(
            f"From {i} she goes to {j} with probability ${tex.number(row[j])}$, and otherwise to "
            f"{other[0]}."
            if other
            else f"From {i} she always goes to {j}."
        )
    who, *places = draw.choice(TRADERS)
    story = (
        f"{who} moves between {places[0]} (state 0), {places[1]} (1) and {places[2]} (2), as a "
        f"continuous-time Markov chain. Her mean stays there are {tex.listed(minutes)} minutes, "
        f"in that order. {' '.join(moves)}"
    )
    return rates, story, {"minutes": minutes, "R": R}


def _decay(rate: Fraction, time: str = "") -> str:
    """A falling exponential, with a slash so that its exponent stays small."""
    top = tex.combination([(rate.numerator, time)])
    return f"e^{{-{top}}}" if rate.denominator == 1 else f"e^{{-{top}/{rate.denominator}}}"


def story_to_generator(draw: Draw) -> Problem | None:
    """From mean stays and the probabilities of each move to a row of the generator."""
    if not (found := _trader(draw)):
        return None
    rates, story, facts = found
    i = draw.integer(0, 2)
    leaving, jumps, row = rates.leaving(i), rates.jumps(i), rates.row(i)
    if leaving == 1 or 1 in jumps:
        return None
    entries = (
        f"q_{{{i}{j}}} = {product(leaving, jumps[j])} = {row[j]}" for j in rates.states if j != i
    )
    part = Part(
        f"Find the row of the generator for state {i}, with time in hours.",
        "The row's three entries, in the order 0, 1, 2",
        row,
        [
            f"The mean stay in hours is ${tex.number(1 / leaving)}$. The rate of leaving is 1 over "
            f"this, so $q_{i} = {leaving}$.",
            f"Share this rate out by the probabilities of the moves:{tex.display(*entries)}",
            f"The diagonal entry makes the row sum to 0. So the row is ${tex.row(row)}$.",
        ],
        [
            (tuple(q / 60 for q in row), "Those are rates per minute. Measure time in hours."),
            (tuple(q / leaving**2 for q in row), "The rate of leaving is 1 over the mean stay."),
            (tuple(rates.between[i]), "The row must sum to 0. Fill in the diagonal."),
            (tuple(jumps), "Those are the jump chain's probabilities. A generator holds rates."),
        ],
    )
    return Problem(story, [part], {**facts, "row": i})


def hold_and_jump(draw: Draw) -> Problem | None:
    """Reading the jump chain and the holding times from a generator."""
    size = draw.choice([3, 3, 4])
    if not (rates := _rates(draw, size)):
        return None
    i, j = draw.sample(range(size), 2)
    k = draw.integer(0, size - 1)
    first, second = rates.jumps(i)[j], rates.jumps(j)[k]
    if first * second in (0, 1):
        return None
    stays = 1 / rates.leaving(i), 1 / rates.leaving(j)
    direct = rates.between[i][j], rates.between[j][k]
    parts = [
        number_part(
            f"Find the probability that its first jump is to {j} and its second is to {k}.",
            "probability",
            first * second,
            [
                "Divide each rate by its row's rate of leaving, to get the jump chain's "
                "probabilities:"
                + tex.display(
                    f"R_{{{i}{j}}} = {tex.number(first)}", f"R_{{{j}{k}}} = {tex.number(second)}"
                ),
                f"The jump chain is a Markov chain, so multiply: ${product(first, second)}$.",
            ],
            [(direct[0] * direct[1], "Those are rates. Divide each by its rate of leaving.")],
        ),
        number_part(
            f"Given that its first jump is to {j}, find the expected time of its second jump, "
            "measured from the start.",
            "mean time",
            stays[0] + stays[1],
            [
                "A holding time in $i$ is exponential with rate $q_i$, wherever the jump leads. "
                f"Here $q_{i} = {rates.leaving(i)}$ and $q_{j} = {rates.leaving(j)}$.",
                f"Add the two means: ${' + '.join(map(tex.number, stays))}$.",
            ],
            [
                (1 / direct[0] + stays[1], "A holding time does not depend on where it leads."),
                (1 / stays[0] + 1 / stays[1], "A mean holding time is 1 over the rate of leaving."),
            ],
        ),
    ]
    facts = {"rates": rates.between, "path": [i, j, k]}
    return tidy_problem(f"{rates.statement()}It starts at {i}.", parts, facts)


def limiting_probability(draw: Draw) -> Problem | None:
    """One entry of the stationary distribution of a printed generator."""
    if not (rates := _rates(draw, 3)):
        return None
    start, j = draw.integer(0, 2), draw.integer(0, 2)
    pi, steps = rates.stationary()
    if len(set(pi)) == 1:
        return None
    part = number_part(
        rf"Find the limit of $P_{{{start}{j}}}(t)$ as $t \to \infty$.",
        "limit",
        pi[j],
        [*steps, rf"From any start, the probability of being in {j} tends to $\pi_{j}$."],
        [
            (rates.share_of_jumps(pi)[j], JUMPS_NOT_TIME),
            (pi[start], "The limit depends on where the chain ends, and not on where it starts."),
        ],
    )
    facts = {"rates": rates.between, "start": start, "end": j}
    return tidy_problem(rates.statement(), [part], facts, most=20)


def first_jump_analysis(draw: Draw) -> Problem | None:
    """Which of two states is reached first, and how long that takes."""
    start, middle, goal, rival = draw.sample(range(4), 4)
    rates = _rates(draw, 4, most=3)
    if not rates or not rates.between[start][middle] or not rates.between[middle][start]:
        return None
    if len(working.reached(rates.between, start, [goal, rival])) < 4:
        return None
    ends = sorted([goal, rival])
    question = (
        f"Starting from {start}, find the expected time until it is in {ends[0]} or {ends[1]}."
    )
    parts = [rates.race(start, goal, rival), rates.mean_time(question, start, ends)]
    facts = {"rates": rates.between, "start": start, "goal": goal, "rival": rival}
    return tidy_problem(rates.statement(), parts, facts, most=20)


def two_states(draw: Draw) -> Problem | None:
    """The forward equation for two states, and how it differs from never having moved."""
    means, days = draw.sample([1, 2, 3, 4, 5, 6, 8, 10, 12], 2), draw.integer(2, 8)
    i, j = draw.integer(0, 1), draw.integer(0, 1)
    out, back = Fraction(1, means[i]), Fraction(1, means[1 - i])
    total = out + back
    if total.denominator > 12 or total * days > 3:
        return None
    limit = back / total
    home = float(limit) + float(1 - limit) * exp(-total * days)
    unmoved = exp(-out * days)
    swapped = float(1 - limit) + float(limit) * exp(-total * days)
    answer, no_return, wrong_way = (p if i == j else 1 - p for p in (home, unmoved, swapped))
    what, *words = draw.choice(SWITCHES)
    P = f"P_{{{i}{i}}}"
    decay = _decay(total, "t")
    forward = tex.combination([(-out, f"{P}(t)"), (back, f"(1 - {P}(t))")])
    at_a_time = Part(
        f"Find the probability that it is {words[j]} exactly {days} days from now.",
        "The probability, to 3 decimal places",
        answer,
        [
            f"Each rate is 1 over a mean, so state {i} is left at rate ${tex.number(out)}$ a day, "
            f"and state {1 - i} at rate ${tex.number(back)}$. A row of $P(t)$ sums to 1, so the "
            "forward equation is" + tex.display(f"{P}'(t) = {forward}"),
            f"Its constant solution is ${tex.number(limit)}$, and we may add any multiple of "
            f"${decay}$. Since ${P}(0) = 1$,"
            + tex.display(f"{P}(t) = {tex.combination([(limit, ''), (1 - limit, decay)])}"),
            f"Put $t = {days}$, to get ${P}({days}) = {home:.6f}$."
            + ("" if i == j else " Take this from 1 for the other state.")
            + f" So the probability is {answer:.3f}.",
        ],
        [
            (no_return, "That looks only at the first change. The state may change back."),
            (wrong_way, "The two rates are the wrong way round. Each is 1 over a mean."),
        ],
        places=3,
    )
    throughout = Part(
        f"Given that it is {words[i]} exactly {days} days from now, find the probability that it "
        "has been so all the time.",
        "The conditional probability, to 3 decimal places",
        unmoved / home,
        [
            "What is left of the present stay is exponential, by the memoryless property. It "
            f"lasts more than {days} days with probability"
            + tex.display(f"{_decay(out * days)} = {unmoved:.6f}"),
            f"That event implies the given one, so divide by ${P}({days}) = {home:.6f}$.",
            f"So the probability is {unmoved / home:.3f}.",
        ],
        [(unmoved, "That is not yet conditional. Divide by the probability of what is given.")],
        places=3,
    )
    statement = (
        f"{what} is {words[0]} (state 0) and {words[1]} (state 1) by turns, for independent "
        f"exponential times whose means are {means[0]} and {means[1]} days, in that order. It is "
        f"{words[i]} now."
    )
    facts = {"means": means, "days": days, "start": i, "end": j}
    return Problem(statement, [at_a_time, throughout], facts)


def working_day(draw: Draw) -> Problem | None:
    """From a story to a mean hitting time, the long run, a return time and a reward."""
    if not (found := _trader(draw)):
        return None
    rates, story, facts = found
    start, goal, other = draw.sample(range(3), 3)
    pi, steps = rates.stationary()
    can_wander = rates.between[start][other] and rates.between[other][start]
    if not can_wander or len(set(pi)) == 1 or not working.is_tidy(pi, 24):
        return None
    takings = draw.sample(range(6, 31, 2), 3)
    income = sum((g * share for g, share in zip(takings, pi, strict=True)), Fraction(0))
    earned = tex.combination((g, rf"\pi_{i}") for i, g in enumerate(takings))
    arrivals = rates.leaving(goal) * pi[goal]
    parts = [
        rates.mean_time(
            f"She is in state {start}. Find the expected time, in hours, until she reaches {goal}.",
            start,
            [goal],
            "hours",
            "Each rate of leaving is 1 over the mean stay in hours. Share it out by the "
            f"probabilities of the moves:{rates.printed()}",
        ),
        Part(
            "Find the long-run proportion of her time that she spends in each state.",
            "The three proportions, as fractions in the order 0, 1, 2",
            tuple(pi),
            steps,
            [(rates.share_of_jumps(pi), JUMPS_NOT_TIME)],
        ),
        number_part(
            f"Find the mean time, in hours, from one arrival in state {goal} to the next.",
            "mean time in hours",
            1 / arrivals,
            [
                r"The mean return time to $j$ is $r_j = 1/(q_j \pi_j)$.",
                rf"Here $q_{goal} \pi_{goal} = {product(rates.leaving(goal), pi[goal])} = "
                f"{tex.number(arrivals)}$.",
            ],
            [(1 / pi[goal], "That holds in discrete time. Here the rate of leaving matters too.")],
        ),
        number_part(
            f"She takes {tex.listed([f'£{g}' for g in takings])} an hour in the states 0, 1 and 2. "
            "Find her long-run takings per hour.",
            "rate in pounds per hour",
            income,
            [
                r"By the ergodic theorem, she spends a share $\pi_j$ of her time in $j$.",
                f"Weight each rate of taking by its share:{tex.display(earned)}",
            ],
            [(Fraction(sum(takings), 3), "She does not spend equal times in the three states.")],
        ),
    ]
    return tidy_problem(story, parts, {**facts, "start": start, "goal": goal, "takings": takings})


KIND = Kind(
    "Generators and queues",
    26,
    "book/by-hand-generators",
    [
        [story_to_generator, hold_and_jump, limiting_probability],
        [first_jump_analysis, two_states, single_server],
        [working_day, loss_system, repair_shop],
    ],
    later={single_server: 27, loss_system: 27, repair_shop: 27},
)
