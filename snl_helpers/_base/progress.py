"""A progress bar for notebooks and terminals. It appears only if the work turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from typing import Any

from . import site_build

PATIENCE = 1.5  # seconds
REDRAW = 0.2  # seconds
_UNDER_WAY = ContextVar("under way", default=False)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call, now and then, with the share of the work that is done."""
    if _UNDER_WAY.get():  # this is one step of a larger job, which has the bar
        yield lambda share: None
        return
    token = _UNDER_WAY.set(True)
    due = time.monotonic() + PATIENCE
    show = None

    def report(share: float) -> None:
        nonlocal due, show
        if time.monotonic() < due:
            return
        due = time.monotonic() + REDRAW
        show = show or _bar(label)
        show(share)

    try:
        yield report
    finally:
        _UNDER_WAY.reset(token)
        if show:
            show(None)


def _bar(label: str) -> Callable[[float | None], None]:
    """A function that draws the bar for a share, and clears it for None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel") and not site_build.building():
        # The output begins and ends empty, so what nbval compares does not depend on speed.
        display: Any = sys.modules["IPython.display"].display
        handle = display({}, raw=True, display_id=True)

        def in_a_notebook(share: float | None) -> None:
            output = {}
            if share is not None:
                bar = f'<label>{escape(label)} <progress value="{share:.3f}"></progress></label>'
                output = {"text/html": bar, "text/plain": f"{label}: {share:.0%}"}
            handle.update(output, raw=True)

        return in_a_notebook

    def in_a_terminal(share: float | None) -> None:
        if sys.stderr and sys.stderr.isatty():
            line = "" if share is None else f"{label}: {share:.0%}"
            print(line.ljust(len(label) + 6), end="\r", file=sys.stderr, flush=True)

    return in_a_terminal
