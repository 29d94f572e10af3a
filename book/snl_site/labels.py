"""Setting a lesson's definitions, theorems, proofs and examples apart, and linking to them."""

from docutils import nodes
from sphinx.application import Sphinx
from tools import blocks
from tools.templating import render

NEVER_LINKED = (nodes.reference, nodes.strong, nodes.title, nodes.literal, nodes.math)


def set_apart(source: str) -> str:
    """A Markdown cell, inside a box if it opens with a label."""
    block = blocks.block_of(source)
    return render("snl_site/markup/block.html", block=block, source=source) if block else source


def link_mentions(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for link in doctree.findall(nodes.reference):
        mention = blocks.MENTION.search(link.astext())
        if mention and link.get("internal") and "#" not in link.get("refuri", "#"):
            link["refuri"] += f"#{blocks.anchor(*mention.groups())}"
    if not docname.startswith("notebooks/"):
        return
    for text in list(doctree.findall(nodes.Text)):
        if blocks.MENTION.search(text) and _is_prose(text):
            text.parent.replace(text, _linked(text.astext()))


def _is_prose(text: nodes.Text) -> bool:
    parent = text.parent
    while parent is not None and not isinstance(parent, (*NEVER_LINKED, nodes.FixedTextElement)):
        parent = parent.parent
    return parent is None


def _linked(text: str) -> list[nodes.Node]:
    parts: list[nodes.Node] = []
    done = 0
    for mention in blocks.MENTION.finditer(text):
        link = nodes.reference("", mention[0], refid=blocks.anchor(*mention.groups()))
        parts += [nodes.Text(text[done : mention.start()]), link]
        done = mention.end()
    return [*parts, nodes.Text(text[done:])]
