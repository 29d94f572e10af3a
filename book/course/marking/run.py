"""Marking from end to end: read the key and hand-ins, write the reports, and say what is odd."""

import os
import re
from pathlib import Path

from ..files import write_unless_changed
from ..issuing.key_checks import checked_key
from . import reports
from .handins import handed_in
from .scripts import mark_class
from .senders import Senders, is_record
from .work import read_work


def mark(key_path: Path, place: Path, overwrite: bool) -> None:
    key = checked_key(key_path)
    records = {}
    works = []
    for hand_in in handed_in(place):
        work = read_work(hand_in)
        if is_record(hand_in.path):
            records[hand_in.path] = hand_in.data
        if work.typed or hand_in.path not in records:
            works.append(work)
    scripts, strays, remarks = marking = mark_class(key, works, Senders(records))
    if not any(script.sent_anything for script in scripts):
        raise ValueError(
            f"Nothing in {place} belongs to a student in {key_path}, so nothing was written. "
            "Check that the key and the hand-ins are for the same assignment."
        )

    place = Path(os.path.abspath(place))
    stem = place.name if place.is_dir() else place.stem
    sheet = place.with_name(f"{stem}-marks.csv")
    overview = place.with_name(f"{stem}-overview.html")
    folder = place.with_name(f"{stem}-feedback")
    files = {sheet: reports.sheet(key, scripts), overview: reports.overview(key, marking)}
    for script in scripts:
        name = re.sub(r'[?*"<>|]', "_", script.entry.file)  # Windows forbids these
        files[(folder / name).with_suffix(".html")] = reports.feedback(key, script)
    write_unless_changed(files, overwrite)

    for script in scripts:
        for note in script.notes:
            print(printable(f"{script.entry.label}: {note}"))
    for stray in strays:
        print(printable(f"Nobody in the key: {stray}"))
    for remark in remarks:
        print(remark)
    print(f"Marked: {sum(script.marked is not None for script in scripts)} of {len(scripts)}")
    for script in scripts:
        if script.choices:
            print(printable(f"No total until you decide, from the overview: {script.entry.label}"))
    print(f"Marks: {sheet}\nFor you: {overview}\nFor each student: {folder}")


def printable(text: str) -> str:
    """A student chooses a file's name, which must not be able to command the terminal."""
    return "".join(c if c.isprintable() else "?" for c in text)
