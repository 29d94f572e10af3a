"""Every hitting problem, solved by numpy on a chain that is neither lumped nor split."""

from itertools import product

import numpy as np
import pytest

from .support import assert_solved_by

pytestmark = pytest.mark.slow


def visits(P, stops):
    """The mean visits to each state from each, before any of the stops."""
    going = np.diag([float(i not in stops) for i in range(len(P))])
    return np.linalg.solve(np.eye(len(P)) - going @ P @ going, going)


def mean(P, start, goals):
    return visits(P, goals)[start].sum()


def chance(P, start, goals, avoid):
    return visits(P, [*goals, *avoid])[start] @ P[:, goals].sum(axis=1)


def absorption_probability(P, start, goal):
    return [np.linalg.matrix_power(P, 4096)[start, goal]]


def mean_hitting_time(P, start, goal):
    return [mean(P, start, [goal])]


def one_before_another(P, start, goal, avoid):
    return [chance(P, start, [goal], [avoid])]


def visits_and_cost(P, start, goal, counted, costs, target):
    N = visits(P, [goal])[start]
    sure = np.isclose(chance(P, start, [target], [goal]), 1)
    return [N[counted], sum(N[i] * costs[i] for i in costs), "finite" if sure else "infinite"]


def climb_in_stages(P, start):
    return [mean(P, 1, [2, 4]), mean(P, start, [4]), chance(P, 1, [4], [0])]


def small_board(last, sides, jumps, exact):
    move, jump = np.zeros((last + 1, last + 1)), np.eye(last + 1)
    for i, roll in product(range(last), range(1, sides + 1)):
        move[i, i if exact and i + roll > last else min(i + roll, last)] += 1 / sides
    ladders = jump.copy()
    for a, b in jumps:
        jump[a] = np.eye(last + 1)[b]
        ladders[a] = jump[a] * (b > a)
    return [mean(move @ jump, 0, [last]), chance(move @ ladders, 0, [last], [])]


def walk_on(edges, size):
    joined = np.zeros((size, size))
    for a, b in edges:
        joined[a, b] = joined[b, a] = 1
    return joined / joined.sum(axis=1, keepdims=True)


def maze(rooms, doors, start, goal, avoid):
    P = walk_on(doors, rooms)
    return [mean(P, start, [goal]), chance(P, start, [goal], [avoid])]


def coin_patterns(heads, pattern, rival, so_far):
    words = ["".join(word) for k in range(5) for word in product("HT", repeat=k)]
    P = np.zeros((len(words), len(words)))
    for i, word in enumerate(words):
        P[i, words.index((word + "H")[-4:])] = heads
        P[i, words.index((word + "T")[-4:])] = 1 - heads
    won, lost = ([i for i, w in enumerate(words) if w.endswith(end)] for end in (pattern, rival))
    return [mean(P, 0, won), mean(P, words.index(so_far), won), chance(P, 0, won, lost)]


def graph(shape):
    if size := {"hexagon": 6, "octagon": 8}.get(shape):
        return walk_on([(i, (i + 1) % size) for i in range(size)], size)
    if k := {"cube": 3, "four switches": 4, "five switches": 5}.get(shape):
        return walk_on([(i, i ^ 2**bit) for i in range(2**k) for bit in range(k)], 2**k)
    golden = (1 + 5**0.5) / 2
    points = [np.roll([0, a, b * golden], k) for a in (1, -1) for b in (1, -1) for k in range(3)]
    return walk_on(np.argwhere(np.isclose(np.inner(points, points), golden)), 12)


def symmetric_walk(shape, rest, start, second):
    moves = graph(shape)
    P = float(rest) * np.eye(len(moves)) + float(1 - rest) * moves
    distance = np.argmax([np.linalg.matrix_power(moves, t)[0] > 0 for t in range(6)], axis=0)
    first, other, far = (list(distance).index(d) for d in (start, second, distance.max()))
    return [mean(P, first, [0]), visits(P, [0])[first, far], chance(P, other, [0], [far])]


def test_every_part_agrees_with_numpy():
    assert_solved_by(globals(), "hitting")
