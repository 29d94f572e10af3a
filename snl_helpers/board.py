"""A board: how many squares it has, and where its snakes and ladders lead."""

from collections.abc import Iterable, Mapping, Set
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from . import _notation
from ._base import limits
from ._base.checks import counted, instance, shown, whole
from ._base.files import read_text
from ._base.frozen import Frozen
from ._base.tables import Table

TOO_LONG = (
    "Use a shorter board: lesson 5 estimates a long one, and stuck_limit takes an endless one."
)
Jumps = Mapping[int, int] | Iterable[tuple[int, int]]


class Board(Frozen):
    """Squares 1 to `size`, with a square 0 off the board, and some jumps among them.

    Parameters
    ----------
    size
        The last square.
    jumps
        The snakes and ladders, as {from: to} or as pairs.
    name
        What to call it.

    Examples
    --------
    >>> Board(10, {2: 7, 9: 4}).snakes[9]
    4
    """

    size: int
    name: str
    _jumps: dict[int, int]

    def __init__(self, size: int, jumps: Jumps = (), name: str = "") -> None:
        size = whole(size, "The board's size", 1, limits.SQUARES, TOO_LONG)
        if not isinstance(name, str):
            raise TypeError(f"The board's name must be text, not {shown(name)}. Put it in quotes.")
        self._set(size=size, name=name, _jumps=_checked(jumps, size))

    @classmethod
    def parse(cls, text: str, size: int | None = None) -> "Board":
        """A board from its jumps as people write them. Nothing in the text is run as code.

        Parameters
        ----------
        text
            The jumps. A text with two readings is refused, with the way to write each.
        size
            The last square. It is needed if the text gives none, and must agree if it does.

        Examples
        --------
        >>> Board.parse("ladders: 4->14   snakes: 17 to 7", size=20)
        Board(20, {4: 14, 17: 7})
        """
        found = _notation.parse(instance(text, str, 'Board.parse("4->14, 17->7", size=100)'))
        if size is not None:
            size = whole(size, "The board's size", 1, limits.SQUARES, TOO_LONG)
        elif not found.sizes:
            raise ValueError(
                "The board's size is not given, and the jumps cannot tell it. "
                "Pass it, as in size=100, or add a line such as 'size: 100'."
            )
        else:
            size = found.sizes[0].size
        jumps: dict[int, int] = {}
        try:
            for stated in found.sizes:
                line = stated.line
                if whole(stated.size, "The board's size", 1, limits.SQUARES) != size:
                    raise ValueError(
                        f"It gives the size as {stated.size}, but that is also {size}."
                    )
            for jump in found.jumps:
                line = jump.line
                _add(jumps, jump.start, jump.end, size)
        except ValueError as error:
            raise ValueError(_notation.about_line(text, line, str(error))) from None
        return cls(size, jumps, found.name)

    @classmethod
    def read(cls, path: str | PathLike[str], size: int | None = None) -> "Board":
        """A board from a text, CSV or JSON file, in any form that `parse` takes.

        Parameters
        ----------
        path
            The file.
        size
            The last square. It is needed if the text gives none, and must agree if it does.
        """
        text = read_text(Path(path))
        try:
            return cls.parse(text, size)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def write(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Save the board, with its size and name.

        Parameters
        ----------
        path
            The file. It gets JSON if its name ends in .json, and otherwise CSV.
        overwrite
            Whether a file that is there already may be replaced.
        """
        _notation.write(Path(path), self.size, self._jumps, self.name, overwrite)

    @property
    def jumps(self) -> Mapping[int, int]:
        """Every snake and ladder, as a read-only mapping from its start to its end."""
        return MappingProxyType(self._jumps)

    @property
    def ladders(self) -> Mapping[int, int]:
        """The jumps that go up."""
        return MappingProxyType({a: b for a, b in self._jumps.items() if b > a})

    @property
    def snakes(self) -> Mapping[int, int]:
        """The jumps that go down."""
        return MappingProxyType({a: b for a, b in self._jumps.items() if b < a})

    def with_jumps(self, jumps: Jumps) -> "Board":
        """A new board with these jumps too. Each replaces any jump from the same square.

        Parameters
        ----------
        jumps
            As {from: to}, or as pairs.
        """
        return Board(self.size, self._jumps | _checked(jumps, self.size))

    def without(self, *squares: int) -> "Board":
        """A new board without the jumps that start on these squares.

        Parameters
        ----------
        *squares
            The starts of the jumps to remove.
        """
        for square in squares:
            if whole(square, "The square") not in self._jumps:
                raise ValueError(
                    f"No jump starts on square {square}. Name one of {shown(list(self._jumps))}."
                )
        return Board(self.size, {a: b for a, b in self._jumps.items() if a not in squares})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.size, self.jumps) == (other.size, other.jumps)

    def __hash__(self) -> int:
        return hash((self.size, *self._jumps.items()))

    def __repr__(self) -> str:
        jumps = f", {self._jumps}" if self._jumps else ""
        name = f", name={self.name!r}" if self.name else ""
        return f"Board({self.size}{jumps}{name})"

    def __str__(self) -> str:
        counts = {"square": self.size, "ladder": len(self.ladders), "snake": len(self.snakes)}
        parts = ", ".join(counted(n, word) for word, n in counts.items() if n)
        return f"{self.name or ('board' if self._jumps else 'chuteless board')} ({parts})"

    def _repr_html_(self) -> str:
        rows = [
            (kind, ", ".join(f"{a}→{b}" for a, b in jumps.items()) or "none")
            for kind, jumps in [("ladders", self.ladders), ("snakes", self.snakes)]
        ]
        return Table(["", self], rows)._repr_html_()


def _checked(jumps: Jumps, size: int) -> dict[int, int]:
    """The jumps as a sorted dict of ints, once each is known to fit a board of this size."""
    try:
        given = jumps.items() if isinstance(jumps, Mapping) else list(jumps)
        if not isinstance(jumps, Mapping) and any(isinstance(x, Mapping | Set) for x in given):
            raise TypeError  # a set has no first, and a dict would give its keys alone
        pairs = [(a, b) for a, b in given]
    except (TypeError, ValueError):
        raise TypeError(
            f"Jumps must be a dict such as {{4: 14, 16: 6}}, or pairs, not {shown(jumps)}."
        ) from None
    found: dict[int, int] = {}
    for a, b in pairs:
        _add(found, a, b, size)
    return dict(sorted(found.items()))


def _add(found: dict[int, int], a: int, b: int, size: int) -> None:
    if not (type(a) is type(b) is int and 0 < a < size and 0 <= b <= size):  # else they are fine
        jump = f"the jump {shown(a)}→{shown(b)}"
        board = f"On a board of {size:,} squares"
        a = whole(a, f"{board}, the start of {jump}", 1, size)
        b = whole(b, f"{board}, the end of {jump}", 0, size)
    if a == size:
        raise ValueError(
            f"The jump {a}→{b} starts on the last square, where the game is over. "
            "Remove it, or make the board longer."
        )
    if a == b:
        raise ValueError(f"The jump {a}→{b} leads to itself. Remove it, or change its end.")
    if found.setdefault(a, b) != b:
        raise ValueError(f"Square {a} jumps both to {found[a]} and to {b}. Keep only one.")
