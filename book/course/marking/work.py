"""What a handed-in notebook holds. Only its stored text is read, and no code is ever run."""

import html
import json
import re
from typing import Any, NamedTuple

import snl_helpers as snl
from snl_helpers._classroom.recording import RECORDED

from ..issuing.assignment import TITLE
from .handins import NO_NOTEBOOK, HandIn
from .senders import is_typed, typed_in

PAIR = re.compile(r"\b(\d{1,6})\s*:\s*(\d{1,6})\b|[(\[]\s*(\d{1,6})\s*,\s*(\d{1,6})\s*[)\]]")
LEAST_JUMPS = 6  # with fewer pairs than this, a cell that makes a board is only an experiment
#: The first and last lines of the cell of feedback with which a notebook goes back to its student.
FEEDBACK_OPENS, FEEDBACK_ENDS = "# Feedback", "Below is the notebook that was marked."


class Cell(NamedTuple):
    """`answers` holds (question, value) in the order printed. `run` is the number beside it."""

    is_code: bool
    source: str
    answers: list[tuple[int, float]]
    run: int | None


class Work(NamedTuple):
    path: str
    problem: str  # why it could not be read; if so, the rest is empty
    cells: list[Cell]
    pairs: frozenset[tuple[int, int]]  # every pair of numbers that could be a jump
    typed: str = ""  # into the platform, if this is its record of that
    was_returned: bool = False  # whether it has our feedback in it, which `cells` leaves out

    def holds(self, board: snl.Board) -> bool:
        """Whether all this board's jumps are written somewhere, whatever else is."""
        return self.pairs.issuperset(board.jumps.items())

    @property
    def shows_a_board(self) -> bool:
        makers = [cell for cell in self.cells if re.search("ladders|snakes|Board", cell.source)]
        return len(_pairs([cell for cell in makers if cell.is_code])) >= LEAST_JUMPS

    @property
    def has_answers(self) -> bool:
        return any(cell.answers for cell in self.cells)

    @property
    def heading(self) -> str:
        """The name that it was issued with."""
        for cell in self.cells:
            if TITLE in cell.source and (name := re.search("<pre>([^<]*)</pre>", cell.source)):
                return html.unescape(name[1])
        return ""


def is_feedback(cell: dict[str, Any]) -> bool:
    """Whether this is our cell of feedback, with nothing of the student's before or after it."""
    text = "".join(cell["source"]).strip()
    return text.startswith(FEEDBACK_OPENS) and text.endswith(FEEDBACK_ENDS)


def read_work(hand_in: HandIn) -> Work:
    if is_typed(hand_in.path):
        return Work(
            hand_in.path, NO_NOTEBOOK, [], frozenset(), typed_in(hand_in.path, hand_in.data)
        )
    cells: list[Cell] = []
    problem = hand_in.problem
    was_returned = False
    if not problem:
        try:
            stored = json.loads(hand_in.data)["cells"]
            cells = [_cell(cell) for cell in stored if not is_feedback(cell)]
            was_returned = len(cells) < len(stored)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            was_one = ".ipynb" in hand_in.path.lower() or b'"cell_type"' in hand_in.data
            problem = "is damaged, or is not a notebook" if was_one else NO_NOTEBOOK
    return Work(hand_in.path, problem, cells, _pairs(cells), was_returned=was_returned)


def _cell(cell: dict[str, Any]) -> Cell:
    outputs = [output for output in cell.get("outputs", []) if output.get("name") != "stderr"]
    printed = "".join("".join(output.get("text", "")) for output in outputs).replace("\r\n", "\n")
    answers = [(int(number), float(value)) for number, value in RECORDED.findall(printed)]
    run = cell.get("execution_count")
    source = "".join(cell["source"]).replace("\r\n", "\n")
    return Cell(cell["cell_type"] == "code", source, answers, run if type(run) is int else None)


def _pairs(cells: list[Cell]) -> frozenset[tuple[int, int]]:
    """Pairs such as 6: 18 and (6, 18). A comment is passed over, since it may interrupt one."""
    text = "\n".join(re.sub("#.*", "", cell.source) for cell in cells)
    text = re.sub(r"(?<=\d)\s*(?:->|→)", ":", text)
    return frozenset((int(a or c), int(b or d)) for a, b, c, d in PAIR.findall(text))
