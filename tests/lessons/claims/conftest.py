import functools

import pytest

from .. import sources


@functools.cache
def claims_of(number):
    return sources.claims(sources.read(sources.LESSONS[number - 1]))


@pytest.fixture(autouse=True)
def the_lesson_still_claims_it(request):
    """Each test names its claim, and the cells that make the claim carry that name as a tag."""
    mark = request.node.get_closest_marker("claim")
    assert mark, 'Mark this test with its ID, as in @pytest.mark.claim("snake-helps").'
    lesson = int(request.path.stem.removeprefix("test_lesson_"))
    assert mark.args[0] in claims_of(lesson), f"Tag the cell that says so: claim-{mark.args[0]}"
