import os
import time
from contextlib import closing
from itertools import count

import pytest

from jidhr import JidhrError, Stemmer
from jidhr.batch import classify_files, cores, stem_files
from jidhr.batch.cores import map_on_cores


@pytest.fixture(autouse=True)
def share_at_once(monkeypatch):
    monkeypatch.setattr(cores, "SOLO_SECONDS", 0)


def test_other_processes_share_the_work_in_order_and_read_only_a_little_ahead():
    def work(number):
        time.sleep(0.002)
        return number, os.getpid()

    numbers, elsewhere = count(), 0
    with closing(map_on_cores(work, numbers, 2)) as answers:
        for expected, (number, process) in enumerate(answers):
            assert number == expected < 30_000
            if (elsewhere := elsewhere + (process != os.getpid())) == 50:
                break
    assert next(numbers) - number < 20


def test_a_killed_worker_is_an_error_not_a_gap():
    parent = os.getpid()

    def work(number):
        time.sleep(0.002)
        return number if os.getpid() == parent else os._exit(1)

    with pytest.raises(JidhrError, match="worker process was killed"):
        list(map_on_cores(work, range(30_000), 2))


@pytest.mark.parametrize("is_stemming", [True, False])
def test_two_cores_write_what_one_does(tmp_path, write_articles, classifier, is_stemming):
    run, tool = (stem_files, Stemmer("root")) if is_stemming else (classify_files, classifier)
    source = write_articles(tmp_path / "in.csv", copies=60)

    def wait_for_the_worker(_):
        # It takes a second to start, and this process would be done by then.
        time.sleep(0.25)

    run(tool, source, tmp_path / "one.csv", jobs=1)
    run(tool, source, tmp_path / "two.csv", jobs=2, on_rows=wait_for_the_worker)
    assert (tmp_path / "two.csv").read_bytes() == (tmp_path / "one.csv").read_bytes()
