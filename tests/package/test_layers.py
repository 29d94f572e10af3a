"""Imports point one way, and the commands use none of the package's private names."""

import ast
import importlib.util
import re
from pathlib import Path

import pytest

import snl_helpers as snl

PACKAGE = Path(snl.__file__).parent
ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "book").rglob("*.py"))
#: The manual's table of layers is the rule: each module, with its place in that table.
TABLE = (ROOT / "book/inside.md").read_text("utf-8").partition("## The layers")[2]
ORDER = re.findall(r"`(\w+)/?`", "".join(re.findall(r"(?m)^\|.*", TABLE)))


def imported(path):
    """The modules of the package that this file loads, by their top-level names."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.parse(path.read_text("utf-8")).body:  # not those under `if TYPE_CHECKING`
        if isinstance(node, ast.ImportFrom) and node.level:
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{name.name}".split(".")[1] for name in node.names)


def borrowed(source):
    """The private names that this code imports, or takes from an object without defining them."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [name.name for n in nodes if isinstance(n, ast.ImportFrom) for name in n.names]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    taken = [
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"
        if node.attr not in own | {"_asdict", "_replace"}  # a NamedTuple's public methods
    ]
    return [name for name in imports + taken if name.startswith("_") and not name.endswith("_")]


def test_the_manual_places_every_module():
    modules = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert sorted(ORDER) == sorted(name.removesuffix(".py") for name in modules - {"__init__.py"})


def test_a_module_imports_only_those_before_it():
    upwards = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        upwards += [(own, name) for name in imported(path) if ORDER.index(name) > ORDER.index(own)]
    assert upwards == []
    assert "rules" in imported(PACKAGE / "matrix.py")


@pytest.mark.parametrize("path", FILES, ids=lambda path: "/".join(path.parts[-2:]))
def test_no_module_uses_the_private_names_of_another(path):
    assert borrowed(path.read_text("utf-8")) == []


def test_the_check_sees_a_borrowed_name():
    assert borrowed("from .a import _b\ngame._move(self._own, x.__doc__)") == ["_b", "_move"]
