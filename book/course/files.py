"""Writing the course commands' files: each one whole or not at all, and never into the book."""

from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from snl_helpers.saving import write_files

ROOT = Path(__file__).resolve().parents[2]
LESSONS = {int(path.name[:2]): path for path in sorted(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))}


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def notebook_bytes(cells: list[NotebookNode]) -> bytes:
    """A notebook of these cells. They are numbered, so the same cells give the same file."""
    notebook = nbformat.v4.new_notebook()
    notebook.metadata.kernelspec = {
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "name": "python3",
    }
    notebook.metadata.language_info = {"name": "python"}
    notebook.cells = [
        nbformat.from_dict(cell | {"id": f"cell-{i}"}) for i, cell in enumerate(cells)
    ]
    return f"{nbformat.writes(notebook)}\n".encode()


def check_place(path: Path) -> None:
    """Refuse a path that cannot be a file, or that leads to the book's own pages."""
    own = [ROOT / "notebooks", ROOT / "book"]
    for folder in [*path.resolve().parents, *path.parent.resolve().parents]:
        if folder.exists() and any(map(folder.samefile, own)):
            raise ValueError(f"{path} is among the book's own files. Choose another folder.")
        if folder.is_file():
            raise ValueError(f"{folder} is a file, not a folder. Choose another folder.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder, where a file must go. Move it away.")


def write_all(files: Mapping[Path, bytes]) -> None:
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_files(files, overwrite=True)
    except OSError as error:
        raise ValueError(
            f"{error.filename} could not be written: {error.strerror}. "
            "Close it if it is open, or choose another folder, and run this again."
        ) from None
