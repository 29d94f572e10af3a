import contextlib
import io
import itertools
import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import oracle
import pytest

import snl_helpers as snl

from .. import sources
from ..sources import taught

HALF = Fraction(1, 2)
WEIGHTS = [8, 12, 7]
LOPSIDED = [[0, 1, 0], [HALF, 0, HALF], [0, 1, 0]]


def source(words):
    cells = sources.cells(sources.read(sources.LESSONS[17]), "code")
    return next(cell.source for cell in cells if words in cell.source)


@pytest.fixture(scope="module")
def lesson():
    """The sampler and the first board, as the lesson's visible cells define them."""
    names = {"np": np, "snl": snl}
    for words in ["def chuteless", "def cost", "def redraw", "def metropolis", "first = (("]:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(source(words), names)
    return names


def hastings(w, K, accept=lambda r: min(1, r)):
    """The chain in exact fractions, entry by entry."""
    P = [[Fraction(0)] * len(w) for _ in w]
    for i, j in itertools.permutations(range(len(w)), 2):
        if K[i][j]:
            P[i][j] = K[i][j] * accept(Fraction(w[j] * K[j][i]) / (w[i] * K[i][j]))
    for i, row in enumerate(P):
        row[i] = 1 - sum(row)
    return P


def balanced(w, P):
    """Whether the chain is reversible, and its long run is exactly in proportion to the weights."""
    chain = snl.Chain(P)
    pairs = itertools.combinations(range(len(w)), 2)
    return (
        all(w[i] * P[i][j] == w[j] * P[j][i] for i, j in pairs)
        and chain.is_reversible
        and [sum(w) * share for share in chain.exact.stationary] == w
    )


@pytest.mark.claim("two-rules-balance-three")
def test_two_rules_balance_three_boards():
    games = [snl.Game(snl.Board(4, s), 2, "overshoot") for s in ({2: 1}, {3: 1}, {3: 2})]
    assert [2 * game.exact.mean for game in games] == WEIGHTS
    P, barker = hastings(WEIGHTS, LOPSIDED), hastings(WEIGHTS, LOPSIDED, lambda r: r / (1 + r))
    assert {WEIGHTS[i] * P[i][j] for i, j in [(0, 1), (1, 0), (1, 2), (2, 1)]} == {6}
    assert balanced(WEIGHTS, P)
    assert balanced(WEIGHTS, barker)
    assert barker[0][1] == Fraction(3, 7)
    assert all(barker[i][i] > P[i][i] for i in range(3))


@pytest.mark.claim("worked-by-hand")
def test_the_examples_and_routine_exercises():
    def rows(text):
        return [[Fraction(x) for x in row.split()] for row in text.split(",")]

    coin = rows("0 1/2 1/2, 1/2 0 1/2, 1/2 1/2 0")
    K = rows("0 3/4 1/4, 1/4 1/4 1/2, 1/2 1/4 1/4")
    P = rows("1/4 1/2 1/4, 1/4 3/8 3/8, 1/12 1/4 2/3")
    walk = rows("0 1/3 1/3 1/3, 1/2 0 1/2 0, 1/2 1/2 0 0, 1 0 0 0")
    line = rows("1/2 1/2 0, 1/2 0 1/2, 0 1/2 1/2")
    hidden = rows("2/3 1/3 0, 1/2 1/4 1/4, 0 1/2 1/2")
    for w, proposal, printed in [
        ([1, 2, 3], K, P),
        ([1, 2, 4], coin, rows("0 1/2 1/2, 1/4 1/4 1/2, 1/8 1/4 5/8")),
        ([1, 1, 1, 1], walk, rows("0 1/3 1/3 1/3, 1/3 1/6 1/2 0, 1/3 1/2 1/6 0, 1/3 0 0 2/3")),
        ([3, 2, 1], line, hidden),
    ]:
        assert hastings(w, proposal) == printed
        assert balanced(w, printed)
        coded = taught(18)["hastings"](np.array(w), np.array(proposal, dtype=float))
        assert coded == pytest.approx(np.array(printed, dtype=float))

    assert hastings(WEIGHTS, coin)[0][0] == Fraction(1, 16)
    assert 4 * hastings([5, 2], rows("3/4 1/4, 1/2 1/2"))[0][1] == Fraction(4, 5)
    pi = snl.Chain(P).exact.stationary
    assert np.dot(pi, [1, 4, 9]) == 6
    assert sum(pi[i] * (P[i][i] - K[i][i]) for i in range(3)) == Fraction(7, 24)
    assert np.dot(snl.Chain(hidden).exact.stationary, [1, 2, 3]) == Fraction(5, 3)
    assert round(math.exp(-1 / 10), 1) == 0.9
    assert math.exp(10) > 20_000
    assert taught(18)["usual_bar"](np.array([11, 13, 14, 15, 17])) == pytest.approx(2)


@pytest.mark.claim("variance-of-an-average")
def test_the_variance_of_a_correlated_sum_against_every_path():
    P = np.array([[3, 1], [1, 3]]) / 4
    gamma = [snl.Chain(P, start=1).position(k)[1] / 2 - 1 / 4 for k in range(8)]
    assert gamma[:3] == pytest.approx([1 / 4, 1 / 8, 1 / 16])
    variances = {}
    for n in range(1, 9):
        variances[n] = sum(
            math.prod(P[step] for step in itertools.pairwise(path)) / 2 * (sum(path) - n / 2) ** 2
            for path in itertools.product([0, 1], repeat=n)
        )
        formula = n * gamma[0] + 2 * sum((n - k) * gamma[k] for k in range(1, n))
        assert variances[n] == pytest.approx(formula)
    assert variances[3] == pytest.approx(11 / 8)


@pytest.mark.claim("every-proposal-graph-on-four")
def test_every_proposal_graph_on_four_states():
    edges = list(itertools.combinations(range(4), 2))
    for present in itertools.product([0, 1], repeat=6):
        arrows = np.zeros((4, 4), dtype=int)
        for (i, j), there in zip(edges, present, strict=True):
            arrows[i, j] = arrows[j, i] = there
        if not np.linalg.matrix_power(arrows + np.eye(4), 3).all():
            continue
        K = [[Fraction(int(x), int(row.sum())) for x in row] for row in arrows]
        for w in ([1, 1, 1, 1], [1, 1, 1, 2], [5, 1, 3, 2]):
            P = hastings(w, K)
            assert balanced(w, P)
            assert all(P[i][j] > 0 for i, j in np.argwhere(arrows))
            chain = snl.Chain(P)
            assert chain.is_irreducible
            if np.array_equal(K, np.transpose(K)) and len(set(w)) > 1:
                assert chain.period == 1


@pytest.mark.claim("correction-is-ratio-of-proposal")
def test_the_correction_is_the_ratio_of_the_proposal_chances(lesson):
    rng, draws = np.random.default_rng(0), 18_000
    for old in [(19, 1), (1, 19)]:
        seen = Counter(lesson["redraw"]((old,), 20, rng) for _ in range(draws))
        assert len(seen) == math.comb(10, 2)
        for (((start, end),), correction), count in seen.items():
            assert (start < end) == (old[0] < old[1])
            assert abs(start - end) >= 10
            back = draws / 9 / 9
            assert count * correction == pytest.approx(back, rel=0.25)


@pytest.mark.claim("careless-sampler-has-wrong")
def test_the_careless_sampler_has_the_wrong_weights(lesson):
    snakes = [(a, b) for a in range(20) for b in range(1, 20) if a - b >= 10]
    lengths = [snl.Game(snl.Board(20, dict([snake]))).length for snake in snakes]
    costs = np.array([2 * abs(T.mean - 30) + T.std for T in lengths])
    assert [lesson["cost"]((snake,), 20) for snake in snakes] == pytest.approx(costs)
    assert max(T.mean for T in lengths) < 16
    w, places = np.exp(-costs), np.array([a - 10 for a, _ in snakes])
    careless = np.minimum(1, w / w[:, None]) / (9 * places)
    flow = (w / places)[:, None] * careless / w.sum()
    assert flow == pytest.approx(flow.T)


@pytest.mark.claim("upper-bound-on-number")
def test_an_upper_bound_on_the_number_of_boards():
    places = {(a, b) for a in range(1, 100) for b in range(1, 100) if a - b >= 10}
    redraw, rng = taught(18)["redraw"], np.random.default_rng(0)
    assert {redraw(((47, 26),), 100, rng)[0][0] for _ in range(5000)} <= places
    assert len(places) ** 10 <= 100**20 < math.exp(100)  # a place for each of ten jumps


@pytest.mark.claim("hot-runs-wander-and-cold")
def test_hot_runs_wander_and_cold_runs_stick(lesson):
    def late(theta, seed):
        rng = np.random.default_rng(seed)
        path = lesson["metropolis"](lesson["first"], 100, theta, 1000, rng)[500:]
        return [lesson["cost"](board, 100) for board in path], len(set(path))

    (one, few), (two, fewer), (hot, many) = late(0.01, 1), late(0.01, 2), late(10, 1)
    assert one[-1] - two[-1] > 1.5
    assert max(few, fewer) < 15 < 150 < many
    assert np.mean(hot) > 1.5 * max(one + two)


@pytest.mark.claim("board-that-is-made")
def test_the_board_that_is_made(lesson):
    names = dict(lesson)
    exec(source("[1.0, 0.3, 0.1, 0.03]"), names)
    jumps = dict(names["board"])
    squares = {*jumps, *jumps.values()}
    assert len(squares) == 20
    assert min(squares) > 30
    assert sum(40 < start <= 70 for start in jumps) > 5
    assert sum(end - start >= 10 for start, end in jumps.items()) == 5
    assert sum(start - end >= 10 for start, end in jumps.items()) == 5
    Q = np.array(oracle.matrix(oracle.Rules(100, jumps, oracle.fair(6))), dtype=float)[:100, :100]
    row, playing = np.eye(100)[0], []
    for _ in range(500):
        playing.append(row.sum())
        row = row @ Q
    assert sum(playing) == pytest.approx(30, abs=0.01)
    assert playing[60] < 1 / 200


@pytest.mark.claim("out-of-local-minimum")
@pytest.mark.parametrize("x", [2, 3, 10])  # e to the power 1/θ
def test_out_of_a_local_minimum(x):
    K = [[HALF, HALF, 0], [HALF, 0, HALF], [0, HALF, HALF]]
    P = hastings([Fraction(1, x**cost) for cost in (1, 3, 0)], K)
    assert snl.Chain(P, start=0, goal=2).exact.mean == 4 * x**2 + 2


@pytest.mark.claim("price-of-correlation")
def test_the_price_of_correlation():
    P, values, n = np.array([[19, 1], [1, 19]]) / 20, np.array([1, -1]), 5000
    later = [snl.Chain(P, start=i).position(range(1, 300)) @ values for i in (0, 1)]
    lagged = (snl.Chain(P).stationary * values) @ later
    variance = (n + 2 * sum((n - k) * c for k, c in enumerate(lagged, start=1))) / n**2
    assert n * variance == pytest.approx(19, abs=0.05)


@pytest.mark.claim("heaviest-of-all-keys")
def test_the_heaviest_of_all_keys_reads_the_message(monkeypatch):
    with contextlib.redirect_stdout(io.StringIO()):
        import this

    alphabet = "abcdefghijklmnopqrstuvwxyz "

    def pairs(text):
        counts = np.zeros((27, 27))
        for a, b in itertools.pairwise(re.sub("[^a-z]+", " ", text.lower())):
            counts[alphabet.index(a), alphabet.index(b)] += 1
        return counts

    coded = re.search(r"(?m)^> (ai an .*)", sources.markdown(sources.read(sources.LESSONS[17])))[1]
    english, message = pairs(this.s.translate(str.maketrans(this.d))) + 1, pairs(coded)
    logs = np.log(english / english.sum(axis=1, keepdims=True))
    shuffled = [alphabet.index(letter) for letter in "aehinost"]
    keys = np.tile(np.arange(27), (40_320, 1))
    keys[:, shuffled] = list(itertools.permutations(shuffled))
    i, j = np.nonzero(message)
    best = keys[np.argmax(logs[keys[:, i], keys[:, j]] @ message[i, j])]
    plain = "".join(alphabet[best[alphabet.index(letter)]] for letter in coded)
    assert plain.endswith("the name of the winner is tortoise")

    revealed = []
    monkeypatch.setattr(snl, "reveal", revealed.append)
    exec(source("Solution to exercise 10"), {"np": np, "snl": snl})
    assert revealed == [plain]
