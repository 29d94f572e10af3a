"""Class lists in the shapes that platforms export, as CSV and as workbooks; and sets of files."""

import csv
import io
import json
import os
import signal
import zipfile
from pathlib import Path

import class_boards
import openpyxl
import pytest
from course import files
from course.issuing.names import file_name
from course.roster.class_list import Student, read_class_list
from course.spreadsheet_text import as_text, from_text

CASES = json.loads(Path(__file__).with_name("platform-lists.json").read_bytes())
ISSUED = Path(__file__).with_name("issued") / "key.csv"


def workbook(path, text):
    book = openpyxl.Workbook()
    delimiter = "\t" if "\t" in text else ","
    for row in csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(path)
    return book


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["shape"])
def test_a_platforms_export(case, suffix, tmp_path):
    path = tmp_path / f"class.{suffix}"
    if suffix == "csv":
        path.write_text(case["text"], encoding="utf-8")
    else:
        workbook(path, case["text"])
    listed = read_class_list(path, {})
    assert list(map(list, listed.students)) == case["students"]
    assert listed.numbers == case["numbers"]
    for words, note in zip(case["notes"], listed.notes, strict=True):
        assert words in note


def test_a_workbook_keeps_its_digits_and_one_in_doubt_is_refused(tmp_path):
    path = tmp_path / "class.xlsx"
    book = workbook(path, "Name,ID\nAaa Bbb,123456789012\nCcc Ddd,42")
    book.active["B3"].number_format = "00000"
    book.create_sheet("Empty")
    book.save(path)
    assert [one.id for one in read_class_list(path, {}).students] == ["123456789012", "00042"]
    book["Empty"]["A1"] = "Eee Fff"
    book.save(path)
    with pytest.raises(ValueError, match="several sheets"):
        read_class_list(path, {})
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", "")
    with pytest.raises(ValueError, match="save it as CSV"):
        read_class_list(path, {})


def test_a_key_keeps_its_first_columns_and_gains_the_other_ids(tmp_path):
    rows = [
        "Name,ID,SID,Kennung,Section",
        "Aaa Bbb,0204811,9001,abbb,s01",
        '"Ddd, Ccc",204812,9002,cd2,s02',
    ]
    (tmp_path / "class.csv").write_text("\n".join(rows))
    class_boards.main([str(tmp_path / "class.csv"), str(tmp_path / "out"), "--seed", "seed"])
    old, new = (
        list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
        for path in (ISSUED, tmp_path / "out-answer-key.csv")
    )
    assert [row[:-2] for row in new] == old
    assert [row[-2] for row in new] == ["Student number", "9001", "9002"]
    assert new[1][-1] == "e360e2f842 | 9001 | 0204811 | abbb"


def test_a_github_roster_with_every_name_is_refused_with_the_columns_for_each_reading(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("identifier,github_username,github_id,name\n204811,ab,1,Aaa Bbb\n")
    with pytest.raises(
        ValueError, match="--columns name=identifier id=identifier.*--columns name=name"
    ):
        read_class_list(path, {})
    assert read_class_list(path, {"name": "name"}).students == [("Aaa Bbb", "")]
    before = read_class_list(path, {"name": "identifier", "id": "identifier"})
    path.write_text(path.read_text() + "204812,,,\n")
    assert read_class_list(path, {}).students[:1] == before.students
    assert before.identifiers == [["204811", "ab", "1"]]


def test_what_a_spreadsheet_would_alter_gets_an_apostrophe_and_nothing_else():
    for value in ["MAR1", "Sept2", "1 May", "TRUE", "5%", "$5", "1e5", "007", "1:30 pm", "#N/A"]:
        assert as_text(value) == f"'{value}"
        assert from_text(as_text(value)) == value
    for value in ["May", "April June", "Mark1", "ab1", "204811", "'Aaa Bbb", "Trueman", ""]:
        assert as_text(value) == from_text(value) == value


def test_a_file_name_keeps_the_vowels_of_devanagari():
    assert file_name(Student("किताब घर", "1")).startswith("किताब-घर-")


@pytest.mark.parametrize("how", ["locked", "terminated"])
def test_a_set_that_stops_part_way_says_which_files_were_replaced(how, tmp_path, monkeypatch):
    paths = [tmp_path / name for name in "abcd"]
    for path in paths:
        path.write_bytes(b"old")
    replace = Path.replace

    def stop_at_the_third(draft, path):
        if path == paths[2] and how == "locked":
            raise PermissionError(13, "Permission denied")
        if path == paths[2]:
            os.kill(os.getpid(), signal.SIGTERM)
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", stop_at_the_third)
    with pytest.raises(ValueError, match="Run this again") as stopped:
        files.write_all(dict.fromkeys(paths, b"new"))
    said = [line for line in str(stopped.value).splitlines() if "ritten: /" in line]
    assert said == [f"Written: {p}" for p in paths[:2]] + [f"Not written: {p}" for p in paths[2:]]
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == [b"new"] * 2 + [b"old"] * 2
