"""Showing an interactive thing in the form that suits where the notebook is running."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

BUNDLES = Path(__file__).with_name("bundles")
#: In a build, an output is this tag around JSON. The extension turns it into HTML controls.
OPENING = '<script type="application/json" class="snl">'
CLOSING = "</script>"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WORK = "snl_work"  # in an output's metadata
BLANK = " "  # VS Code complains of a dead widget whose output has no other form

#: An output by its types: HTML, plain text, and perhaps a picture for viewers that show no HTML.
Still = dict[str, str]


def bundle(name: str) -> str:
    """A script or a style sheet, as esbuild made it from `js/`."""
    return (BUNDLES / name).read_text("utf-8")


def for_site(kind: str, **content: Any) -> dict[str, Any]:
    """The output that hands a description of a control to the book's extension."""
    data = json.dumps({"kind": kind, **content}).replace("<", "\\u003c")
    return {"text/html": OPENING + data + CLOSING}


def digest(text: str) -> str:
    """A short name for a text."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def saved_work(name: str) -> Any:
    """What this notebook's file holds of the work in one widget, for a browser that never saw it.

    Jupyter's server tells a kernel which file it serves. Elsewhere there is nothing to read.
    """
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        notes = [out.get("metadata", {}) for cell in cells for out in cell.get("outputs", [])]
        return next((note[WORK][name] for note in notes if name in note.get(WORK, {})), None)
    except (KeyError, OSError, ValueError):
        return None


class Live:
    """Two outputs: a box of widgets, and a still that shows only while they have no kernel.

    JupyterLab prefers a dead widget to anything else in the same output, and prints an error for
    it. So the still is an output of its own, which hides that error, and which a style sheet
    inside the widget hides in turn. When a restart cuts a widget off, the still returns. The
    notebook saves the still, so that is where a reader's work is kept.
    """

    def __init__(self, box: Any, name: str, what: str, still: Still, work: Any = None) -> None:
        import ipywidgets
        from IPython.display import display

        self._name, self._class, self._what = name, f"snl-still-{name}", what
        cut_off = ".snl-live.jupyter-widgets-disconnected"
        style = (
            f".{self._class}, {cut_off} {{display: none}} "
            f".jp-OutputArea:has({cut_off}) .{self._class} {{display: block}}"
        )
        box.children += (ipywidgets.HTML(f"<style>{style}</style>", layout={"display": "none"}),)
        box.add_class("snl-live")
        view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
        display({WIDGET_VIEW: view, "text/plain": BLANK}, raw=True)
        self._handle = display(
            self._output(still), raw=True, metadata=self._note(work), display_id=True
        )

    def update(self, still: Still, work: Any) -> None:
        self._handle.update(self._output(still), raw=True, metadata=self._note(work))

    def _note(self, work: Any) -> dict[str, Any]:
        return {WORK: {self._name: work}} if work else {}

    def _output(self, still: Still) -> Still:
        dead = ".jp-OutputArea-child:has(+ * .snl-still):not(:has(.snl-live))"
        html = (
            f'<div class="snl-still {self._class} tex2jax_ignore mathjax_ignore">'
            f"<style>{dead} {{display: none}}</style>"
            f"<p><i>To wake {self._what}, run the cell of imports at the top and then this one, "
            f"or choose Run &gt; Run All Cells.</i></p>{still['text/html']}</div>"
        )
        return still | {"text/html": html}
