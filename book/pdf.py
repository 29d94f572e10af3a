"""Print the built site as one PDF."""

import argparse
import sys
from pathlib import Path

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    built = Path(__file__).resolve().parent.parent / "_build"
    parser.add_argument("site", type=Path, nargs="?", default=built / "html", help="its folder")
    parser.add_argument("output", type=Path, nargs="?", default=built / "book.pdf", help="the PDF")
    options = parser.parse_args(arguments)
    with ending():
        from tools.printing import write_pdf

        write_pdf(options.site.resolve(), options.output.resolve())


if __name__ == "__main__":
    main(sys.argv[1:])
