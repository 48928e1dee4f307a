import io

import pytest

from jidhr.errors import InputError
from jidhr.formats import read_lines, read_word_roots, read_words, write_table

ROOTS = ["جذر", "كتب", "ذهب"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize(
    "content",
    [
        "جذر\nكتب\nذهب",
        "جذر كتب  ذهب كتب\n",
        "جذر، كتب، ذهب",
        "# قائمة\r\n\r\n\u200fجذر \r\nكتب\r\nذهب\r\n",
        "ج ذ ر\nك-ت-ب\nذ ه ب",
        "1\tجذر\n2\tكتب\n3\tذهب",
        "Root\nجذر\nكتب\nذهب",
        "قائمة الجذور\n\nالجذر\nجذر\nكتب\nذهب",
        'word;root;note\nجذور;جذر;"أ;\nب"\nكاتب;كتب;\nذاهب;ذهب;',
        "كلمة,جذر\nجذور,جذر\nكاتب,كتب\nذاهب,ذهب",
        '["جذر", "كتب", "ذهب"]',
    ],
)
def test_a_list_as_people_type_it(content, encoding):
    assert read_words(io.BytesIO(content.encode(encoding)), kind="root") == ROOTS


def test_a_workbook_without_a_header_keeps_its_first_entry(tmp_path):
    rows = [{"كتب": "جذر"}, {"كتب": "ذهب"}]
    write_table(tmp_path / "a.xlsx", ["كتب"], rows)
    assert read_words(tmp_path / "a.xlsx", kind="root") == ["كتب", "جذر", "ذهب"]


def test_an_empty_workbook_gives_no_words(tmp_path):
    write_table(tmp_path / "a.xlsx", [], [])
    assert read_word_roots(tmp_path / "a.xlsx") == {}


def test_an_empty_list_is_refused():
    with pytest.raises(InputError, match="holds no roots"):
        read_words(io.BytesIO(b"# none\n"), kind="root")


@pytest.mark.parametrize(
    "content",
    [
        "تلفزة تلفز\nجوجل",
        "تلفزة\tت ل ف ز\nجوجل\t-",
        "root,word,note\nتلفز,تلفزة,a b\n,جوجل,",
    ],
)
def test_words_with_their_roots(content):
    assert read_word_roots(io.BytesIO(content.encode())) == {"تلفزة": "تلفز", "جوجل": None}


@pytest.mark.parametrize("content", ["قال قول\nقال قيل", "قال قول قيل"])
def test_a_word_cannot_have_two_roots(content):
    with pytest.raises(InputError, match="قال"):
        read_word_roots(io.BytesIO(content.encode()))


def test_lines_keep_their_places():
    assert list(read_lines(io.BytesIO("أ\r\n\r\nب".encode("cp1256")))) == ["أ", "", "ب"]
