"""What is asked of any generating function: a mean, a variance and the chance of an even value."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ... import tex, working
from ...problem import Part, Problem
from .series import Ratio, derivative_at_one, written

Slips = Sequence[tuple[Fraction, str]]


def number_part(question: str, what: str, answer: Fraction, steps: list[str], slips: Slips) -> Part:
    """A part whose last step gives `what`."""
    steps = [*steps, f"So the {what} is ${tex.number(answer)}$."]
    return Part(question, f"The {what}, as a fraction or whole number", answer, steps, slips)


def tidy_problem(
    statement: str, parts: Sequence[Part], facts: Mapping[str, Any], most: int
) -> Problem | None:
    """The problem, unless an answer is 0 or is unfit for paper."""
    answers = [part.answer for part in parts]
    if all(answers) and working.is_tidy(answers, most):
        return Problem(statement, parts, facts)
    return None


def _differentiated(G: Ratio, weights: Sequence[int]) -> str:
    """A derivative of BG = A, at 1. The weights are a row of Pascal's triangle."""
    order = len(weights) - 1
    terms = [
        (weight * derivative_at_one(G.bottom, order - k), ("", "G'(1)", "G''(1)")[k])
        for k, weight in enumerate(weights)
    ]
    right = tex.number(derivative_at_one(G.top, order))
    return tex.display(f"{tex.combination(reversed(terms))} = {right}")


def mean_part(name: str, G: Ratio) -> Part:
    G = G.cleared()
    steps = [
        "The mean is $G'(1)$. To avoid the quotient rule, write $BG = A$, where"
        + tex.display(f"A(s) = {written(G.top)}", f"B(s) = {written(G.bottom)}"),
        "Differentiating gives $BG' + B'G = A'$. Put $s = 1$, and use $G(1) = 1$:"
        + _differentiated(G, [1, 1]),
    ]
    slips = [
        (
            derivative_at_one(G.top, 1) / sum(G.bottom),
            "The denominator depends on s too, so it must also be differentiated.",
        ),
        (G.series(1)[1], "That is the derivative at 0. The mean is the derivative at 1."),
    ]
    return number_part(f"Find $E[{name}]$.", "mean", G.mean, steps, slips)


def variance_part(name: str, G: Ratio) -> Part:
    """It follows `mean_part`, and goes on from that working."""
    G = G.cleared()
    terms = tex.combination([(G.second, ""), (G.mean, ""), (-(G.mean**2), "")])
    steps = [
        "Differentiating again gives $BG'' + 2B'G' + B''G = A''$. At $s = 1$,"
        + _differentiated(G, [1, 2, 1]),
        f"Put in $G'(1) = {tex.number(G.mean)}$, to get $G''(1) = {tex.number(G.second)}$.",
        f"That is $E[{name}({name} - 1)]$, so add the mean and subtract its square:"
        + tex.display(rf"\operatorname{{Var}}({name}) = {terms}"),
    ]
    slips = [
        (G.second - G.mean**2, "The second derivative at 1 falls short of the mean square."),
        (G.second + G.mean, "That is the mean square. The variance is measured from the mean."),
        (G.second, "That is the second derivative at 1. Two more terms are needed."),
    ]
    question = rf"Find $\operatorname{{Var}}({name})$."
    return number_part(question, "variance", G.variance, steps, slips)


def parity_part(name: str, parity: str, signed: Fraction, found: str = "") -> Part:
    """`signed` is G(−1), and `found` is any working for it."""
    sign = 1 if parity == "even" else -1
    steps = [
        "At $s = -1$, the even values count $+1$ and the odd values count $-1$. The two "
        "probabilities add up to 1, so"
        + tex.display(rf"\Pr({name} \text{{ is {parity}}}) = \frac{{1 {'+-'[sign < 0]} G(-1)}}2"),
        (found or "Put $s = -1$ into the generating function:")
        + tex.display(f"G(-1) = {tex.number(signed)}"),
    ]
    slips = [
        ((1 - sign * signed) / 2, f"That is the chance that it is not {parity}. Check the sign."),
        (signed, "That is G(−1), which is the chance of even less the chance of odd."),
        (Fraction(1, 2), "Even and odd values need not be equally likely. Try s = −1."),
    ]
    question = f"Find the probability that ${name}$ is {parity}."
    return number_part(question, "probability", (1 + sign * signed) / 2, steps, slips)
