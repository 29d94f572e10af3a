"""Offspring distributions, finite or geometric, and how each is written on a script."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, lcm

from ... import tex


def polynomial(coefficients: Sequence[tex.Number], descending: bool = False) -> str:
    """The coefficients begin with the constant, whichever way the terms are written."""
    terms = [(c, ("", "s", f"s^{k}")[min(k, 2)]) for k, c in enumerate(coefficients)]
    return tex.combination(reversed(terms) if descending else terms)


def power(base: Fraction, exponent: int) -> str:
    if exponent == 1:
        return tex.number(base)
    inside = base if base.denominator == 1 else rf"\left({tex.number(base)}\right)"
    return f"{inside}^{{{exponent}}}"


def _whole(values: Sequence[Fraction]) -> list[int]:
    scale = lcm(*(value.denominator for value in values))
    return [int(value * scale) for value in values]


def _factor(root: Fraction) -> str:
    return f"({polynomial([-root.numerator, root.denominator], descending=True)})"


@dataclass(frozen=True)
class Finite:
    """There are k children with probability `p[k]`. The last entry is positive."""

    p: Sequence[Fraction]

    def __call__(self, s: Fraction) -> Fraction:
        return Fraction(sum(chance * s**k for k, chance in enumerate(self.p)))

    def moment(self, order: int) -> Fraction:
        return Fraction(sum(chance * k**order for k, chance in enumerate(self.p)))

    def moment_sum(self, order: int) -> str:
        terms = [chance * k**order for k, chance in enumerate(self.p) if k and chance]
        working = f"{' + '.join(map(tex.number, terms))} = " if len(terms) > 1 else ""
        return working + tex.number(self.moment(order))

    @property
    def mean(self) -> Fraction:
        return self.moment(1)

    def described(self) -> str:
        counts = [k for k, chance in enumerate(self.p) if chance]
        chances = tex.listed([f"${tex.number(self.p[k])}$" for k in counts])
        return (
            f"Here $X$ is {tex.listed(counts, 'or')}, with probabilities {chances} respectively. "
        )

    def function_step(self) -> str:
        return "The offspring generating function is" + tex.display(f"G(s) = {polynomial(self.p)}")

    def mean_step(self) -> str:
        return rf"The offspring mean is $\mu = \sum_k k p_k = {self.moment_sum(1)}$."

    def equation(self) -> list[int]:
        """The coefficients of G(s) − s, cleared of fractions."""
        return _whole([chance - (k == 1) for k, chance in enumerate(self.p)])

    def thinned(self, kept: Fraction) -> "Finite":
        """The children who are kept, of a parent who has at most two."""
        none, both = self(1 - kept), self.p[2] * kept**2
        return Finite([none, 1 - none - both, both])


@dataclass(frozen=True)
class Geometric:
    """No child with probability `none`. From one child on, the probabilities fall by `ratio`."""

    none: Fraction
    ratio: Fraction

    @property
    def one(self) -> Fraction:
        return (1 - self.none) * (1 - self.ratio)

    @property
    def mean(self) -> Fraction:
        return (1 - self.none) / (1 - self.ratio)

    def __call__(self, s: Fraction) -> Fraction:
        return self.none + self.one * s / (1 - self.ratio * s)

    def _cleared(self) -> list[int]:
        """The a, b, c and d of G(s) = (a + bs)/(c + ds)."""
        return _whole([self.none, self.one - self.none * self.ratio, Fraction(1), -self.ratio])

    def described(self) -> str:
        none, falls = tex.number(self.none), rf"\left({tex.number(self.ratio)}\right)"
        if self.none + self.ratio == 1:
            return rf"Here $\Pr(X = k) = {none} {falls}^k$ for $k \ge 0$. "
        return (
            rf"Here $\Pr(X = 0) = {none}$, and "
            rf"$\Pr(X = k) = {tex.number(self.one)} {falls}^{{k-1}}$ for $k \ge 1$. "
        )

    def function_step(self) -> str:
        a, b, c, d = self._cleared()
        series = rf"\frac{{{polynomial([0, self.one])}}}{{{polynomial([1, -self.ratio])}}}"
        return r"Sum the geometric series of the terms with $k \ge 1$:" + tex.display(
            f"G(s) = {tex.number(self.none)} + {series}",
            rf"= \frac{{{polynomial([a, b])}}}{{{polynomial([c, d])}}}",
        )

    def mean_step(self) -> str:
        a, b, c, d = self._cleared()
        slope = rf"G'(s) = \frac{{{b * c - a * d}}}{{({polynomial([c, d])})^2}}"
        mean = rf"So the offspring mean is $\mu = G'(1) = {tex.number(self.mean)}$."
        return f"Differentiate:{tex.display(slope)}{mean}"

    def equation(self) -> list[int]:
        """The coefficients of G(s) − s, cleared of fractions."""
        a, b, c, d = self._cleared()
        return [a, b - c, -d]


Offspring = Finite | Geometric


def extinct_by(G: Offspring, n: int) -> Fraction:
    return G(extinct_by(G, n - 1)) if n else Fraction(0)


def other_roots(G: Offspring) -> list[Fraction]:
    """The roots of G(s) = s other than 1, the greatest first, or none if they are irrational."""
    constant, *_, second, leading = equation = G.equation()
    if len(equation) == 3:
        return [Fraction(constant, leading)]
    middle = leading + second
    discriminant = middle**2 + 4 * leading * constant
    root = isqrt(discriminant)
    both = [Fraction(sign * root - middle, 2 * leading) for sign in (1, -1)]
    return both if root**2 == discriminant else []


def factorised(G: Offspring) -> str:
    """G(s) = s, solved by taking out s − 1. It is a quadratic or a cubic, with rational roots."""
    equation = G.equation()
    quotient = [sum(equation[k:]) for k in range(1, len(equation))]
    lines = [
        f"0 = {polynomial(equation, descending=True)}",
        f"= (s - 1)({polynomial(quotient, descending=True)})",
    ]
    if len(equation) == 4:
        first, second = other_roots(G)
        common = equation[-1] // (first.denominator * second.denominator)
        lines.append(f"= {tex.combination([(common, '(s - 1)')])}{_factor(first)}{_factor(second)}")
    return tex.display(*lines)
