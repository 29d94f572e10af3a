"""The ways to give a chain: with names, from a dict, a DataFrame, a rule or data."""

import io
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

from .support import close

WEATHER = {"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.5, "wet": 0.5}}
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


def test_a_dataframe_is_read_by_its_labels():
    frame = pd.DataFrame({"x": {"y": 1.0}, "y": {"x": 0.25, "y": 0.75}}).T.fillna(0)
    assert list(frame.columns) != list(frame.index)
    assert (Chain(frame).names, Chain(frame).stationary) == ((0, 1), close([0.2, 0.8]))
    assert Chain(frame, names=["y", "x"]).stationary == close([0.8, 0.2])
    from_a_file = pd.read_csv(io.StringIO(",2,1\n1,1,0\n2,0.75,0.25"), index_col=0)
    assert Chain(from_a_file).stationary == close([0.2, 0.8])
    with_spaces = pd.read_csv(io.StringIO(", y, x\nx, 1, 0\ny, 0.75, 0.25"), index_col=0)
    assert Chain(with_spaces).stationary == close([0.2, 0.8])


def test_a_dataframe_whose_labels_do_not_match_is_read_in_order():
    P = [[0, 1], [0.25, 0.75]]
    assert Chain(pd.DataFrame(P, columns=["x", "y"])).matrix == close(P)
    assert Chain(pd.DataFrame(P), names=[1, 0]).matrix == close(P)
    with pytest.warns(UserWarning, match="do not have the same labels"):
        assert Chain(pd.DataFrame(P, index=["x", "y"], columns=["y", "z"])).matrix == close(P)


def test_single_precision_passes_in_a_dataframe():
    frame = pd.DataFrame(np.full((3, 3), 1 / 3, dtype=np.float32))
    assert Chain(frame).stationary == close([1 / 3] * 3)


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


def test_markovs_count_of_vowels():
    """Hayes, American Scientist, 2013: of 8,638 vowels, 1,104 were followed by another."""
    paths = ["vv"] * 1104 + ["vc"] * 7534 + ["cc"] * 3827 + ["cv"] * 7534
    chain = Chain.fit(paths)
    assert (chain.names, chain.counts.tolist()) == (("v", "c"), [[1104, 7534], [7534, 3827]])
    assert chain.matrix[:, 0].round(3).tolist() == [0.128, 0.663]
    assert chain.exact.stationary[0] == Fraction(8638, 19999)


def test_a_fit_counts_no_move_between_paths_and_warns_of_a_state_never_left():
    with pytest.warns(UserWarning, match=r"No path leaves \[0\]"):
        chain = Chain.fit(np.array([[2, 1, 0], [1, 2, 0]]))
    assert (chain.names, chain.start, chain.goal) == ((0, 1, 2), 2, (0,))
    assert chain.counts.tolist() == [[0, 0, 0], [1, 0, 1], [1, 1, 0]]


def test_a_fit_to_a_long_path_finds_the_chain_again():
    chain = Chain(WEATHER)
    path = chain.path(40_000, rng=1)
    assert (len(path), path[0], path) == (40_001, "dry", chain.path(40_000, rng=1))
    fitted = Chain.fit([path])
    errors = np.sqrt(chain.matrix * (1 - chain.matrix) / fitted.counts.sum(axis=1, keepdims=True))
    assert (abs(fitted.matrix - chain.matrix) < 4 * errors).all()


def test_a_summary_gives_what_the_chain_has():
    weather = dict(Chain(WEATHER).summary().rows)
    assert (weather["period"], weather["long-run share of dry"]) == ("1", f"{5 / 7:.4g}")
    assert dict(Chain(WEATHER, goal="wet").summary().rows)["mean turns"] == "5.00"
    assert dict(Chain(np.eye(2)).summary().rows)["closed classes"] == "2"
    assert dict(Chain([[1, 1e-200], [0, 1]]).summary().rows)["mean turns"] == "too long for floats"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Chain({"dry": {"wett": 1}}), ValueError, "'wett', which has no moves.*: {}"),
        (lambda: Chain({"dry": [1]}), TypeError, "from 'dry' must be a dict"),
        (lambda: Chain({"dry": {"dry": 0.5}}), ValueError, "Row 'dry' .* sums to 0.5"),
        (lambda: Chain({}), ValueError, "empty"),
        (lambda: Chain(WEATHER, start="fog"), ValueError, "cannot be 'fog'.*'dry', 'wet'"),
        (lambda: Chain(WEATHER, goal=1), ValueError, "goal state cannot be 1"),
        (lambda: Chain(WEATHER, names="ab"), ValueError, "not the dict's keys"),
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
        (lambda: Chain.fit([np.array([0, 1, np.nan, 0])]), ValueError, "cut the path"),
        (lambda: Chain.fit(pd.DataFrame({"mon": ["d"], "tue": ["w"]})), TypeError, "to_numpy"),
        (lambda: Chain.fit("abab"), TypeError, "must be a list"),
        (lambda: Chain.fit([0, 1, 0]), TypeError, r"fit\(\[path\]\)"),
        (lambda: Chain.fit(["a", "b"]), ValueError, r"fit\(\[path\]\)"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
