"""JSON records, such as {"id": "s_1", "from": 15, "to": 4}, less the keys that are not ours."""

import json
import re
from typing import Any

from .words import KINDS, OPPOSITE, PLAIN, ROLES, parts, role_of

STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"|\{')
#: The words that a key for one end of a jump may have.
END_WORDS = {*ROLES, *KINDS, "square", "position", "pos", "cell", "tile"}


def without_other_keys(text: str) -> str:
    """The text with each record cut down, on the same lines. Any but valid JSON is left alone."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return text
    decoder = json.JSONDecoder()
    pieces = []
    done = 0
    for token in STRING_OR_BRACE.finditer(text):
        if token[0] != "{" or token.start() < done:
            continue
        record, end = decoder.raw_decode(text, token.start())
        kept = _ours(record)
        if kept and len(kept) < len(record):
            lines = "\n" * text.count("\n", token.start(), end)
            pieces += [text[done : token.start()], json.dumps(kept)[:-1], lines, "}"]
            done = end
    return "".join(pieces) + text[done:]


def _ours(record: dict[str, Any]) -> dict[str, Any]:
    """The kind, the board's size and the two ends; or nothing, if this is not one jump."""
    ends = {key: role_of(parts(key)) for key in record if {*parts(key)} <= END_WORDS}
    roles = [role for role in ends.values() if role]
    if len(roles) != 2 or OPPOSITE[roles[0]] != roles[1]:
        return {}
    for key, value in record.items():
        if isinstance(value, list | dict) and {*parts(key)} & {*KINDS, *PLAIN, *ROLES}:
            return {}  # it may hold jumps itself
    kinds = {key: value for key, value in record.items() if _is_kind(key, value)}
    sizes = {key: record[key] for key in record if parts(key) in [("size",), ("board", "size")]}
    return kinds | sizes | {key: record[key] for key, role in ends.items() if role}


def _is_kind(key: str, value: Any) -> bool:
    words = parts(value) if isinstance(value, str) and value.isalpha() else ()
    return len(words) == 1 and words[0] in KINDS and not role_of(parts(key))
