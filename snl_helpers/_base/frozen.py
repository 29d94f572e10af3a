"""Objects and arrays that cannot be changed once they are made."""

from functools import cached_property
from typing import Any

from numpy.typing import NDArray


def locked(array: NDArray[Any]) -> NDArray[Any]:
    """The array made read-only, so that a cached result cannot be changed by accident."""
    array.flags.writeable = False
    return array


class Frozen:
    """A base for objects that cannot be changed once they are made."""

    def _set(self, **fields: object) -> None:
        vars(self).update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self).__name__
        raise AttributeError(f"A {kind} cannot be changed. Make a new {kind} to alter {name}.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __getstate__(self) -> dict[str, object]:
        """What a copy or a pickle keeps: not the cached results, whose solvers cannot be copied."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }
