"""The JupyterLite copy in the built site, as far as it goes with no network.

lessons_in_the_browser.py runs its lessons.
"""

import json
import os
import re
from hashlib import sha256

import pytest
from browsing import new_tab
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from lessons import sources
from lessons.sources import LESSONS, ROOT
from playwright.sync_api import expect

PINS = re.findall(r"\w+widgets?==\S+", (ROOT / "requirements.txt").read_text("utf-8"))
pytestmark = pytest.mark.skipif(os.environ.get("SNL_LITE") == "0", reason="SNL_LITE=0")


def test_it_holds_every_lesson_with_a_cell_that_installs_the_wheel(site):
    listing = json.loads((site / "lite/api/contents/notebooks/all.json").read_bytes())
    assert sorted(entry["name"] for entry in listing["content"]) == [p.name for p in LESSONS]
    for path in LESSONS:
        copy = sources.read(site / "lite/files/notebooks" / path.name)
        first, *rest = copy.cells
        assert rest == sources.read(path).cells[1:]
        assert first.cell_type == "code"
        assert re.findall(r"\w+==[\d.]+", first.source) == PINS
        assert list(site.glob(f"lite/extensions/**/{first.source.split()[-1]}"))


def test_no_link_in_it_leads_nowhere(site):
    pages = [*site.glob("lite/files/*/*.md"), *site.glob("lite/files/*/*.ipynb")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([\w./-]+\.[a-z]+)[#)]", page.read_text("utf-8"))
    ]
    assert len(links) > 100
    assert [link for link in links if not link.is_file()] == []


def test_it_indexes_the_sites_wheel(site):
    [wheel] = site.glob("wheel/*.whl")
    index = json.loads((site / "lite/pypi/all.json").read_bytes())
    [[release]] = index["snl-helpers"]["releases"].values()
    assert (site / "lite/pypi" / release["url"]).read_bytes() == wheel.read_bytes()
    assert release["digests"]["sha256"] == sha256(wheel.read_bytes()).hexdigest()


def test_it_is_jupyterlab_alone_with_no_source_maps(site):
    assert [page.parent.name for page in site.glob("lite/*/index.html")] == ["lab"]
    assert (site / "lite/extensions/anywidget/package.json").is_file()
    assert list(site.glob("lite/**/*.js.map")) == []


def test_a_lessons_link_opens_it_and_only_python_comes_from_outside(browser, addresses):
    lesson = LESSONS[-1]
    with new_tab(browser, addresses["http"]) as tab:
        requests, context = [], tab.page.context
        context.on("request", lambda request: requests.append(request.url))
        tab.open(f"notebooks/{lesson.stem}")
        title = tab.page.locator("article h1").evaluate("h1 => h1.firstChild.textContent")
        with context.expect_event("request", lambda r: PYODIDE_CDN_URL in r.url, timeout=120_000):
            tab.page.get_by_role("link", name="Run in your browser").click()
        expect(tab.page.locator(".jp-Notebook h1")).to_contain_text(title)
        expect(tab.page.locator(".jp-CodeCell").first).to_contain_text("%pip install")
    outside = {url for url in requests if not url.startswith((tab.base, "data:", "blob:"))}
    assert outside == {f"{PYODIDE_CDN_URL}/pyodide.mjs"}
    assert PYODIDE_CDN_URL.split("/")[2] in (ROOT / "book/running.md").read_text("utf-8")


def test_from_disk_the_link_is_hidden_and_the_download_is_not(browser, addresses):
    with new_tab(browser, addresses["file"]) as tab:
        tab.open(f"notebooks/{LESSONS[0].stem}")
        expect(tab.page.locator(".snl-lite")).to_have_count(1)
        expect(tab.page.locator(".snl-lite")).to_be_hidden()
        expect(tab.page.get_by_role("link", name="Download the notebook")).to_be_visible()
