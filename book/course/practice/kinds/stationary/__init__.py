"""Stationary distributions, and the return times, averages and limits that follow from them."""

import math
from dataclasses import replace
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from . import chains
from .limits import periodic_or_reducible

#: The opening, the two states in words, and their letters.
SWITCHES = (
    ("A machine is checked once a day.", ("working", "broken"), "WB"),
    ("A mountain road is inspected once a day.", ("open", "closed"), "OC"),
    ("A guest room is checked once a day.", ("free", "taken"), "FT"),
    ("A lake is observed once a day.", ("calm", "rough"), "CR"),
)
#: The opening, what the states are, what is paid, and the unit of time.
PAYMENTS = (
    ("A food van spends each day at one of the sites", "site", "profit", "day"),
    ("A ferry spends each night at one of the harbours", "harbour", "mooring fee", "night"),
    ("A pump runs for each hour at one of the settings", "setting", "running cost", "hour"),
)


def balance_equations(draw: Draw) -> Problem | None:
    """Three states: one entry of the stationary distribution, and then all of it."""
    P, j = chains.sparse(draw, 3), draw.integer(0, 2)
    if not (chain := chains.by_balance(P, chains.named(draw, 3))):
        return None
    pi, uniform = chain.pi, Fraction(1, 3)
    across = "Equal entries come from reading along the rows. Read down the columns."
    entry = Part(
        rf"Find ${chain.entry(j)}$, where $\pi$ is the stationary distribution.",
        f"The stationary probability of {chain.names[j]}, as a fraction",
        pi[j],
        [*chain.steps, f"In particular, ${chain.entry(j)} = {tex.number(pi[j])}$."],
        [(uniform, across), (pi[j] / pi[0], "Scale the entries so that they sum to 1.")],
    )
    inflow = " + ".join(
        rf"{tex.number(pi[i])} \cdot {tex.number(P[i][0])}" for i in range(3) if P[i][0]
    )
    whole = Part(
        r"Give the whole of $\pi$, and check it in the balance equation that you did not use.",
        f"The distribution, as fractions in the order {', '.join(chain.names)}",
        tuple(pi),
        [
            f"The equation for ${chain.entry(0)}$ was left out. Down the first column,"
            + tex.display(f"{inflow} = {tex.number(pi[0])}"),
            rf"That is ${chain.entry(0)}$, as it should be. So $\pi = {tex.row(pi)}$.",
        ],
        [((uniform,) * 3, across)],
    )
    return chain.problem([entry, whole], state=j)


def two_states_in_words(draw: Draw) -> Problem | None:
    """A two-state story: a share of time and a mean return time."""
    leave = [draw.chance((3, 4, 5, 6, 8, 10)) for _ in range(2)]
    stays = [draw.choice((True, False)) for _ in range(2)]
    j, k = draw.integer(0, 1), draw.integer(0, 1)
    P = [[1 - leave[0], leave[0]], [leave[1], 1 - leave[1]]]
    opening, words, letters = draw.choice(SWITCHES)
    if not (chain := chains.by_balance(P, letters)):
        return None
    statement = f"{opening} It is either {words[0]} (${letters[0]}$) or {words[1]} "
    statement += f"(${letters[1]}$), and its state is a Markov chain."
    for i in range(2):
        to = i if stays[i] else 1 - i
        statement += (
            f" If it is {words[i]} one day, it is {'still ' if stays[i] else ''}{words[to]} the "
            f"next with probability ${tex.number(P[i][to])}$."
        )
    matrix = f"Each row sums to 1, so in the order ${', '.join(letters)}$,"
    chain = chain._replace(steps=[matrix + tex.display(f"P = {tex.matrix(P)}"), *chain.steps])
    share = chains.time_share(chain, [j], f"On what long-run proportion of days is it {words[j]}?")
    again = f"It is {words[k]} today. Find the expected number of days until the next day on which "
    again += f"it is {words[k]}, counting tomorrow as 1."
    parts = [share, replace(chains.return_time(chain, k), question=again)]
    return replace(chain.problem(parts, stays=stays, state=j, home=k), statement=statement)


def doubly_stochastic(draw: Draw) -> Problem | None:
    """A matrix whose columns sum to 1, so that no equation needs solving."""
    size = draw.integer(4, 6)
    P = chains.shuffles(draw, size)
    k, *among = draw.sample(range(size), draw.integer(2, size - 1))
    if not (chain := chains.by_columns(P, chains.named(draw, size))):
        return None
    among.sort()
    parts = [chains.return_time(chain, k, chain.steps), chains.visits(chain, k, among)]
    return chain.problem(parts, home=k, among=among)


def average_reward(draw: Draw) -> Problem | None:
    """A story with a payment in each state: the share of time in a set, and the mean payment."""
    size = draw.integer(3, 4)
    P, among = chains.sparse(draw, size), sorted(draw.sample(range(size), 2))
    pay = draw.sample(range(10, 100, 10), size)
    if not (chain := chains.by_balance(P, chains.named(draw, size))):
        return None
    mean = sum((p * g for p, g in zip(chain.pi, pay, strict=True)), Fraction(0))
    opening, place, payment, unit = draw.choice(PAYMENTS)
    names = [f"${name}$" for name in chain.names]
    statement = (
        f"{opening} {tex.listed(names)}. Its {place} is a Markov chain with transition matrix"
        + tex.display(f"P = {tex.matrix(P)}")
        + f"The {payment} for one {unit} is "
        + tex.listed([f"£{g} at {place} {name}" for g, name in zip(pay, names, strict=True)])
        + "."
    )
    where = tex.listed([names[j] for j in among], "or")
    share = chains.time_share(
        chain, among, f"Find the long-run proportion of {unit}s spent at {place} {where}."
    )
    terms = [rf"{g} \cdot {tex.number(p)}" for p, g in zip(chain.pi, pay, strict=True)]
    average = Part(
        f"Find the long-run average {payment} per {unit}.",
        "The average in pounds, as a fraction or a whole number",
        mean,
        [
            "By the ergodic theorem, each amount is weighted by its state's share of the time:"
            + tex.display(f"&{' + '.join(terms[:2])}", rf"&\quad + {' + '.join(terms[2:])}"),
            f"So the long-run average is ${tex.number(mean)}$ pounds per {unit}.",
        ],
        [(Fraction(sum(pay), size), "That is the plain average. Some states come up more often.")],
    )
    return replace(chain.problem([share, average], among=among, pay=pay), statement=statement)


def visits_between_returns(draw: Draw) -> Problem | None:
    """Four states: the length of a trip, and its visits to a state and to a set."""
    P = chains.sparse(draw, 4)
    k, j, *among = draw.sample(range(4), 4)
    chain = chains.by_balance(P, chains.named(draw, 4))
    if not chain or chain.pi[j] == chain.pi[k]:
        return None
    among.sort()
    parts = [
        chains.return_time(chain, k, chain.steps),
        chains.visits(chain, k, [j]),
        chains.visits(chain, k, among),
    ]
    return chain.problem(parts, home=k, state=j, among=among)


def with_a_parameter(draw: Draw) -> Problem | None:
    """One row depends on p: find π in terms of p, and the p that gives a stated share."""
    P, k, j = chains.sparse(draw, 3), draw.integer(0, 2), draw.integer(0, 2)
    arrows = [to for to in range(3) if P[k][to]]
    if len(arrows) < 2:
        return None
    up, down = draw.sample(arrows, 2)
    given, most = P[k][up], P[k][up] + P[k][down]
    wanted = most * draw.chance()
    base = [list(row) for row in P]
    base[k][up], base[k][down] = Fraction(0), most
    slope = [Fraction((to == up) - (to == down)) for to in range(3)]
    names = chains.named(draw, 3)
    pi = [rf"\pi_{{{name}}}" for name in names]
    symbols = [*pi, f"p {pi[k]}"]  # the product is treated as a fourth unknown
    columns: dict[int, working.Side] = {
        to: {3: slope[to], **{i: base[i][to] for i in range(3)}} for to in range(3) if to != k
    }
    solved, steps = working.substitute(columns, symbols)
    solved[k] = {k: Fraction(1)}
    a, b = (solved[j].get(key, Fraction(0)) for key in (k, 3))
    c, d = (sum((side.get(key, 0) for side in solved.values()), Fraction(0)) for key in (k, 3))
    value, target = ((a + b * p) / (c + d * p) for p in (given, wanted))
    if value == target or not d or not working.is_tidy([a, b, c, d], 6):
        return None
    if not (working.is_tidy([value, target], 24) and chains.fit_for_paper(steps, 12)):
        return None
    scale = math.lcm(*(x.denominator for x in (a, b, c, d)))

    def linear(constant: tex.Number, factor: tex.Number, times: int) -> str:
        return tex.combination([(times * constant, ""), (times * factor, "p")])

    total, top, bottom = linear(c, d, 1), linear(a, b, scale), linear(c, d, scale)
    cleared = f", multiplying above and below by {scale}," if scale > 1 else ""
    evaluate = Part(
        f"Find the stationary probability ${pi[j]}$ in terms of $p$, and evaluate it at "
        f"$p = {tex.number(given)}$.",
        f"Its value at p = {given}, as a fraction",
        value,
        [
            chains.irreducible(P, names),
            rf"Write $\pi P = \pi$ down each column. Only row ${names[k]}$ holds $p$, so leave "
            f"out the equation for ${pi[k]}$, and find the rest as multiples of it:"
            + tex.display(*(working.written(to, columns[to], symbols) for to in columns)),
            *(["".join(steps)] if steps else []),
            rf"The entries sum to 1, so $\left({total}\right) {pi[k]} = 1$. Hence{cleared}"
            + tex.display(rf"{pi[j]} = \frac{{{top}}}{{{bottom}}}"),
            f"At $p = {tex.number(given)}$ this is ${tex.number(value)}$.",
        ],
        [
            (a + b * given, "That is only a ratio. Scale the entries so that they sum to 1."),
            (Fraction(1, 3), "Equal entries come from reading along rows. Read down the columns."),
        ],
    )
    left, right = linear(a, b, scale * target.denominator), linear(c, d, scale * target.numerator)
    choose = Part(
        f"For which $p$ is the long-run proportion of time in state ${names[j]}$ equal to "
        f"${tex.number(target)}$?",
        "The value of p, as a fraction",
        wanted,
        [
            f"By the ergodic theorem, the proportion is ${pi[j]}$. Set it equal to "
            f"${tex.number(target)}$, and cross-multiply:" + tex.display(f"{left} = {right}"),
            f"So $p = {tex.number(wanted)}$, which lies in the allowed range.",
        ],
        [(most - wanted, "That is the other entry of the row that depends on p.")],
    )
    rows: list[list[Fraction | str]] = [list(row) for row in P]
    rows[k][up], rows[k][down] = "p", f"{tex.number(most)} - p"
    statement = chains.introduced(rows, names) + f"where $0 < p < {tex.number(most)}$."
    facts = {"base": base, "row": k, "slope": slope, "state": j, "p": given, "target": target}
    return Problem(
        statement, [evaluate, choose], facts, working.chain(P, names), case=f"p = {given}"
    )


def hitting_from_returning(draw: Draw) -> Problem | None:
    """A state with one way out: its return time gives a hitting time, and visits on the way."""
    uniform = draw.choice((True, False))
    size = draw.integer(5, 6) if uniform else 4
    P = chains.shuffles(draw, size) if uniform else chains.sparse(draw, size)
    exits = [[to for to in range(size) if P[i][to] and to != i] for i in range(size)]
    homes = [i for i in range(size) if P[i][i] and len(exits[i]) == 1]
    if not homes:
        return None
    k = draw.choice(homes)
    j = exits[k][0]
    seen = draw.choice([i for i in range(size) if i not in (j, k)])
    if len(exits[j]) < 2:
        return None
    solve = chains.by_columns if uniform else chains.by_balance
    if not (chain := solve(P, chains.named(draw, size))):
        return None
    home, start, other = (chain.names[i] for i in (k, j, seen))
    trip, leave, ratio = 1 / chain.pi[k], P[k][j], chain.pi[seen] / chain.pi[k]
    mean, count = (trip - 1) / leave, ratio / leave
    hitting = Part(
        f"Hence find the expected number of steps to reach ${home}$ from ${start}$.",
        "The expected number of steps, as a fraction or a whole number",
        mean,
        [
            f"Call it $m$. From ${home}$, the first step either stays, which ends the trip, or "
            f"goes to ${start}$, from which $m$ more steps are needed on average.",
            "Conditioning on that step,"
            + tex.display(f"r_{{{home}}} = {tex.number(trip)} = 1 + {tex.number(leave)} m"),
            f"So $m = {tex.number(mean)}$.",
        ],
        [
            (trip - 1, "The first step does not always leave. Weight it by its probability."),
            (trip / leave, "The first step of the trip counts 1, wherever it goes."),
            (trip, "That is the mean return time. This journey starts somewhere else."),
        ],
    )
    on_the_way = Part(
        f"The chain starts at ${start}$. Find the expected number of visits to "
        f"${other}$ before it first reaches ${home}$.",
        "The expected number of visits, as a fraction or a whole number",
        count,
        [
            f"Call it $v$. On a trip from ${home}$ back to ${home}$, the mean number of visits to "
            f"${other}$ is ${chain.entry(seen)}/{chain.entry(k)} = {tex.number(ratio)}$.",
            f"A trip that stays at ${home}$ makes none, and one that goes to ${start}$ makes $v$ "
            "on average:" + tex.display(f"{tex.number(ratio)} = {tex.number(leave)} v"),
            f"So $v = {tex.number(count)}$.",
        ],
        [(ratio, "That averages over all trips, including those that never leave.")],
    )
    parts = [chains.return_time(chain, k, chain.steps), hitting, on_the_way]
    return chain.problem(parts, home=k, start=j, state=seen)


KIND = Kind(
    "Stationary distributions, return times and limits",
    15,
    "book/by-hand-stationary",
    (
        (balance_equations, two_states_in_words, doubly_stochastic),
        (average_reward, visits_between_returns, with_a_parameter),
        (hitting_from_returning, periodic_or_reducible),
    ),
)
