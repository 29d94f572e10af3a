"""No wrong mark: a doubt about the sender, the attempt or the answer is settled or shown."""

import csv
import json
import shutil
from pathlib import Path

import class_boards
import pytest
from course.issuing.key import read_key

from .support import Course, code_cell, totals

pytestmark = pytest.mark.slow
ISSUED = Path(__file__).with_name("issued")
LIST = """Last Name,First Name,Username,Student ID
Bbb,Aaa,ab123,20060021
Ddd,Ccc,cd456,20060022
Fff,Eee,ef789,20060023
"""
A, C, E = range(3)


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    place = tmp_path_factory.mktemp("issued")
    (place / "class.csv").write_text(LIST)
    class_boards.main([str(place / "class.csv"), str(place / "boards"), "--seed", "seed"])
    return place


def two_right(course):
    return course.cells(A, [*enumerate(course.entries[A].answers[:2], 1), (3, 1), (4, 1), (5, 1)])


def choices(course):
    """The overview's first table, which must stand under its first heading."""
    page = course.overview()
    assert page.h2.text == "Marks for you to decide"
    return [[cell.text for cell in row.select("td")] for row in page.table.select("tr")[1:]]


def blackboard(user, day=10):
    return f"Sheet_1_{user}_attempt_2026-10-{day:02}-09-05-10_hw.ipynb"


def gradescope(*people):
    lines = [
        f"submission_{k}:\n  :submitters:\n  - :name: {name}\n    :sid: '{sid}'\n"
        f"  :created_at: 2026-10-{day:02} 09:05:10.123456000 -07:00\n"
        for k, (name, sid, day) in enumerate(people)
    ]
    return {"export/submission_metadata.yml": "".join(lines).encode()}


#: For each platform: a path from Aaa, a path from Ccc, and the platform's own files.
PLATFORMS = {
    "Blackboard": (blackboard("ab123"), blackboard("cd456"), {}),
    "Canvas": ("bbbaaa_71_501_hw.ipynb", "dddccc_LATE_72_502_Aaa Bbb.ipynb", {}),
    "Moodle": (
        "Aaa Bbb_51_assignsubmission_file/hw.ipynb",
        "Ccc Ddd_52_assignsubmission_file_Aaa Bbb ab123.ipynb",
        {},
    ),
    "Brightspace": (
        "501-77 - Aaa Bbb - Oct 9, 2026 905 AM/hw.ipynb",
        "502-77 - Ccc Ddd - Oct 10, 2026 905 AM - Aaa Bbb.ipynb",
        {"index.html": b"<html>"},
    ),
    "Gradescope": (
        "export/submission_0/hw.ipynb",
        "export/submission_1/Aaa Bbb.ipynb",
        gradescope(("Aaa Bbb", "", 9), ("Cee D", "20060022", 10)),
    ),
    "folders": ("sheet-ab123/hw.ipynb", "sheet-cd456/hw.ipynb", {}),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_copy_is_its_senders_and_never_its_owners(course, platform):
    own, copy, records = PLATFORMS[platform]
    course.hand_in({copy: course.cells(A)} | records)
    rows = course.marked()
    assert (totals(rows), rows[A]["Note"]) == ([0, 0, 0], "missing")
    assert "someone else's board: Aaa Bbb" in rows[C]["Note"]
    course.hand_in({copy: two_right(course), own: course.cells(A)})
    rows = course.marked("--overwrite")
    assert (totals(rows), rows[A]["Note"]) == ([5, 0, 0], "")
    assert "Nobody" not in course.overview().text


def test_a_pdf_is_its_senders_and_a_receipt_is_no_news(course, capsys):
    receipt = "Sheet_1_ab123_attempt_2026-10-10-09-05-10.txt"
    pdf = blackboard("cd456").replace(".ipynb", ".pdf")
    course.hand_in({pdf: b"%PDF", receipt: b"Name: Aaa Bbb (ab123)", "a.ipynb": course.cells(A)})
    assert [row["Note"] for row in course.marked()] == ["", f"{pdf} is not a notebook", "missing"]
    assert "Nobody" not in capsys.readouterr().out


@pytest.mark.parametrize(
    "path",
    [
        blackboard("zz999"),
        "Yyy Zzz_59_assignsubmission_file/hw.ipynb",
        "Aaa Bbb and Ccc Ddd.ipynb",
    ],
)
def test_a_sender_in_doubt_leaves_no_total(course, path):
    course.hand_in({path: course.cells(A)})
    assert totals(course.marked()) == [None, 0, 0]
    assert [total for _, total in choices(course)] == ["5", "0"]
    assert "answer is" not in course.feedback(A).text


def test_a_strangers_copy_does_not_unsettle_the_owners_mark(course):
    course.hand_in(
        {blackboard("zz999", 11): two_right(course), blackboard("ab123"): course.cells(A)}
    )
    assert totals(course.marked()) == [5, 0, 0]
    assert "'zz999', who is not in the key" in course.overview().text


@pytest.mark.parametrize(
    ("earlier", "later", "records"),
    [
        (blackboard("ab123", 9).replace("hw", "z"), blackboard("ab123", 10), {}),
        *(
            (f"501-77 - Aaa Bbb - {a} - hw.ipynb", f"501-77 - Aaa Bbb - {b} - hw.ipynb", {})
            for a, b in [
                ("Oct 9, 2026 905 AM", "Oct 10, 2026 905 AM"),
                ("Oct 9, 2026 1205 AM", "Oct 9, 2026 105 AM"),
                ("Oct 9, 2026 105 PM", "Oct 9, 2026 1004 PM"),
                ("30 September 2026 2359", "1 October 2026 905"),
            ]
        ),
        (
            "export/submission_1/hw.ipynb",
            "export/submission_0/hw.ipynb",
            gradescope(("Aaa Bbb", "", 10), ("Aaa Bbb", "", 9)),
        ),
    ],
)
def test_the_latest_by_the_platforms_dates_is_marked(course, earlier, later, records):
    for first, last, total in [
        (two_right(course), course.cells(A), 5),
        (course.cells(A), two_right(course), 2),
    ]:
        course.hand_in({earlier: first, later: last} | records)
        assert totals(course.marked("--overwrite"))[A] == total
        assert later in course.feedback(A).text


@pytest.mark.parametrize("other", ["hw-1", "hw (1)", "hw-final", "hw__20261104104101"])
def test_undated_hand_ins_that_differ_leave_no_total(course, other):
    course.hand_in({"hw.ipynb": two_right(course), f"{other}.ipynb": course.cells(A)})
    row = course.marked()[A]
    assert [row[name] for name in ("Q1", "Q2", "Q3", "Total")] == ["1.0", "1.0", "", ""]
    assert dict(choices(course)) == {"hw.ipynb": "2", f"{other}.ipynb": "5"}
    course.hand_in({"hw.ipynb": course.cells(A, [])})  # as it was issued
    assert totals(course.marked("--overwrite"))[A] == 5


@pytest.mark.parametrize("later", ["damaged", "pdf", "a copy", "undated"])
def test_a_later_hand_in_that_cannot_be_marked_leaves_no_total(course, later):
    path = blackboard("ab123")
    files = {
        "damaged": {path: b'{"cells'},
        "pdf": {path.replace("ipynb", "pdf"): b"%PDF"},
        "a copy": {path: course.cells(C)},
        "undated": {"ab123/final.ipynb": b'{"cells'},
    }
    course.hand_in({blackboard("ab123", 9): two_right(course)} | files[later])
    assert totals(course.marked())[A] is None


@pytest.mark.parametrize("account", ["anon_Ab3dE_{}_", "Participant_3_assignsubmission_file/{}"])
def test_one_account_does_not_earn_two_students_marks(course, account):
    course.hand_in({f"{account.format(k)}hw.ipynb": course.cells(k) for k in (A, C)})
    assert totals(course.marked()) == [None, None, 0]


def test_ordinary_words_in_a_path_are_not_senders(tmp_path):
    (tmp_path / "class.csv").write_text("Name,Username\nAaa Bbb,abbb\nMark May,will\nEee Fff,efff")
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "seed"])
    course = Course(tmp_path, tmp_path)
    files = ["will do/sheet-abbb/hw.ipynb", "maymark_71_501_hw.ipynb", "hw_2026_10_12.ipynb"]
    course.hand_in({path: course.cells(k) for k, path in enumerate(files)})
    assert totals(course.marked()) == [5, 5, 5]
    (course.folder / files[E]).unlink()
    course.hand_in({"to mark/May resits/hw.ipynb": course.cells(E)})
    assert totals(course.marked("--overwrite")) == [5, 5, 5]


def test_a_section_of_extras_is_not_under_the_last_question(course):
    extra = [{"cell_type": "markdown", "source": "## What if ties count?"}, code_cell(9, (5, 0.9))]
    course.hand_in({"hw.ipynb": course.cells(A) + extra})
    assert totals(course.marked())[A] is None


def test_words_typed_into_the_platform_are_shown(course):
    receipt = b"Name: Aaa Bbb (ab123)\n\nComments:\nI used Q.\n\nFiles:\n hw.ipynb"
    course.hand_in({
        blackboard("ab123"): course.cells(A),
        blackboard("ab123").replace("_hw.ipynb", ".txt"): receipt,
        "Ccc Ddd_52_assignsubmission_file/hw.ipynb": course.cells(C),
        "Ccc Ddd_52_assignsubmission_onlinetext/onlinetext.html": b"<p>I used <b>N</b></p>",
    })  # fmt: skip
    assert [(row["Total"], row["Note"]) for row in course.marked()][:2] == [("5.0", "")] * 2
    assert {"I used Q.", "I used N"} < {dd.text for dd in course.overview().select("dd")}


@pytest.mark.parametrize(("scratch_run", "total"), [(1, 5), (9, None), (4, None), (None, None)])
def test_of_differing_answers_one_must_be_in_place_and_last(course, scratch_run, total):
    course.hand_in({"hw.ipynb": [*course.cells(A), code_cell(scratch_run, (3, 30))]})
    assert totals(course.marked())[A] == total
    if total is None:
        assert [earns for _, earns in choices(course)] == ["5", "4"]


def test_answers_that_differ_and_earn_the_same_need_no_choice(course):
    course.hand_in({"hw.ipynb": [*two_right(course), code_cell(9, (3, 30))]})
    assert totals(course.marked())[A] == 2


@pytest.mark.parametrize(("run", "earns"), [(9, {"4 to 5", "3 to 4"}), (1, {"4", "5"})])
def test_an_answer_pasted_under_the_next_question(course, run, earns):
    cells = course.cells(A)
    cells[13] = code_cell(run, (3, course.entries[A].answers[3]), source=cells[10]["source"])
    course.hand_in({"hw.ipynb": cells})
    assert totals(course.marked())[A] is None
    assert {total for _, total in choices(course)} == earns


@pytest.mark.parametrize(
    "edit",
    [
        lambda code: "ladders = {2: 9, 5: 17}\n" + code,
        lambda code: code.replace(", ", ",  # one of 3: 4\n"),
        lambda code: code.replace("ladders", "ups").replace("snakes", "downs"),
        lambda code: code + "\nsnakes = {40: 3}",
        lambda code: code.replace("}", ", 59: 1}"),
    ],
)
@pytest.mark.parametrize("name", ["hw.json", "hw"])
def test_a_notebook_is_known_whatever_is_done_around_its_board(course, edit, name):
    cells = course.cells(A)
    cells[1:3] = [
        code_cell(None, source="ladders = {3: 12}"),
        code_cell(1, source=edit(cells[2]["source"])),
    ]
    course.hand_in({name: cells})
    assert [(row["Total"], row["Note"]) for row in course.marked()][A] == ("5.0", "")


@pytest.mark.parametrize("options", [["--seed", "other"], ["--seed", "seed", "--lessons", "3"]])
def test_a_key_for_another_assignment_gives_no_total(course, options):
    class_boards.main([str(course.issued / "class.csv"), str(course.place / "other"), *options])
    course.key = course.place / "other-answer-key.csv"
    course.hand_in({blackboard("ab123"): course.cells(A)})
    assert totals(course.marked())[A] is None


def test_no_explanation_is_dropped_or_misfiled(course):
    cells = course.cells(A)
    cells[1]["source"] += "\n\nI worked alone."
    cells[3]["source"] += " One, after the question."
    cells[7]["source"] += "\nx = '# no'  # Two, in a comment."
    cells[9]["source"] = "### My go at the mean"
    cells.insert(10, {"cell_type": "raw", "source": "Three, under my own heading."})
    cells[-1]["source"] += "Five" + " is long." * 1000
    draft = course.cells(A)
    draft[14]["source"] = "Four, in the first attempt."
    course.hand_in({blackboard("ab123"): cells, blackboard("ab123", 9): draft})
    course.marked()
    folds = course.overview().select("main > details")
    assert [[dd.text for dd in fold.select("dd:not(.code)")] for fold in folds] == [
        ["One, after the question."],
        ["Two, in a comment."],
        ["### My go at the mean\n\nThree, under my own heading."],
        ["(nothing written)", "Four, in the first attempt."],
        ["Five" + " is long." * 1000],
        ["I worked alone."],
    ]
    assert "x = '# no'" in folds[1].pre.text


def with_key(course, change):
    with course.key.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    change(rows)
    course.key = course.place / "key.csv"
    with course.key.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.mark.parametrize(
    ("first", "end"), [(0, 1), (1, 2), (0, 2), (0, 3), (2, 3), (3, 9), (9, 10), (10, 11)]
)
def test_a_key_whose_columns_were_sorted_apart_is_refused(course, first, end):
    def swap(rows):
        rows[1][first:end], rows[2][first:end] = rows[2][first:end], rows[1][first:end]

    course.hand_in({f"{k}.ipynb": course.cells(k) for k in (A, C, E)})
    with_key(course, swap)
    with pytest.raises(SystemExit, match="sorted"):
        course.marked()
    assert not (course.place / "in-marks.csv").exists()


def test_a_key_may_be_sorted_whole_and_have_a_name_corrected(course):
    def edit(rows):
        rows[1][0] = "Aaah Bbb"
        rows[1:] = rows[:0:-1]

    course.hand_in({blackboard("ab123"): course.cells(A)})
    with_key(course, edit)
    assert totals(course.marked()) == [0, 0, 5]


def test_a_key_saved_in_a_western_encoding_gives_files_that_windows_allows(tmp_path):
    (tmp_path / "class.csv").write_text("Name\n王 明\nZoë Bbb\n", encoding="utf-8")
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "seed"])
    course = Course(tmp_path, tmp_path)
    course.hand_in({"王 明_51_assignsubmission_file/hw.ipynb": course.cells(0)})
    course.key.write_bytes(course.key.read_text("utf-8-sig").encode("cp1252", "replace"))
    assert totals(course.marked()) == [5, 0]
    assert not [path for path in (tmp_path / "in-feedback").iterdir() if "?" in path.name]


def test_a_key_with_chosen_questions_and_no_usernames_is_still_marked(course, capsys):
    course.key = Path(shutil.copy(ISSUED / "chosen-key.csv", course.place))
    cells = json.loads((ISSUED / "chosen-notebook.json").read_bytes())["cells"]
    answers = list(enumerate(read_key(course.key).entries[A].answers, 1))
    course.hand_in({blackboard("ab123"): [*cells, code_cell(2, *answers)]})
    assert totals(course.marked()) == [2, 0]
    assert "The key has no usernames" in capsys.readouterr().out
    assert {dd.text for dd in course.overview().select("dd")} == {"(nothing written)"}

    course.hand_in({blackboard("cd456", 11): [*cells, code_cell(2, answers[0])]})
    assert totals(course.marked("--overwrite")) == [None, 0]
    course.hand_in({blackboard("cd456", 11).replace("_hw.ipynb", ".txt"): b"Name: Ccc Ddd (cd456)"})
    assert totals(course.marked("--overwrite")) == [2, 0]
