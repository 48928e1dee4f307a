import gzip
import io
import json
import unicodedata

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from formats.uploads import documents, texts, upload, workbook

from jidhr import Document, read
from jidhr.errors import InputError, LimitError, StorageError
from jidhr.formats import excel_parts, read_with_origins, streams

ROWS = [("007", "NA", "ذهب الولد إلى المدرسة"), ("8", "رياضة", "فاز الفريق بالمباراة")]
DOCUMENTS = [Document(text, label, id) for id, label, text in ROWS]
RECORDS = [{"id": id, "label": label, "text": text} for id, label, text in ROWS]
CSV = "id,label,text\n" + "".join(",".join(row) + "\n" for row in ROWS)
JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


SAVED_AS = {
    "clean": CSV,
    "byte-order mark": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "utf-16, big end first": ("\ufeff" + CSV).encode("utf-16-be"),
    "windows-1256": CSV.encode("cp1256"),
    "gzip": gzip.compress(CSV.encode()),
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last line end": CSV.strip(),
    "title": "أخبار اليوم, الطبعة الأولى\n\n" + CSV,
    "padded title": "تقرير,,\nالمصدر,الوكالة,\n,,\n" + CSV,
    "fenced": f"```csv\n{CSV}```\n",
    "separator hint": "sep=;\n" + CSV.replace(",", ";"),
    "empty rows": CSV.replace("\n", "\n\n,,\n"),
    "spaces after commas": CSV.replace(",", ", "),
    "Arabic names": CSV.replace("id,label,text", "المعرّف,\u200fالفئة ,النّص\u200e"),
    "capitals": CSV.replace("id,label,text", "ID,Category,BODY"),
    "marks around labels": CSV.replace("رياضة", "\u202b رياضة\u202c"),
}


@pytest.mark.parametrize("name", ["a.csv", "a.txt", None])
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_table_as_people_save_it_reads_like_a_clean_one(saved_as, name):
    assert documents(SAVED_AS[saved_as], name) == DOCUMENTS


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", None])
@pytest.mark.parametrize(
    "content",
    [
        JSONL,
        "\ufeff\n" + JSONL.replace("\n", "\r\n\r\n"),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"total": 2, "data": RECORDS}, indent=2),
        json.dumps({key: [record[key] for record in RECORDS] for key in RECORDS[0]}),
        json.dumps({key: dict(enumerate(r[key] for r in RECORDS)) for key in RECORDS[0]}),
    ],
)
def test_json_in_its_usual_layouts(content, name):
    assert documents(content, name) == DOCUMENTS


def test_parquet(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), tmp_path / "a.parquet")
    assert list(read(tmp_path / "a.parquet")) == DOCUMENTS
    assert documents((tmp_path / "a.parquet").read_bytes(), None) == DOCUMENTS


def test_a_workbook_with_a_title_numbers_and_other_sheets():
    rows = [["تقرير"], [], ["id", "القسم", "المتن"], ROWS[0], [], [8, *ROWS[1][1:]]]
    assert documents(workbook(notes=[["ملاحظات"]], news=rows, empty=[]), "a.xlsx") == DOCUMENTS


def test_two_likely_sheets_need_a_choice():
    content = workbook(first=[["text"], ["أول"]], second=[["text"], ["ثان"]])
    with pytest.raises(InputError, match=r"--sheet.*'first', 'second'"):
        documents(content, "a.xlsx")
    assert texts(content, "a.xlsx", sheet="Second") == ["ثان"]


def test_a_folder_has_a_folder_for_each_class(tmp_path, caplog):
    files = {
        "رياضة/2.txt": "فاز\r\nالفريق\r\n".encode("cp1256"),
        "رياضة/old/1.TXT": "هدف".encode("utf-16"),
        "007/1": "جاسوس".encode(),
        "007/photo.jpg": b"\xff\xd8\0",
        **dict.fromkeys(["007/Thumbs.db", ".DS_Store", "__MACOSX/007/1", ".git/HEAD"], b"\0"),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert list(read(tmp_path)) == [
        Document("جاسوس", "007", fields={"file": "007/1"}),
        Document("فاز\nالفريق", "رياضة", fields={"file": "رياضة/2.txt"}),
        Document("هدف", "رياضة", fields={"file": "رياضة/old/1.TXT"}),
    ]
    assert "1, such as 'photo.jpg'" in caplog.text


@pytest.mark.parametrize(
    "lines",
    [
        ["النص", "الكتاب"],
        ["النص, كما ترى", "سطر بلا فاصلة"],
        ["[1] حاشية", "{قوس}"],
        ['"قال" الرجل', "سطر\u2028واحد\x85"],
        ["قال, ثم سكت", "خبر, ثم آخر"],
    ],
)
def test_plain_text_is_a_document_a_line_whatever_it_looks_like(lines):
    assert texts("\n\n".join(lines), "a.txt") == texts("\n".join(lines), None) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256", "utf-16"])
@pytest.mark.parametrize("text", ["و", "في", "كتب", "لا ", "طظ", "؟", "علم\n", "x" * 99 + "ب"])
def test_the_shortest_texts_decode(text, encoding):
    assert texts(text.encode(encoding), "a.txt") == [text.rstrip("\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
@pytest.mark.parametrize("before", [2**20 - 2, 2**20 - 1, 2**21 + 5])
def test_the_first_arabic_byte_may_come_late(before, encoding):
    text = "x" * before + "كتب"
    assert texts(text.encode(encoding), "a.txt") == [text]


def test_the_encoding_can_be_named():
    assert documents(CSV.encode("iso-8859-6"), encoding="iso-8859-6") == DOCUMENTS
    assert documents(CSV.encode("utf-16-le"), encoding="utf-16-le") == DOCUMENTS


def test_quoted_cells_keep_their_line_breaks_at_any_length():
    long = 'سطر, "أول"\n' * 150_000
    quoted = long.replace('"', '""')
    assert texts(f'id,text\n1,"{quoted}"\n2,5" بوصة\n') == [long, '5" بوصة']


def test_quotation_marks_in_a_scripts_tsv_are_text():
    for tweets in (['"قال" فلان', "ثم"], ['"بداية', "وسط", 'نهاية"']):
        assert texts("id\ttext\n" + "".join(f"1\t{t}\n" for t in tweets), "a.tsv") == tweets


def test_data_that_looks_like_a_header_is_data():
    assert texts("text,kind\nنص,قسم\nخبر,فئة\n") == ["نص", "خبر"]


def test_a_stray_nul_is_text():
    assert texts("id,text\n1,أ\0\0\n2,ب\0\n") == ["أ\0\0", "ب\0"]


def test_one_column_keeps_its_missing_values():
    assert texts('text\nأ\n""\n\nب\n') == ["أ", "", "ب"]


def test_one_column_keeps_its_commas():
    assert texts("text\nأولا, ثانيا\nثالثا\n") == ["أولا, ثانيا", "ثالثا"]


def test_the_title_is_apart_from_the_text_unless_it_is_named():
    content = "العنوان,المتن,الرابط,سنة\nرأس,جسم,http://a,2020\n"
    assert documents(content) == [
        Document("جسم", title="رأس", url="http://a", fields={"سنة": "2020"})
    ]
    assert texts(content, text=["عنوان", "المتن"]) == ["رأس\nجسم"]
    assert texts("id,title\n1,رأس\n") == ["رأس"]


def test_rows_without_text_or_label_keep_their_place():
    assert documents("text,label\n,أ\nنص,\nقصير\n") == [
        Document("", "أ"),
        Document("نص"),
        Document("قصير"),
    ]


def test_a_label_can_be_left_among_the_fields():
    [document] = documents("text,label,category\nكلام,أ,ب\n", label=False)
    assert (document.label, document.fields) == (None, {"label": "أ", "category": "ب"})


def test_columns_of_one_name_are_all_kept():
    assert documents("text,a,a\nكلام,1,2\n")[0].fields == {"a": "1", "a_3": "2"}


def test_reading_is_lazy_and_leaves_the_callers_file_open():
    stream = upload(JSONL * 50_000, "a.jsonl")
    assert next(read(stream)) == DOCUMENTS[0]
    assert stream.tell() < len(stream.getvalue()) / 2


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl", "a.txt"])
def test_an_empty_file_has_no_documents(name):
    assert documents("", name) == documents("\n\n", name) == []


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        ("a,b\n1,2\n", "a.csv", {}, "--text. Its columns are: 'a', 'b'"),
        ("text,body\n1,2\n", "a.csv", {}, "more than one column that could be the text"),
        ("title,full\n1,2\n", "a.csv", {}, "--text"),
        ("text,label,class\n1,2,3\n", "a.csv", {}, "more than one column that could be the label"),
        ("text\nكلام\n", "a.csv", {"label": True}, "--label"),
        ("كلام\n", "a.txt", {"label": True}, "plain text, which has no labels"),
        (CSV, "a.csv", {"text": "متن"}, "no column 'متن'. Its columns are: 'id', 'label', 'text'"),
        (CSV + "9,أ,ب,ج\n", "a.csv", {}, "Line 4 of a.csv has 4 cells"),
        (CSV + '9,أ,"ب\n10,أ,ب\n', "a.csv", {}, "Line 4 of a.csv has a quotation mark"),
        (JSONL + "{\n", "a.jsonl", {}, "Line 3 of a.jsonl is not valid JSON"),
        ("// note\n" + JSONL, "a.jsonl", {}, "Line 1 .* no comments"),
        ('{"text": "أ",\n}', "a.json", {}, "comma with nothing after it"),
        (JSONL + "7\n", "a.jsonl", {}, "Line 3 of a.jsonl is neither"),
        ('[\n{"text": "أ"},\n{"text"', "a.json", {}, "Line 3 of a.json"),
        ('[{"text": "أ"}] x', "a.json", {}, "not valid JSON"),
        pytest.param("[" * 100_000, "a.json", {}, "not valid JSON", id="deep JSON"),
        ('{"text": "أ", "label": {"ب": 1}}', "a.jsonl", {}, "is an object"),
        (CSV.encode() + b"9,a,\xff\n", "a.csv", {}, "find the line with --encoding utf-8"),
        (CSV.encode() + b"9,a,\xff\n", "a.csv", {"encoding": "utf-8"}, "Line 4 of a.csv has bytes"),
        (CSV.encode()[:-2], "a.csv", {}, "Line 3 of a.csv has bytes that are not UTF-8"),
        (CSV.encode("cp1256"), "a.csv", {"encoding": "utf-8"}, "Line 2 .* not UTF-8"),
        (CSV.encode("utf-16")[:-1], "a.csv", {}, "a.csv has bytes that are not"),
        (CSV.encode("utf-16-le"), "a.csv", {}, "--encoding utf-16-le"),
        (CSV, "a.csv", {"encoding": "rot13"}, "no encoding 'rot13'"),
        (gzip.compress(CSV.encode())[:-9], "a.csv.gz", {}, "incomplete gzip"),
        (CSV, "a.xlsx", {}, "not a workbook"),
        (CSV, "a.parquet", {}, "not a Parquet file"),
        ("%PDF", "a.pdf", {}, "is a .pdf file"),
    ],
)
def test_a_fault_is_named(content, name, options, message):
    with pytest.raises(InputError, match=message):
        documents(content, name, **options)


def test_a_change_of_encoding_far_into_a_file_is_refused():
    with pytest.raises(InputError, match="mixes"):
        texts("كتب\n".encode("cp1256") * 300_000 + "كتب\n".encode() * 200_000, "a.txt")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StorageError, match=r"absent\.csv"):
        list(read(tmp_path / "absent.csv"))


def test_an_endless_row_is_refused_however_small_it_packs(monkeypatch):
    monkeypatch.setattr(streams, "MAX_ROW_BYTES", 2**20)
    with pytest.raises(LimitError, match=r"Line 2 of a\.csv\.gz"):
        documents(gzip.compress(b'text\n"' + b"a\n" * 2**21), "a.csv.gz")


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(excel_parts, "MAX_WORKBOOK_BYTES", 20_000)
    with pytest.raises(LimitError, match="unpacks"):
        documents(workbook(a=[["text"], ["a" * 30_000]]), "a.xlsx")


def test_a_stray_cell_in_a_sheets_far_corner_is_refused():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "x")
    with pytest.raises(LimitError, match="cells"):
        documents(stream.getvalue(), "a.xlsx")


def test_a_label_is_the_same_however_its_letters_are_composed(tmp_path):
    for form in ("NFC", "NFD"):
        folder = tmp_path / form / unicodedata.normalize(form, "أخبار")
        folder.mkdir(parents=True)
        (folder / "1.txt").write_text("كلام", "utf-8")
    assert [each.label for each in read([tmp_path / "NFC", tmp_path / "NFD"])] == ["أخبار"] * 2


def test_a_list_of_labels():
    found = documents('{"text": "أ", "labels": ["ب", 7]}\n{"text": "ج", "labels": []}', "a.jsonl")
    assert [each.label.names for each in found] == [("ب", "7"), ()]


def test_a_document_tells_its_file_and_row(tmp_path):
    (tmp_path / "a.csv").write_text(CSV, "utf-8")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/b.txt").write_text("كلام", "utf-8")
    found = read_with_origins([tmp_path / "a.csv", tmp_path / "texts", upload("سطر")])
    assert [(origin.path, origin.row) for origin, _ in found] == [
        (tmp_path / "a.csv", 1),
        (tmp_path / "a.csv", 2),
        (tmp_path / "texts/b.txt", 1),
        (None, 1),
    ]


@pytest.mark.parametrize("padding", range(4))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_encoding_is_found_wherever_its_sample_ends(encoding, padding):
    text = "ب" + "x" * padding + "😂" * 20_000
    assert texts(text.encode(encoding), "a.txt") == [text]
