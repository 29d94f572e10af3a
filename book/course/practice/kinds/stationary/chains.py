"""Chains for the problems on stationary distributions, and the steps that those problems share."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix, Part, Problem

SMALL = (2, 3, 4)


class Solved(NamedTuple):
    """An irreducible chain, its stationary distribution, and the steps that find it."""

    P: Matrix
    names: Sequence[str]
    pi: Sequence[Fraction]
    steps: Sequence[str]

    def entry(self, j: int) -> str:
        return rf"\pi_{{{self.names[j]}}}"

    def problem(self, parts: Sequence[Part], **facts: object) -> Problem:
        return printed(self.P, self.names, parts, **facts)


def named(draw: Draw, size: int) -> list[str]:
    return list(draw.choice(("0123456", "1234567", "ABCDEFG"))[:size])


def introduced(rows: Iterable[Iterable[Fraction | str]], names: Sequence[str]) -> str:
    opening = f"A Markov chain on the states ${', '.join(names)}$ has transition matrix"
    return opening + tex.display(f"P = {tex.matrix(rows)}")


def printed(P: Matrix, names: Sequence[str], parts: Sequence[Part], **facts: Any) -> Problem:
    """A problem whose statement is its matrix. Its chain opens on any `start` among the facts."""
    chain = working.chain(P, names, start=names[facts.get("start", 0)])
    return Problem(introduced(P, names), parts, {"P": P, **facts}, chain)


def fit_for_paper(steps: Sequence[str], most: int = 30) -> bool:
    """Whether every fraction on the way is small."""
    fractions = re.findall(r"\\tfrac\{(\d+)\}\{(\d+)\}", "".join(steps))
    return all(int(top) <= 2 * most and int(bottom) <= most for top, bottom in fractions)


def sparse(draw: Draw, size: int) -> list[list[Fraction]]:
    """A tour of all the states, which makes the chain irreducible, and a few more arrows."""
    tour = draw.sample(range(size), size)
    return [
        draw.row(size, {tour[tour.index(i) - 1], *draw.sample(range(size), extra)}, SMALL)
        for i, extra in enumerate([draw.integer(1, 2) for _ in tour])
    ]


def shuffles(draw: Draw, size: int) -> list[list[Fraction]]:
    """A mixture of three permutations, so that the columns also sum to 1."""
    P = [[Fraction(0)] * size for _ in range(size)]
    for weight in draw.row(3, range(3), (4, 5, 6)):
        for i, j in enumerate(draw.sample(range(size), size)):
            P[i][j] += weight
    return P


def grouped(draw: Draw, sizes: Sequence[int]) -> list[list[int]]:
    """The states, dealt into groups of these sizes."""
    order = draw.sample(range(sum(sizes)), sum(sizes))
    return [sorted(order.pop() for _ in range(size)) for size in sizes]


def route(P: Matrix, start: int, through: Iterable[int]) -> list[int]:
    """A route that leaves `start`, takes in these states, and comes back."""

    def onward(path: list[int], goals: set[int]) -> list[int]:
        paths = [[*path, j] for j, chance in enumerate(P[path[-1]]) if chance]
        for each in paths:  # the list grows as the loop runs
            if each[-1] in goals:
                return each
            seen = {other[-1] for other in paths}
            paths += [[*each, j] for j, p in enumerate(P[each[-1]]) if p and j not in seen]
        raise ValueError("There is no such route.")

    found, wanted = [start], set(through)
    while left := wanted - set(found):
        found = onward(found, left)
    return onward(found, {start})


def arrows(path: Sequence[int], names: Sequence[str]) -> str:
    """A route, in pieces between which a line may break."""
    return " → ".join(f"${names[k]}$" for k in path)


def irreducible(P: Matrix, names: Sequence[str]) -> str:
    tour = arrows(route(P, 0, range(len(P))), names)
    return f"The route {tour} takes in every state, so the chain is irreducible."


def by_balance(P: Matrix, names: Sequence[str]) -> Solved | None:
    """Solve the balance equations, unless they are untidy or the answer is uniform."""
    if not working.is_irreducible(P):
        return None
    pi, steps = working.stationary(P, names)
    if len(set(pi)) == 1 or not fit_for_paper(steps):
        return None
    balance, *middle, scale = steps
    found = [irreducible(P, names), balance, "".join(middle), scale]
    return Solved(P, names, pi, [step for step in found if step])


def by_columns(P: Matrix, names: Sequence[str]) -> Solved | None:
    """Read off the stationary distribution of a doubly stochastic matrix."""
    if not working.is_irreducible(P):
        return None
    share = Fraction(1, len(P))
    columns = (
        r"Every column sums to 1, so a row of equal entries satisfies $\pi P = \pi$. A finite "
        "irreducible chain has only one stationary distribution, so "
        rf"$\pi_j = {tex.number(share)}$ for every $j$."
    )
    return Solved(P, names, [share] * len(P), [irreducible(P, names), columns])


def return_time(chain: Solved, k: int, before: Sequence[str] = ()) -> Part:
    """Ask for a mean return time. `before` holds any steps that no earlier part has given."""
    name, share = chain.names[k], chain.pi[k]
    last = "In a finite irreducible chain, a mean return time is the reciprocal of the stationary "
    last += "probability:" + tex.display(
        f"r_{{{name}}} = 1/{chain.entry(k)} = {tex.number(1 / share)}"
    )
    return Part(
        f"Find the mean return time of state ${name}$.",
        f"The mean return time of {name}, as a fraction or a whole number",
        1 / share,
        [*before, last],
        [
            (share, "That is the share of time. A state that is seldom visited has long trips."),
            (1 / share - 1, "The step that brings the chain back counts too."),
        ],
    )


def visits(chain: Solved, k: int, among: Sequence[int]) -> Part:
    """Ask for the mean number of visits to some states, on a trip from k."""
    home, share = chain.names[k], sum(chain.pi[j] for j in among)
    places = [chain.names[j] for j in among]
    where = f"state ${places[0]}$" if len(among) == 1 else f"the set ${tex.states(places)}$"
    answer = share / chain.pi[k]
    return Part(
        f"Find the expected number of visits to {where} between one visit to ${home}$ "
        "and the next.",
        f"The expected visits to {tex.listed(places, 'or')}, as a fraction or a whole number",
        answer,
        [
            rf"A trip from ${home}$ back to ${home}$ makes $\pi_j/{chain.entry(k)}$ visits to $j$ "
            "on average." + (" Expectations add over the set." if len(among) > 1 else ""),
            "So the expected number is"
            + tex.display(
                rf"\frac{{{' + '.join(map(chain.entry, among))}}}{{{chain.entry(k)}}} = "
                rf"{tex.number(share)} \div {tex.number(chain.pi[k])} = {tex.number(answer)}"
            ),
        ],
        [
            (1 / answer, "The ratio is upside down. The trip's own state goes underneath."),
            (share, "That is the share of all steps. How many steps does a trip take, on average?"),
        ],
    )


def time_share(chain: Solved, among: Sequence[int], question: str) -> Part:
    """Ask for the long-run share of time in some states, and solve for π on the way."""
    share = sum((chain.pi[j] for j in among), Fraction(0))
    column_mean = Fraction(sum(row[j] for row in chain.P for j in among), len(chain.P))
    last = "By the ergodic theorem, the long-run proportion is, from any start," + tex.display(
        f"{' + '.join(map(chain.entry, among))} = {tex.number(share)}"
    )
    return Part(
        question,
        "The long-run proportion, as a fraction",
        share,
        [*chain.steps, last],
        [
            (Fraction(len(among), len(chain.P)), "The states are not visited equally often."),
            (1 - share, "That is the proportion of time spent elsewhere."),
            (column_mean, "Averaging down a column treats the states as equally likely."),
        ],
    )
