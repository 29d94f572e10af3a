"""Reading a text file however it was saved, and writing files whole or not at all."""

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from . import limits


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows' Western encoding."""
    from bs4 import UnicodeDammit  # slow to import, and few programs read a file

    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise ValueError(
            f"{path} is past the limit of {limits.FILE_BYTES:,} bytes. Check that it is the right "
            "file. A huge board can be made in code, as Board(size, jumps)."
        )
    text = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise ValueError(
            f"{path} is not a text file that can be read. If it is a workbook or a document, "
            "save it as CSV or plain text, in UTF-8."
        )
    return text


def refuse_documents(text: str) -> None:
    """Rich text and some PDFs are made of plain characters, most of which are their markup."""
    if text.startswith(("{\\rtf", "%PDF", "PK\3\4")):
        raise ValueError("This is a document or a workbook: save it as CSV or plain text.")


def write_files(files: Mapping[Path, bytes], overwrite: bool) -> None:
    """Draft every file beside its place, and only then put each in its place, in order.

    A file that is replaced keeps its permissions. An OSError names the file that it stopped at.
    """
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in files}
    try:
        for path, draft in drafts.items():
            with draft.open("wb") as file:
                if path.is_file():
                    shutil.copymode(path, draft)
                file.write(files[path])
        for path, draft in drafts.items():
            if not overwrite:
                path.touch(exist_ok=False)  # takes the name, or fails if another file has it
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()
