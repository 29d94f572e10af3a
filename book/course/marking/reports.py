"""The sheet of marks, and the lecturer's page. All text is escaped."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tools.templating import render

from ..issuing.key import NUMBER, Key
from ..spreadsheet_text import as_text
from .scripts import Marking, Script
from .sections import BEFORE, Written

NO_TOTAL = "no total: see the overview"


class Explanation(NamedTuple):
    """What one student wrote under one question. `about` is its verdict, or else its file."""

    student: str
    about: str
    words: str
    code: str = ""


def sheet(key: Key, scripts: list[Script]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    questions = [f"Q{number}" for number in range(1, len(key.tasks) + 1)]
    numbered = any(entry.number not in ("", entry.id) for entry in key.entries)
    rows.writerow(["Name", "ID", *questions, "Total", "Note", *([NUMBER] if numbered else [])])
    for script in scripts:
        entry = script.entry
        marks = ["" if mark is None else mark for mark in [*script.marks, script.total]]
        note = as_text("; ".join([NO_TOTAL] * bool(script.choices) + script.notes + script.slips))
        number = [as_text(entry.number)] if numbered else []
        rows.writerow([as_text(entry.name), as_text(entry.id), *marks, note, *number])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def overview(key: Key, marking: Marking, left: list[str]) -> bytes:
    """`left` has what the lecturer should know of the file for the platform."""
    scripts = marking.scripts
    marked = [script.marked for script in scripts if script.marked]
    titles = {number: f"{number}. {task.title}" for number, task in enumerate(key.tasks, 1)}
    questions = []
    for number, title in titles.items():
        verdicts = [attempt.choices[number - 1][0].verdict for attempt in marked]
        counts = Counter(verdict.name for verdict in verdicts).most_common()
        mean = sum(verdict.mark for verdict in verdicts) / max(len(marked), 1)
        questions.append([title, f"{mean:.2f}", "; ".join(f"{name}: {n}" for name, n in counts)])
    notes = [(script.entry.label, note) for script in scripts for note in script.notes]
    notes += [("Nobody in the key", stray) for stray in marking.strays]
    explanations = {
        title: [each for script in scripts for each in _explanations(script, number)]
        for number, title in (titles | {BEFORE: "Above the first question"}).items()
    }
    explanations["In other files"] = [
        Explanation(script.entry.label, f"in {work.path}", work.typed or "(open it to read it)")
        for script in scripts
        for work in script.other_files
    ]
    html = render(
        "course/marking/templates/overview.html",
        marking=marking,
        questions=questions,
        notes=notes,
        explanations=explanations,
        left=left,
    )
    return html.encode(errors="replace")  # a notebook's JSON may hold half of a character


def _explanations(script: Script, number: int) -> Iterator[Explanation]:
    """What a student wrote under one question: in the notebook marked, and then in any other."""
    seen: list[Written] = []
    for attempt in sorted(script.read, key=lambda attempt: attempt is not script.marked):
        written = attempt.written[number]
        is_marked = attempt is script.marked and number != BEFORE
        if written not in seen and (any(written) or is_marked):
            seen.append(written)
            verdict = attempt.choices[number - 1][0].verdict.name
            about = verdict if is_marked else f"in {attempt.path}"
            yield Explanation(script.entry.label, about, *written)
