"""The parts of the manual that are made from something else."""

import re

import pytest
from tools import api_page, limits_table, prerequisites, routes

from . import sources


def test_the_picture_is_up_to_date():
    stored = prerequisites.PICTURE.read_text(encoding="utf-8")
    assert stored == prerequisites.drawing(), "Run `make manual`."


def test_every_lesson_is_on_it_and_needs_only_earlier_ones():
    needs = prerequisites.needs()
    assert list(needs) == list(range(1, len(sources.LESSONS) + 1))
    for lesson, earlier in needs.items():
        assert bool(earlier) == (lesson > 1)
        assert all(k < lesson for k in earlier)


@pytest.mark.parametrize("page", routes.PAGES, ids=sources.name)
def test_what_comes_from_the_routes_is_up_to_date(page):
    assert page.read_text("utf-8") == routes.current(page), "Run `make manual`."


def test_the_course_needs_no_lesson_outside_it_and_every_lesson_is_on_a_route():
    game, course = (route.lessons for route in routes.routes().values())
    assert {*game, *course} == set(routes.lessons())
    for lesson in map(routes.lessons().get, course):
        assert {*lesson.needs, *map(int, re.findall(r"\d+", lesson.also))} <= set(course)


def test_a_need_that_follows_from_another_gets_no_arrow():
    assert prerequisites.needs()[18] == {17}


@pytest.mark.parametrize("part", [api_page, limits_table], ids=lambda part: part.PAGE.name)
def test_what_comes_from_the_package_is_up_to_date(part):
    assert part.PAGE.read_text("utf-8") == part.current_page(), "Run `make manual`."


@pytest.mark.parametrize("page", sorted(sources.ROOT.glob("book/*.md")), ids=sources.name)
def test_a_page_has_no_directive_that_jupyterlab_would_show_raw(page):
    assert not re.search(r"(?m)^(```|:::)\{|\{(ref|doc|func|class)\}`", page.read_text("utf-8"))
