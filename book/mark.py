"""Mark the notebooks that were handed in, and write the marks and the feedback beside them."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path, help="the answer key that class_boards.py wrote")
    parser.add_argument("handed_in", type=Path, help="a folder or a zip of the notebooks")
    parser.add_argument("--overwrite", action="store_true", help="replace existing marks")
    options = parser.parse_args(arguments)
    with ending():
        from course.marking.run import mark

        mark(options.key, options.handed_in, options.overwrite)


if __name__ == "__main__":
    main(sys.argv[1:])
