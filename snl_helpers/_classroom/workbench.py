"""The live board. It computes in the page, so one declaration serves a kernel and the site."""

import contextlib
import math
from collections.abc import Iterable
from functools import cached_property
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets
from matplotlib.figure import Figure
from PIL import Image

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

BOARDS = {"boards": {board.name: links.write(Game(board)) for board in BOOK_BOARDS}}


class _Widget(anywidget.AnyWidget):
    _esm = frontend.bundle("kernel-board.js")
    _css = frontend.bundle("kernel-board.css")
    setup = traitlets.Dict().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)  # under which the browser remembers it
    given = traitlets.Unicode().tag(sync=True)  # the game from Python, which Reset gives
    link = traitlets.Unicode().tag(sync=True)  # the game on the screen
    saved = traitlets.Unicode().tag(sync=True)  # the drawing in the notebook's file
    earlier = traitlets.Unicode().tag(sync=True)  # the drawing that is offered


class Workbench:
    """A board to draw on and play on. Leave it as the last line of a cell to show it.

    What is drawn on it is saved with the notebook. When the cell is run again, the board opens on
    `game`, and offers to restore the drawing.

    Parameters
    ----------
    game
        The game that it opens on. It must have 10 to 400 squares, and one to three fair dice of 2
        to 30 sides.
    show
        The panels that start open, of "size", "jumps" (Type a board), "rules", "length" (How
        long?), "position", "duel" (Which die wins?) and "share".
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
        with self._widget.hold_sync():
            self._widget.given = self._widget.link = self._link

    @property
    def link(self) -> str:
        """The address of that game, within the folder `book` of the site."""
        return f"play.html#{self._link}"

    @cached_property
    def _widget(self) -> _Widget:
        name = frontend.digest(f"{self._link} {self._setup}")
        widget = _Widget(setup=self._setup | BOARDS, name=name, given=self._link, link=self._link)
        with contextlib.suppress(TypeError, ValueError):  # there is none, or it was tampered with
            widget.saved = widget.earlier = links.write(links.read(frontend.saved_work(name)))
        widget.observe(lambda change: setattr(self, "_link", change["new"]), names="link")
        return widget

    def _picture(self) -> Image.Image:
        game = self.game
        figure = Figure(figsize=board_plots.BOARD_FIGURE, layout="constrained")
        ax = board_plots.plot_board(game.board, ax=figure.subplots())
        try:
            mean = game.length.mean
            turns = f"{mean:,.2f}" if mean < 1e9 else f"{mean:.3g}"
            outcome = f"{turns} turns on average" if mean < math.inf else "may never finish"
        except ValueError:  # the wait is past the package's limit, but the drawing must be saved
            outcome = "a very long game"
        ax.set_title(f"{game.dice}, {game.finish} finish: {outcome}")
        return pictures.drawn(figure)

    def _drawn(self) -> str:
        """The link of the reader's own game, whether it is on the screen or only offered."""
        widget = self._widget
        link = widget.earlier if self._link == widget.given else self._link
        return "" if link == widget.given else link

    def _still(self) -> frontend.Still:
        """The game on the screen. It says how to remake one that the reader drew."""
        words, text = "", repr(self)
        if drawn := self._drawn():
            heading = "Your board" if drawn == self._link else "The board that you drew before"
            lines = [f"{heading}: {links.read(drawn)!r}", f'snl.Workbench.from_link("{drawn}")']
            words = (
                f"<p>{escape(lines[0])}</p><p>This code makes it again, in any notebook:</p>"
                f'<pre style="white-space: pre-wrap">{escape(lines[1])}</pre>'
            )
            text = "\n".join([text, *lines])
        alt = f"The {self.game.board}."
        return pictures.still(self._picture(), alt, "min(100%, 480px)", text, words)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if site_build.building():
            picture = self._picture()
            shown = frontend.for_site(
                "workbench",
                alt=f"The {self.game.board}.",
                size=picture.size,
                setup=self._setup | BOARDS | {"link": self._link},
                frames=[pictures.as_text(pictures.webp(picture))],
            )
            display(shown, raw=True)
            return
        widget = self._widget
        live = frontend.Live(
            ipywidgets.VBox([widget]), widget.name, "the board", self._still(), self._drawn()
        )
        widget.observe(
            lambda _: live.update(self._still(), self._drawn()), names=["link", "earlier"]
        )

    def __repr__(self) -> str:
        return f"Workbench. {self.game!r}"
