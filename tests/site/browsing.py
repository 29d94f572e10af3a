"""Finding the system's browser, and watching what a page does in it."""

import re
from contextlib import contextmanager

from tools import printing

NO_BROWSER = (
    "No browser was found. Install Chromium (on Debian, `sudo apt-get install "
    "chromium-headless-shell`), or set SNL_BROWSER to the path of Chrome or Chromium."
)
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
PROJECTOR = {"width": 1280, "height": 720}
#: These hold for workers too, whose requests a tab's own rules may not see.
NO_OTHER_HOST = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def find_browser():
    """The headless shell if it is there: it builds no window for a tab, so it is much quicker."""
    return printing.find_browser(("chromium-headless-shell", *printing.BROWSERS))


class Tab:
    """A page, with a record of its requests and of all that has gone wrong in it."""

    def __init__(self, page, base):
        self.page, self.base = page, base
        self.requests, self.problems = [], []
        page.on("request", self.requested)
        page.on("requestfailed", lambda r: self.problems.append(f"{r.failure}: {r.url}"))
        page.on("response", self.answered)
        page.on("pageerror", lambda error: self.problems.append(f"JavaScript error: {error}"))
        page.on("console", self.logged)

    def requested(self, request):
        if request.url.startswith(self.base):
            self.requests.append(request.url)
        elif not request.url.startswith(("data:", "blob:")):
            self.problems.append(f"Request outside the site: {request.url}")

    def answered(self, response):
        if response.status >= 400:
            self.problems.append(f"Status {response.status}: {response.url}")

    def logged(self, message):
        if message.type == "error":
            self.problems.append(f"Console error: {message.text}")

    def open(self, name):
        self.page.goto(f"{self.base}{name}.html")
        self.settle()

    def settle(self):
        """Wait until any maths is typeset and the fonts have loaded."""
        self.page.wait_for_load_state()
        self.page.evaluate(
            "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
        )

    def unfold(self):
        self.page.evaluate(
            "document.querySelectorAll('article details').forEach(d => d.open = true)"
        )
        self.settle()


@contextmanager
def new_tab(browser, base, viewport=DESKTOP, **options):
    """A tab with an empty cache. A request to another host is recorded, but never sent."""
    context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
    try:
        yield Tab(context.new_page(), base)
    finally:
        context.close()


def move(control, key):
    """Press a key on a range input, and if that moves it, wait for its new picture."""
    picture = control.locator("xpath=ancestor::div[@data-frames]/img")
    value, address = control.input_value(), picture.get_attribute("src")
    control.press(key)
    if control.input_value() != value:
        control.page.wait_for_function(
            "([img, old]) => img.getAttribute('src') !== old && img.complete && img.naturalWidth",
            arg=[picture.element_handle(), address],
        )
    return picture
