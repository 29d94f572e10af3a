"""An edition, made as its page in the manual says, from a copy of the book."""

import json
import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest
from browsing import new_tab
from bs4 import BeautifulSoup
from lessons import sources
from miniature import Miniature
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

MANUAL = (sources.ROOT / "book/your-edition.md").read_text("utf-8")
TITLE, CONTENTS, HOLDING = re.findall(r"(?s)```yaml\n(.*?)\n```", MANUAL)
KEPT, HELD = "notebooks/11-shortest-games", "notebooks/03-absorbing-chains"
SECRET = "the otter's answer"
SPACED = "mine/Week 6 (café)"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Miniature(tmp_path_factory.mktemp("edition"), lite=True)
    shutil.copytree(sources.ROOT / "notebooks", book.folder / "notebooks")
    (book.folder / "mine").mkdir()
    cells = [
        new_markdown_cell("# Week five\n\nSee [lesson 4](../notebooks/04-round-and-round.ipynb)."),
        new_code_cell("print(6 * 7)"),
        new_markdown_cell(f"<details><summary>Solution</summary>\n\nIt is {SECRET}.\n\n</details>"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    book.write(
        "mine/week5.ipynb",
        nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel})),
    )
    settings = (book.folder / "_config.yml").read_text("utf-8")
    settings = re.sub("(?m)^title: .*", TITLE, settings)
    settings = settings.replace('url: ""\n  branch', "url: https://github.com/a/b\n  branch")
    book.write("_config.yml", settings.replace("snl_hold_solutions: []", HOLDING.strip()))
    book.write(f"{SPACED}.md", "# Week six\n")
    book.write("_toc.yml", CONTENTS.replace(KEPT, f"{KEPT}\n      - file: {SPACED}"))
    # An earlier build had this lesson, with its solutions.
    for stale in ("notebooks/07-duels.html", "_sources/notebooks/07-duels.ipynb"):
        (book.html / stale).parent.mkdir(parents=True, exist_ok=True)
        (book.html / stale).write_text(SECRET)
    done = book.attempt()
    assert done.returncode == 0, done.stdout[-4000:]
    return book


def read(book, page):
    return BeautifulSoup((book.html / f"{page}.html").read_bytes(), "html.parser")


def test_it_has_its_name_and_its_own_order(book):
    front = read(book, "book/welcome")
    assert front.select_one("article h1").contents[0] == TITLE.removeprefix("title: ").strip('"')
    listed = [unquote(link["href"]) for link in front.select("#the-lessons a.internal")]
    assert listed == [f"../{page}.html" for page in (HELD, "mine/week5", KEPT, SPACED)]
    assert not front.select(".snl-map, .snl-badge")
    assert read(book, HELD).select_one("a.right-next")["href"] == "../mine/week5.html"
    assert read(book, "mine/week5").select_one(".output").text.strip() == "42"


def test_the_front_page_offers_only_what_is_there(book):
    front = read(book, "book/welcome").select_one("article").text
    assert "Roll the die" in front
    assert "Every lesson ends with a summary" in front
    assert not re.search("puzzles|lesson 1\\b|By hand|Teaching with|worked solutions", front)


def test_a_link_to_what_was_left_out_is_plain_words(book):
    assert "See lesson 4." in read(book, "mine/week5").text
    for path in book.html.glob("*/*.html"):
        if path.parent.name in ("book", "notebooks", "mine"):
            for link in BeautifulSoup(path.read_bytes(), "html.parser").select("article a[href]"):
                file = unquote(re.split("[#?]", link["href"])[0])
                assert "://" in file or (path.parent / file).exists(), (path, file)


def test_what_is_held_back_is_nowhere_on_the_site(book):
    lesson = sources.read(sources.ROOT / f"{HELD}.ipynb")
    folds = re.findall(r"(?s)<summary>Solution</summary>(.*?)</details>", sources.markdown(lesson))
    solution = max(re.findall(r"[A-Za-z ,]+", " ".join(folds)), key=len)
    for path in book.html.rglob("*"):
        if path.suffix in (".html", ".ipynb", ".md") or path.name == "searchindex.js":
            text = path.read_text("utf-8")
            assert not re.search(f"otter|{solution}|github.com/a/b", text), path
    for file in (f"_sources/{HELD}.ipynb", f"lite/files/{HELD}.ipynb"):
        text = (book.html / file).read_text("utf-8")
        assert "Hint" in text
        assert not re.search(r"snl\.reveal|snl\.Question", text.partition("## Exercises")[2])
    assert "Solution" in read(book, KEPT).text
    assert {path.stem for path in (book.html / "lite/files").rglob("*.ipynb")} == {
        page.split("/")[1] for page in (HELD, KEPT, "mine/week5", "book/chain")
    }


def test_its_live_parts_work_without_the_pages_that_it_lacks(book, browser):
    with new_tab(browser, f"{book.html.as_uri()}/") as tab:
        tab.open("book/welcome")
        expect(tab.page.locator("[data-result=mean]")).to_have_count(1)
        expect(tab.page.get_by_role("link", name="Full page")).to_have_count(0)
        assert tab.problems == []
    setup = json.loads(read(book, "book/chain").select_one(".snl-workbench")["data-setup"])
    assert list(setup["lessons"]) == ["3"]


def test_holding_back_a_lesson_that_is_not_there_is_refused(book):
    settings = (book.folder / "_config.yml").read_text("utf-8")
    book.write("_config.yml", settings.replace(HOLDING.strip(), "snl_hold_solutions: [33]"))
    assert "snl_hold_solutions is [33]. Write all" in book.attempt().stdout
