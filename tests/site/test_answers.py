"""The site's answer boxes: that they remember what was answered."""

from urllib.parse import urlparse

import pytest
from browsing import new_tab
from lessons.sources import LESSONS
from playwright.sync_api import expect

from snl_helpers._classroom.question.judging import VERDICTS

FIRST = f"notebooks/{LESSONS[0].stem}"
EXERCISE = "6. An exact finish (computer)"


@pytest.mark.parametrize("origin", ["file", "http"])
def test_a_verdict_clears_on_a_change_and_comes_back_with_the_reader(browser, addresses, origin):
    with new_tab(browser, addresses[origin]) as tab:
        tab.open(FIRST)
        # Two boxes with the same prompt
        sixth, seventh = tab.page.locator(
            "#exercises .snl-question", has_text="Mean length, to 2"
        ).all()
        sixth.locator("input").fill("33,33 turns")
        sixth.get_by_role("button").click()
        expect(sixth.locator("output")).to_have_text(VERDICTS["right"])
        sixth.locator("input").press("4")
        expect(sixth.locator("output")).to_be_empty()

        unchecked = sixth.locator("input").input_value()
        tab.page.reload()
        expect(sixth.locator("input")).to_have_value(unchecked)
        expect(sixth.locator("output")).to_be_empty()

        # An answer was stored by an earlier release, under the number that the exercise had then.
        key = [urlparse(tab.page.url).path, EXERCISE, "Mean length, to 2 decimal places"]
        tab.page.evaluate(
            """(key) => {
              localStorage.clear();
              localStorage.setItem(`snl-answer ${JSON.stringify(key)}`, "33,33 turns");
            }""",
            key,
        )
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
        form = tab.page.locator("#exercises > section").nth(3).locator(".snl-question")
        form.locator("input").fill("2 10/27")
        form.locator("input").press("Enter")
        expect(form.locator("output")).to_have_text(VERDICTS["right"])
        assert tab.problems == []
