"""A student's way through the book: the routes, the labelled parts, predictions and progress."""

import pytest
from browsing import PHONE, PROJECTOR, new_tab
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from tools import routes


def page_of(number):
    return routes.lessons()[number].page


def read(site, page):
    return BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")


def number_in(link):
    return int(link["href"].rpartition("/")[2][:2])


@pytest.fixture
def tab(browser, addresses):
    with new_tab(browser, addresses["file"], PROJECTOR) as tab:
        yield tab
        assert tab.problems == []


@pytest.mark.parametrize(
    ("name", "lessons"),
    [
        ("course", [1, 2, 3, 4, 15, 16, 17, 18, *range(22, 28)]),
        ("game", [*range(1, 15), 19, 20, 21]),
    ],
)
def test_next_leads_along_a_route_from_the_front_page_to_its_ending(site, name, lessons):
    listed = read(site, "book/welcome").select(f"#the-{name} li a")
    assert list(map(number_in, listed)) == lessons
    walked = [1]
    while True:
        foot = read(site, page_of(walked[-1])).select_one(".snl-next")
        links = [
            a for a in foot.select("[rel=next]") if a.small.text in ("Next", f"Next in the {name}")
        ]
        if not links:
            break
        walked += map(number_in, links)
    assert walked == lessons
    assert f"This is the end of the {name}." in foot.text


def test_the_menu_marks_the_course_and_the_maps_boxes_are_links(site, tab):
    menu = read(site, "book/running").select(".bd-docs-nav a:has(.snl-badge)")
    assert list(map(number_in, menu)) == routes.routes()["course"].lessons
    tab.open("book/welcome")
    tab.page.locator(".snl-map").get_by_role("link", name="16 Endless").click()
    tab.page.wait_for_url(f"{tab.base}{page_of(16)}.html")
    tab.settle()


@pytest.mark.parametrize("size", [PROJECTOR, PHONE])
def test_the_menu_shows_the_present_lesson(browser, addresses, size):
    with new_tab(browser, addresses["http"], size) as tab:
        for number in (4, 18, 1):
            tab.open(page_of(number))
            if size is PHONE:
                tab.page.locator("button.primary-toggle:visible").click()
            expect(tab.page.locator(".bd-docs-nav a.current")).to_be_in_viewport(ratio=0.99)


def test_a_theorem_can_be_linked_to_and_its_mentions_are(tab):
    tab.open(page_of(15))
    expect(tab.page.locator("#theorem-1")).to_contain_text("strong Markov property")
    tab.page.locator("#summary").get_by_role("link", name="Theorem 1", exact=True).first.click()
    expect(tab.page.locator("#theorem-1")).to_be_in_viewport()
    tab.page.get_by_role("link", name="Theorem 2 of lesson 1", exact=True).first.click()
    tab.page.wait_for_url(f"**/{page_of(1)}.html#theorem-2")
    tab.settle()
    expect(tab.page.locator("#theorem-2")).to_be_in_viewport()


def test_a_prediction_hides_the_truth_until_it_is_made_or_declined(tab):
    veil = "box => getComputedStyle(box, '::after').content !== 'none'"
    tab.open(page_of(2))
    box = tab.page.locator(".snl-prediction:has(input)").first
    truth = box.evaluate("box => JSON.parse(box.dataset.asked).answer")
    box.scroll_into_view_if_needed()
    tab.page.wait_for_function(veil, arg=box.element_handle())
    expect(box).not_to_contain_text(truth)
    box.locator("input").fill("<b>12</b>")
    box.locator("input").press("Enter")
    tab.page.reload()
    expect(box.locator("output")).to_have_text(f"You said <b>12</b>. The answer: {truth}")
    assert not box.evaluate(veil)

    box.get_by_role("button", name="Clear").click()
    box.evaluate("box => scrollBy({top: box.getBoundingClientRect().bottom, behavior: 'instant'})")
    tab.page.wait_for_function(f"box => !({veil})(box)", arg=box.element_handle())
    box.get_by_role("button", name="Just show me").click()
    expect(box.locator("output")).to_have_text(f"The answer: {truth}")


def test_solved_exercises_are_ticked_and_counted(tab):
    tab.open(page_of(1))
    exercises = tab.page.locator("#exercises > section")
    fourth = exercises.nth(3)
    for text, solved in [("2", False), ("64/27", True)]:
        fourth.locator(".snl-question input").fill(text)
        fourth.get_by_role("button", name="Check").click()
        expect(fourth.get_by_role("checkbox")).to_be_checked(checked=solved)
    exercises.last.get_by_role("checkbox").check()
    total = exercises.count()
    tab.open(page_of(2))
    expect(tab.page.locator(".snl-count")).to_have_text(f"✓ 2 of {total}")
    tab.open(page_of(1))
    expect(exercises.last.get_by_role("checkbox")).to_be_checked()
