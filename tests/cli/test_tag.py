import json

import conllu

LINE = "وقرأ كتابها\n"


def test_standard_output_gets_a_table(run_jidhr):
    header, *rows = (line.split("\t") for line in run_jidhr("tag", stdin=LINE).stdout.splitlines())
    assert (
        header == "row sentence start end text root lemma vowelled upos features segments".split()
    )
    assert [(row[4], row[8], row[10]) for row in rows] == [
        ("وقرأ", "VERB", "و+قرأ"),
        ("كتابها", "NOUN", "كتاب+ها"),
    ]


def test_json_lines(run_jidhr):
    row = json.loads(run_jidhr("tag", "--json", stdin=LINE).stdout)
    assert [word["lemma"] for word in row["words"]] == ["قرأ", "كتاب"]


def test_conllu_by_option_or_by_name(run_jidhr, tmp_path):
    printed = run_jidhr("tag", "--conllu", stdin=LINE).stdout
    run_jidhr("tag", "-o", tmp_path / "a.conllu", stdin=LINE)
    assert (tmp_path / "a.conllu").read_text("utf-8") == printed
    assert conllu.parse(printed)[0].metadata["text"] == LINE.strip()


def test_options_that_disagree_are_refused(run_jidhr, tmp_path):
    assert "not both" in run_jidhr("tag", "--conllu", "--json").stderr
    assert "name a .conllu file" in run_jidhr("tag", "--conllu", "-o", tmp_path / "a.csv").stderr
    assert not list(tmp_path.iterdir())
