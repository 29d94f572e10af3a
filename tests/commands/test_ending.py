"""Every command ends alike, on --help, on bad input and on Ctrl-C."""

import builtins
import importlib

import pytest
from lessons.sources import ROOT

#: For each command, arguments that it can parse but cannot act on.
BAD = {
    "class_boards": ["gone.csv", "out", "--seed", "s"],
    "mark": ["gone.csv", "in"],
    "sheets": ["out", "--kinds", "gone", "--seed", "s"],
    "solutions": ["gone.csv"],
    "student_copies": ["out", "gone.ipynb"],
    "pdf": ["gone"],
    "refresh": ["gone.ipynb"],
}
COMMANDS = [path.stem for path in sorted(ROOT.glob("book/*.py"))]


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command, capsys):
    module = importlib.import_module(command)
    with pytest.raises(SystemExit, match="0"):
        module.main(["--help"])
    assert module.__doc__ in " ".join(capsys.readouterr().out.split())


@pytest.mark.slow
@pytest.mark.parametrize("command", BAD)
def test_bad_input_gets_a_sentence(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="gone|No browser"):
        importlib.import_module(command).main(BAD[command])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_is_heard_even_while_the_work_is_imported(command, monkeypatch, capsys):
    module, load = importlib.import_module(command), builtins.__import__

    def interrupted(name, *others, **options):
        if name.startswith(("course.", "tools")):
            raise KeyboardInterrupt
        return load(name, *others, **options)

    monkeypatch.setattr(builtins, "__import__", interrupted)
    with pytest.raises(SystemExit, match="130"):
        module.main(BAD.get(command, []))
    assert capsys.readouterr().err.startswith("Stopped.")
