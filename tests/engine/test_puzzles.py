"""The site's puzzles. Every allowed game is tried here, and the page's judge must agree."""

import json
from itertools import combinations

import numpy as np
import pytest
from lessons.sources import ROOT
from scipy.sparse.csgraph import shortest_path

import snl_helpers as snl
from snl_helpers._classroom import links

PUZZLES = json.loads((ROOT / "book/snl_site/js/puzzles/puzzles.json").read_bytes())
BY_ID = {puzzle["id"]: puzzle for puzzle in PUZZLES}
SEARCHED = [p for p in PUZZLES if p["id"] not in ("twenty-turns", "trap")]
#: The winning jumps, where a moral describes them.
MORALS = {"merciful-snake": {(99, 94)}, "two-snakes": {(28, 0), (29, 0)}}


def changed(start, size=None, dice=None, jumps=None):
    board = snl.Board(size or start.board.size, start.board.jumps if jumps is None else jumps)
    return snl.Game(board, dice or start.dice, start.finish)


def allowed(puzzle):
    """The changes that the puzzle allows, as arguments of `changed`."""
    board = links.read(puzzle["link"]).board
    jumps = dict(board.jumps)
    if puzzle["may"] == "size":
        return [{"size": size} for size in range(10, 401)]
    if puzzle["may"] == "sides":
        return [{"dice": sides} for sides in range(2, 31)]
    if puzzle["may"] == "removal":
        return [{"jumps": {a: b for a, b in jumps.items() if a != gone}} for gone in jumps]
    sign, longest = (1 if puzzle["may"] == "ladder" else -1), puzzle.get("longest", board.size)
    new = [
        (a, b)
        for a in set(range(1, board.size)) - set(jumps)
        for b in range(board.size + 1)
        if 0 < sign * (b - a) <= longest
    ]
    counts = range(1, puzzle["most"] + 1)
    chosen = (dict(pairs) for count in counts for pairs in combinations(new, count))
    return [{"jumps": jumps | more} for more in chosen]


def scores(puzzle, changes):
    start = links.read(puzzle["link"])
    if puzzle["score"] == "lead":
        rival = changed(start, dice=puzzle["rival"])
        duels = [snl.duel(changed(start, **change), rival) for change in changes]
        return np.array([duel.first - duel.second for duel in duels])
    if "jumps" not in changes[0]:
        return np.array([changed(start, **change).length.mean for change in changes])
    n = start.board.size
    walk = changed(start, jumps={}).matrix
    stays = np.diag(np.diag(walk))  # a piece that stays takes no jump
    found = []
    for change in changes:
        ends = [change["jumps"].get(square, square) for square in range(n + 1)]
        P = stays + (walk - stays) @ np.eye(n + 1)[ends]
        if puzzle["score"] == "fewest":
            found.append(shortest_path(P > 0, unweighted=True, indices=0)[n])
            continue
        live = [0, *np.flatnonzero((P - stays)[:, 1:n].any(axis=0)) + 1]  # those with a way in
        Q = P[np.ix_(live, live)]
        try:
            mean = np.linalg.solve(np.eye(len(live)) - Q, np.ones(len(live)))[0]
        except np.linalg.LinAlgError:
            mean = np.inf
        found.append(mean if 0 < mean < 1e9 else np.inf)
    return np.array(found)


def wins(puzzle, found):
    aim, start = puzzle["aim"], links.read(puzzle["link"])
    if aim in ("least", "most"):
        best = found.min() if aim == "least" else found.max()
        assert puzzle["best"] == pytest.approx(best, abs=5e-7)
        return abs(found - best) < 1e-9
    if aim == "near":
        assert (abs(found - puzzle["target"]) <= puzzle["within"]).sum() == 1  # the nearest alone
        return abs(found - puzzle["target"]) <= puzzle["within"]
    gain = found - puzzle.get("target", start.length.mean)
    return gain > 1e-9 if aim == "above" else gain < -1e-9


def verdicts(engine, puzzle, changes):
    start = links.read(puzzle["link"])
    return engine("puzzle", [[puzzle, links.write(changed(start, **c))] for c in changes])


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", SEARCHED, ids=lambda puzzle: puzzle["id"])
def test_the_judge_passes_just_what_a_search_finds(engine, puzzle):
    changes = allowed(puzzle)
    found = scores(puzzle, changes)
    won = wins(puzzle, found)
    assert 0 < won.sum() < len(won) / 2
    if puzzle["id"] in MORALS:
        assert [changes[k]["jumps"].items() >= MORALS[puzzle["id"]] for k in won.nonzero()[0]] == [
            True
        ]
    # The judge is tried where it is hardest: on either side of the line between the two.
    order = np.argsort(found)
    edges = np.flatnonzero(np.diff(won[order]))
    tried = [k for edge in edges for k in order[max(edge - 9, 0) : edge + 11]]
    judged = verdicts(engine, puzzle, [changes[k] for k in tried])
    assert [verdict["solved"] for verdict in judged] == won[tried].tolist()


def test_none_is_solved_at_its_start_and_each_leads_to_a_lesson(engine):
    judged = engine("puzzle", [[puzzle, puzzle["link"]] for puzzle in PUZZLES])
    assert [(v["allowed"], v["solved"]) for v in judged] == [(True, False)] * 12
    assert all((ROOT / f"notebooks/{puzzle['lesson']}.ipynb").exists() for puzzle in PUZZLES)


def test_the_open_ended_ones_can_be_solved(engine):
    walls = [{"jumps": dict.fromkeys(range(10, last), 1)} for last in (15, 16, 17)]
    assert [v["solved"] for v in verdicts(engine, BY_ID["trap"], walls)] == [False, True, False]
    puzzle, classic = BY_ID["twenty-turns"], dict(snl.boards.CLASSIC.without(87).jumps)
    changes = [{"jumps": classic | {2: 100, 3: 100, 5: end}} for end in range(6, 101)]
    near = abs(scores(puzzle, changes) - 20) <= 0.1
    assert near.any()
    assert [v["solved"] for v in verdicts(engine, puzzle, changes)] == near.tolist()


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("helpful-snake", {"dice": 12}, "Only the snakes and ladders"),
        ("helpful-snake", {"jumps": {}}, "must stay"),
        ("helpful-snake", {"jumps": snl.boards.CLASSIC.jumps | {2: 99}}, "only snakes"),
        ("best-snake", {"jumps": snl.boards.CLASSIC.jumps | {29: 27, 30: 27}}, "at most 1 snake"),
        ("short-cut", {"jumps": snl.boards.CLASSIC.jumps | {2: 13}}, "at most 10 squares"),
        ("one-fewer", {"jumps": {1: 38}}, "Remove only 1 jump"),
        ("one-fewer", {"jumps": {2: 38}}, "added or moved"),
        ("quickest-die", {"dice": "2d6"}, "Only the sides"),
        ("walk-of-twenty", {"jumps": {3: 35}}, "Only the number of squares"),
    ],
)
def test_a_short_cut_round_the_rules_is_named(engine, name, change, words):
    [verdict] = verdicts(engine, BY_ID[name], [change])
    assert not verdict["solved"]
    assert words in verdict["words"]
