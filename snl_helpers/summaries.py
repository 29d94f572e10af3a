"""The rows of a chain's summary: its classes, the way to its goal, and its long run."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .checks import shown
from .unknown import NotKnown

MOST_LISTED = 8  # classes, endings or shares

Facts = Iterator[tuple[str, object]]


def facts(chain: Any) -> list[tuple[str, object]]:
    """Every fact that is known. Those that rest on unknown moves are left out, with the reason."""
    rows: list[tuple[str, object]] = []
    whole = True
    for part in (_classes, _journey, _long_run):
        try:
            rows += list(part(chain))
        except NotKnown:
            whole = False
    if not whole:
        states = [chain.names[k] for k in sorted(chain._moves.unknown.never_left)]
        rows.append(("no way out is known from", shown(states)))
    return rows


def _classes(chain: Any) -> Facts:
    yield "communicating classes", len(chain.classes)
    yield "closed classes", sum(each.closed for each in chain.classes)
    if not chain.is_irreducible:
        for each in sorted(chain.classes, key=lambda each: not each.closed)[:MOST_LISTED]:
            kind = "closed" if each.closed else "open"
            period = f"period {each.period}" if each.period else "no return"
            yield f"class {shown(list(each.states))}", f"{kind}, {period}"
    yield "period", chain.period


def _journey(chain: Any) -> Facts:
    if chain.goal:
        for name, value in chain.length._facts("reaching the goal", "have arrived"):
            if value != np.inf or "by turn" not in name:  # that turn never comes
                yield name, value
    if 1 < len(chain.goal) <= MOST_LISTED:
        for state, chance in chain.absorption.items():
            yield f"chance of ending on {state}", f"{chance:.4g}"


def _long_run(chain: Any) -> Facts:
    yield "reversible", "yes" if chain.is_reversible else "no"
    closed = [each for each in chain.classes if each.closed]
    if len(closed) == 1 and len(closed[0].states) > 1:
        busiest = np.argsort(-chain.stationary, kind="stable")
        for k in busiest[: min(MOST_LISTED, len(closed[0].states))]:
            yield f"long-run share of {chain.names[k]}", f"{chain.stationary[k]:.4g}"
