import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from benches import Bench
from browsing import NO_BROWSER, NO_OTHER_HOST, PROJECTOR, find_browser, new_tab
from building import Build
from lessons.sources import ROOT
from playwright.sync_api import expect, sync_playwright

BUILD = pytest.StashKey()
SUB_PATH = "/courses/markov/"


def needs_site(item):
    return "site" in getattr(item, "fixturenames", ())


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=needs_site)  # these go last, so that the build runs beside all the others


def pytest_collection_finish(session):
    config = session.config
    if os.environ.get("SNL_SITE_BUILT"):  # by `make test`, whose parts share one build
        return
    if any(map(needs_site, session.items)) and find_browser() and not config.option.collectonly:
        config.stash[BUILD] = Build()
        config.add_cleanup(config.stash[BUILD].stop)


@pytest.fixture(scope="session")
def browser_path():
    if path := find_browser():
        return path
    pytest.skip(NO_BROWSER)


# Not for the whole session: playwright's event loop would get in the way of nbval's kernels.
@pytest.fixture(scope="module")
def browser(browser_path):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=NO_OTHER_HOST)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(browser_path, pytestconfig):
    """The folder that holds the built site."""
    build = pytestconfig.stash.get(BUILD, None)
    return build.finish() if build else ROOT / "_build" / "html"


class UnderSubPath(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for many files at once


@pytest.fixture(scope="session")
def addresses(site):
    """The site's address on disk, and on a local server that keeps it under a sub-path."""
    with Server(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {
            "file": f"{site.as_uri()}/",
            "http": f"http://127.0.0.1:{server.server_port}{SUB_PATH}",
        }
        server.shutdown()


@pytest.fixture
def opened(browser, addresses):
    """A way to open a page of the site, which gives its workbench."""

    @contextmanager
    def opened(fragment="", name="book/play", viewport=PROJECTOR, origin="file", **options):
        with new_tab(browser, addresses[origin], viewport, **options) as tab:
            tab.page.goto(f"{tab.base}{name}.html{fragment}")
            bench = Bench(tab.page)
            bench.tab = tab
            yield bench
            assert tab.problems == []

    return opened


@pytest.fixture
def bench(opened):
    with opened() as bench:
        yield bench
