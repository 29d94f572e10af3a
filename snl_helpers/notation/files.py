"""Reading a text file however it was saved, and writing a board without loss."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..saving import write_files

MAX_BYTES = 8_000_000
DOCUMENTS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".docx", ".pdf")
WRITTEN = ('# name: "', '{\n "name": "')  # how a written board that has a name begins


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows' Western encoding."""
    from bs4 import UnicodeDammit  # slow to import, and few programs read a file

    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"{path} is past the limit of {MAX_BYTES:,} bytes. Check that it is the right file. "
            "A huge board can be made in code, as Board(size, jumps)."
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


def write(path: Path, size: int, jumps: Mapping[int, int], name: str, overwrite: bool) -> None:
    if path.suffix.lower() in DOCUMENTS:
        raise ValueError(
            f"A board cannot be written as {path.suffix}. End the name in .csv, which a "
            "spreadsheet opens too, or in .json."
        )
    if path.suffix.lower() == ".json":
        named = {"name": name} if name else {}
        text = json.dumps({**named, "size": size, "jumps": dict(jumps)}, indent=1) + "\n"
    else:
        # With these escaped, a spreadsheet sees the name as one cell, and never as a formula.
        quoted = json.dumps(name).replace(",", "\\u002c").replace(";", "\\u003b")
        rows = [f"size,{size}", "start,end", *(f"{a},{b}" for a, b in jumps.items())]
        if name:
            rows.insert(0, f"# name: {quoted}")
        text = "\n".join(rows) + "\n"
    if len(text) > MAX_BYTES:
        raise ValueError(f"This board is over the limit of {MAX_BYTES:,} bytes. Keep it as code.")
    try:
        write_files({path.resolve() if overwrite else path: text.encode("ascii")}, overwrite)
    except FileExistsError:
        raise FileExistsError(
            f"{path} already exists. Choose another name, or pass overwrite=True to replace it."
        ) from None
