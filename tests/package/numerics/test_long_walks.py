"""Chains too large to be followed in blocks of turns, against a plain loop."""

import numpy as np
import oracle
import pytest
from oracle import Rules, fair, pair

import snl_helpers as snl
from snl_helpers._base import limits
from snl_helpers._numerics import walk

from ..support import close, game_of, outcomes

TURNS = 700
GAMES = {
    "the most states taken in blocks": Rules(walk.MAX_BLOCKED, {}, fair(6)),
    "one state more": Rules(walk.MAX_BLOCKED + 1, {}, fair(6)),
    "squares are left behind for good": Rules(1_500, {}, fair(6)),
    "a late snake leads back to them": Rules(900, {5: 300, 897: 1}, fair(6), "bounce"),
    "a late snake leads back to some": Rules(900, {897: 600}, fair(6)),
    "stuck near the end": Rules(900, {40: 500, 700: 650}, pair(6)),
    "trapped on the way": Rules(800, {395: 410, 400: 397, 401: 398, 402: 399}, fair(3)),
    "a longest length": Rules(500, {}, fair(4), "overshoot", start=7),
}


def plain_loop(rules):
    """The pmf and the survival function for turns 0 to TURNS."""
    squares, total = range(rules.size + 1), sum(rules.weights.values())
    ends = {roll: [oracle.move(rules, i, roll) for i in squares] for roll in rules.weights}
    ends = {roll: np.array(found) for roll, found in ends.items()}
    mass, pmf, sf = np.zeros(len(squares)), [], []
    mass[rules.start] = 1
    for _ in range(TURNS + 1):
        pmf.append(mass[-1])
        mass[-1] = 0
        sf.append(mass.sum())
        mass = sum(
            np.bincount(ends[roll], mass * weight / total, len(squares))
            for roll, weight in rules.weights.items()
        )
    return np.array(pmf), np.array(sf)


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_distribution_keeps_its_digits(rules):
    (pmf, sf), length, t = plain_loop(rules), game_of(rules).length, np.arange(TURNS + 1)
    for early in (3, 64, 65, 200):  # a walk that is taken up again goes on where it stopped
        assert length.sf(early) == close(sf[early], margin=1e-300)
    assert length.pmf(t) == close(pmf, margin=1e-300)
    assert length.sf(t) == close(sf, margin=1e-300)
    assert length.cdf(t) == close(pmf.cumsum(), margin=1e-300)
    assert length.mode == pmf.argmax()
    assert length.quantile(0.1) == np.argmax(pmf.cumsum() >= 0.1)


def test_a_duel_of_two_large_games():
    players = GAMES["squares are left behind for good"], GAMES["stuck near the end"]
    (f, F), (g, G) = map(plain_loop, players)
    assert F[-1] < 1e-15
    expected = [f @ G, g @ F, f @ g, 0]
    assert outcomes(snl.duel(*map(game_of, players))) == close(expected, margin=1e-14)


def test_a_walk_ends_once_nothing_is_left_in_play():
    length = snl.Game(snl.Board(400), 1).length
    assert length.pmf([399, 400, 401, 10**12]).tolist() == [0, 1, 0, 0]
    assert length.sf([399, 400, 10**12]).tolist() == [1, 0, 0]


def test_a_walk_that_is_too_much_work_is_refused_and_can_still_be_used(monkeypatch):
    monkeypatch.setattr(limits, "STEPPING_WORK", 10**6)
    rules = GAMES["a late snake leads back to them"]
    length = game_of(rules).length
    with pytest.raises(ValueError, match=r"limit of \d+ turns.*\.mean"):
        length.sf(TURNS)
    monkeypatch.undo()
    assert length.sf(TURNS) == close(plain_loop(rules)[1][-1])
