import pytest
from formats.uploads import TEXTS, upload

from jidhr.errors import InputError
from jidhr.formats import load


def test_rows_come_back_with_a_value_for_each_document():
    data, output = load(upload(f"{TEXTS[0]}\n\n{TEXTS[1]}\n", "a.txt")), upload(b"", "a.csv")
    data.write(output, {"Text": [1, 2]})
    lines = output.getvalue().decode("utf-8-sig").splitlines()
    assert lines == ["text,jidhr_Text", f"{TEXTS[0]},1", ",", f"{TEXTS[1]},2"]


def test_a_column_of_the_wrong_length_and_an_output_that_is_the_input_are_refused(tmp_path):
    (path := tmp_path / "a.csv").write_text("text\nكلام\n", "utf-8")
    with pytest.raises(InputError, match="2 values for 1 doc"):
        load(path).write(tmp_path / "b.csv", {"topic": [1, 2]})
    with pytest.raises(InputError, match="also an input"):
        load(path).write(path, {"topic": [1]})
