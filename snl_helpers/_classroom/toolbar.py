"""The buttons under a figure with sliders: one to play each slider, and one for the full screen."""

from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets

from .frontend import bundle


class _Toolbar(anywidget.AnyWidget):
    _esm = bundle("kernel-toolbar.js")
    _css = bundle("kernel-toolbar.css")
    sliders = traitlets.List(traitlets.Dict()).tag(sync=True)


def for_sliders(sliders: Sequence[Any]) -> Any:
    """The widget that plays these live sliders. It asks for a step when the last one is drawn."""

    def advance(toolbar: Any, asked: dict[str, Any], buffers: object) -> None:
        slider = sliders[asked["k"]]
        last = len(slider.options) - 1
        more = False
        try:
            if slider.index < last:
                slider.index += 1
            elif asked["first"]:
                slider.index = 0
            more = slider.index < last
        finally:  # the page waits for this answer, even after an interrupt
            toolbar.send({"more": more})

    toolbar = _Toolbar(sliders=[{"label": s.description, "count": len(s.options)} for s in sliders])
    toolbar.on_msg(advance)
    return toolbar
