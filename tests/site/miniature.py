"""A miniature book with the real settings, package and extension."""

import os
import re
import shutil
import subprocess

import nbformat
from building import JUPYTER_BOOK
from lessons.sources import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

CONTENTS = "format: jb-book\nroot: front\nchapters: [{file: first}, {file: second}]\n"
REPORT = """
import uuid
from snl_helpers.edition import EDITION
print(f"run={uuid.uuid4().hex} edi", end="", flush=True)  # the site must keep this line whole
print(f"tion={EDITION}")
"""
SLIDER = """
import snl_helpers as snl
def draw(ax, red, blue):
    ax.set(facecolor=(red, 0, blue), xticks=[], yticks=[])
snl.Slider(draw, figsize=(1, 1), red=[0, 1], blue=snl.Control("blue", [0, 0.5, 1], start=0.5))
"""


class Miniature:
    """A front page and two notebooks, each of which prints something new whenever it is run."""

    def __init__(self, folder, lite=False):
        self.variables = {"PYTHONPATH": str(folder), "SNL_LITE": str(int(lite))}
        self.folder, self.html = folder, folder / "_build" / "html"
        for part in ("snl_helpers", "book"):
            shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("*.pyc"))
        for file in ("_config.yml", "pyproject.toml", "README.md"):
            shutil.copy(ROOT / file, folder)
        self.write("_toc.yml", CONTENTS)
        self.write("front.md", "# Front\n")
        self.write("snl_helpers/edition.py", "EDITION = 'old'\n")
        self.write_notebook("first", REPORT)
        self.write_notebook("second", REPORT, SLIDER)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def write_notebook(self, name, *code):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        text = f"# The {name} page\n\nIt defines the {{index}}`{name} term`."
        cells = [new_markdown_cell(text), *map(new_code_cell, code)]
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        self.write(f"{name}.ipynb", nbformat.writes(notebook))

    def attempt(self, **variables):
        return subprocess.run(
            [*JUPYTER_BOOK, "build", "."],
            cwd=self.folder,
            env=os.environ | self.variables | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )

    def build(self, **variables):
        done = self.attempt(**variables)
        assert done.returncode == 0, done.stdout

    def as_first_built(self):
        """Undo whatever earlier tests did. Builds are slow, so tests share the first."""
        spare = self.folder.with_name(f"{self.folder.name}-spare")
        if spare.exists():
            shutil.rmtree(self.folder)
            shutil.copytree(spare, self.folder)
        else:
            shutil.copytree(self.folder, spare)
        return self

    def shown(self, word):
        """What the two built pages give as their "run" or their "edition"."""
        pages = [(self.html / f"{name}.html").read_text("utf-8") for name in ("first", "second")]
        return [re.search(rf"\b{word}=(\w+)", page)[1] for page in pages]
