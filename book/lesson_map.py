"""Write what comes from routes.yml: the map, the front page's lists and the table of lessons."""

import argparse
import sys

from course.command import ending


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args(arguments)
    with ending():
        from tools import prerequisites, routes

        prerequisites.PICTURE.write_text(prerequisites.drawing(), encoding="utf-8")
        for page in routes.PAGES:
            page.write_text(routes.current(page), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
