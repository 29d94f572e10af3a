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
from tools import edition, wheel
from tools.templating import render

from . import editions, lite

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
    is_own = address != f"{GITHUB}executablebooks/jupyter-book"
    # The repository has every solution, so an edition that holds any back never leads there.
    options["repository_url"] = address if is_own and not config.snl_hold_solutions else ""
    if not address.startswith((GITHUB, "https://bitbucket.org/")):
        options.setdefault("repository_provider", "gitlab")  # the theme refuses an unknown host


def _pip_line(app: Sphinx) -> str:
    options = app.config.html_theme_options
    return f"%pip install git+{options['repository_url']}@{options['repository_branch']}"


def _can_be_run(app: Sphinx, page: str) -> bool:
    """A lesson, whose first cell says what to install, or a notebook that a lecturer has added."""
    path = Path(app.env.doc2path(page))
    if page not in app.env.found_docs or path.suffix != ".ipynb":
        return False
    is_added = "/" in page and page in edition.teaching_pages()
    return is_added or _says_what_to_install(json.loads(path.read_bytes()))


def _says_what_to_install(notebook: dict[str, Any]) -> bool:
    return "install" in notebook["cells"][0]["metadata"].get("tags", [])


def add_links(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if app.builder.name != "html" or not _can_be_run(app, page):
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
    shutil.rmtree(site / "wheel", ignore_errors=True)
    (site / "wheel").mkdir()
    built = site / "wheel" / wheel.NAME
    built.write_bytes(wheel.build(root))

    pages = {}
    for page in sorted(app.env.found_docs):
        path = Path(app.env.doc2path(page))
        file = path.relative_to(root).as_posix()
        pages[file] = text = editions.published(app, page, path.read_text("utf-8"))
        if app.config.html_theme_options["repository_url"] and path.suffix == ".ipynb":
            notebook = json.loads(text)
            if _says_what_to_install(notebook):
                notebook["cells"][0]["source"] = INSTALL.format(line=_pip_line(app))
                text = json.dumps(notebook, indent=1)
        (site / "_sources" / file).parent.mkdir(parents=True, exist_ok=True)
        (site / "_sources" / file).write_text(text, "utf-8")
    lessons = [f"{page}.ipynb" for page in sorted(app.env.found_docs) if _can_be_run(app, page)]
    if app.config.snl_lite and lessons:
        lite.publish(root, lessons, pages, built, site / "lite")
    else:
        shutil.rmtree(site / "lite", ignore_errors=True)
