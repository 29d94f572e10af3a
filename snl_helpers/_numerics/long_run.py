"""Stationary distributions, passage times and detailed balance, over any range of sizes."""

import decimal
from decimal import Decimal

import numpy as np
import scipy
from scipy import sparse
from scipy.sparse import csgraph

from .._base import limits
from .._base.progress import progress
from .._base.types import Floats, Sparse
from . import elimination
from .fundamental import Fundamental, Unreliable, inverse
from .graphs import arrows

#: States times the square of the band's width. Up to the first, elimination in Decimals is the
#: first choice. Up to the second it is the last resort.
QUICK, BEARABLE = 200_000, 10**8
TINY = 1e-290  # nearer than this to the end of their range, floats begin to lose digits
#: A Decimal's exponent is all but unlimited, so no chance on the way underflows.
WIDE = decimal.Context(prec=22, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
COARSER = "Merge or leave out the rarest states, or use .position(t) for a late turn."


def narrow_order(P: Sparse) -> tuple[list[int], int]:
    """An order of the states in which the moves are short, and the length of the longest."""
    order = csgraph.reverse_cuthill_mckee(P)
    place = np.argsort(order)
    i, j = arrows(P)
    return order.tolist(), int(abs(place[i] - place[j]).max())


def stationary(P: Sparse) -> Floats:
    """The stationary distribution of an irreducible chain."""
    order, band = narrow_order(P)
    work = len(order) * (band + 2) ** 2
    if work > QUICK:
        logs = balancing_logs(P, slack=1e-14)
        if logs is not None:  # detailed balance gives π with no system to solve
            return np.asarray(scipy.special.softmax(logs))
        try:
            return _from_visits(P)
        except Unreliable as error:
            if work > BEARABLE:
                raise type(error)(COARSER) from None
    with decimal.localcontext(WIDE):
        rows: dict[int, dict[int, Decimal]] = {state: {} for state in order}
        for i, j, chance in zip(*(part.tolist() for part in (*arrows(P), P.data)), strict=True):
            rows[i][j] = WIDE.create_decimal_from_float(chance)
        try:
            pi = elimination.balance(rows, order)
        except elimination.TooLong:
            raise Unreliable(COARSER) from None
    return np.array([float(pi[state]) for state in range(len(order))])


def _from_visits(P: Sparse) -> Floats:
    """π is in proportion to the visits made between two returns to one state."""
    # Returns are quickest to a busy state. Take the busiest in some ten thousand turns.
    ones = np.ones(P.shape[0])
    home = int(Fundamental(P * (1 - 1e-4), 1e-4 * ones).after(ones).argmax())
    rest = np.delete(np.arange(len(ones)), home)
    N = Fundamental(P[rest][:, rest], P[:, [home]].toarray()[rest, 0])
    visits = np.insert(N.after(P[[home]].toarray()[0, rest]), home, 1)
    if visits.min() < TINY and N.waits.max() > 1e9:  # what underflowed may have mattered
        raise Unreliable(COARSER)
    return np.asarray(visits / visits.sum())


def passage_times(P: Floats) -> Floats:
    """The mean turns between any two states of an irreducible chain, and back to each."""
    with np.errstate(all="ignore"):
        times = _between(P, np.ones(len(P)))
        times += np.diag(1 + (P * times.T).sum(axis=1))
    if not np.isfinite(times).all():
        raise Unreliable("For one passage, use Chain(P, start, goal).length.mean, or .exact.mean.")
    return times


def _between(P: Floats, stay: Floats) -> Floats:
    """The same with 0 on the diagonal, when a move from i takes `stay[i]` turns on average.

    The times to one half of the states come from the chain watched only while it is in that half.
    """
    times = np.zeros_like(P)
    if len(P) > 1:
        halves = slice(len(P) // 2), slice(len(P) // 2, None)
        for away, here in (halves, halves[::-1]):
            N = inverse(P[away, away], P[away, here].sum(axis=1))
            exits = N @ P[away, here]
            waits = N @ stay[away]
            watched = P[here, here] + P[here, away] @ exits
            times[here, here] = _between(watched, stay[here] + P[here, away] @ waits)
            times[away, here] = waits[:, None] + exits @ times[here, here]
    return times


def mixing_time(P: Floats, pi: Floats) -> int:
    """The first t for which every row of Pᵗ is within 1/4 of π.

    The worst distance never grows. So square P until it is small enough, and then find the
    binary digits of t from the highest down.
    """

    def has_mixed(power: Floats) -> bool:
        return bool(abs(power - pi).sum(axis=1).max() / 2 <= 1 / 4 + 1e-13)

    def product(A: Floats, B: Floats) -> Floats:
        C = A @ B
        C[C < 1e-150] = 0  # arithmetic on floats near the end of their range is very slow
        return np.asarray(C / C.sum(axis=1, keepdims=True))

    power = np.eye(len(P))
    if has_mixed(power):
        return 0
    squares = [P]
    with progress("Finding the mixing time") as report:
        while not has_mixed(squares[-1]):
            if len(squares) > limits.MIXING_SQUARINGS:
                raise ValueError(
                    f"The mixing time is over {2**limits.MIXING_SQUARINGS:,} turns, which is past "
                    "the limit. Compare .position(t) with .stationary, for a few late turns."
                )
            squares.append(product(squares[-1], squares[-1]))
            report(len(squares) / (2 * limits.MIXING_SQUARINGS))
        unmixed = 0
        for digit in reversed(range(len(squares) - 1)):
            later = product(power, squares[digit])
            if not has_mixed(later):
                power = later
                unmixed += 2**digit
            report(1 - digit / (2 * len(squares)))
    return unmixed + 1


def balancing_logs(P: Sparse, slack: float = 1e-9) -> Floats | None:
    """The logarithms of weights w with w[i] P[i, j] = w[j] P[j, i], if there are such weights.

    The two sides may differ by `slack`, in proportion.
    """
    back = sparse.csr_array(P.T)
    if not (np.array_equal(P.indptr, back.indptr) and np.array_equal(P.indices, back.indices)):
        return None
    # Fix the weights along the moves that first reach each state, and try them on all the rest.
    # They are kept as logarithms, since their range may be more than a float's.
    gains = np.log(P.data) - np.log(back.data)
    row_starts = P.indptr.tolist()
    ends = P.indices.tolist()
    listed = gains.tolist()
    found: dict[int, float] = {}
    for root in range(P.shape[0]):
        waiting = [] if root in found else [root]
        found.setdefault(root, 0.0)
        for state in waiting:
            for k in range(row_starts[state], row_starts[state + 1]):
                if ends[k] not in found:
                    found[ends[k]] = found[state] + listed[k]
                    waiting.append(ends[k])
    logs = np.array([found[state] for state in range(P.shape[0])])
    i, j = arrows(P)
    balances = np.all(abs(logs[i] + gains - logs[j]) <= slack + 1e-14 * abs(logs[i]))
    return logs if balances else None
