"""Martingales. Here are the problems whose next step depends on the present state."""

from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from .parts import KNOWN, average, number_part
from .patterns import one_pattern, two_patterns
from .walks import choose_the_constant, drifting_down, ruin


def _fair_row(draw: Draw, f: list[int], i: int) -> list[Fraction]:
    """A row for state i that leaves f unchanged on average."""
    below = draw.choice([j for j, value in enumerate(f) if value < f[i]])
    above = draw.choice([j for j, value in enumerate(f) if value > f[i]])
    weights = {below: f[above] - f[i], above: f[i] - f[below], i: draw.integer(0, 2)}
    return [Fraction(weights.get(j, 0), sum(weights.values())) for j in range(len(f))]


def function_of_a_chain(draw: Draw) -> Problem | None:
    """Whether a given function of a chain is a martingale, row by row."""
    f = draw.sample(range(9), 4)
    start, other = draw.sample([i for i in range(4) if min(f) < f[i] < max(f)], 2)
    P = [[Fraction(i == j) for j in range(4)] for i in range(4)]
    P[start], P[other] = _fair_row(draw, f, start), _fair_row(draw, f, other)
    if (spoilt := draw.choice([None, None, None, start, other, other])) is not None:
        P[spoilt] = draw.row(4, draw.sample(range(4), 3))
    if len(working.reached(P, start)) < 4 or not working.is_tidy(P[start] + P[other], 8):
        return None
    (mean, shown), (other_mean, other_shown) = (
        average(rf"E[f(X_{{t+1}}) \mid X_t = {i + 1}]", zip(P[i], f, strict=True))
        for i in (start, other)
    )
    fair = mean == f[start] and other_mean == f[other]
    column = sum((row[start] * value for row, value in zip(P, f, strict=True)), Fraction(0))
    parts = [
        number_part(
            rf"Find $E[f(X_{{t+1}}) \mid X_t = {start + 1}]$.",
            "conditional expectation",
            mean,
            [
                f"The next state's distribution is row {start + 1}: ${tex.row(P[start])}$.",
                f"Weight each value of $f$ by its probability:{shown}",
            ],
            [(column, "Read along the row, and not down the column.")],
        ),
        Part(
            "Is $f(X_t)$ a martingale?",
            "A martingale: yes or no",
            "yes" if fair else "no",
            [
                f"Consider $f(X_t)$. {KNOWN} By the Markov property, only the present state "
                "matters to the next step. The chain can reach every state, so check each row.",
                "In the two absorbing states nothing changes. From state "
                f"{start + 1} the mean is ${tex.number(mean)}$, and $f({start + 1}) = {f[start]}$.",
                f"From state {other + 1},{other_shown}and $f({other + 1}) = {f[other]}$.",
                "Each mean equals the present value, so yes, it is a martingale."
                if fair
                else "One mean differs from the present value, so no, it is not a martingale.",
            ],
            [
                ("yes", "The mean must equal the present value in every row."),
                ("no", "Compare each row's mean with f at that row's own state."),
            ],
        ),
    ]
    values = tex.listed([f"$f({i}) = {value}$" for i, value in enumerate(f, 1)])
    statement = (
        f"A Markov chain $X_t$ on ${tex.states('1234')}$ starts at {start + 1}, and has the "
        f"transition matrix{tex.display(f'P = {tex.matrix(P)}')}Let {values}."
    )
    facts = {"P": P, "f": f, "start": start}
    return Problem(statement, parts, facts, working.chain(P, "1234", start=str(start + 1)))


def growing_urn(draw: Draw) -> Problem | None:
    """Pólya's urn: a constant mean, and a bound on how far the share ever strays."""
    red, blue, added = draw.integer(1, 6), draw.integer(1, 6), draw.integer(1, 3)
    turns, level = draw.integer(3, 12), draw.chance((2, 3, 4, 5, 10))
    share, total = Fraction(red, red + blue), red + blue + added * turns
    rises = level > share
    first, target = (share, level) if rises else (1 - share, 1 - level)
    if level == share or not working.is_tidy([share * total, first / target], 12):
        return None
    more = tex.combination([(added, "M_t")])
    martingale = [
        f"Let $M_t$ be the share of red after $t$ turns. {KNOWN}",
        "If there are now $n$ counters, then $nM_t$ are red, and red is drawn with probability "
        "$M_t$. So"
        + tex.display(
            rf"E[M_{{t+1}} \mid \mathcal F_t] = \frac{{nM_t + {more}}}{{n + {added}}}", "= M_t"
        ),
        f"A martingale has a constant mean, so $E[M_{{{turns}}}] = M_0 = {tex.number(share)}$. By "
        f"then there are sure to be {total} counters, so multiply by {total}.",
    ]
    choice = (
        "The share of red, $M_t$, is a martingale that is never negative."
        if rises
        else "The inequality bounds a rise, so use the share of blue, $1 - M_t$. This too is a "
        "martingale that is never negative."
    )
    parts = [
        number_part(
            "Show that the share of the counters that are red is a martingale. Hence find the "
            f"expected number of red counters after {turns} turns.",
            "mean number",
            share * total,
            martingale,
            [
                (share, "That is the mean share. How many counters are there by then?"),
                (red, "It is the share whose mean is constant, and not the number."),
                (share * added * turns, "Count the red counters that were there at the start."),
            ],
        ),
        number_part(
            "What bound does the maximal inequality, applied to the share of one colour, put on "
            f"the probability that the share of red is ever ${tex.number(level)}$ or "
            f"{'more' if rises else 'less'}?",
            "bound",
            first / target,
            [
                choice,
                f"It starts at ${tex.number(first)}$, and the event is that it is ever "
                f"${tex.number(target)}$ or more. The maximal inequality gives the start over the "
                rf"level, ${tex.number(first)} \div {tex.number(target)}$.",
            ],
            [
                (share / level, "The inequality bounds a rise. Which colour's share must rise?"),
                (level / share, "Divide the start by the level, for the colour that must rise."),
                (1 - first / target, "That is a lower bound on the probability that it never is."),
            ],
        ),
    ]
    holder = draw.choice(["bag", "box", "jar"])
    statement = (
        f"A {holder} holds {red + blue} counters, {red} red and {blue} blue. On each turn one is "
        f"drawn at random, and put back with {added} more of the same colour."
    )
    facts = {"red": red, "blue": blue, "added": added, "turns": turns, "level": level}
    return Problem(statement, parts, facts)


KIND = Kind(
    "Martingales and optional stopping",
    24,
    "book/by-hand-martingales",
    [
        [choose_the_constant, function_of_a_chain, one_pattern],
        [ruin, growing_urn],
        [two_patterns, drifting_down],
    ],
)
