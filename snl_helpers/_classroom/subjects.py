"""What a workbench can hold: a game, or any small chain. Each has a page, a link and a picture."""

import math
from typing import Any

from matplotlib.figure import Figure

from .._figures import board_plots, chain_diagrams, chain_texts
from ..game import Game
from . import chain_links, links


class BoardSubject:
    noun = "board"
    page = "play.html"
    panels = ("size", "jumps", "rules", "length", "position", "duel", "share")
    write = staticmethod(links.write)

    def read(self, link: str, given: Game | None = None) -> Game:
        game = links.read(link)
        return given if given is not None and game == given else game  # a link has no board's name

    def tidied(self, link: str) -> str:
        return links.write(links.read(link))

    def alt(self, link: str, given: Game) -> str:
        return f"The {self.read(link, given).board}."

    def describe(self, link: str) -> str:
        return repr(links.read(link))

    def figure(self, link: str, given: Game) -> Figure:
        game = self.read(link, given)
        figure = Figure(figsize=board_plots.BOARD_FIGURE, layout="constrained")
        ax = board_plots.plot_board(game.board, ax=figure.subplots())
        try:
            mean = game.length.mean
            turns = f"{mean:,.2f}" if mean < 1e9 else f"{mean:.3g}"
            outcome = f"{turns} turns on average" if mean < math.inf else "may never finish"
        except ValueError:  # the wait is past the package's limit, but the drawing must be saved
            outcome = "a very long game"
        ax.set_title(f"{game.dice}, {game.finish} finish: {outcome}")
        return figure


class ChainSubject:
    noun = "chain"
    page = "chain.html"
    panels = ("classes", "stationary", "hitting", "powers", "paste", "share")

    def write(self, chain: Any) -> str:
        return chain_links.write(chain_links.sketch_of(chain))

    def read(self, link: str, given: Any = None) -> Any:
        sketch = chain_links.read(link)
        if given is not None and sketch._replace(at=[]) == chain_links.sketch_of(given):
            return given
        return chain_links.chain_of(sketch, () if given is None else given.names)

    def tidied(self, link: str) -> str:
        return chain_links.write(chain_links.read(link))

    def alt(self, link: str, given: Any) -> str:
        return f"The diagram of a chain on the states {', '.join(chain_links.read(link).names)}."

    def describe(self, link: str) -> str:
        sketch = chain_links.read(link)
        return f"states {', '.join(sketch.names)}; rows {'; '.join(map(' '.join, sketch.rows))}"

    def figure(self, link: str, given: Any) -> Figure:
        """The entries are drawn as they were typed, so that a row need not yet sum to 1."""
        sketch = chain_links.read(link)
        labels = {
            (i, j): text
            for i, row in enumerate(sketch.rows)
            for j, text in enumerate(row)
            if text.strip("0.")
        }
        figure = Figure(figsize=(5.2, 2.4 if len(sketch.rows) == 2 else 4.2), layout="constrained")
        words = list(map(chain_texts.wrapped, sketch.names))
        chain_diagrams.draw(words, labels, ["line", "ring"], figure.subplots())
        return figure
