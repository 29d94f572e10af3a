"""Outsize requests get the right answer or a clear refusal, in a process held to 4 GB."""

import json
import os
import subprocess
import sys

import pytest

pytest.importorskip("resource", reason="Memory can be capped only on Unix.")

OUTCOMES = {
    "Board(10**12)": "from 1 to 2,000,000. Use a shorter board",
    "Game(CLASSIC, '1000d1000')": "from 1 to 100",
    "Game(Board(10**6), 100)": "Use a shorter board, or fewer or smaller dice",
    "Game(Board(10**6)).matrix": "past the limit of 10,001",
    "Game(Board(10**6)).exact": "from 0 to 3,000",
    "Game(Board(10**5)).exact": "Leave out .exact",
    "Game(Board(10**5)).length.quantile(0.5)": "to turn 16,667 at the least",
    "duel(Game(Board(10**5)), Game(Board(10**5), 8))": "too slow to sum",
    "Chain.from_rule(lambda n: [(n + 1, 0.5), (n - 1, 0.5)], 0)": "limit of 100,000 states",
    "Chain.from_rule(lambda s: [(s + 'a' * 99, 1)], '')": "2,000 characters",
    "Chain.from_rule(lambda s: iter(lambda: (0, 0.1), None), 0)": "1,000,000 moves",
    "Game(CLASSIC).chain.path(10**12)": "start another path",
    "Game(Board(10**4)).chain.passage_times": "Chain(P, goal=j).remaining",
    "Game(Board(10**6)).position(10**9)": "the turn t cannot be 1000000000",
    "Game(CLASSIC).position(10**9)[100]": 1.0,
    "Game(CLASSIC).position(range(10**9))": "Ask for fewer",
    "Game(CLASSIC).position(range(2 * 10**6))": "Ask for fewer turns at a time",
    "Game(CLASSIC).length.sf(10**15)": 0.0,
    "Game(CLASSIC).length.quantile(1)": float("inf"),
    "Game(CLASSIC, '2d6').length.quantile(0.9)": float("inf"),
    "Game(Board(10**4), again=6)": "from 1 to 5,000",
    "Board.read('huge.csv', size=100)": "past the limit of 8,000,000 bytes",
    "fewest_throws(Game(CLASSIC), pieces=50)": "from 1 to 10",
    "simulate(Game(CLASSIC), 10**12)": "from 1 to 10,000,000",
    "duel_by_length(6, 8, up_to=10**9)": "from 1 to 30,000",
    "best_faces(Board(1000))": "from 2 to 120",
    # Lesson 8's formula, whose error is negligible on so long a board.
    "Game(Board(10**6)).length.mean": (10**6 - 6 + 5 / 3) / 3.5 + 6,
}
RUNNER = """
import json, resource, sys
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30,) * 2)
import snl_helpers as snl
names = {name: getattr(snl, name) for name in snl.__all__} | vars(snl.boards)
found = {}
for request in sys.argv[1:]:
    try:
        found[request] = float(eval(request, names))
    except ValueError as error:
        found[request] = str(error)
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with (folder / "huge.csv").open("wb") as file:
        file.truncate(10**9)  # sparse, so it takes no room
    run = subprocess.run(
        [sys.executable, "-c", RUNNER, *OUTCOMES],
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves address space
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(run.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(("call", "outcome"), OUTCOMES.items())
def test_outsize_request(found, call, outcome):
    if isinstance(outcome, str):
        assert outcome in found[call]
    else:
        assert found[call] == pytest.approx(outcome, rel=1e-9)
