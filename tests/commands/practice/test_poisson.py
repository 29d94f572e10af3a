"""Every Poisson problem, solved from tables of joint probabilities or by integration."""

import numpy as np
import pytest
from scipy.special import factorial, gammainc, gammaincc

from .support import seeded

pytestmark = pytest.mark.slow
COUNTS = np.arange(90)
NODES, WEIGHTS = np.polynomial.legendre.leggauss(100)


def pmf(mean, count=COUNTS):
    mean = np.asarray(mean, dtype=float)
    return np.exp(-mean) * mean**count / factorial(count)


def integral(f, start, end):
    half = (end - start) / 2
    return half * WEIGHTS @ f(start + half * (NODES + 1))


def average(values, weights):
    return (values * weights).sum() / weights.sum()


def one_interval(rate, start, length, asked, k):
    mean = rate * length / 60
    ways = {"exactly": pmf(mean)[k], "at most": pmf(mean)[: k + 1].sum()}
    return [(ways | {"at least": pmf(mean)[k:].sum(), "later": gammaincc(k, mean)})[asked]]


def competing_clocks(means, first, waited):
    def none(x):
        return np.prod([np.exp(-x / mean) for mean in means], axis=0)

    left = integral(none, waited, 400) / none(waited)
    return [integral(none, 0, 400) / means[first], waited + left]


def two_looks(rate, u, t, j, n, seen):
    joint = np.outer(pmf(rate * u), pmf(rate * (t - u)))
    total = np.add.outer(COUNTS, COUNTS)
    both = joint[j, n - j]
    return [both, both / joint[total == n].sum(), average(total[seen], joint[seen])]


def merge_and_thin(rates, marks, minutes, k, seen):
    def split(rate, mark):
        """The joint pmf of the marked and unmarked counts, by tossing a coin for each event."""
        i, j = np.ix_(COUNTS[:70], COUNTS[:70])
        ways = factorial(i + j) / factorial(i) / factorial(j)
        return pmf(rate, i + j) * ways * mark**i * (1 - mark) ** j

    marks = [float(mark) for mark in marks]
    short = [split(r * minutes / 60, p).sum(axis=1) for r, p in zip(rates, marks, strict=True)]
    one, other = map(split, rates, marks)
    rest = sum(np.convolve(one[i], other[seen - i]) for i in range(seen + 1))
    wins, loses = np.multiply(rates, marks) / sum(rates)
    first = sum(wins * (1 - wins - loses) ** i for i in range(300))
    return [np.convolve(*short)[k], first, seen + average(np.arange(len(rest)), rest)]


def overlapping_windows(rate, a, b, t, j, k, n, rank):
    def density(x):
        return pmf(float(rate) * x, rank - 1) * pmf(float(rate) * (t - x), n - rank)

    A, B, C = np.ix_(*[COUNTS[:22]] * 3)
    joint = pmf(rate * a, A) * pmf(rate * (b - a), B) * pmf(rate * (t - b), C)
    X, Y = A + B, B + C
    when = integral(lambda x: x * density(x), 0, t) / integral(density, 0, t)
    return [joint[(j == X) & (k == Y)].sum(), average(X * Y, joint), when]


def race_of_streams(rates, a, b, n, k, minutes):
    one, other = rates
    race = integral(lambda x: one * pmf(one * x, a - 1) * gammaincc(b, other * x), 0, 30)
    both = integral(lambda x: 1 - gammainc(1, one * x) * gammainc(1, other * x), 0, 30)
    early = one * minutes / 60
    return [race, both, pmf(early, k) * pmf(one + other - early, n - k) / pmf(one + other, n)]


def test_every_part_agrees_with_numpy():
    for problem in seeded("poisson"):
        answers = globals()[problem.variant](**problem.facts)
        for part, found in zip(problem.parts, answers, strict=True):
            assert found == pytest.approx(float(part.answer)), problem.statement
            assert 3 <= len(part.steps) <= 7
