"""Walks that are always in detailed balance: on a line, with or without an end, and on a graph."""

import itertools
from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix, Part, Problem
from . import chains
from .chains import Names, Pair, pi_of, sub

COUNTS = (
    "The number of bicycles in a rack, counted every minute,",
    "The number of boats in a small harbour, counted every hour,",
    "The number of machines awaiting repair, counted each morning,",
)
NOT_INVERTED = "That is the stationary probability. How is the mean return time related to it?"


def line_of_states(draw: Draw) -> Problem | None:
    """A finite birth-and-death chain: one ratio at a time."""
    size = draw.choice((3, 4, 4, 5))
    P = []
    for i in range(size):
        support = [j for j in (i - 1, i + 1) if 0 <= j < size] + [i] * draw.integer(0, 1)
        P.append(draw.row(size, support, (2, 3, 4, 5)))
    ratios, _ = chains.outwards(P)
    pi = chains.normalised(ratios)
    if not working.is_tidy([*pi, *ratios], 30) or len(set(pi)) == 1:
        return None
    names = range(size)
    part = Part(
        r"Use detailed balance to find the stationary distribution $\pi$.",
        chains.in_order("The stationary distribution", names),
        pi,
        [
            "The chain is irreducible, and moves only between neighbours. So it is a "
            "birth-and-death chain, and each pair of neighbours gives one equation.",
            chains.ratio_step(P, names),
            *chains.scaling_steps(P, names),
        ],
        [
            (
                chains.normalised([1 / ratio for ratio in ratios]),
                "Your ratios are upside down. Going up the line, multiply by up over down.",
            ),
            (tuple(ratios), "Those are in the right proportions. Now make them sum to 1."),
        ],
    )
    statement = draw.choice(
        [chains.introduced(P, names)]
        + [
            f"{count} is a Markov chain on ${tex.states(names)}$ with the transition matrix"
            + tex.display(f"P = {tex.matrix(P)}")
            for count in COUNTS
        ]
    )
    return Problem(statement, [part], {"P": P}, working.chain(P, names))


def _walk(size: int, edges: Sequence[Pair], weights: Sequence[int]) -> tuple[list[int], Matrix]:
    """Each vertex's total weight, and the walk's matrix."""
    table = [[0] * size for _ in range(size)]
    for (i, j), weight in zip(edges, weights, strict=True):
        table[i][j] = table[j][i] = weight
    return [*map(sum, table)], [[Fraction(w, sum(row) or 1) for w in row] for row in table]


def _edge(names: Names, edge: Pair) -> str:
    return f"${names[edge[0]]}$–${names[edge[1]]}$"


def _return_time(names: Names, home: int, totals: Sequence[int]) -> str:
    return "The mean return time is the reciprocal of the stationary probability:" + tex.display(
        f"{sub('r', names, home)} = 1 / {pi_of(names, home)} = "
        + tex.number(Fraction(sum(totals), totals[home]))
    )


def walk_on_a_graph(draw: Draw) -> Problem | None:
    """A mean return time, or a long-run share, from the degrees."""
    size = draw.integer(4, 6)
    possible = itertools.combinations(range(size), 2)
    edges = sorted(draw.sample(possible, draw.integer(size, size + 1)))
    degrees, P = _walk(size, edges, [1] * len(edges))
    home, ask = draw.integer(0, size - 1), draw.choice(("return", "return", "share"))
    share = Fraction(degrees[home], sum(degrees))
    if not working.is_irreducible(P) or share == Fraction(1, size):
        return None
    names = chains.draw_names(draw, size)
    walker, places, links = draw.choice(
        (
            ("A mouse", "rooms", "doors"),
            ("A van", "towns", "roads"),
            ("A walk", "vertices", "edges"),
        )
    )
    statement = (
        f"{walker} moves among the {places} ${tex.states(names)}$. The {links}, which can be used "
        f"either way, are {tex.listed([_edge(names, edge) for edge in edges])}. At each step it "
        f"takes one of the {links} from where it is, all equally likely, whatever it did before."
    )
    steps = [
        "This is the random walk on a connected graph. In order, the degrees are "
        f"{tex.listed(degrees)}. Their sum is {sum(degrees)}, twice the number of {links}.",
        r"With $\pi_i$ proportional to the degree of $i$, the flow is the same each way along "
        "every edge. So detailed balance holds, and"
        + tex.display(f"{pi_of(names, home)} = {degrees[home]} / {sum(degrees)}"),
    ]
    halved = "Divide the degree by the sum of all the degrees, in which each edge counts twice."
    uniform = f"The {places} are not visited equally often. Count the {links} at each."
    if ask == "return":
        part = Part(
            f"It starts at ${names[home]}$. Find the expected number of steps until it returns.",
            "The mean return time, as a fraction or a whole number",
            1 / share,
            [*steps, _return_time(names, home, degrees)],
            [(share, NOT_INVERTED), (1 / (2 * share), halved), (Fraction(size), uniform)],
        )
    else:
        part = Part(
            f"In the long run, what proportion of its steps end at ${names[home]}$?",
            "The proportion, as a fraction",
            share,
            [*steps, f"By the ergodic theorem that is the proportion: ${tex.number(share)}$."],
            [(2 * share, halved), (Fraction(1, size), uniform)],
        )
    facts = {"size": size, "edges": edges, "home": home, "ask": ask}
    return Problem(statement, [part], facts, working.chain(P, names, start=names[home]))


def weighted_walk(draw: Draw) -> Problem | None:
    """A weighted graph with a dead end: a return time, the visits on a trip, and a hitting time."""
    size = draw.integer(4, 6)
    end, *rest = draw.sample(range(size), size)
    gate, (home, other) = rest[0], draw.sample(rest, 2)
    inner = draw.sample(itertools.combinations(rest, 2), size - 1)
    edges = sorted((min(edge), max(edge)) for edge in [(end, gate), *inner])
    weights = [draw.integer(1, 4) for _ in edges]
    totals, P = _walk(size, edges, weights)
    if not working.is_irreducible(P) or totals[home] == totals[other] or len(set(weights)) == 1:
        return None
    degrees, _ = _walk(size, edges, [1] * len(edges))
    names, whole = chains.draw_names(draw, size), sum(totals)
    visits, trip = Fraction(totals[other], totals[home]), Fraction(whole, totals[end])
    returning = Part(
        f"Starting at ${names[home]}$, find the expected number of steps until the first return.",
        "The mean return time, as a fraction or a whole number",
        Fraction(whole, totals[home]),
        [
            "Let $c_{ij}$ be the number in the table for $i$ and $j$, and let $c_i$ be the total "
            f"at $i$, so that $P_{{ij}} = c_{{ij}} / c_i$. In order, the totals are "
            f"{tex.listed(totals)}, with sum {whole}.",
            rf"Try $\pi_i = c_i / {whole}$. Then $\pi_i P_{{ij}} = c_{{ij}} / {whole}$, which is "
            r"the same both ways. So $\pi$ is stationary, and the chain is irreducible because "
            "the graph is connected.",
            _return_time(names, home, totals),
        ],
        [
            (Fraction(totals[home], whole), NOT_INVERTED),
            (
                Fraction(sum(degrees), degrees[home]),
                "That treats all neighbours as equally likely. Use the numbers in the table.",
            ),
            (Fraction(sum(weights), totals[home]), "Each number counts at both ends of its pair."),
        ],
    )
    visiting = Part(
        f"Find the expected number of visits to ${names[other]}$ before that return.",
        "The expected number of visits, as a fraction or a whole number",
        visits,
        [
            r"In a finite irreducible chain, a trip from $k$ back to $k$ makes $\pi_j / \pi_k$ "
            "visits to $j$ on average.",
            f"The totals at ${names[other]}$ and ${names[home]}$ are {totals[other]} and "
            rf"{totals[home]}, and $\pi$ is proportional to the totals.",
            "So the expected number of visits on one trip is"
            + tex.display(f"{pi_of(names, other)} / {pi_of(names, home)} = {tex.number(visits)}"),
        ],
        [
            (1 / visits, "That is upside down. A state with a larger share gets more visits."),
            (Fraction(totals[other], whole), "That is the visits per step. How long is a trip?"),
        ],
    )
    hitting = Part(
        f"Starting at ${names[gate]}$, find the expected number of steps to reach ${names[end]}$.",
        "The mean hitting time, as a fraction or a whole number",
        trip - 1,
        [
            f"The only step from ${names[end]}$ is to ${names[gate]}$. So if $m$ is the mean that "
            f"we want, conditioning on the first step gives ${sub('r', names, end)} = 1 + m$.",
            _return_time(names, end, totals),
            f"So $m = {tex.number(trip)} - 1 = {tex.number(trip - 1)}$.",
        ],
        [(trip, "That is the mean return time to the dead end. It includes the step out of it.")],
    )
    story, heading = draw.choice(
        (
            (
                "A random walk moves on a graph with the vertices {}. The table gives its edges "
                "and their weights. Each step follows an edge from the present vertex, with "
                "probability proportional to its weight.",
                "Weight",
            ),
            (
                "A park has the islands {}. The table gives the number of bridges between each "
                "pair that has any. At each step a visitor crosses one of the bridges from her "
                "island, all equally likely, whatever she did before.",
                "Bridges",
            ),
        )
    )
    rows = "".join(f"| {_edge(names, e)} | {w} |\n" for e, w in zip(edges, weights, strict=True))
    statement = story.format(f"${tex.states(names)}$")
    statement += f"\n\n| Pair | {heading} |\n|:-:|:-:|\n{rows}"
    facts = {"size": size, "edges": edges, "weights": weights, "asked": (home, other, gate, end)}
    return Problem(
        statement, [returning, visiting, hitting], facts, working.chain(P, names, start=names[home])
    )


def _threshold(up: Fraction, down: Fraction, rise: str, fall: str, *, is_queue: bool) -> Part:
    limit = down / (up + down)
    story = (
        r"From $i \ge 1$, a step up needs an arrival and no removal, and a step down needs a "
        "removal and no arrival. From 0, an arrival is enough."
    )
    return Part(
        "Show that there is a stationary distribution if and only if $p < p^*$, for a number "
        "$p^*$ that you should find.",
        "The number p*, as a fraction",
        limit,
        [
            *([story] if is_queue else []),
            rf"For $i \ge 1$, a step up has probability ${rise}$ and a step down ${fall}$. Adding "
            "the balance equations for $0$ to $i$ shows that any stationary distribution has"
            + tex.display(r"\pi_i P_{i,i+1} = \pi_{i+1} P_{i+1,i}")
            + "Conversely, a distribution that satisfies these is stationary.",
            r"So $\pi_i = \pi_1 z^{i-1}$ for $i \ge 1$, where"
            + tex.display(rf"z = \frac{{{rise}}}{{{fall}}}"),
            "These can be scaled to sum to 1 just when the geometric series converges, that is, "
            f"when $z < 1$, or ${rise} < {fall}$. So $p^* = {tex.number(limit)}$.",
        ],
        [
            (
                Fraction(1, 2),
                "Compare the whole probability of a step up with that of a step down.",
            ),
            (1 - limit, "Check which factor goes with the step up, and which with the step down."),
        ],
    )


def _from_the_tail(ask: str, state: int, second: Fraction, z: Fraction) -> Part:
    """A last part for an endless line on which π₁ is `second` and each later ratio is `z`."""
    known = rf"For $i \ge 1$ we have $\pi_i = \pi_1 z^{{i-1}}$, with $z = {tex.number(z)}$ and "
    known += rf"$\pi_1 = {tex.number(second)}$."
    share = second * z ** (state - 1)
    single = (
        rf"So $\pi_{state} = {chains.product(second, z ** (state - 1))} = {tex.number(share)}$."
    )
    if ask == "mean":
        mean = second / (1 - z) ** 2
        series = r"Differentiating the geometric series gives $\sum_i i z^{i-1} = 1/(1 - z)^2$."
        return Part(
            "For the same $p$, find the expectation of $X_t$ in the stationary distribution.",
            "The expectation, as a fraction or a whole number",
            mean,
            [known, series, rf"So the expectation is $\pi_1 / (1 - z)^2 = {tex.number(mean)}$."],
            [(z / (1 - z), "That needs the same ratio all the way from 0. The first one differs.")],
        )
    if ask == "tail":
        tail = share / (1 - z)
        return Part(
            rf"For the same $p$, find the long-run proportion of time for which $X_t \ge {state}$.",
            "The proportion, as a fraction",
            tail,
            [
                known,
                single,
                rf"By the ergodic theorem the proportion is the sum of $\pi_i$ over $i \ge {state}$"
                rf", which is $\pi_{state} / (1 - z) = {tex.number(tail)}$.",
            ],
            [
                (share, "That is one state's share. Add those of all the states above it."),
                (tail * z, f"The sum includes state {state} itself."),
            ],
        )
    return Part(
        f"For the same $p$, find the mean return time to state ${state}$.",
        "The mean return time, as a fraction or a whole number",
        1 / share,
        [known, single, rf"The mean return time is $1 / \pi_{state} = {tex.number(1 / share)}$."],
        [(share, NOT_INVERTED)],
    )


def endless_line(draw: Draw) -> Problem | None:
    """Birth and death on 0, 1, 2, ..., with a parameter, and a different first step."""
    p, is_queue = draw.chance((2, 3, 4, 5, 6, 8)), draw.integer(0, 1) == 0
    if is_queue:
        down = draw.chance()
        up, leave = 1 - down, p
    else:
        up, down, leave = (Fraction(1, draw.integer(1, 4)) for _ in range(3))
    z, ratio = up * p / (down * (1 - p)), leave / (down * (1 - p))
    if z >= 1 or ratio == z or up == down:
        return None
    first = 1 / (1 + ratio / (1 - z))
    ask = draw.choice(("mean", "tail", "return"))
    state = 0 if ask == "mean" else draw.integer(2, 3)
    last = _from_the_tail(ask, state, first * ratio, z)
    if not working.is_tidy([z, ratio, first], 20) or not working.is_tidy([last.answer], 100):
        return None
    rise = tex.combination([(up, "p")])
    fall = "1 - p" if down == 1 else tex.combination([(down, "(1 - p)")])
    empty = Part(
        rf"Find $\pi_0$ when $p = {tex.number(p)}$.",
        "The stationary probability of 0, as a fraction",
        first,
        [
            f"State $0$ has its own equation. Here $P_{{01}} = {tex.number(leave)}$ and "
            rf"$P_{{10}} = {tex.number(down * (1 - p))}$, so $\pi_1 = "
            + tex.combination([(ratio, r"\pi_0")])
            + "$.",
            rf"Each later ratio is $z = {tex.number(z)}$, so the states from $1$ upwards have "
            "the total"
            + tex.display(
                r"\frac{\pi_1}{1 - z} = " + tex.combination([(ratio / (1 - z), r"\pi_0")])
            ),
            rf"With $\pi_0$ itself the sum is 1, so $\pi_0 = {tex.number(first)}$.",
        ],
        [
            (
                1 - z,
                "The ratio from 0 to 1 is not the same as the later ones. Treat it separately.",
            ),
            ((1 - z) / ratio, "The sum must include state 0 itself."),
        ],
    )
    if is_queue:
        place, item = draw.choice((("a repair shop", "clock"), ("a help desk", "request")))
        statement = (
            f"Let $X_t$ be the number of {item}s at {place} at the start of hour $t$. During the "
            f"hour one new {item} arrives with probability $p$, where $0 < p < 1$, and otherwise "
            f"none does. Independently, if $X_t > 0$, one of the {item}s that were there at the "
            "start is dealt with and removed "
            f"with probability ${tex.number(down)}$, and otherwise none is. Given $X_t$, neither "
            "event depends on earlier hours."
        )
    else:
        statement = (
            rf"A Markov chain $X_t$ on $\{{0, 1, 2, \dots\}}$ has $P_{{01}} = {tex.number(leave)}$ "
            r"and, for $i \ge 1$,"
            + tex.display(f"P_{{i,i+1}} = {rise}", f"P_{{i,i-1}} = {fall}")
            + "where $0 < p < 1$. The rest of each row's probability is that of staying put."
        )
    given = "p" if is_queue else leave
    facts = {"up": up, "down": down, "leave": given, "p": p, "ask": ask, "state": state}
    threshold = _threshold(up, down, rise, fall, is_queue=is_queue)
    return Problem(statement, [threshold, empty, last], facts)
