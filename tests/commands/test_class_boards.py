import ast
import csv
import html
import io
import re
import subprocess
import sys

import class_boards
import numpy as np
import oracle
import pytest
from course.issuing.seeded_board import seeded_board
from lessons import sources

import snl_helpers as snl

from .support import contents, run_in_kernel

AWKWARD = [
    "=Alpha()", "+Beta", "-Gamma", "@Delta", 'Zoë "Zed", Zeta', "<b>$x$ *y* &amp; `z`</pre>",
    "../CON", "学生", "?!", "Long" * 100, "Same Name", "Same Name",
]  # fmt: skip


def make(place, rows, *options, seed="seed"):
    """Run the command on these (name, ID) rows, and return the rows of the key."""
    place.mkdir(exist_ok=True)
    with (place / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Name", "ID"), *rows])
    class_boards.main([str(place / "class.csv"), str(place / "out"), "--seed", seed, *options])
    key = (place / "out-answer-key.csv").read_bytes()
    assert key.startswith(b'\xef\xbb\xbf"Name"')  # the mark tells Excel that it is UTF-8
    return list(csv.reader(io.StringIO(key.decode("utf-8-sig"), newline="")))[1:]


def jumps_in(path):
    code = "\n".join(cell.source for cell in sources.cells(sources.read(path), "code"))
    ladders, snakes = map(ast.literal_eval, re.findall(r"= (\{.*\})", code))
    return ladders | snakes


@pytest.mark.slow
def test_the_key_agrees_with_the_oracle_on_the_board_in_the_notebook(tmp_path):
    key = make(tmp_path, [("Ay Alpha", 1), ("Bee Beta", 2)])
    assert len(key) == 2
    for _, _, file, *answers, board, _, _ in key:
        jumps = jumps_in(tmp_path / "out" / file)
        assert snl.Board.parse(board) == snl.Board(60, jumps)
        six, ten = (oracle.Rules(60, jumps, oracle.fair(sides)) for sides in (6, 10))
        solved = oracle.Solution.of(six)

        def slides(square, six=six):
            trails = [oracle.trail(six, square, roll) for roll in six.weights]
            return sum(len(trail) == 2 and trail[1] < trail[0] for trail in trails)

        def cdf(rules):
            P, p = np.array(oracle.matrix(rules), dtype=float), np.eye(61)[0]
            return np.array([0, *((p := p @ P)[60] for _ in range(1000))])

        expected = [
            sum(square * p for square, p in enumerate(solved.positions(3)[3])),
            1 - oracle.survival(six, 20),
            solved.mean,
            solved.total(slides)[0] / 6,
            np.diff(cdf(ten)) @ (1 - cdf(six)[1:]),
        ]
        assert list(map(float, answers)) == pytest.approx(list(map(float, expected)), abs=5.1e-5)


@pytest.mark.slow
def test_boards_are_different_finishable_and_of_sensible_length():
    boards = {seeded_board(seed, str(student)) for seed in "ab" for student in range(50)}
    assert len(boards) == 100
    for board in boards:
        game = snl.Game(board)
        assert len(board.ladders) == len(board.snakes) == 5
        assert not set(board.jumps) & set(board.jumps.values())
        assert np.isfinite(game.remaining).all()
        assert 18 <= game.length.mean <= 36


@pytest.mark.slow
def test_a_board_is_the_same_in_every_process_and_release(tmp_path):
    (tmp_path / "class.csv").write_text("Name,ID\nAy Alpha,10001\n")
    command = [sys.executable, sources.ROOT / "book/class_boards.py", "class.csv", "out"]
    subprocess.run([*command, "--seed", "x"], cwd=tmp_path, check=True, capture_output=True)
    assert jumps_in(tmp_path / "out/ay-alpha-e443169117.ipynb") == {
        11: 41, 14: 37, 20: 1, 22: 38, 25: 34, 32: 7, 36: 21, 39: 10, 42: 23, 52: 59,
    }  # fmt: skip


@pytest.mark.parametrize("ids", [(1, 2, 3), ("", "", "")])
def test_other_students_change_nobody(tmp_path, ids):
    a, b, c = zip(["Ay Alpha", "Bee Beta", "Cee Gamma"], ids, strict=True)
    assert make(tmp_path / "1", [a, b]) == make(tmp_path / "2", [c, b, a])[:0:-1]


def test_names_stay_text(tmp_path):
    key = make(tmp_path, [(name, f"0{i}") for i, name in enumerate(AWKWARD)])
    assert [row[0] for row in key] == [f"'{name}" for name in AWKWARD[:4]] + AWKWARD[4:]
    assert [row[1] for row in key] == [f"'0{i}" for i in range(len(AWKWARD))]
    assert sorted(row[2] for row in key) == sorted(
        p.name for p in (tmp_path / "out").glob("*.ipynb")
    )
    for i, (name, row) in enumerate(zip(AWKWARD, key, strict=True)):
        assert re.fullmatch(r"\w[\w-]{,60}\.ipynb", row[2])
        text = sources.markdown(sources.read(tmp_path / "out" / row[2]))
        (shown,) = re.findall(r"<pre>([^<>$`]*)</pre>", text)
        assert html.unescape(shown) == (f"{name} (0{i})" if name == "Same Name" else name)


@pytest.mark.slow
def test_an_assignment_runs_and_holds_no_answer_or_seed(tmp_path):
    ((_, _, file, *answers, _, _),) = make(tmp_path, [("Ay Alpha", 1)], seed="private words")
    text = (tmp_path / "out" / file).read_text(encoding="utf-8")
    assert not [secret for secret in [*answers, "private words"] if secret in text]
    outputs = sources.outputs(run_in_kernel(tmp_path / "out" / file))
    assert ["image/png" in output.get("data", {}) for output in outputs].count(True) == 1


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["out/*.ipynb", "*-key.csv"])
def test_a_changed_file_is_replaced_only_when_asked(tmp_path, pattern):
    rows = [("Ay Alpha", 1), ("Bee Beta", 2)]
    assert make(tmp_path, rows) == make(tmp_path, rows)
    fresh, edited = contents(tmp_path), next(tmp_path.glob(pattern))
    edited.write_text("work")
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=edited.name):
        make(tmp_path, rows)
    assert contents(tmp_path) == before
    make(tmp_path, rows, "--overwrite")
    assert contents(tmp_path) == fresh


def test_the_notebook_of_a_student_who_has_left_is_kept_and_named(tmp_path, capsys):
    file = make(tmp_path, [("Ay Alpha", 1)])[0][2]
    make(tmp_path, [("Bee Beta", 2)], "--overwrite")
    assert (tmp_path / "out" / file).exists()
    assert f"not in the key: {file}" in capsys.readouterr().out


@pytest.mark.parametrize(("second", "seed", "cause"), [(1, "s", "same student"), (2, " ", "empty")])
def test_bad_input_writes_nothing(tmp_path, second, seed, cause):
    with pytest.raises(SystemExit, match=cause):
        make(tmp_path, [("Ay Alpha", 1), ("Bee Beta", second)], seed=seed)
    assert [path.name for path in tmp_path.iterdir()] == ["class.csv"]


def test_the_key_never_replaces_the_list(tmp_path):
    path = tmp_path / "out-answer-key.csv"
    path.write_text("Ay Alpha")
    with pytest.raises(SystemExit, match="replace the class list"):
        class_boards.main([str(path), str(tmp_path / "out"), "--seed", "s", "--overwrite"])
    assert path.read_text() == "Ay Alpha"
