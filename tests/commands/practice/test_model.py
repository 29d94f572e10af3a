"""Every part of the `model` problems, by playing out each story's cases."""

from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow
JOIN = {"max": max, "min": min, "sum": lambda a, b: a + b, "distance": lambda a, b: abs(a - b)}


def entry_and_row(facts, P, states=None):
    states = states or range(len(P))
    i, j = facts["entry"]
    return [P[i][j], [P[facts["row"]][k] for k in states]]


def rules_in_words(facts, _):
    P = np.zeros((3, 3))
    for i, (form, j, p) in enumerate(facts["rules"]):
        if form == "otherwise":
            P[i, [i, j]] = 1 - p, p
        else:
            P[i] = 1
            P[i, i] = 2 * p / (1 - p) if form == "share" else 0
            P[i, j] *= p if form == "ratio" else 1
    return entry_and_row(facts, P / P.sum(axis=1, keepdims=True))


def circular_board(facts, _):
    size, sides, (foot, top) = facts["size"], facts["sides"], facts["jump"]
    P = sum(np.roll(np.eye(size), roll + 1, axis=1) for roll in range(sides)) / sides
    P[:, top] += P[:, foot]
    return entry_and_row(facts, P, [k for k in range(size) if k != foot])


def balls_in_a_bag(facts, _):
    size = facts["size"]
    P = np.zeros((size + 1, size + 1))
    for i, ball in product(range(size + 1), range(size)):
        j, p = (i - 1, facts["down"]) if ball < i else (i + 1, facts["up"])
        P[i, j] += p / size
        P[i, i] += (1 - p) / size
    return entry_and_row(facts, P)


def stock_in_a_shop(facts, _):
    full = facts["full"]
    P = np.zeros((full + 1, full + 1))
    for i, (wanted, p) in product(range(full + 1), enumerate(facts["demand"])):
        stock = i if i > facts["low"] else full
        P[i, stock - min(stock, wanted)] += p
    return entry_and_row(facts, P)


def last_two(facts, _):
    pairs = list(product(range(2), repeat=2))
    q = dict(zip(pairs, map(float, facts["chances"]), strict=True))
    P = np.array([[(b == c) * abs(d - q[a, b]) for c, d in pairs] for a, b in pairs])
    forgets = all(q[0, b] == q[1, b] for b in range(2))
    return ["yes" if forgets else "no", P[facts["row"]], (P @ P)[facts["start"], ::2].sum()]


def function_of_a_chain(facts, statement):
    P = np.array(printed_matrices(statement)[0], float)
    seen = np.isin(range(len(P)), facts["set"])

    def next_is_one(history):
        p = np.ones(len(P))
        for y in history:
            p = (p * (seen == y)) @ P
        return p[seen].sum() / p.sum()

    histories = [h for length in range(1, 5) for h in product(range(2), repeat=length)]
    forgets = all(abs(next_is_one(h) - next_is_one(h[-1:])) < 1e-12 for h in histories)
    return [next_is_one((1, 1)), next_is_one((0, 1)), "yes" if forgets else "no"]


def gap_between_walkers(facts, _):
    size, gap = facts["size"], facts["row"]
    one, other = (
        sum(float(p) * np.roll(np.eye(size), k - 1, axis=1) for k, p in enumerate(law))
        for law in facts["laws"]
    )
    places = np.outer(one[0], other[gap])
    row = [np.trace(np.roll(places, -g, axis=1)) for g in range(size)]
    np.fill_diagonal(places, 0)
    return [row[gap], row, np.trace(one.T @ places @ other)]


def built_from_independent_draws(facts, _):
    law, (pasts, now, then) = [*map(float, facts["law"])], facts["seen"]
    row, seen = np.zeros(len(law)), Counter()
    for z, p in enumerate(law):
        row[JOIN[facts["running"]](facts["row"], z)] += p
    for Z in product(range(len(law)), repeat=4):
        Y, p = tuple(map(JOIN[facts["window"]], Z, Z[1:])), prod(law[z] for z in Z)
        seen.update({Y: p, Y[:2]: p})
    return [row, [seen[past, now, then] / seen[past, now] for past in pasts]]


def test_every_part_agrees_with_the_story():
    for problem in seeded("model"):
        found = globals()[problem.variant](problem.facts, problem.statement)
        for part, expected in zip(problem.parts, found, strict=True):
            if isinstance(expected, str):
                assert part.answer == expected
            else:
                assert np.array(part.answer, float) == pytest.approx(expected), problem.facts


def test_a_function_of_a_chain_is_markov_in_some_problems_and_not_in_others():
    verdicts = {p.parts[-1].answer for p in seeded("model") if p.variant == "function_of_a_chain"}
    assert verdicts == {"yes", "no"}
