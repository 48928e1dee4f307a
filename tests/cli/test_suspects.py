import json

import pytest

from jidhr import read, sample


@pytest.fixture
def data(tmp_path):
    """The sample after a row with no label, and with one sports story filed under health."""
    rows = [{"id": "none", "text": "نص", "label": ""}]
    rows += [{"id": d.id, "text": d.text, "label": d.label} for d in sample.documents()]
    planted = next(row for row in rows if row["label"] == "رياضة")
    planted |= {"id": "planted", "label": "صحة"}
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return tmp_path / "rows.jsonl", rows.index(planted) + 1


def test_the_likeliest_mistake_comes_first(run_jidhr, data):
    done = run_jidhr("suspects", data[0], "--limit", 1)
    header, first = (line.split("\t") for line in done.stdout.splitlines())
    found = dict(zip(header, first, strict=True))
    assert [found[name] for name in ("row", "id", "label", "suggested")] == [
        str(data[1]),
        "planted",
        "صحة",
        "رياضة",
    ]
    assert "1 without a label" in done.stderr


def test_the_table_comes_back_with_ranks(run_jidhr, data, tmp_path):
    run_jidhr("suspects", data[0], "-o", tmp_path / "checked.csv")
    documents = list(read(tmp_path / "checked.csv"))
    assert len(documents) == 241
    assert [d.id for d in documents if d.fields["suspect"] == "1"] == ["planted"]
