"""Write copies of the lessons for students, with no solutions and with room for answers."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the copies go")
    parser.add_argument(
        "lessons", nargs="*", help="lesson numbers, or notebooks of your own (default: all lessons)"
    )
    parser.add_argument("--keep-boxes", action="store_true", help="keep the answer boxes")
    parser.add_argument("--overwrite", action="store_true", help="replace existing copies")
    options = parser.parse_intermixed_args(arguments)
    with ending():
        from course.copies import write_copies

        write_copies(options.folder, options.lessons, options.overwrite, options.keep_boxes)


if __name__ == "__main__":
    main(sys.argv[1:])
