"""One Poisson process, counted in one interval, in nested ones and in overlapping ones."""

from fractions import Fraction
from math import exp, prod

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import (
    ORDINALS,
    STORIES,
    binomial,
    binomial_part,
    counted,
    decimal_part,
    exact_part,
    is_tiny,
    poisson,
    weight,
    weight_tex,
)

SHARED = "The two counts share an interval, so they are not independent. Cut time into pieces."


def _clock(minutes: int) -> str:
    """The time, so many minutes after nine."""
    return f"{9 + minutes // 60}:{minutes % 60:02}"


def one_interval(draw: Draw) -> Problem | None:
    """A count in one interval, or an arrival time that must be turned into one."""
    rate, mean = draw.choice([2, 3, 4, 6, 8, 9, 12, 15, 18, 20, 24]), draw.integer(1, 4)
    start, k = draw.choice([0, 10, 15, 30, 45]), draw.integer(2, 3)
    asked = draw.choice(["exactly", "at most", "at least", "later"])
    length, left = divmod(60 * mean, rate)
    if left or length == 60:
        return None
    counts = {"exactly": [k], "at most": [*range(k + 1)]}.get(asked, [*range(k)])
    factor = Fraction(sum(weight(mean, j) for j in counts))
    story = draw.choice(STORIES)
    begin, end = _clock(start), _clock(start + length)
    question = f"there are {asked} {k} {story.event}s between {begin} and {end}"
    if asked == "later":
        question = f"the {ORDINALS[k]} {story.event} after {begin} comes later than {end}"
    fewer, edge = factor * exp(-mean), poisson(mean, k)
    boundary = f"Should a count of exactly {k} be included?"
    reason, slips = {
        "exactly": (f"We want $X = {k}$", [(exp(-mean) * mean**k, "Divide by the factorial.")]),
        "at most": (rf"Add the cases with $X \le {k}$", [(fewer - edge, boundary)]),
        "at least": (
            rf"The opposite of $X \ge {k}$ is $X \le {k - 1}$, so take this from 1",
            [(1 - fewer - edge, boundary), (fewer, "That is the opposite event.")],
        ),
        "later": (
            rf"The {ORDINALS[k]} comes later than {end} just when $X \le {k - 1}$, so add",
            [(fewer + edge, boundary), (1 - fewer, "A late arrival means a small count.")],
        ),
    }[asked]
    terms = " + ".join(weight_tex(mean, j) for j in counts)
    steps = [
        f"Let $X$ be the number between {begin} and {end}. That is {length} minutes, so $X$ is "
        rf"Poisson with mean ${rate} \times \tfrac{{{length}}}{{60}} = {mean}$.",
        f"{reason}:" + tex.display(rf"e^{{-{mean}}} \left({terms}\right)"),
    ]
    part = decimal_part(
        f"Find the probability that {question}.", factor, mean, steps, slips, asked == "at least"
    )
    facts = {"rate": rate, "start": start, "length": length, "asked": asked, "k": k}
    return Problem(story.stream(rate, "an hour"), [part], facts)


def two_looks(draw: Draw) -> Problem | None:
    """The counts at two times: together, looking back, and looking forward."""
    gap, early, late = draw.integer(1, 6), draw.integer(1, 3), draw.integer(1, 3)
    j, more = draw.integer(1, 3), draw.integer(1, 3)
    rate, u, t, n = Fraction(1, gap), gap * early, gap * (early + late), j + more
    factor, share = weight(early, j) * weight(late, more), Fraction(u, t)
    if n > 5 or is_tiny(factor, early + late) or not working.is_tidy([binomial(n, j, share)], 625):
        return None
    seen = draw.choice([each for each in range(2, 7) if each not in (early, j)])
    together = decimal_part(
        rf"Find $\Pr(N({u}) = {j},\ N({t}) = {n})$.",
        factor,
        early + late,
        [
            f"Use disjoint intervals. We need {j} in $(0, {u}]$, and {more} more in $({u}, {t}]$.",
            f"These counts are independent and Poisson. Rate times length gives the means {early} "
            f"and {late}. Multiply:"
            + tex.display(
                rf"e^{{-{early}}} {weight_tex(early, j)} \cdot "
                rf"e^{{-{late}}} {weight_tex(late, more)}"
            ),
        ],
        [
            (poisson(early, j) * poisson(early + late, n), SHARED),
            (poisson(late, more), "That is conditional on the first count. Include its chance."),
        ],
    )
    back = binomial_part(
        rf"Find $\Pr(N({u}) = {j} \mid N({t}) = {n})$.",
        n,
        j,
        share,
        [
            f"Given $N({t}) = {n}$, the times are {n} independent uniform points of $(0, {t}]$, "
            f"put in order. Each falls in $(0, {u}]$ with probability ${tex.number(share)}$."
        ],
        [(binomial(n, j, 1 - share), "You have used the later interval's share of the time.")],
    )
    forward = exact_part(
        rf"Find $E[N({t}) \mid N({u}) = {seen}]$.",
        "expectation",
        Fraction(seen + late),
        [
            f"Write $N({t})$ as $N({u})$ plus the count in $({u}, {t}]$.",
            f"That count is independent of $N({u})$, so its mean is still "
            rf"${tex.number(rate)} \times {t - u} = {late}$. Add the {seen} already seen.",
        ],
        [
            (seen / share, "The rate is known, and the first count does not change it."),
            (Fraction(late), "That is the increment. Add the events already seen."),
            (Fraction(early + late), "That ignores what you are given."),
        ],
    )
    opening = draw.choice(STORIES).stream(rate, "a minute")
    return Problem(
        f"{opening} Let $N(t)$ be the number in the first $t$ minutes.",
        [together, back, forward],
        {"rate": rate, "u": u, "t": t, "j": j, "n": n, "seen": seen},
    )


def _arrival_time(event: str, rank: int, n: int, t: int, rate: Fraction) -> Part:
    """The mean time of one arrival, given that there are n by time t."""
    return exact_part(
        f"Given that there are exactly {n} {event}s in $(0, {t}]$, find the expected time of the "
        f"{ORDINALS[rank]}.",
        "expected time in minutes",
        Fraction(rank * t, n + 1),
        [
            f"Given the count, the times are {n} independent uniform points of $(0, {t}]$, put in "
            "order.",
            f"They cut it into {n + 1} gaps, which by symmetry have the same mean, "
            f"${tex.number(Fraction(t, n + 1))}$. The {ORDINALS[rank]} point comes after "
            f"{counted(rank, 'gap')}.",
        ],
        [
            (Fraction(rank * t, n), "Count the gaps again. There is one after the last point."),
            (rank / rate, "That ignores the count. Given the count, the rate does not matter."),
        ],
    )


def overlapping_windows(draw: Draw) -> Problem | None:
    """Two counts that share a stretch of time, and an arrival time given the total."""
    gap, n, rank = draw.integer(1, 5), draw.integer(3, 5), draw.integer(1, 3)
    means = before, both, after = [draw.integer(1, 2) for _ in range(3)]
    j, k = draw.integer(1, 3), draw.integer(1, 3)
    cases = [(j - shared, shared, k - shared) for shared in range(min(j, k) + 1)]
    terms = [Fraction(prod(map(weight, means, case))) for case in cases]
    factor, total = Fraction(sum(terms)), sum(means)
    if len(cases) > 3 or is_tiny(factor, total):
        return None
    rate, a, b, t = Fraction(1, gap), gap * before, gap * (before + both), gap * total
    lines = [
        rf"B = {case[1]}: \quad & "
        + r" \cdot ".join(map(weight_tex, means, case))
        + f" = {tex.number(term)}"
        for case, term in zip(cases, terms, strict=True)
    ]
    joint = decimal_part(
        rf"Find $\Pr(X = {j},\ Y = {k})$.",
        factor,
        total,
        [
            f"Let $A$, $B$ and $C$ be the counts in $(0, {a}]$, $({a}, {b}]$ and $({b}, {t}]$. "
            f"These are disjoint, so the counts are independent and Poisson, with means "
            f"{tex.listed(means)}.",
            f"Now $X = A + B$ and $Y = B + C$. So we need $A = {j} - B$ and $C = {k} - B$, where "
            f"$B$ is {tex.listed(range(len(cases)), 'or')}.",
            f"In each case, multiply three Poisson probabilities. Leaving aside the common factor "
            f"$e^{{-{total}}}$, we get{tex.display(*lines)}The cases are disjoint, so add them.",
        ],
        [
            (poisson(before + both, j) * poisson(both + after, k), SHARED),
            (terms[0] * exp(-total), "The shared interval need not be empty."),
        ],
    )
    x, y = before + both, both + after
    product = exact_part(
        "Find $E[XY]$.",
        "expectation",
        Fraction(x * y + both),
        [
            "Write $X = A + B$ and $Y = B + C$, where $B$ is the count in the overlap, "
            f"$({a}, {b}]$. The three pieces are independent, so the covariance of $X$ and $Y$ is "
            r"$\operatorname{Var}(B)$.",
            f"A Poisson count has its variance equal to its mean, here {both}. So"
            + tex.display(
                r"E[XY] = E[X]\,E[Y] + \operatorname{Var}(B)", rf"= {x} \times {y} + {both}"
            ),
        ],
        [
            (Fraction(x * y), SHARED),
            (Fraction(both), "That is the covariance. Add the product of the means."),
        ],
    )
    story = draw.choice(STORIES)
    return Problem(
        f"{story.stream(rate, 'a minute')} With times in minutes, one observer counts the number "
        f"$X$ in $(0, {b}]$, and another counts the number $Y$ in $({a}, {t}]$.",
        [joint, product, _arrival_time(story.event, rank, n, t, rate)],
        {"rate": rate, "a": a, "b": b, "t": t, "j": j, "k": k, "n": n, "rank": rank},
    )
