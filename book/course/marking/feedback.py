"""What one student is told, as a page or as a notebook's cell. It names no classmate."""

from collections.abc import Iterator
from typing import NamedTuple

from tools.edition import title_of
from tools.templating import render

from ..files import ROOT, lesson_files
from ..issuing.assignment import verbatim
from ..issuing.key import Key
from ..practice.markup import as_mathml
from ..questions.task import Task
from .scripts import Script
from .verdicts import FULL, RIGHT
from .work import FEEDBACK_ENDS, FEEDBACK_OPENS


class Remark(NamedTuple):
    """On one question. The question and the method are Markdown, and the rest is plain text."""

    heading: str
    question: str
    outcome: str
    method: str
    reading: str


def where_to_read(task: Task) -> str:
    if task.page:
        return f"See “{title_of(ROOT / f'{task.page}.ipynb')}”, under By hand in the book."
    path = lesson_files().get(task.lesson)
    title = f" (“{title_of(path).partition('. ')[2]}”)" if path else ""
    return f"See lesson {task.lesson}{title}" + (
        f", under “{task.section}”." if task.section else "."
    )


def _remarks(key: Key, script: Script) -> Iterator[Remark]:
    """There are none until the mark is settled, since the work may yet be handed in again."""
    if script.why_no_mark or not script.marked:
        return
    board = script.entry.board
    results = zip(key.tasks, script.marked.choices, script.entry.answers, strict=True)
    for number, (task, choices, right) in enumerate(results, 1):
        verdict = choices[0].verdict
        given = " and ".join(f"{c.given:.10g}" for c in choices if c.given is not None)
        outcome = f"You gave {given}. " * bool(given) + f"The answer is {right:.4f}. "
        yield Remark(
            f"{number}. {task.title}: {verdict.mark:g} out of {FULL:g}",
            task.question(board),
            f"{outcome}{verdict.name.capitalize()}. {verdict.advice}".strip(),
            task.solution(board).method,
            "" if verdict == RIGHT else where_to_read(task),
        )


def _opening(key: Key, script: Script) -> str:
    if not script.why_no_mark:
        return f"Your mark is {script.total:g} out of {FULL * len(key.tasks):g}."
    if script.choices or (script.marked and script.marked.claim.doubt):
        return (
            "Your mark is not settled, because what you handed in can be read in more than one "
            "way. Your lecturer will decide it."
        )
    if script.marked:
        cause = "Your notebook has no recorded answers. It may have been saved without its outputs."
    elif script.sent_anything:
        cause = "No notebook with your board could be read."
    else:
        cause = "No hand-in was found."
    return f"{cause} Please speak to your lecturer."


def _file(script: Script) -> str:
    """The path that was marked, unless its sender is unsure: it may then name a classmate."""
    if script.marked is None:
        return ""
    claim = script.marked.claim
    return "" if claim.doubt or claim.note or claim.unknown_account else claim.work.path


def page(key: Key, script: Script) -> bytes:
    html = render(
        "course/marking/templates/feedback.html",
        student=script.entry.label,
        opening=_opening(key, script),
        file=_file(script),
        remarks=_remarks(key, script),
        as_mathml=as_mathml,
    )
    return html.encode(errors="replace")  # a notebook's JSON may hold half of a character


def markdown(key: Key, script: Script) -> str:
    parts = [FEEDBACK_OPENS, verbatim(script.entry.label), _opening(key, script)]
    for remark in _remarks(key, script):
        parts += [f"### {remark.heading}", remark.question, f"**{remark.outcome}**"]
        parts += [f"*Method.* {remark.method}" * bool(remark.method), remark.reading]
    return "\n\n".join([*filter(None, parts), "---", FEEDBACK_ENDS])
