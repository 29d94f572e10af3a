"""Every part of the problems on detailed balance, solved without detailed balance."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import sympy

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow


def printed(problem):
    return np.array(printed_matrices(problem.statement)[0], dtype=float)


def stationary(P):
    return np.linalg.solve((np.eye(len(P)) - P + 1).T, np.ones(len(P)))


def imbalance(P):
    flows = stationary(P)[:, None] * P
    return abs(flows - flows.T).max()


def verdict(P):
    return "yes" if imbalance(P) < 1e-12 else "no"


def looking_back(P, steps):
    """Bayes' rule: row j is the earlier state's distribution, given that the later one is j."""
    joint = stationary(P)[:, None] * np.linalg.matrix_power(P, steps)
    return (joint / joint.sum(axis=0)).T


def visits_before(P, goal):
    """Entry [i, j] is the mean visits to j from i, counting the start, before a step to goal."""
    stopped = P.copy()
    stopped[:, goal] = 0
    return np.linalg.inv(np.eye(len(P)) - stopped)


def walk(facts):
    table = np.zeros((facts["size"],) * 2)
    table[tuple(zip(*facts["edges"], strict=True))] = facts.get("weights", 1)
    table += table.T
    return table / table.sum(axis=1, keepdims=True)


def line_of_states(problem):
    return [stationary(printed(problem))]


def walk_on_a_graph(problem):
    P, home = walk(problem.facts), problem.facts["home"]
    if problem.facts["ask"] == "share":
        return [stationary(P)[home]]
    return [visits_before(P, home)[home].sum()]


def one_step_back(problem):
    i, j = problem.facts["asked"]
    return [looking_back(printed(problem), 1)[j, i]]


def reversible_or_not(problem):
    return [verdict(printed(problem)), stationary(printed(problem))]


def missing_entry(problem):
    def at(x):
        rest = problem.facts["total"] - x
        rows = [
            [x if e == "x" else rest if isinstance(e, str) else e for e in row]
            for row in problem.facts["P"]
        ]
        return np.array(rows, dtype=float)

    tried = {Fraction(top, bottom) for bottom in (5, 6, 8) for top in range(1, bottom)}
    [x] = [x for x in tried if x < problem.facts["total"] and verdict(at(x)) == "yes"]
    return [float(x), stationary(at(x))]


def metropolis_matrix(problem):
    K, w, (i, j, row) = printed(problem), np.array(problem.facts["w"]), problem.facts["asked"]
    P = np.zeros_like(K)
    for a, b in zip(*K.nonzero(), strict=True):
        accept = min(1, w[b] * K[b, a] / (w[a] * K[a, b]))
        P[a, b] += K[a, b] * accept
        P[a, a] += K[a, b] * (1 - accept)
    assert stationary(P) == pytest.approx(w / w.sum())
    return [P[i, j] / K[i, j], P[row]]


@cache
def no_drift():
    p, up, down = sympy.symbols("p up down")
    [root] = sympy.solve(up * p - down * (1 - p), p)
    return sympy.lambdify((up, down), root, "math")


def endless_line(problem):
    facts, size = problem.facts, 400
    up, down, p = (float(facts[key]) for key in ("up", "down", "p"))
    P = up * p * np.eye(size, k=1) + down * (1 - p) * np.eye(size, k=-1)
    P[0, 1] = p if facts["leave"] == "p" else facts["leave"]
    pi, state = stationary(P + np.diag(1 - P.sum(axis=1))), facts["state"]
    last = {"mean": pi @ np.arange(size), "tail": pi[state:].sum(), "return": 1 / pi[state]}
    return [no_drift()(up, down), pi[0], last[facts["ask"]]]


def weighted_walk(problem):
    P, (home, other, gate, end) = walk(problem.facts), problem.facts["asked"]
    trip = visits_before(P, home)[home]
    return [trip.sum(), trip[other], visits_before(P, end)[gate].sum()]


def seen_backwards(problem):
    P, (i, j, row) = printed(problem), problem.facts["asked"]
    return [stationary(P), looking_back(P, 1)[row], verdict(P), looking_back(P, 2)[j, i]]


def test_every_part_has_the_answer_that_another_method_gives():
    for problem in seeded("balance"):
        for part, found in zip(problem.parts, globals()[problem.variant](problem), strict=True):
            if isinstance(found, str):
                assert part.answer == found, problem.statement
            else:
                answer = np.array(part.answer, dtype=float)
                assert answer == pytest.approx(found, abs=1e-7), problem.statement


@pytest.mark.parametrize("variant", ["reversible_or_not", "seen_backwards"])
def test_the_statement_does_not_tell_whether_the_chain_is_reversible(variant):
    problems = [problem for problem in seeded("balance") if problem.variant == variant]
    verdicts = [verdict(printed(problem)) for problem in problems]
    assert 0.2 < verdicts.count("yes") / len(verdicts) < 0.8
    assert not [problem for problem in problems if "revers" in problem.statement]
