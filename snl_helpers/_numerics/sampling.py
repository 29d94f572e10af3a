"""Random moves by a transition matrix."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from .._base.types import Floats, Ints, Sparse


def path(P: Sparse, names: Sequence[Any], state: int, draws: Floats) -> list[Any]:
    """The names of one piece's states, from this one on, for draws that are uniform on [0, 1)."""

    @cache
    def row(i: int) -> tuple[list[float], list[int]]:
        moves = slice(P.indptr[i], P.indptr[i + 1])
        return list(accumulate(P.data[moves].tolist()))[:-1], P.indices[moves].tolist()

    def move(i: int, draw: float) -> int:
        thresholds, ends = row(i)
        return ends[bisect(thresholds, draw)]

    if P.nnz > 255 or 10 * P.nnz * len(names) > len(draws):
        return [names[i] for i in accumulate(draws.tolist(), move, initial=state)]

    # A long path of a small chain is five times as quick from a table. All the draws between
    # two neighbouring thresholds, of whichever rows, lead to the same moves.
    cuts = sorted({cut for i in range(len(names)) for cut in row(i)[0]})
    table = [{name: names[move(i, draw)] for i, name in enumerate(names)} for draw in [0, *cuts]]
    passed = np.zeros(len(draws), dtype=np.uint8)
    for cut in cuts:
        passed += draws >= cut
    name = names[state]
    states = [name := table[k][name] for k in passed.tobytes()]
    states.insert(0, names[state])
    return states


def mover(P: Sparse, generator: np.random.Generator) -> Callable[[Ints], Ints]:
    """A function that takes one turn for each of many pieces."""
    sums = np.append(0, np.cumsum(P.data))  # the rows end to end, each with a length of 1

    def move(states: Ints) -> Ints:
        first = P.indptr[states]
        last = P.indptr[states + 1] - 1
        draws = sums[first] + generator.random(len(states))
        moves: Ints = np.clip(np.searchsorted(sums, draws, side="right") - 1, first, last)
        return P.indices[moves]

    return move
