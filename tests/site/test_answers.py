"""The site's answer boxes: that they judge as a kernel does, and remember what was answered."""

import json
import random

import pytest
from browsing import new_tab
from lessons.sources import LESSONS, ROOT
from playwright.sync_api import expect
from typed_answers import CASES, TAUGHT

import snl_helpers as snl
from snl_helpers._base import site_build
from snl_helpers._classroom import frontend
from snl_helpers._classroom.question import box
from snl_helpers._classroom.question.judging import VERDICTS

FIRST = f"notebooks/{LESSONS[0].stem}"
PIECES = [*"0122355,,.. /%-+=e½⅓;()", " turns", " and ", "×10^", "²", "000", "d", "longer", "é"]


@pytest.fixture
def on_the_site(browser, monkeypatch):
    """A function that gives the site's replies to some texts, for any question."""
    shown = []
    monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    monkeypatch.setattr(box, "display", lambda output, raw: shown.append(output))
    page = browser.new_page()
    for script in ("guesses.js", "verdicts.js"):
        page.add_script_tag(path=ROOT / "book/static" / script)

    def replies(question, texts):
        question._ipython_display_()
        data = shown.pop()["text/html"].removeprefix(frontend.OPENING)
        rules = json.loads(data.removesuffix(frontend.CLOSING))["rules"]
        judge = "([rules, texts]) => texts.map((text) => new Judge(rules).reply(text))"
        return dict(zip(texts, page.evaluate(judge, [rules, texts]), strict=True))

    yield replies
    page.close()


def test_the_site_judges_every_listed_text_as_a_kernel_does(on_the_site):
    texts = [text for *_, listed in CASES for text in listed] + [text for _, text, _ in TAUGHT]
    questions = [snl.Question("How many?", answer, places) for answer, places, *_ in CASES]
    for question in questions + [question for question, *_ in TAUGHT]:
        assert on_the_site(question, texts) == {text: question.check(text) for text in texts}


@pytest.mark.parametrize("arguments", [(2.5,), (2.25, 2), (2000,), ([2, 5],), ("longer",)])
def test_the_site_judges_random_texts_as_a_kernel_does(on_the_site, arguments):
    rng, question = random.Random(1), snl.Question("What per cent?", *arguments)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(3000)]
    expected = {text: question.check(text) for text in texts}
    assert len(set(expected.values())) >= 3
    assert on_the_site(question, texts) == expected


@pytest.mark.parametrize("origin", ["file", "http"])
def test_a_verdict_clears_on_a_change_and_comes_back_with_the_reader(browser, addresses, origin):
    with new_tab(browser, addresses[origin]) as tab:
        tab.open(FIRST)
        # Two boxes with the same prompt
        sixth, seventh = tab.page.locator(".snl-question", has_text="Mean length, to 2").all()
        sixth.locator("input").fill("33,33 turns")
        sixth.get_by_role("button").click()
        expect(sixth.locator("output")).to_have_text(VERDICTS["right"])
        sixth.locator("input").press("4")
        expect(sixth.locator("output")).to_be_empty()

        tab.page.reload()
        expect(sixth.locator("input")).to_have_value("33,33 turns")
        expect(sixth.locator("output")).to_have_text(VERDICTS["right"])
        expect(seventh.locator("input")).to_have_value("")
        assert tab.page.context.cookies() == []

        sixth.locator("input").fill("")
        tab.page.reload()
        expect(sixth.locator("input")).to_have_value("")


def test_a_box_works_where_storage_is_refused(browser, addresses):
    with new_tab(browser, addresses["http"]) as tab:
        tab.open(FIRST)
        tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
        form = tab.page.locator(".snl-question").first
        form.locator("input").fill("2 10/27")
        form.locator("input").press("Enter")
        expect(form.locator("output")).to_have_text(VERDICTS["right"])
        assert tab.problems == []
