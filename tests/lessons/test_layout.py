"""The parts that let a student find their way through a lesson."""

import re
from collections import Counter

import pytest
from tools import routes
from tools.blocks import LABEL, MENTION, NUMBERED, anchor, block_of

from . import sources

each_lesson = pytest.mark.parametrize("path", sources.LESSONS, ids=sources.name)
COURSE = routes.routes()["course"].lessons
in_the_course = pytest.mark.parametrize(
    "path", [sources.LESSONS[k - 1] for k in COURSE], ids=sources.name
)
LINK = re.compile(r"\[([^\[\]]*)\]\(([^)]*)\)")


def texts(path):
    return [cell.source for cell in sources.cells(sources.read(path), "markdown")]


def blocks(path):
    return list(filter(None, map(block_of, texts(path))))


@each_lesson
def test_the_title_names_the_topic_and_a_summary_comes_before_the_exercises(path):
    text = re.sub(r"(?ms)^```.*?^```", "", "\n\n".join(texts(path)))
    assert re.search(rf"(?m)^# {int(path.name[:2])}\. .+[:?] \w.+$", text)
    headings = re.findall(r"(?m)^## (.+)", text)
    assert headings[headings.index("Exercises") - 1] == "Summary"


@each_lesson
def test_each_labelled_part_is_a_cell_of_its_own_and_is_numbered_in_order(path):
    for text in texts(path):
        if block_of(text):
            assert not re.search(r"(?m)^#+ ", text), text
        elif "<summary>" not in text:
            assert not re.match(rf"\*\*({NUMBERED})\b|\*+Proof", text), f"A faulty label: {text}"
        unfolded = re.sub(r"(?s)<details>.*?</details>", "", text)
        assert not re.search(rf"\n(\*\*({NUMBERED})\b|\*Proof)", unfolded), f"Split: {text}"
    seen = Counter()
    for label in filter(None, map(LABEL.match, texts(path))):
        if label["kind"]:
            seen[label["kind"]] += 1
            assert int(label["number"]) == seen[label["kind"]], label[0]


@each_lesson
def test_each_mention_of_a_labelled_part_finds_it(path):
    text = "\n\n".join(texts(path))
    for words, target in LINK.findall(text):
        if re.match(r"\d\d-.*\.ipynb", target):
            there = {block.anchor for block in blocks(path.parent / target.partition("#")[0])}
            assert {anchor(*found) for found in MENTION.findall(words)} <= there, words
    bare = LINK.sub(lambda link: "" if MENTION.search(link[1]) else link[1], text)
    elsewhere = rf"(?i)lesson \d+['’]s ({NUMBERED}) \d|({NUMBERED})s? [\d, and]+ (of|in) lesson"
    assert not re.search(elsewhere, bare), "Put the words inside a link to that lesson."
    assert {anchor(*found) for found in MENTION.findall(bare)} <= {b.anchor for b in blocks(path)}


@in_the_course
def test_a_lesson_of_the_course_coaches(path):
    kinds = Counter(block.kind for block in blocks(path))
    assert kinds["example"] >= kinds["definition"] / 2 > 0
    assert kinds["quick-check"] >= 2
    assert any("snl.Prediction(" in cell.source for cell in sources.read(path).cells)
    assert re.search(r"(?m)^### 1\. .*, routine\)$", "\n".join(texts(path)))
