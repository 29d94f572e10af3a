"""The rules of the game, stated once. From this square with this roll:

    where does the piece land?           Rules.landing
    where does it end, after any jump?   Rules.end
    does it roll again?                  Rules.rolls_again

The matrix, the searches and the simulation all ask here. Squares and rolls may be arrays.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .board import Board
from .checks import Flags, Ints, locked

FINISHES = ("exact", "overshoot", "bounce")
STAYS = -1  # in place of a landing, for a piece that does not move


@dataclass(frozen=True)
class Rules:
    """All of a `Game` but its dice. Get them as `game.rules`; `Game` says what each field means."""

    board: Board
    finish: str = "exact"
    start: int = 0
    chained: bool = False
    again: int | None = None
    enter: int | None = None

    def landing(self, square: Any, roll: Any) -> Ints:
        """Where the roll lands before any jump, or STAYS if the piece does not move."""
        last = self.board.size
        target = square + roll
        stays = (roll == 0) | (square == last)
        if self.enter is not None:
            stays = stays | ((square == self.start) & (roll != self.enter))
        if self.finish == "exact":
            stays = stays | (target > last)
        elif self.finish == "overshoot":
            target = np.minimum(target, last)
        else:  # bounce off the last square, and with a huge roll off square 0 too
            target = last - abs(last - target % (2 * last))
        return np.where(stays, STAYS, target)

    def end(self, square: Any, roll: Any) -> Ints:
        """Where the move ends. A jump is taken on landing, never on starting or staying."""
        landing = self.landing(square, roll)
        return np.where(landing == STAYS, square, self.after_jump[landing])

    def rolls_again(self, end: Any, roll: Any) -> Flags:
        """Whether the turn goes on, after this roll has left the piece on the square `end`."""
        return np.asarray((roll == self.again) & (end != self.board.size))

    def trail(self, landing: int) -> tuple[int, ...]:
        """The square landed on, and then the end of each jump that is taken from it."""
        jumps = self.board.jumps
        squares = [landing]
        while squares[-1] in jumps and (self.chained or len(squares) == 1):
            squares.append(jumps[squares[-1]])
        return tuple(squares)

    @cached_property
    def after_jump(self) -> Ints:
        """Entry i is the last square of `trail(i)`, found for the whole board at once."""
        jumps = self.board.jumps
        ends = np.arange(self.board.size + 1)
        ends[list(jumps)] = list(jumps.values())
        if self.chained:
            for _ in range(len(jumps).bit_length()):  # each pass doubles the jumps followed
                ends = ends[ends]
            circling = ends[np.isin(ends, list(jumps))]
            if circling.size:
                raise ValueError(
                    f"The jumps {self._loop(int(circling[0]))} form a loop, which a piece would "
                    "follow for ever. Remove one of them, or leave chained out."
                )
        return locked(ends)

    def _loop(self, square: int) -> str:
        """The loop of jumps through this square, written from its lowest."""
        loop = [square]
        while self.board.jumps[loop[-1]] != square:
            loop.append(self.board.jumps[loop[-1]])
        lowest = loop.index(min(loop))
        return "→".join(map(str, (loop[lowest:] + loop[: lowest + 1])[:20]))
