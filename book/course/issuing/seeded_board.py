"""A board that depends only on a seed and a student, on any machine.

Any change here changes the boards that classes already have.
"""

import hashlib
import itertools
import json

import snl_helpers as snl

SIZE = 60
EACH = 5  # ladders, and snakes. It takes six snakes to bar the way to a die of six sides or more.
SPANS = range(4, 31)
LEAST_MEAN, GREATEST_MEAN = 18, 36


def seeded_board(seed: str, student: str) -> snl.Board:
    """A board that can be finished from every square, on which no two jumps share a square."""
    draws = itertools.count()

    def square() -> int:
        digest = hashlib.sha256(json.dumps([seed, student, next(draws)]).encode()).digest()
        return 1 + int.from_bytes(digest, "big") % (SIZE - 1)

    while True:
        jumps: dict[int, int] = {}
        while len(jumps) < 2 * EACH:
            start, end = square(), square()
            span = end - start if len(jumps) < EACH else start - end
            if span in SPANS and not {start, end} & {*jumps, *jumps.values()}:
                jumps[start] = end
        board = snl.Board(SIZE, jumps)
        # In fractions, so that no machine's rounding decides.
        if LEAST_MEAN <= snl.Game(board).exact.mean <= GREATEST_MEAN:
            return board
