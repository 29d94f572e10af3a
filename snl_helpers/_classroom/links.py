"""A game as the part of a link after #. js/board/text.js reads and writes the same form."""

import re
from urllib.parse import parse_qsl, unquote_plus

from .._base import limits
from .._base.checks import instance, one_of, shown
from ..board import Board
from ..dice import Dice
from ..game import Game

ARROW = re.compile(r"(?<=\d) ?(?:-+>|=>|[-–—→>:]|to) ?(?=\d)", re.IGNORECASE)
PUNCTUATION = re.compile(r"""(?:[.,;!?)>\]"']|%22|%3E)+$""")  # of the sentence that held the link
KEYS = ("size", "jumps", "dice", "finish", "start", "again", "enter", "chained")


def fair(dice: Dice) -> dict[str, int]:
    """The sides and count of these dice, which the workbench's sliders must be able to reach."""
    count = dice.totals[0]
    if count in limits.WORKBENCH_DICE:
        sides = dice.totals[-1] // count
        if sides in limits.WORKBENCH_SIDES and dice == Dice(sides, count):
            return {"sides": sides, "count": count}
    raise ValueError(
        f"The workbench has no control for {shown(dice)}. It takes 1 to "
        f"{limits.WORKBENCH_DICE[-1]} fair dice, numbered from 1, with {limits.WORKBENCH_SIDES[0]} "
        f"to {limits.WORKBENCH_SIDES[-1]} sides. For others, use snl.Slider."
    )


def write(game: Game) -> str:
    """The link of a game. One that is beyond the workbench's controls is refused."""
    board = instance(game, Game, "snl.Game(snl.boards.CLASSIC)").board
    if board.size not in limits.WORKBENCH_SQUARES:
        raise ValueError(
            f"The workbench takes boards of {limits.WORKBENCH_SQUARES[0]} to "
            f"{limits.WORKBENCH_SQUARES[-1]} squares, not {board.size:,}. For this one, use "
            "snl.plot_board or snl.Slider."
        )
    parts = {
        "size": board.size,
        "jumps": ",".join(f"{a}-{b}" for a, b in board.jumps.items()),
        "dice": "{count}d{sides}".format(**fair(game.dice)),
        "finish": game.finish,
        "start": game.start,
        "again": game.again,
        "enter": game.enter,
        "chained": int(game.chained),
    }
    return "&".join(f"{key}={value}" for key, value in parts.items() if value)


def read(link: str) -> Game:
    """The game in a link, with or without what comes before its #."""
    if "=" not in instance(link, str, '"play.html#size=100"'):
        link = unquote_plus(link)  # a message has percent-encoded the whole
    fragment = PUNCTUATION.sub("", link.split("#", 1)[-1].strip())
    given: dict[str, str] = {}
    for key, value in parse_qsl(fragment, keep_blank_values=True):
        if one_of(key, "A part of a link", KEYS) in given:
            raise ValueError(f"The link gives {key} twice. Keep only one.")
        given[key] = value
    if "size" not in given:
        raise ValueError("The link has no size. Add one, as in #size=100.")

    def number(key: str) -> int | None:
        if key in given and not re.fullmatch("[0-9]{1,9}", given[key]):
            raise ValueError(f"The link's {key} is {shown(given[key])}. Give a whole number.")
        return int(given[key]) if key in given else None

    jumps = _pairs(given.get("jumps", ""))
    return Game(
        Board(number("size") or 0, jumps),
        dice=given.get("dice", "1d6"),
        finish=given.get("finish", "exact"),
        start=number("start") or 0,
        chained=one_of(given.get("chained", "0"), "The link's chained", ("0", "1")) == "1",
        again=number("again"),
        enter=number("enter"),
    )


def _pairs(text: str) -> list[tuple[int, int]]:
    """Jumps are written as 4-14,17-7. But the page also opens a link with them as people type."""
    pairs = []
    for line in text.splitlines():
        plain = re.sub(r"^([0-9]+) ?[,;] ?([0-9]+)$", r"\1-\2", " ".join(line.split()).rstrip(" ."))
        plain = re.sub(r"((?:^|[,;]) ?[0-9]+) ([0-9]+)(?= ?[,;]|$)", r"\1-\2", plain)
        for word in filter(None, re.split("[ ,;]+", ARROW.sub("-", plain))):
            pair = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", word)
            if not pair:
                raise ValueError(
                    f"Cannot read {shown(word)} as a jump. Write each as in 4-14,17-7."
                )
            pairs.append((int(pair[1]), int(pair[2])))
    return pairs
