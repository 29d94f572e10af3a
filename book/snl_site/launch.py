"""The ways from a lesson's page to a kernel: JupyterLite, a download and Colab."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from tools.templating import render

from . import lite, wheel

GITHUB = "https://github.com/"
COLAB = "https://colab.research.google.com/github/"
INSTALL = """\
**Before you run this notebook,** install the book's package. In Colab or a bare Jupyter, \
run this in a new cell:

```
{line}
```"""


def check_address(app: Sphinx, config: Config) -> None:
    """Tidy `repository: url:`, which Jupyter Book hands on as an option of the theme."""
    options = config.html_theme_options
    address = str(options.get("repository_url") or "").rstrip("/").removesuffix(".git")
    if address and not re.fullmatch(r"https?://[\w.:-]+(/[\w.~-]+){2,}", address):
        raise ConfigError(
            f"In _config.yml, the repository's url is {address!r}. "
            f"Leave it empty, or write it as {GITHUB}OWNER/NAME."
        )
    # Jupyter Book puts its own address in place of a missing one.
    options["repository_url"] = (
        "" if address == f"{GITHUB}executablebooks/jupyter-book" else address
    )
    if not address.startswith((GITHUB, "https://bitbucket.org/")):
        options.setdefault("repository_provider", "gitlab")  # the theme refuses an unknown host


def _pip_line(app: Sphinx) -> str:
    options = app.config.html_theme_options
    return f"%pip install git+{options['repository_url']}@{options['repository_branch']}"


def _lesson(app: Sphinx, page: str) -> dict[str, Any] | None:
    """A page's notebook, if it is a lesson: one whose first cell says what to install."""
    path = Path(app.env.doc2path(page))
    if page not in app.env.found_docs or path.suffix != ".ipynb":
        return None
    notebook: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return notebook if "install" in notebook["cells"][0]["metadata"].get("tags", []) else None


def add_links(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if app.builder.name != "html" or not _lesson(app, page):
        return
    options, file = app.config.html_theme_options, quote(f"{page}.ipynb")
    lab = context["pathto"]("lite/lab/index.html", True)
    name = options["repository_url"].removeprefix(GITHUB)
    colab = f"{COLAB}{name}/blob/{options['repository_branch']}/{file}"
    line = render(
        "snl_site/markup/launch.html",
        lite=app.config.snl_lite and f"{lab}?path={file}",
        download=context["pathto"](f"_sources/{file}", True),
        colab=options["repository_url"].startswith(GITHUB) and colab,
        pip_line=_pip_line(app),
    )
    context["body"] = context["body"].replace("</h1>", f"</h1>\n{line}", 1)


def publish(app: Sphinx, error: Exception | None) -> None:
    """Write what the links lead to."""
    if error or app.builder.name != "html":
        return
    root, site = Path(app.srcdir), Path(app.outdir)
    address = app.config.html_theme_options["repository_url"]
    pages = sorted(app.env.found_docs)
    lessons = {f"{page}.ipynb": notebook for page in pages if (notebook := _lesson(app, page))}
    for file, notebook in lessons.items():
        download = site / "_sources" / file
        if address:
            notebook["cells"][0]["source"] = INSTALL.format(line=_pip_line(app))
            download.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
        else:
            shutil.copyfile(root / file, download)
    built = wheel.publish(root, site / "wheel")
    if app.config.snl_lite and lessons:
        lite.publish(root, list(lessons), built, site / "lite")
    else:
        shutil.rmtree(site / "lite", ignore_errors=True)
