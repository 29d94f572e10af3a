"""Building the book, and listing the pages that it should have."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lessons.sources import NOTEBOOKS, ROOT
from sphinx_external_toc.parsing import parse_toc_yaml

#: What the `jupyter-book` command runs. This way it need not be on the PATH, and it can collect
#: garbage less often, which is a fifth of a small build's time.
MAIN = "import gc; gc.set_threshold(100_000); from jupyter_book.cli.main import main; main()"
JUPYTER_BOOK = [sys.executable, "-c", MAIN]

#: The notebooks by page name, as in "book/welcome".
NOTEBOOK_OF = {path.relative_to(ROOT).with_suffix("").as_posix(): path for path in NOTEBOOKS}
_LISTED = [Path(name).with_suffix("").as_posix() for name in parse_toc_yaml(ROOT / "_toc.yml")]
PAGES = sorted({*NOTEBOOK_OF, *_LISTED, "search", "genindex"})


class Build:
    """`jupyter-book build .`, running in the background. SNL_SITE may name its output folder."""

    def __init__(self):
        output = Path(os.environ.get("SNL_SITE") or ROOT).resolve()
        options = [] if output == ROOT else ["--path-output", output]
        self.html = output / "_build" / "html"
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
        self.process = subprocess.Popen(
            [*JUPYTER_BOOK, "build", ".", *options], cwd=ROOT, stdout=self.log, stderr=self.log
        )

    def finish(self):
        """Wait for the build, and return the folder that holds the site."""
        code = self.process.wait(timeout=3600)
        self.log.seek(0)
        assert code == 0, f"The build failed:\n{self.log.read().decode(errors='replace')[-6000:]}"
        return self.html

    def stop(self):
        self.process.terminate()
        self.process.wait()
        self.log.close()
