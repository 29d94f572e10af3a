"""Feedback as one zip, in which Moodle or Canvas can tell whose each file is.

Each file goes back to the account that sent the notebook that was marked, and to no other.
"""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import PurePosixPath

from ..issuing.key import Key
from ..marking import feedback
from ..marking.handins import HandIn
from ..marking.scripts import Script
from ..marking.senders import ANONYMOUS, CANVAS, MOODLE
from ..marking.work import is_feedback


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same zip."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _with_cell_on_top(data: bytes, markdown: str) -> bytes:
    """The notebook with this feedback, in place of any that it went back with before."""
    notebook = json.loads(data)
    own = [each for each in notebook["cells"] if not is_feedback(each)]
    cell = {"cell_type": "markdown", "metadata": {}, "source": markdown}
    if ids := [each["id"] for each in own if "id" in each]:
        cell["id"] = next(id for n in count(1) if (id := f"feedback-{n}") not in ids)
    notebook["cells"] = [cell, *own]
    return json.dumps(notebook, indent=1).encode()


def parcel(key: Key, scripts: list[Script], hand_ins: Iterable[HandIn]) -> dict[str, bytes]:
    """The files of the zip: none, if the hand-ins came from elsewhere."""
    settled = [(s, s.marked.claim) for s in scripts if s.marked and not s.why_no_mark]
    accounts = [claim.account for _, claim in settled]
    files = {}
    notebooks = {}
    for script, claim in settled:
        platform, _, account = claim.account.partition(" ")
        if accounts.count(claim.account) > 1:
            continue
        for part in PurePosixPath(claim.work.path).parts:
            if platform == "Moodle" and (found := MOODLE.match(part)) and found[2] == account:
                folder = f"{found[1].replace('_', ' ')}_{account}_assignsubmission_file_"
                files[f"{folder}/feedback.html"] = feedback.page(key, script)
                break
            found = ANONYMOUS.match(part) or CANVAS.match(part)
            if platform == "Canvas" and found and found.groups()[-1] == account:
                # Canvas gives the student this file under the name of their own.
                if part.lower().endswith(".zip"):
                    files[part] = zipped({"feedback.html": feedback.page(key, script)})
                else:
                    notebooks[claim.work.path] = part, script
                break
    for hand_in in hand_ins if notebooks else ():
        if hand_in.path in notebooks:
            name, script = notebooks[hand_in.path]
            files[name] = _with_cell_on_top(hand_in.data, feedback.markdown(key, script))
    return files
