"""Which pages a lecturer's edition has: those in `_toc.yml`, in its order."""

import json
import re
from functools import cache
from pathlib import Path

from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).resolve().parents[2]
LESSON = re.compile(r"notebooks/(\d\d)-")


@cache
def parts() -> dict[str, list[str]]:
    """The pages under each caption, without their endings. The front page has no caption."""
    contents = parse_toc_yaml(ROOT / "_toc.yml")

    def within(names: list[str]) -> list[str]:
        below = ([name, *within(contents[name].child_files())] for name in names)
        return [re.sub(r"\.(ipynb|md)$", "", page) for pages in below for page in pages]

    found = {"": [contents.root.docname]}
    for part in contents.root.subtrees:
        found.setdefault(part.caption or "", []).extend(within(part.files()))
    return found


def pages() -> list[str]:
    return [name for names in parts().values() for name in names]


def teaching_pages() -> list[str]:
    """The lessons, and any pages that the lecturer has added."""
    return [page for page in pages()[1:] if not page.startswith("book/")]


def lesson_number(page: str) -> int | None:
    found = LESSON.match(page)
    return int(found[1]) if found else None


@cache
def title_of(path: Path) -> str:
    """The first heading of a notebook or a Markdown page."""
    text = path.read_text("utf-8-sig")
    if path.suffix == ".ipynb":
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
    heading = re.search(r"(?m)^# +(.+)", text)
    return heading[1].strip() if heading else path.stem
