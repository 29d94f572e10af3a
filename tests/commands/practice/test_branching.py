"""Every branching problem, solved on a truncated chain of sizes or from a whole distribution."""

from math import comb

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyval

from .support import seeded

pytestmark = pytest.mark.slow
SIZES = np.arange(160)


def offspring(facts):
    if "p" in facts:
        return np.array(facts["p"], dtype=float)
    tail = float(facts["ratio"]) ** SIZES
    return np.append(float(facts["none"]), float(1 - facts["none"]) * tail / tail.sum())


def chain(p):
    """Row i is the sum of i broods. A population that outgrows the matrix never comes back."""
    rows = [1.0 * (SIZES == 0)]
    for _ in SIZES[1:]:
        rows.append(np.convolve(rows[-1], p)[: len(SIZES)])
    return np.array(rows)


def gathered(P, gains):
    """The mean total of `gains` before extinction, from each size."""
    return np.append(0, np.linalg.solve(np.eye(len(P) - 1) - P[1:, 1:], gains[1:]))


def generation(P, n):
    f = P[1]
    for _ in range(n - 1):
        f = f @ P
    return f


def moments(p, n, ancestors):
    k = np.arange(2048)
    values = np.exp(2j * np.pi * k / len(k))
    for _ in range(n):
        values = polyval(values, p)
    f = np.fft.fft(values**ancestors).real / len(k)
    return [f @ k, f @ (k - f @ k) ** 2]


def extinction(p, ancestors, fate):
    P = chain(p)
    h = gathered(P, P[:, 0])
    one = ancestors * (h[ancestors - 1] - h[ancestors])
    return [h[1], {"dies": h[ancestors], "survives": 1 - h[ancestors], "one": one}[fate]]


def doomed(p, n, exactly, ancestors):
    P = chain(p)
    before, first = generation(P, n - 1), int(exactly)
    return [before[first:] @ P[first:, 0], gathered(P, SIZES)[ancestors]]


def geometric(p, n, wanted, counts):
    P = chain(p)
    h, f = gathered(P, P[:, 0]), generation(P, n)
    top = (p @ np.arange(len(p))) ** n if wanted == "mean" else f[1:] @ h[1:]
    return [h[1], f[0], top / (1 - f[0]), h[counts].mean()]


def thinned(p, high, low, ancestors):
    def kept(a):
        return p @ [[comb(k, j) * a**j * (1 - a) ** (k - j) for j in range(3)] for k in range(3)]

    P = chain(kept(float(high)))
    total = gathered(chain(kept(float(low))), SIZES)[ancestors]
    return [1 / (p @ np.arange(3)), gathered(P, P[:, 0])[1], total]


SOLVERS = {
    "generation_moments": moments,
    "quadratic_extinction": extinction,
    "cubic_extinction": extinction,
    "doomed_family": doomed,
    "geometric_offspring": geometric,
    "thinned_family": thinned,
}


def test_every_answer_agrees_with_an_independent_solution():
    for problem in seeded("branching"):
        asked = {k: v for k, v in problem.facts.items() if k not in ("p", "none", "ratio")}
        found = SOLVERS[problem.variant](offspring(problem.facts), **asked)
        answers = [float(part.answer) for part in problem.parts]
        assert answers == pytest.approx(found, rel=1e-4), problem.facts
