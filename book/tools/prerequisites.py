"""A map of which lesson needs which."""

from pathlib import Path

from . import routes
from .templating import render

PICTURE = Path(__file__).resolve().parents[1] / "static" / "lessons.svg"
#: A point that pulls an arrow clear of the tiles in its way.
BENDS = {(4, 13): (2.1, 4.6), (7, 8): (4.1, 4.4)}
COLUMN, ROW, WIDTH, HEIGHT = 76, 58, 70, 36


def needs() -> dict[int, set[int]]:
    """The lessons that each one needs throughout, without those that another of them needs."""
    listed = {number: set(lesson.needs) for number, lesson in routes.lessons().items()}

    def behind(lessons: set[int]) -> set[int]:
        return {k for lesson in lessons for k in listed[lesson] | behind(listed[lesson])}

    return {lesson: earlier - behind(earlier) for lesson, earlier in listed.items()}


def _point(column: float, row: float) -> complex:
    return complex(COLUMN * (column + 0.5) + 4, ROW * (row + 0.5))


def _centre(number: int) -> complex:
    column, row, _ = routes.lessons()[number].tile
    return _point(column, row)


def _edge(centre: complex, towards: complex) -> complex:
    """Where a line from a tile's centre leaves the tile."""
    way = towards - centre
    return centre + way / max(abs(way.real) / (WIDTH / 2), abs(way.imag) / (HEIGHT / 2))


def _arrow(earlier: int, later: int) -> tuple[complex, complex, complex]:
    """Its start, the point that bends it, and its end."""
    start, end = _centre(earlier), _centre(later)
    bend = _point(*BENDS[earlier, later]) if (earlier, later) in BENDS else (start + end) / 2
    return _edge(start, bend), bend, _edge(end, bend)


def drawing() -> str:
    return render(
        "tools/templates/lessons.svg",
        size=(
            5 * COLUMN + 8,
            ROW * (1 + max(lesson.tile[1] for lesson in routes.lessons().values())),
        ),
        tile=(WIDTH, HEIGHT),
        arrows=[_arrow(k, lesson) for lesson, earlier in needs().items() for k in sorted(earlier)],
        tiles=[(lesson, _centre(k)) for k, lesson in routes.lessons().items()],
        course=routes.routes()["course"].lessons,
    )
