"""Write the parts of the manual that come from the package: its limits, and its guide."""

import argparse
import sys

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args(arguments)
    with ending():
        from tools import api_page, limits_table

        for part in (api_page, limits_table):
            part.PAGE.write_text(part.current_page(), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
