"""Answer boxes and folded solutions."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest
from typed_answers import CASES, TAUGHT, replies_for

import snl_helpers as snl
from snl_helpers._base import site_build
from snl_helpers._classroom import frontend
from snl_helpers._classroom.question.judging import VERDICTS

from ..support import Page


@pytest.mark.parametrize(("answer", "places", "verdict", "guesses"), CASES)
def test_verdicts(answer, places, verdict, guesses):
    question, reply = snl.Question("How many?", answer, places), replies_for(answer)[verdict]
    assert {guess: question.check(guess) for guess in guesses} == dict.fromkeys(guesses, reply)


@pytest.mark.parametrize(("question", "guess", "reply"), TAUGHT)
def test_likely_mistakes_and_percentages(question, guess, reply):
    assert question.check(guess) == reply


@pytest.mark.parametrize(
    ("answer", "guess", "verdict"),
    [
        (0.25, 0.25, "right"),
        (0.25, Fraction(1, 4), "right"),
        (Fraction(1, 3), np.array(1 / 3), "right"),
        (-1e-7, np.float64(-1e-7), "right"),
        (1234, 1.234, "wrong"),  # a number, unlike a text, has one reading
        (-1234, -1.234, "wrong"),
        ([2, 5], np.array([2.0, 5.0]), "right"),
        ([2, 5], (5, 2), "order"),
    ],
)
def test_a_guess_may_be_a_number_or_a_row(answer, guess, verdict):
    assert snl.Question("How many?", answer).check(guess) == VERDICTS[verdict]


def test_what_is_typed_is_saved_as_text_with_its_verdict(outputs, monkeypatch):
    question = snl.Question("Mean", 3.5, mistakes={3: "Is 3 < <b>x</b>?"})
    box = question.widget()
    monkeypatch.setattr(snl.Question, "widget", lambda self: box)
    question._ipython_display_()
    for text, checked, saved in [
        ("7/2", True, "7/2 Right."),
        ("3", True, "3 Not yet. Is 3 < <b>x</b>?"),
        ("<i>3", False, "<i>3 Not yet checked."),
    ]:
        box.set_state({"typed": {"text": text, "checked": checked}})
        assert f"Your answer: {saved}" in Page(outputs[1]["text/html"]).text
        assert f"Your answer: {text}" in outputs[1]["text/plain"]
    box.set_state({"typed": {"text": "", "checked": False}})
    assert "Your answer" not in str(outputs)


def test_a_saved_notebook_shows_the_prompt_but_not_the_answer(outputs):
    snl.Question("Mean <b>length</b>", 39.2251, places=2)._ipython_display_()
    live, still = outputs
    assert frontend.WIDGET_VIEW in live
    for text in (still["text/plain"], Page(still["text/html"]).text):
        assert "Mean <b>length</b>, to 2 decimal places" in text
    assert "39.2" not in str(outputs)


def test_the_site_gets_the_answer_and_its_places(site_outputs):
    snl.Question("Mean length", 39.2251, places=2)._ipython_display_()
    rules = json.loads(Page(site_outputs[0]["text/html"]).text)["rules"]
    assert (rules["answer"], rules["places"]) == (39.2251, 2)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((math.inf,), ValueError, "answer cannot be inf"),
        (("7/2",), TypeError, "answer .* not '7/2'"),
        ((1, -1), ValueError, "places cannot be -1"),
        (([],), ValueError, "one number, or one row"),
        (([[1, 2], [3, 4]],), ValueError, "one number, or one row"),
        (("longer", 2), ValueError, "Leave places out"),
        ((1, None, [2]), TypeError, "mistakes must be a dict"),
        ((1, None, {"two": "No."}), TypeError, "same kind"),
        ((1.234, 1, {1.23: "No."}), ValueError, "1.23 would be judged right"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        snl.Question("How many?", *arguments)


def test_reveal_starts_folded_in_a_kernel(outputs, capsys):
    snl.reveal("mean", Fraction(7, 2))
    [output] = outputs
    assert output["text/plain"] == "mean\n7/2"
    assert Page(output["text/html"]).tags == ["details", "summary", "pre"]
    assert " open" not in output["text/html"]
    assert capsys.readouterr().out == ""


def test_reveal_prints_on_the_site_which_folds_the_whole_cell(site_outputs, capsys):
    snl.reveal("mean", Fraction(7, 2))
    assert (capsys.readouterr().out, site_outputs) == ("mean\n7/2\n", [])


def test_reveal_lays_out_tables_in_both_places(outputs, monkeypatch):
    results = ["<first>", snl.Table(["n"], [[1]]), snl.Game(snl.Board(4)).length, "last"]
    snl.reveal(*results)
    monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    snl.reveal(*results)
    for page in (Page(output["text/html"]) for output in outputs):
        blocks = [tag for tag in page.tags if tag in ("pre", "table")]
        assert blocks == ["pre", "table", "table", "pre"]
        assert "<first>" in page.text
