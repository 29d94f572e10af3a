"""The command that writes a sheet and its solutions."""

import pytest
import sheets
from bs4 import BeautifulSoup
from course.practice.generator import KINDS

ASKED = ["sheet4", "--kinds", "classes", "hitting", "--seed", "private words"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    return BeautifulSoup(path.read_text("utf-8").partition("<script>")[0], "html.parser")


def statements(path):
    return [each.get_text() for each in read(path).select("section")]


def test_the_sheet_has_the_problems_and_only_the_tutors_have_the_solutions(tmp_path):
    sheets.main([*ASKED, "--title", r"<b>Week 4</b> \(x\)"])
    sheet, solutions = (read(tmp_path / f"sheet4{end}.html") for end in ("", "-solutions"))
    assert len(sheet.select("section")) == 4
    assert sheet.select(".given") == solutions.select(".given")
    assert not sheet.select(".solution")
    assert len(solutions.select(".solution")) == len(sheet.select("li"))
    assert sheet.h1.get_text() == r"<b>Week 4</b> \(x\)"
    assert not any(b"private words" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_kinds_problems_do_not_depend_on_what_else_is_asked(tmp_path):
    sheets.main(ASKED)
    sheets.main(["b.html", "--kinds", "hitting", "hitting", "--levels", "2", *ASKED[-2:]])
    first, second = statements(tmp_path / "b.html")
    assert first.replace("Problem 1", "Problem 4") == statements(tmp_path / "sheet4.html")[3]
    assert first[12:] != second[12:]


def test_problems_that_need_a_later_lesson_are_named_or_passed_over(tmp_path, capsys):
    asked = ["--kinds", "balance", "--levels", "2", "2", "2", *ASKED[-2:]]  # each variant once
    sheets.main(["all", *asked])
    [number] = [k for k, s in enumerate(statements(tmp_path / "all.html"), 1) if "Metropolis" in s]
    assert f"Problem {number} needs lesson 18" in capsys.readouterr().out
    assert "(lesson 18)" in statements(tmp_path / "all-solutions.html")[number - 1]
    sheets.main(["early", *asked, "--up-to", "17"])
    assert ["Metropolis" in s for s in statements(tmp_path / "early.html")] == [False] * 3
    assert "needs lesson" not in capsys.readouterr().out


def test_nothing_is_replaced_unasked(tmp_path):
    sheets.main(ASKED)
    sheets.main(ASKED)
    before = statements(tmp_path / "sheet4.html")
    with pytest.raises(SystemExit, match="--overwrite"):
        sheets.main([*ASKED[:-1], "other words"])
    assert statements(tmp_path / "sheet4.html") == before
    sheets.main([*ASKED[:-1], "other words", "--overwrite"])
    assert statements(tmp_path / "sheet4.html") != before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["s", "--kinds", "hiting", "--seed", "a"], "'hiting'. Choose from: model"),
        (["s", "--kinds", "hitting", "--seed", " "], "seed is empty"),
        (["s", "--kinds", "hitting"], "2"),
        (["s", "--kinds", "hitting", "--seed", "a", "--up-to", "2"], "needs lesson 3"),
        ([".", "--kinds", "hitting", "--seed", "a"], "no name for a sheet"),
    ],
)
def test_bad_input_writes_nothing(arguments, words, tmp_path):
    with pytest.raises(SystemExit, match=words):
        sheets.main(arguments)
    assert not list(tmp_path.iterdir())


def test_the_list_names_every_kind(capsys):
    sheets.main(["--list"])
    assert tuple(line.split()[0] for line in capsys.readouterr().out.splitlines()[:-2]) == KINDS
