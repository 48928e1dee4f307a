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
    assert "\n4 added" in run_jidhr(*command, cwd=tmp_path).stderr
    again = json.loads(run_jidhr(*command, "--json", cwd=tmp_path).stdout)
    assert again == {"added": 0, "replaced": 4, "deleted": 0, "documents": 4}
    run_jidhr("index", "-o", "index", "--delete", "007", cwd=tmp_path)
    results = jidhr.search("نهر", tmp_path / "index")
    assert (len(results), results[0].fields) == (3, {"سنة": "2020"})


def test_a_failed_build_leaves_nothing_behind(run_jidhr, tmp_path):
    (tmp_path / "a.csv").write_text("text\nنهر\n", encoding="utf-8")
    done = run_jidhr("index", "a.csv", "absent.csv", "-o", "new/index", cwd=tmp_path)
    assert done.returncode == 1 and "absent.csv" in done.stderr
    assert list(tmp_path.iterdir()) == [tmp_path / "a.csv"]


def test_ids_in_use_need_a_choice(run_jidhr, tmp_path):
    for name, text in (("a.csv", "نهر"), ("b.csv", "جبل")):
        (tmp_path / name).write_text(f"id,text\n1,{text}\n", encoding="utf-8")
    jidhr.Index(tmp_path / "index").add_files(tmp_path / "a.csv")
    done = run_jidhr("index", "b.csv", "-o", "index", cwd=tmp_path)
    assert done.returncode == 1 and "--replace" in done.stderr and "--keep-both" in done.stderr
    assert (
        "1 added" in run_jidhr("index", "b.csv", "-o", "index", "--keep-both", cwd=tmp_path).stderr
    )


def test_searches_a_table_with_filters_as_a_plain_list(run_jidhr, tmp_path):
    rows = ["1,قطة,٢٠١٩", "2,قطة وكلب,2021", "3,قطط,2020", "4,القطة,2022", "5,قطتان,2021"]
    (tmp_path / "a.csv").write_text("\n".join(["id,text,year", *rows]), encoding="utf-8")
    command = ["search", "قطة", "-كلب", "--source", "a.csv", "--no-clusters", "--sort", "-year"]
    command += ["--where", "year=2020..", "--offset", "1", "--limit", "1", "--facet", "year"]
    done = run_jidhr(*command, cwd=tmp_path)
    assert done.stdout.splitlines()[:4] == ["2. [5]  year: 2021", "   قطتان", "", "year:"]
    assert "Results 2 to 2 of 3." in done.stderr
    hit, counts = map(json.loads, run_jidhr(*command, "--json", cwd=tmp_path).stdout.splitlines())
    assert (hit["id"], counts["total"], counts["facets"]["year"]["2020"]) == ("5", 3, 1)
    done = run_jidhr("search", "--get", "2", "--source", "a.csv", cwd=tmp_path)
    assert done.stdout == "year: 2021\nقطة وكلب\n"


def test_a_mistyped_option_is_no_part_of_the_query(run_jidhr):
    done = run_jidhr("search", "عين", "--sotr", "date")
    assert done.returncode == 2 and "--sotr" in done.stderr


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
