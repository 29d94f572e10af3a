"""Pictures of boards and chains, checked by what they show."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Circle, FancyArrowPatch

import snl_helpers as snl

BOARD = snl.Board(9)
WHITE = 255


def brightness(ax, points):
    """The mean of red, green and blue at each point, once the figure is drawn."""
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3]
    x, y = ax.transData.transform(points).astype(int).T
    return pixels[y, x].mean(axis=-1)


def shades(ax, board):
    return brightness(ax, snl.square_centres(board) + [0.3, -0.3])  # clear of the numbers


def test_a_hundred_squares_zigzag_from_the_bottom_left():
    centres = snl.square_centres(snl.boards.CLASSIC)
    assert centres[[1, 10, 11, 20, 100]].tolist() == [[0, 0], [9, 0], [9, 1], [0, 1], [0, 9]]


@pytest.mark.parametrize("size", [1, 2, 8, 9, 25, 37, 100, 121, 1000])
def test_squares_are_apart_and_each_touches_the_next(size):
    centres = snl.square_centres(snl.Board(size))
    assert len(np.unique(centres, axis=0)) == size + 1
    assert abs(np.diff(centres[1:], axis=0)).sum(axis=1).tolist() == [1] * (size - 1)


@pytest.mark.parametrize("jumps", [{1: 9}, {8: 2}, {5: 0}, {4: 5}, {5: 4}])
def test_a_jump_is_drawn_between_its_squares(jumps, ax):
    [(a, b)] = jumps.items()
    centres = snl.square_centres(BOARD)
    patch = np.mgrid[-0.3:0.3:15j, -0.3:0.3:15j].reshape(2, -1).T
    points = np.vstack([(centres[a] + centres[b]) / 2 + patch, centres[7] + patch])
    plain = brightness(snl.plot_board(BOARD, ax), points)
    ax.clear()
    drawn = brightness(snl.plot_board(BOARD.with_jumps(jumps), ax), points)
    on_the_way, elsewhere = np.split(plain != drawn, 2)
    assert on_the_way.any()
    assert not elsewhere.any()


def test_likelier_squares_are_darker_and_impossible_ones_white(ax):
    chances = [0, 1e-12, 0.01, 0.1, 0.89, 0, 0, 0, 0, 0]
    seen = shades(snl.plot_position(BOARD, chances, ax), BOARD)
    assert WHITE == seen[0] > seen[1] > seen[2] > seen[3] > seen[4]
    assert (seen[5:] == WHITE).all()


def test_a_chance_has_the_same_shade_in_every_frame(ax):
    first = shades(snl.plot_position(BOARD, [0.1] * 10, ax), BOARD)
    ax.clear()
    second = shades(snl.plot_position(BOARD, [0.9, 0.1] + [0] * 8, ax), BOARD)
    assert first[1] == second[1] > second[0]


def test_values_darken_up_to_the_top_and_unknown_ones_are_white(ax):
    values = [0, 1, 2, 4, 9, math.inf, math.nan, 0, 0, 0]
    seen = shades(snl.plot_values(BOARD, values, "turns", top=4, ax=ax), BOARD)
    assert WHITE == seen[5] == seen[6] > seen[0] > seen[1] > seen[2] > seen[3] == seen[4]


@pytest.mark.parametrize(("value", "white"), [(0, False), (math.inf, True)])
def test_values_with_no_range(value, white, ax):
    seen = shades(snl.plot_values(BOARD, [value] * 10, "turns", ax=ax), BOARD)
    assert (seen == WHITE).tolist() == [white] * 10


@pytest.mark.parametrize("layout", ["line", "ring"])
def test_a_diagram_has_a_circle_a_state_and_an_arrow_a_move(layout, ax):
    P = [[1 / 3, 2 / 3, 0], [0.13, 0, 0.87], [0, 0, 1]]
    snl.plot_chain(P, layout, names="ABC", ax=ax).figure.canvas.draw()
    kinds = [type(patch) for patch in ax.patches]
    assert (kinds.count(Circle), kinds.count(FancyArrowPatch)) == (3, 5)
    labels = {text.get_text() for text in ax.texts}
    assert labels == {"A", "B", "C", "1/3", "2/3", "0.13", "0.87", "1"}


@pytest.mark.parametrize(
    ("plot", "message"),
    [
        (lambda ax: snl.plot_position(BOARD, [0.1] * 9, ax), r"\(9,\).*Give 10"),
        (lambda ax: snl.plot_position(BOARD, [2] * 10, ax), "0 to 1.*plot_values"),
        (lambda ax: snl.plot_values(BOARD, [-1] * 10, "", ax=ax), "negative"),
        (lambda ax: snl.plot_values(BOARD, [1] * 10, "", top=0, ax=ax), "top"),
        (lambda ax: snl.plot_board(snl.Board(10**6), ax), "drawn board cannot be 1000000"),
        (lambda ax: snl.plot_chain(np.eye(40), ax=ax), "states in a diagram cannot be 40"),
        (lambda ax: snl.plot_chain(np.eye(2), names="ABC", ax=ax), "3 names for 2 states"),
        (lambda ax: snl.plot_chain(np.eye(2), "rign", ax=ax), "Did you mean 'ring'"),
    ],
)
def test_refusals(plot, message, ax):
    with pytest.raises(ValueError, match=message):
        plot(ax)


def test_a_series_is_drawn_by_its_labels(ax):
    board, values = snl.Board(3), pd.Series({3: 30, 0: 0, 2: 20, 1: 10})
    fills = snl.plot_values(board, values, None, ax=ax).collections[0].get_facecolors()
    assert (np.diff(fills[:, :3].sum(axis=1)) < 0).all()  # darker from square to square
    with pytest.raises(ValueError, match="labels are not the squares"):
        snl.plot_values(board, values.rename({0: 4}), None, ax=ax)
