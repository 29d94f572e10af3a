"""Powers of a three-state matrix by its eigenvalues: distinct, zero, complex or repeated."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import (
    ONE,
    Entry,
    Form,
    Spectrum,
    angle_in_tex,
    constants_part,
    eigenvalues_part,
    limit_part,
    polar,
    polar_part,
    value_part,
)
from .two_states import power

#: Every row of halves, thirds, quarters or sixths, in twelfths so that a draw is cheap to reject.
ROWS = [(a, b, 12 - a - b) for a in range(13) for b in range(13 - a) if math.gcd(a, b, 12) > 1]
NAMES = ("012", "123", "ABC")


def _is_square(value: int) -> bool:
    return value > 0 and math.isqrt(value) ** 2 == value


def _spectrum(draw: Draw, is_wanted: Callable[[int, int], bool]) -> Spectrum | None:
    """An irreducible, aperiodic matrix. `is_wanted` sees 12 × the sum and 144 × the product."""
    rows = [draw.choice(ROWS) for _ in range(3)]
    (a, b, _), (c, d, _), (e, f, _) = rows
    total, product = a + d - e - f, (a - e) * (d - f) - (b - f) * (c - e)
    is_periodic = product == 144 or 144 + 12 * total + product == 0
    if is_periodic or not is_wanted(total, product):
        return None
    found = Spectrum(
        [[Fraction(k, 12) for k in row] for row in rows],
        Fraction(total, 12),
        Fraction(product, 144),
    )
    return (
        found if working.is_irreducible(found.P) and working.is_tidy([found.product], 36) else None
    )


def _are_distinct(total: int, product: int) -> bool:
    return product != 0 and _is_square(total**2 - 4 * product)


def _entry(draw: Draw, found: Spectrum, form: Form) -> Entry | None:
    """An entry in which every term is present, and which is tidy to find."""
    entry = Entry(found, form, draw.integer(0, 2), draw.integer(0, 2))
    x = entry.x
    if not working.is_tidy([*x, *form.values(2)], 36):
        return None
    constants = form.fit(x)
    largest = max(abs(k) for row in form.differences(x, form.times) for k in row)
    return entry if all(constants) and working.is_tidy(constants, 30) and largest <= 40 else None


def _statement(found: Spectrum, names: str) -> str:
    return (
        f"A Markov chain $(X_n)$ on the states ${', '.join(names)}$ has transition matrix"
        + tex.display(f"P = {tex.matrix(found.P)}")
    )


def _defined(entry: Entry, names: str) -> str:
    return f"Let $x_n = (P^n)_{{{names[entry.i]}{names[entry.j]}}}$."


def _in_full(
    draw: Draw,
    entry: Entry,
    opening: Callable[[Spectrum], Part],
    stated: str,
    slips: Sequence[tuple[object, str]] = (),
) -> Problem | None:
    """The eigenvalues, then the constants, and then a value or a limit."""
    P = entry.found.P
    facts: dict[str, object] = {"P": P, "from": entry.i, "to": entry.j}
    if draw.integer(0, 2):
        number = draw.integer(3, 5)
        value = entry.found.entries(entry.i, entry.j, number)[-1]
        factors = zip(entry.constants[1:], entry.form.values(number), strict=True)
        if not value or not working.is_tidy([value, *(a * b for a, b in factors)], 500):
            return None
        facts["steps"] = number
    else:
        number = draw.integer(0, 2)
        if not 0 < P[entry.j][number] < 1:
            return None
        facts["then"] = number
    names = draw.choice(NAMES)
    last = (value_part if "steps" in facts else limit_part)(entry, names, number)
    return Problem(
        _statement(entry.found, names) + _defined(entry, names),
        [opening(entry.found), constants_part(entry, names, stated, slips), last],
        facts,
        working.chain(P, list(names), start=names[entry.i]),
    )


def _distinct_entry(draw: Draw) -> Entry | None:
    if not (found := _spectrum(draw, _are_distinct)):
        return None
    a, b = found.roots
    reason = "The eigenvalues are different, so each gives one term:"
    return _entry(draw, found, Form(reason, [power(a), power(b)], lambda n: (a**n, b**n)))


def eigenvalues_from_the_trace(draw: Draw) -> Problem | None:
    """The eigenvalues alone, which are real and different."""
    if not (found := _spectrum(draw, _are_distinct)):
        return None
    names = draw.choice(NAMES)
    chain = working.chain(found.P, list(names))
    return Problem(_statement(found, names), [eigenvalues_part(found)], {"P": found.P}, chain)


def constants_from_given_eigenvalues(draw: Draw) -> Problem | None:
    """The constants alone, with the eigenvalues given."""
    if not (entry := _distinct_entry(draw)):
        return None
    names = draw.choice(NAMES)
    given = tex.listed([f"${tex.number(each)}$" for each in (ONE, *entry.found.roots)])
    return Problem(
        f"{_statement(entry.found, names)}Its eigenvalues are {given}. {_defined(entry, names)}",
        [constants_part(entry, names, entry.form.display())],
        {"P": entry.found.P, "from": entry.i, "to": entry.j},
        working.chain(entry.found.P, list(names), start=names[entry.i]),
    )


def distinct_eigenvalues(draw: Draw) -> Problem | None:
    """The whole method, with three different real eigenvalues."""
    if not (entry := _distinct_entry(draw)):
        return None
    stated = tex.display(r"x_n = \alpha + \beta \lambda_2^n + \gamma \lambda_3^n")
    stated += r"where $\lambda_2 > \lambda_3$ are the eigenvalues other than 1."
    alpha, beta, gamma = entry.constants
    slip = ((alpha, gamma, beta), "Check the order: β goes with the greater of the two.")
    return _in_full(draw, entry, eigenvalues_part, stated, [slip])


def zero_eigenvalue(draw: Draw) -> Problem | None:
    """An eigenvalue of 0, so that the formula fails at n = 0."""
    if not (found := _spectrum(draw, lambda total, product: product == 0 and total != 0)):
        return None
    rate = found.total
    reason = (
        "The eigenvalue 0 gives a term that is present only at $n = 0$, so that time cannot be "
        r"used. For $n \ge 1$,"
    )
    form = Form(reason, [power(rate)], lambda n: (rate**n,), first=1)
    if not (entry := _entry(draw, found, form)):
        return None
    too_early = form._replace(first=0).fit(entry.x)
    if too_early == entry.constants:
        return None
    stated = tex.display(r"x_n = \alpha + \beta \lambda^n")
    stated += r"where $\lambda$ is the eigenvalue with $0 < |\lambda| < 1$."
    slip = (too_early, "This form need not hold at n = 0. Use two later times.")
    return _in_full(draw, entry, eigenvalues_part, stated, [slip])


def complex_pair(draw: Draw) -> Problem | None:
    """Complex eigenvalues, which give a cosine and a sine."""
    found = _spectrum(draw, lambda total, product: _is_square(product) and total**2 in (0, product))
    if not found:
        return None
    r, turn = polar(found)
    # The sine of a third of π has a root in it. Another in the form keeps γ rational.
    root, sine = (r"\sqrt{3}\,", Fraction(3, 2)) if found.total else ("", ONE)
    twice_cosine = found.total / r

    def values(n: int) -> list[Fraction]:
        now, after = [ONE, Fraction(0)], [twice_cosine / 2, sine]
        for _ in range(n):
            now, after = after, [twice_cosine * b - a for a, b in zip(now, after, strict=True)]
        return [r**n * each for each in now]

    angle = angle_in_tex(turn, "n")
    terms = [rf"{power(r)} \cos {angle}", rf"{root}{power(r)} \sin {angle}"]
    reason = "The powers of the complex pair combine into a cosine and a sine"
    if root:
        reason += (
            r". Here $\sqrt{3} \sin\theta = \tfrac{3}{2}$, so the factor $\sqrt{3}$ keeps roots "
            "out of the equations"
        )
    form = Form(f"{reason}:", terms, values)
    if not (entry := _entry(draw, found, form)):
        return None
    stated = tex.display(
        r"x_n = \alpha + \beta\, r^n \cos n\theta", rf"&\quad + \gamma\, {root} r^n \sin n\theta"
    )
    alpha, beta, gamma = entry.constants
    slip = ((alpha, beta, -gamma), "Check the signs of the sines. Does n = 1 come out right?")
    return _in_full(draw, entry, polar_part, stated, [slip])


def repeated_eigenvalue(draw: Draw) -> Problem | None:
    """A repeated eigenvalue, which gives a term in n times its nth power."""
    if not (found := _spectrum(draw, lambda total, product: total**2 == 4 * product != 0)):
        return None
    rate = found.total / 2
    reason = "A repeated eigenvalue gives its power, and also $n$ times its power:"
    form = Form(reason, [power(rate), f"n {power(rate)}"], lambda n: (rate**n, n * rate**n))
    if not (entry := _entry(draw, found, form)):
        return None
    stated = tex.display(r"x_n = \alpha + (\beta + \gamma n) \lambda^n")
    stated += r"where $\lambda$ is the eigenvalue of least size."
    plain = Form(reason, [power(rate)], lambda n: (rate**n,)).fit(entry.x)
    slip = ((*plain, Fraction(0)), "That fits n = 0 and n = 1. Try it at n = 2.")
    return _in_full(draw, entry, eigenvalues_part, stated, [slip])
