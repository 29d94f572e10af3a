"""The kernel's widgets as Colab shows them: in a frame that fits its content, with no theme."""

from benches import Bench, LiveChain
from browsing import new_tab
from playwright.sync_api import expect

import snl_helpers as snl

START = """async (state) => {
  document.head.append(Object.assign(document.createElement("style"), {textContent: state._css}));
  const script = await import(`data:text/javascript,${encodeURIComponent(state._esm)}`);
  const model = {get: (name) => state[name], set() {}, save_changes() {}, on() {}};
  script.default.initialize({model});
  script.default.render({model, el: document.body});
}"""
#: With no origin of its own, it has no storage either, and may send no form.
FRAME = """<iframe sandbox="allow-scripts" style="width: 1000px; height: 100px"
  srcdoc="<body style='background: #383838'>"></iframe>"""


def framed(tab, widget):
    tab.page.set_content(FRAME)
    frame = tab.page.frames[1]
    frame.evaluate(START, widget.get_state())
    return frame


def test_the_board_keeps_its_size_and_has_its_own_background(browser):
    with new_tab(browser, "about:") as tab:
        bench = Bench(framed(tab, snl.Workbench(snl.Game(snl.boards.CLASSIC))._widget))
        bench.shows(snl.boards.CLASSIC)
        assert bench.board.bounding_box()["width"] > 400
        expect(bench.root).to_have_css("background-color", "rgb(255, 255, 255)")
        assert tab.problems == []


def test_a_box_judges_there(browser):
    with new_tab(browser, "about:") as tab:
        frame = framed(tab, snl.Question("Mean of a <b>die</b>", 3.5).widget())
        frame.get_by_label("Mean of a <b>die</b>").fill("7/2")
        frame.get_by_role("button", name="Check").click()
        expect(frame.locator("output")).to_have_text("Right.")
        expect(frame.locator(".snl-question")).to_have_css("background-color", "rgb(255, 255, 255)")
        assert tab.problems == []


def test_the_live_chain_solves_there_and_saves_itself_as_a_page(browser, tmp_path):
    widget = snl.Workbench(snl.Chain([[0.8, 0.2], [0.5, 0.5]]), show="share")._widget
    with new_tab(browser, "about:") as tab:
        assert LiveChain(framed(tab, widget)).results()["stationary"] == ["5/7", "2/7"]
        tab.page.set_content("<body>")
        tab.page.evaluate(START, widget.get_state())
        with tab.page.expect_download() as saved:
            LiveChain(tab.page).press("Save as a web page")
        saved.value.save_as(tmp_path / "chain.html")
        assert tab.problems == []
    with new_tab(browser, tmp_path.as_uri()) as friend:
        friend.page.goto(f"{friend.base}/chain.html")
        assert LiveChain(friend.page).results()["stationary"] == ["5/7", "2/7"]
