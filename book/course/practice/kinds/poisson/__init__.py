"""The Poisson process. Here are the problems with several clocks or several streams."""

from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from .counts import one_interval, overlapping_windows, two_looks
from .parts import (
    ORDINALS,
    STORIES,
    UPSIDE_DOWN,
    Story,
    binomial,
    binomial_part,
    binomial_tex,
    decimal_part,
    exact_part,
    poisson,
    weight,
    weight_tex,
)

#: Who waits, the word for one of them, and what each is waiting to do.
CLOCKS = (
    ("Three clerks, A, B and C, each start to serve one customer at noon.", "clerk", "finish"),
    ("Three taxis, A, B and C, set off for a station at noon.", "taxi", "arrive"),
    ("Three alarms, A, B and C, are switched on at noon.", "alarm", "ring"),
)


def competing_clocks(draw: Draw) -> Problem | None:
    """Three exponential waits: which ends first, and when."""
    means = draw.sample([2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30], 3)
    rates = [Fraction(1, mean) for mean in means]
    total, waited = Fraction(sum(rates)), draw.choice([0, 0, 1, 2, 3])
    first = draw.integer(0, 2)
    if not working.is_tidy([total, rates[first] / total], 12):
        return None
    opening, noun, verb = draw.choice(CLOCKS)
    which = exact_part(
        f"Find the probability that {noun} {'ABC'[first]} is the first to {verb}.",
        "probability",
        rates[first] / total,
        [
            "A rate is 1 over a mean, so the total rate is"
            + tex.display(f"{' + '.join(map(tex.number, rates))} = {tex.number(total)}"),
            "Each is first with probability its own rate over the total, here "
            rf"${tex.number(rates[first])} \div {tex.number(total)}$.",
        ],
        [(Fraction(means[first], sum(means)), "The chances follow the rates, and not the means.")],
    )
    question = f"the expected time, counted from noon, that the first of them takes to {verb}."
    steps = [
        "The least of independent exponential waits is exponential, with their total rate, "
        f"${tex.number(total)}$.",
        f"Its mean is 1 over that rate, which is ${tex.number(1 / total)}$.",
    ]
    slips = [
        (waited + total, UPSIDE_DOWN),
        (Fraction(waited + min(means)), "Any of the three may be first, so the wait is shorter."),
    ]
    if waited:
        steps.append(f"It is memoryless, so at 12:0{waited} it is as good as new. Add {waited}.")
        slips.append((1 / total, "That is the wait that is left. Add the time already gone."))
    lead = f"Given that all three have yet to {verb} at 12:0{waited}, find " if waited else "Find "
    when = exact_part(lead + question, "expected time in minutes", waited + 1 / total, steps, slips)
    return Problem(
        f"{opening} The times that they take to {verb} are independent and exponential, with "
        f"means {tex.listed(means)} minutes respectively.",
        [which, when],
        {"means": means, "first": first, "waited": waited},
    )


def merge_and_thin(draw: Draw) -> Problem | None:
    """Two streams, each thinned with its own probability, and then merged."""
    p, q = draw.chance((2, 3, 4, 5)), draw.chance((2, 3, 4, 5))
    sizes = draw.integer(1, 4), draw.integer(1, 4)
    rates = [sizes[0] * p.denominator, sizes[1] * q.denominator]
    one, other = sizes[0] * p.numerator, sizes[1] * q.numerator
    marked, total, minutes = one + other, sum(rates), draw.choice([10, 15, 20, 30, 40])
    mean, left = divmod(marked * minutes, 60)
    k, seen = draw.integer(1, 3), marked + draw.choice([-2, -1, 2, 3])
    if p == q or left or mean > 4 or seen < 2:
        return None
    story = draw.choice(STORIES)
    event, mark = story.event, story.mark
    count = decimal_part(
        f"Find the probability that the number of {mark} {event}s in the first {minutes} minutes "
        f"is exactly {k}.",
        weight(mean, k),
        mean,
        [
            f"By thinning, {mark} {story.one}s and {mark} {story.other}s are independent Poisson "
            rf"processes, of rates ${rates[0]} \times {tex.number(p)} = {one}$ and "
            rf"${rates[1]} \times {tex.number(q)} = {other}$. Merged, they have rate {marked}.",
            rf"The count is Poisson with mean ${marked} \times \tfrac{{{minutes}}}{{60}} = {mean}$,"
            f" so we want{tex.display(f'e^{{-{mean}}} {weight_tex(mean, k)}')}",
        ],
        [(poisson(marked, k), "That is for a whole hour. Multiply the rate by the length.")],
    )
    first = exact_part(
        f"Find the probability that the first {mark} {event} is a {story.one}.",
        "probability",
        Fraction(one, marked),
        [
            f"The waits for the first {mark} {story.one} and the first {mark} {story.other} are "
            f"independent and exponential, with rates {one} and {other}.",
            f"Each ends first with probability its own rate over the total, {marked}.",
        ],
        [
            (Fraction(rates[0], total), f"That is for the first {event} of any sort. Thin first."),
            (p / (p + q), "The two streams have different rates, and those matter too."),
        ],
    )
    given = exact_part(
        f"Given that there are exactly {seen} {mark} {event}s in the first hour, find the expected "
        f"number of {event}s of all sorts in that hour.",
        "expectation",
        Fraction(seen + total - marked),
        [
            f"The {event}s that are not {mark} form a Poisson process of rate "
            f"${total} - {marked} = {total - marked}$, independent of those that are.",
            f"So we still expect {total - marked} of them in the hour. Add the {seen} given.",
        ],
        [
            (Fraction(seen * total, marked), f"The rest are independent of the {mark} ones."),
            (Fraction(total), "That ignores what you are given."),
            (Fraction(total - marked), f"Add the {mark} ones."),
        ],
    )
    return Problem(
        f"{story.streams(rates)} Each {story.one} is {mark} with probability ${tex.number(p)}$, "
        f"and each {story.other} with probability ${tex.number(q)}$, independently of everything "
        "else.",
        [count, first, given],
        {"rates": rates, "marks": [p, q], "minutes": minutes, "k": k, "seen": seen},
    )


def _race(story: Story, p: Fraction, a: int, b: int) -> Part:
    """The probability of a events of the first type before b of the other."""
    n = a + b - 1
    terms = [binomial(n, k, p) for k in range(a, n + 1)]
    lines = [f"{binomial_tex(n, k, p)} = {tex.number(x)}" for k, x in enumerate(terms, a)]
    return exact_part(
        f"Find the probability that the {ORDINALS[a]} {story.one} comes before the {ORDINALS[b]} "
        f"{story.other}.",
        "probability",
        Fraction(sum(terms)),
        [
            f"The waits are memoryless, so each {story.event} is independently a {story.one} with "
            f"probability ${tex.number(p)}$, which is that stream's share of the total rate.",
            f"The first {n} {story.event}s settle the race: the {story.one}s win just when they "
            f"make up at least {a} of these.",
            f"Their number is binomial. Add the cases:{tex.display(*lines)}",
        ],
        [
            (p**a, f"Some {story.other}s may come on the way, if there are not too many."),
            (terms[0], f"There may be more than {a} {story.one}s among the first {n}."),
        ],
    )


def _both_seen(story: Story, rates: Sequence[int]) -> Part:
    """The mean time until each stream has had an event."""
    one, other = (Fraction(1, rate) for rate in rates)
    first, p = Fraction(1, sum(rates)), Fraction(rates[0], sum(rates))
    total = (
        rf"{tex.number(first)} + {tex.number(p)} \cdot {tex.number(other)} + "
        rf"{tex.number(1 - p)} \cdot {tex.number(one)}"
    )
    return exact_part(
        f"Find the expected time until there has been at least one {story.event} of each type.",
        "expected time in hours",
        first + p * other + (1 - p) * one,
        [
            f"The merged stream has rate {sum(rates)}, so the wait for the first {story.event} has "
            f"mean ${tex.number(first)}$. It is a {story.one} with probability ${tex.number(p)}$.",
            "By memorylessness, the wait for the missing type then starts afresh. Its mean is "
            f"${tex.number(other)}$ for {story.other}s, and ${tex.number(one)}$ for {story.one}s. "
            f"Weight these by their probabilities, and add the first wait:{tex.display(total)}",
        ],
        [
            (one + other, "The two waits run at the same time, and not one after the other."),
            (max(one, other), "The slower stream is not always the last to start."),
            (first, "That is the wait for either type. You need both."),
        ],
    )


def race_of_streams(draw: Draw) -> Problem | None:
    """A race between two streams, the wait for both, and types and times given the total."""
    rates = draw.sample(range(1, 7), 2)
    a, b = draw.choice([(2, 2), (3, 2), (2, 3)])
    n, k, minutes = draw.integer(3, 4), draw.integer(1, 2), draw.choice([15, 20, 30, 40, 45, 50])
    p, share = Fraction(rates[0], sum(rates)), Fraction(minutes, 60)
    if p.denominator > 5 or (p * share).denominator > 6:
        return None
    story = draw.choice(STORIES)
    given = binomial_part(
        f"Given that there are exactly {n} {story.event}s in the first hour, find the probability "
        f"that the number of {story.one}s in the first {minutes} minutes is exactly {k}.",
        n,
        k,
        p * share,
        [
            f"Given the count, the times are {n} independent uniform points of the hour. Each is "
            f"a {story.one} with probability ${tex.number(p)}$, independently of the times.",
            f"Ask which of them count as a {story.one} in the first {minutes} minutes. Each does "
            rf"with probability ${tex.number(p)} \times {tex.number(share)} = "
            f"{tex.number(p * share)}$.",
        ],
        [
            (binomial(n, k, p), "That is for the whole hour. Each must also come early enough."),
            (binomial(n, k, share), f"That counts the {story.other}s too."),
        ],
    )
    return Problem(
        story.streams(rates),
        [_race(story, p, a, b), _both_seen(story, rates), given],
        {"rates": rates, "a": a, "b": b, "n": n, "k": k, "minutes": minutes},
    )


KIND = Kind(
    "The Poisson process",
    25,
    "book/by-hand-poisson",
    [
        [one_interval, competing_clocks],
        [two_looks, merge_and_thin],
        [overlapping_windows, race_of_streams],
    ],
)
