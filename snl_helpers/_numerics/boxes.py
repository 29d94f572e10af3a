"""The steps of the search for the best faces, on many boxes at once.

`low` and `high` have a row for each face, `left` a row for each square, and all a column a box.
"""

import numpy as np

from .._base.types import Floats, Ints

#: `low`, `high` and `left`, and their share of the whole search.
Batch = tuple[Ints, Ints, Floats, float]


def next_batch(stack: list[Batch], most: int) -> Batch:
    """The top batch, with as many more as fit in `most` boxes: a sweep of a few costs as much."""
    taken = [stack.pop()]
    while stack and sum(low.shape[1] for low, *_ in [*taken, stack[-1]]) <= most:
        taken.append(stack.pop())
    lows, highs, lefts, shares = zip(*taken, strict=True)
    return np.hstack(lows), np.hstack(highs), np.hstack(lefts), sum(shares)


def halved(low: Ints, high: Ints, left: Floats) -> tuple[Ints, Ints, Floats]:
    """Each box cut in two across its widest interval, keeping only faces in increasing order."""
    face = (high - low).argmax(axis=0)
    box = np.arange(low.shape[1])
    middle = (low[face, box] + high[face, box]) // 2
    low = low.repeat(2, axis=1)
    high = high.repeat(2, axis=1)
    high[face, 2 * box] = middle
    low[face, 2 * box + 1] = middle + 1
    low = np.maximum.accumulate(low)
    high = np.minimum.accumulate(high[::-1])[::-1]
    return low, high, left.repeat(2, axis=1)


def sweep(ends: Ints, low: Ints, high: Ints, left: Floats) -> None:
    """One pass of value iteration in the easier game, from the last square down, in place.

    A piece ends on `ends[x - 1]` when its square and its roll add up to x. A greater sum than
    those is a spent turn, which is left out of both sides. If `left` was a lower bound on the
    turns left, it still is.
    """
    size = left.shape[0] - 1
    count = left.shape[1]
    level = np.log2(high - low + 1).astype(int)
    # least[l, x] is the least value among the 2**l sums from x on. Two cover any interval.
    least = np.zeros((level.max(initial=0) + 1, 3 * size, count))
    starts = np.array([low, high + 1 - 2**level])
    where = (level * 3 * size + starts) * count + np.arange(count)
    # moving[r] is the number of faces that can show r or less.
    moving = np.zeros((len(ends) + 1, count))
    for face in low:
        moving[face, np.arange(count)] += 1
    moving = moving.cumsum(axis=0)
    # Sums that end on the last square, or not at all, keep the value 0.
    for x in range(max(size, np.flatnonzero(ends != size).max(initial=0) + 1), 0, -1):
        least[0, x] = left[ends[x - 1]]
        for l in range(1, len(least)):
            np.minimum(least[l - 1, x], least[l - 1, x + 2 ** (l - 1)], out=least[l, x])
        if x <= size:
            total = np.minimum(*least.ravel()[(x - 1) * count :].take(where)).sum(axis=0)
            left[x - 1] = (len(low) + total) / moving[len(ends) - x + 1]
