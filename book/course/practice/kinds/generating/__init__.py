"""Generating functions. Here are the problems about a single count."""

from fractions import Fraction
from math import gcd

from ... import tex
from ...draws import Draw
from ...problem import Kind, Problem
from .parts import mean_part, number_part, parity_part, tidy_problem, variance_part
from .series import Ratio, bracket, power, product, written
from .sums import independent_sum, random_sum
from .times import first_passage, hitting_time


def to_a_function(draw: Draw) -> Problem | None:
    """Sum a geometric tail after one exceptional value, and put in two values of s."""
    head, ratio, s = draw.chance(), draw.chance((2, 3, 4, 5)), draw.chance((2, 3))
    lone = draw.integer(0, 1)
    start, parity = draw.integer(lone + 1, 2), draw.choice(["even", "odd"])
    first = (1 - head) * (1 - ratio)
    top: list[tex.Number] = [*[0] * lone, head, -head * ratio, 0]
    del top[start + 1 :]
    top[start] += first
    G, tail = Ratio(top, [1, -ratio]), Ratio([*[0] * start, first], [1, -ratio])
    if head == 1 - ratio or not G(-1):
        return None
    term = tex.combination([(head, power("s", lone))])
    function = number_part(
        f"Find the generating function $G(s)$ of $X$, and give $G{bracket(s)}$.",
        "value",
        G(s),
        [
            rf"Multiply each $\Pr(X = k)$ by $s^k$, and add. The terms with $k \ge {start}$ form a "
            f"geometric series, with first term ${written(tail.top)}$ and ratio "
            f"${written([0, ratio])}$.",
            f"Sum it, and add the term for $k = {lone}$:{tex.display(f'G(s) = {term} + {tail}')}",
            f"As a check, $G(1) = 1$. Now put $s = {tex.number(s)}$.",
        ],
        [
            (tail(s), f"The value {lone} has a term too."),
            (G(s) - tail(s) + tail(s) / s**start, "Which power of s is in the series' first term?"),
        ],
    )
    law = tex.display(
        rf"\Pr(X = {lone}) &= {tex.number(head)}",
        rf"\Pr(X = k) &= {tex.number(first)} {bracket(ratio)}^{{k-{start}}}",
    )
    statement = rf"A count $X$ has{law}for $k \ge {start}$, and takes no other values."
    facts = {"lone": lone, "head": head, "start": start, "ratio": ratio, "s": s, "parity": parity}
    return tidy_problem(statement, [function, parity_part("X", parity, G(-1))], facts, most=50)


def from_a_function(draw: Draw) -> Problem | None:
    """Find the constant in a generating function, and read off a coefficient."""
    a, b, shift = draw.integer(1, 4), draw.integer(1, 4), draw.integer(0, 2)
    if gcd(a, b) > 1:
        return None
    front = f"c {power('s', shift)}"
    pole: int | None
    if draw.integer(0, 1):
        n, pole = draw.integer(2, 4), None
        core, j = Ratio(product(*[[a, b]] * n)), draw.integer(1, n - 1)
        formula = f"{front} ({written([a, b])})^{n}"
        expansion = f"By the binomial theorem, $({written([a, b])})^{n}$ begins"
    else:
        n, pole = 1, draw.integer(2, 5)
        core, j = Ratio([a, b], [pole, -1]), draw.integer(1, 2)
        formula = rf"\frac{{{front} ({written([a, b])})}}{{{pole} - s}}"
        geometric = written(Ratio([1], core.bottom).series(j))
        expansion = (
            "Take out a factor, and use the geometric series:"
            + tex.display(rf"\frac1{{{pole} - s}} = {geometric} + \cdots")
            + f"Multiplied by ${written([a, b])}$, this begins"
        )
    c, k, terms = 1 / core(1), shift + j, core.series(shift + j)
    constant = number_part(
        "Find $c$.",
        "constant",
        c,
        [
            "The probabilities add up to 1, so $G(1) = 1$.",
            f"Putting $s = 1$ gives ${tex.combination([(core(1), 'c')])} = 1$.",
        ],
        [(1 / core(0), "The probabilities are added up by putting s = 1, and not s = 0.")],
    )
    chance = number_part(
        rf"Find $\Pr(X = {k})$.",
        "probability",
        c * terms[j],
        [
            f"We want the coefficient of ${power('s', k)}$ in $G(s)$.",
            expansion + tex.display(rf"{written(terms[: j + 1])} + \cdots"),
            f"There is a factor ${front.strip()}$ in front, so take the coefficient of "
            f"${power('s', j)}$ here, and multiply it by $c$.",
        ],
        [
            (terms[j], "The constant c multiplies every coefficient."),
            (c * terms[k], "The power of s in front shifts every term along."),
        ],
    )
    statement = (
        f"A count $X$ has the generating function{tex.display(f'G(s) = {formula}')}"
        "where $c$ is a constant."
    )
    facts = {"a": a, "b": b, "n": n, "shift": shift, "pole": pole, "k": k}
    return tidy_problem(statement, [constant, chance], facts, most=130) if c != 1 else None


def mean_and_variance(draw: Draw) -> Problem | None:
    """Differentiate a rational function twice."""
    support = draw.sample(range(4), draw.integer(1, 2))
    ratios = [draw.chance((2, 3, 4, 5)) for _ in range(draw.integer(1, 2))]
    top = product(draw.row(4, support, (2, 3, 4)), *([1 - r] for r in ratios))
    G = Ratio(top, product(*([Fraction(1), -r] for r in ratios))).cleared()
    if G.bottom[0] > 24:
        return None
    statement = f"A count $X$ has the generating function{tex.display(f'G(s) = {G}')}"
    parts = [mean_part("X", G), variance_part("X", G)]
    return tidy_problem(statement, parts, {"top": G.top, "bottom": G.bottom}, most=36)


KIND = Kind(
    "Generating functions",
    22,
    "book/by-hand-generating",
    [
        [to_a_function, from_a_function, mean_and_variance],
        [independent_sum, random_sum],
        [hitting_time, first_passage],
    ],
)
