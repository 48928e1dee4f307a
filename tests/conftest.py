import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from jidhr._native.kernel import COMPILING

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_jidhr():
    """Run the real command in a new process. `stdin` is text or bytes."""

    def run(*arguments, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "jidhr", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            cwd=cwd,
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        done.stderr = done.stderr.replace(f"{COMPILING}\n", "")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def data_folder():
    """The public data sets, which are not part of the repository."""
    if "JIDHR_DATA" not in os.environ:
        pytest.skip("set JIDHR_DATA to the folder of the public data sets")
    return Path(os.environ["JIDHR_DATA"])
