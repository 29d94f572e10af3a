"""The site's answer box judges as a kernel's does."""

import json
import random

import pytest
from typed_answers import CASES, TAUGHT

import snl_helpers as snl
from snl_helpers._base import site_build
from snl_helpers._classroom import frontend
from snl_helpers._classroom.question import box

PIECES = [*"0122355,,.. /%-+=e½⅓;()", " turns", " and ", "×10^", "²", "000", "d", "longer", "é"]


@pytest.fixture
def on_the_site(engine, monkeypatch):
    """A function that gives the site's replies to some texts, for each of some questions."""
    shown = []
    monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    monkeypatch.setattr(box, "display", lambda output, raw: shown.append(output["text/html"]))

    def replies(questions, texts):
        for question in questions:
            question._ipython_display_()
        described = [x.removeprefix(frontend.OPENING).removesuffix(frontend.CLOSING) for x in shown]
        found = engine("replies", [[json.loads(each)["rules"], texts] for each in described])
        return [dict(zip(texts, each, strict=True)) for each in found]

    return replies


def test_the_site_judges_every_listed_text_as_a_kernel_does(on_the_site):
    texts = [text for *_, listed in CASES for text in listed] + [text for _, text, _ in TAUGHT]
    questions = [snl.Question("How many?", answer, places) for answer, places, *_ in CASES]
    questions += [question for question, *_ in TAUGHT]
    for question, replies in zip(questions, on_the_site(questions, texts), strict=True):
        assert replies == {text: question.check(text) for text in texts}


@pytest.mark.parametrize("arguments", [(2.5,), (2.25, 2), (2000,), ([2, 5],), ("longer",)])
def test_the_site_judges_random_texts_as_a_kernel_does(on_the_site, arguments):
    rng, question = random.Random(1), snl.Question("What per cent?", *arguments)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(3000)]
    expected = {text: question.check(text) for text in texts}
    assert len(set(expected.values())) >= 3
    assert on_the_site([question], texts) == [expected]
