"""Running the notebooks side by side, before Sphinx reads them one at a time.

The results go into jupyter-cache, where MyST-NB finds them.
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_cache.executors.utils import single_nb_execution
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging

from . import editions, freshness, labels, workbench

MOST_KERNELS = 8
#: Colab's label for a fold, and the guard against a student's names. A page needs neither.
FOR_NOTEBOOKS = re.compile(
    r"\A# @title .*\n(?:from snl_helpers import isolated.*\n\n@_isolated\n)?"
)


def prepared(app: Sphinx, docname: str, text: str) -> NotebookNode:
    """A notebook as the site runs and shows it. The file is not changed."""
    notebook: NotebookNode = nbformat.reads(text, as_version=4)
    if not docname.startswith(app.config.snl_only):
        notebook.cells = [cell for cell in notebook.cells if cell.cell_type != "code"]
        notebook.metadata.mystnb = {"execution_mode": "off"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = FOR_NOTEBOOKS.sub("", cell.source)
        else:
            cell.source = labels.set_apart(workbench.with_raw_links(cell.source))
    freshness.stamp(notebook, app.config)
    return notebook


def prepare_source(app: Sphinx, docname: str, source: list[str]) -> None:
    if str(app.env.doc2path(docname)).endswith(".ipynb"):
        source[0] = nbformat.writes(prepared(app, docname, source[0]))


def join_printed_text(notebook: NotebookNode) -> None:
    """A kernel may send one line in two pieces, and MyST-NB would break the line between them."""
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        for k in reversed(range(1, len(outputs))):
            if outputs[k - 1].get("name") == outputs[k].get("name") == "stdout":
                outputs[k - 1].text += outputs.pop(k).text


def run_side_by_side(app: Sphinx, env: Any, docnames: list[str]) -> None:
    settings = env.mystnb_config
    if settings.execution_mode != "cache":
        return
    cache = get_cache(settings.execution_cache_path)
    waiting = {}
    for docname in reversed(docnames):  # the later lessons are the slower
        path = Path(env.doc2path(docname))
        if path.suffix == ".ipynb" and docname.startswith(app.config.snl_only):
            notebook = prepared(
                app, docname, editions.published(app, docname, path.read_text("utf-8"))
            )
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                waiting[path] = notebook

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or the kernels fight over the cores
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    runs = {
        pool.submit(
            single_nb_execution, notebook, str(path.parent), settings.execution_timeout, False
        ): path
        for path, notebook in waiting.items()
    }
    try:
        for run in as_completed(runs):
            path, result = runs[run], run.result()
            if result.err:
                raise ExtensionError(f"{path} stopped at an error. {result.err}")
            join_printed_text(result.nb)
            bundle = CacheBundleIn(result.nb, str(path), data={"execution_seconds": result.time})
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
            logging.getLogger(__name__).info(f"Ran {path.name} in {result.time:.0f} s")
    finally:
        pool.shutdown(cancel_futures=True)
