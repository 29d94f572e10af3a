"""Every page of the built site. Typesetting is slow, so the tests share one visit to a page."""

import json
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

import pytest
from accessibility import violations
from browsing import DESKTOP, PHONE, PROJECTOR, move, new_tab
from building import NOTEBOOK_OF, PAGES
from lessons import sources
from lessons.decimals import QUESTION, SLIDER, WORKBENCH
from playwright.sync_api import expect

from snl_helpers._classroom.question.judging import VERDICTS

WITH_CONTROLS = sources.mentioning("Slider(", "Question(")
INTERACTIVE = [page for page, path in NOTEBOOK_OF.items() if path in WITH_CONTROLS]
#: Every page is tested from disk. These are each of a kind, and are opened from a server too.
SERVED = ["book/welcome", "book/play", "book/chain", "book/running", "search", "notebooks/07-duels"]
BOX = ".snl-question[data-rules]"  # and not one of the practice problems
#: A workbench that has started has one of these.
SOLVED = "[data-result=mean], [data-result=classes]"

UNTYPESET = r"""() => {
  const main = document.querySelector("main").cloneNode(true);
  const texts = (found) => [...found].map((element) => element.textContent);
  const errors = texts(main.querySelectorAll("merror, mjx-merror, mtext[mathcolor=red]"));
  const skipped = texts(main.querySelectorAll(".math:not(:has(mjx-container))"));
  main.querySelectorAll("pre, code, script, mjx-container").forEach((e) => e.remove());
  const raw = main.textContent.match(/.{0,30}(\$|\\[(\[]).{0,30}/g) ?? [];
  return [...errors, ...skipped, ...raw];
}"""
SCROLLING = """() => [...document.querySelectorAll("article.bd-article *")].filter(
  (e) => e.scrollWidth > e.clientWidth + 3 && /auto|scroll/.test(getComputedStyle(e).overflowX)
).length"""
WRAPPED_COLUMNS = """() => [...document.querySelectorAll(".cell_output pre")]
  .filter((e) => e.textContent.includes("  ") && getComputedStyle(e).whiteSpace !== "pre")
  .map((e) => e.textContent)"""
#: test_answers.py types into a box for real. This is quicker, for every box in the book.
REPLIES = """(box, guesses) => guesses.map((guess) => {
  box.value = guess;
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  return box.closest(".snl-question").querySelector("output").textContent;
})"""


def declared(name, kind):
    """How many sliders, questions or workbenches a page's notebook has stored."""
    if name not in NOTEBOOK_OF:
        return 0
    outputs = sources.outputs(sources.read(NOTEBOOK_OF[name]))
    return sum(sources.text_of(output).startswith(kind) for output in outputs)


def typed(target):
    return "; ".join(map(str, target)) if isinstance(target, list) else str(target)


@pytest.fixture(scope="module")
def opened(request, browser, addresses):
    """A tab on one page with its folds open, and a note of what the first load asked for."""
    with new_tab(browser, addresses["file"]) as tab:
        tab.open(request.param)
        tab.name, tab.first_load = request.param, set(tab.requests)
        tab.unfold()
        yield tab


@pytest.fixture
def visit(opened):
    """That tab. No request may fail or leave the site, and no script may throw."""
    yield opened
    problems, opened.problems[:] = list(opened.problems), []
    assert problems == []


def on_pages(names):
    return pytest.mark.parametrize("opened", names, indirect=True, scope="module")


on_every_page = on_pages(PAGES)
on_pages_with_sliders = on_pages([name for name in PAGES if declared(name, SLIDER)])
on_pages_with_boxes = on_pages([name for name in PAGES if declared(name, QUESTION)])


@on_every_page
def test_the_first_load_is_light(visit, site):
    files = {unquote(urlsplit(url.removeprefix(visit.base)).path) for url in visit.first_load}
    own = {f for f in files if not f.startswith("_static/") and f != "searchindex.js"}
    mathjax = {f for f in files if f.startswith("_static/mathjax/")}
    assert f"{visit.name}.html" in own
    assert sum((site / file).stat().st_size for file in own) <= 1_500_000
    assert sum((site / file).stat().st_size for file in files - own - mathjax) <= 1_200_000
    assert bool(mathjax) == (visit.name == "search" or visit.page.locator(".math").count() > 0)


@on_every_page
def test_maths_is_typeset(visit):
    assert visit.page.evaluate(UNTYPESET) == []


@on_pages_with_sliders
def test_each_slider_changes_its_picture_by_keyboard(visit, site):
    figures = visit.page.locator(".snl-slider").all()
    assert len(figures) == declared(visit.name, SLIDER)
    for figure in figures:
        opening = figure.locator("img").get_attribute("src")
        for label in figure.locator("label").all():
            element, name = label.get_by_role("slider"), label.locator("span").inner_text()
            start, values = element.input_value(), json.loads(element.get_attribute("data-values"))
            expect(element).to_have_accessible_name(name)
            ends = [move(element, key).get_attribute("src") for key in ("Home", "End")]
            first, last = ((site / visit.name).parent.joinpath(end).read_bytes() for end in ends)
            assert first != last, name
            move(element, "ArrowLeft")
            expect(element).to_have_attribute("aria-valuetext", values[-2])
            element.fill(start)
            expect(figure.locator("img")).to_have_attribute("src", opening)


def rules_of(form):
    return json.loads(form.get_attribute("data-rules"))


@on_pages_with_boxes
def test_each_answer_box_takes_its_answer_and_teaches_its_mistakes(visit):
    forms = visit.page.locator(BOX).all()
    assert len(forms) == declared(visit.name, QUESTION)
    for form in forms:
        rules = rules_of(form)
        replies = [(wrong, f"Not yet. {reply}") for wrong, reply in rules["mistakes"]]
        box = form.get_by_label(form.locator("label span").inner_text())
        expect(box).to_be_visible()
        guesses, expected = zip(*replies, (rules["answer"], VERDICTS["right"]), strict=True)
        assert box.evaluate(REPLIES, list(map(typed, guesses))) == list(expected)


@contextmanager
def window(visit, size):
    visit.page.set_viewport_size(size)
    try:
        yield visit.page
    finally:
        visit.page.set_viewport_size(DESKTOP)


def set_scheme(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.wait_for_selector(f"html[data-theme={scheme}]")


@on_every_page
def test_on_a_dark_phone_only_wide_parts_scroll_each_says_so_and_axe_is_content(visit):
    for form in visit.page.locator(BOX).all():  # so that each shows a verdict
        form.locator("input").evaluate(REPLIES, [typed(rules_of(form)["answer"])])
    with window(visit, PHONE) as page:
        set_scheme(page, "dark")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        expect(page.locator(".snl-more:visible")).to_have_count(page.evaluate(SCROLLING))
        assert page.evaluate(WRAPPED_COLUMNS) == []
        page.wait_for_timeout(600)  # the theme waits, then lets the keyboard reach what scrolls
        assert violations(visit) == []


@on_every_page
def test_axe_is_content_in_the_light_on_a_desktop(visit):
    set_scheme(visit.page, "light")
    assert violations(visit) == []


@on_pages_with_sliders
def test_on_a_projector_each_picture_shares_the_screen_with_its_sliders(visit):
    with window(visit, PROJECTOR) as page:
        header = page.locator(".bd-header-article").bounding_box()["height"]
        for figure in page.locator(".snl-slider").all():
            assert figure.bounding_box()["height"] <= PROJECTOR["height"] - header
            if figure.is_visible():
                usual = figure.locator("img").bounding_box()["height"]
                figure.get_by_role("button", name="Full screen").click()
                page.wait_for_function("document.fullscreenElement")
                assert figure.locator("img").bounding_box()["height"] > usual
                assert figure.evaluate("e => e.scrollHeight") <= PROJECTOR["height"]
                figure.get_by_role("button", name="Leave full screen").click()
                page.wait_for_function("!document.fullscreenElement")


@on_every_page
def test_a_page_has_its_title_and_just_the_controls_of_its_notebook(visit):
    expect(visit.page.locator("h1:visible").first).to_be_visible()
    kinds = {SLIDER: ".snl-slider", QUESTION: BOX, WORKBENCH: SOLVED}
    for kind, selector in kinds.items():
        expect(visit.page.locator(selector)).to_have_count(declared(visit.name, kind))


@pytest.mark.parametrize("name", SERVED)
def test_a_page_works_from_a_server_under_a_sub_path(name, browser, addresses):
    with new_tab(browser, addresses["http"]) as tab:
        tab.open(name)
        assert tab.page.evaluate(UNTYPESET) == []
        expect(tab.page.locator(SOLVED)).to_have_count(declared(name, WORKBENCH))
        for figure in tab.page.locator(".snl-slider").all():
            opening = figure.locator("img").get_attribute("src")
            assert move(figure.get_by_role("slider").first, "Home").get_attribute("src") != opening
        assert tab.problems == []


@pytest.mark.parametrize("name", INTERACTIVE)
def test_without_javascript_a_still_shows_and_no_control(name, browser, addresses):
    with new_tab(browser, addresses["file"], java_script_enabled=False) as tab:
        tab.page.goto(f"{tab.base}{name}.html")
        stills = tab.page.locator(".snl-slider img")
        expect(stills).to_have_count(declared(name, SLIDER))
        for still in stills.all():
            assert still.evaluate("img => img.naturalWidth > 0")
            assert still.is_visible() or still.evaluate("img => !!img.closest('details')")
        controls = tab.page.locator(":is(.snl-slider, .snl-question) :is(input, button)")
        assert controls.count() > 0
        assert controls.filter(visible=True).count() == 0


def test_axe_notices_a_picture_with_no_alt_text_and_one_pale_paragraph(browser, addresses):
    with new_tab(browser, addresses["file"], color_scheme="light") as tab:
        tab.open("notebooks/07-duels")
        tab.page.locator("article img").first.evaluate("e => e.removeAttribute('alt')")
        tab.page.locator("section > p").nth(9).evaluate("e => e.style.color = '#ccc'")
        assert {found.split(":")[0] for found in violations(tab)} == {"image-alt", "color-contrast"}


def test_the_checks_see_the_faults_of_a_bad_page(browser, site, tmp_path):
    mathjax = (site / "_static/mathjax/tex-chtml.js").as_uri()
    (tmp_path / "bad.html").write_text(
        rf'<script src="{mathjax}"></script><script>missing()</script><img src="gone.png">'
        r"<main>\(x^2\) \(\misspelt\) \(x^2^3\) <p>$y$</p></main>"
    )
    with new_tab(browser, f"{tmp_path.as_uri()}/") as tab:
        tab.open("bad")
        untypeset = " ".join(tab.page.evaluate(UNTYPESET))
    for fault in (r"\misspelt", "Double exponent", "$y$"):
        assert fault in untypeset
    for fault in ("missing is not defined", "gone.png", f"outside the site: {mathjax}"):
        assert fault in " ".join(tab.problems)
