"""The live board reads what it writes and what the lessons show, and never differs from Python."""

import json

import pytest
from lessons.sources import ROOT
from package.notation import test_notation as notation

import snl_helpers as snl
from snl_helpers._classroom import links
from snl_helpers._classroom.workbench import BOARDS

from .test_board import random_game

PRESENT = "size=100&jumps=50-2&dice=2d4&finish=bounce"
MINE = snl.Board(64, {3: 20, 15: 41, 38: 9})


def read(engine, texts):
    """The game in each text, or the words of its refusal."""
    found = engine("board", [[text, PRESENT, BOARDS["boards"]] for text in texts])
    return [links.read(each) if each.startswith("size=") else each for each in found]


def corpus(name):
    return json.loads((ROOT / "tests/package/notation" / name).read_bytes())


def test_it_reads_whatever_it_writes(engine):
    games = [random_game(seed) for seed in range(60)]
    texts, expected = [], []
    for game, out in zip(games, engine("study", list(map(links.write, games))), strict=True):
        texts += [out["python"], out["link"], f"https://example.org/play.html#{out['link']}"]
        texts += [out["csv"], out["typed"]]
        expected += [game] * 3 + [snl.Game(game.board, "2d4", "bounce")] * 2  # these hold no rules
    assert read(engine, texts) == expected


def test_it_reads_whatever_the_package_has_saved(engine):
    saved = [case for case in corpus("written-boards.json") if 10 <= case["size"] <= 400]
    assert len(saved) > 10
    boards = [snl.Board(case["size"], case["jumps"]) for case in saved]
    assert [game.board for game in read(engine, [case["text"] for case in saved])] == boards


def test_it_reads_the_lessons_forms_and_other_ordinary_ones(engine):
    texts = [
        "  size: 64\n  ladders: 3->20, 15->41\n  snakes:  38->9\n",
        'mine = snl.Board.parse("""\n size: 64\n ladders: 3->20, 15->41\n snakes: 38->9\n""")',
        "64 squares\nladders 3-20 and 15-41 # two\nsnake from 38 to 9.",
        "size 64\n(3,20), (15,41), (38, 9)",
        "size=64\n3 20, 15 41\r\n38,9",
        "snl.Board(64, {3: 20, 15: 41, 38: 9})",
        repr(snl.Board(64, MINE.jumps, name="Gran's 2-3")),
        "ladders = {3: 20, 15: 41}\nsnakes = {38: 9}\nboard = snl.Board(64, ladders | snakes)",
        "size;64;\nKind;To;From\nladder;20;3\n;;\nladder;41;15\nsnake;9;38",
        "sep=,\nMy board,\nsize,64\nstart,end\n3.0,20.0\n15.0,41.0\n38.0,9.0",
        '"size","64"\n"start","end"\n"3","20"\n"15","41"\n"38","9"',
    ]
    assert read(engine, texts) == [snl.Game(MINE, "2d4", "bounce")] * len(texts)


def test_it_reads_a_game_as_the_lessons_and_a_saved_still_write_one(engine):
    codes = [
        'snl.Game(snl.Board(60, {3: 20}), dice=8, finish="overshoot")',
        'snl.Game(snl.boards.CLASSIC, "2d6", again=7)',
        *(f"snl.Game(snl.boards.{name})" for name in ("MIT", "FREAKONOMETRICS", "FIVE_BY_FIVE")),
    ]
    assert read(engine, codes) == list(map(eval, codes))
    assert read(engine, ["board = snl.boards.MIT"])[0].board == snl.boards.MIT
    code = 'snl.Workbench.from_link("size=30&jumps=3-22&again=6")'
    assert read(engine, [code]) == [eval(code).game]


def test_what_it_reads_the_package_reads_in_the_same_way(engine):
    texts = [*notation.ACCEPTED, *(text for text, *_ in notation.REFUSED)]
    texts += [case["text"] for case in corpus("published-boards.json")]
    games = dict(zip(texts, read(engine, texts), strict=True))
    boards = {text: game.board for text, game in games.items() if isinstance(game, snl.Game)}
    assert len(boards) > 10
    assert {text: snl.Board.parse(text, board.size) for text, board in boards.items()} == boards


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4-14-20", "“4-14-20”"),
        ("4 14 17 7", "“4 14 17 7”"),
        ("4-14, 17", "“17”"),
        ("4.5-14", "“4.5-14”"),
        ("-4-14", "“-4-14”"),
        ("ladder 17-7", "goes down"),
        ("4-101", "4→101 is off a board of 100"),
        ("100-4", "cannot start on 100"),
        ("4-4", "leads to itself"),
        ("4-14, 4-15", "both to 14 and to 15"),
        ("size: 30\nsize: 40", "30 and 40"),
        ("size: 401", "10 to 400"),
        ("start,end\n4,14,5", "“4,14,5”"),
    ],
)
def test_a_slip_is_named(engine, text, words):
    assert words in read(engine, [text])[0]


@pytest.mark.parametrize(
    ("typed", "drawn", "outcome"),
    [
        ("4-14,3-20", "4-14,17-7,29-27", "jumps=3-20,4-14,29-27&"),
        ("4-14,17-7,3-20", "17-8", "jumps=3-20,17-8&"),
        ("4-15,17-7", "17-7", "jumps=4-15,17-7&"),
        ("4-14,17-7,3-20", "4-14,17-7,3-21", "You typed 3→20, and then drew 3→21"),
    ],
)
def test_what_is_drawn_during_typing_is_kept(engine, typed, drawn, outcome):
    games = [f"size=60&jumps={jumps}" for jumps in ("4-14,17-7", typed, drawn)]
    assert outcome in engine("merged", [games])[0]
