"""The stories, and the Poisson and binomial arithmetic, that the problems share."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, exp, factorial
from typing import Any, NamedTuple

from ... import tex
from ...problem import Part

Slips = Sequence[tuple[Any, str]]
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
UPSIDE_DOWN = "That is a rate. A mean wait is 1 over a rate."


class Story(NamedTuple):
    """Two types of event, a word for either, what they do, and a mark that each may have."""

    one: str
    other: str
    event: str
    happen: str
    mark: str

    def stream(self, rate: tex.Number, unit: str) -> str:
        return (
            f"{self.event.capitalize()}s {self.happen} as a Poisson process of rate "
            f"${tex.number(rate)}$ {unit}."
        )

    def streams(self, rates: Sequence[int]) -> str:
        return (
            f"Two types of {self.event}, {self.one}s and {self.other}s, {self.happen} as "
            f"independent Poisson processes, of rates {tex.listed(rates)} an hour respectively."
        )


STORIES = (
    Story("car", "van", "vehicle", "pass a farm gate", "white"),
    Story("call", "email", "message", "reach a help desk", "urgent"),
    Story("letter", "parcel", "item", "arrive at a post office", "insured"),
    Story("walker", "cyclist", "visitor", "enter a park", "local"),
)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def weight(mean: int, count: int) -> Fraction:
    """A Poisson probability, without its exponential factor."""
    return Fraction(mean**count, factorial(count))


def weight_tex(mean: int, count: int) -> str:
    return rf"\frac{{{mean}^{count}}}{{{count}!}}"


def poisson(mean: int, count: int) -> float:
    return weight(mean, count) * exp(-mean)


def is_tiny(factor: Fraction, mean: int) -> bool:
    """Whether factor × exp(−mean) is under about 0.01. No float decides: 19/7 stands for e."""
    return 100 * factor < Fraction(19, 7) ** mean


def binomial(tries: int, count: int, p: Fraction) -> Fraction:
    return comb(tries, count) * p**count * (1 - p) ** (tries - count)


def binomial_tex(tries: int, count: int, p: Fraction) -> str:
    powers = [(p, count), (1 - p, tries - count)]
    return rf"\tbinom{{{tries}}}{{{count}}}" + "".join(
        rf"\left({tex.number(base)}\right)^{power}" for base, power in powers if power
    )


def exact_part(question: str, what: str, answer: Fraction, steps: list[str], slips: Slips) -> Part:
    """A part whose last step gives `what`."""
    steps = [*steps, f"So the {what} is ${tex.number(answer)}$."]
    return Part(question, f"The {what}, as a fraction or whole number", answer, steps, slips)


def decimal_part(
    question: str, factor: Fraction, mean: int, steps: list[str], slips: Slips, rest: bool = False
) -> Part:
    """A part whose answer is factor × exp(−mean), or with `rest`, 1 less that."""
    value, formula = factor * exp(-mean), tex.combination([(factor, f"e^{{-{mean}}}")])
    if rest:
        value, formula = 1 - value, f"1 - {formula}"
    last = f"So the probability is ${formula}$, which is {value:.4f} to four decimal places."
    return Part(question, "The probability", value, [*steps, last], slips, places=4)


def binomial_part(question: str, n: int, k: int, p: Fraction, why: list[str], slips: Slips) -> Part:
    """The probability that k of n events are of a sort. `why` shows that each has chance p."""
    step = f"The number that do is binomial, and we want {k} of the {n}:"
    ways = "That is for one choice of which events they are. Count the choices."
    return exact_part(
        question,
        "probability",
        binomial(n, k, p),
        [*why, step + tex.display(binomial_tex(n, k, p))],
        [*slips, (binomial(n, k, p) / comb(n, k), ways)],
    )
