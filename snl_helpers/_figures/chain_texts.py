"""What a diagram says: the names of its states, and a label for each arrow."""

import numbers
import textwrap
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from .._base import limits
from .._base.checks import shown, whole
from .._data.lookalikes import loosely
from ..chain import Chain
from ..transitions import is_dict

#: {(from, to): text}, by the states' places, and in the order of the rows.
Labels = dict[tuple[int, int], str]


def read(P: Any, names: Sequence[Any] | None, rescale: bool) -> tuple[Chain, list[str], Labels]:
    """A chain with the diagram's arrows, the words for its states, and the arrows' labels."""
    written = _written(P)
    if written is None:
        chain, words = _captioned(Chain(P, rescale=rescale), names)
        return chain, words, dict(zip(_arrows(chain), _as_text(chain.matrix), strict=True))

    # The classes depend only on which arrows there are, so equal chances can stand in for letters.
    for state, row in written.items():
        _check_row(state, row)
    equal = {state: dict.fromkeys(row, 1 / max(1, len(row))) for state, row in written.items()}
    chain = Chain(equal)
    has_labels = is_dict(P) or hasattr(P, "columns")
    chain, words = _captioned(chain if has_labels else Chain(chain.matrix), names)
    states = chain.names
    labels = {(i, j): written[states[i]].get(states[j], "1") for i, j in _arrows(chain)}
    return chain, words, labels


def _arrows(chain: Chain) -> list[tuple[int, int]]:
    return [(i, j) for i, j in np.argwhere(chain.matrix).tolist()]


def _written(P: Any) -> dict[Any, dict[Any, str]] | None:
    """{state: {next state: label}}, if any entry is text or holds a symbol."""
    if hasattr(P, "columns"):
        rows = P.fillna(0).to_dict("index")
    elif is_dict(P):
        rows = P
    elif isinstance(P, list | tuple | np.ndarray) or hasattr(P, "free_symbols"):
        table = np.array(P, dtype=object)
        rows = {i: dict(enumerate(row)) for i, row in enumerate(table)} if table.ndim == 2 else {}
    else:
        return None
    if not all(isinstance(row, Mapping) for row in rows.values()):
        return None
    entries = [entry for row in rows.values() for entry in row.values()]
    if not any(isinstance(entry, str) or hasattr(entry, "free_symbols") for entry in entries):
        return None
    if not is_dict(P) and len(entries) != len(rows) ** 2:
        raise ValueError(
            f"The matrix has {len(rows)} rows and {len(entries) // len(rows)} columns. Give a "
            "square one, with a row and a column for each state."
        )
    texts = {i: {j: _label(entry) for j, entry in row.items()} for i, row in rows.items()}
    return {i: {j: t for j, t in row.items() if t and _number(t) != 0} for i, row in texts.items()}


def _label(entry: object) -> str:
    is_float = isinstance(entry, numbers.Real) and not isinstance(entry, numbers.Rational)
    return _as_text(np.array([entry]))[0] if is_float and entry else str(entry or "").strip()


def _number(text: str) -> Fraction | None:
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        return None


def _check_row(state: object, row: dict[Any, str]) -> None:
    """A row with no letter in it must still sum to 1, as far as its rounding can tell."""
    chances = [chance for chance in map(_number, row.values()) if chance is not None]
    if row and len(chances) == len(row) and abs(float(sum(chances)) - 1) > 0.005 * len(row):
        raise ValueError(
            f"Row {shown(state)} of the matrix sums to {sum(chances)}, not 1. Row i must hold the "
            "chances of every move from state i, staying put included."
        )


def _captioned(chain: Chain, names: Sequence[Any] | None) -> tuple[Chain, list[str]]:
    """The chain, and the words for its states in the same order."""
    instead = "For a larger chain, draw its matrix with plt.imshow."
    n = whole(chain.states, "The number of states in a diagram", 1, limits.DIAGRAM_STATES, instead)
    words = list(map(str, chain.names if names is None else names))
    if len(words) != n:
        raise ValueError(f"There are {len(words)} names for {n} states. Give one for each.")
    labels = [loosely(str(label)) for label in chain._moves.names or ()]
    given = list(map(loosely, words))
    if any(word in labels and labels.index(word) != k for k, word in enumerate(given)):
        chain = Chain(chain, names=names)
    return chain, words


def wrapped(word: str) -> str:
    """A long name on several lines, so that it fills a circle."""
    if "\n" in word or len(word) <= 8:
        return word
    return textwrap.fill(word, max(8, round(1.9 * len(word) ** 0.5)), break_long_words=False)


def _as_text(matrix: Any) -> list[str]:
    """Each chance that is not 0, row by row: as simple fractions if all are, or else decimals."""
    values = matrix[matrix > 0].tolist()
    simple = [Fraction(value).limit_denominator(36) for value in values]
    is_simple = [abs(a - b) < 1e-12 * b for a, b in zip(simple, values, strict=True)]
    texts = []
    for value, fraction, fits in zip(values, simple, is_simple, strict=True):
        is_short = abs(value - round(value, 4)) < 1e-12 * value
        if fits and (all(is_simple) or not is_short):
            texts.append(str(fraction))
        elif is_short or value < 0.99:
            texts.append(f"{value:.{4 if is_short else 3}g}")
        else:  # 0.99999 is not 1, so give three digits of what is left
            texts.append(f"{1 - float(f'{1 - value:.3g}'):.15g}")
    return texts
