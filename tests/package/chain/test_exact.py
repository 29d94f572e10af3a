"""Results in fractions, against the oracle's."""

from fractions import Fraction

import oracle
import pytest
from hypothesis import given
from oracle import chains, house_games, seeded

import snl_helpers as snl

from ..support import game_of


def agrees(chain, P, solution):
    assert list(map(list, chain.exact.position(range(4)))) == solution.positions(3)
    assert chain.exact.absorption == solution.absorption
    assert list(chain.exact.remaining) == solution.remaining
    assert list(chain.exact.chance_of_ending()) == solution.chances_of_finishing
    assert [1 - p for p in chain.exact.chance_of_ending(True)] == solution.chances_of_finishing
    assert list(map(list, chain.exact.power(1))) == [list(row) for row in P]
    for i, row in enumerate(P):
        assert list(snl.Chain(chain, start=i).exact.position(1)) == row
    for j in range(len(P)):
        left = oracle.Solution(P, 0, [j]).remaining
        waits = [1 + sum(p * m for p, m in zip(row, left, strict=True) if p) for row in P]
        assert [row[j] for row in chain.exact.passage_times] == waits


@pytest.mark.slow
@seeded(120)
@given(chain=chains())
def test_a_chain(chain):
    agrees(snl.Chain(*chain), chain[0], oracle.Solution(*chain))


@pytest.mark.slow
@seeded(80)
@given(rules=house_games())
def test_a_game_under_any_rules_restarted_anywhere(rules):
    P, chain = oracle.matrix(rules), game_of(rules).chain
    agrees(chain, P, oracle.Solution.of(rules))
    goal = rules.size // 2
    assert snl.Chain(chain, 1, goal).exact.mean == oracle.Solution(P, 1, [goal]).mean


def test_the_classic_games_first_turn():
    game = snl.Game(snl.boards.CLASSIC)
    chances = {square: chance for square, chance in enumerate(game.exact.position(1)) if chance}
    assert chances == dict.fromkeys([38, 2, 3, 14, 5, 6], Fraction(1, 6))
    assert not hasattr(game.length, "visits")  # it would not be indexed by square


def test_a_turn_too_late_for_fractions_is_refused_at_once():
    with pytest.raises(ValueError, match="too long"):
        snl.Game(snl.boards.CLASSIC).exact.position(10**6)
