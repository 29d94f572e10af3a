"""What is asked of a finite generator: holding times, first-jump analysis and the long run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ... import tex, working
from ...problem import Matrix, Part, Problem

Slips = Sequence[tuple[Fraction, str]]
IN_HOURS = "That is in hours. The question asks for minutes."


def number_part(question: str, what: str, answer: Fraction, steps: list[str], slips: Slips) -> Part:
    """A part whose last step gives `what`."""
    steps = [*steps, f"So the {what} is ${tex.number(answer)}$."]
    return Part(question, f"The {what}, as a fraction or whole number", answer, steps, slips)


def tidy_problem(
    statement: str, parts: Sequence[Part], facts: Mapping[str, Any], most: int = 40
) -> Problem | None:
    """The problem, unless a fraction in its working is unfit for paper."""
    script = " ".join(step for part in parts for step in part.steps)
    written = [Fraction(int(a), int(b)) for a, b in re.findall(r"frac\{(\d+)\}\{(\d+)\}", script)]
    return Problem(statement, parts, facts) if working.is_tidy(written, most) else None


def product(*factors: tex.Number) -> str:
    return r" \times ".join(map(tex.number, factors))


@dataclass(frozen=True)
class Rates:
    """A chain on 0, 1, 2, ..., given by the rates between different states. The diagonal is 0."""

    between: Matrix

    @property
    def states(self) -> range:
        return range(len(self.between))

    def leaving(self, i: int) -> Fraction:
        return sum(self.between[i], Fraction(0))

    def row(self, i: int) -> tuple[Fraction, ...]:
        """A row of the generator."""
        return tuple(-self.leaving(i) if j == i else q for j, q in enumerate(self.between[i]))

    def jumps(self, i: int) -> list[Fraction]:
        """A row of the jump matrix."""
        leaving = self.leaving(i)
        return [q / leaving for q in self.between[i]]

    def printed(self) -> str:
        return tex.display(f"Q = {tex.matrix(map(self.row, self.states))}")

    def statement(self) -> str:
        return (
            f"A continuous-time Markov chain on the states ${tex.states(self.states)}$ has the "
            f"generator{self.printed()}"
        )

    def race(self, start: int, goal: int, rival: int) -> Part:
        R = [self.jumps(i) for i in self.states]
        h, steps = working.hitting_chances(R, self.states, [goal], [rival])
        opening = (
            "The order of the visits depends only on the jump chain. Divide each rate by its "
            f"row's rate of leaving, to get the jump matrix:{tex.display(f'R = {tex.matrix(R)}')}"
        )
        return number_part(
            f"Starting from {start}, find the probability that it reaches {goal} before {rival}.",
            "probability",
            h[start],
            [opening, *steps],
            [(R[start][goal], "That is the first jump alone. A longer route can also succeed.")],
        )

    def mean_time(
        self, question: str, start: int, goal: Sequence[int], unit: str = "", model: str = ""
    ) -> Part:
        """The mean time to `goal`, which every state can reach. `model` opens the solution."""
        m = [f"m_{i}" for i in self.states]
        rest = [i for i in self.states if i not in goal]

        def equations(costs: Sequence[Fraction]) -> working.Equations:
            return {i: {None: costs[i], **{j: self.jumps(i)[j] for j in rest}} for i in rest}

        holding = [1 / self.leaving(i) for i in self.states]
        timed = equations(holding)
        solved, steps = working.substitute(timed, m)
        counted, _ = working.substitute(equations([Fraction(1)] * len(m)), m)
        opening = (
            f"{model}Let $m_i$ be the mean time to reach {tex.listed(goal, 'or')} from $i$, so "
            f"that ${' = '.join(m[k] for k in goal)} = 0$. Every state has a path there, so each "
            "mean is finite."
        )
        first_jump = (
            "Condition on the first jump. It comes after a mean time $1/q_i$, and leads to $j$ "
            "with probability $q_{ij}/q_i$:"
        ) + tex.display(*(working.written(i, side, m) for i, side in timed.items()))
        return number_part(
            question,
            f"mean time in {unit}" if unit else "mean time",
            solved[start][None],
            [opening, first_jump, *steps],
            [
                (counted[start][None], "That counts jumps. Each costs its mean holding time."),
                (holding[start], "That is the first holding time alone."),
            ],
        )

    def stationary(self) -> working.Worked:
        """The stationary distribution of an irreducible chain."""
        pi = [rf"\pi_{i}" for i in self.states]
        inflows = {j: [row[j] for row in self.between] for j in self.states[1:]}
        columns: dict[int, working.Side] = {
            j: {i: q / self.leaving(j) for i, q in enumerate(rates)} for j, rates in inflows.items()
        }
        solved, steps = working.substitute(columns, pi)
        ratios = [Fraction(1), *(side[0] for side in solved.values())]
        values = [ratio / sum(ratios) for ratio in ratios]
        flows = (
            f"{tex.combination([(self.leaving(j), pi[j])])} = "
            + tex.combination(zip(rates, pi, strict=True))
            for j, rates in inflows.items()
        )
        balance = (
            r"Every state leads to every other, so the long run is given by $\pi Q = 0$. Down each "
            f"column, flow out equals flow in. Leave out column 0:{tex.display(*flows)}"
        )
        if any(self.leaving(j) != 1 for j in columns):
            balance += "Divide by the rates of leaving:"
            balance += tex.display(*(working.written(j, columns[j], pi) for j in columns))
        scale = (
            "The entries sum to 1:"
            + tex.display(rf"\left({' + '.join(map(tex.number, ratios))}\right) \pi_0 = 1")
            + rf"Hence $\pi = {tex.row(values)}$."
        )
        return working.Worked(values, [balance, *steps, scale])

    def share_of_jumps(self, pi: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """The stationary distribution of the jump chain, which is often mistaken for `pi`."""
        flows = [share * self.leaving(i) for i, share in enumerate(pi)]
        return tuple(flow / sum(flows) for flow in flows)
