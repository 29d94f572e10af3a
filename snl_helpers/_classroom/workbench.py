"""The live board and the live chain. They compute in the page, for a kernel and the site alike."""

import contextlib
from collections.abc import Iterable
from functools import cached_property
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets
from PIL import Image

from .. import boards
from .._base import site_build
from .._base.checks import instance, one_of, shown, whole
from ..chain import Chain
from ..dice import DiceLike, as_dice
from ..game import Game
from . import chain_links, frontend, links, pictures
from .subjects import BoardSubject, ChainSubject

SHADES = ("position", "remaining", "visits")
WATCHED = ("token", "distribution")
BOOK_BOARDS = (boards.CLASSIC, boards.MIT, boards.FREAKONOMETRICS, boards.FIVE_BY_FIVE)

BOARDS = {"boards": {board.name: links.write(Game(board)) for board in BOOK_BOARDS}}


class _Widget(anywidget.AnyWidget):
    setup = traitlets.Dict().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)  # under which the browser remembers it
    given = traitlets.Unicode().tag(sync=True)  # the link from Python, which Reset gives
    link = traitlets.Unicode().tag(sync=True)  # what is on the screen
    saved = traitlets.Unicode().tag(sync=True)  # the drawing in the notebook's file
    earlier = traitlets.Unicode().tag(sync=True)  # the drawing that is offered


class _BoardWidget(_Widget):
    _esm = frontend.bundle("kernel-board.js")
    _css = frontend.bundle("kernel-board.css")


class _ChainWidget(_Widget):
    _esm = frontend.bundle("kernel-chain.js")
    _css = frontend.bundle("kernel-chain.css")


class Workbench:
    """A board to draw on and play on, or a chain to edit, watch and solve.

    Leave it as the last line of a cell to show it. What is drawn on it is saved with the notebook.
    When the cell is run again, it opens on `game`, and offers to restore the drawing.

    Parameters
    ----------
    game
        The `Game` or the `Chain` that it opens on. A game must have 10 to 400 squares, and one to
        three fair dice of 2 to 30 sides. A chain must have 2 to 12 states. Its floats are shown as
        the simple fractions that they stand for, or else to twelve digits.
    show
        The panels that start open. A game has "size", "jumps" (Type a board), "rules", "length"
        (How long?), "position", "duel" (Which die wins?) and "share". A chain has "classes",
        "stationary" (Long run), "hitting", "powers", "paste" and "share".
    shade
        For a game, what colours the squares: "position", "remaining" or "visits".
    rival
        For a game, the other side's dice in the duel.
    players
        For a game, the number of pieces.
    watch
        For a chain, what Play follows: one "token", or the whole "distribution".

    Examples
    --------
    >>> from snl_helpers import Board
    >>> bench = Workbench(Game(Board(30, {3: 22})), show=["size", "length"])
    >>> bench.link
    'play.html#size=30&jumps=3-22&dice=1d6&finish=exact'
    >>> Workbench.from_link(bench.link).game.board
    Board(30, {3: 22})
    >>> Workbench(Chain([[0.8, 0.2], [0.5, 0.5]], names=["dry", "wet"])).link
    'chain.html#P=4/5,1/5;1/2,1/2&names=dry,wet&start=dry'
    """

    _subject: BoardSubject | ChainSubject

    def __init__(
        self,
        game: Game | Chain,
        *,
        show: str | Iterable[str] = (),
        shade: str | None = None,
        rival: DiceLike = "2d6",
        players: int = 1,
        watch: str = "token",
    ) -> None:
        if not isinstance(game, Game | Chain):
            raise TypeError(
                f"A workbench opens on a Game or a Chain, not {shown(game)}. Give, say, "
                "snl.Game(snl.boards.CLASSIC), or snl.Chain(P) for a matrix."
            )
        self._subject = ChainSubject() if isinstance(game, Chain) else BoardSubject()
        self._open_on(game)
        named = [show] if isinstance(show, str) else show
        self._setup: dict[str, Any] = {
            "show": [one_of(panel, "A panel", self._subject.panels) for panel in named]
        }
        if isinstance(game, Chain):
            if (shade, rival, players) != (None, "2d6", 1):
                raise ValueError("A chain has no shade, rival or players. Leave them out.")
            self._setup["watch"] = one_of(watch, "watch", WATCHED)
            return
        if watch != "token":
            raise ValueError('watch is for a chain. For a game, give shade="position".')
        self._setup |= {
            "shade": "" if shade is None else one_of(shade, "shade", SHADES),
            "rival": links.fair(as_dice(rival)),
            "players": whole(players, "The number of players", 1, 4),
        }

    @classmethod
    def from_link(cls, link: str, **options: Any) -> "Workbench":
        """A workbench on the game or the chain that a link holds.

        Parameters
        ----------
        link
            The address of a live board or a live chain, or just the part after its #.
        **options
            As for `Workbench`.
        """
        if not chain_links.holds_a_chain(instance(link, str, '"play.html#size=100"')):
            return cls(links.read(link), **options)
        # The link may hold what no Chain can: the places of the states, or a row still to mend.
        sketch = chain_links.read(link)
        bench = cls(Chain([[1, 0], [0, 1]]), **options)
        bench._given, bench._link = None, chain_links.write(sketch)
        return bench

    @property
    def game(self) -> Game:
        """The game as the reader has edited it. Set it, and the board on the screen follows."""
        self._need("board", "Use .chain.")
        game: Game = self._subject.read(self._link, self._given)
        return game

    @game.setter
    def game(self, game: Game) -> None:
        self._need("board", "Set .chain, or make a new Workbench.")
        self._open(game)

    @property
    def chain(self) -> Chain:
        """The chain as the reader has edited it. Set it, and the chain on the screen follows."""
        held = self._subject.read(self._link, self._given)
        return held.chain if isinstance(held, Game) else held

    @chain.setter
    def chain(self, chain: Chain) -> None:
        self._need("chain", "Set .game, or make a new Workbench.")
        self._open(instance(chain, Chain, "snl.Chain(P)"))

    def _need(self, noun: str, remedy: str) -> None:
        if self._subject.noun != noun:
            raise AttributeError(f"This workbench holds a {self._subject.noun}. {remedy}")

    def _open_on(self, held: Any) -> None:
        self._link = self._subject.write(held)
        self._given = held

    def _open(self, held: Any) -> None:
        self._open_on(held)
        with self._widget.hold_sync():
            self._widget.given = self._widget.link = self._link

    @property
    def link(self) -> str:
        """The address of what is on the screen, within the folder `book` of the site."""
        return f"{self._subject.page}#{self._link}"

    @property
    def _for_script(self) -> dict[str, Any]:
        return self._setup | (BOARDS if self._subject.noun == "board" else {})

    @cached_property
    def _widget(self) -> _Widget:
        name = frontend.digest(f"{self._link} {self._setup}")
        kind = _BoardWidget if self._subject.noun == "board" else _ChainWidget
        widget = kind(setup=self._for_script, name=name, given=self._link, link=self._link)
        with contextlib.suppress(TypeError, ValueError):  # there is none, or it was tampered with
            widget.saved = widget.earlier = self._subject.tidied(frontend.saved_work(name))
        widget.observe(lambda change: setattr(self, "_link", change["new"]), names="link")
        return widget

    def _picture(self) -> Image.Image:
        return pictures.drawn(self._subject.figure(self._link, self._given))

    def _drawn(self) -> str:
        """The link of the reader's own drawing, whether it is on the screen or only offered."""
        widget = self._widget
        link = widget.earlier if self._link == widget.given else self._link
        return "" if link == widget.given else link

    def _still(self) -> frontend.Still:
        """What is on the screen. It says how to remake one that the reader drew."""
        words, text = "", repr(self)
        if drawn := self._drawn():
            noun = self._subject.noun
            heading = f"Your {noun}" if drawn == self._link else f"The {noun} that you drew before"
            code = f'snl.Workbench.from_link("{drawn}")'
            lines = [f"{heading}: {self._subject.describe(drawn)}", code]
            words = (
                f"<p>{escape(lines[0])}</p><p>This code makes it again, in any notebook:</p>"
                f'<pre style="white-space: pre-wrap">{escape(lines[1])}</pre>'
            )
            text = "\n".join([text, *lines])
        alt = self._subject.alt(self._link, self._given)
        return pictures.still(self._picture(), alt, "min(100%, 480px)", text, words)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if site_build.building():
            picture = self._picture()
            shown = frontend.for_site(
                "workbench",
                subject=self._subject.noun,
                alt=self._subject.alt(self._link, self._given),
                size=picture.size,
                setup=self._for_script | {"link": self._link},
                frames=[pictures.as_text(pictures.webp(picture))],
            )
            display(shown, raw=True)
            return
        widget = self._widget
        box, what = ipywidgets.VBox([widget]), f"the {self._subject.noun}"
        live = frontend.Live(box, widget.name, what, self._still(), self._drawn())
        widget.observe(
            lambda _: live.update(self._still(), self._drawn()), names=["link", "earlier"]
        )

    def __repr__(self) -> str:
        if self._subject.noun == "board":
            return f"Workbench. {self.game!r}"
        return f"Workbench. A chain with {self._subject.describe(self._link)}"
