"""Seeded problems, and reading back what a student sees of them."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from course.practice.generator import kind_named, problems

SEEDS = 100  # at each level


@cache
def seeded(kind, seeds=SEEDS):
    """The first problem that each seed gives at each level."""
    levels = range(1, len(kind_named(kind).levels) + 1)
    return [next(problems(kind, level, str(seed))) for level in levels for seed in range(seeds)]


def printed_matrices(text):
    """Each matrix of numbers in some TeX, so that a test solves what is on the page."""
    plain = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", text).replace("[2pt]", "")
    bodies = re.findall(r"\\begin\{pmatrix\}([-\d/&\\ ]*)\\end\{pmatrix\}", plain)
    return [[[*map(Fraction, row.split("&"))] for row in body.split(r"\\")] for body in bodies]


def assert_solved_by(solvers, kind):
    """Each answer is what the solver named after its variant finds from the printed matrix."""
    for problem in seeded(kind):
        facts = dict(problem.facts)
        if "P" in facts:
            facts["P"] = np.array(printed_matrices(problem.statement)[0], dtype=float)
        for part, found in zip(problem.parts, solvers[problem.variant](**facts), strict=True):
            answer = part.answer if isinstance(part.answer, str) else float(part.answer)
            assert found == pytest.approx(answer), problem.statement
            assert 3 <= len(part.steps) <= 7
