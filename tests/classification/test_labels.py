import pytest

from jidhr import Document
from jidhr.classification.labels import Labelled, read_cells, separator_for
from jidhr.errors import InputError
from jidhr.receipts import receipts


@pytest.mark.parametrize("mark", [",", ", ", "، ", ";", " ؛ ", "|"])
def test_cells_whose_parts_are_labels_are_split(mark):
    with receipts() as seen:
        found = read_cells(
            ["رياضة", f"صحة{mark}اقتصاد", "اقتصاد", f"رياضة{mark}اقتصاد{mark}"], None
        )
    assert found == [["رياضة"], ["صحة", "اقتصاد"], ["اقتصاد"], ["رياضة", "اقتصاد"]]
    assert "--separator ''" in seen.notes[0]


@pytest.mark.parametrize("cells", [["رياضة", "علوم، تقنية"], ["صور, لبنان", "صيدا, لبنان"]])
def test_a_comma_in_a_name_is_kept_and_the_option_is_named(cells):
    with receipts() as seen:
        assert read_cells(cells, None) == cells
    assert "read as one label" in seen.notes[0] and "--separator" in seen.notes[0]


def test_a_column_with_both_kinds_needs_the_option():
    cells = ["رياضة", "رياضة,صحة", "علوم, تقنية", "علوم, تقنية"]
    with pytest.raises(InputError, match=r"'علوم, تقنية' may be the name of one.*--separator ','"):
        read_cells(cells, None)
    assert read_cells(cells, "") == cells
    assert read_cells(cells, ",")[2] == ["علوم", "تقنية"]
    assert read_cells(["أ, ب + ج"], "+") == [["أ, ب", "ج"]]


def test_labels_are_joined_by_a_mark_that_none_has():
    assert (separator_for(["a", 1]), separator_for(["a, b", "c"])) == (",", ";")


def test_a_title_comes_once_before_its_text():
    rows = [("نص", "عنوان"), ("عنوان\nنص", "عنوان"), ("", "عنوان"), ("", "")]
    labelled = Labelled(Document(text, "a", title=title) for text, title in rows)
    assert list(labelled) == ["عنوان\nنص", "عنوان\nنص", "عنوان"]
    assert labelled.has_titles and labelled.skipped == [3]
