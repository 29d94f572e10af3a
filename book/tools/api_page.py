"""The package's page, which has two forms.

Its file is plain Markdown, so that JupyterLab can show it. Between each pair of marks it has a
short guide to the names that the first mark lists. On the site, autodoc fills those places in full.
"""

import inspect
import pkgutil
import re
from functools import cached_property
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[1] / "api.md"
PLACE = re.compile(r"(?s)<!-- made from: ([^>]+) -->\n.*?<!-- end -->")
RESULT = "()"  # after a name: a class that a reader is given, and never makes


def _find(name: str) -> Any:
    return pkgutil.resolve_name(f"snl_helpers.{name.removesuffix(RESULT)}")


def _summary(thing: object) -> str:
    return " ".join((inspect.getdoc(thing) or "").split("\n\n")[0].split())


def _arguments(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare))


def _guide(name: str) -> str:
    thing = _find(name)
    title = thing.__name__ if name.endswith(RESULT) else f"snl.{name}{_arguments(thing)}"
    lines = []
    for member in dir(thing) if inspect.isclass(thing) else []:
        found = getattr(thing, member)
        if member.startswith("_") or hasattr(tuple, member):
            continue
        if isinstance(found, property | cached_property):
            lines.append(f"- `.{member}`: {_summary(found)}\n")
        elif callable(found):
            lines.append(f"- `.{member}{_arguments(found)}`: {_summary(found)}\n")
    return f"**`{title}`**\n\n{_summary(thing)}\n\n{''.join(lines)}".rstrip() + "\n\n"


def current_page() -> str:
    """The file, with its guides made afresh."""

    def fill(place: re.Match[str]) -> str:
        guides = "".join(map(_guide, place[1].split()))
        return f"<!-- made from: {place[1]} -->\n\n{guides}<!-- end -->"

    return PLACE.sub(fill, PAGE.read_text(encoding="utf-8"))


def for_site(text: str) -> str:
    """The text, with autodoc's directives in place of the guides."""

    def directive(name: str) -> str:
        kind = "class" if inspect.isclass(_find(name)) else "function"
        options = "\n   :inherited-members:" if name == "Chain" else ""
        return f".. auto{kind}:: {'snl_helpers.' * ('.' in name)}{name}{options}"

    def fill(place: re.Match[str]) -> str:
        lines = [".. currentmodule:: snl_helpers", *map(directive, place[1].split())]
        return "\n".join(["```{eval-rst}", *lines, "```"])

    return PLACE.sub(fill, text)
