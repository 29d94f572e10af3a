"""Writing the course commands' files: each one whole or not at all, and never into the book."""

import os
import signal
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from snl_helpers._base.files import write_files

ROOT = Path(__file__).resolve().parents[2]


@cache
def lesson_files() -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))}


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError(
            f"{path} is not a notebook, or is damaged. Open it in JupyterLab, and save it again."
        ) from None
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
    """Every file is drafted before any is replaced. If it still stops part way, it says where."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are removed
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_files(files, overwrite=True)
    except OSError as error:
        cause = f"{error.filename} could not be written: {error.strerror}. Close it if it is open."
        raise ValueError(f"{cause}\n{_progress(files)}") from None
    except KeyboardInterrupt:
        raise ValueError(f"Stopped while writing.\n{_progress(files)}") from None
    finally:
        signal.signal(signal.SIGTERM, usual)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == data


def _progress(files: Mapping[Path, bytes]) -> str:
    written = [path for path, data in files.items() if _holds(path, data)]
    done = [f"Written: {path}" for path in written]
    left = [f"Not written: {path}" for path in files if path not in written]
    if not done:
        return "Nothing was changed. Run this again, or choose another folder."
    return "\n".join([*done, *left, "Run this again before you use any of them."])


def write_unless_changed(files: Mapping[Path, bytes], overwrite: bool, advice: str = "") -> None:
    """All or nothing, because a key or a sheet is no use beside files from another run."""
    for path in files:
        check_place(path)
    new = {path: data for path, data in files.items() if not _holds(path, data)}
    if not overwrite and (taken := [str(path) for path in new if os.path.lexists(path)]):
        raise ValueError(
            "\n".join(["Nothing was written, because these files would change:", *taken])
            + "\nMove them, choose another folder, or add --overwrite to replace them."
            + f"\n{advice}" * bool(advice)
        )
    write_all(new)
