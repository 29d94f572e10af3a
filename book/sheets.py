"""Write a printable sheet of fresh problems, and the tutors' solutions, from a private seed."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name", type=Path, nargs="?", help="sheet4 gives sheet4.html, and its solutions"
    )
    parser.add_argument(
        "--kinds", nargs="+", action="extend", metavar="KIND", help="name one twice for more"
    )
    parser.add_argument("--seed", help="any text; the same gives the same problems")
    parser.add_argument(
        "--levels",
        type=int,
        nargs="+",
        action="extend",
        choices=(1, 2, 3),
        help="a problem of each kind is set at each of these (default: 1 2)",
    )
    parser.add_argument(
        "--up-to", type=int, metavar="LESSON", help="pass over problems that need a later lesson"
    )
    parser.add_argument("--title", default="", help="the heading (default: the name)")
    parser.add_argument("--list", action="store_true", help="name the kinds, and write nothing")
    parser.add_argument("--overwrite", action="store_true", help="replace existing files")
    options = parser.parse_args(arguments)
    if not (options.list or (options.name and options.kinds and options.seed is not None)):
        parser.error('give a name, kinds and a seed, as in: sheet4 --kinds hitting --seed "words"')
    with ending():
        from course.practice.sheets import catalogue, chosen, write_sheet

        if options.list:
            print(catalogue())
            return
        found = chosen(options.kinds, options.levels or [1, 2], options.seed, options.up_to)
        write_sheet(options.name, found, options.title, options.overwrite)


if __name__ == "__main__":
    main(sys.argv[1:])
