"""Redraw the map of which lesson needs which, from the table in teaching.md."""

import argparse
import sys

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args(arguments)
    with ending():
        from tools.prerequisites import PICTURE, drawing

        PICTURE.write_text(drawing(), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
