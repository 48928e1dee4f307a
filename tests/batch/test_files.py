import decimal
import io
import tracemalloc

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from formats.uploads import workbook

from jidhr import Stemmer, read
from jidhr.batch import Summary, classify_files, cores, stem_files
from jidhr.errors import InputError
from jidhr.formats import open_table

SPORT = "فاز الفريق بالمباراة وسجل اللاعب هدفين في الدوري"


def rows_of(path):
    with open_table(path) as table:
        return list(table.rows())


def written(path, content):
    path.write_text(content, encoding="utf-8")
    return path


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "parquet", "jsonl.gz"])
def test_rows_stay_as_they_were_with_their_terms_added(tmp_path, write_articles, suffix):
    source, stemmer = write_articles(tmp_path / "in.csv"), Stemmer("root")
    stem_files(stemmer, source, tmp_path / f"out.{suffix}")
    assert rows_of(tmp_path / f"out.{suffix}") == [
        row | {"terms": " ".join(stemmer(row["text"]))} for row in rows_of(source)
    ]


def test_a_line_of_terms_for_each_line(tmp_path):
    output = io.BytesIO()
    source = written(tmp_path / "in.txt", "المعلمون\n\nفي\nوالكتاب")
    assert stem_files(Stemmer(), source, output, format="txt") == Summary(4, 1)
    assert output.getvalue().decode() == "معلم\n\n\nكتاب\n"


def test_labels_are_the_classifiers_own(tmp_path, write_articles, classifier):
    source = write_articles(tmp_path / "in.jsonl")
    classify_files(classifier, source, tmp_path / "out.jsonl")
    texts, rows = [document.text for document in read(source)], rows_of(tmp_path / "out.jsonl")
    assert [row["predicted"] for row in rows] == list(classifier.predict(texts))
    best = classifier.predict_proba(texts).max(axis=1)
    assert [row["probability"] for row in rows] == pytest.approx(best, abs=1e-4)


def test_a_row_with_nothing_to_go_on_keeps_its_place_unlabelled(tmp_path, classifier):
    source = written(tmp_path / "in.csv", f"id,text\n1,\n2,{SPORT}\n3,zzqx\n")
    assert classify_files(classifier, source, tmp_path / "out.json") == Summary(3, 1)
    rows = rows_of(tmp_path / "out.json")
    assert [row["predicted"] for row in rows] == [None, "رياضة", None]
    assert [row["probability"] is None for row in rows] == [True, False, True]


def test_runners_up_doubt_and_evidence(tmp_path, classifier):
    source, output = written(tmp_path / "in.txt", SPORT), tmp_path / "out.json"
    classify_files(classifier, source, output, top=99, min_probability=0.3, explain=True)
    [row] = rows_of(output)
    assert (row["predicted"], row["predicted_2"]) == ("رياضة", None)
    assert sum(row[key] for key in row if key.startswith("prob")) == pytest.approx(1, abs=1e-3)
    assert set() < set(row["explanation"].split()) <= set(SPORT.split())


def test_our_columns_never_take_the_place_of_the_users(tmp_path, classifier):
    source = written(tmp_path / "in.csv", f"text,Predicted\n{SPORT},mine\n")
    classify_files(classifier, source, tmp_path / "out.csv")
    [row] = rows_of(tmp_path / "out.csv")
    assert list(row) == ["text", "Predicted", "jidhr_predicted", "jidhr_probability"]
    assert (row["Predicted"], row["jidhr_predicted"]) == ("mine", "رياضة")


def test_headings_are_written_as_they_were_typed(tmp_path):
    source = written(tmp_path / "in.csv", ",النص ,a,a,\n0,القلم,1,2,\n")
    stem_files(Stemmer(), source, tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert lines == [",النص ,a,a,,terms", "0,القلم,1,2,,قلم"]


def test_files_with_different_columns_make_one_table(tmp_path):
    first = written(tmp_path / "a.csv", "id,text\n1,الكتاب\n")
    second = written(tmp_path / "b.jsonl", '{"body": "القلم", "year": 2020}')
    stem_files(Stemmer(), [first, second], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "id,text,body,year,terms",
        "1,الكتاب,,,كتاب",
        ",,القلم,2020,قلم",
    ]


def test_parquet_keeps_its_types(tmp_path, classifier):
    table = pyarrow.table(
        {
            "text": [None, "zzqx"],
            "small": pyarrow.array([1, None], pyarrow.int8()),
            "price": [decimal.Decimal("1.50")] * 2,
            "at": pyarrow.array([1, 2], pyarrow.timestamp("ns", "UTC")),
            "tags": [["a"], []],
        }
    )
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    classify_files(classifier, tmp_path / "in.parquet", tmp_path / "out.parquet")
    output = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert output.select(table.column_names).equals(table)
    assert output["probability"].type == pyarrow.float64()


def test_a_fault_far_into_a_file_names_its_line_and_keeps_the_old_output(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "SOLO_SECONDS", 0)
    row = f"1,{SPORT * 10}\r\n"
    source = written(tmp_path / "in.csv", "id,text\n" + row * 5000 + "1,2,3\n" + row * 5000)
    output = written(tmp_path / "out.csv", "old")
    with pytest.raises(InputError, match="Line 5002 of"):
        stem_files(Stemmer(), source, output, jobs=2)
    assert output.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_every_input_is_checked_before_anything_is_written(tmp_path):
    sources = [written(tmp_path / "a.txt", SPORT), written(tmp_path / "b.csv", "x,y\n1,2\n")]
    output = io.BytesIO()
    with pytest.raises(InputError, match=r"b\.csv"):
        stem_files(Stemmer(), sources, output, format="txt")
    assert not output.getvalue()


def test_nanoseconds_are_kept(tmp_path):
    counts = [1_600_000_000_123_456_789, 1000, None]
    table = pyarrow.table(
        {
            "text": [SPORT] * 3,
            "at": pyarrow.array(counts, pyarrow.timestamp("ns", "UTC")),
            "time": pyarrow.array([1, 1000, None], pyarrow.time64("ns")),
            "took": pyarrow.array([-1_000_000_001, 1000, None], pyarrow.duration("ns")),
        }
    )
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    for name in ("out.parquet", "out.csv"):
        stem_files(Stemmer(), tmp_path / "in.parquet", tmp_path / name)
    output = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert output.select(table.column_names).equals(table)
    assert list(rows_of(tmp_path / "out.csv")[0].values())[1:4] == [
        "2020-09-13 12:26:40.123456789+00:00",
        "00:00:00.000000001",
        "-0:00:01.000000001",
    ]


def test_short_rows_under_thousands_of_columns_take_little_memory(tmp_path):
    header = ",".join(["text", *(f"c{number}" for number in range(5000))])
    source = written(tmp_path / "in.csv", f"{header}\n" + "القلم\n" * 5000)
    stem_files(Stemmer(), io.BytesIO("القلم".encode()), io.BytesIO(), format="txt")
    tracemalloc.start()
    try:
        stem_files(Stemmer(), source, tmp_path / "out.csv", jobs=1)
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()
    lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert lines[1:] == ["القلم" + "," * 5001 + "قلم"] * 5000


def test_a_workbook_gets_its_column_and_keeps_its_other_sheets(tmp_path):
    (tmp_path / "in.xlsx").write_bytes(workbook(news=[["text"], ["القلم"]], notes=[["روجع"]]))
    stem_files(Stemmer(), tmp_path / "in.xlsx", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [list(sheet.values) for sheet in book] == [
        [("text", "terms"), ("القلم", "قلم")],
        [("روجع",)],
    ]
