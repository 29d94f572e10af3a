"""Communicating classes, periods, recurrence and transience."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Matrix, Part, Problem
from . import parts as ask
from .steps import (
    arrows,
    arrows_step,
    class_of,
    class_reasons,
    classes_of,
    recurrent,
    return_chance,
    returns,
)
from .walks import independent_walks, moves_round_a_ring


def _matrix(draw: Draw, targets: Sequence[Iterable[int]]) -> list[list[Fraction]]:
    return [draw.row(len(targets), set(each), (2, 3, 4)) for each in targets]


def _with_classes(draw: Draw, sizes: Sequence[int], open_ones: int) -> list[list[Fraction]]:
    """A chain with shuffled classes of these sizes, of which the first few have a way out."""
    order = draw.sample(range(sum(sizes)), sum(sizes))
    targets: list[list[int]] = [[] for _ in order]
    for k, size in enumerate(sizes):
        inside, order = order[:size], order[size:]
        for i, j in zip(inside, [*inside[1:], inside[0]], strict=True):
            if size > 1 or k >= open_ones:
                targets[i].append(j)
            if draw.integer(0, 1):
                targets[i].append(draw.choice(inside))
        if k < open_ones:
            for i in draw.sample(inside, min(size, draw.integer(1, 2))):
                targets[i].append(draw.choice(order))
    return _matrix(draw, targets)


def _printed(draw: Draw, rows: Sequence[Sequence[Fraction | str]]) -> tuple[range, str]:
    """Names for the states, and the statement that gives the matrix."""
    first = draw.integer(0, 1)
    names = range(first, first + len(rows))
    opening = f"A Markov chain on the states ${tex.states(names)}$ has transition matrix"
    return names, opening + tex.display(f"P = {tex.matrix(rows)}")


def sorting_the_states(draw: Draw) -> Problem | None:
    """The classes of a printed matrix, and which states are recurrent."""
    sizes = [draw.integer(1, 3) for _ in range(draw.integer(2, 4))]
    if sum(sizes) not in (5, 6):
        return None
    P = _with_classes(draw, sizes, draw.integer(1, len(sizes) - 1))
    wanted = draw.choice(ask.VERDICTS)
    names, statement = _printed(draw, P)
    parts = [ask.counting(P, names, arrows_step(P, names)), ask.classifying(P, names, wanted)]
    return Problem(statement, parts, {"P": P, "wanted": wanted}, working.chain(P, names))


def period_of_a_matrix(draw: Draw) -> Problem | None:
    """The period of an irreducible chain with nothing on its diagonal."""
    size, groups = draw.integer(4, 6), draw.choice((1, 1, 2, 2, 3, 3, 4))
    group = [k % groups for k in draw.sample(range(size), size)]
    targets = []
    for i in range(size):
        ahead = [j for j in range(size) if j != i and group[j] == (group[i] + 1) % groups]
        targets.append({draw.choice(ahead), draw.choice(ahead)})
    P = _matrix(draw, targets)
    if all(len(each) == 1 for each in targets) or not working.is_irreducible(P):
        return None
    state = draw.integer(0, size - 1)
    names, statement = _printed(draw, P)
    part = ask.period(P, names, state, [arrows_step(P, names)])
    return Problem(
        statement, [part], {"P": P, "state": state}, working.chain(P, names, start=names[state])
    )


def visits_to_a_transient_state(draw: Draw) -> Problem | None:
    """A return probability, and the expected visits from the state or from another."""
    sizes = draw.choice(((2, 2), (3, 1), (3, 2), (2, 1, 2), (3, 1, 1)))
    P = _with_classes(draw, sizes, 1)
    inside = next(c.states for c in classes_of(P) if not c.closed)
    state, start = draw.choice(inside), draw.choice(inside)
    names, statement = _printed(draw, P)
    back = return_chance(P, names, state)
    if not ask.is_fit_to_ask(back):
        return None
    parts = [ask.returning(P, names, state, back), ask.visiting(names, state, start, back)]
    facts = {"P": P, "state": state, "start": start}
    return Problem(statement, parts, facts, working.chain(P, names, start=names[state]))


def _counts_by_case(cases: Sequence[Matrix], names: Sequence[int]) -> Part:
    """`cases` has the matrices for p = 0, for a p between, and for p = 1."""
    counts = tuple(Fraction(len(classes_of(P))) for P in cases)
    steps = [
        f"For ${case}$ the arrows are {arrows(P, names)}. {class_reasons(P, names)}"
        for case, P in zip(("p = 0", "0 < p < 1", "p = 1"), cases, strict=True)
    ]
    closed = tuple(Fraction(sum(c.closed for c in classes_of(P))) for P in cases)
    return Part(
        "Find the communicating classes when $p = 0$, when $0 < p < 1$ and when $p = 1$. "
        "How many are there in each case?",
        "Numbers of classes for p = 0, for p in between and for p = 1, separated by commas",
        counts,
        [*steps, f"So the numbers of classes are ${tex.row(counts)}$."],
        [
            ((counts[1],) * 3, "When p is 0 or 1, some arrows vanish. Draw each case afresh."),
            (counts[::-1], "Check the order: the case p = 0 comes first."),
            (closed, ask.ONLY_CLOSED),
        ],
    )


def a_parameter_at_its_ends(draw: Draw) -> Problem | None:
    """Classes and a period that change when a parameter is 0 or 1."""
    size = draw.choice((4, 5, 5, 6))
    order = draw.sample(range(size), size)
    onward = {i: order[(k + 1) % size] for k, i in enumerate(order)}
    switched = {
        i: draw.sample((onward[i], draw.choice([j for j in order if j != onward[i]])), 2)
        for i in draw.sample(order, 2)
    }
    targets = [[onward[i]] for i in range(size)]
    targets[draw.choice(order)].append(draw.choice(order))
    fixed = _matrix(draw, targets)

    def filled(i: int, j: int) -> Fraction | str:
        if i not in switched:
            return fixed[i][j]
        return dict(zip(switched[i], ("p", "1-p"), strict=True)).get(j, Fraction(0))

    rows = [[filled(i, j) for j in range(size)] for i in range(size)]
    cases = [
        [[{"p": p, "1-p": 1 - p}[e] if isinstance(e, str) else e for e in row] for row in rows]
        for p in (Fraction(0), Fraction(1, 2), Fraction(1))
    ]
    state, end, other_end = draw.choice(order), draw.integer(0, 1), draw.integer(0, 1)
    between, at_end, at_other = cases[1], cases[2 * end], cases[2 * other_end]
    if len(recurrent(at_other)) == size:
        return None
    if gcd(*returns(at_end, state)) in (0, gcd(*returns(between, state))):
        return None
    wanted = draw.choice(ask.VERDICTS)
    names, statement = _printed(draw, rows)
    opening = "Every $p$ strictly between 0 and 1 gives the same arrows: "
    remaining = f"When $p = {end}$, the arrows that remain are {arrows(at_end, names)}."
    parts = [
        ask.period(between, names, state, [f"{opening}{arrows(between, names)}."], "Let $0<p<1$."),
        _counts_by_case(cases, names),
        ask.period(at_end, names, state, [remaining], f"Let $p = {end}$."),
        ask.classifying(at_other, names, wanted, f"Let $p = {other_end}$."),
    ]
    facts = {"P": rows, "state": state, "ends": (end, other_end), "wanted": wanted}
    statement += r"where $0 \le p \le 1$."
    chain = working.chain(between, names, start=names[state])
    return Problem(statement, parts, facts, chain, case="p = 1/2")


def a_rule_with_remainders(draw: Draw) -> Problem | None:
    """A chain given by an arithmetical rule, classified, with the visits to a transient state."""
    size = draw.choice((6, 8, 9, 10, 12))
    a, b, c = draw.integer(2, 6), draw.integer(1, 5), draw.integer(0, size - 1)
    if max(a, b) >= size or (b, c) in ((a, 0), (1, 0)) or gcd(size, a) == gcd(size, b) == 1:
        return None
    p, names = draw.chance((2, 3, 4, 5)), range(size)
    P = [[Fraction(0)] * size for _ in names]
    for i in names:
        P[i][a * i % size] += p
        P[i][(b * i + c) % size] += 1 - p
    found = classes_of(P)
    options = [
        i for each in found if not each.closed and 2 <= len(each.states) <= 3 for i in each.states
    ]
    if not options or len(found) > 6:
        return None
    state = draw.choice(options)
    back = return_chance(P, names, state)
    if not ask.is_fit_to_ask(back):
        return None
    start, wanted = draw.choice(class_of(P, state)), draw.choice(ask.VERDICTS)
    holder, when = draw.choice(
        (("A display shows", "Each second"), ("A computer stores", "At each step"))
    )
    statement = (
        f"{holder} a whole number from 0 to {size - 1}. {when}, independently of the past, the "
        f"number $i$ is replaced by ${a}i$ with probability ${tex.number(p)}$, and otherwise by "
        f"${tex.combination([(b, 'i'), (c, '')])}$. "
        f"Only the remainder on division by {size} is kept."
    )
    parts = [
        ask.counting(P, names, f"Apply both rules to each state: {arrows(P, names)}."),
        ask.classifying(P, names, wanted),
        ask.returning(P, names, state, back),
        ask.visiting(names, state, start, back),
    ]
    facts = {"size": size, "rules": ((a, 0), (b, c)), "p": p}
    asked = {"state": state, "start": start, "wanted": wanted}
    return Problem(statement, parts, facts | asked, working.chain(P, names, start=state))


KIND = Kind(
    "Classes, period and recurrence",
    4,
    "book/by-hand-classes",
    [
        [sorting_the_states, period_of_a_matrix],
        [visits_to_a_transient_state, moves_round_a_ring],
        [a_parameter_at_its_ends, a_rule_with_remainders, independent_walks],
    ],
    later={independent_walks: 16},
)
