import functools
import math

import numpy as np
import pytest

import snl_helpers as snl

CLASSIC = snl.boards.CLASSIC


def lead(board, a, b):
    result = snl.duel(snl.Game(board, a), snl.Game(board, b))
    return result.first - result.second


@functools.cache
def means(s):
    """Entry n is the mean length on n chuteless squares."""
    return snl.Game(snl.Board(500), s).remaining[::-1]


def fastest(n):
    return min(range(2, 41), key=lambda s: means(s)[n])


@functools.cache
def champions():
    return snl.best_die_by_length(500)


def argued(n):
    return 2 * n**0.5 - n**0.25 / math.sqrt(3 * math.pi)


def loses(a, b):
    return np.exp(-(2 / b - 2 / a) / a) * a / (a + b)


# Some claims are about boards too long for the package. The calculation below reaches them, and
# the tests join its results to the package's on shorter boards.


def approach_over(n, s, turns):
    """The chance, by each turn, that the rolls total n - s or more.

    It comes from the characteristic function of a roll, and is 0 or 1 except within ten
    deviations of the mean total.
    """
    over = np.zeros(turns)
    for t in range(1, turns):
        gap, deviation = n - s - 0.5 - t * (s + 1) / 2, math.sqrt(t * (s * s - 1) / 12)
        if abs(gap) > 10 * deviation:
            over[t] = gap < 0
            continue
        step = 0.2 / deviation
        angle = step * (np.arange(60) + 0.5)
        roll = np.sin(s * angle / 2) / (s * np.sin(angle / 2))
        over[t] = 0.5 - step / math.tau * np.sum(roll**t * np.sin(angle * gap) / np.sin(angle / 2))
    return over


def long_survival(n, s, turns):
    """An approach and then a geometric wait."""
    over = approach_over(n, s, turns)
    waiting, S = 0, []
    for done, arriving in zip(over, np.diff(over, prepend=0), strict=True):
        waiting = waiting * (1 - 1 / s) + arriving
        S.append(1 - done + waiting)
    return np.array(S)


def wins(a, b):
    """The chance that the first of two survival functions finishes strictly first."""
    return -np.diff(a, prepend=1) @ b


def beats_all(n, s, rivals):
    mine = long_survival(n, s, 16 * s)
    others = (long_survival(n, rival, 16 * s) for rival in rivals if rival != s)
    return all(wins(mine, other) > wins(other, mine) for other in others)


@pytest.mark.claim("one-die-against-two")
def test_one_die_against_two_of_its_kind():
    assert [s for s in range(2, 16) if lead(CLASSIC, f"2d{s}", s) > 0] == [3, 4, 5]


@pytest.mark.claim("champion-against-pairs")
def test_the_champion_against_pairs():
    assert min(lead(CLASSIC, 22, f"2d{s}") for s in range(2, 31)) > 0.2


@pytest.mark.claim("two-dice-on-classic")
def test_two_dice_on_the_classic_board():
    one, two = (snl.Game(CLASSIC, dice).length for dice in ("1d6", "2d6"))
    assert 1 / 3 < 1 - two.finish_probability < 0.4
    assert 1.8 < one.mean / two.mean_if_finished < 2


@pytest.mark.claim("formula-for-mean")
def test_the_formula_for_the_mean():
    for s in range(2, 41):
        n = np.arange(4 * s, 501)
        assert abs(means(s)[n] - ((2 * n + 2 / 3) / (s + 1) + s + 1 - 7 / 3)).max() < 0.005
    for n in range(15, 501):
        assert abs(fastest(n) - (math.sqrt(2 * n) - 1)) < 1


@pytest.mark.claim("d18-is-champion-on-100")
def test_d18_is_the_champion_on_100_squares():
    winners = [s for s in range(2, 55) if s != 13 and lead(snl.Board(100), s, 13) > 0]
    assert winners == list(range(14, 24))
    assert snl.best_die(snl.Board(100)) == 18


@pytest.mark.claim("champion-is-larger-than-fastest")
def test_the_champion_is_larger_than_the_fastest_die():
    assert (champions()[50], champions()[200]) == (12, 26)
    for n in range(25, 201, 25):
        assert fastest(n) < champions()[n] <= 30


@pytest.mark.claim("every-length-but-13")
def test_every_length_but_13_has_a_champion():
    assert [n for n in range(5, 501) if champions()[n] is None] == [13]
    assert all(0 < 2 * n**0.5 - champions()[n] < 3.3 for n in range(15, 501))


@pytest.mark.claim("limiting-duel")
def test_the_limiting_duel():
    below, above = np.linspace(0.2, 1.99, 200), np.linspace(2.01, 20, 200)
    assert (loses(below + 1e-4, below) < 0.5).all()
    assert (loses(above, above - 1e-4) > 0.5).all()
    assert (loses(2, below) < 0.5).all()
    assert (loses(above, 2) > 0.5).all()
    # Real duels of 1.5√n sides against 2.5√n draw ever nearer to the formula.
    duels = [snl.duel_table(snl.Board(k * k), [3 * k // 2, 5 * k // 2]) for k in (10, 20, 40)]
    small, large = (long_survival(10**6, s, 20_000) for s in (1500, 2500))
    misses = abs(
        np.array([*(table[0, 1] for table in duels), wins(small, large)]) - loses(2.5, 1.5)
    )
    assert (np.diff(misses) < 0).all()
    assert misses[-1] < 0.002


@pytest.mark.claim("dice-far-from-top")
def test_dice_far_from_the_top_lose_too():
    for n, s in [(500, 20), (2000, 40), (2000, 86), (2000, 179)]:
        length = snl.Game(snl.Board(n), s).length
        assert length.sf(range(701)) == pytest.approx(long_survival(n, s, 701), abs=1e-9)
    assert beats_all(2000, 86, range(40, 180))
    assert beats_all(10_000, 196, [*range(100, 400, 20), *range(190, 203)])


@pytest.mark.claim("shortfall-goes-on-growing")
def test_the_shortfall_goes_on_growing():
    short = {n: champions()[n] for n in (100, 500)}
    long = {10**5: 626, 10**6: 1989, 10**7: 6305}
    for n, s in (short | long).items():
        assert beats_all(n, s, [s - 1, s + 1])
        assert abs(argued(n) - 1 - s) < 1
    assert beats_all(10**6, 1989, [1000, 1870, 1980, 2000, 3000])
    lengths, sides = np.array(list((short | long).items())).T
    shortfalls = 2 * lengths**0.5 - sides
    assert (np.diff(shortfalls) > 0).all()
    assert (np.diff(shortfalls / lengths**0.5) < 0).all()


@pytest.mark.claim("refined-law-is-within")
def test_the_refined_law_is_within_one_side():
    best = champions() | {2000: 86, 10_000: 196}
    assert max(abs(argued(n) - 1 - s) for n, s in best.items() if n >= 15) < 1
    assert round(np.mean([best[n] - argued(n) for n in range(15, 201)])) == -1


@pytest.mark.claim("gap-between-two-approaches")
def test_the_gap_between_two_approaches():
    def gap(over):
        """The mean distance between two independent lengths with this cdf."""
        return 2 * np.sum(over * (1 - over))

    approach = snl.Game(snl.Board(2500 - 100), 100, "overshoot").length
    assert gap(approach.cdf(range(100))) == pytest.approx(gap(approach_over(2500, 100, 100)))
    n = 10**6
    law = 2 * n**0.25 / math.sqrt(3 * math.pi)
    assert gap(approach_over(n, 2000, 1500)) == pytest.approx(law, rel=0.01)


@pytest.mark.claim("bounce-changes-nothing")
def test_bounce_changes_nothing():
    for n in range(1, 13):
        for s in range(1, n + 1):
            exact, bounce = (snl.Game(snl.Board(n), s, f).length for f in ("exact", "bounce"))
            assert bounce.sf(range(31)) == pytest.approx(exact.sf(range(31)))


@pytest.mark.claim("two-dice-for-approach")
def test_two_dice_for_the_approach_and_one_for_the_wait():
    one, two = (snl.Game(snl.Board(100), dice).chain for dice in ("1d6", "2d6"))
    rows = [snl.Chain(two if 100 - i > 12 else one, start=i).exact.position(1) for i in range(101)]
    left = snl.Chain(rows).exact.remaining
    assert float(left[0]) == pytest.approx(20.27, abs=0.005)
    assert set(left[94:100]) == {6}
    assert max(left) < math.inf
