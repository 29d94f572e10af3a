"""Every part of the problems on classes, solved again from powers and inverses of the matrix."""

import re
from fractions import Fraction
from math import comb, gcd, log

import numpy as np
import pytest

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow


def reach(P):
    return np.linalg.matrix_power(np.eye(len(P)) + (P > 0), len(P)) > 0


def count(P):
    return len({tuple(row) for row in reach(P) & reach(P).T})


def period(P, state):
    row, times = np.eye(len(P))[state], []
    for t in range(1, 3 * len(P)):
        row = row @ P
        times += [t] * int(row[state] > 0)
    return gcd(*times)


def transient(P):
    """The states that a very long run has left, wherever it began."""
    return np.linalg.matrix_power((P + np.eye(len(P))) / 2, 2**16).max(0) < 1e-9


def chosen(P, facts, first=0):
    wanted = transient(P) == (facts["wanted"] == "transient")
    return frozenset((np.flatnonzero(wanted) + first).tolist())


def return_and_visits(P, facts):
    N = np.linalg.inv(np.eye(len(P)) - P * transient(P))
    return [1 - 1 / N[facts["state"], facts["state"]], N[facts["start"], facts["state"]]]


def printed(problem, p=0):
    """The matrix on the page, and the name of its first state."""
    text = problem.statement.replace("1-p", str(1 - p))
    (P,) = printed_matrices(re.sub(r"(?<= )p(?= )", str(p), text))
    return np.array(P, float), int(re.search(r"\\\{(\d)", text)[1])


def from_rules(size, rules, p):
    P = np.zeros((size, size))
    for (factor, added), chance in zip(rules, (p, 1 - p), strict=True):
        P[range(size), (factor * np.arange(size) + added) % size] += float(chance)
    return P


def sorting_the_states(problem, facts):
    P, first = printed(problem)
    return [count(P), chosen(P, facts, first)]


def period_of_a_matrix(problem, facts):
    return [period(printed(problem)[0], facts["state"])]


def visits_to_a_transient_state(problem, facts):
    return return_and_visits(printed(problem)[0], facts)


def moves_round_a_ring(problem, facts):
    P = from_rules(facts["size"], [(1, move) for move in facts["moves"]], facts["p"])
    return [count(P), period(P, 0)]


def a_parameter_at_its_ends(problem, facts):
    (low, first), (between, _), (high, _) = (printed(problem, p) for p in (0, Fraction(2, 7), 1))
    at_end, at_other = ((low, high)[end] for end in facts["ends"])
    return [
        period(between, facts["state"]),
        (count(low), count(between), count(high)),
        period(at_end, facts["state"]),
        chosen(at_other, facts, first),
    ]


def a_rule_with_remainders(problem, facts):
    P = from_rules(facts["size"], facts["rules"], facts["p"])
    return [count(P), chosen(P, facts), *return_and_visits(P, facts)]


def independent_walks(problem, facts):
    a, b = map(float, facts["switch"])

    def log_home(t):
        """At time 2t, by counting paths."""
        lines = [0.5] * facts["fair"] + [float(p) for p in facts["biased"]]
        total = sum(log(comb(2 * t, t)) + t * log(p * (1 - p)) for p in lines)
        if facts["planes"]:
            paths = comb(2 * t, t) * sum(comb(t, k) ** 2 for k in range(t + 1))
            total += log(paths) - 2 * t * log(4)
        return total + log(np.linalg.matrix_power([[1 - a, a], [b, 1 - b]], 2 * t)[0, 0])

    times = (50, 100, 200)
    logs = [log_home(t) for t in times]
    _, log_ratio, power = np.linalg.solve([[1, t, -log(t)] for t in times], logs)
    # If each doubling of time adds as much to the sum as the last did, the sum is infinite.
    verdict = "recurrent" if 2 * np.exp(logs[2] - logs[1]) > 0.95 else "transient"
    return [np.exp(log_home(1)), (round(np.exp(log_ratio), 6), round(2 * power) / 2), verdict]


def test_every_part_has_the_answer_that_another_method_gives():
    for problem in seeded("classes"):
        found = globals()[problem.variant](problem, problem.facts)
        for part, answer in zip(problem.parts, found, strict=True):
            if isinstance(answer, str | frozenset):
                assert part.answer == answer, problem.statement
            else:
                # A ratio that is fitted to three terms is only close.
                error = 1e-3 if isinstance(answer, tuple) else 1e-9
                assert np.allclose(np.array(part.answer, float), answer, 0, error), (
                    problem.statement
                )
