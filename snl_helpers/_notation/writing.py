"""Writing a board to a file, without loss."""

import json
from collections.abc import Mapping
from pathlib import Path

from .._base import limits
from .._base.files import write_files

DOCUMENTS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".docx", ".pdf")
WRITTEN = ('# name: "', '{\n "name": "')  # how a written board that has a name begins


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
    if len(text) > limits.FILE_BYTES:
        raise ValueError(
            f"This board is over the limit of {limits.FILE_BYTES:,} bytes. Keep it as code."
        )
    try:
        write_files({path.resolve() if overwrite else path: text.encode("ascii")}, overwrite)
    except FileExistsError:
        raise FileExistsError(
            f"{path} already exists. Choose another name, or pass overwrite=True to replace it."
        ) from None
