"""Whether this kernel is running for the static site, where nothing can be live."""

import os

#: The book's Sphinx extension sets this variable for the kernels that it starts.
BUILD_VARIABLE = "SNL_BOOK_BUILD"


def building() -> bool:
    return os.environ.get(BUILD_VARIABLE) == "1"
