"""The ways to give a chain: with names, from a dict, from a rule or from another chain."""

import math
from fractions import Fraction

import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import chains, seeded

import snl_helpers as snl
from snl_helpers import Chain

from ..support import close

WEATHER = {"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.5, "wet": 0.5}}
LINE = {0: {0: 0.5, 1: 0.5}, 1: {1: 0.5, 2: 0.5}, 2: {2: 1}}
HALF = Fraction(1, 2)


def test_a_dict_names_the_states_and_starts_on_the_first():
    chain = Chain(WEATHER, goal="wet")
    assert (chain.names, chain.start, chain.goal) == (("dry", "wet"), "dry", ("wet",))
    assert chain.index("wet") == 1
    assert chain.stationary == close([5 / 7, 2 / 7])
    assert chain.absorption == close({"wet": 1})
    assert chain.exact.mean == 5


def test_without_names_the_states_are_their_numbers():
    chain = Chain(np.eye(3))
    assert (chain.names, chain.index(2), chain.start) == ((0, 1, 2), 2, 0)


def test_names_that_are_numbers_are_names_and_not_places():
    chain = Chain([[1, 0, 0], [0.25, 0, 0.75], [0, 0, 1]], start=0, goal=1, names=[2, 0, 1])
    assert (chain.absorption, chain.stuck) == ({1: 0.75}, {2: 0.25})
    assert chain.exact.stuck == {2: Fraction(1, 4)}


def test_a_goal_that_is_itself_a_name_is_one_state():
    P = np.roll(np.eye(3), 1, axis=1)
    assert Chain(P, names=[0, 1, (0, 1)], goal=(0, 1)).goal == ((0, 1),)
    assert Chain(P, names=[0, 1, (0, 1)], goal=[0, 1]).goal == (0, 1)
    assert Chain(P, names="abc", goal=("c", "b")).goal == ("b", "c")


@pytest.mark.slow
@seeded(150)
@given(chain=chains(), data=st.data())
def test_an_opening_distribution_mixes_the_starts(chain, data):
    P, _, goal = chain
    weights = data.draw(st.lists(st.integers(0, 3), min_size=len(P), max_size=len(P)).filter(any))
    initial = [Fraction(w, sum(weights)) for w in weights]
    starts = [(p, oracle.Solution(P, i, goal)) for i, p in enumerate(initial) if p]

    def mixed(ask):
        return sum(p * np.array(ask(solution)) for p, solution in starts)

    ours, mean = Chain(P, goal=goal, initial=initial), mixed(lambda s: s.mean)
    assert ours.exact.mean == mean
    assert ours.exact.finish_probability == mixed(lambda s: s.finish_probability)
    assert ours.length.mean == close(mean)
    assert ours.finish_probability == close(ours.exact.finish_probability)
    assert ours.stuck == close(ours.exact.stuck)
    assert ours.length.pmf(range(7)) == close(mixed(lambda s: s.pmf(6)))
    assert ours.length.sf(range(7)) == close(1 - mixed(lambda s: s.cdf(6)))
    assert ours.position(3) == close(mixed(lambda s: s.positions(3)[-1]))
    if mean < math.inf:
        variance = mixed(lambda s: s.variance + s.mean**2) - mean**2
        assert ours.length.std == close(math.sqrt(variance))


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_an_opening_distribution_by_name(form):
    chain = Chain(WEATHER, initial=form({"wet": 0.75, "dry": 0.25}))
    assert chain.start is None
    assert chain.position([0, 1]) == close([[0.25, 0.75], [0.575, 0.425]])


def test_rows_as_books_print_them():
    P = [[0.1667, 0.1667, 0.6667]] * 3
    with pytest.raises(ValueError, match="sums to 1.0001.*rounded.*rescale=True"):
        Chain(P)
    assert Chain(P, rescale=True).matrix == close(np.array(P) / 1.0001)
    with pytest.raises(ValueError, match="not given exactly"):
        _ = Chain(P, rescale=True).exact.stationary


def test_a_rule_adds_up_repeats_and_stops_where_there_is_no_move():
    def step(fortune):
        return [] if fortune in (0, 3) else [(fortune + 1, HALF / 2)] * 2 + [(fortune - 1, HALF)]

    chain = Chain.from_rule(step, 1)
    assert (chain.names, chain.goal) == ((1, 2, 0, 3), (0, 3))
    assert chain.absorption == close({0: 2 / 3, 3: 1 / 3})
    assert chain.exact.mean == 2


@pytest.mark.parametrize("goal", [lambda square: square >= 4, [4, 5, 6], range(4, 9), {4, 5}])
def test_a_rule_stops_at_its_goal(goal):
    chain = Chain.from_rule(lambda square: {square + 1: 0.5, square + 2: 0.5}, 0, goal)
    assert chain.exact.mean == Fraction(23, 8)


def test_a_rules_goal_that_is_a_tuple_is_one_state():
    moves = {0: {1: 0.5, 2: 0.5}, 1: {(1, 2): 1}, 2: {(1, 2): 1}}
    assert Chain.from_rule(moves.get, 0, goal=(1, 2)).exact.mean == 2


def test_fractions_of_numpy_counts_do_not_overflow():
    counts = np.random.default_rng(1).integers(1, 60, (8, 8))
    P = [[Fraction(count, row.sum()) for count in row] for row in counts]
    plain = [[Fraction(count, sum(row)) for count in row] for row in counts.tolist()]
    assert list(Chain(P).exact.stationary) == oracle.stationary(plain)


def test_each_row_may_be_rounded_to_its_own_places():
    P = [[0.33] * 3, [0.125, 0.375, 0.5], [0.5, 0.25, 0.25]]
    chain = Chain(P, initial=[0.33] * 3, rescale=True)
    assert (chain.matrix[0], chain.initial) == (close([1 / 3] * 3), close([1 / 3] * 3))
    assert "not given exactly" in repr(chain.exact)


def test_a_move_with_no_chance_leads_to_no_state():
    assert Chain.from_rule(lambda n: [(n + 1, 0), (n, 1)], 0).names == (0,)


@pytest.mark.slow
def test_two_pieces_that_send_each_other_home():
    game = snl.Game(snl.boards.CLASSIC)
    ends = [[int(game.move(square, roll)) for roll in range(1, 7)] for square in range(101)]

    def step(state):
        mover, other, player = state
        return [((0 if end == other else other, end, 1 - player), 1 / 6) for end in ends[mover]]

    chain = Chain.from_rule(step, (0, 0, 0), goal=lambda state: state[1] == 100)

    # The same by playing every game out, on an array indexed by the mover's square and the other's.
    mass, turns, first = np.zeros((101, 101)), 0.0, 0.0
    mass[0, 0] = 1
    P = game.matrix
    for turn in range(1500):
        turns += mass.sum()
        mass = mass.T @ P
        first += mass[:, 100].sum() if turn % 2 == 0 else 0
        mass[:, 100] = 0
        captured = mass.diagonal().copy()
        np.fill_diagonal(mass, 0)
        mass[0] += captured
    assert chain.length.mean == close(turns, rel=1e-9)
    assert sum(p for state, p in chain.absorption.items() if state[2] == 1) == close(first, 1e-9)


def fair_step(n):
    return [(n + 1, 0.5), (n - 1, 0.5)]


@pytest.mark.parametrize("form", [list, tuple, set, frozenset, np.array, pd.Series])
def test_a_goal_means_the_same_to_a_rule(form):
    ruin = {n: dict(fair_step(n)) if 0 < n < 4 else {} for n in range(5)}
    goal = form([0, 4])
    chains = [Chain(ruin, 2, goal), Chain.from_rule(fair_step, 2, goal)]
    chains.append(Chain.from_rule(lambda n: ruin[n] or 1 / 0, 2, goal))  # no moves at the ends
    assert [chain.exact.mean for chain in chains] == [2 * (4 - 2)] * 3


def test_a_function_or_a_table_serves_wherever_it_serves_one():
    assert Chain(LINE, goal=lambda state: state > 1).exact.mean == 2 + 2
    table = pd.DataFrame(LINE).T.fillna(0)
    assert Chain.from_rule(lambda state: table.loc[state], 0).exact.mean == 4
    for P in (LINE, table, table.to_numpy()):
        assert list(snl.simulate(P, 50, rng=1)) == list(snl.simulate(Chain(LINE), 50, rng=1))
    thirds = Chain.from_rule(lambda n: dict.fromkeys(range(3), 0.33), 0, rescale=True)
    assert thirds.stationary == close([1 / 3] * 3)


@pytest.mark.parametrize(
    "step",
    [
        lambda s: [(s + 0.1, 0.5), (s - 0.1, 0.5)],
        lambda s: [(s - 0.1, 1)],  # no two of its states are alike, but it misses 0
        lambda s: [(s + 1 / 30, 0.5), (s - 1 / 30, 0.5)],
    ],
)
def test_states_that_differ_by_rounding_are_refused(step):
    with pytest.raises(ValueError, match=r"rounding.*round\(s, 9\)"):
        Chain.from_rule(step, 0.5, goal=lambda s: not 0 < s < 1)


def test_rounded_states_and_small_ones_serve():
    def step(s):
        return [(round(s + 0.1, 9), 0.5), (round(s - 0.1, 9), 0.5)]

    assert Chain.from_rule(step, 0.5, goal=[0, 1]).exact.mean == 5 * 5
    assert Chain.from_rule(lambda s: [(s / 2, 1)], 1.0, lambda s: s < 2**-99).exact.mean == 100


def test_what_a_subtraction_leaves_is_refused_where_it_matters():
    left = 1 - 0.7 - 0.3
    P = np.array([[0, 1, 0], [0.7, left, 0.3], [0, 1, 0]])
    with pytest.raises(ValueError, match=r"\[1, 1\].*round\(14\).*Fraction"):
        Chain(P)
    assert Chain(P.round(14)).period == 2
    assert Chain([[0.5, 0.5, 0], [0.7, left, 0.3], [0, 1, 0]]).period == 1


def test_a_restart_keeps_what_is_left_out():
    chain = Chain(WEATHER, goal="wet")
    assert (Chain(chain, start="wet").goal, Chain(chain, goal="dry").start) == (("wet",), "dry")
    assert Chain(chain, "wet", "dry").exact.mean == 2
    mixed = Chain(chain, initial={"dry": 0.25, "wet": 0.75})
    turned = Chain(mixed, names=["wet", "dry"])
    assert (turned.initial.tolist(), turned.exact.mean) == ([0.75, 0.25], Fraction(5, 4))
    assert turned.exact.stationary == (Fraction(2, 7), Fraction(5, 7))
    named = Chain(Chain([[0.8, 0.2], [0.5, 0.5]], 1, 0), names=["dry", "wet"])
    assert (named.start, named.goal) == ("wet", ("dry",))


def test_a_rules_old_goal_has_no_moves_to_restart_with():
    heads = Chain.from_rule(lambda run: [(run + 1, 0.5), (0, 0.5)], 0, goal=3)
    assert (Chain(heads, start=2).exact.mean, Chain(heads, goal=2).exact.mean) == (8, 6)
    assert heads.position(3)[heads.index(3)] == 1 / 8
    back = Chain(heads, start=2, goal=0)
    assert back.position(1) == close([0.5, 0, 0, 0.5])
    for ask in [
        lambda: back.length,
        lambda: back.position(2),
        lambda: back.exact.position(2),
        lambda: snl.simulate(back),
        lambda: Chain(heads, goal=2).remaining,
        lambda: heads.stationary,
        lambda: heads.period,
        lambda: heads.passage_times,
    ]:
        with pytest.raises(ValueError, match=r"stopped at \[3\].*from_rule again"):
            ask()


def test_a_summary_lists_the_classes_and_no_turn_that_never_comes():
    ruin = {n: dict(fair_step(n)) if 0 < n < 4 else {} for n in range(5)}
    rows = dict(Chain(ruin, 1, 4).summary().rows)
    assert (rows["class [0]"], rows["class [1, 2, 3]"]) == ("closed, period 1", "open, period 2")
    assert "period" not in rows  # its classes' periods differ, so the chain has none of its own
    assert rows["chance of reaching the goal"] == "0.25"
    assert not [name for name in rows if "by turn" in name or "finish" in name]


def test_a_start_on_the_goal_points_to_the_return_times():
    chain = Chain(WEATHER, "dry", "dry")
    assert (chain.length.mean, chain.passage_times[0, 0]) == (0, close(7 / 5))
    assert "passage_times" in repr(chain.length)
    assert "passage_times" in repr(chain.summary())


def test_a_summary_gives_what_the_chain_has():
    weather = dict(Chain(WEATHER).summary().rows)
    assert (weather["period"], weather["long-run share of dry"]) == ("1", f"{5 / 7:.4g}")
    assert dict(Chain(WEATHER, goal="wet").summary().rows)["mean turns"] == "5.00"
    assert dict(Chain(np.eye(2)).summary().rows)["closed classes"] == "2"
    assert weather["class ['dry', 'wet']"] == "closed, period 1"
    slow = Chain([[1, 1e-200], [0, 1]], goal=1)
    assert dict(slow.summary().rows)["mean turns"] == "too long for floats"


def test_a_summary_speaks_of_a_goal_only_if_one_was_given_or_it_is_a_game():
    ruin = {n: dict(fair_step(n)) if 0 < n < 4 else {} for n in range(5)}
    rows = dict(Chain(ruin, start=1).summary().rows)
    assert not [name for name in rows if "goal" in name or "finish" in name or "by turn" in name]
    assert "goal" not in str(Chain(ruin, start=1).summary())
    assert (rows["mean time to absorption"], rows["chance of absorption at 4"]) == ("3.00", "0.25")
    assert "long for floats" in str(Chain([[1, 1e-200], [0, 1]]).summary())
    assert "chance of reaching the goal" in dict(snl.Game(snl.Board(9)).chain.summary().rows)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Chain({"dry": {"wett": 1}}), ValueError, "'wett', which has no moves.*: {}"),
        (lambda: Chain({"dry": [1]}), TypeError, "from 'dry' must be a dict"),
        (lambda: Chain({"dry": {"dry": 0.5}}), ValueError, "Row 'dry' .* sums to 0.5"),
        (lambda: Chain({}), ValueError, "empty"),
        (lambda: Chain(WEATHER, start="fog"), ValueError, "cannot be 'fog'.*'dry', 'wet'"),
        (lambda: Chain(WEATHER, goal=1), ValueError, "goal state cannot be 1"),
        (lambda: Chain(WEATHER, names="ab"), ValueError, "not the states' own labels"),
        (lambda: Chain(np.eye(2), start="dry"), TypeError, "names="),
        (lambda: Chain(np.eye(2), names="aa"), ValueError, "2 states are named 'a'"),
        (lambda: Chain(np.eye(2), names="abc"), ValueError, "3 names for 2 states"),
        (lambda: Chain(np.eye(2), names={"a", "b"}), TypeError, "no order"),
        (lambda: Chain(np.eye(2), names=[[0], [1]]), TypeError, "cannot name a state"),
        (lambda: Chain(np.eye(2), 0, initial=[1, 0]), ValueError, "Leave one out"),
        (lambda: Chain(np.eye(2), initial=[1]), ValueError, "each of the 2 states"),
        (lambda: Chain(np.eye(2), initial=[0.5, 0.4]), ValueError, "sums to 0.9"),
        (lambda: Chain(np.eye(2), initial=[2, -1]), ValueError, "from 0 to 1"),
        (lambda: Chain([[0.5, 0.25], [0, 1]], rescale=True), ValueError, "every move"),
        (lambda: Chain([[1 / 3, 2 / 3], [0, 1]]).exact.mean, ValueError, r"Fraction\(1, 3\)"),
        (lambda: Chain.from_rule(lambda n: [n], 0), TypeError, "pairs"),
        (lambda: Chain.from_rule(lambda n: [(1.0, "a")], 0), TypeError, "next state first"),
        (lambda: Chain.from_rule(lambda n: [([n], 1)], 0), TypeError, "cannot name a state"),
        (lambda: Chain.from_rule(lambda n: [(0, 2), (0, -1)], 0), ValueError, "is -1"),
        (lambda: Chain.from_rule(lambda n: [(0, 0)], 0), ValueError, "sums to 0"),
        (lambda: Chain.from_rule(lambda n: [(0, 1)], 0, [1]), ValueError, "No state of the goal"),
        (lambda: Chain.from_rule(lambda n: [(0, 1)], 0, [[0]]), TypeError, "cannot name a state"),
        (lambda: Chain.from_rule(lambda x: [(x / 2, 1)], HALF), ValueError, "may have no end"),
        (lambda: Chain.from_rule(lambda x: [((x, 0), 1)], ()), ValueError, "may have no end"),
        (lambda: Chain({"a": {"a": [1]}}), TypeError, "one number"),
        (lambda: Chain([[1 - HALF**1100, HALF**1100], [0, 1]]), ValueError, "too small"),
        (lambda: Chain({0: {0: 1 - HALF**1100, 1: HALF**1100}, 1: {}}), ValueError, "too small"),
        (lambda: Chain(WEATHER, start=True), TypeError, "not a state"),
        (lambda: Chain(LINE, goal=np.arange(3) == 2), TypeError, "list the states"),
        (lambda: Chain(LINE, goal={0: False, 2: True}), TypeError, "list the states"),
        (lambda: Chain.from_rule(LINE.get, 0, np.arange(3) == 2), TypeError, "list the states"),
        (lambda: Chain.from_rule(lambda n: {(1 - n, 1)}, 0), TypeError, "a set"),
        (lambda: Chain([[186, 123], [128, 643]]), ValueError, "from_counts divides"),
        (lambda: Chain([[60.2, 39.8], [16.6, 83.4]]), ValueError, "divide them by 100"),
        (lambda: Chain(LINE, goal=[0, 0, 1]), TypeError, "list the states"),
        (lambda: Chain(LINE, goal=lambda state: 2), TypeError, "True or False"),
        (lambda: Chain(np.eye(2), names={"a": 1, "b": 0}), TypeError, "either way"),
        (lambda: Chain.from_rule(LINE.get, 0, ["1", 2]), ValueError, "'1' is never reached"),
        (lambda: Chain([{"a": 1}]), TypeError, "dict of the rows"),
        (lambda: Chain(snl.Game(snl.Board(4))), TypeError, r"\.chain"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
