"""Every problem on generators, solved by linear algebra on the whole matrix."""

import numpy as np
import pytest
from scipy.linalg import expm

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow


def generator(between):
    between = np.array(between, dtype=float)
    return between - np.diag(between.sum(axis=1))


def line(up, down):
    return generator(np.diag(up, 1) + np.diag(down, -1))


def from_story(minutes, R):
    return generator(60 * np.array(R, dtype=float) / np.array(minutes)[:, None])


def stationary(Q):
    return np.linalg.solve(np.vstack([Q.T[1:], np.ones(len(Q))]), np.eye(len(Q))[-1])


def occupation(Q, start, stops):
    """The mean time in each state before any of `stops`."""
    rest = [i for i in range(len(Q)) if i not in stops]
    times = np.zeros(len(Q))
    times[rest] = np.linalg.inv(-Q[np.ix_(rest, rest)])[rest.index(start)]
    return times


def stay(found, servers, service):
    """The mean stay, from the distribution that an arrival finds, and without Little's law."""
    ahead = np.maximum(np.arange(len(found)) - servers + 1, 0)
    return (found @ ahead / found.sum() / servers + 1) / service


def story_to_generator(minutes, R, row):
    return [from_story(minutes, R)[row]]


def hold_and_jump(Q, path):
    i, j, k = path
    return [Q[i, j] * Q[j, k] / (Q[i, i] * Q[j, j]), -1 / Q[i, i] - 1 / Q[j, j]]


def limiting_probability(Q, start, end):
    return [expm(100 * Q)[start, end]]


def first_jump_analysis(Q, start, goal, rival):
    times = occupation(Q, start, [goal, rival])
    return [times @ Q[:, goal], times.sum()]


def two_states(means, days, start, end):
    P = expm(days * line([1 / means[0]], [1 / means[1]]))
    return [P[start, end], np.exp(-days / means[start]) / P[start, start]]


def single_server(rate, minutes, asked, k, queueing):
    pi = stationary(line([rate] * 150, [60 / minutes] * 150))
    chances = {"exactly": pi[k], "at least": pi[k:].sum(), "more than": pi[k + 1 :].sum()}
    return [chances[asked], pi @ np.arange(151), stay(pi, 1, 1 / minutes) - queueing * minutes]


def working_day(minutes, R, start, goal, takings):
    Q = from_story(minutes, R)
    pi = expm(100 * Q)[0]
    back = sum(float(p) * occupation(Q, i, [goal]).sum() for i, p in enumerate(R[goal]) if p)
    return [occupation(Q, start, [goal]).sum(), pi, minutes[goal] / 60 + back, pi @ takings]


def loss_system(rate, minutes, servers, room, fee):
    busy = np.minimum(np.arange(servers + room + 1), servers)
    pi = stationary(line([rate] * (servers + room), busy[1:] * 60 / minutes))
    last = stay(pi[:-1], servers, 1 / minutes) if room else pi @ busy
    return [pi[-1], fee * pi @ busy * 60 / minutes, last]


def repair_shop(size, crew, failure, repair, k, target):
    broken = np.arange(size + 1)
    up = failure * (size - broken)
    Q = line(up[:-1], repair * np.minimum(broken[1:], crew))
    pi = stationary(Q)
    return [pi[k], stay(pi * up, crew, repair), occupation(Q, 0, [target]).sum()]


def test_every_part_agrees_with_an_independent_solution():
    for problem in seeded("generators"):
        facts = dict(problem.facts)
        if facts.pop("rates", None):
            [printed] = printed_matrices(problem.statement)
            facts["Q"] = np.array(printed, dtype=float)
            assert not facts["Q"].sum(axis=1).any()
        expected = globals()[problem.variant](**facts)
        for part, value in zip(problem.parts, expected, strict=True):
            assert np.array(part.answer, dtype=float) == pytest.approx(value), problem.statement
