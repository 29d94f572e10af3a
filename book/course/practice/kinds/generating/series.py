"""Polynomials in s, as their coefficients from the constant term up, and ratios of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, perm

from ... import tex

Polynomial = Sequence[tex.Number]


def power(base: str, exponent: int) -> str:
    return {0: "", 1: base}.get(exponent, f"{base}^{{{exponent}}}")


def bracket(value: tex.Number) -> str:
    return rf"\left({tex.number(value)}\right)"


def written(polynomial: Polynomial) -> str:
    return tex.combination((each, power("s", k)) for k, each in enumerate(polynomial))


def product(*factors: Polynomial) -> list[Fraction]:
    found = [Fraction(1)]
    for factor in factors:
        before, found = found, [Fraction(0)] * (len(found) + len(factor) - 1)
        for i, a in enumerate(before):
            for j, b in enumerate(factor):
                found[i + j] += a * b
    return found


def value(polynomial: Polynomial, s: tex.Number) -> Fraction:
    return Fraction(sum(each * s**k for k, each in enumerate(polynomial)))


def derivative_at_one(polynomial: Polynomial, order: int) -> Fraction:
    return Fraction(sum(each * perm(k, order) for k, each in enumerate(polynomial)))


@dataclass(frozen=True)
class Ratio:
    """A generating function. Its denominator is positive at 0."""

    top: Polynomial
    bottom: Polynomial = (1,)

    def __call__(self, s: tex.Number) -> Fraction:
        return value(self.top, s) / value(self.bottom, s)

    def __str__(self) -> str:
        whole = self.cleared()
        return rf"\frac{{{written(whole.top)}}}{{{written(whole.bottom)}}}"

    def cleared(self) -> "Ratio":
        """The same function, with whole coefficients."""
        scale = [lcm(*(each.denominator for each in (*self.top, *self.bottom)))]
        return Ratio(product(self.top, scale), product(self.bottom, scale))

    def series(self, last: int) -> list[Fraction]:
        """The coefficients, as far as that of s to the power `last`."""
        found: list[Fraction] = []
        for each in [*self.top, *[0] * last][: last + 1]:
            earlier = sum(a * b for a, b in zip(self.bottom[1:], reversed(found), strict=False))
            found.append(Fraction(each - earlier) / self.bottom[0])
        return found

    @property
    def mean(self) -> Fraction:
        return (derivative_at_one(self.top, 1) - derivative_at_one(self.bottom, 1)) / sum(self.top)

    @property
    def second(self) -> Fraction:
        """The second derivative at 1."""
        gap = derivative_at_one(self.top, 2) - derivative_at_one(self.bottom, 2)
        return (gap - 2 * derivative_at_one(self.bottom, 1) * self.mean) / sum(self.top)

    @property
    def variance(self) -> Fraction:
        return self.second + self.mean - self.mean**2
