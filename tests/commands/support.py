"""Running what the commands write, and seeing what they have touched."""

import nbformat
from nbclient import NotebookClient


def run_in_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
