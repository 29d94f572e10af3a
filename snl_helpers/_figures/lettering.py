"""Placing a diagram's labels so that nothing overlaps. Points and sizes are complex numbers."""

from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path


class Label(Text):
    """Text whose height is in the axes' units, so that it stays clear however they are resized."""

    def __init__(self, centre: complex, text: str, height: float, **style: Any) -> None:
        super().__init__(centre.real, centre.imag, text, ha="center", va="center")
        self.set(parse_math=False, clip_on=False, in_layout=False, **style)
        self.height = height

    def draw(self, renderer: Any) -> None:
        self.set_fontsize(self.height * points_per_unit(self.axes))
        super().draw(renderer)


def points_per_unit(ax: Any) -> float:
    ax.apply_aspect()
    return float(ax.bbox.width / ax.viewLim.width * 72 / ax.figure.dpi)


def extent(text: str) -> complex:
    """The width and height of this text, with a little to spare, in units of its type size."""
    lines = text.split("\n")
    font = FontProperties(size=100)
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    return complex(max(widths) / 100 + 0.3, 1.25 * len(lines))


def places(
    sizes: list[complex], curves: list[Any], centres: Any, radius: float, crowded: bool
) -> list[complex]:
    """A point on each curve for a label of that size, or an empty list if there is no room.

    A label keeps clear of the circles, of the other labels, and of the other curves. If the diagram
    is `crowded`, it may cover a little of another curve, and goes where that is furthest off.
    """
    options = []
    for k, (size, curve) in enumerate(zip(sizes, curves, strict=True)):
        spots = curve[np.argsort(abs(np.arange(len(curve)) - len(curve) / 2), kind="stable")]
        others = np.concatenate([curve[-4:], *curves[:k], *curves[k + 1 :]])  # and its own head
        clear = _gaps(spots, size, centres) > radius
        if crowded:
            order = np.argsort(-_gaps(spots, size / 4, others), kind="stable")
            spots, clear = spots[order], clear[order]
        else:
            clear &= _gaps(spots, size, others) > 0.02
        if not clear.any():
            return []
        options.append(spots[clear])

    chosen: dict[int, complex] = {}
    while len(chosen) < len(options):  # the label with the least choice goes first
        k = min(set(range(len(options))) - set(chosen), key=lambda k: (len(options[k]), k))
        if not len(options[k]):
            return []
        chosen[k] = options[k][0]
        for other, spots in enumerate(options):
            options[other] = spots[_gaps(spots, sizes[k] + sizes[other], [chosen[k]]) > 0]
    return [chosen[k] for k in range(len(options))]


def _gaps(spots: Any, size: complex, points: Any) -> Any:
    """For a box of this size on each spot, its distance from the nearest of the points."""
    apart = np.subtract.outer(spots, points)
    across = np.maximum(abs(apart.real) - size.real / 2, 0)
    up = np.maximum(abs(apart.imag) - size.imag / 2, 0)
    return np.hypot(across, up).min(axis=1)
