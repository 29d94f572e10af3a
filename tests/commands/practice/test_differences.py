"""Every part, solved by running the recurrence or by linear algebra on a long stretch of line."""

import numpy as np
import pytest

from .support import printed_matrices, seeded

pytestmark = pytest.mark.slow
FAR = 200


def line(row, size=FAR):
    """Steps of -1, 0, +1 and +2, held within the line."""
    P, states = np.zeros((size, size)), np.arange(size)
    for step, chance in enumerate(row, -1):
        P[states, np.clip(states + step, 0, size - 1)] += float(chance)
    return P


def solve(P, low, high, right):
    """x = right + Px from `low` up to just below `high`, and 0 elsewhere."""
    x = np.zeros(len(P))
    x[low:high] = np.linalg.solve(np.eye(high - low) - P[low:high, low:high], right[low:high])
    return x


def drift(row):
    return sum(step * chance for step, chance in enumerate(row, -1))


def down_to(goal, P, rising):
    """Probabilities if the walk drifts upwards, and mean times if not."""
    if rising:
        return solve(P, goal + 1, FAR - 1, P[:, goal]) + np.eye(FAR)[goal]
    return solve(P, goal + 1, FAR, np.ones(FAR))


def first_order(f, _):
    x = f["first"]
    for _ in range(f["term"]):
        x = f["multiplier"] * x + f["constant"]
    return [x]


def second_order(f, _):
    x, (a, b, c) = list(f["first"]), f["coefficients"]
    while len(x) <= f["term"]:
        x.append((f["constant"] - b * x[-1] - c * x[-2]) / a)
    return [x[-1]]


def endless_walk(f, _):
    return [down_to(f["goal"], line(f["row"]), drift(f["row"]) > 0)[f["start"]]]


def gamblers_ruin(f, _):
    P = line(f["row"], f["top"] + 1)
    return [solve(P, 1, f["top"], b)[f["start"]] for b in (P[:, f["goal"]], np.ones(len(P)))]


def varying_chances(f, printed):
    P = np.array(printed[0], float)
    return [solve(P, 1, len(P) - 1, P[:, f["goal"]])[f["start"]]]


def climbing(f, printed):
    P = np.array(printed[0] if printed else f["P"], float)
    return solve(P, 0, len(P) - 1, np.ones(len(P)))[[-2, f["start"]]]


def steps_of_two(f, _):
    one = endless_walk({**f, "start": 1, "goal": 0}, _)
    return [line(f["row"])[5] @ np.arange(FAR) - 5, *one, *endless_walk(f, _)]


def exceptional_state(f, _):
    P, odd, rising = line(f["row"]), f["state"], drift(f["row"]) > 0
    P[odd] = 0
    P[odd, : len(f["its row"])] = f["its row"]
    first, x = down_to(odd, P, rising)[odd + 1], down_to(0, P, rising)
    if odd:
        return [first, x[1], x[f["start"]]]
    if rising:
        return [first, P[0] @ x, solve(P, 0, FAR - 1, np.eye(FAR)[0])[0]]
    balance = P.T - np.eye(FAR)
    balance[0] = 1
    return [first, 1 + P[0] @ x, np.linalg.solve(balance, np.eye(FAR)[0])[0]]


def fading_push(f, _):
    x = [0, 1]  # Any solution with x[0] = 0 is a multiple of the chance of reaching the top first.
    for i in range(1, 8000):
        up, down = i + f["up"], i + f["down"]
        x.append(((up + down) * x[-1] - down * x[-2]) / up)
    near, half, far = (1 - x[f["start"]] / x[top] for top in (f["top"], 4000, 8000))
    return [x[f["term"] + 1] - x[f["term"]], 2 * far - half, near]  # The error falls as 1 / top.


def test_every_part_has_the_answer_that_another_method_gives():
    for problem in seeded("differences"):
        found = globals()[problem.variant](problem.facts, printed_matrices(problem.statement))
        answers = [float(part.answer) for part in problem.parts]
        assert answers == pytest.approx([*map(float, found)], rel=1e-5), problem.statement
