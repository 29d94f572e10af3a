"""Small chances keep their relative accuracy, or are refused. Most of these are birth-and-death
chains, whose answers are sums of products that can be taken in fractions."""

import math
from fractions import Fraction
from itertools import accumulate
from operator import mul

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import seeded
from scipy import sparse

import snl_helpers as snl
from snl_helpers import Chain
from snl_helpers._numerics import fundamental

from ..support import close

LEAST = 1e-305  # about the least that a float holds in full


class Line:
    """States 0 to n. From i the chain goes up with chance up[i], and down with chance down[i]."""

    def __init__(self, up, down):
        self.up, self.down, self.n = [*up[:-1], 0], [0, *down[1:]], len(up) - 1

    def matrix(self, absorbing=False):
        up, down = np.array(self.up), np.array(self.down)
        if absorbing:
            up[0] = down[-1] = 0
        diagonals = [part.astype(float) for part in (down[1:], 1 - up - down, up[:-1])]
        return sparse.diags_array(diagonals, offsets=[-1, 0, 1]).tocsr()

    def stationary(self):
        ratios = (self.up[i] / self.down[i + 1] for i in range(self.n))
        weights = list(accumulate(ratios, mul, initial=Fraction(1)))
        total = sum(weights)
        return [weight / total for weight in weights]

    def top_first(self, start):
        """The chance of reaching n before 0."""
        ratios = (self.down[i] / self.up[i] for i in range(1, self.n))
        terms = list(accumulate(ratios, mul, initial=Fraction(1)))
        return sum(terms[:start]) / sum(terms)

    def climb(self):
        """The mean turns from 0 to n."""
        pi = self.stationary()
        return sum(below / (pi[i] * self.up[i]) for i, below in enumerate(accumulate(pi[:-1])))


def queue(n, a):
    return Line([Fraction(a, 2 * n)] * (n + 1), [Fraction(i, 2 * n) for i in range(n + 1)])


def urn(n):
    return Line([1 - Fraction(i, n) for i in range(n + 1)], [Fraction(i, n) for i in range(n + 1)])


def test_a_queue_keeps_the_whole_of_its_tail():
    assert Chain(queue(40, 2).matrix()).stationary == close(queue(40, 2).stationary())
    chain = Chain(queue(50, 5).matrix(), 10, [0, 50])
    assert chain.absorption[50] == close(queue(50, 5).top_first(10))


def test_a_remote_trap_is_reported_and_a_remote_goal_has_a_mean():
    line = queue(40, 2)
    assert Chain(line.matrix(absorbing=True), 2, 0).stuck == close({40: line.top_first(2)})
    # Given that it reaches the top, the chain is again one of births and deaths.
    h = [line.top_first(i) for i in range(41)]
    up = [line.up[i] * h[i + 1] / h[i] for i in range(1, 40)]
    down = [line.down[i] * h[i - 1] / h[i] for i in range(1, 40)]
    mean = Line([*up, 0], [*down, 1]).climb() - 1 / up[0]
    assert Chain(line.matrix(absorbing=True), 2, 40).length.mean_if_finished == close(mean)


def test_a_chance_below_all_floats_is_still_known_to_be_there():
    P = queue(400, 2).matrix(absorbing=True)
    assert Chain(P, 2, 0).stuck == {400: 0}
    heads = Chain.from_rule(lambda n: [(n + 1, 0.5), (-1, 0.5)] if n >= 0 else [], 0, [1100])
    for name in ("mean_if_finished", "mode"):
        with pytest.raises(ValueError, match="too small for floating point"):
            getattr(heads.length, name)


@pytest.mark.parametrize("balls", [508, 2000])
def test_ehrenfests_urn(balls):
    chain = Chain(urn(balls).matrix())
    binomial = [Fraction(math.comb(balls, k), 2**balls) for k in range(balls + 1)]
    assert chain.stationary == close(binomial, rel=1e-12, margin=5e-324)
    assert (chain.period, chain.is_reversible) == (2, True)


def test_passage_times_in_the_urn_span_sixty_orders():
    times = Chain(urn(200).matrix()).passage_times
    assert times.diagonal() == close([2**200 / math.comb(200, k) for k in range(201)])
    assert (times[0, 1], times[0, 200]) == (close(1), close(urn(200).climb()))
    with pytest.raises(ValueError, match="too long.*For one passage"):
        _ = Chain(urn(1100).matrix()).passage_times


def test_two_wells_with_a_valley_deeper_than_any_float():
    tiny, half = Fraction(1, 10**12), Fraction(1, 2)
    line = Line([tiny] * 50 + [half] * 51, [half] * 51 + [tiny] * 50)
    order = np.random.default_rng(1).permutation(101)
    found = Chain(line.matrix()[order][:, order]).stationary
    assert found == close(np.array(line.stationary())[order], margin=LEAST)


CHANCES = st.integers(0, 12).map(lambda k: Fraction(1, 2 * 10**k))


@pytest.mark.slow
@seeded(120)
@given(pairs=st.lists(st.tuples(CHANCES, CHANCES), min_size=3, max_size=30), data=st.data())
def test_random_lines_with_a_huge_range(pairs, data):
    line = Line(*zip(*pairs * data.draw(st.sampled_from([1, 8])), strict=True))
    order = np.array(data.draw(st.permutations(range(line.n + 1))))
    chain = Chain(line.matrix()[order][:, order], names=order)
    assert chain.stationary == close(np.array(line.stationary())[order], margin=LEAST)
    assert chain.is_reversible

    start = data.draw(st.integers(1, line.n - 1))
    top = line.top_first(start)
    refusal = "too long to find"
    try:
        ends = Chain(chain.sparse, start, [0, line.n], names=order).absorption
        assert ends == close({0: 1 - top, line.n: top}, rel=1e-9, margin=LEAST)
        climb = Chain(chain.sparse, 0, line.n, names=order).length.mean
        assert climb == close(line.climb(), rel=1e-9)
    except ValueError as error:
        refusal = str(error)
    assert "too long to find" in refusal


@pytest.mark.slow
def test_the_iterative_solver_keeps_small_chances(monkeypatch):
    """From each rung a piece climbs, slips to any lower one, or falls off."""
    n, rng = 2000, np.random.default_rng(1)
    slips = [int(rng.integers(max(i, 1))) for i in range(n)]
    moves = {i: {i + 1: 0.97, slips[i]: 0.02, "off": 0.01} for i in range(n)} | {n: {}, "off": {}}
    used, original = [], fundamental._iterative
    monkeypatch.setattr(fundamental, "_iterative", lambda A: used.append(A) or original(A))
    monkeypatch.setattr(fundamental, "MAX_FAR_BACK", 100)

    # h[i + 1] follows from the first-step equation for h[i], the chance of reaching the top.
    h = [Fraction(1)]
    for i in range(n):
        h.append((100 * h[i] - 2 * h[slips[i]]) / 97)
    assert 1 / h[n] < 1e-20
    assert Chain(moves).absorption[n] == close(1 / h[n], rel=1e-6)
    assert used


@pytest.mark.slow
def test_the_deviation_of_a_game_that_is_all_but_fixed():
    n, p = 100_000, 1e-6
    game = snl.Game(snl.Board(n), snl.Dice.from_weights({1: 999_999, 2: 1}), "overshoot")
    # A renewal count has variance nσ²/μ³, and a constant that here is of the size of p.
    assert game.length.std == close(math.sqrt(n * p * (1 - p) / (1 + p) ** 3), rel=1e-4)


def test_a_hopeless_player_has_the_right_small_chance():
    """A coin must give 300 heads before a rival finishes, at chance 1/2 a turn."""
    board = snl.Board(300)
    slow, quick = snl.Game(board, snl.Dice.from_faces([0, 1])), snl.Game(snl.Board(1), 2)
    # The sum of Pr(slow takes t) / 2**t is the generating function at 1/2, which is 3**-300.
    assert snl.duel(slow, quick).first == close(3.0**-300)
    assert snl.race([quick, slow]).wins[1] == close(3.0**-300)


def test_tables_and_sweeps_of_duels_keep_small_chances():
    """A die that always shows 2 takes n/2 turns, so it wins just when its rival takes more."""
    rival = snl.Game(snl.Board(120), 6, "overshoot").length
    walker = snl.Dice.from_faces([2])
    chance, tie = rival.sf(60), rival.pmf(60)
    assert chance < 1e-12
    assert snl.duel_table(snl.Board(120), [walker, 6], finish="overshoot")[0, 1] == close(chance)
    sweep = snl.duel_by_length(walker, 6, 600, "overshoot")
    assert (sweep.first[120], sweep.tie[120]) == (close(chance), close(tie))
    assert sweep.first[600] == close(snl.Game(snl.Board(600), 6, "overshoot").length.sf(300))
