"""Classes, periods and return probabilities of a finite chain, each with its reasons.

A state is its place in the matrix, and `names` gives the numbers that the student sees.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from ... import tex, working
from ...problem import Matrix


class Class(NamedTuple):
    states: list[int]
    closed: bool


def classes_of(P: Matrix) -> list[Class]:
    """In order of their first states."""
    reach = [working.reached(P, i) for i in range(len(P))]
    found = [[j for j in sorted(reach[i]) if i in reach[j]] for i in range(len(P))]
    return [Class(c, len(c) == len(reach[i])) for i, c in enumerate(found) if c[0] == i]


def class_of(P: Matrix, state: int) -> list[int]:
    return next(c.states for c in classes_of(P) if state in c.states)


def recurrent(P: Matrix) -> list[int]:
    return sorted(i for c in classes_of(P) if c.closed for i in c.states)


def as_set(states: Iterable[int], names: Sequence[int]) -> str:
    return f"${tex.states(names[i] for i in states)}$"


def _as_route(route: Iterable[int], names: Sequence[int]) -> str:
    """Plain text, so that a long route can wrap."""
    return " → ".join(str(names[i]) for i in route)


def _routes(P: Matrix, start: int) -> Iterator[dict[int, list[int]]]:
    """For 1, 2, 3, ... steps, one route to each state on which they can end."""
    routes = {start: [start]}
    while True:
        routes = {j: [*r, j] for i, r in routes.items() for j, chance in enumerate(P[i]) if chance}
        yield routes


def _round_trip(P: Matrix, states: Sequence[int]) -> list[int]:
    """A route through every state of a class, which goes to the nearest new state each time."""
    trip = [states[0]]
    while len(trip) == 1 or trip[-1] != trip[0] or set(states) - set(trip):
        wanted = [i for i in states if i not in trip] or trip[:1]
        trip += next(ends[i] for ends in _routes(P, trip[-1]) for i in wanted if i in ends)[1:]
    return trip


def arrows(P: Matrix, names: Sequence[int]) -> str:
    targets = ([names[j] for j, chance in enumerate(row) if chance] for row in P)
    return "; ".join(f"{names[i]} → {tex.listed(to, 'or')}" for i, to in enumerate(targets))


def arrows_step(P: Matrix, names: Sequence[int]) -> str:
    return f"Only the positive entries matter. Row by row, the arrows are {arrows(P, names)}."


def class_reasons(P: Matrix, names: Sequence[int]) -> str:
    """Why the classes are what they are, and which of them are closed."""
    found = classes_of(P)
    if len(found) == 1:
        trip = _as_route(_round_trip(P, found[0].states), names)
        return f"The round trip {trip} passes through every state, so there is one class, closed."
    lines = []
    for states, closed in found:
        exits = [(i, j) for i in states for j, p in enumerate(P[i]) if p and j not in states]
        line = f"- {as_set(states, names)}"
        if len(states) > 1:
            line += f", joined by the round trip {_as_route(_round_trip(P, states), names)},"
        if closed:
            lines.append(f"{line} is closed: no arrow leaves it.")
        else:
            lines.append(f"{line} is not closed: {_as_route(exits[0], names)} leaves it.")
    opening = "The sets below are the classes, since no route that leaves one comes back to it."
    return "\n".join([opening, "", *lines])


def lowering_the_gcd(times: Iterable[int]) -> list[int]:
    """Those of the times that lower the greatest common divisor of the times before them."""
    kept: list[int] = []
    for t in times:
        if gcd(*kept, t) != gcd(*kept):
            kept.append(t)
    return kept


def returns(P: Matrix, state: int) -> dict[int, list[int]]:
    """A few returns, by length, whose gcd is the period. The first is the shortest."""
    # To go to any simple cycle, round it and home takes fewer than 3n steps.
    early = enumerate(itertools.islice(_routes(P, state), 3 * len(P)), 1)
    found = {t: ends[state] for t, ends in early if state in ends}
    return {t: found[t] for t in lowering_the_gcd(found)}


def period_steps(P: Matrix, names: Sequence[int], state: int) -> list[str]:
    """For a state to which a return is possible."""
    found = returns(P, state)
    period = gcd(*found)
    shown = tex.listed([f"at time {t} (by {_as_route(r, names)})" for t, r in found.items()])
    divisor = rf"\gcd({', '.join(map(str, found))}) = " if len(found) > 1 else ""
    some = f"A return to {names[state]} is possible {shown}. "
    some += f"So the period divides ${divisor}{period}$."
    if period == 1:
        return [some, f"So state {names[state]} has period 1: it is aperiodic."]
    inside = class_of(P, state)
    early = enumerate(itertools.islice(_routes(P, state), len(P)), 1)
    group = {i: t % period for t, ends in early for i in ends}
    groups = [as_set([i for i in inside if group[i] == k], names) for k in range(period)]
    every = (
        f"A return never leaves the class {as_set(inside, names)}. Every arrow within it leads "
        f"from one of the groups {tex.listed(groups)} to the next, or from the last to the first. "
        f"So the length of every return is a multiple of {period}."
    )
    return [some, every, f"Together these show that state {names[state]} has period {period}."]


class Return(NamedTuple):
    """A return probability, the chance of hitting the state from each that it leads to, and why."""

    chance: Fraction
    hits: dict[int, Fraction]
    steps: list[str]


def return_chance(P: Matrix, names: Sequence[int], state: int) -> Return:
    ahead = sorted(working.reached(P, state))
    values, steps = working.hitting_chances(
        [[P[i][j] for j in ahead] for i in ahead], [names[i] for i in ahead], [ahead.index(state)]
    )
    hits = dict(zip(ahead, values, strict=True))
    chance = sum((P[state][i] * hits[i] for i in ahead), Fraction(0))
    rho = rf"\rho_{{{names[state]}}}"
    terms = tex.combination((P[state][i], f"h_{{{names[i]}}}") for i in ahead)
    last = f"A return needs at least one step, so take one from {names[state]}:"
    last += tex.display(f"{rho} = {terms} = {tex.number(chance)}")
    return Return(chance, hits, [*steps, last])
