import functools
import itertools

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from .. import sources
from ..running import run

PATH = sources.LESSONS[11]
LADDERS = {3: 11, 8: 17, 16: 26}
LONG, SHORT = {19: 7, 25: 13, 28: 4}, {14: 10, 21: 18, 25: 23}


@functools.cache
def classic(**rules):
    return snl.Game(snl.boards.CLASSIC, **rules)


def small(jumps, finish):
    return snl.Game(snl.Board(30, jumps), finish=finish)


def landings(game, square):
    return game.visits[max(square - 6, 0) : square].sum() / 6


def defined(name):
    """The function of this name, from the lesson's own cell."""
    cells, names = sources.cells(sources.read(PATH), "code"), {"np": np, "snl": snl}
    source = next(cell.source for cell in cells if f"def {name}(" in cell.source)
    exec(source.removesuffix(f"{name}(board)"), names)
    return names[name]


@pytest.mark.claim("limits-of-best-faces")
def test_the_limits_of_best_faces():
    assert snl.best_faces(snl.Board(120), sides=1).faces == (1,)
    with pytest.raises(ValueError, match="120"):
        snl.best_faces(snl.Board(121), sides=1)
    for rule in ("again", "enter"):
        with pytest.raises(ValueError, match=rule):
            snl.best_faces(snl.Board(10), **{rule: 6})


@pytest.mark.claim("one-rule-at-time")
def test_one_rule_at_a_time():
    plain = classic().length.mean
    assert classic(start=1).length.mean > plain
    assert 5.5 < classic(enter=6).length.mean - plain < 6
    assert plain - classic(again=6).length.mean > 6 > classic(start=1).length.mean - plain
    assert (classic(chained=True).matrix == classic().matrix).all()


@pytest.mark.claim("how-each-house-rule")
def test_how_each_house_rule_shapes_the_tail():
    sixes = (None, 6)
    settings = itertools.product(oracle.FINISHES, sixes, sixes)
    turns = range(601)
    S = {(f, a, e): classic(finish=f, again=a, enter=e).length.sf(turns) for f, a, e in settings}
    rate = {key: tail[-1] / tail[-2] for key, tail in S.items()}
    for f, six in itertools.product(oracle.FINISHES, sixes):
        assert rate[f, six, 6] == pytest.approx(rate[f, six, None])
        assert (S[f, six, 6] >= S[f, six, None] - 1e-9).all()
        assert rate[f, 6, six] < rate[f, None, six]
        assert 0.8 < S[f, 6, six].sum() / S[f, None, six].sum() < 0.9
        assert 1e-13 < 1 - S[f, 6, six][1] < 1e-6
    for a, e in itertools.product(sixes, sixes):
        assert rate["overshoot", a, e] < rate["exact", a, e] < rate["bounce", a, e]


@pytest.mark.claim("slider-takes-other-boards")
@pytest.mark.parametrize(
    "board",
    [snl.Board(3), snl.Board(30, dict.fromkeys(range(11, 17), 5)), snl.Board(150, {149: 1})],
    ids=["shorter than a six", "with no way home", "long"],
)
def test_the_slider_takes_other_boards(board):
    slider = defined("_slider")(board)
    slider.frame(finish="exact", again="no", enter="yes")
    top = slider.figure.axes[0]
    stuck = board.size < 150
    assert ("Finishes with chance 0.000" in top.get_title() + top.get_title("left")) == stuck


@pytest.mark.claim("chasing-geese")
def test_chasing_geese():
    move = defined("goose_move")
    assert [move(0, 2, 3), move(10, 2, 2), move(60, 3, 4)] == [10, 22, 52]
    assert move(9, 4, 5) == 63  # as if sent on by the goose on 9
    (box,) = [box for box in run(PATH).questions if "three squares" in box.prompt]
    assert box.check("10, 22, 52") == "Right."


@pytest.mark.claim("childrens-boards")
def test_the_childrens_boards():
    cost = []
    for snakes in (LONG, SHORT):
        for finish in ("exact", "overshoot"):
            passes = small(LADDERS | snakes, finish).length.sf(18) <= 0.01
            assert passes == (snakes is SHORT and finish == "overshoot")
        assert small(LADDERS | snakes, "exact").matrix[:30, 30].max() == pytest.approx(1 / 6)
        game = small(LADDERS | snakes, "overshoot")
        extra = game.length.mean - small(LADDERS, "overshoot").length.mean
        cost.append(extra / sum(landings(game, head) for head in snakes))
    assert cost[1] < cost[0] / 3


@pytest.mark.claim("entering-on-one")
def test_entering_on_a_one():
    mean = classic(enter=1).length.mean
    assert mean == pytest.approx(6 + classic().remaining[38])
    assert 0 < mean - classic().length.mean < 2


@pytest.mark.claim("turns-and-rolls")
@pytest.mark.parametrize("finish", oracle.FINISHES)
def test_turns_and_rolls(finish):
    plain = classic(finish=finish)
    by_a_six = plain.visits[plain.move(range(101), 6) == 100].sum() / 6
    turns = classic(finish=finish, again=6).length.mean
    assert turns == pytest.approx(5 / 6 * plain.length.mean + by_a_six)


@pytest.mark.claim("busy-board")
def test_the_busy_board():
    jumps = {a: a + 4 for a in range(2, 23, 5)} | {a: a - 2 for a in (10, 15, 20, 25, 28)}
    game = small(jumps, "overshoot")
    assert game.length.mean < small({}, "overshoot").length.mean < 10
    assert 0 < game.length.sf(18) < 0.01
    assert sum(landings(game, a) for a in jumps) >= 2.5


@pytest.mark.claim("three-players-take-fewer")
def test_three_players_take_fewer_rounds_and_more_turns():
    rules = oracle.Rules(100, dict(snl.boards.CLASSIC.jumps), oracle.fair(6))
    Q = np.array(oracle.matrix(rules), dtype=float)[:-1, :-1]
    S = np.array(
        [row.sum() for row in itertools.accumulate([Q] * 600, np.dot, initial=np.eye(100)[0])]
    )
    rounds = (S**3).sum()
    assert snl.race([classic()] * 3).rounds.mean == pytest.approx(rounds)
    assert rounds < 0.6 * S.sum()
    assert 3 * (rounds - 1) + 1 > S.sum()


@pytest.mark.claim("board-that-is-asked")
def test_the_board_that_is_asked_for_exists():
    board = snl.Board(64, {3: 18, 8: 27, 33: 55, 17: 12, 31: 26, 41: 36})
    assert len(board.snakes) == 3
    assert round(snl.Game(board).length.mean) == 20
    assert snl.Game(board).length.quantile(0.99) <= 50
