"""The built site as a PDF. Its articles are joined into one page, which Chromium prints."""

import io
import os
import shutil
import tempfile
from pathlib import Path

import pikepdf
from playwright.sync_api import Page, sync_playwright

from .edition import pages
from .one_page import joined

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
TITLES = "[...document.querySelectorAll('.snl-contents a')].map(a => [a.hash.slice(1), a.text])"
ONLY_THE_NUMBERS = """(numbers) => {
  document.documentElement.classList.add("snl-numbers");
  const noFoot = "@page { @bottom-center { content: none } }";
  document.head.append(Object.assign(document.createElement("style"), {textContent: noFoot}));
  document.querySelectorAll(".snl-contents p > span").forEach((gap, k) => gap.append(numbers[k]));
}"""


def find_browser(names: tuple[str, ...] = BROWSERS) -> str | None:
    chosen = os.environ.get("SNL_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else names)), None)


def print_book(page: Page, output: Path) -> None:
    """Save the book with its outline, and with page numbers laid over its contents.

    Printing those numbers alone is much quicker than printing the whole book again.
    """
    whole = page.pdf(prefer_css_page_size=True, print_background=True, tagged=True)
    book = pikepdf.open(io.BytesIO(whole))
    numbers = []
    # Chromium's own outline gives the title twice for a heading at the top of a page.
    with book.open_outline() as outline:
        for name, title in page.evaluate(TITLES):
            place = pikepdf.Page(book.Root.Dests[f"/{name}"][0]).index
            outline.root.append(pikepdf.OutlineItem(title, place))
            numbers.append(place + 1)
    page.evaluate(ONLY_THE_NUMBERS, numbers)
    overlay = pikepdf.open(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    for contents, sheet in zip(book.pages[1:], overlay.pages, strict=False):
        contents.add_overlay(sheet, None)
    book.save(output, object_stream_mode=pikepdf.ObjectStreamMode.generate)  # half the size


def write_pdf(site: Path, output: Path) -> None:
    browser = find_browser()
    if not browser:
        raise ValueError("No browser was found. Install Chromium, or set SNL_BROWSER to its path.")
    if missing := [name for name in pages() if not (site / f"{name}.html").exists()]:
        raise ValueError(f"{site} has no page {missing[0]}. Run `jupyter-book build .` first.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        whole_book = Path(folder, "book.html")
        whole_book.write_text(joined(site), encoding="utf-8")
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto(whole_book.as_uri(), timeout=300_000)
        page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready }")
        print_book(page, output)
    print(f"The book is in {output}")
