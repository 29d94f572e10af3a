"""A lecturer's edition: its name, its choice of pages, and the solutions that it holds back.

All that the site gives out comes through here: pages, downloads, and JupyterLite's copies.
"""

import posixpath
import re
import shutil
from html import escape
from itertools import takewhile
from pathlib import Path
from typing import Any

import nbformat
from course.copies import held_back
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from tools import edition, routes

BOOK_TITLE = "Markov Chains with Snakes and Ladders"
LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\(([\w./-]+)\.(?:ipynb|md)(?:#[^)]*)?\)")
#: The front page's account of the routes, which an edition replaces by a list of its own pages.
WHOLE_BOOK = "whole-book"
FRONT = "book/welcome"
SETTING = "snl_hold_solutions"
#: What the front page says that the exercises have, and what it says while any are held back.
PROMISED = "hints and worked solutions."
NOT_YET = "hints. Your lecturer decides when their solutions appear."


def check_settings(app: Sphinx, config: Config) -> None:
    config.snl_contents = [edition.pages(), config.html_title]
    # The theme would take the title for markup.
    config.html_theme_options.setdefault("logo", {}).setdefault("text", escape(config.html_title))
    held = config[SETTING] = config[SETTING] or []
    known = [*edition.pages(), *filter(None, map(edition.lesson_number, edition.pages()))]
    if held != "all" and not (isinstance(held, list) and all(_is_among(e, known) for e in held)):
        raise ConfigError(
            f"In _config.yml, {SETTING} is {held!r}. Write all, or a list such as [3, 4, "
            "mine/week5] of lessons and pages that are in _toc.yml, or [] for none."
        )


def _is_among(entry: Any, known: list[Any]) -> bool:
    return type(entry) in (int, str) and entry in known


def holds_solutions(app: Sphinx, page: str) -> bool:
    held = app.config[SETTING]
    if held == "all":
        return page in edition.teaching_pages()
    return page in held or edition.lesson_number(page) in held


def _unlinked(app: Sphinx, page: str, markdown: str) -> str:
    """A link to one of the book's pages that is left out becomes its words."""

    def mend(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        exists = any(Path(app.srcdir, target + ending).exists() for ending in (".ipynb", ".md"))
        is_left_out = target not in edition.pages() and (exists or edition.lesson_number(target))
        return link[1] if is_left_out else link[0]

    return LINK.sub(mend, markdown)


def _without_offers(app: Sphinx, paragraph: str) -> str:
    """A paragraph of the front page, cut where a sentence offers a page that is left out."""
    sentences = re.split(r"(?<=\.) ", paragraph)
    return " ".join(takewhile(lambda words: _unlinked(app, FRONT, words) == words, sentences))


def _front_page(app: Sphinx, cells: list[NotebookNode]) -> list[NotebookNode]:
    title = re.sub(r"([^\w ])", r"\\\1", str(app.config.html_title))  # so that it stays text
    if app.config.html_title != BOOK_TITLE:
        credit = f"# {title}\n\nAn edition of *{BOOK_TITLE}*."
        cells[0].source = cells[0].source.replace(f"# {BOOK_TITLE}\n\n", f"{credit} ", 1)
    for cell in cells:
        if WHOLE_BOOK in cell.metadata.get("tags", []) and not routes.are_followed():
            lines = [f"- [](<../{page}>)" for page in edition.teaching_pages()]
            cell.source = "\n".join(["## The lessons\n", *lines])
        elif cell.cell_type == "markdown":
            text = cell.source.replace(PROMISED, NOT_YET) if app.config[SETTING] else cell.source
            cell.source = "\n\n".join(_without_offers(app, each) for each in text.split("\n\n"))
    return cells


def published(app: Sphinx, page: str, text: str) -> str:
    """The text of a page's file, as this edition gives it out."""
    path = Path(app.env.doc2path(page))
    if path.suffix != ".ipynb":
        return _unlinked(app, page, text)
    notebook = nbformat.reads(text, as_version=4)
    if holds_solutions(app, page):
        notebook.cells = held_back(notebook.cells, path)
    if page == FRONT:
        notebook.cells = _front_page(app, notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _unlinked(app, page, cell.source)
    return f"{nbformat.writes(notebook)}\n"


def edit_source(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = published(app, page, source[0])


def remove_left_out(app: Sphinx, error: Exception | None) -> None:
    """Sphinx leaves an earlier build's pages, and their solutions, where they were."""
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    for source in [path for path in (site / "_sources").rglob("*") if path.is_file()]:
        page = source.relative_to(site / "_sources").with_suffix("").as_posix()
        if page not in app.env.found_docs:
            source.unlink()
            (site / f"{page}.html").unlink(missing_ok=True)
            shutil.rmtree(site / "_frames" / page, ignore_errors=True)
