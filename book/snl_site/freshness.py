"""Making sure that a rebuild reruns a notebook whenever its results could have changed.

jupyter-cache knows a notebook by its code and its kernelspec alone. It would miss a change in the
package, and would bring back old cell metadata, such as tags and alt text, with the old outputs.
So a digest of both goes into the kernelspec as the notebook is read. The file is not changed.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config

import snl_helpers

LIBRARIES = ("numpy", "scipy", "matplotlib", "pillow")


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()


def _contents(folder: Path) -> list[tuple[str, bytes]]:
    files = [f for f in sorted(folder.rglob("*")) if f.is_file() and "__pycache__" not in f.parts]
    return [(file.relative_to(folder).as_posix(), file.read_bytes()) for file in files]


def record_fingerprint(app: Sphinx, config: Config) -> None:
    """Sum up the package, this extension and the libraries that they compute and draw with."""
    folders = [Path(snl_helpers.__file__).parent, Path(__file__).parent]
    config.snl_fingerprint = _digest([*map(_contents, folders), *map(version, LIBRARIES)])


def practice_digest() -> str:
    return _digest(_contents(Path(__file__).parents[1] / "course/practice"))


def stamp(notebook: NotebookNode, config: Config) -> None:
    metadata = [cell.metadata for cell in notebook.cells if cell.cell_type == "code"]
    notebook.metadata.kernelspec.digest = _digest([config.snl_fingerprint, metadata])
