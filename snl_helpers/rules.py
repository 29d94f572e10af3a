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

from ._base import limits
from ._base.checks import instance, one_of, shown, whole
from ._base.frozen import locked
from ._base.types import Flags, Ints
from .board import Board
from .dice import Dice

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

    def __post_init__(self) -> None:
        board = instance(self.board, Board, "Board(100, {4: 14})")
        if not isinstance(self.chained, bool | np.bool_):
            raise TypeError(f"chained must be True or False, not {shown(self.chained)}.")
        vars(self).update(  # as plain Python values
            finish=one_of(self.finish, "finish", FINISHES),
            start=whole(self.start, "The start", 0, board.size),
            chained=bool(self.chained),
            again=None if self.again is None else whole(self.again, "again"),
            enter=None if self.enter is None else whole(self.enter, "enter"),
        )
        if self.again is not None:
            what = "With the rule again, the board's size"
            instead = "To count rolls and not turns, leave again out."
            whole(board.size, what, 1, limits.SQUARES_WITH_AGAIN, instead)
        if self.chained:
            _ = self.after_jump  # a loop of jumps is refused now, and not at the first move

    def _check_dice(self, options: list[Dice]) -> None:
        """Refuse dice that do not suit these rules. Of several, one must roll each total named."""
        totals = sorted({total for dice in options for total in dice.totals})
        for rule, total in [("again", self.again), ("enter", self.enter)]:
            if total is not None and total not in totals:
                which = options[0] if len(options) == 1 else "any of these dice"
                raise ValueError(
                    f"{rule}={total} is not a total that {which} can roll. "
                    f"Choose one of {shown(totals)}."
                )
        count = sum(len(dice.totals) for dice in options)
        if self.board.size * count > limits.GAME_MOVES:
            raise ValueError(
                f"{self.board.size:,} squares with {count:,} totals is past the limit of "
                f"{limits.GAME_MOVES:,} moves. Use a shorter board, or fewer or smaller dice."
            )
        for dice in options:
            if self.again is None or self.again not in dice.totals:
                continue
            if dice.chances[dice.totals.index(self.again)] > 1 - 1e-9:
                raise ValueError(
                    f"With {dice} and again={self.again} a turn would never end, or hardly ever. "
                    "Give the dice another total, or leave again out."
                )

    def landing(self, square: Any, roll: Any) -> Ints:
        """Where the roll lands before any jump, or STAYS if the piece does not move.

        Parameters
        ----------
        square
            A square, or an array of them.
        roll
            The total rolled, or an array of them.
        """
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
        """Where the move ends. A jump is taken on landing, never on starting or staying.

        Parameters
        ----------
        square
            A square, or an array of them.
        roll
            The total rolled, or an array of them.
        """
        landing = self.landing(square, roll)
        return np.where(landing == STAYS, square, self.after_jump[landing])

    def rolls_again(self, end: Any, roll: Any) -> Flags:
        """Whether the turn goes on, after this roll has left the piece on the square `end`.

        Parameters
        ----------
        end
            A square, or an array of them.
        roll
            The total rolled, or an array of them.
        """
        return np.asarray((roll == self.again) & (end != self.board.size))

    def trail(self, landing: int) -> tuple[int, ...]:
        """The square landed on, and then the end of each jump that is taken from it.

        Parameters
        ----------
        landing
            A square.
        """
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
