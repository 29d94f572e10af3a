"""The jobs as one would write them without the package, all for exact finish."""

import random

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve


def moves(size, jumps, sides=6):
    """Entry [i, d - 1] is where a roll of d from square i ends."""
    after = np.arange(size + 1)
    after[list(jumps)] = list(jumps.values())
    squares = np.arange(size + 1)[:, None]
    targets = squares + np.arange(1, sides + 1)
    return np.where(targets > size, squares, after[np.minimum(targets, size)])


def dense_matrix(size, jumps, sides=6):
    P = np.zeros((size + 1, size + 1))
    np.add.at(P, (np.arange(size + 1)[:, None], moves(size, jumps, sides)), 1 / sides)
    return P


def sparse_matrix(size, jumps):
    ends = moves(size, jumps).ravel()
    return sparse.csr_array((np.full(len(ends), 1 / 6), (np.arange(len(ends)) // 6, ends)))


def dense_mean(size, jumps):
    """As in MIT 18.06's notebook: invert I - Q, and add up a row."""
    return np.linalg.inv(np.eye(size) - dense_matrix(size, jumps)[:-1, :-1])[0].sum()


def sparse_mean(size, jumps):
    Q = sparse_matrix(size, jumps)[:-1, :-1]
    return spsolve(sparse.csc_array(sparse.eye_array(size) - Q), np.ones(size))[0]


def duel_table(size, jumps, sides):
    """Each pair is played out on its own, until less than 1e-15 is undecided."""
    matrices = [dense_matrix(size, jumps, s)[:-1] for s in sides]
    wins = np.zeros((len(sides), len(sides)))
    for i, j in zip(*np.triu_indices(len(sides)), strict=True):
        a = b = np.eye(size + 1)[0]
        first, second, left = 0, 0, 1
        while left > 1e-15:
            a, b = a[:-1] @ matrices[i], b[:-1] @ matrices[j]
            playing_a, playing_b = a[:-1].sum(), b[:-1].sum()
            first, second = first + a[-1] * playing_b, second + b[-1] * playing_a
            left = playing_a * playing_b
        wins[i, j], wins[j, i] = first, second
    return wins


def simulated_mean(size, jumps, games):
    rng, turns = random.Random(1), 0
    for _ in range(games):
        square = 0
        while square != size:
            turns += 1
            if (target := square + rng.randint(1, 6)) <= size:
                square = jumps.get(target, target)
    return turns / games


def urn(balls):
    """Ehrenfest's urn: one ball, chosen at random, changes sides."""
    left = np.arange(balls)
    return np.diag(1 - left / balls, 1) + np.diag((left + 1) / balls, -1)
