"""A chain's states: from their names to their numbers, for a start, a goal or a distribution."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from .checks import reals, shown, whole


class States:
    """This many states, numbered from 0. With no `names`, each is named by its number."""

    def __init__(self, count: int, names: Sequence[Hashable] | None) -> None:
        self.names: Sequence[Any] = names or range(count)
        self._numbers = {name: k for k, name in enumerate(names or ())}

    def index(self, name: Any, what: str) -> int:
        if not self._numbers:
            if isinstance(name, str):
                raise TypeError(
                    f"{what} must be a whole number, not {shown(name)}, since the states are "
                    "numbered. To name them, give Chain names=[...]."
                )
            return whole(name, what, 0, len(self.names) - 1)
        if not self._has(name):
            raise ValueError(f"{what} cannot be {shown(name)}. Choose from {shown(self.names)}.")
        return self._numbers[name]

    def _has(self, name: Any) -> bool:
        try:
            return name in self._numbers
        except TypeError:  # a list, say, which cannot be a name
            return False

    def goals(self, goal: Any) -> list[int]:
        """The numbers of one state or of several. A goal that is itself a name is one state."""
        several = isinstance(goal, Iterable) and not isinstance(goal, str) and not self._has(goal)
        found = sorted({self.index(name, "A goal state") for name in (goal if several else [goal])})
        if not found:
            raise ValueError("The goal is empty. Name at least one state, or leave goal out.")
        return found

    def opening(self, start: Any, initial: Any, rescale: bool) -> dict[int, Any]:
        """The chance of each state on which the chain may begin."""
        if initial is None:
            return {0 if start is None else self.index(start, "The start"): 1}
        if start is not None:
            raise ValueError("Both start and initial say where the chain begins. Leave one out.")
        if hasattr(initial, "items"):
            chances = {self.index(name, "A state in initial"): p for name, p in initial.items()}
        elif reals(initial, "initial").shape == (len(self.names),):
            chances = dict(enumerate(initial))
        else:
            raise ValueError(
                f"initial has shape {np.shape(initial)}. Give a chance for each of the "
                f"{len(self.names)} states, or a dict of states and chances."
            )
        values = reals(list(chances.values()), "initial")
        if not (np.all(values >= 0) and abs(values.sum() - 1) <= (0.05 if rescale else 1e-6)):
            raise ValueError(
                f"initial cannot be {shown(values.tolist())}, which sums to {values.sum():.10g}. "
                "Give chances from 0 to 1 that sum to 1. If they were rounded, pass rescale=True."
            )
        return {state: chance for state, chance in chances.items() if chance}


def goal_test(goal: Any) -> Callable[[Any], object]:
    """A function that says if a state is in the goal, for states not yet known. A tuple is one."""
    if callable(goal):
        test: Callable[[Any], object] = goal
        return test
    if goal is None:
        return lambda state: False
    several = isinstance(goal, Iterable) and not isinstance(goal, str | tuple | frozenset)
    goals = set(map(hashable, goal if several else [goal]))
    return goals.__contains__


def hashable(name: Any) -> Hashable:
    """A state's name. One of numpy's scalars becomes Python's."""
    try:
        hash(name)
    except TypeError:
        raise TypeError(
            f"{shown(name)} cannot name a state, since it can be changed. "
            "Use a number, a string or a tuple."
        ) from None
    plain: Hashable = name.item() if isinstance(name, np.generic) else name
    if isinstance(plain, float) and math.isnan(plain):
        raise ValueError(
            "nan cannot name a state. If it marks a gap in a path, cut the path there."
        )
    return plain
