import json
import subprocess
import sys


def test_root_prints_a_line_a_word_whatever_the_locale(run_jidhr):
    done = run_jidhr("root", "والدان", "في", env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert done.stdout == "والدان\tولد\nفي\t-\n"


def test_root_reads_standard_input_and_the_users_words(run_jidhr, tmp_path):
    (tmp_path / "own.tsv").write_text("فبركة\tفبرك\n", encoding="utf-8")
    done = run_jidhr("root", "--json", "--words", tmp_path / "own.tsv", stdin="الفبركة\r\n\nفي\n")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"word": "الفبركة", "root": "فبرك"},
        {"word": "في", "root": None},
    ]


def test_analyze_prints_each_reading(run_jidhr):
    header, first, *others = run_jidhr("analyze", "قال").stdout.splitlines()
    assert header.split("\t")[:3] == ["word", "root", "lemma"]
    assert first.split("\t")[:6] == ["قال", "قول", "قال", "قال", "فعل", "verb"]
    assert others


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "jidhr", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert loaded.isdisjoint({"numpy", "numba", "sklearn", "fastapi", "matplotlib"})
