"""From a rule to a matrix, as in lesson 12.

Keep a list of the states found, beginning with the start. Ask the rule for the moves from each in
turn, and add to the list any state that is new. When the list runs out, it holds every state that
can be reached.
"""

import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from . import transitions
from ._base import limits
from ._base.checks import shown
from ._base.progress import progress
from ._base.states import Name, hashable, is_flag, members, not_a_state
from ._base.unknown import Unknown
from ._data.lookalikes import loosely, refuse_lookalikes
from ._numerics.exact_rows import Moves
from .transitions import Transitions

ROUND_THEM = "Make the rule round its states, as in round(s, 9), or use whole numbers or Fractions."

Step = Callable[[Any], Iterable[tuple[Name, Any]] | Mapping[Name, Any] | None]


def explore(step: Step, start: Name, goal: Any, rescale: bool) -> Transitions:
    """The moves among the states that can be reached. The goal's are left unknown."""
    if goal is None or callable(goal):
        return _follow(step, start, goal or (lambda state: False), rescale)
    goals = set(map(hashable, members(goal)))
    if isinstance(goal, tuple | frozenset):
        as_one = _to_one_state(step, start, goal, rescale)
        if as_one is not None:
            return as_one
    flags = set(filter(is_flag, goals))

    def is_goal(state: Any) -> bool:
        if state in flags and not is_flag(state):  # Python has True == 1
            raise not_a_state(bool(state), "A goal state")
        return state in goals

    moves = _follow(step, start, is_goal, rescale)
    if missed := goals - set(moves.names or ()):  # a goal may list states that are never reached
        found = {loosely(name, any_case=True): name for name in moves.names or ()}
        for name in missed:
            if (near := found.get(loosely(name, any_case=True))) is not None:
                raise ValueError(
                    f"The goal {shown(name)} is never reached, but {shown(near)} is. Correct the "
                    "goal, or leave that state out of it."
                )
    return moves


def _to_one_state(step: Step, start: Name, goal: Any, rescale: bool) -> Transitions | None:
    """As for `Chain`, a tuple is one state if there is such a state. If not, this gives None."""
    members_met = []

    def is_goal(state: Any) -> bool:
        if state in goal:
            members_met.append(state)
        return bool(state == goal)

    try:
        moves = _follow(step, start, is_goal, rescale)
    except Exception:
        if not members_met:
            raise
        return None  # the rule need not make sense, or end, beyond the members
    return moves if moves.unknown.never_left or not members_met else None


def _follow(
    step: Step, start: Name, is_goal: Callable[[Any], object], rescale: bool
) -> Transitions:
    names = [hashable(start)]
    number = {start: 0}
    rows: Moves = []
    goals = set()
    with_floats = []
    moves = 0
    with progress("Following the rule, up to its limit") as report:
        for name in names:  # the list grows as the loop runs
            row = []
            if stops := is_goal(name):
                goals.add(len(rows))
            for end, chance in [] if stops else _moves(step, name):
                if end not in number:
                    number[end] = len(names)
                    names.append(end)
                    printed = repr(end)
                    if len(printed) > limits.STATE_CHARACTERS:
                        raise _past_limit()
                    if "." in printed or "e-" in printed:  # far quicker than looking inside
                        _refuse_rounding(name, end)
                        with_floats += [end] if any(_floats_in(end)) else []
                row.append((number[end], chance))
            rows.append(row)
            moves += len(row)
            if len(names) > limits.RULE_STATES or moves > limits.RULE_MOVES:
                raise _past_limit()
            report(max(len(names) / limits.RULE_STATES, moves / limits.RULE_MOVES))
    refuse_lookalikes([names[0], *with_floats], ROUND_THEM)
    unknown = Unknown(frozenset(goals), frozenset(goals), by_rule=True)
    return replace(transitions.from_moves(rows, tuple(names), rescale), unknown=unknown)


def _past_limit() -> ValueError:
    return ValueError(
        f"The rule is past the limit of {limits.RULE_STATES:,} states, {limits.RULE_MOVES:,} moves "
        f"or {limits.STATE_CHARACTERS:,} characters in a state, and may have no end. Give a goal "
        "at which it stops, cap whatever it counts, or keep less in the state."
    )


def _moves(step: Step, name: Name) -> list[tuple[Name, Any]]:
    """What the rule gives for one state, checked for its shape."""
    result: Any = step(name)
    if result is None:
        return []
    pairs = result.items() if hasattr(result, "items") else result
    moves: Any = islice(pairs, limits.RULE_MOVES + 1) if isinstance(pairs, Iterable) else [pairs]
    if isinstance(pairs, set | frozenset):
        raise TypeError(
            f"From {shown(name)} the rule gives a set, which drops repeats. Give a list."
        )
    checked = []
    for move in moves:
        try:
            end, chance = move
        except (TypeError, ValueError):
            raise TypeError(
                f"From {shown(name)} the rule gives {shown(move)}. Make it give a list of "
                "(next state, chance) pairs."
            ) from None
        if type(chance) not in (float, Fraction) and not isinstance(chance, numbers.Real):
            raise TypeError(
                f"From {shown(name)} the rule gives the chance {shown(chance)}, which is not a "
                "number. Put the next state first in each pair, and its chance second."
            )
        checked.append((hashable(end) if chance else name, chance))  # no chance, no new state
    return checked


def _floats_in(state: Any) -> Iterator[float]:
    if isinstance(state, float):
        yield float(state)
    elif isinstance(state, tuple | frozenset):
        for part in state:
            yield from _floats_in(part)


def _refuse_rounding(before: Name, state: Name) -> None:
    """A state of 0.9999999999999999 was meant to be 1, and a test for the goal would miss it."""
    scale = max(map(abs, _floats_in((before, state))), default=0)
    for value in _floats_in(state):
        meant = round(value, 6)
        if 0 < abs(value - meant) < min(1e-14 * scale, 1e-10):
            raise ValueError(
                f"From {shown(before)} the rule leads to {shown(state)}, in which {value!r} "
                f"differs from {meant + 0.0!r} only by rounding. {ROUND_THEM}"
            )
