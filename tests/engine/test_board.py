"""The workbench's engine against the package."""

import math
import random

import numpy as np
import pytest

import snl_helpers as snl
from snl_helpers._classroom import links


def random_game(seed):
    """Any rules on any board. Every third has walls of snakes, some too wide to pass."""
    rng = random.Random(seed)
    size = rng.choice([rng.randint(10, 40), rng.randint(10, 120), rng.randint(10, 400)])
    dice = snl.Dice(rng.choice([2, 3, 6, rng.randint(2, 30)]), rng.choice([1, 1, 1, 2, 3]))
    jumps = {rng.randrange(1, size): rng.randint(0, size) for _ in range(rng.randint(0, size // 4))}
    for _ in range(rng.randint(1, 8) if seed % 3 == 0 else 0):
        first = rng.randrange(1, size)
        wall = range(first, min(first + dice.totals[-1] - rng.choice([0, 1, 1, 1, 1, 1]), size))
        jumps |= {head: rng.randrange(first) for head in wall}
    board = snl.Board(size, {a: b for a, b in jumps.items() if a != b})
    rules = {
        "finish": rng.choice(["exact", "overshoot", "bounce"]),
        "start": rng.choice([0, 0, 1, rng.randint(0, size)]),
        "again": rng.choice([None, None, rng.choice(dice.totals)]),
        "enter": rng.choice([None, None, rng.choice(dice.totals)]),
    }
    try:
        return snl.Game(board, dice, chained=rng.random() < 0.4, **rules)
    except ValueError:  # its jumps form a loop
        return snl.Game(board, dice, **rules)


def close(ours, theirs):
    return np.allclose(ours, theirs, rtol=1e-9, atol=1e-290)


def test_it_agrees_with_the_package_on_random_games(engine, tmp_path):
    games = [random_game(seed) for seed in range(400)]
    # The whole of the range: sure to finish or not, or unable to, and very long.
    assert sum(0 < game.finish_probability < 1 for game in games) > 30
    assert sum(game.finish_probability == 0 for game in games) > 10
    assert sum(1e4 < game.length.mean < math.inf for game in games) >= 5
    for game, found in zip(games, engine("study", list(map(links.write, games))), strict=True):
        expected = {
            "mean": game.length.mean,
            "finish": game.finish_probability,
            "shortest": game.length.shortest,
            "remaining": game.remaining,
            "visits": game.visits,
            "pmf": game.length.pmf(range(31)),
            "position": game.position(7),
        }
        if game.length._longest_wait < 500:
            expected["quantiles"] = game.length.quantile([0.5, 0.99])
        assert [key for key in expected if not close(found[key], expected[key])] == [], found[
            "link"
        ]
        assert set(found["traps"]) >= set(game.stuck)
        assert bool(found["traps"]) != game.length.certain
        assert found["entropy"] == pytest.approx(game.entropy(7), abs=1e-9)

        # What the reader takes away is the same game.
        assert found["link"] == links.write(game)
        exec(found["python"], made := {})
        assert made["game"] == game
        (tmp_path / "board.csv").write_text(found["csv"])
        assert snl.Board.read(tmp_path / "board.csv") == game.board
        assert snl.Board.parse(found["typed"]) == game.board


def walls(size):
    return snl.Game(snl.Board(size, {k: 0 for k in range(1, size) if k % 6}))


def test_far_quantiles_agree_with_the_package_or_with_a_geometric_wait(engine):
    slow, slower = walls(30), walls(300)
    stuck = snl.Game(snl.Board(40), "3d30", "exact", start=30)
    found = engine("study", list(map(links.write, [slow, slower, stuck])))
    assert found[0]["quantiles"] == slow.length.quantile([0.5, 0.99]).tolist()
    assert found[2]["quantiles"] == stuck.length.quantile([0.5, 0.99]).tolist()
    # It needs 50 sixes running. So rare a run comes after a wait that is all but exponential.
    mean = sum(6**k for k in range(1, 51))
    assert close(found[1]["mean"], float(mean))
    assert close(found[1]["quantiles"], [mean * math.log(2), mean * math.log(100)])


def test_a_level_that_is_just_the_chance_of_finishing(engine):
    board = snl.Board(10, {1: 10, 3: 2, 4: 2})  # heads wins at once, and tails is trapped
    [found] = engine("study", [links.write(snl.Game(board, 2))])
    assert (found["finish"], found["quantiles"]) == (0.5, [1, math.inf])


@pytest.mark.parametrize("order", ["together", "alternate"])
def test_races_agree_with_the_package(engine, order):
    rng = random.Random(order)
    races = [
        [
            snl.Game(board, rng.choice(["d4", "d6", "2d6", "3d4"]), start=rng.randrange(25))
            for _ in range(rng.randint(2, 4))
        ]
        for board in [snl.boards.CLASSIC, snl.boards.MIT, snl.boards.FIVE_BY_FIVE] * 10
    ]
    given = [[list(map(links.write, games)), order == "together"] for games in races]
    for games, found in zip(races, engine("race", given), strict=True):
        race = snl.race(games, order)
        expected = [*race.wins, race.tie, race.neither]
        ours = [*found["wins"], found["tie"], found["nobody"]]
        assert ours == pytest.approx(expected, abs=1e-9)


def test_a_long_duel_agrees_with_the_package(engine):
    pairs = [
        [snl.Game(board, dice, finish) for dice in both]
        for board in (snl.boards.CLASSIC, snl.boards.FIVE_BY_FIVE)
        for both, finish in [((6, 15), "bounce"), (("2d6", 6), "exact"), (("2d6", "3d4"), "exact")]
    ]
    pairs.append([snl.Game(snl.Board(100), dice) for dice in ("3d30", "3d29")])
    results = engine("duel", [list(map(links.write, games)) for games in pairs])
    for games, found in zip(pairs[:-1], results, strict=False):
        duel = snl.duel(*games)
        expected = [duel.first, duel.second, duel.tie, duel.neither]
        assert [*found["wins"], found["tie"], found["nobody"]] == pytest.approx(expected, abs=1e-9)
    slow = snl.duel(*pairs[-1])
    assert results[-1]["wins"] == pytest.approx([slow.first, slow.second], abs=1e-8)
