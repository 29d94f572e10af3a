"""Diagrams of small chains: a circle for each state, and an arrow for each move."""

from collections.abc import Mapping, Sequence
from itertools import cycle, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path

from .._base.checks import one_of, reals, shown
from .._numerics import graphs
from ..chain import Chain
from . import chain_texts
from .chain_layouts import Layout, laid_out
from .chain_texts import Labels
from .lettering import Label, extent, places

INK = "#0b62a4"
#: One for each class. js/chain/diagram.js has the same.
FILLS = ["#fdf3da", "#cfe6fa", "#d5efcf", "#f9d5e0", "#e2d9f7", "#ffd9b3"]
FILLS += ["#c6eeea", "#e4e4e4", "#eeee9f", "#e6cdbd", "#b9c9f5", "#f3bdf0"]
WIDTHS = (5.2, 7, 9.5, 13)  # inches; a new figure has the first of these that its labels fit
LEGIBLE = 8  # points
MOST_CROWDED = 64  # arrows; with more, nobody could tell which label is whose
TOO_DENSE = "Too many arrows to label: see the matrix for their chances."


def plot_chain(
    P: Any,
    layout: str | None = None,
    names: Sequence[object] | None = None,
    ax: Axes | None = None,
    rescale: bool = False,
    *,
    positions: Mapping[Any, Sequence[float]] | Sequence[Sequence[float]] | None = None,
    classes: bool = True,
) -> Axes:
    """Draw a chain: a circle for each state, and an arrow with its chance for each move.

    A new figure grows until every label fits. If the arrows are too dense even for a large one, as
    when ten states are all joined, the picture says so.

    Parameters
    ----------
    P
        A `Chain`, or whatever `Chain` takes. Entries may also be text, such as "1-p", or sympy's
        expressions. Each is then the label of an arrow, unless it is 0 or empty.
    layout
        "line" or "ring". By default it is a line, unless a ring suits the labels better. In a line,
        moves to the right arch above the states, and moves to the left below.
    names
        As for `Chain`. Words that are not the states' own labels are captions, in order.
    ax
        The axes to draw on: by default, those of a new figure.
    rescale
        As for `Chain`.
    positions
        In place of a layout, an (x, y) for each state, on any scale: a list, or {state: (x, y)}.
    classes
        Whether each class has a colour of its own. If there are several, the closed ones also have
        a heavy outline.
    """
    chain, words, labels = chain_texts.read(P, names, rescale)
    shapes: list[Any] = ["line", "ring"]
    if positions is not None:
        if layout is not None:
            raise ValueError("Both layout and positions say where the states go. Leave one out.")
        shapes = [_points(positions, chain, words)]
    elif layout is not None:
        shapes = [one_of(layout, "layout", shapes)]
    styles = {}
    members, closed, _ = graphs.communicating(chain.sparse)
    if classes and len(members) > 1:
        for states, is_closed, fill in zip(members, closed, cycle(FILLS)):
            for k in states:
                styles[k] = {"fc": fill, "lw": 2.5 if is_closed else 1.0}
    return draw(list(map(chain_texts.wrapped, words)), labels, shapes, ax, styles)


def _points(positions: Any, chain: Chain, words: list[str]) -> Any:
    """The positions as complex numbers. A dict may know a state by its name or by its caption."""
    if isinstance(positions, Mapping):
        known = (keys for keys in (words, chain.names) if all(key in positions for key in keys))
        if not (keys := next(known, None)):
            raise ValueError(
                f"positions has {shown(list(positions))}. Give an (x, y) for each of "
                f"{shown(list(chain.names))}."
            )
        positions = [positions[key] for key in keys]
    pairs = reals(positions, "positions")
    if pairs.shape != (len(words), 2) or not np.isfinite(pairs).all():
        raise ValueError(
            f"positions cannot be {shown(pairs.tolist())}. Give two finite numbers, (x, y), for "
            f"each of the {len(words)} states."
        )
    points = pairs @ [1, 1j]
    gaps = abs(points[:, None] - points)
    np.fill_diagonal(gaps, np.inf)
    if gaps.min() <= abs(points - points[0]).max() / 30:
        a, b = (shown(words[k]) for k in np.unravel_index(gaps.argmin(), gaps.shape))
        raise ValueError(f"The states {a} and {b} are too close to draw. Move one of them.")
    return points


def draw(
    words: list[str],
    labels: Labels,
    shapes: list[Any],
    ax: Axes | None,
    styles: Mapping[int, Any] | None = None,
) -> Axes:
    """The diagram, in the first of these shapes that suits it. `styles` is for the circles."""
    longest = max(abs(extent(word)) for word in words)
    radius = 0.2 if max(map(len, words)) <= 2 else float(np.clip(0.07 * longest, 0.3, 0.5))
    layouts = [laid_out(shape, len(words), labels, radius) for shape in shapes]

    # Take the first figure and layout in which all is legible. Failing that, the names must be.
    tries = list(product(WIDTHS if ax is None else [0.0], layouts))
    roomy = [t for t in tries if 1.8 * radius / longest * _unit(t[0], t[1], ax) >= LEGIBLE]
    roomy = roomy or tries[-len(layouts) :]
    attempts = [(width, laid, False) for width, laid in roomy]
    if len(labels) <= MOST_CROWDED:
        attempts += [(width, laid, True) for width, laid in roomy[-1:]]
    for width, laid, crowded in attempts:
        if chances := _chance_labels(labels, laid, radius, _unit(width, laid, ax), crowded):
            break
    else:
        width, laid = max(roomy[: len(layouts)], key=lambda t: _unit(t[0], t[1], ax))
    unit = _unit(width, laid, ax)
    ax = _framed(ax, width, laid)

    for curve in laid.curves.values():
        path = Path(np.column_stack([curve.real, curve.imag])[[*range(len(curve) - 4), -1]])
        arrow = FancyArrowPatch(path=path, arrowstyle="-|>", color=INK)
        arrow.set_mutation_scale(min(13, 0.25 * unit))
        ax.add_artist(arrow)  # add_patch would be slow, since it works out the limits
    for k, (centre, word) in enumerate(zip(laid.centres, words, strict=True)):
        style = (styles or {}).get(k, {"fc": FILLS[0]})
        ax.add_patch(Circle((centre.real, centre.imag), radius, ec="#333333", **style))
        ax.add_artist(Label(centre, word, min(12 / unit, 1.8 * radius / longest), color="black"))
    for label in chances:
        ax.add_artist(label)
    if labels and not chances:
        height = min(10.5 / unit, laid.size.real / extent(TOO_DENSE).real)
        ax.add_artist(Label(laid.corner + laid.size.real / 2 - 1j * height, TOO_DENSE, height))
        ax.set_ylim(bottom=laid.corner.imag - 2 * height)
    return ax


def _chance_labels(
    labels: Labels, laid: Layout, radius: float, unit: float, crowded: bool
) -> list[Label]:
    """A label on each arrow, or none at all if they cannot be kept clear."""
    for height in (10.5 / unit, 8.5 / unit):
        sizes = [height * extent(text) for text in labels.values()]
        if spots := places(sizes, list(laid.curves.values()), laid.centres, radius, crowded):
            box = {"fc": "white", "ec": "none", "pad": 0.5}
            labelled = zip(spots, labels.values(), strict=True)
            return [Label(spot, text, height, bbox=box, color="black") for spot, text in labelled]
    return []


def _figure_size(width: float, laid: Layout) -> tuple[float, float]:
    return width, min(width * laid.size.imag / laid.size.real + 0.3, width * 4.6 / 5.2)


def _unit(width: float, laid: Layout, ax: Any) -> float:
    """The points in one unit of the layout: on these axes, or else in a figure of this width."""
    if ax is None:
        inches = np.array(_figure_size(width, laid)) - 1 / 12  # less the figure's margins
    else:
        inches = ax.get_position(original=True).size * ax.figure.bbox.size / ax.figure.dpi
    return float(72 * min(inches / [laid.size.real, laid.size.imag]))


def _framed(ax: Axes | None, width: float, laid: Layout) -> Axes:
    """Bare axes that just hold the layout, in a new figure if need be."""
    if ax is None:
        from matplotlib import pyplot as plt

        _, ax = plt.subplots(figsize=_figure_size(width, laid), layout="constrained")
    low, high = laid.corner, laid.corner + laid.size
    ax.set(xlim=(low.real, high.real), ylim=(low.imag, high.imag), aspect="equal")
    ax.set_axis_off()
    return ax
