"""Steps that several kinds share. Each is worked in Fractions, as a student would work it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import snl_helpers as snl

from . import tex
from .problem import Matrix

#: {unknown: its right side}, where a right side is {unknown: coefficient, None: constant}.
Equations = Mapping[int, Mapping[int | None, Fraction]]
Side = dict[int | None, Fraction]


class Worked(NamedTuple):
    """A value for every state, and the steps that find them."""

    values: list[Fraction]
    steps: list[str]


def is_tidy(values: Iterable[Fraction | int], most: int = 60) -> bool:
    """Whether these are fit for paper: no denominator over `most`, and nothing huge."""
    return all(v.denominator <= most and abs(v.numerator) <= 10 * most for v in values)


def chain(P: Matrix, names: Sequence[object], **ends: object) -> Callable[[], snl.Chain]:
    """For `Problem.chain`. `ends` may hold the start and the goal, by name."""
    return lambda: snl.Chain(P, names=list(names), **ends)  # type: ignore[arg-type]


def reached(P: Matrix, start: int, stops: Iterable[int] = ()) -> set[int]:
    """The states that a path from `start` can come to, if it goes on from none of `stops`."""
    found, stopping = [start], set(stops)
    for i in found:  # the list grows as the loop runs
        if i not in stopping:
            found += [j for j, chance in enumerate(P[i]) if chance and j not in found]
    return set(found)


def is_irreducible(P: Matrix) -> bool:
    return all(len(reached(P, i)) == len(P) for i in range(len(P)))


def times(p: Sequence[Fraction], P: Matrix) -> list[Fraction]:
    """A row times a matrix."""
    return [
        sum((a * b for a, b in zip(p, c, strict=True)), Fraction(0)) for c in zip(*P, strict=True)
    ]


def written(unknown: int, side: Mapping[int | None, Fraction], symbols: Sequence[str]) -> str:
    """One equation, in TeX."""
    terms = [(side[k], symbols[k]) for k in sorted(k for k in side if k is not None)]
    return f"{symbols[unknown]} = {tex.combination([(side.get(None, 0), ''), *terms])}"


def _put_in(side: Side, known: Mapping[int, Side]) -> Side:
    for unknown, value in known.items():
        weight = side.get(unknown, Fraction(0))
        keys = (side.keys() | value.keys()) - {unknown}
        side = {k: side.get(k, Fraction(0)) + weight * value.get(k, 0) for k in keys}
    return {k: coefficient for k, coefficient in side.items() if coefficient}


def substitute(equations: Equations, symbols: Sequence[str]) -> tuple[dict[int, Side], list[str]]:
    """Solve from the last equation up, then back. An unknown with no equation stays a letter."""
    gathered: dict[int, Side] = {}
    steps = []
    for unknown in reversed(list(equations)):
        given = _put_in(dict(equations[unknown]), {})
        side, needed = given, []
        for k, value in gathered.items():  # one may bring in the next
            if k in side:
                side = _put_in(side, {k: value})
                needed.append(f"${symbols[k]}$")
        left = 1 - side.get(unknown, Fraction(0))
        gathered[unknown] = {k: value / left for k, value in side.items() if k != unknown}
        step = ""
        if needed:
            step += f"Substitute for {tex.listed(needed)} in the equation for ${symbols[unknown]}$:"
            step += tex.display(written(unknown, side, symbols))
        if left != 1:
            step += f"Gather ${symbols[unknown]}$ on the left, and divide by ${tex.number(left)}$:"
            step += tex.display(written(unknown, gathered[unknown], symbols))
        steps += [step] if step else []
    solved: dict[int, Side] = {}
    for unknown in equations:
        solved[unknown] = _put_in(gathered[unknown], solved)
    if back := [written(k, solved[k], symbols) for k in equations if solved[k] != gathered[k]]:
        steps.append(f"Substituting back,{tex.display(*back)}")
    return solved, steps


def _first_step(
    P: Matrix, constants: Mapping[int, Fraction], symbols: Sequence[str], opening: str
) -> tuple[dict[int, Fraction], list[str]]:
    """Solve x = constant + Px on the states that have a constant."""
    equations: dict[int, Side] = {
        i: {None: constant, **{j: P[i][j] for j in constants}} for i, constant in constants.items()
    }
    solved, steps = substitute(equations, symbols)
    lines = tex.display(*(written(i, side, symbols) for i, side in equations.items()))
    return {i: side.get(None, Fraction(0)) for i, side in solved.items()}, [opening + lines, *steps]


def _equal(symbols: Sequence[str], states: Iterable[int], value: int) -> str:
    return f"${' = '.join(symbols[k] for k in sorted(states))} = {value}$"


def hitting_chances(
    P: Matrix, names: Sequence[object], goal: Sequence[int], avoid: Sequence[int] = ()
) -> Worked:
    """The probability of reaching `goal`, before `avoid`. Both hold places, and not names."""
    h = [f"h_{{{name}}}" for name in names]
    rest = [i for i in range(len(P)) if i not in goal]
    hopeless = [i for i in rest if not reached(P, i, avoid) & set(goal)]
    before = f" before {tex.listed([f'${names[k]}$' for k in avoid], 'or')}" if avoid else ""
    target = tex.listed([f"${names[k]}$" for k in goal], "or")
    first = f"Let $h_i$ be the probability of reaching {target}{before}, from $i$. "
    first += f"Then {_equal(h, goal, 1)}."
    if hopeless:
        first += f" Also {_equal(h, hopeless, 0)}, since from there it cannot happen."
    constants = {i: sum((P[i][j] for j in goal), Fraction(0)) for i in rest if i not in hopeless}
    found, steps = _first_step(
        P, constants, h, "Condition on the first step, reading along each row:"
    )
    return Worked([found.get(i, Fraction(i in goal)) for i in range(len(P))], [first, *steps])


def hitting_times(P: Matrix, names: Sequence[object], goal: Sequence[int]) -> Worked:
    """The mean time to reach `goal`, to which every state must have a path."""
    m = [f"m_{{{name}}}" for name in names]
    target = tex.listed([f"${names[k]}$" for k in goal], "or")
    first = (
        f"Let $m_i$ be the mean number of steps to reach {target} from $i$, so that "
        f"{_equal(m, goal, 0)}. Every state has a path there, so each mean is finite."
    )
    constants = {i: Fraction(1) for i in range(len(P)) if i not in goal}
    found, steps = _first_step(P, constants, m, "Condition on the first step, which counts 1:")
    return Worked([found.get(i, Fraction(0)) for i in range(len(P))], [first, *steps])


def stationary(P: Matrix, names: Sequence[object]) -> Worked:
    """The stationary distribution of an irreducible chain."""
    pi = [rf"\pi_{{{name}}}" for name in names]
    columns: dict[int, Side] = {j: {i: row[j] for i, row in enumerate(P)} for j in range(len(P))}
    del columns[0]
    solved, steps = substitute(columns, pi)
    ratios = [Fraction(1), *(side[0] for side in solved.values())]
    values = [ratio / sum(ratios) for ratio in ratios]
    balance = (
        r"Write $\pi P = \pi$, reading down each column. One equation follows from the rest, so "
        f"leave out that for ${pi[0]}$:"
    ) + tex.display(*(written(j, columns[j], pi) for j in columns))
    total = rf"\left({' + '.join(map(tex.number, ratios))}\right) {pi[0]} = 1"
    scale = (
        f"The entries sum to 1:{tex.display(total)}So ${pi[0]} = {tex.number(values[0])}$, and"
        + tex.display(rf"\pi = {tex.row(values)}")
    )
    return Worked(values, [balance, *steps, scale])
