from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl
from snl_helpers._classroom.question import prediction

from ..support import Page


@pytest.mark.parametrize(
    ("answer", "places", "words"),
    [
        (Fraction(64, 27), None, "64/27"),
        (np.int64(87_541_245), None, "87,541,245"),
        (100 / 3, None, "33.33"),
        (100 / 3, 1, "33.3"),
        (float("inf"), None, "infinite"),
        ("longer", None, "longer"),
    ],
)
def test_the_truth_is_put_in_words(answer, places, words):
    assert snl.Prediction("How long?", answer, places=places).answer == words


def test_what_cannot_be_asked_is_refused():
    with pytest.raises(ValueError, match="not among the choices"):
        snl.Prediction("Which?", "same", ["longer", "shorter"])
    with pytest.raises(TypeError, match="must be a list"):
        snl.Prediction("Which?", "y", "yn")
    with pytest.raises(TypeError, match="a number or words"):
        snl.Prediction("Is it?", True)


def test_the_notebook_saves_the_truth_only_once_it_is_seen(outputs, monkeypatch):
    box = prediction._Widget()
    monkeypatch.setattr(prediction, "_Widget", lambda **traits: box)
    snl.Prediction("How <b>long</b>?", 39.23)._ipython_display_()
    box.set_state({"typed": {"text": "<i>30", "checked": False}})
    assert "39.23" not in str(outputs)
    box.set_state({"typed": {"text": "<i>30", "checked": True}})
    text = Page(outputs[1]["text/html"]).text
    assert text.endswith("How <b>long</b>?Your guess: <i>30The answer: 39.23")
