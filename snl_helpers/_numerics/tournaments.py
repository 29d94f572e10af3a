"""Every duel between fair dice, on every length of a plain track with an exact finish."""

import math

import numpy as np

from .._base.progress import progress
from .._base.types import Floats
from .races import UNDECIDED

BLOCK = 24  # turns in one product; a larger one uses threads, which crawl on a busy machine


def tables_by_length(up_to: int, most_sides: int) -> Floats:
    """Entry [n, a, b] is the chance that a + 1 sides get home before b + 1 sides, from n out.

    `sf` has a row for each die and a column for each distance. A turn averages a run of its
    entries, which is a difference of two running sums, so the chances are right only to 1e-15.
    """
    sides, to_go = np.ogrid[1 : most_sides + 1, : up_to + 1]
    spent = np.maximum(sides - to_go, 0)
    behind = np.maximum(to_go - sides, 0) + (sides - 1) * (up_to + 1)  # as flat indices
    sf = np.where(to_go > 0, np.ones(spent.shape), 0)
    sums = np.zeros_like(sf)
    wins = np.zeros((up_to + 1, len(sides), len(sides)))
    with progress(f"Finding the best die for each length to {up_to:,}") as report:
        while (left := sf.max() ** 2) >= UNDECIDED:
            block = [sf]
            for _ in range(BLOCK):  # S(t + 1) from r squares out is an average of values of S(t)
                np.cumsum(sf[:, :-1], axis=1, out=sums[:, 1:])
                sf = (sums - sums.take(behind) + spent * sf) / sides
                block.append(sf)
            S = np.ascontiguousarray(np.array(block).transpose(2, 0, 1))
            wins += (S[:, :-1] - S[:, 1:]).transpose(0, 2, 1) @ S[:, 1:]
            report(math.log(left) / math.log(UNDECIDED))
    return wins
