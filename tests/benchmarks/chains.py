"""The benchmark's general chains: an urn, a long path, a pair of pieces, and agreement."""

import json
import math
import resource
import subprocess
import sys
from pathlib import Path

import by_hand
import numpy as np
from timing import shown, timed

import snl_helpers as snl

WEATHER = [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6]]


def peers(name, *arguments):
    command = [sys.argv[1], Path(__file__).with_name("peer_chains.py")]
    job = json.dumps([name, arguments])
    run = subprocess.run(command, input=job, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(run.stdout.splitlines()[-1])


def row(job, ours, name, theirs):
    print(f"| {job} | {shown(ours)} | {name} | {shown(theirs)} | {theirs / ours:.3g} |", flush=True)


def urn(balls=2000):
    P = by_hand.urn(balls)
    exact = [math.comb(balls, k) / 2**balls for k in range(balls + 1)]
    law, ours = timed(lambda: snl.Chain(P).stationary)
    np.testing.assert_allclose(law, exact, rtol=1e-12, atol=5e-324)
    law, theirs = peers("urn", balls)
    name = "QuantEcon" if np.allclose(law, exact) else "QuantEcon, whose answer is wrong"
    row(f"Stationary law of an urn of {balls:,} balls", ours, name, theirs)


def path(turns=10**6):
    states, ours = timed(lambda: snl.Chain(WEATHER).path(turns, rng=1))
    share, first, later = peers("path", WEATHER, turns)
    np.testing.assert_allclose(states.count(0) / turns, share, atol=0.005)
    row("A path of a million turns", ours, "QuantEcon, first call", first)
    row("A path of a million turns", ours, "QuantEcon, later calls", later)


def pair():
    """This runs in a process of its own, so that the memory is its own too."""
    game = snl.Game(snl.boards.CLASSIC)
    ends = [game.move(square, range(1, 7)).tolist() for square in range(101)]

    def step(state):
        mover, other, player = state
        return [((0 if end == other else other, end, 1 - player), 1 / 6) for end in ends[mover]]

    def job():
        chain = snl.Chain.from_rule(step, (0, 0, 0), goal=lambda state: state[1] == 100)
        return chain.states, chain.length.mean, chain.absorption

    (states, *_), seconds = timed(job)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    name = f"Two pieces with capture, {states:,} states, at most {megabytes:.0f} MB"
    print(f"| {name} | {shown(seconds)} | | | |", flush=True)


def agreement(count=300):
    """Seeded random chains, many of them reducible, periodic or reversible."""
    rng, cases = np.random.default_rng(1), []
    for k in range(count):
        n = rng.integers(2, 9)
        weights = np.zeros((n, n))
        for state in range(n):
            weights[state, rng.integers(n, size=rng.integers(1, 4))] = rng.integers(1, 6)
        if k % 3 == 0:
            weights += weights.T.copy()
        P = (weights / weights.sum(axis=1, keepdims=True)).tolist()
        cases.append((P, snl.Chain(P).path(2000, rng)))
    for (P, seen), theirs in zip(cases, peers("facts", *cases), strict=True):
        chain = snl.Chain(P)
        closed = [each for each in chain.classes if each.closed]
        assert [list(each.states) for each in chain.classes] == theirs["classes"], P
        assert [list(each.states) for each in closed] == theirs["closed"], P
        assert chain.period == theirs["period"], P
        np.testing.assert_allclose([each.stationary for each in closed], theirs["laws"])
        if chain.is_irreducible and chain.period == 1:
            assert chain.is_reversible == theirs["reversible"], P
            np.testing.assert_allclose(chain.passage_times, theirs["passage times"])
            np.testing.assert_allclose(chain.reversed().matrix, theirs["reversed"])
            np.testing.assert_allclose(snl.Chain.fit([seen]).matrix, theirs["fit"])
    print(f"{count} random chains agree with QuantEcon and PyDTMC.", file=sys.stderr)


def chains():
    urn()
    path()
    subprocess.run([sys.executable, __file__], check=True)
    agreement()


if __name__ == "__main__":
    pair()
