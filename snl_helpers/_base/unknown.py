"""States whose moves are not known: data never leave them, or a rule was stopped there.

The matrix makes them absorbing, for want of anything better. A journey may end on one. A result
that needs to know what happens next is refused.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .checks import shown


class NotKnown(ValueError):
    """A result would rest on moves that were never found."""


@dataclass(frozen=True)
class Unknown:
    """Sets of states, by their numbers.

    `never_left` are those from which no move to another state is known. Of those, `no_moves` were
    not even seen to stay put, and `passed` did not end their paths: a gap hid the way out.
    """

    never_left: frozenset[int] = frozenset()
    no_moves: frozenset[int] = frozenset()
    passed: frozenset[int] = frozenset()
    by_rule: bool = False

    def renumbered(self, order: list[int]) -> "Unknown":
        """The same, once the state that was numbered `order[k]` is numbered k."""
        never_left, no_moves, passed = (
            frozenset(k for k, old in enumerate(order) if old in states)
            for states in (self.never_left, self.no_moves, self.passed)
        )
        return replace(self, never_left=never_left, no_moves=no_moves, passed=passed)

    def refuse(self, states: Collection[int], names: Sequence[Any], what: str) -> None:
        """Refuse the result `what`, if there are any of these states for it to rest on."""
        if not states:
            return
        which = shown([names[k] for k in sorted(states)])
        if self.by_rule:
            raise NotKnown(
                f"The rule was stopped at {which}, so the moves from there were never found, and "
                f"{what} would rest on them. Call from_rule again, with the goal that you want now "
                "or with none."
            )
        raise NotKnown(
            f"The data never leave {which}, so {what} would rest on a guess. If journeys really "
            "end there, say so by listing those states in goal=[...], with any others; "
            ".absorption then gives the chance of each. If the record merely stops there, fit "
            "longer paths, or cut off those last states."
        )
