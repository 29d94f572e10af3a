"""What importing the package does, and the examples in its docstrings."""

import doctest
import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import snl_helpers as snl


def printed_by(code):
    """The output of code in a fresh interpreter."""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


@pytest.mark.slow
def test_the_mathematics_loads_no_classroom_library():
    code = """
import sys
import snl_helpers as snl
game = snl.Game(snl.boards.FIVE_BY_FIVE)
repr(game.length), game.exact._repr_html_(), snl.simulate(game, 5)
print([name for name in ("matplotlib", "ipywidgets", "IPython") if name in sys.modules])
"""
    assert printed_by(code) == "[]"


@pytest.mark.slow
def test_importing_and_drawing_change_no_matplotlib_setting():
    code = """
import matplotlib
matplotlib.use("agg")
before = dict(matplotlib.rcParams)
from snl_helpers import *
plot_board(Board(4)), plot_chain([[1]])
print([key for key in before if matplotlib.rcParams[key] != before[key]])
"""
    assert printed_by(code) == "[]"


def test_no_module_hides_a_public_name():
    modules = {module.name for module in pkgutil.iter_modules(snl.__path__)}
    assert modules & set(snl.__all__) == {"boards"}


def documented():
    """Each function, class and method on the manual's page, but for classes that nobody calls."""
    page = (Path(__file__).parents[2] / "book/api.md").read_text("utf-8")
    names = " ".join(re.findall("<!-- made from: (.+) -->", page))
    for name, uncalled in re.findall(r"([\w.]+)(\(\))?", names):
        thing = attrgetter(name)(snl)
        if not uncalled:
            yield thing
        if inspect.isclass(thing):
            members = inspect.getmembers(thing, inspect.isroutine)
            yield from (each for word, each in members if word[0] != "_" and callable(each))


def test_the_manual_has_every_public_function_with_its_parameters():
    things = list(documented())
    public = [getattr(snl, name) for name in snl.__all__ if name != "Length"]
    assert [thing for thing in public if callable(thing) and thing not in things] == []
    for thing in things:
        section = (
            inspect.getdoc(thing).partition("Parameters\n----------\n")[2].partition("\n\n")[0]
        )
        listed = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\S.*", section)))
        assert listed == [name for name in inspect.signature(thing).parameters if name != "self"], (
            thing
        )


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="plot_bored"):
        _ = snl.plot_bored


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(snl.__path__, "snl_helpers.")]
    assert "snl_helpers._numerics.fundamental" in names
    results = [doctest.testmod(module) for module in [snl, *map(importlib.import_module, names)]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_example_in_the_readme():
    result = doctest.testfile("../../README.md")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_package_warns_of_nothing():
    """A result is right or refused."""
    sources = Path(snl.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "warnings.warn" in path.read_text("utf-8")] == []
