"""Against a real scheduler and two worker processes on loopback."""

import threading
import time

import psutil
import pytest

from jidhr import Stemmer
from jidhr.batch import classify_files, stem_files, tag_files
from jidhr.errors import InputError

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "silence_logs": 50}
    options |= dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_the_output_equals_one_machines(tmp_path, write_articles, classifier, client, suffix):
    sources = [write_articles(tmp_path / name) for name in ("a.csv", "b.jsonl.gz", "c.xlsx")]
    one, many = tmp_path / f"one.{suffix}", tmp_path / f"many.{suffix}"
    summary = classify_files(classifier, sources, one, top=2)
    address = client.scheduler.address
    assert classify_files(classifier, sources, many, top=2, scheduler=address) == summary
    assert many.read_bytes() == one.read_bytes()
    assert len(list(tmp_path.iterdir())) == 5
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "jidhr" not in str(plugins)


def test_a_worker_killed_midway_changes_nothing(tmp_path, write_articles, client):
    sources = [write_articles(tmp_path / f"{number}.csv", copies=20) for number in range(6)]
    victim = psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))
    killed = threading.Event()

    def kill_once_it_writes():
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and not killed.is_set():
            if any(file.path.endswith(".part") for file in victim.open_files()):
                victim.kill()
                killed.set()

    killer = threading.Thread(target=kill_once_it_writes)
    killer.start()
    stem_files(Stemmer(), sources, tmp_path / "many.jsonl", scheduler=client.scheduler.address)
    killer.join()
    stem_files(Stemmer(), sources, tmp_path / "one.jsonl", jobs=1)
    assert killed.is_set()
    assert (tmp_path / "many.jsonl").read_bytes() == (tmp_path / "one.jsonl").read_bytes()


def test_a_workers_complaint_reaches_the_user(tmp_path, client):
    (tmp_path / "a.csv").write_text("id,text\n1,a\n1,2,3\n")
    with pytest.raises(InputError, match=r"Line 3 of .*a\.csv"):
        stem_files(
            Stemmer(), tmp_path / "a.csv", tmp_path / "b.csv", scheduler=client.scheduler.address
        )
    assert len(list(tmp_path.iterdir())) == 1


def test_the_command_runs_on_a_cluster(tmp_path, run_jidhr, client):
    (tmp_path / "a.txt").write_text("المعلمون\n", encoding="utf-8")
    arguments = ("stem", "-o", "b.txt", "--scheduler", client.scheduler.address)
    assert run_jidhr(*arguments, "a.txt", cwd=tmp_path).stderr == "Read 1 line from a.txt.\n"
    assert (tmp_path / "b.txt").read_text("utf-8") == "معلم\n"
    assert "need named files" in run_jidhr(*arguments, stdin="كتب", cwd=tmp_path).stderr


@pytest.mark.parametrize("suffix", ["conllu", "csv"])
def test_tagging_equals_one_machines(tmp_path, write_articles, client, suffix):
    sources = [write_articles(tmp_path / name) for name in ("a.csv", "b.jsonl")]
    one, many = tmp_path / f"one.{suffix}", tmp_path / f"many.{suffix}"
    assert tag_files(sources, many, scheduler=client.scheduler.address) == tag_files(sources, one)
    assert many.read_bytes() == one.read_bytes()
