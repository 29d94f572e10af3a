"""Boards as text. The reader works in stages, and each returns a value.

records    JSON, less the keys that are not ours
columns    text with a header row, into jumps
tokens     any other text, into runs of numbers
pairs      runs, into jumps
doubts     one test for each other thing that the numbers might be

`writing` goes the other way, from a board to a file.
"""

import json
import re

from .._base import limits
from .._base.files import refuse_documents
from . import columns, doubts, pairs, records
from .found import Found, Unreadable
from .words import ARROW
from .writing import WRITTEN, write

__all__ = ["about_line", "parse", "write"]

NAME = re.compile(r"""\bname"? ?[:=] ?("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+")""")
#: The first line of a written board, once a spreadsheet has put it in quotation marks.
RESAVED_NAME = re.compile(r'"(# name: ""(?:[^"\n]|"")*"")"')
PLAIN_FORM = "The plain form is 'size: 100', then each jump with an arrow, as in '4 -> 14'."


def parse(text: str) -> Found:
    """The jumps, sizes and name that the text gives."""
    if len(text) > limits.FILE_BYTES:
        raise ValueError(
            f"The text is over {limits.FILE_BYTES:,} characters. Use Board(size, jumps)."
        )
    refuse_documents(text)
    plain = _tidied(text)
    name, rest = _without_name(plain, records.without_other_keys(plain))
    rest = columns.with_header_uncommented(rest)
    try:
        doubts.refuse_slips_of_the_pen(rest)
        found = columns.read(rest) or pairs.read(rest)
    except Unreadable as error:
        raise ValueError(about_line(text, error.line, str(error))) from None
    if not (found.jumps or found.sizes or re.search(r"\{\s*\}|\[\s*\]", rest)):
        raise ValueError(
            "No jump was found in the text. Write them as in '4 -> 14, 17 -> 7', "
            "or use Board(size) for a board with none."
        )
    return found._replace(name=name)


def about_line(text: str, line: int, words: str) -> str:
    """A refusal, which quotes its line and shows the plain form."""
    lines = _tidied(text).split("\n")
    quoted = lines[min(line, len(lines)) - 1].strip()
    quoted = repr(quoted) if len(quoted) <= 100 else f"{quoted[:100]!r}…"
    return f"Line {line}: {words.rstrip('.')}.\nThe line is {quoted}.\n{PLAIN_FORM}"


def _tidied(text: str) -> str:
    text = re.sub("\r\n|[\r\v\f\u2028\u2029\x85]", "\n", text.replace("\ufeff", ""))
    if resaved := RESAVED_NAME.match(text):
        text = resaved[1].replace('""', '"') + text[resaved.end() :]
    return text.removesuffix("\x1a")  # the mark with which old programs end a file


def _without_name(whole: str, text: str) -> tuple[str, str]:
    """The board's name, if the whole text gives just one, and the rest of the text."""
    names = NAME.findall(whole)
    if names and (whole.startswith(WRITTEN) or (len(names) == 1 and not ARROW.search(names[0]))):
        return json.loads(names[0], strict=False), NAME.sub("", text, count=1)
    return "", text
