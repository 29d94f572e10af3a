"""Building the package's wheel, with no network."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

NAME = "snl_helpers-0.1.0-py3-none-any.whl"
BUILD = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
LITTER = shutil.ignore_patterns("__pycache__", "js")
#: With a fixed date on its files, a wheel's bytes change only when the package does.
FIXED_DATE = {"SOURCE_DATE_EPOCH": "946684800"}


def run_python(job: str, arguments: list[str], folder: Path, **variables: str) -> None:
    """Run Python in a folder, showing what it prints only if it fails."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        raise ValueError(
            f"{done.stdout}\nCould not build {job}. Has `pip install -r requirements.txt` been run?"
        )


def build(root: Path) -> bytes:
    """It is built from a copy, since setuptools litters. Students get it, so it has no README."""
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        shutil.copytree(root / "snl_helpers", copy / "snl_helpers", ignore=LITTER)
        shutil.copy(root / "pyproject.toml", copy)
        (copy / "README.md").touch()
        run_python("the wheel", ["-c", BUILD], copy, **FIXED_DATE)
        return (copy / "dist" / NAME).read_bytes()
