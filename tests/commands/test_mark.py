"""Marking, from the key to the sheet. The students' answers come from the oracle."""

import csv
import io
import json
import shutil
from pathlib import Path

import class_boards
import nbformat
import numpy as np
import oracle
import pytest
from bs4 import BeautifulSoup
from course.marking import handins

from .support import Course, contents, run_in_kernel, totals, zipped

pytestmark = pytest.mark.slow
#: A key and a notebook in the first format. Lecturers still hold such files.
ISSUED = Path(__file__).with_name("issued")
CLASS = [
    ("Aaa Bbb", "204811"), ("Ccc Ddd", "204812"), ("Éee Fff", "204813"), ("Ggg Hhh", "204814"),
    ("Ggg Hhh", "204815"), ("Iii Aaa Bbb", "2026"), ("=1+1 <b>Jjj</b>", "204817"),
]  # fmt: skip


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    place = tmp_path_factory.mktemp("issued")
    with (place / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Name", "ID"), *CLASS])
    class_boards.main([str(place / "class.csv"), str(place / "boards"), "--seed", "seed"])
    return place


def test_a_notebook_is_worked_in_a_kernel_and_none_of_its_code_is_run_again(course):
    path = course.folder / "untitled.ipynb"
    notebook = nbformat.read(course.issued / "boards" / course.entries[1].file, as_version=4)
    code = "snl.answer(3, 1)\nprint('so', end=' ')\nsnl.answer(3, snl.Game(board).length.mean)"
    next(cell for cell in notebook.cells if "code for question 3" in cell.source).source = code
    nbformat.write(notebook, path)
    notebook = run_in_kernel(path)
    notebook.cells.append(nbformat.v4.new_code_cell(f"open({str(course.place / 'ran')!r}, 'w')"))
    nbformat.write(notebook, path)
    rows = course.marked()
    assert list(rows[1])[:9] == ["Name", "ID", "Q1", "Q2", "Q3", "Q4", "Q5", "Total", "Note"]
    assert [float(rows[1][f"Q{n}"]) for n in range(1, 6)] == [0, 0, 1, 0, 0]
    assert not (course.place / "ran").exists()


def test_each_usual_slip_is_named_and_earns_half(course):
    def rules(k, sides=6, **changes):
        return oracle.Rules(60, dict(course.entries[k].board.jumps), oracle.fair(sides), **changes)

    def mean(k, **changes):
        return float(oracle.Solution.of(rules(k, **changes)).mean)

    def cdf(game):
        P, p = np.array(oracle.matrix(game), dtype=float), np.eye(61)[0]
        return np.array([0, *((p := p @ P)[60] for _ in range(1000))])

    # A bounce changes the mean only if a jump starts within reach of the end.
    order = sorted(range(len(CLASS)), key=lambda k: -max(course.entries[k].board.jumps))
    a, b, c, d, e, wrong, right = order
    not_later = np.diff(cdf(rules(d, 10))) @ (1 - cdf(rules(d))[:-1])
    slips = {
        "bounce": (3, mean(a, finish="bounce")),
        "start on square 1": (3, mean(b, start=1)),
        "overshoot": (3, mean(c, finish="overshoot")),
        "ties counted as wins": (5, not_later),
        "too few digits": (3, round(mean(e), 1)),
    }
    given = [[slip] for slip in slips.values()]
    given.append([(3, mean(wrong) + 0.0003), (2, 0.0), (5, 1.0)])
    given.append([(3, int(mean(right) * 10**4) / 10**4)])
    course.hand_in({f"{k}.ipynb": course.work(k, x) for k, x in zip(order, given, strict=True)})
    rows = course.marked()
    assert [totals(rows)[k] for k in order] == [0.5] * 5 + [0, 1]
    for k, (name, (number, _)) in zip(order, slips.items(), strict=False):
        assert f"Q{number}: {name}" in rows[k]["Note"]
        assert name in course.feedback(k).text.lower()
        assert f"{name}: 1" in (course.place / "in-overview.html").read_text("utf-8")


PLATFORMS = [
    "bbbaaa_7101_204812_sheet.ipynb",  # the last number happens to be another student's ID
    "Ccc Ddd_5501_assignsubmission_file_/Untitled (2).ipynb",
    "5503-77 - Eee Fff - Oct 3, 2026 900 AM - final.ipynb.txt",
    "Sheet 1_gh1_attempt_2026-10-03-09-00-00_mine.ipynb",
    "submission_88/Ggg Hhh.IPYNB",
    "Iii Aaa Bbb_5506_assignsubmission_file_/a.ipynb",
    "../outside.ipynb",
]


def test_a_zip_as_platforms_deliver_it_is_marked_whatever_the_files_are_called(course):
    files = {path: course.work(k) for k, path in enumerate(PLATFORMS)}
    files["Ccc Ddd_5501_assignsubmission_file_/work.zip"] = zipped(
        {"a": b"", "b.ipynb": files.pop(PLATFORMS[1])}
    )
    files["__MACOSX/._sheet.ipynb"] = b"\0"
    files["submission_88/.ipynb_checkpoints/Ggg Hhh-checkpoint.ipynb"] = course.work(4, [])
    (course.place / "in.zip").write_bytes(zipped(files))
    rows = course.marked(source="in.zip")
    assert [(row["Total"], row["Note"]) for row in rows] == [("5.0", "")] * len(CLASS)
    made = {path.name for path in course.place.iterdir()}
    assert made == {"in", "in.zip", "in-marks.csv", "in-overview.html", "in-feedback"}


def test_every_student_has_a_row_and_each_trouble_is_named(course, capsys):
    own = [entry.file for entry in course.entries]
    course.hand_in({
        own[0]: course.work(0),
        f"dddccc_7102_9_{own[0]}": course.work(0),  # a copy, not even renamed
        own[2]: course.work(2)[:200],
        "first.ipynb": course.work(3),
        "second.ipynb": course.work(3),
        own[4]: course.work(4, []),
        "lost.ipynb": b'{"cells": [{"cell_type": "code", "source": 3}]}',
        "deep.ipynb": b"[" * 100_000,
        f"{own[6][:-6]}.pdf": b"%PDF",
    })  # fmt: skip
    rows = course.marked()
    assert totals(rows) == [5, 0, 0, 5, 0, 0, 0]
    assert rows[0]["Note"] == ""
    troubles = ["someone else's board: Aaa Bbb (204811)", "damaged", "more than once", "no answers"]
    for row, words in zip(rows[1:], [*troubles, "missing", "not a notebook"], strict=True):
        assert words in row["Note"]
    assert "Aaa" not in course.feedback(1).text
    for report in (capsys.readouterr().out, (course.place / "in-overview.html").read_text("utf-8")):
        assert "lost.ipynb is damaged" in report
        assert "deep.ipynb is damaged" in report


@pytest.fixture(scope="module")
def short_ids(tmp_path_factory):
    place = tmp_path_factory.mktemp("short")
    (place / "class.csv").write_text("Name,ID\nAaa Bbb,1001\nAaa Bbb,1002\nCcc Ddd,2026\n")
    class_boards.main([str(place / "class.csv"), str(place / "boards"), "--seed", "seed"])
    return place


@pytest.mark.parametrize("name", ["bbbaaa_{}_555_sheet.ipynb", "{}.ipynb", "{}/work.ipynb"])
def test_a_copy_under_a_short_id_does_not_replace_the_original(short_ids, tmp_path, name):
    course = Course(short_ids, tmp_path)
    copy = course.work(0, [(number, 0) for number in range(1, 6)])
    course.hand_in({name.format(1001): course.work(0), name.format(1002): copy})
    rows = course.marked()
    assert (totals(rows), rows[0]["Note"]) == ([5, 0, 0], "")
    assert "someone else's board: Aaa Bbb (1001)" in rows[1]["Note"]
    assert "Aaa Bbb (1002)" in course.feedback(1).h1.text


def test_a_year_is_no_id_and_namesakes_who_cannot_be_told_apart_are_named(short_ids, tmp_path):
    course = Course(short_ids, tmp_path)
    course.hand_in({f"Aaa Bbb_{k}_file/sheet 2026.ipynb": course.work(0) for k in (44101, 44102)})
    rows = course.marked()
    assert "may be from the namesake Aaa Bbb (1002)" in rows[0]["Note"]
    assert [row["Note"] for row in rows[1:]] == ["missing", "missing"]


def test_students_text_stays_text(course):
    words = "<script>alert(1)</script> & \ud800 **so**"
    course.hand_in({"a.ipynb": course.work(6, words=words), "=cmd <i> Ccc Ddd.pdf": b""})
    rows = course.marked()
    assert rows[6]["Name"].startswith("'=1+1")
    assert rows[1]["Note"].startswith("'=cmd")
    overview = BeautifulSoup((course.place / "in-overview.html").read_bytes(), "html.parser")
    assert words.replace("\ud800", "?") in [dd.text for dd in overview.select("dd")]
    assert overview.select("script, b, i") + course.feedback(6).select("b") == []


def test_marks_are_not_overwritten_unasked(course):
    course.hand_in({"a.ipynb": course.work(0)})
    course.marked()
    with (course.place / "in-marks.csv").open("a") as file:
        file.write("an adjustment\n")
    course.hand_in({"late.ipynb": course.work(1)})
    before = contents(course.place)
    with pytest.raises(SystemExit, match="(?s)in-marks.csv.*--overwrite"):
        course.marked()
    assert contents(course.place) == before
    assert totals(course.marked("--overwrite"))[:3] == [5, 5, 0]


def test_the_limits_on_size(course, monkeypatch):
    size = len(course.work(0))
    monkeypatch.setattr(handins, "MAX_NOTEBOOK", 2 * size)
    huge = course.work(1) + b" " * (2 * size)
    (course.place / "in.zip").write_bytes(
        zipped({"a.ipynb": course.work(0), "Ccc Ddd.ipynb": huge})
    )
    rows = course.marked(source="in.zip")
    assert totals(rows)[:2] == [5, None]
    assert "past the limit" in rows[1]["Note"]
    monkeypatch.setattr(handins, "MAX_TOTAL", size - 1)
    with pytest.raises(SystemExit, match="past the limit"):
        course.marked(source="in.zip")


@pytest.mark.parametrize("resaved", [False, True], ids=["as issued", "by a German spreadsheet"])
def test_a_key_and_a_notebook_in_the_first_format_are_marked(course, resaved):
    course.key = Path(shutil.copy(ISSUED / "key.csv", course.place))
    if resaved:
        rows = csv.reader(io.StringIO(course.key.read_text("utf-8-sig")))
        with course.key.open("w", encoding="cp1252", newline="") as file:
            cells = ([*r[:3], *(x.replace(".", ",") for x in r[3:8]), r[8]] for r in rows)
            csv.writer(file, delimiter=";").writerows(cells)
    notebook = json.loads((ISSUED / "notebook.json").read_bytes())
    notebook["cells"][-2]["outputs"] = [{"text": "Answer to question 3 recorded: 23.2724\n"}]
    notebook["cells"][-1]["source"] = "By symmetry."
    course.hand_in({"renamed.ipynb": json.dumps(notebook).encode()})
    rows = course.marked()
    assert [(row["ID"], row["Total"]) for row in rows] == [("'0204811", "1.0"), ("204812", "0.0")]
    assert "By symmetry." in (course.place / "in-overview.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("23.2724", "23.27", "gives 23.27 for question 3 of 'Aaa Bbb'"),
        ("aaa-bbb-e360e2f842", "../x", "under File"),
        ("Q3 Mean length", "Q3 Length", "'Q3 Length' is not question 3"),
        ('"Name"', '"Nom"', "heading Name"),
        ("6->18", "6->81", "line 2"),
    ],
)
def test_a_key_that_was_altered_is_refused(course, old, new, words):
    course.key = course.place / "key.csv"
    course.key.write_text((ISSUED / "key.csv").read_text("utf-8-sig").replace(old, new))
    with pytest.raises(SystemExit, match=words):
        course.marked()


def test_the_wrong_place_is_refused_and_nothing_is_written(course):
    course.hand_in({"notes.txt": b"hello"})
    for source, words in [
        ("in", "same assignment"),
        ("gone", "no "),
        ("in/notes.txt", "not a zip"),
    ]:
        with pytest.raises(SystemExit, match=words):
            course.marked(source=source)
    assert list(contents(course.place)) == [course.folder / "notes.txt"]
