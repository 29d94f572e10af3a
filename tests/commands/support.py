"""Running what the commands write, seeing what they have touched, and a class to mark."""

import csv
import io
import json
import zipfile

import mark
import nbformat
from bs4 import BeautifulSoup
from course.issuing.key import read_key
from nbclient import NotebookClient


def run_in_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def totals(rows):
    """None for a student who has no total."""
    return [float(row["Total"]) if row["Total"] else None for row in rows]


def code_cell(run, *answers, source=""):
    """A cell that was run as number `run`, and recorded these (question, value) pairs."""
    lines = [f"Answer to question {n} recorded: {float(value)!r}\n" for n, value in answers]
    outputs = [{"output_type": "stream", "name": "stdout", "text": lines}]
    return {"cell_type": "code", "source": source, "execution_count": run, "outputs": outputs}


class Course:
    """The boards and key in the folder `issued`, and a folder of hand-ins in `place`."""

    def __init__(self, issued, place, own=()):
        self.issued, self.place, self.folder = issued, place, place / "in"
        self.key = issued / "boards-answer-key.csv"
        self.entries = read_key(self.key, own).entries
        self.folder.mkdir()

    def cells(self, k, answers=None):
        """Student k's cells, with each (question, value) in its own; by default, all are right.

        Question n has the cells 3n to 3n + 2: its wording, its code and its prompt.
        """
        cells = json.loads((self.issued / "boards" / self.entries[k].file).read_bytes())["cells"]
        for cell in cells:
            cell["source"] = "".join(cell["source"])
        for n, value in enumerate(self.entries[k].answers, 1) if answers is None else answers:
            cells[3 * n + 1] = code_cell(n + 1, (n, value), source=cells[3 * n + 1]["source"])
        return cells

    def work(self, k, answers=None, words=""):
        cells = self.cells(k, answers)
        cells[-1]["source"] += f" {words}"
        return as_bytes(cells)

    def hand_in(self, files):
        """Each file is bytes, or the cells of a notebook."""
        for path, data in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(as_bytes(data))

    def marked(self, *options, source="in"):
        mark.main([str(self.key), str(self.place / source), *options])
        with (self.place / "in-marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def feedback(self, k):
        path = (self.place / "in-feedback" / self.entries[k].file).with_suffix(".html")
        return BeautifulSoup(path.read_bytes(), "html.parser")

    def overview(self):
        return BeautifulSoup((self.place / "in-overview.html").read_bytes(), "html.parser")


def as_bytes(data):
    return data if isinstance(data, bytes) else json.dumps({"cells": data}).encode()
