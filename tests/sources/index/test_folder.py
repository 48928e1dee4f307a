import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from jidhr import Document, Index
from jidhr.errors import InputError, StorageError
from jidhr.sources.index import folder, format_1, rows, writer

# Never make these again: later releases must open them as they are. The texts are model-written.
FORMAT_1, FORMAT_2 = (Path(__file__).parents[1] / f"index_format_{number}" for number in (1, 2))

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

# Dies, as in a power cut, at the moment at which a method of Folder is called or has returned.
DYING_READER = """
import os, sys, jidhr
from jidhr.sources.index.folder import Folder

method = getattr(Folder, sys.argv[2])

def die(*arguments, **named):
    if sys.argv[3] == "after":
        method(*arguments, **named)
    os._exit(9)

setattr(Folder, sys.argv[2], die)
len(jidhr.Index(sys.argv[1]))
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
    with monkeypatch.context() as earlier:
        earlier.setattr(folder, "fingerprint", lambda: "0" * 16)
        Index(path).add([Document("المدارس", id="1", fields={"year": 2020}), "نهر"])


def check_stored(index):
    (hit,) = index.search("مدرسة")
    assert (hit.id, hit.title, hit.url) == ("007", "التعليم", "https://example.org/007")
    assert hit.fields == {"label": "ثقافة", "year": 2020}
    assert ids(index, '"من الجبل"') == ["river"]
    assert len(index) == 3


@pytest.mark.parametrize("stored", [FORMAT_1, FORMAT_2])
def test_a_stored_index_opens_whole_and_can_be_changed(tmp_path, stored):
    index = Index(shutil.copytree(stored, tmp_path / "index"))
    check_stored(index)
    assert not any(map(format_1.FILES.fullmatch, contents(index.path)))
    assert index.add([Document("بحر", id="river"), "نص بلا معرف"]) == (0, 2, 0)
    assert len(Index(index.path)) == 3


@pytest.mark.parametrize("stored", [FORMAT_1, FORMAT_2])
def test_a_stored_index_opens_read_only(open_folder, stored):
    path = shutil.copytree(stored, open_folder / "index")
    check_stored(Index(shutil.copytree(stored, open_folder / "warm")))  # Root loads the modules.
    with unable_to_write(path):
        check_stored(Index(path))
    assert contents(path) == contents(stored)


@pytest.mark.parametrize("moment", ["keep before", "commit before", "commit after"])
def test_a_kill_during_migration_loses_nothing(tmp_path, moment):
    path = shutil.copytree(FORMAT_1, tmp_path / "index")
    assert (
        subprocess.run([sys.executable, "-c", DYING_READER, path, *moment.split()]).returncode == 9
    )
    if moment != "commit after":
        assert contents(FORMAT_1).items() <= contents(path).items()
    check_stored(Index(path))
    Index(path).delete([])
    assert len(contents(path)) == 4  # the manifest, the lock, a store and its terms


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_copy_of_an_old_index_is_closed_before_it_is_deleted(tmp_path, monkeypatch):
    path, delete = shutil.copytree(FORMAT_1, tmp_path / "index"), shutil.rmtree

    def delete_as_windows_does(*arguments, **named):
        if str(path) not in Path("/proc/self/maps").read_text():
            delete(*arguments, **named)

    monkeypatch.setattr(shutil, "rmtree", delete_as_windows_does)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    format_1.read_aside(path, list)
    assert list(tmp_path.iterdir()) == [path]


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
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"writing"
            assert ids(index, "نهر") == ["1"]
            with pytest.raises(StorageError, match="another process is writing"):
                index.add(["بحر"])
        finally:
            process.kill()
    assert [document.text for document in Index(tmp_path)] == ["نهر"]
    index.add(["بحر"])
    assert len(index) == 2
    assert len(list(tmp_path.glob("*.sqlite"))) == 2  # The half-written one is gone.


def test_a_full_disk_leaves_the_last_commit(tmp_path):
    resource = pytest.importorskip("resource")
    index = Index(tmp_path)
    index.add(["نهر"])
    before = contents(tmp_path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(StorageError, match="Cannot use the index"):
            index.add(f"جبل {number}" for number in range(10_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == before
    index.add(["بحر"])
    assert sorted(document.text for document in index) == ["بحر", "نهر"]


def test_a_failure_in_the_input_adds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "_BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 1)
    index = Index(tmp_path)
    index.add([Document("نهر", id="1")])
    before = contents(tmp_path)
    with pytest.raises(InputError):
        index.add([Document("جبل", id="1"), "بحر", 7])
    with pytest.raises(KeyError):  # The caller's own error is not blamed on the index.
        index.add(row["text"] for row in [{"text": "بحر"}, {}])
    assert contents(tmp_path) == before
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
    (tmp_path / folder.MANIFEST).write_text('{"format": 3}')
    with pytest.raises(StorageError, match="later release"):
        Index(tmp_path)


@pytest.mark.parametrize("pattern", [folder.MANIFEST, "*.sqlite"])
@pytest.mark.parametrize("size", [0, 9])
def test_a_file_cut_short_is_reported_and_nothing_is_deleted(tmp_path, pattern, size):
    Index(tmp_path).add(["نهر"])
    os.truncate(next(tmp_path.glob(pattern)), size)
    before = contents(tmp_path)
    for use in (lambda index: index.search("نهر"), lambda index: index.add(["جبل"])):
        with pytest.raises(StorageError, match="Cannot use the index"):
            use(Index(tmp_path))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("size", [0, 9, 500])
def test_terms_that_are_cut_short_are_made_again(tmp_path, size):
    Index(tmp_path).add([Document("نهر", id="1")])
    os.truncate(next(tmp_path.glob("*.terms")), size)
    assert ids(Index(tmp_path), "أنهار") == ["1"]


def test_damaged_terms_never_crash_the_process(tmp_path):
    Index(tmp_path).add(["نهر وجبل", "جبل عند النهر"])
    terms = next(tmp_path.glob("*.terms"))
    whole = terms.read_bytes()
    for at in range(0, len(whole), 12):
        terms.unlink()
        terms.write_bytes(whole[:at] + b"\x7f\x7f\x7f\x7f" + whole[at + 4 :])
        with suppress(StorageError):
            assert Index(tmp_path).search('"نهر جبل" نهير').total <= 2


def test_many_small_changes_leave_few_segments_and_no_deleted_text(tmp_path):
    index = Index(tmp_path)
    for number in range(40):
        index.add([Document(f"نهر {number}", id=str(number))])
    assert len(list(tmp_path.glob("*.sqlite"))) <= 8
    assert ids(index, "نهر") == list(map(str, range(40)))
    index.delete(range(40))
    assert not list(tmp_path.glob("*.sqlite"))
