from datetime import date, datetime

import pytest

from jidhr import Document, Index
from jidhr.errors import InputError

ROWS = [
    ("اقتصاد", "٢٠١٩", "15/1/2019", "1,500", ["نفط", "غاز"]),
    ("إقتصاد ", 2020, "2020-02-01 23:30", 900, ["نفط"]),
    ("رياضة", "2020", "٣ مارس ٢٠٢٠", "٢٠٫٥", []),
    ("اقتصاد", 2021.0, date(2021, 1, 1), "غير معروف", None),
    (None, "", None, "-3", ["غاز", "غاز"]),
]


@pytest.fixture(scope="module")
def archive():
    index = Index()
    for number, row in enumerate(ROWS):
        cells = dict(zip(["القسم", "year", "date", "price", "tags"], row, strict=True))
        index.add([Document("أسعار النفط", id=str(number), fields=cells)])
    return index


def ids(results):
    return "".join(result.id for result in results)


def column_of(*cells):
    index = Index()
    index.add({"id": number, "text": "نهر", "a": cell} for number, cell in enumerate(cells))
    return index


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"القسم": "اقتصاد"}, "013"),
        ({"قسم": ["رياضه", None]}, "24"),
        ({"القسم": "فن"}, ""),
        ({"القسم": []}, ""),
        ({"year": "٢٠٢٠"}, "12"),
        ({"year": (2020, None), "القسم": "اقتصاد"}, "13"),
        ({"year": (None, "2020")}, "012"),
        ({"price": (100, 1500)}, "01"),
        ({"price": [20.5, "غير معروف"]}, "23"),
        ({"date": 2020}, "12"),
        ({"date": "2020-02"}, "1"),
        ({"date": (None, date(2020, 2, 1))}, "01"),
        ({"date": (datetime(2020, 2, 1, 23, 31), "٢٠٢١")}, "23"),
        ({"tags": "غاز"}, "04"),
        ({"id": [1, "3"]}, "13"),
    ],
)
def test_where(archive, where, expected):
    for query in ("نفط", ""):
        results = archive.search(query, where=where)
        assert (ids(results), results.total) == (expected, len(expected))


@pytest.mark.parametrize(
    ("sort", "expected"),
    [("price", "42103"), ("-price", "01243"), ("-date", "32104"), ("-القسم", "20134")],
)
def test_sort_puts_what_it_cannot_compare_last(archive, sort, expected):
    assert ids(archive.search("نفط", sort=sort)) == expected
    assert ids(archive.search("نفط", 2, offset=1, sort=sort)) == expected[1:3]


def test_cells_that_cannot_be_compared_are_reported(archive):
    (warning,) = archive.search("نفط", where={"price": (0, None)}).warnings
    assert warning.code == "not_numbers" and "غير معروف" in warning


def test_facets_count_all_the_matches_in_any_spelling(archive):
    results = archive.search("نفط", 1, facets=["القسم", "year", "tags"])
    assert results.facets == {
        "القسم": {"اقتصاد": 3, "رياضة": 1},
        "year": {2020: 2, "٢٠١٩": 1, 2021: 1},
        "tags": {"نفط": 2, "غاز": 2},
    }
    assert archive.search("نفط", where={"year": 2019}, facets="القسم").facets["القسم"] == {
        "اقتصاد": 1
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": {"author": 1}}, "columns are: 'id', 'القسم', 'year'"),
        ({"sort": "-author"}, "no column 'author'"),
        ({"facets": ["author"]}, "no column 'author'"),
        ({"where": {"date": ("3/4/2020", None)}}, "ambiguous"),
        ({"where": {"date": "أمس"}}, "holds dates"),
        ({"where": {"price": ("كثير", None)}}, "holds numbers"),
        ({"offset": -1}, "offset"),
    ],
)
def test_refusals_do_not_depend_on_there_being_matches(archive, options, message):
    for query in ("نفط", "زرافة"):
        with pytest.raises(InputError, match=message):
            archive.search(query, **options)


def test_ambiguous_cells_can_be_counted_but_not_compared():
    index = column_of("3/4/2020", "4/3/2020")
    assert len(index.search("نهر", facets=["a"]).facets["a"]) == 2
    for options in ({"sort": "a"}, {"where": {"a": ("2020-04-01", None)}}):
        with pytest.raises(InputError, match="ambiguous"):
            index.search("نهر", **options)
    assert ids(column_of("3/4/2020", "4/3/2020", "20/3/2020").search("نهر", sort="a")) == "120"


def test_zones_order_moments_and_a_plain_day_is_the_documents_own():
    index = column_of("2020-01-02T01:00+03:00", "2020-01-01T23:00Z")
    assert ids(index.search("نهر", sort="a")) == "01"
    assert ids(index.search("نهر", where={"a": "2020-01-02"})) == "0"
    assert ids(index.search("نهر", where={"a": ("2020-01-01T22:30Z", None)})) == "1"


def test_a_label_keeps_its_type():
    index = Index()
    index.add([Document("نهر", label, str(label)) for label in (0, "0", 1)])
    assert (index.get(1).label, ids(index.search("نهر", where={"label": 0}))) == (1, "0")


def test_long_numbers_stay_exact():
    index = column_of("1234567890123456789", 1234567890123456788)
    assert ids(index.search("نهر", where={"a": 1234567890123456789})) == "0"


def test_deleted_documents_are_neither_counted_nor_got():
    index = column_of(*"xxxxy")
    index.delete([4])
    assert index.search("", facets=["a"]).facets == {"a": {"x": 4}}
    assert (index.get(4), index.get(0)) == (None, Document("نهر", id="0", fields={"a": "x"}))
