"""A printable sheet of problems, and the tutors' solutions. Each file needs no network."""

import base64
import importlib.util
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib import pyplot as plt
from tools.templating import render

import snl_helpers as snl

from ..files import write_unless_changed
from .generator import KINDS, kind_named, problems, problems_up_to
from .markup import as_html
from .problem import LEVELS, Kind, Problem


def _lessons(kind: Kind) -> str:
    return f"lesson {kind.lesson}" + (
        f"; some need {max(kind.later.values())}" if kind.later else ""
    )


def catalogue() -> str:
    kinds = {name: kind_named(name) for name in KINDS}
    lines = [f"{name:<12} {kind.title} ({_lessons(kind)})" for name, kind in kinds.items()]
    return "\n".join(
        [*lines, "", "Levels: " + ", ".join(f"{k} {v.lower()}" for k, v in LEVELS.items())]
    )


def chosen(
    kinds: Sequence[str], levels: Sequence[int], seed: str, up_to: int | None = None
) -> list[tuple[Kind, Problem]]:
    """A problem of each kind at each level. One that is named again gives another.

    `up_to` is the last lesson that a problem may need.
    """
    if not seed.strip():
        raise ValueError("The seed is empty. Give any text, and keep it to make the sheet again.")
    source = problems if up_to is None else partial(problems_up_to, up_to)
    streams = {(name, level): source(name, level, seed) for name in kinds for level in levels}
    return [(kind_named(name), next(streams[name, level])) for name in kinds for level in levels]


def _diagram(problem: Problem) -> str:
    if not (problem.drawn and problem.chain):
        return ""
    figure: Any = snl.plot_chain(problem.chain(), classes=False).figure
    figure.savefig(picture := io.BytesIO(), format="png", dpi=150, metadata={"Software": None})
    plt.close(figure)
    return base64.b64encode(picture.getvalue()).decode()


def _mathjax() -> str:
    """The build that draws its own letters, so that a sheet needs no fonts beside it."""
    package = importlib.util.find_spec("sphinx-mathjax-offline")
    if not (package and package.origin):
        raise ValueError(
            "Typesetting a sheet needs MathJax. Run `pip install -r requirements.txt`."
        )
    return (
        Path(package.origin).with_name("static").joinpath("mathjax/tex-svg.js").read_text("utf-8")
    )


def write_sheet(
    name: Path, found: Sequence[tuple[Kind, Problem]], title: str, overwrite: bool
) -> None:
    stem = name.name.removesuffix(".html")
    if not stem.strip("."):
        raise ValueError(f"{name} is no name for a sheet. Give one such as sheet4.")
    plt.switch_backend("agg")
    sheet, solutions = name.with_name(f"{stem}.html"), name.with_name(f"{stem}-solutions.html")
    values = {
        "title": title or stem,
        "problems": found,
        "as_html": as_html,
        "diagram": _diagram,
        "mathjax": _mathjax(),
    }
    files = {
        path: render(
            "course/practice/templates/sheet.html", solved=path == solutions, **values
        ).encode()
        for path in (sheet, solutions)
    }
    write_unless_changed(files, overwrite)
    print(f"Problems: {len(found)}\nHand out: {sheet}\nKeep private: {solutions}")
    for number, (kind, problem) in enumerate(found, 1):
        if (needed := kind.lesson_of(problem)) > kind.lesson:
            print(
                f"Problem {number} needs lesson {needed}. If you have not taught that, "
                f"add --up-to {needed - 1} --overwrite."
            )
