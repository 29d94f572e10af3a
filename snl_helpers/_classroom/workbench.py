"""The live board. It computes in the page, so one declaration serves a kernel and the site."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import anywidget
import ipywidgets
import traitlets
from matplotlib.figure import Figure

from .. import boards
from .._base import site_build
from .._base.checks import one_of, whole
from .._figures import board_plots
from ..dice import DiceLike, as_dice
from ..game import Game
from . import frontend, links, pictures

PANELS = ("size", "jumps", "rules", "length", "position", "duel", "share")
SHADES = ("position", "remaining", "visits")
BOOK_BOARDS = (boards.CLASSIC, boards.MIT, boards.FREAKONOMETRICS, boards.FIVE_BY_FIVE)


class _Widget(anywidget.AnyWidget):
    _esm = frontend.bundle("kernel-board.js")
    _css = frontend.bundle("kernel-board.css")
    setup = traitlets.Dict().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)


class Workbench:
    """A board to draw on and play on. Leave it as the last line of a cell to show it.

    Parameters
    ----------
    game
        The game that it opens on. It must have 10 to 400 squares, and one to three fair dice of 2
        to 30 sides.
    show
        The panels that start open, of "size", "jumps", "rules", "length", "position", "duel" and
        "share".
    shade
        What colours the squares: "position", "remaining" or "visits".
    rival
        The other side's dice in the duel.
    players
        The number of pieces.

    Examples
    --------
    >>> from snl_helpers import Board
    >>> bench = Workbench(Game(Board(30, {3: 22})), show=["size", "length"])
    >>> bench.link
    'play.html#size=30&jumps=3-22&dice=1d6&finish=exact'
    >>> Workbench.from_link(bench.link).game.board
    Board(30, {3: 22})
    """

    def __init__(
        self,
        game: Game,
        *,
        show: str | Iterable[str] = (),
        shade: str | None = None,
        rival: DiceLike = "2d6",
        players: int = 1,
    ) -> None:
        self._given = game
        self._link = links.write(game)
        named = [show] if isinstance(show, str) else show
        self._setup = {
            "show": [one_of(panel, "A panel", PANELS) for panel in named],
            "shade": "" if shade is None else one_of(shade, "shade", SHADES),
            "rival": links.fair(as_dice(rival)),
            "players": whole(players, "The number of players", 1, 4),
            "boards": {board.name: links.write(Game(board)) for board in BOOK_BOARDS},
            "page": "play.html",
        }

    @classmethod
    def from_link(cls, link: str, **options: Any) -> "Workbench":
        """A workbench on the game that a link holds.

        Parameters
        ----------
        link
            The address of a live board, or just the part after its #.
        **options
            As for `Workbench`.
        """
        return cls(links.read(link), **options)

    @property
    def game(self) -> Game:
        """The game as the reader has edited it. Set it, and the board on the screen follows."""
        game = links.read(self._link)
        return self._given if game == self._given else game  # a link has no room for a name

    @game.setter
    def game(self, game: Game) -> None:
        self._link = links.write(game)
        self._given = game
        self._widget.link = self._link

    @property
    def link(self) -> str:
        """The address of that game, within the folder `book` of the site."""
        return f"play.html#{self._link}"

    @cached_property
    def _widget(self) -> _Widget:
        widget = _Widget(setup=self._setup, link=self._link)
        widget.observe(lambda change: setattr(self, "_link", change["new"]), names="link")
        return widget

    def _still(self) -> Figure:
        game = self.game
        figure = Figure(figsize=board_plots.BOARD_FIGURE, layout="constrained")
        ax = board_plots.plot_board(game.board, ax=figure.subplots())
        mean = game.length.mean
        outcome = f"{mean:,.2f} turns on average" if mean < math.inf else "may never finish"
        ax.set_title(f"{game.dice}, {game.finish} finish: {outcome}")
        return figure

    def _ipython_display_(self) -> None:
        from IPython.display import display

        still = pictures.drawn(self._still())
        alt = f"The {self.game.board}."
        if site_build.building():
            setup = self._setup | {"link": self._link}
            frames = [pictures.as_text(pictures.webp(still))]
            shown = frontend.for_site(
                "workbench", alt=alt, size=still.size, setup=setup, frames=frames
            )
            display(shown, raw=True)
        else:
            box = ipywidgets.VBox([self._widget])
            pictures.show_live(box, still, alt, "min(100%, 480px)", "the board", repr(self))

    def __repr__(self) -> str:
        return f"Workbench. {self.game!r}"
