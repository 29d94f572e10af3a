"""Sums of independent counts, with a fixed or a random number of terms."""

from dataclasses import dataclass
from fractions import Fraction

from ... import tex
from ...draws import Draw
from ...problem import Part, Problem
from .parts import number_part, parity_part, tidy_problem
from .series import Ratio, bracket, product, written


@dataclass(frozen=True)
class Count:
    """A standard count. `law` names its distribution, and `source` says why its moments hold."""

    name: str
    law: tuple[object, ...]
    words: str
    formula: str
    source: str
    mean: Fraction
    variance: Fraction
    G: Ratio | None = None  # a Poisson count's is not rational

    @property
    def line(self) -> str:
        return f"G_{self.name}(s) = {self.formula}"

    @property
    def moments(self) -> str:
        return (
            f"{self.source}, ${self.name}$ has mean ${tex.number(self.mean)}$ and variance "
            f"${tex.number(self.variance)}$."
        )


def _count(draw: Draw, name: str, least: int) -> tuple[Count, Ratio]:
    """A count with a rational generating function, whose least value is 0 or `least`."""
    family, p = draw.choice(["binomial", "geometric", "uniform"]), draw.chance((2, 3, 4))
    law: tuple[object, ...]
    if family == "binomial":
        n = draw.integer(2, 3)
        law, G = (family, n, p), Ratio(product(*[[1 - p, p]] * n))
        words = f"is binomial, with $n = {n}$ and $p = {tex.number(p)}$"
        formula, source = rf"\left({written([1 - p, p])}\right)^{n}", "Being binomial"
    elif family == "geometric":
        law, G = (family, least, p), Ratio([0] * least + [p], [1, p - 1])
        chance = f"{tex.number(p)} {bracket(1 - p)}^{{{'k-1' if least else 'k'}}}"
        words = rf"has $\Pr({name} = k) = {chance}$ for $k \ge {least}$"
        formula, source = str(G), f"Being geometric, starting from {least}"
    else:
        size = draw.integer(2, 4)
        law, G = (family, least, size), Ratio([0] * least + [1] * size, [size])
        words = f"is equally likely to be {tex.listed(range(least, least + size), 'or')}"
        formula = str(G)
        source = f"Since $G_{name}(s) = {formula}$ has $G_{name}'(1) = {tex.number(G.mean)}$ and "
        source += f"$G_{name}''(1) = {tex.number(G.second)}$"
    return Count(name, law, words, formula, source, G.mean, G.variance, G), G


def _poisson(draw: Draw) -> Count:
    mean = Fraction(draw.integer(2, 6))
    words, formula = f"is Poisson with mean {mean}", f"e^{{{mean}(s - 1)}}"
    return Count("N", ("poisson", mean), words, formula, "Being Poisson", mean, mean)


def independent_sum(draw: Draw) -> Problem | None:
    """X + Y, X + 2Y or X + Y₁ + Y₂: one probability, the variance, and even or odd."""
    (X, GX), (Y, GY) = (_count(draw, name, draw.integer(0, 1)) for name in "XY")
    scale, copies = draw.choice([(1, 1), (2, 1), (1, 2)])
    k, parity = draw.integer(2, 3), draw.choice(["even", "odd"])
    first, once = GX.series(k), GY.series(k)
    doubled = [Fraction(0) if j % 2 else once[j // 2] for j in range(k + 1)]
    twice = product(once, once)[: k + 1]
    total, factor, rest, confused = {
        (1, 1): ("X + Y", "G_Y(s)", once, once),
        (2, 1): ("X + 2Y", "G_Y(s^2)", doubled, twice),
        (1, 2): ("X + Y_1 + Y_2", "G_Y(s)^2", twice, doubled),
    }[scale, copies]
    pairs = [(a, b) for a, b in zip(first, reversed(rest), strict=True) if a and b]
    signs = GX(-1), GY((-1) ** scale) ** copies
    if len(pairs) < 2 or X.law == Y.law or not all(signs):
        return None
    unlike = "Doubling one count is not the same as adding two independent copies of it."
    terms = " + ".join(rf"{tex.number(a)} \cdot {tex.number(b)}" for a, b in pairs)
    chance = number_part(
        rf"Find $\Pr(Z = {k})$.",
        "probability",
        product(first, rest)[k],
        [
            f"By independence, $Z$ has the generating function $G(s) = G_X(s)\\, {factor}$, where"
            + tex.display(X.line, Y.line),
            f"As far as the term in $s^{k}$, the two factors are"
            + tex.display(written(first))
            + f"and{tex.display(written(rest))}",
            f"Collect the products whose powers add up to {k}:{tex.display(terms)}",
        ],
        [
            (product(first, confused)[k], unlike),
            (pairs[0][0] * pairs[0][1], f"That is only one of the ways to make {k}."),
        ],
    )
    weight = scale**2 * copies
    spread = tex.combination([(1, r"\operatorname{Var}(X)"), (weight, r"\operatorname{Var}(Y)")])
    variance = number_part(
        r"Find $\operatorname{Var}(Z)$.",
        "variance",
        X.variance + weight * Y.variance,
        [
            f"{X.moments} {Y.moments}",
            "The variances of independent counts add"
            + (", and doubling a count multiplies its variance by 4" if scale > 1 else "")
            + f". That gives{tex.display(spread)}",
        ],
        [(X.variance + scale * copies**2 * Y.variance, unlike)],
    )
    found = f"At $s = -1$, the factors $G_X(s)$ and ${factor}$ are "
    found += f"${tex.number(signs[0])}$ and ${tex.number(signs[1])}$. Multiply them:"
    independent = "$X$ and $Y$ are independent"
    if copies > 1:
        independent = "$X$, $Y_1$ and $Y_2$ are independent, and the last two are copies of $Y$"
    statement = (
        f"The count $X$ {X.words}. The count $Y$ {Y.words}. Let $Z = {total}$, where {independent}."
    )
    parts = [chance, variance, parity_part("Z", parity, signs[0] * signs[1], found)]
    facts = {"X": X.law, "Y": Y.law, "scale": scale, "copies": copies, "k": k, "parity": parity}
    return tidy_problem(statement, parts, facts, most=100)


def _composed(N: Count, X: Count, GX: Ratio, event: str) -> Part:
    """The probability that a random sum is zero, even or odd."""
    s = 0 if event == "zero" else -1
    inner = f"Here{tex.display(N.line, X.line)}So $G_X({s}) = {tex.number(GX(s))}$."
    rule = "$Z$ has the generating function $G(s) = G_N(G_X(s))$."
    question = r"Find $\Pr(Z = 0)$."
    opening = [f"The random sum {rule} We want its constant term, $G(0)$.", inner]
    empty = "That allows only for a sum with no terms. The terms may also all be 0."
    if N.G is None:
        exponent = N.mean * (1 - GX(0))
        return number_part(
            r"Write $\Pr(Z = 0)$ as $e^{-a}$, and find $a$.",
            "value of a",
            exponent,
            [*opening, f"Put this into $G_N$, to get $e^{{{N.mean}({tex.number(GX(0))} - 1)}}$."],
            [(N.mean, empty), (-exponent, "The minus sign is already there, in front of a.")],
        )
    if s:
        found = f"The random sum {rule} {inner} Put this into $G_N$:"
        return parity_part("Z", event, N.G(GX(s)), found)
    steps = [*opening, f"Put this into $G_N$: we need $G_N{bracket(GX(0))}$."]
    swapped = "The functions are the wrong way round. That of the number of terms goes outside."
    slips = [(N.G(0), empty), (GX(N.G(0)), swapped)]
    return number_part(question, "probability", N.G(GX(0)), steps, slips)


#: What N counts, what X counts, and what Z counts.
STORIES = (
    ("customers at a stall in an hour", "pears that a customer buys", "pears sold in the hour"),
    ("nests in a hedge", "eggs in a nest", "eggs in the hedge"),
    ("bonus turns in a game", "points scored in a bonus turn", "points scored in bonus turns"),
    ("pages that a clerk writes in an hour", "blots on a page", "blots made in the hour"),
)


def random_sum(draw: Draw) -> Problem | None:
    """The mean and variance of a random sum, and the chance that it is zero, even or odd."""
    N = _poisson(draw) if draw.integer(0, 3) == 0 else _count(draw, "N", draw.integer(0, 1))[0]
    X, GX = _count(draw, "X", 0)
    event = draw.choice(["zero", "zero", "even", "odd"]) if N.G else "zero"
    if event != "zero" and not GX(-1):
        return None
    within, between = N.mean * X.variance, N.variance * X.mean**2
    mean = number_part(
        "Find $E[Z]$.",
        "mean",
        N.mean * X.mean,
        [
            f"{N.moments} {X.moments}",
            "The number of terms is independent of the terms, so $E[Z] = E[N]\\, E[X]$.",
        ],
        [(N.mean + X.mean, "That is the mean of N + X. Here N is the number of terms.")],
    )
    variance = number_part(
        r"Find $\operatorname{Var}(Z)$.",
        "variance",
        within + between,
        [
            r"The terms vary, which gives $E[N] \operatorname{Var}(X) = " f"{tex.number(within)}$.",
            r"Their number varies too, which adds $\operatorname{Var}(N)\, E[X]^2 = "
            f"{tex.number(between)}$.",
        ],
        [
            (within, "That would be right for a fixed number of terms. Their number varies too."),
            (within + N.variance * X.mean, "The mean of one term must be squared."),
        ],
    )
    groups, each, total = draw.choice(STORIES)
    statement = (
        f"The number $N$ of {groups} {N.words}. The number $X$ of {each} {X.words}. The copies "
        "of $X$ are independent of each other and of $N$. "
        f"Let $Z$ be the total number of {total}."
    )
    parts = [mean, variance, _composed(N, X, GX, event)]
    return tidy_problem(statement, parts, {"N": N.law, "X": X.law, "event": event}, most=81)
