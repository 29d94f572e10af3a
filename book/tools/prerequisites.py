"""A map of which lesson needs which, drawn from the table in teaching.md."""

import re
from pathlib import Path

from .templating import render

BOOK = Path(__file__).resolve().parents[1]
PICTURE = BOOK / "static" / "lessons.svg"
FIRST_COURSE = {1, 2, 3, 4, 15, 16, 17, 18}
#: Each lesson's column, row and short name.
TILES = {
    1: (1.5, 0, "No jumps"),
    2: (1.5, 1, "Snakes"),
    3: (1.5, 2, "Absorbing"),
    4: (0, 3, "Round"),
    5: (1, 3, "In your head"),
    6: (2.8, 1, "Entropy"),
    7: (4, 3, "Duels"),
    8: (3, 5, "One or two"),
    9: (4, 6, "No best"),
    10: (3, 6, "Stuck"),
    11: (0, 1, "Shortest"),
    12: (2, 3, "Your rules"),
    13: (2, 7, "Harmonic"),
    14: (0, 2, "Best die"),
    15: (0, 4.5, "Meeting"),
    16: (0, 6, "Endless"),
    17: (1, 6, "Backwards"),
    18: (1, 7, "To order"),
    19: (3, 3, "Choice"),
    20: (3, 4, "Rivals"),
    21: (4, 0, "Loaded"),
}
#: A point that pulls an arrow clear of the tiles in its way.
BENDS = {(4, 13): (2.1, 4.6), (7, 8): (4.1, 4.4)}
COLUMN, ROW, WIDTH, HEIGHT = 76, 58, 70, 36


def needs() -> dict[int, set[int]]:
    """The lessons that each one needs throughout, without those that another of them needs."""
    table = (BOOK / "teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| \[(\d+)\]\S+ \|([\d, ]*)", table)
    listed = {int(lesson): set(map(int, re.findall(r"\d+", cell))) for lesson, cell in rows}

    def behind(lessons: set[int]) -> set[int]:
        return {k for lesson in lessons for k in listed[lesson] | behind(listed[lesson])}

    return {lesson: earlier - behind(earlier) for lesson, earlier in listed.items()}


def _point(column: float, row: float) -> complex:
    return complex(COLUMN * (column + 0.5) + 4, ROW * (row + 0.5))


def _edge(centre: complex, towards: complex) -> complex:
    """Where a line from a tile's centre leaves the tile."""
    way = towards - centre
    return centre + way / max(abs(way.real) / (WIDTH / 2), abs(way.imag) / (HEIGHT / 2))


def _arrow(earlier: int, later: int) -> tuple[complex, complex, complex]:
    """Its start, the point that bends it, and its end."""
    start, end = _point(*TILES[earlier][:2]), _point(*TILES[later][:2])
    bend = _point(*BENDS[earlier, later]) if (earlier, later) in BENDS else (start + end) / 2
    return _edge(start, bend), bend, _edge(end, bend)


def drawing() -> str:
    return render(
        "tools/templates/lessons.svg",
        size=(5 * COLUMN + 8, 8 * ROW),
        tile=(WIDTH, HEIGHT),
        arrows=[_arrow(k, lesson) for lesson, earlier in needs().items() for k in sorted(earlier)],
        tiles=[(k, TILES[k][2], _point(*TILES[k][:2]), k in FIRST_COURSE) for k in needs()],
    )
