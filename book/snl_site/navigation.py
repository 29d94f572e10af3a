"""The two routes on the site: the links at a lesson's foot, the menu's marks, and the map."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from tools import edition, prerequisites, routes
from tools.templating import render


def _neighbours(number: int, step: int) -> dict[int, str]:
    """The lessons this far along each route, with the route's name if they do not all agree."""
    found = {}
    for name, route in routes.routes().items():
        if number in route.lessons and 0 <= route.lessons.index(number) + step < len(route.lessons):
            found[name] = route.lessons[route.lessons.index(number) + step]
    agreed = len(found) == len(routes.routes()) and len(set(found.values())) == 1
    return {lesson: "" if agreed else f" in the {name}" for name, lesson in found.items()}


def _foot(app: Sphinx, page: str, number: int) -> str:
    def link(k: int) -> dict[str, str]:
        other = routes.lessons()[k].page
        address = app.builder.get_relative_uri(page, other)
        return {"address": address, "title": app.env.titles[other].astext()}

    endings = []
    for name, route in routes.routes().items():
        if route.lessons[-1] == number:
            onward = min(set(routes.lessons()) - set(route.lessons))
            endings.append({"route": name, "words": route.ending, "onward": link(onward)})
    return render(
        "snl_site/markup/foot.html",
        back=[link(k) | {"words": f"Previous{by}"} for k, by in _neighbours(number, -1).items()],
        on=[link(k) | {"words": f"Next{by}"} for k, by in _neighbours(number, 1).items()],
        endings=endings,
    )


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if not routes.are_followed():
        return
    if number := edition.lesson_number(page):
        context["body"] += _foot(app, page, number)
        context["prev"] = context["next"] = None

    # The theme makes the menu only when its template asks.
    menu, course = context["generate_toctree_html"], routes.routes()["course"].lessons

    def mark(link: re.Match[str]) -> str:
        badge = render("snl_site/markup/badge.html").strip() if int(link[2]) in course else ""
        return f"{link[1]}{badge}</a>"

    context["generate_toctree_html"] = lambda *given, **options: re.sub(
        r"(<a [^>]*>(\d+)\. [^<]*)</a>", mark, str(menu(*given, **options))
    )


def inline_the_map(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The links in a picture work only if it is part of the page."""
    for image in list(doctree.findall(nodes.image)):
        if image["uri"].endswith(prerequisites.PICTURE.name):
            html = render("snl_site/markup/map.html", alt=image["alt"], svg=prerequisites.drawing())
            image.replace_self(nodes.raw("", html, format="html"))
