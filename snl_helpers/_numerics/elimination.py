"""Removing states one at a time, in whole numbers, Fractions or Decimals.

A chain that is watched only while it is off state k is again a chain: a move from i to j gains the
chance of a detour through k. A move from i to i changes no answer, and is dropped.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from .._base import limits
from .._base.progress import progress

CLOCK = -1  # the column of a row that counts turns

Row = dict[int, int]


class TooLong(ValueError):
    """An elimination has passed its limit on work."""

    def __init__(self, states: int) -> None:
        super().__init__(
            f"The fractions for these {states:,} states grow too long to work with. Use a smaller "
            "game or chain, or leave out .exact, and so work in floating point."
        )


def endings(given: Mapping[int, Row], start: int) -> Row:
    """The row of `start` once every other state with a row has been bypassed.

    It has a weight for each state without a row, and the mean turns on the same scale.
    """
    return deque(_bypassed(given, start, limits.EXACT_WORK), maxlen=1)[0][1]


def waits(given: Mapping[int, Row], most_work: int) -> dict[int, Fraction]:
    """From each state, the mean turns until a state without a row, which must be sure to come."""
    return _put_back(given, {}, most_work, timed=True)


def hits(given: Mapping[int, Row], wanted: list[int]) -> dict[int, Fraction]:
    """From each state, the chance that the first state without a row is one of those wanted."""
    return _put_back(given, dict.fromkeys(wanted, Fraction(1)), limits.EXACT_WORK, timed=False)


def _put_back(
    given: Mapping[int, Row], found: dict[int, Fraction], most_work: int, timed: bool
) -> dict[int, Fraction]:
    """Bypass every state. Then, in reverse, give each the mean value of where it leads."""
    for state, row in reversed(list(_bypassed(given, min(given), most_work)) if given else []):
        turns = Fraction(row.pop(CLOCK) * timed)
        onward = sum(weight * found[j] for j, weight in row.items() if j in found)
        found[state] = (turns + onward) / sum(row.values())
    return found


def _bypassed(given: Mapping[int, Row], last: int, most_work: int) -> Iterator[tuple[int, Row]]:
    """Each state, from the top down, with its row once those before it have been bypassed.

    Row i stands for the equation (sum of its weights) m[i] = row[CLOCK] + sum of row[j] m[j].
    """
    rows, sources = _without_loops({i: {CLOCK: 0} | row for i, row in given.items()})
    work = 0
    with progress("Working in fractions") as report:
        for k in sorted(set(rows) - {last}, reverse=True):
            bypassed = rows.pop(k)
            leaving = sum(bypassed.values()) - bypassed[CLOCK]
            for i in rows.keys() & sources.pop(k, ()):
                into = rows[i].pop(k)
                row = {j: w * leaving for j, w in rows[i].items()}
                for j, w in bypassed.items():
                    if j != i:
                        row[j] = row.get(j, 0) + into * w
                        sources[j].add(i)
                common = math.gcd(*row.values())
                rows[i] = {j: w // common for j, w in row.items()}
                work += len(row) * (10 + row[CLOCK].bit_length() // 64) ** 2
                if work > most_work:
                    raise TooLong(len(given))
            report(1 - len(rows) / len(given))
            yield k, bypassed
    yield last, rows[last]


def balance(given: Mapping[int, Mapping[int, Any]], order: list[int]) -> dict[int, Any]:
    """The stationary distribution of one closed class, whose chances are Fractions or Decimals.

    The states are bypassed in this order, and then put back, each with the flow into it.
    """
    rows, sources = _without_loops(given)
    inflow = {}
    work = 0
    with progress("Finding the stationary distribution") as report:
        for k in order[:-1]:
            bypassed = rows.pop(k)
            leaving = sum(bypassed.values())
            inflow[k] = {i: rows[i].pop(k) / leaving for i in sources.pop(k) if i in rows}
            for i, share in inflow[k].items():
                for j, chance in bypassed.items():
                    if j != i:
                        rows[i][j] = rows[i].get(j, 0) + share * chance
                        sources[j].add(i)
                work += len(bypassed) * _cost(share)
            if work > limits.EXACT_WORK:
                raise TooLong(len(given))
            report(len(inflow) / len(order))
    weights = {order[-1]: sum(given[order[-1]].values())}  # 1, in the right kind of number
    for k in reversed(order[:-1]):
        weights[k] = sum(weights[i] * share for i, share in inflow[k].items())
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


def _cost(number: Any) -> int:
    """The work of one step with a Fraction, which grows, or with a Decimal, which does not."""
    if hasattr(number, "denominator"):
        return int((25 + number.denominator.bit_length() // 32) ** 2)
    return 50


def _without_loops(
    given: Mapping[int, Mapping[int, Any]],
) -> tuple[dict[int, dict[int, Any]], defaultdict[int, set[int]]]:
    """A copy of the rows with no move from a state to itself, and the states that lead to each."""
    rows = {i: {j: w for j, w in row.items() if j != i} for i, row in given.items()}
    sources = defaultdict(set)
    for i, row in rows.items():
        for j in row:
            sources[j].add(i)
    return rows, sources
