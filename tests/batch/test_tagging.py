import gzip
import json

import conllu
import pandas as pd
import pytest

import jidhr
from jidhr.batch import cores, tag_files
from jidhr.errors import InputError
from jidhr.formats import write_table

TEXTS = ["وقرأ كتابها. نعم", "", 'قال: "x = 1"']
READERS = {
    "csv": pd.read_csv,
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "xlsx": lambda path: pd.read_excel(path, engine="calamine"),
    "parquet": pd.read_parquet,
}


@pytest.fixture
def source(tmp_path):
    rows = [{"id": f"a\n{n}", "text": text, "year": n} for n, text in enumerate(TEXTS)]
    write_table(tmp_path / "in.jsonl", ["id", "text", "year"], rows)
    return tmp_path / "in.jsonl"


@pytest.mark.parametrize("suffix", READERS)
def test_a_table_has_a_row_for_each_word(tmp_path, source, suffix):
    summary = tag_files(source, tmp_path / f"out.{suffix}")
    table = READERS[suffix](tmp_path / f"out.{suffix}")
    assert (summary.rows, summary.without_text) == (3, 1)
    assert table.iloc[1].to_dict() == {
        **{"row": 1, "id": "a 0", "sentence": 1, "start": 5, "end": 11, "text": "كتابها"},
        **{"root": "كتب", "lemma": "كتاب", "vowelled": "كِتَاب", "upos": "NOUN"},
        **{"features": "Definite=Cons|Gender=Masc|Number=Sing", "segments": "كتاب+ها"},
    }
    assert table["row"].tolist() == [1] * 4 + [3] * 7
    assert table["sentence"].tolist()[:5] == [1, 1, 1, 2, 1]


def test_json_lines_keep_each_row_and_add_its_words(tmp_path, source):
    tag_files(source, tmp_path / "out.jsonl")
    rows = list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines()))
    assert [(row["year"], row["text"]) for row in rows] == list(enumerate(TEXTS))
    expected = [[word._asdict() for word in jidhr.tag(text)] for text in TEXTS]
    assert [row["words"] for row in rows] == json.loads(json.dumps(expected))


def test_conllu_numbers_its_sentences_across_files(tmp_path, source):
    (tmp_path / "more.txt").write_text("كتب الولد\n", encoding="utf-8")
    tag_files([source, tmp_path / "more.txt"], tmp_path / "out.conllu.gz")
    parsed = conllu.parse(gzip.decompress((tmp_path / "out.conllu.gz").read_bytes()).decode())
    assert [(s.metadata.get("newdoc id"), s.metadata["sent_id"]) for s in parsed] == [
        ("a 0", "1-1"),
        (None, "1-2"),
        ("a 2", "3-1"),
        ("4", "4-1"),
    ]


def test_several_cores_write_what_one_does(tmp_path, write_articles, monkeypatch):
    monkeypatch.setattr(cores, "SOLO_SECONDS", 0)
    sources = [write_articles(tmp_path / f"{number}.csv") for number in range(4)]
    for jobs in (1, 2):
        tag_files(sources, tmp_path / f"{jobs}.tsv", jobs=jobs)
    assert (tmp_path / "1.tsv").read_bytes() == (tmp_path / "2.tsv").read_bytes()


def test_an_unknown_format_is_refused(tmp_path, source):
    with pytest.raises(InputError, match=r"choose one of \.conllu, "):
        tag_files(source, tmp_path / "out.conll")
