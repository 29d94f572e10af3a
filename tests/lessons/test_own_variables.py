"""A student's own variables change no figure, solution or answer box, and none changes theirs."""

import ast
import builtins
import re
import symtable

import pytest
from nbformat.v4 import new_code_cell

import snl_helpers as snl

from . import sources
from .running import FOLLOWS, IMPORTS, run, run_cells

each_notebook = pytest.mark.parametrize("path", sources.NOTEBOOKS, ids=sources.name)
HEAD = "from snl_helpers import isolated as _isolated\n\n@_isolated\ndef "


def globals_read(table):
    """The global names that this scope, or any inside it, reads."""
    own = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return own.union(*map(globals_read, table.get_children()))


def outside_names(cell):
    """What a hidden cell takes from the notebook, on any path through it, beyond the imports."""
    assert HEAD in cell.source, f"Isolate its function:\n{cell.source}"
    _, function, call = body = ast.parse(cell.source).body
    shape = [ast.ImportFrom, ast.FunctionDef, ast.Expr]
    assert list(map(type, body)) == shape, f"Write one function, and call it:\n{cell.source}"
    inside = globals_read(symtable.symtable(ast.unparse(function), "cell", "exec"))
    # The call and the function's defaults are worked out among the student's names.
    outside = [function.args] if FOLLOWS in sources.tags(cell) else [function.args, call]
    exposed = {n.id for part in outside for n in ast.walk(part) if isinstance(n, ast.Name)}
    return (inside - IMPORTS - set(dir(builtins)) | exposed) - {function.name, "_isolated"}


@each_notebook
def test_hidden_cells_name_no_global_but_the_imports(path):
    for cell in filter(sources.is_hidden, sources.cells(sources.read(path), "code")):
        assert outside_names(cell) == set(), cell.source


@pytest.mark.slow
@each_notebook
def test_with_every_name_rebound_the_solutions_stand_and_so_do_the_names(path):
    cells = sources.cells(sources.read(path), "code")
    solutions = [cell for cell in cells if "solution" in sources.tags(cell)]
    stored = [sources.text_of(output) for cell in solutions for output in cell.outputs]
    assert run(path).revealed == stored
    assert run(path).overwritten == []


@pytest.mark.slow
@each_notebook
def test_a_box_that_wants_a_fraction_says_so(path):
    for question in run(path).questions:
        answer, places = question._rules.answer, question._rules.places
        numbers = [] if isinstance(answer, str) else answer if type(answer) is tuple else [answer]
        if places is None and any(abs(x - round(x)) > 1e-9 for x in numbers):
            assert re.search("fraction", question.prompt), question.prompt


@pytest.mark.slow
def test_no_two_boxes_in_the_book_would_share_a_remembered_answer():
    names = [box.widget().name for path in sources.LESSONS for box in run(path).questions]
    assert len(set(names)) == len(names) > 100


@pytest.mark.slow
def test_lesson_12s_table_follows_a_drawn_board_in_every_row():
    [cell] = (c for c in sources.read(sources.LESSONS[11]).cells if '"on my board"' in c.source)
    mine = snl.Board(64, {3: 22, 11: 40, 47: 26})
    table = eval(cell.source, {"snl": snl, "mine": mine, "game": snl.Game(snl.boards.MIT)})
    # The shortest walk is 11 squares to the long ladder, and 24 from its top.
    assert re.findall(r"\d+", str(table)) == ["35", "7", "11", "13"]


def hidden(source, *tags):
    return new_code_cell(source, metadata={"tags": ["hide-input", *tags]})


def test_the_checks_see_a_cell_that_leans_on_the_lesson():
    imports, lesson = new_code_cell("import snl_helpers as snl"), new_code_cell("game = 1")
    reader = hidden(HEAD + "_solution():\n    snl.reveal(game)\n_solution()")
    assert outside_names(reader) == {"game"}
    with pytest.raises(NameError, match="game"):
        run_cells([imports, lesson, reader])
    with pytest.raises(AssertionError, match="the student's sum"):
        run_cells([imports, hidden("def _solution():\n    sum([1])\n_solution()")])
    writer = hidden("game, fresh = 2, 3")
    assert set(run_cells([imports, lesson, writer]).overwritten) == {"game", "fresh"}

    follower = hidden(HEAD + "_figure(own):\n    snl.reveal(own)\n_figure(game)", FOLLOWS)
    assert outside_names(follower) == set()
    assert run_cells([imports, lesson, follower]).revealed == ["1"]
