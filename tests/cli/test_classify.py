import json
import os
import subprocess
import sys

import pytest

from jidhr import Classifier, read, sample

SPORT = "فاز الفريق بالمباراة وسجل اللاعب هدفين في الدوري"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path, documents = tmp_path_factory.mktemp("model") / "a.jidhr", sample.documents()
    Classifier().fit([d.text for d in documents], [d.label for d in documents]).save(path)
    return path


def test_rows_go_to_standard_output_and_messages_do_not(run_jidhr, model):
    done = run_jidhr("classify", model, stdin=f"id;النص\n007;{SPORT}\n8;\n")
    header, first, second = (line.split("\t") for line in done.stdout.splitlines())
    assert header == ["id", "النص", "predicted", "probability"]
    assert (first[:3], second) == (["007", SPORT, "رياضة"], ["8", "", "", ""])
    assert "1 without text" in done.stderr


def test_json_with_runners_up_and_evidence(run_jidhr, model):
    row = json.loads(
        run_jidhr("classify", model, "--json", "--top", 2, "--explain", stdin=SPORT).stdout
    )
    assert row["predicted"] == "رياضة" != row["predicted_2"]
    assert row["probability"] > row["probability_2"]
    assert row["explanation"].split()[0] in SPORT


def test_a_workbook_is_written(run_jidhr, model, tmp_path):
    run_jidhr("classify", model, sample.PATH, "-o", tmp_path / "a.xlsx")
    documents = list(read(tmp_path / "a.xlsx"))
    assert [d.fields["predicted"] for d in documents] == [d.label for d in sample.documents()]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_a_document_cannot_drive_the_terminal(model):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "jidhr", "classify", model]
    subprocess.run(command, input=f"\x1b[2J{SPORT}".encode(), stdout=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "رياضة" in shown
    assert "\x1b" not in shown
