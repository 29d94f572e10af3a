"""The generating function of a hitting time, found by first steps."""

from fractions import Fraction
from math import isqrt, lcm

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import mean_part, number_part, parity_part, tidy_problem
from .series import Ratio, bracket, written


def _ratios(total: Fraction, product: Fraction) -> tuple[Fraction, Fraction] | None:
    """The two numbers with this sum and product, if they are rational, different and not 0."""
    square = total**2 - 4 * product
    gap = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    return ((total + gap) / 2, (total - gap) / 2) if gap**2 == square and gap and product else None


def _mass_function(G: Ratio, r: tuple[Fraction, Fraction], c: tuple[Fraction, Fraction]) -> Part:
    """The probabilities are c₁ r₁^(t−1) + c₂ r₂^(t−1). The denominator of G begins with 1."""
    factors = "".join(rf"\left({written([1, -each])}\right)" for each in r)
    first, second = G.series(2)[1:]
    weighted = tex.combination(zip(r, ("c_1", "c_2"), strict=True))
    answer = (*r, *c)
    steps = [
        f"Scale the denominator to begin with 1, and factorise it:{tex.display(factors)}"
        f"So $r_1 = {tex.number(r[0])}$ and $r_2 = {tex.number(r[1])}$.",
        "Split into partial fractions. Each is a geometric series, which gives the stated form:"
        + tex.display(r"G(s) = \frac{c_1 s}{1 - r_1 s} + \frac{c_2 s}{1 - r_2 s}"),
        r"From the matrix, find $\Pr(T = 1)$ and $\Pr(T = 2)$. They fix the constants:"
        + tex.display(f"c_1 + c_2 = {tex.number(first)}", f"{weighted} = {tex.number(second)}"),
        f"Solve these. So $r_1, r_2, c_1, c_2$ are{tex.display(tex.row(answer))}",
    ]
    return Part(
        r"For $t \ge 1$,"
        + tex.display(r"\Pr(T = t) = c_1 r_1^{t-1} + c_2 r_2^{t-1}")
        + "where $r_1 > r_2$. Find the four constants.",
        "r₁, r₂, c₁ and c₂, in that order, as fractions",
        answer,
        steps,
        [((*r, c[0] / r[0], c[1] / r[1]), "Those constants go with the power t, and not t − 1.")],
    )


def hitting_time(draw: Draw) -> Problem | None:
    """A chain on three states: the function, the mean, even or odd, and every probability."""
    i, j, goal = draw.sample(range(3), 3)
    P = [draw.row(3, draw.sample(range(3), draw.integer(2, 3))) for _ in range(3)]
    (a, b, u), (c, d, v) = ([P[row][k] for k in (i, j, goal)] for row in (i, j))
    if not b or u == v or not (r := _ratios(a + d, a * d - b * c)) or r[0] == 1:
        return None
    G = Ratio([0, u, b * v - u * d], [1, -a - d, a * d - b * c])
    weight = (u * r[0] + G.top[2]) / (r[0] - r[1])
    s, parity = draw.chance((2, 3)), draw.choice(["even", "odd"])
    tidy = working.is_tidy([weight, u - weight, G(s), G(-1), G.mean, *G.top, *G.bottom], 30)
    if not tidy or weight in (0, u):
        return None
    names = draw.choice(["123", "012", "ABC"])
    own, other = f"G_{names[i]}", f"G_{names[j]}"
    sides = [
        tex.combination(zip(row, (own, other, ""), strict=True)) for row in ((a, b, u), (c, d, v))
    ]
    solved = rf"s \left({tex.combination([(c, own), (v, '')])}\right)"
    if not (c and v):
        solved = tex.combination([(c, f"s {own}"), (v, "s")])
    if d:
        solved = rf"\frac{{{solved}}}{{{written([1, -d])}}}"
    function = number_part(
        f"Find the generating function $G(s)$ of $T$, and give $G{bracket(s)}$.",
        "value",
        G(s),
        [
            f"Let $G_i$ be the generating function of the time from $i$, so that "
            f"$G_{names[goal]} = 1$. Condition on the first step, which costs a factor $s$:"
            + tex.display(
                *(rf"{g} = s \left({e}\right)" for g, e in zip((own, other), sides, strict=True))
            ),
            f"Put ${other} = {solved}$ into the first equation, and gather the terms in ${own}$, "
            f"which is $G$:{tex.display(f'G(s) = {G}')}",
            f"As a check, $G(1) = 1$. Now put $s = {tex.number(s)}$.",
        ],
        [
            (G(s) * s, "That has one factor s too many. From the target, G is 1."),
            (Fraction(1), "Each step costs a factor s. Without it, you find G(1)."),
        ],
    )
    statement = (
        f"A Markov chain on the states ${tex.states(names)}$ has the transition matrix"
        f"{tex.display(f'P = {tex.matrix(P)}')}It starts at ${names[i]}$. Let $T$ be the number of "
        f"steps until it first reaches ${names[goal]}$."
    )
    parts = [
        function,
        mean_part("T", G),
        parity_part("T", parity, G(-1)),
        _mass_function(G, r, (weight, u - weight)),
    ]
    facts = {"P": P, "start": i, "goal": goal, "s": s, "parity": parity}
    return Problem(
        statement, parts, facts, working.chain(P, names, start=names[i], goal=[names[goal]])
    )


def _long_climb(p: Fraction, q: Fraction, height: int) -> Part:
    """The mean time to climb, if the drift is upwards, and otherwise the chance of doing so."""
    steps = [
        f"The climb to {height} is {height} climbs of 1, each a fresh copy of the first by the "
        f"strong Markov property. So $T_{height}$ has the generating function $G(s)^{height}$.",
        f"At $s = 1$ the quadratic has the roots 1 and ${tex.number(p / q)}$. The smaller is "
        r"$G(1) = \Pr(T_1 < \infty)$.",
    ]
    if p < q:
        question = rf"Find $\Pr(T_{height} < \infty)$."
        steps.append(f"Raise it to the power {height}.")
        slips = [(p / q, "That is for a climb of 1."), (Fraction(1), "Take the smaller root.")]
        return number_part(question, "probability", (p / q) ** height, steps, slips)
    factor = tex.combination([(1, ""), (p + q - 1, ""), (-2 * q, "")])
    steps += [
        "Differentiate the first-step equation, collect the terms in $G'$, and let $s$ rise to 1:"
        + tex.display(rf"\left({factor}\right) G'(1) = 1"),
        f"So $G'(1) = {tex.number(1 / (p - q))}$, and the derivative of $G^{height}$ at 1 is "
        f"{height} times this.",
    ]
    slips = [(1 / (p - q), "That is for a climb of 1."), (height / p, "A step down loses ground.")]
    return number_part(f"Find $E[T_{height}]$.", "mean", height / (p - q), steps, slips)


def _early_arrival(p: Fraction, rest: Fraction, q: Fraction, t: int) -> Part:
    """The probability that a climb of 1 takes t steps, by comparing coefficients."""
    f = [Fraction(0), p]
    lines = [f"f_1 = {tex.number(p)}"]
    for n in range(2, t + 1):
        f.append(rest * f[n - 1] + q * sum(f[k] * f[n - 1 - k] for k in range(n)))
        square = {3: [(q, "f_1^2")], 4: [(2 * q, "f_1 f_2")]}.get(n, [])
        side = tex.combination([(rest, f"f_{n - 1}"), *square])
        lines.append(f"f_{n} = {side} = {tex.number(f[n])}" if f[n] else f"f_{n} = 0")
    steps = [
        r"Write $G = f_1 s + f_2 s^2 + \cdots$, where $f_t = \Pr(T_1 = t)$. Then"
        + tex.display(r"G^2 = f_1^2 s^2 + 2 f_1 f_2 s^3 + \cdots"),
        "Put these into the first-step equation, and compare the coefficients of each power of $s$:"
        + tex.display(*lines),
    ]
    slips = [(rest ** (t - 1) * p, "The walk may also step down, and climb back.")]
    return number_part(rf"Find $\Pr(T_1 = {t})$.", "probability", f[t], steps, slips)


#: What moves on the integers.
WALKERS = (
    "A walk on the integers",
    "A gambler's profit in pounds",
    "A team's lead in a long match",
)


def first_passage(draw: Draw) -> Problem | None:
    """A walk on the integers, which may rest, and whose function solves a quadratic."""
    p, rest, q = draw.row(3, draw.choice([(0, 2), (0, 1, 2), (0, 1, 2)]), (3, 4, 5, 6, 8))
    root = draw.chance()
    s, larger = root / (p + rest * root + q * root**2), p / (q * root)
    if p == q or s >= 1 or s.denominator > 20:
        return None
    height, t = draw.integer(2, 4), draw.integer(3, 4) if rest else 3
    quadratic = [q * s, rest * s - 1, p * s]
    scale = lcm(*(each.denominator for each in quadratic))
    left = tex.combination(zip((scale * e for e in quadratic), ("G^2", "G", ""), strict=True))
    side = tex.combination([(p, ""), (rest, "G"), (q, "G^2")])
    function = number_part(
        f"Find an equation for the generating function $G(s)$ of $T_1$, and give $G{bracket(s)}$.",
        "value",
        root,
        [
            "Condition on the first step, which costs a factor $s$. A step down leaves two climbs "
            "of 1, which are independent by the strong Markov property. So"
            + tex.display(rf"G = s \left({side}\right)"),
            f"Put $s = {tex.number(s)}$, and clear the fractions:{tex.display(f'{left} = 0')}",
            f"The roots are ${tex.number(root)}$ and ${tex.number(larger)}$, and $G(s) \\le 1$.",
        ],
        [
            (larger, "That is the other root. Can G(s) be more than 1 here?"),
            (p * s / (1 - (1 - p) * s), "After a step down, there are two levels to climb."),
        ],
    )
    moves = f"goes up by 1 with probability ${tex.number(p)}$, "
    if rest:
        moves += f"goes down by 1 with probability ${tex.number(q)}$, and otherwise stays the same"
    else:
        moves += "and otherwise goes down by 1"
    statement = (
        f"{draw.choice(WALKERS)} starts at 0, and has no bound above or below. At each step, "
        f"independently, it {moves}. Let $T_j$ be the number of steps until it first reaches $j$."
    )
    parts = [function, _long_climb(p, q, height), _early_arrival(p, rest, q, t)]
    facts = {"p": p, "q": q, "s": s, "height": height, "t": t}
    return tidy_problem(statement, parts, facts, most=256)
