"""Run notebooks, and store their clean outputs."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", type=Path, nargs="*", help="their paths (default: all)")
    options = parser.parse_args(arguments)
    with ending():
        from tools.outputs import refresh_all

        refresh_all(options.notebooks)


if __name__ == "__main__":
    main(sys.argv[1:])
