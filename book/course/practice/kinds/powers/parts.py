"""The working for a three-state power: its eigenvalues, its constants, a value or a limit."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ... import tex, working
from ...problem import Matrix, Part

LETTERS = (r"\alpha", r"\beta", r"\gamma")
#: θ/π, from 2 cos θ.
ANGLES = {-1: Fraction(2, 3), 0: Fraction(1, 2), 1: Fraction(1, 3)}
ONE = Fraction(1)


class Spectrum(NamedTuple):
    """A matrix, with the sum and the product of its eigenvalues other than 1."""

    P: Matrix
    total: Fraction
    product: Fraction

    @property
    def roots(self) -> tuple[Fraction, Fraction]:
        """Those two, the greater first, if they are rational."""
        apart = _root(self.total**2 - 4 * self.product)
        return (self.total + apart) / 2, (self.total - apart) / 2

    def entries(self, i: int, j: int, last: int = 2) -> list[Fraction]:
        """One entry of each power, from the 0th."""
        rows = [[Fraction(k == i) for k in range(3)]]
        for _ in range(last):
            rows.append(working.times(rows[-1], self.P))
        return [row[j] for row in rows]


class Form(NamedTuple):
    """α plus multiples of one or two sequences, which are given in TeX and by their values."""

    reason: str
    terms: Sequence[str]
    values: Callable[[int], Sequence[Fraction]]
    first: int = 0  # the least n for which it holds

    @property
    def times(self) -> range:
        """As many as there are constants."""
        return range(self.first, self.first + len(self.terms) + 1)

    def differences(self, x: Sequence[Fraction], times: Sequence[int]) -> list[list[int]]:
        """Each equation less the next, in whole numbers, with its right side last."""
        found = []
        for n in times[:-1]:
            here, after = ([*self.values(k), x[k]] for k in (n, n + 1))
            row = [a - b for a, b in zip(here, after, strict=True)]
            scale = math.lcm(*(each.denominator for each in row))
            whole = [int(each * scale) for each in row]
            common = math.gcd(*whole) * (-1 if row[0] < 0 else 1)
            found.append([each // common for each in whole])
        return found

    def fit(self, x: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """The constants that give these first values."""
        rows = self.differences(x, self.times)
        if len(rows) == 1:
            rest = [Fraction(rows[0][1], rows[0][0])]
        else:
            (a, b, e), (c, d, f) = rows
            rest = [Fraction(e * d - b * f, a * d - b * c), Fraction(a * f - e * c, a * d - b * c)]
        known = sum(k * value for k, value in zip(rest, self.values(self.first), strict=True))
        return (x[self.first] - known, *rest)

    def display(self, constants: Sequence[Fraction] | None = None) -> str:
        """With letters for the constants, unless they are given."""
        terms: list[tuple[tex.Number, str]]
        if constants:
            terms = list(zip(constants, ["", *self.terms], strict=True))
        else:
            terms = [(1, f"{a} {b}") for a, b in zip(LETTERS, ["", *self.terms], strict=False)]
        if r"\sin" not in self.terms[-1]:
            return tex.display(f"x_n = {tex.combination(terms)}")
        factor, symbol = terms[-1]
        sine = tex.combination([(max(factor, -factor), symbol)])
        return tex.display(
            f"x_n = {tex.combination(terms[:-1])}", rf"&\quad {'+' if factor > 0 else '-'} {sine}"
        )


def _root(square: Fraction) -> Fraction:
    return Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))


def _quadratic(found: Spectrum) -> list[str]:
    """The steps that lead to the equation for the two eigenvalues other than 1."""
    P = found.P
    trace = " + ".join(tex.number(P[k][k]) for k in range(3))
    expansion = tex.combination(
        (
            (-1) ** k * P[0][k],
            rf"\left({tex.number(P[1][a] * P[2][b] - P[1][b] * P[2][a])}\right)",
        )
        for k, (a, b) in enumerate(((1, 2), (0, 2), (0, 1)))
    )
    equation = tex.combination([(1, r"\lambda^2"), (-found.total, r"\lambda"), (found.product, "")])
    return [
        "The rows sum to 1, so 1 is an eigenvalue. All three add up to the trace, so"
        + tex.display(rf"\lambda_2 + \lambda_3 = {trace} - 1", f"= {tex.number(found.total)}"),
        "Their product is the determinant. Expand along the top row, with each entry's "
        r"$2 \times 2$ minor in brackets:"
        + tex.display(rf"\lambda_2 \lambda_3 = {expansion}", f"= {tex.number(found.product)}"),
        f"So the other two are the roots of{tex.display(f'{equation} = 0')}",
    ]


def eigenvalues_part(found: Spectrum) -> Part:
    a, b = found.roots
    roots = f"${tex.number(a)}$ and ${tex.number(b)}$" if a != b else f"${tex.number(a)}$ twice"
    brackets = [tex.combination([(1, r"\lambda"), (-root, "")]) for root in sorted((a, b), key=abs)]
    factors = "".join(each if each == r"\lambda" else rf"\left({each}\right)" for each in brackets)
    last = f"Factorise:{tex.display(f'{factors} = 0')}So the eigenvalues are $1$, and then {roots}."
    return Part(
        "Find the eigenvalues of $P$.",
        "The different eigenvalues, in any order, as fractions",
        frozenset({ONE, a, b}),
        [*_quadratic(found), last],
        [
            (frozenset({a, b}), "Every transition matrix has one more eigenvalue."),
            (frozenset({ONE, -a, -b}), "Check the signs: the eigenvalues add up to the trace."),
            (frozenset({ONE, a, b} - {0}), "What does the determinant tell you? Zero counts too."),
        ],
    )


class Entry(NamedTuple):
    """The entry of the nth power that is asked for, and the form that it takes."""

    found: Spectrum
    form: Form
    i: int
    j: int

    @property
    def x(self) -> list[Fraction]:
        return self.found.entries(self.i, self.j)

    @property
    def constants(self) -> tuple[Fraction, ...]:
        return self.form.fit(self.x)


def constants_part(
    entry: Entry, names: str, stated: str, slips: Sequence[tuple[object, str]] = ()
) -> Part:
    (found, form, i, j), x, constants = entry, entry.x, entry.constants
    letters = LETTERS[: len(constants)]
    routes = [(found.P[i][k], found.P[k][j]) for k in range(3)]
    products = " + ".join(rf"{tex.number(a)} \cdot {tex.number(b)}" for a, b in routes if a * b)
    equations = [
        f"{tex.combination(zip([ONE, *form.values(n)], letters, strict=True))} = {tex.number(x[n])}"
        for n in form.times
    ]
    reduced = [
        f"{tex.combination(zip(row, letters[1:], strict=False))} = {row[-1]}"
        for row in form.differences(x, form.times)
    ]
    alpha, *rest = (f"${a} = {tex.number(b)}$" for a, b in zip(letters, constants, strict=True))
    start = "" if form.first else f"Since $P^0 = I$, $x_0 = {x[0]}$. "
    return Part(
        rf"Find the constants such that, for every $n \ge {form.first}$,{stated}",
        f"{tex.listed('αβγ'[: len(constants)])}, in that order, as fractions",
        constants,
        [
            form.reason + form.display(),
            f"{start}The matrix gives $x_1 = {tex.number(x[1])}$. Row ${names[i]}$ times column "
            f"${names[j]}$ gives"
            + tex.display(f"x_2 = {products} = {tex.number(x[2])}" if products else "x_2 = 0"),
            f"Put $n = {', '.join(map(str, form.times))}$ in the form:{tex.display(*equations)}",
            r"Subtract neighbouring equations to remove $\alpha$, and clear the fractions:"
            + tex.display(*reduced),
            f"So {tex.listed(rest)}. The first equation then gives {alpha}, and"
            + form.display(constants),
        ],
        [
            *slips,
            (form.fit([*x[:2], x[1] ** 2]), "For two steps, square the matrix and not the entry."),
            (form.fit(found.entries(j, i)), "The row is the start, and the column is the end."),
            (form.fit([1 - x[0], *x[1:]]), "The 0th power is the identity. Which entry is this?"),
        ],
    )


def value_part(entry: Entry, names: str, n: int) -> Part:
    alpha, *rest = entry.constants
    *_, before, value = entry.found.entries(entry.i, entry.j, n)
    factors = entry.form.values(n)
    listed = tex.listed(
        [f"${a}$ is ${tex.number(b)}$" for a, b in zip(entry.form.terms, factors, strict=True)]
    )
    terms = [(alpha, ""), *((a * b, "") for a, b in zip(rest, factors, strict=True))]
    return Part(
        rf"Hence find $\Pr(X_{{{n + 2}}} = {names[entry.j]} \mid X_2 = {names[entry.i]})$.",
        "The probability, as a fraction",
        value,
        [
            f"From time 2 to time {n + 2} is {n} steps, and every step has the same matrix. "
            f"So the probability is $x_{n}$.",
            f"At $n = {n}$, {listed}.",
            f"So{tex.display(f'x_{n} = {tex.combination(terms)}', f'= {tex.number(value)}')}",
        ],
        [
            (entry.found.entries(entry.i, entry.j, n + 2)[-1], "Count the steps from time 2."),
            (before, "That is one step too few."),
        ],
    )


def limit_part(entry: Entry, names: str, k: int) -> Part:
    alpha, step = entry.constants[0], entry.found.P[entry.j][k]
    i, j = names[entry.i], names[entry.j]
    return Part(
        rf"The chain starts at ${i}$. Find the limit of $\Pr(X_n = {j}, X_{{n+1}} = {names[k]})$ "
        r"as $n \to \infty$.",
        "The limit, as a fraction",
        alpha * step,
        [
            f"By the Markov property, the probability is $x_n P_{{{j}{names[k]}}}$.",
            "The eigenvalues other than 1 are less than 1 in size, so their terms tend to 0, "
            rf"and $x_n \to \alpha = {tex.number(alpha)}$.",
            rf"The limit is ${tex.number(alpha)} \cdot {tex.number(step)} = "
            f"{tex.number(alpha * step)}$.",
        ],
        [
            (alpha, "That is the limit for time n alone. The next step must be right as well."),
            (step, "That is the chance of the last step, given the state at time n."),
        ],
    )


def polar(found: Spectrum) -> tuple[Fraction, Fraction]:
    """The size of the complex eigenvalues, and their angle over π."""
    r = _root(found.product)
    return r, ANGLES[int(found.total / r)]


def angle_in_tex(turn: Fraction, n: str = "") -> str:
    return rf"\tfrac{{{turn.numerator if turn.numerator > 1 else ''}{n}\pi}}{{{turn.denominator}}}"


def polar_part(found: Spectrum) -> Part:
    r, turn = polar(found)
    return Part(
        r"Show that $P$ has eigenvalues $r e^{\pm i\theta}$ with $r > 0$ and $0 < \theta < \pi$, "
        r"and find $r$ and $\theta$.",
        "r, then θ divided by π, as fractions",
        (r, turn),
        [
            *_quadratic(found),
            r"The discriminant is negative, so the roots are a pair $r e^{\pm i\theta}$. Their "
            rf"product is $r^2 = {tex.number(found.product)}$, and their sum is "
            rf"$2r\cos\theta = {tex.number(found.total)}$.",
            rf"So $r = {tex.number(r)}$ and $\cos\theta = {tex.number(found.total / r / 2)}$, "
            rf"which gives $\theta = {angle_in_tex(turn)}$.",
        ],
        [
            ((found.product, turn), "The product of the pair is the square of their size."),
            ((r, 1 - turn), "Check the sign of the real part, and so of the cosine."),
        ],
    )
