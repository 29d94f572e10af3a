"""The three things that first-step analysis finds: a probability, a mean time and a mean total."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import snl_helpers as snl

from ... import tex, working
from ...problem import Matrix, Part, Problem

Slips = Sequence[tuple[Fraction, str]]
MOST_STEPS = 7


def number_part(question: str, what: str, answer: Fraction, steps: list[str], slips: Slips) -> Part:
    """A part whose last step gives `what`. A long elimination is opened several lines at a time."""
    steps = [*steps, f"So the {what} is ${tex.number(answer)}$."]
    while len(steps) > MOST_STEPS:
        k = min(range(1, len(steps) - 2), key=lambda k: len(steps[k] + steps[k + 1]))
        steps[k : k + 2] = [f"{steps[k].rstrip()}\n\n{steps[k + 1]}"]
    return Part(question, f"The {what}, as a fraction or whole number", answer, steps, slips)


def tidy_problem(
    statement: str,
    parts: Sequence[Part],
    facts: Mapping[str, Any],
    chain: Callable[[], snl.Chain],
    most: int = 40,
) -> Problem | None:
    """The problem, unless an answer is 0 or 1, or a fraction in its working is unfit for paper."""
    script = " ".join(step for part in parts for step in part.steps)
    written = [Fraction(int(a), int(b)) for a, b in re.findall(r"frac\{(\d+)\}\{(\d+)\}", script)]
    if any(part.answer in (0, 1) for part in parts) or not working.is_tidy(written, most):
        return None
    return Problem(statement, parts, facts, chain)


@dataclass(frozen=True)
class Walk:
    """A chain and its start, about which parts are asked. States are given by their places."""

    P: Matrix
    names: Sequence[object]
    start: int

    def chain(self, goal: int) -> Callable[[], snl.Chain]:
        return working.chain(
            self.P, self.names, start=self.names[self.start], goal=[self.names[goal]]
        )

    def printed(self) -> str:
        return tex.display(f"P = {tex.matrix(self.P)}")

    def statement(self) -> str:
        return (
            f"A Markov chain on the states ${tex.states(self.names)}$ has the transition matrix"
            f"{self.printed()}It starts at ${self.names[self.start]}$."
        )

    def chance(
        self,
        question: str,
        goal: int,
        avoid: Sequence[int] = (),
        model: Sequence[str] = (),
        slips: Slips = (),
    ) -> Part:
        """The probability of `goal`, before `avoid`. `model` holds steps that set up the chain."""
        h, steps = working.hitting_chances(self.P, self.names, [goal], avoid)
        usual = [
            (1 - h[self.start], "That is the probability that it fails. Where is h equal to 1?")
        ]
        if direct := self.P[self.start][goal]:
            usual.append(
                (direct, "That is the chance of getting there in one step. Longer paths count too.")
            )
        return number_part(
            question, "probability", h[self.start], [*model, *steps], [*slips, *usual]
        )

    def mean(self, question: str, goal: int, model: Sequence[str] = (), slips: Slips = ()) -> Part:
        """The mean time to `goal`, which every state can reach."""
        m, steps = working.hitting_times(self.P, self.names, [goal])
        late = (
            m[self.start] + 1,
            "That is one too many. No steps are needed from the target itself.",
        )
        return number_part(question, "mean time", m[self.start], [*model, *steps], [*slips, late])

    def mean_time(self, goal: int) -> Fraction:
        return working.hitting_times(self.P, self.names, [goal]).values[self.start]

    def _total(
        self, costs: Mapping[int, int], goal: int, letter: str
    ) -> tuple[Fraction, list[str]]:
        symbols = [f"{letter}_{{{name}}}" for name in self.names]
        rest = [i for i in range(len(self.P)) if i != goal]
        equations: dict[int, working.Side] = {
            i: {None: Fraction(costs.get(i, 0)), **{j: self.P[i][j] for j in rest}} for i in rest
        }
        solved, steps = working.substitute(equations, symbols)
        lines = tex.display(*(working.written(i, equations[i], symbols) for i in rest))
        first = f"Count what the present state adds, and then condition on the first step:{lines}"
        return solved[self.start].get(None, Fraction(0)), [first, *steps]

    def visits(self, question: str, state: int, goal: int) -> Part:
        """The mean visits to `state` before `goal`, counting time 0."""
        v, steps = self._total({state: 1}, goal, "v")
        name, end = self.names[state], self.names[goal]
        first = (
            f"Let $v_i$ be the mean number of visits to ${name}$ before ${end}$ is reached, from "
            f"$i$. Then $v_{{{end}}} = 0$, and only the equation for $v_{{{name}}}$ gains a 1."
        )
        slips = [(self.mean_time(goal), "That counts every step. Only one equation gains a 1.")]
        if state == self.start:
            slips.append((v - 1, "That counts only the returns. Time 0 is a visit too."))
        return number_part(question, "mean number of visits", v, [first, *steps], slips)

    def cost(self, question: str, costs: Mapping[int, int], goal: int) -> Part:
        """The mean total paid before `goal`, when each step from i costs `costs[i]`."""
        c, steps = self._total(costs, goal, "c")
        first = (
            f"Let $c_i$ be the mean total cost from $i$, so that $c_{{{self.names[goal]}}} = 0$. "
            "The equations are those for a mean time, with each state's cost in place of the 1."
        )
        evenly = self.mean_time(goal) * sum(costs.values()) / len(costs)
        slips = [
            (c - costs[self.start], "The first step, from the starting state, is paid for too."),
            (evenly, "The costs cannot be averaged: the states are not visited equally often."),
        ]
        return number_part(question, "mean cost in pounds", c, [first, *steps], slips)

    def finiteness(self, goal: int, trap: int) -> Part:
        """Whether the mean time to `goal` is finite, where `trap` is the only closed class."""
        name, end = self.names[goal], self.names[trap]
        if trap in working.reached(self.P, self.start, [goal]):
            answer, wrong = "infinite", "finite"
            found = f"The chain can reach ${end}$ without visiting ${name}$."
            reason = "So the hitting time is infinite with positive probability."
        else:
            answer, wrong = "finite", "infinite"
            found = f"Every path from the start to ${end}$ passes through ${name}$."
            reason = (
                f"So ${name}$ is hit before absorption. The mean time to absorption is finite, "
                f"since the chain is finite and every state leads to ${end}$."
            )
        return Part(
            f"Is the expected time to hit ${name}$ finite or infinite? Give a reason.",
            "The mean is: finite or infinite",
            answer,
            [
                f"State ${end}$ is absorbing, so ${name}$ is hit before it or never.",
                f"Follow the positive entries from the start, stopping at ${name}$. {found}",
                f"{reason} Hence the expected time to hit ${name}$ is {answer}.",
            ],
            [(wrong, "Follow the arrows from the start. Can absorption come before this state?")],
        )
