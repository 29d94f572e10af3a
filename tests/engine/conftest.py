import json
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def engine():
    """A function that gives, for each of some inputs, the result of one of the jobs in jobs.mjs."""
    if not shutil.which("node"):
        pytest.skip("These tests need Node.js.")

    def run(job, inputs):
        command = ["node", Path(__file__).with_name("jobs.mjs"), job]
        done = subprocess.run(
            command, input=json.dumps(inputs), capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.replace('"Infinity"', "Infinity"))

    return run
