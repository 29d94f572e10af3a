"""Pictures of boards, plain or as heat maps. Each function draws on `ax` and returns it."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import LogNorm, Normalize
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from .._base import limits
from .._base.checks import instance, listed, reals, whole
from .._base.types import Floats
from ..board import Board
from . import artwork

BOARD_FIGURE = (5.2, 5.9)  # inches: a ten by ten board with its title and key
SQUARE = np.array([0, 1, 1 + 1j, 1j]) - (0.5 + 0.5j)
ROUTES = [("#0b62a4", "o-"), ("#c2185b", "s--"), ("#222222", "D:")]


def square_centres(board: Board) -> Floats:
    """Row i is the (x, y) of square i in a picture of the board, in units of one square.

    The rows zigzag upwards from the bottom left, and square 0 lies just off the board.

    Parameters
    ----------
    board
        A `Board`.
    """
    columns = _columns(board)
    row, along = np.divmod(np.arange(board.size), columns)
    x = np.where(row % 2, columns - 1 - along, along)
    start = (-1.1, 0) if board.size == columns else (0, -1.1)
    return np.vstack([start, np.column_stack([x, row])])


def plot_board(board: Board, ax: Axes | None = None) -> Axes:
    """Draw a board with its snakes and ladders.

    Parameters
    ----------
    board
        A `Board`.
    ax
        The axes to draw on: by default, those of a new figure.
    """
    ax = _prepared(board, ax, key=False)
    fills = np.where(np.arange(board.size + 1)[:, None] % 2, [1, 0.98, 0.93], [0.96, 0.91, 0.79])
    _draw(ax, board, fills, width=1.0)
    return ax


def plot_routes(board: Board, routes: Iterable[Sequence[int]], ax: Axes | None = None) -> Axes:
    """Draw routes on a board.

    Parameters
    ----------
    board
        A `Board`.
    routes
        Lists of squares, such as `fewest_throws(game).trails`.
    ax
        The axes to draw on: by default, those of a new figure.
    """
    ax = _prepared(board, ax, key=False)
    _draw(ax, board, np.full((board.size + 1, 3), 0.99), width=0.62)
    centres = square_centres(board) + (0.1, -0.14)
    for k, route in enumerate(listed(routes, "The routes", "fewest_throws(game).trails")):
        given = listed(route, "A route", "[0, 6, 12]")
        squares = [whole(square, "A square of a route", 0, board.size) for square in given]
        points = centres[squares] + 0.13 * ((k + 1) % 3 - 1)  # side by side where routes meet
        colour, style = ROUTES[k % len(ROUTES)]
        ax.plot(*points.T, style, color=colour, lw=2, ms=6, mec="white", label=f"piece {k + 1}")
    return ax


def plot_position(board: Board, chances: ArrayLike, ax: Axes | None = None) -> Axes:
    """Shade each square by its chance, on one logarithmic scale from 0.1% to 100%.

    A square with no chance at all is white.

    Parameters
    ----------
    board
        A `Board`.
    chances
        One for each square from 0, as `game.position(t)` gives.
    ax
        The axes to draw on: by default, those of a new figure.
    """
    values = _one_a_square(board, chances)
    if not np.all((values > -1e-9) & (values < 1 + 1e-9)):
        raise ValueError("Chances must lie from 0 to 1. For other numbers, use plot_values.")
    marks = {0.001: "≤0.1%", 0.01: "1%", 0.1: "10%", 1.0: "100%"}
    shaded = np.where(values > 0, values, np.nan)
    return _heat_map(board, shaded, LogNorm(0.001, 1), marks, "chance of being on the square", ax)


def plot_values(
    board: Board,
    values: ArrayLike,
    label: str | None,
    top: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Shade each square by its value, on a scale from 0.

    Parameters
    ----------
    board
        A `Board`.
    values
        One for each square from 0. A nan or an inf leaves it white.
    label
        The words under the key. With None there is no key.
    top
        The top of the scale: by default, the greatest value.
    ax
        The axes to draw on: by default, those of a new figure.
    """
    shaded = _one_a_square(board, values)
    if (shaded < 0).any() or (top is not None and not top > 0):
        raise ValueError("The scale starts at 0, so values cannot be negative nor top 0 or less.")
    top = top or float(shaded[np.isfinite(shaded)].max(initial=0)) or 1.0
    ticks = mpl.ticker.MaxNLocator(5).tick_values(0, top)
    marks = {tick: f"{tick:g}" for tick in ticks if 0 <= tick <= top * (1 + 1e-9)}
    return _heat_map(board, shaded, Normalize(0, top), marks, label, ax)


def _columns(board: Board) -> int:
    if board.size < 9:
        return board.size
    side = math.ceil(math.sqrt(board.size))
    return 10 if 50 <= board.size <= 120 and side**2 != board.size else side


def _one_a_square(board: Board, values: ArrayLike) -> Floats:
    array = reals(values, "The values")
    if array.shape != (instance(board, Board, "Board(100)").size + 1,):
        raise ValueError(
            f"The values have shape {array.shape}. Give {board.size + 1} of them: "
            f"one for each square from 0 to {board.size}."
        )
    if not hasattr(values, "keys"):
        return array
    squares = list(values.keys())  # the labels of a Series
    if set(squares) != set(range(board.size + 1)):
        raise ValueError(
            f"The values' labels are not the squares 0 to {board.size}. Label them so, or give "
            "values.to_numpy() to take them in order."
        )
    return array[np.argsort(squares)]


def _prepared(board: Board, ax: Axes | None, key: bool) -> Axes:
    """Bare axes that just hold the board, and the key if there is one."""
    size = instance(board, Board, "Board(100)").size
    whole(
        size, "The size of a drawn board", 1, limits.DRAWN_SQUARES, "Or plot its values as a line."
    )
    centres = square_centres(board)
    left, bottom = centres.min(axis=0) - 0.55
    right, top = centres.max(axis=0) + 0.55
    if key:
        bottom = min(bottom, -0.6 - 0.145 * (right - left))
    if ax is None:
        from matplotlib import pyplot as plt

        inches = min(BOARD_FIGURE[0], 0.8 * (right - left))
        figsize = (inches, inches * (top - bottom) / (right - left) + 0.3)
        _, ax = plt.subplots(figsize=figsize, layout="constrained")
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    return ax


def _xy(points: Any) -> Any:
    return np.stack([points.real, points.imag], axis=-1)


def _draw(ax: Axes, board: Board, fills: Floats, width: float) -> None:
    centres = square_centres(board) @ [1, 1j]
    squares = _xy(centres[:, None] + SQUARE)
    ax.add_collection(PolyCollection(squares, fc=fills, ec="#b5b5b5", lw=0.6), autolim=False)

    ends = centres + (0.1 - 0.14j)  # clear of the number in the corner
    shapes = [s for a, b in board.ladders.items() for s in artwork.ladder(ends[a], ends[b], width)]
    for skin, (a, b) in enumerate(board.snakes.items()):
        shapes += artwork.snake(ends[a], ends[b], width, skin)
    if shapes:
        corners, fill, outline = zip(*shapes, strict=True)
        jumps = PolyCollection([_xy(c) for c in corners], fc=fill, ec=outline, lw=0.6 * width)
        ax.add_collection(jumps, autolim=False)

    if board.size <= limits.NUMBERED_SQUARES:
        height = 0.33 if _columns(board) > 6 else 0.25
        numerals = [
            artwork.numeral(square, height).transformed(Affine2D().translate(x - 0.46, y + 0.43))
            for square, (x, y) in enumerate(_xy(centres))
        ]
        dark = fills[:, :3] @ [0.3, 0.59, 0.11] < 0.52
        halo = PathCollection(numerals, facecolors=fills, edgecolors=fills, linewidths=2)
        ink = PathCollection(numerals, facecolors=np.where(dark, "white", "#1c1c1c"), linewidths=0)
        for layer in (halo, ink) if shapes else (ink,):
            ax.add_collection(layer, autolim=False)


def _heat_map(
    board: Board, values: Floats, norm: Normalize, marks: dict[Any, str], label: str | None, ax: Any
) -> Axes:
    def colours(shares: Any) -> Floats:
        return np.asarray(mpl.colormaps["Blues"](0.07 + 0.93 * np.clip(shares, 0, 1)))

    axes = _prepared(board, ax, key=label is not None)
    known = np.isfinite(values)
    fills = np.ones((len(values), 4))
    fills[known] = colours(norm(values[known]))
    _draw(axes, board, fills, width=0.62)
    if label is None:
        return axes

    # The key is a strip below the board. A colorbar's own axes would double a frame's cost.
    left, right = axes.get_xlim()
    unit = (right - left) / 100
    x = left + 30 * unit
    y = -0.6 - 4 * unit
    span = 62 * unit
    shares = np.linspace(0, 1, 64, endpoint=False)
    steps = x + span * (shares[:, None] + (SQUARE.real + 0.5) / 64) + 1j * y
    strip = _xy(steps + 3j * unit * (SQUARE.imag + 0.5))
    axes.add_collection(PolyCollection(strip, color=colours(shares), lw=0.5), autolim=False)
    style: dict[str, Any] = {"ha": "center", "va": "top", "size": 10.5, "parse_math": False}
    for value, text in marks.items():
        axes.text(x + span * float(norm(value)), y - unit, text, **style)
    axes.text(x + span / 2, y - 5.5 * unit, label, **style)
    return axes
