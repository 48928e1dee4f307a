import datetime
import io
import zipfile

import openpyxl
import pytest
from formats.uploads import TEXTS, documents, texts, upload, workbook

from jidhr.errors import InputError
from jidhr.formats import load, open_table, receipts, write_table

HEADER = ["الرقم", "النص"]
ROWS = [[number, text] for number, text in enumerate(TEXTS, 1)]


def rows_of(source, **options):
    with open_table(source, **options) as table:
        return list(table.rows())


def extended(content, name="out.xlsx", source="in.xlsx", **options):
    data, output = load(upload(content, source), **options), upload(b"", name)
    data.write(output, {"length": [len(document.text) for document in data.documents]})
    return output


def test_a_merged_label_belongs_to_each_row_that_it_covers():
    def merge(book, sheet):
        sheet.merge_range("A1:C1", "تقرير")
        sheet.merge_range("A3:A4", "رياضة")
        sheet.merge_range("A5:B7", "اقتصاد")

    rows = [[], ["القسم", "", "النص"], *(["", "", text] for text in TEXTS)]
    found = documents(workbook(merge, news=rows), "a.xlsx")
    assert [each.text for each in found] == TEXTS
    assert [each.label for each in found] == ["رياضة"] * 2 + ["اقتصاد"] * 3


def test_a_header_of_two_merged_rows():
    def merge(book, sheet):
        sheet.merge_range("A1:A2", "النص")
        sheet.merge_range("B1:C1", "البيانات")

    rows = [[], ["", "القسم", "السنة"], *([text, "عام", 2020] for text in TEXTS)]
    found = documents(workbook(merge, news=rows), "a.xlsx")
    assert [(each.text, each.label) for each in found] == [(text, "عام") for text in TEXTS]


def test_merged_cells_of_an_ods_file():
    def cell(text, attributes=""):
        opening = f'<table:table-cell office:value-type="string" {attributes}>'
        return f"{opening}<text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("label") + cell("text"),
        cell("رياضة", 'table:number-rows-spanned="2"') + cell(TEXTS[0]),
        "<table:covered-table-cell/>" + cell(TEXTS[1]),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert [each.label for each in documents(stream.getvalue(), "a.ods")] == ["رياضة"] * 2


@pytest.mark.parametrize("cut", [1, 3, 4])
def test_a_sheet_that_carries_on_without_a_header_is_read(cut):
    content = workbook(first=[HEADER, *ROWS[:cut]], second=ROWS[cut:])
    assert texts(content, "a.xlsx") == TEXTS
    assert texts(content, "a.xlsx", sheet="first") == TEXTS[:cut]


def test_every_other_sheet_with_rows_is_named(caplog):
    content = workbook(notes=[[TEXTS[0]], [TEXTS[1]]], news=[HEADER, *ROWS], empty=[])
    with receipts() as seen:
        assert texts(content, "a.xlsx") == TEXTS
    assert seen.summary().endswith("Not read: sheet 'notes' (2 rows) of a.xlsx.")
    texts(content, "a.xlsx")
    assert "sheet 'notes' (2 rows)" in caplog.text


def test_sheets_of_one_kind_can_be_read_together():
    later = [["نص", "رقم"], *(row[::-1] for row in ROWS[2:])]
    content = workbook(january=[HEADER, *ROWS[:2]], february=later, notes=[["ملاحظة"]])
    with pytest.raises(InputError, match=r"--sheet '\*'"):
        texts(content, "a.xlsx")
    assert [[int(d.id), d.text] for d in documents(content, "a.xlsx", sheet="*")] == ROWS
    book = openpyxl.load_workbook(extended(content, sheet="*"))
    assert [cell.value for cell in book["february"]["C"]] == ["length", *map(len, TEXTS[2:])]


def test_errors_durations_and_early_dates_are_kept(tmp_path):
    row = {
        "text": TEXTS[0],
        "label": "#N/A",
        "took": datetime.timedelta(hours=26, minutes=1),
        "born": datetime.date(1850, 3, 4),
        "at": datetime.datetime(1066, 1, 2, 3, 4),
        "time": datetime.time(5),
    }
    book = openpyxl.Workbook()
    book.active.append(list(row))
    book.active.append(list(row.values()))
    book.save(tmp_path / "a.xlsx")
    rows = rows_of(tmp_path / "a.xlsx")
    assert rows == [row]
    assert documents((tmp_path / "a.xlsx").read_bytes(), "a.xlsx")[0].label is None

    write_table(tmp_path / "a.csv", row, rows)
    ending = ",#N/A,26:01:00,1850-03-04,1066-01-02 03:04:00,05:00:00\n"
    assert (tmp_path / "a.csv").read_text("utf-8").endswith(ending)
    write_table(tmp_path / "b.xlsx", row, rows)
    as_text = {"born": "1850-03-04", "at": "1066-01-02 03:04:00"}
    assert rows_of(tmp_path / "b.xlsx") == [row | as_text]


def test_text_that_looks_like_markup_stays_text(tmp_path):
    cells = ["<r><t>a</t></r>", "_x0041_", "a\x01b", "=1+1", "#N/A", " a\nb "]
    write_table(tmp_path / "a.xlsx", ["text"], [{"text": cell} for cell in cells])
    data = load(tmp_path / "a.xlsx")
    data.write(tmp_path / "b.xlsx", {"copy": cells})
    assert rows_of(tmp_path / "b.xlsx") == [{"text": cell, "copy": cell} for cell in cells]


def test_a_workbook_comes_back_whole():
    def decorate(book, sheet):
        sheet.right_to_left()
        sheet.write("B3", "النص", book.add_format({"bold": True}))
        sheet.write("A4", 7, book.add_format({"num_format": "000"}))
        sheet.write_url("C4", "https://example.org/a", string="الموقع")
        sheet.write_formula("C5", "=A5*2", None, 4)
        sheet.write_formula("C7", "=NA()", None, "#N/A")
        sheet.write_comment("B4", "روجع")
        sheet.insert_textbox("H9", "تنبيه")
        sheet.add_sparkline("C8", {"range": "A4:A9"})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=news!A4:A9"})
        sheet.insert_chart("K2", chart)

    rows = [["تقرير"], [], [*HEADER, "المصدر"], *ROWS[:2], [], *ROWS[2:]]
    content = workbook(decorate, notes=[["ملاحظات"]], news=rows)
    output = extended(content)
    before = rows_of(upload(content))
    assert rows_of(upload(output.getvalue())) == [r | {"length": len(r["النص"])} for r in before]
    old, new = zipfile.ZipFile(io.BytesIO(content)), zipfile.ZipFile(output)
    for part in ("charts/chart1.xml", "drawings/drawing1.xml", "comments1.xml"):
        assert new.read(f"xl/{part}") == old.read(f"xl/{part}")
    with pytest.warns(UserWarning, match="Sparkline"):
        book = openpyxl.load_workbook(output)
    sheet = book["news"]
    assert (book["notes"]["A1"].value, sheet["A1"].value) == ("ملاحظات", "تقرير")
    assert (sheet["A4"].number_format, sheet["C5"].value) == ("000", "=A5*2")
    assert sheet["C4"].hyperlink.target == "https://example.org/a"
    assert sheet.sheet_view.rightToLeft


def test_a_formula_that_was_never_worked_out_is_not_written_over():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (HEADER, [*ROWS[0], "=A2*2"]):
        book.active.append(row)
    book.save(stream)
    sheet = openpyxl.load_workbook(extended(stream.getvalue())).active
    assert [cell.value for cell in sheet[2]] == [*ROWS[0], "=A2*2", len(TEXTS[0])]


def test_a_filter_or_a_table_takes_in_the_new_column_so_that_sorting_moves_it_too():
    def add_table(book, sheet):
        sheet.add_table("A1:B6", {"columns": [{"header": name} for name in HEADER]})

    content = workbook(lambda _, sheet: sheet.autofilter("A1:B6"), news=[HEADER, *ROWS])
    assert openpyxl.load_workbook(extended(content)).active.auto_filter.ref == "A1:C6"
    book = openpyxl.load_workbook(extended(workbook(add_table, news=[HEADER, *ROWS])))
    [table] = book.active.tables.values()
    assert (table.ref, table.autoFilter.ref) == ("A1:C6", "A1:C6")
    assert table.column_names == [*HEADER, "length"]


def test_several_workbooks_make_a_new_one_and_say_so():
    content = workbook(news=[HEADER, *ROWS])
    with receipts() as seen:
        data = load([upload(content, "a.xlsx"), upload(content, "b.xlsx")])
        data.write(output := upload(b"", "out.xlsx"), {"n": range(10)})
    assert [row["n"] for row in rows_of(upload(output.getvalue()))] == list(range(10))
    assert "one workbook at a time" in seen.notes[0]
