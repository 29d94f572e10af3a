"""Handling a workbench as a reader does."""

import pytest
from browsing import PHONE
from playwright.sync_api import expect

import snl_helpers as snl

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


def load_dice(bench, faces, sides=6):
    """Make the page's next random numbers give these faces."""
    numbers = [(face - 0.5) / sides for face in faces]
    bench.page.evaluate("numbers => { Math.random = () => numbers.shift() }", numbers)


class Bench:
    """The workbench inside some part of a page."""

    def __init__(self, place):
        self.root = place.locator(".snl-bench:not(.snl-chain)")
        self.page = self.root.page
        self.board = self.root.locator(".snl-surface")
        self.status = self.root.locator(".snl-message").get_by_role("status")
        self.problem = self.root.get_by_role("alert")

    def press(self, *names):
        for name in names:
            self.root.get_by_role("button", name=name, exact=True).click()

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def centre(self, square):
        """Where a square is on the screen. None stands for a place just off the board."""
        box = self.board.locator(f"[data-square='{square or 0}']").bounding_box()
        across = 0.5 if square is not None else 3
        return {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}

    def hold(self, *squares):
        """Press the mouse on the first square and carry it over the rest, without letting go."""
        self.board.scroll_into_view_if_needed()
        self.page.mouse.move(**self.centre(squares[0]))
        self.page.mouse.down()
        for square in squares[1:]:
            self.page.mouse.move(**self.centre(square), steps=2)

    def drag(self, *squares):
        self.hold(*squares)
        self.page.mouse.up()

    def swipe(self, start, end):
        """A real touch, between squares or points, which the browser may take for a scroll."""
        a, b = (each if isinstance(each, dict) else self.centre(each) for each in (start, end))
        session = self.page.context.new_cdp_session(self.page)
        for k in range(9):
            point = {axis: a[axis] + (b[axis] - a[axis]) * k / 8 for axis in "xy"}
            kind = "touchMove" if k else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            self.page.wait_for_timeout(20)
        self.page.wait_for_timeout(150)  # or it would be a fling, which swallows the next tap
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(self, square):
        self.board.locator(f"[data-square='{square}']").evaluate(
            "e => e.scrollIntoView({block: 'center', behavior: 'instant'})"
        )
        self.page.touchscreen.tap(**self.centre(square))

    def value(self, name):
        return float(self.root.locator(f"[data-result={name}]").get_attribute("data-value"))

    def jumps(self):
        drawn = self.board.locator("[data-jump]").evaluate_all(
            "all => all.map(e => e.dataset.jump)"
        )
        return dict(tuple(map(int, pair.split("-"))) for pair in drawn)

    def shows(self, board, **rules):
        """The page draws this board, and gives the package's five numbers for it."""
        length = snl.Game(board, **rules).length
        expect(self.board.locator("[data-jump]")).to_have_count(len(board.jumps))
        expect(self.root.locator("[data-value=NaN]")).to_have_count(0)
        assert self.jumps() == board.jumps
        found = [self.value(name) for name in ("mean", "median", "q99", "shortest", "finish")]
        expected = [length.mean, *length.quantile([0.5, 0.99]), length.shortest]
        assert found == pytest.approx([*expected, length.finish_probability], rel=1e-9)


class LiveChain(Bench):
    """The live chain inside some part of a page."""

    def __init__(self, place):
        self.root = place.locator(".snl-chain")
        self.page = self.root.page
        self.problem = self.root.get_by_role("alert")

    def entry(self, start, end):
        return self.root.locator(".snl-matrix").get_by_label(f"From {start} to {end}", exact=True)

    def state(self, place):
        return self.root.locator(f"[data-state='{place}']")

    def results(self):
        return self.root.evaluate(
            """root => Object.fromEntries([...root.querySelectorAll("[data-result]")].map(
              ({dataset}) => [dataset.result, JSON.parse(dataset.value)]))"""
        )
