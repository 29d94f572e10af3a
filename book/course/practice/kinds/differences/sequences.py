"""Difference equations on their own, with no chain behind them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem

ROOTS = [Fraction(z) for z in ("-2", "-1", "-1/2", "1/3", "1/2", "2/3", "2", "3")]
SMALL = (-4, -3, -2, -1, 1, 2, 3, 4)
#: The particular solution to try, and why, by the number of times that 1 is a root.
TRIALS = (
    ("", "1 is not a root"),
    ("i", "1 is a simple root"),
    ("i^2", "1 is a double root"),
)


def power(base: Fraction, exponent: int | str) -> str:
    """In TeX, with brackets where they are needed."""
    plain = base > 0 and base.denominator == 1
    return f"{base if plain else tex.row([base])}^{{{exponent}}}"


def formula(terms: Iterable[tuple[tex.Number, str]]) -> str:
    """As `tex.combination`, with a dot between a factor and a power of a whole number."""
    return tex.combination(
        (c, rf"\cdot {symbol}" if symbol[:1].isdigit() and abs(c) != 1 else symbol)
        for c, symbol in terms
    )


def _term(name: str, k: int, answer: Fraction, steps: list[str], slips: list[Fraction]) -> Part:
    """Ask for one term. The slips are to leave out the particular solution, or to add it last."""
    replies = (
        "That solves the equation without its constant term. Add a particular solution.",
        "Add the particular solution first, and only then fit the starting values.",
        "That is the term before. The sequence starts at term 0.",
    )
    return Part(
        f"Find a formula for ${name}_i$, and use it to find ${name}_{k}$.",
        f"Term {k}, as a whole number or a fraction",
        answer,
        [*steps, f"Put $i = {k}$, to get ${name}_{k} = {tex.number(answer)}$."],
        list(zip(slips, replies, strict=True)),
    )


def first_order(draw: Draw) -> Problem | None:
    """Each term is a multiple of the one before, plus a constant."""
    a, c, c1, k = draw.choice(ROOTS), draw.choice(SMALL), draw.choice(SMALL), draw.integer(4, 6)
    b, first, answer = c * (1 - a), c + c1, c + c1 * a**k
    if a == -1 or not answer or not working.is_tidy([answer], 81):
        return None
    x = draw.choice("xuy")
    steps = [
        f"Without the constant term, each term is ${tex.number(a)}$ times the one before. So the "
        f"homogeneous equation has the solution $c_1 {power(a, 'i')}$.",
        "The multiplier is not 1, so try a constant $c$ as a particular solution:"
        + tex.display(f"c = {tex.combination([(a, 'c'), (b, '')])}")
        + f"This gives $c = {c}$.",
        f"Add the two. At $i = 0$ we need ${tex.combination([(1, 'c_1'), (c, '')])} = {first}$, so"
        + tex.display(f"{x}_i = {formula([(c1, power(a, 'i')), (c, '')])}"),
    ]
    slips = [first * a**k, first * a**k + c, c + c1 * a ** (k - 1)]
    return Problem(
        rf"A sequence has ${x}_0 = {first}$ and, for $i \ge 0$,"
        + tex.display(f"{x}_{{i+1}} = {tex.combination([(a, f'{x}_i'), (b, '')])}"),
        [_term(x, k, answer, steps, slips)],
        {"multiplier": a, "constant": b, "first": first, "term": k},
    )


def _without_constant(alphas: Sequence[Fraction], first: Sequence[Fraction], k: int) -> Fraction:
    """Term k, if the right side were 0."""
    before, now = first
    for _ in range(k):
        before, now = now, -(alphas[1] * now + alphas[2] * before) / alphas[0]
    return before


def second_order(draw: Draw) -> Problem | None:
    """Two starting values, and roots that may be equal, or 1, or both."""
    a, b = draw.sample(ROOTS, 2)
    one = Fraction(1)
    z1, z2 = draw.choice([(a, b), (a, a), (one, b), (one, one)])
    ones = [z1, z2].count(one)
    c1, c2, k = draw.choice(SMALL), draw.choice(SMALL), draw.integer(4, 6)
    c = draw.choice(SMALL if ones == 2 else (0, 0, -2, -1, 1, 2, 3))

    def term(i: int) -> Fraction:
        return c1 * z1**i + c2 * (i if z1 == z2 else 1) * z2**i + c * Fraction(i) ** ones

    scale = z1.denominator * z2.denominator
    alphas = [scale * one, -scale * (z1 + z2), scale * z1 * z2]
    gain = (sum(alphas), alphas[0] - alphas[2], alphas[0] + alphas[2])[ones]
    first, answer = [term(0), term(1)], term(k)
    if not answer or not working.is_tidy(first, 3) or not working.is_tidy([answer], 81):
        return None
    x = draw.choice("xuy")
    bases = ["" if z == 1 else power(z, "i") for z in (z1, z2)]
    if z1 == z2:
        bases[1] = rf"i \cdot {bases[1]}" if bases[1] else "i"
    trial, why = TRIALS[ones]
    roots = f"the double root ${tex.number(z1)}$"
    if z1 != z2:
        roots = f"the roots ${tex.number(z1)}$ and ${tex.number(z2)}$"
    steps = [
        "Try $z^i$ in the homogeneous equation. The auxiliary equation is"
        + tex.display(f"{tex.combination(zip(alphas, ['z^2', 'z', ''], strict=True))} = 0")
        + f"It has {roots}, so the homogeneous equation has the general solution"
        + tex.display(f"c_1 {bases[0]} + c_2 {bases[1]}")
    ]
    if c:
        steps.append(
            f"Since {why}, try ${x}_i = c{trial}$ as a particular solution. The left side becomes "
            f"${tex.combination([(gain, 'c')])}$, so $c = {c}$. Add "
            f"${tex.combination([(c, trial)])}$ to the general solution."
        )
    at_0 = [(1, "c_1"), (int(z1 != z2), "c_2"), (0 if ones else c, "")]
    at_1: list[tuple[tex.Number, str]] = [(z1, "c_1"), (z2, "c_2"), (c, "")]
    steps.append(
        "Now fit the starting values, at $i = 0$ and $i = 1$:"
        + tex.display(
            f"{tex.combination(at_0)} = {tex.number(first[0])}",
            f"{tex.combination(at_1)} = {tex.number(first[1])}",
        )
        + f"So $c_1 = {c1}$ and $c_2 = {c2}$, and"
        + tex.display(f"{x}_i = {formula([(c1, bases[0]), (c2, bases[1]), (c, trial)])}")
    )
    bare = _without_constant(alphas, first, k)
    left = tex.combination(zip(alphas, [f"{x}_{{i+1}}", f"{x}_i", f"{x}_{{i-1}}"], strict=True))
    return Problem(
        f"A sequence has ${x}_0 = {tex.number(first[0])}$, ${x}_1 = {tex.number(first[1])}$ and, "
        rf"for $i \ge 1$,{tex.display(f'{left} = {tex.number(c * gain)}')}",
        [_term(x, k, answer, steps, [bare, bare + c * k**ones, term(k - 1)])],
        {"coefficients": alphas, "constant": c * gain, "first": first, "term": k},
    )
