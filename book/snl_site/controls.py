"""Turning the sliders, workbenches and answer boxes that a kernel describes into HTML.

Frames travel inside the cell's output, so that they are cached with it. Here they become files.
"""

import base64
import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from tools.templating import render

from snl_helpers._classroom.frontend import CLOSING, OPENING

from . import workbench


def insert(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    folder = f"_frames/{docname}"
    shutil.rmtree(Path(app.outdir, folder), ignore_errors=True)
    page = app.builder.get_target_uri(docname)
    for node in list(doctree.findall(nodes.raw)):
        text = node.astext()
        if not text.startswith(OPENING):
            continue
        control = json.loads(text.removeprefix(OPENING).removesuffix(CLOSING))
        if control["kind"] == "question":
            html = _question(control)
        elif control["kind"] == "prediction":
            html = render("snl_site/markup/prediction.html", asked=json.dumps(control))
        else:
            # Named by content, so that a browser never shows a frame from an older build.
            own = f"{folder}/{hashlib.sha256(text.encode()).hexdigest()[:10]}"
            Path(app.outdir, own).mkdir(parents=True, exist_ok=True)
            for k, frame in enumerate(control["frames"]):
                Path(app.outdir, own, f"{k}.webp").write_bytes(base64.b64decode(frame))
            address = relative_uri(page, own)
            if control["kind"] == "workbench":
                html = workbench.markup(app, docname, control, address)
            else:
                html = _slider(control, address)
        node.replace_self(nodes.raw("", html, format="html"))


def _slider(slider: dict[str, Any], address: str) -> str:
    opening = 0  # frames are numbered as digits are, with the last slider as the units
    for control in slider["controls"]:
        opening = opening * len(control["values"]) + control["start"]
    return render("snl_site/markup/slider.html", **slider, address=address, opening=opening)


def _question(question: dict[str, Any]) -> str:
    rules = json.dumps(question["rules"])  # not by Jinja, which would sort the verdicts
    return render("snl_site/markup/question.html", prompt=question["prompt"], rules=rules)
