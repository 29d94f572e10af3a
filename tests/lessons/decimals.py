"""Matching the decimals in a notebook's prose with the numbers in its outputs.

Signs are ignored, since prose gives them in words as often as not.
"""

import re
from decimal import Decimal

from . import sources

URL = re.compile(r"https?://[^\s)>\"]+|\S+\.whl\b|(?<=\]\()[^\s)]+")
THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:(?:,|\{,\})\d{3})+(?!\d)")
WRITTEN = re.compile(
    r"""(?P<digits> \d+ (?:\.\d+)+ )
    (?: (?: e | \s* (?:\\times|\\cdot|×) \s* 10\^\{? ) (?P<power> [-+]?\d+ ) \}? )?
    (?P<percent> \$? (?:\s|\\,)? (?: \\?% | per\ ?cent ) )?""",
    re.VERBOSE,
)
PRINTED = re.compile(r"(\d+(?:\.\d*)?(?:e[-+]?\d+)?)(%?)")
# These outputs repeat the author's words or a figure's size, and so are evidence of nothing.
SLIDER, QUESTION, FIGURE = "Figure with sliders", "Run the notebook to check", "<Figure size"
WORKBENCH, PREDICTION = "Workbench. ", "Run the notebook to make"


def plain(text):
    """The text without addresses, wheels' names or separators of thousands, and with plain -."""
    text = URL.sub("", text).replace("−", "-")
    return THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), text)


def written(notebook):
    """Each decimal in the markdown and the alt texts, as a match of WRITTEN."""
    texts = [sources.markdown(notebook), *map(sources.alt_text, notebook.cells)]
    texts += [t for t in map(sources.text_of, sources.outputs(notebook)) if t.startswith(SLIDER)]
    return list(WRITTEN.finditer(plain("\n\n".join(texts))))


def printed(notebook):
    """Each number in the text outputs. A percentage counts as a chance too."""
    numbers = set()
    for text in map(sources.text_of, sources.outputs(notebook)):
        if not text.startswith((SLIDER, QUESTION, PREDICTION, FIGURE)):
            # Read both ways, since "1,234" may be one number or two.
            for digits, percent in PRINTED.findall(f"{text}\n{plain(text)}"):
                numbers |= {Decimal(digits), Decimal(digits) / (100 if percent else 1)}
    return numbers


def agrees(decimal, numbers):
    """Whether one of the numbers rounds to this decimal."""
    if decimal["digits"].count(".") > 1:  # a version or a section, which can only be quoted
        return False
    value = Decimal(f"{decimal['digits']}e{decimal['power'] or 0}")
    slack = Decimal("0.5").scaleb(value.as_tuple().exponent)
    scales = (1, 100) if decimal["percent"] else (1,)
    return any(abs(number * scale - value) <= slack for number in numbers for scale in scales)


def quoted(notebook):
    """The decimals for which the notebook's metadata names a source."""
    entries = notebook.metadata.get("quoted", {})
    return {plain(number) for number, source in entries.items() if source.strip()}


def unsupported(notebook):
    numbers, excused = printed(notebook), quoted(notebook)
    return [
        decimal[0]
        for decimal in written(notebook)
        if not {decimal[0], decimal["digits"]} & excused and not agrees(decimal, numbers)
    ]


def unused_quotations(notebook):
    used = {form for decimal in written(notebook) for form in (decimal[0], decimal["digits"])}
    return sorted(set(map(plain, notebook.metadata.get("quoted", {}))) - used)
