"""Diagrams of small chains: a circle for each state, and an arrow for each move.

Points are complex numbers, and neighbouring states are about 1 apart.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path

from .chain import Chain
from .checks import one_of, whole
from .lettering import Label, extent, places, points_per_unit

MAX_STATES = 12
INK = "#0b62a4"
ALONG = np.linspace(0, 1, 81)
CIRCLE = np.exp(1j * np.pi * (2 * ALONG - 1))
TOO_DENSE = "Too many arrows to label: see the matrix for their chances."


def plot_chain(
    P: Any, layout: str = "line", names: Sequence[object] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a `Chain`, or the chain with transition matrix `P`, its states in a "line" or a "ring".

    In a line, moves to the right arch above the states, and moves to the left below. If the
    arrows are too dense for their chances to be written clear of each other, the picture says so.
    """
    chain = P if isinstance(P, Chain) else Chain(P)
    instead = "For a larger chain, draw its matrix with plt.imshow."
    n = whole(chain.states, "The number of states in a diagram", 1, MAX_STATES, instead)
    words = list(map(str, chain.names if names is None else names))
    if len(words) != n:
        raise ValueError(f"There are {len(words)} names for {n} states. Give one for each.")
    ring = one_of(layout, "layout", ["line", "ring"]) == "ring" and n > 2
    radius = 0.2 if max(map(len, words)) <= 2 else 0.3
    centres, curves = _laid_out(chain.matrix, ring, radius)
    ax = _framed(ax, np.concatenate([*curves.values(), *(c + radius * CIRCLE for c in centres)]))
    unit = points_per_unit(ax)

    for curve in curves.values():
        path = Path(np.column_stack([curve.real, curve.imag])[[*range(len(curve) - 4), -1]])
        arrow = FancyArrowPatch(path=path, arrowstyle="-|>", color=INK)
        arrow.set_mutation_scale(min(13, 0.25 * unit))
        ax.add_artist(arrow)  # add_patch would be slow, since it works out the limits
    height = min(12 / unit, *(1.8 * radius / abs(extent(word)) for word in words))
    for centre, word in zip(centres, words, strict=True):
        ax.add_patch(Circle((centre.real, centre.imag), radius, fc="#fdf3da", ec="#333333"))
        ax.add_artist(Label(centre, word, height))

    chances = [_chance(chain.matrix[move]) for move in curves]
    for height in (10.5 / unit, 8.5 / unit):
        sizes = [height * extent(chance) for chance in chances]
        spots = places(sizes, list(curves.values()), centres, radius)
        if spots:
            for spot, chance in zip(spots, chances, strict=True):
                ax.add_artist(
                    Label(spot, chance, height, {"fc": "white", "ec": "none", "pad": 0.5})
                )
            return ax
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    height = min(10.5 / unit, (right - left) / extent(TOO_DENSE).real)
    ax.add_artist(Label(complex((left + right) / 2, bottom - height), TOO_DENSE, height))
    ax.set_ylim(bottom - 2 * height, top)
    return ax


def _laid_out(matrix: Any, ring: bool, radius: float) -> tuple[Any, dict[tuple[int, int], Any]]:
    """The centre of each state, and the points along each arrow."""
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
    return centres, curves


def _arc(a: complex, b: complex, bend: float, others: Any, radius: float) -> Any:
    """An arc from a to b that bulges to the left, flattened until it clears the other states."""
    while True:
        arc = a + (b - a) * (ALONG + 4j * bend * ALONG * (1 - ALONG))
        if abs(arc[:, None] - others).min(initial=np.inf) > radius + 0.12:
            return arc
        bend -= 0.02


def _framed(ax: Axes | None, points: Any) -> Axes:
    """Bare axes that just hold these points, in a new figure if need be."""
    margin = 0.12 + 0.02 * np.ptp(points.real)
    width = np.ptp(points.real) + 2 * margin
    height = np.ptp(points.imag) + 2 * margin
    if ax is None:
        from matplotlib import pyplot as plt

        figsize = (5.2, min(5.2 * height / width + 0.3, 4.6))
        figure, ax = plt.subplots(figsize=figsize, layout="constrained")
        ax.set_axis_off()
        figure.draw_without_rendering()  # so that the axes fill it before the labels are sized
    left = points.real.min() - margin
    bottom = points.imag.min() - margin
    ax.set(xlim=(left, left + width), ylim=(bottom, bottom + height), aspect="equal")
    ax.set_axis_off()
    return ax


def _chance(value: float) -> str:
    simple = Fraction(value).limit_denominator(36)
    if simple and abs(simple - value) < 1e-12:
        return str(simple)
    return f"{value:.2g}" if value < 0.99 else f"{value:.12g}"[:8]  # 0.999 is not 1
