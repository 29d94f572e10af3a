"""A figure as bytes, and as the still that stands in for a live widget."""

import base64
import io
from html import escape

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from . import frontend


def drawn(figure: Figure) -> Image.Image:
    canvas = figure.canvas if type(figure.canvas) is FigureCanvasAgg else FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def png(image: Image.Image, effort: int = 1) -> bytes:
    image.save(buffer := io.BytesIO(), "png", compress_level=effort)
    return buffer.getvalue()


def webp(image: Image.Image) -> bytes:
    image.save(buffer := io.BytesIO(), "webp", lossless=True, method=1, quality=0)
    return buffer.getvalue()


def as_text(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def still(image: Image.Image, alt: str, width: str, text: str, words: str = "") -> frontend.Still:
    """What stands in for a live figure: some words in HTML, and then its picture."""
    data = as_text(png(image, effort=9))
    tag = f'<img src="data:image/png;base64,{data}" alt="{escape(alt)}" style="max-width: {width}">'
    return {"text/html": words + tag, "text/plain": text, "image/png": data}
