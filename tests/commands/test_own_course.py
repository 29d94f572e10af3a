"""A lecturer's own questions, their latecomers, and what they hand out."""

import re
import shutil
import zipfile
from pathlib import Path

import class_boards
import pytest
import solutions
import student_copies
from course.issuing.key import read_key
from course.questions import own_questions
from lessons import sources

import snl_helpers as snl

from .support import Course, contents

MANUAL = (sources.ROOT / "book/course-commands.md").read_text("utf-8")
[EXAMPLE] = re.findall(r"(?s)```python\n(.*?)```", MANUAL)
LIST = "Name,ID,Email\nAaa Bbb,1001,ab@x.edu\nCcc Ddd,1002,cd@x.edu\n"
ISSUE = ["class.csv", "boards", "--seed", "s"]
KEY = "boards-answer-key.csv"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(LIST)
    Path("mine.py").write_text(EXAMPLE)


def test_the_manuals_question_is_set_marked_and_solved(tmp_path):
    assert len(EXAMPLE.splitlines()) <= 10
    [task] = own = own_questions(Path("mine.py"))
    class_boards.main([*ISSUE, "--questions", task.title, "A pit", "--bank", "mine.py"])
    course = Course(tmp_path, tmp_path, own)
    entry = course.entries[0]
    right = 1 - snl.Game(entry.board).position(15)[-1]
    course.hand_in({"a.ipynb": course.work(0, [(1, right)])})
    with pytest.raises(SystemExit, match=f"{task.title!r}. Add --bank"):
        course.marked()
    assert course.marked("--bank", "mine.py")[0]["Q1"] == "1.0"
    assert "after 15 turns?" in course.feedback(0).text

    solutions.main([KEY, "1001", "--bank", "mine.py"])
    cells = sources.cells(sources.read(Path("boards-solutions", entry.file)), "code")
    exec(cells[1].source, names := {"snl": snl, "board": entry.board})
    assert names["result"] == pytest.approx(right)
    Path("mine.py").write_text(EXAMPLE.replace("sf(15)", "sf(16)"))
    with pytest.raises(SystemExit, match="changed in your bank"):
        course.marked("--bank", "mine.py", "--overwrite")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("length.sf", "lenght.sf", r"mine.py, line 10: .*lenght"),
        ("def ", "deff ", "mine.py, line 6: "),
        ("    return ", "    ", "gives None"),
        ("@question", "# ", "has no question"),
        ("lesson=2", "lesson='two'", "line 5: the lesson cannot be 'two'"),
        ('r"""What', '"""$\\frac12$ What', "open its text with r"),
        ("sf(15)", "sf(15) * __import__('random').random()", "different answers for one board"),
        (EXAMPLE, EXAMPLE * 2, "more than one function"),
    ],
    ids=range(8),
)
def test_a_slip_in_the_file_is_named(old, new, words):
    Path("mine.py").write_text(EXAMPLE.replace(old, new))
    with pytest.raises(SystemExit, match=words):
        class_boards.main([*ISSUE, "--bank", "mine.py"])
    assert not Path("boards").exists()


def test_a_latecomer_gets_the_issued_questions_and_nobody_else_changes(tmp_path):
    class_boards.main([*ISSUE, "--questions", "A ring", "By hand: paths"])
    before = contents(tmp_path)
    # Now the list goes by address, which would give everybody another board.
    Path("late.csv").write_text("Name,Email\nAaa Bbb,ab@x.edu\nAaa Bbb,ab2@x.edu\n")
    late = ["late.csv", "boards", "--key", KEY, "--seed"]
    with pytest.raises(SystemExit, match="That seed did not make"):
        class_boards.main([*late, "t"])
    for _ in range(2):
        class_boards.main([*late, "s"])
    after = contents(tmp_path)
    assert all(after[path].startswith(data) for path, data in before.items())
    key = read_key(Path(KEY))
    assert [entry.id for entry in key.entries] == ["1001", "1002", "ab2@x.edu"]
    text = sources.markdown(sources.read(Path("boards", key.entries[2].file)))
    assert re.findall(r"## \d\. (.*) \(", text) == ["A ring", "By hand: paths"]
    assert "Aaa Bbb (ab2@x.edu)" in text


def test_a_row_skipped_among_latecomers_is_reported(capsys):
    class_boards.main([*ISSUE, "--lessons", "4"])
    Path("late.csv").write_text("Name,ID\nLll Mmm,77\nTotal,\n")
    class_boards.main(["late.csv", "boards", "--key", KEY, "--seed", "s"])
    assert "Skipped line 3" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["key.csv", "chosen-key.csv"])
def test_a_latecomer_joins_a_key_that_an_earlier_release_issued(name, tmp_path):
    shutil.copy(Path(__file__).with_name("issued") / name, "old.csv")
    old = read_key(Path("old.csv"))
    Path("late.csv").write_text("Name,ID\nLll Mmm,77\n")
    class_boards.main(["late.csv", "boards", "--key", "old.csv", "--seed", "seed"])
    new = read_key(Path(KEY))
    assert (new.tasks, new.entries[:-1]) == (old.tasks, old.entries)
    course = Course(tmp_path, tmp_path)
    course.hand_in({"l.ipynb": course.work(-1)})
    assert float(course.marked()[-1]["Total"]) == len(old.tasks)


@pytest.mark.parametrize("command", ["boards", "copies"])
def test_a_folder_to_hand_out_has_the_package_and_does_not_lead_to_the_answers(command):
    if command == "boards":
        class_boards.main([*ISSUE, "--questions", "By hand: hitting"])
    else:
        student_copies.main(["boards", str(sources.ROOT / "book/by-hand-powers.ipynb")])
    [wheel] = Path("boards").glob("*.whl")
    notebook = sources.read(next(Path("boards").glob("*.ipynb")))
    first = notebook.cells[0].source
    assert f"%pip install {wheel.name}{' sympy' * (command == 'copies')}`" in first
    assert not re.search("repository|requirements|solution|box|site", first)
    assert command == "copies" or "six-sided" not in sources.markdown(notebook)
    with zipfile.ZipFile(wheel) as archive:
        assert "snl_helpers/_classroom/bundles/kernel-chain.js" in archive.namelist()
        assert all(name.startswith("snl_helpers") for name in archive.namelist())
        assert not any(b"course/questions" in archive.read(name) for name in archive.namelist())
