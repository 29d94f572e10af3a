"""Small chains for the problems on detailed balance, and the steps that those problems share."""

import itertools
import re
from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix
from ...working import Worked

Names = Sequence[object]
Pair = tuple[int, int]

TRIANGLE = ((0, 1), (1, 2), (0, 2))
SQUARE = ((0, 1), (1, 2), (2, 3), (0, 3))
TRIANGLE_WITH_TAIL = (*TRIANGLE, (2, 3))


def draw_names(draw: Draw, size: int) -> Names:
    options: list[Names] = [range(size), range(1, size + 1), "ABCDEF"[:size]]
    return draw.choice(options)


def introduced(P: Sequence[Sequence[Fraction | str]], names: Names) -> str:
    opening = f"A Markov chain on the states ${tex.states(names)}$ has the transition matrix"
    return opening + tex.display(f"P = {tex.matrix(P)}")


def sub(symbol: str, names: Names, *places: int) -> str:
    """A symbol with the names of some states below it."""
    return f"{symbol}_{{{''.join(str(names[k]) for k in places)}}}"


def pi_of(names: Names, place: int) -> str:
    return sub(r"\pi", names, place)


def product(*factors: Fraction | int) -> str:
    return r" \cdot ".join(map(tex.number, factors))


def in_order(what: str, names: Names) -> str:
    """The prompt for a row."""
    return f"{what}, as fractions in the order {', '.join(map(str, names))}"


def normalised(weights: Sequence[Fraction | int]) -> tuple[Fraction, ...]:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def pairs(P: Matrix) -> list[Pair]:
    """The pairs of different states with an arrow between them."""
    return [(i, j) for i, j in itertools.combinations(range(len(P)), 2) if P[i][j] or P[j][i]]


def tidy_stationary(P: Matrix, names: Names) -> Worked | None:
    """The balance equations solved, if every number on the way is small."""
    found = working.stationary(P, names)
    largest = max(map(int, re.findall(r"\d+", " ".join(found.steps))))
    return found if largest <= 30 else None


def outwards(P: Matrix) -> tuple[list[Fraction], list[Pair]]:
    """The multiples of the first state's π that detailed balance forces, and the pairs used."""
    ratios, used = {0: Fraction(1)}, []
    queue = [0]
    for i in queue:  # the list grows as the loop runs
        for j, chance in enumerate(P[i]):
            if chance and j not in ratios:
                ratios[j] = ratios[i] * chance / P[j][i]
                used.append((i, j))
                queue.append(j)
    return [ratios[k] for k in range(len(P))], used


def ratio_step(P: Matrix, names: Names) -> str:
    ratios, used = outwards(P)
    lines = (
        rf"{pi_of(names, j)} = \left({tex.number(P[i][j])} \div {tex.number(P[j][i])}\right) "
        f"{pi_of(names, i)} = {tex.combination([(ratios[j], pi_of(names, 0))])}"
        for i, j in used
    )
    return (
        r"Detailed balance asks for $\pi_j = (P_{ij} / P_{ji})\, \pi_i$. "
        f"Work outwards from state ${names[0]}$:{tex.display(*lines)}"
    )


def scaling_steps(P: Matrix, names: Names) -> list[str]:
    """From the ratios of a reversible chain to its stationary distribution."""
    ratios, _ = outwards(P)
    pi, first = normalised(ratios), pi_of(names, 0)
    total = rf"\left({' + '.join(map(tex.number, ratios))}\right) {first} = 1"
    return [
        f"The entries sum to 1:{tex.display(total)}So ${first} = {tex.number(pi[0])}$.",
        "A distribution in detailed balance is stationary, and an irreducible chain has no other. "
        f"Multiplying each ratio by ${first}$," + tex.display(rf"\pi = {tex.row(pi)}"),
    ]


def two_way_chain(draw: Draw, shape: Sequence[Pair], *, reversible: bool) -> Matrix:
    """A tidy chain with an arrow each way for each pair of a shape that has one cycle.

    It draws until it has one, so that the rarer tidy chains that are not reversible get their turn.
    """
    size = max(map(max, shape)) + 1
    while True:
        place = draw.sample(range(size), size)
        weights = [[0] * size for _ in range(size)]
        for i, j in shape:
            weights[place[i]][place[j]] = weights[place[j]][place[i]] = draw.integer(1, 3)
        for i in range(size):
            weights[i][i] = draw.choice((0, 0, 1, 2))
        if not reversible:
            weights[place[0]][place[1]] += draw.choice((1, 2))
        if any(sum(row) not in (1, 2, 3, 4, 5, 6, 8) for row in weights):
            continue
        P = [normalised(row) for row in weights]
        if tidy_stationary(P, range(size)) and len(set(P)) == size:
            return P


def sparse_chain(draw: Draw, size: int) -> Matrix:
    """A tidy irreducible chain, in which a move need not have a reverse."""
    while True:
        supports = [draw.sample(range(size), draw.choice((1, 2, 2, 3))) for _ in range(size)]
        P = [draw.row(size, support, (2, 3, 4)) for support in supports]
        if working.is_irreducible(P) and tidy_stationary(P, range(size)):
            return P
