"""Names that Python tells apart and a person would not, such as "dry" and "Dry ", or 1 and "1".

Taken as different states, they would split one state's moves in two.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from .._base.checks import shown
from .._base.states import Name

#: In one letter, or in a genotype such as "Aa", a capital is meant to make a different name.
CASE_MATTERS = re.compile(r".|(?:(.)\1)+")


def as_number(label: Any) -> Any:
    """The number that a text spells, as an int if it is whole. Any other label stays as it is."""
    if isinstance(label, str) and re.fullmatch(r"-?\d{1,18}", label):
        return int(label)
    if isinstance(label, str) and re.fullmatch(r"-?\d*\.\d+", label):
        label = float(label)
    return int(label) if isinstance(label, float) and label.is_integer() else label


def loosely(name: Any, any_case: bool = False) -> Any:
    """What is left of a name without its spaces, its capitals and its rounding errors."""
    if isinstance(name, tuple):
        return tuple(loosely(part, any_case) for part in name)
    if isinstance(name, frozenset):
        return frozenset(loosely(part, any_case) for part in name)
    if isinstance(name, str) and name.strip():
        name = "".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())
        if any_case or not CASE_MATTERS.fullmatch(name.casefold()):
            name = name.casefold()
    name = as_number(name)
    return float(f"{name:.12g}") if isinstance(name, float) else name


def refuse_lookalikes(names: Iterable[Name], remedy: str, any_case: bool = False) -> None:
    seen: dict[Any, Name] = {}
    for name in names:
        other = seen.setdefault(loosely(name, any_case), name)
        if other != name:
            raise ValueError(
                f"{shown(other)} and {shown(name)} differ only in case, spaces, type or rounding, "
                f"so they may be one state or two. {remedy}"
            )
