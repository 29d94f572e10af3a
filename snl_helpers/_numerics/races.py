"""How many turns of a race must be summed."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .._base import limits
from .._base.types import Ints
from .walk import PLAYING, STUCK, TooSlow, Walk

UNDECIDED = 1e-15  # a sum goes on until the chance that is left to share out is below this,
SHARE = 1e-11  # and below this share of the least of its results


def too_slow(which: str = "") -> TooSlow:
    return TooSlow(
        f"The race{which} is too slow to sum: it is still undecided at the limit on turns, which "
        f"is {limits.TURNS:,} on a small board and fewer on a large one. "
        "Compare game.length.mean instead, or use duel_by_length for a chuteless board."
    )


def too_small() -> TooSlow:
    return TooSlow(
        "One outcome is so unlikely that its digits cannot be found within the limit on turns. "
        "To ask only about the first t turns, sum a.length.pmf(t) * b.length.sf(t) over them."
    )


def horizons(walks: Sequence[Walk]) -> Iterator[tuple[int, float]]:
    """Later and later turns by which the race is all but decided, and the chance that it is not."""
    turn = 64
    while True:
        try:
            for walk in walks:
                walk.foresee(min(other.shortest for other in walks))
            playing, stuck = np.array([walk.at(turn)[[PLAYING, STUCK]] for walk in walks]).T
        except TooSlow:
            raise too_slow() from None
        # Undecided: somebody is still in play, and nobody else has finished.
        left = sum(playing[k] * np.delete(playing + stuck, k).prod() for k in range(len(walks)))
        if left < UNDECIDED:
            yield turn, float(left)
        turn += turn // 2


def summed(sums: Callable[[Ints], list[float]], walks: Sequence[Walk]) -> list[float]:
    """The chances that `sums` gives over enough turns, and then the chance of no finish."""
    chances: list[float] = []
    try:
        for turn, left in horizons(walks):
            chances = sums(np.arange(turn + 1))
            neither = math.prod(walk.at(turn)[STUCK] for walk in walks)
            least = min(chances)
            if all(turn >= walk.shortest or walk.shortest == math.inf for walk in walks):
                least = min(filter(None, chances), default=1)  # all have had their chance
            if all(walk.can_stick for walk in walks):
                least = min(least, neither)
            chances.append(neither)
            if left <= SHARE * least:
                break
    except TooSlow:
        raise (too_small() if chances else too_slow()) from None
    return [float(chance / sum(chances)) for chance in chances]  # rounding drifts in a long game
