"""Finding one's way round the site: the menus and the search."""

import json
import re

import pytest
from browsing import PHONE, PROJECTOR, new_tab
from bs4 import BeautifulSoup
from lessons.sources import LESSONS, ROOT
from playwright.sync_api import expect

FIRST, SECOND = (f"notebooks/{path.stem}" for path in LESSONS[:2])


@pytest.fixture(params=["file", "http"])
def phone(request, browser, addresses):
    with new_tab(browser, addresses[request.param], PHONE, has_touch=True, is_mobile=True) as tab:
        yield tab


def test_the_front_door_leads_to_the_welcome_page(phone):
    phone.page.goto(f"{phone.base}index.html", wait_until="commit")
    phone.page.wait_for_url(f"{phone.base}book/welcome.html")
    expect(phone.page.locator("article h1")).to_contain_text("Markov Chains")


def test_the_menu_opens_and_leads_to_a_lesson(phone):
    phone.open(FIRST)
    link = phone.page.locator(f".bd-docs-nav a[href='{LESSONS[1].stem}.html']")
    expect(link).not_to_be_in_viewport()
    phone.page.locator("button.primary-toggle:visible").tap()
    expect(link).to_be_in_viewport()
    link.tap()
    phone.page.wait_for_url(f"{phone.base}{SECOND}.html")
    phone.settle()
    assert phone.problems == []


def test_search_finds_a_lesson(phone):
    phone.open(FIRST)
    phone.page.locator("button.search-button:visible").tap()
    box = phone.page.locator("#pst-search-dialog input[type=search]")
    box.fill("Victorian")
    box.press("Enter")
    phone.page.wait_for_url(re.compile(r"/search\.html\?q=Victorian"))
    result = phone.page.locator(f"#search-results a[href*='{SECOND}.html']").first
    expect(result).to_be_visible()
    phone.page.wait_for_load_state("networkidle")  # the previews of the results
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    result.tap()
    phone.page.wait_for_url(re.compile(re.escape(f"{SECOND}.html")))
    phone.settle()
    assert phone.problems == []


def test_the_headers_buttons_have_their_icons(browser, addresses):
    with new_tab(browser, addresses["file"], PHONE) as tab:
        tab.open("book/running")
        icons = tab.page.locator(".bd-header-article :is(.fa-solid, .fas):visible")
        expect(icons).to_have_count(5)
        for glyph in icons.evaluate_all(
            "all => all.map(e => getComputedStyle(e, '::before').content)"
        ):
            assert re.fullmatch('"[\ue000-\uf8ff]"', glyph)
        fonts = "[...document.fonts].filter(f => f.status === 'loaded').map(f => f.family).join()"
        assert "Font Awesome" in tab.page.evaluate(fonts)


def test_the_contents_drawer_closes_after_a_tap(phone):
    phone.open(FIRST)
    phone.page.locator("button.secondary-toggle:visible").tap()
    drawer = phone.page.locator("#pst-secondary-sidebar-modal")
    drawer.get_by_role("link", name="A hundred squares").tap()
    expect(drawer).to_be_hidden()
    expect(phone.page.locator("#a-hundred-squares > h2")).to_be_in_viewport()


@pytest.mark.parametrize("name", [f"notebooks/{LESSONS[12].stem}", "book/contributing"])
def test_search_stays_in_view_when_the_menu_scrolls(browser, addresses, name):
    with new_tab(browser, addresses["file"], PROJECTOR) as tab:
        tab.open(name)
        assert tab.page.locator("#pst-primary-sidebar").evaluate("menu => menu.scrollTop") > 0
        expect(tab.page.locator("#pst-primary-sidebar .search-button-field")).to_be_in_viewport()


def search(tab, words):
    """The results, once their previews have loaded."""
    tab.page.goto(f"{tab.base}search.html?q={words}")
    expect(tab.page.locator(".search-summary")).to_contain_text("finished")
    tab.page.wait_for_load_state("networkidle")
    return tab.page.locator("#search-results")


@pytest.mark.parametrize(
    ("words", "lesson"),
    [("stationary distribution", 4), ("fundamental matrix", 3), ("Markov property", 1)],
)
def test_search_leads_to_the_definition_and_previews_prose(browser, addresses, words, lesson):
    with new_tab(browser, addresses["http"]) as tab:
        results = search(tab, words)
        first = results.locator("li").first
        assert LESSONS[lesson - 1].stem in first.locator("a").first.get_attribute("href")
        expect(first.locator(".context")).to_contain_text(words)
        expect(results.locator("mjx-container").first).to_be_visible()
        expect(results).not_to_contain_text(re.compile(r"\\[(\[a-z]|\bax\.|plt\."))
        titles = results.locator("li > a").all_inner_texts()
        assert len(set(titles)) == len(titles)
        assert tab.problems == []


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("stationary", "stationary distribution"),
        ("steady state", "stationary distribution"),
        ("equilibrium", "stationary distribution"),
        ("periodic", "periodic"),
        ("irred", "irreducible"),
        ("stopping times", "stopping time"),
        ("MCMC", "Markov chain Monte Carlo"),
    ],
)
def test_part_of_a_term_or_another_name_opens_on_its_definition(phone, words, term):
    phone.page.goto(f"{phone.base}search.html?q={words}")
    phone.page.locator("#search-results li > a").first.tap()
    phone.page.wait_for_url("**/notebooks/*")
    phone.settle()
    target = phone.page.locator(":target")
    expect(target).to_contain_text(term, ignore_case=True)
    expect(target).to_be_in_viewport(ratio=1)
    assert target.bounding_box()["y"] > 48  # below the header


def test_each_synonym_finds_a_definition(browser, addresses):
    synonyms = json.loads((ROOT / "book/snl_site/js/synonyms.json").read_bytes())
    with new_tab(browser, addresses["file"]) as tab:
        for term, others in synonyms.items():
            tab.page.goto(f"{tab.base}search.html?q={others[0]}")
            first = tab.page.locator("#search-results li > a").first
            expect(first).to_contain_text(re.compile(f"{term}.* — ", re.IGNORECASE))


@pytest.mark.parametrize(("words", "word"), [("policy", "polic"), ("Bellman's", "bellman")])
def test_a_preview_shows_the_word_sought_and_marks_no_other(browser, addresses, words, word):
    with new_tab(browser, addresses["http"]) as tab:
        results = search(tab, words)
        preview = results.locator(f"li:has(> a[href*='{LESSONS[19].stem}']) .context").first
        expect(preview).to_contain_text(word, ignore_case=True)
        marked = results.locator(".highlighted").all_inner_texts()
        assert marked
        assert all(text.lower().startswith(word) for text in marked)


def test_no_sentence_of_the_reference_is_taken_for_a_type(site):
    """Sphinx takes what precedes a colon, in a property's first line, to be its type."""
    page = BeautifulSoup((site / "book/api.html").read_bytes(), "html.parser")
    assert page.select("dl.py.property")
    assert [
        f.find_next("dd").text for f in page.select(".field-list dt") if f.text == "Type:"
    ] == []
