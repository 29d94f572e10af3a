"""A small chain with a start, and the working that all questions about its paths share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from ... import tex, working
from ...draws import Draw
from ...problem import Matrix, Part, Problem

#: {time: the place of the state at that time}.
Points = Mapping[int, int]
STORIES = (
    "A van spends each day at one of the depots {}. Its depot on day $t$ is $X_t$",
    "A frog lives on the lily pads {}. Its pad after $t$ minutes is $X_t$",
    "A guard spends each hour in one of the rooms {}. The room in hour $t$ is $X_t$",
    "A band plays each week in one of the towns {}. Its town in week $t$ is $X_t$",
)


def product(factors: Iterable[Fraction]) -> str:
    return r" \cdot ".join(map(tex.number, factors))


def dot(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))


def dot_written(left: Sequence[Fraction], right: Sequence[Fraction]) -> str:
    """A sum of products, without those that are 0."""
    return " + ".join(product(pair) for pair in zip(left, right, strict=True) if all(pair)) or "0"


def is_fit(*chances: Fraction) -> bool:
    """Whether these probabilities are neither trivial nor untidy."""
    return all(0 < chance < 1 for chance in chances) and working.is_tidy(chances, 100)


def asked(event: Points, given: Points | None = None) -> dict[str, Any]:
    """A probability, for `facts`. Each time has a list of the states that it allows."""
    return {
        "event": [(t, [i]) for t, i in sorted(event.items())],
        "given": [(t, [i]) for t, i in sorted((given or {}).items())],
    }


@dataclass(frozen=True)
class Setting:
    P: Matrix
    start: Sequence[Fraction]
    names: str
    opening: str

    @property
    def places(self) -> range:
        return range(len(self.P))

    def unit(self, i: int) -> list[Fraction]:
        return [Fraction(k == i) for k in self.places]

    def column(self, j: int) -> list[Fraction]:
        return [row[j] for row in self.P]

    def law(self, t: int, i: int | None = None) -> list[Fraction]:
        """The distribution after t steps, from state i or else from the start."""
        p = list(self.start) if i is None else self.unit(i)
        for _ in range(t):
            p = working.times(p, self.P)
        return p

    def event(self, points: Points) -> str:
        return ", ".join(f"X_{{{t}}} = {self.names[i]}" for t, i in points.items())

    def pr(self, event: Points, given: Points | None = None) -> str:
        condition = rf" \mid {self.event(given)}" if given else ""
        return rf"\Pr({self.event(event)}{condition})"

    def symbol(self, u: int, i: int | None, j: int) -> str:
        """The name of entry j of `law(u, i)`."""
        if i is None:
            return f"p_{u}({self.names[j]})"
        return f"{'P' if u == 1 else f'(P^{u})'}_{{{self.names[i]}{self.names[j]}}}"

    def entry_step(self, u: int, i: int | None, j: int) -> str:
        """How to find entry j of `law(u, i)`, as a row times a column."""
        before = self.law(u - 1, i)
        power = "P" if u == 2 else f"P^{u - 1}"
        row = f"$p_{u - 1}$" if i is None else f"row ${self.names[i]}$ of ${power}$"
        sums = f"{self.symbol(u, i, j)} = {dot_written(before, self.column(j))}"
        return (
            f"Add over the state one step earlier: multiply {row}, which is ${tex.row(before)}$, "
            f"by column ${self.names[j]}$ of $P$."
            + tex.display(sums, f"= {tex.number(self.law(u, i)[j])}")
        )

    def law_step(self, t: int) -> str:
        return "Multiply the row by $P$, once for each step:" + tex.display(
            *(f"p_{u} = p_{u - 1} P = {tex.row(self.law(u))}" for u in range(1, t + 1))
        )

    def legs(self, points: Points) -> list[tuple[int, int | None, int]]:
        """Each leg's length, and the states at its ends. The first is from the start."""
        times = sorted(points)
        later = [(u - t, points[t], points[u]) for t, u in zip(times, times[1:], strict=False)]
        return [(times[0], None, points[times[0]]), *later]

    def factors(self, points: Points) -> list[Fraction]:
        return [self.law(u, i)[j] for u, i, j in self.legs(points)]

    def joint(self, points: Points) -> Fraction:
        return prod(self.factors(points), start=Fraction(1))

    def joint_steps(self, points: Points) -> list[str]:
        legs = self.legs(points)
        symbols = r"\, ".join(self.symbol(*leg) for leg in legs)
        return [
            "Take the times in order. Begin with the probability of the earliest state. By the "
            f"Markov property, each later state adds one factor:{tex.display(symbols)}",
            *(self.entry_step(u, i, j) for u, i, j in legs if u > (i is not None)),
            f"So ${self.pr(dict(sorted(points.items())))}$ is"
            + tex.display(f"{product(self.factors(points))} = {tex.number(self.joint(points))}"),
        ]

    def problem(self, parts: Sequence[Part], asks: Sequence[object], more: str = "") -> Problem:
        if 1 in self.start:
            start = f"The chain starts from $X_0 = {self.names[self.start.index(Fraction(1))]}$."
        else:
            start = f"The distribution of $X_0$ is $p_0 = {tex.row(self.start)}$."
        matrix = tex.display(f"P = {tex.matrix(self.P)}")
        return Problem(
            f"{self.opening} With the states in that order, its transition matrix is"
            f"{matrix}{start}{more}",
            parts,
            {"P": self.P, "start": self.start, "asks": asks},
            working.chain(
                self.P, list(self.names), start=self.names[self.start.index(max(self.start))]
            ),
        )


def setting(draw: Draw, *, story: bool = False, fixed: bool = False) -> Setting:
    """A chain on three or four states. Its start is random, unless it is `fixed`."""
    size = draw.choice((3, 3, 4))
    bottoms = draw.choice(((2, 4), (2, 4), (3,), (2, 3), (2, 3, 4), (5,)))

    def row() -> list[Fraction]:
        return draw.row(size, draw.sample(range(size), draw.integer(2, 3)), bottoms)

    P = [row() for _ in range(size)]
    while len({tuple(each) for each in P}) < size or not working.is_irreducible(P):
        P = [row() for _ in range(size)]
    start = draw.row(size, [draw.integer(0, size - 1)]) if fixed else row()
    names = ("ABCD" if story else draw.choice(("0123", "1234", "ABCD")))[:size]
    listed = tex.listed([f"${name}$" for name in names])
    opening = f"A Markov chain $X_0, X_1, \\dots$ has the states {listed}."
    if story:
        opening = draw.choice(STORIES).format(listed) + ", and this is a Markov chain."
    return Setting(P, start, names, opening)
