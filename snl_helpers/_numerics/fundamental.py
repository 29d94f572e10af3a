"""Products with the fundamental matrix N = (I - Q)⁻¹.

LU factorisation of I - Q with no exchange of rows subtracts only in its pivots, so every entry of
an answer, however small, has a relative error of about 1e-16 times the longest expected wait.
Where that is too much, a slower method with no subtraction at all takes over.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, bicgstab, gmres, splu

from .._base.progress import progress
from .._base.types import Floats, Matrix, Sparse
from .graphs import SMALL, arrows

#: Past the first of these waits the slower method takes over. Past the second, LU's answer is
#: not given at all.
LU_PREFERRED, LU_TRUSTED = 1e5, 1e9
MAX_DENSE_ELIMINATION = 1_500  # states
MAX_FAR_BACK = 1_000  # states that long backward moves lead to; with more, LU fills in
NARROW = 200  # states; moves shorter than this make a band, in which LU needs no reordering
MAX_BAND_WORK = 2e10  # states times the square of the band's width: several seconds of LU

#: Takes a vector b and gives N @ b, or b @ N if the flag is set.
Solve = Callable[[Floats, bool], Floats]


class Unreliable(ValueError):
    """Floating point cannot be trusted with this chain."""

    cause = "The expected wait is too long to find reliably in floating point."
    remedy = "On up to 3,000 states, use game.exact, or chain.exact with Fractions for chances."

    def __init__(self, instead: str = "") -> None:
        super().__init__(f"{self.cause} {instead or self.remedy}")


class Unsettled(Unreliable):
    """Neither method could solve a large system within the limit on work."""

    cause = (
        "The states are too tangled to eliminate, and iteration did not settle within the limit "
        "on work."
    )
    remedy = "Merge states that behave alike, or estimate the answer with simulate."


class Fundamental:
    """N for the transient block `Q`, whose row i falls short of 1 by `leak[i]`.

    Every state must be able to leak in the end. `waits` is N times a column of ones.
    """

    def __init__(self, Q: Matrix, leak: Floats) -> None:
        ones = np.ones(len(leak))
        if len(leak) <= SMALL:
            self._solve = _dense_lu(dense(Q), leak)
        else:
            self._solve = _sparse(_identity_minus(sparse.csr_array(Q), leak))
        self.waits = self.times(ones)
        small = len(leak) <= MAX_DENSE_ELIMINATION
        if np.all((self.waits > 0.5) & (self.waits < (LU_PREFERRED if small else LU_TRUSTED))):
            return
        if not small:
            raise Unreliable()
        with np.errstate(all="ignore"):
            N = inverse(dense(Q), leak)
            self._solve = lambda b, transposed: b @ N if transposed else N @ b
            self.waits = self.times(ones)
        if not np.all(self.waits < 1e150):  # the variance needs their squares
            raise Unreliable()

    def times(self, column: Floats) -> Floats:
        """N @ column, for a column with no negative entry."""
        return np.maximum(self._solve(column, False), 0)

    def after(self, row: Floats) -> Floats:
        """row @ N, for a row with no negative entry."""
        return np.maximum(self._solve(row, True), 0)


def dense(Q: Matrix) -> Floats:
    return Q if isinstance(Q, np.ndarray) else Q.toarray()


def inverse(Q: Floats, leak: Floats) -> Floats:
    """N itself, with no subtraction, in the manner of Grassmann, Taksar and Heyman.

    The states are cut into two halves. Watched only while it is in the second, the chain is again
    a chain, and its moves include the detours through the first.
    """
    if len(leak) <= 1:
        return np.diag(1 / leak)
    a, b = slice(len(leak) // 2), slice(len(leak) // 2, None)
    first = inverse(Q[a, a], leak[a] + Q[a, b].sum(axis=1))
    exits = first @ Q[a, b]
    entries = Q[b, a] @ first
    second = inverse(Q[b, b] + Q[b, a] @ exits, leak[b] + entries @ leak[a])
    N = np.empty_like(Q)
    N[b, b] = second
    N[a, b] = exits @ second
    N[b, a] = second @ entries
    N[a, a] = first + N[a, b] @ entries
    return N


def _failed(b: Floats, _: bool) -> Floats:
    return np.full_like(b, np.inf)


def _dense_lu(Q: Floats, leak: Floats) -> Solve:
    if not len(leak):
        return lambda b, _: b
    matrix = -Q
    np.fill_diagonal(matrix, 0)
    np.fill_diagonal(matrix, leak - matrix.sum(axis=1))
    # In the transpose each diagonal entry outweighs its column, so no rows need be exchanged.
    lu, pivots, singular = lapack.dgetrf(matrix.T)
    if singular or (pivots != np.arange(len(leak))).any():
        return _failed
    return lambda b, transposed: lapack.dgetrs(lu, pivots, b, int(not transposed))[0]


def _identity_minus(Q: Sparse, leak: Floats) -> Sparse:
    """I - Q. Its diagonal is built as a sum, which loses nothing when Q[i, i] is near 1."""
    moves = Q - sparse.diags_array(Q.diagonal())
    return sparse.csr_array(sparse.diags_array(leak + moves.sum(axis=1)) - moves)


def _sparse(matrix: Sparse) -> Solve:
    """Whichever method suits the pattern of the moves."""
    n = matrix.shape[0]
    back = np.subtract(*arrows(matrix))
    far_back = np.unique(matrix.indices[back > 3 * n**0.5])
    if n > MAX_DENSE_ELIMINATION and len(far_back) > MAX_FAR_BACK:
        return _iterative(matrix)
    if abs(back).max() < NARROW or back.max() <= 0:
        return _sparse_lu(matrix, "NATURAL")
    if matrix.nnz < NARROW / 2 * n:
        return _sparse_lu(matrix, "COLAMD")
    # Large dice. Working from the last state down, only the columns of the snakes' tails fill in.
    solve = _sparse_lu(matrix[::-1, ::-1], "NATURAL")
    return lambda b, transposed: solve(b[::-1], transposed)[::-1]


def _sparse_lu(matrix: Any, order: Any) -> Solve:
    try:  # read as columns, the same arrays are the transpose
        lu: Any = splu(matrix.T, permc_spec=order, diag_pivot_thresh=0, panel_size=2, relax=1)
    except RuntimeError:  # singular to working precision
        return _failed
    return lambda b, transposed: lu.solve(b, "N" if transposed else "T")


def _lu_if_narrow(matrix: Sparse) -> Solve | None:
    """LU, if the moves only look long because of the order in which the states were given."""
    place = np.argsort(csgraph.reverse_cuthill_mckee(matrix))
    i, j = arrows(matrix)
    band = float(abs(place[i] - place[j]).max())
    return _sparse_lu(matrix, "COLAMD") if len(place) * band**2 <= MAX_BAND_WORK else None


def _iterative(matrix: Sparse) -> Solve:
    """Iteration, helped by an exact solve of the forward moves.

    N has no negative entry, so a residual below e everywhere leaves each wait within e of the
    truth, in proportion. An answer is given only if its residual is that small.

    GMRES is quickest on a board. On a grid it stalls, so LU or BiCGSTAB takes over.
    """
    forward = _sparse_lu(sparse.csr_array(sparse.triu(matrix)), "NATURAL")
    direct = cache(lambda: _lu_if_narrow(matrix))

    def solve(b: Floats, transposed: bool) -> Floats:
        A: Any = matrix.T if transposed else matrix
        helped = LinearOperator(A.shape, lambda y: A @ forward(y, transposed), dtype=float)
        scale = b.max() or 1.0
        b = b / scale
        x = np.zeros_like(b)
        rounds = max(3, 2_000_000 // len(b))
        stalled = False
        with progress("Solving, up to the limit on work") as report:
            for done in range(rounds):
                residual = b - A @ x
                at_best = abs(residual).max() <= 1e-14 * abs(x).max()
                if at_best and abs(residual).max() <= 1e-7:
                    break
                if stalled and (lu := direct()):
                    return lu(b * scale, transposed)
                size = np.linalg.norm(residual)
                step, left = _step(helped, residual / size, stalled)
                x += size * forward(step, transposed)
                stalled = stalled or left > 0.1
                if at_best and abs(x).max() > LU_TRUSTED:  # rounding alone leaves too much
                    raise Unreliable()
                report(done / rounds)
            else:
                raise Unreliable() if at_best or abs(x).max() > LU_TRUSTED else Unsettled()

        # The small entries may be mere noise. Find them again, from what the others send them.
        small = x < 1e-5 * x.max()
        if small.any():
            x[small] = 0
            x[small] = _sparse(matrix[small][:, small])((b - A @ x)[small], transposed)
        return np.asarray(x * scale)

    return solve


def _step(A: Any, b: Floats, stalled: bool) -> tuple[Floats, float]:
    """A rough solution of A x = b, for a b of length 1, and the length of its residual."""
    if stalled:
        with np.errstate(all="ignore"):
            x, _ = bicgstab(A, b, rtol=1e-8, maxiter=400)
            left = float(np.linalg.norm(b - A @ x))
        if left < 1:  # else it has broken down
            return x, left
    x, _ = gmres(A, b, rtol=1e-8, restart=60, maxiter=1)
    return x, float(np.linalg.norm(b - A @ x))
