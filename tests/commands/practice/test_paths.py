"""Every part of the `paths` problems, by adding over all the paths of the printed matrix."""

import numpy as np
import pytest

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow


def solved(P, start, ask):
    times = ask.get("times") or [t for t, _ in ask["event"] + ask["given"]]
    X = np.indices([len(P)] * (max(times) + 1)).reshape(max(times) + 1, -1)
    weights = start[X[0]] * P[X[:-1], X[1:]].prod(axis=0)
    if "costs" in ask:
        combine = {"sum": np.sum, "product": np.prod}[ask["combine"]]
        return weights @ combine(np.array(ask["costs"])[X[times]], axis=0)

    def chance(conditions):
        return (weights * np.prod([np.isin(X[t], states) for t, states in conditions], 0)).sum()

    return chance(ask["event"] + ask["given"]) / chance(ask["given"])


def test_every_part_agrees_with_a_sum_over_all_paths():
    for problem in seeded("paths"):
        P = np.array(printed_matrices(problem.statement)[0], float)
        start = np.array(problem.facts["start"], float)
        assert np.allclose([*P.sum(axis=1), start.sum()], 1)
        found = [solved(P, start, ask) for ask in problem.facts["asks"]]
        assert found == pytest.approx([float(part.answer) for part in problem.parts])
