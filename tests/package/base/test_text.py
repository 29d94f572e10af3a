"""Tables, and a reader's own words: they reach pages and figures as text, not markup or maths."""

from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

from ..support import Page

WORDS = r"<b>Tom & Jo</b> </script> $5 \nonsense{ $6"
BOARD = snl.Board(4, {1: 3}, name=WORDS)


def test_table_aligns_columns_and_rounds_only_floats():
    rows = [(1, 2 / 3), (Fraction(1, 3), np.float32(10)), ("x", -1e-9)]
    assert repr(snl.Table(["n", "mean"], rows, places=2)).splitlines() == [
        "  n   mean",
        "  1   0.67",
        "1/3  10.00",
        "  x   0.00",
    ]


def test_results_show_their_values_in_both_forms():
    game = snl.Game(snl.Board(2), finish="overshoot")
    for result, mean in [(game.length, "1.1667"), (game.exact, "7/6")]:
        assert mean in repr(result)
        assert mean in Page(result._repr_html_()).text


@pytest.mark.parametrize(
    "thing",
    [BOARD, snl.Game(BOARD), snl.Table([WORDS], []), snl.Table(["a"], [[WORDS]])],
    ids=["board", "game", "heading", "cell"],
)
def test_html_forms(thing):
    page = Page(thing._repr_html_())
    assert WORDS in page.text
    assert "b" not in page.tags
    assert {"tex2jax_ignore", "mathjax_ignore"} <= page.classes


def test_revealed_output(outputs):
    snl.reveal(WORDS)
    page = Page(outputs[0]["text/html"])
    assert WORDS in page.text
    assert {"tex2jax_ignore", "mathjax_ignore"} <= page.classes


def test_prompt_in_a_kernel(outputs):
    snl.Question(WORDS, 1)._ipython_display_()
    assert Page(outputs[1]["text/html"]).text.endswith(WORDS)
