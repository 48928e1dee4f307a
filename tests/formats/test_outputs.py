import csv
import datetime
import json
import sys
import zipfile

import pyarrow.parquet
import pytest

from jidhr.errors import InputError, LimitError, StorageError
from jidhr.formats import atomic_write, open_table, receipts, write_table

ROWS = [{"id": "007", "text": 'قال: "نعم",\nثم; سكت\t.'}, {"id": "NA", "text": " كلام "}]


def read_back(path):
    with open_table(path) as table:
        return list(table.rows())


@pytest.mark.parametrize(
    "suffix", ["csv", "tsv", "txt", "xlsx", "json", "jsonl", "parquet", "csv.gz", "JSON.GZ"]
)
def test_rows_read_back_as_they_were(tmp_path, suffix):
    write_table(tmp_path / f"a.{suffix}", ["id", "text"], ROWS * 600)
    assert read_back(tmp_path / f"a.{suffix}") == ROWS * 600
    write_table(tmp_path / f"a.{suffix}", ["id", "text"], [])
    assert read_back(tmp_path / f"a.{suffix}") == []


def test_a_csv_opens_in_excel_and_runs_nothing(tmp_path):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1"]
    harmless = ["-5", "+1.5e3", "-", "a=b"]
    write_table(tmp_path / "a.csv", ["=h"], [{"=h": cell} for cell in formulas + harmless])
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf'=h\r\n")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for [cell] in csv.reader(file)]
    assert cells[1:] == ["'" + formula for formula in formulas] + harmless


def test_a_workbook_keeps_types_and_runs_nothing(tmp_path):
    row = {"text": "=1+1", "n": 7, "x": 0.5, "day": datetime.date(2020, 1, 2), "id": 2**62 + 1}
    write_table(tmp_path / "a.xlsx", row, [row])
    assert read_back(tmp_path / "a.xlsx") == [row | {"id": str(2**62 + 1)}]
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")


def test_json_stays_valid(tmp_path):
    write_table(tmp_path / "a.json", ["x", "text"], [{"x": float("nan"), "text": "\ud800"}])
    assert json.loads((tmp_path / "a.json").read_bytes()) == [{"x": None, "text": "\ud800"}]


def test_parquet_takes_a_column_of_mixed_types_as_text(tmp_path):
    write_table(tmp_path / "a.parquet", ["id"], [{"id": 1}, {"id": "أ"}, {}])
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet")["id"].to_pylist() == ["1", "أ", None]


@pytest.mark.parametrize(
    ("name", "rows", "error", "message"),
    [
        ("a.xlsx", [{"a": "ب" * 40_000}], LimitError, "Row 2"),
        ("a.parquet", [{"a": 1}] * 5000 + [{"a": 1.5}], InputError, "changes its type"),
        ("a.csv", [{"a": 1, "b": 2}], InputError, "'b'"),
        ("a.doc", [], InputError, r"\.csv"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_not_cut(tmp_path, name, rows, error, message):
    with pytest.raises(error, match=message):
        write_table(tmp_path / name, ["a"], rows)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("fault", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), StorageError)],
)
def test_a_failed_write_leaves_the_old_file(tmp_path, fault, seen):
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(seen), atomic_write(tmp_path / "a") as stream:
        stream.write(b"new")
        raise fault
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_an_input_is_never_replaced(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"old")
    (tmp_path / "same.txt").hardlink_to(path)
    with path.open("rb") as opened:
        for source in (str(path), tmp_path / "same.txt", tmp_path, opened):
            with pytest.raises(InputError, match="also an input"):
                write_table(path, ["a"], [], inputs=[source])
    assert path.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    with atomic_write(tmp_path / "link") as stream:
        stream.write(b"new")
    assert ((tmp_path / "a").read_bytes(), (tmp_path / "a").stat().st_mode & 0o777) == (
        b"new",
        0o600,
    )


@pytest.mark.parametrize("suffix", ["csv", "tsv", "txt", "csv.gz"])
def test_the_guard_is_counted_and_comes_off_again(tmp_path, suffix):
    cells = ["@user فاز", "-خبر", "'=1", "''@a", "'قال'", "'", "-5", " =1", "'-5"]
    rows = [{"id": "1", "text": cell} for cell in cells]
    with receipts() as seen:
        write_table(tmp_path / f"a.{suffix}", ["id", "text"], rows)
    assert "before 5 cells" in seen.notes[0]
    assert read_back(tmp_path / f"a.{suffix}") == rows


@pytest.mark.parametrize("content", ["text\n'@a'\n", "\ufefftext\n'@a'\n@b\n"])
def test_an_apostrophe_in_another_programs_file_is_text(tmp_path, content):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    assert read_back(tmp_path / "a.csv")[0] == {"text": "'@a'"}
