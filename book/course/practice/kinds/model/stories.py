"""From a story to a transition matrix, where the state is given."""

from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import PROBABILITY, added, gathered, matrix_part, with_chances

PLACES = (
    ("a taxi waits at one of three ranks", "rank", "hour"),
    ("a cat sleeps in one of three rooms", "room", "night"),
    ("a food stall opens at one of three markets", "market", "day"),
    ("a heron fishes at one of three ponds", "pond", "morning"),
)


def _rule(draw: Draw, i: int) -> tuple[tuple[str, int, Fraction], list[Fraction], str, str]:
    """A rule for leaving state i: its facts, its row, its words and the reason for the row."""
    j, k = draw.sample([other for other in range(3) if other != i], 2)
    form, p = draw.choice(("share", "ratio", "otherwise")), draw.chance((2, 3, 4, 5))
    to, other, chance, rest = "ABC"[j], "ABC"[k], tex.number(p), tex.number(1 - p)
    if form == "share":
        j, moves = i, [(i, p), (j, (1 - p) / 2), (k, (1 - p) / 2)]
        words = (
            f"it stays with probability ${chance}$, and otherwise moves to one of the other two, "
            "each equally likely"
        )
        reason = f"it moves with probability ${rest}$, which the other two states share equally"
    elif form == "ratio":
        times = draw.integer(2, 4)
        p = Fraction(times)
        moves = [(j, p / (p + 1)), (k, 1 / (p + 1))]
        often = ("twice", "three times", "four times")[times - 2]
        words = f"it always moves, and is {often} as likely to go to {to} as to {other}"
        reason = f"the probabilities of {to} and {other} are in the ratio {times} : 1, and sum to 1"
    else:
        moves = [(j, p), (i, 1 - p)]
        words = f"it moves to {to} with probability ${chance}$, and otherwise stays"
        reason = f"the move to {to} has probability ${chance}$, which leaves ${rest}$ for staying"
    return (form, j, p), gathered(3, moves), f"From {'ABC'[i]} {words}.", reason


def rules_in_words(draw: Draw) -> Problem | None:
    """Three states, each with a rule that leaves some of its row to be worked out."""
    facts, P, words, reasons = zip(*(_rule(draw, i) for i in range(3)), strict=True)
    (i, asked), j = draw.sample(range(3), 2), draw.integer(0, 2)
    if not (P[i][j] and working.is_irreducible(P)) or (i == j and facts[i][0] == "share"):
        return None
    why = [f"From {name}, {reason}." for name, reason in zip("ABC", reasons, strict=True)]
    opening, place, period = draw.choice(PLACES)
    entry = Part(
        f"One {period} its {place} is {'ABC'[i]}. Find the probability that its {place} the next "
        f"{period} is {'ABC'[j]}.",
        PROBABILITY,
        P[i][j],
        [why[i], f"So that row is ${tex.row(P[i])}$.", f"The entry is ${tex.number(P[i][j])}$."],
        [(P[j][i], "That is the move in the opposite direction.")],
    )
    return Problem(
        f"Each {period}, {opening}, A, B and C. Whatever it did before, it follows these rules "
        f"from one {period} to the next. {' '.join(words)}",
        [entry, matrix_part(P, "ABC", asked, why)],
        {"rules": facts, "entry": (i, j), "row": asked},
        working.chain(P, "ABC"),
        drawn=True,
    )


def circular_board(draw: Draw) -> Problem | None:
    """A die, a ring of squares and one jump, so that several rolls may end on one square."""
    size, sides = draw.integer(4, 6), draw.choice((3, 4, 6))
    foot, top = draw.sample(range(size), 2)
    squares = [k for k in range(size) if k != foot]
    i, asked = draw.sample(squares, 2)

    def ends(square: int) -> list[int]:
        landings = [(square + roll) % size for roll in range(1, sides + 1)]
        return [top if landing == foot else landing for landing in landings]

    def rolls(square: int) -> str:
        return f"From {square}, the rolls 1 to {sides} end the turn on {tex.listed(ends(square))}."

    P = [[Fraction(ends(a).count(b), sides) for b in squares] for a in squares]
    count = ends(i).count(top)
    if count < 2 or not working.is_irreducible(P):
        return None
    answer = Fraction(count, sides)
    direct = sum((i + roll) % size == top for roll in range(1, sides + 1))
    entry = Part(
        f"Find the probability that a turn from square {i} ends on square {top}.",
        PROBABILITY,
        answer,
        [
            rolls(i),
            f"The rolls are equally likely, and {count} of the {sides} end on {top}.",
            f"So the probability is ${tex.number(answer)}$.",
        ],
        [(Fraction(direct, sides), "A piece can also arrive there by the jump.")],
    )
    reasons = [
        f"No turn ends on {foot}, so it is not a state.",
        f"{rolls(asked)} Each adds ${tex.number(Fraction(1, sides))}$ to the entry for its "
        "square. The other rows are found in the same way.",
    ]
    return Problem(
        f"The squares 0 to {size - 1} run clockwise round a ring. Each turn, a piece moves "
        f"clockwise by the roll of a fair die with faces 1 to {sides}. If it lands on {foot}, it "
        f"jumps at once to {top}. The state is its square at the end of a turn.",
        [entry, matrix_part(P, squares, squares.index(asked), reasons)],
        {"size": size, "sides": sides, "jump": (foot, top), "entry": (i, top), "row": asked},
        working.chain(P, squares),
        drawn=True,
    )


def balls_in_a_bag(draw: Draw) -> Problem | None:
    """A count that moves by at most one, with probabilities that depend on the count."""
    size, down, up = draw.integer(3, 4), draw.chance(), draw.chance()
    (i, asked), move = draw.sample(range(1, size), 2), draw.choice((-1, 1))
    P = []
    for k in range(size + 1):
        fall, rise = down * k / size, up * (size - k) / size
        moves = [(max(k - 1, 0), fall), (min(k + 1, size), rise), (k, 1 - fall - rise)]
        P.append(gathered(size + 1, moves))
    if not all(working.is_tidy(row, 24) for row in P):
        return None
    colour, other = draw.sample(("red", "blue", "green", "white"), 2)
    count, picked, swap = (i, colour, down) if move < 0 else (size - i, other, up)
    share = Fraction(count, size)
    entry = Part(
        f"Find $\\Pr(X_{{t+1}} = {i + move} \\mid X_t = {i})$.",
        PROBABILITY,
        share * swap,
        [
            f"A {picked} ball must be drawn. The bag has {count} among its {size}, so that has "
            f"probability ${tex.number(share)}$.",
            f"It must then be exchanged, which has probability ${tex.number(swap)}$.",
            f"Multiplying, the probability is ${tex.number(share * swap)}$.",
        ],
        [
            (swap, "A ball of the right colour has to be drawn first."),
            ((1 - share) * swap, "Which colour must be drawn for the count to move that way?"),
        ],
    )
    reasons = [
        f"From $i$, the count falls if a {colour} ball is drawn and exchanged, and rises if a "
        f"{other} one is:"
        + tex.display(
            rf"P_{{i,i-1}} = \tfrac{{i}}{{{size}}} \cdot {tex.number(down)}",
            rf"P_{{i,i+1}} = \tfrac{{{size} - i}}{{{size}}} \cdot {tex.number(up)}",
        ),
        "Otherwise it stays the same, so the diagonal takes what is left of each row.",
    ]
    return Problem(
        f"A bag holds {size} balls, each {colour} or {other}. At each step one is drawn at random. "
        f"A {colour} ball is exchanged for a {other} one with probability ${tex.number(down)}$, "
        f"and a {other} ball for a {colour} one with probability ${tex.number(up)}$. Otherwise the "
        f"ball is put back. After $t$ steps, the number of {colour} balls in the bag is $X_t$.",
        [entry, matrix_part(P, range(size + 1), asked, reasons)],
        {"size": size, "down": down, "up": up, "entry": (i, i + move), "row": asked},
        working.chain(P, range(size + 1)),
        drawn=True,
    )


def stock_in_a_shop(draw: Draw) -> Problem | None:
    """Random demand, lost sales and a rule for restocking."""
    full, most = draw.integer(3, 4), draw.integer(2, 3)
    low = draw.integer(0, most - 2)
    demand = draw.row(most + 1, range(most + 1), (4, 5, 6, 8, 10))
    i, asked = draw.integer(low + 1, most - 1), draw.integer(0, low)

    def row(stock: int) -> list[Fraction]:
        return gathered(full + 1, [(max(stock - d, 0), p) for d, p in enumerate(demand)])

    P = [row(full if k <= low else k) for k in range(full + 1)]
    if not working.is_irreducible(P):
        return None
    goods = draw.choice(("bicycles", "pianos", "tents", "kettles"))
    entry = Part(
        f"Find $\\Pr(X_{{t+1}} = 0 \\mid X_t = {i})$.",
        PROBABILITY,
        P[i][0],
        [
            f"A stock of {i} is not topped up, so the shop opens with {i}.",
            f"It sells out if the demand is {i} or more.",
            f"That has probability ${added(demand[i:])}$.",
        ],
        [(demand[i], "The shop also sells out when the demand is more than its stock.")],
    )
    reasons = [
        "The next state is fixed by the present one and the next day's demand. The demand is "
        "independent of the past, with the same distribution each day, so this is a Markov chain.",
        f"From a state above {low}, subtract the demand, stopping at 0. From "
        f"{tex.listed(range(low + 1), 'or')} the shop opens with {full}, so copy row {full}.",
    ]
    slips = [(tuple(row(asked)), "The stock is topped up before the next day's customers come.")]
    task = "Explain why this is a Markov chain. Write down its transition matrix"
    return Problem(
        f"A shop has room for {full} {goods}. The daily demand is {with_chances(demand)}, "
        "independently from day to day. Demand that cannot be met is lost. The stock at closing "
        f"time on day $t$ is $X_t$. If that is {f'{low} or less' if low else 0}, the stock is "
        f"topped up to {full} overnight.",
        [entry, matrix_part(P, range(full + 1), asked, reasons, slips, task)],
        {"full": full, "low": low, "demand": demand, "entry": (i, 0), "row": asked},
        working.chain(P, range(full + 1)),
        drawn=True,
    )
