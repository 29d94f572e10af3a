from types import SimpleNamespace

import IPython.display
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from snl_helpers._base import site_build
from snl_helpers._classroom.question import box


@pytest.fixture
def ax():
    """Axes that can be drawn without pyplot or a screen."""
    return FigureCanvasAgg(Figure(figsize=(5, 5), dpi=60)).figure.subplots()


@pytest.fixture
def outputs(monkeypatch):
    """What a cell would display in a live kernel, as a list of {MIME type: content}."""
    shown = []
    monkeypatch.delenv(site_build.BUILD_VARIABLE, raising=False)

    def display(bundle, raw, **options):
        place = len(shown)
        shown.append(bundle)
        return SimpleNamespace(update=lambda bundle, **options: shown.__setitem__(place, bundle))

    for module in (IPython.display, box):
        monkeypatch.setattr(module, "display", display)
    return shown


@pytest.fixture
def site_outputs(outputs, monkeypatch):
    """The same, while the book is being built."""
    monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    return outputs
