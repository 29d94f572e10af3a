"""The live chain's engine and links, against the package."""

import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import snl_helpers as snl

NAMES = ["dry", "a, b", "<b>&amp;", "50%", "A+", "é#=;", 'say "x"', "it's", "(0, 1)", "end.", "雨"]


def seeded_chain(seed):
    """Dense, sparse, periodic or reversible, with a start and a goal."""
    rng = random.Random(seed)
    n, period = rng.randint(2, 12), rng.randint(2, 4)
    density = rng.choice([0.12, 0.25, 0.5, 1])
    W = np.array(
        [[rng.randint(1, 9) * (rng.random() < density) for _ in range(n)] for _ in range(n)]
    )
    if seed % 4 == 1 and period <= n:
        phase = np.arange(n) % period
        W = np.where((phase[:, None] + 1) % period == phase, W + (density > 0.2), 0)
    if seed % 4 == 2:
        W += W.T
    W[np.diag_indices(n)] += W.sum(axis=1) == 0
    P = [[Fraction(weight, sum(row)) for weight in row] for row in W.tolist()]
    names = rng.sample([*NAMES, "z"], n) if seed % 3 == 0 else list(range(n))
    return snl.Chain(P, rng.choice(names), rng.sample(names, rng.randint(1, 2)), names)


def texts(values):
    return list(map(str, values))


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 1000), marks=pytest.mark.slow)], ids=str
)
def test_the_engine_agrees_with_exact(engine, seeds):
    chains = list(map(seeded_chain, seeds))
    links = [snl.Workbench(chain).link for chain in chains]
    kinds = Counter()
    for chain, link, found in zip(chains, links, engine("solved", links), strict=True):
        exact = chain.exact
        assert f"chain.html#{found['link']}" == link
        classes = [(c["states"], c["closed"], c["period"]) for c in found["classes"]]
        assert classes == [
            ([*map(chain.index, c.states)], c.closed, c.period) for c in exact.classes
        ]
        laws = [each["stationary"] for each in found["classes"] if each["closed"]]
        assert laws == list(map(texts, exact.stationary_distributions))
        assert found["returns"] == texts(exact.return_times)
        assert found["reversible"] == exact.is_reversible == chain.is_reversible
        assert found["power"] == list(map(texts, exact.power(5)))
        assert found["roundedPower"] == pytest.approx(np.linalg.matrix_power(chain.matrix, 5))
        assert found["reach"] == texts(exact.chance_of_ending())
        assert found["wait"] == texts(exact.remaining)
        by_hand = {k: str(mean) for k, mean in enumerate(exact.remaining) if 0 < mean < math.inf}
        assert dict(found["byHand"]) == by_hand
        lazy = np.linalg.matrix_power((np.eye(chain.states) + chain.matrix) / 2, 2**20)
        assert found["longRun"] == pytest.approx(lazy[chain.index(chain.start)], abs=1e-7)
        kinds.update(
            periodic=chain.period > 1, several=len(laws) > 1, reversible=found["reversible"]
        )
    assert min(kinds.values()) >= len(seeds) / 20


def same(a, b):
    return (a.exact.power(1), a.names, a.start, a.goal) == (
        b.exact.power(1),
        b.names,
        b.start,
        b.goal,
    )


def test_a_chain_goes_to_python_and_latex_and_comes_back(engine):
    chains = list(map(seeded_chain, range(60)))
    links = [snl.Workbench(chain).link for chain in chains]
    found = engine("solved", links)
    for chain, link, each in zip(chains, links, found, strict=True):
        exec(each["python"], made := {})
        assert same(made["chain"], chain)
        assert same(snl.Workbench.from_link(link).chain, chain)
    for form in ("python", "link"):
        assert engine("pasted", [each[form] for each in found]) == [[e["link"]] for e in found]
    matrices = [[each["link"].split("&")[0]] for each in found]
    assert engine("pasted", [each["latex"] for each in found]) == matrices


WEATHER = "P=4/5,1/5;1/2,1/2&names=dry,wet&start=dry&goal=wet"
#: A link, and how it is written again. These are stored by readers, so none may change.
LINKS = {
    f"https://example.org/book/chain.html#{WEATHER}": WEATHER,
    f"chain.html#{WEATHER}).": WEATHER,
    "goal=wet&names=dry%2Cwet&P=4%2F5%2C1%2F5%3B1%2F2%2C1%2F2": WEATHER,
    "chain.html%23P%3D0,1;1,0": "P=0,1;1,0",
    "P=0,1;.5,50%25&start=1&goal=1,0&at=0,5;100,50":
        "P=0,1;.5,50%25&start=1&goal=0,1&at=0,5;100,50",
    "P=0,1;1,0&names=a%2Cb,very+wet&goal=a%2Cb":
        "P=0,1;1,0&names=a%2Cb,very%20wet&start=a%2Cb&goal=a%2Cb",
    "P=1/2,1/3;,p": "P=1/2,1/3;0,p",
}  # fmt: skip
BAD_LINKS = {
    "P=1": "2 to 12 states, not 1",
    "P=" + ";".join(["1" + ",0" * 12] * 13): "2 to 12 states, not 13",
    "P=1,0;1": "each needs 2 entries",
    "P=1,0;0,1&names=a": "1 names for 2 states",
    "P=1,0;0,1&names=a,a": "name of its own",
    "P=1,0;0,1&start=2": "Choose",
    "P=1,0;0,1&goal=0,x": "Choose",
    "P=1,0;0,1&P=0,1;1,0": "P twice",
    "P=1,0;0,1&size=3": "size",
    "P=1,0;0,1&at=0,0;101,0": "from 0 to 100",
}


def test_both_read_a_link_alike(engine):
    assert engine("chainLink", list(LINKS)) == [[link] for link in LINKS.values()]
    for given, link in LINKS.items():
        assert snl.Workbench.from_link(given).link == f"chain.html#{link}"
    for (link, words), slip in zip(
        BAD_LINKS.items(), engine("chainLink", [*BAD_LINKS]), strict=True
    ):
        assert words in slip
        with pytest.raises(ValueError, match=words):
            snl.Workbench.from_link(link)


def test_each_offer_mends_the_row_in_its_own_way(engine):
    def rows(row, typed):
        return [each["rows"][0] for each in engine("mendings", [[row, typed]])[0]]

    assert rows(["0.2", "0.6", "0.6"], 1) == [["0.1", "0.6", "0.3"], ["1/7", "3/7", "3/7"]]
    assert rows(["0.33", "0.33", "0.33"], -1) == [["0.34", "0.33", "0.33"], ["1/3"] * 3]
    assert rows(["0", "0", "0"], -1) == [["1", "0", "0"]]
    assert rows(["p", "0", "0"], 0) == []


def test_the_gallery_is_what_it_says(engine):
    [gallery] = engine("gallery", [None])
    weather, ruin, ring, periodic, reducible, urn = (
        snl.Workbench.from_link(link).chain for link in gallery.values()
    )
    assert weather.exact.stationary[0] == Fraction(5, 7)
    assert ruin.exact.finish_probability == Fraction(1, 4)
    assert ring.stationary == pytest.approx([1 / 6, 1 / 2, 1 / 3])
    assert (periodic.period, len(reducible.classes)) == (2, 3)
    assert urn.stationary == pytest.approx([math.comb(3, k) / 8 for k in range(4)])
