"""How every command ends: with a sentence and not a traceback, for bad input and for Ctrl-C.

A command imports its work inside `ending`, so that --help is quick and Ctrl-C is heard at once.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ending() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped. No file is left half written. Run this again to finish.", file=sys.stderr)
        sys.exit(130)
