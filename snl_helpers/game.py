"""A game: a board, dice and rules. `matrix` turns them into a chain, which does the rest."""

import math
from dataclasses import dataclass, fields
from functools import cached_property, partial
from html import escape
from typing import Any

from numpy.typing import ArrayLike

from . import matrix
from ._base import limits
from ._base.checks import generator, plain, shown, whole, wholes
from ._base.frozen import Frozen
from ._base.tables import Table, Tabular
from ._base.types import Floats, Ints, Seed, Sparse
from .board import Board
from .chain import Chain
from .dice import Dice, DiceLike, as_dice
from .exact import Exact, _check_size
from .length import Length
from .rules import Rules
from .transitions import Transitions


class Game(Frozen):
    """One piece, playing alone.

    Parameters
    ----------
    board
        A `Board`.
    dice
        A `Dice`, a number of sides, or text such as "2d6".
    finish
        What a roll past the last square does. Under "exact" the turn is spent and the piece stays,
        under "overshoot" it wins, and under "bounce" it walks back by the excess.
    start
        The square on which the piece begins.
    chained
        Whether a piece follows jump after jump, and not just one.
    again
        A total that earns another roll in the same turn, even if it could not be moved.
    enter
        A total for which the piece waits whenever it is on the start, and by which it then moves.

    Examples
    --------
    >>> Game(Board(4), dice=2, finish="overshoot").length.mean
    2.875
    """

    board: Board
    dice: Dice
    finish: str
    start: int
    chained: bool
    again: int | None
    enter: int | None
    rules: Rules

    def __init__(
        self,
        board: Board,
        dice: DiceLike = 6,
        finish: str = "exact",
        start: int = 0,
        chained: bool = False,
        again: int | None = None,
        enter: int | None = None,
    ) -> None:
        rules = Rules(board, finish, start, chained, again, enter)
        self._set(rules=rules, dice=as_dice(dice))
        self._set(**{field.name: getattr(rules, field.name) for field in fields(rules)})
        rules._check_dice([self.dice])

    def move(self, square: ArrayLike, roll: ArrayLike) -> Any:
        """Where a piece ends after one roll.

        A jump is taken on landing, never on starting or staying.

        Parameters
        ----------
        square
            A square, or an array of them.
        roll
            The total rolled, or an array of them.
        """
        squares = wholes(square, "The square")
        rolls = wholes(roll, "The roll")
        for extreme in (squares.min(initial=0), squares.max(initial=0)):
            whole(extreme, "The square", 0, self.board.size)
        whole(rolls.min(initial=0), "The roll")
        return plain(self.rules.end(squares, rolls))

    def play(self, rng: Seed = None) -> "Played":
        """One random game, until the piece finishes or is stuck.

        Parameters
        ----------
        rng
            A seed or a numpy Generator. The same seed gives the same result.

        Examples
        --------
        >>> Game(Board(5, {2: 4}), dice=1).play().squares
        (0, 1, 4, 5)
        """
        random = generator(rng)
        by_rolls = self.by_rolls
        if by_rolls.visits.sum() > limits.RECORDED_ROLLS:
            raise ValueError(
                f"This game takes about {by_rolls.visits.sum():.3g} rolls, past the limit of "
                f"{limits.RECORDED_ROLLS:,} for a record. Use game.chain.path(turns) to watch part "
                "of one."
            )
        chances = self.dice.chances
        rolls = []
        squares = [self.start]
        while 0 < by_rolls.chain.distance[squares[-1]] < math.inf:
            rolls.append(self.dice.totals[random.choice(len(chances), p=chances)])
            squares.append(int(self.rules.end(squares[-1], rolls[-1])))
        return Played(tuple(rolls), tuple(squares))

    @cached_property
    def chain(self) -> Chain:
        """The game as a Markov chain, whose states are the squares and whose goal is the last."""
        return _chain_of(self.rules, matrix.transition_matrix(self.rules, self.dice), [self.dice])

    @cached_property
    def by_rolls(self) -> "Game":
        """The same game with its length counted in rolls. Only `again` makes a turn differ."""
        if self.again is None:
            return self
        return Game(self.board, self.dice, self.finish, self.start, self.chained, enter=self.enter)

    @property
    def matrix(self) -> Floats:
        """The dense transition matrix. Entry [i, j] is the chance of a turn from i ending on j."""
        return self.chain.matrix

    def position(self, t: ArrayLike) -> Floats:
        """The distribution over squares 0 to size after t turns; a row each for an array.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        """
        return self.chain.position(t)

    def entropy(self, t: ArrayLike, base: float | None = None) -> Any:
        """The Shannon entropy of `position(t)`.

        Parameters
        ----------
        t
            A number of turns, or an array of them.
        base
            The base of the logarithm: 2 for bits. By default the entropy is in nats.
        """
        return self.chain.entropy(t, base)

    @property
    def length(self) -> Length:
        """The distribution of the number of turns that the game takes."""
        return self.chain.length

    @property
    def finish_probability(self) -> float:
        """The chance of ever reaching the last square."""
        return self.chain.finish_probability

    @property
    def stuck(self) -> dict[int, float]:
        """For each square where a piece can first become stuck, the chance that it does."""
        return self.chain.stuck

    @property
    def visits(self) -> Floats:
        """The expected number of turns begun on each square, before finishing or becoming stuck."""
        return self.chain.visits

    @property
    def remaining(self) -> Floats:
        """The expected turns left from each square, or inf where the piece might never finish."""
        return self.chain.remaining

    @cached_property
    def exact(self) -> Exact:
        """The mean, the chance of finishing and the chances of being stuck, as Fractions."""
        _check_size(len(self.chain.in_play))
        return Exact(self.chain)

    def summary(self) -> Table:
        """The rules and the main facts about the length, in one table."""
        return Table([repr(self), "value"], self.length._facts(), places=2)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.rules, self.dice) == (other.rules, other.dice)

    def __hash__(self) -> int:
        return hash((self.rules, self.dice))

    def __repr__(self) -> str:
        words = [str(self.dice), f"{self.finish} finish", f"start on {self.start}"]
        if self.chained:
            words.append("jumps chain")
        if self.again is not None:
            words.append(f"{self.again} rolls again")
        if self.enter is not None:
            words.append(f"{self.enter} to enter")
        return f"Game on the {self.board}: {', '.join(words)}"

    def _repr_html_(self) -> str:
        return f'<p class="tex2jax_ignore mathjax_ignore">{escape(repr(self))}</p>'


Player = Game | Chain


def _as_player(player: object) -> Player:
    """Whatever is to be raced or played, which must be a game or a chain."""
    if not isinstance(player, Player):
        raise TypeError(
            f"Expected a Game or a Chain, not {shown(player)}. Make one as in Game(Board(100)), "
            "or give a strategy's .chain."
        )
    return player


def _chain_of(rules: Rules, P: Sparse, dice: list[Dice], picks: Ints | None = None) -> Chain:
    """The chain with a game's matrix. Its chances are known exactly, from the rules and the dice.

    With a choice of dice, `dice[picks[i]]` are rolled on square i.
    """
    moves = Transitions(P, partial(matrix._whole_rows, rules, dice, picks))
    return Chain(moves, start=rules.start, goal=rules.board.size)


@dataclass(frozen=True, repr=False)
class Played(Tabular):
    """One recorded game: its `rolls`, and its `squares` at the start and after each roll."""

    rolls: tuple[int, ...]
    squares: tuple[int, ...]

    def _table(self) -> Table:
        moves = zip(self.squares, self.rolls, self.squares[1:], strict=False)
        return Table(["from", "roll", "to"], moves)
