"""What a chain's arrows decide, whatever their chances, as in lessons 4 and 15.

There is an arrow from i to j if P[i, j] > 0. Following the arrows shows which states can reach the
goal, which are in play, and which communicate. No rounding comes into it, so the results in floats
(`chain.py`) and those in fractions (`exact.py`) both start from here.
"""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ._base.checks import shown
from ._base.frozen import Frozen, locked
from ._base.states import States
from ._base.types import Flags, Floats, Ints, Sparse
from ._numerics import graphs
from .classes import CommunicatingClass, _classes_of
from .transitions import Transitions


class Structure(Frozen):
    """A chain's moves, its opening and its goal. `Chain` fills these in, and adds the numbers."""

    states: int
    start: Any
    goal: tuple[Any, ...]
    _moves: Transitions
    _states: States
    _opening: dict[int, Any]
    _given_goals: frozenset[int]  # empty if the goal is the default one

    @cached_property
    def names(self) -> tuple[Any, ...]:
        """The states, in the order of every array. With no names, they are their own numbers."""
        return tuple(self._states.names)

    def index(self, name: Any) -> int:
        """The place of this state in `names`.

        Parameters
        ----------
        name
            A state.
        """
        return self._states.index(name, "The state")

    @property
    def _P(self) -> Sparse:
        return self._moves.P

    # The way to the goal

    @cached_property
    def _is_goal(self) -> Flags:
        if not self.goal:
            self._need_moves_from(self._moves.unknown.never_left, "the end of a journey")
            raise ValueError(
                "This chain has no absorbing state, so it never finishes. To time the first visit "
                "to a state, give it as the goal, as in Chain(chain, goal=state).length. For the "
                "long run, use .stationary."
            )
        flags = np.zeros(self.states, dtype=bool)
        flags[list(map(self.index, self.goal))] = True
        return flags

    @cached_property
    def _stopped(self) -> Sparse:
        return graphs.stopped(self._P, self._is_goal)

    @cached_property
    def _distance(self) -> Floats:
        return locked(graphs.steps_to(self._stopped, np.flatnonzero(self._is_goal)))

    @property
    def distance(self) -> Floats:
        """The fewest turns from each state to the goal, or inf where a piece is stuck."""
        self._need_journeys()
        return self._distance

    @cached_property
    def in_play(self) -> Ints:
        """The numbers of the states on which a turn can begin, before finishing or being stuck."""
        reached = graphs.reached(self._stopped, np.array(list(self._opening)))
        self._need_journeys(reached)
        return locked(np.flatnonzero(reached & np.isfinite(self._distance) & ~self._is_goal))

    # The long run

    @cached_property
    def classes(self) -> tuple[CommunicatingClass, ...]:
        """The communicating classes, in the order of their first states."""
        self._need_long_run()
        return _classes_of(self._P, self._states.names)

    @property
    def is_irreducible(self) -> bool:
        """Whether every state can be reached from every other."""
        return len(self.classes) == 1

    @property
    def period(self) -> int:
        """The period. With several closed classes, the least common multiple of their periods."""
        return math.lcm(*(each.period for each in self.classes if each.closed))

    @property
    def closed_class(self) -> CommunicatingClass:
        """The class in which every piece ends up. It is an error if there are several."""
        closed = [each for each in self.classes if each.closed]
        if len(closed) > 1:
            a, b = (shown(each.states[0]) for each in closed[:2])
            raise ValueError(
                f"The stationary distribution is not unique: the chain has {len(closed)} closed "
                f"classes (states {a} and {b} lie in different ones). Each closed one of .classes "
                "has its own .stationary, and .position(t) gives the long run from this start."
            )
        return closed[0]

    # What is not known

    def _need_moves_from(self, states: Iterable[int], what: str) -> None:
        """Refuse a result that rests on any of these states, unless it was given as a goal."""
        self._moves.unknown.refuse(set(states) - self._given_goals, self._states.names, what)

    def _need_turns(self, turns: int) -> None:
        """Refuse to go on for so long that the piece may have to move from an unknown state."""
        if unknown := self._moves.unknown.no_moves:
            first = graphs.steps(self._P, np.array(list(self._opening)))
            self._need_moves_from((k for k in unknown if first[k] < turns), f"turn {turns:,}")

    def _need_journeys(self, reached: Flags | None = None) -> None:
        """Refuse if a journey may come to an unknown state short of the goal."""
        unknown = self._moves.unknown.never_left
        short = [k for k in unknown if not self._is_goal[k] and (reached is None or reached[k])]
        self._need_moves_from(short, "the way to this goal")

    def _need_long_run(self) -> None:
        """A rule's goal only stops the clock, so it says nothing of the long run."""
        unknown = self._moves.unknown
        ends = frozenset() if unknown.by_rule else self._given_goals
        unknown.refuse(unknown.never_left - ends, self._states.names, "the long run")
