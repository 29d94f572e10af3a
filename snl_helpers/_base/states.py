"""A chain's states: from their names to their numbers, for a start, a goal or a distribution."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np

from .checks import listed, reals, shown, whole

Name = Hashable


class States:
    """This many states, numbered from 0. With no `names`, each is named by its number."""

    def __init__(self, count: int, names: Sequence[Name] | None) -> None:
        self.names: Sequence[Any] = names or range(count)
        self._numbers = {name: k for k, name in enumerate(names or ())}

    def index(self, name: Any, what: str) -> int:
        if is_flag(name) and not self._has(name):
            raise not_a_state(name, what)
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
            found = self._numbers.get(name)
        except TypeError:  # a list, say, which cannot be a name
            return False
        # Python has True == 1, but True is no name for the state 1.
        return found is not None and (not is_flag(name) or is_flag(self.names[found]))

    def goals(self, goal: Any) -> list[int]:
        """The numbers of one state, of several, or of those that pass a test.

        A goal that is itself a name is one state.
        """
        if self._has(goal):
            states = [goal]
        elif callable(goal):
            answers = list(map(goal, self.names))
            if not all(map(is_flag, answers)):
                raise TypeError("A goal that is a function must give True or False for each state.")
            states = list(compress(self.names, answers))
        else:
            states = members(goal)
            if len(states) == len(self.names) > 2 and all(x in (0, 1) for x in states):
                raise not_a_state(states, "The goal")
        if not states:
            raise ValueError("The goal is empty. Name at least one state, or leave goal out.")
        return sorted({self.index(name, "A goal state") for name in states})

    def opening(self, start: Any, initial: Any, rescale: bool) -> dict[int, Any]:
        """The chance of each state on which the chain may begin."""
        if initial is None:
            return {0 if start is None else self.index(start, "The start"): 1}
        if start is not None:
            raise ValueError("Both start and initial say where the chain begins. Leave one out.")
        if hasattr(initial, "columns"):
            raise TypeError("initial cannot be a table. Give one row of it, as in df.iloc[0].")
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


def members(goal: Any) -> list[Any]:
    """The states that a goal lists. Text, or anything else that is no collection, is one state."""
    if isinstance(goal, str) or not isinstance(goal, Iterable):
        return [goal]
    if isinstance(goal, dict):
        raise not_a_state(goal, "The goal")
    return list(goal)


def is_flag(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def not_a_state(flag: object, what: str) -> TypeError:
    return TypeError(
        f"{what} cannot be {shown(flag)}, which is not a state. In place of a yes or no for "
        "each state, list the states that are meant, or give the goal as a function of the state."
    )


def hashable(name: Any) -> Name:
    """A state's name. One of numpy's scalars becomes Python's."""
    try:
        hash(name)
    except TypeError:
        raise TypeError(
            f"{shown(name)} cannot name a state, since it can be changed. "
            "Use a number, a string or a tuple."
        ) from None
    plain: Name = name.item() if isinstance(name, np.generic) else name
    if isinstance(plain, float) and math.isnan(plain):
        raise ValueError("nan cannot name a state. Use a number, a string or a tuple.")
    return plain


def distinct(names: Iterable[Name]) -> tuple[Name, ...]:
    """The names of a chain's states, checked. A string gives a name for each letter."""
    if isinstance(names, set | frozenset):
        raise TypeError("A set of names has no order. Give a list, in the order of the rows.")
    if isinstance(names, dict):
        raise TypeError("A dict of names may go either way. Give a list, in the order of the rows.")
    spelt = list(names) if isinstance(names, str) else names
    found = tuple(map(hashable, listed(spelt, "The names", '["dry", "wet"]')))
    name, count = Counter(found).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} states are named {shown(name)}. Give each a name of its own.")
    return found
