from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl
from snl_helpers._classroom.recording import RECORDED


@pytest.mark.parametrize(
    "value", [7, -0.25, 1e-9, 1.5e22, Fraction(1, 3), np.float64(2) / 3, np.array([[0.1]])]
)
def test_any_one_number_is_recorded_with_all_its_digits(value, capsys):
    snl.answer(np.int64(12), value)
    [(number, recorded)] = RECORDED.findall(capsys.readouterr().out)
    assert (int(number), float(recorded)) == (12, float(np.ravel(value)[0]))


@pytest.mark.parametrize("value", [..., None, "27.5", [1, 2], np.inf, np.nan, 1j])
def test_anything_else_is_refused_and_nothing_is_recorded(value, capsys):
    with pytest.raises((TypeError, ValueError), match="number"):
        snl.answer(3, value)
    assert capsys.readouterr().out == ""


def test_a_value_in_place_of_the_questions_number_is_refused():
    with pytest.raises(TypeError, match="question's number"):
        snl.answer(27.5, 3)
