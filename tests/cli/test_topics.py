import csv
import json

import pytest

SUBJECTS = {
    "سعر النفط": ["ارتفع سعر النفط أمس", "تراجع سعر النفط في آسيا", "أوبك تناقش سعر النفط"],
    "كرة القدم": ["مدرب كرة القدم يستقيل", "نهائي كرة القدم غدا", "لاعب كرة القدم يعتزل"],
}
ROWS = [(text, label) for label, texts in SUBJECTS.items() for text in texts]


@pytest.fixture
def table(tmp_path):
    lines = [f"{text},2024-0{at + 1}-15" for at, (text, _) in enumerate(ROWS)]
    path = tmp_path / "news.csv"
    path.write_text("\n".join(["text,date", *lines, ",2024-07-01"]), encoding="utf-8")
    return path


def test_the_table_comes_back_with_its_topics_beside_a_page(run_jidhr, table, tmp_path):
    output, page = tmp_path / "out.csv", tmp_path / "out.html"
    done = run_jidhr("topics", table, "--count", 2, "-o", output, "--html", page)
    assert done.stdout.startswith("7 texts, 2 topics, 1 in none\n")
    assert "سعر النفط (3, 43%)" in done.stdout
    with output.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    assert [(row["text"], row["topic"]) for row in rows] == [*ROWS, ("", "")]
    assert rows[0]["date"] == "2024-01-15"
    assert "2024-06-10: 1" in page.read_text(encoding="utf-8")


def test_json_has_a_line_a_topic(run_jidhr):
    done = run_jidhr("topics", "-", "--count", 2, "--json", stdin="\n".join(dict(ROWS)))
    records = map(json.loads, done.stdout.splitlines())
    found = {each["label"]: (each["size"], sorted(each["examples"])) for each in records}
    assert found == {label: (3, sorted(texts)) for label, texts in SUBJECTS.items()}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--html", "p.html", "--date", "day"], "no column 'day'"),
        (["--count", "9"], "there are 6"),
        (["--html", "news.csv"], "news.csv"),
        (["-o", "out.docx"], "docx"),
    ],
)
def test_a_mistake_is_named_and_the_input_kept(run_jidhr, table, options, cause):
    before = table.read_bytes()
    done = run_jidhr("topics", table, *options, cwd=table.parent)
    assert (done.returncode, cause in done.stderr, table.read_bytes()) == (1, True, before)
