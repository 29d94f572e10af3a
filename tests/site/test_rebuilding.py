"""The build itself, on a miniature book with the real settings, package and extension."""

import io
import json

import pytest
from browsing import move, new_tab
from miniature import REPORT, Miniature
from PIL import Image
from playwright.sync_api import expect

EXTRAS = """# Front

```{card}
A card.
```

```{toggle}
Hidden words.
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Miniature(tmp_path_factory.mktemp("miniature"))
    book.write("front.md", EXTRAS)
    book.build()
    return book


@pytest.fixture
def book(built):
    return built.as_first_built()


def test_two_sliders_pick_the_right_frame(browser, book):
    def colour(picture):
        image = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
        red, _, blue = image.getpixel((image.width // 2, image.height // 2))
        return pytest.approx((red / 255, blue / 255), abs=0.05)

    with new_tab(browser, f"{book.html.as_uri()}/") as tab:
        tab.open("second")
        red, blue = tab.page.get_by_role("slider").all()
        assert colour(tab.page.locator(".snl-slider img")) == (0, 0.5)
        assert colour(move(red, "End")) == (1, 0.5)
        assert colour(move(blue, "Home")) == (1, 0)
        assert colour(move(red, "Home")) == (0, 0)
        assert colour(move(blue, "End")) == (0, 1)


def test_a_page_that_uses_jupyter_books_extras_keeps_their_scripts_and_styles(browser, book):
    with new_tab(browser, f"{book.html.as_uri()}/") as tab:
        tab.open("front")
        expect(tab.page.locator(".sd-card")).to_have_css("display", "flex")
        expect(tab.page.get_by_text("Hidden words.")).to_be_hidden()
        tab.page.get_by_text("Click to show").click()
        expect(tab.page.get_by_text("Hidden words.")).to_be_visible()
        assert tab.problems == []


def test_a_rebuild_reruns_only_the_notebook_that_changed(book):
    first, second = book.shown("run")
    book.write_notebook("first", REPORT, "1 + 1")
    book.build()
    assert book.shown("run")[0] != first
    assert book.shown("run")[1] == second
    assert len(list(book.html.glob("_frames/second/*/*.webp"))) == 6
    index = (book.html / "searchindex.js").read_text("utf-8")
    index = json.loads(index.removeprefix("Search.setIndex(").removesuffix(")"))
    assert set(index["indexentries"]) == {"first term", "second term"}


def test_a_change_in_the_package_reruns_every_notebook(book):
    assert book.shown("edition") == ["old", "old"]
    book.write("snl_helpers/edition.py", "EDITION = 'revised'\n")
    book.build()
    assert book.shown("edition") == ["revised", "revised"]


@pytest.mark.parametrize(
    "fault",
    ["```{nonesuch}\n```", "[A link](nonesuch.md)"],
    ids=["found on reading", "found on writing"],
)
def test_a_warning_fails_the_build_every_time(book, fault):
    book.write("front.md", f"# Front\n\n{fault}\n")
    for _ in range(2):  # Sphinx must not take the page as done, and skip it the second time
        done = book.attempt()
        assert done.returncode != 0, done.stdout
        assert "nonesuch" in done.stdout
