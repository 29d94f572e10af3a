"""Communicating classes, as in lesson 4.

Two states communicate if each can be reached from the other. A class is closed if nothing leads
out of it. Its period is the greatest common divisor of the times at which a return is possible.
Each closed class carries one stationary distribution, and every other is a mixture of those.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._base.checks import shown
from ._base.frozen import locked
from ._base.types import Floats, Ints, Sparse
from ._numerics import graphs, long_run


@dataclass(frozen=True, eq=False, repr=False)
class CommunicatingClass:
    """One of `chain.classes`, with its `states`, whether it is `closed`, and its `period`.

    A state that can never be returned to is a class of its own, with period 0.
    """

    states: tuple[Hashable, ...]
    closed: bool
    period: int
    _members: Ints
    _P: Sparse

    @cached_property
    def stationary(self) -> Floats | None:
        """This class's stationary distribution, over all the chain's states; None if not closed."""
        if not self.closed:
            return None
        pi = np.zeros(self._P.shape[0])
        pi[self._members] = long_run.stationary(self._P[self._members][:, self._members])
        return locked(pi)

    def __repr__(self) -> str:
        period = f"period {self.period}" if self.period else "no return"
        return f"{'Closed' if self.closed else 'Open'} class {shown(list(self.states))}, {period}"


def _classes_of(P: Sparse, names: Sequence[Hashable]) -> tuple[CommunicatingClass, ...]:
    """The classes, in the order of their first states."""
    return tuple(
        CommunicatingClass(tuple(names[k] for k in members), bool(closed), int(period), members, P)
        for members, closed, period in zip(*graphs.communicating(P), strict=True)
    )
