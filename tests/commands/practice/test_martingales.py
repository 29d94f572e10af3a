"""Every martingale problem, solved from a chain's equations and with no optional stopping."""

import numpy as np
import pytest

from .support import assert_solved_by

pytestmark = pytest.mark.slow


def absorbed(states, moves, start, goal):
    """The probability of leaving `states` by `goal`, and the mean time to leave them."""
    Q, direct = np.zeros((len(states), len(states))), np.zeros(len(states))
    place = {state: k for k, state in enumerate(states)}
    for state, k in place.items():
        for end, chance in moves(state):
            if end in place:
                Q[k, place[end]] += float(chance)
            direct[k] += float(chance) * (end == goal)
    visits = np.linalg.inv(np.eye(len(Q)) - Q)[place[start]]
    return [visits @ direct, visits.sum()]


def ruin(law, start, low, high):
    return absorbed(range(low + 1, high), lambda x: [(x + d, law[d]) for d in law], start, high)


def race(faces, *patterns):
    starts = {pattern[:k] for pattern in patterns for k in range(len(pattern) + 1)}

    def moves(seen):
        for text in (seen + face for face in faces):
            yield max(filter(text.endswith, starts), key=len), 1 / len(faces)

    return absorbed(sorted(starts - set(patterns)), moves, "", patterns[0])


def one_pattern(faces, pattern):
    return race(faces, pattern)[1:]


def two_patterns(faces, first, second):
    return [race(faces, first)[1], *race(faces, first, second)]


def choose_the_constant(law, form, z):
    g = {"walk": lambda x: x, "square": lambda x: x * x, "power": lambda x: z**x}[form]
    after = {x: sum(law[d] * g(x + d) for d in law) for x in range(-2, 3)}
    [c] = {mean / g(x) if form == "power" else mean - g(x) for x, mean in after.items()}
    return [float(c)]


def function_of_a_chain(P, f, start):
    fair = np.allclose(P @ f, f)
    assert np.linalg.matrix_power(P + np.eye(4), 3)[start].all()
    return [(P @ f)[start], "yes" if fair else "no"]


def growing_urn(red, blue, added, turns, level):
    reds, chances = red + added * np.arange(turns + 1), np.eye(turns + 1)[0]
    for t in range(turns):
        drawn = chances * reds / (red + blue + added * t)
        chances = chances - drawn + np.roll(drawn, 1)
    bound = min(red / float(level), blue / float(1 - level)) / (red + blue)
    return [chances @ reds, bound]


def drifting_down(law, start, level, process, stop):
    z = max(np.roots([float(law.get(d, 0)) - (d == 0) for d in (2, 1, 0, -1)]).real)
    drift = float(sum(d * law[d] for d in law))

    def sizes(horizon):
        """The latest time, largest value and largest step that can be seen by the horizon."""
        M = (lambda x, t: z**x) if process == "power" else (lambda x, t: x - drift * t)
        alive, latest, value, step = {start}, 0, 0, 0
        while alive and latest < horizon and (stop, latest) != ("deadline", 10):  # 10 for 100
            pairs = [(M(x, latest), M(x + d, latest + 1)) for x in alive for d in law]
            value = max(value, *(abs(b) for _, b in pairs))
            step = max(step, *(abs(b - a) for a, b in pairs))
            ends = {x + d for x in alive for d in law}
            alive = {x for x in ends if x > 0 and (stop != "either" or x < level)}
            latest += 1
        return latest, value, step

    holds = [*np.isclose(sizes(12), sizes(18)), True]
    first = ["time", "values", "steps", "none"][holds.index(True)]
    return [z, z ** (start - level), ruin(law, start, 0, 90)[1], first]


def test_every_part_agrees_with_numpy():
    assert_solved_by(globals(), "martingales")
