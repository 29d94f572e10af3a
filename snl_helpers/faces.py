"""The faces that give a die the least mean game, found and proved best by branch and bound.

A box gives each face an interval. In an easier game the player picks, after each roll, the best
value in that face's interval. No die in the box does better, so a box can be discarded once the
easier game is known to be slower than a die already in hand.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ._base import limits
from ._base.checks import whole
from ._base.progress import progress
from ._base.tables import Table, Tabular
from ._base.types import Ints
from ._numerics.boxes import halved, next_batch, sweep
from .board import Board
from .dice import Dice
from .game import Game
from .rules import STAYS

MARGIN = 1e-9  # a box must lose by this proportion, which is far more than rounding can explain
BATCH = 1_024
SWEEPS = 3

Faces = tuple[int, ...]


class BestFaces(Tabular):
    """The best `faces`, in order, and their `mean`.

    `ranking` holds (faces, mean as a Fraction) for the best and any runners-up. Dice that tie are
    in the order of their faces. `boxes` is the number of boxes that the proof examined.
    """

    faces: Faces
    mean: float
    ranking: tuple[tuple[Faces, Fraction], ...]
    boxes: int

    def __init__(self, ranking: list[tuple[Faces, Fraction]], boxes: int) -> None:
        faces, mean = ranking[0]
        self._set(faces=faces, mean=float(mean), ranking=tuple(ranking), boxes=boxes)

    def _table(self) -> Table:
        rows = [(" ".join(map(str, faces)), float(mean)) for faces, mean in self.ranking]
        return Table(["faces", "mean"], rows)


def best_faces(board: Board, sides: int = 6, top: int = 1, **rules: Any) -> BestFaces:
    """The die with the least mean, of those with one face 1 and all below the board's size.

    Parameters
    ----------
    board
        A `Board`.
    sides
        The number of faces.
    top
        How many of the best dice to rank.
    **rules
        Any of `Game`'s rules, such as `finish`.

    Examples
    --------
    >>> best_faces(Board(10, {7: 10}), sides=2).faces
    (1, 7)
    """
    for rule in ("again", "enter"):
        if rules.get(rule) is not None:
            raise ValueError(
                f"The rule {rule} names a total, which most of the dice searched cannot roll. "
                "Leave it out, or compare chosen dice with best_die."
            )
    game = Game(board, 1, **rules)
    instead = "To compare dice of your own choosing, use best_die."
    size = whole(board.size, "For best_faces, the board's size", 2, limits.FACES_SQUARES, instead)
    sides = whole(sides, "sides", 1, limits.FACES_SIDES, instead)
    top = whole(top, "top", 1, limits.FACES_RANKED, instead)
    # A roll's result depends only on square + roll, so the moves from square 0 give them all.
    totals = np.arange(2 * size)
    ends = game.rules.end(0, totals)[game.rules.landing(0, totals) != STAYS]
    means: dict[Faces, float] = {}
    bar = math.inf  # the mean to beat
    boxes = 0

    def with_faces(faces: Faces) -> Game:
        return Game(board, Dice.from_faces(faces), **rules)

    # A batch is (low ends, high ends, lower bounds on the turns left), with a column a box,
    # and its share of the whole search, which it hands on to the batches that it leads to.
    low: Ints = np.ones((sides, 1), dtype=np.int64)
    high = low.copy()
    high[1:] = size - 1
    stack = [(low, high, np.zeros((size + 1, 1)), 1.0)]
    with progress("Ruling out dice") as report:
        while stack:
            low, high, left, share = next_batch(stack, BATCH if bar < math.inf else 0)
            boxes += left.shape[1]
            for _ in range(SWEEPS):
                sweep(ends, low, high, left)
                alive = left[game.start] <= bar
                low, high, left = (rows.compress(alive, axis=1) for rows in (low, high, left))
            order = np.argsort(left[game.start], kind="stable")
            single = (low == high).all(axis=0)[order]
            for k in order[single]:
                if left[game.start, k] <= bar:
                    faces = tuple(low[:, k].tolist())
                    means[faces] = with_faces(faces).length.mean
                    if len(means) >= top and means[faces] < bar:
                        bar = sorted(means.values())[top - 1] * (1 + MARGIN)
            if boxes > limits.FACES_BOXES or len(means) > limits.FACES_SOLVED:
                raise ValueError(
                    "The search has passed its limit without a proof: too many dice are nearly "
                    "equal, or none is sure to finish. Use fewer sides or a smaller board."
                )
            wide = order[~single]
            low, high, left = halved(low[:, wide], high[:, wide], left[:, wide])
            batch = BATCH if bar < math.inf else BATCH // 8  # first dive for some die to beat
            parts = [slice(k, k + batch) for k in range(0, left.shape[1], batch)]
            work = 0.4 ** np.arange(len(parts))  # a rough guess: the better boxes take longer
            for part, own in zip(parts[::-1], share * work[::-1] / work.sum(), strict=True):
                stack.append((low[:, part], high[:, part], left[:, part], own))
            report(1 - sum(waiting[-1] for waiting in stack))

    survivors = [faces for faces, mean in means.items() if mean <= bar and mean < math.inf]
    if not survivors:
        raise ValueError(f"No such die is sure to finish on the {board}. Try more sides.")
    exact = sorted((Fraction(with_faces(faces).exact.mean), faces) for faces in survivors)
    return BestFaces([(faces, mean) for mean, faces in exact[:top]], boxes)
