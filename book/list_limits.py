"""Write the package's limits into their table in limits.md."""

import argparse
import sys

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args(arguments)
    with ending():
        from tools.limits_table import PAGE, current_page

        PAGE.write_text(current_page(), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
