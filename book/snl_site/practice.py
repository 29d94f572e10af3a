"""Practice problems on the site. They are made as it is built, and go in place of a page's mark."""

import json
import re
from functools import cache
from typing import Any

from course.practice import generator
from course.practice.markup import as_html
from course.practice.problem import LEVELS, Part, Problem
from sphinx.application import Sphinx
from tools.templating import render

import snl_helpers as snl

from .workbench import OWN_PAGES

#: The paragraph after the mark is for someone who has opened the notebook, and not the site.
MARK = re.compile(r"<!-- practice: (\w+) -->\s*<p>[^<]*</p>")
#: The parts of a box's rules that every box shares, and that a page therefore holds once.
SHARED = ("patterns", "rewrites")
TRY_AGAIN = "Not yet. Try again, or open a step."
UNKNOWN_WORD = "Type just one of the words that are offered."


def _part(part: Part) -> dict[str, Any]:
    box = part.box()
    rules = {name: rule for name, rule in box._for_script().items() if name not in SHARED}
    # Each wrong choice of word is a slip with its own reply, so any other word was not understood.
    is_a_choice = isinstance(part.answer, str)
    rules["replies"] = rules["replies"] | {"wrong": UNKNOWN_WORD if is_a_choice else TRY_AGAIN}
    return {
        "question": as_html(part.question),
        "prompt": box.prompt,
        "rules": rules,
        "steps": list(map(as_html, part.steps)),
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "id": problem.digest,
        "statement": as_html(problem.statement),
        "case": problem.case and f", with {problem.case}",
        "parts": list(map(_part, problem.parts)),
        "chain": snl.Workbench(problem.chain()).link.partition("#")[2] if problem.chain else "",
    }


@cache
def _levels(kind: str) -> dict[str, list[dict[str, Any]]]:
    levels = zip(LEVELS.values(), generator.for_site(kind), strict=True)
    return {name: list(map(_problem, problems)) for name, problems in levels}


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    def markup(mark: re.Match[str]) -> str:
        live = OWN_PAGES["chain"]
        rules = snl.Question("", 0)._for_script()
        data = {
            "kind": mark[1],
            "levels": _levels(mark[1]),
            "shared": {name: rules[name] for name in SHARED},
            "page": live in app.env.found_docs and app.builder.get_relative_uri(page, live),
        }
        text = json.dumps(data).replace("<", "\\u003c")
        return render("snl_site/markup/practice.html", levels=data["levels"], data=text)

    if MARK.search(context.get("body", "")):
        context["body"] = MARK.sub(markup, context["body"])
        app.add_css_file("practice.css", priority=900)
        app.add_js_file("practice.js", loading_method="defer")
