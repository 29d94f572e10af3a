"""The printed book."""

import re
import subprocess
import sys

import pytest
from lessons import sources
from pypdf import PdfReader


@pytest.fixture(scope="module")
def book(site, tmp_path_factory):
    output = tmp_path_factory.mktemp("pdf") / "book.pdf"
    subprocess.run([sys.executable, sources.ROOT / "book/pdf.py", site, output], check=True)
    return PdfReader(output)


def starts(book):
    """The page on which each chapter starts, counting from 0."""
    return {entry.title: book.get_destination_page_number(entry) for entry in book.outline}


def words(pages):
    text = " ".join(page.extract_text() for page in pages)
    return " ".join(text.replace("ﬁ", "fi").replace("ﬂ", "fl").split())


def title(path):
    return re.search(r"(?m)^# (.*)", sources.markdown(sources.read(path)))[1].replace("'", "’")


def test_a_title_page_and_then_contents_with_the_right_page_numbers(book):
    assert words(book.pages[:1]).startswith("Markov Chains with Snakes and Ladders")
    assert book.pages[0].images
    chapters = starts(book)
    sheets = [words([page]) for page in book.pages[1 : min(chapters.values())]]
    assert sheets[0].startswith("2 Contents")  # a page's own number is drawn first
    numbers = [re.search(r"( \d+)+$", sheet)[0].split() for sheet in sheets]
    assert sum(numbers, []) == [str(page + 1) for page in chapters.values()]
    contents = " ".join(sheets)
    for name in [*map(title, sources.LESSONS), "Hints", "Solutions"]:
        assert name in contents
        page = chapters[name]
        assert words([book.pages[page]]).startswith(f"{page + 1} {name}")


def test_every_figure_is_there(book):
    figures = {
        sources.alt_text(cell)
        for path in sources.LESSONS
        for cell in sources.cells(sources.read(path), "code")
    } - {""}
    drawn = {
        image.idnum
        for page in book.pages
        for image in page["/Resources"].get("/XObject", {}).values()
        if image["/Subtype"] == "/Image"
    }
    assert len(drawn) >= len(figures) - 3  # the plain classic board is drawn four times


def test_code_is_coloured_as_on_the_site(book, site):
    style = (site / "_static/pygments.css").read_text("utf-8")
    keyword = re.search(r'"light"\] \.highlight \.k \{ color: #(\w{6})', style)[1]
    first = starts(book)[title(sources.LESSONS[0])]
    inks = {
        bytes(round(255 * part) for part in colour)
        for page in book.pages[first : first + 4]
        for colour, operator in page.get_contents().operations
        if operator == b"rg"
    }
    assert bytes.fromhex(keyword) in inks


def test_a_lessons_maths_is_typeset_and_its_hints_and_solutions_are_at_the_back(book):
    at = starts(book)
    lesson = words(book.pages[at[title(sources.LESSONS[19])] : at[title(sources.LESSONS[20])]])
    assert "The state is a pair" in lesson
    assert "\\tfrac" not in lesson
    assert lesson.count("Hint at the back") == lesson.count("Solution at the back") == 8
    hints = words(book.pages[at["Hints"] : at["Solutions"]])
    solutions = words(book.pages[at["Solutions"] :])
    for spoiler, back in [
        ("Always rolling one die is a style too", hints),
        ("Their disagreement is the warning", solutions),
        ("def mean_turns", solutions),
    ]:
        assert spoiler in back
        assert spoiler not in lesson
