"""A second solver to test the package against, and random games and chains to test it on.

It shares nothing with the package. It follows the wording of the rules, walks a piece one square
at a time, and does textbook elimination in fractions. It is slow, and meant to be plainly right.
"""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st

FINISHES = ("exact", "overshoot", "bounce")


class Rules(NamedTuple):
    """A game as plain data. `weights` maps each total of the dice to its relative chance."""

    size: int
    jumps: dict
    weights: dict
    finish: str = "exact"
    start: int = 0
    chained: bool = False
    again: int | None = None
    enter: int | None = None


def fair(sides):
    """The weights of one fair die."""
    return dict.fromkeys(range(1, sides + 1), 1)


def pair(sides):
    """The weights of two fair dice."""
    return dict(Counter(a + b for a in fair(sides) for b in fair(sides)))


def trail(rules, square, roll, used=()):
    """Where `roll` lands, then the end of each jump taken. It is empty if the piece stays.

    The squares in `used` are ordinary ones.
    """
    if square == rules.size or roll == 0:
        return []  # no jump is taken by staying
    if square == rules.start and rules.enter not in (None, roll):
        return []
    here, step = square, 1
    for _ in range(roll):
        if here == rules.size:  # on the last square, with some of the roll left over
            if rules.finish == "exact":
                return []
            if rules.finish == "overshoot":
                return [here]
            step = -1
        if here == 0:
            step = 1
        here += step
    touched = [here]
    while here in rules.jumps and here not in used:
        here = rules.jumps[here]
        touched.append(here)
        if not rules.chained:
            break
    return touched


def move(rules, square, roll):
    """Where a piece on `square` ends after `roll`."""
    return [square, *trail(rules, square, roll)][-1]


def loops(jumps):
    """Whether some piece could follow jump after jump for ever."""
    squares = set(jumps)
    for _ in jumps:
        squares = {jumps[square] for square in squares} & set(jumps)
    return bool(squares)


def turn(rules, square):
    """The chance that a turn begun on `square` ends on each square.

    Only one total rolls again, so the squares rolled from lie on one path. It leads home, or
    into a cycle, whose laps are a geometric series.
    """
    chance = {roll: Fraction(w, sum(rules.weights.values())) for roll, w in rules.weights.items()}
    rolled_from = {square: Fraction(1)}
    while rules.again is not None:
        onward = rolled_from[square] * chance[rules.again]
        square = move(rules, square, rules.again)
        if square == rules.size:
            break
        if square in rolled_from:
            path, lap = list(rolled_from), onward / rolled_from[square]
            for member in path[path.index(square) :]:
                rolled_from[member] /= 1 - lap
            break
        rolled_from[square] = onward
    row = [Fraction(0)] * (rules.size + 1)
    for here, times in rolled_from.items():
        for roll in chance:
            end = move(rules, here, roll)
            if roll != rules.again or end == rules.size:
                row[end] += times * chance[roll]
    return row


def matrix(rules):
    """The transition matrix of one turn, as rows of Fractions."""
    return [turn(rules, square) for square in range(rules.size + 1)]


def survival(rules, turns):
    """The chance of not having finished after `turns`, by counting sequences of rolls."""
    assert rules.again is None
    squares = range(rules.size + 1)
    moves = [[(move(rules, i, roll), w) for roll, w in rules.weights.items()] for i in squares]
    ways = [int(square == rules.start) for square in squares]
    for _ in range(turns):
        before, ways = ways, [0] * len(squares)
        for square in squares:
            for end, weight in moves[square]:
                ways[end] += weight * before[square]
    return Fraction(sum(ways[:-1]), sum(ways))


def solve(equations, unknowns):
    """The solution of rows [a, b, ..., right-hand side], or None if they leave an unknown free."""
    rows = [[Fraction(x) for x in row] for row in equations]
    for k in range(unknowns):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        scaled = {j: x / rows[k][k] for j, x in enumerate(rows[k]) if x}  # most entries are 0
        for i, row in enumerate(rows):
            if factor := row[k]:
                for j, x in scaled.items():
                    row[j] = x if i == k else row[j] - factor * x
    return [row[-1] for row in rows[:unknowns]]


class Solution:
    """Exact answers for the chain `P`, timed from `start` until it first reaches `goal`."""

    def __init__(self, P, start, goal):
        self.P, self.start, self.goal = P, start, set(goal)
        self.states = range(len(P))
        self.hopeless = {i for i in self.states if not self.reachable(i) & self.goal}
        self.live = [i for i in self.states if i not in self.goal | self.hopeless]

    @classmethod
    def of(cls, rules):
        return cls(matrix(rules), rules.start, [rules.size])

    def onward(self, i):
        return set() if i in self.goal else {j for j in self.states if self.P[i][j]}

    def reachable(self, state):
        seen, waiting = {state}, [state]
        while waiting:
            new = self.onward(waiting.pop()) - seen
            seen |= new
            waiting += new
        return seen

    def total(self, reward):
        """From each state, the expected sum of reward(i) over the turns, each begun on some i."""
        equations = [[(i == j) - self.P[i][j] for j in self.live] + [reward(i)] for i in self.live]
        found = dict(zip(self.live, solve(equations, len(self.live)), strict=True))
        return [found.get(i, Fraction(0)) for i in self.states]

    def ends_on(self, targets):
        """From each state, the chance that play ends on one of `targets`."""
        later = self.total(lambda i: sum(self.P[i][j] for j in targets))
        return [later[i] + (i in targets) for i in self.states]

    @cached_property
    def chances_of_finishing(self):
        return self.ends_on(self.goal)

    @property
    def finish_probability(self):
        return self.chances_of_finishing[self.start]

    @property
    def absorption(self):
        return {i: self.ends_on({i})[self.start] for i in self.goal}

    @property
    def stuck(self):
        chances = {i: self.ends_on({i})[self.start] for i in self.hopeless}
        return {i: chance for i, chance in chances.items() if chance}

    @property
    def visits(self):
        """The turns begun on j are the start, if it is j, and the moves into j."""
        equations = [
            [(i == j) - self.P[i][j] for i in self.live] + [j == self.start] for j in self.live
        ]
        found = dict(zip(self.live, solve(equations, len(self.live)), strict=True))
        return [found.get(i, Fraction(0)) for i in self.states]

    @cached_property
    def remaining(self):
        turns = self.total(lambda i: 1)
        return [turns[i] if self.chances_of_finishing[i] == 1 else math.inf for i in self.states]

    @property
    def mean(self):
        return self.remaining[self.start]

    @property
    def variance(self):
        """Each turn adds the variance of the expected turns left after it."""
        if self.mean == math.inf:
            return math.inf
        m = [0 if turns == math.inf else turns for turns in self.remaining]
        added = self.total(
            lambda i: sum(self.P[i][j] * (1 + m[j] - m[i]) ** 2 for j in self.states)
        )
        return added[self.start]

    @property
    def mean_if_finished(self):
        """A turn counts if the game goes on to finish."""
        counted = self.total(lambda i: self.chances_of_finishing[i])
        return counted[self.start] / self.finish_probability

    def positions(self, turns, stop=False):
        """The distributions after 0 to `turns` turns. With `stop`, the goal holds the piece."""
        rows = [[Fraction(i == self.start) for i in self.states]]
        for _ in range(turns):
            row = [Fraction(0) for _ in self.states]
            for i, chance in enumerate(rows[-1]):
                if stop and i in self.goal:
                    row[i] += chance
                elif chance:
                    for j in self.states:
                        if self.P[i][j]:
                            row[j] += chance * self.P[i][j]
            rows.append(row)
        return rows

    def cdf(self, turns):
        return [sum(row[i] for i in self.goal) for row in self.positions(turns, stop=True)]

    def pmf(self, turns):
        cdf = self.cdf(turns)
        return [now - before for before, now in zip([0, *cdf], cdf, strict=False)]


def stationary(P):
    """The one distribution with πP = π, or None if there are several."""
    states = range(len(P))
    balance = [[P[i][j] - (i == j) for i in states] + [0] for j in states]
    return solve([*balance, [1] * (len(P) + 1)], len(P))


def race(players, order="together"):
    """Each player's chance of winning, then those of a tie and of no finish.

    It solves the product chain, whose state is every piece's square and whose turn it is.
    """
    everyone, matrices = range(len(players)), [matrix(rules) for rules in players]

    def home(state):
        return [k for k in everyone if state[0][k] == players[k].size]

    def onward(state):
        squares, mover = state
        options = [
            [(end, p) for end, p in enumerate(matrices[k][square]) if p]
            if order == "together" or k == mover
            else [(square, 1)]
            for k, square in enumerate(squares)
        ]
        following = 0 if order == "together" else (mover + 1) % len(players)
        for choice in itertools.product(*options):
            ends, chances = zip(*choice, strict=True)
            yield (ends, following), math.prod(chances)

    states, rows = [(tuple(rules.start for rules in players), 0)], []
    for state in states:
        rows.append({state: 1} if home(state) else dict(onward(state)))
        states += [new for new in rows[-1] if new not in states]
    P = [[row.get(state, 0) for state in states] for row in rows]
    chain = Solution(P, 0, [j for j, state in enumerate(states) if home(state)])
    visits, outcomes = chain.visits, [Fraction(0)] * (len(players) + 2)
    for j in chain.goal | chain.hopeless:
        winners = home(states[j])
        if order == "alternate":
            winners = winners[:1]  # of several who start at home, the first in order wins
        outcome = winners[0] if len(winners) == 1 else -2 if winners else -1
        outcomes[outcome] += (j == 0) + sum(visits[i] * P[i][j] for i in chain.live)
    return outcomes


def after_throw(rules, pieces, state, roll):
    """The next (pieces home, square, jumps used up). A lone piece uses no jump up."""
    done, square, used = state
    touched = trail(rules, square, roll, used)
    if pieces > 1:
        used = used | frozenset(touched[:-1])
    end = [square, *touched][-1]
    return (done + 1, rules.start, used) if end == rules.size else (done, end, used)


def fewest_throws(rules, pieces=1):
    """The fewest throws and how many sequences achieve it, by breadth-first search, or None."""
    layer = Counter({(pieces if rules.start == rules.size else 0, rules.start, frozenset()): 1})
    seen, throws = set(), 0
    while layer:
        if count := sum(ways for state, ways in layer.items() if state[0] == pieces):
            return throws, count
        seen |= set(layer)
        before, layer, throws = layer, Counter(), throws + 1
        for (state, ways), roll in itertools.product(before.items(), rules.weights):
            if (new := after_throw(rules, pieces, state, roll)) not in seen:
                layer[new] += ways
    return None


def fewest_squares(rules):
    """The least sum of rolls and how many sequences of positive rolls achieve it, or None."""
    # A best route meets no square twice, so it has at most `size` rolls.
    ways = [Counter() for _ in range((rules.size + 1) * max(rules.weights) + 1)]
    ways[0][rules.start] = 1
    for walked in range(rules.size * max(rules.weights) + 1):
        if rules.size in ways[walked]:
            return walked, ways[walked][rules.size]
        for square, count in ways[walked].items():
            for roll in set(rules.weights) - {0}:
                ways[walked + roll][move(rules, square, roll)] += count
    return None


def seeded(examples):
    """Settings under which a property meets the same examples on every run, at any speed."""
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


@st.composite
def boards(draw, largest=12):
    """A size and jumps. Jumps may end on 0, on the last square, or on the start of another."""
    size = draw(st.integers(1, largest))
    if size == 1:
        return size, {}
    jumps = draw(st.dictionaries(st.integers(1, size - 1), st.integers(0, size)))
    return size, {a: b for a, b in jumps.items() if a != b}


def dice():
    """Weights of a fair die, of two, or of a loaded die that may have a 0 or a huge face."""
    sides = st.integers(1, 6)
    pairs = sides.map(pair)
    faces = st.integers(0, 5) | st.integers(0, 30)
    return (
        sides.map(fair) | pairs | st.dictionaries(faces, st.integers(1, 5), min_size=1, max_size=4)
    )


@st.composite
def games(draw):
    size, jumps = draw(boards())
    start = draw(st.just(0) | st.integers(0, size))
    return Rules(size, jumps, draw(dice()), draw(st.sampled_from(FINISHES)), start)


@st.composite
def house_games(draw, largest=9, house=None, finish=None):
    """Games with the house rules named in `house`, or with any. Chained jumps never loop."""
    if house is None:
        house = [rule for rule in ("chained", "again", "enter") if draw(st.booleans())]
    size = largest + 1 - draw(st.integers(1, largest))  # hypothesis favours small numbers
    jumps = {}
    for a in range(1, size):
        b = draw(st.just(a) | st.integers(0, size))
        if a != b and not ("chained" in house and loops(jumps | {a: b})):
            jumps[a] = b
    weights = draw(st.integers(2, 4).map(fair) | dice().filter(lambda w: len(w) > 1))
    total = st.sampled_from(sorted(weights))
    return Rules(
        size,
        jumps,
        weights,
        finish or draw(st.sampled_from(FINISHES)),
        start=draw(st.just(0) | st.integers(0, size)),
        chained="chained" in house,
        again=draw(total) if "again" in house else None,
        enter=draw(total) if "enter" in house else None,
    )


@st.composite
def matrices(draw, largest=6):
    """Sparse transition matrices: often reducible or periodic, with or without absorbing states."""
    n = draw(st.integers(1, largest))
    row = st.dictionaries(st.integers(0, n - 1), st.integers(1, 5), min_size=1, max_size=3)
    rows = [draw(row) for _ in range(n)]
    return [[Fraction(w.get(j, 0), sum(w.values())) for j in range(n)] for w in rows]


@st.composite
def chains(draw):
    """A matrix, a start, and goal states that need not be absorbing."""
    P = draw(matrices())
    state = st.integers(0, len(P) - 1)
    return P, draw(state), sorted(draw(st.sets(state, min_size=1, max_size=2)))
