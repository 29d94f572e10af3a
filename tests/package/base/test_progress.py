"""The progress bar, with a pretend shell and a clock that moves only when told to."""

import itertools
import re
import sys
from types import SimpleNamespace

import IPython
import IPython.display
import pytest

import snl_helpers as snl
from snl_helpers._base import progress as module
from snl_helpers._base import site_build
from snl_helpers._base.progress import PATIENCE, REDRAW, progress

from ..support import Page


class Notebook:
    """`shown` lists what the cell's outputs have held, and `outputs` counts those outputs."""

    def __init__(self):
        self.now, self.shown, self.outputs = 1_000.0, [], 0

    def display(self, bundle, raw, display_id):
        self.outputs += 1
        self.update(bundle, raw)
        return self

    def update(self, bundle, raw):
        assert raw
        self.shown.append(bundle)

    def work(self, steps, label="Working"):
        """Each step is the seconds that pass and the share that is then reported."""
        with progress(label) as report:
            for seconds, share in steps:
                self.now += seconds
                report(share)


@pytest.fixture
def notebook(monkeypatch):
    fake = Notebook()
    monkeypatch.delenv(site_build.BUILD_VARIABLE, raising=False)
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=object()))
    monkeypatch.setattr(IPython.display, "display", fake.display)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: fake.now))
    return fake


SLOW = [(2 * PATIENCE, 0.25), (2 * PATIENCE, 0.5)]


def test_slow_work_shows_one_bar_that_begins_and_ends_empty(notebook):
    notebook.work(SLOW)
    first, *bars, last = notebook.shown
    assert (first, last, notebook.outputs) == ({}, {}, 1)
    assert [bar["text/plain"] for bar in bars] == ["Working: 25%", "Working: 50%"]
    values = [re.search('<progress value="(.*?)"', bar["text/html"])[1] for bar in bars]
    assert list(map(float, values)) == [0.25, 0.5]


def test_quick_work_shows_nothing(notebook):
    notebook.work([(0.4 * PATIENCE, 0.5), (0.4 * PATIENCE, 1)])
    assert notebook.shown == []


def test_reports_in_quick_succession_are_not_all_drawn(notebook):
    notebook.work([(2 * PATIENCE, 0.1), (0.6 * REDRAW, 0.2), (0.6 * REDRAW, 0.3)])
    assert [bar["text/plain"] for bar in notebook.shown if bar] == ["Working: 10%", "Working: 30%"]


@pytest.mark.parametrize("place", ["no IPython", "a script", "a terminal", "the book's build"])
def test_nothing_is_shown_outside_a_live_notebook(place, notebook, monkeypatch, capsys):
    if place == "no IPython":
        monkeypatch.delitem(sys.modules, "IPython")
    elif place == "the book's build":
        monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    else:
        shell = None if place == "a script" else SimpleNamespace()
        monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    notebook.work(SLOW)
    assert notebook.shown == []
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_one_line_that_is_wiped_at_the_end(notebook, monkeypatch, capsys):
    monkeypatch.setattr(IPython, "get_ipython", lambda: None)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    notebook.work(SLOW)
    lines = capsys.readouterr().err.split("\r")
    assert [line.strip() for line in lines] == ["Working: 25%", "Working: 50%", "", ""]


def test_a_step_of_a_larger_job_has_no_bar_of_its_own(notebook):
    with progress("The whole job"):
        notebook.work(SLOW)
    assert notebook.shown == []


def test_the_label_stays_text(notebook):
    label = "<b>d6</b> &amp; d8"
    notebook.work(SLOW, label)
    page = Page(notebook.shown[1]["text/html"])
    assert (page.tags, page.text.strip()) == (["label", "progress"], label)


def test_an_interruption_clears_the_bar(notebook):
    def steps():
        yield SLOW[0]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        notebook.work(steps())
    assert [bool(bundle) for bundle in notebook.shown] == [False, True, False]


@pytest.mark.parametrize(
    "call",
    [
        lambda: snl.duel_table(snl.Board(9), [2, 3, 4]),
        lambda: snl.best_die(snl.Board(9), by="mean"),
        lambda: snl.duel_by_length(6, "2d6", 30),
        lambda: snl.best_die_by_length(30),
        lambda: snl.best_faces(snl.boards.FIVE_BY_FIVE, 5),
        lambda: snl.stuck_limit("5d6"),
    ],
    ids=[
        "duel_table",
        "best_die",
        "duel_by_length",
        "best_die_by_length",
        "best_faces",
        "stuck_limit",
    ],
)
def test_long_computations_report_a_rising_share(call, notebook, monkeypatch):
    monkeypatch.setattr(module.time, "monotonic", itertools.count(step=2 * PATIENCE).__next__)
    call()
    first, *later = notebook.shown
    *bars, last = later[: later.index({}) + 1]  # a later stage may have a bar of its own
    shares = [int(re.search(r"(-?\d+)%$", bar["text/plain"])[1]) for bar in bars]
    assert first == last == {}
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 90 < shares[-1] <= 100


def test_each_of_several_sweeps_has_a_label_of_its_own(notebook, monkeypatch):
    monkeypatch.setattr(module.time, "monotonic", itertools.count(step=2 * PATIENCE).__next__)
    for a, b in itertools.combinations(["1d6", "2d6", "3d6"], 2):
        snl.duel_by_length(a, b, 30)
    assert len({bar["text/plain"].partition(":")[0] for bar in notebook.shown if bar}) == 3
