import pytest

import jidhr
from jidhr.errors import InputError
from jidhr.records import Results
from jidhr.sources import get_document


class Plain:
    def search(self, query, limit):
        return (jidhr.Result(id=str(number)) for number in range(limit))


class Careless:
    def search(self, query, limit, **options):
        return []


class Sorting:
    def search(self, query, limit, *, sort=None, offset=0):
        return Results([jidhr.Result(id=f"{sort} {offset} {limit}")], total=9, suggestion="نهر")


def test_any_source_can_be_paged():
    results = jidhr.search("نهر", Plain(), 2, offset=3)
    assert [result.id for result in results] == ["3", "4"]
    assert (results.total, results.facets, results.suggestion) == (None, {}, None)


@pytest.mark.parametrize("source", [Plain(), Careless()])
@pytest.mark.parametrize("option", [{"where": {"a": 1}}, {"sort": "a"}, {"facets": ["a"]}])
def test_a_source_never_ignores_an_option(source, option):
    with pytest.raises(InputError, match=f"{type(source).__name__} cannot"):
        jidhr.search("نهر", source, **option)


def test_a_source_is_given_the_options_that_it_names():
    results = jidhr.search("نهر", Sorting(), 2, sort="-a", offset=4)
    assert (results[0].id, results.total, results.suggestion) == ("-a 4 2", 9, "نهر")
    with pytest.raises(InputError, match="cannot give a whole document"):
        get_document(Sorting(), "1")
