"""Rerun notebooks and store their outputs: `python book/refresh.py [notebook ...]`.

With no arguments it reruns them all. A notebook that fails is left as it was.
"""

import argparse
import os
import sys
from pathlib import Path

import nbformat
from course.command import ending
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from snl_helpers.frontend import BUILD_VARIABLE, WIDGET_VIEW
from snl_helpers.saving import write_files

ROOT = Path(__file__).resolve().parent.parent


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    # A stored widget has no kernel behind it. Without it, every viewer shows the still.
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            # That leaves an empty output behind, and so does a progress bar.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    write_files({path: f"{nbformat.writes(notebook)}\n".encode()}, overwrite=True)


def main(names: list[str]) -> None:
    os.environ.pop(BUILD_VARIABLE, None)
    everything = sorted([*ROOT.glob("book/*.ipynb"), *ROOT.glob("notebooks/*.ipynb")])
    for path in map(Path, names) if names else everything:
        print(f"Running {path.name}", flush=True)
        try:
            refresh(path)
        except (OSError, ValueError, CellExecutionError) as error:
            sys.exit(f"{error}\n{path} is unchanged. Mend the problem above, and run this again.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run notebooks, and store their clean outputs.")
    parser.add_argument("notebooks", nargs="*", help="their paths (default: all the book's)")
    with ending():
        main(parser.parse_args().notebooks)
