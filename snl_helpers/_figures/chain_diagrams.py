"""Diagrams of small chains: a circle for each state, and an arrow for each move.

Points are complex numbers, and neighbouring states are about 1 apart.
"""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path

from .._base import limits
from .._base.checks import one_of, whole
from .._data.lookalikes import loosely
from ..chain import Chain
from .lettering import Label, extent, places

INK = "#0b62a4"
ALONG = np.linspace(0, 1, 81)
CIRCLE = np.exp(1j * np.pi * (2 * ALONG - 1))
WIDTHS = (5.2, 7, 9.5, 13)  # inches; a new figure has the first of these that its labels fit
LEGIBLE = 8  # points
TOO_DENSE = "Too many arrows to label: see the matrix for their chances."


class Layout(NamedTuple):
    """The centre of each state, the points along each arrow, and the frame round them all."""

    centres: Any
    curves: dict[tuple[int, int], Any]
    corner: complex
    size: complex


def plot_chain(
    P: Any,
    layout: str | None = None,
    names: Sequence[object] | None = None,
    ax: Axes | None = None,
    rescale: bool = False,
) -> Axes:
    """Draw a chain: a circle for each state, and an arrow with its chance for each move.

    If the arrows are too dense for their chances to be written clear of each other, even in a
    large figure, the picture says so.

    Parameters
    ----------
    P
        A `Chain`, or whatever `Chain` takes.
    layout
        "line" or "ring". By default it is a line, unless a ring suits the labels better. In a line,
        moves to the right arch above the states, and moves to the left below.
    names
        As for `Chain`. Words that are not the states' own labels are captions, in order.
    ax
        The axes to draw on: by default, those of a new figure.
    rescale
        As for `Chain`.
    """
    matrix, words = _captioned(Chain(P, rescale=rescale), names)
    shapes = ["line", "ring"] if layout is None else [one_of(layout, "layout", ["line", "ring"])]
    words = list(map(_wrapped, words))
    longest = max(abs(extent(word)) for word in words)
    radius = 0.2 if max(map(len, words)) <= 2 else float(np.clip(0.07 * longest, 0.3, 0.5))
    layouts = [_laid_out(matrix, shape == "ring" and len(words) > 2, radius) for shape in shapes]

    # Take the first figure and layout in which all is legible. Failing that, the names must be.
    tries = list(product(WIDTHS if ax is None else [0.0], layouts))
    roomy = [t for t in tries if 1.8 * radius / longest * _unit(t[0], t[1], ax) >= LEGIBLE]
    roomy = roomy or tries[-len(layouts) :]
    for width, laid in roomy:
        if chances := _chance_labels(matrix, laid, radius, _unit(width, laid, ax)):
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
    for centre, word in zip(laid.centres, words, strict=True):
        ax.add_patch(Circle((centre.real, centre.imag), radius, fc="#fdf3da", ec="#333333"))
        ax.add_artist(Label(centre, word, min(12 / unit, 1.8 * radius / longest), color="black"))
    for label in chances:
        ax.add_artist(label)
    if not chances:
        height = min(10.5 / unit, laid.size.real / extent(TOO_DENSE).real)
        ax.add_artist(Label(laid.corner + laid.size.real / 2 - 1j * height, TOO_DENSE, height))
        ax.set_ylim(bottom=laid.corner.imag - 2 * height)
    return ax


def _captioned(chain: Chain, names: Sequence[Any] | None) -> tuple[Any, list[str]]:
    """The matrix, and the words for its states in the same order."""
    instead = "For a larger chain, draw its matrix with plt.imshow."
    n = whole(chain.states, "The number of states in a diagram", 1, limits.DIAGRAM_STATES, instead)
    words = list(map(str, chain.names if names is None else names))
    if len(words) != n:
        raise ValueError(f"There are {len(words)} names for {n} states. Give one for each.")
    labels = [loosely(str(label)) for label in chain._moves.names or ()]
    given = list(map(loosely, words))
    if any(word in labels and labels.index(word) != k for k, word in enumerate(given)):
        chain = Chain(chain, names=names)
    return chain.matrix, words


def _wrapped(word: str) -> str:
    """A long name on several lines, so that it fills a circle."""
    if "\n" in word or len(word) <= 8:
        return word
    return textwrap.fill(word, max(8, round(1.9 * len(word) ** 0.5)), break_long_words=False)


def _chance_labels(matrix: Any, laid: Layout, radius: float, unit: float) -> list[Label]:
    """A label on each arrow, or none at all if they cannot be kept clear."""
    chances = _as_text(matrix)
    for height in (10.5 / unit, 8.5 / unit):
        sizes = [height * extent(chance) for chance in chances]
        if spots := places(sizes, list(laid.curves.values()), laid.centres, radius):
            box = {"fc": "white", "ec": "none", "pad": 0.5}
            labelled = zip(spots, chances, strict=True)
            return [Label(spot, text, height, bbox=box, color="black") for spot, text in labelled]
    return []


def _laid_out(matrix: Any, ring: bool, radius: float) -> Layout:
    n = len(matrix)
    if ring:
        outward = 1j * np.exp(-2j * np.pi * np.arange(n) / n)
        centres = outward * (0.4 + radius) / np.sin(np.pi / n)
    else:
        outward = np.full(n, -1j)
        outward[[0, -1]] = -1, 1
        centres = np.arange(n) * (0.6 + 2 * radius) + 0j

    curves = {}
    for i, j in np.argwhere(matrix).tolist():
        a, b = centres[i], centres[j]
        if i == j:
            curve = a + outward[i] * (radius + 0.13 + 0.22 * CIRCLE)
        else:
            if ring:
                bend = 0.12 if matrix[j, i] else 0.08
            else:
                bend = {1: 0.14, -1: 0.14, -2: 0.38}.get(j - i, 0.3)  # back two clears a loop
            curve = _arc(a, b, bend, np.delete(centres, [i, j]), radius)
        curves[i, j] = curve[(abs(curve - a) > radius) & (abs(curve - b) > radius)]

    points = np.concatenate([*curves.values(), *(centre + radius * CIRCLE for centre in centres)])
    margin = (0.12 + 0.02 * np.ptp(points.real)) * (1 + 1j)
    overhang = max(0, max(map(len, _as_text(matrix))) - 4)  # characters, of a label on a loop
    margin += 0.013 * overhang * np.ptp(points.real)
    corner = complex(points.real.min(), points.imag.min()) - margin
    size = complex(np.ptp(points.real), np.ptp(points.imag)) + 2 * margin
    return Layout(centres, curves, corner, size)


def _arc(a: complex, b: complex, bend: float, others: Any, radius: float) -> Any:
    """An arc from a to b that bulges to the left, flattened until it clears the other states."""
    while True:
        arc = a + (b - a) * (ALONG + 4j * bend * ALONG * (1 - ALONG))
        if abs(arc[:, None] - others).min(initial=np.inf) > radius + 0.12:
            return arc
        bend -= 0.02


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


def _as_text(matrix: Any) -> list[str]:
    """Each chance that is not 0, row by row: as simple fractions if all are, or else decimals."""
    values = matrix[matrix > 0].tolist()
    simple = [Fraction(value).limit_denominator(36) for value in values]
    is_simple = [abs(a - b) < 1e-12 * b for a, b in zip(simple, values, strict=True)]
    texts = []
    for value, fraction, fits in zip(values, simple, is_simple, strict=True):
        is_short = abs(value - round(value, 4)) < 1e-12 * value
        if fits and (all(is_simple) or not is_short):
            texts.append(str(fraction))
        elif is_short or value < 0.99:
            texts.append(f"{value:.{4 if is_short else 3}g}")
        else:  # 0.99999 is not 1, so give three digits of what is left
            texts.append(f"{1 - float(f'{1 - value:.3g}'):.15g}")
    return texts
