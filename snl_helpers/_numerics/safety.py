"""Which choices are sure to reach the goal. Like `graphs`, this uses arrows and no chances.

`rolls` holds a transition matrix for each choice. Entry [a, i] of a table is choice a in state i.
"""

import numpy as np
from scipy import sparse

from .._base.progress import progress
from .._base.types import Flags, Ints, Sparse
from .graphs import arrows, steps_to


def safe_choices(rolls: list[Sparse], is_goal: Flags) -> Flags:
    """The choices after which the goal can still be reached for certain.

    A state is lost if its choices cannot lead to the goal. A choice that may lead to a lost state
    is struck out, which may lose more states.
    """
    n = len(is_goal)
    leaves = [(np.diff(P.indptr) > 1) | (P.diagonal() == 0) for P in rolls]
    safe: Flags = np.array(leaves) & ~is_goal
    lost = np.zeros(n, dtype=bool)
    into = None
    with progress("Striking out choices that can be stuck") as report:
        while True:
            newly = np.isinf(steps_to(_allowed(rolls, safe), np.flatnonzero(is_goal))) & ~lost
            if not newly.any():
                return safe
            if into is None:  # row j lists the choices that may lead to j, each as a * n + i
                into = sparse.csr_array(sparse.vstack(rolls).T)
            safe[:, newly] = False
            _strike_out(safe, into, np.flatnonzero(newly).tolist())
            lost = ~safe.any(axis=0) & ~is_goal
            report(float(lost.mean()))


def _strike_out(safe: Flags, into: Sparse, lost: list[int]) -> None:
    """Follow the losses back one state at a time. Searching anew for each would take n² steps."""
    n = safe.shape[1]
    kept = safe.ravel().tolist()
    left = safe.sum(axis=0).tolist()
    for j in lost:
        for choice in into.indices[into.indptr[j] : into.indptr[j + 1]].tolist():
            if kept[choice]:
                kept[choice] = False
                left[choice % n] -= 1
                if not left[choice % n]:
                    lost.append(choice % n)
    safe.flat[:] = kept


def choices_towards(rolls: list[Sparse], allowed: Flags, is_goal: Flags) -> Ints:
    """For each state, an allowed choice that may bring the goal nearer, if there is one.

    Of those, it is the one that leaves the goal nearest on average.
    """
    distance = steps_to(_allowed(rolls, allowed), np.flatnonzero(is_goal))
    distance = np.minimum(distance, len(distance))
    scores = np.full(allowed.shape, np.inf)
    for a, P in enumerate(rolls):
        i, j = arrows(P)
        nearer = i[allowed[a, i] & (distance[j] < distance[i])]
        scores[a, nearer] = (P @ distance)[nearer]
    return np.asarray(scores.argmin(axis=0))


def _allowed(rolls: list[Sparse], allowed: Flags) -> Sparse:
    """A matrix with the arrows of all the allowed choices."""
    parts = [
        sparse.diags_array(rows.astype(float)) @ P for P, rows in zip(rolls, allowed, strict=True)
    ]
    together = sparse.csr_array(sum(parts[1:], parts[0]))
    together.eliminate_zeros()
    return together
