"""The sheet of marks, the lecturer's page, and each student's feedback. All text is escaped."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..key import NUMBER, Key
from ..sheets import as_text
from .scripts import Marking, Script
from .sections import BEFORE, Written
from .verdicts import FULL

NO_TOTAL = "no total: see the overview"
STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 48em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
table { border-collapse: collapse }
th, td { padding: 0.3em 0.7em 0.3em 0; border-bottom: 1px solid #8886; text-align: left;
  vertical-align: top; overflow-wrap: break-word }
h2 { margin-top: 1.6em; font-size: 1.25em }
dt { margin-top: 0.8em; font-weight: bold }
dd { margin: 0.2em 0; padding-left: 0.8em; border-left: 3px solid #8886; white-space: pre-wrap }
summary { margin-top: 0.8em; cursor: pointer }
pre { margin: 0.2em 0; white-space: pre-wrap; font-size: 0.85em }
dd.code { border-color: transparent }
dd.code summary { margin: 0 }
"""


def tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(tag("th", heading) for heading in headings)]
    lines += ["".join(tag("td", cell) for cell in row) for row in rows]
    return "<table>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def page(title: str, parts: list[str]) -> bytes:
    head = (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{STYLE}</style>"
    )
    text = "\n".join([head, "<main>", tag("h1", title), *parts, "</main></html>\n"])
    return text.encode(errors="replace")  # a notebook's JSON may hold half of a character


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


def feedback(key: Key, script: Script) -> bytes:
    title = f"Feedback for {script.entry.label}"
    if script.total is None:
        held = "Your mark is not settled, because what you handed in can be read in more than one "
        return page(title, [tag("p", held + "way. Your lecturer will decide it.")])
    parts = [tag("p", f"Your mark is {script.total:g} out of {FULL * len(key.tasks):g}.")]
    if script.marked is None:
        unread = "No notebook with your board could be read."
        parts.append(tag("p", unread if script.sent_anything else "No hand-in was found."))
        return page(title, parts)

    # Another student's name may be in the path of a file whose sender is in doubt.
    if not script.marked.claim.doubt:
        parts.append(tag("p", f"The file that was marked is {script.marked.path}."))
    results = zip(key.tasks, script.marked.choices, script.entry.answers, strict=True)
    for number, (task, choices, right) in enumerate(results, 1):
        verdict = choices[0].verdict
        given = " and ".join(str(round(c.given, 6)) for c in choices if c.given is not None)
        parts += [
            tag("h2", f"{number}. {task.title}: {verdict.mark:g} out of {FULL:g}"),
            tag("p", f"You gave {given}. " * bool(given) + f"The answer is {right:.4f}."),
            tag("p", f"{verdict.name.capitalize()}. {verdict.advice}".strip()),
        ]
        if verdict.mark < FULL:
            parts.append(tag("p", f"See lesson {task.lesson}."))
    return page(title, parts)


def overview(key: Key, marking: Marking) -> bytes:
    scripts = marking.scripts
    marked = [script.marked for script in scripts if script.marked]
    parts = list(_to_decide(scripts))
    rows = []
    for k, task in enumerate(key.tasks):
        verdicts = [attempt.choices[k][0].verdict for attempt in marked]
        counts = Counter(verdict.name for verdict in verdicts).most_common()
        mean = sum(verdict.mark for verdict in verdicts) / max(len(marked), 1)
        outcomes = "; ".join(f"{name}: {count}" for name, count in counts)
        rows.append([f"{k + 1}. {task.title}", f"{mean:.2f}", outcomes])
    parts += [
        tag("h2", "How each question went"),
        tag("p", f"{len(marked)} of {len(scripts)} students had a notebook marked."),
        *(tag("p", remark) for remark in marking.remarks),
        table(["Question", "Mean", "Answers"], rows),
    ]

    odd = [(s.entry.label, note) for s in scripts for note in s.notes]
    odd += [("Nobody in the key", stray) for stray in marking.strays]
    if odd:
        parts += [tag("h2", "Hand-ins to look at"), table(["Student", "Note"], odd)]

    parts += [tag("h2", "Explanations"), tag("p", "These are not marked. They are as typed.")]
    titles = {number: f"{number}. {task.title}" for number, task in enumerate(key.tasks, 1)}
    for number, title in (titles | {BEFORE: "Above the first question"}).items():
        if entries := [part for script in scripts for part in _explanations(script, number)]:
            parts += [f"<details open>{tag('summary', title)}<dl>", *entries, "</dl></details>"]
    files = [(script, work) for script in scripts for work in script.other_files]
    if files:
        parts.append(f"<details open>{tag('summary', 'In other files')}<dl>")
        for script, work in files:
            parts.append(tag("dt", f"{script.entry.label}: in {work.path}"))
            parts.append(tag("dd", work.typed or "(open the file to read it)"))
        parts.append("</dl></details>")
    return page("How the assignment went", parts)


def _to_decide(scripts: list[Script]) -> Iterator[str]:
    if doubtful := [script for script in scripts if script.choices]:
        yield tag("h2", "Marks for you to decide")
        yield tag(
            "p",
            "These students have no total. Type the one that you choose into the sheet. Or remove "
            "the files or the answers that should not count, and mark again with --overwrite.",
        )
        for script in doubtful:
            yield tag("h3", script.entry.label)
            yield table(["If you take", "Total"], script.choices)


def _explanations(script: Script, number: int) -> Iterator[str]:
    """What a student wrote under one question: in the notebook marked, and then in any other."""
    seen: list[Written] = []
    for attempt in sorted(script.read, key=lambda attempt: attempt is not script.marked):
        words, code = written = attempt.written[number]
        is_marked = attempt is script.marked and number != BEFORE
        if written in seen or not (words or code or is_marked):
            continue
        seen.append(written)
        about = attempt.choices[number - 1][0].verdict.name if is_marked else f"in {attempt.path}"
        yield tag("dt", f"{script.entry.label}: {about}")
        yield tag("dd", words or "(nothing written)")
        if code:
            fold = f"<details><summary>Code</summary>{tag('pre', code)}</details>"
            yield f'<dd class="code">{fold}</dd>'
