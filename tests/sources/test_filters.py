import pytest

from jidhr.errors import InputError
from jidhr.sources.filters import conditions, known_column, parse_where


def test_typed_filters():
    typed = ["قسم=أ", "قسم = ب", "a=1.5..2", "b=..3", "c>=1", "c<=2", "d=", "e=x=y", "f=ثم..."]
    assert parse_where(typed) == {
        "قسم": ["أ", "ب"],
        "a": ("1.5", "2"),
        "b": (None, "3"),
        "c": ("1", "2"),
        "d": [None],
        "e": ["x=y"],
        "f": ["ثم..."],
    }


@pytest.mark.parametrize("typed", [["a"], ["=1"], ["a>1"], ["a=1", "a=2.."], ["a=1..", "a>=2"]])
def test_typed_filters_that_are_refused(typed):
    with pytest.raises(InputError):
        parse_where(typed)


@pytest.mark.parametrize("where", ["a=1", {"a": (1, 2, 3)}, {"a": {"gt": 1}}, {"a": [(1, 2)]}])
def test_a_where_of_another_shape_is_refused(where):
    with pytest.raises(InputError, match="where"):
        conditions(where)


def test_a_column_is_known_in_any_spelling():
    assert known_column("سنه", ["id", "السنة"]) == "السنة"
    with pytest.raises(InputError, match=r"no column 'year'\. The columns are: 'id', 'السنة'"):
        known_column("year", ["id", "السنة"])
