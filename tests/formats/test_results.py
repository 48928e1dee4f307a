import io
import json

import pytest

from jidhr import Cluster, Result
from jidhr.errors import InputError, LimitError
from jidhr.formats import ResultList, read_results, write_results_xml

RESULT = Result("007", "http://a", "عمان", "عاصمة الأردن", {"topic": "مدينة"})
RECORD = {
    "id": "007",
    "url": "http://a",
    "title": "عمان",
    "snippet": "عاصمة الأردن",
} | RESULT.fields
PAPER = """<?xml version="1.0" encoding="windows-1256"?><Snippets><snippet><id>007</id>
<url>http://a</url><body> عاصمة <b>الأردن</b> </body><title>عمان</title><topic>مدينة</topic>
</snippet></Snippets>"""
CARROT = """<searchresult><query>عمان</query><document id="007"><title>عمان</title>
<url>http://a</url><snippet>عاصمة الأردن</snippet>
<field key="topic"><value type="java.lang.String" value="مدينة"/></field></document>
<group id="0"><title><phrase>الأردن</phrase></title><document refid="007"/></group>
</searchresult>"""


def results(content, encoding="utf-8"):
    return read_results(io.BytesIO(content.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
@pytest.mark.parametrize(
    ("content", "query"),
    [
        (PAPER, ""),
        (PAPER.replace("<Snippets>", "").replace("</Snippets>", ""), ""),
        (CARROT, "عمان"),
        (json.dumps([RECORD]), ""),
        (json.dumps(RECORD), ""),
        (json.dumps({"query": "عمان", "results": [RECORD]}, indent=1), "عمان"),
        (json.dumps({"language": "Arabic", "documents": [RECORD]}), ""),
        ("id;الرابط;العنوان;النص;topic\n" + ";".join(RECORD.values()), ""),
    ],
)
def test_every_format_gives_the_same_result(content, query, encoding):
    assert results(content, encoding) == [ResultList(query, [RESULT])]


def test_a_file_may_hold_several_queries():
    expected = [ResultList("أ", [Result(snippet="نعم")]), ResultList("ب", [Result(snippet="لا")])]
    lines = '{"query": "أ", "results": ["نعم"]}\n{"query": "ب", "results": [{"text": "لا"}]}'
    assert results(lines) == expected
    from_table = results("query,snippet\nأ,نعم\nب,لا")
    assert [(each.query, each.results[0].snippet) for each in from_table] == [
        ("أ", "نعم"),
        ("ب", "لا"),
    ]


def test_what_is_saved_reads_back(tmp_path):
    awkward = Result("2", "http://a?b&c", "<b>]]>", "أ\x00ب\ud800ج")
    clusters = [Cluster("الأردن", [], [0, 1], 1.0, [Cluster("عاصمة", [], [0], 0.5)])]
    write_results_xml(tmp_path / "a.xml", [RESULT, awkward], query="عمان", clusters=clusters)
    assert read_results(tmp_path / "a.xml") == [
        ResultList("عمان", [RESULT, Result("2", "http://a?b&c", "<b>]]>", "أ ب ج")])
    ]
    write_results_xml(tmp_path / "a.xml", [])
    assert read_results(tmp_path / "a.xml") == [ResultList("", [])]


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', InputError, "entities"),
        ("<a>" * 200, LimitError, "nests over 100"),
        ("<a>\n<snippet></a>", InputError, "line 2"),
        ("<html><p>صفحة</p></html>", InputError, "neither <snippet> nor <document>"),
        ('{"query": "أ", "results": [1]}', InputError, "list of objects"),
        ('[{"a": 1}]', InputError, "columns are: 'a'"),
    ],
)
def test_a_fault_is_named(content, error, message):
    with pytest.raises(error, match=message):
        results(content)


@pytest.mark.parametrize(
    ("declared", "saved_as"),
    [
        *((name, name) for name in ("ISO-8859-6", "windows-1256", "UTF-16", "cp720")),
        ("windows-1256", "utf-8"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares(declared, saved_as):
    text = "فاز الفريق بالمباراة"
    xml = f"<?xml version='1.0' encoding='{declared}'?>"
    xml += f"<a><snippet><body>{text}</body></snippet></a>"
    [found] = read_results(io.BytesIO(xml.encode(saved_as)))
    assert found.results[0].snippet == text
