"""Running a notebook's hidden cells in this process, after a student has rebound every name.

The visible cells are not run: a hidden cell needs nothing from them but the style of figures.
"""

import ast
import contextlib
import functools
import io
from typing import NamedTuple

import matplotlib
import matplotlib.pyplot as plt
import pytest

import snl_helpers as snl

from . import sources

IMPORTS = {"np", "plt", "snl"}
#: The tag of a figure that follows values which the reader sets in the code cell before it.
FOLLOWS = "follows-reader"


class Run(NamedTuple):
    sliders: list
    questions: list
    revealed: list  # the text of each call of snl.reveal
    overwritten: list  # the student's names that a hidden cell changed or added
    style: dict  # matplotlib's settings as the notebook left them


class Rebound:
    """What a student has put under one of the lesson's names. Any use of it is an error."""

    def __init__(self, name):
        def refuse(*args, **kwargs):
            raise AssertionError(f"A hidden cell uses the student's {name}.")

        uses = ["getattr", "call", "getitem", "iter", "bool", "eq", "hash", "str", "format"]
        self.__class__ = type(name, (Rebound,), {f"__{use}__": refuse for use in uses})


def names(cells):
    """Every name in this code: functions, local names, the imports and Python's own."""
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    bound = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return bound | used | IMPORTS


def record(patch, kind):
    """A list that gains each object of this class as it is made."""
    made, original = [], kind.__init__

    def init(self, *args, **kwargs):
        original(self, *args, **kwargs)
        made.append(self)

    patch.setattr(kind, "__init__", init)
    return made


def execute(cell, namespace):
    try:
        exec(compile(cell.source, f"<cell {cell.id}>", "exec"), namespace)
    finally:
        plt.close("all")


def run_cells(cells):
    """Run the cell of imports and each hidden cell, rebinding every name before and after each."""
    plt.switch_backend("agg")
    namespace, revealed, overwritten = {"__name__": "__main__"}, [], []
    students = {name: Rebound(name) for name in names(cells)}
    with pytest.MonkeyPatch.context() as patch, matplotlib.rc_context():
        sliders, questions = record(patch, snl.Slider), record(patch, snl.Question)
        patch.setattr(plt, "show", lambda: None)
        patch.setattr(snl, "reveal", lambda *shown: revealed.append("\n".join(map(str, shown))))
        execute(cells[0], namespace)
        for previous, cell in zip(cells, cells[1:], strict=False):
            if not sources.is_hidden(cell):
                continue
            namespace.update(students)
            if FOLLOWS in sources.tags(cell):
                execute(cells[0], own := {})
                execute(previous, own)
                namespace.update({name: own[name] for name in own.keys() - IMPORTS})
            before = dict(namespace)
            execute(cell, namespace)
            overwritten += [
                name
                for name, value in namespace.items()
                if not name.startswith("_") and value is not before.get(name)
            ]
        namespace.update(students)
        return Run(sliders, questions, revealed, overwritten, matplotlib.rcParams.copy())


@functools.cache
def run(path):
    """The run of a notebook, made once however many tests ask."""
    with contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
        return run_cells(sources.cells(sources.read(path), "code"))
