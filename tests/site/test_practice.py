"""Practice on the site, and a sheet, in a browser."""

import json
import re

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


UNKNOWN_WORD = "Type just one of the words that are offered."
#: A kind, a level, a problem and a part, with right answers and wrong ones.
WRITTEN = [
    (
        ("stationary", "Routine", 0, 1),
        ["(3,1,1)/5", "1/5 (3 1 1)", "π = (1/5)(3, 1, 1)", "1/10 * [6, 2, 2]", "3/5, 1/5, 1/5"],
        ["(3, 1, 1)/6", "1/5 (1, 3, 1)", "2/5 (3, 1, 1)", "(3, 1, 1)", "(3/5, 1/5, 1/5)/5"],
    ),
    (("classes", "Routine", 0, 1), ["{1,3} {5}", "{1, 3}{5}"], ["{1} {3}"]),
    (
        ("powers", "Routine", 1, 0),
        ["γ=3/5, α=1/4, β=3/20", "α=1/4,β=3/20,γ=3/5", "beta=3/20, alpha=1/4, gamma=3/5"],
        ["β=1/4, α=3/20, γ=3/5"],
    ),
    (
        ("hitting", "Standard", 0, 2),
        ["∞", "infinity", "not finite", "Infinite, since it may be absorbed first."],
        ["finite", "finite, since it is not infinite", "infinite or finite"],
    ),
    (("balance", "Standard", 0, 0), ["No, it is not."], ["Yes, it is."]),
]


@pytest.mark.parametrize(("where", "right", "wrong"), WRITTEN, ids=[w[0][0] for w in WRITTEN])
def test_an_answer_is_read_as_it_is_written_by_hand(where, right, wrong, browser, addresses):
    kind, level, problem, part = where
    with new_tab(browser, addresses["file"]) as tab:
        tab.open(f"book/by-hand-{kind}")
        practice = tab.page.locator(".snl-practice")
        for name in [level, *["Another problem"] * problem]:
            practice.get_by_role("button", name=name).click()
        item = practice.locator("ol > li").nth(part)

        def reply(text):
            item.get_by_role("textbox").fill(text)
            item.get_by_role("textbox").press("Enter")
            return item.locator("output").inner_text()

        assert [text for text in right + wrong if reply(text) == "Right."] == right
        if kind == "balance":
            assert reply("not reversible") == UNKNOWN_WORD


def test_every_wrong_choice_of_word_is_a_slip_with_its_own_reply():
    """The box relies on it, when it takes any other word as not understood."""
    for kind in KINDS:
        for part in (part for level in for_site(kind) for each in level for part in each.parts):
            if isinstance(part.answer, str):
                offered = re.search(r"(?:\w+, )*\w+ or \w+", part.box().prompt.lower())[0]
                assert {part.answer, *part.real_slips()} == set(re.split(", | or ", offered))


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
