"""Judging a typed answer as a tutor would. js/question/judging.js does the same on the site."""

from typing import NamedTuple

from . import typed_text
from .typed_text import Reading

#: From the best verdict to the worst. A text with several readings gets the best of theirs.
VERDICTS = {
    "right": "Right.",
    "close": "Close. Give more digits.",
    "fraction": "That is rounded. Give the exact fraction.",
    "rounding": "Not yet. Check how you rounded the last digit.",
    "order": "Not yet. Check the order of your numbers.",
    "wrong": "Not yet. Try the hint.",
    "unread": "Type a number, such as 12, 0.25 or 1/4. Work out any sum first.",
}
ORDER = list(VERDICTS)
NOISE = 1e-9  # in proportion: far more than floating point loses

#: A number, a row of numbers, or a word.
Target = float | tuple[float, ...] | str


class Rules(NamedTuple):
    """All that a verdict depends on. `in_percent` says that the question speaks of percentages."""

    answer: Target
    places: int | None
    mistakes: tuple[tuple[Target, str], ...]
    in_percent: bool


def replies(answer: Target) -> dict[str, str]:
    """The words for each verdict, for an answer of this kind."""
    if isinstance(answer, str):
        return VERDICTS | {"unread": "Type your answer in a word."}
    if isinstance(answer, tuple):
        return VERDICTS | {"unread": f"Type {len(answer)} numbers, with commas between them."}
    return VERDICTS


def reply(text: str, rules: Rules) -> str:
    """What the box says to this text."""
    found = verdict(text, rules.answer, rules)
    if found != "right":
        for mistake, lesson in rules.mistakes:
            if verdict(text, mistake, rules) == "right":
                return f"Not yet. {lesson}"
    return replies(rules.answer)[found]


def verdict(text: str, target: Target, rules: Rules) -> str:
    """How the text compares with the answer, or with one of the mistakes."""
    found = []
    for side in typed_text.sides(text):
        if isinstance(target, str):
            if typed := typed_text.word(side):
                found.append("right" if typed == target else "wrong")
        elif isinstance(target, tuple):
            for row in typed_text.rows(side, len(target)):
                entries = [_entry(*pair, rules) for pair in zip(row, target, strict=True)]
                found.append(max(entries, key=ORDER.index))
                if _in_some_order(row, target, rules):
                    found.append("order")
        else:
            found.append(_entry(side, target, rules))
    return min(found, key=ORDER.index, default="unread")


def _in_some_order(row: list[str], numbers: tuple[float, ...], rules: Rules) -> bool:
    left = list(numbers)
    for text in row:
        matches = [number for number in left if _entry(text, number, rules) == "right"]
        if not matches:
            return False
        left.remove(matches[0])
    return True


def _entry(text: str, number: float, rules: Rules) -> str:
    readings = typed_text.readings(text, rules.in_percent)
    found = [_compared(reading, number, rules.places) for reading in readings]
    return min(found, key=ORDER.index, default="unread")


def _compared(guess: Reading, number: float, places: int | None) -> str:
    miss = abs(guess.value - number)
    noise = NOISE * abs(number)
    if number.is_integer():
        noise = min(noise, 0.25)  # a large count that is out by one is wrong
    if miss <= noise + (0 if places is None else 0.5 * 10**-places):
        return "right"
    if guess.places is None or miss > abs(number) / 3:
        return "wrong"

    last_digit = 10.0 ** -max(guess.places, 0)
    rounded = miss <= noise + last_digit / 2
    either_way = miss < last_digit - noise  # rounded up or down, rightly or not
    if places is None:
        return "fraction" if guess.places > 0 and either_way else "wrong"
    if guess.places < places:
        return "close" if rounded else "wrong"
    return "rounding" if either_way else "wrong"
