"""The files that were handed in, from a folder or a zip. Nothing is unpacked on to the disk."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from .senders import is_record, is_typed

MAX_FILES = 20_000
MAX_NOTEBOOK = 30_000_000  # bytes, also for a student's own zip
MAX_TOTAL = 2_000_000_000  # bytes, once unpacked
NO_NOTEBOOK = "is not a notebook"
TOO_DEEP = "is a zip inside a zip, and was not opened"
TOO_LARGE = f"is past the limit of {MAX_NOTEBOOK:,} bytes"
DAMAGED = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)

#: A file's path within what was handed in, and the way to open it.
Listed = tuple[str, Callable[[], IO[bytes]]]


class HandIn(NamedTuple):
    """The bytes of what may be a notebook or a platform's record, or else the file's problem."""

    path: str
    data: bytes = b""
    problem: str = ""


def handed_in(place: Path) -> Iterator[HandIn]:
    """Every file but the litter of systems and of Jupyter. A student's own zip is looked into."""
    total = 0
    for count, hand_in in enumerate(_everything(place), 1):
        total += len(hand_in.data)
        if count > MAX_FILES or total > MAX_TOTAL:
            raise ValueError(
                f"{place} is past the limit of {MAX_FILES:,} files or {MAX_TOTAL:,} bytes. "
                "Check that it is the right one, or mark it in parts."
            )
        yield hand_in


def _everything(place: Path) -> Iterator[HandIn]:
    if place.is_dir():
        files = (path for path in sorted(place.rglob("*")) if path.is_file())
        listed = [(path.relative_to(place).as_posix(), partial(_opened, path)) for path in files]
        yield from _read_all(list(listed), look_inside=True)
        return
    if not place.exists():
        raise ValueError(f"There is no {place}. Give the folder or the zip of hand-ins.")
    try:
        archive = zipfile.ZipFile(place)
    except DAMAGED:
        raise ValueError(
            f"{place} is not a zip that can be read. Download it again, or give a folder."
        ) from None
    with archive:
        yield from _read_all(_members(archive, ""), look_inside=True)


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(archive: zipfile.ZipFile, prefix: str) -> list[Listed]:
    files = sorted(
        (each for each in archive.infolist() if not each.is_dir()), key=lambda f: f.filename
    )
    return [
        (prefix + each.filename.replace("\\", "/"), partial(archive.open, each)) for each in files
    ]


def _is_litter(path: str) -> bool:
    parts = PurePosixPath(path).parts
    hidden = any(part.startswith(".") and part != ".." for part in parts)
    return hidden or "__MACOSX" in parts


def _read_all(files: list[Listed], look_inside: bool) -> Iterator[HandIn]:
    for path, opener in files:
        if _is_litter(path):
            continue
        name = PurePosixPath(path).name.lower()
        is_zip = look_inside and name.endswith(".zip")
        try:
            with opener() as file:
                data = file.read(16)
                # A notebook is JSON, which opens with a brace, whatever the file is called.
                wanted = (
                    is_zip or b"{" in data or ".ipynb" in name or is_record(path) or is_typed(path)
                )
                data += file.read(MAX_NOTEBOOK + 1) if wanted else b""
            if name.endswith(".zip") and not is_zip:
                yield HandIn(path, problem=TOO_DEEP)
            elif not wanted:
                yield HandIn(path, problem=NO_NOTEBOOK)
            elif len(data) > MAX_NOTEBOOK:
                yield HandIn(path, problem=TOO_LARGE)
            elif is_zip:
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    yield from _read_all(_members(archive, f"{path}/"), look_inside=False)
            else:
                yield HandIn(path, data)
        except DAMAGED:
            yield HandIn(path, problem="is damaged or locked")
