import gc
import os

import pytest

# At its usual rate, collecting garbage is a twentieth of the tests' time in this process.
gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test skips for want of a browser or of Node. In CI that must not pass unseen."""
    report = yield
    if report.skipped and os.environ.get("SNL_NO_SKIPS"):
        report.outcome = "failed"
    return report
