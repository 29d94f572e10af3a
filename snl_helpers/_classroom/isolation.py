"""Keeping a lesson's hidden code apart from the names that a student has chosen."""

import builtins
import functools
import importlib
from collections.abc import Callable
from types import FunctionType
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])
IMPORTS = {"np": "numpy", "plt": "matplotlib.pyplot", "snl": "snl_helpers"}


def isolated(function: Function) -> Function:
    """The same function, but blind to the notebook's variables.

    In it, `np`, `plt`, `snl` and Python's own names always have their usual meanings. The lessons'
    figures, answer boxes and solutions are made this way, and yours can be.

    Parameters
    ----------
    function
        A function that needs no other global name.

    Examples
    --------
    >>> sum = 0
    >>> @isolated
    ... def total():
    ...     return sum([1, 2, 3])
    >>> total()
    6
    """
    if not isinstance(function, FunctionType):
        raise TypeError(f"isolated takes a function made by def, not {function!r}.")
    names = {name: importlib.import_module(module) for name, module in IMPORTS.items()}
    namespace = {"__builtins__": builtins, "__name__": function.__module__, **names}
    copy = FunctionType(
        function.__code__, namespace, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return cast(Function, functools.update_wrapper(copy, function))
