"""Helping the site's search to find the place where a term is defined. See js/search.js too."""

import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from tools import blocks

#: A lesson defines a term in bold. Other bold text is longer, or holds a number or a full stop.
TERM = re.compile(r"[^\W\d]+(?:[-–'’ ][^\W\d]+){0,3}")
#: A result that has a name is found by it too.
NAMED = re.compile(r"(Definition|Theorem|Lemma|Method) (\d+) \((?:the )?([\w’' –-]+)\)\.")


class MarkUp(SphinxTransform):
    """Puts each term in the index, and keeps the code of figures out of the search."""

    default_priority = 700  # before Sphinx collects the index

    def apply(self, **kwargs: Any) -> None:
        if not self.env.docname.startswith("notebooks/"):
            return
        for bold in list(self.document.findall(nodes.strong)):
            term = bold.astext()
            anchor = nodes.make_id(f"term-{term}")
            if TERM.fullmatch(term) and anchor not in self.document.ids:
                bold["ids"].append(anchor)
                self.document.set_id(bold)
                bold += addnodes.index(entries=[("single", term, anchor, "main", None)])
            elif named := NAMED.fullmatch(term):
                place = blocks.anchor(named[1], named[2])
                bold += addnodes.index(entries=[("single", named[3], place, "main", None)])
        for cell in self.document.findall(nodes.container):
            if "tag_hide-input" in cell["classes"]:
                for code in cell.findall(nodes.literal_block):
                    code["classes"].append("no-search")


def keep_terms(app: Sphinx, env: Any) -> list[str]:
    """Pages to write even if unchanged, or a rebuild would drop their terms from the search."""
    return [page for page, terms in env.get_domain("index").entries.items() if terms]


def typeset_previews(app: Sphinx, env: Any) -> None:
    """Have MathJax loaded on the page of results."""
    env.get_domain("math").data["has_equations"]["search"] = True
