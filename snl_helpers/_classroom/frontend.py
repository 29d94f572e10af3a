"""Showing an interactive thing in the form that suits where the notebook is running."""

import hashlib
import json
from pathlib import Path
from typing import Any

BUNDLES = Path(__file__).with_name("bundles")
#: In a build, an output is this tag around JSON. The extension turns it into HTML controls.
OPENING = '<script type="application/json" class="snl">'
CLOSING = "</script>"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def bundle(name: str) -> str:
    """A script or a style sheet, as esbuild made it from `js/`."""
    return (BUNDLES / name).read_text("utf-8")


def for_site(kind: str, **content: Any) -> dict[str, Any]:
    """The output that hands a description of a control to the book's extension."""
    data = json.dumps({"kind": kind, **content}).replace("<", "\\u003c")
    return {"text/html": OPENING + data + CLOSING}


def for_kernel(widget: Any, text: str) -> dict[str, Any]:
    """The output that shows a widget, or the text wherever widgets cannot be shown."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view, "text/plain": text}


def live_and_still(widget: Any, still: str, what: str, text: str) -> list[dict[str, Any]]:
    """Two outputs: a box of widgets, and some HTML that shows only while they have no kernel.

    JupyterLab prefers a dead widget to anything else in the same output, and prints an error for
    it. So the still is an output of its own, which hides that error, and which a style sheet
    inside the widget hides in turn. When a restart cuts a widget off, the still returns.
    """
    import ipywidgets

    own = f"snl-still-{hashlib.sha256(still.encode()).hexdigest()[:8]}"
    cut_off = ".snl-live.jupyter-widgets-disconnected"
    dead = ".jp-OutputArea-child:has(+ * .snl-still):not(:has(.snl-live))"
    style = (
        f".{own}, {cut_off} {{display: none}} "
        f".jp-OutputArea:has({cut_off}) .{own} {{display: block}}"
    )
    widget.children += (ipywidgets.HTML(f"<style>{style}</style>", layout={"display": "none"}),)
    widget.add_class("snl-live")
    html = (
        f'<div class="snl-still {own} tex2jax_ignore mathjax_ignore">'
        f"<style>{dead} {{display: none}}</style>"
        f"<p><i>To wake {what}, run the cell of imports at the top and then this one, "
        f"or choose Run &gt; Run All Cells.</i></p>{still}</div>"
    )
    live = {WIDGET_VIEW: for_kernel(widget, text)[WIDGET_VIEW]}
    return [live, {"text/html": html, "text/plain": text}]
