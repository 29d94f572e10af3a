"""What every kind of problem keeps to. Each kind's own file solves its problems independently."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from course.practice.generator import KINDS, for_site, kind_named
from course.practice.markup import as_html
from lessons.sources import ROOT

import snl_helpers as snl

from .support import seeded

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("kind", KINDS)]
#: The problems that the seeds 0 to 11 gave when each kind was released. They may never change.
RELEASED = Path(__file__).with_name("released")


def test_the_site_has_forty_that_differ_in_structure_and_no_sheet_has_one_of_them(kind):
    levels = for_site(kind)
    public = {problem.digest for level in levels for problem in level}
    assert len(public) >= 40
    assert [len({problem.variant for problem in level}) >= 2 for level in levels] == [True] * 3
    assert not public & {problem.digest for problem in seeded(kind)}
    statements = {
        (p.statement, *(part.question for part in p.parts)) for each in levels for p in each
    }
    assert len(statements) == len(public)
    assert not statements & {(p.statement, *(q.question for q in p.parts)) for p in seeded(kind)}


def test_two_seeds_seldom_give_the_same_problem(kind):
    counts = Counter(problem.variant for problem in seeded(kind))
    different = Counter(variant for variant, _ in {(p.variant, p.digest) for p in seeded(kind)})
    assert [variant for variant in counts if different[variant] < 0.6 * counts[variant]] == []


def test_a_seed_gives_the_problems_that_it_always_gave(kind):
    found = [f"{problem.variant} {problem.digest}" for problem in seeded(kind, 12)]
    assert found == json.loads((RELEASED / f"{kind}.json").read_text("utf-8"))


def test_each_part_is_judged_and_worked_and_each_variant_names_a_slip(kind):
    with_slips = set()
    for problem in seeded(kind, 12):
        texts = [problem.statement]
        for part in problem.parts:
            box = part.box()
            assert box.check(part.as_text(part.answer)) == "Right."
            for wrong, reply in part.real_slips().items():
                assert box.check(part.as_text(wrong)).startswith("Not yet. ")
                assert not re.search(r"[$\\]", reply + part.prompt)
                with_slips.add(problem.variant)
            texts += [part.question, *part.steps]
            assert part.steps
        for text in texts:
            assert not re.search(r"\$|Fraction\(|None|\+ -|- -|\+ \+", as_html(text)), text
        if problem.chain:
            assert snl.Workbench(problem.chain()).link
    assert with_slips == {
        variant.__name__ for level in kind_named(kind).levels for variant in level
    }


def test_every_level_has_problems_that_need_no_later_lesson(kind):
    later = kind_named(kind).later
    assert all(set(level) - set(later) for level in kind_named(kind).levels)


def test_the_live_chain_opens_where_the_problem_starts(kind):
    for problem in (each for each in seeded(kind, 12) if each.chain):
        asked = " ".join([problem.statement, *(part.question for part in problem.parts)])
        starts = re.findall(r"[Ss]tart(?:s|ing) (?:at|from|in) \$?(\w)\b", asked)
        chain = problem.chain()
        if named := set(starts) & set(map(str, chain.names)):
            assert str(chain.start) in named, problem.variant


def test_its_page_offers_it(kind):
    page = (ROOT / f"{kind_named(kind).page}.ipynb").read_text("utf-8")
    assert f"<!-- practice: {kind} -->" in page
