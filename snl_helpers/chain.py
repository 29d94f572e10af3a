"""Any finite Markov chain: where it is, when it arrives, and where it spends its time.

P[i, j] is the chance of a move from state i to state j, and a distribution is a row.

    After t turns the distribution is      p₀ Pᵗ                                      (lesson 1)
    The mean turns left until the goal,    m = 1 + Q m,  where Q is P among the rest  (lesson 3)
    A stationary distribution has          π P = π                                    (lesson 4)
    Played backwards, the chain moves by   π[j] P[j, i] / π[i]
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np
import scipy  # it loads scipy.special, which is slow, only on first use
from numpy.typing import ArrayLike

from . import exploration, fitting, transitions
from ._base import limits
from ._base.checks import generator, plain, reals, shown, turn_numbers, whole
from ._base.frozen import locked
from ._base.progress import progress
from ._base.states import Name, States
from ._base.tables import Table
from ._base.types import Flags, Floats, Ints, Seed, Sparse
from ._base.unknown import NotKnown
from ._numerics import graphs, long_run, powers, sampling
from ._numerics.fundamental import Fundamental
from ._numerics.walk import most_turns
from .exact import ExactChain, _reversed_rows
from .length import Length
from .structure import Structure
from .transitions import Transitions

MOST_LISTED = 8  # classes, endings or shares, in a summary


class Chain(Structure):
    """The chain that moves from state i to state j with chance `P[i, j]`.

    States are numbered from 0, unless they have labels or `names`. Then `start`, `goal`, paths and
    the keys of results are names, and arrays are in the order of `.names`.

    Parameters
    ----------
    P
        A nested list, an array, a sparse matrix, a dict of dicts, a DataFrame or a chain. A dict's
        keys and a DataFrame's labels name the states, and a column with no row is absorbing. A
        chain keeps its moves, and any of the arguments below that is left out.
    start
        The state on which the chain begins: by default, the first.
    goal
        Where the clock stops: a state, a list of states, or a function that says if a state is one.
        By default, every absorbing state. From a start on the goal the length is 0; the times of
        return are on the diagonal of `passage_times`.
    names
        A name for each row. If the states have labels, this can only reorder them.
    initial
        An opening distribution, in place of `start`: a list, or {state: chance}.
    rescale
        Whether to accept rows that miss 1 because they were rounded for printing.

    Examples
    --------
    >>> walk = Chain([[1, 0, 0], [0.25, 0.5, 0.25], [0, 0, 1]], start=1)
    >>> walk.length.mean, walk.absorption
    (2.0, {0: 0.5, 2: 0.5})
    >>> weather = Chain({"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.6, "wet": 0.4}})
    >>> weather.stationary
    array([0.75, 0.25])
    >>> Chain(weather, goal="wet").exact.mean
    Fraction(5, 1)
    """

    def __init__(
        self,
        P: Any,
        start: Any = None,
        goal: Any = None,
        names: Iterable[Name] | None = None,
        initial: ArrayLike | Mapping[Any, Any] | None = None,
        rescale: bool = False,
    ) -> None:
        moves = transitions.read(P._moves if isinstance(P, Chain) else P, names, rescale)
        states = States(moves.P.shape[0], moves.names)
        if isinstance(P, Chain):
            # The new name of each old state: its own, unless it had only a number.
            now = [states.names[k] for k in transitions.places(P._moves, states.names)]
            if start is None and initial is None and P.start is not None:
                start = now[P.index(P.start)]
            elif start is None and initial is None:
                initial, rescale = {now[k]: chance for k, chance in P._opening.items()}, True
            if goal is None and P._given_goals:
                goal = [now[k] for k in P._given_goals]
        opening = states.opening(start, initial, rescale)
        if goal is None:
            goals = [k for k in graphs.absorbing(moves.P) if k not in moves.unknown.passed]
        else:
            goals = states.goals(goal)
        self._set(
            _moves=moves,
            _states=states,
            _opening=opening,
            _given_goals=frozenset(() if goal is None else goals),
            states=len(states.names),
            start=states.names[min(opening)] if initial is None else None,
            goal=tuple(states.names[k] for k in goals),
        )

    @staticmethod
    def from_rule(
        step: exploration.Step, start: Name, goal: Any = None, rescale: bool = False
    ) -> "Chain":
        """The chain of every state that can be reached from `start`, up to 100,000 of them.

        Parameters
        ----------
        step
            A function of the state that gives (next state, chance) pairs, or a dict of them.
            Repeats add up, and a state with no moves is absorbing.
        start
            The first state.
        goal
            As for `Chain`. Play stops there, so the moves from the goal are never found, and a
            result that needs them, such as `stationary`, is refused.
        rescale
            As for `Chain`.

        Examples
        --------
        >>> def heads_running(run):
        ...     return [(run + 1, 0.5), (0, 0.5)]
        >>> Chain.from_rule(heads_running, start=0, goal=[3]).exact.mean
        Fraction(14, 1)
        """
        if not callable(step):
            raise TypeError(f"step must be a function of the state, not {shown(step)}.")
        moves = exploration.explore(step, start, goal, rescale)
        found = [name for k, name in enumerate(moves.names or ()) if k in moves.unknown.never_left]
        if goal is not None and not found:
            raise ValueError(
                f"No state of the goal can be reached from {shown(start)}. The states are "
                f"{shown(moves.names)}. Correct the rule or the goal."
            )
        return Chain(moves, goal=found or None)

    @staticmethod
    def fit(paths: Any, start: Any = None, goal: Any = None) -> "Chain":
        """The likeliest chain to have made these paths: each count over its row's total.

        States that are numbers are put in order, and others come as they were first seen. A state
        that the data never leave may end a journey. But unless it is in `goal`, a result that
        needs to know what happens after it, such as `stationary`, is refused.

        Parameters
        ----------
        paths
            One path is a string of letters, a Series, or a flat list or array of numbers or single
            characters. Several are a list or dict of lists, tuples or Series, a 2-D array with a
            path in each row, or `df.groupby("id")["state"]`. So one path of words or of tuples goes
            in a list, as `[path]`. None, nan and pd.NA are gaps, and no move into or out of a gap
            is counted.
        start
            By default the chain opens as the paths do, on their first recorded states.
        goal
            As for `Chain`.

        Examples
        --------
        >>> Chain.fit("aabab").counts
        array([[1, 2],
               [1, 0]])
        >>> Chain.fit([["web", "buy"], ["tv", "quit"]]).absorption
        {'buy': 0.5, 'quit': 0.5}
        """
        moves, openings = fitting.from_paths(paths)
        if start is None and len(openings) > 1:
            return Chain(moves, goal=goal, initial=openings)
        return Chain(moves, next(iter(openings)) if start is None else start, goal)

    @staticmethod
    def from_counts(
        table: Any, names: Iterable[Name] | None = None, start: Any = None, goal: Any = None
    ) -> "Chain":
        """The likeliest chain to have made these moves, as `fit` gives it.

        Parameters
        ----------
        table
            Entry [i, j] is the number of moves seen from i to j. It may have any form that a
            chain's matrix may, or be {(from, to): count}. Leave out any totals.
        names, start, goal
            As for `Chain`.

        Examples
        --------
        >>> Chain.from_counts([[186, 123], [128, 643]]).matrix.round(3)
        array([[0.602, 0.398],
               [0.166, 0.834]])
        """
        return Chain(fitting.from_counts(table, names), start, goal)

    @property
    def counts(self) -> Ints:
        """For a fitted chain, entry [i, j] is the number of moves that were seen from i to j."""
        if self._moves.counts is None:
            raise AttributeError("This chain has no counts. Make one with fit or from_counts.")
        whole(self.states, "For a table of counts, the number of states", 1, limits.DENSE_STATES)
        return self._moves.counts.toarray()

    @property
    def standard_errors(self) -> Floats:
        """For a fitted chain, the standard error of each entry of `matrix`, as in lesson 21.

        It is nan where there is no estimate, in the row of a state from which no move was seen.
        """
        return fitting.standard_errors(self.counts)

    @property
    def matrix(self) -> Floats:
        """P as a dense array, copied afresh each time."""
        if self.states > limits.DENSE_STATES:
            raise ValueError(
                f"A dense matrix of {self.states:,} states is past the limit of "
                f"{limits.DENSE_STATES:,}. Use .sparse, or .length, .position(t) and the rest, "
                "which never build it."
            )
        return self._P.toarray()

    @property
    def sparse(self) -> Sparse:
        """P as a scipy sparse array, copied afresh each time."""
        return self._P.copy()

    # Where it is

    @cached_property
    def initial(self) -> Floats:
        """The distribution before the first turn."""
        chances = np.zeros(self.states)
        chances[list(self._opening)] = list(self._opening.values())
        return locked(chances / chances.sum())

    def position(self, t: ArrayLike) -> Floats:
        """The distribution over the states after t turns; one row each for an array of turns.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        turns = turn_numbers(t)
        if turns.size * self.states > limits.DENSE_STATES**2:
            raise ValueError(
                f"{turns.size:,} turns of {self.states:,} states is past the limit of "
                f"{limits.DENSE_STATES**2:,} numbers. Ask for fewer turns at a time."
            )
        if self.states > limits.SQUARED_STATES:
            what = f"With {self.states:,} states, the turn t"
            instead = "For the long run, use .stationary or .absorption."
            whole(turns.max(initial=0), what, 0, most_turns(self._P), instead)
        self._need_turns(int(turns.max(initial=0)))
        stops, order = np.unique(turns, return_inverse=True)
        rows = powers.after(self.initial, self._P, stops)
        return np.minimum(rows[order.reshape(turns.shape)], 1.0)

    def entropy(self, t: ArrayLike, base: float | None = None) -> Any:
        """The Shannon entropy of `position(t)`.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        base
            The base of the logarithm: 2 for bits. By default the entropy is in nats.
        """
        if base is not None and not 1 < reals(base, "The base") < math.inf:
            raise ValueError(f"The base cannot be {base}. Give a number above 1: 2 for bits.")
        nats = scipy.special.entr(self.position(t)).sum(axis=-1) + 0.0  # adding 0 turns -0 into 0
        return plain(np.asarray(nats if base is None else nats / math.log(base)))

    def path(self, turns: int, rng: Seed = None) -> list[Any]:
        """One random path, as a list of turns + 1 states.

        Parameters
        ----------
        turns
            How many moves to make.
        rng
            A seed or a numpy Generator. The same seed gives the same result.
        """
        instead = "For more, start another path where this one ends."
        turns = whole(turns, "The number of turns", 0, limits.PATH_TURNS, instead)
        self._need_turns(turns)
        random = generator(rng)
        first = int(random.choice(self.states, p=self.initial))
        return sampling.path(self._P, self.names, first, random.random(turns))

    # When it arrives

    @cached_property
    def length(self) -> Length:
        """The distribution of the number of turns until the goal is first reached."""
        is_goal = self._is_goal.astype(float)
        is_stuck = np.isinf(self._distance).astype(float)
        fewest = self._distance[self.initial > 0].min()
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
        visits[self.in_play] = self.length._visits
        return locked(visits)

    @cached_property
    def remaining(self) -> Floats:
        """The expected turns left from each state, or inf where the piece might never finish."""
        self._need_journeys()
        return locked(_turns_left(self._P, self._is_goal))

    def chance_of_ending(self, stuck: bool = False) -> Floats:
        """The hitting probabilities: from each state, the chance of ever reaching the goal.

        Parameters
        ----------
        stuck
            Whether to give the chance of becoming stuck instead.
        """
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
        return self._arrivals(np.isinf(self._distance) & (self.initial + playing @ self._P > 0))

    # The long run

    @property
    def stationary(self) -> Floats:
        """The distribution π with πP = π. It is an error if there are several."""
        return np.asarray(self.closed_class.stationary)

    @cached_property
    def passage_times(self) -> Floats:
        """Entry [i, j] is the mean number of turns from i until a turn next ends on j.

        The diagonal holds the return times. An entry is inf if that turn might never come.
        """
        self._need_long_run()
        instead = "For the times to one state j, use Chain(P, goal=j).remaining."
        whole(
            self.states,
            "For passage_times, the number of states",
            1,
            limits.PASSAGE_STATES,
            instead,
        )
        if self.is_irreducible:
            return locked(long_run.passage_times(self.matrix))
        times = np.empty((self.states, self.states))
        with progress("Timing the passage to each state") as report:
            for j in range(self.states):
                left = _turns_left(self._P, np.arange(self.states) == j)
                times[:, j] = 1 + self._P @ left  # one turn, and then the wait from there
                report(j / self.states)
        return locked(times)

    @cached_property
    def mixing_time(self) -> int:
        """The first turn t on which every row of Pᵗ is within 1/4 of π, as in lesson 15.

        The distance is total variation. It is an error if some starts are never forgotten.
        """
        instead = "For one start, compare .position(t) with .stationary."
        whole(
            self.states, "For mixing_time, the number of states", 1, limits.MIXING_STATES, instead
        )
        if self.closed_class.period > 1:
            raise ValueError(
                f"The chain has period {self.period}, so it never settles, and has no mixing time. "
                "The lazy chain (I + P) / 2 has the same stationary distribution, and does settle."
            )
        return long_run.mixing_time(self.matrix, self.stationary)

    @cached_property
    def is_reversible(self) -> bool:
        """Whether some distribution π with no zero has π[i] P[i, j] = π[j] P[j, i] throughout."""
        self._need_long_run()
        return long_run.balancing_logs(self._P) is not None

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
        back.data /= np.repeat(back.sum(axis=1), np.diff(back.indptr))
        moves = Transitions(back, partial(_reversed_rows, self), self._moves.names)
        opening = {self.names[k]: chance for k, chance in self._opening.items()}
        initial = opening if self.start is None else None
        return Chain(moves, self.start, list(self.goal) or None, initial=initial, rescale=True)

    # In fractions, and at a glance

    @cached_property
    def exact(self) -> ExactChain:
        """The main results again, as Fractions."""
        return ExactChain(self)

    def summary(self) -> Table:
        """The classes and the long run, and the journey to the goal if one was given."""
        rows: list[tuple[str, object]] = []
        is_whole = True
        for facts in (self._facts_of_classes, self._facts_of_journey, self._facts_of_long_run):
            try:
                rows += list(facts())
            except NotKnown:
                is_whole = False
        if not is_whole:
            never_left = [self.names[k] for k in sorted(self._moves.unknown.never_left)]
            rows.append(("no way out is known from", shown(never_left)))
        return Table([repr(self), "value"], rows, places=2)

    def _facts_of_classes(self) -> Iterator[tuple[str, object]]:
        yield "communicating classes", len(self.classes)
        yield "closed classes", sum(each.closed for each in self.classes)
        for each in sorted(self.classes, key=lambda each: not each.closed)[:MOST_LISTED]:
            kind = "closed" if each.closed else "open"
            period = f"period {each.period}" if each.period else "no return"
            yield f"class {shown(list(each.states))}", f"{kind}, {period}"
        if self.is_irreducible:
            yield "period", self.period

    def _facts_of_journey(self) -> Iterator[tuple[str, object]]:
        if self._given_goals:
            for name, value in self.length._facts("reaching the goal", "have arrived"):
                if value != np.inf or "by turn" not in name:  # that turn never comes
                    yield name, value
        elif self.goal:
            yield "mean time to absorption", dict(self.length._facts("", ""))["mean turns"]
        arrival = "ending on" if self._given_goals else "absorption at"
        if 1 < len(self.goal) <= MOST_LISTED:
            for state, chance in self.absorption.items():
                yield f"chance of {arrival} {state}", f"{chance:.4g}"

    def _facts_of_long_run(self) -> Iterator[tuple[str, object]]:
        yield "reversible", "yes" if self.is_reversible else "no"
        closed = [each for each in self.classes if each.closed]
        if len(closed) == 1 and len(closed[0].states) > 1:
            busiest = np.argsort(-self.stationary, kind="stable")
            for k in busiest[: min(MOST_LISTED, len(closed[0].states))]:
                yield f"long-run share of {self.names[k]}", f"{self.stationary[k]:.4g}"

    def __repr__(self) -> str:
        first, *others = (shown(self._states.names[k]) for k in self._opening)
        start = "an opening distribution" if others else f"start {first}"
        ends = "goal" if self._given_goals else "absorbed at"
        goal = f"{ends} {shown(list(self.goal))}" if self.goal else "no goal"
        return f"Chain of {self.states} states, {start}, {goal}"


def _turns_left(P: Sparse, is_goal: Flags) -> Floats:
    """The m with m = 1 + Q m, on the states that are sure to reach the goal."""
    at_risk = graphs.may_miss(P, is_goal)
    safe = np.flatnonzero(~at_risk & ~is_goal)
    finish = P @ is_goal.astype(float)
    turns = np.where(at_risk, math.inf, 0.0)
    turns[safe] = Fundamental(graphs.block(P, safe), finish[safe]).waits
    return turns
