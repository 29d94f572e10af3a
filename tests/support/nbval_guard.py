"""A pytest plugin that closes the ways in which nbval passes a notebook without comparing it.

nbval compares nothing in a cell that was never run, which is how "Clear All Outputs" leaves every
cell, nor in one with a marker such as NBVAL_SKIP. It does notice outputs missing from a run cell.
"""

import pytest

#: nbval ignores pictures, whose bytes differ between machines. These are a picture inside a
#: still's HTML, and the name made from it.
PICTURES = {r"data:image/png;base64,[\w+/=]+": "PICTURE", r"snl-still-[0-9a-f]+": "STILL"}


def loophole(item):
    """Why nbval would not compare this cell with its stored outputs, or None if it would."""
    if item.cell.execution_count is None:
        return "This cell is stored without having been run. Run `make refresh`."
    if item.options["skip"] or item.options["check_exception"] or not item.options["check"]:
        return "A marker or tag exempts this cell from nbval's comparison. Remove it."
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    # Imported late, so that pytest is the first to load nbval as a plugin.
    from nbval.plugin import IPyNbCell

    if isinstance(item, IPyNbCell):
        item.parent.sanitize_patterns.update(PICTURES)
    try:
        return (yield)  # the cell runs either way, since later cells need what it defines
    finally:
        if isinstance(item, IPyNbCell) and (reason := loophole(item)):
            item.raise_cell_error(reason)
