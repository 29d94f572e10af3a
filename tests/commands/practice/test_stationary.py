"""Every answer on stationary distributions, found again from powers and first-step equations."""

import re
from fractions import Fraction

import numpy as np
import pytest
from numpy.linalg import matrix_power, solve

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow
LONG = 6 * 2**10  # a multiple of every period


def shares(P):
    return matrix_power((P + np.eye(len(P))) / 2, LONG)[0]


def visits_before(P, home):
    """Entry [i, j] is the mean number of steps from i that end on j, up to arriving home."""
    stopped = P.copy()
    stopped[:, home] = 0
    return solve(np.eye(len(P)) - stopped, P)


def from_words(statement):
    told = re.findall(
        r"it is (still )?\w+ the next with probability \$\\tfrac{(\d+)}{(\d+)}", statement
    )
    a, b = (abs(bool(still) - Fraction(int(top), int(bottom))) for still, top, bottom in told)
    return [[1 - a, a], [b, 1 - b]]


def with_parameter(problem):
    facts, found = problem.facts, []
    for p in facts["p"], problem.parts[1].answer:
        P = np.array(facts["base"], float)
        P[facts["row"]] += float(p) * np.array(facts["slope"], float)
        assert P.min() >= 0
        found.append(shares(P)[facts["state"]])
    assert found[1] == pytest.approx(float(facts["target"]))
    assert found[0] != pytest.approx(found[1])  # a ratio of linear functions, so one p will do
    return [found[0], float(problem.parts[1].answer)]


def answers(problem):
    if problem.variant == "with_a_parameter":
        return with_parameter(problem)
    printed = printed_matrices(problem.statement)
    P = np.array(printed[0] if printed else from_words(problem.statement), float)
    i, j, k, among = map(problem.facts.get, ("start", "state", "home", "among"))
    pi, late = shares(P), matrix_power(P, LONG)
    visits = None if k is None else visits_before(P, k)
    match problem.variant:
        case "balance_equations":
            return [pi[j], pi]
        case "two_states_in_words":
            return [pi[j], visits[k].sum()]
        case "doubly_stochastic":
            return [visits[k].sum(), visits[k, among].sum()]
        case "average_reward":
            return [pi[among].sum(), pi @ problem.facts["pay"]]
        case "visits_between_returns":
            return [visits[k].sum(), visits[k, j], visits[k, among].sum()]
        case "hitting_from_returning":
            return [visits[k].sum(), visits[i].sum(), visits[i, j]]
        case "periodic_or_reducible" if "shift" in problem.facts:
            period = np.gcd.reduce([t for t in range(1, 13) if matrix_power(P, t)[j, j]])
            shifted = late @ matrix_power(P, problem.facts["shift"])
            return [
                pi[j],
                period,
                late[i, j],
                shifted[problem.facts["other"], problem.facts["end"]],
            ]
        case "periodic_or_reducible":
            assert np.allclose(late @ P, late)
            P[j] = np.eye(len(P))[j]
            return [matrix_power(P, LONG)[i, j], late[i, j], late[i]]


def test_no_question_gives_away_the_period():
    for problem in seeded("stationary"):
        assert not any(re.search(r"P\^{\d+n", part.question) for part in problem.parts)


def test_every_part_agrees_with_an_independent_solution():
    for problem in seeded("stationary"):
        for part, expected in zip(problem.parts, answers(problem), strict=True):
            assert np.allclose(np.array(part.answer, float), expected), problem.statement
