"""What the questions share: a student's own square, and the opening lines of the solutions."""

import functools
import hashlib
import json
from collections.abc import Sequence

import snl_helpers as snl
from snl_helpers.duels import Duel

from .task import Reading

MOVE = """\
start = 0
last = board.size


def move(square, roll):
    if square + roll > last:
        return square  # a spent turn takes no jump
    return board.jumps.get(square + roll, square + roll)


"""
MATRIX = f"""{MOVE}\
P = np.zeros((last + 1, last + 1))
for square in range(last + 1):
    for roll in range(1, 7):
        P[square, move(square, roll)] += 1 / 6

"""


def pick(board: snl.Board, purpose: str, options: Sequence[int]) -> int:
    """One of the options, by a hash of the board. Any change here changes issued questions."""
    text = json.dumps([purpose, list(board.jumps.items())])
    return options[int.from_bytes(hashlib.sha256(text.encode()).digest(), "big") % len(options)]


def plain_square(board: snl.Board, purpose: str, least: int = 31, most: int = 53) -> int:
    """A square in this range that no jump touches. Jumps touch 20, so give a range of more."""
    touched = {*board.jumps, *board.jumps.values()}
    return pick(board, purpose, [k for k in range(least, most + 1) if k not in touched])


@functools.lru_cache(maxsize=32)  # one student's questions share games, and what they have solved
def _game(board: snl.Board, dice: int | str, finish: str, start: int) -> snl.Game:
    return snl.Game(board, dice, finish=finish, start=start)


def game_of(board: snl.Board, reading: Reading, dice: int | str = 6) -> snl.Game:
    return _game(board, dice, reading.finish, reading.start)


def wins(result: Duel, reading: Reading) -> float:
    return result.first + result.tie if reading.ties_win else result.first
