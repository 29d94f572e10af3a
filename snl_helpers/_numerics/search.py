"""A* search, which also counts the ways that are equally cheap."""

import heapq
import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

State = TypeVar("State", bound=tuple[Any, ...])
Move = TypeVar("Move")


def cheapest(
    first: State,
    moves: Callable[[State], Iterable[tuple[int, State, Move]]],
    is_home: Callable[[State], bool],
    bound: Callable[[State], float],
    limit: int,
) -> tuple[list[Move], int]:
    """The moves of a cheapest way home, and the number of such ways, which may be 0.

    `moves` gives the cost and the result of each move. `bound` never exceeds the cost left, nor
    falls by more than a move costs.
    """
    spent = {first: 0}
    ways = {first: 1}
    came: dict[State, tuple[State, Move]] = {}
    queue: list[tuple[float, int, State]] = [(bound(first), 0, first)]
    homes: list[State] = []
    # Ties go to the cheaper state, so all the ways into a state are counted before it is left.
    while queue and not (homes and queue[0][0] > spent[homes[0]]):
        _, so_far, state = heapq.heappop(queue)
        if so_far > spent[state]:
            continue
        if is_home(state):
            homes.append(state)
            continue
        for cost, after, move in moves(state):
            total = so_far + cost
            known = spent.get(after, math.inf)
            if total == known:
                ways[after] += ways[state]
            elif total < known and (left := bound(after)) < math.inf:
                spent[after] = total
                ways[after] = ways[state]
                came[after] = (state, move)
                heapq.heappush(queue, (total + left, total, after))
        if len(spent) > limit:
            raise ValueError(
                f"The search has passed its limit of {limit:,} positions. "
                "Use fewer pieces, or a board with fewer squares or jumps."
            )
    taken = []
    state = homes[0] if homes else first
    while state != first:
        state, move = came[state]
        taken.append(move)
    return taken[::-1], sum(ways[home] for home in homes)
