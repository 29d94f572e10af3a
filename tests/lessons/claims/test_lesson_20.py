import functools
import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

import snl_helpers as snl

from ..sources import taught

CLASSIC, CHUTELESS = snl.Game(snl.boards.CLASSIC), snl.Game(snl.Board(100))
LIVE = CLASSIC.chain.in_play
DICE = [snl.Game(snl.boards.CLASSIC, name).matrix for name in ["1d6", "2d6"]]
QUICK = snl.best_strategy(snl.boards.CLASSIC, ["1d6", "2d6"])


def named_players(game):
    """The game with captures, as a chain with a state for each player's turn."""
    (totals, n) = game.dice.totals, game.board.size

    def step(state):
        player, square, rival = state
        for end in game.move(square, totals).tolist():
            after = player if end == n else (1 - player, 0 if rival == end else rival, end)
            yield after, Fraction(1, len(totals))

    return snl.Chain.from_rule(step, (0, 0, 0), goal=lambda state: state in (0, 1))


def solved(P):
    """The table with captures, by one sparse solve in place of the lesson's iteration."""
    n = len(P) - 1
    i, k = np.nonzero(P[:n, :n])
    j = np.arange(n)[:, None]
    where = ((i * n + j).ravel(), (np.where(j == k, 0, j) * n + k).ravel())
    swap = sparse.csc_array((np.tile(P[i, k], n), where), shape=(n * n, n * n))
    return spsolve(sparse.eye_array(n * n, format="csc") + swap, np.ones(n * n)).reshape(n, n)


@functools.cache
def best_play(capture=False):
    """The tables for one die and two. The rival plays to win, or with captures to be quick."""
    after, his = taught(20)["after"], np.zeros((101, 101))
    for _ in range(200):
        one, two = (P @ after(his, capture) for P in DICE)
        answers = [P @ after(np.maximum(one, two), capture) for P in DICE]
        his = np.where(QUICK.picks[:, None] == 0, *answers) if capture else np.maximum(*answers)
    return one, two


@pytest.mark.claim("captures-on-three-squares")
def test_captures_on_three_squares():
    game = snl.Game(snl.Board(3), 2, finish="overshoot")
    w, half = solved(game.matrix), 1 / 2
    assert [w[0, 2], w[1, 2], w[0, 1]] == pytest.approx([1 / 3, 5 / 6, 7 / 18])
    assert named_players(game).absorption[0] == pytest.approx(23 / 36)
    assert 23 / 36 - half < (snl.duel(game, game, order="alternate").first - half) / 2


@pytest.mark.claim("limits-trap-answer")
def test_the_limits_trap_the_answer():
    P = snl.Game(snl.Board(20, {3: 11, 17: 4})).matrix
    truth = solved(P)
    for turns in range(60):
        gap = taught(20)["winning"](P, True, turns)[:20, :20] - truth
        assert ((-1) ** turns * gap < 1e-12).all()


@pytest.mark.claim("full-boards-by-direct")
def test_the_full_boards_by_a_direct_solve():
    w = solved(CHUTELESS.matrix)
    assert w[0, 0] == pytest.approx(0.4976191477, abs=1e-10)
    assert solved(CLASSIC.matrix)[0, 0] == pytest.approx(0.5055716891, abs=1e-10)
    assert np.allclose(taught(20)["winning"](CHUTELESS.matrix, True)[:100, :100], w)
    assert w[50, 55] > w[50, 45]
    assert w[50, 51:57].min() > w[50, 45:50].max()
    assert w[50, 56] > w[50, 57]


@pytest.mark.claim("pieces-that-leave-each")
def test_pieces_that_leave_each_other_alone():
    p = CHUTELESS.position(range(1, 16))
    his, hers = (p**2).sum(axis=1), (p[:-1] * p[1:]).sum(axis=1)
    assert (hers < (his[:-1] + his[1:]) / 2).all()


@pytest.mark.claim("accounts-balance-on-any")
def test_the_accounts_balance_on_any_board():
    for jumps, finish in itertools.product([{}, {2: 9, 11: 0}, {7: 3}], ["exact", "bounce"]):
        game = snl.Game(snl.Board(12, jumps), 4, finish)
        total = taught(20)["accounts"](game.matrix)[-1]
        assert total == pytest.approx(named_players(game).absorption[0])


@pytest.mark.claim("why-classic-board-is-kinder")
def test_why_the_classic_board_is_kinder():
    captures = taught(20)["captures"]
    early, whole = (np.subtract(*captures(CLASSIC.matrix, turns)) for turns in (2, 1000))
    assert early.sum() > whole.sum() > 0
    assert sum(start <= 10 for start in CLASSIC.board.jumps) == 3
    u = taught(20)["winning"](CLASSIC.matrix)
    cost = np.diag(u) - u[0]
    assert abs(cost[LIVE[LIVE <= 10]]).max() < 0.02
    assert early[[14, 38]] @ cost[[14, 38]] > whole @ cost


@pytest.mark.claim("what-captures-cost-on-every")
def test_what_captures_cost_on_every_board_and_die():
    fierce, plain = {}, {}
    for n, s in itertools.product(range(20, 101, 5), range(4, 13)):
        game = snl.Game(snl.Board(n), s)
        turns = 4 * game.length.quantile(0.999)
        low, high = (taught(20)["winning"](game.matrix, True, turns + odd)[0, 0] for odd in (0, 1))
        assert high - low < 1e-4
        fierce[n, s], plain[n, s] = low, snl.duel(game, game, order="alternate").first
        assert high < plain[n, s]
    for s in range(4, 13):
        assert fierce[20, s] > fierce[100, s]
        assert plain[20, s] > plain[100, s]
    assert all(plain[n, s] < plain[n, s - 1] for n, s in plain if s > 4)
    assert all(fierce[100, s] < 1 / 2 for s in range(4, 8))
    assert all(fierce[n, s] > 1 / 2 for n, s in fierce if s >= 8 or n == 20)


@pytest.mark.claim("first-round-costs-most")
@pytest.mark.parametrize(("n", "s"), [(20, 4), (20, 12), (60, 6), (100, 4), (100, 6), (100, 12)])
def test_the_first_round_costs_most(n, s):
    P = snl.Game(snl.Board(n), s).matrix
    u = taught(20)["winning"](P, turns=400)
    lost = [np.subtract(*taught(20)["captures"](P, turns)) for turns in [*range(0, 100, 2), 400]]
    harm = lost @ (np.diag(u) - u[0])
    assert np.diff(harm).argmax() == 0
    assert harm[-1] < harm.max()


@pytest.mark.claim("goose-against-rules-that-remember")
def test_the_goose_against_rules_that_remember_who_is_held(monkeypatch):
    monkeypatch.setitem(taught(12), "GEESE", {*range(5, 60, 9), *range(9, 60, 9)})
    monkeypatch.setitem(taught(12), "JUMPS", {6: 12, 42: 30, 58: 0})
    move = functools.cache(taught(12)["goose_move"])
    rolls = list(itertools.product(range(1, 7), repeat=2))

    def step(state):
        player, (square, status), rival = state
        if status != "free":
            return [((1 - player, rival, (square, "free" if status == "inn" else status)), 1)]
        moves = []
        for end in (move(square, a, b) for a, b in rolls):
            if end in (31, 52):
                after = ((end, "free") if rival[0] == end else rival, (end, "held"))
            elif end == rival[0]:
                after = (rival, (square, "free"))
            else:
                after = (rival, (end, "inn" if end == 19 else "free"))
            moves.append((player if end == 63 else (1 - player, *after), 1 / 36))
        return moves

    chain = snl.Chain.from_rule(step, (0, (0, "free"), (0, "free")), goal=[0, 1])
    assert [chain.absorption[0], chain.absorption[1]] == pytest.approx([0.3936251374, 0.3799853121])
    assert {frozenset([a[0], b[0]]) for _, a, b in chain.stuck} == {frozenset([31, 52])}


@pytest.mark.claim("game-ends-whatever-rival")
def test_the_game_ends_whatever_the_rival_does():
    distance = snl.Game(snl.boards.CLASSIC, snl.Dice.from_faces([2, 3, 4, 5, 6])).chain.distance
    assert np.flatnonzero(np.isinf(distance)).tolist() == [99]


@pytest.mark.claim("where-styles-part")
def test_where_the_styles_part():
    one, two = best_play()
    assert max(one[0, 0], two[0, 0]) == pytest.approx(0.518227335, abs=1e-9)
    differ = [(i, j) for i in LIVE for j in LIVE if (one[i, j] > two[i, j]) == QUICK.picks[i]]
    assert differ == [(55, j) for j in LIVE if j >= 52] + [
        (94, j) for j in LIVE if j >= 66 and not 81 <= j <= 85
    ]
    # His first roll is made with you on 94, and his second with you wherever you have got to.
    for yours in LIVE:
        first, second = (np.where(one[:, [j]] > two[:, [j]], *DICE) for j in (94, yours))
        done = first @ second[:, 100]
        assert done[81:86].max() < done[66]


@pytest.mark.claim("both-changes-are-gambles")
@pytest.mark.parametrize("square", [55, 94])
def test_both_changes_are_gambles(square):
    usual, gamble = (DICE[pick][square] for pick in (QUICK.picks[square], 1 - QUICK.picks[square]))
    assert gamble @ QUICK.remaining > usual @ QUICK.remaining
    done = np.arange(101) == 100
    while gamble @ done == usual @ done == 0:
        done = QUICK.chain.matrix @ done
    assert gamble @ done > usual @ done


@pytest.mark.claim("what-cunning-is-worth")
def test_what_cunning_is_worth():
    plain = 0.518828155 - snl.duel(QUICK.chain, QUICK.chain, order="alternate").first
    assert 1 / plain == pytest.approx(1700, abs=50)
    fierce = np.maximum(*best_play(capture=True))[0, 0] - solved(QUICK.chain.matrix)[0, 0]
    assert round(fierce / plain) == 12


@pytest.mark.claim("game-with-no-end")
def test_a_game_with_no_end():
    P = snl.Game(snl.Board(3), 1).matrix
    assert [taught(20)["winning"](P, True, turns)[0, 1] for turns in (50, 51)] == [0, 1]


@pytest.mark.claim("harmless-captures")
def test_harmless_captures():
    for n, s in itertools.combinations_with_replacement(range(2, 8), 2):
        w = taught(20)["winning"](snl.Game(snl.Board(n), s).matrix, True, 400)
        assert w[0, 0] == pytest.approx(s / (2 * s - 1))


@pytest.mark.claim("her-first-shot")
def test_her_first_shot():
    captures = taught(20)["captures"]
    assert captures(CHUTELESS.matrix, 3)[1].sum() == pytest.approx(7 / 72)


@pytest.mark.claim("taking-aim")
def test_taking_aim():
    one, two = best_play(capture=True)
    differ = [
        (i, j)
        for i, j in itertools.permutations(LIVE, 2)
        if (one[i, j] > two[i, j]) == QUICK.picks[i]
    ]
    aiming = [(i, j) for i, j in differ if QUICK.picks[i] == 1 and 0 < j - i <= 6]
    assert len(aiming) > len(differ) / 2
