import pickle

import pytest

import jidhr
from jidhr import sample
from jidhr.errors import InputError
from jidhr.records import Results
from jidhr.sources import match_spans, open_source


@pytest.mark.parametrize("query", sample.QUERIES)
def test_the_sample_is_the_default_and_each_hit_shows_the_query(query):
    results = jidhr.search(query)
    assert len(results) >= 10
    assert all(match_spans([f"{hit.title} {hit.snippet}" for hit in results], query))


def test_the_sample_is_indexed_once():
    source = open_source("sample")
    assert (source.name, len(source)) == ("sample", len(sample.documents()))
    assert pickle.loads(pickle.dumps(source)) is source


def test_the_sample_cannot_be_changed_for_other_callers():
    for change in (open_source("sample").add, open_source("sample").delete):
        with pytest.raises(InputError, match="cannot be changed"):
            change(["1"])


def test_a_folder_is_a_source_only_if_it_is_an_index(tmp_path):
    with pytest.raises(InputError, match="neither an index"):
        jidhr.search("نهر", tmp_path / "index")
    jidhr.Index(tmp_path / "index").add(["نهر"])
    assert len(jidhr.search("نهر", str(tmp_path / "index"))) == 1


class Shelf:
    def __init__(self, hits):
        self.hits = hits

    def search(self, query, limit):
        return self.hits


def test_a_source_of_ones_own():
    hits = Results([jidhr.Result(id=str(n)) for n in range(5)], ["One shelf is locked."])
    results = jidhr.search("نهر", Shelf(hits), limit=2)
    assert (results, results.warnings) == (hits[:2], hits.warnings)
    with pytest.raises(InputError, match="Result objects"):
        jidhr.search("نهر", Shelf(["نهر"]))
    with pytest.raises(InputError, match="by root"):
        jidhr.search("نهر", Shelf(hits), roots=True)
