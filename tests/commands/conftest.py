import pytest

from .support import Course


@pytest.fixture
def course(issued, tmp_path):
    """A class to mark. Each file's own `issued` fixture says who is in it."""
    return Course(issued, tmp_path)
