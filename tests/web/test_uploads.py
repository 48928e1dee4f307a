import csv
import gzip
import io
import sys

import pytest

import jidhr
from jidhr.web import limits

TABLE = "رقم,النص\n=1+1,فاز الفريق في المباراة\n2,ارتفعت أسعار النفط في الأسواق\n3,\n"


def upload(client, name, content, **form):
    return client.post("/classify/table?lang=en", files={"file": (name, content)}, data=form)


def test_a_table_from_an_old_excel_comes_back_labelled(client):
    content = TABLE.replace(",", ";").encode("cp1256")
    reply = upload(client, "C:\\files\\my news.csv", content, format="csv")
    assert reply.headers["content-disposition"].endswith("''my%20news-labelled.csv")
    rows = list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert [row["predicted"] for row in rows] == ["رياضة", "اقتصاد", ""]
    assert not rows[0]["رقم"].startswith("=")


def test_a_named_column_and_a_workbook(client):
    content = "أ,ب\nفاز الفريق في المباراة,ارتفعت أسعار النفط في الأسواق\n".encode()
    workbook = io.BytesIO(upload(client, "news.csv", content, column="ب").content)
    assert [row.label for row in jidhr.read(workbook, text="ب", label="predicted")] == ["اقتصاد"]


@pytest.mark.parametrize(
    ("name", "content", "form", "cause"),
    [
        (
            "a.csv",
            "a,b\nفاز الفريق في الدوري,في المباراة أمس\n".encode(),
            {},
            "choice under “Text column”",
        ),
        ("<b>.xlsx", b"PK\3\4 cut short", {}, "&lt;b&gt;.xlsx is not a workbook"),
        ("a.csv", b"", {}, "a.csv has no rows"),
    ],
    ids=["column", "damaged", "empty"],
)
def test_a_bad_file_gets_its_cause(client, name, content, form, cause):
    reply = upload(client, name, content, **form)
    assert reply.status_code == 400
    assert cause in reply.text.partition('role="alert"')[2].partition("</div>")[0]


def test_the_limit_on_rows(client):
    content = gzip.compress(b"id,text\n" + b"1,a\n" * (limits.MAX_UPLOAD_ROWS + 1))
    reply = upload(client, "a.csv.gz", content, format="csv")
    assert reply.status_code == 413 and "over 200,000 rows" in reply.text


def test_the_limit_on_time(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_SECONDS", 0.01)
    reply = upload(client, "a.csv", TABLE.encode())
    assert reply.status_code == 413 and "seconds, the limit" in reply.text


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped only on Linux")
def test_a_small_workbook_that_needs_gigabytes_leaves_the_server_standing(client):
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write(900_000, 99, "a stray cell")
    reply = upload(client, "a.xlsx", content.getvalue())
    assert reply.status_code == 413 and "the limit" in reply.text
    assert client.get("/healthz").status_code == 200
