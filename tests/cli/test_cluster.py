import json

import pytest

OIL = ["ارتفع سعر النفط أمس", "تراجع سعر النفط في آسيا", "أوبك تناقش سعر النفط"]
TICKETS = ["خفض النادي سعر التذكرة", "سعر التذكرة يغضب الجماهير", "الملعب يحدد سعر التذكرة"]
RESULTS = [
    {"id": str(at), "title": title, "snippet": "", "topic": at // 3}
    for at, title in enumerate([*OIL, *TICKETS, "وصفة الكعك"])
]


@pytest.fixture
def two_queries(tmp_path):
    path = tmp_path / "results.jsonl"
    lines = [json.dumps({"query": query, "results": RESULTS}) for query in ("سعر", "أسعار")]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_the_papers_xml_gives_a_tree(run_jidhr, tmp_path):
    snippets = [
        f"<snippet><id>{r['id']}</id><title>{r['title']}</title></snippet>" for r in RESULTS
    ]
    (tmp_path / "r.xml").write_text(f"<results>{''.join(snippets)}</results>", encoding="utf-8")
    lines = run_jidhr("cluster", tmp_path / "r.xml", "--query", "سعر").stdout.splitlines()
    assert lines[0] == "سعر: 7 results, 2 clusters"
    at = lines.index("├── سعر النفط (3)")
    assert lines[at + 1 : at + 4] == [f"│     {title}" for title in OIL]
    assert lines[-2:] == ["└── Other results (1)", "      وصفة الكعك"]


def test_json_has_a_line_a_cluster_of_each_query(run_jidhr, two_queries):
    done = run_jidhr("cluster", two_queries, "--json", "--ignore", "التذكرة", "--algorithm", "stc")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["query"] for record in records] == ["سعر", "أسعار"]
    assert (records[0]["label"], records[0]["members"]) == ("سعر النفط", [0, 1, 2])
    assert [result["title"] for result in records[0]["results"]] == OIL


def test_a_page_is_of_one_query_and_never_replaces_the_input(run_jidhr, two_queries, tmp_path):
    page, before = tmp_path / "page.html", two_queries.read_bytes()
    assert "give --query" in run_jidhr("cluster", two_queries, "--html", page).stderr
    assert "no query 'عين'" in run_jidhr("cluster", two_queries, "--query", "عين").stderr
    assert run_jidhr("cluster", two_queries, "--query", "سعر", "--html", two_queries).returncode
    assert two_queries.read_bytes() == before
    run_jidhr("cluster", two_queries, "--query", "سعر", "--html", page)
    assert "سعر النفط" in page.read_text(encoding="utf-8")


def test_evaluate_prints_a_row_a_file(run_jidhr, two_queries):
    row = run_jidhr("evaluate", "clusters", two_queries).stdout.splitlines()[1]
    assert row.split()[:5] == ["2", "1.000", "1.000", "85.7%", "2.0"]
    report = json.loads(run_jidhr("evaluate", "clusters", two_queries, "--json").stdout)
    assert [row["ari"] for row in report["by_query"]] == [1, 1]
