"""Boards, dice and Markov chains for the book Markov Chains with Snakes and Ladders.

>>> import snl_helpers as snl
>>> round(snl.Game(snl.boards.CLASSIC).length.mean, 2)
39.23

`__init__.pyi` lists the public names. The files beside it hold the game and its mathematics, and
whatever begins with an underscore is machinery.
"""

import lazy_loader

# The mathematics is loaded now, since the manual names its classes, as in snl_helpers.exact.Exact.
# Whatever needs matplotlib or ipywidgets is loaded on first use.
from . import chuteless, faces, shortest, strategy  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
