"""One declaration gives a live widget, frames for the site, and a still."""

import base64
import io
import json

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import snl_helpers as snl
from snl_helpers._base import site_build
from snl_helpers._classroom import frontend, toolbar

from ..support import Page


def paint(ax, red, blue):
    """A frame whose colour tells which values drew it."""
    ax.set(facecolor=(red / 255, 0, blue / 255), xticks=[], yticks=[])


def painted(picture):
    """The (red, blue) that drew a picture, given as an image, bytes or base64."""
    if isinstance(picture, str):
        picture = base64.b64decode(picture)
    if not isinstance(picture, Image.Image):
        picture = Image.open(io.BytesIO(picture))
    return picture.convert("RGB").getpixel((picture.width // 2, picture.height // 2))[::2]


@pytest.fixture
def slider():
    red = snl.Control("redness", range(0, 201, 50), start=100, site=[0, 100, 200])
    return snl.Slider(paint, alt="A patch of colour.", figsize=(1, 1), red=red, blue=[40, 240])


def test_a_frame_takes_opening_values_for_those_left_out(slider):
    assert painted(slider.frame(red=0, blue=240)) == (0, 240)
    assert painted(slider.frame(blue=240)) == (100, 240)
    assert painted(slider.still) == (100, 40)


def test_a_frame_keeps_nothing_of_the_last():
    slider = snl.Slider(lambda ax, n: ax.plot([0, n, 1]), figsize=(2, 2), n=[1, 2])
    first = slider.frame(n=1).tobytes()
    assert slider.frame(n=2).tobytes() != first
    assert slider.frame(n=1).tobytes() == first


def test_panels_are_stacked_in_proportion():
    given = []
    snl.Slider(lambda axes, n: given.extend(axes), panels=[2, 1], n=[1, 2])
    upper, lower = (ax.get_position() for ax in given)
    assert upper.y0 > lower.y1
    assert upper.height == pytest.approx(2 * lower.height, rel=0.01)


def test_each_live_slider_redraws_the_picture(slider):
    red, blue, _, picture = slider.widget().children
    assert (red.description, painted(picture.value)) == ("redness", (100, 40))
    red.value = 150
    assert painted(picture.value) == (150, 40)
    blue.value = 240
    assert painted(picture.value) == (150, 240)


def test_a_live_error_is_shown_until_the_slider_moves_on():
    def draw(ax, n):
        if n == 2:
            raise ValueError("<b>two</b>")

    control, problem, _ = snl.Slider(draw, figsize=(1, 1), n=[1, 2, 3]).widget().children
    control.value = 2
    assert "<b>two</b>" in Page(problem.value).text
    control.value = 3
    assert problem.value == ""


def test_a_kernel_gets_a_widget_with_a_still_and_words_to_fall_back_on(slider, outputs):
    slider._ipython_display_()
    live, still = outputs
    assert list(live) == [frontend.WIDGET_VIEW, "text/plain"]  # VS Code needs a second type
    assert painted(still["image/png"]) == (100, 40)
    assert still["image/png"] in still["text/html"]
    assert "A patch of colour." in still["text/plain"]


def test_a_heat_map_keeps_every_colour(outputs, monkeypatch):
    shades = np.random.default_rng(1).random((40, 40, 3))
    slider = snl.Slider(lambda ax, n: ax.imshow(shades), figsize=(1, 1), n=[1, 2])
    slider._ipython_display_()
    monkeypatch.setenv(site_build.BUILD_VARIABLE, "1")
    slider._ipython_display_()
    _, still, site = outputs
    stored = [still["image/png"], json.loads(Page(site["text/html"]).text)["frames"][0]]
    assert len(slider.still.getcolors(10_000)) > 256
    for data in [*map(base64.b64decode, stored), slider.widget().children[-1].value]:
        assert Image.open(io.BytesIO(data)).convert("RGB").tobytes() == slider.still.tobytes()


def test_the_site_gets_a_frame_for_each_combination_in_order(slider, site_outputs):
    slider._ipython_display_()
    site = json.loads(Page(site_outputs[0]["text/html"]).text)
    assert site["controls"] == [
        {"label": "redness", "values": ["0", "100", "200"], "start": 1},
        {"label": "blue", "values": ["40", "240"], "start": 0},
    ]
    expected = [(red, blue) for red in (0, 100, 200) for blue in (40, 240)]
    assert [painted(frame) for frame in site["frames"]] == expected


@pytest.mark.parametrize("side", ["bottom", "top"])
def test_the_sites_frames_have_their_words_where_a_kernel_puts_them(site_outputs, side):
    def draw(ax, n):
        ax.set(xlabel="turns", ylabel="chance", title=f"n = {n}")
        ax.xaxis.set_ticks_position(side)

    slider = snl.Slider(draw, figsize=(2, 2), n=[1, 2])
    live = [slider.frame(n=n).tobytes() for n in (1, 2)]
    slider._ipython_display_()
    frames = json.loads(Page(site_outputs[0]["text/html"]).text)["frames"]
    assert [Image.open(io.BytesIO(base64.b64decode(f))).tobytes() for f in frames] == live


def test_too_many_frames_for_the_site(site_outputs):
    slider = snl.Slider(paint, figsize=(1, 1), red=range(20), blue=range(20))
    with pytest.raises(ValueError, match="400 pictures.*site="):
        slider._ipython_display_()


def test_numpy_values_reach_the_drawing_as_python_numbers():
    control = snl.Control("n", np.arange(3), start=np.int64(1))
    assert {type(value) for value in [*control.values, control.start]} == {int}


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: snl.Control("n", [1]), ValueError, "two or more"),
        (lambda: snl.Control("n", [1, 1]), ValueError, "all different"),
        (lambda: snl.Control("n", 5), TypeError, "range or a list, not 5"),
        (lambda: snl.Control("n", [1, 2], start=3), ValueError, "cannot start on 3"),
        (lambda: snl.Control("n", [1, 2], site=[1, 9]), ValueError, r"site values \{9\}"),
        (lambda: snl.Slider(paint), ValueError, "number of sliders"),
        (lambda: snl.Slider(paint, green=[1, 2]), TypeError, r"draw\(ax, green\)"),
    ],
)
def test_refusals(make, error, message):
    with pytest.raises(error, match=message):
        make()


def with_log_scale(ax, k):
    ax.plot([1, 10**k])
    if k == 2:
        ax.set(yscale="log", title="logarithmic", xticks=[0, 1], xlim=(1, 0))
        ax.legend(["a line"])


def with_words(ax, k):
    ax.bar([f"die {k}", "coin"], [k, 1])


def with_a_twin(ax, k):
    ax.twinx().plot([0, k])


@pytest.mark.slow
@pytest.mark.parametrize("draw", [with_log_scale, with_words, with_a_twin])
def test_a_frame_keeps_nothing_from_the_one_before(draw):
    slider = snl.Slider(draw, k=[1, 2, 3])
    slider.frame(k=2)
    assert slider.frame(k=1) == slider.still
    assert len(slider.figure.axes) <= 2


def test_a_range_of_floats_can_start_on_a_value_as_it_is_written():
    control = snl.Control("p", np.arange(0, 1, 0.1), start=0.3, site=[0, 0.3, 0.7])
    assert (control.start, control.site) == (0.1 * 3, (0, 0.1 * 3, 0.1 * 7))
    slider = snl.Slider(lambda ax, p: None, figsize=(1, 1), p=control)
    assert slider.widget().children[0].label == "0.3"
    with pytest.raises(ValueError, match="cannot start on 0.35"):
        snl.Control("p", np.arange(0, 1, 0.1), start=0.35)


def test_pyplot_draws_on_the_sliders_axes_and_on_no_other():
    plt.switch_backend("agg")
    other, theirs = plt.subplots()
    before = plt.get_fignums()
    ours = snl.Slider(lambda ax, n: plt.plot([0, n]), n=range(1, 11))
    direct = snl.Slider(lambda ax, n: ax.plot([0, n]), n=range(1, 11))
    assert ours.frame(n=7) == direct.frame(n=7)
    with pytest.raises(ValueError, match="figure of its own.*ax=ax"):
        snl.Slider(lambda ax, n: plt.subplots()[1].plot([0, n]), n=range(1, 11))
    assert (plt.get_fignums(), plt.gcf(), len(theirs.lines)) == (before, other, 0)
    plt.close(other)


@pytest.mark.parametrize(
    ("given", "ways"),
    [
        ((0, 10), r"\[0, 10\].*range\(0, 11\)"),
        ((0, 10, 2), r"\[0, 10, 2\].*range\(0, 11, 2\)"),
        ((0, 1, 0.25), r"\[0, 1, 0.25\].*linspace\(0, 1, 5\)"),
    ],
)
def test_a_short_tuple_may_be_a_list_or_a_range(given, ways):
    with pytest.raises(ValueError, match=ways):
        snl.Slider(lambda ax, n: None, n=given)
    assert snl.Slider(lambda ax, n: None, n=snl.Control("n", given)).controls["n"].values == given


def test_every_frame_keeps_the_style_that_the_slider_was_made_in():
    with plt.style.context("dark_background"):
        slider = snl.Slider(lambda ax, n: ax.set_title("n"), n=[1, 2])
    assert slider.still.getpixel((0, 0)) == (0, 0, 0)
    assert slider.frame(n=2) == slider.still


def test_play_is_told_to_stop_when_the_kernel_is_interrupted():
    def draw(ax, n):
        if n == 2:
            raise KeyboardInterrupt

    control, problem, _ = snl.Slider(draw, figsize=(1, 1), n=[1, 2, 3]).widget().children
    buttons, sent = toolbar.for_sliders([control]), []
    buttons.send = sent.append
    with pytest.raises(KeyboardInterrupt):
        buttons._handle_custom_msg({"k": 0, "first": True}, [])
    assert sent == [{"more": False}]
    assert "Interrupted" in problem.value
