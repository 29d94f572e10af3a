"""Numbers, matrices and equations in TeX, laid out to fit a phone."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

Number = Fraction | int


def number(value: Number) -> str:
    top, bottom = value.as_integer_ratio()
    sign = "-" if top < 0 else ""
    return str(top) if bottom == 1 else rf"{sign}\tfrac{{{abs(top)}}}{{{bottom}}}"


def row(values: Iterable[Number]) -> str:
    return rf"\left({', '.join(map(number, values))}\right)"


def matrix(rows: Iterable[Iterable[Number | str]]) -> str:
    """An entry that is text is TeX already."""
    lines = (" & ".join(e if isinstance(e, str) else number(e) for e in each) for each in rows)
    return r"\begin{pmatrix} " + r" \\[2pt] ".join(lines) + r" \end{pmatrix}"


def states(names: Iterable[object]) -> str:
    """A set of states."""
    return rf"\{{{', '.join(map(str, names))}\}}"


def combination(terms: Iterable[tuple[Number, str]]) -> str:
    """A sum of multiples, as in 1 + ½ h₂ − h₃. A constant has "" for its symbol."""
    text = ""
    for factor, symbol in terms:
        if factor:
            size = "" if abs(factor) == 1 and symbol else number(max(factor, -factor))
            text += f" {'+' if factor > 0 else '-'} {size} {symbol}"
    return " ".join(text.removeprefix(" + ").split()) or "0"


def display(*lines: str) -> str:
    """A displayed formula, as a paragraph. Several lines are aligned at their first =."""
    if len(lines) == 1:
        return f"\n\n$${lines[0]}$$\n\n"
    aligned = r" \\ ".join(line if "&" in line else line.replace("=", "&=", 1) for line in lines)
    return display(rf"\begin{{aligned}} {aligned} \end{{aligned}}")


def listed(words: Sequence[object], last: str = "and") -> str:
    """As in "1, 2 and 3"."""
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final
