"""The labelled cells of a lesson: its definitions, theorems, proofs and examples."""

import re
from typing import NamedTuple

NUMBERED = "Definition|Theorem|Lemma|Proposition|Corollary|Example|Method"
LABEL = re.compile(
    rf"\*\*(?P<kind>{NUMBERED}|End of class) (?P<number>\d+)(?: \([^\n*]+\))?\.\*\*"
    r"|\*\*(?P<check>Quick check)\.\*\*|\*(?P<proof>Proof)[^\n*]*\.\*"
)
#: "Theorem 3", but not another book's "Theorem 11.4".
MENTION = re.compile(rf"\b({NUMBERED})[ \xa0](\d+)\b(?!\.\d)")


class Block(NamedTuple):
    kind: str  # in lower case, with hyphens
    anchor: str  # empty if it has no number


def anchor(kind: str, number: str) -> str:
    return f"{kind}-{number}".lower().replace(" ", "-")


def block_of(source: str) -> Block | None:
    """What a Markdown cell is, by the label that it opens with."""
    label = LABEL.match(source)
    if not label:
        return None
    kind = label["kind"] or label["check"] or label["proof"]
    return Block(
        kind.lower().replace(" ", "-"), anchor(kind, label["number"]) if label["kind"] else ""
    )
