import io
import shutil

import pytest

from jidhr import Document, Index
from jidhr.errors import InputError


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def months(write):
    january = write("january.csv", "id,text", "1,نهر", "2,جبل", "3,بحر")
    return january, write("february.csv", "id,text", "1,سهل", "2,غابة")


def held(index):
    return {document.id: document.text for document in index}


BOTH = {"1": "نهر", "2": "جبل", "3": "بحر", "1~2": "سهل", "2~2": "غابة"}


def test_rows_of_one_call_never_replace_each_other_and_repeating_it_changes_nothing(months):
    index = Index()
    assert index.add_files(months) == (5, 0, 0)
    before = list(index)
    for files in (months, months[::-1], months[:1], months[1:], months * 2):
        assert index.add_files(files)[::2] == (0, 0)
        assert list(index) == before
    assert held(index) == BOTH


def test_an_id_may_repeat_in_one_file_or_look_like_one_of_ours(write):
    path = write("a.csv", "الرقم,النص", "1,نهر", "1,جبل", "1~2,بحر", "1,نهر", ",سهل", ",سهل")
    index = Index()
    for _ in range(2):
        index.add_files(path)
        assert [each.text for each in index] == ["نهر", "جبل", "بحر", "نهر", "سهل", "سهل"]


def test_another_file_with_ids_in_use_is_ambiguous(months):
    index = Index()
    index.add_files(months[0])
    with pytest.raises(InputError, match=r"february\.csv has the id '1'.* from january\.csv"):
        index.add_files(months[1])
    assert len(index) == 3
    for on_conflict in ("keep", "keep", None):
        index.add_files(months[1], on_conflict=on_conflict)
        assert held(index) == BOTH


def test_it_may_replace_them(months):
    index = Index()
    index.add_files(months[0])
    assert index.add_files(months[1], on_conflict="replace") == (0, 2, 0)
    assert held(index) == {"1": "سهل", "2": "غابة", "3": "بحر"}


def test_there_is_no_doubt_if_the_earlier_file_is_given_again(months):
    index = Index()
    index.add_files(months[0])
    index.add_files(months[::-1])
    assert held(index) == BOTH


def test_a_new_version_updates_its_own_documents_and_no_others(months, write):
    index = Index()
    index.add_files(months)
    assert index.add_files(write("february.csv", "id,text", "2,صحراء", "4,جزيرة")) == (1, 1, 1)
    assert held(index) == {"1": "نهر", "2": "جبل", "3": "بحر", "2~2": "صحراء", "4": "جزيرة"}


def test_an_edited_or_emptied_text_loses_its_old_words(write):
    index, folder = Index(), write("texts/a.txt", "نهر").parent
    write("texts/b.txt", "جبل"), write("texts/c.txt", "سهل"), write("texts/d.txt", "غابة")
    index.add_files(folder)
    write("texts/a.txt", "بحر"), write("texts/b.txt", "\n"), (folder / "d.txt").unlink()
    index.add_files(folder)
    assert sorted(held(index).values()) == ["", "بحر", "سهل", "غابة"]


def test_a_wholly_different_table_under_an_old_name_is_ambiguous(write):
    index = Index()
    index.add_files(write("export.csv", "id,text", *(f"{n},نهر {n}" for n in range(12))))
    path = write("export.csv", "id,text", "1,جبل")
    with pytest.raises(InputError, match="none of the 12 documents"):
        index.add_files(path)
    assert index.add_files(path, on_conflict="replace") == (0, 1, 11)


def test_a_file_that_was_moved_is_the_same_file(months, write, tmp_path):
    index = Index()
    index.add_files(months[0])
    assert index.add_files(shutil.move(months[0], tmp_path / "moved.csv")) == (0, 3, 0)
    index.add_files(write("moved.csv", "id,text", "1,سهل"))
    assert held(index) == {"1": "سهل"}


def test_a_stream_or_a_program_is_never_replaced_by_surprise():
    index, table = Index(), "id,text\n1,نهر\n1,جبل\n".encode()
    for _ in range(2):
        index.add_files(io.BytesIO(table))
    assert held(index) == {"1": "نهر", "1~2": "جبل"}
    assert index.add([Document("بحر", id="1")]) == (0, 1, 0)
    with pytest.raises(InputError, match="another document"):
        index.add_files(io.BytesIO(table))


def test_each_sheet_is_a_file_of_its_own(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        for name, text in (("a", "نهر"), ("b", "جبل")):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["id", "text"]), sheet.write_row(1, 0, [1, text])
    index = Index()
    index.add_files(path, sheet="a")
    with pytest.raises(InputError, match="--keep-both"):
        index.add_files(path, sheet="b")
    index.add_files(path, sheet="b", on_conflict="keep")
    assert held(index) == {"1": "نهر", "1~2": "جبل"}
