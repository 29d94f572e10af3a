"""Each answer about powers, against numpy's eigenvalues and repeated multiplication."""

import re

import numpy as np
import pytest

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow
TIMES = np.arange(12)


def history(P, start, state, count=400):
    rows = [np.array(start, float)]
    for _ in range(count):
        rows.append(rows[-1] @ P)
    return np.array(rows)[:, state]


def fitted(x, *terms, first=0):
    """The constants of a form, which must fit twelve values."""
    basis = np.column_stack([np.ones(len(TIMES)), *terms])[first:]
    constants = np.linalg.lstsq(basis, x[TIMES][first:], rcond=None)[0]
    assert np.allclose(basis @ constants, x[TIMES][first:], atol=1e-7)
    return constants


def rate_and_constants(x):
    rate = (x[2] - x[1]) / (x[1] - x[0])
    return [rate, fitted(x, rate**TIMES)]


def settling(facts):
    p, q, first = (float(facts[key]) for key in ("p", "q", "first"))
    x = history(np.array([[1 - p, p], [q, 1 - q]]), [first, 1 - first], 0)
    return [*rate_and_constants(x), np.argmax(abs(x - x[-1]) < 1 / facts["within"] - 1e-12)]


def symmetric(problem):
    facts = problem.facts
    size = facts["others"] + 1
    links = 1 - np.eye(size)
    if facts["wheel"]:
        ring = np.roll(np.eye(size - 1), 1, axis=0)
        links[1:, 1:] = ring + ring.T
    moves = np.array([facts["leaving"], *[facts["moving"]] * (size - 1)], float)
    P = np.diag(1 - moves) + links * (moves / links.sum(axis=1))[:, None]
    assert np.allclose(P, problem.chain().matrix)
    x = history(P, np.eye(size)[0], 0, 12)
    return [P[1, 0], *rate_and_constants(x), np.linalg.matrix_power(P, facts["n"])[0, 1]]


def from_the_matrix(problem):
    facts, variant = problem.facts, problem.variant
    P = np.array(printed_matrices(problem.statement)[0], float)
    eigenvalues = np.linalg.eigvals(P)
    others = sorted(eigenvalues, key=lambda value: -value.real)[1:]
    first = sorted({round(value.real, 6) for value in eigenvalues})
    if variant == "eigenvalues_from_the_trace":
        return [first]
    x = history(P, np.eye(len(P))[facts["from"]], facts["to"])
    if variant == "two_state_entry":
        return rate_and_constants(x)
    if variant == "complex_pair":
        r, angle = abs(others[0]), abs(np.angle(others[0]))
        root = 3**0.5 if r"\sqrt{3}" in problem.parts[1].question else 1
        first = [r, angle / np.pi]
        waves = np.cos(TIMES * angle), root * np.sin(TIMES * angle)
        constants = fitted(x, *(r**TIMES * wave for wave in waves))
    elif variant == "repeated_eigenvalue":
        rate = np.mean(others).real
        assert np.allclose(others, rate, atol=1e-6)
        first, constants = [rate, 1], fitted(x, rate**TIMES, TIMES * rate**TIMES)
    elif variant == "zero_eigenvalue":
        constants = fitted(x, max(others, key=abs).real ** TIMES, first=1)
    else:
        constants = fitted(x, *(value.real**TIMES for value in others))
    if variant == "constants_from_given_eigenvalues":
        return [constants]
    if "then" in facts:
        return [first, constants, x[-1] * P[facts["to"], facts["then"]]]
    end, start = map(int, re.findall(r"X_\{?(\d)", problem.parts[2].question))
    return [first, constants, x[end - start]]


def test_every_part_agrees_with_numpy():
    for problem in seeded("powers"):
        if problem.variant == "two_states_settling":
            expected = settling(problem.facts)
        elif problem.variant == "reduced_by_symmetry":
            expected = symmetric(problem)
        else:
            expected = from_the_matrix(problem)
        for part, value in zip(problem.parts, expected, strict=True):
            answer = sorted(part.answer) if isinstance(part.answer, frozenset) else part.answer
            assert np.array(answer, float) == pytest.approx(value, abs=1e-6), problem.facts
