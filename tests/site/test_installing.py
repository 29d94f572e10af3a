"""The package away from the checkout, installed as a reader would install it, with no network."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from lessons import sources
from lessons.sources import LESSONS, ROOT

LEFT_OUT = {"__pycache__", "js"}  # the scripts are installed as their bundles
#: Run in the kernel after the lesson, since the checkout's own copy is installed too.
WHERE = """
import pathlib, sys, snl_helpers
homes = {pathlib.Path(module.__file__).is_relative_to(%r)
         for name, module in sys.modules.items() if name.startswith("snl_helpers")}
assert homes == {True}, snl_helpers.__file__
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, errors="replace", timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(package):
    found = (path for path in package.rglob("*") if not LEFT_OUT & set(path.parts))
    return {path.relative_to(package).as_posix() for path in found}


@pytest.fixture
def wheel(site):
    [wheel] = site.glob("wheel/*.whl")
    return wheel


@pytest.fixture
def git_url(tmp_path):
    """A repository of what `git add` would take from the checkout."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This needs git, and a git checkout.")
    folder = tmp_path / "repository"
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=no"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Add the book"]):
        call(*git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def install(source, tmp_path):
    """Install into a new folder, check that no file is left out, and return the folder."""
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-cache-dir"]
    call(*pip, "--no-build-isolation", "--target", target, source, cwd=tmp_path)
    assert files(target / "snl_helpers") == files(ROOT / "snl_helpers")
    return target


def test_the_package_installs_from_a_git_url(git_url, tmp_path):
    target = install(git_url, tmp_path)
    code = "import matplotlib.style; matplotlib.style.use('snl_helpers.book')" + WHERE % str(target)
    call(sys.executable, "-c", code, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(target)})


def test_a_downloaded_lesson_runs_elsewhere_on_the_wheel(site, wheel, tmp_path):
    target, desk = install(wheel, tmp_path), tmp_path / "my work"
    desk.mkdir()
    notebook = sources.opening(site / "_sources" / "notebooks" / LESSONS[0].name)
    notebook.cells.append(nbformat.v4.new_code_cell(WHERE % str(target)))
    nbformat.write(notebook, desk / "lesson.ipynb")
    execute = "from nbclient.cli import main; main()"
    variables = os.environ | {"PYTHONPATH": str(target)}
    call(sys.executable, "-c", execute, "lesson.ipynb", cwd=desk, env=variables)


def test_the_lessons_and_the_manual_name_the_wheel_that_is_built(site, wheel):
    texts = {path.name: sources.read(path).cells[0].source for path in LESSONS}
    texts["running.md"] = (ROOT / "book/running.md").read_text("utf-8")
    named = {name: set(re.findall(r"[\w.-]+\.whl", text)) for name, text in texts.items()}
    assert named == dict.fromkeys(texts, {wheel.name})
    [link] = re.findall(r'href="([^"]+\.whl)"', (site / "book/running.html").read_text("utf-8"))
    assert (site / "book" / link).samefile(wheel)
