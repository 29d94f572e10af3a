"""Detailed balance: testing for it, reversing a chain, and building a chain that has it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Kind, Matrix, Part, Problem
from . import chains
from .chains import SQUARE, TRIANGLE, TRIANGLE_WITH_TAIL, Names, pi_of, product, sub
from .walks import endless_line, line_of_states, walk_on_a_graph, weighted_walk

FORWARDS = "That is for the chain run forwards. Here the later state is the one that is given."
UNEVEN = "The proposal is not equally likely each way, so the ratio needs both entries of K."
REVERSAL = r"The reversed chain has $\hat P_{ji} = \pi_i P_{ij} / \pi_j$."


def _reversed(P: Matrix, pi: Sequence[Fraction]) -> Matrix:
    return [[pi[i] * P[i][j] / pi[j] for i in range(len(P))] for j in range(len(P))]


def _verdict(is_reversible: bool, steps: Sequence[str]) -> Part:
    slip = (
        ("no", "The matrix need not be symmetric. It is the flows that must match, pair by pair.")
        if is_reversible
        else ("yes", "Compare the flows each way for every pair. A single failure is enough.")
    )
    answer = "yes" if is_reversible else "no"
    return Part("Is the chain reversible?", "Reversible? (yes or no)", answer, steps, [slip])


def _stationary_part(
    names: Names, pi: Sequence[Fraction], steps: Sequence[str], slip: tuple[object, str]
) -> Part:
    prompt = chains.in_order("The stationary distribution", names)
    return Part(r"Find the stationary distribution $\pi$.", prompt, tuple(pi), steps, [slip])


def one_step_back(draw: Draw) -> Problem | None:
    """One entry of the reversed chain, when π is given."""
    size = draw.integer(3, 4)
    P = chains.sparse_chain(draw, size)
    pi = working.stationary(P, range(size)).values
    i, j = draw.sample(range(size), 2)
    flow = pi[i] * P[i][j]
    answer = flow / pi[j]
    if answer in (0, 1, P[i][j]):
        return None
    names, t = chains.draw_names(draw, size), draw.integer(0, 8)
    earlier, later = f"X_{t} = {names[i]}", f"X_{t + 1} = {names[j]}"
    part = Part(
        rf"Find $\Pr({earlier} \mid {later})$.",
        "The probability, as a fraction",
        answer,
        [
            r"The chain starts from $\pi$, so it has that distribution at every time, and "
            rf"$\Pr({later}) = {tex.number(pi[j])}$.",
            f"The probability that ${earlier}$ and ${later}$ is the flow"
            + tex.display(
                f"{pi_of(names, i)} {sub('P', names, i, j)} = {product(pi[i], P[i][j])} = "
                + tex.number(flow)
            ),
            "Divide by the probability of what is given:"
            + tex.display(rf"{tex.number(flow)} \div {tex.number(pi[j])} = {tex.number(answer)}"),
        ],
        [
            (P[j][i], FORWARDS),
            (P[i][j], "Transposing is not enough. Weight by the stationary probabilities."),
            (flow, "That is the probability of both events. Now condition on the later one."),
        ],
    )
    statement = chains.introduced(P, names)
    statement += rf"It is started from its stationary distribution, $\pi = {tex.row(pi)}$."
    return Problem(statement, [part], {"P": P, "asked": (i, j)}, working.chain(P, names))


def reversible_or_not(draw: Draw) -> Problem | None:
    """Try detailed balance, and fall back on the balance equations if it fails."""
    is_reversible = draw.integer(0, 1) == 0
    shape = draw.choice((TRIANGLE, TRIANGLE, SQUARE, TRIANGLE_WITH_TAIL))
    P = chains.two_way_chain(draw, shape, reversible=is_reversible)
    names = chains.draw_names(draw, len(P))
    ratios, used = chains.outwards(P)
    [(i, j)] = [pair for pair in chains.pairs(P) if pair not in used and pair[::-1] not in used]
    flows = (
        f"{pi_of(names, a)} {sub('P', names, a, b)} = "
        + tex.combination([(ratios[a] * P[a][b], pi_of(names, 0))])
        for a, b in ((i, j), (j, i))
    )
    steps = [
        "The chain is irreducible, and every move has a reverse. " + chains.ratio_step(P, names),
        f"One pair with arrows has not been used, ${names[i]}$ and ${names[j]}$. Its flows are"
        + tex.display(*flows),
        "These agree, so detailed balance holds for every pair. The chain is reversible."
        if is_reversible
        else "These differ, so no distribution is in detailed balance. It is not reversible.",
    ]
    if is_reversible:
        pi = list(chains.normalised(ratios))
        solving = [
            f"Detailed balance holds, so keep the ratios ${tex.row(ratios)}$.",
            *chains.scaling_steps(P, names),
        ]
        slip = (tuple(ratios), "Those are in the right proportions. Now make them sum to 1.")
    else:
        pi, solving = working.stationary(P, names)
        solving[0] = f"Detailed balance fails, so its ratios are of no use. {solving[0]}"
        slip = (chains.normalised(ratios), "That balances some pairs. Does it balance them all?")
    parts = [_verdict(is_reversible, steps), _stationary_part(names, pi, solving, slip)]
    return Problem(chains.introduced(P, names), parts, {"P": P}, working.chain(P, names))


def missing_entry(draw: Draw) -> Problem | None:
    """Choose an entry so that a ring is as likely one way round as the other."""
    P = chains.two_way_chain(draw, draw.choice((TRIANGLE, SQUARE)), reversible=True)
    size = len(P)
    lap = [draw.integer(0, size - 1)]
    while len(lap) < size:
        lap.append(draw.choice([j for j in range(size) if P[lap[-1]][j] and j not in lap]))
    start, ahead, behind = lap[0], lap[1], lap[-1]
    x, total = P[start][ahead], 1 - P[start][start]
    if 2 * x == total:
        return None
    there = [P[lap[k]][lap[(k + 1) % size]] for k in range(1, size)]
    back = [P[lap[k]][lap[k - 1]] for k in range(size - 1, 0, -1)]
    odds, rest = Fraction(math.prod(there), math.prod(back)), f"{tex.number(total)} - x"
    shown: list[list[Fraction | str]] = [list(row) for row in P]
    shown[start][ahead], shown[start][behind] = "x", rest
    names = chains.draw_names(draw, size)
    route = ", ".join(str(names[k]) for k in [*lap, start])
    choosing = Part(
        "Find the value of $x$ for which the chain is reversible.",
        "The value of x, as a fraction",
        x,
        [
            "The states form a ring. By Kolmogorov's criterion, the chain is reversible just when "
            f"the lap ${route}$ is as likely as its reverse.",
            "Multiply the probabilities each way round:"
            + tex.display(
                rf"&x \cdot {product(*there)}",
                rf"&\quad = \left({rest}\right) \cdot {product(*back)}",
            ),
            f"That is ${tex.combination([(odds, 'x')])} = {rest}$, so $x = {tex.number(x)}$.",
        ],
        [
            (
                P[ahead][start],
                "The matrix need not be symmetric. Compare the two laps of the ring.",
            ),
            (total - x, "Check which way round the ring uses x, and which uses the other entry."),
        ],
    )
    ratios, _ = chains.outwards(P)
    steps = [
        f"Put $x = {tex.number(x)}$. {chains.ratio_step(P, names)}",
        *chains.scaling_steps(P, names),
    ]
    slip = (
        chains.normalised([1 / ratio for ratio in ratios]),
        "Your ratios are upside down. From a known state, multiply by the way there over the way "
        "back.",
    )
    pi = chains.normalised(ratios)
    solving = Part(
        r"For that value of $x$, find the stationary distribution $\pi$.",
        chains.in_order("The stationary distribution", names),
        pi,
        steps,
        [slip],
    )
    statement = chains.introduced(shown, names) + f"where $0 < x < {tex.number(total)}$."
    facts = {"P": shown, "total": total}
    return Problem(statement, [choosing, solving], facts, working.chain(P, names))


def _proposal(draw: Draw) -> Matrix:
    """Each proposal has its reverse. About a third of these matrices are symmetric."""
    line = ((0, 1), (1, 2), (2, 3))
    shape = draw.choice((TRIANGLE, TRIANGLE, line[:2], line, SQUARE))
    size = max(map(max, shape)) + 1
    near = [[j for j in range(size) if (min(i, j), max(i, j)) in shape] for i in range(size)]
    if draw.integer(0, 2):
        return [draw.row(size, each, (2, 3, 4)) for each in near]
    step = Fraction(1, draw.integer(2, 3))
    return [
        [1 - step * len(each) if i == j else step * (j in each) for j in range(size)]
        for i, each in enumerate(near)
    ]


def metropolis_matrix(draw: Draw) -> Problem | None:
    """A Metropolis or Metropolis-Hastings chain, from its target and its proposal matrix."""
    K = _proposal(draw)
    states = range(len(K))
    w = draw.sample(range(1, 7), len(K))
    P = [[min(w[i] * K[i][j], w[j] * K[j][i]) / w[i] for j in states] for i in states]
    thinned = [(i, j) for i in states for j in states if P[i][j] < K[i][j]]
    if len(thinned) < 2 or math.gcd(*w) > 1:
        return None
    (i, j), (row, _) = draw.sample(thinned, 2)
    unfilled = tuple(P[row])
    for k in states:
        P[k][k] += 1 - sum(P[k])
    if not working.is_tidy([entry for each in P for entry in each], 12):
        return None
    names, accept = chains.draw_names(draw, len(K)), P[i][j] / K[i][j]

    def ratio(a: int, b: int) -> str:
        value = tex.number(w[b] * K[b][a] / (w[a] * K[a][b]))
        quotient = rf"\frac{{{product(w[b], K[b][a])}}}{{{product(w[a], K[a][b])}}}"
        return f"{sub('r', names, a, b)} = {quotient} = {value}"

    accepting = Part(
        f"Find the probability that a proposed move from ${names[i]}$ to ${names[j]}$ is accepted.",
        "The acceptance probability, as a fraction",
        accept,
        [
            r"A move from $i$ to $j$ is accepted with probability $\min(1, r_{ij})$, where"
            + tex.display(r"r_{ij} = \frac{w_j K_{ji}}{w_i K_{ij}}"),
            f"Only the ratios of the target matter, so take $w = {tex.row(w)}$. Then"
            + tex.display(ratio(i, j)),
            f"This is below 1, so the acceptance probability is ${tex.number(accept)}$.",
        ],
        [
            (min(Fraction(1), Fraction(w[j], w[i])), UNEVEN),
            (P[i][j], "That is the probability of proposing the move and then accepting it."),
            (1 / accept, "A probability is at most 1. The proposed state's weight goes on top."),
        ],
    )
    moves = (
        f"{sub('P', names, a, b)} = {product(K[a][b], P[a][b] / K[a][b])} = {tex.number(P[a][b])}"
        for a, b in thinned
    )
    building = Part(
        f"Find the chain's transition matrix $P$, and give its row for state ${names[row]}$.",
        chains.in_order(f"The row for state {names[row]}", names),
        tuple(P[row]),
        [
            "Find the ratio for each pair. That for the way back is its reciprocal."
            + tex.display(*(ratio(a, b) for a, b in chains.pairs(K))),
            "Where a ratio is below 1, multiply the entry of $K$ by it. The other entries off the "
            f"diagonal are unchanged.{tex.display(*moves)}",
            "A refused move stays put, so fill in the diagonal to make each row sum to 1:"
            + tex.display(f"P = {tex.matrix(P)}")
            + f"The row for state ${names[row]}$ is ${tex.row(P[row])}$.",
        ],
        [
            (unfilled, "The row must sum to 1. Where is the chain after a refusal?"),
            (chains.normalised(unfilled), "Do not rescale the row. A refused move stays put."),
        ],
    )
    target = draw.choice(
        (rf"$\pi = {tex.row(chains.normalised(w))}$", f"proportional to ${tex.row(w)}$")
    )
    statement = (
        f"A Metropolis–Hastings chain on the states ${tex.states(names)}$ has the target "
        f"distribution {target}, and the proposal matrix{tex.display(f'K = {tex.matrix(K)}')}"
    )
    facts = {"K": K, "w": w, "asked": (i, j, row)}
    return Problem(statement, [accepting, building], facts, working.chain(P, names))


def _two_steps_back(P: Matrix, hat: Matrix, names: Names, i: int, j: int, t: int) -> Part:
    answer = working.times(hat[j], hat)[i]
    terms = [product(hat[j][k], hat[k][i]) for k in range(len(P)) if hat[j][k] * hat[k][i]]
    return Part(
        rf"Find $\Pr(X_{t} = {names[i]} \mid X_{t + 2} = {names[j]})$.",
        "The probability, as a fraction",
        answer,
        [
            r"The chain starts from $\pi$, so seen backwards it is a Markov chain with matrix "
            rf"$\hat P$. That must go from ${names[j]}$ to ${names[i]}$ in two steps.",
            rf"Multiply row ${names[j]}$ of $\hat P$ by its column ${names[i]}$:"
            + tex.display(" + ".join(terms)),
            f"So the probability is ${tex.number(answer)}$.",
        ],
        [
            (working.times(P[j], P)[i], FORWARDS),
            (working.times(hat[i], hat)[j], "The reversed chain starts at the later state."),
        ],
    )


def seen_backwards(draw: Draw) -> Problem | None:
    """Find π, reverse the chain, compare the two, and look two steps back."""
    style = draw.integer(0, 2)
    if style:
        P = chains.two_way_chain(draw, TRIANGLE, reversible=style == 1)
    else:
        P = chains.sparse_chain(draw, draw.integer(3, 4))
    states, names = range(len(P)), chains.draw_names(draw, len(P))
    pi, solving = working.stationary(P, names)
    hat = _reversed(P, pi)
    (i, j), row = draw.sample(states, 2), draw.choice(states)
    answer = working.times(hat[j], hat)[i]
    if answer in (0, 1) or 1 in hat[row] or len(set(pi)) == 1 or not working.is_tidy([answer]):
        return None
    uniform = (
        chains.normalised([1] * len(P)),
        "That solves the equations read along the rows. Read down the columns.",
    )
    flows = [[pi[a] * P[a][b] for b in states] for a in states]
    reversing = Part(
        r"Find the transition matrix $\hat P$ of the reversed chain, and give its row for state "
        f"${names[row]}$.",
        chains.in_order(f"The reversed chain's row for state {names[row]}", names),
        tuple(hat[row]),
        [
            rf"{REVERSAL} Multiply each row $i$ of $P$ by $\pi_i$, to make the table of flows:"
            + tex.display(tex.matrix(flows)),
            r"Divide column $j$ by $\pi_j$, and write it as row $j$:"
            + tex.display(rf"\hat P = {tex.matrix(hat)}"),
            f"Each row sums to 1, as it must. That for ${names[row]}$ is ${tex.row(hat[row])}$.",
        ],
        [
            (tuple(each[row] for each in P), "Transposing is not enough. Work with the flows."),
            (tuple(each[row] for each in flows), "Those are the flows in. Divide by their total."),
        ],
    )
    unequal = [(a, b) for a, b in chains.pairs(P) if hat[a][b] != P[a][b]]
    found = ["Every entry of the two matrices agrees.", "So the chain is reversible."]
    if unequal:
        a, b = unequal[0]
        entry = sub("P", names, a, b)
        found = [
            rf"Here $\hat {entry} = {tex.number(hat[a][b])}$, but ${entry} = "
            f"{tex.number(P[a][b])}$.",
            "So the chain is not reversible.",
        ]
    parts = [
        _stationary_part(names, pi, solving, uniform),
        reversing,
        _verdict(not unequal, [r"It is reversible just when $\hat P = P$.", *found]),
        _two_steps_back(P, hat, names, i, j, draw.integer(0, 7)),
    ]
    statement = chains.introduced(P, names) + "It is started from its stationary distribution."
    return Problem(statement, parts, {"P": P, "asked": (i, j, row)}, working.chain(P, names))


KIND = Kind(
    "Detailed balance and reversibility",
    17,
    "book/by-hand-balance",
    (
        (line_of_states, walk_on_a_graph, one_step_back),
        (reversible_or_not, missing_entry, metropolis_matrix),
        (endless_line, weighted_walk, seen_backwards),
    ),
    later={metropolis_matrix: 18},
)
