"""Setting and marking a class of 150, by the commands that a lecturer types."""

import csv
import json
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from timing import shown, timed

BOOK = Path(__file__).parents[2] / "book"
STUDENTS = 150
PICTURE = 300_000  # characters, as a notebook's figures might take


def marking():
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)

        def run(script, *arguments):
            command = [sys.executable, BOOK / script, *arguments, "--overwrite"]
            subprocess.run(command, cwd=place, check=True, stdout=subprocess.DEVNULL)

        rows = [f"Aaa Bbb{chr(97 + k % 26)},{100000 + k}" for k in range(STUDENTS)]
        (place / "class.csv").write_text("\n".join(["Name,ID", *rows]))
        setting = timed(lambda: run("class_boards.py", "class.csv", "boards", "--seed", "x"))[1]

        # Every answer is wrong, which is the slowest case: each slip must be tried.
        picture = {"image/png": random.Random(1).randbytes(PICTURE // 2).hex()}
        text = [f"Answer to question {n} recorded: -1.0\n" for n in range(1, 6)]
        with zipfile.ZipFile(place / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for k, path in enumerate(sorted((place / "boards").glob("*.ipynb"))):
                notebook = json.loads(path.read_bytes())
                notebook["cells"][-2]["outputs"] = [{"text": text}, {"data": picture}]
                archive.writestr(f"sheet ({k}).ipynb", json.dumps(notebook))
        seconds = timed(lambda: run("mark.py", "boards-answer-key.csv", "in.zip"))[1]
        with (place / "in-marks.csv").open(encoding="utf-8-sig") as file:
            notes = [row["Note"] for row in csv.DictReader(file)]
        if notes != [""] * STUDENTS:
            sys.exit(f"Not every hand-in was marked: {set(notes)}")
    print(f"| Setting {STUDENTS} boards | {shown(setting)} | | | |")
    print(f"| Marking a zip of {STUDENTS}, with every answer wrong | {shown(seconds)} | | | |")
