"""Birth and death by detailed balance: one server, a system that turns people away, and repairs."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from ... import tex, working
from ...draws import Draw
from ...problem import Part, Problem
from .parts import IN_HOURS, Rates, number_part, product, tidy_problem

PLACES = ("a ticket office", "a repair counter", "a post office", "an information desk")


def _arrivals(draw: Draw, rate: int, minutes: int) -> str:
    return (
        f"Customers come to {draw.choice(PLACES)} as a Poisson process of rate {rate} an hour. "
        f"Service times are exponential with mean {minutes} minutes, independently of each other "
        "and of the arrivals."
    )


def _detailed_balance(up: Sequence[int], down: Sequence[int]) -> working.Worked:
    """The rate from i to i + 1 is `up[i]`, and the rate back is `down[i]`."""
    ratios, lines = [Fraction(1)], []
    for i, (birth, death) in enumerate(zip(up, down, strict=True)):
        ratios.append(ratios[-1] * birth / death)
        sides = (birth, rf"\pi_{i}"), (death, rf"\pi_{i + 1}")
        lines.append(" = ".join(tex.combination([side]) for side in sides))
    scale = lcm(*(ratio.denominator for ratio in ratios))
    weights = [ratio * scale for ratio in ratios]
    total = sum(weights)
    steps = [
        f"The chain moves by one state at a time, so detailed balance holds:{tex.display(*lines)}",
        rf"Work upwards from $\pi_0$. Then $\pi$ is proportional to ${tex.row(ratios)}$, and its "
        "entries sum to 1:" + tex.display(rf"\pi = \tfrac{{1}}{{{total}}} {tex.row(weights)}"),
    ]
    return working.Worked([weight / total for weight in weights], steps)


def _average(values: Sequence[int], pi: Sequence[Fraction]) -> tuple[Fraction, str]:
    """A long-run mean, and the sum that gives it."""
    mean = sum((value * share for value, share in zip(values, pi, strict=True)), Fraction(0))
    terms = tex.combination((value, rf"\pi_{i}") for i, value in enumerate(values))
    return mean, tex.display(f"{terms} = {tex.number(mean)}")


def single_server(draw: Draw) -> Problem | None:
    """The M/M/1 queue: its geometric distribution, its mean, and Little's law."""
    minutes = draw.choice([2, 3, 4, 5, 6, 10, 12, 15])
    service = 60 // minutes
    rate, k = draw.integer(1, service - 1), draw.integer(1, 3)
    load = Fraction(rate, service)
    if load.denominator > 6:
        return None
    asked, queueing = draw.choice(["exactly", "at least", "more than"]), draw.choice([False, True])
    chances = {"exactly": (1 - load) * load**k, "at least": load**k, "more than": load ** (k + 1)}
    sums = {
        "exactly": rf"\pi_{k} = (1 - \rho) \rho^{k}",
        "at least": rf"\pi_{k} + \pi_{k + 1} + \cdots = \rho^{k}",
        "more than": rf"\pi_{k + 1} + \pi_{k + 2} + \cdots = \rho^{k + 1}",
    }
    present = load / (1 - load)
    stay = present / rate
    spent = 60 * stay - minutes * queueing
    little = [
        rf"Every customer is admitted, so Little's law is $L = \lambda W$ with $\lambda = {rate}$.",
        f"The mean stay, service included, is $W = {product(present, Fraction(1, rate))}$ in "
        f"hours, which is ${tex.number(60 * stay)}$ in minutes."
        + (f" Take away the mean service time, {minutes} minutes." if queueing else ""),
    ]
    parts = [
        number_part(
            f"Find the long-run probability that the number present is {asked} {k}.",
            "probability",
            chances[asked],
            [
                rf"The number present rises at rate $\lambda = {rate}$ an hour. Unless it is 0, it "
                rf"falls at rate $\mu = 60/{minutes} = {service}$.",
                r"Detailed balance gives $\pi_{i+1} = \rho \pi_i$, where "
                rf"$\rho = \lambda/\mu = {tex.number(load)}$. Since $\rho < 1$, the entries can be "
                r"scaled to sum to 1, and $\pi_i = (1 - \rho) \rho^i$.",
                f"We want{tex.display(sums[asked].replace('rho^1', 'rho'))}",
            ],
            [(chance, f"That is for {other} {k}.") for other, chance in chances.items()],
        ),
        number_part(
            "Find the long-run mean number present.",
            "mean number",
            present,
            [
                r"The distribution is geometric on $0, 1, 2, \dots$, with the mean"
                + tex.display(r"L = \sum_i i (1 - \rho) \rho^i = \frac{\rho}{1 - \rho}"),
                rf"Here $\rho = {tex.number(load)}$.",
            ],
            [
                (1 / (1 - load), "This geometric distribution starts at 0, and not at 1."),
                (load, "That is the mean number being served. Count those waiting too."),
            ],
        ),
        number_part(
            "Find the long-run mean time, in minutes, from a customer's arrival to the "
            f"{'start' if queueing else 'end'} of that customer's service.",
            "mean time in minutes",
            spent,
            little,
            [
                (spent / 60, IN_HOURS),
                (60 * stay, "That includes the customer's own service."),
                (60 * stay - minutes, "That leaves out the customer's own service."),
            ],
        ),
    ]
    statement = (
        f"{_arrivals(draw, rate, minutes)} There is one server, and any number can wait. The "
        "number present includes anyone who is being served."
    )
    facts = {"rate": rate, "minutes": minutes, "asked": asked, "k": k, "queueing": queueing}
    return tidy_problem(statement, parts, facts, most=125)


def _busy_servers(admitted: Fraction, rate: int, service: int) -> Part:
    hours = Fraction(1, service)
    return number_part(
        "Find the long-run mean number of busy servers.",
        "mean number",
        admitted * hours,
        [
            "Nobody waits, so each customer present has a server, and the mean stay "
            f"in hours is the mean service time, $W = {tex.number(hours)}$.",
            "Little's law uses the rate at which customers are admitted:"
            + tex.display(f"L = {product(admitted, hours)}"),
        ],
        [(rate * hours, "That counts the customers who are turned away.")],
    )


def _stay_of_the_admitted(pi: Sequence[Fraction], admitted: Fraction, rate: int) -> Part:
    present, total = _average(range(len(pi)), pi)
    return number_part(
        "Find the long-run mean stay of a customer who is admitted, in minutes, service included.",
        "mean time in minutes",
        60 * present / admitted,
        [
            f"The mean number present, $L$, is{total}",
            "By Little's law, divide by the rate at which customers are admitted. In hours,"
            + tex.display(
                f"W = {product(present, 1 / admitted)} = {tex.number(present / admitted)}"
            )
            + "Multiply by 60 for minutes.",
        ],
        [
            (60 * present / rate, "In Little's law, count only the customers who are admitted."),
            (present / admitted, IN_HOURS),
        ],
    )


def loss_system(draw: Draw) -> Problem | None:
    """Customers who find no room are lost. There may be a few places in which to wait."""
    servers, room = draw.choice([(2, 0), (3, 0), (3, 0), (4, 0), (1, 1), (1, 2), (2, 1), (2, 2)])
    rate, minutes = draw.integer(1, 12), draw.choice([5, 6, 10, 12, 15, 20, 30])
    service, top, fee = 60 // minutes, servers + room, draw.integer(2, 6)
    if Fraction(rate, service).denominator > 3 or rate > 2 * servers * service:
        return None
    down = [min(i + 1, servers) * service for i in range(top)]
    pi, steps = _detailed_balance([rate] * top, down)
    admitted = rate * (1 - pi[top])
    model = (
        f"Let the state be the number present, from 0 to {top}. Below {top} it rises at rate "
        f"{rate} an hour. A busy server finishes at rate $60/{minutes} = {service}$, so the rates "
        f"down from {tex.listed(range(1, top + 1))} are {tex.listed(down)}."
    )
    seen = (
        "Poisson arrivals find each state with its long-run probability, and are lost if they "
        rf"find the state {top}. We want $\pi_{top}$."
    )
    one_at_a_time = _detailed_balance([rate] * top, [service] * top).values[top]
    parts = [
        number_part(
            "Find the long-run proportion of customers who are lost.",
            "proportion",
            pi[top],
            [model, *steps, seen],
            [
                (one_at_a_time, "Each busy server has a clock. Add their rates."),
                (1 - pi[top], "That is the proportion who are admitted."),
            ],
        ),
        number_part(
            f"Each customer who is served pays £{fee}. Find the long-run income per hour.",
            "income in pounds per hour",
            fee * admitted,
            [
                f"Customers are admitted only below state {top}, so their long-run rate is"
                + tex.display(rf"{rate} (1 - \pi_{top}) = {tex.number(admitted)}"),
                f"Each of them is served, and pays: ${product(fee, admitted)}$.",
            ],
            [(Fraction(fee * rate), "The customers who are lost do not pay.")],
        ),
        _stay_of_the_admitted(pi, admitted, rate)
        if room
        else _busy_servers(admitted, rate, service),
    ]
    staff = "is one server" if servers == 1 else f"are {servers} servers"
    waiting = ["nowhere to wait", "room for one more to wait", "room for two more to wait"][room]
    statement = (
        f"{_arrivals(draw, rate, minutes)} There {staff}, and there is {waiting}. A customer who "
        "finds every place taken is lost."
    )
    facts = {"rate": rate, "minutes": minutes, "servers": servers, "room": room, "fee": fee}
    return tidy_problem(statement, parts, facts, most=80)


def repair_shop(draw: Draw) -> Problem | None:
    """Machines that fail and are mended, so that both rates depend on the state."""
    size, crew = draw.integer(2, 4), draw.integer(1, 2)
    failure, repair = draw.integer(1, 4), draw.integer(2, 12)
    k, target = draw.integer(0, size), draw.integer(2, min(size, 3))
    if crew == size or repair < failure:
        return None
    up = [(size - i) * failure for i in range(size)]
    down = [min(i + 1, crew) * repair for i in range(size)]
    pi, steps = _detailed_balance(up, down)
    if not working.is_tidy(pi, 80):
        return None
    broken, broken_sum = _average(range(size + 1), pi)
    failing, failing_sum = _average([*up, 0], pi)
    climb = range(target + 1)
    rates = Rates(
        [
            [Fraction(up[i] if j == i + 1 else down[j] if j == i - 1 else 0) for j in climb]
            for i in climb
        ]
    )
    model = (
        "Let the state be the number that are broken. Each working machine has a clock, so the "
        f"rates up from {tex.listed(range(size))} are {tex.listed(up)}. So has each repair in "
        f"progress, and the rates down from {tex.listed(range(1, size + 1))} are "
        f"{tex.listed(down)}."
    )
    one_clock = _detailed_balance([failure] * size, down).values[k]
    parts = [
        number_part(
            f"Find the long-run proportion of time for which the number broken is {k}.",
            "proportion",
            pi[k],
            [model, *steps],
            [(one_clock, "Every working machine can fail. Add their rates.")],
        ),
        number_part(
            "Find the long-run mean time, in weeks, from a machine's failure to the end of its "
            "repair.",
            "mean time in weeks",
            broken / failing,
            [
                f"Apply Little's law to the broken machines. Their mean number is{broken_sum}",
                f"Average the rates up, to find the long-run rate of failures:{failing_sum}",
                f"Divide the first by the second: ${product(broken, 1 / failing)}$.",
            ],
            [
                (Fraction(1, repair), "That is the repair alone. A machine may have to wait."),
                (broken / up[0], "A broken machine cannot fail. Average the rate of failures."),
            ],
        ),
        rates.mean_time(
            f"All the machines are working. Find the mean time, in weeks, until {target} are "
            "broken at once.",
            0,
            [target],
            "weeks",
        ),
    ]
    mechanics = "One mechanic mends" if crew == 1 else "Two mechanics, working apart, each mend"
    statement = (
        f"{draw.choice(['A laundry', 'A workshop', 'A bakery'])} has {size} machines. Each "
        f"working machine fails at rate {failure} a week. {mechanics} one machine at a time, and "
        "any other broken machines wait. Each repair in progress ends "
        f"at rate {repair} a week. All the working and repair times are independent and "
        "exponential."
    )
    facts = {"size": size, "crew": crew, "failure": failure, "repair": repair}
    return tidy_problem(statement, parts, {**facts, "k": k, "target": target}, most=80)
