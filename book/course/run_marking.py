"""Marking from end to end: read the key and hand-ins, write the reports, and say what is odd."""

import os
import re
from pathlib import Path

from .files import write_unless_changed
from .issuing.key_checks import checked_key
from .marking import feedback, reports
from .marking.handins import handed_in
from .marking.scripts import Marking, mark_class
from .marking.senders import Senders, is_record
from .marking.verdicts import FULL
from .marking.work import read_work
from .questions.task import Task
from .returning import parcels, upload


def mark(
    key_path: Path,
    place: Path,
    own: list[Task],
    overwrite: bool,
    export: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
) -> None:
    """`export` is the platform's gradebook, in which `column` is to be filled."""
    key = checked_key(key_path, own)
    gradebook = export and upload.open_gradebook(export, column, out_of, FULL * len(key.tasks))
    records = {}
    works = []
    for hand_in in handed_in(place):
        work = read_work(hand_in)
        if is_record(hand_in.path):
            records[hand_in.path] = hand_in.data
        if work.typed or hand_in.path not in records:
            works.append(work)
    scripts, strays, remarks = mark_class(key, works, Senders(records))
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
    for_platform = {}
    left: list[str] = []
    if gradebook:
        path = place.with_name(f"{stem}-upload.csv")
        if path.exists() and path.samefile(gradebook.export.path):
            raise ValueError(f"The file to upload would replace the export, {path}. Rename that.")
        for_platform[path], left, sent, scripts = upload.filled(gradebook, scripts)
        if parcel := parcels.parcel(key, sent, handed_in(place)):
            for_platform[place.with_name(f"{stem}-feedback.zip")] = parcels.zipped(parcel)
    marking = Marking(scripts, strays, remarks)
    files = {sheet: reports.sheet(key, scripts), overview: reports.overview(key, marking, left)}
    for script in scripts:
        name = re.sub(r'[?*"<>|]', "_", script.entry.file)  # Windows forbids these
        files[(folder / name).with_suffix(".html")] = feedback.page(key, script)
    write_unless_changed(files | for_platform, overwrite)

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
    for line in left:
        print(printable(line))
    print(f"Marks: {sheet}\nFor you: {overview}\nFor each student: {folder}")
    for path in (place.with_name(f"{stem}-upload.csv"), place.with_name(f"{stem}-feedback.zip")):
        if path in for_platform:
            print(f"For the platform: {path}")
        elif path.exists():
            print(f"From an earlier run, and not to be uploaded: {path}")


def printable(text: str) -> str:
    """A student chooses a file's name, which must not be able to command the terminal."""
    return "".join(c if c.isprintable() else "?" for c in text)
