"""Practice on the site, and a sheet, in a browser."""

import json

import pytest
import sheets
from browsing import PHONE, new_tab
from bs4 import BeautifulSoup
from course.practice.generator import KINDS, for_site, kind_named
from playwright.sync_api import expect

#: Typeset the first problems of each level, which hold every variant, and give what went wrong.
FAULTS = """async (texts) => {
  const place = document.querySelector(".snl-practice");
  place.innerHTML = texts.join("");
  place.className = "snl-practice";
  await MathJax.typesetPromise([place]);
  const bad = place.querySelectorAll("mjx-merror, [mathcolor=red], .math:not(:has(.MathJax))");
  return [...bad].map((each) => each.textContent);
}"""


def test_a_problem_is_judged_opened_by_steps_kept_and_left_for_another(browser, addresses):
    problem = for_site("hitting")[1][1]
    with new_tab(browser, addresses["file"], PHONE) as tab:
        tab.open("book/by-hand-hitting")
        practice = tab.page.locator(".snl-practice")
        for name in ("Standard", "Another problem"):
            practice.get_by_role("button", name=name).click()
        for part, item in zip(problem.parts, practice.locator("ol > li").all(), strict=True):
            slips = [(wrong, f"Not yet. {reply}") for wrong, reply in part.real_slips().items()]
            for answer, reply in [*slips, (part.answer, "Right.")]:
                item.get_by_role("textbox").fill(part.as_text(answer))
                item.get_by_role("button", name="Check").click()
                expect(item.locator("output")).to_have_text(reply)
        expect(practice.locator(".snl-step")).to_have_count(0)
        practice.get_by_role("button", name="Show the first step").first.click()
        expect(practice.locator(".snl-step mjx-container").first).to_be_visible()

        tab.page.reload()
        expect(practice).to_contain_text("Problem 2 of 16 ✓. You have solved 1 at this level.")
        expect(practice.locator(".snl-step")).to_have_count(1)
        practice.get_by_role("button", name="Another problem").click()
        expect(practice.get_by_role("textbox").first).to_have_value("")
        practice.get_by_role("button", name="Routine").click()
        practice.get_by_role("link", name="Open this chain").click()
        chain = for_site("hitting")[0][0].chain()
        classes = [list(map(str, each.states)) for each in chain.classes]
        found = tab.page.locator("[data-result=classes]").get_attribute("data-value")
        assert json.loads(found) == classes
        assert tab.problems == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_site_has_forty_of_a_kind_and_each_variant_typesets(kind, browser, addresses, site):
    page = BeautifulSoup((site / f"{kind_named(kind).page}.html").read_bytes(), "html.parser")
    carried = [json.loads(script.string) for script in page.select(".snl-practice script")]
    [levels] = [data["levels"].values() for data in carried if data["kind"] == kind]
    assert sum(map(len, levels)) >= 40
    sample = [problem for level in levels for problem in level[:3]]
    texts = [problem["statement"] for problem in sample]
    texts += [t for p in sample for part in p["parts"] for t in [part["question"], *part["steps"]]]
    with new_tab(browser, addresses["file"]) as tab:
        tab.open("book/by-hand-paths")
        assert tab.page.evaluate(FAULTS, texts) == []


def test_a_sheet_is_typeset_with_no_other_file(browser, tmp_path):
    name = tmp_path / "sheet"
    sheets.main([str(name), "--kinds", "model", "powers", "--levels", "2", "3", "--seed", "s"])
    with new_tab(browser, f"{tmp_path.as_uri()}/") as tab:
        tab.open("sheet-solutions")
        expect(tab.page.locator("mjx-container > svg").first).to_be_visible()
        expect(tab.page.locator("[data-mjx-error], .math:not(:has(svg))")).to_have_count(0)
        assert (len(tab.requests), tab.problems) == (1, [])
