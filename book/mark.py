"""Mark the notebooks that were handed in, and write the marks and the feedback beside them."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path, help="the answer key that class_boards.py wrote")
    parser.add_argument("handed_in", type=Path, help="a folder or a zip of the notebooks")
    parser.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="the platform's export, to fill in"
    )
    parser.add_argument("--column", help="the column to fill: its whole heading, or its bare title")
    parser.add_argument("--out-of", type=float, metavar="N", help="scale full marks to this, there")
    parser.add_argument("--bank", type=Path, metavar="FILE", help="your own questions, in Python")
    parser.add_argument("--overwrite", action="store_true", help="replace existing marks")
    options = parser.parse_args(arguments)
    if not options.gradebook and (options.column, options.out_of) != (None, None):
        parser.error("--column and --out-of need --gradebook, and the platform's export")
    with ending():
        from course.questions import own_questions
        from course.run_marking import mark

        mark(
            options.key,
            options.handed_in,
            own_questions(options.bank),
            options.overwrite,
            options.gradebook,
            options.column,
            options.out_of,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
