"""The live chain in a browser: made, watched, solved and kept."""

import json
import re
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest
from accessibility import violations
from benches import TOUCH, LiveChain
from browsing import PROJECTOR, new_tab
from PIL import Image
from playwright.sync_api import expect

import snl_helpers as snl

RUIN = "#P=1,0,0,0;1/4,1/4,1/2,0;0,1/3,0,2/3;0,0,0,1&names=1,2,3,4&start=2&goal=1,4"
WEATHER = "P=4/5,1/5;1/2,1/2&names=dry,wet&start=dry"


@pytest.fixture
def live(browser, addresses):
    @contextmanager
    def live(fragment="", name="book/chain", viewport=PROJECTOR, **options):
        with new_tab(browser, addresses["file"], viewport, **options) as tab:
            tab.page.goto(f"{tab.base}{name}.html{fragment}")
            chain = LiveChain(tab.page)
            chain.tab = tab
            yield chain
            assert tab.problems == []

    return live


def test_every_result_is_in_the_page_even_when_folded(live):
    with live(RUIN) as chain:
        chain.press("Long run", "Hitting")
        expect(chain.root.locator(".snl-panel:visible")).to_have_count(0)
        assert chain.results() == {
            "classes": [["1"], ["2", "3"], ["4"]],
            "periods": [1, 1, 1],
            "stationary": None,
            "returns": ["1", "inf", "inf", "1"],
            "reversible": False,
            "reach": ["1"] * 4,
            "wait": ["0", "18/7", "13/7", "0"],  # as lesson 3 works them by hand
        }


def test_a_short_row_is_pointed_out_and_nothing_is_computed_until_it_is_mended(live):
    with live() as chain:
        chain.entry("dry", "wet").fill("0.1")
        expect(chain.root).to_contain_text("Row dry sums to 0.9, not 1.")
        assert chain.results() == {}
        chain.page.reload()
        expect(chain.entry("dry", "wet")).to_have_value("0.1")
        chain.entry("dry", "wet").fill("p")
        expect(chain.root).to_contain_text("“p”, which is not a chance")
        chain.entry("dry", "wet").fill("0.25")
        chain.press("Keep 0.25, and adjust the rest")
        assert chain.results()["stationary"] == ["2/3", "1/3"]
        expect(chain.root.locator(".snl-diagram")).to_contain_text("0.75")
        chain.press("Undo", "Undo", "Undo")
        expect(chain.page).to_have_url(re.compile(f"#{WEATHER}$"))


def test_the_diagram_is_edited_by_mouse_and_the_matrix_follows(live):
    with live("#P=0,1,0;0,0,1;1,0,0") as chain:
        assert chain.results()["periods"] == [3]
        chain.state(0).click()
        chain.state(2).click()
        chain.root.get_by_role("slider").fill("5")
        expect(chain.entry(0, 1)).to_have_value("3/4")
        assert chain.results()["periods"] == [1]
        label = chain.root.locator(".snl-diagram text", has_text="3/4").bounding_box()
        chain.page.mouse.click(label["x"] + 9, label["y"] + 8)
        expect(chain.root.locator(".snl-chosen")).to_contain_text("From 0 to 1")
        before = chain.state(1).bounding_box()
        chain.state(1).drag_to(chain.root.locator(".snl-handles"), steps=5)
        assert chain.state(1).bounding_box()["x"] < before["x"] - 50
        assert "&at=" in chain.page.url
        chain.press("Undo")
        assert "&at=" not in chain.page.url


def test_it_is_worked_by_keys_alone(live):
    with live() as chain:
        keys = chain.page.keyboard
        chain.root.get_by_role("button", name="Add a state").press("Enter")
        chain.state(1).focus()
        for key in ["ArrowLeft", "Enter", "Tab", "Enter", "1", "Tab", "Home", "ArrowRight"]:
            keys.press(key)
        expect(chain.entry("wet", 2)).to_have_value("1/20")
        assert chain.results()["classes"] == [["dry", "wet"], ["2"]]
        keys.press("Escape")
        expect(chain.state(1)).to_be_focused()
        chain.state(2).press("Enter")
        chain.press("Remove")
        expect(chain.root).to_contain_text("Row wet sums to 19/20")
        keys.press("Control+z")
        assert len(chain.results()["classes"]) == 2


def test_a_finger_joins_and_drags_states_on_a_dark_phone(live):
    with live(RUIN, **TOUCH, color_scheme="dark") as chain:
        chain.state(0).tap()
        chain.state(1).tap()
        chain.root.get_by_role("slider").fill("20")
        assert chain.results()["stationary"] == ["0", "0", "0", "1"]
        box = chain.state(2).bounding_box()
        start = {"x": box["x"] + 15, "y": box["y"] + 15}
        chain.swipe(start, start | {"y": start["y"] + 50})
        expect(chain.page).to_have_url(re.compile("&at="))
        chain.press("Classes", "Powers", "Paste", "Share")
        chain.tab.unfold()
        chain.page.wait_for_timeout(600)
        assert chain.page.evaluate("document.documentElement.scrollWidth") <= 360
        assert violations(chain.tab) == []


def paste(box, text):
    box.evaluate(
        """(box, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
        }""",
        text,
    )


def test_a_matrix_is_pasted_anywhere_and_a_slip_loses_nothing(live):
    with live() as chain:
        paste(chain.entry("dry", "dry"), "matrix(c(0, .5, .5, 0, .5, .5, .5, .5, 0), 3)")
        chain.press("The columns sum to 1: transpose it")
        assert chain.results()["stationary"] == ["1/6", "1/2", "1/3"]
        chain.press("Paste")
        chain.root.get_by_label("Paste or type").fill("1-p p\nq 1-q")
        chain.press("Use this matrix")
        expect(chain.problem).to_contain_text("Cannot read “1-p”")
        chain.page.reload()
        assert chain.results()["stationary"] == ["1/6", "1/2", "1/3"]
        expect(chain.root.get_by_label("Paste or type")).to_have_value("1-p p\nq 1-q")


def test_a_token_settles_on_pi_and_a_periodic_distribution_does_not(live):
    with live("#P=0,1/2,0,1/2;1/2,0,1/2,0;0,1/2,0,1/2;1/2,0,1/2,0") as chain:
        watch = chain.root.locator(".snl-watch")
        chain.root.get_by_label("Speed").select_option("fast")
        chain.press("Play")
        expect(watch).to_contain_text(re.compile(r"of [2-9],\d\d\d turns"))
        chain.press("Pause")
        expect(watch).to_contain_text(re.compile(r"Distance from π: 0\.0[0-7]"))
        chain.root.get_by_label("What to watch").select_option("distribution")
        chain.press("Step", "Step", "Step")
        expect(watch).to_contain_text("Distance from π: 0.500")
        expect(watch.locator(".snl-shares")).to_contain_text("00.000π 0.25010.500π 0.250")
        usual = chain.root.locator(".snl-diagram").bounding_box()["width"]
        chain.press("Full screen")
        chain.page.wait_for_function("document.fullscreenElement")
        assert chain.root.locator(".snl-diagram").bounding_box()["width"] > 1.5 * usual
        expect(watch.locator(".snl-chart")).to_be_in_viewport(ratio=1)


def test_the_working_is_the_lessons_and_its_links_find_their_theorems(live, site):
    with live(RUIN) as chain:
        chain.press("Classes", "Powers")
        chain.tab.unfold()
        working = chain.root.locator("[data-panel=hitting] details")
        for line in ["m2 = 1 + 1/4m2 + 1/2m3", "m3 = 1 + 1/3m2", "m2 = 18/7", "m3 = 13/7"]:
            expect(working).to_contain_text(line)
        expect(chain.root.locator("[data-panel=powers]")).to_contain_text(
            "to 2: 1/4 × 1/4 + 1/2 × 1/3 = 11/48"
        )
        links = chain.root.locator("details a").evaluate_all(
            "all => all.map(a => a.getAttribute('href'))"
        )
        assert len(links) >= 8
        for page, anchor in (link.split("#") for link in links):
            assert f'id="{anchor}"' in (site / "book" / page).read_text("utf-8")
        chain.root.get_by_label("for n =").fill("1000000")
        expect(chain.root.locator("[data-panel=powers]")).to_contain_text(
            "0.42860.00000.00000.5714"
        )


def test_names_stay_text_in_the_page_the_link_and_the_pictures(live, tmp_path):
    name = '<img src=x onerror="boom()">,&'
    with live() as chain:
        chain.root.get_by_label("Name of state 1").fill(name)
        chain.root.get_by_label("Name of state 2").click()
        chain.page.keyboard.type(name)
        chain.page.keyboard.press("Tab")
        expect(chain.problem).to_contain_text("Two states are called")
        expect(chain.root.get_by_label("Name of state 2")).to_have_value("wet")
        chain.press("Share")
        chain.tab.unfold()
        expect(chain.root.locator("img")).to_have_count(0)
        link = chain.root.get_by_label("A link to this chain").input_value()
        assert snl.Workbench.from_link(link).chain.names == (name, "wet")
        for button, file in [("Save it as SVG", "a.svg"), ("Save the picture as PNG", "a.png")]:
            with chain.page.expect_download() as saved:
                chain.press(button)
            saved.value.save_as(tmp_path / file)
        assert "1/5" in list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
        assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 50


def test_a_friends_link_a_bad_link_and_another_tab_lose_nothing(live):
    with live() as chain:
        page = chain.page
        chain.root.get_by_label("A chain from the book").select_option(index=3)
        own = chain.results()
        page.goto("about:blank")
        page.goto(f"{chain.tab.base}book/chain.html#P=1,0;0")
        expect(chain.problem).to_contain_text("each needs 2 entries")
        assert chain.results() == own
        other = LiveChain(page.context.new_page())
        other.page.goto(f"{chain.tab.base}book/chain.html#P=0,1;1,0")
        other.press("Undo")
        assert other.results() == own
        other.press("Redo")
        chain.press("Add a state", "Undo", "Undo")
        assert chain.results()["periods"] == [2]


def test_a_record_as_this_release_stores_it_opens(live):
    record = {"link": "P=0,1;1,0", "opening": WEATHER, "past": [WEATHER], "typing": "1 0"}
    with live() as chain:
        chain.page.evaluate(
            "([link, v]) => localStorage.setItem(`snl-chain ${location.pathname} ${link}`, v)",
            [WEATHER, json.dumps(record)],
        )
        chain.page.reload()
        assert chain.results()["periods"] == [2]


def test_a_lessons_chain_is_kept_and_carried_to_the_full_page(live):
    with live(name="notebooks/04-round-and-round") as chain:
        chain.entry(4, 4).fill("1")
        chain.press("Divide the row by its sum")
        chain.page.reload()
        assert chain.results()["periods"] == [1, 1, 1]
        chain.root.get_by_role("link", name="Full page").click()
        chain.page.wait_for_url(re.compile("/chain.html#P="))
        assert chain.results()["periods"] == [1, 1, 1]


def test_the_arrow_keys_reach_every_chain_in_the_menu(live):
    with live() as chain:
        menu = chain.root.get_by_label("A chain from the book")
        for _ in range(menu.locator("option").count()):
            menu.press("ArrowDown")
        expect(chain.entry(5, 5)).to_have_value("0")
        chain.entry(5, 5).fill("1")
        expect(menu).to_have_value("")


def test_a_long_elimination_writes_no_factor_of_one(live):
    ring = ";".join(",".join(str(int(j == (i + 1) % 8)) for j in range(8)) for i in range(8))
    with live(f"#P={ring}") as chain:
        chain.tab.unfold()
        working = chain.root.locator("[data-panel=stationary] details")
        expect(working).to_contain_text("Elimination givesπ1 = π0π2 = π0")
