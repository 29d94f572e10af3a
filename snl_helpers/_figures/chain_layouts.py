"""Where a diagram's states and arrows go.

Points are complex numbers, and neighbouring states are about 1 apart.
"""

from typing import Any, NamedTuple

import numpy as np

ALONG = np.linspace(0, 1, 81)
CIRCLE = np.exp(1j * np.pi * (2 * ALONG - 1))
SWERVES = sorted(np.arange(-30, 31) / 50, key=abs)  # changes of bend, from the least


class Layout(NamedTuple):
    """The centre of each state, the points along each arrow, and the frame round them all."""

    centres: Any
    curves: dict[tuple[int, int], Any]
    corner: complex
    size: complex


def laid_out(shape: Any, n: int, labels: dict[tuple[int, int], str], radius: float) -> Layout:
    """`shape` is "line", "ring" or an array of points, and `labels` has a text for each arrow."""
    in_line = isinstance(shape, str) and (shape == "line" or n <= 2)
    if in_line:
        centres = np.arange(n) * (0.6 + 2 * radius) + 0j
        outward = np.full(n, -1j)
        outward[[0, -1]] = -1, 1
    elif isinstance(shape, str):
        outward = 1j * np.exp(-2j * np.pi * np.arange(n) / n)
        centres = outward * (0.4 + radius) / np.sin(np.pi / n)
    else:
        gaps = abs(shape[:, None] - shape)
        centres = shape * (0.8 + 2 * radius) / gaps[gaps > 0].min(initial=np.ptp(gaps) or 1)

    curves: dict[tuple[int, int], Any] = {}
    for i, j in (pair for pair in labels if pair[0] != pair[1]):
        if in_line:
            bend = {1: 0.14, -1: 0.14, -2: 0.38}.get(j - i, 0.3)  # back two clears a loop
        else:
            bend = 0.12 if (j, i) in labels else 0.08
            if len(labels) > 3 * n:  # long arcs would bulge into each other
                bend = min(bend, 0.13 / abs(centres[j] - centres[i]))
        curves[i, j] = _arc(centres, i, j, bend, radius, avoid=curves.get((j, i)))
    for i in (i for i, j in labels if i == j):
        way = outward[i] if isinstance(shape, str) else _freest_way(i, centres, curves, radius)
        curves[i, i] = centres[i] + way * (radius + 0.13 + 0.22 * CIRCLE)
    curves = {
        (i, j): curve[(abs(curve - centres[i]) > radius) & (abs(curve - centres[j]) > radius)]
        for (i, j), curve in sorted(curves.items())
    }

    points = np.concatenate([*curves.values(), *(centre + radius * CIRCLE for centre in centres)])
    margin = (0.12 + 0.02 * np.ptp(points.real)) * (1 + 1j)
    overhang = max([4, *map(len, labels.values())]) - 4  # characters, of a label on a loop
    margin += 0.013 * overhang * np.ptp(points.real)
    corner = complex(points.real.min(), points.imag.min()) - margin
    size = complex(np.ptp(points.real), np.ptp(points.imag)) + 2 * margin
    return Layout(centres, curves, corner, size)


def _arc(centres: Any, i: int, j: int, bend: float, radius: float, avoid: Any) -> Any:
    """An arc from i to j that bulges to the left, and swerves to clear the other states.

    It also keeps away from `avoid`, the arc that comes back, if there is one.
    """
    a, b, others = centres[i], centres[j], np.delete(centres, [i, j])
    arcs = [a + (b - a) * (ALONG + 4j * (bend + by) * ALONG * (1 - ALONG)) for by in SWERVES]

    def room(arc: Any) -> float:
        apart = np.inf if avoid is None else abs(arc[40] - avoid[40]) - 0.2
        return float(min(abs(arc[:, None] - others).min(initial=np.inf) - radius - 0.12, apart))

    for arc in arcs:
        if room(arc) > 0:
            return arc
    return max(arcs, key=room)


def _freest_way(i: int, centres: Any, curves: dict[Any, Any], radius: float) -> complex:
    """The direction from state i in which a loop is furthest from everything else."""
    ways = 1j * np.exp(2j * np.pi * np.arange(24) / 24)
    taken = np.concatenate([centres, *curves.values()])
    room = abs((centres[i] + (radius + 0.35) * ways)[:, None] - taken).min(axis=1)
    return complex(ways[room.round(6).argmax()])
