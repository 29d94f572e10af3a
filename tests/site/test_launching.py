"""The links under a lesson's title, and what they lead to, as a miniature book is rebuilt."""

import importlib
import re
import shutil
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from jupyter_book.config import PATH_YAML_DEFAULT
from lessons import sources
from miniature import Miniature
from sphinx.errors import ConfigError

RUN = {"Run in your browser": "lite/lab/index.html?path=first.ipynb"}
DOWNLOAD = {"Download the notebook": "_sources/first.ipynb"}


def lesson_saying(text):
    notebook = sources.read(sources.LESSONS[0])
    notebook.cells[1:] = [nbformat.v4.new_markdown_cell(f"# A lesson\n\n{text}")]
    return nbformat.writes(notebook)


def set_address(book, address):
    settings = (sources.ROOT / "_config.yml").read_text("utf-8")
    settings = settings.replace("execute_notebooks: cache", "execute_notebooks: 'off'")  # quicker
    book.write("_config.yml", re.sub(r"(?m)^  url:.*", f"  url: {address}", settings))


def links(book, page="first"):
    soup = BeautifulSoup((book.html / f"{page}.html").read_bytes(), "html.parser")
    return {link.text: link["href"] for link in soup.select("h1 + .snl-launch a")}


def downloaded(book):
    return sources.read(book.html / DOWNLOAD["Download the notebook"])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Miniature(tmp_path_factory.mktemp("launching"), lite=True)
    book.write("first.ipynb", lesson_saying("Some words."))
    book.write_notebook("second")
    set_address(book, '""')
    book.before = set(book.folder.iterdir())
    book.build()
    return book


@pytest.fixture
def book(built):
    return built.as_first_built()


def test_with_no_address_every_link_stays_in_the_site(book):
    assert links(book) == RUN | DOWNLOAD
    assert links(book, "second") == {}  # a notebook, but not a lesson
    assert not re.search("github.com|colab", (book.html / "first.html").read_text("utf-8"))
    assert downloaded(book) == sources.read(book.folder / "first.ipynb")


def test_the_build_leaves_no_litter(book):
    assert {path.name for path in set(book.folder.iterdir()) - book.before} == {"_build"}


def test_a_github_address_adds_colab_and_the_line_to_install(book):
    built = (book.html / "lite/digest.txt").stat().st_mtime_ns
    set_address(book, "https://github.com/someone/markov.git/")
    book.build()
    colab = "https://colab.research.google.com/github/someone/markov/blob/main/first.ipynb"
    assert links(book) == RUN | DOWNLOAD | {"Open in Colab": colab}
    notebook, source = downloaded(book), sources.read(book.folder / "first.ipynb")
    assert "\n%pip install git+https://github.com/someone/markov@main\n" in notebook.cells[0].source
    assert "git+https://github.com/someone/markov@main<" in (book.html / "first.html").read_text(
        "utf-8"
    )
    assert (notebook.cells[1:], notebook.metadata) == (source.cells[1:], source.metadata)
    assert (book.html / "lite/digest.txt").stat().st_mtime_ns == built  # it had no need to change


def test_another_host_has_no_colab_and_a_changed_package_reaches_both_wheels(book):
    set_address(book, "https://git.example.org/maths/year-2/markov")
    book.write("snl_helpers/edition.py", "EDITION = 'revised'\n")
    book.build()
    assert links(book) == RUN | DOWNLOAD
    assert (
        "git+https://git.example.org/maths/year-2/markov@main\n" in downloaded(book).cells[0].source
    )
    for folder in ("wheel", "lite/pypi"):
        [wheel] = book.html.glob(f"{folder}/*.whl")
        assert "revised" in zipfile.Path(wheel, "snl_helpers/edition.py").read_text("utf-8")


def test_turning_lite_off_takes_away_the_copy_and_its_link(book):
    book.build(SNL_LITE="0")
    assert links(book) == DOWNLOAD
    assert not (book.html / "lite").exists()


@pytest.fixture
def launch(monkeypatch):
    monkeypatch.syspath_prepend(sources.ROOT / "book")
    return importlib.import_module("snl_site.launch")


def test_a_changed_lesson_replaces_the_lite_copy(launch, monkeypatch, tmp_path):
    folder, lesson, wheel = tmp_path / "lite", tmp_path / "a.ipynb", tmp_path / "a.whl"

    def copy_only(job, arguments, source):
        shutil.copytree(source / "files", folder)

    monkeypatch.setattr(launch.lite, "run_python", copy_only)
    wheel.touch()
    for words in ("Old words.", "New words."):
        pages = {lesson.name: lesson_saying(words)}
        launch.lite.publish(tmp_path, [lesson.name], pages, wheel, folder)
        assert words in sources.markdown(sources.read(folder / lesson.name))


def checked(launch, address):
    config = SimpleNamespace(html_theme_options={"repository_url": address}, snl_hold_solutions=[])
    launch.check_address(None, config)
    return config.html_theme_options["repository_url"]


def test_a_blank_address_and_jupyter_books_default_count_as_none(launch):
    default = yaml.safe_load(PATH_YAML_DEFAULT.read_bytes())["repository"]["url"]
    assert [checked(launch, address) for address in (None, default)] == ["", ""]


@pytest.mark.parametrize("address", ["git@github.com:a/b.git", "github.com/a/b", "https://a.org"])
def test_what_is_not_a_repositorys_web_address_is_refused(launch, address):
    with pytest.raises(ConfigError, match="https://github.com/OWNER/NAME"):
        checked(launch, address)
