import json

import pytest

GOLD = "word,root\nوالدان,ولد\nاقتصاد,اقتصد\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "gold.csv").write_text(GOLD, encoding="utf-8")
    return tmp_path


def test_the_table_the_warning_and_the_files(run_jidhr, folder):
    files = ["--errors", "errors.tsv", "--plot", "plot.png", "--html", "report.html"]
    done = run_jidhr("evaluate", "roots", "gold.csv", "--stemmer", "khoja", *files, cwd=folder)
    assert done.stdout.splitlines()[1].split()[:3] == ["khoja", "0.0%", "50.0%"]
    assert "اقتصد (root قصد)" in done.stderr
    assert "khoja\tوالدان\tولد\tدون\t1" in (folder / "errors.tsv").read_text(encoding="utf-8")
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert "the true root" in (folder / "report.html").read_text(encoding="utf-8")


def test_json_with_the_golds_own_roots(run_jidhr):
    done = run_jidhr("evaluate", "roots", "-", "--gold-roots", "--json", stdin=GOLD)
    scores = {score["method"]: score for score in map(json.loads, done.stdout.splitlines())}
    assert scores["bigram"]["accuracy"] == 1
    assert scores["root"]["mistakes"][0]["is_true_root"]


def test_the_list_is_never_overwritten(run_jidhr, folder):
    done = run_jidhr("evaluate", "roots", "gold.csv", "--errors", "gold.csv", cwd=folder)
    assert done.returncode == 1
    assert "also an input" in done.stderr
    assert (folder / "gold.csv").read_text(encoding="utf-8") == GOLD
