"""The parts of the manual that are made from something else."""

from tools import limits_table, prerequisites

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


def test_a_need_that_follows_from_another_gets_no_arrow():
    assert prerequisites.needs()[18] == {17}


def test_the_table_of_limits_is_the_packages():
    assert limits_table.PAGE.read_text("utf-8") == limits_table.current_page(), "Run `make manual`."
