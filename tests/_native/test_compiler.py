import subprocess
import sys

import pytest

FILES = {
    "constants.py": "import numpy as np\nSTEP = 1\nTABLE = np.array([10])\nFAR = 100\n",
    "callee.py": """
from jidhr._native.kernel import inner_kernel
from constants import STEP

@inner_kernel
def stepped(number):
    return number + STEP * 1
""",
    "caller.py": """
from jidhr._native.kernel import kernel
import constants
from callee import stepped
from constants import TABLE

@kernel
def total(number):
    return stepped(number) + TABLE[0] + constants.FAR

print(total(0), sum(total.compiled.stats.cache_hits.values()))
""",
}


@pytest.fixture
def run(tmp_path):
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    command = [sys.executable, "-B", "caller.py"]
    return lambda: subprocess.check_output(command, cwd=tmp_path, text=True).split()


def test_machine_code_is_kept_until_anything_that_it_depends_on_changes(run, tmp_path):
    assert run() == ["111", "0"]
    assert run() == ["111", "1"]
    for file, old, new, answer in [
        ("constants.py", "STEP = 1", "STEP = 2", "112"),
        ("constants.py", "[10]", "[20]", "122"),
        ("constants.py", "FAR = 100", "FAR = 200", "222"),
        ("callee.py", "* 1", "* 3", "226"),
    ]:
        (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
        assert run() == [answer, "0"]
