"""What a student needs to install: the package's wheel, which holds no questions and no answers."""

from functools import cache
from pathlib import Path

from tools import wheel

from .files import ROOT

INSTALL = """\
**Before you run this notebook,** install the book's package. Put the file `{wheel}`, which came \
with this notebook, beside it. (In Colab, upload it to the *Files* pane.) Then run this in a new \
cell, and reload the page: `%pip install {wheel}{others}`"""


def instructions(*others: str) -> str:
    """`others` are any libraries that the package does not bring."""
    return INSTALL.format(wheel=wheel.NAME, others="".join(f" {name}" for name in others))


@cache
def _built() -> bytes:
    return wheel.build(ROOT)


def wheel_for(folder: Path) -> dict[Path, bytes]:
    """The wheel, as a file to write. One that is there is kept, since a class may be using it."""
    path = folder / wheel.NAME
    return {} if path.is_file() else {path: _built()}
