import functools

import pytest

from .. import sources


@functools.cache
def words_of(number):
    """A lesson's prose, alt texts and code, with single spaces."""
    notebook = sources.read(sources.LESSONS[number - 1])
    texts = [text for cell in notebook.cells for text in (cell.source, sources.alt_text(cell))]
    texts += map(sources.text_of, sources.outputs(notebook))
    return " ".join(" ".join(texts).split())


@pytest.fixture(autouse=True)
def the_lesson_still_says_it(request):
    """Each test quotes what it checks, so that a reworded claim has its check looked at again."""
    quoted = [words for mark in request.node.iter_markers("claim") for words in mark.args]
    assert quoted, "Mark this test with the words that it checks: @pytest.mark.claim(...)."
    lesson = words_of(int(request.path.stem.removeprefix("test_lesson_")))
    assert [words for words in quoted if words not in lesson] == []
