"""Searches along the arrows of a transition matrix. They use no chance, and so no tolerance."""

import math
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from .._base.types import Flags, Floats, Ints, Matrix, Sparse

SMALL = 128  # states; up to here a dense array is quicker to cut and to solve than a sparse one


def arrows(P: Sparse) -> tuple[Ints, Ints]:
    """The two ends of each move, in the order of `P.data`."""
    return np.repeat(np.arange(P.shape[0], dtype=P.indices.dtype), np.diff(P.indptr)), P.indices


def absorbing(P: Sparse) -> list[int]:
    """The states whose only arrow leads to themselves."""
    return [int(k) for k in np.flatnonzero((np.diff(P.indptr) == 1) & (P.diagonal() > 0))]


def block(P: Sparse, states: Ints) -> Matrix:
    """The rows and columns for these states."""
    if P.shape[0] <= SMALL:
        return P.toarray()[states][:, states]
    return P[states][:, states]


def stopped(P: Sparse, is_goal: Flags) -> Sparse:
    """P with no move that leaves the goal."""
    from_goal = np.repeat(is_goal, np.diff(P.indptr))
    if is_goal[P.indices[from_goal]].all():
        return P
    cut = P.copy()
    cut.data[from_goal] = 0
    cut.eliminate_zeros()
    return cut


def steps(P: Sparse, sources: Ints) -> Floats:
    """The fewest moves from any of the sources to each state."""
    if not len(sources):
        return np.full(P.shape[0], math.inf)
    return np.asarray(csgraph.dijkstra(P, indices=sources, unweighted=True, min_only=True))


def steps_to(P: Sparse, targets: Ints) -> Floats:
    """The fewest moves from each state to any of the targets."""
    if P.shape[0] > SMALL:
        return steps(P.T.tocsr(), targets)
    # Layer by layer, which saves a sixth of the time for the classic mean.
    found = np.full(P.shape[0], math.inf)
    layer = targets
    moves = 0
    while len(layer):
        found[layer] = moves
        unseen = np.isinf(found)
        layer = np.flatnonzero(unseen & (P @ ~unseen > 0))
        moves += 1
    return found


def may_miss(P: Sparse, is_goal: Flags) -> Flags:
    """Whether a piece on each state has some chance of never reaching the goal."""
    moves = stopped(P, is_goal)
    is_stuck = np.isinf(steps_to(moves, np.flatnonzero(is_goal)))
    return np.isfinite(steps_to(moves, np.flatnonzero(is_stuck)))


def banded(Q: Sparse) -> Any:
    """Q stored by diagonals, if they are few. Products with it then take half the time."""
    return Q.todia() if len(np.unique(np.subtract(*arrows(Q)))) <= 100 else Q


def reached(P: Sparse, sources: Ints) -> Flags:
    """Whether each state can be reached from one of the sources."""
    if len(sources) != 1:
        return np.isfinite(steps(P, sources))
    flags = np.zeros(P.shape[0], dtype=bool)
    flags[csgraph.breadth_first_order(P, sources[0], return_predecessors=False)] = True
    return flags


def communicating(P: Sparse) -> tuple[list[Ints], Flags, Ints]:
    """The classes in the order of their first states, whether each is closed, and its period."""
    count, found = csgraph.connected_components(P, connection="strong")
    firsts = np.sort(np.unique(found, return_index=True)[1])
    label = np.argsort(found[firsts])[found]
    i, j = arrows(P)
    inside = label[i] == label[j]
    closed = np.ones(count, dtype=bool)
    closed[label[i[~inside]]] = False

    # Give each state its distance from the first of its class. Round any loop, the amounts by
    # which the moves fail to add 1 to that distance sum to the loop's length.
    i = i[inside]
    j = j[inside]
    depth = steps(sparse.csr_array((np.ones(len(i)), (i, j)), shape=P.shape), firsts).astype(int)
    periods = np.zeros(count, dtype=int)
    np.gcd.at(periods, label[i], depth[i] + 1 - depth[j])

    ends = np.cumsum(np.bincount(label))
    return np.split(np.argsort(label, kind="stable"), ends[:-1]), closed, periods


def outline(P: Sparse) -> tuple[object, ...]:
    """What the arrows alone decide: the classes, which of them are closed, their periods, and
    whether every arrow has one back."""
    classes, closed, periods = communicating(P)
    two_way = (P.astype(bool) != P.T.astype(bool)).nnz == 0
    return [members.tolist() for members in classes], closed.tolist(), periods.tolist(), two_way
