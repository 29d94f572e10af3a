"""The parts that ask for an entry, or for a whole matrix and its diagram."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ... import tex
from ...problem import Matrix, Part

PROBABILITY = "The probability, as a fraction"
Slips = Sequence[tuple[object, str]]


def gathered(size: int, moves: Iterable[tuple[int, Fraction]]) -> list[Fraction]:
    """A row, from (next state, probability) pairs. Those that lead to one state add up."""
    row = [Fraction(0)] * size
    for j, chance in moves:
        row[j] += chance
    return row


def added(terms: Iterable[Fraction]) -> str:
    """A sum and its value, without the terms that are 0."""
    kept = [term for term in terms if term]
    total = tex.number(sum(kept))
    return f"{' + '.join(map(tex.number, kept))} = {total}" if len(kept) > 1 else total


def products(pairs: Iterable[tuple[Fraction, Fraction]]) -> str:
    """A sum of products and its value, displayed, without the terms that are 0."""
    kept = [(a, b) for a, b in pairs if a and b]
    terms = " + ".join(rf"{tex.number(a)} \cdot {tex.number(b)}" for a, b in kept)
    return tex.display(f"{terms} = {tex.number(sum(a * b for a, b in kept))}")


def with_chances(chances: Sequence[Fraction]) -> str:
    """The law of something with the values 0, 1, ..., in words."""
    values = tex.listed(range(len(chances)), "or")
    return f"{values}, with probabilities {tex.listed([f'${tex.number(c)}$' for c in chances])}"


def matrix_part(
    P: Matrix,
    names: Sequence[object],
    i: int,
    reasons: Sequence[str],
    slips: Slips = (),
    task: str = "Write down the transition matrix",
) -> Part:
    """The whole matrix and its diagram. The box takes row i."""
    order = ", ".join(map(str, names))
    arrows = [f"to {name} (${tex.number(p)}$)" for name, p in zip(names, P[i], strict=True) if p]
    steps = [
        *reasons,
        f"With the states in the order {order}, each row sums to 1:"
        + tex.display(f"P = {tex.matrix(P)}"),
        "The diagram has a circle for each state, and an arrow or loop for each positive entry. "
        f"From {names[i]} the arrows go {tex.listed(arrows)}. "
        f"That row is ${tex.row(P[i])}$.",
    ]
    column = tuple(row[i] for row in P)
    return Part(
        f"{task}, and draw the diagram. Which probabilities make up the row for state {names[i]}?",
        f"The row for state {names[i]}, as fractions in the order {order}",
        tuple(P[i]),
        steps,
        [*slips, (column, "That is the column. A row lists the moves out of a state.")],
    )


def verdict_part(process: str, is_markov: bool, steps: Sequence[str], reply: str) -> Part:
    """Whether a process is a Markov chain. The `reply` is for the wrong verdict."""
    right, wrong = ("yes", "no") if is_markov else ("no", "yes")
    return Part(
        f"Is ${process}_0, {process}_1, \\dots$ a Markov chain? Prove your answer.",
        "Is it a Markov chain? Type yes or no",
        right,
        steps,
        [(wrong, reply)],
    )
