"""The words, numbers and comments that a board is written in."""

import re
from functools import lru_cache

KINDS = {"ladder": "ladder", "snake": "snake", "chute": "snake", "slide": "snake"}
#: What the numbers after a word are. A top or a bottom is a start or an end, by the kind of jump.
ROLES = {
    **dict.fromkeys(["from", "start", "starting", "begin", "source", "src", "origin"], "start"),
    **dict.fromkeys(["to", "end", "ending", "finish", "dest", "destination", "dst"], "end"),
    **{"target": "end", "head": "start", "mouth": "start", "tail": "end"},
    **{"top": "top", "bottom": "bottom", "foot": "bottom", "feet": "bottom", "base": "bottom"},
}
#: Other words that may stand just before a pair. Any further word suggests that it is no jump.
PLAIN = {"jump", "board", "portal", "move", "pair", "and", "also", "at", "on", "square", "game"}
OPPOSITE = {"start": "end", "end": "start", "top": "bottom", "bottom": "top"}
ARROW = re.compile(r"\d ?(?:[-=]+>|→| to ) ?\d")
QUOTED = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<!\w)'[^'\n]*+'(?!\w)"""
CELL_ERROR = r"#(?:N/A|[A-Z/0]{3,8}[!?])"
#: The group holds what only looks like a comment: quoted text, #REF! and the # of "ladder #1".
COMMENT = re.compile(
    rf"({QUOTED}|{CELL_ERROR}|[^\W\d] ?#(?=\d))|(?:#|//|^[ \t]*+%).*|/\*[^*]*+\*/", re.MULTILINE
)


def uncommented(text: str) -> str:
    return COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


@lru_cache(maxsize=1024)
def parts(label: str) -> tuple[str, ...]:
    """The singular, lower-case words in a label such as "snakeHeads" or "Ladder ends"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower()
    return tuple(word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", spaced))


def kind_of(words: tuple[str, ...]) -> str | None:
    """The one kind of jump that the words name: "" if they name both, and None if neither."""
    kinds = {KINDS[word] for word in words if word in KINDS}
    return None if not kinds else kinds.pop() if len(kinds) == 1 else ""


def role_of(words: tuple[str, ...]) -> str | None:
    return next((ROLES[word] for word in words if word in ROLES), None)
