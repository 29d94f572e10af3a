"""The JupyterLite copy of the lessons, which runs them in the reader's browser."""

import hashlib
import json
import posixpath
import re
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from jupyter_core.paths import jupyter_path
from nbformat.v4 import new_code_cell
from sphinx.errors import ExtensionError
from tools.wheel import run_python

TOOLS = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget")
EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
PINNED = ("ipywidgets", "anywidget")
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# The wheel is asked for by its file. A name could fall back on PyPI, where anyone might take it.
# The widget libraries are pinned, since newer ones need not work with the bundled extensions.
INSTALL = """\
# Run this cell first. It sets up the book in your browser.
%pip install -q {pins}
%pip install -q {wheel}"""
#: Where the kernel looks for a wheel's file. So the line in an assignment works here as it stands.
BESIDE_THE_KERNEL = f"extensions/{EXTENSIONS[0]}/static"
LINK = re.compile(r"\]\(([\w./-]+\.(?:md|ipynb|svg|png))[#)]")


def _for_the_browser(text: str, wheel: Path) -> bytes:
    """A notebook, with a first cell that installs the package."""
    notebook = json.loads(text)
    notebook["metadata"]["kernelspec"] = KERNEL
    pins = " ".join(f"{name}=={version(name)}" for name in PINNED)
    first = new_code_cell(INSTALL.format(wheel=wheel.name, pins=pins), id="install")
    rest = [cell for cell in notebook["cells"] if "install" not in cell["metadata"].get("tags", [])]
    return json.dumps(notebook | {"cells": [first, *rest]}, indent=1).encode()


def _contents(
    root: Path, lessons: list[str], pages: dict[str, str], wheel: Path
) -> dict[str, bytes]:
    """The files that the reader sees: the lessons, and whatever their links lead on to.

    `pages` has the text of each of the site's pages. No other page is copied.
    """
    files = {}
    names = list(lessons)
    for name in names:  # the list grows as the loop runs
        text = pages.get(name, "")
        content = text.encode() or (root / name).read_bytes()
        files[name] = _for_the_browser(text, wheel) if name.endswith(".ipynb") else content
        for link in LINK.findall(text):
            linked = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            is_picture = linked.endswith((".svg", ".png")) and (root / linked).is_file()
            if linked not in names and (linked in pages or is_picture):
                names.append(linked)
    return files


def _extension(name: str) -> str:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise ExtensionError(f"JupyterLite needs {name}. Run `pip install -r requirements.txt`.")


def publish(
    root: Path, lessons: list[str], pages: dict[str, str], wheel: Path, folder: Path
) -> None:
    """Build JupyterLite into a folder, unless the one there was made from the same things."""
    files = _contents(root, lessons, pages, wheel)
    inputs = [files, wheel.read_bytes(), Path(__file__).read_bytes(), *map(version, TOOLS)]
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    stamp = folder / "digest.txt"
    if stamp.exists() and stamp.read_text() == digest:
        return
    shutil.rmtree(folder, ignore_errors=True)
    settings = {
        "LiteBuildConfig": {
            "output_dir": str(folder),
            "apps": ["lab"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "ignore_sys_prefix": True,  # or it takes every extension that is installed
            "federated_extensions": [*map(_extension, EXTENSIONS)],
        },
        "PipliteAddon": {"piplite_urls": [str(wheel)]},
    }
    with tempfile.TemporaryDirectory() as name:
        Path(name, "jupyter_lite_config.json").write_text(json.dumps(settings))
        for path, content in files.items():
            file = Path(name, "files", path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        job = "JupyterLite (SNL_LITE=0 leaves it out)"
        run_python(job, ["-m", "jupyterlite_core", "build"], Path(name))
    (folder / BESIDE_THE_KERNEL).mkdir(parents=True, exist_ok=True)
    shutil.copy(wheel, folder / BESIDE_THE_KERNEL)
    stamp.write_text(digest)  # last, so that a build cut short is done again
