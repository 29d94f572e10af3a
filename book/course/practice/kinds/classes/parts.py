"""The questions about a finite chain that several variants of `classes` ask."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from ... import tex, working
from ...problem import Matrix, Part
from .steps import (
    Return,
    as_set,
    class_of,
    class_reasons,
    classes_of,
    period_steps,
    recurrent,
    returns,
)

VERDICTS = ("recurrent", "transient")
ONLY_CLOSED = "That counts only the closed classes. Every state is in a class, closed or not."
SHORTEST = "That is the shortest return. The period is the gcd of the lengths of all the returns."
NOT_APERIODIC = "Period 1 needs returns whose lengths have no common factor. Can you find any?"


def counting(P: Matrix, names: Sequence[int], opening: str) -> Part:
    found = classes_of(P)
    return Part(
        "Find the communicating classes. How many are there?",
        "Number of classes",
        Fraction(len(found)),
        [opening, class_reasons(P, names), f"So the number of classes is {len(found)}."],
        [
            (Fraction(sum(c.closed for c in found)), ONLY_CLOSED),
            (
                Fraction(sum(len(c.states) > 1 for c in found)),
                "A state that communicates with no other is a class by itself.",
            ),
            (Fraction(1), "States communicate only if there is a route in each direction."),
        ],
    )


def classifying(P: Matrix, names: Sequence[int], wanted: str, case: str = "") -> Part:
    """`wanted` is "recurrent" or "transient". The chain has states of both kinds."""
    everything = set(range(len(P)))
    closed = set(recurrent(P))

    def answer(taken_as_recurrent: set[int]) -> frozenset[int]:
        chosen = taken_as_recurrent if wanted == "recurrent" else everything - taken_as_recurrent
        return frozenset(names[i] for i in chosen)

    slips = [
        (
            answer({i for i in everything if returns(P, i)}),
            "A possible return is not a certain one. Can the chain leave that class for good?",
        ),
        (
            answer({i for i in everything if P[i][i] == 1}),
            "A state need not be absorbing to be recurrent. Look for every closed class.",
        ),
        (answer(everything - closed), "You have exchanged recurrent and transient."),
    ]
    sets = tex.listed([as_set(c.states, names) for c in classes_of(P) if c.closed], "or")
    return Part(
        f"{case} Which states are {wanted}?".strip(),
        f"The {wanted} states, separated by commas",
        answer(closed),
        [
            "The chain is finite, so a state is recurrent if its class is closed, and transient "
            "if it is not.",
            f"{case} No arrow leaves {sets}. Every other class has a way out.".strip(),
            f"So the set of {wanted} states is ${tex.states(sorted(answer(closed)))}$.",
        ],
        [(wrong, reply) for wrong, reply in slips if wrong],
    )


def period(
    P: Matrix, names: Sequence[int], state: int, opening: Sequence[str] = (), case: str = ""
) -> Part:
    found = returns(P, state)
    return Part(
        f"{case} Find the period of state {names[state]}, with reasons.".strip(),
        f"Period of state {names[state]}",
        Fraction(gcd(*found)),
        [*opening, *period_steps(P, names, state)],
        [
            (Fraction(min(found)), SHORTEST),
            (Fraction(1), NOT_APERIODIC),
            (
                Fraction(len(class_of(P, state))),
                "That is the number of states in the class. Look at the lengths of the returns.",
            ),
        ],
    )


def is_fit_to_ask(back: Return) -> bool:
    values = [back.chance, 1 / (1 - back.chance), *back.hits.values()]
    return working.is_tidy(values, 30)


def returning(P: Matrix, names: Sequence[int], state: int, back: Return) -> Part:
    soon = sum((p * (1 if j == state else P[j][state]) for j, p in enumerate(P[state])), Fraction())
    return Part(
        f"The chain starts at {names[state]}. Find the probability that it is at {names[state]} "
        "at some later time.",
        "Return probability, as a fraction",
        back.chance,
        back.steps,
        [
            (Fraction(1), "The start does not count as a return. Take one step first."),
            (1 - back.chance, "That is the probability of never returning."),
            (back.chance - P[state][state], "A step that stays put is a return too."),
            (soon, "That counts only returns within two steps. Longer ones are possible."),
        ],
    )


def visiting(names: Sequence[int], state: int, start: int, back: Return) -> Part:
    j, i, hit = names[state], names[start], back.hits[start]
    mean = 1 / (1 - back.chance)
    steps = [
        f"By the strong Markov property, each visit to {j} is the last with probability "
        rf"$1 - \rho_{{{j}}} = {tex.number(1 - back.chance)}$, whatever came before.",
        f"So from {j} the number of visits $V_{{{j}}}$, with the start counted, is geometric.",
        "Its expectation is"
        + tex.display(rf"E_{{{j}}}[V_{{{j}}}] = \frac1{{1 - \rho_{{{j}}}}} = {tex.number(mean)}"),
    ]
    slips = [(hit / back.chance, "The visits stop with the probability of not returning.")]
    if start == state:
        question = f"Starting at {j}, find the expected number of visits to {j}, counting time 0."
        slips.append((mean - 1, "That counts the returns. The start is a visit too."))
    else:
        question = f"If instead it starts at {i}, find the expected number of visits to {j}."
        steps.append(
            f"From {i}, the chain reaches {j} with probability $h_{{{i}}} = {tex.number(hit)}$, "
            "and then starts afresh. So"
            + tex.display(
                rf"E_{{{i}}}[V_{{{j}}}] = {tex.number(hit)} \times {tex.number(mean)}"
                f" = {tex.number(hit * mean)}"
            )
        )
        slips.append((mean, f"That is for a start at {j}. From {i} it may never get there."))
        slips.append((hit * (mean - 1), "The first arrival is a visit too."))
    return Part(question, "Expected visits, as a fraction", hit * mean, steps, slips)
