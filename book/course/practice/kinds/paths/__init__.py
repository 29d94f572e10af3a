"""Probabilities of paths, conditional probabilities and expectations, from a printed matrix."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Part, Problem
from .setting import Points, Setting, asked, dot, dot_written, is_fit, product, setting

PROMPT = "The probability, as a fraction"
NO_START = "The earliest state is not certain. Its probability is the first factor."
ONE_STEP = "That treats a gap as one step. Over u steps, use an entry of the u-th power of P."
FORWARDS = "That is a probability forwards in time. Use the definition of conditional probability."
UNDIVIDED = "That is the probability that both happen. Divide by that of the condition."


def _points(draw: Draw, s: Setting, times: Sequence[int]) -> dict[int, int]:
    return {t: draw.choice(s.places) for t in times}


def _joint_part(s: Setting, points: Points) -> Part:
    first, *later = s.factors(points)
    legs = [(u, i, j) for u, i, j in s.legs(points) if i is not None]
    steps = s.joint_steps(points)
    if len(steps) == 2:
        steps.insert(1, "Read each entry of $P$ in the row of the state that is being left.")
    slips = [
        (prod(later), NO_START),
        (first * prod(s.P[i][j] for _, i, j in legs), ONE_STEP),
        (
            first * prod(s.law(u, j)[i] for u, i, j in legs),
            "The row is the state that the chain leaves, and the column is the one that it enters.",
        ),
    ]
    return Part(f"Find ${s.pr(points)}$.", PROMPT, s.joint(points), steps, slips)


def _state_part(s: Setting, t: int, j: int) -> Part:
    answer = s.law(t)[j]
    steps = [
        f"This is an entry of $p_{t} = p_0 P^{t}$, where $p_0 = {tex.row(s.start)}$. "
        + s.law_step(t - 1),
        s.entry_step(t, None, j),
        f"So ${s.pr({t: j})} = {tex.number(answer)}$.",
    ]
    slips = [
        (s.law(t - 1)[j], "That is one step too early. Multiply by P once more."),
        (
            dot(s.start, [entry**t for entry in s.column(j)]),
            "A power of the matrix is not found by raising each entry to that power.",
        ),
    ]
    return Part(f"Find ${s.pr({t: j})}$.", PROMPT, answer, steps, slips)


def _quotient(top: Fraction, bottom: Fraction) -> str:
    return tex.display(rf"{tex.number(top)} \div {tex.number(bottom)} = {tex.number(top / bottom)}")


def whole_path(draw: Draw) -> Problem | None:
    """A state at every time, from a random start."""
    s = setting(draw)
    points = _points(draw, s, range(draw.integer(3, 5)))
    if not is_fit(s.joint(points)):
        return None
    return s.problem([_joint_part(s, points)], [asked(points)])


def state_at_one_time(draw: Draw) -> Problem | None:
    """One entry of a later distribution."""
    t = draw.integer(2, 3)
    s = setting(draw, fixed=t == 3)
    j = draw.choice(s.places)
    if not is_fit(s.law(t)[j]) or s.law(t)[j] == s.law(t - 1)[j]:
        return None
    return s.problem([_state_part(s, t, j)], [asked({t: j})])


def irrelevant_past(draw: Draw) -> Problem | None:
    """The future, given the present and an earlier state."""
    s = setting(draw, fixed=draw.choice((True, False)))
    then, now = sorted(draw.sample(range(1, 5), 2))
    given, j = _points(draw, s, (now, then)), draw.choice(s.places)
    i, event = given[now], {now + 2: j}
    answer = s.law(2, i)[j]
    if not (is_fit(answer) and s.joint(given)):
        return None
    steps = [
        f"The latest thing given is an exact state, ${s.event({now: i})}$. By the Markov property, "
        f"forget $X_{then}$ and start afresh there. Two steps remain, so we need "
        f"${s.symbol(2, i, j)}$.",
        s.entry_step(2, i, j),
        f"So the probability is ${tex.number(answer)}$.",
    ]
    slips = [
        (s.P[i][j], ONE_STEP),
        (s.P[i][j] ** 2, "That is the square of an entry. You need an entry of the square."),
        (s.law(2, given[then])[j], "Start afresh from the latest state given, not the earliest."),
    ]
    part = Part(f"Find ${s.pr(event, given)}$.", PROMPT, answer, steps, slips)
    return s.problem([part], [asked(event, given)])


def gaps_in_time(draw: Draw) -> Problem | None:
    """States at three times, given out of order and with some times left out."""
    s = setting(draw, story=draw.choice((True, False)))
    times = draw.choice(((0, 1, 3), (0, 2, 3), (0, 2, 4), (1, 2, 4), (1, 3, 4)))
    points = _points(draw, s, draw.sample(times, 3))
    if not is_fit(s.joint(points), *s.factors(points)):
        return None
    return s.problem([_joint_part(s, points)], [asked(points)])


def looking_back(draw: Draw) -> Problem | None:
    """An earlier state, given a later one, by Bayes' formula."""
    s = setting(draw, story=draw.choice((True, False)))
    then = draw.integer(0, 1)
    points = _points(draw, s, (then, 2))
    i, j = points.values()
    top, bottom = s.joint(points), s.law(2)[j]
    if not (is_fit(top, bottom) and is_fit(top / bottom)) or top / bottom == s.law(then)[i]:
        return None
    steps = [
        "The condition lies in the future, so use the definition of conditional probability:"
        + tex.display(rf"\frac{{{s.pr(points)}}}{{{s.pr({2: j})}}}"),
        *s.joint_steps(points),
        f"Divide by ${s.pr({2: j})}$, found already:{_quotient(top, bottom)}",
    ]
    slips = [
        (s.law(2 - then, i)[j], FORWARDS),
        (s.law(2 - then, j)[i], FORWARDS),
        (top, UNDIVIDED),
        (s.law(then)[i], "That ignores the condition. A later state is evidence about the past."),
    ]
    back = Part(f"Find ${s.pr({then: i}, {2: j})}$.", PROMPT, top / bottom, steps, slips)
    return s.problem([_state_part(s, 2, j), back], [asked({2: j}), asked({then: i}, {2: j})])


def staying_in_a_set(draw: Draw) -> Problem | None:
    """Staying among two states, and leaving them for the first time."""
    s = setting(draw, story=draw.choice((True, False)), fixed=True)
    i, last = s.start.index(Fraction(1)), draw.integer(3, 4)
    inside = sorted([i, draw.choice([k for k in s.places if k != i])])
    outside = [k for k in s.places if k not in inside]
    Q = [[s.P[a][b] for b in inside] for a in inside]
    rows = [[s.start[k] for k in inside]]
    for _ in range(last):
        rows.append(working.times(rows[-1], Q))
    before, stays = (sum(row, Fraction(0)) for row in rows[-2:])
    if not (Q[0][1] and Q[1][0] and (Q[0][0] or Q[1][1]) and is_fit(stays, before - stays)):
        return None
    named = tex.states(s.names[k] for k in inside)
    steps = [
        f"Only paths within ${named}$ count, so keep just those rows and columns of $P$:"
        + tex.display(f"Q = {tex.matrix(Q)}"),
        f"Start from $v_0 = {tex.row(rows[0])}$. Each entry of $v_t = v_0 Q^t$ is the probability "
        "of being in that state at time $t$, without having left the set:"
        + tex.display(*(f"v_{t} = {tex.row(rows[t])}" for t in range(1, last + 1))),
        f"Add the entries of $v_{last}$. The probability is ${tex.number(stays)}$.",
    ]
    staying = Part(
        f"Find the probability that the chain is in ${named}$ at all the times 0 to {last}.",
        PROMPT,
        stays,
        steps,
        [(sum(s.law(last)[k] for k in inside), "That counts paths that leave and come back.")],
    )
    steps = [
        f"The chain must stay in the set up to time {last - 1}, but not up to time {last}.",
        f"The entries of $v_{last - 1}$ add up to ${tex.number(before)}$, which is the probability "
        f"of staying up to time {last - 1}.",
        "Take away the probability of staying one step longer:"
        + tex.display(f"{tex.number(before)} - {tex.number(stays)} = {tex.number(before - stays)}"),
    ]
    leaving = Part(
        f"Find the probability that it is outside that set for the first time at time {last}.",
        PROMPT,
        before - stays,
        steps,
        [(1 - stays, "That includes the paths that leave earlier.")],
    )
    within = [(t, inside) for t in range(last + 1)]
    asks = [{"event": event, "given": []} for event in (within, [*within[:-1], (last, outside)])]
    return s.problem([staying, leaving], asks)


def between_two_sightings(draw: Draw) -> Problem | None:
    """A state between two known ones, and then with a later state that tells nothing more."""
    s = setting(draw, story=True, fixed=True)
    middle = draw.integer(1, 2)
    points = _points(draw, s, (middle, 3, 4))
    k, j, after = points.values()
    both = {middle: k, 3: j}
    top, bottom = s.joint(both), s.law(3)[j]
    if not (s.P[j][after] and is_fit(top, bottom) and is_fit(top / bottom)):
        return None
    answer, event, given = top / bottom, {middle: k}, {3: j, 4: after}
    if answer == s.law(middle)[k]:
        return None
    factor = s.symbol(1, j, after)
    steps = [
        f"By definition, this is ${s.pr(points)}$ divided by ${s.pr(given)}$.",
        f"By the Markov property the last step multiplies each by ${factor}$, which cancels:"
        + tex.display(rf"\frac{{{s.pr(both)}\, {factor}}}{{{s.pr({3: j})}\, {factor}}}"),
        f"The earlier parts give what is left, so the probability is{_quotient(top, bottom)}",
    ]
    slips = [
        (s.law(middle)[k], "That ignores the condition. A later state is evidence about the past."),
        (s.joint(points), UNDIVIDED),
        (s.joint(points) / bottom, "The last step belongs in the denominator too."),
    ]
    bridge = Part(f"Find ${s.pr(event, given)}$.", PROMPT, answer, steps, slips)
    parts = [_state_part(s, 3, j), _joint_part(s, both), bridge]
    return s.problem(parts, [asked({3: j}), asked(both), asked(event, given)])


def vague_present(draw: Draw) -> Problem | None:
    """The present is known only to avoid one state, so the past still matters."""
    s = setting(draw, story=True)
    i, barred, j = _points(draw, s, range(3)).values()
    allowed = [k for k in s.places if k != barred]
    vague = rf"X_1 \ne {s.names[barred]}"
    parts, asks = [_state_part(s, 2, j)], [asked({2: j})]
    for past in ({}, {0: i}):
        law = s.law(1, past.get(0))
        weights = [law[k] * (k != barred) for k in s.places]
        top, bottom = dot(weights, s.column(j)), 1 - law[barred]
        if not (s.start[i] and is_fit(top, bottom) and is_fit(top / bottom)):
            return None
        source = f"Given ${s.event(past)}$, the" if past else "The"
        steps = [
            "The condition names no exact state at time 1, so we cannot start afresh there. "
            f"{source} distribution of $X_1$ is ${tex.row(law)}$.",
            f"Under that distribution, ${vague}$ has probability ${tex.number(bottom)}$.",
            f"For ${vague}$ and ${s.event({2: j})}$ together, add over the states still allowed:"
            + tex.display(f"{dot_written(weights, s.column(j))} = {tex.number(top)}"),
            f"Divide, to get the conditional probability:{_quotient(top, bottom)}",
        ]
        average = sum(s.P[k][j] for k in allowed) / Fraction(len(allowed))
        slips = [(top, UNDIVIDED), (average, "The states still allowed are not equally likely.")]
        if past:
            if top / bottom == parts[-1].answer:
                return None
            slips.append((parts[-1].answer, "Forget the past only if the present is exact."))
        condition = f"{vague}, {s.event(past)}" if past else vague
        question = rf"Find $\Pr({s.event({2: j})} \mid {condition})$."
        parts.append(Part(question, PROMPT, top / bottom, steps, slips))
        asks.append({"event": [(2, [j])], "given": [(1, allowed), *asked(past)["event"]]})
    return s.problem(parts, asks)


def expected_cost(draw: Draw) -> Problem | None:
    """The expectation of a function of the state, of a total, and of a product."""
    s = setting(draw, story=True)
    values = draw.sample(range(7), len(s.P))
    f = [*map(Fraction, values)]
    means = [dot(s.law(t), f) for t in range(3)]
    ahead = [dot(row, f) for row in s.P]
    weights = [chance * cost for chance, cost in zip(s.start, f, strict=True)]
    total, mixed = sum(means, Fraction(0)), dot(weights, ahead)
    if not (mixed and working.is_tidy([*s.law(2), *means, total, mixed], 36)):
        return None
    prompt = "The expectation, as a fraction"
    steps = [
        f"We need the distribution of $X_2$. {s.law_step(2)}",
        "Weight each cost by its probability:" + tex.display(dot_written(s.law(2), f)),
        f"So $E[f(X_2)] = {tex.number(means[2])}$.",
    ]
    slip = (Fraction(sum(values), len(f)), "The states are not equally likely at time 2.")
    single = Part("Find $E[f(X_2)]$.", prompt, means[2], steps, [slip])
    steps = [
        "The expectation of a sum is the sum of the expectations, even for dependent terms.",
        "Weight the costs by $p_0$, and then by $p_1$:"
        + "".join(
            tex.display(
                f"&E[f(X_{t})]", f"&= {dot_written(s.law(t), f)}", f"&= {tex.number(means[t])}"
            )
            for t in range(2)
        ),
        "So the expected total is"
        + tex.display(f"{' + '.join(map(tex.number, means))} = {tex.number(total)}"),
    ]
    slip = (total - means[0], "The cost at time 0 counts too.")
    summed = Part(
        "Find the expected total cost at the times 0, 1 and 2.", prompt, total, steps, [slip]
    )
    terms = [product(t) for t in zip(s.start, f, ahead, strict=True) if all(t)]
    steps = [
        "The factors need not be independent, so condition on $X_0$. Given $X_0 = i$, the "
        "expectation of $f(X_1)$ is row $i$ of $P$ times the costs. Call it $g(i)$:"
        + tex.display(f"g = {tex.row(ahead)}"),
        r"Now add $p_0(i)\, f(i)\, g(i)$ over the states:" + tex.display(" + ".join(terms)),
        f"So $E[f(X_0) f(X_1)] = {tex.number(mixed)}$.",
    ]
    slip = (means[0] * means[1], "Multiplying the expectations assumes independence.")
    multiplied = Part("Find $E[f(X_0) f(X_1)]$.", prompt, mixed, steps, [slip])
    costs = tex.listed([f"$f({name}) = {v}$" for name, v in zip(s.names, values, strict=True)])
    asks = [
        {"costs": values, "times": times, "combine": combine}
        for times, combine in (([2], "sum"), ([0, 1, 2], "sum"), ([0, 1], "product"))
    ]
    more = f" At each time $t$ there is a cost $f(X_t)$, where {costs}."
    return s.problem([single, summed, multiplied], asks, more)


KIND = Kind(
    "Probabilities of paths",
    1,
    "book/by-hand-paths",
    (
        (whole_path, state_at_one_time, irrelevant_past),
        (gaps_in_time, looking_back, staying_in_a_set),
        (between_two_sightings, vague_present, expected_cost),
    ),
)
