"""Limits of n-step probabilities in chains to which the convergence theorem does not apply."""

from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix, Part, Problem
from . import chains
from .chains import SMALL, Solved


def _limit_along(chain: Solved, groups: Sequence[Sequence[int]], i: int, j: int, s: int) -> Part:
    """Ask for the limit of the probability of going from i to j in dn + s steps."""
    d, names, share = len(groups), chain.names, chain.pi[j]
    start = next(k for k, group in enumerate(groups) if i in group)
    there = groups[(start + s) % d]
    time = f"{d}n + {s}" if s else f"{d}n"
    entry = f"(P^{{{time}}})_{{{names[i]}{names[j]}}}"
    steps = [
        f"The chain goes round its $d = {d}$ groups in order. So from ${names[i]}$, after ${time}$ "
        f"steps, it is in ${tex.states(names[k] for k in there)}$."
    ]
    slips = [(share, "That is the average over all times. Which group is the chain in at these?")]
    if j in there:
        steps += [
            f"Watched every {d} steps, the chain is irreducible and aperiodic on that group, which "
            rf"holds ${tex.number(Fraction(1, d))}$ of $\pi$. So the convergence theorem applies "
            rf"to $P^{d}$ there, with stationary probabilities ${d}\pi_j$.",
            "Hence" + tex.display(rf"{entry} \to {d}{chain.entry(j)} = {tex.number(d * share)}"),
        ]
        slips.append((Fraction(0), "Count round the groups again: it can be there at these times."))
    else:
        steps.append(
            f"State ${names[j]}$ is not in that group, so every term, and the limit, is 0."
        )
        slips.append((d * share, "Can the chain be in that state's group at these times?"))
    answer = d * share if j in there else Fraction(0)
    asked = entry.replace(f"{d}n", "dn")  # the period is an earlier part's answer
    question = rf"Find the limit of ${asked}$ as $n \to \infty$, where $d$ is the period."
    return Part(question, "The limit, as a fraction or a whole number", answer, steps, slips)


def periodic_limits(draw: Draw) -> Problem | None:
    """A share of time, the period, and limits along times that are a period apart."""
    sizes = draw.choice(((2, 2), (2, 3), (2, 2, 1), (2, 1, 2), (2, 1, 1)))
    groups, size, d = chains.grouped(draw, sizes), sum(sizes), len(sizes)
    following = {i: groups[(k + 1) % d] for k, group in enumerate(groups) for i in group}
    P = [
        draw.row(
            size,
            draw.sample(following[i], draw.choice((1, 2, 2)))
            if len(following[i]) > 1
            else following[i],
            SMALL,
        )
        for i in range(size)
    ]
    i, j, other = draw.choice(groups[0]), draw.choice(groups[0]), draw.choice(groups[1])
    shift, end = draw.integer(1, d - 1), draw.choice([k for k in range(size) if k != j])
    chain = chains.by_balance(P, chains.named(draw, size))
    if not chain or len(loop := chains.route(P, j, ())) != d + 1:
        return None
    names = chain.names
    cycle = [f"${tex.states(names[k] for k in group)}$" for group in groups]
    period = Part(
        "Find the period of the chain.",
        "The period",
        Fraction(d),
        [
            f"Every arrow follows the cycle of groups {' → '.join([*cycle, cycle[0]])}. So every "
            f"return takes a multiple of {d} steps.",
            f"The return {chains.arrows(loop, names)} takes exactly {d}. So the period is {d}.",
        ],
        [(Fraction(size), "That counts the states. At which times is a return possible?")],
    )
    question = f"Find the long-run proportion of time spent in state ${names[j]}$."
    parts = [
        chains.time_share(chain, [j], question),
        period,
        _limit_along(chain, groups, i, j, 0),
        _limit_along(chain, groups, other, end, shift),
    ]
    return chain.problem(parts, start=i, state=j, other=other, end=end, shift=shift)


def _within(P: Matrix, names: Sequence[str], closed: Sequence[int]) -> working.Worked:
    """A closed class's own stationary distribution, in one step."""
    inside = [names[k] for k in closed]
    if len(closed) == 1:
        return working.Worked([Fraction(1)], [f"State ${inside[0]}$ is absorbing."])
    pi, steps = working.stationary([[P[a][b] for b in closed] for a in closed], inside)
    loop = next(names[k] for k in closed if P[k][k])
    opening = (
        f"The class ${tex.states(inside)}$ is aperiodic, since $P_{{{loop}{loop}}} > 0$. So once "
        "inside, the chain tends to the class's own stationary distribution. Keep only the "
        "class's rows and columns of $P$. "
    )
    return working.Worked(pi, [opening + "".join(steps)])


def reducible_limits(draw: Draw) -> Problem | None:
    """Two closed classes: the chance of entering one, and then the limit of a row."""
    sizes = draw.choice(((2, 2, 1), (2, 2, 2), (2, 3, 1)))
    size = sum(sizes)
    transient, first, second = chains.grouped(draw, sizes)
    i, via = draw.sample(transient, 2)
    doors = draw.sample((draw.choice(first), draw.choice(second)), 2)
    rows = {
        i: draw.row(size, {via, doors[0], draw.choice((i, via, *first))}),
        via: draw.row(size, {i, doors[1], draw.choice((i, via, *first))}),
    }
    for closed in first, second:
        for place, k in enumerate(closed):
            extra = draw.choice(closed) if place else k
            rows[k] = draw.row(size, {closed[place - 1], extra}, SMALL)
    P, j = [rows[k] for k in range(size)], draw.choice(first)
    names = chains.named(draw, size)
    chances, hitting = working.hitting_chances(P, names, first)
    pi, settling = _within(P, names, first)
    other_pi, other_settling = _within(P, names, second)
    h, share = chances[i], pi[first.index(j)]
    limits = {k: h * p for k, p in zip(first, pi, strict=True)}
    limits |= {k: (1 - h) * p for k, p in zip(second, other_pi, strict=True)}
    row = tuple(limits.get(k, Fraction(0)) for k in range(size))
    if not (working.is_tidy(row, 40) and chains.fit_for_paper(hitting + settling)):
        return None
    passing, one, two = (tex.states(names[k] for k in c) for c in (transient, first, second))
    entry = f"(P^n)_{{{names[i]}{names[j]}}}"
    enters = Part(
        f"The chain starts at ${names[i]}$. Find the probability that it ever reaches "
        f"${names[j]}$.",
        "The probability, as a fraction",
        h,
        [
            f"The classes ${one}$ and ${two}$ are closed, and ${passing}$ is transient. A chain "
            f"that enters a finite closed class visits all of it, so it need only enter ${one}$.",
            *hitting,
            f"So the probability is $h_{{{names[i]}}} = {tex.number(h)}$.",
        ],
        [(1 - h, "That is the probability of entering the other closed class.")],
    )
    limit = Part(
        rf"Find the limit of ${entry}$ as $n \to \infty$.",
        "The limit, as a fraction",
        row[j],
        [
            *settling,
            "Multiply the probability of entering the class by the state's share within it:"
            + tex.display(
                rf"{entry} \to {tex.number(h)} \times {tex.number(share)} = {tex.number(row[j])}"
            ),
        ],
        [
            (share, "That would be the limit if the chain were sure to enter this class."),
            (h, "That is the limit for the whole class. How is it shared among the states?"),
        ],
    )
    whole = Part(
        f"Find the limit of the distribution after $n$ steps, from ${names[i]}$.",
        f"The limiting row, as fractions in the order {', '.join(names)}",
        row,
        [
            "Each transient state has limit 0. The chain is sure to enter a closed class, so it "
            f"enters ${two}$ with probability $1 - {tex.number(h)} = {tex.number(1 - h)}$.",
            *other_settling,
            "Share out each class's probability among its states. The limit is"
            + tex.display(tex.row(row)),
        ],
    )
    return chains.printed(P, names, [enters, limit, whole], start=i, state=j)


def periodic_or_reducible(draw: Draw) -> Problem | None:
    """Limits where one of the convergence theorem's two conditions fails."""
    return draw.choice((periodic_limits, reducible_limits))(draw)
