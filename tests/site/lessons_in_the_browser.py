"""Every lesson, and an assignment, run in the built site's own JupyterLite: `make test-lite`.

Python itself comes from the network, or from the copy of Pyodide that SNL_PYODIDE names. That is
why `make test` leaves this file out.
"""

import csv
import json
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browsing import NO_OTHER_HOST, PROJECTOR
from course.issuing.key import read_key
from course.questions import BANK
from labs import PANEL, cell_with, cells_of, command, move_the_slider, run_all
from lessons import running, sources
from playwright.sync_api import expect, sync_playwright

PYODIDE = os.environ.get("SNL_PYODIDE")
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


class Site(SimpleHTTPRequestHandler):
    """The site as it is built, but with a handle for tests, and perhaps with its own Pyodide."""

    def translate_path(self, path):
        if PYODIDE and path.startswith("/lite/pyodide/"):
            return str(Path(PYODIDE, Path(super().translate_path(path)).name))
        return super().translate_path(path)

    def do_GET(self):
        if self.path.partition("?")[0] != "/lite/jupyter-lite.json":
            return super().do_GET()
        settings = json.loads(Path(self.translate_path(self.path)).read_bytes())
        data = settings["jupyter-config-data"]
        data["exposeAppInBrowser"] = True
        if PYODIDE:
            data["litePluginSettings"][KERNEL]["pyodideUrl"] = "./pyodide/pyodide.mjs"
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(settings).encode())

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def lite(site, browser_path):
    """A browser, and JupyterLite's address."""
    if PYODIDE and not Path(PYODIDE, "pyodide.mjs").is_file():
        pytest.exit(f"SNL_PYODIDE is {PYODIDE}, which has no pyodide.mjs. Correct it, or unset it.")
    expect.set_options(timeout=60_000)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=site))
    with server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        arguments = NO_OTHER_HOST if PYODIDE else []
        browser = playwright.chromium.launch(executable_path=browser_path, args=arguments)
        yield browser, f"http://127.0.0.1:{server.server_port}/lite/lab/index.html"
        browser.close()
        server.shutdown()


@pytest.fixture
def page(lite):
    browser, address = lite
    with browser.new_context(viewport=PROJECTOR, base_url=address) as context:
        context.set_default_timeout(300_000)
        yield context.new_page()


def wait_for_kernel(page):
    """This kernel does not say that it is idle until it has run something."""
    page.wait_for_function(f"!!{PANEL}?.sessionContext?.session?.kernel")


def text_of(cell):
    """All that a cell printed or showed as text. A picture's size depends on the backend."""
    parts = [
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell["outputs"]
    ]
    return re.sub(r"<Figure size \S+", "<Figure", "".join(map("".join, parts)))


@pytest.mark.parametrize("path", sources.LESSONS, ids=sources.name)
def test_a_lesson_gives_its_stored_text_and_its_controls_work(page, path):
    page.goto(f"?path=notebooks/{path.name}")
    wait_for_kernel(page)
    run_all(page)
    found = {cell["id"]: text_of(cell) for cell in cells_of(page) if cell["cell_type"] == "code"}
    stored = {cell.id: text_of(cell) for cell in sources.cells(sources.read(path), "code")}
    assert found == {"install": ""} | stored

    if running.run(path).sliders:
        move_the_slider(page)
    answer = running.run(path).questions[0]._rules.answer
    typed = "; ".join(map(str, answer)) if isinstance(answer, tuple) else str(answer)
    cell = cell_with(page, "snl.Question(")
    cell.locator(".snl-live input").fill(typed)
    cell.get_by_role("button", name="Check").click()
    expect(cell.locator(".snl-live output")).to_have_text("Right.")
    page.wait_for_function(f"{PANEL}.model.toString().includes('Your answer: {typed}')")


def test_an_assignment_is_uploaded_worked_downloaded_and_marked(page, tmp_path):
    def course_command(name, *arguments):
        subprocess.run(
            [sys.executable, sources.ROOT / "book" / name, *arguments], cwd=tmp_path, check=True
        )

    lessons = {str(task.lesson) for task in BANK}
    (tmp_path / "class.csv").write_text("Name,ID\nStudent One,1001\n")
    course_command("class_boards.py", "class.csv", "boards", "--seed", "x", "--lessons", *lessons)
    [issued] = (tmp_path / "boards").glob("*.ipynb")
    page.goto("")
    page.locator(".jp-Launcher").wait_for()
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(issued)
    page.locator(".jp-DirListing-item", has_text=issued.stem).dblclick()
    wait_for_kernel(page)

    # The student runs the line that the notebook gives, and then the worked solutions' own code.
    [line] = re.findall(r"`(%pip .+)`", sources.read(issued).cells[0].source)
    key = read_key(tmp_path / "boards-answer-key.csv")
    cells = f"{PANEL}.model.sharedModel"
    for number, task in enumerate(key.tasks, 1):
        entry = key.entries[0]
        worked = task.solution(entry.board).code or f"result = {entry.answers[number - 1]}"
        code = f"{worked}\nsnl.answer({number}, result)"
        page.evaluate(f"code => {cells}.cells[{3 * number + 1}].setSource(code)", code)
    page.evaluate(f"source => {{ {cells}.insertCell(1, {{cell_type: 'code', source}}) }}", line)
    run_all(page)
    page.evaluate(f"{PANEL}.context.save()")
    with page.expect_download() as saved:
        command(page, "docmanager:download")
    saved.value.save_as(tmp_path / "in" / issued.name)

    course_command("mark.py", "boards-answer-key.csv", "in")
    with (tmp_path / "in-marks.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["Total"]) for row in csv.DictReader(file)] == [len(BANK)]
