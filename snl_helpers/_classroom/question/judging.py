"""Judging a typed answer as a tutor would. js/question/judging.js does the same on the site."""

import re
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
    """All that a verdict depends on. With `any_order`, a row is a set."""

    answer: Target
    also: tuple[Target, ...]
    places: int | None
    mistakes: tuple[tuple[Target, str], ...]
    prompt: str  # in lower case
    any_order: bool


def replies(rules: Rules) -> dict[str, str]:
    """The words for each verdict, for an answer of this kind."""
    if isinstance(rules.answer, str):
        return VERDICTS | {"unread": "Type your answer in a word."}
    if isinstance(rules.answer, tuple):
        count = "the" if rules.any_order else len(rules.answer)
        return VERDICTS | {"unread": f"Type {count} numbers, with commas between them."}
    return VERDICTS


def reply(text: str, rules: Rules) -> str:
    """What the box says to this text."""
    found = judged(text, rules)
    if found != "right":
        for mistake, lesson in rules.mistakes:
            if _verdict(text, mistake, rules) == "right":
                return f"Not yet. {lesson}"
    return replies(rules)[found]


def judged(text: str, rules: Rules) -> str:
    """The best verdict that the text gets against any right answer."""
    return min((_verdict(text, t, rules) for t in (rules.answer, *rules.also)), key=ORDER.index)


def _verdict(text: str, target: Target, rules: Rules) -> str:
    """How the text compares with an answer, or with one of the mistakes."""
    if isinstance(target, tuple):
        text = typed_text.without_labels(text, rules.prompt)
    found = []
    for side in typed_text.sides(text):
        if isinstance(target, str):
            found += ["right" if w == target else "wrong" for w in typed_text.words(side) if w]
        elif isinstance(target, tuple):
            found += [_row(row, target, rules) for row in typed_text.rows(side)]
        else:
            found.append(_entry(side, target, rules))
    return min(found, key=ORDER.index, default="unread")


def _row(row: list[str], numbers: tuple[float, ...], rules: Rules) -> str:
    if len(row) != len(numbers):
        readable = all(_entry(text, 0.0, rules) != "unread" for text in row)
        return "wrong" if rules.any_order and readable else "unread"
    worst = max((_entry(*pair, rules) for pair in zip(row, numbers, strict=True)), key=ORDER.index)
    if not _in_some_order(row, numbers, rules):
        return worst
    return "right" if rules.any_order else min(worst, "order", key=ORDER.index)


def _in_some_order(row: list[str], numbers: tuple[float, ...], rules: Rules) -> bool:
    left = list(numbers)
    for text in row:
        matches = [number for number in left if _entry(text, number, rules) == "right"]
        if not matches:
            return False
        left.remove(matches[0])
    return True


def _entry(text: str, number: float, rules: Rules) -> str:
    readings = typed_text.readings(text, bool(re.search("%|per ?cent", rules.prompt)))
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
