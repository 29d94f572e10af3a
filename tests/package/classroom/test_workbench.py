"""The Python side of the workbench. What happens in the page is tested in tests/site."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from IPython.utils.capture import capture_output

import snl_helpers as snl
from snl_helpers._base import site_build
from snl_helpers._classroom import frontend
from snl_helpers._classroom.question.typed_text import PATTERNS, REWRITES

from ..support import Page

LINK = (
    "play.html#size=60&jumps=3-20,15-41,38-9,55-30&dice=1d6&finish=exact"
    "&start=0&again=6&enter=6&chained=1"
)
LINKED = snl.Game(snl.Board(60, {3: 20, 15: 41, 38: 9, 55: 30}), again=6, enter=6, chained=True)
CLASSIC = snl.Game(snl.boards.CLASSIC)


@pytest.mark.parametrize(
    "game",
    [
        LINKED,
        snl.Game(snl.Board(400, {399: 0}), "3d30", "bounce", start=400),
        snl.Game(snl.Board(10), snl.Dice.from_faces([1, 2, 2, 1]), "overshoot", start=1),
    ],
    ids=repr,
)
def test_a_game_comes_back_from_its_link(game):
    assert snl.Workbench.from_link(snl.Workbench(game).link).game == game


@pytest.mark.parametrize(
    ("size", "dice", "words"),
    [
        (401, 6, "10 to 400 squares, not 401"),
        (9, 6, "10 to 400 squares, not 9"),
        (100, 31, "2 to 30 sides"),
        (100, 1, "2 to 30 sides"),
        (100, "4d6", "1 to 3 fair dice"),
        (100, snl.Dice.from_weights({1: 1, 2: 3}), "fair dice"),
        (100, snl.Dice.from_faces([0, 1, 2]), "numbered from 1"),
        (100, snl.Dice.from_faces([2, 3, 4]), "numbered from 1"),
    ],
)
def test_a_game_beyond_the_controls_is_refused_with_the_reason(size, dice, words):
    game = snl.Game(snl.Board(size), dice)
    with pytest.raises(ValueError, match=words):
        snl.Workbench(game)
    bench = snl.Workbench(CLASSIC)
    with pytest.raises(ValueError, match=words):
        bench.game = game
    assert bench.game is CLASSIC


def test_wrong_options_are_refused():
    with pytest.raises(TypeError, match="Game"):
        snl.Workbench(snl.boards.CLASSIC)
    for option in [{"show": "lenght"}, {"shade": "left"}, {"rival": 31}, {"players": 5}]:
        with pytest.raises(ValueError, match=str(*option.values())):
            snl.Workbench(CLASSIC, **option)


def test_an_edit_in_the_page_reaches_python_and_back():
    bench = snl.Workbench(CLASSIC)
    bench._widget.set_state({"link": LINK.partition("#")[2]})
    assert bench.game == LINKED
    bench.game = snl.Game(snl.Board(30, name="mine"))
    assert bench._widget.link == "size=30&dice=1d6&finish=exact"
    assert bench.game.board.name == "mine"


@pytest.mark.slow
def test_a_boards_name_stays_text_in_a_kernel_and_on_the_site(monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell

    name = '"></script><b>'
    bench = snl.Workbench(snl.Game(snl.Board(10, name=name), "2d6"))
    InteractiveShell.instance()
    try:
        with capture_output() as kernel:
            bench._ipython_display_()
        monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
        with capture_output() as site:
            bench._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    live, still = (output.data for output in kernel.outputs)
    assert frontend.WIDGET_VIEW in live
    assert "image/png" in still
    described = site.outputs[0].data["text/html"].removeprefix(frontend.OPENING)
    assert "<b>" not in still["text/html"] + described
    assert name in json.loads(described.removesuffix(frontend.CLOSING))["alt"]


@pytest.mark.slow
def test_a_drawn_game_is_saved_with_its_rules_and_so_is_one_that_is_only_offered(outputs):
    def saved():
        [code] = re.findall(r"snl\.Workbench\.from_link\(.+\)", outputs[1]["text/plain"])
        assert code in Page(outputs[1]["text/html"]).text
        return eval(code).game

    bench = snl.Workbench(CLASSIC)
    bench._ipython_display_()
    opening = outputs[1]
    assert "from_link" not in str(opening)
    bench._widget.set_state({"earlier": "size=20&jumps=3-9"})
    assert (saved(), bench.game) == (snl.Game(snl.Board(20, {3: 9})), CLASSIC)
    assert outputs[1]["image/png"] == opening["image/png"]
    bench._widget.set_state({"link": LINK.partition("#")[2]})
    assert saved() == LINKED
    assert outputs[1]["image/png"] != opening["image/png"]
    walls = ",".join(f"{k}-0" for k in range(1, 400) if k % 2)
    bench._widget.set_state({"link": f"size=400&dice=d2&jumps={walls}"})
    assert saved().board.size == 400


def test_boards_that_open_on_different_games_are_remembered_apart():
    games = [CLASSIC, CLASSIC, snl.Game(snl.boards.CLASSIC, again=6)]
    first, again, other = (snl.Workbench(game)._widget.name for game in games)
    assert first == again != other


def test_no_script_has_a_lookbehind_which_an_older_safari_cannot_parse():
    scripts = [*frontend.BUNDLES.glob("*.js"), *Path(__file__).parents[3].glob("book/static/*.js")]
    texts = [path.read_text("utf-8") for path in scripts] + [str([PATTERNS, REWRITES])]
    assert len(scripts) > 5
    assert not re.search(r"\(\?<[=!]", "".join(texts))


def test_the_script_is_under_100_kb():
    assert len(frontend.bundle("site-board.js").encode()) <= 100_000


PAIRS = snl.Chain([[1 / 3, 2 / 3], [0.985, 0.015]], names=[(0, 1), (1, 0)], goal=[(1, 0)])


def test_a_chain_is_edited_in_the_page_and_keeps_its_own_names():
    bench = snl.Workbench(PAIRS)
    assert bench.link.startswith("chain.html#P=1/3,2/3;0.985,0.015&names=%280%2C%201%29,")
    assert bench.chain is PAIRS
    bench._widget.set_state({"link": bench._widget.link.replace("1/3,2/3", "3/4,1/4")})
    assert (bench.chain.exact.mean, bench.chain.names) == (4, PAIRS.names)
    bench.chain = snl.Chain([[0, 1], [1, 0]])
    assert bench._widget.link == "P=0,1;1,0"


def test_floats_that_stand_for_no_fraction_are_kept_to_twelve_digits():
    P = np.random.default_rng(1).dirichlet(np.ones(12), size=12)
    shown = snl.Workbench.from_link(snl.Workbench(snl.Chain(P)).link).chain
    assert shown.matrix == pytest.approx(P, abs=1e-11)
    assert sum(shown.exact.stationary) == 1


@pytest.mark.slow
def test_a_chain_that_is_half_typed_is_saved_and_gives_no_chain(outputs):
    bench = snl.Workbench(PAIRS)
    bench._ipython_display_()
    for row, words in [("1/2,1/3", "sums to 5/6"), ("%3Cb%3E,0", "'<b>', which is not a chance")]:
        bench._widget.set_state({"link": f"P={row};0,0"})
        [code] = re.findall(r"snl\.Workbench\.from_link\(.+\)", outputs[1]["text/plain"])
        assert eval(code).link == bench.link
        assert "<b>" not in outputs[1]["text/html"]
        with pytest.raises(ValueError, match=words):
            bench.chain  # noqa: B018


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: snl.Workbench([[0, 1], [1, 0]]), TypeError, r"snl.Chain\(P\)"),
        (lambda: snl.Workbench(CLASSIC.chain), ValueError, "2 to 12 states, not 101"),
        (lambda: snl.Workbench(snl.Chain(np.eye(2), names=[1, "1"])), ValueError, "of its own"),
        (lambda: snl.Workbench(snl.Chain(np.eye(2), initial=[0.5, 0.5])), ValueError, "start=0"),
        (lambda: snl.Workbench(snl.Chain.fit("aab")), ValueError, "never leave"),
        (lambda: snl.Workbench(PAIRS, players=2), ValueError, "no shade, rival or players"),
        (lambda: snl.Workbench(PAIRS, show="length"), ValueError, "hitting"),
        (lambda: snl.Workbench(PAIRS).game, AttributeError, "Use .chain"),
    ],
)
def test_a_chain_beyond_the_page_is_refused_with_the_remedy(call, error, words):
    with pytest.raises(error, match=words):
        call()
