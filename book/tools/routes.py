"""The routes through the book, from routes.yml, and the lists that are written from them."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import yaml

from . import edition

BOOK = Path(__file__).resolve().parents[1]
PAGES = (BOOK / "welcome.ipynb", BOOK / "teaching.md")
PLACE = re.compile(r"(?s)<!-- from routes.yml: (\w+) -->\n.*?<!-- end -->")


class Route(NamedTuple):
    lessons: list[int]
    ending: str


class Lesson(NamedTuple):
    number: int
    needs: list[int]
    teaches: str
    tile: tuple[float, float, str]
    also: str = ""

    @property
    def path(self) -> Path:
        [path] = BOOK.parent.glob(f"notebooks/{self.number:02}-*.ipynb")
        return path

    @property
    def page(self) -> str:
        return f"notebooks/{self.path.stem}"

    @property
    def title(self) -> str:
        return edition.title_of(self.path)


def _read(part: str) -> Any:
    return yaml.safe_load((BOOK / "routes.yml").read_bytes())[part]


@cache
def routes() -> dict[str, Route]:
    return {name: Route(**given) for name, given in _read("routes").items()}


@cache
def lessons() -> dict[int, Lesson]:
    return {number: Lesson(number, **given) for number, given in _read("lessons").items()}


def are_followed() -> bool:
    """Whether this is the whole book. An edition has one route: that of its own contents."""
    return list(map(edition.lesson_number, edition.teaching_pages())) == list(lessons())


def _lines(what: str) -> list[str]:
    if what != "table":
        listed = (lessons()[number] for number in routes()[what].lessons)
        return [f"- [{lesson.title}](../{lesson.page}.ipynb)" for lesson in listed]
    rows = ["| Lesson | Needs | Teaches |", "|:--|:--|:--|"]
    for number, lesson in lessons().items():
        needs = ", ".join(map(str, lesson.needs)) + (f"; also {lesson.also}" if lesson.also else "")
        rows.append(f"| [{number}](../{lesson.page}.ipynb) | {needs} | {lesson.teaches} |")
    return rows


def _filled(text: str) -> str:
    def fill(place: re.Match[str]) -> str:
        return "\n".join(
            [f"<!-- from routes.yml: {place[1]} -->\n", *_lines(place[1]), "\n<!-- end -->"]
        )

    return PLACE.sub(fill, text)


def current(page: Path) -> str:
    """The text of one of PAGES, with its lists made afresh."""
    if page.suffix == ".md":
        return _filled(page.read_text("utf-8"))
    notebook = nbformat.read(page, 4)
    for cell in notebook.cells:
        cell.source = _filled(cell.source)
    return f"{nbformat.writes(notebook)}\n"
