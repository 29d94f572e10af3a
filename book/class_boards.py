"""Give each student a board and an assignment, and write an answer key beside their folder."""

import argparse
import re
import sys
from pathlib import Path

from course.command import ending
from course.roster.headings import HEADINGS


def column(text: str) -> tuple[str, str]:
    kind, _, heading = text.partition("=")
    if kind not in HEADINGS or not re.search(r"[^\W_]", heading):
        raise argparse.ArgumentTypeError(
            f"write {text!r} as KIND=HEADING, where KIND is one of {', '.join(HEADINGS)}"
        )
    return kind, heading


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "class_list", type=Path, help="a CSV, text or .xlsx file, one student a row"
    )
    parser.add_argument("folder", type=Path, help="where the students' notebooks go")
    parser.add_argument("--seed", required=True, help="any text; the same gives the same boards")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
    parser.add_argument(
        "--lessons",
        type=int,
        nargs="+",
        action="extend",
        default=[],
        metavar="N",
        help="set every question on these lessons (default: five, on lessons 2, 3 and 7)",
    )
    parser.add_argument(
        "--columns",
        type=column,
        nargs="+",
        action="extend",
        default=[],
        metavar="KIND=HEADING",
        help=f"the list's own heading for any of: {', '.join(HEADINGS)}",
    )
    options = parser.parse_args(arguments)
    with ending():
        from course.issuing.class_files import write_class

        write_class(
            options.class_list,
            options.folder,
            options.seed,
            dict(options.columns),
            options.lessons,
            options.overwrite,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
