"""Reading an answer as a person types it. js/question/typed-text.js does the same on the site.

A text may have several readings: "1,234" is a little over one, or a little over a thousand.
"""

import re
import unicodedata
from typing import NamedTuple

LONGEST = 400  # characters

_WHOLE = r"(?:\d+|[1-9]\d{0,2}(?:[,. ']\d{3})+)"
_ROW = r"[(\[][^()\[\]]*[)\]]"
#: The site's script is given these, so they must mean the same in JavaScript.
PATTERNS = {
    "before": r"^(?:(?:about|roughly|approx\.?|squares?|turns?|d|[~£$€]) ?)+",
    "after": r"(?: ?[a-zà-öø-ÿ]+)*[ .!]*$",
    # A word that changes the number before it is not a unit.
    "no_unit": r"hundred|thousand|illion|dozen|hal[fv]|third|quarter|(?:fif|six|en|in|gh|ur)ths?\b"
    r"|squared|cubed|root|sqrt|^ ?(?:e|k|m|pi)\b|^ ?!|factorial|plus|minus|\bor\b"
    r"|\bat (?:least|most)\b|\band (?:up|over|above|more|under|below|less)",
    "percent": r" ?(?:%|per ?cent)",
    "over": r" ?/ ?| (?:in|out of|over) ",
    "power": r"^(.+?) ?(?:e|[x×*·] ?10 ?(?:\^|\*\*) ?) ?[({]?([-+]?\d{1,3})[)}]?$",
    "mixed": rf"^({_WHOLE})(?: | ?\+ ?| and )(\d+)/(\d+)$",
    "point": r"^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?$",
    "comma": r"^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?$",
    "labelled": r"^([^=:]*?[a-zα-ω][^=:]*?) ?[=:] ?([^=:]+)$|^([a-z' ]+) ([-+.\d].*)$",
    # A row over a common denominator, as in 1/9 (2, 4, 3) or (2, 4, 3)/9.
    "common": rf"^\(?1 ?/ ?(\d+)\)? ?[x×*·]? ?({_ROW})\.?$|^({_ROW}) ?/ ?(\d+)\.?$",
    "reason": r"(?:[,;:.]| because| since) (?!or |and ).*",
}
#: Other ways to write the same, and above all those in which a notebook prints its results.
REWRITES = [
    (r"÷", "/"),
    (r" ?& ?", " and "),
    (r"\} ?[∪u]? ?\{", ", "),
    (r"∞|\binf(?:inity)?\b|\bnot finite\b", "infinite"),
    (r"\b(?:np|numpy)\.(?:float|u?int)\d*\(([^()]*)\)", r"\1"),
    (r"\bfraction\((-?\d+), ?(\d+)\)", r"\1/\2"),
    (r"\b(?:np\.)?array\((\[[^()]*\])(?:, dtype=\w+)?\)", r"\1"),
]
SEPARATORS = [" ?; ?", " ?, ", " ?, ?", ",? "]  # between the entries of a row
GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "λ": "lambda", "μ": "mu", "π": "pi"}


class Reading(NamedTuple):
    value: float
    places: int | None  # the decimal places that were typed, or None for a fraction


def tidied(text: str) -> str:
    """The text in lower case, with single spaces, and with ½, ⁻³ and − spelt in plain keys."""
    text = re.sub("([¼-¾⅐-⅞])", r" \1", text)
    text = re.sub("([⁻⁰¹²³⁴-⁹]+)", r"^\1", text)
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub("[−–]", "-", text).replace("⁄", "/").replace("’", "'")
    text = " ".join(text.split())
    for pattern, plain in REWRITES:
        text = re.sub(pattern, plain, text, flags=re.ASCII)
    return text


def _spelt(text: str) -> str:
    """The text with Greek letters as words, so that a label may be typed either way."""
    return "".join(GREEK.get(letter, letter) for letter in text)


def without_labels(text: str, prompt: str) -> str:
    """The bare numbers of a row such as "A = 1/2, B = 1/4" or "king 140, bishop 40".

    If the prompt names every label, they come in its order. A label with no = or : must be named
    there, or it could be a word such as "minus".
    """
    if len(text) > LONGEST:
        return text
    parts = re.split(r"[,;]? and |; ?|, |,(?=[a-z])", _spelt(tidied(text)))
    found = [match for part in parts if (match := re.match(PATTERNS["labelled"], part, re.ASCII))]
    if len(parts) < 2 or len(found) < len(parts):
        return text
    labels = [re.findall("[a-z0-9]+", match[1] or match[3]) for match in found]
    asked = re.findall("[a-z0-9]+", _spelt(prompt))
    telling = [w for w in asked if w != "the" and sum(w in label for label in labels) == 1]
    places = [next((k for k, w in enumerate(telling) if w in label), -1) for label in labels]
    numbers = [match[2] or match[4] for match in found]
    if -1 not in places:
        return "; ".join(number for _, number in sorted(zip(places, numbers, strict=True)))
    return "; ".join(numbers) if all(match[1] for match in found) else text


def sides(text: str) -> list[str]:
    """The parts of a text such as "m = 7/2 = 3.5", any of which may be the answer."""
    if len(text) > LONGEST:
        return []
    return [side.strip() for side in re.split("[=≈]", tidied(text))]


def word(text: str) -> str:
    """One side, without a full stop, quotation marks or an opening such as "it is the"."""
    bare = re.sub(r"""^["'“‘ ]+|["'”.! ]+$""", "", text)
    return re.sub("^(?:it is |it's )?(?:the |an? )?(?=.)", "", bare)


def words(text: str) -> list[str]:
    """One side as a word, both whole and without a reason, as in "no, since it is periodic"."""
    return [word(text), word(re.sub(PATTERNS["reason"], "", text))]


def rows(text: str) -> list[list[str]]:
    """The ways to cut one side into entries."""
    over = ""
    if common := re.match(PATTERNS["common"], text, re.ASCII):
        text, over = common[2] or common[3], f"/{common[1] or common[4]}"
    bare = re.sub(r"[()\[\]{}]", "", text).strip().rstrip(" .")
    bare = re.sub("[,;]? and ", "; " if ";" in bare else ", ", bare)
    return [[entry + over for entry in re.split(separator, bare)] for separator in SEPARATORS]


def readings(text: str, in_percent: bool = False) -> list[Reading]:
    """Each number that one side can mean. With `in_percent`, "25%" can also mean 25.

    >>> [reading.value for reading in readings("1,250 turns")]
    [1250.0, 1.25]
    """
    text = re.sub(PATTERNS["before"], "", text)
    text, percents = re.subn(PATTERNS["percent"], "", text, count=1)
    number = re.sub(PATTERNS["after"], "", text, count=1)
    if re.search(PATTERNS["no_unit"], text[len(number) :]):
        return []
    sign = -1 if number.startswith("-") else 1
    number = re.sub("^[-+] ?", "", number)

    found = _decimals(number) + _mixed(number)
    if not percents:
        found += _fractions(number)
    elif in_percent:
        found += [_hundredth(reading) for reading in found]
    else:
        found = [_hundredth(reading) for reading in found]
    return [Reading(sign * value, places) for value, places in found]


def _decimals(text: str) -> list[Reading]:
    power = re.match(PATTERNS["power"], text, re.ASCII)
    digits, exponent = (power[1], int(power[2])) if power else (text, 0)
    found = []
    for style in ("point", "comma"):
        match = re.match(PATTERNS[style], digits, re.ASCII)
        if match and (match[1] or match[2]):
            units = _digits(match[1])
            decimals = match[2] or ""
            value = float(f"0{units}.{decimals}0e{exponent}")
            found.append(Reading(value, len(decimals) - exponent))
    return found


def _fractions(text: str) -> list[Reading]:
    parts = re.split(PATTERNS["over"], text)
    if len(parts) != 2:
        return []
    tops = _decimals(parts[0])
    bottoms = _decimals(parts[1])
    return [Reading(a.value / b.value, None) for a in tops for b in bottoms if b.value]


def _mixed(text: str) -> list[Reading]:
    match = re.match(PATTERNS["mixed"], re.sub(" ?/ ?", "/", text), re.ASCII)
    if not match or not float(match[3]):
        return []
    return [Reading(float(_digits(match[1])) + float(match[2]) / float(match[3]), None)]


def _hundredth(reading: Reading) -> Reading:
    return Reading(reading.value / 100, None if reading.places is None else reading.places + 2)


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)
