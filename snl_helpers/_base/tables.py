"""Small tables, as aligned text and as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from .checks import whole
from .frozen import Frozen


class Table(Frozen):
    """Rows under a header.

    Parameters
    ----------
    header
        The heading of each column.
    rows
        The cells of each row.
    places
        The decimals of a float. Everything else is shown as text.
    """

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __init__(
        self, header: Sequence[object], rows: Iterable[Iterable[object]], places: int = 4
    ) -> None:
        places = whole(places, "places")

        def text(cell: object) -> str:
            return f"{cell:z.{places}f}" if isinstance(cell, float | np.floating) else str(cell)

        self._set(header=tuple(map(str, header)), rows=tuple(tuple(map(text, r)) for r in rows))
        for row in self.rows:
            if len(row) != len(self.header):
                raise ValueError(
                    f"The row {row} has {len(row)} cells and the header has {len(self.header)}. "
                    "Give each row one cell for each heading."
                )

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "\n".join(line("td", row) for row in self.rows)
        return (
            f'<table class="snl-table tex2jax_ignore mathjax_ignore">\n'
            f"<thead>{line('th', self.header)}</thead>\n<tbody>\n{body}\n</tbody></table>"
        )


class Tabular(Frozen):
    """A base for results whose text and HTML forms are one table."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
