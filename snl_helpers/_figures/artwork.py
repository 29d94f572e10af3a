"""Shapes for the pictures of a board, in units of one square. Points are complex numbers."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

#: A polygon's corners, its fill and its outline.
Shape = tuple[Any, str, str]

WOOD = "#d9a04e"
DARK_WOOD = "#6e4512"
SKINS = [("#4caf6a", "#1c5e32"), ("#e5735c", "#8a2a18"), ("#b486cf", "#5b2f78")]


def ladder(foot: complex, top: complex, width: float) -> list[Shape]:
    """Rungs between two rails."""
    side = 0.14j * width * (top - foot) / abs(top - foot)
    rungs = max(3, round(abs(top - foot) / 0.27))
    centres = foot + (top - foot) * (np.arange(rungs) + 0.5) / rungs
    bars = [(centre - side, centre + side) for centre in centres]
    bars += [(foot - side, top - side), (foot + side, top + side)]
    return [(_band(np.array(bar), 0.026 * width), WOOD, DARK_WOOD) for bar in bars]


def snake(head: complex, tail: complex, width: float, skin: int) -> list[Shape]:
    """A banded body that winds from a head, with eyes and a tongue, to a pointed tail."""
    fill, dark = SKINS[skin % len(SKINS)]
    span = abs(tail - head)
    along = np.linspace(0, 1, int(np.clip(24 * span, 36, 600)))
    waves = np.sin(np.pi * max(2, round(span / 0.9)) * along) * np.sin(np.pi * along) ** 0.4
    spine = head + (tail - head) * (along + 1j * min(0.2 / span, 0.11) * waves)
    girth = 0.085 * width * np.minimum(1, 0.1 + 2.2 * (1 - along))
    facing = width * (spine[0] - spine[3]) / abs(spine[0] - spine[3])
    circle = np.exp(2j * np.pi * np.linspace(0, 1, 20))

    shapes: list[Shape] = [(_band(spine, girth), fill, dark)]
    for k in range(8, len(spine) - 5, 6):
        shapes.append((_band(spine[k : k + 2], girth[k]), dark, "none"))
    tongue = np.array([0.15, 0.29, 0.37 + 0.06j, 0.29, 0.37 - 0.06j, 0.29])
    shapes.append((head + facing * tongue, "none", "#c4161c"))
    shapes.append((head + facing * (0.2 * circle.real + 0.145j * circle.imag), fill, dark))
    for eye in (0.06 + 0.07j, 0.06 - 0.07j):
        shapes.append((head + facing * (eye + 0.05 * circle), "white", "none"))
        shapes.append((head + facing * (eye + 0.012 + 0.026 * circle), "black", "none"))
    return shapes


def _band(spine: Any, half_width: Any) -> Any:
    """The outline of a strip that follows the spine."""
    direction = np.gradient(spine)
    side = 1j * half_width * direction / abs(direction)
    return np.concatenate([spine + side, (spine - side)[::-1]])


@lru_cache(maxsize=1024)
def numeral(number: int, height: float) -> Path:
    """A number as an outline hanging from the origin. A hundred draw faster than as text."""
    return TextPath((0, -0.73), str(number), size=1).transformed(Affine2D().scale(height))
