"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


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
