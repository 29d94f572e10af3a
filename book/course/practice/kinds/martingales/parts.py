"""What the martingale problems share: a part with a number for its answer, and a mean in TeX."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ... import tex
from ...problem import Part

KNOWN = "It is a function of the history, with finitely many values, so its expectation is finite."


def number_part(
    question: str,
    what: str,
    answer: tex.Number,
    steps: Sequence[str],
    slips: Sequence[tuple[tex.Number, str]],
) -> Part:
    """A part whose last step gives `what`."""
    return Part(
        question,
        f"The {what}, as a fraction or whole number",
        Fraction(answer),
        [*steps, f"So the {what} is ${tex.number(answer)}$."],
        [(Fraction(wrong), reply) for wrong, reply in slips],
    )


def average(symbol: str, pairs: Iterable[tuple[Fraction, tex.Number]]) -> tuple[Fraction, str]:
    """The mean of some (probability, value) pairs, and a display that works it out."""
    possible = [(chance, value) for chance, value in pairs if chance]
    mean = sum((chance * value for chance, value in possible), Fraction(0))
    terms = [
        rf"{tex.number(chance)} \cdot "
        + (f"({tex.number(value)})" if value < 0 else tex.number(value))
        for chance, value in possible
    ]
    lines = [terms] if len(terms) <= 3 else [terms[:2], terms[2:]]  # four are too wide for a phone
    total = r" \\ &\qquad + ".join(" + ".join(line) for line in lines)
    return mean, tex.display(f"&{symbol}", rf"&\quad = {total}", rf"&\quad = {tex.number(mean)}")


def power(base: tex.Number, exponent: object) -> str:
    written = tex.number(base)
    return (written if base.denominator == 1 else f"({written})") + f"^{{{exponent}}}"
