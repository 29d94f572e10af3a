"""From each platform's export to its import. The shapes are those of its source or its guide."""
# ruff: noqa: E501

import csv
import io
import json
import zipfile

import class_boards
import nbformat
import pytest

from .support import Course, contents, zipped

LIST = """Name,ID,Username,Email
Aaa Bbb,0204811,ab1,ab1@x.edu
Ccc Ddd,0204812,cd2,cd2@x.edu
Éee Fff,0204813,ef3,ef3@x.edu
Ggg Hhh,0204814,gh4,gh4@x.edu
Iii Jjj,0204815,ij5,ij5@x.edu
"""
#: The first student is right throughout, and the second wrong. The third earns 4.5, the fourth
#: sends nothing, and the fifth a notebook with no outputs. The sixth is not in the key.
PEOPLE = [line.split(",") for line in LIST.splitlines()[1:]] + [
    ["Zzz Yyy", "0204899", "zy", "zy@x.edu"]
]
BEFORE = ["", "", "3", "2", "", "1"]
AFTER = ["5", "0", "4.5", "2", "", "1"]


def table(headings, row, above=()):
    rows = [row(k, *name.split(), *rest) for k, (name, *rest) in enumerate(PEOPLE)]
    return [headings.split("¦"), *above, *rows]


EXPORTS = {
    "Canvas": table(
        "Student¦ID¦SIS User ID¦SIS Login ID¦Section¦Sheet 1 (4410)¦Sheet 10 (4411)¦Current Score",
        lambda k, a, b, id, user, mail: [f"{b}, {a}", f"710{k}", id, user, "A", BEFORE[k], "7", "70"],
        [["", "", "", "", "", "Manual Posting", "", ""], ["    Points Possible", *"    ", "5.00", "9", "(read only)"]],
    ),
    "Moodle": table(
        "First name¦Last name¦ID number¦Email address¦Assignment: Sheet 1 (Real)¦Assignment: Sheet 1 (Percentage)¦Last downloaded from this course",
        lambda k, a, b, id, user, mail: [a, b, "", mail, BEFORE[k], "-", "1760000000"],
    ),
    "Moodle in German": table(
        "Vorname¦Nachname¦ID-Nummer¦E-Mail-Adresse¦Aufgabe: Sheet 1 (Punkte)",
        lambda k, a, b, id, user, mail: [a, b, id, mail, BEFORE[k]],
    ),
    "worksheet": table(
        "Identifier¦Full name¦Email address¦Status¦Grade¦Maximum Grade¦Grade can be changed¦Last modified (grade)¦Feedback comments",
        lambda k, a, b, id, user, mail: [f"Participant 550{k}", f"{a} {b}", mail, "Submitted", BEFORE[k], "5.00", "Yes", "-", "=Good,\nso far"],
    ),
    "Brightspace": table(
        "OrgDefinedId¦Username¦Sheet 1 Points Grade <Numeric MaxPoints:5 Weight:10>¦End-of-Line Indicator",
        lambda k, a, b, id, user, mail: [f"#{id}", f"#{user}", BEFORE[k], "#"],
    ),
    "Blackboard": table(
        "Last Name¦First Name¦Username¦Student ID¦Total [Total Pts: up to 5 Score] |5500¦Sheet 1 [Total Pts: 5 Score] |5501",
        lambda k, a, b, id, user, mail: [b, a, user, "", "", BEFORE[k]],
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued")
    (folder / "class.csv").write_text(LIST, "utf-8")
    class_boards.main([str(folder / "class.csv"), str(folder / "boards"), "--seed", "s"])
    return folder


def hand_in(course, path="{k}.ipynb"):
    right = course.entries[2].answers
    works = {
        0: course.work(0),
        1: course.work(1, [(n, 77) for n in range(1, 6)]),
        2: course.work(2, [(1, round(right[0], 1)), *enumerate(right[1:], 2)]),
        4: course.work(4, []),
    }
    names = {
        k: (course.entries[k].name, "".join(course.entries[k].name.lower().split()[::-1]))
        for k in works
    }
    course.hand_in({path.format(*names[k], k=k): work for k, work in works.items()})


def uploaded(course, rows, *options, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    (course.place / "export.csv").write_bytes(text.getvalue().encode(encoding))
    course.marked("--gradebook", str(course.place / "export.csv"), "--overwrite", *options)
    with (course.place / "in-upload.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";" if delimiter == ";" else ","))


def changed(rows, row, **cells):
    rows = [list(each) for each in rows]
    for column, cell in cells.items():
        rows[row][int(column[1:])] = cell
    return rows


@pytest.mark.parametrize("platform", EXPORTS)
@pytest.mark.parametrize("saved", [(",", "utf-8-sig"), ("\t", "utf-16"), (",", "cp1252")], ids=str)
def test_one_column_is_filled_and_all_else_is_as_it_was(course, platform, saved, capsys):
    hand_in(course)
    rows = EXPORTS[platform]
    [column] = [k for k in range(len(rows[0])) if [row[k] for row in rows[-6:]] == BEFORE]
    expected = [list(row) for row in rows]
    for row, mark in zip(expected[-6:], AFTER, strict=True):
        row[column] = mark
    options = [] if platform == "worksheet" else ["--column", "sheet 1"]
    assert uploaded(course, rows, *options, delimiter=saved[0], encoding=saved[1]) == expected
    said = capsys.readouterr().out
    for words in (
        "Ggg Hhh (0204814), since they sent",
        "Iii Jjj (0204815), since",
        "from 3 to 4.5",
    ):
        assert words in said
    assert said.count("who is not in the key") == 1
    if platform == "Blackboard":
        assert '"Username","Student ID"' in (course.place / "in-upload.csv").read_text("utf-8")


def test_brightspace_gets_no_names_and_a_decimal_comma_is_kept(course):
    hand_in(course)
    rows = [
        [row[0], "Last Name" if not k else "Bbb Ddd Fff", *row[1:]]
        for k, row in enumerate(EXPORTS["Brightspace"])
    ]
    assert uploaded(course, rows[:4], "--column", "Sheet 1")[0] == EXPORTS["Brightspace"][0]
    rows = changed(EXPORTS["Canvas"], 2, c5="5,00")
    assert uploaded(course, rows, "--column", "Sheet 1 (4410)", delimiter=";")[5][5] == "4,5"


def test_a_column_out_of_something_else_is_refused_or_scaled(course):
    hand_in(course)
    with pytest.raises(SystemExit, match="out of 9, but the assignment is out of 5.*--out-of 9"):
        uploaded(course, EXPORTS["Canvas"], "--column", "Sheet 10")
    assert {path.name for path in course.place.iterdir()} == {"in", "export.csv"}
    rows = uploaded(course, EXPORTS["Canvas"], "--column", "Sheet 10", "--out-of", "9")
    assert [row[6] for row in rows[3:7]] == ["9", "0", "8.1", "7"]


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (["--column", "Sheet 2"], "no column 'Sheet 2'.*'Sheet 1 \\(4410\\)'"),
        (["--column", "SIS User ID"], "does not take points"),
        ([], "Say which column"),
    ],
)
def test_a_wrong_column_is_refused_with_the_choices(course, column, words):
    with pytest.raises(SystemExit, match=words):
        uploaded(course, EXPORTS["Canvas"], *column)


@pytest.mark.parametrize(
    "cells",
    [
        {"c5": "EX"},
        {"c0": "Ddd, Ccc"},  # another student's name
        {"c0": "Qqq, Rrr"},  # a stranger's
        {"c2": "0209999", "c3": "ab9"},  # a namesake, from another class
    ],
    ids=str,
)
def test_a_row_that_is_excused_or_not_surely_theirs_is_left(course, cells, capsys):
    hand_in(course)
    rows = changed(EXPORTS["Canvas"], 3, **cells)
    assert uploaded(course, rows, "--column", "Sheet 1")[3] == rows[3]
    assert "Left as it was: Aaa Bbb" in capsys.readouterr().out


def test_a_doubtful_mark_and_a_copied_board_are_never_sent(course):
    copy = "Ccc Ddd_5501_assignsubmission_file/hw.ipynb"
    files = {
        "a.ipynb": course.work(0),
        "a (1).ipynb": course.work(0, [(1, 9)]),
        copy: course.work(0),
    }
    course.hand_in(files | {"e.ipynb": course.work(2)})
    assert [row[4] for row in uploaded(course, EXPORTS["worksheet"])[1:4]] == ["", "", "5"]
    assert not (course.place / "in-feedback.zip").exists()


def test_an_anonymous_worksheet_goes_by_the_hand_ins_own_folders(course):
    hand_in(course, "Participant_550{k}_assignsubmission_file/hw.ipynb")
    rows = [[row[0], *row[3:]] for row in EXPORTS["worksheet"]]
    assert [row[2] for row in uploaded(course, rows)[1:]] == AFTER


def parcel(course):
    with zipfile.ZipFile(course.place / "in-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_moodles_feedback_goes_into_each_senders_own_folder(course):
    hand_in(course, "{0}_550{k}_assignsubmission_file_hw.ipynb")
    uploaded(course, EXPORTS["Moodle"], "--column", "Sheet 1")
    files = parcel(course)
    assert list(files) == [
        f"{PEOPLE[k][0]}_550{k}_assignsubmission_file_/feedback.html" for k in range(3)
    ]
    for k, page in enumerate(files.values()):
        assert [name in page.decode() for name, *_ in PEOPLE] == [j == k for j in range(6)]
    before = contents(course.place)
    uploaded(course, EXPORTS["Moodle"], "--column", "Sheet 1")
    assert contents(course.place) == before


def test_canvas_gets_back_each_notebook_under_its_own_name_with_feedback_on_top(course):
    own = json.loads((course.issued / "boards" / course.entries[0].file).read_bytes())
    own["cells"][4]["outputs"] = course.cells(0)[4]["outputs"]
    first, second = "bbbaaa_LATE_7100_555001_hw-1.ipynb", "dddccc_7101_555002_work.zip"
    course.hand_in({first: json.dumps(own).encode(), second: zipped({"hw.ipynb": course.work(1)})})
    uploaded(course, EXPORTS["Moodle"], "--column", "Sheet 1")
    files = parcel(course)
    assert set(files) == {first, second}
    returned = json.loads(files[first])
    nbformat.validate(returned)
    assert returned["cells"][1:] == own["cells"]
    assert "Your mark is 1 out of 5" in returned["cells"][0]["source"]
    assert b"5 out of 5" in zipfile.ZipFile(io.BytesIO(files[second])).read("feedback.html")


def test_a_translated_worksheet_is_known_by_its_first_column(course):
    hand_in(course)
    rows = [["ID", "Vollständiger Name", "E-Mail-Adresse", "Bewertung", "Bestwertung"]]
    rows += [[f"Teilnehmer/in55{k}", p[0], p[3], "", "100,00"] for k, p in enumerate(PEOPLE)]
    with pytest.raises(SystemExit, match="out of 100"):
        uploaded(course, rows, "--column", "Bewertung")


@pytest.mark.parametrize(
    ("platform", "path"),
    [
        ("Canvas", "bbbaaa_7105_555001_hw.ipynb"),
        ("worksheet", "Aaa Bbb_5505_assignsubmission_file/hw.ipynb"),
        ("Moodle", "Bbb Aaa_5505_assignsubmission_file/hw.ipynb"),
    ],
)
def test_a_namesakes_copy_earns_nobody_a_mark_or_the_feedback(course, platform, path):
    course.hand_in({path: course.work(0), "c.ipynb": course.work(1)})
    rows = [
        [cell.replace("Zzz", "Aaa").replace("Yyy", "Bbb") for cell in row]
        for row in EXPORTS[platform]
    ]
    found = uploaded(course, rows, "--column", "Grade" if platform == "worksheet" else "Sheet 1")
    assert [k for k, row in enumerate(found[-6:]) if row != rows[k - 6]] == [1]
    assert not (course.place / "in-feedback.zip").exists()


def test_a_sender_who_only_shares_a_word_of_the_name_gets_no_feedback(course, capsys):
    course.hand_in({"Aaa Qqq_5509_assignsubmission_file/hw.ipynb": course.work(0)})
    assert uploaded(course, EXPORTS["Moodle"], "--column", "Sheet 1") == EXPORTS["Moodle"]
    assert "sent under another name" in capsys.readouterr().out
    assert not (course.place / "in-feedback.zip").exists()


def test_blackboards_export_tells_a_copy_that_a_key_without_usernames_cannot(tmp_path):
    (tmp_path / "class.csv").write_text("Name\nAaa Bbb\nCcc Ddd\n")
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "s"])
    course = Course(tmp_path, tmp_path)
    path = "Sheet 1_{}_attempt_2026-10-10-09-05-10_hw.ipynb"
    course.hand_in({path.format("zy"): course.work(0), path.format("cd2"): course.work(1)})
    rows = uploaded(course, EXPORTS["Blackboard"], "--column", "Sheet 1")
    assert [row[-1] for row in rows[1:3]] == ["", "5"]


def test_a_student_number_that_is_anothers_platform_id_does_not_take_their_mark(tmp_path):
    with (tmp_path / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(EXPORTS["Canvas"][:-1])
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "s"])
    course = Course(tmp_path, tmp_path)
    hand_in(course)
    # The last row is a stranger's, whose student number is the first student's Canvas ID.
    rows = changed(EXPORTS["Brightspace"], -1, c0="#7100")
    marks = [row[2] for row in uploaded(course, rows, "--column", "Sheet 1")[1:]]
    assert marks == AFTER


@pytest.mark.parametrize("before", ["B+", "80%", "-1", "Befreit", "Needs Grading", "-", "5.00"])
def test_any_other_mark_that_is_replaced_is_named(course, before, capsys):
    hand_in(course)
    uploaded(course, changed(EXPORTS["Blackboard"], 1, c5=before), "--column", "Sheet 1")
    is_another = before not in ("Needs Grading", "-", "5.00")
    assert (f"from {before} to {AFTER[0]}" in capsys.readouterr().out) == is_another


def test_only_marks_decide_the_decimal_sign(course):
    hand_in(course)
    rows = changed(changed(EXPORTS["Canvas"], 2, c5="5,00"), 3, c4="1.2")  # a section's name
    assert uploaded(course, rows, "--column", "Sheet 1")[5][5] == AFTER[2].replace(".", ",")
    rows = [[*row, "1,2" if k else "Group"] for k, row in enumerate(EXPORTS["Moodle"])]
    assert uploaded(course, rows, "--column", "Sheet 1")[3][4] == AFTER[2]
    rows = changed(EXPORTS["Moodle"], 1, c5="70,00 %")
    assert uploaded(course, rows, "--column", "Sheet 1")[3][4] == AFTER[2].replace(".", ",")


@pytest.mark.parametrize(("stated", "most"), [("1,000.00", 1000), ("1.000,00", 1000), ("0.00", 0)])
def test_full_marks_of_nothing_or_of_thousands_are_read(course, stated, most):
    with pytest.raises(SystemExit, match=f"is out of {most}[.,]"):
        uploaded(course, changed(EXPORTS["Canvas"], 2, c5=stated), "--column", "Sheet 1")


@pytest.mark.parametrize("platform", ["Moodle", "Canvas"])
def test_the_lecturer_is_told_if_the_export_gives_no_full_marks(course, platform, capsys):
    hand_in(course)
    uploaded(course, EXPORTS[platform], "--column", "Sheet 1")
    assert ("does not say what its column" in capsys.readouterr().out) == (platform == "Moodle")


@pytest.mark.parametrize(
    ("platform", "headings", "column"),
    [
        ("Blackboard", {"c5": "Sheet 1 [Total Pts: 5 Percentage] |5501"}, "Sheet 1"),
        ("Blackboard", {"c5": "Sheet 1 [Total Pts: 5 Letter] |5501"}, "Sheet 1"),
        ("Blackboard", {}, "Total"),
        ("Canvas", {"c7": "Sheets Current Score"}, "Sheets Current Score"),
        ("Moodle", {"c4": "Course total (Real)"}, "Course total"),
        ("worksheet", {"c5": "Scale"}, "Grade"),
    ],
)
def test_points_go_into_no_column_of_percentages_letters_or_sums(
    course, platform, headings, column
):
    with pytest.raises(SystemExit, match="does not take points"):
        uploaded(course, changed(EXPORTS[platform], 0, **headings), "--column", column)


def test_an_excused_student_is_sent_no_mark_in_their_feedback(course):
    hand_in(course, "{1}_710{k}_55500{k}_hw.ipynb")
    rows = changed(changed(EXPORTS["Canvas"], 3, c5="EX"), 4, c1="7101.0")
    uploaded(course, rows, "--column", "Sheet 1")
    assert [name.split("_")[1] for name in parcel(course)] == ["7101", "7102"]


def test_a_returned_notebook_that_is_handed_in_again_gets_only_its_new_feedback(course, capsys):
    name = "bbbaaa_7100_555001_hw.ipynb"
    course.hand_in({name: course.work(0, [(1, 77)])})
    uploaded(course, EXPORTS["Canvas"], "--column", "Sheet 1")
    assert "earlier feedback" not in capsys.readouterr().out
    course.hand_in({name: [json.loads(parcel(course)[name])["cells"][0], *course.cells(0)]})
    uploaded(course, EXPORTS["Canvas"], "--column", "Sheet 1")
    assert "earlier feedback" in capsys.readouterr().out
    first, *rest = json.loads(parcel(course)[name])["cells"]
    assert "5 out of 5" in first["source"]
    assert rest == course.cells(0)
    assert "Your mark is" not in course.overview().text


def test_a_page_shows_nothing_of_a_classmate_who_sent_that_students_board(tmp_path):
    (tmp_path / "class.csv").write_text("Name\nAaa Bbb\nCcc Ddd\n")
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "s"])
    course = Course(tmp_path, tmp_path)
    course.hand_in({"Sheet 1_cd2_attempt_2026-10-10-09-05-10_hw.ipynb": course.work(0)})
    course.marked()
    assert "cd2" not in course.feedback(0).text
    uploaded(course, EXPORTS["Blackboard"], "--column", "Sheet 1")
    assert "not settled" in course.feedback(0).text
    assert "You gave" not in course.feedback(0).text
    assert "another student's account" in course.overview().text
    with (tmp_path / "in-marks.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["Total"] == ""


@pytest.mark.parametrize(
    ("platform", "path"),
    [
        ("Moodle", "Aaa Bbb_550{}_assignsubmission_file/hw.ipynb"),
        ("Brightspace", "90{}-77 - Aaa Bbb - Oct 9, 2026 905 AM/hw.ipynb"),
    ],
)
def test_namesakes_who_were_handed_each_others_boards_do_not_swap_marks(tmp_path, platform, path):
    def renamed(text):
        return text.replace("Ccc", "Aaa").replace("Ddd", "Bbb")

    (tmp_path / "class.csv").write_text(renamed(LIST), "utf-8")
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "s"])
    course = Course(tmp_path, tmp_path)
    course.hand_in({path.format(0): course.work(1), path.format(1): course.work(0, [(1, 77)])})
    rows = [list(map(renamed, row)) for row in EXPORTS[platform]]
    assert uploaded(course, rows, "--column", "Sheet 1") == rows
    assert not (tmp_path / "in-feedback.zip").exists()
