import json

import jidhr
from jidhr.formats import read_results


def test_indexes_files_and_folders_then_again_then_deletes(run_jidhr, tmp_path):
    (tmp_path / "a.csv").write_bytes("المتن;سنة\nنهر طويل;2020\n".encode("cp1256"))
    (tmp_path / "b.jsonl").write_text('{"id": "007", "text": "أنهار"}\n', encoding="utf-8")
    for year, text in (("2023", "النهر"), ("2024", "بالنهر")):
        (tmp_path / year).mkdir()
        (tmp_path / year / "1.txt").write_text(text, encoding="utf-8")
    command = ["index", "a.csv", "b.jsonl", "2023", "2024", "-o", "index"]
    assert run_jidhr(*command, cwd=tmp_path).stderr.startswith("4 added")
    again = json.loads(run_jidhr(*command, "--json", cwd=tmp_path).stdout)
    assert again == {"added": 0, "replaced": 4, "deleted": 0, "documents": 4}
    run_jidhr("index", "-o", "index", "--delete", "007", cwd=tmp_path)
    results = jidhr.search("نهر", tmp_path / "index")
    assert (len(results), results[0].fields) == (3, {"سنة": "2020"})


def test_a_missing_file_leaves_no_index_behind(run_jidhr, tmp_path):
    done = run_jidhr("index", "absent.csv", "-o", "index", cwd=tmp_path)
    assert done.returncode == 1 and "absent.csv" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_searches_the_sample_clusters_and_saves(run_jidhr, tmp_path):
    done = run_jidhr("search", "عين", "--json", "--save", tmp_path / "results.xml")
    clusters = [json.loads(line) for line in done.stdout.splitlines()]
    (saved,) = read_results(tmp_path / "results.xml")
    assert saved.query == "عين" and len(clusters) >= 3
    for cluster in clusters:
        expected = [saved.results[member].snippet for member in cluster["members"]]
        assert [result["snippet"] for result in cluster["results"]] == expected


def test_an_unknown_source_lists_the_choices(run_jidhr):
    done = run_jidhr("search", "عين", "--source", "google")
    assert (done.returncode, done.stdout) == (1, "")
    assert "wikipedia, brave" in done.stderr
