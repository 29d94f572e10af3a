"""Routes drawn on a board."""

import numpy as np
import pytest

import snl_helpers as snl

BOARD = snl.Board(25, {3: 19, 22: 7})


def squares_under(line):
    """The square that each point of a line lies inside."""
    apart = abs(line.get_xydata()[:, None] - snl.square_centres(BOARD)).max(axis=2)
    assert (apart.min(axis=1) < 0.5).all()
    return tuple(apart.argmin(axis=1).tolist())


def test_each_route_passes_through_its_squares_in_order(ax):
    routes = [(0, 3, 19, 25), (0, 6, 12, 18, 22, 7), (5,), (1, 2), (25, 24)]
    assert snl.plot_routes(BOARD, iter(routes), ax) is ax
    assert [squares_under(line) for line in ax.lines] == routes
    assert ax.get_legend_handles_labels()[1] == [f"piece {k}" for k in range(1, 6)]


def test_the_trails_of_a_search_are_drawn_inside_the_picture(ax):
    trails = snl.fewest_throws(snl.Game(BOARD), 3).trails
    snl.plot_routes(BOARD, trails, ax).figure.canvas.draw()
    assert tuple(squares_under(line) for line in ax.lines) == trails
    assert all(ax.viewLim.contains(*point) for line in ax.lines for point in line.get_xydata())


def test_three_equal_routes_can_be_told_apart_even_without_colour(ax):
    lines = snl.plot_routes(BOARD, np.array([[0, 6, 12]] * 3), ax).lines
    for feature in ("get_color", "get_marker", "get_linestyle"):
        assert len({getattr(line, feature)() for line in lines}) == 3
    assert len({line.get_xydata().tobytes() for line in lines}) == 3


@pytest.mark.parametrize(
    ("board", "routes", "error", "message"),
    [
        (BOARD, [[0, 26]], ValueError, "route cannot be 26.*0 to 25"),
        (BOARD, [[-1, 5]], ValueError, "route cannot be -1"),
        (BOARD, [[0, 2.5]], TypeError, "route must be a whole number"),
        (snl.Game(BOARD), [[0, 5]], TypeError, "Expected a Board"),
        pytest.param(BOARD, [0, 6, 12], TypeError, "route.*list", id="one bare route"),
    ],
)
def test_bad_input(board, routes, error, message, ax):
    with pytest.raises(error, match=message):
        snl.plot_routes(board, routes, ax)
