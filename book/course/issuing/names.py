"""A student's name as file names have it: in the notebook that is issued, and in a hand-in."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from ..roster.class_list import Student


def code_of(student: Student) -> str:
    """Ten characters that keep namesakes apart, whoever else is listed."""
    return hashlib.sha256(student.identity.encode()).hexdigest()[:10]


def file_name(student: Student) -> str:
    """The letters of the name, and then its code."""
    letters = unicodedata.normalize("NFKD", student.name).casefold()
    letters = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    # In Devanagari and other scripts, vowels are marks and not letters.
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in letters)
    stem = "-".join(kept.split())[:40] or "student"
    return f"{stem}-{code_of(student)}.ipynb"


def plain_id(id: str) -> str:
    """Without case, or the leading # and zeros that one export has and another drops."""
    return id.casefold().strip().lstrip("#0")


def plain_ids(ids: Iterable[str]) -> set[str]:
    """The plain form of each ID that is not empty."""
    return {plain_id(id) for id in ids if id}


def words(text: str) -> list[str]:
    """Without case, accents or punctuation, all of which platforms drop from file names."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in plain if unicodedata.category(c)[0] != "M"))


def same_name(one: str, other: str) -> bool:
    """Whether they have the same words, in any order."""
    return sorted(words(one)) == sorted(words(other))


def letters(text: str) -> str:
    """The same words, with nothing between them."""
    return "".join(words(text))
