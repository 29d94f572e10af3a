"""A distribution after many turns: a turn at a time, or by squaring the matrix."""

import numpy as np

from .._base import limits
from .._base.progress import progress
from .._base.types import Floats, Ints, Sparse
from .walk import OVERHEAD

DENSE_GAIN = 10  # a product costs about this many times less in a dense matrix than in a sparse


def after(begin: Floats, P: Sparse, stops: Ints) -> Floats:
    """A row begin @ Pᵗ for each t in `stops`, which are in increasing order."""
    gaps = np.diff(stops, prepend=0)
    leaps = _worth_squaring(P, gaps)
    rows = np.empty((len(stops), len(begin)))
    if leaps.any():
        rows[leaps] = _by_squaring(begin, P.toarray(), stops[leaps])
    row = begin
    step = P.T
    done = 0
    total = gaps[~leaps].sum()
    with progress("Taking the turns") as report:
        for k, gap in enumerate(gaps.tolist()):
            if leaps[k]:
                row = rows[k]
                continue
            for _ in range(gap):
                row = step @ row
                done += 1
                report(done / total)
            rows[k] = row
    return rows


def _worth_squaring(P: Sparse, gaps: Ints) -> np.ndarray:
    """Which stops to reach by squaring. They share the squares, and each needs a product a bit."""
    n = P.shape[0]
    bits = int(gaps.sum()).bit_length()
    stepping = gaps * float(P.nnz + OVERHEAD)
    leaps = (gaps > 100) & (stepping > bits * n**2 / DENSE_GAIN)
    pays = gaps.sum() > 1_000 and stepping[leaps].sum() > bits * n**3 / DENSE_GAIN
    return np.asarray(leaps & (pays and n <= limits.SQUARED_STATES))


def _by_squaring(begin: Floats, power: Floats, stops: Ints) -> Floats:
    rows = np.tile(begin, (len(stops), 1))
    bits = int(stops[-1]).bit_length()
    with progress("Squaring the matrix") as report:
        for bit in range(bits):
            if bit:
                power = power @ power
                power /= power.sum(axis=1, keepdims=True)  # or rounding would be squared too
            wanted = (stops >> bit) % 2 == 1
            rows[wanted] = rows[wanted] @ power
            report(bit / bits)
    return rows
