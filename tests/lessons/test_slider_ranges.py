"""Every slider at the corners of its live ranges, drawn after its lesson's names are rebound.

nbval sees only a slider's opening frame, and only at the moment when its cell runs.
"""

import itertools
import re
import warnings
from typing import NamedTuple

import matplotlib
import pytest
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.text import Text

import snl_helpers as snl

from . import sources
from .running import run

pytestmark = pytest.mark.slow


class Frame(NamedTuple):
    pixels: bytes
    limits: list
    clipped: list
    words: list


class Survey(NamedTuple):
    name: str
    slider: snl.Slider
    corners: dict  # {values, in the order of the controls: Frame}
    opening: Frame


def clipped(figure):
    """The titles, labels and legends that reach over the figure's edge."""
    parts = [(text.get_text(), text) for text in figure.texts]
    parts += [("legend", legend) for legend in figure.findobj(Legend)]
    for ax in figure.findobj(Axes):
        titles = [ax.title, ax._left_title, ax._right_title]
        parts += [(text.get_text(), text) for text in [*titles, *ax.texts]]
        if ax.axison:
            parts += [("x labels", ax.xaxis), ("y labels", ax.yaxis)]
    room = figure.bbox.padded(1)
    boxes = [(name, part.get_tightbbox()) for name, part in parts if name and part.get_visible()]
    return [
        name
        for name, box in boxes
        if box and box.width and not (room.contains(*box.min) and room.contains(*box.max))
    ]


def draw(slider, values):
    try:
        with warnings.catch_warnings(action="error"):
            pixels = slider.frame(**values).tobytes()
    except Exception as error:
        error.add_note(f"Raised by {slider.draw.__name__} at {values or 'its opening values'}.")
        raise
    limits = [(ax.get_xlim(), ax.get_ylim()) for ax in slider.figure.axes if ax.axison]
    words = [text.get_text() for text in slider.figure.findobj(Text)]
    return Frame(pixels, limits, clipped(slider.figure), words)


def survey(slider):
    ends = [(control.values[0], control.values[-1]) for control in slider.controls.values()]
    corners = {
        values: draw(slider, dict(zip(slider.controls, values, strict=True)))
        for values in itertools.product(*ends)
    }
    name = f"{slider.draw.__name__}({', '.join(slider.controls)})"
    return Survey(name, slider, corners, opening=draw(slider, {}))


def idle_controls(found):
    """The controls whose two ends give the same picture, wherever the others stand."""
    idle = []
    for k, (name, control) in enumerate(found.slider.controls.items()):
        first, last = (
            [frame.pixels for values, frame in found.corners.items() if values[k] == end]
            for end in (control.values[0], control.values[-1])
        )
        if first == last:
            idle.append(name)
    return idle


@pytest.fixture(scope="module", params=sources.mentioning("Slider("), ids=sources.name)
def surveys(request):
    """A survey of each slider in a notebook. An error or warning in any frame is raised here."""
    notebook = run(request.param)
    assert notebook.sliders, "The notebook mentions a Slider, but makes none."
    with matplotlib.rc_context(notebook.style):
        return [survey(slider) for slider in notebook.sliders]


def test_each_control_changes_the_picture(surveys):
    assert [(found.name, control) for found in surveys for control in idle_controls(found)] == []


def test_axis_limits_hold_still(surveys):
    for found in surveys:
        for values, frame in found.corners.items():
            assert frame.limits == found.opening.limits, f"{found.name} at {values}"


def test_nothing_is_cut_off_by_the_edge(surveys):
    cut = [
        f"{found.name} at {values}: {frame.clipped}"
        for found in surveys
        for values, frame in [*found.corners.items(), ("its opening values", found.opening)]
        if frame.clipped
    ]
    assert not cut, "\n".join(cut)


#: Such as "-0.0000", "1 squares" and "leads by 0.0000".
CLUMSY = r"[-−]0\.0+(?!\d)|(?<![\d.,])1 (?:square|turn|side|roll|throw|piece|game)s|by 0\.0+(?!\d)"


def test_titles_read_well_at_the_ends(surveys):
    frames = [frame for found in surveys for frame in [*found.corners.values(), found.opening]]
    assert [text for frame in frames for text in frame.words if re.search(CLUMSY, text)] == []


def test_the_opening_frame_is_still_the_same(surveys):
    changed = [s.name for s in surveys if s.opening.pixels != s.slider.still.tobytes()]
    assert not changed, "A frame leaves a trace on the next."


def test_a_survey_sees_the_faults_of_a_bad_slider():
    def bad(ax, n, unused):
        ax.plot([0, n])
        ax.set_title("wide " * n)

    found = survey(snl.Slider(bad, figsize=(2, 2), n=[1, 20], unused=[0, 1]))
    assert idle_controls(found) == ["unused"]
    assert found.corners[20, 0].limits != found.opening.limits
    assert found.corners[20, 0].clipped == ["wide " * 20]
    assert found.corners[1, 0].clipped == []


def test_a_warning_at_the_end_of_a_range_is_an_error():
    slider = snl.Slider(lambda ax, n: ax.set_xlim(n, 1), figsize=(2, 2), n=[0, 1])
    with pytest.raises(UserWarning, match="identical"):
        survey(slider)
