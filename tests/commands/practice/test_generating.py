"""Every generating-function problem, solved from long arrays of probabilities."""

from math import comb

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyval

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow
K = np.arange(400)
CIRCLE = np.exp(2j * np.pi * K / len(K))


def coefficients(on_the_circle):
    return np.fft.fft(on_the_circle).real / len(K)


def moments(f):
    return [f @ K, f @ (K - f @ K) ** 2]


def chance(f, event):
    return {"zero": f[0], "even": f[::2].sum(), "odd": f[1::2].sum()}[event]


def add(f, g):
    return np.convolve(f, g)[: len(K)]


def pmf(family, a, b=0):
    a, b = float(a), float(b)
    if family == "binomial":
        return np.array([comb(int(a), k) * b**k * (1 - b) ** max(a - k, 0) for k in K.tolist()])
    if family == "geometric":
        return (a <= K) * b * (1 - b) ** (K - a)
    if family == "uniform":
        return np.isin(K, np.arange(a, a + b)) / b
    return np.cumprod([np.exp(-a), *(a / K[1:])])


def passage(P, start, goal):
    """The probability of first reaching the goal at each time."""
    f, p = np.zeros(len(K)), np.eye(len(P))[start]
    for t in K[1:]:
        p = p @ P
        f[t], p[goal] = p[goal], 0
    return f


def to_a_function(lone, head, start, ratio, s, parity):
    f = float(1 - head) * pmf("geometric", start, 1 - ratio)
    f[lone] = head
    return [polyval(float(s), f), chance(f, parity)]


def from_a_function(a, b, n, shift, pole, k):
    f = coefficients(CIRCLE**shift * (a + b * CIRCLE) ** n / (pole - CIRCLE if pole else 1))
    return [1 / f.sum(), f[k] / f.sum()]


def mean_and_variance(top, bottom):
    A, B = (polyval(CIRCLE, np.array(each, dtype=float)) for each in (top, bottom))
    f = coefficients(A / B)
    assert f.min() > -1e-12
    assert f.sum() == pytest.approx(1)
    return moments(f)


def independent_sum(X, Y, scale, copies, k, parity):
    f, scaled = pmf(*X), np.bincount(scale * K, pmf(*Y))
    for _ in range(copies):
        f = add(f, scaled)
    return [f[k], moments(f)[1], chance(f, parity)]


def random_sum(N, X, event):
    f, total, term = np.zeros(len(K)), 1.0 * (K == 0), pmf(*X)
    for weight in pmf(*N):
        if weight > 1e-14:
            f += weight * total
        elif f.any():
            break
        total = add(total, term)
    return [*moments(f), -np.log(f[0]) if N[0] == "poisson" else chance(f, event)]


def hitting_time(P, start, goal, s, parity):
    f = passage(P, start, goal)
    rest = [i for i in range(3) if i != goal]
    r = np.sort(np.linalg.eigvals(P[np.ix_(rest, rest)]))[::-1]
    c = np.linalg.solve([r**2, r**3], f[3:5])
    return [polyval(float(s), f), f @ K, chance(f, parity), [*r, *c]]


def first_passage(p, q, s, height, t):
    """State i is i + 1 below the target. A walk that falls too far is lost."""
    p, q, s, eye = float(p), float(q), float(s), np.eye(100)
    Q = p * np.eye(100, k=-1) + (1 - p - q) * eye + q * np.eye(100, k=1)
    finish = p * eye[0]
    return [
        np.linalg.solve(eye - s * Q, s * finish)[0],
        np.linalg.solve(eye - Q, finish if p < q else np.ones(100))[height - 1],
        np.linalg.matrix_power(Q, t - 1)[0] @ finish,
    ]


def test_every_part_agrees_with_numpy():
    for problem in seeded("generating"):
        facts = dict(problem.facts)
        if "P" in facts:
            facts["P"] = np.array(printed_matrices(problem.statement)[0], dtype=float)
        for part, found in zip(problem.parts, globals()[problem.variant](**facts), strict=True):
            assert found == pytest.approx(np.array(part.answer, dtype=float)), problem.statement
            assert 3 <= len(part.steps) <= 7
