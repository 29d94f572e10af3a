"""A box whose text is saved with the notebook. js/question/kept.js is its other half."""

from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
import traitlets

from .. import frontend


class KeptBox(anywidget.AnyWidget):
    name = traitlets.Unicode().tag(sync=True)  # under which the browser and the file remember it
    #: `at` is the browser's time, by which the newer of those two is known.
    typed: Any = traitlets.Dict({"text": "", "checked": False, "at": 0}).tag(sync=True)

    def show(self, still: Callable[[str, bool], frontend.Still]) -> None:
        """Display the box, and keep its still up to date. `still` takes `text` and `checked`."""
        match frontend.saved_work(self.name):
            case {"text": str(), "checked": bool(), "at": int()} as saved:
                self.typed = saved

        def as_it_stands() -> tuple[frontend.Still, Any]:
            text = self.typed["text"]
            return still(text, self.typed["checked"]), self.typed if text else None

        live = frontend.Live(ipywidgets.VBox([self]), self.name, "this box", *as_it_stands())
        self.observe(lambda _: live.update(*as_it_stands()), names="typed")
