"""Branching processes: the size of a generation, extinction, and the total number who live."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from . import parts
from .offspring import Finite, Geometric, Offspring, extinct_by, other_roots

STORIES = (
    "In a branching process, each individual has $X$ children",
    "Each plant of an annual weed leaves $X$ seedlings",
    "Early in an outbreak, each case of an illness causes $X$ new cases",
    "Each copy of a message gives rise to $X$ new copies",
    "Each piece in a game brings $X$ new pieces into play before it leaves the board",
)


def _finite(draw: Draw, most: int, denominators: Sequence[int]) -> Finite:
    """A distribution that allows no children and `most`, and usually each number between."""
    support = [k for k in range(most + 1) if k in (0, most) or draw.integer(0, 3)]
    return Finite(draw.row(most + 1, support, denominators))


def _geometric(draw: Draw) -> Geometric:
    """About half are geometric from 0, and the rest have their own chance of no children."""
    ratio = draw.chance(range(2, 9))
    return Geometric(draw.choice([1 - ratio, draw.chance()]), ratio)


def _problem(
    draw: Draw,
    G: Offspring,
    asked: Sequence[Part],
    facts: Mapping[str, Any],
    most: int,
    ancestors: int = 1,
    twist: str = "",
) -> Problem | None:
    """The problem, with a story, unless an answer is unfit for paper."""
    if not working.is_tidy([part.answer for part in asked], most):
        return None
    statement = (
        f"{draw.choice(STORIES)}, independently of all the others. {G.described()}{twist}"
        f"Let $Z_n$ be the size of generation $n$, with $Z_0 = {ancestors}$."
    )
    return Problem(statement, asked, {**asdict(G), **facts})


def generation_moments(draw: Draw) -> Problem | None:
    """The mean and variance of one generation."""
    G = _finite(draw, draw.integer(2, 4), (3, 4, 5, 6, 8))
    if G.mean.denominator > 4:
        return None
    n, k = draw.integer(2, 10 if G.mean == 1 else 4), draw.choice([1, 1, 2, 3])
    asked = [parts.generation_mean(G, n, k), parts.generation_variance(G, n, k)]
    return _problem(draw, G, asked, {"n": n, "ancestors": k}, 100, ancestors=k)


def _extinction_problem(draw: Draw, G: Finite, fates: Sequence[str]) -> Problem | None:
    if G.mean <= 1 or not other_roots(G):
        return None
    k, fate = draw.integer(2, 4), draw.choice(fates)
    first = parts.extinction(G)
    asked = [first, parts.several_ancestors(first.answer, k, fate)]
    return _problem(draw, G, asked, {"ancestors": k, "fate": fate}, 125)


def quadratic_extinction(draw: Draw) -> Problem | None:
    """Extinction with at most two children, from one ancestor and from several."""
    return _extinction_problem(draw, _finite(draw, 2, range(3, 13)), ["dies", "survives"])


def cubic_extinction(draw: Draw) -> Problem | None:
    """Extinction with up to three children, where the root 1 must be taken out."""
    G = _finite(draw, 3, (6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20))
    return _extinction_problem(draw, G, list(parts.FATES))


def doomed_family(draw: Draw) -> Problem | None:
    """A subcritical family: how soon it dies out, and how many ever live."""
    G = _finite(draw, draw.integer(2, 3), (4, 5, 6, 8)) if draw.integer(0, 3) else _geometric(draw)
    n, exactly, k = draw.integer(2, 3), draw.integer(0, 1) == 1, draw.integer(2, 6)
    if G.mean >= 1 or not working.is_tidy([extinct_by(G, n)], 256):
        return None
    question = (
        f"Suppose instead that $Z_0 = {k}$. Find the expected total number in all generations, "
        "including generation 0."
    )
    asked = [
        parts.early_extinction(G, n, exactly, [G.function_step()]),
        parts.mean_total(question, G.mean, k, G.mean_step()),
    ]
    return _problem(draw, G, asked, {"n": n, "exactly": exactly, "ancestors": k}, 256)


def geometric_offspring(draw: Draw) -> Problem | None:
    """Geometric offspring, with a condition on one generation and a random start."""
    G, n = _geometric(draw), draw.integer(2, 3)
    if G.mean <= 1 or not working.is_tidy([G.one, extinct_by(G, n)], 100):
        return None
    wanted = draw.choice(["mean", "extinction"])
    counts = sorted(draw.sample(range(1, 5), draw.integer(2, 3)))
    first = parts.extinction(G)
    asked = [
        first,
        parts.early_extinction(G, n, False, ["Use the function $G$ from the first part."]),
        parts.given_alive(G, n, wanted),
        parts.random_ancestors(first.answer, counts),
    ]
    return _problem(draw, G, asked, {"n": n, "wanted": wanted, "counts": counts}, 130)


def _threshold(G: Finite) -> Part:
    steps = [
        f"Before any are removed, the mean is $E[X] = {G.moment_sum(1)}$.",
        r"Each is kept with probability $\alpha$, so the number kept has the mean "
        rf"$\mu = {tex.number(G.mean)} \alpha$.",
        r"The number kept is not always 1, so extinction is certain just when $\mu \le 1$.",
    ]
    return parts.number_part(
        r"Find the greatest $\alpha$ for which the population is certain to die out.",
        "greatest value",
        1 / G.mean,
        steps,
        [(1 - 1 / G.mean, "That is the probability of being removed, and not of being kept.")],
    )


def thinned_family(draw: Draw) -> Problem | None:
    """Only some children are kept: the threshold, and what happens on each side of it."""
    G = Finite(draw.row(3, draw.choice([(0, 2), (1, 2), (0, 1, 2)]), (3, 4, 5, 6, 8, 9, 10)))
    high = draw.choice([Fraction(b - 1, b) for b in (3, 4, 5, 6)])
    low, k = draw.chance(), draw.integer(2, 6)
    kept = G.thinned(high)
    if low * G.mean > Fraction(9, 10) or kept.mean <= 1 or not working.is_tidy(kept.p, 50):
        return None
    inner = tex.combination([(1 - high, ""), (high, "s")])
    composed = tex.combination(zip(G.p, ["", "u", "u^2"], strict=True))
    thinning = (
        "Count only those who are kept. Each newcomer adds 0 or 1 to this count, with the "
        f"generating function $u = {inner}$. Their number is random, so expand ${composed}$."
    )
    unthinned = (other_roots(G)[0], "That is the answer when none is removed.")
    total = (
        rf"Now let $\alpha = {tex.number(low)}$, and suppose instead that $Z_0 = {k}$. Find the "
        "expected total of all the $Z_n$, including $Z_0$."
    )
    mean = (
        rf"Now $\mu = {tex.number(G.mean)} \times {tex.number(low)} = {tex.number(low * G.mean)}$."
    )
    asked = [
        _threshold(G),
        parts.extinction(
            kept,
            rf"Find the probability that it dies out when $\alpha = {tex.number(high)}$.",
            [thinning],
            [unthinned],
        ),
        parts.mean_total(total, low * G.mean, k, mean),
    ]
    twist = (
        r"But each of these newcomers is kept only with probability $\alpha$, independently. "
        "Otherwise it is removed at once, and is never counted. Generation 0 is always kept. "
    )
    return _problem(draw, G, asked, {"high": high, "low": low, "ancestors": k}, 40, twist=twist)


KIND = Kind(
    "Branching processes",
    23,
    "book/by-hand-branching",
    [
        [generation_moments, quadratic_extinction],
        [cubic_extinction, doomed_family],
        [geometric_offspring, thinned_family],
    ],
)
