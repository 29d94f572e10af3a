"""How every command ends: with a sentence and not a traceback, for bad input and for Ctrl-C."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ending() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped. No file is left half written. Run this again to finish.", file=sys.stderr)
        sys.exit(130)
