import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from jidhr import Document, Index
from jidhr.errors import InputError, StorageError
from jidhr.lexicon import loading
from jidhr.sources.index import entries, folder

# Never make this again: later releases must open it as it is. Its documents are model-written.
STORED = Path(__file__).parents[1] / "index_format_1"

ENDLESS_WRITER = """
import itertools, sys, jidhr

def documents():
    for number in itertools.count():
        if number == 25_000:
            print("writing", flush=True)
            sys.stdin.read()
        yield jidhr.Document("جبل", id=str(number))

jidhr.Index(sys.argv[1]).add(documents())
"""


def ids(index, query):
    return [result.id for result in index.search(query)]


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture
def open_folder():
    """A folder that other users can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def unable_to_write(path):
    if os.name == "nt":
        pytest.skip("needs POSIX permissions")
    user, modes = os.geteuid(), {each: each.stat().st_mode for each in [path, *path.iterdir()]}
    for each, mode in modes.items():
        each.chmod(mode & ~0o222)
    os.seteuid(user or 65534)  # Nothing is read-only to root.
    try:
        yield
    finally:
        os.seteuid(user)
        for each, mode in modes.items():
            each.chmod(mode)


def index_with_another_analyser(path, monkeypatch):
    """Its lemmas are useless today, so only a rebuilt index finds an inflection."""
    terms_of = entries.terms_of
    with monkeypatch.context() as earlier:
        earlier.setattr(loading, "fingerprint", lambda: "earlier")
        earlier.setattr(entries, "terms_of", lambda words: [*map(spoiled, terms_of(words))])
        Index(path).add([Document("المدارس", id="1", fields={"year": 2020}), "نهر"])
        assert ids(Index(path), "مدرسة") == []


def spoiled(term):
    return term._replace(lemma="x", other_lemmas=())


def test_an_index_from_the_first_release_still_works(tmp_path):
    index = Index(shutil.copytree(STORED, tmp_path / "index"))
    (hit,) = index.search("مدرسة")
    assert (hit.id, hit.title, hit.url) == ("007", "التعليم", "https://example.org/007")
    assert hit.fields == {"label": "ثقافة", "year": 2020}
    assert ids(index, '"من الجبل"') == ["river"]
    assert index.add([Document("بحر", id="river"), "نص بلا معرف"]) == (0, 2, 0)
    assert len(index) == 3


def test_a_changed_analyser_rebuilds_the_terms_once(tmp_path, monkeypatch, caplog):
    index_with_another_analyser(tmp_path, monkeypatch)
    for _ in range(2):
        assert [hit.fields for hit in Index(tmp_path).search("مدرسة")] == [{"year": 2020}]
    assert len(Index(tmp_path)) == 2
    assert len(caplog.records) == 1


def test_a_read_only_index_is_rebuilt_aside_and_follows_its_owner(open_folder, monkeypatch):
    index_with_another_analyser(open_folder, monkeypatch)
    before = contents(open_folder)
    with unable_to_write(open_folder):
        reader = Index(open_folder)
        assert ids(reader, "مدرسة") == ["1"]
        with pytest.raises(StorageError, match="Permission denied"):
            reader.add(["جبل"])
    assert contents(open_folder) == before
    Index(open_folder).add([Document("جبل", id="2")])
    with unable_to_write(open_folder):
        assert ids(reader, "جبل") == ["2"]


def test_a_kill_during_writing_leaves_the_last_commit(tmp_path):
    index = Index(tmp_path)
    index.add([Document("نهر", id="1")])
    command = [sys.executable, "-X", "utf8", "-c", ENDLESS_WRITER, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline().strip() == b"writing"
            assert ids(index, "نهر") == ["1"]
            with pytest.raises(StorageError, match="another process is writing"):
                index.add(["بحر"])
        finally:
            writer.kill()
    assert [document.text for document in Index(tmp_path)] == ["نهر"]
    index.add(["بحر"])
    assert len(index) == 2
    assert sum(map(len, contents(tmp_path).values())) < 20_000  # The half-written files are gone.


def test_a_change_that_was_killed_at_its_last_step_can_be_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)  # One segment, which outlives the deletion.
    Index(tmp_path).add([Document("نهر", id="1"), "جبل"])
    last_commit = folder.last_commit(tmp_path)
    Index(tmp_path).delete(["1"])
    (tmp_path / "meta.json").write_bytes(last_commit)
    assert Index(tmp_path).delete(["1"]).deleted == 1
    assert len(Index(tmp_path)) == 1


def test_a_full_disk_leaves_the_last_commit(tmp_path):
    resource = pytest.importorskip("resource")
    index = Index(tmp_path)
    index.add(["نهر"])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(StorageError, match="Cannot use the index"):
            index.add(f"جبل {number}" for number in range(10_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    index.add(["بحر"])
    assert sorted(document.text for document in index) == ["بحر", "نهر"]


def test_a_failure_in_the_input_adds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "_BATCH_DOCUMENTS", 1)
    index = Index(tmp_path)
    index.add([Document("نهر", id="1")])
    with pytest.raises(InputError):
        index.add([Document("جبل", id="1"), "بحر", 7])
    index.add(["سهل"])
    assert sorted(document.text for document in index) == ["سهل", "نهر"]


def test_a_reader_sees_changes_and_even_a_new_index_in_the_same_place(tmp_path):
    reader = Index(tmp_path / "index")
    assert ids(reader, "نهر") == []
    for number in "12":
        shutil.rmtree(tmp_path / "index")
        Index(tmp_path / "index").add([Document("نهر", id=number)])
        assert ids(reader, "نهر") == [number]


def test_never_writes_in_a_folder_that_is_not_an_index(tmp_path):
    (tmp_path / "meta.json").write_text("mine")
    for path in (tmp_path, tmp_path / "meta.json"):
        with pytest.raises(StorageError, match="is not an index"):
            Index(path)
    assert contents(tmp_path) == {"meta.json": b"mine"}


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / folder.MARKER).write_text('{"format": 2}')
    with pytest.raises(StorageError, match="later release"):
        Index(tmp_path)


@pytest.mark.parametrize("pattern", ["meta.json", folder.MARKER, "*.store", "*.idx", "*.term"])
@pytest.mark.parametrize("size", [0, 9])
def test_a_file_cut_short_is_reported(tmp_path, pattern, size):
    Index(tmp_path).add(["نهر"])
    damaged = next(tmp_path.glob(pattern))
    os.truncate(damaged, size)
    if (pattern, size) == (folder.MARKER, 0):  # As after a kill while the index was being made.
        assert len(Index(tmp_path)) == 1
    else:
        with pytest.raises(StorageError, match="Cannot use the index"):
            Index(tmp_path).search("نهر")
