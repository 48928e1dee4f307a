import json


def test_the_papers_worked_example(run_jidhr, tmp_path):
    roots = tmp_path / "roots.txt"
    roots.write_text("فتح\nخرج\nذهب\nوجد\nوهب\nنهب\n", encoding="utf-8")
    assert run_jidhr("nearest", "يذهبون", "سلم", "--roots", roots).stdout.splitlines() == [
        "يذهبون\tذهب\t3\t1206",
        "يذهبون\tوهب\t1\t1602",
        "يذهبون\tنهب\t1\t1602",
        "سلم\t-\t0\t-",
    ]


def test_json_for_words_on_standard_input(run_jidhr):
    done = run_jidhr("nearest", "--json", "--limit", 1, "-k", 10, stdin="يذهبون\n")
    nearest = {"root": "ذهب", "common": 3, "distance": 126}
    assert json.loads(done.stdout) == {"word": "يذهبون", "roots": [nearest]}
