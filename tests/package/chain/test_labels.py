"""A table's labels always name its states."""

import io
import itertools

import numpy as np
import pandas as pd
import pytest

from snl_helpers import Chain

from ..support import close

THREE = [[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 0.1, 0.9]]
TWO = [[0, 1], [0.25, 0.75]]  # π = (1/5, 4/5)


def from_file(text, **options):
    return pd.read_csv(io.StringIO(text), **{"index_col": 0} | options)


def law(chain):
    return dict(zip(chain.names, chain.stationary, strict=True))


@pytest.mark.parametrize("labels", [[1, 2, 3], [0, 1, 2], ["a", "b", "c"], [0.5, 1, 1.5]])
def test_any_labels_in_any_order(labels):
    """The chain is a line, so detailed balance gives π in proportion to 1, 2, 5."""
    frame = pd.DataFrame(THREE, labels, labels)
    for rows, columns in itertools.product(itertools.permutations(range(3)), repeat=2):
        shuffled = frame.iloc[list(rows), list(columns)]
        saved = from_file(shuffled.to_csv(index_label="from"))
        for table in (shuffled, saved, shuffled.convert_dtypes()):
            chain = Chain(table, start=labels[0], goal=labels[1])
            assert chain.exact.mean == 2
            assert law(chain) == close(dict(zip(labels, [1 / 8, 2 / 8, 5 / 8], strict=True)))
    assert dict(chain.summary().rows)[f"long-run share of {labels[2]}"] == "0.625"


def test_a_column_with_no_row_is_absorbing():
    lives = [["new", "active", "gone"], ["new", "active", "active", "gone"]]
    now, then = map(np.array, zip(*(p for x in lives for p in itertools.pairwise(x)), strict=True))
    chain = Chain(pd.crosstab(now, then, normalize="index"), start="new")
    assert (chain.states, chain.goal, chain.length.mean) == (3, ("gone",), close(1 + 3 / 2))


def test_an_axis_that_was_only_numbered_takes_the_others_labels():
    for frame in (pd.DataFrame(TWO, columns=[1, 2]), pd.DataFrame(TWO, index=[1, 2])):
        assert law(Chain(frame)) == close({1: 0.2, 2: 0.8})
    assert law(Chain(pd.DataFrame(TWO), names="xy")) == close({"x": 0.2, "y": 0.8})


def test_names_only_reorder_labels():
    frame = pd.DataFrame(TWO)
    assert law(Chain(frame.iloc[::-1], names=[1, 0])) == close({1: 0.8, 0: 0.2})
    with pytest.raises(ValueError, match="may rename them or put them in another order"):
        Chain(frame, names=[1, 0])
    with pytest.raises(ValueError, match="own labels"):
        Chain(frame.iloc[::-1], names="xy")


def test_a_game_saved_from_square_0_is_not_shifted():
    frame = from_file(",1,2,3\n0,0.5,0.5,0\n1,0,0.5,0.5\n2,0,0,1")
    with pytest.raises(ValueError, match="rename_axis.*to_numpy"):
        Chain(frame)
    game = Chain(frame.rename_axis(index="from", columns="to"))
    assert (game.names, game.exact.mean) == ((0, 1, 2, 3), 1 + 0.5 * 1.5 + 0.5 * 1)


def test_genotypes_are_different_states():
    genes = ["AA", "Aa", "aa"]
    assert Chain(pd.DataFrame(THREE, genes, genes)).names == tuple(genes)


def test_single_precision_passes():
    frame = pd.DataFrame(np.full((3, 3), 1 / 3, dtype=np.float32))
    assert Chain(frame).stationary == close([1 / 3] * 3)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame(TWO, ["x", "y"], ["to x", "to y"]), "do not name the same states"),
        (pd.DataFrame(TWO, ["dry", "wet"], ["Dry", "wet"]), "differ only in case"),
        (pd.DataFrame(TWO, ["a", "b"], ["A", "b"]), "differ only in case"),
        (from_file(",x, y\nx,0,1\ny,0.25,0.75"), "skipinitialspace"),
        (pd.DataFrame(TWO, [0.1, 0.1 * 3], [0.1, 0.3]), "rounding"),
        (pd.DataFrame(TWO, ["x", "x"], ["x", "y"]), "2 states are named 'x'"),
        (from_file("from,x,y\nx,0,1\ny,0.25,0.75", index_col=None), "index_col=0"),
        (from_file("from,1,2\n1,0,1\n2,0.25,0.75", index_col=None), "index_col=0"),
        (from_file("from,0,1\n0,0,1\n1,1,0", index_col=None), "index_col=0"),
        (from_file("0,1\n0.5,0.5", index_col=None), "header=None"),
        (from_file("1,0\n0.8,0.2\n0.5,0.5", index_col=None), "may be pandas' own"),
        (from_file(",Sun,Rain\nSun,0.8,0.2\nRainy,0.5,0.5"), "may be one state"),
        (from_file(",a,b\na,0,1\nb,1,0\nAll,0.5,0.5"), "may be totals"),
        (from_file(",NA,EU\nNA,0,1\nEU,1,0"), "keep_default_na"),
        (from_file(",a,b\na,1/3,2/3\nb,1,0"), "Fraction"),
        (pd.DataFrame({"from": [0, 1, 1], "to": [1, 0, 1], "p": [1, 0.5, 0.5]}), "pivot"),
        (from_file(",x,y\nx,,1\ny,0.25,0.75"), r"fillna\(0\)"),
    ],
)
def test_refusals(frame, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Chain(frame)
