import re
import shutil
import subprocess
import sys

import nbformat
import pytest
import student_copies
from course import files as course_files
from lessons import sources
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .support import contents, run_in_kernel

pytestmark = pytest.mark.slow
each_lesson = pytest.mark.parametrize("lesson", sources.LESSONS, ids=sources.name)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    command = [sys.executable, sources.ROOT / "book/student_copies.py", "."]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


def folds(text, title):
    return [part.split("</details>")[0] for part in text.split(f">{title}</summary>")[1:]]


@each_lesson
def test_solutions_go_and_hints_stay(lesson, copies):
    original, copy = sources.markdown(sources.read(lesson)), sources.read(copies / lesson.name)
    text = sources.markdown(copy)
    assert folds(original, "Solution")
    for solution in folds(original, "Solution"):
        assert max(re.split(r"[\[\]\n]", solution), key=len) not in text
    assert len(folds(text, "Hint")) == len(folds(original, "Hint"))
    raw = (copies / lesson.name).read_text(encoding="utf-8")
    for trace in [
        "Solution",
        "you should find",
        "claim-",
        "snl.Question",
        "snl.reveal",
        "of the solution",
        "check your answer",
    ]:
        assert trace not in raw
    assert "solution" not in text.split("## Exercises")[1].split("###")[0]
    assert "quoted" not in copy.metadata


@each_lesson
def test_every_exercise_has_room(lesson, copies):
    headings = re.findall(r"^### (\d+)\. (.*)", sources.markdown(sources.read(lesson)), re.M)
    cells = sources.read(copies / lesson.name).cells
    assert headings
    for number, title in headings:
        (i,) = [i for i, cell in enumerate(cells) if cell.source.startswith(f"### {number}. ")]
        assert "<summary>Hint" in cells[i].source
        room = (
            ["markdown"]
            if re.search(r"\(paper(, routine|, hard)?\)$", title)
            else ["code", "markdown"]
        )
        after = cells[i + 1 : i + 1 + len(room)]
        assert [cell.cell_type for cell in after] == room
        assert all(f"exercise {number}" in cell.source for cell in after)


@each_lesson
def test_the_code_left_is_all_that_precedes_the_exercises_but_the_boxes(lesson, copies):
    """So no cell that is left can depend on one that was removed."""
    cells = sources.read(lesson).cells
    end = next(i for i, cell in enumerate(cells) if "## Exercises" in cell.source)
    left = [cell.source for cell in sources.cells(sources.read(copies / lesson.name), "code")]
    assert [code for code in left if not re.fullmatch(r"# Your code .*\n", code)] == [
        cell.source
        for cell in cells[:end]
        if cell.cell_type == "code" and "snl.Question(" not in cell.source
    ]


@pytest.mark.parametrize("number", [4, 5])
def test_a_copy_runs(number, copies):
    ran = run_in_kernel(copies / sources.LESSONS[number - 1].name)
    assert all(cell.execution_count for cell in sources.cells(ran, "code"))


def links(folder):
    text = "\n".join(sources.markdown(sources.read(path)) for path in folder.glob("*.ipynb"))
    return set(re.findall(r"\]\((?!http)([^)#\s]+\.\w{2,})[#)]", text))


def test_links_lead_to_copies_or_become_words(copies, tmp_path):
    assert links(copies)
    assert links(copies) <= {path.name for path in sources.LESSONS}
    student_copies.main([str(tmp_path), "1"])
    student_copies.main([str(tmp_path), "2"])
    assert links(tmp_path) == {sources.LESSONS[0].name}


def test_work_is_replaced_only_when_asked(tmp_path, capsys):
    work = tmp_path / sources.LESSONS[0].name
    work.write_text("my work")
    student_copies.main([str(tmp_path), "1", "2"])
    assert work.read_text() == "my work"
    assert f"Left {work}" in capsys.readouterr().out
    assert (tmp_path / sources.LESSONS[1].name).exists()
    student_copies.main([str(tmp_path), "--overwrite", "1"])
    assert sources.read(work).cells


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """The only lesson of a stand-in book."""
    path = tmp_path / "notebooks" / sources.LESSONS[0].name
    path.parent.mkdir()
    (tmp_path / "book").mkdir()
    shutil.copy(sources.LESSONS[0], path)
    monkeypatch.setattr(course_files, "ROOT", tmp_path)
    monkeypatch.setattr("course.copies.lesson_files", lambda: {1: path})
    return path


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notebooks"], "book's own"),
        (["book/../notebooks"], "book's own"),
        (["out", "1", "15"], "no lesson 15"),
        ([f"notebooks/{sources.LESSONS[0].name}"], "is a file"),
    ],
)
def test_bad_arguments_write_nothing(arguments, cause, lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        student_copies.main([*arguments, "--overwrite"])
    assert contents(tmp_path) == before


def test_a_hard_link_does_not_carry_a_copy_into_the_book(lesson, tmp_path):
    before = lesson.read_bytes()
    (tmp_path / lesson.name).hardlink_to(lesson)
    student_copies.main([str(tmp_path), "--overwrite"])
    assert lesson.read_bytes() == before != (tmp_path / lesson.name).read_bytes()


def test_a_solution_in_an_unknown_form_is_not_handed_out(lesson, tmp_path):
    lesson.write_bytes(lesson.read_bytes().replace(b">Solution<", b">Solution 1<"))
    with pytest.raises(SystemExit, match="cannot be removed"):
        student_copies.main([str(tmp_path / "out")])
    assert not (tmp_path / "out").exists()


def test_a_lecturers_own_notebook_with_its_boxes_kept(tmp_path):
    text = "### 1. Mine (paper)\n\n![](attachment:q.png)\n\n<details><summary>Solution</summary>"
    pictures = {"q.png": {"image/png": "QUESTION"}, "s.png": {"image/png": "SECRET"}}
    cells = [
        new_markdown_cell(
            f"{text}\n\nSECRET ![](attachment:s.png)</details>", attachments=pictures
        ),
        new_code_cell('snl.Question("Two and two", 4)'),
        new_code_cell("snl.reveal('SECRET')"),
    ]
    own = tmp_path / "own.ipynb"
    nbformat.write(new_notebook(cells=cells), own)
    student_copies.main([str(tmp_path / "out"), str(own), "--keep-boxes"])
    copy = (tmp_path / "out/own.ipynb").read_text("utf-8")
    assert [word in copy for word in ("Two and two", "QUESTION", "SECRET")] == [True, True, False]

    before = contents(tmp_path)
    with pytest.raises(SystemExit, match="would replace"):
        student_copies.main([str(tmp_path), str(own), "--overwrite"])
    assert contents(tmp_path) == before
    for damaged in ["", "[]", "{}", '{"nbformat": 4, "nbformat_minor": 5, "cells": 3}']:
        own.write_text(damaged)
        with pytest.raises(SystemExit, match="damaged"):
            student_copies.main([str(tmp_path / "new"), str(own)])


def copied(tmp_path, *cells):
    """The text of the copy of a lecturer's notebook with these cells."""
    nbformat.write(new_notebook(cells=list(cells)), tmp_path / "own.ipynb")
    student_copies.main([str(tmp_path / "out"), str(tmp_path / "own.ipynb")])
    return (tmp_path / "out/own.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "<details><summary><b>Solution</b></summary>SECRET</details>",
        "<details><summary class='x'>\nShow the solution</summary>SECRET</details>",
        "<details><summary>Solution</summary><details>Why</details>SECRET</details>",
        "```{dropdown} Solution\nSECRET\n```",
        ":::{solution} first\nSECRET\n:::",
    ],
)
def test_a_solution_in_another_kind_of_fold_is_refused(text, tmp_path):
    with pytest.raises(SystemExit, match="cannot be removed"):
        copied(tmp_path, new_markdown_cell(text))
    assert not (tmp_path / "out").exists()


def test_a_lecturers_own_words_stay_and_a_tag_may_have_a_capital(tmp_path, capsys):
    lines = [
        "## Exercises",
        "1. Find the solution of the first-step equations.",
        "<details><summary>Hint: how many solutions?</summary>One solution.</details>",
    ]
    solution = new_code_cell("SECRET", metadata={"tags": ["Solution"]})
    copy = copied(tmp_path, new_markdown_cell("\n\n".join(lines)), solution)
    assert all(line in copy for line in lines)
    assert "SECRET" not in copy
    assert "Check the copy" not in capsys.readouterr().out


def test_the_lecturer_is_told_if_no_solution_was_found(tmp_path, capsys):
    copied(tmp_path, new_markdown_cell("**Answer.** 4"))
    assert "Check the copy" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["1", "2"], ["own.ipynb"]])
def test_a_forgotten_folder_is_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="Give the folder first"):
        student_copies.main(arguments)
    assert not contents(tmp_path)
