"""Walks on an endless line, where the true solution is the least that is not negative.

A walk's `row` holds the probabilities of the steps -1, 0, +1 and, if it goes so far, +2.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .sequences import power

Row = Sequence[Fraction]
MOVES = ("goes down by 1", "stays the same", "goes up by 1", "goes up by 2")
STORIES = (
    (r"A Markov chain has the states $0, 1, 2, \dots$.", "the state"),
    ("A queue has no limit on its length. One step is a minute.", "the length"),
    ("A player's score is a whole number, with no upper limit.", "the score"),
    ("A store can hold any number of crates. One step is a day.", "the number of crates"),
)
CHANCE, MEAN = "The probability, as a fraction", "The mean, as a whole number or a fraction"
LEAST = (
    "The powers of any root solve all the first-step equations, and the probabilities are the "
    "least non-negative solution of those. So take the least non-negative root"
)


def walk(draw: Draw, denominators: Sequence[int] = (3, 4, 5, 6, 8, 10)) -> list[Fraction]:
    """Steps of one, with or without a rest."""
    return draw.row(3, draw.choice([(0, 2), (0, 1, 2)]), denominators)


def moves(row: Row, words: Sequence[str] = MOVES) -> str:
    """What may happen in one step, in words."""
    pairs = zip(words, row, strict=False)
    return tex.listed([f"{w} with probability ${tex.number(p)}$" for w, p in pairs if p], "or")


def _story(draw: Draw, row: Row, least: int = 1) -> str:
    opening, subject = draw.choice(STORIES)
    return f"{opening} At each step, if {subject} is at least {least}, it {moves(row)}."


def _drift(row: Row) -> Fraction:
    return sum((step * p for step, p in enumerate(row, -1)), Fraction(0))


def _chance_of_one_down(row: Row) -> list[str]:
    """The steps that find z, as far as the equation that is left when z - 1 is taken out."""
    q, _, p, leap = [*row, Fraction(0)][:4]
    right = tex.combination(zip(row, ["", "z", "z^2", "z^3"], strict=False))
    rest = tex.combination([(leap, "z^2"), (leap + p, "z"), (-q, "")])
    return [
        "Let $z$ be the probability of ever getting one lower. The walk cannot skip a state going "
        "down, so by the strong Markov property it gets $k$ lower with probability $z^k$.",
        f"Condition on the first step:{tex.display(f'z = {right}')}"
        "One root is 1, so take out the factor $z - 1$:"
        + tex.display(rf"(z - 1)\left({rest}\right) = 0"),
    ]


def _one_down(row: Row) -> tuple[Fraction, list[str]]:
    """The mean time to get one lower, or the probability if steps of one drift upwards."""
    if _drift(row) > 0:
        z = row[0] / row[2]
        return z, [*_chance_of_one_down(row), f"{LEAST}, $z = {tex.number(z)}$."]
    m = -1 / _drift(row)
    terms = [rf"{tex.number(p)} \cdot {k}m" for k, p in enumerate(row) if p and k > 1]
    return m, [
        "Let $m$ be the mean time to get one lower. The walk cannot skip a state going down, so "
        "by the strong Markov property it takes $km$ steps on average to get $k$ lower.",
        "Condition on the first step, which counts 1:"
        + tex.display(" + ".join([f"m = {tex.combination([(1, ''), (row[1], 'm')])}", *terms])),
        f"This has the positive solution ${tex.number(m)}$, whose multiples solve all the "
        "first-step equations. The mean times are the least non-negative solution of those, so "
        f"they are finite, and $m = {tex.number(m)}$.",
    ]


def _question(row: Row, start: int, goal: int) -> str:
    if _drift(row) > 0:
        return f"Starting from {start}, find the probability of ever reaching {goal}."
    return f"Starting from {start}, find the mean number of steps to reach {goal}."


def _descent(row: Row, start: int, goal: int, unit: Fraction, steps: Sequence[str]) -> Part:
    """From `start` down to `goal`, given the answer `unit` for one step down."""
    k, question = start - goal, _question(row, start, goal)
    slips = [(unit, f"That is for getting one lower. Here the walk must get {k} lower.")]
    if _drift(row) > 0:
        prompt, answer, sum_ = CHANCE, unit**k, f"probability is ${power(unit, k)}"
        slips += [
            (Fraction(1), "1 solves the equations too, but is not the least solution."),
            (
                row[0] ** k,
                "That is the direct path alone. The walk may go up before it comes down.",
            ),
        ]
    else:
        prompt, answer, sum_ = MEAN, k * unit, rf"mean is ${k} \cdot {tex.number(unit)}"
        slips += [
            (unit**k, "The probabilities of the stages multiply, but their times add."),
            (k / row[0], "That treats a step up as a rest. Each step up has to be undone."),
        ]
    last = f"From {start} to {goal} is {k} lower, so the {sum_} = {tex.number(answer)}$."
    return Part(question, prompt, answer, [*steps, last] if k > 1 else steps, slips)


def endless_walk(draw: Draw) -> Problem | None:
    """The probability of getting several states lower, or the mean time that it takes."""
    row, goal, k = walk(draw), draw.integer(0, 3), draw.integer(2, 4)
    if not _drift(row):
        return None
    part = _descent(row, goal + k, goal, *_one_down(row))
    if not working.is_tidy([part.answer], 81):
        return None
    return Problem(_story(draw, row), [part], {"row": row, "start": goal + k, "goal": goal})


def _after_a_cubic(draw: Draw, row: Row, start: int, goal: int) -> list[Part] | None:
    """The probabilities of getting lower, for a walk that has steps of +2 and drifts upwards."""
    scale = math.lcm(*(p.denominator for p in row))
    whole = [int(scale * p) for p in (row[3], row[3] + row[2], row[0])]
    a, b, c = (each // math.gcd(*whole) for each in whole)
    square = b * b + 4 * a * c
    if math.isqrt(square) ** 2 == square:
        z = Fraction(math.isqrt(square) - b, 2 * a)
        steps = [
            *_chance_of_one_down(row),
            f"The quadratic has the roots ${tex.number(z)}$ and ${tex.number(-c / (a * z))}$.",
            f"{LEAST}, $z = {tex.number(z)}$.",
        ]
        parts = [_descent(row, 1, 0, z, steps), _descent(row, start, goal, z, [])]
        return parts if working.is_tidy([parts[1].answer], 81) else None
    if draw.integer(1, 12) > 1 or start - goal > 3 or 2 * c < b:  # Surds are common: keep a few.
        return None
    root, k = (math.sqrt(square) - b) / (2 * a), start - goal
    surd = tex.display(rf"z = \frac{{-{b} + \sqrt{{{square}}}}}{{{2 * a}}} \approx {root:.3f}")
    first = [
        *_chance_of_one_down(row),
        f"The quadratic is a multiple of ${tex.combination([(a, 'z^2'), (b, 'z'), (-c, '')])}$, "
        "which has one positive root and one negative.",
        f"{LEAST}:{surd}",
    ]
    second = [rf"That is {k} lower. With $z$ unrounded, $z^{k} \approx {root**k:.3f}$."]
    slips = [(1.0, "1 solves the equations too, but is not the least solution.")]
    allowed = " Use a calculator for the last step."
    return [
        Part(_question(row, 1, 0) + allowed, "The probability", root, first, slips, 3),
        Part(_question(row, start, goal), "The probability", root**k, second, slips, 3),
    ]


def steps_of_two(draw: Draw) -> Problem | None:
    """A walk that can go up by two, which gives a cubic with the root 1."""
    support = draw.choice([(0, 3), (0, 1, 3), (0, 2, 3), (0, 1, 2, 3)])
    row = draw.row(4, support, range(3, 13))
    goal = draw.integer(0, 3)
    start, drift = goal + draw.integer(2, 4), _drift(row)
    if drift > 0:
        parts = _after_a_cubic(draw, row, start, goal)
    elif drift < 0 and draw.integer(1, 3) == 1:  # Every such walk is tidy: keep a few.
        m, steps = _one_down(row)
        parts = [_descent(row, 1, 0, m, steps), _descent(row, start, goal, m, [])]
    else:
        return None
    if not parts:
        return None
    weighted = " + ".join(rf"{tex.number(p)} \cdot ({k})" for k, p in enumerate(row, -1) if p and k)
    mean_step = Part(
        "Find the mean change in one step, from a state other than 0.",
        "The mean change, as a whole number or a fraction",
        drift,
        [
            f"Weight each change by its probability:{tex.display(weighted)}",
            f"This is ${tex.number(drift)}$, so the drift is {'up' if drift > 0 else 'down'}wards.",
        ],
        [(drift - row[3], "A step up by 2 counts twice as much as a step up by 1.")],
    )
    facts = {"row": row, "start": start, "goal": goal}
    return Problem(_story(draw, row), [mean_step, *parts], facts)


def _returns(rising: bool, unit: Fraction, edge: Row) -> list[Part]:
    """Returning to 0, whose own row is `edge`, and what follows from that."""
    if rising:
        value = sum((p * unit**j for j, p in enumerate(edge)), Fraction(0))
        right = tex.combination(zip(edge, ["", "z", "z^2", "z^3"], strict=True))
        symbol, prompt, asked = (
            r"\rho_0",
            CHANCE,
            "the probability of being at 0 at some later time",
        )
        slip = (unit, "That is from 1. The first step from 0 has its own probabilities.")
        then, rule, follows = 1 / (1 - value), r"1/(1 - \rho_0)", MEAN
        wanted = "Starting from 0, find the mean number of visits to 0, counting the start."
        why = r"Each visit is the last with probability $1 - \rho_0$, so the number is geometric."
    else:
        value = 1 + unit * sum(j * p for j, p in enumerate(edge))
        right = " + ".join(
            [
                "1",
                *(
                    rf"{tex.number(p)} \cdot {j if j > 1 else ''}m"
                    for j, p in enumerate(edge)
                    if p and j
                ),
            ]
        )
        symbol, prompt, asked = "r_0", MEAN, "the mean number of steps until the next time at 0"
        slip = (value - 1, "The first step, from 0, counts too.")
        then, rule, follows = 1 / value, "1/r_0", "The proportion, as a fraction"
        wanted = "Find the long-run proportion of the time that is spent at 0."
        why = "The chain is irreducible, and is at 0 once in every $r_0$ steps on average."
    steps = [
        f"The rule at 0 plays no part in the way down to 0. So by part (a), from $k \\ge 1$ the "
        f"{'probability is $z^k$' if rising else 'mean time is $km$'}."
        + (" Staying at 0 counts as a return." if edge[0] else ""),
        f"Condition on the first step from 0:{tex.display(f'{symbol} = {right}')}",
        f"So ${symbol} = {tex.number(value)}$.",
    ]
    return [
        Part(f"Starting from 0, find {asked}.", prompt, value, steps, [slip]),
        Part(wanted, follows, then, [why, f"The answer is ${rule} = {tex.number(then)}$."]),
    ]


def _past_state_one(row: Row, unit: Fraction, edge: Row, start: int) -> list[Part]:
    """Reaching 0 when state 1 has the row `edge`, from there and from `start`."""
    q, rest, p = edge
    if _drift(row) > 0:
        x, prompt, via = "h", CHANCE, "$h_2 = z h_1$, where $h_i$ is the probability of reaching 0"
        value = q / (1 - rest - p * unit)
        right = tex.combination([(q, ""), (rest, "h_1"), (p, "z h_1")])
        far, usual, rule = value * unit ** (start - 1), unit**start, f"z^{start - 1} h_1"
    else:
        x, prompt, via = "m", MEAN, "$m_2 = m + m_1$, where $m_i$ is the mean time to reach 0"
        value = (1 + p * unit) / q
        right = tex.combination([(1, ""), (rest, "m_1"), (p, "(m + m_1)")])
        far, usual, rule = value + unit * (start - 1), unit * start, f"{start - 1}m + m_1"
    near = [
        f"From 2 the walk must first reach 1, so {via} from $i$.",
        f"Condition on the first step from 1:{tex.display(f'{x}_1 = {right}')}",
        f"Put in the value from part (a), and solve: ${x}_1 = {tex.number(value)}$.",
    ]
    last = [
        f"The walk must get {start - 1} lower by the usual rules, and then go from 1 to 0.",
        f"So ${x}_{start} = {rule} = {tex.number(far)}$.",
    ]
    reply = "That gives state 1 the usual rules. It needs an equation of its own."
    return [
        Part(_question(row, 1, 0), prompt, value, near, [(unit, reply)]),
        Part(_question(row, start, 0), prompt, far, last, [(usual, reply)]),
    ]


def exceptional_state(draw: Draw) -> Problem | None:
    """The same rules everywhere but on state 0, or on state 1."""
    row, odd = walk(draw), draw.integer(0, 1)
    if not _drift(row):
        return None
    unit, steps = _one_down(row)
    if odd:
        edge, start = walk(draw, (3, 4, 5, 6)), draw.integer(3, 4)
        parts, rule = _past_state_one(row, unit, edge, start), moves(edge)
    else:
        edge, start = draw.row(4, draw.sample(range(4), 2)), 0
        parts = _returns(_drift(row) > 0, unit, edge)
        rule = moves(edge, ["stays at 0", "goes to 1", "goes to 2", "goes to 3"])
    if parts[0].answer == unit or not working.is_tidy(part.answer for part in parts):
        return None
    return Problem(
        f"{_story(draw, row, odd + 1)} From {odd}, it {rule}.",
        [_descent(row, odd + 1, odd, unit, steps), *parts],
        {"row": row, "state": odd, "its row": edge, "start": start},
    )


def fading_push(draw: Draw) -> Problem | None:
    """Birth and death, with products that cancel and a sum that telescopes."""
    a, gap, start = draw.integer(0, 6), draw.integer(2, 3), draw.integer(1, 5)
    top, k = start + draw.integer(1, 5), draw.integer(3, 5)
    shifts = range(a + 1, a + gap + 1)
    size = math.prod(shifts)

    def tail(i: int) -> Fraction:
        return Fraction(size, (gap - 1) * math.prod(i + s for s in shifts[:-1]))

    def factors(these: Sequence[int]) -> str:
        return "".join(f"(i + {s})" for s in these) if len(these) > 1 else f"i + {these[0]}"

    beta, h = tail(k) - tail(k + 1), tail(start) / tail(0)
    before = (tail(start) - tail(top)) / (tail(0) - tail(top))
    if not working.is_tidy([beta, before, tail(start), tail(top)]):
        return None
    down, up = f"i + {a}" if a else "i", f"i + {a + gap}"
    g0, g_start, g_top = (tex.number(tail(i)) for i in (0, start, top))
    product = Part(
        rf"Let $\beta_i = (q_1 \cdots q_i)/(p_1 \cdots p_i)$. Find $\beta_{k}$.",
        "The product, as a fraction",
        beta,
        [
            rf"Each ratio is $q_i/p_i = \frac{{{down}}}{{{up}}}$.",
            f"In the product, each denominator cancels the numerator {gap} places later, leaving"
            + tex.display(rf"\beta_i = \frac{{{size}}}{{{factors(shifts)}}}"),
            rf"So $\beta_{k} = {tex.number(beta)}$.",
        ],
        [(Fraction(k + a, k + a + gap), "That is the last ratio alone. Multiply them all.")],
    )
    ever = Part(
        f"Starting from {start}, find the probability of ever reaching 0.",
        CHANCE,
        h,
        [
            r"Let $h_i$ be the probability from $i$. The first-step equations make each drop "
            r"$h_i - h_{i+1}$ equal to $c\beta_i$, with $\beta_0 = 1$. If $\sum \beta_i$ is "
            r"finite, the least non-negative solution falls from $h_0 = 1$ towards 0, so"
            + tex.display(
                r"h_i = \frac{\beta_i + \beta_{i+1} + \cdots}{\beta_0 + \beta_1 + \cdots}"
            ),
            r"The sum telescopes, because $\beta_i = g_i - g_{i+1}$, where"
            + tex.display(rf"g_i = \frac{{{size // (gap - 1)}}}{{{factors(shifts[:-1])}}}")
            + r"Since $g_i \to 0$, we have $\beta_i + \beta_{i+1} + \cdots = g_i$.",
            f"Now $g_0 = {g0}$ and $g_{start} = {g_start}$, so "
            f"$h_{start} = g_{start}/g_0 = {tex.number(h)}$.",
        ],
        [
            (Fraction(1), "1 solves the equations too, but is not the least solution."),
            (1 - h, "That is the probability of never reaching 0."),
        ],
    )
    first = Part(
        f"Starting from {start}, find the probability of reaching 0 before {top}.",
        CHANCE,
        before,
        [
            rf"The drops are still $c\beta_i$, but now those from 0 to {top} add up to 1.",
            rf"So both sums stop at $\beta_{{{top - 1}}}$, and lose $g_{{{top}}} = {g_top}$.",
            "The probability is"
            + tex.display(
                rf"\frac{{{g_start} - {g_top}}}{{{g0} - {g_top}}} = {tex.number(before)}"
            ),
        ],
        [(h, f"That includes the paths that visit {top} on their way to 0.")],
    )
    subject = draw.choice(["A population's size", "The length of a queue", "A particle's position"])
    bottom = f"2i + {2 * a + gap}"
    return Problem(
        rf"{subject} is a Markov chain on $0, 1, 2, \dots$. From $i \ge 1$ it goes up by 1 with "
        "probability $p_i$, and down by 1 with probability $q_i$, where"
        + tex.display(rf"p_i = \frac{{{up}}}{{{bottom}}}, \quad q_i = \frac{{{down}}}{{{bottom}}}"),
        [product, ever, first],
        {"up": a + gap, "down": a, "term": k, "start": start, "top": top},
    )
