"""A lecturer's own questions, their latecomers, and what they hand out."""

import re
import shutil
import textwrap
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


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('r"""What', '"""If $T \\neq 3$, what', "open its text with r"),
        ("=2)", '=2, wording=lambda board: f"Is it $\\frac12$?")', 'wording with rf"'),
        ("=2)", '=2, wording=lambda board: "From {min(board.snakes)}?")', "students would see"),
        ("15 turns", "{board.size} turns", "students would see {board.size}"),
        ("=2)", '=2, wording="How long?")', "line 5: give the wording as a function"),
        ("=2)", "=2, wording=lambda board: None)", "wording of .* gives None"),
        ("=2)", "=2, wording=lambda _: str(__import__('random').random()))", "varies for one"),
        ("sf(15)", "sf(15)\nlong_game(snl.Board(9))", "line 11: a question cannot be called"),
        (EXAMPLE, "for n in 1, 2:\n" + textwrap.indent(EXAMPLE, " "), "line 1: .* this loop"),
    ],
    ids=range(9),
)
def test_a_question_that_would_reach_students_garbled_or_not_at_all_is_refused(old, new, words):
    Path("mine.py").write_text(EXAMPLE.replace(old, new))
    with pytest.raises(SystemExit, match=words):
        class_boards.main([*ISSUE, "--bank", "mine.py"])
    assert not Path("boards").exists()


def test_spaces_on_the_blank_line_do_not_hand_out_the_method():
    board = snl.Board(60)
    [tidy] = own_questions(Path("mine.py"))
    Path("mine.py").write_text(EXAMPLE.replace("?\n\n", f"?\n{' ' * 8}\n"))
    [untidy] = own_questions(Path("mine.py"))
    assert untidy.question(board) == tidy.question(board)
    assert untidy.solution(board) == tidy.solution(board)


def test_a_title_that_the_book_also_has_must_be_asked_for_in_full():
    Path("mine.py").write_text(EXAMPLE.replace("A long game", "A pit"))
    [task] = own = own_questions(Path("mine.py"))
    with pytest.raises(SystemExit, match=re.escape(repr(task.heading))):
        class_boards.main([*ISSUE, "--bank", "mine.py", "--questions", task.title])
    class_boards.main([*ISSUE, "--bank", "mine.py", "--questions", task.heading])
    assert read_key(Path(KEY), own).tasks == own


def test_an_answer_too_small_to_mark_is_pointed_out(capsys):
    Path("mine.py").write_text(EXAMPLE.replace("sf(15)", "sf(15) / 10**6"))
    class_boards.main([*ISSUE, "--bank", "mine.py"])
    said = capsys.readouterr().out
    assert re.findall("guess of 0 .* for (.*) boards", said) == ["'A long game' on 2 of 2"]


@pytest.mark.parametrize(
    ("rows", "folder", "words"),
    [
        ("Aaa Bbb,71\nCcc Ddd,72\nLll Mmm,73", "boards", "'71', and the key with '1001'"),
        ("Aaa Bbb,71", "boards", "list both"),
        ("Lll Mmm,1002", "boards", "the ID that the key gives to 'Ccc Ddd"),
        ("Lll Mmm,73", "boards/late", "for handing out"),
    ],
)
def test_latecomers_are_not_doubled_or_lost_and_the_key_is_not_handed_out(
    rows, folder, words, tmp_path
):
    class_boards.main([*ISSUE, "--questions", "Mean length"])
    Path("late.csv").write_text(f"Name,ID\n{rows}\n")
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=words):
        class_boards.main(["late.csv", folder, "--key", KEY, "--seed", "s"])
    assert contents(tmp_path) == before


@pytest.mark.parametrize("student", ["Zoe Bbb", "123"])
def test_solutions_are_found_by_a_name_or_id_as_one_would_type_it(student):
    Path("class.csv").write_text('Name,ID\n"Bbb, Zoë",00123\nCcc Ddd,1230\n', "utf-8")
    class_boards.main([*ISSUE, "--questions", "Mean length"])
    solutions.main([KEY, student])
    written = [path.name for path in Path("boards-solutions").glob("*.ipynb")]
    assert written == [read_key(Path(KEY)).entries[0].file]
