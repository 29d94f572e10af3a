"""Any finite Markov chain: where it is, when it arrives, and where it spends its time.

P[i, j] is the chance of a move from state i to state j, and a distribution is a row.

    After t turns the distribution is      p₀ Pᵗ                                      (lesson 1)
    The mean turns left until the goal,    m = 1 + Q m,  where Q is P among the rest  (lesson 3)
    A stationary distribution has          π P = π                                    (lesson 4)
    Played backwards, the chain moves by   π[j] P[j, i] / π[i]
"""

import math
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import scipy  # it loads scipy.special, which is slow, only on first use
from numpy.typing import ArrayLike

from . import transitions
from .checks import (
    Flags,
    Floats,
    Frozen,
    Ints,
    Seed,
    Sparse,
    generator,
    locked,
    plain,
    reals,
    shown,
    whole,
    wholes,
)
from .classes import CommunicatingClass, classes_of
from .exact import ExactChain, as_fractions, class_law, whole_numbers
from .length import Length
from .numerics import graphs, long_run, powers, sampling
from .numerics.elimination import CLOCK, Row
from .numerics.fundamental import Fundamental
from .numerics.walk import most_turns
from .progress import progress
from .states import States, goal_test
from .tables import Table
from .transitions import Name, Step, Transitions

MAX_DENSE = 10_001  # states; the dense matrix then takes 800 MB
MAX_PASSAGE = 3_000  # states
MAX_PATH = 10_000_000  # turns


class Chain(Frozen):
    """The chain that moves from state i to state j with chance `P[i, j]`.

    `P` is a nested list, an array, a sparse matrix, a DataFrame, or a dict of dicts. States are
    numbered from 0, unless `names` or the dict's keys name them. Then `start`, `goal`, paths and
    the keys of results are names, and arrays are in the order of `.names`.

    The chain begins on `start`, or with the distribution `initial`: by default, on the first state.
    `goal` is the state or states at which the clock stops: by default, every absorbing one.
    `rescale` accepts rows that miss 1 because their chances were rounded for printing.

    >>> walk = Chain([[1, 0, 0], [0.25, 0.5, 0.25], [0, 0, 1]], start=1)
    >>> walk.length.mean, walk.absorption
    (2.0, {0: 0.5, 2: 0.5})
    >>> weather = Chain({"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.6, "wet": 0.4}})
    >>> weather.stationary
    array([0.75, 0.25])
    """

    states: int
    start: Any
    goal: tuple[Any, ...]
    _moves: Transitions
    _states: States
    _opening: dict[int, Any]

    def __init__(
        self,
        P: Any,
        start: Any = None,
        goal: Any = None,
        names: Iterable[Name] | None = None,
        initial: ArrayLike | Mapping[Any, Any] | None = None,
        rescale: bool = False,
    ) -> None:
        moves = transitions.read(P, names, rescale)
        states = States(moves.P.shape[0], moves.names)
        opening = states.opening(start, initial, rescale)
        goals = graphs.absorbing(moves.P) if goal is None else states.goals(goal)
        self._set(
            _moves=moves,
            _states=states,
            _opening=opening,
            states=len(states.names),
            start=states.names[min(opening)] if initial is None else None,
            goal=tuple(states.names[k] for k in goals),
        )

    @staticmethod
    def from_rule(step: Step, start: Name, goal: Any = None) -> "Chain":
        """The chain of every state that can be reached from `start`, up to 100,000 of them.

        `step(state)` gives (next state, chance) pairs, and repeats add up. A state with no moves is
        absorbing. `goal` is a list of states, or a function that says if a state is one. Play
        stops there, so `step` is not asked about the goal.

        >>> def heads_running(run):
        ...     return [(run + 1, 0.5), (0, 0.5)]
        >>> Chain.from_rule(heads_running, start=0, goal=[3]).exact.mean
        Fraction(14, 1)
        """
        if not callable(step):
            raise TypeError(f"step must be a function of the state, not {shown(step)}.")
        is_goal = goal_test(goal)
        moves = transitions.from_rule(step, start, is_goal)
        found = [name for name in moves.names or () if is_goal(name)]
        if goal is not None and not found:
            raise ValueError(
                f"No state of the goal can be reached from {shown(start)}. The states are "
                f"{shown(moves.names)}. Correct the rule or the goal. For several, give a list."
            )
        return Chain(moves, goal=found or None)

    @staticmethod
    def fit(paths: Iterable[Iterable[Name]]) -> "FittedChain":
        """The likeliest chain to have made these paths. A string is a path of letters.

        Each chance is a move's count over its row's total, and `.counts` has the counts. States
        that are whole numbers are put in order, and others come as they were first seen.

        >>> Chain.fit(["aab", "ba"]).counts
        array([[1, 1],
               [1, 0]])
        """
        return FittedChain(paths)

    @cached_property
    def names(self) -> tuple[Any, ...]:
        """The states, in the order of every array. With no names, they are their own numbers."""
        return tuple(self._states.names)

    def index(self, name: Any) -> int:
        """The place of this state in `names`."""
        return self._states.index(name, "The state")

    @property
    def matrix(self) -> Floats:
        """P as a dense array: a fresh copy each time."""
        if self.states > MAX_DENSE:
            raise ValueError(
                f"A dense matrix of {self.states:,} states is past the limit of {MAX_DENSE:,}. "
                "Use .sparse, or .length, .position(t) and the rest, which never build it."
            )
        return self._P.toarray()

    @property
    def sparse(self) -> Sparse:
        """P as a scipy sparse array: a fresh copy each time."""
        return self._P.copy()

    @property
    def _P(self) -> Sparse:
        return self._moves.P

    # Where it is

    @cached_property
    def initial(self) -> Floats:
        """The distribution before the first turn."""
        chances = np.zeros(self.states)
        chances[list(self._opening)] = list(self._opening.values())
        return locked(chances / chances.sum())

    def position(self, t: ArrayLike) -> Floats:
        """The distribution over the states after t turns; one row each for an array of turns."""
        turns = wholes(t, "The turn t")
        whole(turns.min(initial=0), "The turn t")
        if turns.size * self.states > MAX_DENSE**2:
            raise ValueError(
                f"{turns.size:,} turns of {self.states:,} states is past the limit of "
                f"{MAX_DENSE**2:,} numbers. Ask for fewer turns at a time."
            )
        if self.states > powers.MAX_SQUARED:
            what = f"With {self.states:,} states, the turn t"
            instead = "For the long run, use .stationary or .absorption."
            whole(turns.max(initial=0), what, 0, most_turns(self._P), instead)
        stops, order = np.unique(turns, return_inverse=True)
        rows = powers.after(self.initial, self._P, stops)
        return np.minimum(rows[order.reshape(turns.shape)], 1.0)

    def entropy(self, t: ArrayLike, base: float | None = None) -> Any:
        """The Shannon entropy of `position(t)`: in nats, or in bits with `base=2`."""
        if base is not None and not 1 < reals(base, "The base") < math.inf:
            raise ValueError(f"The base cannot be {base}. Give a number above 1: 2 for bits.")
        nats = scipy.special.entr(self.position(t)).sum(axis=-1) + 0.0  # adding 0 turns -0 into 0
        return plain(np.asarray(nats if base is None else nats / math.log(base)))

    def path(self, turns: int, rng: Seed = None) -> list[Any]:
        """One random path, as a list of turns + 1 states. `rng` is a seed or a numpy Generator."""
        instead = "For more, start another path where this one ends."
        turns = whole(turns, "The number of turns", 0, MAX_PATH, instead)
        random = generator(rng)
        first = int(random.choice(self.states, p=self.initial))
        return sampling.path(self._P, self.names, first, random.random(turns))

    # When it arrives

    @cached_property
    def _is_goal(self) -> Flags:
        if not self.goal:
            raise ValueError(
                "This chain has no absorbing state, so it never finishes. Give Chain a goal to "
                "time the first visit to it, or use .stationary for the long run."
            )
        flags = np.zeros(self.states, dtype=bool)
        flags[list(map(self.index, self.goal))] = True
        return flags

    @cached_property
    def _stopped(self) -> Sparse:
        return graphs.stopped(self._P, self._is_goal)

    @cached_property
    def distance(self) -> Floats:
        """The fewest turns from each state to the goal: inf where a piece is stuck."""
        return locked(graphs.steps_to(self._stopped, np.flatnonzero(self._is_goal)))

    @cached_property
    def in_play(self) -> Ints:
        """The numbers of the states on which a turn can begin, before finishing or being stuck."""
        reached = graphs.reached(self._stopped, np.flatnonzero(self.initial))
        return locked(np.flatnonzero(reached & np.isfinite(self.distance) & ~self._is_goal))

    @cached_property
    def length(self) -> Length:
        """The distribution of the number of turns until the goal is first reached."""
        is_goal = self._is_goal.astype(float)
        is_stuck = np.isinf(self.distance).astype(float)
        fewest = self.distance[self.initial > 0].min()
        return Length(
            Q=graphs.block(self._P, self.in_play),
            finish=(self._P @ is_goal)[self.in_play],
            stick=(self._P @ is_stuck)[self.in_play],
            begin=self.initial[self.in_play],
            shortest=int(fewest) if fewest < math.inf else math.inf,
            out_of_play=(float(self.initial @ is_goal), float(self.initial @ is_stuck)),
        )

    @property
    def finish_probability(self) -> float:
        """The chance of ever reaching the goal."""
        return self.length.finish_probability

    @cached_property
    def visits(self) -> Floats:
        """The expected number of turns begun on each state, before finishing or becoming stuck."""
        visits = np.zeros(self.states)
        visits[self.in_play] = self.length.visits
        return locked(visits)

    @cached_property
    def remaining(self) -> Floats:
        """The expected turns left from each state: inf where the piece might never finish."""
        at_risk = np.isfinite(
            graphs.steps_to(self._stopped, np.flatnonzero(np.isinf(self.distance)))
        )
        safe = np.flatnonzero(~at_risk & ~self._is_goal)
        finish = self._P @ self._is_goal.astype(float)
        turns = np.where(at_risk, math.inf, 0.0)
        turns[safe] = Fundamental(graphs.block(self._P, safe), finish[safe]).waits
        return locked(turns)

    def chance_of_ending(self, stuck: bool = False) -> Floats:
        """From each state, the chance of ever reaching the goal, or else of becoming `stuck`."""
        is_stuck = np.isinf(self.distance)
        if not is_stuck.any():
            return np.full(self.states, 0.0 if stuck else 1.0)
        chances = (is_stuck if stuck else self._is_goal).astype(float)
        live = np.flatnonzero(~is_stuck & ~self._is_goal)
        leak = self._P @ (is_stuck | self._is_goal).astype(float)
        N = Fundamental(graphs.block(self._P, live), leak[live])
        chances[live] = np.minimum(N.times((self._P @ chances)[live]), 1)
        return chances

    def _arrivals(self, states: Flags) -> dict[Any, float]:
        """For each of these states, which are out of play, the chance that play ends there.

        It can be reached only once, so that chance is the mean number of arrivals: p₀ + visits P.
        """
        chances = np.minimum(self.initial + self.visits @ self._P, 1.0)
        return {self._states.names[k]: float(chances[k]) for k in np.flatnonzero(states).tolist()}

    @property
    def absorption(self) -> dict[Any, float]:
        """For each goal state, the chance that it is the first one reached."""
        return self._arrivals(self._is_goal)

    @property
    def stuck(self) -> dict[Any, float]:
        """For each state where a piece can first become stuck, the chance that it does."""
        playing = np.zeros(self.states)
        playing[self.in_play] = 1
        return self._arrivals(np.isinf(self.distance) & (self.initial + playing @ self._P > 0))

    # The long run

    @cached_property
    def classes(self) -> tuple[CommunicatingClass, ...]:
        """The communicating classes, in the order of their first states."""
        return classes_of(self._P, self._states.names)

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

    @property
    def stationary(self) -> Floats:
        """The distribution π with πP = π. It is an error if there are several."""
        return np.asarray(self.closed_class.stationary)

    @cached_property
    def passage_times(self) -> Floats:
        """Entry [i, j] is the mean number of turns from i until a turn next ends on j.

        The diagonal holds the return times. An entry is inf if that turn might never come.
        """
        instead = "For the times to one state j, use Chain(P, goal=j).remaining."
        whole(self.states, "For passage_times, the number of states", 1, MAX_PASSAGE, instead)
        if self.is_irreducible:
            return locked(long_run.passage_times(self.matrix))
        times = np.empty((self.states, self.states))
        with progress("Timing the passage to each state") as report:
            for j, name in enumerate(self.names):
                left = Chain(self._moves, goal=[name]).remaining
                times[:, j] = 1 + self._P @ left  # one turn, and then the wait from there
                report(j / self.states)
        return locked(times)

    @cached_property
    def is_reversible(self) -> bool:
        """Whether some distribution π with no zero has π[i] P[i, j] = π[j] P[j, i] throughout."""
        return long_run.has_detailed_balance(self._P)

    def reversed(self) -> "Chain":
        """The chain played backwards, with the same names, start and goal."""
        if self.is_reversible:
            return self
        passing = [each.states[0] for each in self.classes if not each.closed]
        if passing:
            raise ValueError(
                f"The state {shown(passing[0])} is left for good, so in the long run there is no "
                "way back to it to reverse. Make a Chain of the closed classes alone."
            )
        pi = np.sum([np.asarray(each.stationary) for each in self.classes], axis=0)
        if pi.min() < long_run.TINY:
            raise ValueError(
                "Some stationary chances are too small for floating point, so the chain cannot be "
                "reversed. Leave out its rarest states, or work from .exact.stationary."
            )
        back = self._P.T.tocsr()
        i, j = graphs.arrows(back)
        back.data *= pi[j] / pi[i]
        return ReversedChain(self, back, {self.names[k]: p for k, p in self._opening.items()})

    # In fractions, and at a glance

    @cached_property
    def exact(self) -> ExactChain:
        """The mean, the chance of finishing and the stationary distribution, as Fractions."""
        return ExactChain(self)

    def exact_row(self, i: int) -> dict[int, Fraction]:
        """The chances from the state in place i, as Fractions, by the places that they lead to."""
        if self._moves.given:
            moves = self._moves.given[i]
        else:
            row = slice(self._P.indptr[i], self._P.indptr[i + 1])
            moves = list(
                zip(self._P.indices[row].tolist(), self._P.data[row].tolist(), strict=True)
            )
        return as_fractions(moves, f"from {shown(self._states.names[i])}")

    def whole_rows(self, states: list[int]) -> dict[int, Row]:
        """For each of these places, whole numbers in proportion to its chances, and their sum."""
        rows = {i: whole_numbers(self.exact_row(i)) for i in states}
        return {i: row | {CLOCK: sum(row.values())} for i, row in rows.items()}

    def exact_initial(self) -> dict[int, Fraction]:
        """The opening distribution, as Fractions, by place."""
        return as_fractions(list(self._opening.items()), "at the start")

    def summary(self) -> Table:
        """The main facts about the chain, in one table."""
        closed = [each for each in self.classes if each.closed]
        rows: list[tuple[str, object]] = [
            ("communicating classes", len(self.classes)),
            ("closed classes", len(closed)),
            ("period", self.period),
            ("reversible", "yes" if self.is_reversible else "no"),
        ]
        if self.goal:
            rows += self.length.facts()
        if len(closed) == 1 and len(closed[0].states) > 1:
            busiest = np.argsort(-self.stationary, kind="stable")[: min(8, len(closed[0].states))]
            for k in busiest:
                rows.append((f"long-run share of {self.names[k]}", f"{self.stationary[k]:.4g}"))
        return Table([repr(self), "value"], rows, places=2)

    def __repr__(self) -> str:
        first, *others = (shown(self._states.names[k]) for k in self._opening)
        start = "an opening distribution" if others else f"start {first}"
        goal = f"goal {shown(list(self.goal))}" if self.goal else "no goal"
        return f"Chain of {self.states} states, {start}, {goal}"


class ReversedChain(Chain):
    """What `chain.reversed()` gives. It keeps the chain played forwards, for exact fractions."""

    _forwards: Chain

    def __init__(self, forwards: Chain, P: Sparse, opening: dict[Any, Any]) -> None:
        initial = opening if forwards.start is None else None
        goal = list(forwards.goal) or None
        super().__init__(P, forwards.start, goal, forwards.names, initial, rescale=True)
        self._set(_forwards=forwards)

    @cached_property
    def _pi(self) -> dict[int, Fraction]:
        laws = [class_law(self._forwards, each) for each in self._forwards.classes]
        return {i: share for law in laws for i, share in law.items()}

    def exact_row(self, i: int) -> dict[int, Fraction]:
        ends = self._P.indices[self._P.indptr[i] : self._P.indptr[i + 1]].tolist()
        return {j: self._pi[j] * self._forwards.exact_row(j)[i] / self._pi[i] for j in ends}


class FittedChain(Chain):
    """What `Chain.fit` gives: a chain that also has the `counts` that it came from."""

    _counts: transitions.Rows

    def __init__(self, paths: Iterable[Iterable[Name]]) -> None:
        names, first, counts = transitions.counted(paths)
        moves = {}
        for name, row in zip(names, counts, strict=True):
            total = sum(count for _, count in row)
            moves[name] = {names[j]: Fraction(count, total) for j, count in row}
        never_left = [name for name in names if not moves[name]]
        if never_left:
            warnings.warn(
                f"No path leaves {shown(never_left)}, so the chain stays there for good. "
                "If that is not meant, give longer paths. One path goes in a list: fit([path]).",
                stacklevel=3,
            )
        super().__init__(moves, start=first)
        self._set(_counts=counts)

    @property
    def counts(self) -> Ints:
        """Entry [i, j] is the number of moves that were seen from i to j."""
        counts = np.zeros_like(self.matrix, dtype=int)
        for i, row in enumerate(self._counts):
            for j, count in row:
                counts[i, j] = count
        return counts
