"""Keeping text as text in a CSV file that a spreadsheet will open."""

import re

MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|nov(ember)?|dec(ember)?"
)
#: Digits among nothing but the marks and words of numbers, money, dates and times.
NUMERIC = re.compile(rf"(?=.*\d)([\d.,/:e+%$£€() -]|{MONTH}|[ap]m)++", re.IGNORECASE)
SAFE = re.compile(r"[1-9]\d{0,10}")
SPECIAL = re.compile(r"[=+@\t\r-].*|true|false|#(n/a|[a-z/0]+[!?])", re.IGNORECASE | re.DOTALL)


def as_text(value: str) -> str:
    """An apostrophe stops a spreadsheet from taking this for a formula, a number or a date."""
    altered = NUMERIC.fullmatch(value) and not SAFE.fullmatch(value)
    return f"'{value}" if altered or SPECIAL.fullmatch(value) else value


def from_text(cell: str) -> str:
    """Undo `as_text`. A name that itself begins with an apostrophe keeps it."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
