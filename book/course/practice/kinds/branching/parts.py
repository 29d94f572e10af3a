"""What is asked of a branching process: its moments, its extinction and its total size."""

from collections.abc import Sequence
from fractions import Fraction

from ... import tex
from ...problem import Part
from .offspring import Finite, Offspring, extinct_by, factorised, other_roots, power

Slips = Sequence[tuple[Fraction, str]]
#: What may be asked about the lines of several ancestors.
FATES = {
    "dies": "the population dies out",
    "survives": "the population never dies out",
    "one": "exactly one of these ancestors has descendants in every later generation",
}


def number_part(question: str, what: str, answer: Fraction, steps: list[str], slips: Slips) -> Part:
    """A part whose last step gives `what`."""
    steps = [*steps, f"So the {what} is ${tex.number(answer)}$."]
    return Part(question, f"The {what}, as a fraction or whole number", answer, steps, slips)


def generation_mean(G: Finite, n: int, ancestors: int) -> Part:
    mu = G.mean
    steps = [G.mean_step(), rf"From one ancestor, generation {n} has mean $\mu^{{{n}}}$."]
    slips = [(ancestors * n * mu, "Each generation multiplies the mean. It does not add to it.")]
    if ancestors > 1:
        steps.append(rf"The families' means add, to give ${ancestors} \times {power(mu, n)}$.")
        slips.append((mu**n, "That is for one ancestor. How many are there?"))
    slips.append((ancestors * mu ** (n - 1), "The ancestors are generation 0, not generation 1."))
    return number_part(f"Find $E[Z_{{{n}}}]$.", "mean", ancestors * mu**n, steps, slips)


def generation_variance(G: Finite, n: int, ancestors: int) -> Part:
    """It follows `generation_mean`."""
    mu, spread = G.mean, G.moment(2) - G.mean**2
    series = Fraction(sum(mu**k for k in range(n)))
    single = spread * mu ** (n - 1) * series
    if mu == 1:
        formula = rf"Since $\mu = 1$, one family has the variance ${n} \sigma^2$, which is"
        product = rf"{n} \times {tex.number(spread)}"
    else:
        powers = [("1", r"\mu", rf"\mu^{k}")[min(k, 2)] for k in range(n)]
        formula = rf"One family has the variance $\sigma^2 {powers[-1]} ({' + '.join(powers)})$, or"
        product = r" \times ".join(map(tex.number, [spread, mu ** (n - 1), series]))
    steps = [
        "Find the offspring variance:"
        + tex.display(
            f"E[X^2] = {G.moment_sum(2)}", rf"\sigma^2 = E[X^2] - \mu^2 = {tex.number(spread)}"
        ),
        formula + tex.display(f"{product} = {tex.number(single)}"),
    ]
    if ancestors > 1:
        steps.append(f"The {ancestors} families are independent, so their variances add.")
    slips = [
        (ancestors**2 * single, "Independent families are not one family scaled up."),
        (single, "That is for one ancestor. How many are there?"),
        (ancestors * spread**n, "The mean is a power, but the variance has a longer formula."),
        (ancestors * single * G.moment(2) / spread, "Take the squared mean from the mean square."),
    ]
    question = rf"Find $\operatorname{{Var}}(Z_{{{n}}})$."
    return number_part(question, "variance", ancestors * single, steps, slips)


def early_extinction(G: Offspring, n: int, exactly: bool, opening: Sequence[str] = ()) -> Part:
    """The probability that generation n is empty, or that it is the first to be."""
    by, before = extinct_by(G, n), extinct_by(G, n - 1)
    lines = [
        rf"\eta_{k + 1} = G\left({tex.number(extinct_by(G, k))}\right) = "
        + tex.number(extinct_by(G, k + 1))
        for k in range(n)
    ]
    steps = [
        *opening,
        r"Write $\eta_n = \Pr(Z_n = 0)$. Then $\eta_0 = 0$ and $\eta_{n+1} = G(\eta_n)$, so"
        + tex.display(*lines),
    ]
    if exactly:
        steps.append(
            f"Take away the families that were already extinct in generation {n - 1}: "
            f"${tex.number(by)} - {tex.number(before)}$."
        )
        question = f"Find the probability that generation {n} is the first to be empty."
        slips = [(by, "That includes the families that died out earlier.")]
        return number_part(question, "probability", by - before, steps, slips)
    slips = [
        (before, "That is a generation too early. Applying G once to 0 gives generation 1."),
        (by - before, "A family that died out earlier is still extinct, and counts too."),
        (extinct_by(G, 1) ** n, "Apply G repeatedly. Do not raise it to a power."),
    ]
    return number_part(rf"Find $\Pr(Z_{n} = 0)$.", "probability", by, steps, slips)


def extinction(
    G: Offspring,
    question: str = "Find the probability that the population dies out.",
    opening: Sequence[str] = (),
    slips: Slips = (),
) -> Part:
    """The extinction probability of one supercritical family."""
    eta, *negative = other_roots(G)
    steps = [
        *opening,
        G.function_step(),
        rf"{G.mean_step()} This exceeds 1, so the extinction probability $\eta$ is the root of "
        "$G(s) = s$ in $[0, 1)$.",
        f"Clear the fractions in $G(s) = s$, and take out the factor $s - 1$:{factorised(G)}",
    ]
    usual = [
        (Fraction(1), "1 is always a root. Is it the least one that is not negative?"),
        (extinct_by(G, 1), "That is extinction in generation 1. It can also come later."),
        (1 - eta, "That is the probability of survival."),
        *((root, "That is a root, but a probability cannot be negative.") for root in negative),
    ]
    return number_part(question, "extinction probability", eta, steps, [*slips, *usual])


def several_ancestors(eta: Fraction, k: int, fate: str) -> Part:
    """One of the `FATES`, when each of k lines dies out with probability `eta`."""
    all_die = f"The population dies out just when they all do, with probability ${power(eta, k)}$."
    steps = [
        f"The {k} ancestors have independent families, each of which dies out with probability "
        f"${tex.number(eta)}$."
    ]
    if fate == "dies":
        answer = eta**k
        steps.append(all_die)
        slips = [(1 - (1 - eta) ** k, "That is for at least one family dying out. All must.")]
    elif fate == "survives":
        answer = 1 - eta**k
        steps.append(f"{all_die} Take this from 1.")
        slips = [
            ((1 - eta) ** k, "That is for every family surviving. One is enough."),
            (eta**k, "That is the probability that it dies out."),
        ]
    else:
        answer = k * (1 - eta) * eta ** (k - 1)
        product = rf"{k} \times {tex.number(1 - eta)} \times {power(eta, k - 1)}"
        steps.append(f"The number that survive is binomial, and is 1 with probability ${product}$.")
        slips = [
            (answer / k, "Any of the families could be the one that survives."),
            (1 - eta**k, "That is for at least one family surviving."),
        ]
    question = f"Suppose instead that $Z_0 = {k}$. Find the probability that {FATES[fate]}."
    return number_part(question, "probability", answer, steps, slips)


def random_ancestors(eta: Fraction, counts: Sequence[int]) -> Part:
    """Extinction, when the number of ancestors is equally likely to be each of `counts`."""
    terms = " + ".join(power(eta, k) for k in counts)
    steps = [
        r"Given $Z_0 = k$, the $k$ independent families all die out with probability $\eta^k$.",
        "Average over the values of $Z_0$:"
        + tex.display(rf"\tfrac{{1}}{{{len(counts)}}} \left({terms}\right)"),
    ]
    slips = []
    if sum(counts) % len(counts) == 0:
        at_the_mean = eta ** (sum(counts) // len(counts))
        slips.append((at_the_mean, "Average the probabilities, and not the number of ancestors."))
    question = (
        f"Suppose instead that $Z_0$ is equally likely to be {tex.listed(counts, 'or')}, "
        "independently of all that follows. Find the probability that the population dies out."
    )
    answer = Fraction(sum(eta**k for k in counts), len(counts))
    return number_part(question, "probability", answer, steps, slips)


def given_alive(G: Offspring, n: int, wanted: str) -> Part:
    """The "mean" of generation n, or the chance of "extinction", given that it is not empty."""
    eta, by = other_roots(G)[0], extinct_by(G, n)
    alive = rf"The condition has probability $1 - \eta_{n} = {tex.number(1 - by)}$."
    if wanted == "mean":
        question, what, top = rf"Find $E[Z_{n} \mid Z_{n} > 0]$.", "mean", G.mean**n
        reason = rf"Empty generations add nothing to $E[Z_{n}] = \mu^{n} = {tex.number(top)}$."
        slips = [(top, "That mean includes the families that have died out.")]
    else:
        question = f"Given that $Z_{n} > 0$, find the probability that the population dies out."
        what, top = "probability", eta - by
        reason = (
            f"The family reaches generation {n}, and dies out later, with probability "
            rf"$\eta - \eta_{n} = {tex.number(top)}$."
        )
        slips = [
            (top, "Now divide by the probability of the condition."),
            (eta, "That generation may have several members, and all their lines must end."),
        ]
    divide = (
        rf"Divide by the condition's probability: ${tex.number(top)} \div {tex.number(1 - by)}$."
    )
    return number_part(
        question, f"conditional {what}", top / (1 - by), [alive, reason, divide], slips
    )


def mean_total(question: str, mu: Fraction, ancestors: int, opening: str) -> Part:
    """The mean total progeny, ancestors included. `opening` finds `mu`, which is below 1."""
    single = 1 / (1 - mu)
    steps = [
        opening,
        r"Generation $n$ of one family has mean $\mu^n$. Since $\mu < 1$, these have the sum"
        + tex.display(rf"1 + \mu + \mu^2 + \cdots = \frac{{1}}{{1 - \mu}} = {tex.number(single)}"),
    ]
    if ancestors > 1:
        steps.append(f"There are {ancestors} families, and their means add.")
    slips = [
        (ancestors * (single - 1), "That leaves out generation 0."),
        (single, "That is for one ancestor. How many are there?"),
        (single**ancestors, "Probabilities of extinction multiply, but means add."),
    ]
    return number_part(question, "mean total", ancestors * single, steps, slips)
