"""The workbench in Chromium: from an edit until the page has been laid out and painted."""

import itertools
import statistics
import sys
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from timing import shown

import snl_helpers as snl
from snl_helpers._classroom import links

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "_build/html/book/play.html"
VIEWS = [
    ("with the length's chart", []),
    ("shaded, with three charts in view", ["Position", "Which die wins?", "Full screen"]),
]
#: An edit begins a frame, and a message posted from it arrives once that frame is painted.
TIMED = """async (kind) => {
  const board = document.querySelector(".snl-surface");
  const squares = document.querySelector("[data-panel=size] input");
  const [size, pointerType] = [+squares.value, "mouse"];
  const edits = {
    drag(k) {
      const box = board.querySelector(`[data-square="${12 + k}"]`).getBoundingClientRect();
      const at = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, isPrimary: true};
      return () => board.dispatchEvent(new PointerEvent("pointermove", {...at, pointerType}));
    },
    length: (k) => () => {
      squares.value = size - 1 - (k % 30);
      squares.dispatchEvent(new Event("input"));
    },
  };
  const times = [];
  for (let k = 0; k < 60; k++) {
    const edit = edits[kind](k);
    await new Promise((done) => setTimeout(done, 30));
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    edit();
    const {port1, port2} = new MessageChannel();
    await new Promise((done) => { port1.onmessage = done; port2.postMessage(0) });
    times.push((performance.now() - began) / 1000);
  }
  return times;
}"""

#: Each edit swaps a row's first two entries, so that the chain is solved afresh.
CHAIN_TIMED = """async () => {
  const boxes = [...document.querySelectorAll(".snl-matrix tbody tr")].map((row) =>
    [...row.querySelectorAll("input")].slice(1));
  const type = (box, text) => { box.value = text; box.dispatchEvent(new Event("input")) };
  const times = [];
  for (let k = 0; k < 60; k++) {
    const [a, b] = boxes[k % boxes.length].slice(k % 5);
    const first = a.value;
    type(a, b.value);
    await new Promise((done) => setTimeout(done, 30));
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    type(b, first);
    const {port1, port2} = new MessageChannel();
    await new Promise((done) => { port1.onmessage = done; port2.postMessage(0) });
    times.push((performance.now() - began) / 1000);
  }
  return times;
}"""


def report(job, times):
    slow = shown(statistics.quantiles(times, n=10)[-1])
    print(
        f"| {job} (9 edits in 10 within {slow}) | {shown(statistics.median(times))} | | | |",
        flush=True,
    )


def live_chain(browser, viewport):
    """Every state leads to every other, with a different denominator in each row."""
    for n, most, presses in [(8, 9, []), (12, 9, []), (12, 10**9, ["Classes", "Powers"])]:
        counts = np.random.default_rng(n).integers(1, most, (n, n), endpoint=True)
        link = snl.Workbench(snl.Chain.from_counts(counts, goal=0)).link
        page = browser.new_page(viewport=viewport)
        page.goto(f"{PAGE.parent.as_uri()}/{link}")
        for name in presses:
            page.get_by_role("button", name=name).click()
        law = page.locator("[data-result=stationary]")
        before = law.get_attribute("data-value")
        times = page.evaluate(CHAIN_TIMED)
        if law.get_attribute("data-value") == before:
            sys.exit("The live chain did not follow the edits.")
        page.close()
        how = "ten-digit denominators and every result open" if presses else "every arrow"
        report(f"Live chain, {n} states, with {how}", times)


def workbench():
    sys.path[:0] = [str(ROOT / "tests/site"), str(ROOT / "book")]
    from benches import Bench
    from browsing import PROJECTOR
    from tools.printing import find_browser  # the whole browser, which is what a reader has

    if not (PAGE.exists() and find_browser()):
        sys.exit("Timing the workbench needs Chromium, and the site: run `make book`.")
    classic = snl.boards.CLASSIC.jumps.items()
    fourfold = snl.Board(400, {a + k: b + k for a, b in classic for k in range(0, 400, 100)})
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for board, (how, presses) in itertools.product([snl.boards.CLASSIC, fourfold], VIEWS):
            times = []
            for kind in ("drag", "length"):
                page = browser.new_page(viewport=PROJECTOR)
                page.goto(f"{PAGE.as_uri()}#{links.write(snl.Game(board))}")
                bench = Bench(page)
                bench.press(*presses)
                if "Position" in presses:
                    bench.root.get_by_label("Shade the board by").select_option("remaining")
                if kind == "drag":
                    bench.hold(90, 89)
                before = bench.value("mean")
                times += page.evaluate(TIMED, kind)
                if bench.value("mean") == before:
                    sys.exit(f"The workbench did not follow a change of {kind}.")
                page.close()
            report(f"Workbench, {board.size} squares, {how}", times)
        live_chain(browser, PROJECTOR)
