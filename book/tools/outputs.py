"""Rerunning notebooks, and storing their outputs.

With no arguments it reruns them all. A notebook that fails is left as it was.
"""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from snl_helpers._base.files import write_files
from snl_helpers._base.site_build import BUILD_VARIABLE
from snl_helpers._classroom.frontend import WIDGET_VIEW

ROOT = Path(__file__).resolve().parents[2]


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
            # A progress bar leaves an empty output behind.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    write_files({path: f"{nbformat.writes(notebook)}\n".encode()}, overwrite=True)


def refresh_all(paths: list[Path]) -> None:
    os.environ.pop(BUILD_VARIABLE, None)
    everything = sorted([*ROOT.glob("book/*.ipynb"), *ROOT.glob("notebooks/*.ipynb")])
    for path in paths or everything:
        print(f"Running {path.name}", flush=True)
        try:
            refresh(path)
        except (OSError, ValueError, CellExecutionError) as error:
            remedy = "Mend the problem above, and run this again."
            raise ValueError(f"{error}\n{path} is unchanged. {remedy}") from None
