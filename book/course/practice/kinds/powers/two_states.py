"""Powers by the one-step recurrence: two states, and larger chains that reduce to two."""

import itertools
from fractions import Fraction
from typing import NamedTuple

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem

#: The opening, the two states and the unit of time.
STORIES = (
    ("A lift is checked once a day", "working", "broken", "day"),
    ("A car park is inspected once an hour", "full", "not full", "hour"),
    ("A mountain road is reported on once a week", "open", "closed", "week"),
    ("A telephone line is tested once a minute", "free", "busy", "minute"),
)


def power(base: Fraction, exponent: str | int = "n") -> str:
    return rf"\left({tex.number(base)}\right)^{{{exponent}}}"


class Recurrence(NamedTuple):
    """For the probability of one state, which is left with chance p and entered with chance q."""

    p: Fraction
    q: Fraction
    first: Fraction

    @property
    def rate(self) -> Fraction:
        return 1 - self.p - self.q

    @property
    def limit(self) -> Fraction:
        return self.q / (self.p + self.q)

    @property
    def gap(self) -> Fraction:
        return self.first - self.limit

    def at(self, n: int) -> Fraction:
        return self.limit + self.gap * self.rate**n

    def formula(self, n: str | int = "n") -> str:
        terms = [(self.limit, ""), (self.gap, power(self.rate, n))]
        return f"x_{{{n}}} = {tex.combination(terms)}"

    def is_fit(self) -> bool:
        """Whether it is tidy, and neither constant nor periodic."""
        return (
            0 < abs(self.rate) < 1
            and self.gap != 0
            and working.is_tidy([self.rate, self.limit, self.gap], 24)
        )


def _rate_part(x: Recurrence, state: str, meaning: str = "") -> Part:
    p, q, stay = map(tex.number, (x.p, x.q, 1 - x.p))
    return Part(
        r"Show that $x_{n+1} = \lambda x_n + c$ for constants $\lambda$ and $c$, "
        r"and give $\lambda$.",
        "λ, as a fraction",
        x.rate,
        [
            f"{meaning}The chain leaves {state} with probability $p = {p}$. At time $n$ it is "
            "elsewhere with probability $1 - x_n$, and from elsewhere it enters "
            f"{state} with probability $q = {q}$.",
            "Condition on the state at time $n$:"
            + tex.display(rf"x_{{n+1}} = {stay} \cdot x_n + {q}\,(1 - x_n)"),
            "Gather the terms in $x_n$:"
            + tex.display(f"x_{{n+1}} = {tex.combination([(x.rate, 'x_n'), (x.q, '')])}")
            + rf"So $\lambda = {tex.number(x.rate)}$.",
        ],
        [
            (1 - x.p, "The chance of being elsewhere also depends on x. Gather both terms."),
            (-x.rate, "Check the sign. Which entries are the chances of changing state?"),
        ],
    )


def _constants_part(x: Recurrence) -> Part:
    swapped = Recurrence(x.q, x.p, x.first)
    fixed = tex.combination([(x.rate, r"\alpha"), (x.q, "")])
    return Part(
        r"Hence find $\alpha$ and $\beta$ such that $x_n = \alpha + \beta \lambda^n$ "
        r"for every $n \ge 0$.",
        "α, then β, as fractions",
        (x.limit, x.gap),
        [
            rf"A constant solution has $\alpha = {fixed}$, so $\alpha = {tex.number(x.limit)}$.",
            "Subtract that equation from the recurrence. Each step multiplies the gap "
            r"$x_n - \alpha$ by $\lambda$, so"
            + tex.display(r"x_n = \alpha + (x_0 - \alpha) \lambda^n"),
            rf"Here $x_0 = {tex.number(x.first)}$, so $\beta = {tex.number(x.gap)}$, and"
            + tex.display(x.formula()),
        ],
        [
            ((swapped.limit, swapped.gap), "That limit belongs to the other state."),
            ((x.limit, x.first), "At n = 0 both terms count: it is α + β that equals the start."),
            ((x.limit, -x.gap), "Check the sign of β, by putting n = 0 in your formula."),
        ],
    )


def two_state_entry(draw: Draw) -> Problem | None:
    """One entry of the nth power of a printed two-state matrix."""
    leaving = [draw.chance((2, 3, 4, 5, 6, 8, 10)) for _ in range(2)]
    i, j = draw.integer(0, 1), draw.integer(0, 1)
    x = Recurrence(leaving[j], leaving[1 - j], Fraction(i == j))
    if not x.is_fit():
        return None
    P = [[1 - leaving[0], leaving[0]], [leaving[1], 1 - leaving[1]]]
    names = draw.choice(("01", "12", "AB"))
    meaning = (
        f"Start the chain at ${names[i]}$. Then $x_n$ is the probability that it is at "
        f"${names[j]}$ at time $n$, and $x_0 = {x.first}$. "
    )
    return Problem(
        f"A Markov chain on the states ${names[0]}$ and ${names[1]}$ has transition matrix"
        + tex.display(f"P = {tex.matrix(P)}")
        + f"Let $x_n = (P^n)_{{{names[i]}{names[j]}}}$.",
        [_rate_part(x, f"state ${names[j]}$", meaning), _constants_part(x)],
        {"P": P, "from": i, "to": j},
        working.chain(P, list(names), start=names[i]),
    )


def _settling_part(x: Recurrence, within: int, n: int) -> Part:
    size, rate = abs(x.gap), abs(x.rate)
    gaps = [rf"|x_{{{k}}} - \alpha| = {tex.number(size * rate**k)}" for k in (n - 1, n)]
    bound = tex.number(Fraction(1, within))
    return Part(
        f"Find the least $n$ for which $x_n$ differs from its limit by less than ${bound}$.",
        "The least n",
        Fraction(n),
        [
            r"Since $|\lambda| < 1$, the limit is $\alpha$. The distance from it is"
            + tex.display(rf"|x_n - \alpha| = {tex.number(size)} {power(rate)}"),
            f"This falls at every step, so look for where it passes ${bound}$:"
            + tex.display(*gaps),
            f"Only the second is less than ${bound}$. So $n = {n}$.",
        ],
        [
            (
                Fraction(next(k for k in itertools.count() if rate**k * within < 1)),
                "The distance from the limit has the factor β as well as the power of λ.",
            ),
            (Fraction(n - 1), "Work out the distance at that time. Is it under the bound yet?"),
        ],
    )


def two_states_settling(draw: Draw) -> Problem | None:
    """A story with a random start, and the time that it takes to come near its limit."""
    x = Recurrence(draw.chance(), draw.chance(), draw.chance())
    within = draw.choice((20, 50, 100))
    if not x.is_fit():
        return None
    n = next(k for k in itertools.count() if abs(x.at(k) - x.limit) * within < 1)
    if n < 2 or not working.is_tidy([x.at(n) - x.limit], 1000):
        return None
    opening, one, other, unit = draw.choice(STORIES)
    p, q, first = map(tex.number, x)
    return Problem(
        f"{opening}, and is either {one} or {other}. If it is {one}, then the next {unit} it is "
        f"{other} with probability ${p}$. If it is {other}, then the next {unit} it is {one} with "
        f"probability ${q}$. The earlier past makes no difference. Let $x_n$ be the probability "
        f"that it is {one} after $n$ {unit}s, and suppose that $x_0 = {first}$.",
        [_rate_part(x, f"the state “{one}”"), _constants_part(x), _settling_part(x, within, n)],
        {"p": x.p, "q": x.q, "first": x.first, "within": within},
        working.chain([[1 - x.p, x.p], [x.q, 1 - x.q]], [one, other]),
    )


def _reduction_part(q: Fraction, moving: Fraction, neighbours: int) -> Part:
    return Part(
        "Record only whether the state is $0$ or not. Explain why this gives a two-state Markov "
        "chain, and find its probability $q$ of moving from “not $0$” to $0$.",
        "q, as a fraction",
        q,
        [
            f"Every state other than $0$ has {neighbours} neighbours, and one of them is $0$.",
            "So the probability of stepping to $0$ is the same from all of them. Whatever the past "
            "reveals about which one is occupied cannot change it, and the record is Markov.",
            "To step to $0$, there must be a move, and it must go to that neighbour:"
            + tex.display(
                rf"q = {tex.number(moving)} \cdot \tfrac{{1}}{{{neighbours}}} = {tex.number(q)}"
            ),
        ],
        [
            (moving, "That is the chance of moving at all. Most moves stay within “not 0”."),
            (Fraction(1, neighbours), "That assumes a move. Allow for staying put."),
        ],
    )


def _share_part(x: Recurrence, others: int, n: int) -> Part:
    away = 1 - x.at(n)
    return Part(
        f"Find the probability that the state is $1$ after {n} steps.",
        "The probability, as a fraction",
        away / others,
        [
            f"Put $n = {n}$ in the formula:"
            + tex.display(x.formula(n), f"= {tex.number(x.at(n))}"),
            f"The start is $0$, and the rules treat the other {others} states alike. "
            f"So they share $1 - x_{n} = {tex.number(away)}$ equally.",
            f"Dividing by {others}, the probability is ${tex.number(away / others)}$.",
        ],
        [
            (away, "That is the chance of being anywhere but 0. Only one such state is wanted."),
            (away / (others + 1), "State 0 takes no share of the chance of being away from 0."),
        ],
    )


def reduced_by_symmetry(draw: Draw) -> Problem | None:
    """A walk on a complete graph or a wheel, seen as at home or away."""
    is_wheel, others, n = bool(draw.integer(0, 1)), draw.integer(3, 7), draw.integer(3, 4)
    leaving, moving = (draw.choice((Fraction(1), draw.chance(), draw.chance())) for _ in range(2))
    neighbours = 3 if is_wheel else others
    x = Recurrence(leaving, moving / neighbours, Fraction(1))
    if (is_wheel and others == 3) or not x.is_fit():
        return None
    if not working.is_tidy([(1 - x.at(n)) / others], 1000):
        return None
    P = [[1 - leaving, *[leaving / others] * others]]
    for i in range(1, others + 1):
        joined = [not is_wheel or (i - j) % others in (1, others - 1) for j in range(1, others + 1)]
        P.append([x.q, *(x.q * is_joined for is_joined in joined)])
        P[i][i] = 1 - moving
    walker, place, link = draw.choice(
        (("A mouse", "nest", "tunnel"), ("A patrol", "tower", "path"), ("A van", "depot", "road"))
    )
    layout = (
        f"Those from $1$ to ${others}$ lie in a ring, and {link}s join each of them to the two "
        f"beside it and to {place} $0$ at the centre."
        if is_wheel
        else f"Every two of them are joined by a {link}."
    )
    home, away = (
        "always moves"
        if chance == 1
        else f"moves with probability ${tex.number(chance)}$, and otherwise stays put"
        for chance in (leaving, moving)
    )
    rule = f"it {home}" if home == away else f"if it is at $0$ it {home}. Anywhere else it {away}"
    return Problem(
        f"{walker} travels among {others + 1} {place}s, numbered $0$ to ${others}$. {layout} "
        f"At each step, {rule}. When it moves, it takes one of the {link}s from its present "
        f"{place}, each with equal probability. All choices are independent. "
        "It starts at $0$. Let $x_n$ be the probability that it is at $0$ after $n$ steps.",
        [
            _reduction_part(x.q, moving, neighbours),
            _rate_part(x, "state $0$"),
            _constants_part(x),
            _share_part(x, others, n),
        ],
        {"wheel": is_wheel, "others": others, "leaving": leaving, "moving": moving, "n": n},
        working.chain(P, range(others + 1)),
    )
