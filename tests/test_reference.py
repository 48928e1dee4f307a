import runpy
from pathlib import Path

import pytest

import jidhr


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(Path(__file__).parents[1] / "scripts/write_reference.py"))


def test_the_reference_is_current(script):
    is_current = script["REFERENCE"].read_text("utf-8") == script["reference"]()
    assert is_current, "run python scripts/write_reference.py"


def test_it_has_the_top_level_names_and_those_that_the_manual_shows(script):
    modules = script["public_names"]()
    assert set(jidhr.__all__) <= modules["jidhr"].keys()
    assert {"match_spans", "open_source"} <= modules["jidhr.sources"].keys()
