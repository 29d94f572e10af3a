"""A board is never misread in silence, and whatever a release wrote still opens."""

import csv
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import boards, seeded

import snl_helpers as snl
from snl_helpers import Board

from .test_notation import ACCEPTED, REFUSED, SMALL

#: Small boards in the shapes in which people have published theirs.
PUBLISHED = json.loads(Path(__file__).with_name("published-boards.json").read_bytes())
#: Files as `write` has saved them since the first release. People still hold such files.
WRITTEN = json.loads(Path(__file__).with_name("written-boards.json").read_bytes())


def quotes_its_line(message, text):
    line = text.split("\n")[int(re.match(r"Line (\d+)", message)[1]) - 1]
    return repr(line.strip()) in message and "4 -> 14" in message


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["text"][:25])
def test_a_published_shape_is_read_or_its_doubt_is_named(case):
    text, size, words = case["text"], case["size"], re.escape(case["words"]) or "Line"
    if case["outcome"] == "read":
        assert Board.parse(text, size).jumps == {int(a): b for a, b in case["jumps"].items()}
        return
    with pytest.raises(ValueError, match=words) as refusal:
        Board.parse(text, size)
    message = str(refusal.value)
    assert quotes_its_line(message, text)
    assert not re.search("swap|remove", message, re.IGNORECASE)  # obeying those gave wrong boards


@pytest.mark.parametrize("text", [text for text, _, _ in REFUSED])
def test_every_refusal_quotes_its_line(text):
    with pytest.raises(ValueError, match="^Line") as refusal:
        Board.parse(text, 100)
    assert quotes_its_line(str(refusal.value), text)


def test_plain_boards_raise_no_doubt():
    jumps = snl.boards.CLASSIC.jumps
    texts = [repr(dict(jumps)), repr(list(jumps.items())), json.dumps(list(jumps.items()))]
    texts += ["\n".join(f"{a}{link}{b}" for a, b in jumps.items()) for link in ",\t -"]
    assert {Board.parse(text, 100) for text in texts} == {snl.boards.CLASSIC}
    assert {Board.parse(text, 100) for text in ACCEPTED} == {SMALL}


@pytest.mark.parametrize("indent", [None, 2])
def test_json_records_may_carry_any_other_keys(indent):
    others = {"id": "s_1", "n": 7, "start_x": 0.5, "style": {"dash": [2, 3]}, "note": "3->5 {"}
    records = [others | {"to": b, "from": a, "seen": None} for a, b in SMALL.jumps.items()]
    assert Board.parse(json.dumps({"size": 100, "jumps": records}, indent=indent)) == SMALL
    records[2] |= {"type": "ladder"}
    with pytest.raises(ValueError, match="listed as a ladder"):
        Board.parse(json.dumps(records, indent=indent), 100)


@pytest.mark.parametrize("delimiter", ",;")
def test_a_name_survives_a_spreadsheet_and_a_workbook_is_not_faked(delimiter, tmp_path):
    board = Board(100, SMALL.jumps, name='My "best", 4->14')
    board.write(path := tmp_path / "board.csv")
    rows = [line.split(",") + [""] for line in path.read_text().splitlines()]
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(row[:2] for row in rows)
    assert (Board.read(path), Board.read(path).name) == (board, board.name)
    with pytest.raises(ValueError, match=r"\.csv"):
        board.write(tmp_path / "board.xlsx")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("case", WRITTEN, ids=range(len(WRITTEN)))
def test_what_a_release_wrote_still_opens(case):
    board = Board.parse(case["text"])
    assert (board, board.name) == (Board(case["size"], case["jumps"]), case["name"])


@seeded(150)
@given(name=st.text() | st.sampled_from([case["text"] for case in PUBLISHED]), board=boards())
def test_whatever_is_written_opens(tmp_path_factory, name, board):
    board = Board(*board, name)
    for suffix in ("csv", "json"):
        board.write(path := tmp_path_factory.mktemp("boards") / f"board.{suffix}")
        assert (Board.read(path), Board.read(path).name) == (board, name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size: 10O\n4->8", "'10O' has a letter"),
        ("size: 1O0\n4->8", "'1O0' has a letter"),
        ("Oben,Unten\n14,4\n31,9", "columns start and end.*columns end and start"),
        ("Oben;Unten;Notiz\n14;4;\n31;9;", "headings above"),
        ("Oben\tUnten\tNotiz\n14\t4\n31\t9", "headings above"),
        ("Oben - Unten\n14 - 4\n31 - 9", "headings above"),
        ("# Oben,Unten\n14,4\n31,9", "headings above"),
        ("# top bottom\n14 4\n31 9", "either a snake or a ladder"),
        ("#1 4->14\n9->31", "numbered jump"),
        ("4,9,20,24", "4->9, 20->24.*use arrows.*starts="),
        ("start,end\nfour,fourteen\n9,31", "in words"),
        ("9->31\nfour goes to fourteen", "in words"),
        ("9->31\ntwenty-one - forty-two", "in words"),
    ],
)
def test_two_readings_are_refused_with_the_way_to_ask_for_each(text, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(text, 100)


def test_the_remedies_give_each_reading():
    assert Board.parse("end,start\n14,4\n31,9", 100).jumps == {4: 14, 9: 31}
    assert Board.parse("starts=[4, 9] ends=[20, 24]", 100).jumps == {4: 20, 9: 24}
    assert Board.parse("# Board 1-2\nBoard twenty-one\n4->14 # four to fourteen", 100).jumps == {
        4: 14
    }


@pytest.mark.parametrize("jumps", [[{17, 7}], [{4: 14, 9: 31}]])
def test_a_pair_with_no_first_and_second_is_refused(jumps):
    with pytest.raises(TypeError, match="Jumps must be a dict"):
        Board(100, jumps)
