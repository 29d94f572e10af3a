"""The site's main jobs, in the system's own Firefox. Playwright drives only its own build of it."""

import shutil
import time

import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import snl_helpers as snl

EXERCISE = "#exercises > section:nth-of-type(4)"
LESSON = "notebooks/01-chuteless-and-ladderless.html"


@pytest.fixture(scope="module")
def driver(site, tmp_path_factory):
    if not (path := shutil.which("firefox")):
        pytest.skip("These tests need Firefox. On Debian, `sudo apt-get install firefox-esr`.")
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        app="fxdesktop",
        bin=path,
        port=0,
        headless=True,
        gecko_log=str(folder / "log.txt"),
        prefs={"network.dns.disabled": True},
    )
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    driver.timeout.implicit = 30
    yield driver
    driver.quit(in_app=False, clean=True)
    driver.cleanup()


class Firefox:
    def __init__(self, driver, base):
        self.driver, self.base = driver, base

    def open(self, page):
        self.driver.navigate("about:blank")
        self.driver.navigate(self.base + page)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, name):
        self.driver.find_element("xpath", f"//button[starts-with(., '{name}')]").click()

    def drag(self, start, end):
        a, b = (self.find(f"[data-square='{square}']") for square in (start, end))
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=a).pointer_down()
        mouse.pointer_move(0, 0, origin=b).pointer_up().perform()

    def shows(self, selector, words, attribute=None):
        deadline = time.monotonic() + 30
        while True:
            element = self.find(selector)
            found = element.get_attribute(attribute) if attribute else element.text
            if words in found:
                return
            assert time.monotonic() < deadline, f"{words!r} is not in {found!r}"
            time.sleep(0.1)


@pytest.fixture
def firefox(driver, addresses):
    firefox = Firefox(driver, addresses["http"])
    yield firefox
    driver.execute_script("localStorage.clear()")


def mean_of(board):
    return f"{snl.Game(board).length.mean:.2f}"


def test_a_board_is_drawn_kept_typed_and_played(firefox):
    firefox.open("book/play.html")
    firefox.drag(29, 27)
    firefox.open("book/play.html")
    firefox.shows("[data-result=mean]", mean_of(snl.boards.CLASSIC.with_jumps({29: 27})))
    firefox.press("Type a board")
    typed = firefox.find("[data-panel=jumps] textarea")
    typed.clear()
    typed.send_keys("size: 20\nladders: 1->9")
    firefox.press("Use this board")
    firefox.shows("[data-result=mean]", mean_of(snl.Board(20, {1: 9})))
    firefox.press("Roll")
    firefox.shows(".snl-message", "Turn 1: Red rolls")


def test_a_puzzle_is_solved_by_keyboard(firefox):
    firefox.open("book/play.html")
    firefox.press("Puzzles")
    firefox.press("The worst snake")
    firefox.find(".snl-surface").send_keys(Keys.UP * 8 + Keys.RIGHT * 6 + Keys.DELETE)
    firefox.shows(".snl-puzzle", "Solved!")


def test_a_lesson_has_its_maths_its_slider_and_its_box(firefox):
    firefox.open(LESSON)
    assert firefox.find("mjx-container").is_displayed()
    control = firefox.find(".snl-slider input")
    control.send_keys(Keys.END)
    firefox.shows(".snl-slider img", f"/{control.get_attribute('max')}.webp", "src")
    firefox.find(f"{EXERCISE} .snl-question input").send_keys("Fraction(64, 27)" + Keys.ENTER)
    firefox.open(LESSON)
    firefox.shows(f"{EXERCISE} output", "Right.")


def test_search_finds_a_lesson_and_previews_it(firefox):
    firefox.open("search.html?q=entropy")
    firefox.shows("ul.search", "6. Entropy")
    firefox.shows("ul.search .context", "ntropy")


def test_a_chain_is_typed_mended_and_solved(firefox):
    firefox.open("book/chain.html#P=0,1;1,0")
    firefox.find("[aria-label='From 0 to 0']").send_keys(Keys.BACK_SPACE + "1")
    firefox.press("Divide the row")
    firefox.shows("[data-result=stationary]", '["2/3","1/3"]', "data-value")
