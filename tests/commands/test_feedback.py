"""What a student's page teaches, and what earns part of a mark."""

import math

import class_boards
import pytest
from course.issuing.key import read_key
from course.practice.generator import KINDS
from course.practice.markup import as_mathml
from course.questions import BANK
from course.questions.task import Reading

import snl_helpers as snl

TITLES = ["A ring", "Over within 20 turns", "A puddle", "Game after game", "By hand: hitting"]


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued")
    (folder / "class.csv").write_text("Name,ID\nAaa Bbb,1001\nCcc Ddd,1002\nEee Fff,1003\n")
    arguments = [str(folder / "class.csv"), str(folder / "boards"), "--seed", "s"]
    class_boards.main([*arguments, "--questions", *TITLES])
    return folder


def test_the_usual_mistakes_are_named_and_earn_nothing(course):
    tasks = read_key(course.key).tasks
    (ring, within, _, again, _), board = course.entries[0].answers, course.entries[0].board
    deadline = int(tasks[2].question(board).split()[-4])
    no_puddle = snl.Game(snl.Board(60)).length.cdf(deadline)
    mean = snl.Game(board).length.mean
    slip, reply = next(iter(tasks[4].mistakes(board).items()))
    wrong = [ring / 100, 1 - within, no_puddle, again * mean / (mean + 1), slip]
    percent = [(2, round(100 * course.entries[1].answers[1], 2))]
    course.hand_in(
        {"a.ipynb": course.work(0, enumerate(wrong, 1)), "c.ipynb": course.work(1, percent)}
    )
    assert [row["Total"] for row in course.marked()[:2]] == ["0.0", "0.0"]
    said = [each.text for each in course.feedback(0).select("strong")]
    expected = [
        "a hundredth",
        "does not happen",
        "without the special rule",
        "one turn longer",
        reply,
    ]
    assert [words in text for words, text in zip(expected, said, strict=True)] == [True] * 5
    assert "100 times the answer" in course.feedback(1).text


def test_a_page_has_the_question_the_method_and_where_to_read_and_nothing_that_does_not_apply(
    course,
):
    course.hand_in({"a.ipynb": course.work(0, [(1, 1.5), (2, course.entries[0].answers[1])])})
    course.marked()
    page = course.feedback(0)
    for words in ("Bend the board", "You gave 1.5.", "one closed class", "“Joining the ends”"):
        assert words in page.text
    assert "Hitting probabilities and mean hitting times”, under By hand" in page.text
    assert "lesson 2 " not in page.text
    assert page.select("math msub")
    assert "$" not in page.text
    assert "out of" not in course.feedback(2).text


@pytest.mark.slow
def test_every_method_is_set_as_mathematics(course):
    assert sum(bool(task.page) for task in BANK) == len(KINDS)
    for task in BANK:
        for entry in course.entries:
            html = as_mathml(f"{task.question(entry.board)}\n\n{task.solution(entry.board).method}")
            assert not any(fault in html for fault in ("\\", "<code>", "$", "<mi>&<")), html


def test_an_answer_near_the_exact_one_is_right_however_the_key_was_rounded(course):
    tasks, entry = read_key(course.key).tasks, course.entries[0]
    exact = [task.answer(entry.board, Reading()) for task in tasks]
    pairs = zip(exact, entry.answers, strict=True)
    away_from_the_key = [x + math.copysign(0.000099, x - rounded) for x, rounded in pairs]
    course.hand_in({"a.ipynb": course.work(0, enumerate(away_from_the_key, 1))})
    assert float(course.marked()[0]["Total"]) == len(tasks)
