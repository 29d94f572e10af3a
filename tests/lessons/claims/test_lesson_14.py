import ast
import itertools
import math
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from .. import sources

CLASSIC, MIT = snl.boards.CLASSIC, snl.boards.MIT
WINNER, GAMBLER = (1, 39, 61, 80, 80, 80), (1, 80, 80, 80, 80, 80)
CELLS = sources.cells(sources.read(sources.LESSONS[13]), "code")


def game(faces, board=CLASSIC):
    return snl.Game(board, snl.Dice.from_faces(faces))


def mean(faces, board=CLASSIC):
    return game(faces, board).length.mean


def defined(name):
    """The names made by the cell that defines this function."""
    cell = next(cell for cell in CELLS if f"def {name}(" in cell.source)
    tree = ast.parse(cell.source)
    tree.body = [node for node in tree.body if not isinstance(node, ast.Expr)]
    exec(ast.unparse(tree), names := {"np": np, "snl": snl, "classic": CLASSIC})
    return names[name]


@pytest.mark.claim("best-last-face-is-hard")
def test_the_best_last_face_is_hard_to_find():
    height = {face: mean((1, 2, 5, 10, 20, face)) for face in range(1, 100)}

    def bottoms(face):
        lower = [x for x in (face - 1, face + 1) if height.get(x, math.inf) < height[face]]
        return set().union(*map(bottoms, lower)) or {face}

    assert min(height, key=height.get) == 80
    assert [face for face in height if 80 in bottoms(face)] == [79, 80, 81, 82]
    assert min(height[79], height[81]) > np.median(list(height.values()))


@pytest.mark.claim("slider-keeps-any-die")
@pytest.mark.parametrize("faces", [list(GAMBLER), (99, 99, 120), [1]])
def test_the_slider_keeps_any_die_within_its_axes(faces):
    (ax,) = defined("_slider")(faces).figure.axes
    low, high = ax.get_ylim()
    heights = np.concatenate([line.get_ydata() for line in ax.lines])
    drawn = heights[~np.isnan(heights)]
    assert len(drawn) == 99 + 1  # every value, and the marker
    assert ((low < drawn) & (drawn < high)).all()


@pytest.mark.claim("local-search-stops-at-local")
@pytest.mark.parametrize("faces", [(1, 3, 5, 21, 27, 80), (1, 3, 8, 14, 22, 58)])
def test_local_search_stops_at_local_minima(faces):
    near = [(*faces[:k], value, *faces[k + 1 :]) for k in range(1, 6) for value in range(1, 100)]
    assert min(near, key=mean) == faces
    assert mean(faces) > 2 * mean(WINNER)


@pytest.mark.claim("tiny-box")
def test_the_tiny_box():
    for face in (2, 3):
        assert game((1, face), snl.Board(4)).exact.mean == Fraction(7, 2)


@pytest.mark.claim("every-round-bounds-dice")
def test_every_round_bounds_the_dice_in_a_box():
    bound, box = defined("bound"), [(1, 1), (37, 41), (58, 62)]
    for faces in itertools.product(*(range(low, high + 1) for low, high in box)):
        single = [(face, face) for face in faces]
        true = mean(faces)
        for rounds in (1, 5, 25):
            assert bound(box, rounds=rounds) <= bound(single, rounds=rounds) <= true
    single = [(face, face) for face in WINNER]
    assert bound(single, rounds=600) == pytest.approx(mean(WINNER))


@pytest.mark.claim("bounds-of-narrow-box")
def test_the_bounds_of_a_narrow_box_and_the_widest():
    bound = defined("bound")
    assert bound([(1, 1)] + [(63, 70)] * 5) > 1.25 * 17.75
    assert bound([(1, 1)] + [(1, 99)] * 5) == pytest.approx(6 / 5)


@pytest.mark.claim("small-dice-by-trying")
def test_small_dice_by_trying_them_all():
    rules = oracle.Rules(100, dict(CLASSIC.jumps), oracle.fair(99))
    ends = {face: [oracle.move(rules, i, face) for i in range(101)] for face in range(1, 100)}

    def solved(faces):
        """The mean. A leak of 1e-12 a turn makes an infinite one merely huge."""
        P = np.zeros((101, 101))
        for face in faces:
            P[range(101), ends[face]] += (1 - 1e-12) / len(faces)
        return np.linalg.solve(np.eye(100) - P[:100, :100], np.ones(100))[0]

    coins = [(1, face) for face in ends]
    dice = [(1, *free) for free in itertools.combinations_with_replacement(ends, 2)]
    assert len(dice) == 4950
    assert snl.best_faces(CLASSIC, sides=3).faces == min(dice, key=solved) == (1, 39, 60)
    assert snl.best_faces(CLASSIC, sides=2).faces == min(coins, key=solved) == (1, 39)


@pytest.mark.claim("where-best-die-spends")
def test_where_the_best_die_spends_its_turns():
    assert mean(WINNER) == pytest.approx(3086557 / 414045)
    assert 5 < mean(range(1, 7)) / mean(WINNER) < 6
    turns, ten = game(WINNER).visits, [0, 38, 39, 40, 41, 61, 77, 78, 79, 99]
    assert turns[ten].sum() / turns.sum() == pytest.approx(0.75, abs=0.01)
    assert turns.max() < 1.2  # the top of the figure's scale
    assert game(WINNER).move(ten, 80).tolist() == [100, *ten[1:]]


@pytest.mark.claim("best-die-loses-to-gambler")
def test_the_best_die_loses_to_the_gambler():
    gambler, path = game(GAMBLER), [0]
    for _ in range(17):
        path.append(gambler.move(path[-1], 1))
    assert path[10:] == [26, 27, 84, 85, 86, 24, 25, 26]
    assert all(gambler.move(square, 80) == square for square in path[1:])
    # The gambler finishes on the first turn or never, and our die on the first half the time.
    duel = snl.duel(game(WINNER), gambler)
    assert tuple(duel.wins) == pytest.approx((1 / 6, 5 / 6 / 2))


@pytest.mark.claim("coin-for-ten-squares")
def test_a_coin_for_ten_squares():
    m = game((1, 7), snl.Board(10, {7: 10})).exact.remaining
    assert [m[i] for i in (9, 8, 4, 3, 2, 1, 0)] == [2, 4, 6, 4, 4, 5, Fraction(7, 2)]


@pytest.mark.claim("best-die-needs-two")
def test_the_best_die_needs_two_snakes():
    assert game(WINNER).visits[45:49].sum() < 0.02
    assert mean(WINNER, MIT.with_jumps({62: 19, 87: 24})) < mean(WINNER)
    for snake in (62, 87):
        assert mean(WINNER, CLASSIC.without(snake)) > mean(WINNER) + 0.8
    assert mean((1, 39, 60, 80), MIT) < mean(WINNER, MIT)
