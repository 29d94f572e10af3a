"""Figures with sliders. One declaration serves a live kernel, the static site and print."""

import inspect
import itertools
import math
import numbers
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets
import matplotlib
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import Figure
from PIL import Image

from .._base import limits, site_build
from .._base.checks import shown, whole
from .._base.frozen import Frozen
from . import frontend, pictures, toolbar


class Control(Frozen):
    """One slider of a `Slider`.

    Parameters
    ----------
    label
        The words beside it.
    values
        The values that it runs through.
    start
        The value that it opens on: by default, the first.
    site
        Fewer values, for the static site, which holds a picture for every combination.
    """

    label: str
    values: tuple[Any, ...]
    start: Any
    site: tuple[Any, ...]

    def __init__(
        self, label: str, values: Iterable[Any], start: Any = None, site: Any = None
    ) -> None:
        live = _listed(label, values)
        coarse = live if site is None else tuple(_among(live, v) for v in _listed(label, site))
        start = coarse[0] if start is None else _among(coarse, start)
        if not set(coarse) <= set(live):
            raise ValueError(
                f"The slider {label!r} has site values {shown(set(coarse) - set(live))} "
                "that are not among its values. Remove them, or add them to its values."
            )
        if start not in coarse:
            raise ValueError(
                f"The slider {label!r} cannot start on {shown(start)}. "
                f"Start on one of {shown(coarse)}."
            )
        self._set(label=str(label), values=live, start=coarse[coarse.index(start)], site=coarse)


def _as_control(name: str, given: Control | Iterable[Any]) -> Control:
    if isinstance(given, Control):
        return given
    is_short = isinstance(given, tuple) and len(given) in (2, 3)
    if is_short and all(isinstance(v, numbers.Real) and not isinstance(v, bool) for v in given):
        first, last, *step = given
        whole_numbers = all(isinstance(v, numbers.Integral) for v in given)
        if whole_numbers:
            span = f"range({', '.join(map(str, [first, last + 1, *step]))})"
        else:
            stops = round((last - first) / step[0]) + 1 if any(step) else 11
            span = f"np.linspace({first}, {last}, {stops})"
        raise ValueError(
            f"{name}={given} may be the slider's only values, or the ends of a range. For those "
            f"values alone, give the list {list(given)}. For the range, give {span}."
        )
    return Control(name, given)


def _listed(label: str, values: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"The slider {label!r} needs a range or a list, not {shown(values)}.")
    listed = tuple(v.item() if isinstance(v, np.generic) else v for v in values)
    if len(listed) < 2 or len(set(map(str, listed))) < len(listed):
        raise ValueError(
            f"The slider {label!r} has the values {shown(listed)}. Give two or more, all different."
        )
    return listed


def _among(values: tuple[Any, ...], value: Any) -> Any:
    """The one of the values that this is but for rounding, as 0.3 is 0.1 * 3; or else itself."""
    if value in values or not all(isinstance(v, int | float) for v in (*values, value)):
        return value
    nearest, second = sorted(values, key=lambda v: abs(v - value))[:2]
    return nearest if abs(nearest - value) < 1e-9 * abs(second - value) else value


def _labels(values: tuple[Any, ...]) -> list[str]:
    """The values as text, without the rounding errors of a range of floats."""
    short = [str(round(v, 12) + 0.0 if isinstance(v, float) else v) for v in values]
    return short if len(set(short)) == len(values) else list(map(str, values))


class Slider:
    """A figure with sliders. Leave it as the last line of a cell to show it.

    Buttons under the figure play each slider, and give it the full screen.

    Parameters
    ----------
    draw
        `draw(ax, **values)` draws one frame on cleared axes, where `plt.plot` and the like draw
        too.
    alt
        What the figure shows, for a reader who cannot see it.
    figsize
        Its width and height, in inches.
    panels
        The relative heights of several axes, stacked in one figure. Then `ax` is a list.
    **controls
        For each of `draw`'s other parameters, a `Control`, or just a range or a list.

    Examples
    --------
    >>> def draw(ax, power):
    ...     ax.plot([x**power for x in range(5)])
    >>> Slider(draw, power=range(1, 4), alt="A power of x.")
    Figure with sliders for power. A power of x.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        *,
        alt: str = "A figure with sliders.",
        figsize: tuple[float, float] | None = None,
        panels: Iterable[float] = (1,),
        **controls: Control | Iterable[Any],
    ) -> None:
        whole(len(controls), "The number of sliders, given as in t=range(10),", 1)
        try:
            inspect.signature(draw).bind("ax", **controls)
        except TypeError as error:
            raise TypeError(
                f"The drawing function does not fit the sliders: {error}. "
                f"Define it as draw(ax, {', '.join(controls)})."
            ) from None
        self.draw = draw
        self.alt = alt
        self.controls = {name: _as_control(name, given) for name, given in controls.items()}
        self.figure = Figure(figsize=figsize, layout="constrained")
        # Later frames are drawn after the cell has ended, and the style may have changed by then.
        self._colours: Any = matplotlib.rcParams.find_all("color$|prop_cycle")
        self.panels = list(panels)
        grid = self.figure.subplots(len(self.panels), height_ratios=self.panels, squeeze=False)
        self._axes = list(grid[:, 0])
        self.still = self.frame()
        if len(self.figure.axes) == len(self._axes):
            self.figure.set_layout_engine("none")  # the axes now hold still, and frames draw faster

    def frame(self, **values: Any) -> Image.Image:
        """The picture for one setting.

        Parameters
        ----------
        **values
            The sliders' values. One that is left out has its opening value.
        """
        opening = {name: control.start for name, control in self.controls.items()}
        with matplotlib.rc_context(self._colours):
            for ax in self.figure.axes:
                if ax in self._axes:
                    _wipe(ax)
                else:  # a twin or a colour bar that the last frame added
                    self.figure.delaxes(ax)
            with _for_pyplot(self.figure, self._axes):
                self.draw(self._axes if len(self._axes) > 1 else self._axes[0], **opening | values)
            return pictures.drawn(self.figure)

    def widget(self) -> Any:
        """Live sliders above a picture. Its bytes are swapped in place, so it never blinks."""
        picture = ipywidgets.Image(
            value=pictures.png(self.still), layout={"max_width": self._width()}
        )
        problem = ipywidgets.HTML()
        sliders = {
            name: ipywidgets.SelectionSlider(
                options=list(zip(_labels(control.values), control.values, strict=True)),
                value=control.start,
                description=control.label,
                style={"description_width": "11em"},
                layout={"width": "95%", "max_width": "600px"},
            )
            for name, control in self.controls.items()
        }

        def redraw(_: object) -> None:
            try:
                values = {name: slider.value for name, slider in sliders.items()}
                picture.value = pictures.png(self.frame(**values))
                problem.value = ""
            except Exception as error:  # JupyterLab would hide it, and leave the old picture
                problem.value = f"<b>Cannot draw this setting:</b> {escape(repr(error))}"
            except KeyboardInterrupt:
                problem.value = "<b>Interrupted.</b> Move a slider to draw the picture again."
                raise

        for slider in sliders.values():
            slider.observe(redraw, names="value")
        return ipywidgets.VBox([*sliders.values(), problem, picture])

    def _width(self) -> str:
        """The greatest width, in CSS, at which the picture and its sliders share a window."""
        height = f"max(var(--snl-window, 100vh) - {220 + 32 * len(self.controls)}px, 300px)"
        return f"min(100%, 600px, {self.still.width / self.still.height:.2f} * {height})"

    def _for_site(self) -> dict[str, Any]:
        grid = [control.site for control in self.controls.values()]
        count = math.prod(map(len, grid))
        if count > limits.SLIDER_FRAMES:
            raise ValueError(
                f"These sliders need {count} pictures, and the site allows {limits.SLIDER_FRAMES}. "
                "Give each Control a shorter list of values as site=[...]."
            )
        settings = [dict(zip(self.controls, v, strict=True)) for v in itertools.product(*grid)]
        with matplotlib.rc_context():
            if len(self.figure.axes) == len(self._axes):
                _pin_labels(self._axes)
            frames = [pictures.as_text(pictures.webp(self.frame(**values))) for values in settings]
        controls = [
            {"label": c.label, "values": _labels(c.site), "start": c.site.index(c.start)}
            for c in self.controls.values()
        ]
        size = self.still.size
        return frontend.for_site(
            "slider", alt=self.alt, size=size, controls=controls, frames=frames
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if site_build.building():
            display(self._for_site(), raw=True)
            return
        box = self.widget()
        box.children += (toolbar.for_sliders(box.children[: len(self.controls)]),)
        still = pictures.still(self.still, self.alt, self._width(), repr(self))
        frontend.Live(box, frontend.digest(still["text/html"]), "the sliders", still)

    def __repr__(self) -> str:
        return f"Figure with sliders for {', '.join(self.controls)}. {self.alt}"


@contextmanager
def _for_pyplot(figure: Figure, axes: list[Axes]) -> Iterator[None]:
    """For a while, make these the axes on which `plt.plot` draws. Other figures are untouched."""
    others = dict(Gcf.figs)
    Gcf.figs.clear()
    figure.sca(axes[0])
    Gcf.set_active(FigureManagerBase(figure.canvas, 0))
    try:
        yield
    finally:
        strays = [manager for manager in Gcf.figs.values() if manager.canvas.figure is not figure]
        for manager in strays:
            Gcf.destroy(manager)
        Gcf.figs.clear()
        Gcf.figs.update(others)
        figure.canvas.manager = None
    if strays or not set(axes) <= set(figure.axes):
        raise ValueError(
            "The drawing function makes a figure of its own, which a slider cannot show. Leave "
            "out plt.figure, plt.subplots and plt.clf, and pass ax=ax to whatever takes it."
        )


def _pin_labels(axes: list[Axes]) -> None:
    """Keep labels and titles where they are. Placing them anew is a sixth of a frame's cost."""
    for axis in [axis for ax in axes for axis in (ax.xaxis, ax.yaxis)]:
        if axis.label.get_text():
            axis.set_label_coords(*axis.label.get_position(), axis.label.get_transform())
    if all(ax.title.get_position()[1] == 1 for ax in axes):
        matplotlib.rcParams["axes.titley"] = 1


def _wipe(ax: Axes) -> None:
    """Empty the axes, but keep their tick marks: making those anew is a third of a frame's cost."""
    if ax.xaxis.have_units() or ax.yaxis.have_units() or ax.child_axes:
        ax.clear()
        return
    drawn = [*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.images, *ax.tables]
    for artist in filter(None, [*drawn, *ax.artists, ax.get_legend()]):
        artist.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.set(title="", xlabel="", ylabel="", xscale="linear", yscale="linear", aspect="auto")
    ax.set(xlim=(0, 1), ylim=(0, 1), autoscale_on=True)
    ax.set_axis_on()
    ax.relim()
