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
        "class_list", type=Path, nargs="?", help="a CSV, text or .xlsx file, one student a row"
    )
    parser.add_argument("folder", type=Path, nargs="?", help="where the students' notebooks go")
    parser.add_argument("--seed", help="any text; the same gives the same boards")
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
        "--questions",
        nargs="+",
        action="extend",
        default=[],
        metavar="TITLE",
        help="set these, in this order",
    )
    parser.add_argument("--bank", type=Path, metavar="FILE", help="your own questions, in Python")
    parser.add_argument("--list", action="store_true", help="name the questions, and write nothing")
    parser.add_argument(
        "--key", type=Path, metavar="FILE", help="add the list's latecomers to this issued key"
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
    if not options.list and (options.folder is None or options.seed is None):
        parser.error('give a list, a folder and a --seed, as in: class.csv boards --seed "words"')
    if options.key and (options.lessons or options.questions):
        parser.error("the key gives the questions, so leave out --lessons and --questions")
    with ending():
        from course import questions
        from course.issuing.class_files import read_list, write_class
        from course.issuing.latecomers import add_latecomers

        own = questions.own_questions(options.bank)
        if options.list:
            print(questions.catalogue(own))
            return
        tasks = questions.chosen(options.lessons, options.questions, own)
        folder, seed = options.folder, options.seed
        listed = read_list(options.class_list, folder, seed, dict(options.columns))
        if options.key:
            add_latecomers(listed, folder, seed, options.key, own, options.overwrite)
        else:
            write_class(listed, folder, seed, tasks, options.overwrite)


if __name__ == "__main__":
    main(sys.argv[1:])
