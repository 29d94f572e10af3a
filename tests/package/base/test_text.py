"""Tables, and a reader's own words: they reach pages and figures as text, not markup or maths."""

import json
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


def test_prompt_in_a_kernel():
    assert Page(snl.Question(WORDS, 1).widget().children[0].value).text == WORDS


def test_prompt_and_labels_on_the_site(site_outputs):
    snl.Question(WORDS, 1)._ipython_display_()
    control = snl.Control(WORDS, [1, 2])
    snl.Slider(lambda ax, n: None, alt=WORDS, figsize=(1, 1), n=control)._ipython_display_()
    question, slider = (json.loads(Page(output["text/html"]).text) for output in site_outputs)
    assert question["prompt"] == slider["alt"] == slider["controls"][0]["label"] == WORDS


@pytest.mark.parametrize(
    "plot",
    [
        lambda ax: snl.plot_values(BOARD, range(5), WORDS, ax=ax),
        lambda ax: snl.plot_chain([[1]], names=[WORDS], ax=ax),
    ],
    ids=["label of a heat map", "name of a state"],
)
def test_figures(plot, ax):
    plot(ax).figure.canvas.draw()  # read as maths, the words would raise an error here
    assert WORDS in [text.get_text().replace("\n", " ") for text in ax.texts]
