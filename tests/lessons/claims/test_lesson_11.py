import ast
import functools
import heapq
import itertools
import math
from collections import Counter

import oracle
import pytest

import snl_helpers as snl

from .. import sources
from ..sources import taught

CLASSIC, MIT, FREAKONOMETRICS = snl.boards.CLASSIC, snl.boards.MIT, snl.boards.FREAKONOMETRICS
SMALL = snl.Board(25, {3: 14, 17: 25})
ROLLS = range(1, 7)


def rules(board, finish="exact", start=0, sides=6):
    return oracle.Rules(board.size, dict(board.jumps), oracle.fair(sides), finish, start)


def fewest(board, finish="exact", sides=6):
    """The fewest throws, and how many sequences achieve it. The oracle must agree."""
    best = snl.fewest_throws(snl.Game(board, sides, finish))
    assert (best.throws, best.count) == oracle.fewest_throws(rules(board, finish, sides=sides))
    return best.throws, best.count


@pytest.fixture(scope="module")
def lesson():
    """The functions that the lesson codes in view, and the table behind its bound."""
    names = {"snl": snl, "heapq": heapq, "classic": CLASSIC}
    for cell in sources.cells(sources.read(sources.LESSONS[10]), "code"):
        for node in [] if sources.is_hidden(cell) else ast.parse(cell.source).body:
            if isinstance(node, ast.FunctionDef) or "to_go" in ast.unparse(node):
                exec(ast.unparse(node), names)
    return names


def finishes(game, throws):
    """For each (jumps taken, sum of rolls), the sequences that finish on just this throw."""
    layer = Counter({(game.start, frozenset(), 0): 1})
    for _ in range(throws):
        before, layer = layer, Counter()
        for ((square, jumps, walked), ways), roll in itertools.product(before.items(), ROLLS):
            if trail := oracle.trail(game, square, roll):
                layer[trail[-1], jumps | set(trail[:-1]), walked + roll] += ways
    return {state[1:]: ways for state, ways in layer.items() if state[0] == game.size}


def each_for_itself(board, pieces):
    """Every list of throws that can arise when each piece in turn takes a shortest route."""
    throw = taught(11)["throw"]

    @functools.cache
    def onward(pieces, used):
        if not pieces:
            return {()}
        layer, seen, throws = {(1, 0, used)}, set(), 0
        while all(left for left, _, _ in layer):
            seen |= layer
            layer = {throw(board, state, roll) for state in layer for roll in ROLLS} - seen
            throws += 1
        arrivals = [used for left, _, used in layer if not left]
        return {(throws, *rest) for used in arrivals for rest in onward(pieces - 1, used)}

    return onward(pieces, frozenset())


@pytest.mark.claim("shortest-classic-games")
def test_the_shortest_classic_games(lesson):
    found = finishes(rules(CLASSIC), 7)
    assert not finishes(rules(CLASSIC), 6)
    assert sum(found.values()) == lesson["search"](snl.Game(CLASSIC))[-1][100] == 423
    assert {28 in jumps for jumps, _ in found} == {True, False}
    assert sum(ways for (jumps, _), ways in found.items() if jumps & set(CLASSIC.snakes)) == 67
    assert fewest(CLASSIC, finish="overshoot") == (7, 534)


@pytest.mark.claim("rule-of-thumb")
def test_the_rule_of_thumb():
    game, square, moves = snl.Game(CLASSIC), 0, []
    while square < 100:
        roll = max(r for r in ROLLS if square + r <= 100 and square + r not in CLASSIC.snakes)
        landing, square = square + roll, game.move(square, roll)
        moves.append((landing, square))
    assert len(moves) == math.ceil(100 / 6) - 1 == 16
    assert [(landing, end) for landing, end in moves if landing != end] == [(36, 44)]


@pytest.mark.claim("laziest-routes")
def test_the_laziest_routes(lesson):
    for board, least in [(CLASSIC, 27), (MIT, 25)]:
        assert lesson["least_sum"](snl.Game(board)) == least
        assert oracle.fewest_squares(rules(board))[0] == least
    assert min(walked for _, walked in finishes(rules(MIT), 6)) == 26
    laziest = [jumps for jumps, walked in finishes(rules(MIT), 7) if walked == 25]
    assert laziest
    assert all({92, 80} <= jumps for jumps in laziest)


@pytest.mark.claim("own-shortest-routes-lose")
def test_own_shortest_routes_lose_however_ties_are_broken(lesson):
    alone = [fewest(SMALL.without(*gone)) for gone in [(3, 17), (3,), (17,)]]
    assert [throws for throws, _ in alone] == [5, 3, 3]
    assert fewest(SMALL) == (2, 1)
    assert each_for_itself(SMALL, 3) == {(2, 5, 5)}
    assert lesson["greedy"](SMALL, 3) == [2, 5, 5]
    assert oracle.fewest_throws(rules(SMALL, "bounce"), 3)[0] == 11
    assert lesson["a_star"](SMALL, 3, lesson["blind"])[0] == 11


@pytest.mark.claim("on-classic-board-only")
def test_on_the_classic_board_only_ties_matter():
    totals = [sum(throws) for throws in each_for_itself(CLASSIC, 3)]
    assert (min(totals), max(totals)) == (24, 28)


@pytest.mark.claim("bound-meets-theorem")
def test_the_bound_meets_the_theorem(lesson):
    h, game = lesson["easier"], rules(CLASSIC, "bounce")
    assert h((0, 0, frozenset())) == 0
    either = [frozenset(), frozenset(CLASSIC.jumps)]  # a throw meets at most one jump
    for pieces, square, used, roll in itertools.product([1, 2, 3], range(100), either, ROLLS):
        state = (pieces, square, used)
        home, *rest = oracle.after_throw(game, 3, (0, square, used), roll)
        assert lesson["throw"](CLASSIC, state, roll) == (pieces - home, *rest)
        assert h(state) - h((pieces - home, *rest)) <= 1


@pytest.mark.claim("three-pieces-need-24")
def test_three_pieces_need_24_throws(lesson):
    assert lesson["a_star"](CLASSIC, 3, lesson["easier"])[0] == 24
    assert sum(lesson["greedy"](CLASSIC, 3)) == 30
    trails = snl.fewest_throws(snl.Game(CLASSIC, finish="bounce"), 3).trails
    ladders = [{a for a, b in itertools.pairwise(t) if CLASSIC.ladders.get(a) == b} for t in trails]
    assert ladders == [{1, 51, 71}, {4, 28}, {9, 36, 80}]  # as in the figure's alt text


@pytest.mark.claim("starting-on-square-1")
def test_starting_on_square_1(lesson):
    game, same = snl.Game(CLASSIC, finish="bounce", start=1), rules(CLASSIC, "bounce", start=1)
    assert len(lesson["search"](game)) - 1 == oracle.fewest_throws(same)[0] == 7
    assert lesson["least_sum"](game) == oracle.fewest_squares(same)[0] == 32
    assert snl.fewest_throws(game, 3).throws == 26


@pytest.mark.claim("shortest-routes-on-exercises")
def test_shortest_routes_on_the_exercises_boards(lesson):
    assert fewest(snl.Board(12, {3: 8, 10: 2}), sides=3) == (3, 2)
    assert fewest(snl.Board(100)) == (17, 17 + math.comb(17, 2))
    lure = snl.Board(30, {3: 10, 8: 29})
    assert (lesson["greedy"](lure, 1), fewest(lure)[0]) == ([5], 3)


@pytest.mark.claim("bouncing-never-helps-ordinary")
def test_bouncing_never_helps_an_ordinary_die(lesson):
    for sides, a, b in itertools.product([2, 3, 6], range(1, 9), range(10)):
        if a != b:
            board = snl.Board(9, {a: b})
            layers = lesson["search"](snl.Game(board, sides, "bounce"))
            assert len(layers) - 1 == oracle.fewest_throws(rules(board, "exact", sides=sides))[0]


@pytest.mark.claim("piece-with-no-ladder")
def test_a_piece_with_no_ladder():
    game = snl.Game(CLASSIC.without(*CLASSIC.ladders))
    orders = [[6] * k + [4] + [6] * (16 - k) for k in range(17)]
    assert any(functools.reduce(game.move, rolls, 0) == 100 for rolls in orders)


@pytest.mark.claim("bound-that-is-too")
def test_a_bound_that_is_too_high(lesson):
    asked = set()

    def walk(state):
        asked.add(state[1])
        return math.ceil((100 - state[1]) / 6) if state[0] else 0

    assert lesson["a_star"](FREAKONOMETRICS, 1, walk)[0] == 8
    assert 16 in asked
    assert 22 not in asked
    assert fewest(FREAKONOMETRICS)[0] == 7
    route = itertools.accumulate([4, 2, 6, 6, 4, 6, 6], snl.Game(FREAKONOMETRICS).move, initial=0)
    assert list(route) == [0, 14, 16, 22, 84, 88, 94, 100]
