"""The question that each cell stands under, and the words in it that are the student's own.

Each question was issued with three landmarks: its wording, a code cell that names it, and a prompt
for an explanation. Any one of them is enough to find it.
"""

import re
from pathlib import Path
from typing import NamedTuple

import snl_helpers as snl

from ..issuing.assignment import SETUP, TITLE, WORKING, opening
from ..package import instructions
from ..questions import BANK
from ..questions.task import Task
from .work import Cell

HEADING = re.compile(r"^#+ *(\d{1,3})\. (.*?) \(lessons? [\d and]+\)", re.MULTILINE)
RENAMED = re.compile(r"[#* ]+(?:question|q|problem|exercise)\.? ?(\d{1,3})\b", re.IGNORECASE)
CODE_FOR = re.compile(r"# Your code for question (\d{1,3})")
PROMPT = re.compile(r"[*_]*Your answer to question (\d{1,3}):[*_]*")
#: A string in triple quotes that stands alone, any other string, or a comment.
REMARK = re.compile(r"""^[ \t]*("{3}|'{3})((?s:.*?))\1|"[^"\n]*"|'[^'\n]*'|#+(.*)""", re.MULTILINE)
#: Paragraphs of notebooks that earlier releases issued.
ISSUED_BEFORE = Path(__file__).with_name("issued_before.txt").read_text("utf-8")
BEFORE = 0  # in place of a question's number, for the cells above the first


class Written(NamedTuple):
    """What a student put under one question: text cells and comments, and then all the code."""

    words: str
    code: str


def sections(cells: list[Cell], tasks: list[Task], board: snl.Board) -> list[int]:
    """For each cell, the number of the question that it stands under."""
    wordings = [_spaced(task.question(board)) for task in tasks]
    found: list[int] = []
    number = BEFORE
    after_landmark = 0
    for k, cell in enumerate(cells):
        opened = None if cell.is_code else _opens(cell.source, tasks, wordings)
        marked = (CODE_FOR if cell.is_code else PROMPT).search(cell.source)
        if opened:
            number = opened
        # A student who copies a cell downwards copies its landmark, so this never goes back.
        elif marked and number < int(marked[1]) <= len(tasks):
            number = int(marked[1])
            headings = [i for i in range(after_landmark, k) if _is_heading(cells[i])]
            working = k - 1 if k > after_landmark and cells[k - 1].is_code > cell.is_code else k
            first = max(headings, default=working)
            found[first:] = [number] * (k - first)
        if opened or marked or TITLE in cell.source:
            after_landmark = k + 1
        found.append(number)
    return found


def appendix(cells: list[Cell]) -> int:
    """Where a section of the student's own begins, after the last question: its cell's place."""
    prompts = [k for k, cell in enumerate(cells) if PROMPT.search(cell.source)]
    after = range(max(prompts, default=len(cells)) + 1, len(cells))
    return next((k for k in after if _is_heading(cells[k])), len(cells))


def _is_heading(cell: Cell) -> bool:
    return not cell.is_code and cell.source.lstrip().startswith("#")


def _opens(text: str, tasks: list[Task], wordings: list[str]) -> int | None:
    """The number of the question that this text sets, if it does."""
    named = HEADING.search(text) or RENAMED.match(text)
    if named and 1 <= int(named[1]) <= len(tasks):
        return int(named[1])
    spaced = _spaced(text)
    title = re.match(r"#+ *\d*\W*(.*)", text.lstrip())
    for number, (task, wording) in enumerate(zip(tasks, wordings, strict=True), 1):
        if wording in spaced or (title and title[1].strip().casefold() == task.title.casefold()):
            return number
    return None


def sets_other_questions(cells: list[Cell], tasks: list[Task]) -> bool:
    """Whether a heading gives one of the bank's questions a number that this key does not."""
    for cell in cells:
        for number, title in [] if cell.is_code else HEADING.findall(cell.source):
            same = [task for task in [*BANK, *tasks] if title in (task.title, task.heading)]
            if same and not set(same) & set(tasks[int(number) - 1 : int(number)]):
                return True
    return False


def written(
    cells: list[Cell], places: list[int], tasks: list[Task], board: snl.Board
) -> dict[int, Written]:
    """For each question, all that is under it and was not issued."""
    issued = f"{instructions()}\n\n{TITLE}\n\n{opening(board, tasks)}\n\n{ISSUED_BEFORE}"
    paragraphs = issued.split("\n\n") + [task.question(board) for task in tasks]
    patterns = [r"\s+".join(map(re.escape, paragraph.split())) for paragraph in paragraphs]
    issued_text = re.compile("|".join([*patterns, HEADING.pattern, PROMPT.pattern]), re.MULTILINE)
    lines = SETUP.format(size=board.size, ladders=dict(board.ladders), snakes=dict(board.snakes))
    # The line that records an answer is no explanation, with its # or without it.
    hints = [re.escape(line).replace(r"\{number\}", r"\d+") for line in WORKING.split("\n") if line]
    issued_hints = re.compile("|".join(hints))

    words: dict[int, list[str]] = {}
    code: dict[int, list[str]] = {}
    for cell, number in zip(cells, places, strict=True):
        if cell.is_code:
            source = issued_hints.sub("#", cell.source)
            text = "\n".join(filter(None, ((a + b).strip() for _, a, b in REMARK.findall(source))))
            own = [line for line in source.split("\n") if line.strip("# ") and line not in lines]
            code.setdefault(number, []).extend(own)
        else:
            text = issued_text.sub("", cell.source)
            text = re.sub("<pre>[^<]*</pre>", "", text, count=1) if TITLE in cell.source else text
            if prompt := PROMPT.search(cell.source):  # it says where its words belong
                number = int(prompt[1]) if 1 <= int(prompt[1]) <= len(tasks) else number
        if text.strip():
            words.setdefault(number, []).append(text.strip())
    return {
        number: Written("\n\n".join(words.get(number, [])), "\n".join(code.get(number, [])))
        for number in range(len(tasks) + 1)
    }


def _spaced(text: str) -> str:
    return " ".join(text.split())
