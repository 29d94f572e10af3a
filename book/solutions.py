"""Write a worked solution for each student's board, beside the answer key. Keep them private."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path, help="the answer key that class_boards.py wrote")
    parser.add_argument("students", nargs="*", help="names or IDs (default: everybody)")
    parser.add_argument("--bank", type=Path, metavar="FILE", help="your own questions, in Python")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
    options = parser.parse_intermixed_args(arguments)
    with ending():
        from course.issuing.solutions import write_solutions
        from course.questions import own_questions

        write_solutions(
            options.key, options.students, own_questions(options.bank), options.overwrite
        )


if __name__ == "__main__":
    main(sys.argv[1:])
