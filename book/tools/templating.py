"""Filling in a Jinja2 template. Every value is escaped, unless the template calls it safe."""

from functools import cache
from pathlib import Path

import jinja2


def render(name: str, **values: object) -> str:
    """`name` is the template's path within `book/`."""
    return _environment().get_template(name).render(values)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).resolve().parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
