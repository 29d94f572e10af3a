"""The variants of `classes` about walks: one round a ring, and several at once with no end."""

import itertools
from fractions import Fraction
from math import gcd, prod

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from . import parts as ask
from .steps import lowering_the_gcd


def _ring_route(size: int, a: int, b: int, steps: int, end: int) -> str:
    """A sum of so many moves of a or b that leads from 0 to `end`, or "" if there is none."""
    for k in range(steps + 1):
        total = (steps - k) * a + k * b
        if total % size == end:
            terms = [(steps - k, a), (k, b)]
            shown = " + ".join(rf"{n} \times {f'({x})' if x < 0 else x}" for n, x in terms if n)
            return f"${shown} = {total}$"
    return ""


def _ring_classes(size: int, a: int, b: int) -> Part:
    count = gcd(size, a, b)
    route = next(filter(None, (_ring_route(size, a, b, t, count) for t in itertools.count(1))))
    apart = (
        f"Both moves, and the ring's length, are multiples of {count}. So the remainder of the "
        f"position on division by {count} never changes."
        if count > 1
        else "The moves and the ring's length have no common factor to keep states apart."
    )
    joined = (
        f"Count clockwise moves as positive. Some run of moves adds up to {route}, so on a ring "
        f"of {size} it takes any state to the one that is {count} further on. Repeating it makes "
        "a round trip through every state" + (" with the same remainder." if count > 1 else ".")
    )
    return Part(
        "How many communicating classes are there?",
        "Number of classes",
        Fraction(count),
        [apart, joined, f"So the number of classes is {count}, and no move leaves a class."],
        [
            (Fraction(gcd(a, b)), "Going right round matters too. Use the length of the ring."),
            (Fraction(size // count), "That is the number of states in one class."),
            (Fraction(1), "Can every state be reached from 0? Look for a common factor."),
        ],
    )


def _ring_period(size: int, a: int, b: int) -> Part:
    possible = (t for t in range(1, size + 1) if _ring_route(size, a, b, t, 0))
    times = lowering_the_gcd(possible)
    period, modulus = gcd(*times), gcd(size, a - b)
    shown = tex.listed([f"at time {t} (as {_ring_route(size, a, b, t, 0)})" for t in times])
    steps = [
        f"The chain is back at 0 just when its moves add up to a multiple of {size}.",
        f"That is possible {shown}. The period divides the time of every return"
        + (f", and these have gcd {period}." if len(times) > 1 else f", so it divides {period}."),
    ]
    if period > 1:
        steps.append(
            f"The moves differ by {abs(a - b)}, so work modulo "
            rf"$\gcd({size}, {abs(a - b)}) = {modulus}$. Either move adds {a % modulus}, so a "
            f"return at time $t$ needs ${tex.combination([(a % modulus, 't')])}$ to be a multiple "
            f"of {modulus}. Hence the length of every return is a multiple of {period}."
        )
    slips = [
        (Fraction(times[0]), ask.SHORTEST),
        (Fraction(1), ask.NOT_APERIODIC),
        (Fraction(gcd(size, a, b)), "That divides the distances. The period is about times."),
    ]
    question = "Find the period of state 0, with reasons."
    steps.append(f"So the period is {period}.")
    return Part(question, "Period of state 0", Fraction(period), steps, slips)


def moves_round_a_ring(draw: Draw) -> Problem | None:
    """Classes and period by remainders, on a ring with two moves."""
    size = draw.integer(8, 24)
    a, b = draw.integer(1, 9), draw.integer(-7, 8)
    if b == 0 or b >= a or a - b >= size or a >= size or gcd(size, a - b) == 1:
        return None
    if size < 4 * gcd(size, a, b):
        return None
    p = draw.chance()
    mover, places, when = draw.choice(
        (
            ("A counter", "squares", "On each turn"),
            ("A frog", "stones", "Each minute"),
            ("A parcel", "seats", "At each signal"),
        )
    )
    statement = (
        f"{mover} moves round a ring of {size} {places}, numbered clockwise from 0 to {size - 1}. "
        f"{when}, independently of the past, it moves clockwise by {a} with probability "
        f"${tex.number(p)}$, and otherwise {'clockwise' if b > 0 else 'anticlockwise'} by {abs(b)}."
    )
    chances = {a: p, b % size: 1 - p}
    P = [[chances.get((j - i) % size, Fraction(0)) for j in range(size)] for i in range(size)]
    return Problem(
        statement,
        [_ring_classes(size, a, b), _ring_period(size, a, b)],
        {"size": size, "moves": (a, b), "p": p},
        working.chain(P, range(size)) if size <= 12 else None,
    )


def _test_by_sums(ratio: Fraction, power: Fraction) -> Part:
    if ratio < 1:
        reason = f"The terms are at most a constant times $r^t$, with $r = {tex.number(ratio)}$. "
        reason += "That geometric series converges, so the sum is finite."
    else:
        reason = r"The series $\sum_t t^{-\alpha}$ diverges just when $\alpha \le 1$. Here "
        reason += rf"$r = 1$ and $\alpha = {tex.number(power)}$, so the sum is "
        reason += "infinite." if power <= 1 else "finite."
    answer, wrong = ask.VERDICTS if ratio == 1 and power <= 1 else ask.VERDICTS[::-1]
    return Part(
        "Is the starting state of the whole system recurrent or transient?",
        "Recurrent or transient",
        answer,
        [
            r"By the test by sums, the state is recurrent just when $\sum_t u_t$ is infinite. "
            "The terms for odd times are 0.",
            reason,
            f"So the state is {answer}.",
        ],
        [(wrong, "The pieces must all be home at once. Does the sum of the products converge?")],
    )


def independent_walks(draw: Draw) -> Problem | None:
    """The test by sums for several walks and a two-state chain, all running at once."""
    fair, planes = draw.choice(((1, 0), (2, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1)))
    biased = [draw.chance((3, 4, 5))] if draw.integer(0, 3) == 0 else []
    a, b = draw.chance(), draw.chance()
    walks = [Fraction(1, 2)] * fair + [Fraction(1, 4)] * planes + [2 * p * (1 - p) for p in biased]
    lamp = (1 - a) ** 2 + a * b
    at_two = lamp * prod(walks)
    if Fraction(1, 2) in biased or at_two.denominator > 300:
        return None
    ratio = prod((4 * p * (1 - p) for p in biased), start=Fraction(1))
    power = Fraction(fair + len(biased), 2) + planes
    thing, home, away = draw.choice(
        (("lamp", "off", "on"), ("gate", "shut", "open"), ("signal", "red", "green"))
    )
    pieces, two_steps, sizes = [], [], []
    if fair:
        many = ("One piece makes a", "Two pieces each make a", "Three pieces each make a")[fair - 1]
        pieces.append(f"{many} simple symmetric random walk on the integers, from 0.")
        two_steps.append(r"$\tfrac12$ for a symmetric walk on the line")
        sizes.append(r"$1/\sqrt{\pi t}$ for a symmetric walk on the line")
    if planes:
        pieces.append(
            r"One piece makes a simple symmetric random walk on $\mathbb{Z}^2$, from $(0, 0)$."
        )
        two_steps.append(r"$\tfrac14$ in the plane")
        sizes.append(r"$1/(\pi t)$ in the plane")
    for p in biased:
        pieces.append(
            f"One piece walks on the integers, from 0, going up by 1 with probability "
            f"${tex.number(p)}$ and otherwise down by 1."
        )
        two_steps.append(
            f"$2pq = {tex.number(ratio / 2)}$ for the biased walk, "
            f"where $p = 1 - q = {tex.number(p)}$"
        )
        sizes.append(
            rf"$(4pq)^t/\sqrt{{\pi t}}$ for the biased walk, with $4pq = {tex.number(ratio)}$"
        )
    pieces.append(
        f"A {thing} is {home} at first. It changes from {home} to {away} with probability "
        f"${tex.number(a)}$, and from {away} to {home} with probability ${tex.number(b)}$."
    )
    statement = (
        "These chains run independently, and each takes one step every second.\n\n"
        + "\n".join(f"- {piece}" for piece in pieces)
        + "\n\nLet $u_t$ be the probability that all are in their starting states at time $t$."
    )
    product = r" \times ".join(map(tex.number, [*walks, lamp]))
    first = Part(
        "Find $u_2$.",
        "Probability at time 2, as a fraction",
        at_two,
        [
            "A walk is home at time 2 if its second step undoes its first. The probability is "
            f"{tex.listed(two_steps)}.",
            f"The {thing} must change twice or not at all, which has probability"
            + tex.display(
                rf"{tex.number(a)} \times {tex.number(b)} + \left({tex.number(1 - a)}\right)^2"
                f" = {tex.number(lamp)}"
            ),
            "By independence, multiply:" + tex.display(f"u_2 = {product} = {tex.number(at_two)}"),
        ],
        [((1 - a) ** 2 * prod(walks), f"The {thing} may also change and then change back.")],
    )
    second = Part(
        r"Find $r$ and $\alpha$ such that $u_{2t} \sim C r^t t^{-\alpha}$ for a constant $C > 0$. "
        "You may quote the standard estimates for a single walk.",
        "r and then alpha, as fractions",
        (ratio, power),
        [
            "By Stirling's formula, the probability of being home at time $2t$ is asymptotic to "
            f"{tex.listed(sizes)}.",
            f"The {thing}'s chain is finite, irreducible and aperiodic, so its probability tends "
            f"to the stationary value ${tex.number(b / (a + b))}$. That affects only $C$.",
            "By independence, multiply one factor for each piece. The powers of $t$ add, so "
            rf"$r = {tex.number(ratio)}$ and $\alpha = {tex.number(power)}$.",
        ],
        [
            ((ratio, 2 * power), "Each dimension of a walk adds only 1/2 to alpha."),
            ((ratio, power + Fraction(1, 2)), f"The {thing}'s probability does not tend to 0."),
            ((Fraction(1), power), "A biased walk brings a geometric factor too."),
        ],
    )
    facts = {"fair": fair, "planes": planes, "biased": biased, "switch": (a, b)}
    return Problem(statement, [first, second, _test_by_sums(ratio, power)], facts)
