"""Lesson 1 in a real JupyterLab, as a student works it over two sittings."""

import json
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from benches import Bench, LiveChain
from browsing import PROJECTOR, new_tab
from labs import PANEL, cell_with, cells_of, move_the_slider, run_all, run_cell, wait_for_kernel
from lessons import sources
from playwright.sync_api import expect

import snl_helpers as snl

ADDRESS = r"http://127\.0\.0\.1:[1-9]\d*/"  # the system picks the port
BOX = '"Mean length, as a fraction"'
LESSON = "notebooks/lesson.ipynb"
MAKE = "bench = snl.Workbench(snl.Game(snl.Board(30)))\nbench"
DRAWN = {"board": snl.Board(30, {3: 22, 15: 10}), "again": 6}
READ = "print(repr(bench.game.board), bench.link)"
SET = "if bench.game.board.jumps:\n    bench.game = snl.Game(snl.Board(40, {5: 2}))"


@pytest.fixture
def lab(browser_path, tmp_path):
    """The address and token of a JupyterLab started as `make lab` does. It holds lesson 1,
    without its outputs, and with a cell in which a student has rebound its names, and three that
    make, read and set a workbench."""
    lesson = sources.read(sources.LESSONS[0])
    for cell in sources.cells(lesson, "code"):
        cell.outputs, cell.execution_count = [], None
    exercises = next(k for k, cell in enumerate(lesson.cells) if "## Exercises" in cell.source)
    rebinding = "game = pmf = P = sum = len = list = np = plt = None"
    lesson.cells.insert(exercises, nbformat.v4.new_code_cell(rebinding))
    lesson.cells += map(nbformat.v4.new_code_cell, [MAKE, READ, SET])
    for folder in ("notebooks", "book"):
        (tmp_path / folder).mkdir()
    nbformat.write(lesson, tmp_path / LESSON)
    shutil.copy(sources.ROOT / "book/symbols.md", tmp_path / "book")
    make_lab = re.search(r"jupyter lab (.*)", (sources.ROOT / "Makefile").read_text("utf-8"))

    token = secrets.token_hex(16)
    folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"]
    folders += ["JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"]
    private = {f"{folder}_DIR": str(tmp_path / folder) for folder in folders}
    command = [
        *(sys.executable, "-m", "jupyterlab", *shlex.split(make_lab[1])),
        *("--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"),
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    log = tmp_path / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            command, cwd=tmp_path, env=os.environ | private, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + 120
        while not (address := re.search(ADDRESS, log.read_text(errors="replace"))):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield address[0], token
    finally:
        server.terminate()  # it shuts down its kernels
        server.wait(timeout=60)


def play_the_slider(page):
    cell = cell_with(page, "snl.Slider(")
    readout = cell.locator(".widget-readout")
    start = int(readout.inner_text())
    cell.get_by_role("button", name="Play").click()
    page.wait_for_function(
        "([e, n]) => +e.textContent > n", arg=[readout.element_handle(), start + 1]
    )
    cell.get_by_role("button", name="Pause").click()
    cell.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    assert 550 < cell.locator(".snl-live img").bounding_box()["height"] < PROJECTOR["height"]
    cell.get_by_role("button", name="Leave full screen").click()
    page.wait_for_function("!document.fullscreenElement")


def draw_a_board(page):
    """What is drawn reaches Python, and no key leaks out."""
    count = len(cells_of(page))
    bench = Bench(cell_with(page, MAKE))
    bench.drag(3, 22)
    for key in ["ArrowDown", "Enter", "ArrowDown", "Enter", "d", "d", "b"]:
        bench.board.press(key)
    bench.press("Rules")
    bench.root.get_by_label("Roll again").select_option("6")
    bench.shows(**DRAWN)
    assert len(cells_of(page)) == count
    python_has(page, "Board(30, {3: 22, 15: 10}) play.html#size=30&jumps=3-22,15-10")
    return Bench(cell_with(page, MAKE))


def python_has(page, words):
    expect(run_cell(page, READ)).to_contain_text(words)


def save_by_keys(control, path, words):
    """Press Ctrl+S on a control, once the notebook holds these words, until the file does."""
    page = control.page
    page.wait_for_function(f"words => {PANEL}.model.toString().includes(words)", arg=words)
    assert words not in path.read_text("utf-8")
    control.press("Control+s")
    page.wait_for_function(f"!{PANEL}.model.dirty")
    assert words in path.read_text("utf-8")


def send_it_to_a_friend(bench, tmp_path):
    bench.press("Share")
    with bench.page.expect_download() as saved:
        bench.press("Save as a web page")
    saved.value.save_as(tmp_path / "board.html")
    with new_tab(bench.page.context.browser, tmp_path.as_uri()) as friend:
        friend.page.goto(f"{friend.base}/board.html")
        Bench(friend.page).shows(**DRAWN)
        assert friend.problems == []


def use_the_box(page):
    cell = cell_with(page, BOX)
    box = cell.locator(".snl-live input")
    box.fill("2 10/27")
    box.press("Enter")
    expect(cell.locator(".snl-live")).to_contain_text("Right.")
    box.fill("2.37")
    expect(cell.locator(".snl-live")).not_to_contain_text("Right.")
    cell.get_by_role("button", name="Check").click()
    expect(cell.locator(".snl-live")).to_contain_text("exact fraction")
    expect(cell.locator(".snl-still")).to_be_hidden()
    return box


def predict(page):
    cell = cell_with(page, "snl.Prediction(")
    below = page.locator(".jp-Cell:has(.snl-waiting.snl-in-view) + .jp-Cell").first
    expect(below).to_have_css("filter", "blur(9px)")
    index = below.get_attribute("data-windowed-list-index")
    cell.get_by_role("button", name="Just show me").click()
    below = page.locator(f".jp-Cell[data-windowed-list-index='{index}']")
    expect(below).to_have_css("filter", "none")
    expect(cell.locator(".snl-live")).to_contain_text("The answer:")
    page.wait_for_function(f"{PANEL}.model.toString().includes('The answer: <b>')")


def test_a_lesson_is_worked_saved_and_reopened(lab, browser, tmp_path):
    address, token = lab
    with new_tab(browser, address, PROJECTOR) as tab:
        page = tab.page
        page.set_default_timeout(60_000)
        page.goto(f"{address}lab/tree/{LESSON}?token={token}")
        wait_for_kernel(page)
        run_all(page)
        assert "29.0476" in json.dumps(cells_of(page))
        room = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        assert move_the_slider(page).locator(".snl-live").bounding_box()["height"] <= room
        play_the_slider(page)
        predict(page)
        save_by_keys(use_the_box(page), tmp_path / LESSON, "Your answer: 2.37")
        bench = draw_a_board(page)
        save_by_keys(bench.board, tmp_path / LESSON, "again=6\\")
        send_it_to_a_friend(bench, tmp_path)

        # A restart leaves the widgets on the page, with nothing behind them.
        page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        cell = cell_with(page, BOX)
        expect(cell.get_by_text("To wake this box")).to_be_visible()
        expect(cell.locator(".snl-live")).to_be_hidden()

        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        page.reload()
        wait_for_kernel(page)
        for kind, words in [
            (BOX, "Your answer: 2.37 That is rounded."),
            (MAKE, "size=30&jumps=3-22,15-10&dice=1d6&finish=exact&again=6"),
            ("snl.Slider(", ""),
        ]:
            cell = cell_with(page, kind)
            expect(cell.get_by_text("model not found")).to_have_count(1)
            expect(cell.get_by_text("model not found")).to_be_hidden()
            expect(cell.get_by_text("To wake")).to_be_visible()
            cell.locator(".snl-still").scroll_into_view_if_needed()  # or it has no inner text
            expect(cell.locator(".snl-still")).to_contain_text(words, use_inner_text=True)
        expect(cell.locator("img:visible")).to_have_count(1)
        expect(cell.locator("p:has-text('To wake') + img")).to_be_visible()  # so it is read first

        # Do as that line says. The answer comes back, and the board is offered.
        run_all(page)
        page.wait_for_function(f"{PANEL}.model.toString().includes('Your answer: 2.37')")
        page.wait_for_function(f"{PANEL}.model.toString().includes('that you drew before')")
        expect(cell_with(page, READ)).to_contain_text("Board(30) play")
        move_the_slider(page)
        cell = cell_with(page, BOX)
        expect(cell.locator(".snl-live input")).to_have_value("2.37")
        expect(cell.locator(".snl-live")).to_contain_text("exact fraction")
        bench = Bench(cell_with(page, MAKE))
        bench.shows(snl.Board(30))
        bench.press("Restore my board")
        bench.shows(**DRAWN)
        bench.press("Reset")
        bench.shows(snl.Board(30))
        bench.press("Undo")
        python_has(page, "Board(30, {3: 22, 15: 10})")
        run_cell(page, SET)
        Bench(cell_with(page, MAKE)).shows(snl.Board(40, {5: 2}))

        cell_with(page, "## Exercises").get_by_role("link", name="glossary").click()
        expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("Symbols and glossary")


def write_lesson(folder, *cells):
    notebook = sources.read(folder / LESSON)
    notebook.cells = list(map(nbformat.v4.new_code_cell, ["import snl_helpers as snl", *cells]))
    nbformat.write(notebook, folder / LESSON)


@contextmanager
def sitting(lab, browser):
    """The lesson, run by a new kernel in a browser that has never seen it."""
    address, token = lab
    with new_tab(browser, address, PROJECTOR) as tab:
        tab.page.goto(f"{address}lab/tree/{LESSON}?token={token}")
        wait_for_kernel(tab.page)
        run_all(tab.page)
        yield tab.page
        tab.page.evaluate(f"{PANEL}.sessionContext.shutdown()")


def test_saved_work_comes_back_in_a_browser_that_never_saw_it(lab, browser, tmp_path):
    write_lesson(tmp_path, 'snl.Question("Mean", 3.5)', MAKE)
    with sitting(lab, browser) as page:
        box = cell_with(page, "snl.Question(").locator(".snl-live input")
        box.fill("7/2")
        box.press("Enter")
        bench = Bench(cell_with(page, MAKE))
        bench.drag(3, 22)
        save_by_keys(bench.board, tmp_path / LESSON, "jumps=3-22")
    with sitting(lab, browser) as page:
        expect(cell_with(page, "snl.Question(").locator(".snl-live input")).to_have_value("7/2")
        expect(page.locator(".snl-live output")).to_have_text("Right.")
        bench = Bench(cell_with(page, MAKE))
        bench.shows(snl.Board(30))
        bench.drag(4, 9)  # without heeding the offer
        bench.press("Undo", "Undo")
        bench.shows(snl.Board(30, {3: 22}))
        bench.press("Redo", "Restore my board")
        bench.shows(snl.Board(30, {3: 22}))


def test_a_chain_is_edited_read_by_python_saved_and_offered_again(lab, browser, tmp_path):
    make = "bench = snl.Workbench(snl.Chain([[0.8, 0.2], [0.5, 0.5]]))\nbench"
    read = "print(*bench.chain.exact.stationary)"
    write_lesson(tmp_path, make, read)
    with sitting(lab, browser) as page:
        chain = LiveChain(cell_with(page, make))
        chain.entry(0, 0).fill("0.75")
        chain.entry(0, 1).fill("0.25")
        save_by_keys(chain.entry(0, 1), tmp_path / LESSON, "P=0.75,0.25")
        expect(run_cell(page, read)).to_contain_text("2/3 1/3")
    with sitting(lab, browser) as page:
        chain = LiveChain(cell_with(page, make))
        assert chain.results()["stationary"] == ["5/7", "2/7"]
        chain.press("Restore my chain")
        expect(run_cell(page, read)).to_contain_text("2/3 1/3")
