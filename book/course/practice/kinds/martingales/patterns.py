"""Waits for patterns, by teams of gamblers."""

from dataclasses import dataclass
from fractions import Fraction

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import average, number_part


def _overlaps(seen: str, backed: str) -> list[int]:
    """Each k for which the last k of `seen` are the first k of `backed`."""
    return [k for k in range(1, len(backed) + 1) if seen[-k:] == backed[:k]]


@dataclass(frozen=True)
class Source:
    """A fair coin, spinner or die, with a character for each face."""

    faces: str
    story: str
    turn: str
    turns: str

    def pattern(self, draw: Draw, length: int) -> str:
        return "".join(draw.choice(self.faces) for _ in range(length))

    def held(self, seen: str, backed: str) -> int:
        """What the team that bets on `backed` holds when `seen` has just appeared."""
        return sum(len(self.faces) ** k for k in _overlaps(seen, backed))

    def held_sum(self, seen: str, backed: str) -> str:
        powers = " + ".join(f"{len(self.faces)}^{k}" for k in _overlaps(seen, backed))
        return f"${powers} = {self.held(seen, backed)}$" if powers else "nothing"

    def wait(self, question: str, pattern: str) -> Part:
        sides, length = len(self.faces), len(pattern)
        lengths = _overlaps(pattern, pattern)
        steps = [
            f"Before each {self.turn} a new gambler arrives with £1, and bets all that he has on "
            f"{pattern}, one {self.turn} at a time, until he loses or completes it. A win "
            f"multiplies his stake by {sides}. The bets are fair, so the team's money less $t$ is "
            "a martingale that starts at 0.",
            rf"Let $\tau$ be the wait. Each separate block of {length} {self.turns} is the pattern "
            rf"with probability ${sides}^{{-{length}}}$, so $E[\tau] < \infty$. At most {length} "
            f"gamblers bet at once, none holding more than ${sides}^{length}$, so the steps are "
            r"bounded. By optional stopping, $E[\tau]$ is what the team holds at $\tau$.",
            f"The gambler who has seen just the last $k$ {self.turns} holds ${sides}^k$ if they "
            "are also the pattern's first $k$, and otherwise nothing. The ends match for "
            f"{tex.listed([f'$k = {k}$ ({pattern[:k]})' for k in lengths])}. So the team holds "
            f"{self.held_sum(pattern, pattern)}.",
        ]
        slips = [
            (sides**length, "That is the winner's money alone. Later gamblers may hold some too."),
            (
                sum(sides**k for k in range(1, length + 1)),
                "Count a length only if the two ends of the pattern match, in the same order.",
            ),
            (sum(sides**k for k in lengths[-2:]), "There is a shorter overlap as well."),
        ]
        return number_part(question, "mean wait", self.held(pattern, pattern), steps, slips)


COIN = Source("HT", "A fair coin is tossed repeatedly, and shows H or T.", "toss", "tosses")
SPINNER = Source(
    "ABC",
    "A spinner shows A, B or C, each with probability one third, independently on each spin.",
    "spin",
    "spins",
)
FOUR = Source("1234", "A fair die with faces 1 to 4 is rolled repeatedly.", "roll", "rolls")
SIX = Source("123456", "A fair six-sided die is rolled repeatedly.", "roll", "rolls")


def one_pattern(draw: Draw) -> Problem | None:
    """The mean wait for a pattern that overlaps itself."""
    source, most = draw.choice([(COIN, 7), (SPINNER, 5), (FOUR, 5), (SIX, 4), (SIX, 4)])
    pattern = source.pattern(draw, draw.integer(max(3, most - 2), most))
    if len(_overlaps(pattern, pattern)) == 1:
        return None
    question = (
        f"Find the expected number of {source.turns} until the pattern {pattern} first appears on "
        f"consecutive {source.turns}."
    )
    facts = {"faces": source.faces, "pattern": pattern}
    return Problem(source.story, [source.wait(question, pattern)], facts)


def two_patterns(draw: Draw) -> Problem | None:
    """A race between two patterns, with a team of gamblers for each."""
    source, length = draw.choice([(COIN, 3), (COIN, 4), (COIN, 4), (SPINNER, 3), (FOUR, 3)])
    first, second = source.pattern(draw, length), source.pattern(draw, length)
    if first == second:
        return None
    aa, ab, ba, bb = (source.held(seen, b) for seen in (first, second) for b in (first, second))
    h = Fraction(bb - ba, aa - ab + bb - ba)
    mean = h * aa + (1 - h) * ba
    if not (ab or ba) or h == Fraction(1, 2) or not working.is_tidy([h, mean], 20):
        return None
    sides = [tex.combination([(won, "h"), (lost, "(1 - h)")]) for won, lost in ((aa, ba), (ab, bb))]
    race = [
        r"Use a team for each pattern, and let $\tau$ now be the time at which either first "
        "appears. It is no later than the wait for one alone, so its mean is finite, and the steps "
        "are still bounded. So optional stopping applies to both teams.",
        *(
            f"If {seen} comes first, match its end with the start of each pattern. The {first} "
            f"team holds {source.held_sum(seen, first)}, and the {second} team holds "
            f"{source.held_sum(seen, second)}."
            for seen in (first, second)
        ),
        f"Let $h$ be the probability that {first} comes first. Each team's mean holding equals "
        "the mean of what it has brought:" + tex.display(*(rf"E[\tau] = {s}" for s in sides)),
        f"Equate the right sides, and gather $h$: ${aa - ab + bb - ba}h = {bb - ba}$.",
    ]
    _, total = average(r"E[\tau]", [(h, aa), (1 - h, ba)])
    parts = [
        source.wait(
            f"Find the expected number of {source.turns} until {first} first appears, whether or "
            f"not {second} has appeared by then.",
            first,
        ),
        number_part(
            f"Find the probability that {first} appears before {second}.",
            "probability",
            h,
            race,
            [
                (Fraction(1, 2), "They are equally likely in one place, but not to come first."),
                (Fraction(bb, aa + bb), "A team may hold money when the other pattern wins."),
                (1 - h, "That is the probability that the other pattern comes first."),
            ],
        ),
        number_part(
            f"Find the expected number of {source.turns} until one or other of them has appeared.",
            "mean wait",
            mean,
            [
                rf"Optional stopping for the {first} team gave $E[\tau] = {sides[0]}$.",
                f"Put in $h = {tex.number(h)}$:{total}The other team's equation agrees.",
            ],
            [
                (min(aa, bb), "The mean of the smaller wait is less than the smaller mean."),
                (h * aa + (1 - h) * bb, "Follow one team through both endings."),
            ],
        ),
    ]
    statement = (
        f"{source.story} One player waits for the pattern {first} on consecutive {source.turns}, "
        f"and another waits for {second}. They watch the same {source.turns}."
    )
    return Problem(statement, parts, {"faces": source.faces, "first": first, "second": second})
