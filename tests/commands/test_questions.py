"""The bank. Each worked solution is written apart from its answer, and so checks it."""

import hashlib
import json
import re
from functools import partial
from pathlib import Path

import class_boards
import numpy as np
import oracle
import pytest
import solutions
from course.issuing.key import read_key
from course.issuing.seeded_board import seeded_board
from course.questions import BANK, STANDARD, chosen, memory, second_half, squares, standard
from course.questions.task import Reading
from course.questions.twists import MOVE
from lessons import sources
from tools import routes

import snl_helpers as snl

from .support import run_in_kernel

pytestmark = pytest.mark.slow
ON_THE_BOARD = [task for task in BANK if not task.page]
each_task = pytest.mark.parametrize("task", BANK, ids=lambda task: task.heading)


@pytest.fixture(scope="module")
def boards():
    return [seeded_board("bank", str(k)) for k in range(40)]


def result_of(code, board, **names):
    exec(code, names := {"np": np, "snl": snl, "board": board, **names})
    return names["result"]


@pytest.mark.parametrize("task", ON_THE_BOARD, ids=lambda task: task.heading)
def test_the_worked_solution_gives_the_answer(task, boards):
    for board in boards[:3]:
        worked = result_of(task.solution(board).code, board)
        assert task.answer(board, Reading()) == pytest.approx(worked, abs=1e-8)


@each_task
def test_answers_are_of_a_markable_size_and_differ_between_students(task, boards):
    answers = [round(task.answer(board, Reading()), 4) for board in boards]
    assert 0.005 < min(answers) <= max(answers) < 1000
    assert len(set(answers)) > 10


#: These solutions spell out the exact finish, or count just the rolls that go straight to a head.
SPELT_OUT = {
    "overshoot": [squares.PUDDLE],
    "bounce": [squares.PUDDLE, standard.SLIDES, memory.BITES_ONCE, second_half.FAMILY],
}
SLIPS = [(task, Reading(start=1)) for task in ON_THE_BOARD]
SLIPS += [(t, Reading(finish=f)) for f in SPELT_OUT for t in ON_THE_BOARD if t not in SPELT_OUT[f]]


def test_under_a_slip_it_is_the_solution_with_the_oracles_moves(boards):
    board = next(board for board in boards if max(board.snakes) > 55)  # so that a bounce matters
    for task, reading in SLIPS:
        rules = oracle.Rules(60, dict(board.jumps), oracle.fair(6), reading.finish)
        names = {"start": reading.start, "last": 60, "move": partial(oracle.move, rules)}
        code = task.solution(board).code.replace(MOVE, "").replace("start = 0\n", "")
        expected = result_of(code, board, **names)
        assert task.answer(board, reading) == pytest.approx(expected, abs=1e-8), (
            task.title,
            reading,
        )


def test_a_sleepy_duellist_and_a_tame_snake_by_playing_them(boards):
    board, rng = boards[0], np.random.default_rng(0)

    def length(bed=None, tame=None):
        jumps, square, turns = dict(board.jumps), 0, 0
        for roll in rng.integers(1, 7, 1000).tolist():
            turns += 1
            if (lands := square + roll) <= 60:
                square = jumps.pop(lands, lands) if lands == tame else jumps.get(lands, lands)
                turns += lands == bed
            if square == 60:
                return turns

    tamed = [length(tame=memory.tame_snake(board)) for _ in range(10_000)]
    error = np.std(tamed) / 100
    assert np.mean(tamed) == pytest.approx(
        memory.BITES_ONCE.answer(board, Reading()), abs=4 * error
    )
    leads = np.array([length() - length(bed=squares.bed(board)) for _ in range(10_000)])
    strict, loose = (squares.SLEEPY_DUEL.answer(board, Reading(ties_win=t)) for t in (False, True))
    assert np.mean(leads > 0) == pytest.approx(strict, abs=0.02)
    assert np.mean(leads == 0) == pytest.approx(loose - strict, abs=0.007)


def test_a_twist_is_a_fixed_hash_of_the_board(boards):
    """Issued keys depend on this."""
    for board in boards[:5]:
        jumps = [[a, b] for a, b in sorted(board.jumps.items())]
        digest = int(hashlib.sha256(json.dumps(["bed", jumps]).encode()).hexdigest(), 16)
        free = sorted(set(range(31, 54)) - {square for jump in jumps for square in jump})
        assert f"square {free[digest % len(free)]}," in squares.BED.question(board)


def test_questions_are_chosen_by_lesson():
    assert len({task.heading for task in BANK}) == len(BANK) >= 15
    assert chosen([]) == STANDARD
    assert [task.lesson for task in chosen([15, 4])] == [4, 4, 4, 15, 15, 15]
    assert {task.lesson for task in ON_THE_BOARD} >= set(routes.routes()["course"].lessons)
    assert chosen([6], ["a  PIT", "Mean length", "A pit"]) == [
        squares.PIT,
        standard.MEAN,
        squares.ENTROPY,
    ]
    with pytest.raises(ValueError, match="Did you mean 'A pit'"):
        chosen([], ["A pitt"])
    with pytest.raises(ValueError, match="no question on lesson 13. Choose from 1, 2, 3, 4"):
        chosen([3, 13])


def test_a_chosen_assignment_and_its_solutions(tmp_path):
    (tmp_path / "class.csv").write_text("Name,ID\nAaa Bbb,1\nCcc Ddd,2\n")
    arguments = [str(tmp_path / "class.csv"), str(tmp_path / "boards"), "--seed", "s"]
    class_boards.main([*arguments, "--lessons", "4", "12", "16"])
    path = tmp_path / "boards-answer-key.csv"
    key = read_key(path)
    entry = key.entries[1]
    set_text = sources.markdown(sources.read(tmp_path / "boards" / entry.file))
    assert all(task.question(entry.board) in set_text for task in chosen([4, 12, 16]))

    solutions.main([str(path), "ccc ddd"])
    [worked, wheel] = sorted((tmp_path / "boards-solutions").iterdir())
    assert f"%pip install {wheel.name}`" in sources.read(worked).cells[0].source
    printed = [o.text for o in sources.outputs(run_in_kernel(worked)) if "text" in o]
    by_code = [
        answer for task, answer in zip(key.tasks, entry.answers, strict=True) if not task.page
    ]
    assert list(map(float, printed)) == by_code
    with pytest.raises(SystemExit, match="'Eee' is not in"):
        solutions.main([str(path), "Eee"])


def test_the_list_names_the_bank(capsys):
    class_boards.main(["--list"])
    listed = capsys.readouterr().out
    assert all(f"{task.lesson}  {task.title}" in listed for task in BANK)


def test_each_question_says_where_to_read():
    for task in ON_THE_BOARD:
        text = sources.markdown(sources.read(sources.LESSONS[task.lesson - 1]))
        assert f"\n## {task.section}\n" in f"{text}\n", task.title


@pytest.mark.parametrize(
    ("lesson", "untaught"), [(17, "Metropolis"), (26, "queue|customer|server")]
)
def test_no_student_is_set_a_problem_from_the_next_lesson(lesson, untaught, boards):
    def asked(number):
        tasks = [task for task in BANK if task.page and task.lesson == number]
        return " ".join(task.question(board) for task in tasks for board in boards)

    assert not re.search(untaught, asked(lesson))
    assert re.search(untaught, asked(lesson + 1))


def test_an_issued_question_never_changes(boards):
    """The answers are as they were released. The tests above say that they are right."""
    released = json.loads((Path(__file__).parent / "issued/bank.json").read_text("utf-8"))
    found = {t.heading: [round(t.answer(b, Reading()), 4) for b in boards[:3]] for t in BANK}
    assert found == released
