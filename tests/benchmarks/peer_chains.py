"""QuantEcon and PyDTMC on general chains, in their own environment. Job and answer are JSON."""

import json
import sys
import time

import by_hand
import numpy as np
import pydtmc
import quantecon
from timing import timed


def urn(balls):
    P = by_hand.urn(balls)
    return timed(lambda: quantecon.MarkovChain(P).stationary_distributions[0].tolist())


def path(P, turns):
    """The seconds for the first call, which compiles, and for a later one."""

    def job():
        return quantecon.MarkovChain(P).simulate(turns + 1, init=0, random_state=1)

    began = time.perf_counter()
    job()
    first = time.perf_counter() - began
    states, later = timed(job)
    return np.mean(states == 0), first, later


def facts(P, seen):
    """What the two libraries say of one chain, and of a path."""
    chain = quantecon.MarkovChain(P)
    found = {
        "classes": sorted(each.tolist() for each in chain.communication_classes),
        "closed": sorted(each.tolist() for each in chain.recurrent_classes),
        "period": int(chain.period),
        "laws": sorted(
            chain.stationary_distributions.tolist(), key=lambda law: np.nonzero(law)[0][0]
        ),
    }
    if chain.is_irreducible and chain.is_aperiodic:  # PyDTMC times no others
        other = pydtmc.MarkovChain(np.array(P))
        times = other.mean_first_passage_times_to() + np.diag(other.mean_recurrence_times())
        found["passage times"] = times.tolist()
        found["reversible"] = bool(other.is_reversible)
        found["reversed"] = (other.p.T * other.pi[0] / other.pi[0][:, None]).tolist()
        found["fit"] = quantecon.markov.estimate_mc(np.array(seen)).P.tolist()
    return found


if __name__ == "__main__":
    name, arguments = json.load(sys.stdin)
    jobs = {"urn": urn, "path": path, "facts": lambda *cases: [facts(*case) for case in cases]}
    print("\n" + json.dumps(jobs[name](*arguments)))
