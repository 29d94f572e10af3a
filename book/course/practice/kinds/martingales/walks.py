"""Martingales of a walk with independent steps, and where they may be stopped."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import KNOWN, average, number_part, power

#: {a step: its probability}
Law = Mapping[int, Fraction]


def _law(weights: Mapping[int, tex.Number]) -> Law:
    """The steps that can happen, largest first, with probabilities in these proportions."""
    total = sum(weights.values())
    return {d: Fraction(weights[d]) / total for d in sorted(weights, reverse=True) if weights[d]}


def _mean(law: Law, symbol: str, of: Callable[[int], tex.Number]) -> tuple[Fraction, str]:
    return average(f"E[{symbol}]", [(chance, of(d)) for d, chance in law.items()])


def _drift(law: Law) -> tuple[Fraction, str]:
    return _mean(law, "D", lambda d: d)


def _story(draw: Draw, law: Law, start: int) -> str:
    opening = draw.choice(
        [
            "A counter moves on the integers, and is at $X_t$ after $t$ turns",
            "A player's score, which may be negative, is $X_t$ after $t$ turns",
            "A gambler, who may go into debt, has $X_t$ pounds after $t$ turns",
        ]
    )
    changes = [f"${f'{d:+}' if d else 0}$ with probability ${tex.number(law[d])}$" for d in law]
    return (
        f"{opening}, where $X_0 = {start}$. The changes on different turns are independent. Each "
        f"is {tex.listed(changes, 'or')}."
    )


def choose_the_constant(draw: Draw) -> Problem | None:
    """The constant that makes a walk, its square or a power of it into a martingale."""
    form, z = draw.choice(["walk", "square", "power"]), Fraction(1)
    if form == "square":
        up, down, times = draw.integer(1, 4), draw.integer(1, 4), draw.integer(1, 2)
        law = _law({up: times * down, -down: times * up, 0: draw.integer(0, 5)})
    else:
        reach = 4 if form == "walk" else 2
        sizes = draw.sample(range(-reach, reach + 1), draw.integer(2, 3))
        law = _law(dict(zip(sizes, draw.row(len(sizes), range(len(sizes))), strict=True)))
    drift, shown = _drift(law)
    slips: list[tuple[tex.Number, str]]
    if form == "walk":
        process, c = "X_t - ct", drift
        after = "M_t + D - c"
        averaging = f"So we need $c = E[D]$:{shown}"
        slips = [
            (-c, "Check the sign: the constant is subtracted."),
            (Fraction(sum(law), len(law)), "Weight each change by its probability."),
        ]
    elif form == "square":
        c, squares = _mean(law, "D^2", lambda d: d * d)
        process, after = "X_t^2 - ct", "M_t + 2X_t D + D^2 - c"
        averaging = f"Take out $X_t$, which is known. Its term has mean 0, since{shown}"
        averaging += f"So we need $c = E[D^2]$:{squares}"
        slips = [
            (1, "That is for a walk whose every step has size 1."),
            (_mean(law, "|D|", abs)[0], "Square each change before you average."),
        ]
    else:
        z = draw.choice([Fraction(2), Fraction(3), Fraction(1, 2)])
        c, powers = _mean(law, power(z, "D"), lambda d: z**d)
        process, after = f"{power(z, 'X_t')} / c^t", rf"M_t \cdot {power(z, 'D')} / c"
        averaging = f"Take out $M_t$, which is known. We need $c = E[{power(z, 'D')}]$:{powers}"
        slips = [(1 / c, "The process is divided by c on each turn, and not multiplied.")]
    if not c or not working.is_tidy([c, *law.values()], 12):
        return None
    steps = [
        f"Let $M_t = {process}$. {KNOWN}",
        "Let $D$ be the next change, so that $X_{t+1} = X_t + D$. Then"
        + tex.display(f"M_{{t+1}} = {after}"),
        r"We want $E[M_{t+1} \mid \mathcal F_t] = M_t$, and $D$ is independent of the history. "
        + averaging,
    ]
    question = f"Find the constant $c$ for which ${process}$ is a martingale."
    part = number_part(question, "constant", c, steps, slips)
    return Problem(_story(draw, law, 0), [part], {"law": law, "form": form, "z": z})


def _duration(law: Law, i: int, n: int, h: Fraction) -> Part:
    """The mean time for Y to go from i to 0 or n, where it ends with probability h."""
    drift, moving = law[1] - law[-1], law[1] + law[-1]
    if drift:
        process, rate, first, last = "Y_t", drift, i, n
        reason = f"A turn changes $Y_t$ by ${tex.number(drift)}$ on average."
        slip = "That is for a fair walk that never rests. This one has a drift."
    else:
        process, rate, first, last = "Y_t^2", moving, i * i, n * n
        reason = "A change $D$ adds $2Y_t D + D^2$ to $Y_t^2$. Here $E[D] = 0$, and "
        reason += f"$E[D^2] = {tex.number(moving)}$."
        slip = "That counts only the moves. The turns with no change count too."
    mean = (h * last - first) / rate
    equation = tex.combination([(last, "h"), (-rate, r"E[\tau]")])
    steps = [
        f"{reason} So ${tex.combination([(1, process), (-rate, 't')])}$ is a martingale.",
        r"Its values are not bounded, because of the $t$. But before $\tau$ its steps have size at "
        rf"most {2 if drift else 2 * n}, and $E[\tau] < \infty$. So optional stopping applies.",
        rf"Equate its start with its mean at $\tau$:{tex.display(f'{first} = {equation}')}"
        f"Put in $h = {tex.number(h)}$, and solve.",
    ]
    question = "Find the expected number of turns, and justify your use of optional stopping."
    slips = [(Fraction(i * (n - i)), slip), (mean * moving, "The turns with no change count too.")]
    return number_part(question, "mean duration", mean, steps, slips)


def ruin(draw: Draw) -> Problem | None:
    """Where and when a walk, fair or not, leaves an interval."""
    fair = draw.integer(1, 4) == 1
    up, down = [draw.integer(1, 2)] * 2 if fair else draw.sample(range(1, 5), 2)
    law = _law({1: up, -1: down, 0: draw.integer(0, 3)})
    n, z = draw.integer(3, 10 if fair else 5), Fraction(down, up)
    i = draw.integer(1, n - 1)
    low = draw.choice([0, -i, -draw.integer(0, n)])
    high = low + n
    if fair:
        h, process, equation = Fraction(i, n), "Y_t", f"{i} = {n}h"
        reason = "A change has mean 0, and is independent of the history."
    else:
        h, process = (1 - z**i) / (1 - z**n), power(z, "Y_t")
        equation = f"{tex.number(z**i)} = {tex.number(z**n)} h + (1 - h)"
        reason = (
            "The walk has a drift, so try a power. For its base, divide the probability of $-1$ by "
            f"that of $+1$, which gives ${tex.number(z)}$. A change $D$ is independent of the "
            f"history, and{_mean(law, power(z, 'D'), lambda d: z**d)[1]}"
        )
    measured = "Measure from the lower end, with" if low else "The lower end is already 0, so put"
    steps = [
        f"{measured} $Y_t = {tex.combination([(1, 'X_t'), (-low, '')])}$. "
        rf"This starts at {i}. Let $\tau$ be the first time that it is 0 or {n}. Until then it is "
        r"a finite absorbing chain, so $E[\tau] < \infty$.",
        f"{reason} So ${process}$ is a martingale.",
        rf"Up to $\tau$ we have $0 \le Y_t \le {n}$, so the martingale has bounded values, and "
        rf"optional stopping applies. With $h = \Pr(Y_\tau = {n})$,{tex.display(equation)}",
    ]
    slips = [
        (1 - h, "That is the probability of stopping at the lower end."),
        (Fraction(i, n), "The walk has a drift, so it is not itself a martingale."),
    ]
    if not fair:
        slips.append(((1 - z**-i) / (1 - z**-n), "The base is down over up, not up over down."))
    question = f"Use a martingale to find the probability that play stops at ${high}$."
    parts = [number_part(question, "probability", h, steps, slips), _duration(law, i, n, h)]
    if not working.is_tidy([z**n, *(part.answer for part in parts)], 40):
        return None
    P = [
        [law.get(k - j, Fraction(0)) if 0 < j < n else Fraction(j == k) for k in range(n + 1)]
        for j in range(n + 1)
    ]
    names = [str(x) for x in range(low, high + 1)]
    return Problem(
        f"{_story(draw, law, low + i)} Play stops when $X_t$ is ${low}$ or ${high}$.",
        parts,
        {"law": law, "start": low + i, "low": low, "high": high},
        working.chain(P, names, start=names[i], goal=[names[0], names[n]]),
    )


def _base(law: Law, z: Fraction) -> Part:
    """The root z > 1 of E[z^D] = 1, for steps from -1 to 2."""
    scale = lcm(*(chance.denominator for chance in law.values()))
    two, one, rest, down = (scale * law.get(d, Fraction(0)) for d in (2, 1, 0, -1))
    symbols = {2: "z^2", 1: "z", 0: "", -1: "z^{-1}"}
    mean = tex.combination((chance, symbols[d]) for d, chance in law.items())
    cubic = tex.combination([(two, "z^3"), (one, "z^2"), (rest - scale, "z"), (down, "")])
    quadratic = tex.combination([(two, "z^2"), (two + one, "z"), (-down, "")])
    steps = [
        "A change $D$ multiplies $z^{X_t}$ by $z^D$, which is independent of the history. So we "
        f"need $E[z^D] = 1$:{tex.display(f'{mean} = 1')}",
        f"Multiply by ${scale}z$, and gather the terms:{tex.display(f'{cubic} = 0')}",
        f"One root is always 1:{tex.display(f'(z - 1)({quadratic}) = 0')}The others are "
        f"${tex.number(z)}$ and ${tex.number(-down / two / z)}$.",
    ]
    slips = [
        (down / (two + one), "Down over up works only when no step is larger than 1."),
        (Fraction(1), "That root always works, and tells us nothing. Take out its factor."),
    ]
    question = "Find the $z > 1$ for which $z^{X_t}$ is a martingale."
    return number_part(question, "base", z, steps, slips)


def _hypothesis(process: str, stop: str, start: int, level: int) -> Part:
    """The first hypothesis of optional stopping that holds, for this martingale and time."""
    long = "The walk can repeat $+2, -1, -1$ any number of times, so the time is not bounded."
    high = r"Before $\tau$ the walk can climb to any height, so the values are not bounded."
    answer, reasons = {
        ("walk", "zero"): (
            "steps",
            [long, high, r"But no step has size over 3, and $E[\tau] < \infty$."],
        ),
        ("power", "zero"): (
            "none",
            [
                long,
                high,
                "A step of the martingale is a multiple of $z^{X_t}$, so the steps are not bounded "
                rf"either. Indeed the conclusion fails: $z^{{X_\tau}} = 1$, and not $z^{start}$.",
            ],
        ),
        ("power", "either"): (
            "values",
            [
                long,
                r"The time is at most $\tau$, so it is finite. Up to then "
                rf"$0 \le X_t \le {level + 1}$, so $1 \le z^{{X_t}} \le z^{{{level + 1}}}$.",
            ],
        ),
        ("power", "deadline"): (
            "time",
            ["The earlier of two stopping times is a stopping time.", "This one is at most 100."],
        ),
    }[process, stop]
    martingale = "$z^{X_t}$" if process == "power" else "$X_t - ct$, where $c$ is the mean change,"
    when = {
        "zero": r"time $\tau$",
        "either": rf"the first time that $X_t = 0$ or $X_t \ge {level}$",
        "deadline": r"the earlier of $\tau$ and turn 100",
    }[stop]
    replies = {
        "time": "A time can be finite, and have a finite mean, without being bounded.",
        "values": "Go in order. Is the time bounded? How high can the walk go before it stops?",
        "steps": "Go in order, and look at the steps of the martingale, not those of the walk.",
        "none": "One does hold. Only what happens up to the stopping time matters.",
    }
    return Part(
        f"The martingale {martingale} is stopped at {when}. Optional stopping needs bounded time, "
        "bounded values (with a finite time), or bounded steps (with a finite mean time). Which "
        "is the first in this list that holds, if any does?",
        "The first that holds: time, values, steps or none",
        answer,
        [*reasons, f"So the answer is *{answer}*."],
        list(replies.items()),
    )


def drifting_down(draw: Draw) -> Problem | None:
    """A walk with long steps up and no top: a cubic, a bound, a mean time and a hypothesis."""
    z = draw.choice([Fraction(2), Fraction(2), Fraction(3), Fraction(3, 2)])
    two, one = draw.integer(1, 2), draw.integer(0, 3)
    law = _law({2: two, 1: one, 0: draw.integer(0, 4), -1: two * z * z + (one + two) * z})
    start, gap = draw.integer(1, 6), draw.integer(3, 5)
    level, bound = start + gap, z**-gap
    drift, shown = _drift(law)
    if lcm(*(chance.denominator for chance in law.values())) > 20 or bound.denominator > 81:
        return None
    process, stop = draw.choice(
        [("walk", "zero"), ("power", "zero"), ("power", "either"), ("power", "deadline")]
    )
    ratio = f"{power(z, start)} / {power(z, level)} = {power(z, -gap)}"
    parts = [
        _base(law, z),
        number_part(
            "What bound does the maximal inequality, applied to this martingale, put on the "
            rf"probability that $X_t \ge {level}$ for some $t$?",
            "bound",
            bound,
            [
                f"The martingale $M_t = {power(z, 'X_t')}$ is never negative. Since the base "
                rf"exceeds 1, we have $X_t \ge {level}$ just when $M_t \ge {power(z, level)}$.",
                f"The maximal inequality gives the start over the level:{tex.display(ratio)}",
            ],
            [
                (Fraction(start, level), "Use the martingale's start and level, not the walk's."),
                (z**-level, "The martingale does not start at 1."),
            ],
        ),
        number_part(
            r"Find $E[\tau]$.",
            "mean time",
            -start / drift,
            [
                f"A change $D$ has the mean{shown}"
                f"So ${tex.combination([(1, 'X_t'), (-drift, 't')])}$ is a martingale.",
                r"Its steps have size at most 3, and $E[\tau] < \infty$, so optional stopping "
                r"applies. Since $X_\tau = 0$,"
                + tex.display(rf"{start} = 0 + {tex.number(-drift)} E[\tau]"),
            ],
            [
                (start / law[-1], "The steps up must be undone too. Use the mean change."),
                (-start * drift, "Time is distance divided by speed."),
            ],
        ),
        _hypothesis(process, stop, start, level),
    ]
    statement = (
        rf"{_story(draw, law, start)} Play goes on for ever. Let $\tau$ be the first time that "
        r"$X_t = 0$. You may assume that $E[\tau] < \infty$."
    )
    facts = {"law": law, "start": start, "level": level, "process": process, "stop": stop}
    return Problem(statement, parts, facts)
