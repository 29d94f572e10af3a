"""Fitting a chain to paths and to counts. The expected values are counted by hand."""

import copy
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import snl_helpers as snl
from snl_helpers import Chain

from ..support import close

DAYS = [1, 1, 1, 0, 1, 1, 1, 0, 0, 1]  # from 0: 1 and 2; from 1: 2 and 4
WORDS = [["dry", "wet"][day] for day in DAYS]
VISITS = [["web", "buy"], ["tv", "quit"], ["tv", "quit"], ["tv", "web", "buy"]]


def moves(chain):
    pairs = np.argwhere(chain.counts)
    return {(chain.names[i], chain.names[j]): chain.counts[i, j] for i, j in pairs}


@pytest.mark.parametrize(
    "data",
    [
        DAYS,
        iter(DAYS),
        [tuple(DAYS)],
        np.array(DAYS),
        np.array([DAYS]),
        [np.array(DAYS, dtype=float)],
        {"ann": DAYS},
        *(pd.Series(DAYS, dtype=kind) for kind in ["int64", "Int64", "Float64", "category"]),
        pd.Series([DAYS]),
    ],
)
def test_a_path_of_numbers_in_any_form(data):
    chain = Chain.fit(data)
    assert (repr(chain.names), chain.counts.tolist()) == ("(0, 1)", [[1, 2], [2, 4]])
    assert (chain.start, chain.exact.stationary) == (1, (Fraction(1, 3), Fraction(2, 3)))


@pytest.mark.parametrize(
    "data",
    [
        [WORDS],
        pd.Categorical(WORDS),
        *(pd.Series(WORDS, dtype=kind) for kind in [object, "string", "category"]),
        pd.Series(WORDS, pd.date_range("2020-01-01", periods=10)),
    ],
)
def test_a_path_of_words(data):
    chain = Chain.fit(data)
    assert (chain.names, chain.counts.tolist()) == (("wet", "dry"), [[4, 2], [2, 1]])


@pytest.mark.parametrize("form", [str, list, lambda text: np.array(list(text))])
def test_a_path_of_letters_and_a_goal(form):
    chain = Chain.fit(form("cchcchchh"), goal="h")
    assert chain.exact.mean == Fraction(5, 3)
    assert Chain(Chain.fit(form("cchcchchh")), goal="h").exact.mean == Fraction(5, 3)


def test_no_move_joins_two_paths():
    table = pd.DataFrame({"who": list("aabbab"), "state": [0, 1, 1, 1, 0, 0]})
    grouped = table.groupby("who").state
    for data in ({"ann": [0, 1, 0], "anna": [1, 1, 0]}, grouped, grouped.agg(list)):
        assert moves(Chain.fit(data)) == {(0, 1): 1, (1, 0): 2, (1, 1): 1}


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, pd.NaT, np.float32("nan")])
def test_no_move_crosses_a_gap(gap):
    path = [gap, "x", "y", "x", "x", gap, "x", "x", gap, "y"]
    for data in (path, [path], pd.Series(path), pd.Series(path, dtype="category")):
        chain = Chain.fit(data)
        assert (chain.names, chain.start) == (("x", "y"), "x")
        assert chain.matrix[0] == close([2 / 3, 1 / 3])


def test_gaps_in_arrays():
    masked = np.ma.masked_equal([0, 1, 9, 1, 1, 0], 9)
    for data in (masked, masked.astype(float).filled(np.nan), [masked, []]):
        assert moves(Chain.fit(data)) == {(0, 1): 1, (1, 1): 1, (1, 0): 1}


@pytest.mark.parametrize("paths", [VISITS, VISITS[::-1]])
def test_it_opens_as_the_paths_do(paths):
    chain = Chain.fit(paths)
    assert chain.exact.absorption == {"buy": Fraction(1, 2), "quit": Fraction(1, 2)}
    assert chain.exact.mean == Fraction(5, 4)
    assert Chain.fit(paths, start="tv").absorption["buy"] == close(1 / 3)
    for same in (copy.deepcopy(chain), pickle.loads(pickle.dumps(chain)), Chain(chain)):
        assert (same.exact.mean, moves(same)) == (Fraction(5, 4), moves(chain))


@pytest.mark.parametrize("path", ["abababaabbc", "abababaabbcc"])
@pytest.mark.parametrize(
    "ask",
    [
        "stationary", "exact.stationary", "classes", "period", "is_irreducible", "mixing_time",
        "passage_times", "exact.passage_times", "reversed()", "is_reversible",
    ],
)  # fmt: skip
def test_the_long_run_cannot_rest_on_a_state_that_is_never_left(path, ask):
    with pytest.raises(ValueError, match=r"never leave \['c'\].*goal="):
        eval(f"chain.{ask}", {"chain": Chain.fit(path)})


def test_such_a_state_may_end_a_journey():
    """From a the turns left are m = 1 + m/5 + 4n/5, and from b, n = 1 + 3m/5 + n/5."""
    chain = Chain.fit("abababaabbc")
    assert chain.exact.mean == 10
    assert Chain(chain, goal="c").stationary.tolist() == [0, 0, 1]
    assert dict(chain.summary().rows)["no way out is known from"] == "['c']"
    assert chain.position(2) == close([13 / 25, 8 / 25, 4 / 25])
    for ask in (lambda: chain.position(3), lambda: chain.path(3)):
        with pytest.raises(ValueError, match="never leave"):
            ask()


def test_but_not_a_journey_to_another_goal_nor_one_that_went_on():
    buying = Chain.fit(VISITS, goal="buy")
    for ask in (lambda: buying.length, lambda: buying.exact.mean, lambda: snl.simulate(buying)):
        with pytest.raises(ValueError, match=r"never leave \['quit'\]"):
            ask()
    assert Chain(buying, start="web").length.mean == 1  # from there, nobody quits
    with pytest.raises(ValueError, match=r"never leave \['y'\]"):
        _ = Chain.fit(["x", "y", None, "x", "x"]).length


def test_markovs_count_of_vowels():
    """Hayes, American Scientist, 2013: of 8,638 vowels, 1,104 were followed by another."""
    chain = Chain.from_counts([[1104, 7534], [7534, 3827]], names="vc")
    assert chain.matrix[:, 0].round(3).tolist() == [0.128, 0.663]
    assert chain.exact.stationary[0] == Fraction(8638, 19999)


def test_counts_in_any_form():
    table = pd.DataFrame([[3, 1, 0], [2, 0, 2]], ["a", "b"], ["a", "b", "end"])
    nested = {"b": Counter(["end", "a", "a", "end"]), "a": {"a": 3, "b": 1}}
    square = np.vstack([table.to_numpy(), [0, 0, 0]])
    pairs = table.stack()
    for counts in (table, table.iloc[::-1, ::-1], nested, square, pairs, pairs.to_dict()):
        chain = Chain.from_counts(counts, ["a", "b", "end"], start="b")
        assert (chain.counts.tolist(), chain.exact.mean) == (square.tolist(), 6)
        assert chain.standard_errors[1].tolist() == [0.25, 0, 0.25]
        assert np.isnan(chain.standard_errors[2]).all()
        with pytest.raises(ValueError, match="never leave"):
            _ = chain.stationary


def test_the_standard_errors_are_the_spread_of_the_estimates():
    weather = Chain([[0.8, 0.2], [0.5, 0.5]])
    fits = [Chain.fit(weather.path(1000, rng=seed)) for seed in range(400)]
    estimates = np.array([fit.matrix for fit in fits])
    assert estimates.mean(axis=0) == close(weather.matrix, rel=0.02)
    assert fits[0].standard_errors == close(estimates.std(axis=0), rel=0.15)


def test_totals_are_not_a_state():
    table = pd.crosstab(np.array(WORDS[:-1]), np.array(WORDS[1:]), margins=True)
    other = table.rename(index={"All": "Summe"}, columns={"All": "Summe"})
    for counts in (table, table.to_numpy(), table + 1, table.iloc[:-1], other.iloc[:, :-1]):
        with pytest.raises(ValueError, match="may be totals"):
            Chain.from_counts(counts)
    assert Chain.from_counts(table.to_numpy(), names="abc").states == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["low", "high", "low", "well"], r"\[words\].*\[list\(s\) for s in strings\]"),
        (np.array(WORDS), r"\[words\]"),
        (["H T H H"], r"s\.split"),
        ({"ann": "ddw"}, "path of letters"),
        ("ad > web > ad", r"list\(text\).*text\.split"),
        (np.array([[186, 123], [128, 643]]), r"from_counts.*\.tolist\(\)"),
        (np.array([[0], [1], [0]]), "ravel"),
        (pd.DataFrame({"mon": ["d"], "tue": ["w"]}), "rows or its columns"),
        ({"a": {"a": 3, "b": 1}}, "from_counts"),
        ({0: 1, 1: 0}, r"paths\.values"),
        ([{0, 1}], "no order"),
        (pd.Series([(0, 1), (1, 0)]), "a state or a path"),
        (pd.Series([0, 1], pd.to_datetime(["2020-01-02", "2020-01-01"])), "sort_index"),
        (pd.Series([0, 1], pd.MultiIndex.from_tuples([("a", 1), ("b", 1)])), "groupby"),
        (pd.Series([0, 1], ["2020-01-02", "2020-01-01"]), "sort_index"),
        (pd.Series([0, 1], pd.Index([2020, 2019], name="year")), "sort_index"),
        (pd.Series([0, 1, 1, 0], [7, 7, 8, 8]), "several paths"),
        ([["dry", "?", "wet"]], "put None"),
        ([np.array(["dry", np.nan, "wet"])], "put None"),
        ([["dry", "", "wet"]], "put None"),
        ([["dry", "Dry", "wet"]], "one state or two"),
        ([["dry", "dry ", "wet"]], "one state or two"),
        ([[1, "1", 2]], "one state or two"),
        ([0.3, 0.1 * 3, 0.5], "one state or two"),
        ([[0], [1]], "no move"),
        ([0, None, 1], "no move"),
    ],
)
def test_paths_with_two_readings_or_none_are_refused(data, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Chain.fit(data)


@pytest.mark.parametrize("table", [[[0.8, 0.2], [0.5, 0.5]], [[1, -1], [1, 1]], [[0, 0], [0, 0]]])
def test_counts_must_be_counts(table):
    with pytest.raises(ValueError, match="whole number|no move"):
        Chain.from_counts(table)
