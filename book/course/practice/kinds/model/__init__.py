"""Setting up a chain: its matrix and diagram, whether it is Markov, and the choice of state."""

import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Matrix, Part, Problem
from .parts import (
    PROBABILITY,
    added,
    gathered,
    matrix_part,
    products,
    verdict_part,
    with_chances,
)
from .stories import balls_in_a_bag, circular_board, rules_in_words, stock_in_a_shop

TWO_RESULTS = (
    ("Each day is dry (D) or wet (W)", "the weather on day $t$", "DW"),
    ("A team wins (W) or loses (L) each match", "the result of match $t$", "WL"),
    ("Each day a train is on time (T) or late (L)", "its record on day $t$", "TL"),
    ("Each shot of an archer is a hit (H) or a miss (M)", "the result of shot $t$", "HM"),
)
#: Ways to combine two numbers, each with its TeX.
COMBINE: dict[str, tuple[Callable[[int, int], int], str]] = {
    "max": (max, r"\max({}, {})"),
    "min": (min, r"\min({}, {})"),
    "sum": (lambda a, b: a + b, "{} + {}"),
    "distance": (lambda a, b: abs(a - b), "|{} - {}|"),
}


def last_two(draw: Draw) -> Problem | None:
    """A process that remembers two results, made Markov by taking pairs as states."""
    chances = [draw.chance((2, 3, 4, 5)) for _ in range(4)]
    asked, start = draw.integer(0, 3), draw.integer(0, 3)
    # The pair (a, b) has the place 2a + b, and leads to (b, 0) or (b, 1).
    P = [gathered(4, [(k % 2 * 2, p), (k % 2 * 2 + 1, 1 - p)]) for k, p in enumerate(chances)]
    answer = sum(p * q for p, q in zip(P[start], chances, strict=True))
    telling = [now for now in range(2) if chances[now] != chances[2 + now]]
    if not (telling and working.is_tidy([answer], 40)):
        return None
    opening, meaning, letters = draw.choice(TWO_RESULTS)
    pairs = [a + b for a in letters for b in letters]

    def given(t: int, pair: str) -> str:
        return rf"\Pr(X_{t} = {letters[0]} \mid X_0 = {pair[0]}, X_1 = {pair[1]})"

    steps = [
        f"Compare two histories that both end in $X_1 = {letters[telling[0]]}$. Each can happen.",
        "The rule gives"
        + "".join(
            tex.display(f"{given(2, pairs[k])} = {tex.number(chances[k])}")
            for k in (telling[0], telling[0] + 2)
        ),
        "A Markov chain would need one number to equal both. So no, it is not one.",
    ]
    verdict = verdict_part("X", False, steps, "Compare two histories that end in the same result.")
    reasons = [
        "The present pair holds all that the rule needs. Whatever came before, it fixes the "
        "probabilities for the next result, and so for the next pair. So the pairs are a chain.",
        "The next pair begins with the letter that ends this one. So only two entries of each row "
        "are positive.",
    ]
    task = "Show that the pairs $(X_{t-1}, X_t)$ form a Markov chain. Write down its matrix"
    steps = [
        f"The chain of pairs starts in {pairs[start]}. One step on, its distribution is the row "
        f"for {pairs[start]}, which is ${tex.row(P[start])}$.",
        f"Multiply by each pair's probability of giving {letters[0]} next, and add:"
        + products(zip(P[start], chances, strict=True)),
        f"So the probability is ${tex.number(answer)}$.",
    ]
    slips = [
        (chances[start], "That is for time 2. Add over the result at time 2, to reach time 3.")
    ]
    rules = [f"${tex.number(p)}$ after {pair}" for p, pair in zip(chances, pairs, strict=True)]
    return Problem(
        f"{opening}, and $X_t$ is {meaning}. Given everything so far, the probability of "
        f"{letters[0]} next depends only on the last two results. With the earlier written first, "
        f"it is {tex.listed(rules)}. All four values of $(X_0, X_1)$ are possible.",
        [
            verdict,
            matrix_part(P, pairs, asked, reasons, task=task),
            Part(f"Find ${given(3, pairs[start])}$.", PROBABILITY, answer, steps, slips),
        ],
        {"chances": chances, "row": asked, "start": start},
        working.chain(P, pairs, start=pairs[start]),
        drawn=True,
    )


def _after_history(P: Matrix, lit: Sequence[int], earlier: Sequence[int], y: int) -> Part | None:
    """The probability that Y₂ = 1, given Y₁ = 1 and Y₀ = y, which puts X₀ in `earlier`."""
    weights = [sum((P[i][j] for i in earlier), Fraction(0)) / len(P) for j in lit]
    onward = [sum((P[j][k] for k in lit), Fraction(0)) for j in lit]
    if not any(weights):
        return None
    shares = [weight / sum(weights) for weight in weights]
    answer = shares[0] * onward[0] + shares[1] * onward[1]
    if not (0 < answer < 1 and working.is_tidy([answer], 30)):
        return None
    how = (
        "Adding $p_0(i) P_{ij}$ over those starts $i$,"
        if len(earlier) > 1
        else f"Multiplying $p_0({earlier[0] + 1})$ by the entries in that state's row,"
    )
    steps = [
        f"$Y_0 = {y}$ says that $X_0$ is {tex.listed([i + 1 for i in earlier], 'or')}. {how}"
        + tex.display(
            *(
                rf"\Pr(Y_0 = {y}, X_1 = {j + 1}) &= {tex.number(weight)}"
                for j, weight in zip(lit, weights, strict=True)
            )
        ),
        f"Divide each by their sum. Given the history, $X_1$ is {lit[0] + 1} or {lit[1] + 1} with "
        f"probabilities ${tex.number(shares[0])}$ and ${tex.number(shares[1])}$.",
        "Those states' rows of $P$ give $Y_2 = 1$ the probabilities "
        f"${tex.number(onward[0])}$ and ${tex.number(onward[1])}$. Multiply, and add:"
        + products(zip(shares, onward, strict=True)),
    ]
    slips = [
        (answer * sum(weights), "Divide by the probability of the history that is given."),
        ((onward[0] + onward[1]) / 2, "Given the history, the two states are not equally likely."),
    ]
    question = rf"Find $\Pr(Y_2 = 1 \mid Y_1 = 1, Y_0 = {y})$."
    return Part(question, PROBABILITY, answer, steps, slips)


def function_of_a_chain(draw: Draw) -> Problem | None:
    """States are merged into two groups. What is seen may or may not be a Markov chain."""
    size, bottom = draw.integer(3, 4), draw.choice((4, 5, 6))
    lit = sorted(draw.sample(range(size), 2))
    dark = [k for k in range(size) if k not in lit]
    is_markov = draw.integer(0, 4) < 2
    into = [draw.integer(1, bottom - 1) for _ in range(size)]
    if is_markov:
        into = [into[lit[0] if k in lit else dark[0]] for k in range(size)]
    P = []
    for mass in into:
        a, b = draw.integer(0, mass), draw.integer(0, bottom - mass)
        counts = [(lit[0], a), (lit[1], mass - a), (dark[0], b), (dark[-1], bottom - mass - b)]
        P.append(gathered(size, [(j, Fraction(count, bottom)) for j, count in counts]))
    first, second = _after_history(P, lit, lit, 1), _after_history(P, lit, dark, 0)
    if not (first and second and working.is_irreducible(P)):
        return None
    if not is_markov and first.answer == second.answer:
        return None
    named = tex.states(k + 1 for k in lit)
    if is_markov:
        stay, enter = (tex.number(Fraction(into[k], bottom)) for k in (lit[0], dark[0]))
        steps = [
            "Two histories that agree prove nothing, so look at the rows. The probability of "
            f"stepping into ${named}$ is ${stay}$ from every state in it, and ${enter}$ from every "
            "state outside it.",
            "Fix any history of $Y$ up to time $t$, and split it according to $X_t$. By the Markov "
            f"property of $X$, each case gives $Y_{{t+1}} = 1$ the same probability: ${stay}$ if "
            f"$Y_t = 1$, and ${enter}$ if $Y_t = 0$.",
            "An average of equal numbers is that number, whatever the history. So yes, it is.",
        ]
        reply = "Add up each row's entries in the set. Does it matter which state is hidden?"
    else:
        steps = [
            "The two histories above both have positive probability, and both end in $Y_1 = 1$.",
            f"They give $Y_2 = 1$ the probabilities ${tex.number(first.answer)}$ and "
            f"${tex.number(second.answer)}$.",
            "A Markov chain would need one number to equal both. So no, it is not one.",
        ]
        reply = "A function of a Markov chain need not be one. Compare your two probabilities."
    return Problem(
        f"A Markov chain $X_0, X_1, \\dots$ on the states 1 to {size} is equally likely to start "
        f"in each of them. Its transition matrix is{tex.display(f'P = {tex.matrix(P)}')}"
        f"Let $Y_t = 1$ if $X_t$ is in ${named}$, and $Y_t = 0$ otherwise.",
        [first, second, verdict_part("Y", is_markov, steps, reply)],
        {"P": P, "set": lit},
        working.chain(P, range(1, size + 1)),
    )


def _walk_in_words(law: Sequence[Fraction]) -> str:
    moves = ("moves one place anticlockwise", "stays still", "moves one place clockwise")
    pairs = zip(moves, law, strict=True)
    return tex.listed([f"{m} with probability ${tex.number(p)}$" for m, p in pairs if p], "or")


def gap_between_walkers(draw: Draw) -> Problem | None:
    """Two independent walkers on a ring, followed through their gap alone."""
    size = draw.integer(4, 5)
    laws = [draw.row(3, draw.sample(range(3), draw.integer(2, 3)), (2, 3, 4)) for _ in range(2)]
    gap = draw.integer(1, size - 1)
    cases = [(b - a, p * q) for a, p in enumerate(laws[0]) for b, q in enumerate(laws[1]) if p * q]
    P = [gathered(size, [((i + d) % size, p) for d, p in cases]) for i in range(size)]
    routes = [(P[gap][j], P[j][0]) for j in range(1, size)]
    meeting = sum(a * b for a, b in routes)
    if not (meeting and P[0][0] and working.is_tidy([meeting], 81)):
        return None
    one, other = draw.choice((("cat", "mouse"), ("spider", "fly"), ("guard", "thief")))
    steps = [
        "The gap is unchanged just when both make the same move.",
        "They move independently, so multiply for each move, and add:"
        + products(zip(laws[0], laws[1], strict=True)),
        f"So the probability is ${tex.number(P[0][0])}$.",
    ]
    slips = [(laws[0][1] * laws[1][1], "The gap is also unchanged if both move the same way.")]
    unchanged = Part(
        "Find the probability that a step leaves the gap unchanged.",
        PROBABILITY,
        P[0][0],
        steps,
        slips,
    )
    changes = [
        rf"\Pr(C = {change}) &= {added(p for d, p in cases if d == change)}"
        for change in sorted({d for d, _ in cases})
    ]
    reasons = [
        f"Count clockwise as positive, and let $C$ be the {other}'s move less the {one}'s. Then "
        f"$G_{{t+1}} = G_t + C$, modulo {size}. At each step $C$ is independent of the past, with "
        "the same distribution, so the gap is a Markov chain.",
        f"Add over the pairs of moves that give each change:{tex.display(*changes)}"
        f"In row $i$, add the probability of each change $C$ to column $i + C$, modulo {size}.",
    ]
    task = "Show that the gap is a Markov chain. Write down its transition matrix"
    steps = [
        f"The gap must go from {gap} to some $j \\ne 0$, and then to 0.",
        f"Add $P_{{{gap}j}} P_{{j0}}$ over those $j$:{products(routes)}",
        f"So the probability is ${tex.number(meeting)}$.",
    ]
    first_meeting = Part(
        f"Given $G_0 = {gap}$, find the probability that they are first in the same place at "
        "time 2.",
        PROBABILITY,
        meeting,
        steps,
        [(meeting + P[gap][0] * P[0][0], "That includes being together at time 1 as well.")],
    )
    return Problem(
        f"A {one} and a {other} move round a ring of {size} places. At each step the {one} "
        f"{_walk_in_words(laws[0])}. At the same moment the {other} {_walk_in_words(laws[1])}. All "
        "moves are independent, and the two may share a place or pass each other. The gap $G_t$ is "
        f"the number of places clockwise from the {one} to the {other} after $t$ steps, from 0 to "
        f"{size - 1}.",
        [unchanged, matrix_part(P, range(size), gap, reasons, task=task), first_meeting],
        {"size": size, "laws": laws, "row": gap},
        working.chain(P, range(size), start=gap),
        drawn=True,
    )


def _window(law: Sequence[Fraction], name: str, seen: Sequence[int]) -> tuple[Fraction, str] | None:
    """The probability of the last of three values of Y, given the others, and its working."""
    join, values = COMBINE[name][0], range(len(law))
    triples = [
        (a, b, c)
        for a, b, c in itertools.product(values, repeat=3)
        if [join(a, b), join(b, c)] == list(seen[:2])
    ]
    if not 1 <= len(triples) <= 3:
        return None
    weights = [law[a] * law[b] * law[c] for a, b, c in triples]
    shares = [weight / sum(weights) for weight in weights]
    onward = [
        sum((law[d] for d in values if join(c, d) == seen[2]), Fraction(0)) for *_, c in triples
    ]
    answer = sum((a * b for a, b in zip(shares, onward, strict=True)), Fraction(0))
    if not working.is_tidy([*shares, answer], 30):
        return None
    step = (
        f"If $Y_1 = {seen[0]}$ and $Y_2 = {seen[1]}$, then $(Z_0, Z_1, Z_2)$ is "
        f"{tex.listed([f'${triple}$' for triple in triples], 'or')}. "
    )
    chances = tex.listed([f"${tex.number(chance)}$" for chance in onward])
    if not answer:
        return answer, f"{step}No value of $Z_3$ then makes $Y_3 = {seen[2]}$."
    if len(triples) == 1:
        return answer, f"{step}Then $Z_3$ makes $Y_3 = {seen[2]}$ with probability {chances}."
    return answer, (
        f"{step}Dividing their probabilities by their sum gives ${tex.row(shares)}$. In these "
        f"cases $Z_3$ makes $Y_3 = {seen[2]}$ with probabilities {chances}. So in all it has "
        "probability" + products(zip(shares, onward, strict=True))
    )


def built_from_independent_draws(draw: Draw) -> Problem | None:
    """Two processes from one independent sequence. Only the one that feeds on itself is Markov."""
    size = draw.integer(3, 4)
    law = draw.row(size, range(size), (3, 4, 5, 6))
    running, window = draw.choice(("max", "min", "distance")), draw.choice(tuple(COMBINE))
    possible = sorted({COMBINE[window][0](a, b) for a in range(size) for b in range(size)})
    pasts, now, then = (
        sorted(draw.sample(possible, 2)),
        draw.choice(possible),
        draw.choice(possible),
    )
    first, second = (_window(law, window, (past, now, then)) for past in pasts)
    if not (first and second) or first[0] == second[0]:
        return None
    join, formula = COMBINE[running]
    P = [gathered(size, [(join(i, z), p) for z, p in enumerate(law)]) for i in range(size)]
    i = draw.integer(1, size - 2)
    reasons = [
        "$X_{t+1}$ is a fixed function of $X_t$ and $Z_{t+1}$. The history $X_0, \\dots, X_t$ is "
        "decided by $Z_0, \\dots, Z_t$, so $Z_{t+1}$ is independent of it. So, whatever the past, "
        "the step from $i$ to $j$ has probability"
        + tex.display(rf"P_{{ij}} = \Pr({formula.format('i', 'Z_1')} = j)"),
        f"From {i}, the values 0 to {size - 1} of $Z_{{t+1}}$ lead to "
        f"{tex.listed([join(i, z) for z in range(size)])}. Add the probabilities of those that "
        "lead to the same state, and do likewise for the other rows.",
    ]
    task = "Show that $X_0, X_1, \\dots$ is a Markov chain. Write down its transition matrix"
    slips = [(tuple(law), "That is the distribution of Z. Where does each value send the chain?")]
    histories = Part(
        rf"Find $\Pr(Y_3 = {then} \mid Y_2 = {now}, Y_1 = y)$ for $y = {pasts[0]}$ and for "
        rf"$y = {pasts[1]}$. Is $Y_1, Y_2, \dots$ a Markov chain?",
        f"The probabilities for y = {pasts[0]} and y = {pasts[1]}, as fractions in that order",
        (first[0], second[0]),
        [
            first[1],
            second[1],
            f"The probabilities are ${tex.number(first[0])}$ and ${tex.number(second[0])}$. They "
            "differ, though the present state is the same, so this is not a Markov chain.",
        ],
        [((second[0], first[0]), "Those are in the other order.")],
    )
    return Problem(
        f"The random variables $Z_0, Z_1, \\dots$ are independent. Each is {with_chances(law)}. "
        "Let $X_0 = Z_0$, and for $t \\ge 1$ let"
        + tex.display(
            f"X_t = {formula.format('X_{t-1}', 'Z_t')}",
            f"Y_t = {COMBINE[window][1].format('Z_{t-1}', 'Z_t')}",
        ),
        [matrix_part(P, range(size), i, reasons, slips, task), histories],
        {"law": law, "running": running, "window": window, "row": i, "seen": (pasts, now, then)},
        working.chain(P, range(size)),
        drawn=True,
    )


KIND = Kind(
    "Setting up a Markov chain",
    1,
    "book/by-hand-model",
    (
        (rules_in_words, circular_board, balls_in_a_bag),
        (stock_in_a_shop, last_two, function_of_a_chain),
        (gap_between_walkers, built_from_independent_draws),
    ),
)
